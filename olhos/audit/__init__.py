"""Layout defects that need no reference and no model."""

from olhos.audit.result import Audit, Finding, FindingGroup, group_findings
from olhos.audit.run import run_audit

__all__ = ["Audit", "Finding", "FindingGroup", "group_findings", "run_audit"]
