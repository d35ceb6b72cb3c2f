"""AsyncEyes: every method of Eyes, awaitable. The work runs on a thread of its own, so the loop stays free."""

from __future__ import annotations

import asyncio
import contextvars
import functools
import inspect
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from olhos.capture.live.loop import CALLER, Caller
from olhos.eyes import Eyes

if TYPE_CHECKING:
    from olhos.watch import Watch

P = ParamSpec("P")
R = TypeVar("R")


async def run_on(worker: Executor, work: Callable[[], R]) -> R:
    """Playwright's async objects may be used by `work`: their calls are passed back to this loop."""
    __tracebackhide__ = True
    caller, context = Caller(asyncio.get_running_loop()), contextvars.copy_context()
    context.run(CALLER.set, caller)
    try:
        return await caller.loop.run_in_executor(worker, context.run, work)
    except asyncio.CancelledError:
        caller.cancelled = True
        raise


def _awaited(method: Callable[Concatenate[Any, P], R]) -> Callable[Concatenate[AsyncEyes, P], Coroutine[Any, Any, R]]:
    """The async twin of a method, with its signature and docstring."""

    @functools.wraps(method)
    async def twin(self: AsyncEyes, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        __tracebackhide__ = True
        bound: Callable[..., R] = getattr(self._eyes, method.__name__)
        return await run_on(self._worker, functools.partial(bound, *arguments, **keywords))

    return twin


class AsyncWatch:
    """A watch for `async with`."""

    def __init__(self, worker: Executor, watch: Callable[[], AbstractContextManager[Watch]]) -> None:
        self._worker, self._make = worker, watch

    async def __aenter__(self) -> Watch:
        __tracebackhide__ = True
        self._watch = await run_on(self._worker, self._make)
        return await run_on(self._worker, self._watch.__enter__)

    async def __aexit__(self, *failure: Any) -> None:
        __tracebackhide__ = True
        await run_on(self._worker, functools.partial(self._watch.__exit__, *failure))


def _entered(method: Callable[Concatenate[Any, P], Watch]) -> Callable[Concatenate[AsyncEyes, P], AsyncWatch]:
    @functools.wraps(method)
    def twin(self: AsyncEyes, /, *arguments: P.args, **keywords: P.kwargs) -> AsyncWatch:
        return AsyncWatch(self._worker, functools.partial(method, self._eyes, *arguments, **keywords))

    return twin


def _with_arguments_of(
    original: Callable[Concatenate[Any, P], None],
) -> Callable[[Callable[..., None]], Callable[Concatenate[Any, P], None]]:
    return functools.wraps(original)


class AsyncEyes:
    """Eyes for async code: `async with AsyncEyes() as eyes`. Calls are served one at a time, in their order."""

    @_with_arguments_of(Eyes.__init__)
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._eyes = Eyes(*arguments, **keywords)
        self._worker = ThreadPoolExecutor(1, "olhos")
        self.home: Path = self._eyes.home

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    watch = _entered(Eyes.watch)

    if TYPE_CHECKING:  # the loop below makes the methods; a type checker needs their names
        aim = _awaited(Eyes.aim)
        ask = _awaited(Eyes.ask)
        audit = _awaited(Eyes.audit)
        calibrate = _awaited(Eyes.calibrate)
        capture = _awaited(Eyes.capture)
        changes = _awaited(Eyes.changes)
        check = _awaited(Eyes.check)
        close = _awaited(Eyes.close)
        compare = _awaited(Eyes.compare)
        confine = _awaited(Eyes.confine)
        describe = _awaited(Eyes.describe)
        doctor = _awaited(Eyes.doctor)
        drift = _awaited(Eyes.drift)
        expect = _awaited(Eyes.expect)
        find = _awaited(Eyes.find)
        history = _awaited(Eyes.history)
        index = _awaited(Eyes.index)
        inspect = _awaited(Eyes.inspect)
        locate = _awaited(Eyes.locate)
        mark = _awaited(Eyes.mark)
        note = _awaited(Eyes.note)
        open_site = _awaited(Eyes.open_site)
        open_tab = _awaited(Eyes.open_tab)
        pixels = _awaited(Eyes.pixels)
        prune = _awaited(Eyes.prune)
        read = _awaited(Eyes.read)
        readings = _awaited(Eyes.readings)
        references = _awaited(Eyes.references)
        remove_readings = _awaited(Eyes.remove_readings)
        remove_references = _awaited(Eyes.remove_references)
        review = _awaited(Eyes.review)
        rewrite_references = _awaited(Eyes.rewrite_references)
        serve_model = _awaited(Eyes.serve_model)
        site = _awaited(Eyes.site)
        suggest = _awaited(Eyes.suggest)
        sweep = _awaited(Eyes.sweep)
        verify = _awaited(Eyes.verify)


for _name, _method in inspect.getmembers(Eyes, inspect.isfunction):
    if not _name.startswith("_") and _name != "watch":
        setattr(AsyncEyes, _name, _awaited(_method))
