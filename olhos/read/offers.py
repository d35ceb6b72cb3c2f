"""For a sentence that was not read: claims about what is on the screen, ready to paste."""

from __future__ import annotations

from olhos.claims import Claim, absent, equals, exists, the
from olhos.perceive import Thing, kinds_of, names_of
from olhos.perceive.captions import captions
from olhos.read.attempt import Attempt, select
from olhos.read.modifiers import NO_THINGS
from olhos.read.tokens import language_of, tokens_of
from olhos.read.wording import Glossary

_MOST_OFFERS = 3
_LONGEST = 80  # characters of a text


def offers(sentence: str, glossary: Glossary) -> list[Claim]:
    """About the things that share most words with the sentence, the rarest words counting most."""
    language = language_of(sentence, glossary.language)
    tokens = tokens_of(sentence, language, glossary.names, eager=False)
    scores: dict[Thing, float] = {}
    for term in Attempt(glossary, language).terms(
        [t for t in tokens if t.tag in ("word", "name", "quote", "value") or t.named]
    ):
        for holder in (holders := glossary.holders(term))[:20]:
            scores[holder] = scores.get(holder, 0) + 1 / len(holders)
    is_denial = any(token.tag in ("no", "not", "gone", "without") for token in tokens)
    claims = [
        claim for thing in sorted(scores, key=lambda each: -scores[each])[:6] if (claim := _about(thing)) is not None
    ]
    kinds = [token.value.split()[0] for token in tokens if token.tag == "kind"]
    for kind in (each for each in kinds if each not in ("screen", *NO_THINGS)):
        things = glossary.page.sure(kind)
        names = names_of(things[0], kind)[:1] if things else []
        claims.append(
            absent(select(kind)) if is_denial else exists(select(kind, *(n for n in names if len(n) <= _LONGEST)))
        )
    claims += [claim for thing in glossary.page.sure("heading")[:1] if (claim := _about(thing)) is not None]
    return list(dict.fromkeys(claims))[:_MOST_OFFERS]


def _about(thing: Thing) -> Claim | None:
    captioned = (value for value, names in captions(thing.page).items() if thing.text in names and value.role != "cell")
    if (value := next(captioned, None)) and 0 < len(value.text) <= _LONGEST:
        return the(select("value", thing.text), equals(value.text))
    thing = thing.within("button", "link", "tab") or thing
    kind = next((each for each in kinds_of(thing) if each not in ("cell", "row")), "text")
    names = [name if len(name) <= _LONGEST else name[:_LONGEST].rpartition(" ")[0] for name in names_of(thing, kind)]
    return next((exists(select(kind, name)) for name in names if name.strip()), None)
