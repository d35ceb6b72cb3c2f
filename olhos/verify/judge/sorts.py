"""Phrases that say what sort of screen this is: "a login page", "an email inbox"."""

from __future__ import annotations

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, NO, YES, truth
from olhos.verify.judge.naming import Naming
from olhos.verify.judge.view import Match, View, weakest
from olhos.verify.language import Language, concepts
from olhos.verify.language.wording import Term
from olhos.verify.meaning.scenes import scenes_in
from olhos.verify.read.claims import Phrase

_WHOLE_SCREEN_KINDS = frozenset({None, "page", "form", "section", "grid", "card", "error", "list"})


def as_scene(view: View, naming: Naming, phrase: Phrase, spoken: Language) -> Match | None:
    """The screen as a match for the phrase; None if the phrase does not speak of a sort of screen."""
    terms = [*phrase.terms, *phrase.values]
    if phrase.count or (phrase.plural and phrase.kind) or phrase.kind not in _WHOLE_SCREEN_KINDS or not terms:
        return None
    words = [
        (word, term)
        for term in (*phrase.values, *phrase.terms, *filter(None, [phrase.kind_term]))
        for word in term.text.split()
    ]
    scenes = scenes_in([word for word, _ in words], spoken) | scenes_in(phrase.gist.split(), spoken)
    if phrase.kind == "card" and "dashboard" not in scenes:
        return None
    if phrase.kind != "page" and (not scenes or (any(term.quoted for term in terms) and phrase.kind is None)):
        return None
    if phrase.kind is None and (phrase.quantifier not in ("a", "bare") or any(check.stated for check in phrase.checks)):
        return None
    named = {
        word
        for scene, span in scenes_in(phrase.gist.split(), spoken).items()
        for word in phrase.gist.split()[span.start : span.stop]
    }
    named |= {words[at][0] for span in scenes_in([word for word, _ in words], spoken).values() for at in span}
    rest = [
        term for term in terms if not named.issuperset(w for w in term.text.split() if not spoken.is_function_word(w))
    ]
    rest = [term for term in rest if not term.light and spoken.stem(term.text) not in spoken.site_words]
    root = view.page.root
    headings = [part for heading in view.scenes.headings for part in heading.subtree()]
    if all(
        (term in rest and term.light) or not set(view.page.holders(term)).isdisjoint(headings)
        for term in terms
        if term in rest or scenes
    ):
        if rest or scenes:
            return (
                Match(root, YES, (9,), note=f"is headed {quoted(view.scenes.headings[0].text)}")
                if view.scenes.headings
                else None
            )
        return Match(root, YES, (9,))
    unexplained = [term for term in rest if not _is_shown(view, naming, term)]
    if any(term.value or term.quoted or term.keys & concepts().adverse for term in unexplained):
        return Match(root, NO, (9,), missing=tuple(unexplained), note=f"shows nothing of {quoted(unexplained[0].text)}")
    supports = [view.thresholds.support("scene", view.scenes.score(scene)) for scene in scenes]
    if unexplained or not scenes:
        supports.append(view.thresholds.support("scene", view.scenes.score_description(phrase.text, list(scenes))))
    support = weakest(supports)
    assert support is not None
    answer = truth(support.margin > 0, support.score >= view.thresholds["scene"].floor)
    note = (
        f"looks like {view.scenes.likeliest}"
        if answer != MAYBE
        else "may or may not be that: name something on it instead"
    )
    return Match(root, answer, (9,), support, note=note)


def _is_shown(view: View, naming: Naming, term: Term) -> bool:
    if "@fail" in term.keys and view.kinds.sure("error"):
        return True
    if any(not view.kinds.is_chrome(holder) and len(holder.wording.content) <= 8 for holder in view.page.holders(term)):
        return not term.keys & concepts().adverse or any(
            not h.within("link", "button") for h in view.page.holders(term)
        )
    if term.kind:
        return bool(view.kinds.sure(term.kind))
    main = view.collections.main
    return main is not None and view.collections.naming(main, term) > 0
