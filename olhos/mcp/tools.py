"""The tools. Their docstrings and parameters are what an agent reads.

`session` is filled in by the server, and `options` becomes the capture parameters.
"""

import dataclasses
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from olhos.capture.options import CaptureOptions
from olhos.errors import OlhosError
from olhos.mcp.reply import MAX_CHARACTERS, Reply, size_of
from olhos.mcp.session import CURRENT, AgentSession
from olhos.plain import printable
from olhos.privacy import scrubbed
from olhos.screen import Screen

if TYPE_CHECKING:
    from olhos.mcp.page import Done

Target = Annotated[
    str,
    Field(description='A URL, an HTML file, an image, the path of a capture, or "current" for the page act has open.'),
]
Name = Annotated[str | None, Field(description="Tells apart several states of one target.")]
Test = Annotated[str | None, Field(description="The test that readings belong to: tests/test_cart.py::test_total.")]
TargetFilter = Annotated[str | None, Field(description="Only targets whose name holds this.")]
Since = Annotated[str | None, Field(description="A date (2026-03-14) or an age (30m, 12h, 3d).")]
Limit = Annotated[int, Field(ge=1, le=100)]
Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]

_OUTLINE_LINES = 150
_INDEXING_SHARE = 0.4  # of a call's time; the picture in hand and the query need the rest


def _checked(result: Any) -> Reply:
    from olhos.report import annotate

    return Reply.of(result, partial(annotate, result))


def verify(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    expectations: Annotated[
        list[str] | str | None, Field(description='Plain statements, as in "three invoice cards".')
    ] = None,
    claims: Annotated[list[str] | str | None, Field(description="Exact claims, as in count(row(), 3).")] = None,
    name: Test = None,
) -> Reply:
    """Check written expectations against a screen: presence, absence, counts, quoted text, values, states, colours and
    positions. Only "confirmed" is a pass; the reason says what was seen. A sentence that is not read is unsure, and
    has proposals. Claims say more than sentences can: describe with guide=true teaches them."""
    from olhos.claims import parse

    sentences, exact = ([each] if isinstance(each, str) else each or [] for each in (expectations, claims))
    statements: list[Any] = [*sentences, *map(parse, exact)]
    return _checked(session.eyes.verify(session.target(target, options), statements, name=name, **options))


def suggest(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    since: Annotated[str | None, Field(description="An earlier capture's path: suggest what changed since.")] = None,
    limit: Limit = 10,
) -> Reply:
    """Write the checks that best pin a screen down, as sentences for verify or a test. All hold now, so read them:
    they pin down a bug just as well."""
    earlier = None if since is None else session.target(since, {})
    result = session.eyes.suggest(session.target(target, options), since=earlier, limit=limit, **options)
    text = f"{result or 'There is nothing to suggest.'}\nCapture: {result.screen.path}"
    return Reply(text, result.to_dict(), lambda: result.screen.path)


def read(
    session: AgentSession, options: CaptureOptions, target: Target, sentence: str, claim: str, name: Test = None
) -> Reply:
    """Store a claim as the meaning of a sentence, so that a test suite can say the sentence and measure the claim. It
    is refused if it drops a number, a quoted text or a denial, or if it cannot fail."""
    screen = session.eyes.capture(session.target(target, options), **options)
    session.commit("store the reading")
    return _checked(session.eyes.read(screen, session.passwords.hidden_in(sentence), claim, name=name, by="agent"))


def mark(session: AgentSession, options: CaptureOptions, target: Target, name: Name = None) -> Reply:
    """Make the target's present look its reference for drift, in place of any earlier one."""
    screen = session.eyes.capture(session.target(target, options), **options)
    session.commit("mark the reference")
    reference = session.eyes.mark(screen, name)
    earlier = " The earlier reference stays in the archive." if reference.replaced else ""
    return Reply(f"Marked {reference}.{earlier} Capture: {screen.path}", reference.to_dict(), lambda: screen.path)


