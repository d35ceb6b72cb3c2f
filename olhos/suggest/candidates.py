"""All that could be checked on a page, by topic. Facts of one topic go well in one sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from olhos import claims
from olhos.claims import Claim, Selector
from olhos.perceive import Thing, names_of
from olhos.perceive.captions import captions
from olhos.perceive.fit import is_chrome
from olhos.read.facts import Fact, PageTester, facts_on, is_a_name
from olhos.read.guard import texts_in
from olhos.suggest.steady import is_steady

_MOST_ENTRIES, _MOST_TEXTS = 12, 5
_FOLD = 0.92  # of the window's height; a little more padding would push what lies lower out of it
_TOPICS = {
    "messages": "dialog error warning success toast notice empty_state",
    "choices": "switch checkbox radio",
    "fields": "dropdown field slider",
    "values": "value",
    "buttons": "button tab",
    "headings": "heading",
    "columns": "column_header",
    "badges": "badge",
    "pictures": "chart logo avatar image progress",
    "links": "link",
    "texts": "text",
}
_TOPIC_OF = {kind: topic for topic, kinds in _TOPICS.items() for kind in kinds.split()}
_COUNTED = ("row", "stat", "card", "item", "endpoint", "step", "bar", "image", "avatar", "logo", "field")
_TROUBLES = (claims.error(), claims.spinner(), claims.dialog(), claims.image(claims.broken))


class Candidate(NamedTuple):
    topic: str
    claim: Claim


def candidates_on(tester: PageTester) -> Iterator[Candidate]:
    """They are not measured yet."""
    found = (
        *(Candidate("troubles", claims.absent(each)) for each in _TROUBLES),
        *(Candidate("headings", claims.titled(title)) for title in filter(is_a_name, [tester.page.screen.title])),
        *(Candidate("shape", claim) for claim in _shape(tester)),
        *(Candidate("entries", claim) for claim in _entries(tester)),
        *(each for fact in facts_on(tester) for each in _of_fact(fact, tester)),
    )
    return (each for each in found if all(map(is_steady, texts_in(each.claim))))


def _of_fact(fact: Fact, tester: PageTester) -> Iterator[Candidate]:
    thing, subject = fact.thing, fact.claim.arguments[0]
    assert isinstance(subject, Selector)
    topic = "choices" if fact.state in ("selected", "done", "expanded", "disabled") else _TOPIC_OF.get(fact.kind)
    if topic is None or _is_at_the_fold(thing) or not _has_a_steady_text(thing):
        return
    if topic == "texts" and not (thing.lettered and thing is thing.block and len(thing.written) == 1):
        return
    if topic == "messages" and thing.texts <= 3 and is_a_name(thing.text):
        yield Candidate(topic, claims.exists(Selector(fact.kind, (thing.text,))))
    elif topic in ("badges", "buttons") and (hue := _hue_of(thing, tester)):
        yield Candidate(topic, claims.the(subject, claims.colour(hue), *[claims.enabled] * (fact.state == "enabled")))
    elif subject.name or fact.state or fact.kind in ("dialog", "chart", "progress") or topic == "messages":
        yield Candidate("links" if is_chrome(thing) and topic in ("buttons", "texts") else topic, fact.claim)


def _hue_of(thing: Thing, tester: PageTester) -> str:
    """The colours that carry a meaning. Others are a matter of style."""
    return next((hue for hue in ("red", "green") if tester.fits(thing, claims.colour(hue))), "")


def _shape(tester: PageTester) -> Iterator[Claim]:
    """How many there are of each thing that repeats, and in what order."""
    counted: list[list[Thing]] = []
    for selector in map(Selector, _COUNTED):
        things = tester.pick(selector)
        is_a_strip = selector.head == "item" and not any(thing.texts > 1 or thing.role == "item" for thing in things)
        if things[1:] and not is_a_strip and things not in counted and not any(map(_is_at_the_fold, things)):
            counted.append(things)
            yield claims.count(selector, len(things))
    headers = (name for thing in tester.page.sure("column_header") for name in names_of(thing, "column_header")[:1])
    for column in (*map(claims.cell, filter(is_a_name, headers)), claims.price()):
        if len(things := tester.pick(column)) > 3 and all(map(_has_a_steady_text, things)):
            ways = ("ascending", "descending") if len({thing.text for thing in things}) > 3 else ()  # not by chance
            yield from (claims.ordered(column, way) for way in ways)
            yield from (claims.every(column, claims.equals(text)) for text in filter(is_a_name, [things[0].text]))


def _entries(tester: PageTester) -> Iterator[Claim]:
    """What each of the first rows, items or cards says, in its place."""
    lists = ((kind, tester.pick(Selector(kind))) for kind in ("row", "card", "item"))
    kind, things = next(((kind, things) for kind, things in lists if things[1:]), ("", []))
    for place, thing in enumerate(things[:_MOST_ENTRIES], 1):
        parts = (part.block for part in thing.written if not part.has("struck") and not part.within("button"))
        texts = list(dict.fromkeys(part.text for part in parts if is_a_name(part.text) and _has_a_steady_text(part)))
        if any(map(str.isalpha, "".join(texts[:_MOST_TEXTS]))) and not _is_at_the_fold(thing):
            yield claims.the(Selector(kind, (claims.nth(place),)), *map(claims.says, texts[:_MOST_TEXTS]))


def _has_a_steady_text(thing: Thing) -> bool:
    known = captions(thing.page)
    names = [name for each in thing.lineage(3) for name in known.get(each, ())]
    return all(is_steady(thing.text, name) for name in (*names, thing.region.label * bool(thing.value)))


def _is_at_the_fold(thing: Thing) -> bool:
    return thing.is_cut or thing.ink.bottom > _FOLD * thing.page.box.height
