"""Check written expectations against a screen."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from olhos.ask import Answer
    from olhos.async_eyes import AsyncEyes
    from olhos.audit import Audit
    from olhos.calibrate import Calibration
    from olhos.drift import Comparison, Drift
    from olhos.errors import OlhosError
    from olhos.eyes import Eyes
    from olhos.find import History, Matches, Pruning
    from olhos.look import Colours, Location, Outline
    from olhos.screen import Box, Region, Screen
    from olhos.site import SiteResult
    from olhos.suggest import Suggestions
    from olhos.sweep import Sweep
    from olhos.verify.result import Verification
    from olhos.watch import Film

__all__ = [
    "Answer",
    "AsyncEyes",
    "Audit",
    "Box",
    "Calibration",
    "Colours",
    "Comparison",
    "Drift",
    "Eyes",
    "Film",
    "History",
    "Location",
    "Matches",
    "OlhosError",
    "Outline",
    "Pruning",
    "Region",
    "Screen",
    "SiteResult",
    "Suggestions",
    "Sweep",
    "Verification",
]

# Names load on first use: pytest imports this package in every run, whether or not a test looks at a screen.
_MODULES = {
    "Answer": "ask",
    "AsyncEyes": "async_eyes",
    "Audit": "audit",
    "Box": "screen",
    "Calibration": "calibrate",
    "Colours": "look",
    "Comparison": "drift",
    "Drift": "drift",
    "Eyes": "eyes",
    "Film": "watch",
    "History": "find",
    "Location": "look",
    "Matches": "find",
    "OlhosError": "errors",
    "Outline": "look",
    "Pruning": "find",
    "Region": "screen",
    "Screen": "screen",
    "SiteResult": "site",
    "Suggestions": "suggest",
    "Sweep": "sweep",
    "Verification": "verify.result",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'olhos' has no attribute {name!r}")
        return getattr(import_module(f"olhos.{_MODULES[name]}"), name)
