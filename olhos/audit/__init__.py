"""Layout defects that need no reference and no model."""

from olhos.audit.result import Audit, Finding, FindingGroup, Severity, group_findings, parse_severity
from olhos.audit.run import LAYOUT_RULES, against_accepted, find_defects, rules_left, run_audit

__all__ = [
    "LAYOUT_RULES",
    "Audit",
    "Finding",
    "FindingGroup",
    "Severity",
    "against_accepted",
    "find_defects",
    "group_findings",
    "parse_severity",
    "rules_left",
    "run_audit",
]
