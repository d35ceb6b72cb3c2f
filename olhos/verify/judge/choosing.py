"""Which of a phrase's matches are meant, which are counted, and which one is "the first" or "the largest"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from olhos.verify.check.places import in_zone
from olhos.verify.check.states import fullness
from olhos.verify.check.truth import MAYBE, NO, YES
from olhos.verify.judge.view import Match, View
from olhos.verify.page.context import on_one_line
from olhos.verify.page.kinds import Fit
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Check, Phrase

# Unless told where to look, people count these in the content, and leave out the site's frame.
_OF_THE_CONTENT = frozenset(
    "field button image card item row checkbox icon heading list box select avatar text endpoint".split()
)
_DOMINANT = 3  # a picture this many times as large as any other is "the photo"


def best_named(view: View, matches: Sequence[Match], phrase: Phrase, is_placed: bool) -> list[Match]:
    """Of the things that fit, those that the words fit best."""
    live = [match for match in matches if match.truth]
    if not live:
        return list(matches)
    several = phrase.is_of_many or phrase.plural
    depth = 3 if several else 4
    best = max(match.rank[:depth] for match in [m for m in live if m.truth == YES] or live)
    chosen = [match for match in live if match.rank[:depth] >= best]
    if several:  # that one logo's name is better known does not put its neighbour out of the set
        sets = {_set_of(view, match.thing) for match in chosen} - {None}
        chosen = [
            m for m in live if m.rank[:depth] >= best or (m.rank[1:3] == best[1:] and _set_of(view, m.thing) in sets)
        ]
    chosen = _innermost(chosen, phrase)
    if phrase.quantifier not in ("a", "none") and not is_placed and not phrase.terms and phrase.kind in _OF_THE_CONTENT:
        chosen = [match for match in chosen if not view.kinds.is_chrome(match.thing)] or chosen
    return chosen if several or phrase.quantifier == "a" else _dominant(chosen, phrase)


def _set_of(view: View, thing: Thing) -> object:
    return next(((collection, thing.role, thing.depth) for _, collection in view.collections.of(thing)), None)


def _innermost(matches: list[Match], phrase: Phrase) -> list[Match]:
    """Of a thing and a larger one around it that has the same words, the smaller is meant."""
    if not (phrase.terms or any(check.type == "has" and not check.stated for check in phrase.checks)):
        return matches
    ordered = sorted(matches, key=lambda match: (match.thing.order, -match.thing.end))
    pairs = zip(ordered, [*ordered[1:], None], strict=True)
    return [m for m, after in pairs if after is None or not m.thing.holds(after.thing) or after.truth < m.truth]


def _dominant(matches: list[Match], phrase: Phrase) -> list[Match]:
    """ "The photo" and "the title" are the ones that stand out, unless what is said of them picks one by its text."""
    if len(matches) < 2 or any(check.type in ("has", "is") for check in phrase.stated):
        return matches
    if phrase.kind == "button":
        return [match for match in matches if match.thing.texts] or matches
    if phrase.kind == "image":
        first, second = sorted(matches, key=lambda match: -match.thing.box.area)[:2]
        return [first] if first.thing.box.area > _DOMINANT * second.thing.box.area else matches
    if phrase.kind in ("heading", "name"):
        first, second = sorted(matches, key=lambda match: -match.thing.font_size)[:2]
        return [first] if first.thing.font_size > 1.1 * second.thing.font_size else matches
    return matches


def countable(view: View, phrase: Phrase, matches: Sequence[Match]) -> tuple[list[Match], list[int]]:
    """The matches to count, and other counts that a person might arrive at."""
    live = _unnested([match for match in matches if match.truth])
    others = [len(live), *Counter(match.thing.parent for match in live).values()]
    live = [match for match in live if not match.thing.has("dimmed")] or live
    if phrase.kind in _OF_THE_CONTENT:
        live = [match for match in live if not view.kinds.is_chrome(match.thing)] or live
    if phrase.kind == "link":  # the site's name leads home, yet nobody counts it as an entry of the menu
        live = [match for match in live if not view.kinds.is_brand(match.thing)] or live
    if phrase.kind == "row":  # the totals under a table are set as a second one, without column headers
        live = [m for m in live if any(map(view.context.header_of, m.thing.children))] or live
    if phrase.kind == "column" and live and not live[0].thing.members:  # a grid has as many as its widest row
        widest = max(lines_of([match.thing for match in live]), key=len)
        live = [match for match in live if match.thing in widest]
    if phrase.kind == "image" and not phrase.terms:  # the logo and the avatars among photos are not counted with them
        live = [match for match in live if not _is_incidental(view, match.thing)] or live
    if phrase.kind == "item" and not phrase.terms:
        sets = {c: None for m in live for member, c in view.collections.of(m.thing) if member is m.thing}
        main = view.collections.main
        if chief := main if main in sets else max(sets, key=lambda c: c.area, default=None):
            live = [match for match in live if match.thing in chief.members]
    return live, others


def _is_incidental(view: View, picture: Thing) -> bool:
    return picture.box.height <= 100 and Fit.SURE in (
        view.kinds.fit("avatar", picture),
        view.kinds.fit("logo", picture),
    )


def _unnested(matches: list[Match]) -> list[Match]:
    """A card of cards is not one of them; nor is a thing counted again for its own inner part."""
    things = {match.thing for match in matches}
    parents = {
        m.thing: next((above for above in m.thing.ancestors() if above in things), None)
        for m in matches
        if not m.thing.members
    }
    held = Counter(parents.values())
    return [m for m in matches if held[m.thing] < 2 and (parents.get(m.thing) is None or held[parents[m.thing]] > 1)]


def ranked(view: View, phrase: Phrase, matches: Sequence[Match], check: Check) -> list[Match]:
    """Those that an ordinal, a size or a side picks out."""
    if check.term and (
        worded := [
            m
            for m in matches
            if m.truth and m.thing.texts <= 3 and (m.thing.wording.find(check.term) or m.thing.naming.find(check.term))
        ]
    ):
        return worded  # "the Last login column"
    live, _ = countable(view, phrase, matches)
    if not live:
        return list(matches)
    if check.type == "ordinal":
        at = int(check.value)
        in_order = sorted(live, key=lambda match: reading_place(match.thing))
        chosen = in_order[at - 1 : at] if at > 0 else in_order[at:][:1] if len(in_order) >= -at else []
        return chosen or [replace(in_order[-1], truth=NO, note=f"is the last of only {len(live)}")]
    if check.type == "zone":
        return _at_side(view, [match for match in matches if match.truth], check.value)
    size = _measure(phrase, check.value)
    sizes = [size(match.thing) for match in live]
    if check.value in ("smallest", "shortest"):
        return [match for match, own in zip(live, sizes, strict=True) if own <= 1.01 * min(sizes)]
    share = 0.7 if check.value == "large" and phrase.kind not in ("heading", "number", "price") else 0.99
    return [match for match, own in zip(live, sizes, strict=True) if own >= share * max(sizes)]


def lines_of(things: Sequence[Thing]) -> list[list[Thing]]:
    lines: list[list[Thing]] = []
    for thing in sorted(things, key=lambda thing: thing.box.y):
        if lines and on_one_line(lines[-1][0].box, thing.box):
            lines[-1].append(thing)
        else:
            lines.append([thing])
    return lines


def reading_place(thing: Thing) -> tuple[int, float]:
    return round(thing.box.y / 24), thing.box.x


def _measure(phrase: Phrase, size: str) -> Callable[[Thing], float]:
    if phrase.kind == "progress":
        return lambda thing: fullness(thing) or 0
    if size in ("longest", "shortest"):
        return lambda thing: thing.ink.width
    return lambda thing: thing.font_size if thing.is_prose and not thing.painted else thing.box.area


def _at_side(view: View, matches: list[Match], zone: str) -> list[Match]:
    """ "The top row" is the highest of several; "the top bar", being the only one, must be at the top."""
    if len(matches) == 1:
        answer = in_zone(matches[0].thing.ink, view.page.box, zone)
        return [
            replace(
                matches[0],
                truth=min(matches[0].truth, answer),
                note=matches[0].note if answer == YES else f"is not at the {zone}",
            )
        ]
    for word in zone.split():
        edges = {
            "top": lambda b: b.y,
            "bottom": lambda b: -b.bottom,
            "left": lambda b: b.x,
            "right": lambda b: -b.right,
        }
        if word in edges:
            least = min(edges[word](match.thing.box) for match in matches)
            matches = [match for match in matches if edges[word](match.thing.box) <= least + 16]
        elif word != "corner":
            in_order = sorted(matches, key=lambda match: reading_place(match.thing))
            matches = (
                [in_order[len(in_order) // 2]] if len(in_order) % 2 else [replace(m, truth=MAYBE) for m in in_order]
            )
    return matches
