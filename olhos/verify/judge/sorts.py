"""Phrases that speak of the whole screen: by its sort, as in "a login page", or by its topic, as in "the product"."""

from __future__ import annotations

from dataclasses import replace

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, NO, YES, truth
from olhos.verify.judge.view import Match, View, weakest
from olhos.verify.language import Language, concepts
from olhos.verify.language.wording import Term
from olhos.verify.meaning.contest import rivals
from olhos.verify.meaning.scenes import scenes_in
from olhos.verify.read.claims import Phrase

_WHOLE_SCREEN_KINDS = frozenset({None, "page", "form", "section", "grid", "card", "error", "list"})
# On a product's page, "the product title" is simply the title.
_OF_THE_TOPIC = frozenset("heading subheading image price paragraph text table list date number form".split())
_SORTS_OF: dict[str | None, set[str]] = {
    "card": {"dashboard"},
    "list": {"todo", "table", "shop", "product", "inbox", "blog", "article", "search", "faq"},
}
_SITES = frozenset({"blog", "shop"})
_RANK = (9.0, 0, 0, 0)


def as_scene(view: View, phrase: Phrase, spoken: Language) -> Match | None:
    """The screen as a match for the phrase; None if the phrase does not speak of a sort of screen."""
    terms = [*phrase.terms, *phrase.values]
    scenes, named = _sorts_in(phrase, spoken)
    if not terms or not _may_be_the_screen(phrase, scenes):
        return None
    if (
        phrase.kind in ("form", "list", "grid")
        and all(map(view.kinds.is_chrome, view.kinds.sure(phrase.kind)))
        and view.has_markup
    ):
        return None
    rest = [t for t in terms if not named.issuperset(w for w in t.text.split() if not spoken.is_function_word(w))]
    if (
        phrase.kind is None
        and phrase.head
        and named.isdisjoint(phrase.head.text.split())
        and not spoken.head_first
        and not _is_about_sites(phrase.head, spoken)
    ):
        return None  # "the API version" is no API
    rest = [term for term in rest if not _is_about_sites(term, spoken)]
    root, headings = view.page.root, view.scenes.headings
    if not rest and not scenes:
        return Match(root, YES, _RANK)
    if phrase.kind is None and phrase.quantifier == "the" and rest and (phrase.checks or phrase.values):
        return None
    if headings and all(_is_in_a_heading(view, term) for term in (terms if scenes else rest)):
        return Match(root, YES, _RANK, note=f"is headed {quoted(headings[0].text)}")
    unexplained = [term for term in rest if not _is_shown(view, term)]
    if any(term.value or term.quoted or term.keys & concepts().outcomes for term in unexplained):
        return Match(
            root, NO, _RANK, missing=tuple(unexplained), note=f"shows nothing of {quoted(unexplained[0].text)}"
        )
    if not scenes:
        note = f"is no sort of screen that olhos knows, and no heading says {quoted(phrase.gist)}: name something on it"
        return Match(root, MAYBE, _RANK, missing=tuple(unexplained), note=note)
    if "landing" in scenes:  # a product's or a portfolio's landing page is just a landing page
        scenes = {name: at for name, at in scenes.items() if name not in ("product", "gallery")}
    else:  # a blog's contact page need not look like a blog
        scenes = {name: at for name, at in scenes.items() if name not in _SITES} or scenes
    if lacking := next((scene for scene in scenes if scene in view.scenes.ruled_out), None):
        return Match(root, NO, _RANK, note=f"lacks the parts of {rivals()['scenes'][lacking][0]}")
    # "A portfolio gallery" and "a shop's home page" name one screen twice, so neither name is the other's rival.
    supports = [view.thresholds.support("scene", view.scenes.score(scene, list(scenes))) for scene in scenes]
    if unexplained:
        supports.append(view.thresholds.support("scene", view.scenes.score_description(phrase.text)))
    support = weakest(supports)
    assert support is not None
    answer = truth(support.margin > 0, support.score >= view.thresholds["scene"].floor)
    note = f"looks like {view.scenes.likeliest}" if answer != MAYBE else "may or may not be that: name something on it"
    return Match(root, answer, _RANK, support, note=note)


