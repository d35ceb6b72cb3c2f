"""Each kind of expectation: a true one, and a near miss that must not pass."""

from pathlib import Path

import pytest

PAGES = Path(__file__).parents[2] / "calibration" / "pages"

PAIRS = {
    "presence": ("a button to delete an order", "a button to edit an order"),
    "paraphrase": ("an error says the password is wrong", "an error says the email is wrong"),
    "text": ('"2 attempts left"', '"3 attempts left"'),
    "heading": ('The heading reads "Orders"', 'The heading reads "Reports"'),
    "an action is not its outcome": ("a Save changes button", "changes saved"),
    "value": ("monthly revenue is $40,000", "monthly revenue is $1,250.50"),
    "value in another notation": ("refunds: 1.250,50", "refunds: 1.250,05"),
    "comparison": ("open tickets is more than 5", "open tickets is more than 18"),
    "cell": ("Oak shelf has quantity 7", "Desk lamp has quantity 7"),
    "crossed-out value": ("Wool rug costs $80", "Wool rug costs $99"),
    "typed value": ("the email field contains buyer@example.com", "the coupon field contains buyer@example.com"),
    "count": ("three stat cards", "four stat cards"),
    "count of rows": ("the table has 3 rows", "the table has 4 rows"),
    "count by noun": ("three orders", "two orders"),
    "count with a condition": ("two orders are Paid", "three orders are Paid"),
    "stated count": ("18 open tickets", "3 open tickets"),
    "every": ("each row has a View button", "each row has a Delete button"),
    "absence": ("no spinner", "no error is shown"),
    "absence in a place": ("Desk lamp has no Delete button", "Oak shelf has no Delete button"),
    "absence of a value that nothing names": ("no phone number is shown", "no email is shown"),
    "a message that begins with no": ('there is no "Sold out"', "No results found"),
    "checked": ("Send a copy is ticked", "Gift wrap is ticked"),
    "disabled": ("Save changes is disabled", "the Save button is enabled"),
    "empty": ("the coupon field is empty", "the password field is empty"),
    "focused": ("the coupon field is focused", "the email field is focused"),
    "selected": ("Orders is selected in the sidebar", "Reports is selected in the sidebar"),
    "colour": ("the Delete buttons are red", "the View buttons are red"),
    "colour of all": ("the Overdue badge is red", "all status badges are green"),
    "zone": ("the sidebar is on the left", "the sidebar is on the right"),
    "relation": ("the error is below the password field", "the error is above the email field"),
    "order": ("Desk lamp is the first row", "Oak shelf is the first row"),
    "compound": ("two checkboxes and a table", "two checkboxes and a chart"),
    "Portuguese": ("a tabela tem três linhas", "a tabela tem cinco linhas"),
    "Portuguese denial": ("não há nenhum gráfico", "nenhuma mensagem de erro"),
}


@pytest.mark.parametrize(("true", "false"), PAIRS.values(), ids=PAIRS)
def test_the_true_one_is_confirmed_and_its_near_miss_is_not(judge, orders, true, false):
    confirmed, refused = judge(orders, true), judge(orders, false)

    assert confirmed.verdict == "confirmed", confirmed
    assert confirmed.basis == "exact" if confirmed.threshold is None else confirmed.score > confirmed.threshold
    assert not refused.ok, refused


@pytest.mark.parametrize(
    "sentence",
    [
        'a "Save changes" button',
        "A “SAVE CHANGES” BUTTON",
        "there should be a 'save changes' button.",
        "  I can see a `Save changes` button ",
        "The page shows a Save changes button",
    ],
)
def test_ways_of_writing_one_thing_read_alike(judge, orders, sentence):
    result = judge(orders, sentence)

    assert result.ok
    assert ("button", "Save changes") in [(evidence.role, evidence.text) for evidence in result.evidence]


