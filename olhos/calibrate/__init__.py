"""Labelled pairs to thresholds, and the figures that say how far to trust them."""

from olhos.calibrate.pairs import Pair, Statements, read_pairs
from olhos.calibrate.result import Calibration
from olhos.calibrate.run import calibrate

__all__ = ["Calibration", "Pair", "Statements", "calibrate", "read_pairs"]
