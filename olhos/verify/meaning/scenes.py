"""What sort of screen this is."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from olhos.encoder import Encoder
from olhos.verify.language import LONGEST_PHRASE, Language
from olhos.verify.language.wording import Term
from olhos.verify.meaning.contest import chance, rivals
from olhos.verify.meaning.signs import built_as, ruled_out
from olhos.verify.meaning.thresholds import IMAGE_TOKENS
from olhos.verify.page.kinds import Kinds
from olhos.verify.page.things import Thing

# What a screen's own words add to a cosine: its heading, and lesser signs such as its submit button.
_HEADING_BONUS, _SIGN_BONUS = 0.05, 0.025


def scenes_in(words: Sequence[str], language: Language) -> dict[str, range]:
    """The sorts of screen that these words name, and where."""
    stems, found, at = language.stems(words), {}, 0
    while at < len(stems):
        ends = range(min(len(stems), at + LONGEST_PHRASE), at, -1)
        end = next((end for end in ends if stems[at:end] in language.scenes), None)
        if end:
            found[language.scenes[stems[at:end]]] = range(at, end)
        at = end or at + 1
    return found


class Scenes:
    def __init__(self, kinds: Kinds, encoder: Encoder) -> None:
        self._kinds, self._page, self._encoder = kinds, kinds.page, encoder

    @cached_property
    def headings(self) -> list[Thing]:
        """The texts that title the screen: the largest, and the first heading of its content."""
        content = [t for t in self._kinds.sure("heading") if not self._kinds.is_chrome(t) and not t.within("link")]
        size = max((heading.font_size for heading in content), default=0)
        return [
            h for at, h in enumerate(content) if h.font_size >= 0.95 * size or (at == 0 and h.font_size >= 0.6 * size)
        ][:4]

    @cached_property
    def ruled_out(self) -> set[str]:
        return ruled_out(self._kinds)

    def is_topic(self, term: Term) -> bool:
        """Whether a word may stand for what the screen is about: "the invoice", "the product", "the form"."""
        titled = any(heading.wording.find(term) for heading in self.headings)
        return titled or term.text in self._page.language.topics

    def score(self, scene: str, allies: Sequence[str] = ()) -> float:
        if scene in self.ruled_out:
            return 0.0
        also = {scene, *allies, *rivals()["scenes"][scene][1:]}
        # "A shop's home page" is a shop, which may be a landing page as well.
        best = max(
            self._scores[name] for name in (scene, *allies) if name == scene or scene in rivals()["scenes"][name][1:]
        )
        return chance(best, [score for name, score in self._scores.items() if name not in also])

    @cached_property
    def shows_one_item(self) -> bool:
        """Whether its content is no grid or table of like things, each with a price or a state of its own."""
        content = [
            thing for thing in self._kinds.sure("card") if thing.texts > 1 and self._kinds.context.is_repeated(thing)
        ]
        return len(content) < 2 and len(self._kinds.sure("row")) < 2

    def score_description(self, description: str) -> float:
        """For words that name no known sort of screen, or say more than its name does."""
        similarity = float(self._encoder.queries([description])[0] @ self._vector)
        return chance(similarity, list(self._similarities.values()))

    @property
    def likeliest(self) -> str:
        return str(rivals()["scenes"][max(self._scores, key=self._scores.__getitem__)][0])

    @cached_property
    def _vector(self) -> np.ndarray:
        # The frame is the same on every page of a site, and would make each of them "a dashboard".
        picture = self._page.screen.crop(self._kinds.main_area.box)
        return np.asarray(self._encoder.images([picture], IMAGE_TOKENS["scene"] or 0)[0])

    @cached_property
    def _similarities(self) -> dict[str, float]:
        scenes = rivals()["scenes"]
        vectors = self._encoder.queries(description for description, *_ in scenes.values())
        return dict(zip(scenes, (vectors @ self._vector).tolist(), strict=True))

    @cached_property
    def _scores(self) -> dict[str, float]:
        def named_by(things: Sequence[Thing]) -> set[str]:
            short = [thing.wording.atoms for thing in things if len(thing.wording.atoms) <= 6]
            return {scene for atoms in short for scene in scenes_in([atom.text for atom in atoms], self._page.language)}

        submits = [
            b for b in self._kinds.sure("button") if self._kinds.inside(b, "form") and not self._kinds.is_chrome(b)
        ]
        titled = named_by(self.headings) | ({"api"} if self._kinds.methods else set())
        signed = (
            built_as(self._kinds)
            | (named_by(submits[:2]) - {"cart"})
            | named_by([t for t in self._page.things if t.has("selected") and t.texts <= 2])
        )
        return {
            scene: similarity
            + (_HEADING_BONUS if scene in titled else _SIGN_BONUS if scene in signed else 0)
            - _HEADING_BONUS * (scene in self.ruled_out)
            for scene, similarity in self._similarities.items()
        }
