"""One thread for all the work, so that calls never share the browser or the model, and none waits for ever."""

from __future__ import annotations

import asyncio
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from olhos.errors import OlhosError

T = TypeVar("T")

# By the module on the thread's stack; the first that is found there is the one named.
_ACTIVITIES = (
    ("huggingface_hub.file_download", "downloading the model, which happens once"),
    ("huggingface_hub._snapshot_download", "downloading the model, which happens once"),
    ("olhos.encoder", "loading or running the model"),
    ("olhos.ocr", "reading the text in a picture"),
    ("olhos.capture.launch", "starting the browser"),
    ("olhos.capture", "waiting for the page"),
    ("olhos.endpoint", "waiting for the model's endpoint"),
)


class Call:
    """What a caller who gives up and the thread that does the work must agree on."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._abandoned = False
        self._deed: str | None = None

    def commit(self, deed: str) -> None:
        """Call before anything with a lasting effect. It raises once the caller has been told that nothing was done."""
        with self._lock:
            if self._abandoned:
                raise OlhosError("The caller stopped waiting, so nothing more was done.")
            self._deed = deed

    def abandon(self) -> str | None:
        with self._lock:
            self._abandoned = True
            return self._deed


class Worker:
    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.call = Call()  # the one being worked on
        self._jobs = queue.SimpleQueue[tuple[Callable[[], Any], Call, Future[Any]]]()
        # A daemon: a model that is half loaded must not keep the server alive after its client has gone.
        self._thread = threading.Thread(target=self._work, name="olhos", daemon=True)
        self._thread.start()

    async def run(self, job: Callable[[], T]) -> T:
        call, future = Call(), Future[T]()
        self._jobs.put((job, call, future))
        try:
            done, _ = await asyncio.wait([waiting := asyncio.wrap_future(future)], timeout=self.limit)
        finally:
            deed, unstarted = call.abandon(), future.cancel()
            waiting.cancel()
        if done:
            return waiting.result()
        busy = f"No result after {self.limit:g} s, because olhos is still {self._activity()}"
        if unstarted:
            raise OlhosError(f"{busy} for an earlier call. This one did nothing: call again.")
        if deed:
            raise OlhosError(f"{busy}. It has begun to {deed}: do not repeat that, but look at the outcome.")
        raise OlhosError(f"{busy}. Nothing was changed. What it loads and computes is kept: call again.")

    def finish(self, last_job: Callable[[], None], seconds: float) -> bool:
        """Run a last job, and return whether it ended in time."""
        self._jobs.put((last_job, Call(), future := Future[None]()))
        over = threading.Event()
        future.add_done_callback(lambda _: over.set())
        return over.wait(seconds)

    def _work(self) -> None:
        while True:
            job, self.call, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

    def _activity(self) -> str:
        top = sys._current_frames()[self._thread.ident or 0]
        modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(top)]
        return next((what for name, what in _ACTIVITIES if any(m.startswith(name) for m in modules)), "computing")
