"""What the conditions add to the comparison of texts: captions, fields and the page's language."""

import pytest

from olhos.claims import parse

PAGE = """<html lang=de><main>
<p>Summe: 1.234 €</p><p>Rabatt: 12,50 €</p><p>Ergebnisse: 2 von 7</p><p>Alt: <s>40 €</s></p>
<label>Ankunft <input type=date value=2027-03-04></label>
<label>Gewicht <input type=number step=any value=1.234></label>
<label>Land <select><option value="">Bitte wählen<option>Peru</select></label>
<table><tr><th>Datei<th>Größe<th>Preis
<tr><td>a<td>900 kB<td>CHF 40<tr><td>b<td>2 GB<td>CHF 5</table></main>"""


@pytest.fixture(scope="module")
def screen(render):
    return render(PAGE)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ('the(value("Summe"), equals(1234))', "confirmed"),
        ('the(value("Summe"), equals(1.234))', "contradicted"),
        ('the(value("Summe"), more_than(value("Rabatt")))', "confirmed"),
        ('the(text("Summe"), not_(equals(1234)))', "contradicted"),
        ('count(row(), equals(value("Ergebnisse")))', "unsure"),
        ('the(text("40 €"), equals(40))', "unsure"),
        ('the(text("40 €"), struck, equals(40))', "confirmed"),
        ('the(field("Ankunft"), equals("2027-03-04"), equals("4. März 2027"))', "confirmed"),
        ('the(field("Ankunft"), equals("3 April 2027"))', "contradicted"),
        ('the(field("Gewicht"), equals(1234))', "unsure"),
        ('the(field("Land"), equals("Bitte wählen"))', "unsure"),
        ('the(field("Land"), equals("Peru"))', "contradicted"),
        ('the(cell("Größe", highest), says("2 GB"))', "confirmed"),
        ('every(cell("Größe"), less_than(1000))', "unsure"),
        ('every(cell("Größe"), less_than("3 GB"))', "confirmed"),
        ('the(row(lowest), says("CHF 5"))', "confirmed"),
        ("absent(price(inside(table())))", "unsure"),
    ],
)
def test_verdicts(shared_eyes, screen, claim, verdict):
    result = shared_eyes.verify(screen, parse(claim)).results[0]
    assert result.verdict == verdict, result.reason


def test_a_figure_keeps_the_sign_and_magnitude_that_are_set_apart(shared_eyes, render):
    def stat(caption, before, figure, after):
        line = f"<div>{before}</div><div style='font-size:36px'>{figure}</div><div>{after}</div>"
        row = f"<div style='display:flex;gap:4px;align-items:baseline'>{line}</div>"
        return f"<div style='border:1px solid;padding:16px;width:220px'><div>{caption}</div>{row}</div>"

    stats = stat("Loss", "−", "$40", "") + stat("Raised", "", "$5", "million") + stat("Users", "", "80", "+2%")
    page = render(f"<div style='display:flex;gap:16px'>{stats}</div>")
    for name, right, wrong in (("Loss", -40, 40), ("Raised", 5_000_000, 5), ("Users", 80, 2)):
        claims = [parse(f'the(stat("{name}"), equals({number}))') for number in (right, wrong)]
        assert [result.verdict for result in shared_eyes.verify(page, claims).results] == ["confirmed", "contradicted"]


def test_a_word_goes_on_in_the_next_element(shared_eyes, render):
    page = render("<p>Un<b>paid</b></p><p>Is <b>shipped</b>.</p><p>Fee <b>$4</b>, due now</p>")
    claims = [
        'exists(text("paid"))',
        'exists(text(says("paid")))',
        'exists(text("shipped"))',
        "the(price(), equals(4))",
    ]
    results = shared_eyes.verify(page, list(map(parse, claims))).results
    assert [result.verdict for result in results] == ["unsure", "unsure", "confirmed", "confirmed"]


def test_one_of_two_texts_in_a_cell_is_not_denied(shared_eyes, render):
    page = render("<table><tr><th>Name<th>Age<tr><td><b>AB</b> <span>Ana Bell</span><td>30</table>")
    assert shared_eyes.verify(page, parse('absent(cell("Name", equals("Ana Bell")))')).results[0].verdict == "unsure"


def test_a_language_that_the_page_belies_settles_nothing(shared_eyes, render):
    claim = parse('the(value("Due"), equals("4 March 2026"))')
    for other, verdict in (("04/13/2026", "confirmed"), ("13/04/2026", "unsure")):
        page = render(f"<html lang=en><p>Due: 03/04/2026</p><p>Paid: {other}</p>")
        assert shared_eyes.verify(page, claim).results[0].verdict == verdict
