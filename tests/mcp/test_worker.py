import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from olhos import OlhosError
from olhos.mcp.worker import Worker


@pytest.mark.parametrize(("in_time", "message"), [(True, "begun to click: do not repeat"), (False, "Nothing was")])
def test_a_caller_who_gives_up_is_told_the_truth_about_what_was_done(in_time, message):
    worker, released, deeds = Worker(limit=1), threading.Event(), []

    def job():
        if not in_time:
            released.wait(30)
        worker.call.commit("click")
        deeds.append("click")
        released.wait(30)

    # On a thread of its own: Playwright, in other tests, leaves an event loop running on this one.
    with ThreadPoolExecutor() as pool, pytest.raises(OlhosError, match=message):
        pool.submit(asyncio.run, worker.run(job)).result()
    released.set()
    assert worker.finish(lambda: None, seconds=30)
    assert deeds == ["click"] * in_time
