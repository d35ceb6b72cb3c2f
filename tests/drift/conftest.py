import dataclasses
import functools
import re

import pytest

from olhos.drift import find_drift
from olhos.plain import printable


class NoModel:
    def __getattr__(self, name):
        raise AssertionError(f"The model was asked for {name}.")


def misplaced(result):
    """What must hold of every change in every case: its places are on the pictures, and hold the words it quotes."""
    reworded = [change for change in result.changes if change.kind == "text"]
    for change in result.changes:
        sides = [(result.reference, change.earlier), (result.screen, change.later)]
        if any(min(place) < 0 or place.right > s.box.right or place.bottom > s.box.bottom for s, place in sides):
            yield "off the picture", change
        words = ["", ""]
        if change.kind == "text" and (found := re.search(r'from "(.+)" to "(.+)"$', change.description)):
            words = ["", ""] if "placeholder" in change.description else found.groups()
        elif (
            change.kind in ("added", "removed", "moved")
            and change.places == 1
            and not (result.layout and change.kind == "moved")
        ):
            found = re.match(r'(?:text|row|button|link|heading) "(\S+?)[ "]', change.description)
            words = [found[1] if found and change.kind != lacking else "" for lacking in ("added", "removed")]
            if change.kind == "moved" and any(other.earlier == change.earlier for other in reworded):
                words[1] = ""
        for (screen, place), word in zip(sides, words, strict=True):
            shown = printable(" ".join(f"{r.text} {r.label}" for r in screen.regions if r.box.intersection(place)))
            if word.strip("…") not in shown and "view" not in change.description:
                yield f"{word} is not at {place}", change


@pytest.fixture(scope="session")
def draw(render):
    """A small page as a Screen. Most cases share their first page, which is drawn once."""
    return functools.cache(lambda html, **options: render(html, **{"viewport": "640x400", **options}))


@pytest.fixture(scope="session")
def drift(draw):
    """The drift between two pieces of HTML or two Screens, which must need no model unless one is given."""

    def drift(old, new, encoder=None, **options):
        reference, screen = (draw(side) if isinstance(side, str) else side for side in (old, new))
        result = find_drift(reference, screen, encoder or NoModel(), **options)
        assert not (wrong := list(misplaced(result))), wrong
        return result

    return drift


@pytest.fixture(scope="session")
def screenshot(shared_eyes):
    """A Screen as a plain image gives it: the pixels, and what OCR reads."""
    return lambda screen: dataclasses.replace(shared_eyes.capture(screen.png), path=None)
