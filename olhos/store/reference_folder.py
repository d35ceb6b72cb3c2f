"""One reference's folder: what it holds, or why it cannot be read."""

import dataclasses
import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from olhos.errors import OlhosError
from olhos.plain import as_data, printable, quoted
from olhos.privacy import for_sharing
from olhos.screen import Screen, Varying
from olhos.store.formats import Versioned, refuse_newer
from olhos.store.reference_ids import view_of
from olhos.store.screens import FORMAT as SCREEN_FORMAT
from olhos.store.screens import Header, image_path, read_header, read_screen

FORMAT = 1
RECORD = "screen.jsonl"
LABEL = "reference.json"
_LFS_SIGNATURE = b"version https://git-lfs"


class _Label(Versioned):
    name: str | None = None


@dataclass(frozen=True)
class Reference:
    """A marked screen."""

    id: str  # its folder in home/references
    target: str
    name: str | None
    view: str  # the viewport, and whatever else shaped the capture
    time: datetime | None
    path: Path  # its image; of one that has a problem, its folder
    problem: Literal["damaged", "newer format", "Git LFS pointer"] | None = None  # why it cannot be read
    replaced: bool = False  # marking it took the place of an earlier one
    url: str = ""  # where its page ended after redirects
    browser: str = ""
    fonts: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # from marking: what will make later checks unsteady
    varying: tuple[Varying, ...] = ()
    proposed: tuple[Varying, ...] = ()  # from marking with samples: further places that varied
    pending: str | None = None  # the id by which to approve those

    @property
    def damaged(self) -> bool:
        return self.problem == "damaged"

    @property
    def platform(self) -> str:
        """The platform that it is kept for; empty if it serves all."""
        return self.id.partition(".")[2]

    def to_dict(self) -> dict[str, Any]:
        keys = "id target name view time path problem replaced url browser fonts warnings damaged platform"
        return as_data(self, f"{keys} varying proposed pending")

    def __str__(self) -> str:
        if self.problem:
            return f"{printable(self.id)} ({self.problem})"
        return described(self.target, self.name, self.view, self.platform)


class DamagedReferenceError(OlhosError):
    """Its files cannot be read, and marking again would cure that."""


def open_reference(folder: Path) -> Screen:
    refuse_newer_reference(folder)
    try:
        if label_in(folder) is None:
            raise _damaged(folder / LABEL)
        return screen_in(folder)
    except OlhosError as error:
        if pointer := _lfs_pointer(folder):
            raise OlhosError(
                f"{pointer} is a Git LFS pointer, and not the file itself: run `git lfs pull`, "
                "or have CI check out with LFS."
            ) from None
        raise DamagedReferenceError(str(error)) from error


def screen_in(folder: Path) -> Screen:
    """The stored screen. A bad merge can leave valid JSON whose regions are no longer a tree."""
    screen = read_screen(folder / RECORD)
    children: dict[int | None, list[int]] = {}
    for region in (*screen.regions, *screen.hidden):
        children.setdefault(region.parent, []).append(region.id)
    pending = children.pop(None, [])
    while pending:
        pending += children.pop(pending.pop(), [])
    ids = {region.id for region in screen.regions}
    if children or any(place.region not in ids for place in screen.varying):
        raise _damaged(folder / RECORD)
    return screen


def holds_secrets(folder: Path, screen: Screen) -> bool:
    with (folder / RECORD).open(encoding="utf-8-sig") as file:
        written = json.loads(file.readline())
    return for_sharing(screen) != screen or (written["target"], written.get("url", "")) != (screen.target, screen.url)


def _damaged(path: Path) -> OlhosError:
    state = "damaged" if path.exists() else "missing"
    return OlhosError(f"{path} is {state}: restore it from version control, or mark it again.")


def label_in(folder: Path) -> _Label | None:
    try:
        return _Label.model_validate_json((folder / LABEL).read_text("utf-8-sig"))
    except (OSError, ValueError):
        return None


def refuse_newer_reference(folder: Path) -> None:
    refuse_newer(folder / LABEL, FORMAT)
    refuse_newer(folder / RECORD, SCREEN_FORMAT, first_line=True)


def _lfs_pointer(folder: Path) -> Path | None:
    for path in sorted(folder.glob("*")):
        with suppress(OSError), path.open("rb") as file:
            if file.read(len(_LFS_SIGNATURE)) == _LFS_SIGNATURE:
                return path
    return None


def reference_in(folder: Path, check: bool = False) -> Reference:
    """What the folder says of itself. `check` also reads the image and the regions."""
    label = label_in(folder)
    unreadable = Reference(folder.name, "", label.name if label else None, "", None, folder)
    try:
        refuse_newer_reference(folder)
    except OlhosError:
        return dataclasses.replace(unreadable, problem="newer format")
    if label:
        with suppress(OlhosError):
            header = read_header(folder / RECORD)
            if check:
                screen_in(folder)
            return reference_of(folder, label.name, header, image_path(folder / RECORD, header.image))
    return dataclasses.replace(unreadable, problem="Git LFS pointer" if _lfs_pointer(folder) else "damaged")


def reference_of(
    folder: Path, name: str | None, seen: Screen | Header, image: Path, replaced: bool = False
) -> Reference:
    return Reference(
        folder.name,
        seen.target,
        name,
        view_of(seen),
        seen.time,
        image,
        replaced=replaced,
        url=seen.url,
        browser=seen.browser,
        fonts=seen.fonts,
        varying=seen.varying,
    )


def described(target: str, name: str | None, view: str, platform: str) -> str:
    view += f", on {platform}" if platform else ""
    return printable(target) + (f" named {quoted(name, 200)}" if name else "") + f" ({printable(view)})"
