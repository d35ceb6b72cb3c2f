"""Time a search of 100,000 vectors against one numpy product over them, in one run.

python scripts/benchmark_find.py

The vectors are random and the query's vector is given, so no model is loaded. All else is what `Eyes.find` does.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing

import numpy as np

import olhos
from olhos.find.vectors import fingerprint
from olhos.store.index import Index, IndexEntry

COUNT, ROUNDS = 100_000, 41
SITE = "http://localhost:3000"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def fill(eyes: olhos.Eyes, vectors: np.ndarray) -> None:
    """Make an index that is up to date with an archive of one capture a second, of a thousand pages in turn."""
    (captures := eyes.home / "captures").mkdir()
    os.utime(captures, ns=(0, 1))
    start = time.time() - COUNT
    with closing(Index(eyes.home / "indices", fingerprint(eyes._encoder))) as index:
        index.add_vectors({str(row): vector for row, vector in enumerate(vectors)})
        index.add_entries(
            (
                IndexEntry("", f"{row:039}.jsonl", "", f"{row:064}.png", f"{SITE}/page-{row % 1000}.html", start + row),
                str(row),
            )
            for row in range(COUNT)
        )
        index.set_source("", {".": 1})


def main() -> None:
    vectors = np.random.default_rng(0).standard_normal((COUNT, 768), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    query = vectors[7]
    with tempfile.TemporaryDirectory() as home, olhos.Eyes(home) as eyes:
        fill(eyes, vectors)
        eyes._encoder.queries = lambda texts: query[None]  # type: ignore[method-assign]

        def first_search() -> olhos.Matches:
            eyes._finder.close()
            return eyes.find("query")

        cases: dict[str, Callable[[], olhos.Matches]] = {
            "search": lambda: eyes.find("query"),
            "first search, opening the index": first_search,
            "--since, passing half": lambda: eyes.find("query", since=f"{COUNT // 2}s"),
            "--since, passing 1 in 40": lambda: eyes.find("query", since=f"{COUNT // 40}s"),
            "--since, passing 1 in 1,000": lambda: eyes.find("query", since=f"{COUNT // 1000 + 60}s"),
            "--target, passing 1 in 10": lambda: eyes.find("query", target="7.html"),
            "--target, passing 1 in 1,000": lambda: eyes.find("query", target="page-7.html"),
        }
        assert eyes.find("query").matches[0].path.stem == f"{7:064}"
        for name, search in cases.items():
            assert len(search().matches) == 10
            pairs = [(seconds(search), seconds(lambda: vectors @ query)) for _ in range(ROUNDS)]
            ours, product = map(statistics.median, zip(*pairs, strict=True))
            print(f"{name:32} {1000 * ours:6.1f} ms, product {1000 * product:6.1f} ms, ratio {ours / product:.2f}")


if __name__ == "__main__":
    main()
