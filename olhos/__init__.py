"""Check written expectations against a screen."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from olhos.audit import Audit
    from olhos.drift import Comparison, Drift
    from olhos.errors import OlhosError
    from olhos.eyes import Eyes
    from olhos.screen import Box, Region, Screen
    from olhos.verify.result import Verification

__all__ = ["Audit", "Box", "Comparison", "Drift", "Eyes", "OlhosError", "Region", "Screen", "Verification"]

# Names load on first use: pytest imports this package in every run, whether or not a test looks at a screen.
_MODULES = {
    "Audit": "audit",
    "Box": "screen",
    "Comparison": "drift",
    "Drift": "drift",
    "Eyes": "eyes",
    "OlhosError": "errors",
    "Region": "screen",
    "Screen": "screen",
    "Verification": "verify.result",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'olhos' has no attribute {name!r}")
        return getattr(import_module(f"olhos.{_MODULES[name]}"), name)
