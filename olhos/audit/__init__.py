"""Layout defects that need no reference and no model."""

from olhos.audit.result import Audit, Finding
from olhos.audit.run import run_audit

__all__ = ["Audit", "Finding", "run_audit"]
