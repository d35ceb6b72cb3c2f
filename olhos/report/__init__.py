"""Results as pictures: a self-contained HTML report, and a screenshot with the evidence boxes drawn on it."""

from olhos.report.marked import annotate
from olhos.report.page import write_report
from olhos.report.sections import section

__all__ = ["annotate", "section", "write_report"]
