"""Where words leave a phrase unexplained, the model may still find it: as a paraphrase, or in a picture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from olhos.plain import quoted
from olhos.verify.check.colours import TRACE_OF_COLOUR, share_of
from olhos.verify.check.truth import MAYBE, NO, YES, truth
from olhos.verify.judge.scope import Scope
from olhos.verify.judge.view import Match, View
from olhos.verify.language import concepts
from olhos.verify.meaning.paraphrase import MOST_TEXTS, MOST_TEXTS_FOR_ABSENCE, description, paraphrase_scores
from olhos.verify.meaning.pictures import MOST_PICTURES, chart_scores, picture_scores
from olhos.verify.page.kinds import Fit
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Check, Phrase

PICTURE_KINDS = frozenset({"image", "avatar", "logo", "chart", "background", "backdrop", "icon"})
_SPOKEN_KINDS = frozenset(
    "button link control tab option field textarea select checkbox radio switch message notice toast tooltip "
    "error warning dialog text paragraph stat badge column".split()
)
_JOINTS = {"has": "with", "in": "in"}
_MOST_ICONS = 4  # an icon is looked at only where the sentence has narrowed it down
_SMALLEST_PICTURE = 64  # px, for a phrase that does not itself speak of a picture

InScope = Callable[[Thing], bool]


def by_paraphrase(
    view: View, phrase: Phrase, candidates: Sequence[Match], scope: Scope | None, loose: bool
) -> list[Match]:
    if not phrase.terms or not phrase.gist or phrase.stance == "reads" or any(term.quoted for term in phrase.terms):
        return []
    if phrase.kind is None:
        speaks = phrase.stance != "names" or loose
        known = {match.thing: match for match in candidates}
        blocks = () if not speaks else scope.things(view.page.blocks) if scope else view.page.blocks
        candidates = [known.get(block) or Match(block, NO, (0,), missing=tuple(phrase.terms)) for block in blocks]
        candidates = [m for m in candidates if loose or len(m.thing.wording.atoms) > 1]
    elif phrase.kind not in _SPOKEN_KINDS:
        return []
    open_ = [
        m
        for m in candidates
        if m.missing and any(map(str.isalpha, description(m.thing))) and _may_mean(view, phrase, m, loose)
    ]
    # A text that shares no word with the phrase and is no message or control has yet to be its paraphrase.
    open_ = [m for m in open_ if loose or m.anchors or phrase.kind or _is_message(view, m.thing)]
    open_.sort(key=lambda m: (len(m.missing), not _is_message(view, m.thing), view.kinds.is_chrome(m.thing)))
    limit = MOST_TEXTS_FOR_ABSENCE if loose else MOST_TEXTS
    scores = paraphrase_scores(phrase.gist, [match.thing for match in open_[:limit]], view.encoder)
    cut = view.thresholds["wording"]
    note = "may be what is meant: quote the exact text" if loose else f"is taken to mean {quoted(phrase.gist)}"
    found = []
    for match, score in zip(open_, scores, strict=False):
        support = view.thresholds.support("wording", score)
        # Any two short labels have a high cosine, so one that shares no word has to come nearer.
        is_terse = len(description(match.thing).split()) <= 2 and not match.anchors and cut.floor > 0
        floor = (cut.floor + cut.threshold) / 2 if is_terse else cut.floor
        answer = truth(support.margin > 0 and not loose, loose and support.score >= floor)
        found.append(replace(match, truth=answer, rank=(0, score), support=support, note=note))
    if loose and len(open_) > limit:
        found.append(
            replace(open_[limit], truth=MAYBE, note="is among too many texts to rule out: quote the exact text")
        )
    return found


def _is_message(view: View, thing: Thing) -> bool:
    return view.kinds.inside(thing, "notice", "error", "dialog")


def _may_mean(view: View, phrase: Phrase, match: Match, loose: bool) -> bool:
    """Vectors cannot tell "saved" from "not saved", or "log in" from "log out"; these rules can."""
    thing = match.thing
    if thing.texts > 6 or any(view.page.clashes(term, thing) for term in match.missing):
        return False
    # Where the vocabulary knows both wordings, it knows that they differ.
    if thing.texts and thing.wording.is_familiar and not match.anchors and all(t.is_familiar for t in match.missing):
        return False
    if loose:
        return True
    if any(term.exact and len(term.exact) > 1 for term in match.missing):  # a name that is elsewhere on the screen
        return False
    if view.kinds.fit("name", thing) == Fit.SURE and not thing.within("button"):  # Jane Doe is very near John Doe
        return False
    if thing.texts and len(thing.wording.content) <= sum(term.length for term, _ in match.anchors):
        return False  # it has no other word that could stand for the missing one
    is_adverse = thing.wording.is_adverse() or view.kinds.all("error").get(thing) == Fit.SURE
    return phrase.adverse == is_adverse or (is_adverse and (phrase.lenient or phrase.stance != "says"))


def in_pictures(view: View, phrase: Phrase, in_scope: InScope, loose: bool) -> list[Match]:
    """Pictures that show what the phrase, with the things that it has and is on, describes."""
    if (
        not phrase.terms
        or phrase.stance in ("says", "reads")
        or any(t.quoted or t.value for t in phrase.terms)
        or phrase.values
    ):
        return []
    if phrase.kind not in PICTURE_KINDS and (phrase.kind or not _may_be_depicted(view, phrase)):
        return []
    pictures = [
        t for t in _pictures(view, phrase.kind) if in_scope(t) and not t.has("broken") and t.region.covered < 0.5
    ]
    if phrase.kind == "icon" and (loose or len(pictures) > _MOST_ICONS):
        return []
    pictures.sort(key=lambda picture: -picture.box.area)
    colours = [check.value for check in phrase.checks if check.type == "colour"]
    wanted = phrase.gist if phrase.kind in (None, "image", "background", "backdrop") else phrase.text
    scoring = chart_scores if phrase.kind == "chart" else picture_scores
    scores = scoring(wanted, pictures[:MOST_PICTURES], view.encoder) if pictures else []
    scores, cut = [round(score, 4) for score in scores], view.thresholds["picture"]
    return [
        Match(
            picture,
            truth(
                score > cut.threshold and all(share_of(picture, c) > TRACE_OF_COLOUR for c in colours),
                loose and score >= cut.floor,
            ),
            (0, score > cut.threshold, 0, score),
            view.thresholds.support("picture", score),
            note=f"may show {quoted(wanted)}" if score <= cut.threshold else "",
        )
        for picture, score in zip(pictures, scores, strict=False)
    ]


def _may_be_depicted(view: View, phrase: Phrase) -> bool:
    """Looking at pictures is slow, so it is spared for words of the interface and for what only a widget can be."""
    is_of_a_widget = any(check.type in ("state", "is") for check in phrase.checks) or phrase.stance == "about"
    return not is_of_a_widget and not all(
        concepts().is_of_the_interface(term.keys) or term.light for term in phrase.terms
    )


def _pictures(view: View, kind: str | None) -> list[Thing]:
    if not view.has_markup:
        return [view.page.root] if kind in (None, "image") else []
    if kind in ("chart", "icon"):
        return list(view.kinds.all("chart")) if kind == "chart" else view.kinds.sure("icon")
    if kind in ("background", "backdrop"):
        return view.kinds.sure("backdrop")
    smallest = _SMALLEST_PICTURE if kind is None else 20 if kind == "logo" else 40
    drawn = [t for t in view.kinds.all("image") if t.role != "canvas" or kind == "image"]
    return [t for t in drawn if min(t.box.width, t.box.height) >= smallest and t.role not in ("textbox", "select")]


def is_painted_in(match: Match) -> bool:
    """Whether a match rests on what a picture shows, so that its colours were the picture's to answer."""
    return match.support is not None and match.support.basis == "picture" and match.truth == YES


def depicted(view: View, phrase: Phrase) -> tuple[Phrase, list[Check]]:
    """The phrase with what it "has" as part of one description, and the checks that are still about the page."""
    parts = {
        check: other
        for check in phrase.checks
        if (other := check.other) and check.type in ("has", "in", "relation") and not check.stated and not check.negated
        if other.kind is None and not other.values and not any(term.exact for term in other.terms)
        if other.quantifier in ("a", "bare") or not any(map(view.page.holders, other.terms))
    }
    gist = " ".join([phrase.gist, *(f"{_JOINTS.get(c.type, c.value)} {other.text}" for c, other in parts.items())])
    terms = [*phrase.terms, *(term for other in parts.values() for term in other.terms)]
    return replace(phrase, gist=gist.strip(), terms=terms), [check for check in phrase.checks if check not in parts]
