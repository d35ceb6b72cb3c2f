"""The value of the `eyes` fixture."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn, Unpack

import pytest

from olhos.check.judging import unread_in
from olhos.check.together import Checked, Failures
from olhos.claims.terms import Term
from olhos.errors import OlhosError
from olhos.pytest_plugin.run import EVENTS
from olhos.pytest_plugin.spelling import denied_texts, words_on
from olhos.pytest_plugin.unused import ACCEPTED, PENDING, READINGS, REFERENCES, TARGET, StoredKind
from olhos.report import annotate, section
from olhos.report.sections import illustrated
from olhos.report.shown import new_screen
from olhos.review.baselines import EndedElsewhereError, NewScreenError, same_page
from olhos.review.picking import has_a_terminal, pick_readings
from olhos.store.reference_folder import DamagedReferenceError
from olhos.store.reference_ids import stored_name

if TYPE_CHECKING:
    from olhos import Audit, Drift, Eyes, Screen, Verification
    from olhos.capture.options import CaptureOptions, Target
    from olhos.claims import Claim
    from olhos.eyes import Expectations
    from olhos.sweep import Widths
    from olhos.watch import Watch

_REPORTED_METHODS = ("drift", "audit", "compare")


class Checks:
    """The value of the `eyes` fixture: the assertions, and every other method of Eyes."""

    def __init__(self, eyes: Eyes, test: pytest.Item) -> None:
        self._eyes, self._config, self._option = eyes, test.config, test.config.option
        self._id = test.nodeid
        if getattr(self._option, "loadgroup", False) and test.get_closest_marker("xdist_group"):
            self._id = self._id.rpartition("@")[0]  # pytest-xdist appends the group
        self._events = test.stash.setdefault(EVENTS, [])
        self._events.append(("home", str(eyes.home)))
        self._unnamed: Counter[str] = Counter()
        self._checked: set[tuple[str, str]] = set()

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._eyes, name)
        if name not in _REPORTED_METHODS:
            return found

        def reported(*arguments: Any, **keywords: Any) -> Any:
            self._record(result := found(*arguments, **keywords))
            # A test that names a check after itself has stored something that looks like this fixture's own.
            if name in ("drift", "audit") and (given := keywords.get("name", arguments[1:] and arguments[1])):
                self._use(PENDING, f"{name} {given}")
                if name == "audit":
                    self._use_accepted(result, given, keywords.get("skip", ()))
            return result

        return reported

    def verify(self, target: Target, expectations: Expectations, **keywords: Any) -> Verification:
        """`Eyes.verify`, with this test's readings."""
        keywords = self._for_readings(keywords)
        result = self._eyes.verify(target, expectations := _listed(expectations), **keywords)
        if self._picked(result, keywords):
            result = self._eyes.verify(result.screen, expectations, **_judging(keywords))
        return self._verified(result, keywords["name"])

    def read(self, *arguments: Any, **keywords: Any) -> Verification:
        """`Eyes.read`, for this test."""
        name = keywords.setdefault("name", self._test_function)
        return self._verified(self._eyes.read(*arguments, **keywords), name)

    @property
    def _test_function(self) -> str:
        """Readings are shared by a test's parameters, which mostly differ in a sentence's values alone."""
        file, joint, test = self._id.partition("::")
        return file + joint + test.partition("[")[0]

    def _for_readings(self, keywords: dict[str, Any]) -> dict[str, Any]:
        return {"name": self._test_function, "read": self._option.olhos_read, **keywords}

    def _picked(self, result: Verification, keywords: dict[str, Any]) -> bool:
        """Under --olhos-read, lets whoever is at the terminal choose among proposals. Whether any were stored."""
        if not keywords["read"] or hasattr(self._config, "workerinput") or not any(r.proposals for r in result.results):
            return False
        with _uncaptured(self._config):
            picked = list(pick_readings(self._eyes.read, result, keywords["name"])) if has_a_terminal() else []
        if picked:  # the result is about to give way to another, which stores nothing
            self._events += [("count", "readings stored")] * (len(picked) + len(getattr(result, "stored", ())))
        return bool(picked)

    def _verified(self, verification: Verification, name: str | None) -> Verification:
        self._record(verification)
        for result in verification.results:
            for id_ in result.readings:
                self._use(READINGS, id_)
        self._events += [("denied", (self._id, text)) for text in denied_texts(verification)]
        home = str(self._eyes.home)
        self._events += [("unread", (home, each.model_dump())) for each in unread_in(verification, name)]
        self._events += [("count", "readings stored")] * len(getattr(verification, "stored", ()))
        self._events += [("warning", f"{name}: {refusal}") for refusal in getattr(verification, "refusals", ())]
        return verification

    def expect(self, target: Target, *expectations: str | Claim, **keywords: Any) -> Verification:
        """Fail unless every expectation is confirmed before the timeout. Takes the arguments of `Eyes.expect`."""
        __tracebackhide__ = True
        result, message = self._expected(target, expectations, keywords)
        if not result.ok:
            _fail(message, result)
        return result

    def check(
        self,
        target: Target,
        *expectations: str | Claim,
        name: str | None = None,
        strict: bool = False,
        layout: bool = False,
        skip: Sequence[str] = (),
        fail_on: str | None = None,
        **keywords: Any,
    ) -> Checked:
        """`expect`, then `expect_no_drift` and `expect_clean` on the frame that it ended on. All failures are told."""
        __tracebackhide__ = True
        with Failures() as failures:
            verification, message = self._expected(target, expectations, keywords | {"answered": True})
            with failures.gathering():
                if not verification.ok:
                    _fail(message, verification)
            # A frame that is not the expected one must not become the reference, nor have its defects accepted.
            if verification.ok or not self._option.olhos_update:
                with failures.gathering():
                    drift = self.expect_no_drift(verification.screen, name, strict=strict, layout=layout)
            if verification.ok or not self._option.olhos_accept:
                with failures.gathering():
                    audit = self.expect_clean(verification.screen, name, skip=skip, fail_on=fail_on)
        return Checked(verification, drift, audit)

    @contextmanager
    def watch(self, target: Target, **keywords: Any) -> Iterator[Watch]:
        """`Eyes.watch`, with this test's readings."""
        __tracebackhide__ = True
        with _BriefErrors():
            watch = self._eyes.watch(target, **{"name": self._test_function, **keywords})
            try:
                with watch:
                    yield watch
            finally:
                if (film := watch.result) is not None:
                    self._record(film)
                    for id_ in (id_ for each in film.verdicts for id_ in each.result.readings):
                        self._use(READINGS, id_)

    def _expected(
        self, target: Target, expectations: Sequence[str | Claim], keywords: dict[str, Any]
    ) -> tuple[Verification, str]:
        __tracebackhide__ = True
        keywords = self._for_readings(keywords)
        with _BriefErrors():
            result, message = self._awaited(target, expectations, keywords)
            if self._picked(result, keywords):
                result, message = self._awaited(result.screen, expectations, _judging(keywords))
        return self._verified(result, keywords["name"]), message

    def _awaited(
        self, target: Target, expectations: Sequence[str | Claim], keywords: dict[str, Any]
    ) -> tuple[Verification, str]:
        __tracebackhide__ = True
        try:
            return self._eyes.expect(target, *expectations, **keywords), ""
        except AssertionError as failure:
            return vars(failure)["result"], str(failure)

    def expect_no_drift(
        self,
        target: Target,
        name: str | None = None,
        *,
        strict: bool = False,
        layout: bool = False,
        **options: Unpack[CaptureOptions],
    ) -> Drift:
        """Fail if the screen differs meaningfully from this test's reference, or if there is none."""
        __tracebackhide__ = True
        name = self._name("drift", name)
        with _BriefErrors():
            screen = self._eyes.capture(target, **options)
            repeated = self._repeats("drift", screen, name)
            if self._option.olhos_update and not repeated:
                self._update(screen, name)
            self._use(REFERENCES, stored_name(_keyed(screen), name))
            try:
                drift = self._eyes.drift(_keyed(screen), name, strict=strict, layout=layout)
            except NewScreenError as new:
                if self._option.olhos_report:
                    self._events.append(("section", illustrated(new_screen(screen, new.twin), name)))
                raise AssertionError(
                    f"There is no reference for {name}: if {screen.path} looks right, run pytest with --olhos-update. "
                    + new.offer
                ) from None
            except DamagedReferenceError as error:
                error.add_note("To mark this test's reference again, run pytest with --olhos-update.")
                raise
            if repeated and self._option.olhos_update and not drift.ok:
                raise OlhosError(_two_screens(name))
        drift = dataclasses.replace(drift, screen=dataclasses.replace(drift.screen, target=screen.target))
        self._record(drift, name)
        if not drift.ok:
            cure = "If that is intended, approve it in `olhos review`, or run pytest with --olhos-update."
            _fail(f"The screen has drifted. {_two_screens(name) if repeated else cure}\n{drift}", drift)
        return drift

    def expect_clean(
        self,
        target: Target,
        name: str | None = None,
        *,
        skip: Sequence[str] = (),
        fail_on: str | None = None,
        widths: Widths | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Audit:
        """Fail if the layout has a defect, at any of the `widths` if given, that was not accepted for this test."""
        __tracebackhide__ = True
        name, accept = self._name("audit", name), self._option.olhos_accept
        with _BriefErrors():
            sweep = None if widths is None else self._eyes.sweep(target, widths, skip=skip, **options)
            screen = self._eyes.capture(target, **options) if sweep is None else sweep.screen
            repeated = self._repeats("audit", screen, name)
            keyed = _keyed(screen) if sweep is None else dataclasses.replace(sweep, screen=_keyed(screen))
            audit = self._eyes.audit(keyed, name, skip=skip, accept=accept and not repeated, fail_on=fail_on)
            self._use_accepted(audit, name, skip)
            audit = dataclasses.replace(audit, screen=screen)
            if repeated and accept and not audit.ok:
                raise OlhosError(_two_screens(name))
        self._record(audit, name)
        if accept and not repeated:
            self._events += [("count", "findings accepted")] * len(audit.accepted)
        if not audit.ok:
            cure = "To live with them, accept them in `olhos review`, or run pytest with --olhos-accept."
            _fail(f"The layout has defects. {cure}\n{audit}", audit)
        return audit

    def _name(self, job: str, name: str | None) -> str:
        if name is not None:
            return f"{self._id} ({name})"
        self._unnamed[job] += 1
        return self._id if self._unnamed[job] == 1 else f"{self._id} #{self._unnamed[job]}"

    def _repeats(self, job: str, screen: Screen, name: str) -> bool:
        """Whether this test has checked a screen under this name and in this view before."""
        self._use(PENDING, f"{job} {name}")
        repeated = (check := (job, stored_name(_keyed(screen), name))) in self._checked
        self._checked.add(check)
        return repeated

    def _update(self, screen: Screen, name: str) -> None:
        with suppress(OlhosError):  # a missing or damaged reference is marked
            if self._eyes.drift(_keyed(screen), name, strict=True).ok:
                self._events.append(("count", "references unchanged"))  # and not rewritten, so a commit shows no noise
                return
        # A test may open another address on each run. Only a redirect takes it somewhere that it did not choose.
        redirected = bool(screen.url) and not same_page(screen.url, screen.target)
        try:
            reference = self._eyes.mark(_keyed(screen), name, force=not redirected)
        except EndedElsewhereError as error:
            raise OlhosError(f"{error.moved}, so the reference was kept: to replace it, use `olhos review`.") from None
        self._events.append(("count", "references replaced" if reference.replaced else "references marked"))
        self._events += [("warning", f"{name}: {warning}") for warning in reference.warnings]

    def _use(self, kind: StoredKind, key: str) -> None:
        self._events.append(("used", (kind.name, key)))

    def _use_accepted(self, audit: Audit, name: str, skip: Sequence[str]) -> None:
        for id_ in self._eyes.review().accepted.in_use(audit, name, skip):
            self._use(ACCEPTED, id_)

    def _record(self, result: Any, title: str | None = None) -> None:
        if screen := getattr(result, "screen", None):
            self._events.append(("words", words_on(screen)))
        if self._option.olhos_report:
            self._events.append(("section", section(result, title or self._id)))


def _listed(expectations: Expectations) -> list[str | Claim]:
    return [expectations] if isinstance(expectations, str | Term) else list(expectations)


def _judging(keywords: dict[str, Any]) -> dict[str, Any]:
    """The arguments that a finished capture can take."""
    return {name: keywords[name] for name in ("name", "mode", "threshold", "answered") if name in keywords}


@contextmanager
def _uncaptured(config: pytest.Config) -> Iterator[None]:
    """With the real terminal, as under --pdb."""
    manager: Any = config.pluginmanager.getplugin("capturemanager")
    if manager:
        manager.suspend(in_=True)
    try:
        yield
    finally:
        if manager:
            manager.resume()


def _two_screens(name: str) -> str:
    return f"Two different screens have the name {name}: give each its own name=."


def _keyed(screen: Screen) -> Screen:
    """The test's id alone names what is stored for it: its page may have another port, path or query on each run."""
    return dataclasses.replace(screen, target=TARGET)


def _fail(message: str, result: Verification | Drift | Audit) -> NoReturn:
    __tracebackhide__ = True
    raise AssertionError(f"{message}\nMarked capture: {annotate(result)}")


class _BriefErrors:
    """An OlhosError says it all in a sentence, while pytest's traceback would print arguments, passwords included."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        __tracebackhide__ = True
        if isinstance(error, OlhosError):
            raise error.with_traceback(None) from None
