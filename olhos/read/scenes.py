"""What is claimed by naming the screen: "a login page", "the Orders page"."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import Claim, absent, exists, looks_like, says, selected
from olhos.perceive import Thing
from olhos.perceive.fit import is_chrome
from olhos.plain import quoted
from olhos.read.attempt import Attempt, joined, select
from olhos.read.lexicon import LONGEST_PHRASE, Language, concepts
from olhos.read.naming import matches
from olhos.read.tokens import Token, UnreadError
from olhos.read.wording import Term, content, typed
from olhos.values import words_of

_TONES = {"@fail": "error", "@success": "success"}
# A heading may have these words without the screen being of that sort.
_UNTITLED = ("product", "team", "search", "shop", "table", "article", "calendar", "chat", "gallery")
_WITH_FIELDS = ("login", "signup", "contact", "compose", "checkout")


def scenes_in(words: Sequence[str], language: Language) -> list[tuple[str, range]]:
    """The sorts of screen that these words name, and where."""
    stems, found, at = language.stems(words), [], 0
    while at < len(stems):
        ends = range(min(len(stems), at + LONGEST_PHRASE), at, -1)
        if end := next((end for end in ends if stems[at:end] in language.scenes), None):
            found.append((language.scenes[stems[at:end]], range(at, end)))
        at = end or at + 1
    return found


def _headings(attempt: Attempt) -> list[Thing]:
    """The texts that title the screen: the largest, and the first heading of its content."""
    own = [t for t in attempt.page.sure("heading") if not is_chrome(t) and not t.within("link") and not t.has("dimmed")]
    size = max((heading.font_size for heading in own), default=0)
    return [h for at, h in enumerate(own) if h.font_size >= 0.95 * size or (at == 0 and h.font_size >= 0.6 * size)][:4]


def screen_called(attempt: Attempt, tokens: Sequence[Token], *, whole: bool = True) -> list[Claim] | None:
    """None where the words name neither a heading nor a sort of screen. With `whole`, "page" or the like follows."""
    language, headings = attempt.language, _headings(attempt)
    words = [atom.text for token in content(tokens) for atom in words_of(token.text)]
    every_word = [atom.text for atom in words_of(typed(tokens))]
    scenes = scenes_in(every_word, language)
    terms = [term for term in attempt.terms(tokens) if term.exact or not language.is_in("site", term.text)]
    if not scenes:
        return _titled(attempt, terms, headings) if whole and words else None
    named = {word for _, span in scenes for word in every_word[span.start : span.stop]}
    others = [t for t in terms if not all(a.text in named or language.is_in("site", a.text) for a in words_of(t.text))]
    tones = {term: tone for term in others for key, tone in _TONES.items() if key in term.keys}
    others = [term for term in others if term not in tones]
    rest = _titled(attempt, others, headings) if others else []
    if rest is None or (others and not whole):
        return None
    rest += [exists(select(tone)) for tone in tones.values()]
    scene = scenes[0 if language.head_first else -1][0]
    allies = [each for each, _ in scenes if each != scene]
    # "A shop's home page" is a shop, and "API documentation" an API's.
    scene = next((each for each in allies if scene == "landing" or each == "api"), scene)
    claims = [_sort_of_screen(attempt, scene, headings)]
    return [*claims, *rest]


def _titled(attempt: Attempt, terms: Sequence[Term], headings: Sequence[Thing]) -> list[Claim] | None:
    if not terms:
        return []
    if found := [match for match in matches(attempt, "heading", terms, headings) if not match.around]:
        return [exists(select("heading", *map(says, found[0].own)))]
    current = [thing for thing in attempt.page.sure("control") if thing.has("selected")]
    if not headings and (found := [match for match in matches(attempt, "control", terms, current) if not match.extra]):
        return [exists(select("control", found[0].name, selected))]
    return None


def _sort_of_screen(attempt: Attempt, scene: str, headings: Sequence[Thing]) -> Claim:
    attempt.loose = True
    if scene == "api" and attempt.page.sure("endpoint"):
        return exists(select("endpoint"))
    titles = {}
    for heading in headings:
        wording = attempt.glossary.wording(heading.text)
        for each, span in scenes_in([atom.text for atom in wording.atoms], attempt.glossary.language):
            # In a long heading the word may be a passing mention, unless it opens it: "Sign in to Harbourly".
            # One other word may stand right before it, as in "Account settings" and not in "Check your inbox".
            is_its_name = wording.others([span]) in ([], [span.start - 1], [span.stop])
            if not wording.turns(span) and (is_its_name or (span.start == 0 and len(wording.atoms) <= 5)):
                titles[each] = wording.spelled(span)
    if scene in titles and scene not in _UNTITLED:
        needs = _needs(attempt, scene) if scene in (*_WITH_FIELDS, "cart") else []
        return joined([exists(select("heading", says(titles[scene]))), *needs])
    for rivals in concepts().rival_scenes:
        if scene in rivals and (other := next((each for each in titles if each in rivals), None)):
            raise UnreadError(f"the screen is headed {quoted(titles[other])}: quote the heading that you expect")
    return joined([*_needs(attempt, scene), looks_like(scene)])


def _needs(attempt: Attempt, scene: str) -> list[Claim]:
    if attempt.page.screen.source != "page":
        return []
    needs = [exists(select("field"))] if scene in _WITH_FIELDS else []
    needs += [absent(select("error"))] * (scene == "api")  # with no operations in it, it may only have failed to load
    if keys := concepts().scene_needs.get(scene):
        spellings = attempt.glossary.spellings(Term("", keys))[1:]
        if not spellings:
            raise UnreadError("the screen has none of the words that such a screen has: quote what it should say")
        needs.append(exists(select("text", joined([says(each) for each in spellings[:4]], "or"))))
    return needs
