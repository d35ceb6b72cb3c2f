"""Holding a screen against what the project has approved. A screen that fails is kept, as seen, for a decision."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from olhos.errors import OlhosError
from olhos.plain import printable, quoted
from olhos.privacy import without_secrets
from olhos.report.sections import described
from olhos.report.shown import ShownItem, ShownResult, gone_screen, new_screen, shown_result
from olhos.review.baseline_files import BaselineFiles, reference_print
from olhos.screen import Screen
from olhos.store.accepted import drawn_in
from olhos.store.files import remove_folder
from olhos.store.pending import FORMAT, Job, PendingEntry, PendingScreens, Record, Row, read_entry
from olhos.store.reference_folder import Reference, open_reference, reference_in
from olhos.store.reference_ids import reference_id, shared_id, stored_name, without_port
from olhos.store.references import MissingReferenceError, References

if TYPE_CHECKING:
    from olhos.audit import Audit
    from olhos.drift import Drift
    from olhos.encoder import Encoder

_MASKS_BY_PLACE = "The reference's masks are kept where they were. For them to follow their elements, give them again."


class NewScreenError(OlhosError):
    """The screen has no reference."""

    twin: str | None = None  # the name of a reference that has the same pixels
    offer = ""  # how to approve this capture


class EndedElsewhereError(OlhosError):
    """The page ended at another address than its reference did."""

    moved = ""  # the two addresses, with no advice


class Baselines:
    def __init__(self, references: References) -> None:
        self._references = references
        self._pending = PendingScreens(references.home / "pending")

    def mark(self, screen: Screen, name: str | None, force: bool) -> Reference:
        key = self._key(screen, name)
        with self._references.writing():
            if not force:
                self._refuse_redirect(key, screen)
            reference = self._references.mark(self._with_shapes(key, screen, name), name)
            self._pending.forget("drift", key)
        return dataclasses.replace(reference, warnings=_moving(screen))

    def drift(
        self, screen: Screen, name: str | None, encoder: Encoder, *, strict: bool, cosine: bool, layout: bool = False
    ) -> Drift:
        from olhos.drift import find_drift

        key = self._key(screen, name)
        try:
            reference = self._references.open(screen, name)
        except MissingReferenceError as missing:
            found = self._references.twin(screen, name)
            twin = printable(found.name or found.target) if found else None
            offer = _offer(self._keep("drift", key, name, new_screen(screen, twin), ""), twin)
            error = NewScreenError(f"{missing} {offer}".rstrip())
            error.twin, error.offer = twin, offer
            raise error from None
        drift = find_drift(reference, screen, encoder, strict=strict, cosine=cosine, layout=layout)
        if drift.ok:
            self._drop("drift", key)
            return drift
        shown = shown_result(drift)
        if reference.masks and not screen.masks:
            from olhos.review.masking import under_masks_of

            masked = under_masks_of(reference, shown.screen)
            shown = dataclasses.replace(shown, screen=masked, notes=(*shown.notes, _MASKS_BY_PLACE))
        if moved := _redirect(reference.url, screen):
            shown = dataclasses.replace(shown, notes=(*shown.notes, f"{moved}."))
        against = reference_print(reference.digest, reference.varying) if self._references.header(key) else ""
        self._keep("drift", key, name, shown, against)
        return drift

    def propose(self, drift: Drift, name: str | None) -> str | None:
        """Have the changes between two loads of a page wait to be answered. Returns the id of their screen."""
        key = self._key(drift.screen, name)
        against = BaselineFiles(self._references, "drift", key).fingerprint()
        return self._keep(
            "drift", key, name, shown_result(dataclasses.replace(drift, strict=True)), against, proposed=True
        )

    def audit(
        self, screen: Screen, name: str | None, skip: Sequence[str], accept: bool, fail_on: str | None = None
    ) -> Audit:
        from olhos.audit import run_audit

        home = self._references.home
        return self.audited(
            screen, name, lambda: run_audit(screen, home, name=name, skip=skip, accept=accept, fail_on=fail_on)
        )

    def audited(self, screen: Screen, name: str | None, judge: Callable[[], Audit]) -> Audit:
        """Keep for a decision whatever `judge` finds new on this screen, or in the sweep that it stands for."""
        key = stored_name(screen, name)
        against = BaselineFiles(self._references, "audit", key).fingerprint()
        audit = judge()
        if audit.ok or any(finding.kind == "blank" for finding in audit.findings):  # that cannot be accepted
            self._drop("audit", key)
            return audit
        shown = shown_result(audit)
        shown = dataclasses.replace(shown, items=[item for item in shown.items if item.status == "fail"])
        self._keep("audit", key, name, shown, against)
        return audit

    def gone(self, id_: str) -> str | None:
        """Have the removal of a reference wait for a decision, as its page is no more. Returns the id to approve."""
        screen = open_reference(folder := self._references.folder / id_)
        against = reference_print(screen.digest, screen.varying)
        self._drop("audit", shared_id(id_))
        return self._keep("drift", id_, reference_in(folder).name, gone_screen(screen), against, gone=True)

    def forget(self, target: str, keep: Callable[[str], bool]) -> None:
        """Drop what waits for those of a target's names that `keep` refuses, but for the removal of references."""
        for folder in self._pending.find():
            with suppress(OlhosError):
                entry = read_entry(folder)
                record = entry.record
                if record.name and not (record.gone or keep(record.name)) and entry.screen().target == target:
                    self._drop(record.job, record.key)

    def _key(self, screen: Screen, name: str | None) -> str:
        return reference_id(screen, name, self._references.platform_of(screen))

    def _with_shapes(self, key: str, screen: Screen, name: str | None) -> Screen:
        """With those of its reference that it still fits."""
        with suppress(OlhosError):
            if (header := self._references.header(key)) and header.varying:
                from olhos.drift.varying import carried

                return carried(self._references.open(screen, name), without_secrets(screen))
        return screen

    def _refuse_redirect(self, key: str, screen: Screen) -> None:
        try:
            header = self._references.header(key)
        except OlhosError:
            return  # marking cures a damaged reference, and refuses a newer one itself
        # A reference that does not say where it ended is taken to have stayed at its target.
        ended = header and (header.url or (header.target if "://" in header.target else ""))
        if ended and (moved := _redirect(ended, screen)):
            error = EndedElsewhereError(
                f"{moved}, so the reference was kept: sign in first if it is a login page, "
                "or replace it all the same with --force (force=True in Python)."
            )
            error.moved = moved
            raise error

    def _keep(self, job: Job, key: str, name: str | None, shown: ShownResult, against: str, **sort: bool) -> str | None:
        """The id to approve the screen by; None in a read-only home, where a stored capture can still be judged.

        `sort` says whether the record is of a page that is `gone`, or of `proposed` shapes.
        """
        screen = without_secrets(shown.screen)
        section = described(dataclasses.replace(shown, screen=screen), name or screen.target)
        rows = [_row(entry, item, screen) for entry, item in zip(section["entries"], shown.entries, strict=True)]
        view = ", ".join(filter(None, (section["view"], key.partition(".")[2])))
        section |= {"time": screen.time, "job": job, "view": view, **sort}
        record = Record(**section, version=FORMAT, key=key, name=name, rows=rows, against=against)
        with suppress(OlhosError), self._references.writing():
            with suppress(OlhosError):
                _carry_over(read_entry(self._pending.place(job, key)).record, record)
            self._pending.keep(record, screen, shown.earlier)
            return record.id
        return None

    def _drop(self, job: Job, key: str) -> None:
        """An approval that still stands is kept, so that it can be undone."""
        if (folder := self._pending.place(job, key)).exists():
            with suppress(OlhosError), self._references.writing():
                if entry := self._approved_in(folder):
                    _close_rows(entry)
                else:
                    remove_folder(folder)

    def _approved_in(self, folder: Path) -> PendingEntry | None:
        with suppress(OlhosError):
            entry = read_entry(folder)
            record = (entry := entry.interrupted() or entry).record
            baseline = BaselineFiles(self._references, record.job, record.key)
            return entry if record.written is not None and baseline.is_as_left_by(record) else None
        return None


