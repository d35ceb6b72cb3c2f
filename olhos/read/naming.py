"""The things of a kind that some words name, as a selector in the page's own spelling."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from olhos.claims import Condition, about, has, inside, means, not_, says
from olhos.perceive import Fit, Thing, names_of
from olhos.perceive.belonging import context_of, record_of, sections
from olhos.perceive.lists import list_of, markup_words
from olhos.perceive.things import in_order, innermost
from olhos.perceive.things import inside as among
from olhos.plain import quoted
from olhos.read.attempt import Attempt, Referent, joined, select
from olhos.read.lexicon import concepts, language
from olhos.read.tokens import UnreadError
from olhos.read.wording import Term, Wording

RUNNING = "text thing paragraph message notice toast tooltip error warning success code empty_state".split()
RECORDS = ("row", "item", "card", "stat", "step", "endpoint", "group")
VALUES = ("value", "cell", "price", "number", "percentage", "date")
_CAPTIONED = """value cell price number percentage date field textarea dropdown checkbox radio switch slider icon image
logo avatar form column listing table section chart menu submenu bar pane""".split()
# These may be told apart by their surroundings alone: "the status badge", "the Mobile app progress bar".
_BY_CONTEXT = """badge progress price number percentage date image avatar chart checkbox switch table listing dot
spinner error icon dropdown row item cell paragraph""".split()
_PRESSED = ("button", "link", "control", "tab", "option")
_MOST_CANDIDATES = 400


@dataclass(frozen=True)
class Match:
    thing: Thing
    name: str  # the name in which its own words were found
    own: tuple[str, ...]  # as the page spells them
    around: tuple[str, ...]
    extra: int  # words of that name which the sentence does not have

    @property
    def rank(self) -> tuple[int, int, bool, bool]:
        return len(self.own) + len(self.around), -len(self.around), self.extra == 0, not self.thing.has("dimmed")


def candidates(attempt: Attempt, kind: str, places: Sequence[Referent], terms: Sequence[Term] = ()) -> list[Thing]:
    fits = attempt.page.all(kind)
    things = [thing for thing, fit in fits.items() if terms or fit == Fit.SURE]
    for place in places:
        things = in_order({thing for holder in place.things[:50] for thing in among(things, holder)})
    if len(things) > _MOST_CANDIDATES and terms:
        holders = min(filter(None, map(attempt.glossary.holders, terms)), key=len, default=[])
        near = {part for holder in holders[:200] for part in (*holder.lineage(6), *record_of(holder).subtree(60))}
        is_captioned = kind in VALUES and any(holder.within("columnheader") for holder in holders)
        things = [thing for thing in things if thing in near] or (things[:_MOST_CANDIDATES] if is_captioned else [])
    return things


def matches(attempt: Attempt, kind: str, terms: Sequence[Term], things: Sequence[Thing]) -> list[Match]:
    """The things that account for every term, and do so best."""
    denies = any(attempt.glossary.wording(term.text).is_adverse for term in terms)

    @cache
    def spans_in(text: str) -> dict[Term, range]:  # many things share a text
        wording = attempt.glossary.wording(text)
        return {term: span for term in terms if (span := wording.find(term)) is not None}

    found = [match for thing in things if (match := _match(attempt, kind, terms, thing, denies, spans_in))]
    best = max((match.rank for match in found), default=None)
    return [match for match in found if match.rank == best]


def _texts_of(thing: Thing, kind: str) -> list[str]:
    texts = names_of(thing, kind)[:20]
    if kind not in _CAPTIONED and thing.texts <= (12 if kind in RUNNING else 40):
        texts.append(thing.text)
    return [*texts, thing.own_text] if kind == "dropdown" else texts


def _match(
    attempt: Attempt,
    kind: str,
    terms: Sequence[Term],
    thing: Thing,
    denies: bool,
    spans_in: Callable[[str], dict[Term, range]],
) -> Match | None:
    if not (texts := [*filter(spans_in, _texts_of(thing, kind))]) and kind not in _BY_CONTEXT:
        return None
    best = Match(thing, "", (), (), 0)
    left: Sequence[Term] = terms
    for text in texts:
        wording, spans = attempt.glossary.wording(text), spans_in(text)
        if not denies and kind not in RECORDS and any(map(wording.turns, spans.values())):
            continue
        match = Match(
            thing,
            text,
            tuple(wording.spelled(s) or t.text for t, s in spans.items()),
            (),
            len(wording.others(spans.values())),
        )
        if (len(match.own), -match.extra) > (len(best.own), -best.extra):
            best, left = match, [term for term in terms if term not in spans]
    if not best.own and kind not in _BY_CONTEXT:
        return None
    around, is_a_caption = [], kind in VALUES or (kind == "text" and not best.extra and thing.is_a("heading"))
    # "Total paid" is the order total, but "New York" is not the new customers.
    is_a_sum = any(term.keys & {*concepts().sums, "@total"} for term in terms if term not in left)
    is_a_caption &= is_a_sum or not best.extra
    for term in left:
        if spelled := _in_context(attempt, term, thing, kind):
            around.append(spelled)
        elif not (best.own and (attempt.is_light(term) or (is_a_caption and _is_spare(attempt, term, kind)))):
            return None
    if kind in _PRESSED and best.extra and _does_something_else(attempt.glossary.wording(best.name), terms):
        return None
    # "Log in with Google" is no Log in button.
    if (
        kind in _PRESSED
        and best.extra
        and any(f"{own} {word} " in best.name for own in best.own for word in ("with", "com"))
    ):
        after = best.name.partition(" with ")[2] or best.name.partition(" com ")[2]
        if not any(own in after for own in best.own):
            return None
    return replace(best, around=tuple(around))


def _is_spare(attempt: Attempt, term: Term, kind: str) -> bool:
    """Whether a caption may go without the word: "the order total", "the delivery cost"."""
    return attempt.is_topic(term) or (kind in VALUES and attempt.language.is_in("measures", term.text))


def _does_something_else(name: Wording, terms: Sequence[Term]) -> bool:
    """ "Save changes" changes nothing, and "Cancel order" is no Order button."""
    leading = {key for key, span in name.places.items() if span.start == 0}
    return bool(leading & concepts().actions) and not any((s := name.find(term)) and s.start == 0 for term in terms)


def _in_context(attempt: Attempt, term: Term, thing: Thing, kind: str) -> str:
    for other in context_of(thing):
        # What a neighbouring control says is that control's name, and describes no other.
        parts = (
            [other] if other.is_prose else [p for p in other.written if kind not in _PRESSED or not p.within("button")]
        )
        for wording in (attempt.glossary.wording(part.text) for part in parts):
            if (span := wording.find(term)) and not wording.turns(span):
                return wording.spelled(span)
    return ""


def referent(kind: str, found: Sequence[Match], places: Sequence[Referent]) -> Referent:
    conditions = [inside(place.selector) for place in places]
    first, names = found[0], list(dict.fromkeys(match.name for match in found))
    by_name = (
        len(names) == 1 and first.own and (first.extra == 0 or kind in _CAPTIONED or first.name not in first.thing.text)
    )
    if not by_name:
        test = about if kind in _CAPTIONED or any(match.name not in match.thing.text for match in found) else says
        spellings = zip(*(match.own for match in found), strict=False)
        conditions += [joined([test(word) for word in dict.fromkeys(words)][:8], "or") for words in spellings]
    conditions += map(about, first.around)
    name = [first.name] if by_name else []
    return Referent(select(kind, *name, *conditions), innermost(in_order(match.thing for match in found)))


def named(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    if not terms:
        things = candidates(attempt, kind, places)
        return Referent(select(kind, *(inside(place.selector) for place in places)), things) if things else None
    found = matches(attempt, kind, terms, candidates(attempt, kind, places, terms))
    if kind in (*_PRESSED, "heading", "badge", "column", "column_header") and any(term.quoted for term in terms):
        found = [
            match
            for match in found
            if not any(
                attempt.glossary.wording(match.name).atoms[at].text.isalpha()
                for at in attempt.glossary.wording(match.name).others(
                    filter(None, map(attempt.glossary.wording(match.name).find, terms))
                )
            )
        ]
    return referent(kind, found, places) if found else None


def marked(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """The one thing that its author called so. Markup only finds it: the claim names it by what it shows."""
    wanted = [term for term in terms if not attempt.is_topic(term)]

    def is_marked(thing: Thing) -> bool:
        words = sorted(
            {word for part in thing.lineage(3) if part.texts <= thing.texts + 1 for word in markup_words(part)}
        )
        wording = Wording(" ".join(words), language("en"))
        return bool(words) and all(wording.find(term) is not None for term in wanted)

    things = candidates(attempt, kind, places)[:_MOST_CANDIDATES] if wanted and not any(t.proper for t in terms) else []
    found = innermost([thing for thing in things if is_marked(thing)])
    names = names_of(found[0], kind)[:1] if len(found) == 1 else []
    if len(found) != 1 or (not names and len(things) > 1) or any(len(name) > 100 for name in names):
        return None
    return Referent(select(kind, *names, *(inside(place.selector) for place in places)), found)


def literally(kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent:
    """For words that the page does not have: the claim then says what was looked for."""
    is_a_name = len(terms) == 1 and (kind in _CAPTIONED or (terms[0].exact and kind not in RECORDS))
    test = about if kind in _CAPTIONED else says
    words: list[str | Condition] = [terms[0].text] if is_a_name else [test(term.text) for term in terms]
    if not is_a_name and len(terms) > 1 and kind in RUNNING:
        words = [" ".join(term.text for term in terms)]
    return Referent(select(kind, *words, *(inside(place.selector) for place in places)))


def wanting(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent]) -> Referent:
    """For an absence: the widest selector, so that no spelling or paraphrase of the thing slips through."""
    terms = [term for term in terms if not attempt.is_light(term)] or terms
    things = candidates(attempt, kind, places, terms)
    if found := matches(attempt, kind, terms, things):
        return referent(kind, found, places)
    conditions = [inside(place.selector) for place in places]
    test = about if kind in _CAPTIONED and kind not in VALUES else says
    if all(term.proper for term in terms):
        if len(terms) == 1:
            return literally(kind, terms, places)
        return Referent(select(kind, *conditions, *(test(term.text) for term in terms)))
    for term in terms:
        if term.keys & concepts().categories and kind in ("thing", "text"):
            raise UnreadError(f"a {term.text} may be shown without being called so: quote the text that must be absent")
        partly = matches(attempt, kind, [term], things) if len(terms) > 1 and not term.proper else []
        if any(match.own for match in partly) and not _clash(attempt, terms, partly):
            raise UnreadError(f"{quoted(partly[0].name)} may be what is meant: quote the text that must be absent")
    spelled = joined([joined([test(each) for each in attempt.glossary.spellings(term)], "or") for term in terms])
    if any(term.proper for term in terms) or (
        kind in _PRESSED and all(term.is_familiar for term in terms) and len(terms) == 1
    ):
        return Referent(select(kind, *conditions, spelled))
    # Where the vocabulary knows both wordings, it knows that they differ.
    unlike = {t.text for t in things if t.texts == 1 and _clash(attempt, terms, [Match(t, t.text, (), (), 0)])}
    paraphrase = joined(
        [*(not_(says(text)) for text in sorted(unlike)[:10]), means(" ".join(term.text for term in terms))]
    )
    return Referent(select("text" if kind == "thing" else kind, *conditions, joined([spelled, paraphrase], "or")))


def _clash(attempt: Attempt, terms: Sequence[Term], found: Sequence[Match]) -> bool:
    shown = (frozenset(attempt.glossary.wording(match.name).places) for match in found)
    return all(any(concepts().clash(term.keys, keys) for term in terms) for keys in shown)


def with_whole(name: Referent, places: Sequence[Referent]) -> Referent:
    """A name with the part of the screen that it stands for: a heading's section, a product's row or card."""
    if name.things and not any(thing.texts for thing in name.things):  # an icon stands for the control that it is on
        controls = in_order({control for thing in name.things if (control := thing.within("link", "button"))})
        return replace(name, whole=Referent(select("control", has(name.selector)), controls)) if controls else name
    wholes = [pair for thing in name.things[:12] if (pair := _whole_of(thing))]
    wholes = [pair for pair in wholes if not pair[1].lies_in("navigation", "sidebar", "breadcrumb")] or wholes
    if not wholes:
        return name
    kind, first = wholes[0]
    texts = {thing.block.text for thing in name.things} & set(names_of(first, kind))
    words = [c for c in name.selector.conditions if c.head != "inside"]
    if len(texts) == 1 and (name.selector.name or len(name.things) == 1):
        arguments: list[str | Condition] = [*texts, *(c for c in words if c.head == "about")]
    else:
        arguments = [*([says(name.selector.name)] if name.selector.name else []), *words]
    selector = select(kind, *arguments, *(inside(place.selector) for place in places))
    return replace(name, whole=Referent(selector, in_order({thing for each, thing in wholes if each == kind})))


def _whole_of(thing: Thing) -> tuple[str, Thing] | None:
    page, block = thing.page, thing.block
    if header := thing.within("columnheader"):
        return next(
            (("column", each) for each in page.all("column") if each.members and each.members[0] is header), None
        )
    if (row := thing.within("row")) and row.fit("row"):
        return "row", row
    headed = next((part for part, titles in sections(page).items() if any(t.holds(thing) for t in titles)), None)
    record = record_of(block)
    for above in thing.lineage(8):
        is_headed_here = headed is not None and headed.texts >= above.texts - 1 and above.holds(headed)
        if above.texts <= 16 or is_headed_here:
            if above.is_a("card") and above.texts > 1:
                return "card", above
            if (
                list_of(above)
                and (above.role == "item" or above.texts >= record.texts)
                and (headed is None or above.holds(headed))
            ):
                return "item", above
    return ("section", headed) if headed else ("group", record) if record is not block else None