def as_topic(view: View, phrase: Phrase) -> Match | None:
    """ "The item is out of stock", where the screen shows one item and no set of them."""
    word = phrase.head or phrase.kind_term
    alone = len(phrase.terms) == (phrase.kind is None) and phrase.kind in (None, "item") and not phrase.values
    is_said_of = bool(phrase.checks) and all(check.stated and check.type in ("has", "is") for check in phrase.checks)
    if not (word and alone and is_said_of and phrase.quantifier == "the" and not phrase.plural):
        return None
    is_one_of_many = len(view.collections.named(word, True).things) > 1 and phrase.kind is None
    is_topic = word.text in view.page.language.topics and not is_one_of_many
    return Match(view.page.root, YES, _RANK) if is_topic and view.scenes.shows_one_item else None


def without_topic(view: View, phrase: Phrase, spoken: Language) -> Phrase | None:
    """The phrase without words that only say which sort of screen it is on, if the screen is of that sort."""
    scenes, named = _sorts_in(phrase, spoken)
    terms = [term for term in phrase.terms if not named.issuperset(term.text.split())]
    if phrase.kind not in _OF_THE_TOPIC or len(terms) == len(phrase.terms) or phrase.quantifier == "none":
        return None
    is_so = all(view.scenes.score(scene, list(scenes)) > view.thresholds["scene"].threshold for scene in scenes)
    return replace(phrase, terms=terms) if is_so else None


def _sorts_in(phrase: Phrase, spoken: Language) -> tuple[dict[str, range], set[str]]:
    """The sorts of screen that the phrase names, and the words that do so."""
    terms = (*phrase.values, *phrase.terms, *filter(None, [phrase.kind_term]))
    scenes: dict[str, range] = {}
    named: set[str] = set()
    for words in ([word for term in terms for word in term.text.split()], phrase.gist.split()):
        found = scenes_in(words, spoken)
        scenes |= found
        named.update(words[at] for span in found.values() for at in span)
    return scenes, named


def _may_be_the_screen(phrase: Phrase, scenes: dict[str, range]) -> bool:
    is_whole = phrase.kind in _WHOLE_SCREEN_KINDS or phrase.literal_kind  # "a photo gallery"
    is_a_purpose = phrase.stance != "names" and phrase.kind not in ("page", "form")
    if phrase.count or (phrase.plural and phrase.kind) or not is_whole or is_a_purpose:
        return False
    if phrase.kind == "page":
        return not phrase.literal_kind or bool(scenes)
    if not scenes or not scenes.keys() <= _SORTS_OF.get(phrase.kind, scenes.keys()):
        return False
    if phrase.kind is not None:
        return phrase.kind in _WHOLE_SCREEN_KINDS or max(span.stop for span in scenes.values()) >= len(
            phrase.gist.split()
        )
    is_a_name = phrase.is_landmark or phrase.is_of_many or any(term.quoted for term in phrase.terms)
    sayable = ("has",) if phrase.quantifier == "the" else ()
    return not is_a_name and all(check.type in sayable or check.value in ("night", "day") for check in phrase.stated)


def _is_about_sites(term: Term | None, spoken: Language) -> bool:
    return term is not None and (term.light or spoken.stem(term.text) in spoken.site_words)


def _is_in_a_heading(view: View, term: Term) -> bool:
    return any(heading.holds(holder) for heading in view.scenes.headings for holder in view.page.holders(term))


def _is_shown(view: View, term: Term) -> bool:
    holders = view.page.holders(term)
    if "@fail" in term.keys and view.kinds.sure("error"):
        return True
    if any(not view.kinds.is_chrome(holder) and len(holder.wording.content) <= 8 for holder in holders):
        return not term.keys & concepts().outcomes or any(not holder.within("link", "button") for holder in holders)
    if term.kind:
        return bool(view.kinds.sure(term.kind))
    main = view.collections.main
    return main is not None and view.collections.naming(main, term) > 0