@pytest.mark.parametrize(
    ("sentence", "verdict", "reason"),
    [
        ("four rows", "contradicted", "expected 4 × row(), saw 3"),
        ("the View buttons are green", "contradicted", "is blue"),
        ('a "Publish" button', "not_found", "nothing matches"),
        ("the page looks professional", "unsure", "asks for an opinion"),
        ("the table is shown unless it is empty", "unsure", "«unless» makes a condition"),
        ("the badge is red", "unsure", "fits several things"),
        ("no location is shown", "unsure", "quote those"),
    ],
)
def test_a_refusal_says_why(judge, orders, sentence, verdict, reason):
    result = judge(orders, sentence)

    assert (result.verdict, reason in result.reason) == (verdict, True), result


def test_a_word_that_nothing_explains_blocks_confirmation(judge, orders):
    assert judge(orders, "a Delete button").ok
    assert not judge(orders, "a Delete forever button").ok


def test_evidence_is_where_the_thing_is_painted(judge, orders):
    (evidence,) = judge(orders, "the Overdue badge").evidence

    assert tuple(orders.pixels_in(evidence.box)[1, round(evidence.box.width / 2)]) == (0xD6, 0x28, 0x28)


def test_a_blank_screen_confirms_nothing(shared_eyes, render):
    results = shared_eyes.verify(render(""), ["no error is shown", "a page", "a login page"]).results

    assert [result.ok for result in results] == [False, False, False]
    assert results[0].reason == "the screen is blank"


def test_a_scene_is_told_by_the_model(shared_eyes):
    true, false = shared_eyes.verify(PAGES / "chat.html", ["a chat app", "a calendar"]).results

    assert (true.ok, false.ok) == (True, False)
    assert (true.basis, false.basis) == ("scene", "scene")
    assert true.score > true.threshold > false.score


def test_a_picture_is_told_by_its_pixels_and_not_by_its_caption(shared_eyes, render):
    screen = render('<div role="img" style="width: 220px; font-size: 160px">🚲</div><p>A guitar</p>')

    true, false = shared_eyes.verify(screen, ["a picture of a bicycle", "a picture of a guitar"]).results

    assert (true.ok, true.basis, false.ok) == (True, "picture", False)


def test_a_plain_image_answers_for_its_text_and_is_unsure_of_the_rest(shared_eyes, orders):
    image = orders.image.crop((200, 0, 1280, 340))
    verdicts = {
        '"Oak shelf"': "confirmed",
        '"Pine shelf"': "not_found",
        'there is no "Pine shelf"': "confirmed",
        "monthly revenue is $40,000": "confirmed",
        "monthly revenue is $41,000": "contradicted",
        '"Desk lamp" is above "Wool rug"': "confirmed",
        '"Desk lamp" is below "Wool rug"': "contradicted",
        "there is no checkbox": "unsure",
        "twenty buttons": "unsure",
    }

    results = shared_eyes.verify(image, list(verdicts)).results

    assert {result.expectation: result.verdict for result in results} == verdicts


def test_text_on_a_canvas_is_read(judge, render):
    screen = render(
        """<canvas id=c width=400 height=120></canvas><script>
        const pen = c.getContext('2d'); pen.font = '32px sans-serif'; pen.fillText('Game over', 40, 70)</script>"""
    )

    assert judge(screen, '"Game over"').ok
    assert judge(screen, 'there is no "Game over"').verdict == "contradicted"


def test_the_operations_of_an_api_are_counted_and_told_apart(shared_eyes, render):
    rows = ("GET /books List books", "POST /books Add a book", "DELETE /books/{id} Remove a book")
    markup = "<div style='border: 1px solid; margin: 8px'><b>{}</b> <code>{}</code> <span>{}</span></div>"
    screen = render("".join(markup.format(*row.split(" ", 2)) for row in rows))
    truths = {"three endpoints": True, "two endpoints": False, "a POST /books endpoint": True, "a PUT endpoint": False}

    assert {r.expectation: r.ok for r in shared_eyes.verify(screen, list(truths)).results} == truths
