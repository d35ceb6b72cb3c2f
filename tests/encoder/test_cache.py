import subprocess
import sys
import time

import numpy as np

from olhos.encoder.cache import VectorCache


def vectors(numbers):
    return {b"%d" % number: np.full(768, number, np.float32) for number in numbers}


def test_the_first_vector_stored_stands(tmp_path):
    VectorCache(tmp_path).add({b"key": np.float32([1, 2])})
    assert VectorCache(tmp_path).add({b"key": np.float32([3, 4])})[b"key"].tolist() == [1, 2]


def test_more_keys_than_one_query_takes(tmp_path):
    cache, stored = VectorCache(tmp_path), vectors(range(1200))
    cache.add(stored)
    found = cache.get([*stored, b"absent"])
    assert {key: vector[0] for key, vector in found.items()} == {key: int(key) for key in stored}


def test_the_cap_drops_the_least_recently_used(tmp_path, monkeypatch):
    cache = VectorCache(tmp_path, megabytes=1)
    for day in range(8):
        monkeypatch.setattr(time, "time", lambda day=day: day * 86400.0)
        cache.get([b"0"])
        cache.add(vectors(range(day * 100, day * 100 + 100)))

    assert set(cache.get([b"0", b"1", b"150", b"799"])) == {b"0", b"799"}
    cache.close()
    assert 700_000 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 1_000_000


def test_processes_can_write_at_once(tmp_path):
    code = """
import pathlib, sys, numpy
from olhos.encoder.cache import VectorCache
cache = VectorCache(pathlib.Path(sys.argv[1]))
for number in range(100):
    cache.add({b"%d" % number: numpy.float32([number]), f"{sys.argv[2]} {number}".encode(): numpy.float32([0])})
sys.exit(cache.fault)
"""
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path / "new", name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert VectorCache(tmp_path / "new").usage()[0] == 500


def test_a_damaged_cache_is_replaced(tmp_path, caplog):
    damaged = VectorCache(tmp_path)
    damaged.path.write_bytes(b"not a database " * 500)

    assert damaged.get([b"1"]) == {}
    assert "vector cache" in caplog.text

    fresh = VectorCache(tmp_path)
    fresh.add(vectors([1]))
    assert (fresh.fault, fresh.usage()[0]) == (None, 1)


def test_without_a_usable_folder_vectors_are_kept_in_memory(tmp_path, caplog):
    (tmp_path / "file").touch()
    cache = VectorCache(tmp_path / "file" / "cache")

    assert cache.get([b"1"]) == {}
    cache.add(vectors([1]))

    assert list(cache.get([b"1"])) == [b"1"]
    assert len(caplog.records) == 1
