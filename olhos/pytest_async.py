"""The `async_eyes` fixture. It is a plain fixture, so it works with any plugin that runs tests in asyncio."""

from __future__ import annotations

import functools
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pytest

_WORKER = ThreadPoolExecutor(1, "olhos")  # the tests share one Eyes; no thread starts before the first call


@pytest.fixture
def async_eyes(eyes: Any) -> AsyncChecks:
    """The `eyes` fixture for async tests, with every method awaitable: await async_eyes.expect(page, "...")."""
    return AsyncChecks(eyes)


class AsyncChecks:
    """The value of the `async_eyes` fixture."""

    def __init__(self, checks: Any) -> None:
        self._checks = checks

    def __getattr__(self, name: str) -> Any:
        from olhos.async_eyes import AsyncWatch, run_on

        if not callable(found := getattr(self._checks, name)):
            return found
        if name == "watch":
            return lambda *arguments, **keywords: AsyncWatch(_WORKER, functools.partial(found, *arguments, **keywords))

        @functools.wraps(found)
        async def twin(*arguments: Any, **keywords: Any) -> Any:
            __tracebackhide__ = True
            return await run_on(_WORKER, functools.partial(found, *arguments, **keywords))

        return twin
