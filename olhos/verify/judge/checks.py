"""One check of a claim, put to each thing that its subject names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from olhos.plain import quoted
from olhos.screen import FIELD_ROLES, PICTURE_ROLES
from olhos.verify.check.colours import TRACE_OF_COLOUR, has_colour, share_of
from olhos.verify.check.places import between, in_zone, stands
from olhos.verify.check.states import is_sorted
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.verify.judge.choosing import lines_of, reading_place
from olhos.verify.judge.scope import Scope, lies_on
from olhos.verify.judge.values import has_value, has_values
from olhos.verify.judge.view import Answer, Match, View, weakest
from olhos.verify.language.atoms import COMPARE
from olhos.verify.page.context import Context, gap, in_one_column, on_one_line
from olhos.verify.page.things import Thing, common_ancestor
from olhos.verify.read.claims import Check, Phrase

if TYPE_CHECKING:
    from olhos.verify.judge.finder import Finder

_SHOWN_BESIDE = ("status", "name", "price", "date", "number", "badge", "text")
_ANNOUNCED = ("error", "warning", "notice", "toast", "message", "spinner")
_ORDERS = ("sorted", "ascending", "descending")
# These have things beside them as well as in them: a field has a label, an error and an icon.
_SMALL_KINDS = frozenset(
    {
        None,
        "field",
        "textarea",
        "select",
        "checkbox",
        "radio",
        "switch",
        "icon",
        "image",
        "avatar",
        "name",
        "logo",
        "chart",
        "progress",
    }
)


class Checks:
    def __init__(self, view: View, finder: Finder) -> None:
        self.view, self.finder = view, finder

    def answers(self, matches: Sequence[Match], check: Check, phrase: Phrase, loose: bool) -> list[Answer]:
        if check.type == "per_row":
            return [_per_row(matches, check, phrase)] * len(matches)
        if check.other and check.other.count and check.type not in ("has", "is"):
            counted = self.finder.assess(check.other)
            if counted.truth != YES:
                return [replace(counted, truth=MAYBE if check.negated or loose else counted.truth)] * len(matches)
        ask = getattr(self, f"_{check.type}")
        answers: list[Answer] = [
            self._or_its_word(ask(m, check, phrase, loose != check.negated), m, check) for m in matches
        ]
        if not check.negated:
            return answers
        return [
            replace(
                a,
                truth=a.truth.opposite,
                support=a.support if a.truth else None,
                note=a.note or f"does fit {quoted(check.other.text if check.other else check.value)}",
            )
            for a in answers
        ]

    def _or_its_word(self, answer: Answer, match: Match, check: Check) -> Answer:
        """ "Active" and "Open" are as often a text in the thing's row as a state of the thing."""
        thing = match.thing
        if answer.truth == YES or check.term is None or thing.parent is None:
            return answer
        is_control = thing.role in FIELD_ROLES or thing.within("button") is not None
        if check.stated and (is_control or check.type not in ("state", "colour")):
            return answer
        near = self.view.context.around(thing) if check.stated or thing.texts > 1 else thing.subtree()
        for holder in self.view.page.holders(check.term):
            alone = (
                len(holder.wording.content) <= 1
                or (not check.stated and len(holder.wording.content) <= 5)
                or holder.block is thing.block
            )
            denied = any(map(holder.wording.negates, holder.wording.find(check.term)))
            if (
                holder in near
                and alone
                and not denied
                and (holder.region.text or (not check.stated and holder.naming.find(check.term)))
                and not (check.stated and holder.within("button", "link", "label", "columnheader"))
            ):
                return Answer(YES, things=(holder,))
        if (
            not answer.applies
            and check.stated
            and self.view.context.is_repeated(self.view.context.record(thing))
            and self.view.page.holders(check.term)
        ):
            return Answer(NO, f"is not shown as {check.term.text}")
        return answer

    def _state(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        if check.value in _ORDERS:
            return self._order(match, check)
        answer = self.view.states.of(match.thing, check.value)
        if answer is None:
            # Where nothing on the screen has such a state, this thing has not either.
            return Answer(
                MAYBE if check.stated or not phrase.kind else NO,
                f"does not show whether it is {check.value}",
                applies=False,
            )
        return Answer(
            answer,
            {YES: f"is {check.value}", NO: f"is not {check.value}", MAYBE: f"is not plainly {check.value}"}[answer],
        )

    def _order(self, match: Match, check: Check) -> Answer:
        table = match.thing.within("table") or match.thing
        columns = [column for column in self.view.kinds.sure("column") if table.holds(column)]
        if check.other:
            named = replace(
                check.other,
                kind="column",
                terms=[
                    *check.other.terms,
                    *filter(None, [check.other.kind_term if check.other.kind != "column" else None]),
                ],
            )
            columns = [m.thing for m in self.finder.subjects(named, None, False) if m.truth == YES and m.thing.members]
        elif match.thing.role == "column":
            columns = [match.thing]
        else:
            columns = [
                c for c in columns if c.members and (c.members[0].has("ascending") or c.members[0].has("descending"))
            ]
        answer = agreed([is_sorted(column, check.value) for column in columns])
        return Answer(answer, f"is {'' if answer == YES else 'not plainly '}{check.value}", tuple(columns))

    def _colour(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        thing, part = match.thing, check.part or phrase.part
        if thing.parent is None:
            thing = self.view.kinds.main_area if self.view.kinds.main_area.style.background else thing
        if thing.role == "image" and not check.stated and not phrase.kind:  # "a yellow submarine"
            return Answer(truth(share_of(thing, check.value) > TRACE_OF_COLOUR), f"has no {check.value} in it")
        if thing.role == "image" and part == "behind":
            return Answer(truth(share_of(thing, check.value) > 0.3), f"is not mostly {check.value}")
        answer, seen = has_colour(
            thing,
            check.value,
            part or ("text" if phrase.kind == "text" and not self.view.kinds.inside(thing, "badge") else ""),
        )
        return Answer(answer, seen)

    def _zone(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        thing, view = match.thing, self.view
        frames = [view.page.root]
        if check.other and check.other.kind != "page":
            frames = [
                f
                for m in self._objects(check.other)
                if (f := self._extent(m, check.other)).holds(thing) or lies_on(thing, f)
            ]
            if not frames:
                return Answer(NO, f"is not in {quoted(check.other.text)}")
        elif check.part == "owner":
            frames = [
                next(
                    (
                        a
                        for a in thing.ancestors()
                        if view.kinds.all("dialog").get(a) or (view.kinds.all("card").get(a) and a.box.height > 80)
                    ),
                    view.page.root,
                )
            ]
        frame = min(frames, key=lambda frame: frame.box.area)
        answer = in_zone(thing.ink, frame.box, check.value)
        member, collection = next(
            (
                (m, c)
                for m, c in view.collections.of(thing)
                if len(c.members) > 1 and (m.texts > 1 or m.role in ("item", "row"))
            ),
            (None, None),
        )
        if (
            member
            and collection
            and frame.parent
            and len(collection.members) > 1
            and check.value in ("top", "bottom")
            and in_one_column(collection.members[0].box, collection.members[-1].box)
            and frame.role in ("table", "list")
        ):
            answer = truth(member is collection.members[0 if check.value == "top" else -1])
        elif frame.parent is None and check.value in ("middle", "centred"):
            answer = max(answer, in_zone(thing.ink, view.kinds.main_area.box, check.value))
            if (
                member
                and collection
                and len(collection.members) == 3
                and on_one_line(collection.members[0].box, collection.members[2].box)
            ):
                answer = truth(member is collection.members[1])
        return Answer(
            answer,
            f"is at {thing.ink}"
            + ("" if answer == YES else f", not {'plainly ' * (answer == MAYBE)}at the {check.value}"),
        )

    def _ordinal(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        member, collection = next(
            (pair for pair in self.view.collections.of(match.thing) if len(pair[1].members) > 1), (None, None)
        )
        if member is None or collection is None:
            return Answer(MAYBE, "is not one of a list", applies=False)
        in_order = sorted(collection.members, key=reading_place)
        at, wanted = in_order.index(member) + 1, int(check.value)
        return Answer(
            truth(at == (wanted if wanted > 0 else len(in_order) + 1 + wanted)), f"is number {at} of {len(in_order)}"
        )

    def _size(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        large = check.value == "large" and match.thing.font_size >= 1.5 * self.view.kinds.usual_font
        return Answer(truth(large, True), "has no size that words can fix: say what it is above or beside instead")

    def _objects(self, other: Phrase) -> list[Match]:
        return [match for match in self.finder.subjects(other, None, False) if match.truth == YES]

    def _extent(self, match: Match, phrase: Phrase) -> Thing:
        if phrase.kind is None or (
            match.thing.is_prose and phrase.kind not in ("heading", "button", "link", "text", "badge")
        ):
            return self.view.context.extent(match.thing)
        return match.thing

    def _relation(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        thing = match.thing
        if check.other is None:
            return Answer(MAYBE, 'is compared with "it": name that thing')
        objects = [self._nearest(thing, other) for other in (check.other, check.second) if other]
        for other, found in zip((check.other, check.second), objects, strict=False):
            if other and not found:
                gone = not any(m.truth for m in self.finder.subjects(other, None, False)) and self.view.has_markup
                is_itself = [m.thing for m in self._objects(other)] == [thing]
                return Answer(
                    NO if is_itself or (gone and not loose) else MAYBE,
                    f"has no {quoted(other.text)} to be compared with",
                )
        if check.second:
            answer = agreed([between(thing.ink, a.thing.ink, b.thing.ink) for a in objects[0] for b in objects[1]])
        elif check.value == "upon" and objects[0][0].thing.parent is None:
            answer = truth(thing.style.position in ("fixed", "absolute") or self.view.kinds.inside(thing, "dialog"))
        else:
            answer = agreed([self._stands(check, thing, other.thing) for other in objects[0]])
        others = tuple(match.thing for found in objects for match in found)
        where = f"is at {thing.ink} and {quoted(check.other.text)} at {others[0].ink}"
        return Answer(answer, where, others, weakest(match.support for found in objects for match in found))

    def _stands(self, check: Check, thing: Thing, other: Thing) -> Truth:
        if check.value == "above" and self.view.kinds.inside(thing, "dialog") and other.parent is None:
            return YES  # "a dialog over the page"
        top = common_ancestor(thing, other)
        mine, theirs = (next((p for p in t.lineage() if p.parent is top), t) for t in (thing, other))
        in_line = in_one_column if check.value in ("above", "below", "before", "after") else on_one_line
        aligned = in_line(mine.box, theirs.box) and (
            check.value not in ("left", "right") or not in_one_column(mine.box, theirs.box)
        )
        answer = stands(check.value, thing.ink, other.ink, aligned=aligned, close=check.close)
        if check.value in ("before", "after") and mine.is_like(theirs) and mine is not theirs:
            answer = stands(check.value, mine.box, theirs.box, aligned=True)
        if check.value == "upon" and answer == NO and check.term is None:
            answer = min(MAYBE, stands("above", thing.ink, other.ink, close=True))
        return answer

    def _nearest(self, thing: Thing, other: Phrase) -> list[Match]:
        """Of several things that fit, the ones in the same part of the page: each name against its own portrait."""
        found = [match for match in self._objects(other) if match.thing is not thing]
        found = [m for m in found if not thing.holds(m.thing) and not m.thing.holds(thing)] or found
        if len(found) < 2 or other.quantifier == "all":
            return found
        # Of two texts "Unlimited", a plan's name is compared with the one that is a plan's name too.
        found = [
            m for m in found if not other.kind and m.thing.depth == thing.depth and m.thing.is_like(thing)
        ] or found
        depths = [common_ancestor(thing, match.thing).depth for match in found]
        found = [match for match, depth in zip(found, depths, strict=True) if depth == max(depths)]
        return [min(found, key=lambda m: gap(thing.ink, m.thing.ink))] if other.quantifier == "a" else found

    def _in(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        assert check.other is not None
        thing, other, context = match.thing, check.other, self.view.context
        places = [m for m in self.finder.subjects(other, None, False) if m.truth == YES or (loose and m.truth)]
        if (
            other.kind in ("footer", "header")
            and not other.terms
            and not any(c.type == "of" for c in other.checks)
            and check.type == "of"
        ):
            places += [Match(part) for part in self.view.kinds.all(other.kind)]
        for place in places:
            whole = self._extent(place, other)
            is_small = other.kind in _SMALL_KINDS or other.kind in ("item", "link", "button", "tab")
            beside = (
                (check.type == "of" or is_small)
                and thing.parent is not None
                and context.related(thing, place.thing)
                and not thing.holds(place.thing)
            )
            titled = (
                check.type == "of"
                and thing.texts > 1
                and (thing.holds(place.thing) or context.title(thing) is place.thing)
            )
            on_it = (not whole.children or whole.role in PICTURE_ROLES or other.kind in ("hero", "header")) and lies_on(
                thing, whole
            )
            if (
                (whole.holds(thing) and (whole is not thing or not other.kind))
                or beside
                or on_it
                or titled
                or (whole is thing and (other.kind in ("image", "dialog") or phrase.kind == "icon"))
            ):
                return Answer(place.truth, things=place.others, support=place.support)
        if loose and any(self._adjoins(thing, phrase.kind, place.thing) for place in places):
            return Answer(MAYBE, f"is right by {quoted(other.text)}")
        if not places and other.kind is None and not self.view.has_markup:
            return Answer(MAYBE, f"is in no {quoted(other.text)} that a plain image shows")
        if not places and other.kind and not self.view.has_markup:
            return Answer(MAYBE, f"may be in {quoted(other.text)}: a plain image does not tell")
        return Answer(NO, f"is not in {quoted(other.text)}" + ("" if places else ", which was not found"))

    _of = _in

    def _has(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        other, thing = check.other, match.thing
        assert other is not None
        if (
            not (other.kind or other.terms or other.count)
            and other.values
            and thing.parent is not None
            and other.quantifier != "none"
        ):
            struck = any(c.value == "struck" for c in (*phrase.checks, *other.checks))
            return has_values(self.view, match, other.values, phrase.kind, struck)
        if (
            thing.role in ("textbox", "select")
            and other.kind in (None, "text", "name")
            and other.quantifier != "none"
            and (other.terms or other.values)
        ):
            return self._typed(thing, other)
        record = self.view.context.record(thing)
        if (
            other.count_term
            and other.kind in (None, "item", "message")
            and not other.checks
            and record.texts <= 2
            and len(record.wording.values) == 1
            and all(term.light or term.plural for term in other.terms)
        ):
            return has_value(self.view, match, other.count_term, None)  # a counter on it: "the cart has 3 items"
        scope = self._scope(match, phrase, check)
        answer = self.finder.assess(other, scope, loose)
        if check.denies and scope and answer.truth == (YES if other.quantifier == "none" else NO):
            near = [
                m
                for m in self.finder.subjects(replace(other, quantifier="a"), None, True)
                if m.truth and self._adjoins(m.thing, other.kind, thing)
            ]
            answer = Answer(MAYBE, f"{near[0].name} is right by it", (near[0].thing,)) if near else answer
        note = (
            f"has no {quoted(other.text)}"
            if not answer.found
            else f"has it so: {answer.note}"
            if answer.truth == YES
            else f"is there, but {answer.note}"
        )
        return replace(answer, note=answer.note if thing.parent is None else note, found=True)

    def _adjoins(self, message: Thing, kind: str | None, place: Thing) -> bool:
        """An error just above a form is the form's, whatever the markup says."""
        is_a_field = place.fields <= 1 and place.texts <= 3
        return (
            kind in _ANNOUNCED
            and not is_a_field
            and not self.view.context.is_repeated(place)
            and gap(message.ink, place.box) < 80
        )

    def _scope(self, match: Match, phrase: Phrase, check: Check) -> Scope | None:
        thing, context = match.thing, self.view.context
        assert check.other is not None
        if thing.parent is None:
            return None
        speaks = check.other.stance != "names"
        own_only = (
            match.is_value
            or (speaks and phrase.kind is not None)
            or (phrase.kind not in _SMALL_KINDS and not thing.is_prose)
        )
        if own_only or (phrase.kind in ("button", "link", "heading", "badge", "cell") and check.other.kind is None):
            return Scope(frozenset({thing}), thing if not thing.children else None)
        if (
            thing.role in PICTURE_ROLES
            and check.other.kind is None
            and not any(term.quoted for term in check.other.terms)
            and phrase.kind
        ):
            return Scope(frozenset({thing}), thing)
        near = frozenset(context.around(thing))
        whole = context.extent(thing) if check.type == "has" else thing
        return Scope(near | {thing, whole} | set(self.view.states.fields(thing)), thing if not thing.children else None)

    def _typed(self, field: Thing, other: Phrase) -> Answer:
        """What is in a field is its value, or failing that its placeholder."""
        shown = field.wording if field.own_text else field.naming if other.stance != "names" else field.wording
        terms = [
            term
            for term in (*other.terms, *other.values, *filter(None, [other.count_term]))
            if not term.light or len(other.terms) == 1
        ]
        if field.has("secret"):
            return Answer(MAYBE, "hides what was typed")
        return Answer(truth(all(shown.find(term) for term in terms)), f"holds {quoted(field.own_text)}")

    def _is(self, match: Match, check: Check, phrase: Phrase, loose: bool) -> Answer:
        other, thing = check.other, match.thing
        assert other is not None
        picks = any(c.type in ("ordinal", "size") or c.part == "among" for c in other.checks)
        if not picks and (other.kind is None or (other.values and not other.terms) or thing.parent is None):
            return self._has(match, check, phrase, loose)
        # "Bruno is the first row", "Save is a blue button": the two name one thing.
        same = [
            m
            for m in self.finder.subjects(other, None, loose)
            if m.truth and _coincide(self.view.context, thing, m.thing)
        ]
        if same:
            best = max(same, key=lambda m: m.truth)
            return Answer(best.truth, things=(best.thing,), support=best.support)
        if not picks and (other.kind in _SHOWN_BESIDE or (other.terms and not other.checks)):
            return self._has(match, check, phrase, loose)
        return Answer(NO if self.view.has_markup else MAYBE, f"is not {quoted(other.text)}")


def _coincide(context: Context, thing: Thing, other: Thing) -> bool:
    if other.holds(thing):  # an entry of a submenu is not the entry that holds the submenu
        between = takewhile(lambda part: part is not other, thing.lineage())
        is_one_of_several = any(p.role == "item" or (p.texts > 1 and context.is_repeated(p)) for p in between)
        return other.texts <= 40 and (other.role in ("row", "column") or not is_one_of_several)
    return thing.holds(other) and thing.texts <= other.texts + 2


def _per_row(matches: Sequence[Match], check: Check, phrase: Phrase) -> Answer:
    rows = lines_of([match.thing for match in matches])
    widest = max(map(len, rows), default=0)
    holds = len(rows) == 1
    if check.other and check.other.count:
        comparison, wanted = check.other.count
        holds = COMPARE[comparison](len(rows) if check.value == "row" else widest, wanted)
    return Answer(truth(holds != check.negated), f"is in one of {len(rows)} rows of up to {widest}")
