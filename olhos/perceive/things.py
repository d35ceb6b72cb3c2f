"""A thing on a screen. What it is, is called and belongs to is worked out on demand, and once."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, wraps
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from olhos.perceive.geometry import gap, on_one_line
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, PICTURE_ROLES, Box, Region, Rgb
from olhos.values import Atom, Value, words_of

if TYPE_CHECKING:
    from olhos.perceive.page import Page

_INLINE_TAGS = frozenset(
    "#text span a b strong i em u s small code mark abbr sup sub time del ins kbd ::before ::after".split()
)
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")
_Subject = TypeVar("_Subject", "Thing", "Page")
_Fact = TypeVar("_Fact")


class Fit(IntEnum):
    """How well a thing fits a kind."""

    NO = 0
    LOOKALIKE = 1  # it may be meant where it is asked for by its words
    DOUBT = 2  # enough to block "there is none"
    LIKELY = 3  # that, and the next
    IF_NAMED = 4  # enough where it is asked for by its words
    SURE = 5


# Filled by the modules in `kinds`.
FINDERS: dict[str, Callable[[Page], dict[Thing, Fit]]] = {}
# The kinds that are told thing by thing: the judge, and the test of a thing whose parts are not others of its kind.
JUDGES: dict[str, tuple[Callable[[Thing], Fit], Callable[[Thing], bool] | None]] = {}


def kept(work: Callable[[_Subject], _Fact]) -> Callable[[_Subject], _Fact]:
    """Work a fact out once for a thing or a page, and keep it as long as the page lives."""

    @wraps(work)
    def once(subject: _Subject) -> _Fact:
        facts: dict[Hashable, _Fact] = (subject.page if isinstance(subject, Thing) else subject).facts[work]
        if subject not in facts:
            facts[subject] = work(subject)
        return facts[subject]

    return once


class Thing:
    """A region in its tree; or, with `members`, things that belong together with none around them: a column."""

    visible = True

    def __init__(self, page: Page, region: Region, parent: Thing | None, members: Sequence[Thing] = ()) -> None:
        self.page, self.region, self.parent, self.members = page, region, parent, members
        self.role, self.box, self.style = region.role, region.box, region.style
        self.children: list[Thing] = list(members)
        self.depth: int = parent.depth + 1 if parent else 0
        self.place = 0  # among its siblings
        self.order: int = members[0].order if members else 0
        self.end: int = members[-1].end if members else 0  # the order of its last descendant
        self.texts: int = sum(member.texts for member in members)  # how many texts and fields it holds
        self.fields: int = sum(member.fields for member in members)
        # A background is the commonest colour in a box, so a bare wrapper has that of what fills most of it.
        above = self.ancestors(4) if self.style.filled else ()
        under = next((a for a in above if a.style.filled or a.box.area > 2 * self.box.area), parent)
        self.ground: Rgb | None = (under.style.background or under.ground) if under else None  # behind it

    def holds(self, other: Thing) -> bool:
        if other.members:
            return other is self or (self.holds(other.members[0]) and self.holds(other.members[-1]))
        if self.members:
            at = bisect_right(self.members, other.order, key=order_of)
            return at > 0 and other.order <= self.members[at - 1].end
        return self.order <= other.order <= self.end

    def ancestors(self, most: int | None = None) -> Iterator[Thing]:
        return islice(self.lineage(), 1, None if most is None else most + 1)

    def lineage(self, most: int = -1) -> Iterator[Thing]:
        thing: Thing | None = self
        while thing and most:
            yield thing
            thing, most = thing.parent, most - 1

    def subtree(self, most: int | None = None) -> list[Thing]:
        if self.members:
            return [self, *islice((thing for member in self.members for thing in member.subtree(most)), most)]
        return self.page.things[self.order : self.end + 1 if most is None else min(self.end + 1, self.order + most)]

    def siblings(self, before: int, after: int) -> list[Thing]:
        if self.parent is None or self.members:
            return []
        others = self.parent.children
        return others[max(0, self.place - before) : self.place] + others[self.place + 1 : self.place + 1 + after]

    def within(self, *roles: str) -> Thing | None:
        """Itself or its nearest ancestor with one of these roles."""
        known: dict[Thing | None, Thing | None] = self.page.facts[roles]
        path, thing = [], self
        while thing not in known and thing.role not in roles and thing.parent:
            path.append(thing)
            thing = thing.parent
        found = known.get(thing, thing if thing.role in roles else None)
        known.update(dict.fromkeys(path, found))
        return found

    def nearest(self, test: Callable[[Thing], object]) -> Thing | None:
        """Itself or its nearest ancestor that passes the test. The answers are kept, so give no new lambda."""
        known: dict[Thing, Thing | None] = self.page.facts["nearest", test]
        path, found = [], None
        for thing in () if self in known else self.lineage():
            if thing in known:
                found = known[thing]
                break
            path.append(thing)
            if test(thing):
                found = thing
                break
        known.update(dict.fromkeys(path, found))
        return known[self]

    def each_above(self, test: Callable[[Thing], object]) -> Iterator[Thing]:
        """All that pass the test among itself and its ancestors, innermost first."""
        found = self.nearest(test)
        while found:
            yield found
            found = found.parent.nearest(test) if found.parent else None

    def apart(self, other: Thing, test: Callable[[Thing], object]) -> Thing | None:
        """The nearest that passes the test, unless it holds the other too."""
        found = self.nearest(test)
        return found if found and not found.holds(other) else None

    def hinted(self, *words: str) -> bool:
        return not self.hints.isdisjoint(words)

    def has(self, state: str) -> bool:
        return state in self.region.states

    def fit(self, kind: str) -> Fit:
        if kind not in JUDGES or kind in self.page.facts["kinds"] or self.members or not self.visible:
            return self.page.all(kind).get(self, Fit.NO)
        # To name one thing, the rest of a long page need not be judged.
        judge, swallows = JUDGES[kind]
        known: dict[Thing, Fit] = self.page.facts["fit", kind]
        if self not in known:
            known[self] = Fit.NO if swallows and self.parent and self.parent.nearest(swallows) else judge(self)
        return known[self]

    def is_a(self, *kinds: str) -> bool:
        return any(self.fit(kind) == Fit.SURE for kind in kinds)

    def lies_in(self, *kinds: str) -> bool:
        """Whether it is, or is part of, a thing of one of these kinds."""
        return any((self.members[0] if self.members else self) in self.page.covered_by(kind) for kind in kinds)

    @cached_property
    def hints(self) -> frozenset[str]:
        return frozenset(self.region.hints)

    @cached_property
    def own_text(self) -> str:
        """What is painted on it, and not on a child: for a field, its value."""
        if text := self.region.text:
            return text.translate(_RAISED if self.has("raised") else _LOWERED) if self._is_off_the_line else text
        shows_value = self.role in ("textbox", "select") and not (self.has("secret") or self.has("composed"))
        return (shows_value and self.value) or ""

    @property
    def _is_off_the_line(self) -> bool:
        return self.has("raised") or self.has("lowered")

    @property
    def value(self) -> str | None:
        """What a field shows as its value; None where that is not known."""
        region = self.region
        # An open select may draw its value pale, as the placeholder of a search.
        is_searched = self.has("composed") and self.has("expanded") and not region.value
        if is_searched and region.placeholder in self.page.chosen_options:
            return region.placeholder
        return region.shown or region.value

    @cached_property
    def written(self) -> list[Thing]:
        """Its parts that have text of their own."""
        return inside(self.page.written, self)

    @cached_property
    def text(self) -> str:
        return " ".join(runs_of(self.written))

    @cached_property
    def passages(self) -> list[str]:
        """Its text, block by block."""
        blocks: list[list[Thing]] = []
        for part in self.written:
            if blocks and reads_on(blocks[-1][-1], part):
                blocks[-1].append(part)
            else:
                blocks.append([part])
        return [" ".join(runs_of(block)) for block in blocks]

    @cached_property
    def words(self) -> tuple[Atom, ...]:
        return tuple(atom for run in runs_of(self.written) for atom in words_of(run))

    @cached_property
    def values(self) -> list[Value]:
        """The numbers, dates and codes that it shows, but for those that are crossed out beside others."""
        standing = [part for part in self.written if not part.has("struck")] or self.written
        return [atom.value for run in runs_of(standing) for atom in words_of(run) if atom.value]

    @cached_property
    def lettered(self) -> bool:
        return any(atom.value is None for atom in self.words)

    @cached_property
    def painted(self) -> bool:
        """Whether it stands out as a shape."""
        style = self.style
        return style.border is not None or style.shadow or (style.filled and style.background != self.ground)

    @property
    def ink(self) -> Box:
        """The box of what can be seen of it, which for plain text is less than the space that it takes up."""
        inks: dict[Thing, Box] = self.page.facts["ink"]
        pending = [self]
        while self not in inks:
            thing = pending[-1]
            if thing.painted or thing.style.filled or thing.role in FIELD_ROLES | PICTURE_ROLES:
                boxes = [thing.box]
            else:
                boxes = [box for line in thing.region.lines if (box := line.intersection(thing.box.grown(4)))]
            if not boxes and (unknown := [child for child in thing.children if child not in inks]):
                pending += unknown
                continue
            inks[pending.pop()] = Box.around(boxes or [inks[child] for child in thing.children] or [thing.box])
        return inks[self]

    @property
    def lettering(self) -> Box:
        """The box of the lines of its own text, as far as they show; its whole box where it has none."""
        if not self.region.lines:
            return self.box
        window = self.page.box if self.region.clipped_by is None else self.box
        return Box.around(self.region.lines).intersection(window) or self.box

    @property
    def whole(self) -> Box:
        """Its box before any edge cut it."""
        return self.region.layout_box or self.box

    @property
    def clipper(self) -> Thing | None:
        """The ancestor that cuts it."""
        return None if self.region.clipped_by is None else self.page.laid_out(self.region.clipped_by)

    @property
    def covers(self) -> list[Thing]:
        """The opaque things that are painted over some of it."""
        return [self.page.laid_out(cover) for cover in self.region.covered_by]

    @property
    def is_cut(self) -> bool:
        """Whether an edge hides some of it."""
        whole = self.region.layout_box
        return whole is not None and self.box.area < 0.97 * whole.area

    @cached_property
    def font_size(self) -> float:
        return max((part.style.font_size for part in self.written), default=0.0)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is one piece of text, perhaps with links and emphasis in it."""
        if self.region.text or not self.texts or self.fields:
            return bool(self.region.text)
        inline = all(child.role == "icon" or child.region.tag in _INLINE_TAGS for child in self.children)
        return inline and (
            self.texts == 1
            or any(child.region.tag == "#text" for child in self.children)
            or all(part.region.joined for part in self.written[1:])
        )

    @cached_property
    def block(self) -> Thing:
        """The whole piece of text that it is part of."""
        thing = self
        while thing.region.tag in _INLINE_TAGS and thing.parent and thing.parent.is_prose:
            thing = thing.parent
        return thing

    @cached_property
    def shape(self) -> frozenset[str]:
        """What it is made of, for telling like siblings."""
        parts = (part for part in self.subtree(60)[1:] if part.own_text or part.role != "group")
        return frozenset(f"{part.role}{round(part.style.font_size) if part.own_text else ''}" for part in parts)

    def is_like(self, other: Thing) -> bool:
        if (self.role, self.region.tag) != (other.role, other.region.tag):
            return False
        if self.role in ("item", "row", "option", "tab"):
            return True
        if not self.children and not other.children:
            return self.style.font_size == other.style.font_size and (
                _overlap(self.hints, other.hints) >= 0.3 or (self.painted and other.painted)
            )
        return _overlap(self.shape, other.shape) >= 0.5 or (
            bool(self.hints) and _overlap(self.hints, other.hints) >= 0.75
        )

    def __repr__(self) -> str:
        return f"<{self.role} {self.text[:40]!r} at {self.box}>"


