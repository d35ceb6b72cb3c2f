"""A new theme passes. The same colours on one of several things, or the colours of a status, do not."""

import pytest

PAGE = """
<style>
  body { margin: 0 } nav { background: #212529; color: white; padding: 12px } .plans { display: flex; gap: 8px }
  .plan { border: 1px solid #ccc; width: 200px; height: 130px } .head { background: #f8f9fc; padding: 8px }
  button { border: 1px solid #36c; color: #36c; background: none; padding: 6px }
  .tag { background: #dc3545; color: white } #send { background: #36c; color: white }
</style>
<nav>Ledger</nav>
<div class="plans">
  <div class="plan"><div class="head">Basic</div><p>One seat</p></div>
  <div class="plan"><div class="head">Team</div><p>Five seats</p></div>
</div>
<p><button id="monthly">Monthly</button> <button>Yearly</button></p>
<p><span class="tag">Late</span> <span class="tag" id="lost">Lost</span></p>
<div><div><p><button id="send">Send</button></p></div></div>
"""
SOFT = "background: #fde2e4; color: #b02a37"
TWINS = {
    "a bar": ("nav { background: #f8f9fa; color: #222 }", "nav { background: #c81e1e }"),
    "a bar and its words": ("nav { background: #2b59c3 }", "nav { background: #f8f9fa }"),
    "a bar and the page": ("nav { background: #e4e8ee; color: #222 }", "body { background: #111; color: #eee }"),
    "heads": (".head { background: #36c; color: white }", ".plan + .plan .head { background: #36c; color: white }"),
    "filled buttons": ("button { background: #36c; color: white }", "#monthly { background: #36c; color: white }"),
    "a black button": ("#send { background: #111 }", "#send { background: #bbb }"),
    "soft tags": (f".tag {{ {SOFT} }}", f"#lost {{ {SOFT} }}"),
}


@pytest.mark.parametrize(("theme", "regression"), TWINS.values(), ids=TWINS)
def test_a_theme_is_cosmetic_and_its_lookalike_is_not(drift, theme, regression):
    results = [drift(PAGE, f"{PAGE}<style>{css}</style>") for css in (theme, regression)]
    assert [result.verdict for result in results] == ["cosmetic", "meaningful"], "\n".join(map(str, results))


SHAPES = {"home": "M2 18V9l8-7 8 7v9z", "tag": "M2 2h8l8 8-8 8-8-8z"}


def icons(*weights, names=SHAPES):
    return "".join(
        f'<p><svg class="{weight} {name}" width="20" height="20" stroke="black" stroke-width="1.5"'
        f' fill="{"black" if weight == "solid" else "none"}"><path d="{SHAPES[name]}"/></svg> Entry {number}'
        for number, (weight, name) in enumerate(zip(weights, names, strict=True))
    )


def test_icons_that_all_become_outlines_are_a_style_and_one_that_does_is_a_state(drift):
    solid = icons("solid", "solid")
    assert drift(solid, icons("line", "line")).verdict == "cosmetic"
    assert drift(solid, icons("solid", "line")).verdict == "meaningful"
    rating = {"names": ("tag", "tag")}
    assert drift(icons("solid", "solid", **rating), icons("line", "line", **rating)).verdict == "meaningful"