def drift(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    name: Name = None,
    strict: bool = False,
    layout: bool = False,
) -> Reply:
    """Say what changed since mark: same, cosmetic or meaningful. With strict, cosmetic changes fail too.

    With layout, only the structure counts.
    """
    return _checked(session.eyes.drift(session.target(target, options), name, strict=strict, layout=layout, **options))


def audit(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    name: Name = None,
    fail_on: Literal["critical", "serious", "minor"] | None = None,
    widths: Annotated[str | None, Field(description='Audit a URL or file at every width, as "320-1440".')] = None,
) -> Reply:
    """Find layout defects: overlap, clipped text, overflow, low contrast, broken images, covered controls."""
    return _checked(
        session.eyes.audit(session.target(target, options), name, fail_on=fail_on, widths=widths, **options)
    )


def compare(
    session: AgentSession,
    options: CaptureOptions,
    mock: Annotated[str, Field(description="The design image.")],
    target: Target,
) -> Reply:
    """Hold a design image against the built page, and list the differences with their direction and size."""
    result = session.eyes.compare(session.target(mock, {}), session.target(target, options), **options)
    return Reply.of(result, lambda: result.composite)


def find(
    session: AgentSession,
    query: Annotated[str | None, Field(description="What the screen showed.")] = None,
    like: Annotated[str | None, Field(description="An image or capture to resemble, in place of a query.")] = None,
    target: TargetFilter = None,
    since: Since = None,
    limit: Limit = 5,
) -> Reply:
    """Rank earlier captures by what they show. The paths work as targets in every tool."""
    result = session.eyes.find(
        query,
        like=None if like is None else session.target(like, {}),
        target=target,
        since=since,
        limit=limit,
        index_for=session.worker.limit * _INDEXING_SHARE,
    )
    result = dataclasses.replace(result, matches=tuple(m for m in result.matches if session.allows(m.path)))
    return Reply.of(result, lambda: result.matches[0].path if result else None)


def history(session: AgentSession, target: TargetFilter = None, since: Since = None, limit: Limit = 10) -> Reply:
    """List earlier captures with their notes, newest first."""
    result = session.eyes.history(target, since=since, limit=limit)
    return Reply.of(result, lambda: session.path(result.captures[0].path) if result else None)


def describe(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    start: Annotated[int, Field(ge=0, description="Lines to skip, to read on in a long outline.")] = 0,
    guide: Annotated[bool, Field(description="Add a short guide to writing claims.")] = False,
) -> Reply:
    """Outline what is visible: each thing's role, text, state, colour and box (x,y widthxheight)."""
    from olhos.read import prompt

    return _outline(session, session.target(target, options), options, start, prompt.guide() if guide else "")


