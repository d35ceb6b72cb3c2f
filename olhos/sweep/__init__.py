"""An audit at every width of a range. A probe in the page nominates widths, and the audit's rules decide at those."""

from olhos.sweep.result import Sweep, SweptFinding, Widths, parse_widths
from olhos.sweep.run import judge_sweep, sweep_page

__all__ = ["Sweep", "SweptFinding", "Widths", "judge_sweep", "parse_widths", "sweep_page"]
