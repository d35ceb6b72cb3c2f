"""A new theme passes. The same colours on one of several things, or the colours of a status, do not."""

import pytest

PAGE = """
<style>
  body { margin: 0 } nav { background: #212529; color: white; padding: 12px } .plans { display: flex; gap: 8px }
  .plan { border: 1px solid #ccc; width: 200px; height: 130px } .head { background: #f8f9fc; padding: 8px }
  button { border: 1px solid #36c; color: #36c; background: none; padding: 6px }
  .tag { background: #dc3545; color: white; border: 1px solid #dc3545 }
  #send { background: #36c; color: white }
  .open { background: #333; color: white } th { text-align: left } p, pre { margin: 6px 0 }
</style>
<nav>Ledger</nav>
<div class="plans">
  <div class="plan"><div class="head">Basic</div><p>One seat</p></div>
  <div class="plan"><div class="head">Team</div><p>Five seats</p></div>
</div>
<p><button class="period" id="monthly">Monthly</button> <button class="period">Yearly</button></p>
<p><span class="tag">Late</span> <span class="tag" id="lost">Lost</span></p>
<div role="tablist"><span role="tab" aria-selected="true" class="open">All</span> <span role="tab">Open</span></div>
<pre><code><b>let</b> <i style="color: navy">total</i> = <u style="color: purple">4</u></code></pre>
<table><tr><th>Item</th><th>Price</th><th>Stock</th></tr><tr><td>Apron</td><td>$12</td><td>4</td></tr></table>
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
    "a border that only repeats the fill": (".tag { border: 1px solid #ccc }", "#send { border-color: #d33 }"),
    "the open tab": (".open { background: #36c; color: white }", ".open { background: none; color: inherit }"),
    "a listing": ("pre b { color: #d73a49 } pre i, pre u { color: #333 !important }", ".plan p { color: #d73a49 }"),
    "a table's width": ("table { width: 100% }", "tr + tr td:last-child { position: relative; left: -60px }"),
    "outlined tags": (".tag { background: none; color: #b02a37 }", ".tag { background: none; color: #333; border: 0 }"),
    "a bar and its contrast": ("nav { background: #1d4ed8 }", "nav { background: #93c5fd }"),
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


def test_a_small_part_of_an_icon_counts_though_its_class_is_the_same(drift):
    icon = (
        '<p><svg class="icon" width="16" height="16" fill="none" stroke="black"><path d="M1 1h14v14H1z{}"/></svg> Job'
    )
    assert drift(icon.format("M5 8h6"), icon.format("M5 8h6M8 6v4")).verdict == "meaningful"


def test_a_pale_badge_that_takes_the_colour_of_another_has_changed_its_status(drift):
    page = (
        "<style>.badge {{ padding: 2px 8px; border-radius: 9px; background: #e5e7eb }} .on {{ background: #dbeafe }}"
        '</style><p>Order 1 <span class="badge {}">Open</span><p>Order 2 <span class="badge">Draft</span>'
    )
    assert drift(page.format("on"), page.format("")).verdict == "meaningful"


def test_the_current_link_of_a_menu_with_a_title_may_not_lose_its_mark(drift):
    page = (
        "<style>a {{ display: block; color: white }} .on {{ background: #3b82f6 }}</style>"
        '<div style="background: #1e3a8a"><h2>Orbit</h2><a href="#">Home</a><a href="#" class="{}">Billing</a>'
        '<a href="#">Team</a></div>'
    )
    assert drift(page.format("on"), page.format("")).verdict == "meaningful"


DOT = (
    'Payments <i style="display: block; width: 20px; height: 20px; background: url(&quot;data:image/svg+xml,'
    "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='10' cy='10' r='9' fill='{}'/></svg>&quot;)\"></i>"
)
STATES = {
    "another class": ('<p><button class="seat {}">A1</button>', "free", "taken"),
    "no class": ('<p><button style="background: {}; color: white">Follow</button>', "#1d4ed8", "#333"),
    "a shade among shades": (
        '<p><b class="day {}">Mon</b> <b class="day" style="background: #60a5fa">Tue</b>',
        "",
        "free",
    ),
    "cells that fill their table": (
        '<table><tr><td class="{0}">Mon<td class="{0}">Tue<td class="{0}">Wed</table>',
        "day",
        "free",
    ),
    "a dot from a style sheet": (DOT, "green", "red"),
    "a placeholder": ('<input placeholder="Your email" class="{}">', "", "taken"),
}


@pytest.mark.parametrize(("html", "old", "new"), STATES.values(), ids=STATES)
def test_what_may_be_a_state_is_not_taken_for_a_theme(drift, html, old, new):
    page = (
        "<style>.day { background: #dbeafe } .free { background: #1d4ed8; color: white }"
        " button.taken { background: #333; color: white } .taken::placeholder { color: #f8f8f8 }</style>"
    )
    assert drift(page + html.format(old), page + html.format(new)).verdict == "meaningful"


UNNAMED_STATES = {
    "in a data attribute": (
        "<style>.btn {{ border: 1px solid #15d; background: white; color: #15d; padding: 10px }}"
        ".btn[data-state=on] {{ background: #15d; color: white }}</style>"
        "<button class=btn data-state={}>Alerts</button>",
        "on",
        "off",
    ),
    "in an inline style": (
        "<div class=preview style='background: {}; color: white; width: 200px; height: 160px'>Preview</div>",
        "#1d4ed8",
        "#111",
    ),
    "in one word of a log": (
        "<pre><span>lint</span> <b style='color: {}'>tests 42</b> deploy</pre>",
        "#111",
        "#dc2626",
    ),
    "in a dark red": ("<p style='color: {}'>Balance 40.00</p>", "#004d00", "#500000"),
}


@pytest.mark.parametrize(("html", "old", "new"), UNNAMED_STATES.values(), ids=UNNAMED_STATES)
def test_a_state_that_no_class_tells_is_no_theme(drift, html, old, new):
    assert not drift(html.format(old), html.format(new)).ok
