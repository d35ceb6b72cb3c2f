"""Regions as a tree that can be walked, with their words indexed."""

from __future__ import annotations

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box, Region, Screen
from olhos.verify.language import Language, Words, concepts, detect, language, unaccented
from olhos.verify.language.atoms import atoms_of
from olhos.verify.language.wording import Term, Wording, same_atom
from olhos.verify.read.tokens import LONGEST_NAME
from olhos.verify.result import Evidence

_INLINE_TAGS = frozenset(
    "#text span a b strong i em u s small code mark abbr sup sub time del ins kbd ::before ::after".split()
)
_SAMPLE_FOR_LANGUAGE = 300


class Thing:
    """A region in its tree; or, with `members`, regions that belong together with none around them: a column."""

    def __init__(self, page: Page, region: Region, parent: Thing | None, members: Sequence[Thing] = ()) -> None:
        self.page, self.region, self.parent, self.members = page, region, parent, members
        self.role, self.box, self.style = region.role, region.box, region.style
        self.children: list[Thing] = list(members)
        self.depth: int = parent.depth + 1 if parent else 0
        self.order: int = members[0].order if members else 0
        self.end: int = members[-1].end if members else 0  # the order of its last descendant
        self.texts: int = sum(member.texts for member in members)  # how many texts and fields it holds
        self.fields = 0

    def holds(self, other: Thing) -> bool:
        if other.members:
            return other is self or all(map(self.holds, other.members))
        if self.members:
            return any(member.holds(other) for member in self.members)
        return self.order <= other.order <= self.end

    def ancestors(self) -> Iterator[Thing]:
        thing = self.parent
        while thing:
            yield thing
            thing = thing.parent

    def lineage(self) -> Iterator[Thing]:
        yield self
        yield from self.ancestors()

    def subtree(self) -> list[Thing]:
        if self.members:
            return [self, *(thing for member in self.members for thing in member.subtree())]
        return self.page.things[self.order : self.end + 1]

    def within(self, *roles: str) -> Thing | None:
        """Itself or its nearest ancestor with one of these roles."""
        return next((thing for thing in self.lineage() if thing.role in roles), None)

    def hinted(self, *words: str) -> bool:
        return not self.hints.isdisjoint(words)

    def has(self, state: str) -> bool:
        return state in self.region.states

    @cached_property
    def hints(self) -> frozenset[str]:
        return frozenset(self.region.hints)

    @cached_property
    def own_text(self) -> str:
        """What is painted on it, and not on a child: for a field, its value."""
        value = self.region.value if self.role != "progress" and not self.has("secret") else None
        return self.region.text or value or ""

    @cached_property
    def text(self) -> str:
        parts = (
            part.own_text if part.region.joined else " " + part.own_text for part in self.subtree() if part.own_text
        )
        return "".join(parts).strip()

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text, self.page.language)

    @cached_property
    def naming(self) -> Wording:
        """Its names, apart from what is painted on it."""
        symbol = " ".join(unicodedata.name(char, "") for char in self.own_text) if self.is_symbol else ""
        return Wording(f"{self.region.label}. {self.region.placeholder}. {symbol}", self.page.language)

    @cached_property
    def is_symbol(self) -> bool:
        """Whether its text is an emoji or a sign such as a tick, which Unicode has a name for."""
        return 0 < len(self.own_text) <= 5 and unicodedata.category(self.own_text[0]) == "So"

    @cached_property
    def hint_keys(self) -> frozenset[str]:
        return self.page.keys_of_hints(self.region.hints)

    @cached_property
    def painted(self) -> bool:
        """Whether it stands out as a shape."""
        style = self.style
        ground = next((above.style.background for above in self.ancestors() if above.style.background), None)
        return style.border is not None or style.shadow or (style.filled and style.background != ground)

    @cached_property
    def ink(self) -> Box:
        """The box of what can be seen of it, which for plain text is less than the space that it takes up."""
        if self.painted or self.style.filled or self.role in FIELD_ROLES | PICTURE_ROLES:
            return self.box
        boxes = [box for line in self.region.lines if (box := line.intersection(self.box.grown(4)))]
        return Box.around(boxes or [child.ink for child in self.children] or [self.box])

    @cached_property
    def font_size(self) -> float:
        return max((part.style.font_size for part in self.subtree() if part.own_text), default=0.0)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is one piece of text, perhaps with links and emphasis in it."""
        if self.region.text or not self.texts or self.fields:
            return bool(self.region.text)
        inline = all(
            child.role == "icon" or (child.region.tag in _INLINE_TAGS and not child.fields) for child in self.children
        )
        return inline and (self.texts == 1 or any(child.region.tag == "#text" for child in self.children))

    @cached_property
    def block(self) -> Thing:
        """The whole piece of text that it is part of."""
        inline = self.region.tag in _INLINE_TAGS and self.parent is not None and self.parent.is_prose
        return self.parent.block if inline and self.parent else self

    @cached_property
    def shape(self) -> frozenset[str]:
        """What it is made of, for telling like siblings."""
        parts = (part for part in self.subtree()[1:60] if part.own_text or part.role != "group")
        return frozenset(f"{part.role}{round(part.style.font_size) if part.own_text else ''}" for part in parts)

    def is_like(self, other: Thing) -> bool:
        if (self.role, self.region.tag) != (other.role, other.region.tag):
            return False
        if self.role in ("item", "row", "option", "tab"):
            return True
        if not self.children and not other.children:
            return self.style.font_size == other.style.font_size and _overlap(self.hints, other.hints) >= 0.3
        return _overlap(self.shape, other.shape) >= 0.5 or (
            bool(self.hints) and _overlap(self.hints, other.hints) >= 0.75
        )

    def evidence(self) -> Evidence:
        label = self.region.label or self.region.placeholder
        return Evidence(self.ink, self.role, (self.text[:120] if self.texts <= 12 else "") or label)


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def common_ancestor(first: Thing, second: Thing) -> Thing:
    return next(thing for thing in first.lineage() if thing.holds(second))


def inside(things: Sequence[Thing], whole: Thing) -> list[Thing]:
    """Those of `things`, which are in reading order, that are the whole or in it."""
    if whole.members:
        return [thing for member in whole.members for thing in inside(things, member)]
    return list(things[bisect_left(things, whole.order, key=_order) : bisect_right(things, whole.end, key=_order)])


def _order(thing: Thing) -> int:
    return thing.order


class Page:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.box = screen, screen.box
        self.root = Thing(self, Region(-1, None, "screen", screen.box), None)
        self.things: list[Thing] = []  # in reading order
        pending = [self.root]
        while pending:
            thing = pending.pop()
            thing.order = len(self.things)
            self.things.append(thing)
            regions = screen.children(None if thing is self.root else thing.region)
            thing.children = [Thing(self, region, thing) for region in regions]
            pending.extend(reversed(thing.children))
        for thing in reversed(self.things):
            is_field = thing.role in ("textbox", "select")
            thing.end = thing.children[-1].end if thing.children else thing.order
            thing.texts = bool(thing.region.text or is_field) + sum(child.texts for child in thing.children)
            thing.fields = is_field + sum(child.fields for child in thing.children)
        self.written = [thing for thing in self.things if thing.own_text]
        self._hint_keys: dict[tuple[str, ...], frozenset[str]] = {}
        self._holders: dict[Term, list[Thing]] = {}

    @cached_property
    def language(self) -> Language:
        texts = [thing.own_text[:200] for thing in self.written[:_SAMPLE_FOR_LANGUAGE]]
        return detect(list({atom.text for text in texts for atom in atoms_of(text)}))

    @cached_property
    def blocks(self) -> list[Thing]:
        return list(dict.fromkeys(thing.block for thing in self.written if thing.region.text))

    @cached_property
    def names(self) -> set[Words]:
        """The short texts on the screen, as words."""
        wordings = [thing.wording for thing in {*self.written, *self.blocks}]
        wordings += [
            Wording(name, self.language) for t in self.things for name in (t.region.label, t.region.placeholder) if name
        ]
        return {tuple(unaccented(atom.text) for atom in w.atoms) for w in wordings if 0 < len(w.atoms) <= LONGEST_NAME}

    def keys_of_hints(self, hints: tuple[str, ...]) -> frozenset[str]:
        if hints not in self._hint_keys:
            self._hint_keys[hints] = Wording(" ".join(hints), language("en")).keys if hints else frozenset()
        return self._hint_keys[hints]

    def group(self, role: str, members: Sequence[Thing]) -> Thing:
        parent = common_ancestor(members[0], members[-1])
        return Thing(self, Region(-1, None, role, Box.around(member.box for member in members)), parent, members)

    def holders(self, term: Term) -> list[Thing]:
        """The things whose own text, name or picture has the term, in reading order."""
        if term not in self._holders:
            found = {*self._written_with(term), *(thing for thing in self._named if self._is_named(thing, term))}
            self._holders[term] = sorted(found, key=lambda thing: thing.order)
        return self._holders[term]

    @cached_property
    def _named(self) -> list[Thing]:
        roles = PICTURE_ROLES | FIELD_ROLES | {"progress"}
        return [t for t in self.things if t.region.label or t.region.placeholder or t.role in roles or t.is_symbol]

    def _is_named(self, thing: Thing, term: Term) -> bool:
        if thing.role == "progress" and term.value and thing.region.value:
            return bool(Wording(thing.region.value, self.language).find(term))
        # Quoted words must be painted; a placeholder is, until something is typed over it.
        if term.quoted or term.value:
            return not thing.own_text and bool(Wording(thing.region.placeholder, self.language).find(term))
        if thing.has("broken"):  # its name and its file say what should be there, which is not
            return False
        if thing.texts <= 1 and thing.naming.find(term):
            return True
        return (
            thing.role in PICTURE_ROLES | FIELD_ROLES and not term.exact and not term.keys.isdisjoint(thing.hint_keys)
        )

    @cached_property
    def _by_key(self) -> dict[str, list[Thing]]:
        index: dict[str, list[Thing]] = defaultdict(list)
        for thing in self.written:
            for key in thing.wording.keys:
                index[key].append(thing)
        return index

    def _written_with(self, term: Term) -> Iterator[Thing]:
        if term.value:
            # "$" and "40" may be two elements, and only together a price.
            yield from (t for t in self._pieces if t.wording.find(term))
        elif len(term.exact) > 1 or (term.exact and term.exact[0].value):
            yield from self._spelling(term)
        elif term.exact or term.quoted:
            yield from (thing for thing in self.written if thing.wording.find(term))
        else:
            yield from (thing for key in term.keys for thing in self._by_key.get(key, ()))

    @cached_property
    def _pieces(self) -> list[Thing]:
        """The written things, with those that join up into one word taken as their common parent."""
        pieces: list[Thing] = []
        for thing in self.written:
            before = pieces[-1].text[-1:] if pieces else ""
            splits_a_value = thing.region.joined and (before + thing.own_text[:1]).strip("$€£%.,").isdigit()
            if splits_a_value and (whole := common_ancestor(pieces[-1], thing)).texts <= 4:
                while pieces and whole.holds(pieces[-1]):
                    pieces.pop()
                pieces.append(whole)
            elif not (pieces and pieces[-1].holds(thing)):
                pieces.append(thing)
        return pieces

    def _spelling(self, term: Term) -> Iterator[Thing]:
        """The smallest things whose text has these words in a row, even across elements."""
        run = [(atom, thing) for thing in self._pieces for atom in thing.wording.atoms]
        size = len(term.exact)
        for start in range(len(run) - size + 1):
            if same_atom(term.exact[0], run[start][0]) and all(
                map(same_atom, term.exact, (a for a, _ in run[start : start + size]))
            ):
                first, last = run[start][1], run[start + size - 1][1]
                whole = common_ancestor(first, last)
                if whole.texts <= size + 3 or whole.is_prose:
                    yield whole
                elif first.ink.grown(1.5 * first.style.font_size).intersection(last.ink) and not first.is_like(last):
                    yield self.group("text", list(dict.fromkeys(thing for _, thing in run[start : start + size])))

    def clashes(self, term: Term, thing: Thing) -> bool:
        return concepts().clash(term.keys, thing.wording.keys | thing.naming.keys)
