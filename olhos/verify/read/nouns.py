"""A run of tokens such as "the two red delete buttons" as one Phrase."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from olhos.verify.language import Language
from olhos.verify.language.atoms import Value
from olhos.verify.language.wording import Term
from olhos.verify.read.claims import Check, Phrase, Quantifier, UnreadError
from olhos.verify.read.clauses import NOUNS
from olhos.verify.read.tokens import Token

DETERMINERS: dict[str, Quantifier] = {
    "a": "a",
    "the": "the",
    "all": "all",
    "both": "all",
    "no": "none",
    "nobody": "none",
}
MODIFIERS = frozenset({"state", "colour", "ordinal", "size", "zone", "number", "comparison"})
# These only say that the noun before them is a thing on a screen: "toast message", "chart area".
_VAGUE = frozenset({"message", "text", "section", "box", "item", "control", "bar", "number"})
_SPECIFIC = frozenset(
    "error warning notice toast tooltip dialog chart table form heading badge navigation sidebar footer "
    "header select field menu pagination hero spinner placeholder".split()
)
# Kinds that are also everyday words for what a thing is about: "name field", "price column".
TOPICAL = frozenset(
    {"name", "status", "price", "date", "number", "percentage", "message", "item", "option", "paragraph", "code"}
)


def read_noun(tokens: Sequence[Token], start: int, language: Language) -> tuple[Phrase, int]:
    """The phrase that begins at `start`, and where it ends."""
    phrase, at = Phrase(), start
    while at < len(tokens) and (tokens[at].tag in DETERMINERS or (at > start and tokens[at].tag == "of")):
        if phrase.quantifier == "bare" and tokens[at].tag != "of":
            phrase.quantifier = DETERMINERS[tokens[at].tag]
        at += 1
    is_partitive = any(token.tag == "of" or token.text.endswith((" of", " dos", " das")) for token in tokens[start:at])
    some_of = phrase.quantifier in ("a", "none") and is_partitive
    run: list[Token] = []
    while at < len(tokens):
        token, following = tokens[at], [t.tag for t in tokens[at + 1 : at + 3]]
        if token.tag == "of" and len(run) == 1 and run[0].tag in ("number", "value") and following[:1] == ["the"]:
            at += 2  # "two of the cards"
            continue
        if token.tag not in NOUNS | MODIFIERS or (token.tag == "zone" and following[:1] == ["relation"]):
            break
        if token.tag == "zone" and not language.head_first and _ends_in_a_place(run, tokens[at:]):
            break
        run.append(token)
        at += 1
    if len(run) > 1 and run[-1].text == "one" and start:  # "the Google one": the reader knows of what
        phrase.is_elided = bool(run.pop())
    _fill(phrase, run, language)
    phrase.text = " ".join(token.text for token in tokens[start:at] if token.text)
    phrase.plural &= not some_of
    phrase.is_some, phrase.is_negative = some_of, phrase.quantifier == "none" and at > start + 1
    return phrase, at


def _ends_in_a_place(run: list[Token], rest: Sequence[Token]) -> bool:
    """ "Logo top left" and "title centred" leave out their verb; "2 attempts left" has none to leave out."""
    zones = list(takewhile(lambda token: token.tag == "zone", rest))
    is_a_place = len(zones) > 1 or zones[0].value == "centred" or any(token.tag == "kind" for token in run[-1:])
    is_last = len(zones) == len(rest) or rest[len(zones)].tag not in NOUNS
    return (
        any(token.tag in NOUNS for token in run)
        and is_a_place
        and is_last
        and not any(t.tag in ("value", "number") for t in run)
    )


def _fill(phrase: Phrase, run: list[Token], language: Language) -> None:
    nouns = [at for at, token in enumerate(run) if token.tag in NOUNS - {"value"}]
    head = _head(run, language)
    comparison = "="
    for at, token in enumerate(run):
        noun_follows = bool(nouns) and at < nouns[-1]
        if at == head:
            phrase.kind, phrase.kind_term, phrase.plural = token.value, token.term, token.plural
            trailing = run[at + 1 : at + 2]
            phrase.literal_kind = not language.head_first and bool(trailing) and trailing[0].tag == "word"
        elif token.tag == "comparison":
            comparison = token.value
        elif token.tag in ("number", "value"):
            term = replace(token.term, comparison=comparison)
            if token.tag == "number":
                term = replace(term, value=Value("number", Decimal(token.value)))
            counted = run[head] if head is not None else run[nouns[0 if language.head_first else -1]] if nouns else None
            leads = noun_follows and at < nouns[0] and phrase.quantifier != "a" and not phrase.count
            number = _whole(term.value)
            if (
                leads
                and counted
                and number is not None
                and (token.tag == "number" or _is_plural(counted) or number == 1)
            ):
                phrase.count, phrase.count_term = (comparison, number), term
            elif token.tag == "number" and nouns and at > nouns[0] and noun_follows:
                raise UnreadError(f'it is unclear what "{token.text}" counts: write it like "the list has four items"')
            else:
                phrase.values.append(term)
            comparison = "="
        elif token.tag == "zone":
            points = any("@arrow" in other.term.keys for other in run)  # "a left arrow" may be anywhere
            _add_zone(phrase, token, head is not None and (at < head or language.head_first) and not points)
        elif token.tag in ("state", "colour", "ordinal", "size"):
            phrase.checks.append(Check(token.tag, token.value, term=token.term))  # type: ignore[arg-type]
        elif token.tag == "kind" and token.value in ("background", "border"):
            phrase.part = token.value
        elif not (token.tag == "kind" and token.value in _VAGUE and _follows_its_kind(run, at, head)):
            phrase.terms.append(token.term)
    if head is None and nouns:
        noun = run[nouns[0 if language.head_first else -1]]
        phrase.head, phrase.plural = noun.term, _is_plural(noun)
    phrase.gist = " ".join(t.text for at, t in enumerate(run) if at != head and t.tag not in ("number", "comparison"))


def _head(run: list[Token], language: Language) -> int | None:
    kinds = [at for at, token in enumerate(run) if token.tag == "kind"]
    if sum(token.tag in NOUNS for token in run) > 1:
        kinds = [at for at in kinds if run[at].value not in ("background", "border")]
    if not kinds or language.head_first:
        return kinds[0] if kinds else None
    last = run[kinds[-1]]
    if kinds[-1] - 1 in kinds and last.value in _VAGUE - {"item"} and run[kinds[-2]].value in _SPECIFIC:
        run[kinds[-2]] = replace(run[kinds[-2]], plural=last.plural)
        return kinds[-2]
    return kinds[-1]


def _follows_its_kind(run: list[Token], at: int, head: int | None) -> bool:
    return head is not None and at == head + 1 and run[head].value in _SPECIFIC


def _add_zone(phrase: Phrase, token: Token, before_a_kind: bool) -> None:
    if not before_a_kind:
        phrase.terms.append(token.term)  # "2 attempts left"
    elif phrase.checks and phrase.checks[-1].type == "zone":
        phrase.checks[-1].value += f" {token.value}"
    else:
        phrase.checks.append(Check("zone", token.value, part="among", term=token.term))


def _is_plural(token: Token) -> bool:
    return token.plural or token.term.plural


def _whole(value: Value | None) -> int | None:
    if value and value.type == "number" and isinstance(value.amount, Decimal) and value.amount >= 0:
        return int(value.amount) if value.amount == int(value.amount) else None
    return None


def as_words(phrase: Phrase) -> None:
    """Adjectives with no noun are a name: "Purple is listed", "Large is selected"."""
    named: list[Term] = [check.term for check in phrase.checks if check.term]
    phrase.terms, phrase.checks = [*phrase.terms, *named], []
