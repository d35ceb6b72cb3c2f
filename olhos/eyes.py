"""Eyes, the facade that every surface calls. A job's module is imported on first use, to keep start-up short."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, Unpack

from olhos.capture.options import CaptureOptions, Target, framing
from olhos.errors import OlhosError
from olhos.screen import Screen, relabelled
from olhos.settings import DEFAULT_VIEWPORT, Settings, parse_viewport
from olhos.store.archive import Archive

if TYPE_CHECKING:
    from olhos.ask import Answer
    from olhos.audit import Audit
    from olhos.calibrate import Calibration, Statements
    from olhos.capture.camera import Camera
    from olhos.capture.tab import Tab
    from olhos.check.checker import Checker
    from olhos.check.claim_tester import ClaimTester
    from olhos.check.locate import Located
    from olhos.check.recording import Recorder
    from olhos.check.together import Checked
    from olhos.claims import Claim
    from olhos.doctor import Diagnosis
    from olhos.drift import Comparison, Drift
    from olhos.encoder import Encoder
    from olhos.find import Finder, History, Matches, Pruning
    from olhos.look import Colours, Location, Outline
    from olhos.review import Baselines, Review
    from olhos.site import Site, SiteResult
    from olhos.site.options import SiteOptions
    from olhos.store.readings import Reading, Readings
    from olhos.store.reference_folder import Reference
    from olhos.store.references import References
    from olhos.store.thresholds import ThresholdStore
    from olhos.suggest import Suggestions
    from olhos.sweep import Sweep, Widths
    from olhos.verify.result import Verification
    from olhos.watch import Film, Watch

StrPath = str | os.PathLike[str]
Mode = Literal["grounded", "screen"]
Expectations: TypeAlias = "str | Claim | Iterable[str | Claim]"
Progress = Callable[[int, int], None]  # (done, total)


class Eyes:
    """Looks at screens. The browser and the model start on first use, and `close` or a `with` block ends them."""

    def __init__(
        self,
        home: StrPath | None = None,
        *,
        viewport: tuple[int, int] | str | None = None,
        cdp: str | None = None,
        browser: StrPath | None = None,
        model: StrPath | None = None,
        device: str | None = None,
        precision: str | None = None,
        warm: bool | None = None,
    ) -> None:
        self._settings = settings = Settings()
        self.home = settings.home(home)
        self._viewport = parse_viewport(settings.get("viewport", viewport) or DEFAULT_VIEWPORT)
        self._camera_settings = {"cdp": settings.get("cdp", cdp), "browser": settings.get("chrome", browser)}
        self._encoder_settings = {
            "model": settings.get("model", model),
            "device": settings.get("device", device),
            "precision": settings.get("precision", precision),
            "warm": settings.flag("warm", warm),
        }
        self._archive = Archive(self.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for name in ("_finder", "_camera", "_encoder"):
            if started := self.__dict__.pop(name, None):
                started.close()

    @cached_property
    def _camera(self) -> Camera:
        from olhos.capture.camera import Camera

        return Camera(viewport=self._viewport, **self._camera_settings)

    @cached_property
    def _encoder(self) -> Encoder:
        from olhos.encoder import Encoder

        return Encoder(**self._encoder_settings)

    @cached_property
    def _references(self) -> References:
        from olhos.store.references import References

        return References(self.home, self._settings.get("platform"))

    @cached_property
    def _baselines(self) -> Baselines:
        from olhos.review import Baselines

        return Baselines(self._references)

    def capture(self, target: Target, **options: Unpack[CaptureOptions]) -> Screen:
        """Capture a target into the archive. The path of an archived image gives back that capture."""
        return self._stored(target, options) or self._keep(self._camera.take(target, options), options)

    def _shown(self, target: Target, options: CaptureOptions) -> Screen:
        """The capture as the archive has it, for whatever prints, draws or sends it."""
        from olhos.privacy import without_secrets

        return without_secrets(self.capture(target, **options))

    def _keep(self, screen: Screen, options: CaptureOptions) -> Screen:
        return self._archive.add(relabelled(screen, framing=screen.framing or framing(options)))

    def _stored(self, target: Target, options: CaptureOptions) -> Screen | None:
        screen = self._archive.open(Path(target)) if _is_png_path(target) else target
        if not isinstance(screen, Screen):
            return None
        if options:
            raise OlhosError(
                f"A finished capture cannot take {', '.join(options)}: give the page itself as the target."
            )
        return screen if screen.path else self._archive.add(screen)

    @cached_property
    def _thresholds(self) -> ThresholdStore:
        from olhos.store.thresholds import ThresholdStore

        return ThresholdStore(self.home)

    def _checker(
        self, expectations: Expectations, name: str | None, mode: Mode, threshold: float | None, save: bool = False
    ) -> Checker:
        from olhos.check.checker import Checker
        from olhos.check.stored import StoredReadings

        stored = StoredReadings(self._readings, name, required=self._settings.flag("require_readings"))
        return Checker(expectations, mode, threshold, save, self._thresholds, self._encoder, stored)

    @cached_property
    def _readings(self) -> Readings:
        from olhos.store.readings import Readings

        return Readings(self.home)

    def _recorder(self, options: CaptureOptions) -> Recorder:
        from olhos.check.recording import Recorder

        return Recorder.configured(self._settings, options)

    def _tester(self, screen: Screen) -> ClaimTester:
        from olhos.check.claim_tester import ClaimTester
        from olhos.verify.saved_thresholds import thresholds_for

        thresholds = thresholds_for(self._thresholds, screen.target, self._encoder.fingerprint, None)
        return ClaimTester.of(screen, self._encoder, thresholds)

    def _with_proposals(self, result: Verification, *, is_reading: bool) -> Verification:
        if not any(each.unread for each in result.results):
            return result
        from olhos.check.proposing import meanings_of, with_proposals

        return with_proposals(result, self._tester(result.screen), meanings_of(self._encoder, may_download=is_reading))

    def verify(
        self,
        target: Target,
        expectations: Expectations,
        *,
        mode: Mode = "grounded",
        threshold: float | None = None,
        save: bool = False,
        name: str | None = None,
        read: bool = False,
        **options: Unpack[CaptureOptions],
    ) -> Verification:
        """Give each sentence or claim a verdict. `threshold` holds for this call, and with `save` for the target.

        Readings under `name` come before the target's. With `read`, sentences that have none are given one first.
        """
        checker = self._checker(expectations, name, mode, threshold, save)
        reader, screen = self._recorder(options) if read else None, self.capture(target, **options)
        result = checker.finish(checker.read(screen, reader) if reader else checker.judge(screen), self._archive.add)
        return self._with_proposals(result, is_reading=read)

    def expect(
        self,
        target: Target,
        *expectations: str | Claim,
        timeout: float = 5,
        mode: Mode = "grounded",
        threshold: float | None = None,
        name: str | None = None,
        read: bool = False,
        answered: bool = False,
        **options: Unpack[CaptureOptions],
    ) -> Verification:
        """Look again and again until every expectation holds at once; after `timeout` seconds, raise AssertionError.

        With `answered`, no frame counts in which the page still awaits a request.
        """
        from olhos.verify.waiting import check_timeout, failure, once_answered, until_confirmed

        __tracebackhide__ = True
        check_timeout(timeout)
        checker = self._checker(expectations, name, mode, threshold)
        reader = self._recorder(options) if read else None
        judge = checker.watch if reader else checker.judge
        gate = once_answered if answered else lambda verification: verification
        if stored := self._stored(target, options):
            result = checker.judge(stored)
        else:
            with self._camera.watch(target, options) as shoot:
                result = until_confirmed(shoot, lambda screen: gate(judge(screen)), timeout)
        result = checker.read(checker.arrived(result), reader) if reader else result
        result = checker.finish(gate(result), lambda screen: self._keep(screen, options))
        if not result.ok:
            raise failure(self._with_proposals(result, is_reading=read))
        return result

    def check(
        self,
        target: Target,
        *expectations: str | Claim,
        timeout: float = 5,
        name: str | None = None,
        strict: bool = False,
        layout: bool = False,
        skip: Sequence[str] = (),
        fail_on: str | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Checked:
        """Wait as `expect` does, and for every request; then judge drift and audit on that same frame.

        One AssertionError tells of all that failed.
        """
        from olhos.check.together import Checked, Failures
        from olhos.review.baselines import NewScreenError

        __tracebackhide__ = True
        with Failures() as failures:
            try:
                verification = self.expect(target, *expectations, timeout=timeout, name=name, answered=True, **options)
            except AssertionError as failure:
                verification = vars(failure)["result"]
                failures.append(str(failure))
            with failures.gathering(NewScreenError):
                if not (drift := self.drift(verification.screen, name, strict=strict, layout=layout)).ok:
                    failures.append(f"The screen has drifted.\n{drift}")
            if not (audit := self.audit(verification.screen, name, skip=skip, fail_on=fail_on)).ok:
                failures.append(f"The layout has defects.\n{audit}")
        return Checked(verification, drift, audit)

    def site(
        self,
        source: StrPath | Sequence[str] | None = None,
        *,
        shard: str | tuple[int, int] | None = None,
        progress: Progress | None = None,
        **options: Unpack[SiteOptions],
    ) -> SiteResult:
        """Hold every page of a site, in every view, to drift, audit, page health and expectations.

        The source is a start URL, a sitemap, a Storybook, a folder of HTML, or addresses in a file or a list. It and
        the options add to [tool.olhos.site].
        """
        with self.open_site(source, **options) as site:
            return site.run(shard, progress)

    def open_site(self, source: StrPath | Sequence[str] | None = None, **options: Unpack[SiteOptions]) -> Site:
        """For a `with` block: a site whose pages can be listed, and checked one at a time."""
        from olhos.site import Judge, Site, read_config

        root = self._settings.root
        config = read_config(self._settings.table("site"), root, {"source": source, **options}, self._viewport)
        judge = Judge(self, self._baselines, lambda each: self._checker(each, None, "grounded", None), config)
        return Site(config, root, self.home, self._camera, self._baselines, judge)

    def watch(
        self,
        target: Target,
        *,
        sometime: Expectations = (),
        never: Expectations = (),
        always: Expectations = (),
        timeout: float = 5,
        name: str | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Watch:
        """For a `with` block: judge every frame that the page draws in it, and then until the page has settled.

        After the block it waits up to `timeout` seconds for each `sometime`, and raises AssertionError on a failure.
        A URL or a file is loaded as the block begins.
        """
        from olhos.verify.waiting import check_timeout
        from olhos.watch import Watch, by_time

        check_timeout(timeout)
        expectations = by_time(sometime=sometime, never=never, always=always)
        checker = self._checker([each for _, each in expectations], name, "grounded", None)

        def keep(film: Film) -> Film:
            film = dataclasses.replace(film, screen=self._keep(film.screen, options))
            if film.ok:
                return film
            from olhos.report import annotate

            return dataclasses.replace(film, marked=annotate(film))

        return Watch(lambda: self._camera.record(target, options), expectations, checker, timeout, keep)

    def read(
        self,
        target: Target,
        sentence: str | Iterable[str],
        claim: Claim | str | None = None,
        *,
        name: str | None = None,
        by: str = "user",
        **options: Unpack[CaptureOptions],
    ) -> Verification:
        """Store what a sentence, or each of several, means for this target or under `name`, and give its verdict.

        With no `claim`, the configured model reads it, or else the built-in reading is pinned. `by` says whose the
        claim is. A reading that the guard refuses raises OlhosError, once the others are stored.
        """
        from olhos.check.recording import Recorder
        from olhos.verify.result import RefusedReadingError

        checker = self._checker(sentence, name, "grounded", None)
        if not all(isinstance(each, str) for each in checker.expectations):
            raise OlhosError("A claim needs no reading: give the sentence, and the claim as its reading.")
        reader = self._recorder(options) if claim is None else Recorder.given(claim, len(checker.expectations), by)
        recorded = checker.read(self.capture(target, **options), reader, again=True)
        result = checker.finish(recorded, self._archive.add)
        if recorded.refused:
            told = [*recorded.refusals, *[f"Stored: {len(recorded.stored)}."] * bool(recorded.stored)]
            result = self._with_proposals(result, is_reading=True) if claim is None else result
            raise RefusedReadingError(told, result, recorded.refused)
        return result

    def suggest(
        self, target: Target, *, since: Target | None = None, limit: int = 10, **options: Unpack[CaptureOptions]
    ) -> Suggestions:
        """The checks that best pin the screen down. With `since`, an earlier capture, those that say what changed."""
        from olhos.suggest import suggest

        if limit < 1:
            raise OlhosError(f"The limit is {limit}: ask for at least one suggestion.")
        earlier = None if since is None else self._stored(since, {})
        if since is not None and earlier is None:
            raise OlhosError("since takes a stored capture: give the path that an earlier check printed.")
        return suggest(self._tester(self.capture(target, **options)), self._tester(earlier) if earlier else None, limit)

    def readings(self) -> list[Reading]:
        return self._readings.list()

    def remove_readings(self, ids: Iterable[str]) -> list[Reading]:
        """Delete readings by the ids that `readings` gives."""
        return self._readings.remove(ids)

    def calibrate(
        self,
        positives: Statements | None = None,
        negatives: Statements | None = None,
        *,
        labelled: Statements | None = None,
        target: Target | None = None,
        mode: Mode = "grounded",
        save: bool = True,
        progress: Progress | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Calibration:
        """Set thresholds from true and false statements: for `target`, or else for all targets that have none."""
        from olhos.calibrate import calibrate, read_pairs
        from olhos.capture.targets import target_name
        from olhos.verify.saved_thresholds import save_thresholds

        pairs = read_pairs(positives, negatives, labelled, target)
        name = None if target is None else target_name(target)
        result = calibrate(pairs, lambda each: self.capture(each, **options), mode, self._encoder, progress)
        result = dataclasses.replace(
            result, target=name or result.target, stored=self._thresholds.path if save else None
        )
        if save:
            cuts = {fitted.basis: fitted.cut for fitted in result.fitted}
            save_thresholds(self._thresholds, result.target, self._encoder.fingerprint, cuts)
        return result

    def mark(
        self,
        target: Target,
        name: str | None = None,
        *,
        force: bool = False,
        samples: int = 1,
        **options: Unpack[CaptureOptions],
    ) -> Reference:
        """Make the target's present look its reference. Only `force` replaces one that ended at another URL.

        With more `samples`, the page is loaded again, and the places that differ wait to be approved as varying.
        """
        if samples == 1:
            return self._baselines.mark(self.capture(target, **options), name, force)
        from olhos.review.samples import check_samples, with_proposals

        check_samples(target, samples)
        first, *others = (self.capture(target, **options) for _ in range(samples))
        reference = self._baselines.mark(first, name, force)
        return with_proposals(reference, self._references.open(first, name), others, self._baselines, self._encoder)

    def drift(
        self,
        target: Target,
        name: str | None = None,
        *,
        strict: bool = False,
        cosine: bool = False,
        last: bool = False,
        layout: bool = False,
        **options: Unpack[CaptureOptions],
    ) -> Drift:
        """Say what changed since the target was marked. `last` takes its latest archived capture, not a new one.

        With `layout`, words, pictures and colours are passed over, and only the structure is compared.
        """
        screen = self.capture(self._latest(target) if last else target, **options)
        return self._baselines.drift(screen, name, self._encoder, strict=strict, cosine=cosine, layout=layout)

    def _latest(self, target: Target) -> Screen:
        from olhos.capture.targets import target_name

        name = target_name(target)
        if screen := self._archive.latest(name):
            return screen
        raise OlhosError(f"The archive has no capture of {name}: check it once without --last.")

    def references(self) -> list[Reference]:
        return self._references.list()

    def remove_references(self, ids: Iterable[str]) -> list[Reference]:
        """Delete references by the ids that `references` gives. Their screens stay in the archive."""
        return self._references.remove(ids)

    def rewrite_references(self) -> list[Reference]:
        """Take the secrets out of references that an earlier release stored. Returns those that had any."""
        return self._references.rewrite()

    def changes(self, before: Screen, after: Screen) -> Drift:
        """Say what changed from one screen to another, with no reference."""
        from olhos.drift import find_drift
        from olhos.privacy import without_secrets

        return find_drift(without_secrets(before), without_secrets(after), self._encoder)

    def compare(self, mock: Target, target: Target, **options: Unpack[CaptureOptions]) -> Comparison:
        """Hold a design image against the built page."""
        from olhos.drift import compare_with_mock

        return compare_with_mock(self.capture(mock), self.capture(target, **options), self._archive)

    def audit(
        self,
        target: Target,
        name: str | None = None,
        *,
        skip: Sequence[str] = (),
        accept: bool = False,
        fail_on: str | None = None,
        widths: Widths | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Audit:
        """Find layout defects. `skip` switches rules off; `accept` records the findings, so only new ones fail.

        With `fail_on="serious"` or `"critical"`, milder findings are listed and do not fail. With `widths`, as in
        (320, 1440), the whole page is audited at every width from the one to the other.
        """
        from olhos.audit import parse_severity
        from olhos.sweep import Sweep, judge_sweep

        bar = parse_severity(self._settings.get("fail_on", fail_on))
        if widths is not None:
            target = self.sweep(target, widths, skip=skip, **options)
        if not isinstance(target, Sweep):
            return self._baselines.audit(self.capture(target, **options), name, skip, accept, bar)
        return self._baselines.audited(target.screen, name, lambda: judge_sweep(target, self.home, name, accept, bar))

    def sweep(
        self, target: Target, widths: Widths, *, skip: Sequence[str] = (), **options: Unpack[CaptureOptions]
    ) -> Sweep:
        """As `capture` is to an audit of one width: every finding, accepted or not. `audit` takes it as a target."""
        from olhos.sweep import sweep_page

        return sweep_page(self._camera, target, widths, options, skip).with_screens(self._archive.add)

    def review(self, folder: StrPath | Sequence[StrPath] | None = None) -> Review:
        """The screens and unread sentences that wait for a decision: the home's, or the screens in folders."""
        from olhos.review import Review
        from olhos.review.sentences import UnreadSentences

        return Review(self._references, folder, UnreadSentences(self.home, self.read) if folder is None else None)

    @cached_property
    def _finder(self) -> Finder:
        from olhos.find import Finder

        return Finder(self._archive, self._encoder)

    def find(
        self,
        query: str | None = None,
        *,
        like: Target | None = None,
        target: str | None = None,
        since: datetime | str | None = None,
        limit: int = 10,
        index_for: float | None = None,
        progress: Progress | None = None,
    ) -> Matches:
        """Rank stored captures by a description, or by likeness to a target.

        New captures are indexed first, for at most `index_for` seconds if that is given.
        """
        from olhos.find import Selection

        if (query is None) == (like is None):
            raise OlhosError("Say what to find: give either a description or an image to look like.")
        selection = Selection.of(target, since, limit)
        wanted = query if query is not None else self._stored(like, {}) or self._camera.take(like, {})
        return self._finder.find(wanted, selection, index_for, progress)

    def index(self, folder: StrPath | None = None, *, forget: bool = False, progress: Progress | None = None) -> int:
        """Bring the search index up to date, with a folder added or forgotten. Returns how many pictures it holds."""
        return self._finder.index(None if folder is None else Path(folder), forget, progress)

    def history(self, target: str | None = None, *, since: datetime | str | None = None, limit: int = 20) -> History:
        """The archive, newest first."""
        from olhos.find import Selection, read_history

        return read_history(self._archive, Selection.of(target, since, limit))

    def prune(self, *, keep: int | None = None, before: datetime | str | None = None, dry_run: bool = False) -> Pruning:
        """Remove captures from `before` a time, sparing each target's newest `keep` and all that have a note."""
        from olhos.find import prune_archive

        return prune_archive(self._archive, keep, before, dry_run)

    def describe(self, target: Target, **options: Unpack[CaptureOptions]) -> Outline:
        """What is visible, as an outline that can be read without the picture."""
        from olhos.look import outline

        return outline(self._shown(target, options), self._archive)

    def locate(
        self, target: Target, description: str, other: str | None = None, **options: Unpack[CaptureOptions]
    ) -> Location:
        """Where a described thing is and, given an `other`, how far apart the two are."""
        from olhos.look import locate

        return locate(self.capture(target, **options), description, other, self._encoder, self._archive)

    def inspect(
        self,
        target: Target,
        *others: Target,
        box: Sequence[float] | str | None = None,
        zoom: int = 1,
        out: StrPath | None = None,
        **options: Unpack[CaptureOptions],
    ) -> Path:
        """Write a lossless crop or enlargement as a PNG; of several targets, side by side."""
        from olhos.look import close_up

        return close_up((target, *others), lambda each: self._shown(each, options), box, zoom, out, self._archive)

    def pixels(self, target: Target, *places: Sequence[float] | str, **options: Unpack[CaptureOptions]) -> Colours:
        """The exact colours at points (x, y) and in boxes (x, y, width, height); by default, of the whole screen."""
        from olhos.look import read_colours

        return read_colours(self._shown(target, options), places)

    def note(self, target: Target, text: str | None = None, *, clear: bool = False) -> list[str]:
        """Attach a note to a capture, or `clear` the earlier ones. Returns the notes that it then has."""
        from olhos.store.notes import Notes

        return Notes(self._archive).change(self._shown(target, {}).digest, text, clear)

    def ask(
        self,
        target: Target | Sequence[Target],
        question: str,
        *,
        boxes: bool = False,
        runs: int = 1,
        timeout: float = 120,
        **options: Unpack[CaptureOptions],
    ) -> Answer:
        """Put a question about one target, or a list of up to four, to the configured vision endpoint."""
        from olhos.ask import ask
        from olhos.endpoint import Endpoint

        endpoint = Endpoint.configured(self._settings, "ask", timeout)
        targets = list(target) if isinstance(target, list | tuple) else [target]
        return ask(targets, lambda each: self._shown(each, options), question, endpoint, self._archive, boxes, runs)

    def confine(self, workspace: StrPath) -> None:
        """Until `close`, neither a target nor a page may load a file from outside this folder."""
        self._camera.workspace = Path(workspace).resolve()

    def open_tab(self, target: Target, tab: Tab | None = None, **options: Unpack[CaptureOptions]) -> Tab:
        """A page that stays open to be acted on. Given an earlier `tab`, it keeps that tab's log-in."""
        return self._camera.open(target, options, tab)

    def aim(self, screen: Screen, description: str) -> Located:
        """The one thing that a click on this description would go to. With none or several, the error lists them."""
        from olhos.look.location import aimed_at

        return aimed_at(screen, description, self._encoder)

    def serve_model(self, idle: float, say: Callable[[str], None], *, stop: bool = False) -> None:
        """Keep the model loaded for other processes until `idle` seconds pass without work, or `stop` one that does."""
        from olhos.encoder.server import serve

        if stop:
            running = self._encoder.server
            say("Stopped the server." if running.stop() else f"No server answers on {running.path}.")
        else:
            serve(self._encoder, idle, say)

    def doctor(self) -> Diagnosis:
        """Try each part for real."""
        from olhos import doctor

        return doctor.diagnose(
            browser=lambda: doctor.try_browser(self._camera, self._camera_settings),
            model=lambda: doctor.try_model(self._encoder),
            ocr=lambda: doctor.try_ocr(self._camera),
            cache=lambda: doctor.try_cache(self._settings),
            store=lambda: doctor.try_store(self._references),
        )


def _is_png_path(target: Target) -> bool:
    return isinstance(target, str | os.PathLike) and str(target).endswith(".png") and "://" not in str(target)
