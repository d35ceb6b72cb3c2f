"""What a thing answers to, and what only looks like a kind."""

import pytest

from olhos.perceive import Fit, names_of

NAMES = [
    ("<label>Email * <input></label>", "field", "Email", True),
    ("<label>Email (optional) <input></label>", "field", "Email", True),
    ("<label><div>New task</div><input><div>Too short</div></label>", "field", "New task", True),
    ("<button>Next →</button>", "button", "Next", True),
    ("<button>+ Add</button>", "button", "Add", True),
    ("<button>- 5</button>", "button", "5", False),
    ("<button>C++</button>", "button", "C", False),
    ('<button aria-label="Close">×</button>', "button", "Close", True),
    ('<button aria-label="Delete Apron">Delete</button>', "button", "Delete Apron", True),
    ('<button aria-label="Save">Delete</button>', "button", "Save", False),
    ('<div role=group aria-label="Payment"><input><input></div>', "group", "Payment", True),
    ("<section><h2>Doing (3)</h2><p>Paint<p>Sand</section>", "section", "Doing", True),
    ('<section><h2>Doing <b style="background: #ccc">3</b></h2><p>Paint<p>Sand</section>', "section", "Doing", True),
]
SEARCH = '<div role=dialog style="width: 200px; background: navy; color: #fff; {}">Search</div>'
FITS = [
    ("<label><input type=checkbox> Alerts</label>", "switch", Fit.LOOKALIKE),
    ("<a href=#>Costs</a>", "tab", Fit.LOOKALIKE),
    ("<a href=#>Delete</a>", "button", Fit.LOOKALIKE),
    ('<div style="cursor: pointer">Delete</div>', "button", Fit.LOOKALIKE),
    ("<p>Your plan was saved", "warning", Fit.LOOKALIKE),
    (f"<header>{SEARCH.format('')}</header>", "dialog", Fit.IF_NAMED),
    (SEARCH.format("position: fixed; top: 200px"), "dialog", Fit.SURE),
    ("<h1>Shop</h1><p>a<p>b<p>net::ERR_CONNECTION_RESET", "error", Fit.LIKELY),
    ("<h1>Shop</h1><p>a<p>b<p>KeyError: " + "long words " * 20, "error", Fit.LIKELY),
    ("<h1>Shop</h1><p>a<p>b<p>The terror of the deep", "error", Fit.NO),
    ("<html lang=de><p role=alert>Zahlung fehlgeschlagen", "error", Fit.DOUBT),
]


@pytest.mark.parametrize(("html", "kind", "name", "answers"), NAMES)
def test_a_thing_answers_to_its_words(page_of, html, kind, name, answers):
    things = page_of(html).all(kind)

    assert things
    assert any(name in names_of(thing, kind) for thing in things) == answers


@pytest.mark.parametrize(("html", "kind", "fit"), FITS)
def test_how_well_a_thing_fits_a_kind(page_of, html, kind, fit):
    assert max(page_of(html).all(kind).values(), default=Fit.NO) == fit


@pytest.mark.parametrize(
    ("html", "passages"),
    [
        (
            '<p style="display: flex; gap: 4px; flex-direction: row-reverse"><b>Ana</b><b>pays</b><b>Rui</b>',
            ["Rui pays Ana"],
        ),
        ("<p dir=rtl><b>שלום</b> <b>עולם</b>", ["שלום עולם"]),
        ("<h2>Payment</h2><p>Received <b>nothing</b> yet", ["Payment", "Received nothing yet"]),
        ("<p>$49<sup>99</sup>", ["$49⁹⁹"]),
    ],
)
def test_text_is_in_the_order_and_the_blocks_in_which_it_is_drawn(page_of, html, passages):
    assert page_of(html).root.passages == passages
