import dataclasses
import functools

import pytest

from olhos.drift import find_drift


class NoModel:
    def __getattr__(self, name):
        raise AssertionError(f"The model was asked for {name}.")


@pytest.fixture(scope="session")
def draw(render):
    """A small page as a Screen. Most cases share their first page, which is drawn once."""
    return functools.cache(lambda html, **options: render(html, **{"viewport": "640x400", **options}))


@pytest.fixture(scope="session")
def drift(draw):
    """The drift between two pieces of HTML or two Screens, which must need no model unless one is given."""

    def drift(old, new, encoder=None, **options):
        reference, screen = (draw(side) if isinstance(side, str) else side for side in (old, new))
        return find_drift(reference, screen, encoder or NoModel(), **options)

    return drift


@pytest.fixture(scope="session")
def screenshot(shared_eyes):
    """A Screen as a plain image gives it: the pixels, and what OCR reads."""
    return lambda screen: dataclasses.replace(shared_eyes.capture(screen.png), path=None)
