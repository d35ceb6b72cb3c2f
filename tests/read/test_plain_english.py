"""Any claim, told in plain English, reads back as that claim."""

import random

import pytest

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.claims.conditions import COLOURS, COMPARISONS, ZONES
from olhos.claims.terms import FORMS
from olhos.read.grammar import read

HEADS = {family: [head for head, each in FORMS if each is family] for family in (Claim, Condition, Selector)}
TEXTS = ["Save", "no", "3", "$4.50", "is not, and. (or)", 'say "hi"', "it's", "\"a\" “b” «c»", "a\nb", "C:\\new", " x ",
         "`", "保存", "login", "e\u0301", "\u202e"]  # fmt: skip
WORDS = {
    "at": [ZONES],
    "aligned": [None, (*ZONES[:5], "centre")],
    "colour": [(*COLOURS, "#00AaFf", "#123456"), ("text", "background", "border", "some")],
    "ordered": [None, ("ascending", "descending")],
}


def term(chance, family, depth, head=None):
    nesting = set("SCK")
    heads = [each for each in HEADS[family] if depth > 0 or not nesting & set(FORMS[each, family].sorts)]
    head = head or chance.choice(heads or ["exists", "absent"])
    sorts = FORMS[head, family].sorts
    fixed = [sort for sort in sorts if sort.isupper()]
    further = sorts.rstrip("?")[len(fixed) :].upper() * chance.choice([0, 1] if "?" in sorts else [0, 1, 1, 2])
    if family is Selector:
        name = [chance.choice(TEXTS)] * chance.randint(0, 1)
        return Selector(head, (*name, *(term(chance, Condition, depth - 1) for _ in further if depth > 0)))
    return family(
        head, tuple(argument(chance, head, at, sort, depth - 1) for at, sort in enumerate([*fixed, *further]))
    )


def argument(chance, head, at, sort, depth):
    if sort == "T":
        return chance.choice(WORDS[head][at] if head in WORDS else TEXTS)
    if sort in "SCK":
        return term(chance, {"S": Selector, "C": Condition, "K": Claim}[sort], depth)
    things, number = term(chance, Selector, min(depth, 1)), chance.choice([0, 1, 2, 15, 1000])
    choices = {
        "I": [1, 2, 3, 7, -1, -2],
        "N": [number, number, Condition(chance.choice(COMPARISONS), (chance.choice([number, number, things]),))],
        "V": [number, -3, 12.5, 1.125, 1e-07, 40.0, chance.choice(TEXTS), things],
        "A": [chance.choice(TEXTS), term(chance, Condition, 0)],
    }
    return chance.choice(choices[sort])


def assert_reads_back(claim):
    assert (sentence := claim.in_english()).isprintable()
    assert str(read(sentence)) == str(claim), sentence


@pytest.mark.parametrize("seed", range(4))
def test_any_claim_reads_back(seed):
    chance = random.Random(seed)
    for _ in range(25):
        assert_reads_back(term(chance, Claim, chance.choice([2, 3, 3])))


def test_every_kind_and_every_condition_reads_back():
    chance = random.Random(0)
    for head in HEADS[Selector]:
        assert_reads_back(c.all_of(c.count(Selector(head), 2), c.the(Selector(head), c.equals("x"), c.enabled)))
        assert_reads_back(c.the(c.row(), c.has(Selector(head), 0), c.not_(c.has(Selector(head)))))
    for head in HEADS[Condition]:
        said = term(chance, Condition, 1, head)
        assert_reads_back(c.the(term(chance, Selector, 0).where(said), said, c.not_(said)))


SENTENCES = {
    'there is a "Save" button': c.exists(c.button("Save")),
    "there is no error": c.absent(c.error()),
    "there are 3 rows in the table": c.count(c.row(c.inside(c.table())), 3),
    "every field is empty": c.every(c.field(), c.empty),
    'the "Price" cell in the "Apron" row equals "$4"': c.the(c.cell("Price", c.inside(c.row("Apron"))), c.equals("$4")),
    'the first row does not say "Lamp"': c.the(c.row(c.nth(1)), c.not_(c.says("Lamp"))),
}


@pytest.mark.parametrize(("sentence", "claim"), SENTENCES.items(), ids=SENTENCES)
def test_a_usual_claim_is_told_as_a_person_would(sentence, claim):
    assert claim.in_english() == sentence
