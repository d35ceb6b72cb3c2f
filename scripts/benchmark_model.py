"""Time the model on each device and in each precision that this machine has, for the table in bench/README.md.

    .venv/bin/python scripts/benchmark_model.py

Each time is a share of A, one plain float32 SentenceTransformer.encode of a screenshot on the CPU.
"""

from __future__ import annotations

import timeit
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np
import torch
from PIL import Image
from sentence_transformers import SentenceTransformer

from olhos.encoder import Encoder
from olhos.encoder.fingerprint import PRECISIONS
from olhos.encoder.job import ImageJob, Job, TextJob
from olhos.encoder.model import Model

SCREENSHOT = Image.open(Path(__file__).parents[1] / "docs" / "report.png").convert("RGB").resize((1280, 800))
JOBS: dict[str, Job] = {
    "48 short texts": TextJob("document", [f"Order {number} was shipped to the customer" for number in range(48)]),
    "a crop, 24 tokens": ImageJob(SCREENSHOT.crop((0, 0, 300, 200)), 24),
    "a scene, 70": ImageJob(SCREENSHOT, 70),
    "a whole screen, 280": ImageJob(SCREENSHOT, 280),
}


def seconds(work: Callable[[], object]) -> float:
    """The first run, which reads the weights and picks the kernels, is left out."""
    return median(timeit.repeat(work, number=1, repeat=4)[1:])


def print_table(folder: Path) -> None:
    options = {"config_kwargs": {"audio_config": None}, "model_kwargs": {"dtype": "float32"}}
    a = seconds(partial(SentenceTransformer(str(folder), device="cpu", **options).encode, [SCREENSHOT]))
    present = {"cpu": True, "cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    print(f"A is {a:.3g} s on {torch.get_num_threads()} threads.\n")
    print("| device", *JOBS, "a score moves by |", sep=" | ")
    print("|---" * (len(JOBS) + 2) + "|")
    exact = None
    for device, precision in product(filter(present.get, present), PRECISIONS):
        model = Model(folder, device, precision)
        shares = [f"{seconds(partial(model.encode, job)) / a:.2g} A" for job in JOBS.values()]
        vectors = np.concatenate([model.encode(job) for job in JOBS.values()])
        scores = vectors @ vectors.T
        exact = scores if exact is None else exact
        print(f"| {device}, {precision}", *shares, f"{np.abs(scores - exact).max():.1g} |", sep=" | ", flush=True)


if __name__ == "__main__":
    print_table(Encoder().source.folder())
