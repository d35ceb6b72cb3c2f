"""Lets the thread that captures wait for Playwright's async API, whose calls belong to the caller's event loop."""

from __future__ import annotations

import asyncio
import inspect
from concurrent.futures import wait
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from olhos.errors import OlhosError


@dataclass
class Caller:
    """The task that awaits a capture."""

    loop: asyncio.AbstractEventLoop
    cancelled: bool = False


CALLER: ContextVar[Caller | None] = ContextVar("olhos_caller", default=None)


def check_api(page: Any) -> None:
    is_async = inspect.iscoroutinefunction(page.screenshot)
    if is_async and not CALLER.get():
        raise OlhosError("This page is of Playwright's async API: use olhos.AsyncEyes, or the fixture async_eyes.")
    if CALLER.get() and not is_async:
        raise OlhosError("This page is of Playwright's sync API: use olhos.Eyes, or the fixture eyes.")


def check_wanted() -> None:
    if (caller := CALLER.get()) and caller.cancelled:
        raise OlhosError("The capture was cancelled.")


def finished(result: Any) -> Any:
    """What a call to Playwright gives, in either of its APIs."""
    if not (caller := CALLER.get()):
        return result
    if caller.loop.is_closed():
        result.close()
    else:
        running = asyncio.run_coroutine_threadsafe(result, caller.loop)
        while not caller.loop.is_closed():
            if wait([running], 0.2).done:
                return running.result()
    raise OlhosError("The event loop closed during the capture: await the call before the loop ends.")
