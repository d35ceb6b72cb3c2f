"""Time olhos against two yardsticks, in one run, and print the figures of docs/accuracy.md.

    .venv/bin/python scripts/benchmark.py [--screens FILE.jsonl] [--limit N] [--only PART ...]

A is one plain float32 SentenceTransformer.encode of a screenshot. B is Playwright's goto plus screenshot of the same
page on a warm browser. The run has its own server, caches and home. It exits with 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import contextlib
import functools
import json
import multiprocessing
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from benchmark_pages import Case, dashboard, long_table, nested, public_cases, read_cases, warm_up_case

from olhos import Eyes, OlhosError
from olhos.capture.launch import find_browser
from olhos.encoder import Encoder
from olhos.encoder.job import TextJob

Result = TypeVar("Result")

OLHOS = str(Path(sys.executable).with_name("olhos"))
REPEATS = 3
WORKERS = 4

SUITE_SIZE = 50

# A sentence, its claim, and the nearest that Playwright can say.
CHECKS = {
    "we are on the sales page": (
        'exists(heading("Sales overview"))',
        'expect(page.get_by_role("heading")).to_have_text("Sales overview")',
    ),
    "ten orders": ("count(row(), 10)", 'expect(page.locator("tbody tr")).to_have_count(10)'),
    "exporting is off": (
        'the(button("Export"), disabled)',
        'expect(page.get_by_role("button", name="Export")).to_be_disabled()',
    ),
    "the search is untouched": (
        'the(field("Search orders"), empty)',
        'expect(page.get_by_role("textbox")).to_be_empty()',
    ),
    "nothing went wrong": ("absent(error())", 'expect(page.get_by_role("alert")).to_have_count(0)'),
}
SUITE = """
import json, pathlib
import pytest
from playwright.sync_api import expect

CASES = json.loads(pathlib.Path(__file__).with_name("cases.json").read_text())
pytestmark = [pytest.mark.parametrize("url", CASES["urls"]), pytest.mark.parametrize("sentence", CASES["checks"])]

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": CASES["browser"]}

def test_olhos(page, eyes, url, sentence):
    page.goto(url)
    eyes.expect(page, sentence)

def test_playwright(page, url, sentence):
    page.goto(url)
    eval(CASES["checks"][sentence][1])
"""

WORKER_SUITE = """
import json, os, pathlib
import pytest
from benchmark import Case, verify_and_weigh

@pytest.mark.parametrize("case", json.loads(pathlib.Path(__file__).with_name("cases.json").read_text()))
def test_verify(case):
    weighed = verify_and_weigh([Case(**case)])
    pathlib.Path(__file__).with_name(f"{os.getpid()}.weighed").write_text(json.dumps(weighed))
"""


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str
    holds: bool

    def __str__(self) -> str:
        return f"| {self.work} | {self.measured} | {self.target} | {'yes' if self.holds else 'NO'} |"


def ratio_row(work: str, pairs: list[tuple[float, float]], limit: float, unit: str) -> Row:
    """`pairs` holds each of our times with its yardstick's."""
    ratio = median(ours / yardstick for ours, yardstick in pairs)
    ours, yardstick = (median(column) for column in zip(*pairs, strict=True))
    return Row(
        work, f"{ratio:.2f} {unit} ({ours:.3g} s, against {yardstick:.3g} s)", f"≤ {limit:g} {unit}", ratio <= limit
    )


def configured_encoder() -> Encoder:
    """With the settings that `olhos serve` takes; under another fingerprint its server would never answer."""
    return Eyes()._encoder


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def in_new_process(work: Callable[..., Result], *arguments: Any) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def peak_gigabytes(pid: int) -> float:
    """Resident memory at its highest, mapped files included."""
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e9


def time_plain_encode(screenshot: Path) -> float:
    from PIL import Image
    from sentence_transformers import SentenceTransformer

    folder = str(configured_encoder().source.folder())
    model = SentenceTransformer(folder, config_kwargs={"audio_config": None}, model_kwargs={"dtype": "float32"})
    image = Image.open(screenshot).convert("RGB")
    return median(seconds(model.encode, [image]) for _ in range(REPEATS))