def _outline(session: AgentSession, target: Any, options: CaptureOptions, start: int = 0, guide: str = "") -> Reply:
    whole = session.eyes.describe(target, **options)
    if start and start >= len(whole.items):
        raise OlhosError(f"The outline has {len(whole.items)} lines: give a lower start.")
    part = dataclasses.replace(whole, items=whole.items[start : start + _OUTLINE_LINES])
    while max(len(str(part)), size_of(part.to_dict())) + len(guide) > MAX_CHARACTERS - 1000 and len(part.items) > 1:
        part = dataclasses.replace(part, items=part.items[: len(part.items) * 7 // 8])
    text, end = str(part), start + len(part.items)
    if left := len(whole.items) - end:
        text += f"\n{left} more lines: call describe on the capture's path with start={end}."
    data = part.to_dict() | {"next_start": end if left else None} | ({"guide": guide} if guide else {})
    return Reply(f"{guide}\n\n{text}".lstrip(), data, lambda: whole.screen.path)


def locate(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    description: Annotated[str, Field(description='As in "the save button".')],
    other: Annotated[str | None, Field(description="A second thing, to measure the gap between the two.")] = None,
) -> Reply:
    """Give a thing's box in pixels and on a 0–1000 scale, or the edge-to-edge distance between two things."""
    result = session.eyes.locate(session.target(target, options), description, other, **options)
    return Reply.of(result, lambda: result.screen.path)


def inspect(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    others: Annotated[list[str] | None, Field(max_length=15, description="More targets, for a montage.")] = None,
    box: Annotated[list[float] | str | None, Field(description="Crop to x,y,width,height.")] = None,
    zoom: int = 1,
) -> Reply:
    """Write a lossless crop, zoom or montage as a PNG. Set image to see it."""
    first, *rest = (session.target(each, options) for each in (target, *(others or ())))
    path: Path = session.eyes.inspect(first, *rest, box=box, zoom=zoom, **options)
    return Reply(f"Wrote {path}", {"path": str(path)}, lambda: path)


def pixels(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    places: Annotated[
        list[str | list[float]] | None, Field(max_length=100, description='Points "x,y" and boxes "x,y,width,height".')
    ] = None,
) -> Reply:
    """Read exact colours at points, in boxes, or by default of the whole screen."""
    result = session.eyes.pixels(session.target(target, options), *places or (), **options)
    return Reply.of(result, lambda: result.screen.path)


def note(session: AgentSession, target: Target, text: str | None = None) -> Reply:
    """Attach a note to a capture, or without text read its notes. find searches them."""
    screen = session.eyes.capture(session.target(target, {}))
    if text is not None:
        session.commit("attach the note")
    notes = session.eyes.note(screen, text and session.passwords.hidden_in(text))
    lines = [*(map(printable, notes) if notes else ["No notes."]), f"Capture: {screen.path}"]
    return Reply("\n".join(lines), {"capture": str(screen.path), "notes": notes}, lambda: screen.path)


def act(
    session: AgentSession,
    options: CaptureOptions,
    action: Literal["open", "click", "type", "key", "scroll", "resize"],
    target: Annotated[
        str | None, Field(description='The page to open. Leave it out to go on with the open one; "open" reloads.')
    ] = None,
    aim: Annotated[str | None, Field(description='What to act on: "the save button", or a point "x,y".')] = None,
    text: Annotated[str | None, Field(description="For type. With an aim it replaces the field's text.")] = None,
    key: Annotated[str | None, Field(description="For key: Enter, Tab, Escape, ArrowDown, Control+a.")] = None,
    dx: Pixels = 0,
    dy: Annotated[Pixels | None, Field(description="For scroll: pixels down, or up if negative.")] = None,
    confirm: Annotated[bool, Field(description="Answer OK if the page opens a confirm() dialog.")] = False,
    fresh: Annotated[bool, Field(description="For open: forget the session's cookies and storage first.")] = False,
    sometime: Annotated[list[str] | str | None, Field(description="What must show, however briefly.")] = None,
    never: Annotated[list[str] | str | None, Field(description="What must not show, even for a moment.")] = None,
    always: Annotated[list[str] | str | None, Field(description="What must hold throughout.")] = None,
) -> Reply:
    """Do one thing on a page that stays open, then capture it and say what changed. An aim that fits several things,
    or none, does nothing and lists the candidates. Other tools see this page as the target "current". A log-in
    lasts across opens. "resize" takes a viewport. sometime, never and always are checked on every frame from the
    action until the page settles."""
    watched: dict[str, Any] = {"sometime": sometime or (), "never": never or (), "always": always or ()}
    if any(watched.values()) and action in ("open", "resize"):
        raise OlhosError("Nothing was done: sometime, never and always go with click, type, key and scroll.")
    target = None if target == CURRENT else target
    _check_arguments(action, {"target": target, "aim": aim, "text": text, "key": key, "dx": dx or None, "dy": dy})
    if action == "resize":
        if target or options.keys() != {"viewport"}:
            raise OlhosError('Nothing was done: the action "resize" takes a viewport, and nothing else.')
        return _outline(session, session.resize(options["viewport"]), {})
    if options.keys() & {"full_page", "within"} or (options and not target):
        raise OlhosError(
            "act works on the window: leave out full_page and within, and give other options with a target."
        )
    if target:
        session.open(target, options, again=action == "open" or fresh, fresh=fresh)
    page = session.page()
    if action == "open":
        return _outline(session, page.screen(), {})
    earlier_dialogs = page.take_dialogs(confirm_next=confirm)
    deeds = {
        "click": lambda: page.click(aim or ""),
        "type": lambda: page.type(aim, text or ""),
        "key": lambda: page.press(key or ""),
        "scroll": lambda: page.scroll(aim, dx, (0 if dx else 600) if dy is None else dy),
    }
    if not any(watched.values()):
        return _after(session, deeds[action](), earlier_dialogs)
    watch = session.eyes.watch(page.tab, **watched)
    watch.conceal = session.passwords.hidden_on
    with suppress(AssertionError), watch:
        done = deeds[action]()
    film = watch.result
    assert film is not None
    reply = _after(session, done, earlier_dialogs)
    data = reply.data | {"ok": film.ok, "watch": film.to_dict()}
    return Reply(f"{film}\n\n{reply.text}", data, lambda: film.marked or reply.picture())


def _after(session: AgentSession, done: "Done", earlier_dialogs: list[str]) -> Reply:
    """What an action has changed."""
    page, (before, what) = session.page(), done
    try:
        after = session.eyes.capture(page.screen())
        # Against another page everything has changed, and its outline says more.
        moved = _page_of(after.target) != _page_of(before.target)
        outcome = _outline(session, after, {}) if moved else Reply.of(session.eyes.changes(before, after))
    except OlhosError as error:
        raise OlhosError(f"{what} The capture after it failed. {error}") from error
    what += f" The page is {'still' if after.target == before.target else 'now'} {printable(after.target)}."
    what = scrubbed(
        "\n".join([*earlier_dialogs, what, *page.take_dialogs(), *_new_problems(before, after)]), before, after
    )
    data = {**outcome.data, "ok": True, "did": what, "target": after.target}
    return Reply(f"{what}\n{outcome.text}", data, lambda: after.path)


def _new_problems(before: Screen, after: Screen) -> list[str]:
    new = Counter(after.problems) - Counter(before.problems)
    return [f"The page had a {printable(str(problem))}" for problem in list(new)[:5]]


def _page_of(target: str) -> str:
    return target.partition("#")[0].partition("?")[0]


_NEEDED = {"open": "target", "click": "aim", "type": "text", "key": "key", "scroll": None, "resize": None}
_OPTIONAL = {"type": ("aim",), "scroll": ("aim", "dx", "dy")}


def _check_arguments(action: str, arguments: dict[str, object]) -> None:
    given, needed = {name for name, value in arguments.items() if value is not None}, _NEEDED[action]
    if needed and needed not in given:
        raise OlhosError(f'Nothing was done: the action "{action}" needs {needed}.')
    if unused := given - {"target", needed, *_OPTIONAL.get(action, ())}:
        raise OlhosError(f'Nothing was done: the action "{action}" takes no {" or ".join(sorted(unused))}.')


def ask(
    session: AgentSession,
    options: CaptureOptions,
    target: Target,
    question: str,
    others: Annotated[list[str] | None, Field(max_length=3, description="More images to send.")] = None,
    boxes: bool = False,
    runs: int = 1,
) -> Reply:
    """Send a screen and an open question to the user's vision model. Its answer is an opinion, never a verdict."""
    targets = [session.target(each, options) for each in (target, *(others or ()))]
    result = session.eyes.ask(targets, question, boxes=boxes, runs=runs, **options)
    return Reply.of(result, lambda: result.screens[0].path)
