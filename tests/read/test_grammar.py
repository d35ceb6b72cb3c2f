"""Sentences to claims. The grammar sees no page, so these need no browser."""

import random
import re
from pathlib import Path

import pytest

from olhos.claims import parse
from olhos.read.grammar import UnreadError, read, read_description
from olhos.read.grammar.words import language

ALIKE = {
    'exists(button("Save"))': [
        'a "Save" button', "Then I should see a 'Save' button.", "There’s a “Save” button",
        "the Save button is visible",
        "Verify that the page has a button labelled «Save»", 'THE "Save" BUTTON IS SHOWN', "\ufeff a Save Button\r\n",
        'existe um botão "Save"', "O botao Save deve ser exibido",
    ],
    "absent(error())": [
        "no error is shown", "I shouldn't see any error message", "errors are NOT displayed anywhere on the page",
        "the error is gone", "Não aparece nenhuma mensagem de erro", "There Are No Errors",
    ],
    'the(value(known_as("stock"), inside(group("Fern"))), equals(7))': [
        '"Fern" has stock 7', '"Fern" has a stock of 7', 'the stock of "Fern" is 7', '"Fern"\'s stock is 7',
    ],
    "count(row(inside(table())), at_least(2))": [
        "there are at least two rows in the table", "2 or more rows are shown in the table",
        "several rows in the table",
    ],
    'all_of(absent(thing("NaN")), absent(thing("null")))': [
        'the page does not contain "NaN" or "null"', 'neither "NaN" nor "null" is shown', 'No "NaN". No "null".',
    ],
    'exists(button("Save", inside(window())))': [
        'a "Save" button is visible without scrolling', 'a "Save" button above the fold',
        'a "Save" button in the window',
    ],
    "all_of(absent(table()), absent(button()))": [
        "neither the table nor the button is shown", "there is no table or a button",
        "nem a tabela nem o botão aparecem",
    ],
    'the(dropdown("Size"), equals("L"))': [
        '"L" is selected in the "Size" dropdown', 'the "Size" dropdown has "L" selected',
        'the "Size" dropdown shows "L"',
    ],
    'agreed(absent(dialog("Delete")), absent(dialog()))': ['the "Delete" dialog is closed'],
    'any_of(exists(form(headed("contact"))), looks_like("contact"))': ["a contact form"],
    'exists(text("No results found"))': ["No results found"],
    'exists(text("C:\\\\new  00:19"))': ['the text "C:\\new  00:19" is visible'],
    'the(field(known_as("Confirm password")), empty)': ["Confirm password field is empty"],
    'the(switch("Sounds"), all_of(enabled, checked))': ['the "Sounds" switch is enabled'],
}  # fmt: skip


@pytest.mark.parametrize(("claim", "sentences"), ALIKE.items(), ids=ALIKE)
def test_ways_of_saying_one_thing_have_one_claim(claim, sentences):
    assert {sentence: str(read(sentence)) for sentence in sentences} == dict.fromkeys(sentences, claim)


UNREAD = {
    "there are no payment errors": "«payment» is denied",
    "Payment errors are not shown": "«Payment» is denied",
    "no PayPal errors": "«PayPal» is denied",
    "THERE ARE NO LAYOUT PROBLEMS": "is denied",
    "no layout problems": "is denied",
    "no discount": "is denied",
    "Discount is not shown": "is denied",
    "Overdue invoices are not in the table": "is denied",
    "there is no error or cookie banner": "is denied",
    "I should not see an error and a cookie banner": "is denied",
    "the order is not late": "is denied",
    "at most 2 rows are late": "is denied",
    "no row has a discount": "is denied",
    "there is no photo of a dog": "is denied",
    "The Cancel Button is not displayed": "is denied",
    "There are no Console Errors": "is denied",
    "Delete and Export are not visible": "is denied",
    "the X button is not shown": "is denied",
    "the form does not ask for a phone number": "is denied",
    "the results have no pagination": "stands beside",
    "There are not 4 columns": "how many",
    'there is no link to "/admin"': "where it leads",
    '"Peru" is not in the "Country" dropdown': "a closed dropdown",
    'Check the "Eggs" checkbox': "no such sentence",
    "it is false that (there are payment errors)": "only the plain English",
    'the cookie contains "orders"': "not on the screen",
    "the spinner never appears": "speaks of time",
    'the "Save" button is still disabled': "speaks of time",
    "the table is shown unless it is empty": "a condition",
    "the page looks professional": "an opinion",
    "the checkbox can be checked": "what is possible",
    'the dialog is open and it shows "Saved"': "",
    'the "Save" button is not red and disabled': "each of these",
    'the heading says "Orders': "is not closed",
    "...": "no words",
    "a button and " * 400: "longer than",
    "the red table in " * 100 + "the form": "too many ways",
}


@pytest.mark.parametrize(("sentence", "reason"), UNREAD.items(), ids=range(len(UNREAD)))
def test_what_cannot_be_read_soundly_is_refused_with_the_cause(sentence, reason):
    with pytest.raises(UnreadError, match=reason or None):
        read(sentence)


def test_an_ambiguous_sentence_must_hold_either_way():
    either = read('a button in the dialog that says "Delete"')
    assert either.head == "agreed"
    assert set(map(str, either.arguments)) == {
        'exists(button(inside(dialog()), says("Delete")))',
        'exists(button(inside(dialog(says("Delete")))))',
    }


def test_a_description_is_a_selector():
    assert str(read_description("the save button in the dialog")) == 'button("save", inside(dialog()))'
    with pytest.raises(UnreadError):
        read_description("the save button is red")


def manual_examples():
    page = (Path(__file__).parents[2] / "docs" / "expectations.md").read_text("utf-8")
    forms = page[page.index("## Sentences") : page.index("## Words")]
    return [example for row in re.findall(r"(?m)^\| .*", forms) for example in re.findall("`(.+?)`", row)]


def test_an_unknown_word_is_never_dropped_nor_denied():
    """Wherever it is put in the manual's examples, the claim needs it found, or there is none."""
    chance = random.Random(0)
    examples, kept = manual_examples(), 0
    assert len(examples) > 50
    for example in examples:
        assert read(example).head != "cannot"
        words = re.findall(r'"[^"]*"|\S+', example)
        words.insert(chance.randint(0, len(words)), "zorp")
        try:
            claim = read(" ".join(words))
        except UnreadError:
            continue
        assert "zorp" in str(claim), words
        kept += 1
        denied = (term for term in claim.walk() if term.head == "not_" or (term.head == "absent" and term is claim))
        assert not any(
            "zorp" in str(each) for term in denied for each in term.arguments[0].arguments[:1] if isinstance(each, str)
        )
    assert kept >= 5


@pytest.mark.parametrize("code", ["en", "pt"])
def test_any_run_of_words_is_read_or_refused_with_a_reason(code):
    chance, by_class = random.Random(code), {}
    for entry, meanings in language(code).entries.items():
        for name in meanings:
            by_class.setdefault(name, []).append(entry)
    pieces = [*by_class.values(), ['"x"', "Lamp", "zorp", "3", "$5", ",", "(", ")", ":", "'"]]
    examples = [re.findall(r'"[^"]*"|\S+', each) for each in manual_examples()]
    claims = []
    for _ in range(150):
        words = list(chance.choice(examples))
        words[(at := chance.randrange(len(words))) : at + chance.randint(0, 1)] = [chance.choice(chance.choice(pieces))]
        try:
            claims.append(read(" ".join(words)))
        except UnreadError as error:
            assert str(error)
    assert [parse(str(claim)) for claim in claims] == claims
    assert len(claims) >= 5