class Hidden(Thing):
    """A thing that is laid out and cannot be seen. It has a parent, but is no one's child: it is never evidence."""

    visible = False

    def __init__(self, page: Page, region: Region, parent: Thing) -> None:
        super().__init__(page, region, parent)
        self.order = self.end = parent.order  # so that whatever holds the parent holds it
        self.last_id = region.id

    def holds(self, other: Thing) -> bool:
        return not other.visible and self.region.id <= other.region.id <= self.last_id


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def runs_of(written: Sequence[Thing]) -> list[str]:
    """Their texts, with those that go straight on from each other, as "$" and "40" do, made one."""
    runs: list[list[str]] = []
    for part in written:
        if not (part.region.joined and runs):
            runs.append([])
        runs[-1].append(part.own_text)
    return ["".join(run) for run in runs]


def reads_on(before: Thing, after: Thing) -> bool:
    """Whether two texts are of one block, or stand on one line like two words."""
    if after.region.joined or before.block is after.block:
        return True
    if before.within("cell", "columnheader", *CONTROL_ROLES) is not after.within(
        "cell", "columnheader", *CONTROL_ROLES
    ):
        return False
    end, start = (before.region.lines or [before.box])[-1], (after.region.lines or [after.box])[0]
    return on_one_line(end, start) and gap(end, start) < 0.75 * max(before.style.font_size, after.style.font_size)


def order_of(thing: Thing) -> int:
    return thing.order


def common_ancestor(first: Thing, second: Thing) -> Thing:
    return next(thing for thing in first.lineage() if thing.holds(second))


def inside(things: Sequence[Thing], whole: Thing) -> list[Thing]:
    """Those of `things`, which are in reading order, that are the whole or in it."""
    span = things[bisect_left(things, whole.order, key=order_of) : bisect_right(things, whole.end, key=order_of)]
    return [thing for thing in span if whole.holds(thing)] if whole.members else [t for t in span if t.end <= whole.end]


def innermost(things: Sequence[Thing]) -> list[Thing]:
    """Of things in reading order, those that hold none of the others."""
    return [one for one, after in zip(things, [*things[1:], None], strict=False) if not (after and one.holds(after))]


def outermost(things: Sequence[Thing]) -> list[Thing]:
    found: list[Thing] = []
    for thing in things:
        if not (found and found[-1].holds(thing)):
            found.append(thing)
    return found


def in_order(things: Any) -> list[Thing]:
    """In reading order, each after those that hold it."""
    return sorted(things, key=lambda thing: (thing.order, -thing.end, not thing.members))