def verify_and_weigh(cases: list[Case], whole_screen: bool = False) -> tuple[float, bool]:
    """This process's peak memory after verifying, and whether it imported torch."""
    with Eyes() as eyes:
        for case in cases:
            eyes.verify(case.url, case.expectations)
        if whole_screen:
            eyes.verify(cases[0].url, cases[0].expectations, mode="screen")
    return peak_gigabytes(os.getpid()), "torch" in sys.modules


class Bench:
    def __init__(self, scratch: Path, cases: list[Case], stack: contextlib.ExitStack) -> None:
        self.scratch, self.cases, self._stack = scratch, cases, stack
        os.environ.update(OLHOS_HOME=str(scratch / "home"), OLHOS_SOCKET=str(scratch / "serve.sock"), OLHOS_WARM="0")

    @functools.cached_property
    def a(self) -> float:
        self.page.goto(dashboard(self.scratch, 0).url)
        self.page.screenshot(path=self.scratch / "a.png")
        return in_new_process(time_plain_encode, self.scratch / "a.png")

    def b(self, case: Case, *, full_page: bool = False) -> float:
        page = self.page
        return seconds(page.goto, case.url) + seconds(page.screenshot, full_page=full_page)

    @functools.cached_property
    def page(self) -> Any:
        from playwright.sync_api import sync_playwright

        browser = self._stack.enter_context(sync_playwright()).chromium.launch(executable_path=find_browser())
        page = self._stack.enter_context(browser).new_page(viewport={"width": 1280, "height": 800})
        page.goto(warm_up_case().url)
        page.screenshot()
        return page

    @functools.cached_property
    def server(self) -> subprocess.Popen[bytes]:
        server = self._stack.enter_context(subprocess.Popen([OLHOS, "serve", "--idle", "3600"]))
        self._stack.callback(server.terminate)
        while configured_encoder().server.encode(TextJob("query", ["ready"])) is None:
            if server.poll() is not None:
                raise OlhosError("olhos serve did not start: run olhos doctor.")
            time.sleep(0.1)
        return server

    @functools.cached_property
    def _warm_cache(self) -> Path:
        os.environ["OLHOS_CACHE"] = str(self.scratch / "warm-cache")
        verify_and_weigh([warm_up_case()])
        return self.scratch / "warm-cache"

    def forget(self) -> None:
        """Begin a vector cache that holds only what verifying the warm-up page leaves in it."""
        if self.server.poll() is not None:
            raise OlhosError("olhos serve ended in the middle of the run: start the benchmark again.")
        os.environ["OLHOS_CACHE"] = shutil.copytree(
            self._warm_cache, tempfile.mkdtemp(dir=self.scratch), dirs_exist_ok=True
        )

    @contextlib.contextmanager
    def warm_eyes(self) -> Iterator[Eyes]:
        """The browser runs and the server has its model, but no timed page has been seen."""
        self.forget()
        with Eyes() as eyes:
            eyes.verify(warm_up_case().url, warm_up_case().expectations)
            yield eyes

    @contextlib.contextmanager
    def without_server(self) -> Iterator[None]:
        socket, os.environ["OLHOS_SOCKET"] = os.environ["OLHOS_SOCKET"], str(self.scratch / "nobody.sock")
        try:
            yield
        finally:
            os.environ["OLHOS_SOCKET"] = socket


def time_dashboard(bench: Bench) -> Iterator[Row]:
    pairs = []
    for seed in range(REPEATS):
        case = dashboard(bench.scratch, seed)
        with bench.warm_eyes() as eyes:
            pairs.append((seconds(eyes.verify, case.url, case.expectations), bench.a))
            if not (result := eyes.verify(case.url, case.expectations)):
                print(f"The dashboard's true expectations were not all confirmed:\n{result}", file=sys.stderr)
    yield ratio_row("warm `verify`, unseen dashboard, 3 expectations", pairs, 0.1, "A")
    bench.forget()
    with bench.without_server():
        _, has_torch = in_new_process(verify_and_weigh, [dashboard(bench.scratch, REPEATS)])
    yield Row("the same in a new process: is the model loaded?", "yes" if has_torch else "no", "no", not has_torch)