def _close_rows(entry: PendingEntry) -> None:
    """The check passes, so what was not approved has been mended."""
    if rows := [row for row in entry.record.rows if row.is_open or row.decision == "rejected"]:
        for row in rows:
            row.status, row.label = "note", f"{row.label.partition(',')[0]}, mended"
            row.mended, row.decision, row.findings, row.varies = True, "pending", [], []
        entry.save()


def _carry_over(earlier: Record, record: Record) -> None:
    """Decisions outlive a run that saw the same."""
    if earlier.id == record.id and earlier.written is None:
        for row, decided in zip(record.rows, earlier.rows, strict=True):
            row.decision = decided.decision


def _row(entry: dict[str, Any], item: ShownItem, screen: Screen) -> Row:
    if not item.findings:
        return Row(**entry, varies=list(item.varies))
    from olhos.audit.known import as_known

    return Row(**entry, findings=[as_known(finding, drawn_in(screen)) for finding in item.findings])


def _offer(id_: str | None, twin: str | None) -> str:
    if not id_:
        return ""
    if twin:
        return f"It is the same as the reference of {twin}: if that was its name, `olhos approve {id_}` takes it over."
    return f"`olhos approve {id_}` makes this very capture the reference."


def _redirect(ended: str, screen: Screen) -> str:
    """How the screen's final address differs from its reference's; empty if it does not, or if one is unknown."""
    if not (ended and screen.url) or same_page(ended, screen.url):
        return ""
    return printable(f"The page ended at {screen.url}, and its reference at {ended}")


def same_page(one: str, other: str) -> bool:
    """A local server's port and a closing slash make no other page."""
    first, second = (urlsplit(without_port(url)) for url in (one, other))
    return first._replace(path=first.path.rstrip("/")) == second._replace(path=second.path.rstrip("/"))


def _moving(screen: Screen) -> tuple[str, ...]:
    return tuple(
        f"The canvas {quoted(region.label) + ' ' if region.label else ''}at {region.box} keeps being redrawn, so no "
        "two captures of it agree: stop it for the check, or mask it."
        for region in screen.regions
        if region.role == "canvas" and "animated" in region.states
    )
