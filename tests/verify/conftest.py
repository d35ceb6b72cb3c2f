from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def orders(shared_eyes):
    return shared_eyes.capture(Path(__file__).with_name("orders.html"))


@pytest.fixture(scope="session")
def judge(shared_eyes):
    return lambda screen, sentence, **options: shared_eyes.verify(screen, sentence, **options).results[0]