def time_screens(bench: Bench) -> Iterator[Row]:
    unseen, again, with_torch = [], [], 0
    for case in bench.cases:
        with bench.warm_eyes() as eyes:
            unseen.append((seconds(eyes.verify, case.url, case.expectations), bench.a))
            again += [(seconds(eyes.verify, case.url, case.expectations), bench.b(case)) for _ in range(REPEATS)]
        with bench.without_server():
            with_torch += in_new_process(verify_and_weigh, [case])[1]
        print(f"{case.url}: {unseen[-1][0]:.2f} s unseen, {again[-1][0]:.2f} s again", file=sys.stderr)
    count, each = len(bench.cases), median(len(case.expectations) for case in bench.cases)
    yield ratio_row(f"warm `verify`, unseen screen, {each:g} expectations (median of {count})", unseen, 0.4, "A")
    yield ratio_row("the same screen and expectations again", again, 1.3, "B")
    yield Row(
        "the same in a new process, with no server", f"torch imported for {with_torch} of {count}", "0", not with_torch
    )


def time_drift_and_audit(bench: Bench) -> Iterator[Row]:
    drifts, audits = [], []
    with bench.warm_eyes() as eyes:
        for number, case in enumerate(bench.cases):
            eyes.mark(case.url, str(number))
            for _ in range(REPEATS):
                drifts.append((seconds(eyes.drift, case.url, str(number)), bench.b(case)))
                audits.append((seconds(eyes.audit, case.url), bench.b(case)))
    yield ratio_row("`drift` of an unchanged page", drifts, 1.3, "B")
    yield ratio_row("`audit`", audits, 1.5, "B")


def time_table(bench: Bench) -> Iterator[Row]:
    case = long_table(bench.scratch)
    with bench.warm_eyes() as eyes:
        verify = functools.partial(eyes.verify, case.url, case.expectations, full_page=True)
        verifies = [(seconds(verify), bench.b(case, full_page=True)) for _ in range(REPEATS)]
        eyes.mark(case.url, full_page=True)
        long_table(bench.scratch, changed=True)
        drift = functools.partial(eyes.drift, case.url, full_page=True)
        drifts = [(seconds(drift), bench.b(case, full_page=True)) for _ in range(REPEATS)]
    yield ratio_row("a 1,000-row table, whole: `verify`", verifies, 1.8, "B")
    yield ratio_row("the same: `drift` of one changed cell", drifts, 2, "B")
    peak = in_new_process(weigh_table, case)
    yield Row("the same: peak memory", f"{peak:.2f} GB", "≤ 0.7 GB", peak <= 0.7)


def weigh_table(case: Case) -> float:
    with Eyes() as eyes:
        eyes.verify(case.url, case.expectations, full_page=True)
        eyes.drift(case.url, full_page=True)
    return peak_gigabytes(os.getpid())


def time_nesting(bench: Bench) -> Iterator[Row]:
    def measure(depth: int) -> dict[str, float]:
        with bench.warm_eyes() as eyes:
            eyes.mark(nested(bench.scratch, depth).url, full_page=True)
            url = nested(bench.scratch, depth, changed=True).url
            jobs: dict[str, Callable[..., object]] = {"audit": eyes.audit, "drift": eyes.drift}
            return {
                name: median(seconds(job, url, full_page=True) for _ in range(REPEATS)) for name, job in jobs.items()
            }

    shallow, deep = measure(200), measure(2000)
    for name in shallow:
        yield ratio_row(f"nesting 200 → 2,000 deep: `{name}`", [(deep[name], shallow[name])], 12, "×")


