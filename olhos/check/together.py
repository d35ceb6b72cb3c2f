"""Expectations, drift and audit on one frame, with all their failures in one error."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from olhos.audit import Audit
    from olhos.drift import Drift
    from olhos.verify.result import Verification


@dataclass(frozen=True)
class Checked:
    """What `check` answers when all three pass."""

    verification: Verification
    drift: Drift
    audit: Audit


class Failures(list[str]):
    """On leaving its block, it raises one AssertionError with all that it has gathered."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        __tracebackhide__ = True
        if self and error:
            error.add_note("\n\n".join(self))
        elif self:
            raise AssertionError("\n\n".join(self))

    @contextmanager
    def gathering(self, kind: type[Exception] = AssertionError) -> Iterator[None]:
        try:
            yield
        except kind as failure:
            self.append(str(failure))
