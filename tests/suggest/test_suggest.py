import json

import pytest

from olhos import OlhosError
from olhos.suggest.steady import is_steady

PAGE = """<title>Orders</title><style>{style}</style><h1>Orders</h1><p>Updated {clock}</p><p>Session {id}</p>{notice}
<table><tr><th>ID<th>Product<th>Price<th>Placed{rows}</table><dl><dt>Total<dd>{total}</dl>
<p><label><input type=checkbox {ticked}> Gift wrap</label><p><label>Town <input value={town}></label>
<p><button {disabled}>Pay</button>"""
USUAL = {
    "style": "", "clock": "5 minutes ago", "id": "a81f3c", "notice": "", "total": "$40.00", "ticked": "checked",
    "town": "Porto", "disabled": "", "products": ("Apron", "Lamp", "Rug"), "first": 41, "day": "2031-04-17",
}  # fmt: skip
REGRESSIONS = {
    "a value": {"total": "$4.00"},
    "a tick": {"ticked": ""},
    "a field": {"town": "Braga"},
    "a button": {"disabled": "disabled"},
    "a lost row": {"products": ("Apron", "Lamp")},
    "swapped rows": {"products": ("Lamp", "Apron", "Rug")},
    "an error": {"notice": '<p role=alert style="color: #b00">Error: the orders could not be saved'},
}
ANOTHER_DAY = {"style": "td { padding: 6px } h1 { color: navy }", "clock": "1 hour ago", "id": "77be02", "first": 97}


@pytest.fixture(scope="module")
def orders(render):
    def orders(**changes):
        parts = USUAL | changes
        rows = (
            f"<tr><td>{n}<td>{name}<td>$12.50<td>{parts['day']}"
            for n, name in enumerate(parts["products"], parts["first"])
        )
        return render(PAGE.format(**parts, rows="".join(rows)))

    return orders


@pytest.fixture(scope="module")
def suggested(shared_eyes, orders):
    return shared_eyes.suggest(orders())


def claims_of(suggestions):
    return [each.claim for each in suggestions]


def test_they_hold_on_another_day_with_other_ids_and_styles(shared_eyes, orders, suggested):
    assert 5 < len(suggested) <= 10
    result = shared_eyes.verify(orders(**ANOTHER_DAY, day="2031-05-02"), [each.sentence for each in suggested])
    assert [(each.verdict, each.claim) for each in result.results] == [("confirmed", c) for c in claims_of(suggested)]


@pytest.mark.parametrize("change", REGRESSIONS.values(), ids=REGRESSIONS)
def test_they_catch_a_regression(shared_eyes, orders, suggested, change):
    assert not shared_eyes.verify(orders(**change), claims_of(suggested)).ok


def test_they_hold_on_a_page_that_has_a_secret_and_goes_on_below_the_window(shared_eyes, render):
    bar = "<p><progress value={} max=100></progress>"
    page = f"<h1>Usage</h1>{bar.format(50)}<p>API key: sk_live_9fQ2mXw7Lr4Tz8Vb1Kd6Hs3N<p style='height: 2000px'>"
    screen = render(page + bar.format(70))
    assert shared_eyes.verify(screen, claims_of(shared_eyes.suggest(screen))).ok


def test_since_a_capture_they_say_what_came_changed_and_went(shared_eyes, orders, suggested):
    after = orders(total="$27.50", products=("Apron", "Lamp"), clock="just now")
    changed = claims_of(shared_eyes.suggest(after, since=suggested.screen))
    assert {'the(value("Total"), equals("$27.50"))', "count(row(), 2)", 'absent(text("Rug"))'} <= set(changed)
    assert not any(result.ok for result in shared_eyes.verify(suggested.screen, changed).results)
    assert not shared_eyes.suggest(after, since=after).ok
    with pytest.raises(OlhosError, match="stored capture"):
        shared_eyes.suggest(after, since="page.html")


UNSTEADY = ["14:32", "3 May", "2/22/2014", "há 5 minutos", "Good morning, Ana", "© 2031 Kiln", "Order #88", "INV-20417",
            "Order no. 77", "550e8400-e29b", "v2.4.1", "Loaded in 31 ms", "Due tomorrow", "Tuesday",
            "Now", "in an hour", "last week", "this morning", "a moment", "QXZRTP", "Room 4471 confirmed"]  # fmt: skip
STEADY = [
    "$1,250.00",
    "3 items left",
    "Summit 40L Pack",
    "Save",
    "Start now",
    "May we write to you?",
    "12%",
    "ana@example.com",
]


def test_what_rests_on_a_clock_or_an_id_is_told_from_what_does_not():
    assert [text for text in UNSTEADY + STEADY if is_steady(text)] == STEADY
    captions = ["Customer ID", "Days left", "Last seen", "Mon", "Quantity", "Price per month"]
    assert [caption for caption in captions if is_steady("12", caption)] == captions[-2:]


def test_the_command_prints_json(cli, shared_eyes, suggested):
    done = cli("suggest", suggested.screen.path, "--home", shared_eyes.home, "--json", "--limit", 2)
    assert json.loads(done.stdout)["suggestions"] == [vars(each) for each in suggested.suggestions[:2]]


def test_a_pages_text_stays_text_in_the_pytest_function(shared_eyes, render):
    suggestions = shared_eyes.suggest(render('<title>a(): \' b</title><h1>It\'s \\ """ ); raise</h1>'))
    names, calls = {}, []
    exec(suggestions.as_pytest(dark=True), names)
    names["test_a_b"](type("Eyes", (), {"expect": staticmethod(lambda *a, **k: calls.append((a[1:], k)))}))
    assert calls == [(tuple(each.sentence for each in suggestions), {"dark": True})]


def test_the_skill_is_printed_or_installed_and_an_edited_one_is_kept(cli, tmp_path):
    printed, path = cli("skill").stdout, tmp_path / ".claude/skills/olhos/SKILL.md"
    assert cli("skill", "--install").returncode == 0
    assert printed.startswith("---\nname: olhos\ndescription: ")
    assert path.read_text("utf-8") == printed
    path.write_text("mine")
    assert (cli("skill", "--install").returncode, path.read_text()) == (2, "mine")
