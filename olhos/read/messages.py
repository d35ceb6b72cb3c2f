"""Whether a text of the page states what some words state."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from olhos.claims import Condition, means, says
from olhos.perceive import Thing
from olhos.read.attempt import Attempt, joined
from olhos.read.lexicon import concepts
from olhos.read.tokens import Token
from olhos.read.wording import Term, Wording, typed
from olhos.values import places_of, words_of

_IDIOMS = (
    "@nomatch",
    "@notfound",
    "@irreversible",
    "@mismatch",
    "@soldout",
    "@unavailable",
    "@offline",
    "@unauthorised",
)
_MOST_TEXTS = 8  # that one phrase is compared with by the model


def stating(attempt: Attempt, tokens: Sequence[Token], things: Sequence[Thing], *, asserts: bool) -> Condition | None:
    """A condition that quotes the page, where one of the things has all the words and means them the same way.

    Without `asserts` the words are only a topic, as after "mentions" and "asks for".
    """
    phrase = typed(tokens)
    literal = len(tokens) == 1 and tokens[0].is_literal
    for thing in things:
        for start in places_of(words := words_of(phrase), thing.words):
            if (
                literal
                or not asserts
                or not attempt.glossary.wording(thing.text).turns(range(start, start + len(words)))
            ):
                return says(phrase)
    if literal:
        return None
    negators = attempt.language.listed("negators")
    terms = attempt.terms(
        [token for token in tokens if token.tag not in ("not", "no") and token.text.lower() not in negators]
    )
    spoken = Wording(phrase, attempt.language)
    for thing in things:
        if thing.texts <= 12 and (spelled := _stated(attempt, terms, spoken, thing, asserts)):
            return joined([says(each) for each in spelled])
    return None


def _stated(attempt: Attempt, terms: Sequence[Term], spoken: Wording, thing: Thing, asserts: bool) -> list[str]:
    wording, language = attempt.glossary.wording(thing.text), attempt.language
    # An idiom carries its own denial: "cannot be undone" is "irreversible".
    wider = {each for key in spoken.places for each in concepts().broader.get(key, ())}
    shared = (spoken.places.keys() & wording.places.keys()) - wider
    idioms = {key: spoken.places[key] for key in _IDIOMS if key in shared}
    covered = {spoken.atoms[at].text for span in idioms.values() for at in span}
    others = [term for term in terms if not {atom.text for atom in words_of(term.text)} <= covered]
    if idioms and all(wording.find(t) or attempt.is_light(t) for t in others):
        inner = sum(spoken.is_denial(at) for span in idioms.values() for at in span)
        if spoken.denials(0) == inner and not any(wording.turns(wording.places[key]) for key in idioms):
            return [wording.spelled(wording.places[key]) for key in idioms] + [
                wording.spelled(span) for term in others if (span := wording.find(term))
            ]
    spans = {term: span for term in terms if (span := wording.find(term))}
    missing = [term for term in terms if term not in spans]
    if not spans or not all(
        attempt.is_light(t)
        or _goes_without_saying(attempt, t, spans)
        or _is_implied(t, thing)
        or ("@success" in t.keys and any(language.is_participle(each.text) for each in spans))  # to be saved is that
        or (bool(t.keys & concepts().sorts) and any(each.proper for each in spans) and len(spans) > 1)
        for t in missing
    ):
        return []
    if len(terms) > 1 == len({span.start for span in spans.values()}) < len(wording.atoms) - 3 and thing.is_a(
        "heading"
    ):
        return []  # one word of a title states nothing
    names = [span.start for term, span in spans.items() if term.proper]
    if names != sorted(names):  # from Lisbon to Oslo is not from Oslo to Lisbon
        return []
    if not asserts:
        return [wording.spelled(span) for span in spans.values()]
    sentences = sorted({wording.sentence_of[span.start] for span in spans.values()})
    is_adverse = any(wording.denials(each) or wording.adverse(each) for each in sentences)
    # "Not valid" is "wrong", and "could not be sent" is "failed"; but "not wrong" is neither.
    denied = sum(map(wording.denials, sentences)) % 2 != spoken.denials(0) % 2
    is_same_fault = (
        bool(spoken.adverse())
        and not spoken.denials(0)
        and not any(wording.turns(spans[t]) for t in spans if t.keys & spoken.adverse())
    )
    if is_adverse != spoken.is_adverse or (denied and not is_same_fault):
        return []
    ruled_out = {key for key in spoken.adverse() if spoken.turns(spoken.places[key])}
    if any(term.keys & ruled_out and not wording.turns(span) for term, span in spans.items()):
        return []  # "unable" is a denial and a problem, but it is not "no problem"
    if any(each in wording.questions or wording.hedges(each) - spoken.hedges(0) for each in sentences):
        return []
    if "can" not in spoken.places and any(wording.reports(term) is None for term in spans):
        return []
    whole = [at for at, each in enumerate(wording.sentence_of) if each in sentences]
    return [
        wording.spelled(range(whole[0], whole[-1] + 1))[:400].rpartition(" ")[0]
        if len(whole) > 50
        else wording.spelled(range(whole[0], whole[-1] + 1))
    ]


def _goes_without_saying(attempt: Attempt, term: Term, said: Collection[Term]) -> bool:
    """Whether a message need not name it: the screen is about it, or the message says what befell whom."""
    if not attempt.is_topic(term) or all(each.proper for each in said):
        return False
    holders = attempt.glossary.holders(term)
    return (
        attempt.language.is_in("anything", term.text)
        or attempt.glossary.wording(attempt.page.screen.title).find(term) is not None
        or any(len(said) > 1 or each.lies_in("heading") or each.has("selected") for each in holders)
    )


def _is_implied(term: Term, thing: Thing) -> bool:
    tones = {"@success": "success", "@fail": "error"}
    if (
        "@confirm" in term.keys
        and thing.lies_in("dialog")
        and ("?" in thing.text or "?" in (thing.within("dialog") or thing).text)
    ):
        return True
    return any(thing.lies_in(kind) for key, kind in tones.items() if key in term.keys)


def paraphrasing(attempt: Attempt, tokens: Sequence[Token], things: Sequence[Thing]) -> Condition | None:
    """Leaves it to the model, among the texts that no denial, opposite or name sets apart: vectors miss those."""
    terms, spoken = attempt.terms(tokens), Wording(typed(tokens), attempt.language)
    if not terms or any(term.quoted for term in terms):
        return None

    def may_mean(thing: Thing) -> bool:
        wording = attempt.glossary.wording(thing.text)
        missing = [term for term in terms if wording.find(term) is None]
        return (
            0 < thing.texts <= 6
            and thing.lettered
            and bool(missing)
            and (wording.is_adverse or thing.is_a("error")) == spoken.is_adverse
            and not wording.questions
            # Shared words raise the cosine, and the vocabulary knows that its own word is not there.
            and not (len(missing) < len(terms) and any(t.is_familiar and not attempt.is_topic(t) for t in missing))
            and bool(wording.others(filter(None, map(wording.find, terms))))
            and not any(term.proper or concepts().clash(term.keys, frozenset(wording.places)) for term in missing)
        )

    texts = list(
        dict.fromkeys(
            thing.text[:200].rpartition(" ")[0] if len(thing.text) > 200 else thing.text
            for thing in things
            if may_mean(thing)
        )
    )
    if not texts or len(texts) > _MOST_TEXTS:
        return None
    return joined([joined([says(text) for text in texts], "or"), means(typed(tokens))])
