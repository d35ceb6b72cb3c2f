"""Rebuild the shipped thresholds, and calibration/result.json, from the labelled statements in calibration/."""

import contextlib
import dataclasses
import json
import tempfile
from pathlib import Path

import numpy as np

import olhos
from olhos.cli.shared import progress_bar
from olhos.verify.meaning import contest, thresholds

ROOT = Path(__file__).resolve().parents[1]
# The threshold of the plain method is given, not fitted: it is the baseline.
SCREEN = thresholds.Cutoff(0.7344, 0.7344)
# The two give vectors with a cosine of 0.997, so they share the thresholds that float32 sets.
PRECISIONS = ("float32", "bfloat16")


def main() -> None:
    with (
        contextlib.chdir(ROOT),
        tempfile.TemporaryDirectory() as home,
        olhos.Eyes(home, precision="float32") as eyes,
        progress_bar("Scoring screens") as progress,
    ):
        fingerprints = [dataclasses.replace(eyes._encoder.fingerprint, precision=each) for each in PRECISIONS]
        np.savez_compressed(
            Path(contest.__file__).with_name(contest.SHIPPED_VECTORS),
            keys=[each.key() for each in fingerprints],
            texts=contest.fixed_rivals(),
            vectors=eyes._encoder.queries(contest.fixed_rivals()).astype(np.float16),
        )
        calibration = eyes.calibrate(labelled="calibration/statements.jsonl", save=False, progress=progress)
    print(calibration)
    if calibration.warnings:
        raise SystemExit("Nothing was written: put right what the warnings name.")
    cuts = {fitted.basis: fitted.cut for fitted in calibration.fitted}
    cuts["screen"] = SCREEN
    shipped = {
        basis: {each.key(thresholds.IMAGE_TOKENS[basis]): dataclasses.asdict(cut) for each in fingerprints}
        for basis, cut in cuts.items()
    }
    write(Path(thresholds.__file__).with_name(thresholds.SHIPPED_FILE), {"version": 1, "cuts": shipped})
    write(ROOT / "calibration" / "result.json", calibration.to_dict())


def write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
