import dataclasses
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from olhos import OlhosError
from olhos.encoder import Encoder, Fingerprint
from olhos.encoder.hardware import lists_bfloat16


@pytest.fixture
def jobs(encoder, monkeypatch):
    """The jobs that reach the model."""
    seen, compute = [], encoder.compute
    monkeypatch.setattr(encoder, "compute", lambda job: seen.append(job) or compute(job))
    return seen


def test_each_text_is_encoded_once(encoder, jobs):
    first = encoder.queries(["Save", "Cancel", "Save"])
    second = encoder.queries(["Cancel", "Delete", "Save"])

    assert [job.texts for job in jobs] == [["Save", "Cancel"], ["Delete"]]
    assert np.array_equal(first[[0, 1]], second[[2, 0]])
    assert np.array_equal(first[0], first[2])


def test_role_budget_and_shape_are_part_of_the_key(encoder, jobs):
    wide, tall = Image.new("RGB", (8, 4)), Image.new("RGB", (4, 8))
    encoder.queries(["Save"])
    encoder.documents(["Save"])
    encoder.images([wide, tall, wide.copy()], tokens=2)
    encoder.images([wide], tokens=1)
    assert len(jobs) == 5


def test_a_new_process_reads_the_cache_without_importing_torch(encoder):
    made = encoder.queries(["Save"]).tobytes() + encoder.images([Image.new("RGB", (9, 9))], tokens=1).tobytes()
    code = """
import sys
from PIL import Image
from olhos.encoder import Encoder
encoder = Encoder(precision="float32")
print((encoder.queries(["Save"]).tobytes() + encoder.images([Image.new("RGB", (9, 9))], tokens=1).tobytes()).hex())
assert "torch" not in sys.modules and "huggingface_hub" not in sys.modules
"""
    assert bytes.fromhex(subprocess.check_output([sys.executable, "-c", code], text=True)) == made


def test_threads_can_share_an_encoder(encoder, jobs):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(encoder.documents, [["Save"]] * 8))
    assert len(jobs) == 1
    assert all(np.array_equal(results[0], result) for result in results)


def test_no_input_loads_nothing():
    encoder = Encoder()
    assert encoder.queries([]).shape == encoder.images([]).shape == (0, 768)
    assert encoder._model is None


def test_every_part_of_the_fingerprint_changes_its_key():
    base = Encoder(precision="float32").fingerprint
    others = [dataclasses.replace(base, **{field.name: "x"}) for field in dataclasses.fields(Fingerprint)]
    assert len({base.key(), base.key(70), base.key(280), *(other.key() for other in others)}) == 7


def test_only_the_default_model_shares_thresholds_between_precisions():
    for name, shared in (("google/embeddinggemma-2", True), ("another/model", False)):
        exact, halved = (Fingerprint(name, "1", precision) for precision in ("float32", "bfloat16"))
        assert exact.shared_keys(70) == [exact.key(70)] + [halved.key(70)] * shared
        assert halved.shared_keys(70) == [halved.key(70)] + [exact.key(70)] * shared


def test_the_default_fingerprint_is_the_one_that_users_have_stored():
    assert Encoder(precision="FLOAT32", device="CPU").fingerprint.key() == "55064b3db3d921e6"


@pytest.mark.parametrize(
    ("flags", "expected"), [("sse2 avx2 f16c", False), ("avx2 avx512_bf16 vaes", True), ("avx2 amx_bf16", True)]
)
def test_bfloat16_is_chosen_only_where_the_cpu_has_it(flags, expected):
    assert lists_bfloat16(f"processor\t: 0\nflags\t\t: {flags}\nbugs\t\t:\n") is expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Encoder(precision="float16"), "use float32 or bfloat16"),
        (lambda: Encoder(device="gpu"), "use cpu, cuda"),
        (lambda: Encoder(device="mps" if sys.platform == "linux" else "cuda").load(), "use --device cpu"),
        (lambda: Encoder().images([], tokens=0), "from 1 to 1120"),
        (lambda: Encoder().images([Image.new("RGB", (0, 5))]), "no pixels"),
    ],
)
def test_bad_input_names_the_cure(call, message):
    with pytest.raises(OlhosError, match=message):
        call()


@pytest.mark.parametrize("size", ["big", "0", "nan", "inf"])
def test_a_bad_cache_size_is_refused(monkeypatch, size):
    monkeypatch.setitem(os.environ, "OLHOS_CACHE_MB", size)
    with pytest.raises(OlhosError, match="number of megabytes"):
        Encoder()
