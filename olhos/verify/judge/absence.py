"""Whether there is none of something. That nothing was found is not enough: the phrase may have been misread."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, YES
from olhos.verify.judge.likeness import PICTURE_KINDS, is_painted_in
from olhos.verify.judge.scope import Scope
from olhos.verify.judge.view import Answer, Match, View
from olhos.verify.judge.words import AROUND
from olhos.verify.language import concepts
from olhos.verify.page.kinds import Fit
from olhos.verify.read.claims import Phrase
from olhos.verify.read.nouns import TOPICAL

if TYPE_CHECKING:
    from olhos.verify.judge.finder import Finder

# To rule a thing out, its near relations are looked through as well.
KIN = {
    "button": "control", "link": "control", "tab": "control", "toast": "notice", "warning": "notice",
    "checkbox": "switch", "error": "message", "select": "field", "textarea": "field", "avatar": "image",
    "logo": "image", "badge": "text", "control": "text",
    **dict.fromkeys("section card item list menu row column box bar form table grid heading option".split(), "text"),
}  # fmt: skip
# A screen has few of these, and people name them by their purpose, in words that they need not show.
_NAMED_BY_PURPOSE = frozenset(
    {"notice", "toast", "dialog", "error", "warning", "spinner", "tooltip", "date", "name", "chart"}
)


def is_absent(finder: Finder, phrase: Phrase, scope: Scope | None) -> Answer:
    if not phrase.has_noun:  # "nothing is selected", "nobody is in London"
        phrase = phrase.as_kind("item")
    subjects = [match for match in finder.subjects(phrase, scope, True) if match.truth]
    if judged := [match for match in finder.checked(subjects, phrase.stated, phrase, True) if match.truth]:
        best = max(judged, key=lambda match: (match.truth, match.support.score if match.support else 1))
        note = f"saw {best.name}" if best.truth == YES else f"{best.name} {best.note or 'may be what is meant'}"
        return Answer(best.truth.opposite, note, (best.thing, *best.others), best.support)
    if finder.is_unknowable(phrase):
        return finder.nothing(phrase, [])
    doubt = _doubt_of_the_rest(finder, phrase, subjects, scope) or (None if subjects else _doubt(finder, phrase, scope))
    text = phrase.text.partition(" ")[2] if phrase.is_negative else phrase.text
    return doubt or Answer(YES, f"nothing matches {quoted(text)}", tuple(match.thing for match in subjects[:5]))


def _doubt(finder: Finder, phrase: Phrase, scope: Scope | None) -> Answer | None:
    words = [term for term in phrase.terms if not term.light and not term.quoted and not term.exact]
    is_unfound = phrase.is_some and not finder.assess(replace(phrase, checks=[], quantifier="a"), scope).truth
    if is_unfound or (phrase.is_negative and phrase.kind is None and len(words) > 2):
        return Answer(MAYBE, f"could not tell what {quoted(phrase.text)} speaks of: name it as the screen does")
    if phrase.kind in ("status", "name", "subheading") and not (phrase.terms or phrase.checks):
        return Answer(MAYBE, f"any short text may be {quoted(phrase.text)}: quote the text instead")
    if phrase.kind is None and len(words) == 1 and words[0].keys & concepts().categories and not phrase.stated:
        return Answer(MAYBE, f"{quoted(words[0].text)} may be shown without being called so: quote the text instead")
    if phrase.kind in (None, "message") and any(term.keys & concepts().outcomes for term in words):
        reports = [*finder.view.kinds.sure("notice"), *finder.view.kinds.sure("error")]
        wants_a_fault = any(term.keys & concepts().adverse for term in words)
        if told := [r for r in reports if r.wording.is_adverse() == wants_a_fault and (not scope or scope.holds(r))]:
            return Answer(MAYBE, f"{quoted(told[0].text)} may be what is meant: quote the exact text", (told[0],))
    if phrase.kind in (None, "icon") and any(term.keys & concepts().drawn for term in phrase.terms):
        icons = [icon for icon in finder.view.kinds.sure("icon") if not scope or scope.holds(icon)]
        if bare := [icon for icon in icons if not (icon.hints or icon.region.label)]:
            return Answer(MAYBE, "an icon with no name may be that", (bare[0],))
    if phrase.stated and phrase.terms:
        # Things that could not be told by name may still be there, so nothing at all may fit the rest.
        unnamed = replace(phrase, kind="item", terms=[], checks=phrase.stated, quantifier="a")
        if (other := finder.assess(unnamed, scope, True)).truth:
            return Answer(MAYBE, f"{quoted(phrase.text)} was not found by name, but {other.note}", other.things)
    return None


def _doubt_of_the_rest(finder: Finder, phrase: Phrase, subjects: list[Match], scope: Scope | None) -> Answer | None:
    """Whether what is said of the things may have been misread, so that it fits none of them for that reason alone."""
    if any(
        check.type == "in" and check.other and check.other.kind in PICTURE_KINDS - {"chart"} for check in phrase.checks
    ) and phrase.kind in (None, "logo"):
        return Answer(MAYBE, "what a picture does not show cannot be ruled out: say what it shows")
    if len(phrase.stated) > 1:
        for match in finder.checked(subjects, phrase.stated[:1], phrase, True):
            if match.truth and phrase.stated[-1].type == "is":
                return Answer(MAYBE, f"{match.said}: say one thing of them at a time", (match.thing,))
    for check in phrase.checks:  # the absence of something from a place that is not there proves little
        if check.type in ("in", "of", "relation", "zone") and check.other:
            anywhere = replace(phrase, checks=[c for c in phrase.checks if c is not check])
            # "Under the names" may have been measured from the wrong things; one quoted or named thing cannot be.
            places = [m for m in finder.subjects(check.other, None, False) if m.truth == YES and not is_painted_in(m)]
            is_vague = (
                check.type == "relation"
                and not any(m.anchors and m.rank[-1] for m in places)
                and check.other.kind in TOPICAL | {"text", "heading", None}
            )
            if (is_vague or not places) and is_absent(finder, anywhere, scope).truth != YES:
                return Answer(MAYBE, f"{quoted(check.other.text)} is unclear: name the place as the screen does")
    return None


def is_partly_named(view: View, phrase: Phrase, match: Match) -> bool:
    """Whether a thing that lacks some of the words may be meant all the same."""
    thing = match.thing
    if not match.missing or any(term.quoted or view.page.clashes(term, thing) for term in match.missing):
        return False
    if phrase.kind in _NAMED_BY_PURPOSE and view.kinds.fit(phrase.kind, thing) == Fit.SURE:
        return not any("@success" in term.keys for term in match.missing) or not thing.wording.is_adverse()
    words = [term for term in phrase.terms if not term.light]
    on_it = [term for term, holder in match.anchors if thing.holds(holder) and not term.light]
    # A field shows its whole name: "Password" is not the "confirm password" field.
    if (
        thing.role == "textbox"
        and match.rank[-1]
        and all("@confirm" in term.keys or term.keys & {"@new"} for term in match.missing)
    ):
        return False
    is_a_message = view.kinds.inside(thing, "notice", "error")
    if is_a_message and (on_it or (view.kinds.inside(thing, "error") and any("@fail" in t.keys for t in words))):
        return True
    return match.rank[0] >= AROUND and 2 * len(on_it) >= len(words) + (phrase.kind is None)
