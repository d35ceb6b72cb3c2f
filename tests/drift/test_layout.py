import random

import pytest

WORDS = "river market council storm harvest museum bridge school festival railway orchestra library".split()


def news(seed, css="", cards=3):
    chance = random.Random(seed)

    def words(least, most):
        return " ".join(chance.choices(WORDS, k=chance.randint(least, most)))

    def card():
        drawing = f"<svg xmlns='http://www.w3.org/2000/svg'><circle cx='{chance.randint(0, 99)}' r='40'/></svg>"
        marked = chance.choice(["", f"<b>{words(1, 1)}</b>", f"<a href=#>{words(1, 2)}</a>"])
        picture = f'<img height=50 width=100% alt="" src="data:image/svg+xml,{drawing}">'
        return f"<article>{picture}<h2>{words(1, 4)}</h2><p>{words(4, 8)} {marked}</p><button>Read</button></article>"

    return f"""<style>main {{ display: grid; grid-template-columns: 1fr 1fr 1fr; gap: 8px }}
    article {{ border: 1px solid; padding: 4px }} h2 {{ font-size: 18px; margin: 0 }} {css}</style>
    <nav><a href=#>{words(1, 2)}</a> <a href=#>{words(1, 3)}</a> <input></nav>
    <main>{"".join(card() for _ in range(cards))}</main><footer>{words(3, 9)}</footer><p>{words(20, 90)}<p>End"""


@pytest.mark.parametrize("seed", range(2, 7))
def test_other_words_and_pictures_are_the_same_layout(drift, seed):
    result = drift(news(1), news(seed), layout=True)
    assert result.verdict == "same" and "Drift of the layout" in str(result), result


REGRESSIONS = {
    "the columns are stacked": ("main { display: block }", "moved"),
    "the columns are reversed": ("main { direction: rtl }", "moved"),
    "the button is above the picture": ("article { display: grid } button { order: -1 }", "moved"),
    "the heading runs into the picture": ("h2 { margin-top: -40px }", "moved"),
    "a gap has opened": ("main { margin-top: 150px }", "moved"),
    "a button is gone": ("article:nth-child(2) button { display: none }", "removed"),
    "the headings cannot be seen": ("h2 { color: white }", "removed"),
    "the field is gone": ("input { display: none }", "removed"),
    "the pictures are tiny": ("img { width: 40px }", "resized"),
    "the pictures are flat": ("img { height: 12px }", "resized"),
    "a paragraph is narrow": ("body > p { width: 90px }", "resized"),
    "the text runs over the next column": ("article { min-width: 0 } article p { white-space: nowrap }", "text"),
    "the button has left the window": ("button { position: relative; left: 700px }", "moved"),
    "the type is huge": ("footer { font-size: 30px }", "resized"),
    "a banner has come": ("nav::before { content: 'Down'; display: block; background: red }", "added"),
}


@pytest.mark.parametrize(("css", "kind"), REGRESSIONS.values(), ids=REGRESSIONS)
def test_another_structure_fails(drift, css, kind):
    result = drift(news(1), news(2, css), layout=True)
    assert kind in [change.kind for change in result.changes if change.meaningful], result


def test_a_missing_card_and_a_broken_picture_fail(drift):
    assert not drift(news(1), news(2, cards=2), layout=True).ok
    assert not drift(news(1), news(2).replace("image/svg+xml", "image/png", 1), layout=True).ok


def test_links_between_separators_are_no_running_text(drift):
    assert not drift("<p><a href=#>Home</a> | <a href=#>Shop</a></p>", "<p><a href=#>Home</a> |</p>", layout=True).ok
