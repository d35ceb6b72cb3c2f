import pytest

from olhos.perceive import Page


@pytest.fixture(scope="session")
def page_of(render):
    return lambda html: Page(render(html))