def time_suite(bench: Bench) -> Iterator[Row]:
    """Each of 50 tests opens a page and makes one check of it, in pytest, from its start to its end."""
    (suite := bench.scratch / "suite50").mkdir()
    urls = [dashboard(suite, seed).url for seed in range(SUITE_SIZE // len(CHECKS))]
    (suite / "cases.json").write_text(json.dumps({"urls": urls, "browser": str(find_browser()), "checks": CHECKS}))
    (suite / "test_suite.py").write_text(SUITE)
    with Eyes() as eyes:
        for sentence, (claim, _) in CHECKS.items():
            eyes.read(urls[0], sentence, claim, name="test_suite.py::test_olhos")
        screen, name = eyes.capture(urls[0]), "test_suite.py::test_olhos"
        sentences, claims = list(CHECKS), [claim for claim, _ in CHECKS.values()]
        pairs = [
            (seconds(eyes.verify, screen, sentences, name=name), seconds(eyes.verify, screen, claims))
            for _ in range(99)
        ]
    yield ratio_row("five replayed readings against the same claims, without the capture", pairs, 1.05, "×")

    def run(test: str) -> float:
        command = [sys.executable, "-m", "pytest", "-q", f"test_suite.py::{test}"]
        return seconds(subprocess.run, command, cwd=suite, stdout=sys.stderr, check=True)

    ours, theirs = (median(run(test) for _ in range(REPEATS)) for test in ("test_olhos", "test_playwright"))
    measured = f"{ours / theirs:.2f} × ({ours:.3g} s, against {theirs:.3g} s)"
    yield Row(f"a suite of {SUITE_SIZE} replayed checks against Playwright's own assertions", measured, "none", True)


def weigh_memory(bench: Bench) -> Iterator[Row]:
    bench.forget()
    with bench.without_server():
        peak, _ = in_new_process(verify_and_weigh, bench.cases[:REPEATS], True)
    yield Row("peak memory, with the model in the process, both modes", f"{peak:.2f} GB", "≤ 2.5 GB", peak <= 2.5)

    bench.forget()
    (suite := bench.scratch / "suite").mkdir()
    (suite / "test_workers.py").write_text(WORKER_SUITE)
    (suite / "cases.json").write_text(json.dumps([vars(dashboard(suite, seed)) for seed in range(2 * WORKERS)]))
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n", str(WORKERS)],
        cwd=suite,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).resolve().parent)},
        stdout=sys.stderr,
        check=True,
    )
    peaks, with_torch = zip(*(json.loads(path.read_text()) for path in suite.glob("*.weighed")), strict=True)
    copies = 1 + sum(with_torch)
    sizes = f"server {peak_gigabytes(bench.server.pid):.2f} GB, largest worker {max(peaks):.2f} GB"
    yield Row(f"copies of the model, {len(peaks)} xdist workers with `serve`", f"{copies} ({sizes})", "1", copies == 1)


def time_help(bench: Bench) -> Iterator[Row]:
    run = functools.partial(seconds, subprocess.run, stdout=subprocess.DEVNULL, check=True)
    pairs = [(run([OLHOS, "--help"]), run([sys.executable, "-c", "import typer"])) for _ in range(15)]
    yield ratio_row('`olhos --help` against `python -c "import typer"`', pairs, 3, "×")


PARTS = {
    "dashboard": time_dashboard,
    "screens": time_screens,
    "drift": time_drift_and_audit,
    "table": time_table,
    "nesting": time_nesting,
    "suite": time_suite,
    "memory": weigh_memory,
    "help": time_help,
}


def describe_machine() -> str:
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = names[0] if names else platform.machine()
    cores, load = len(os.sched_getaffinity(0)), os.getloadavg()[0]
    return f"{processor}, {cores} cores, load {load:.1f} at the start; {configured_encoder().fingerprint}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--screens", type=Path, help='lines of {"url" or "page", "expectations"} (default: bench/)')
    parser.add_argument("--limit", type=int, metavar="N", help="take only the first N screens")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="measure only these parts")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("memory is read from /proc: run this on Linux")
    if arguments.limit is not None and arguments.limit < 1:
        parser.error("--limit must be 1 or more")

    print(f"{describe_machine()}\n\n| work | measured | target | holds |\n|---|---|---|---|", flush=True)
    holds = True
    with tempfile.TemporaryDirectory(prefix="olhos-", dir="/tmp") as scratch, contextlib.ExitStack() as stack:
        cases = read_cases(arguments.screens) if arguments.screens else stack.enter_context(public_cases())
        bench = Bench(Path(scratch), cases[: arguments.limit], stack)
        for part in arguments.only:
            for row in PARTS[part](bench):
                print(row, flush=True)
                holds &= row.holds
    return 0 if holds else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OlhosError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
