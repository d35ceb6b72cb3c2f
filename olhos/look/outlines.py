"""A screen as an indented outline, for a reader who cannot see the picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from olhos.capture.ocr import with_canvas_text
from olhos.colour import colour_name
from olhos.look.places import size_of
from olhos.plain import printable, quoted
from olhos.screen import PICTURE_ROLES, Box, Region, Screen
from olhos.store.archive import Archive
from olhos.store.notes import Notes

_MAX_TEXT = 400  # characters in a line of text; to_dict() has them all
_MAX_INDENT = 12
_MAX_HINTS = 4
_HAIRLINE = 2
_WRAPPERS = ("group", "item", "cell")
_CAPTIONED = ("button", "link", "tab", "option", "label")
_NEUTRAL = ("black", "grey", "white")
_UNSAID = frozenset({"italic", "underlined", "multiline"})


@dataclass(frozen=True)
class Item:
    depth: int
    role: str
    text: str
    label: str
    value: str | None
    placeholder: str
    hints: str  # of an icon with no label: words from its markup, which are not painted
    traits: tuple[str, ...]  # states, and colours other than black, grey and white
    box: Box

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "traits": list(self.traits), "box": self.box.to_list()}

    def __str__(self) -> str:
        parts = [self.role, quoted(self.text, _MAX_TEXT) if self.text else ""]
        for name in ("label", "value", "placeholder", "hints"):
            if said := getattr(self, name):
                parts.append(f"{name}={quoted(said, _MAX_TEXT)}")
        parts += [f"({', '.join(self.traits)})" if self.traits else "", f"at {self.box}"]
        return " " * min(self.depth, _MAX_INDENT) + " ".join(filter(None, parts))


@dataclass(frozen=True)
class Outline:
    """What is visible, in reading order."""

    items: tuple[Item, ...]
    notes: tuple[str, ...]
    screen: Screen = field(repr=False)

    @property
    def ok(self) -> bool:
        return True

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "capture": str(self.screen.path),
            "target": self.screen.target,
            "title": self.screen.title,
            "size": self.screen.box.to_list()[2:],
            "notes": list(self.notes),
            "regions": [item.to_dict() for item in self.items],
        }

    def __str__(self) -> str:
        screen = self.screen
        title = f" {quoted(screen.title)}" if screen.title else ""
        lines = [f"{printable(screen.target)}{title}, {size_of(screen)}. Capture: {screen.path}"]
        lines += (f"Note: {printable(note)}" for note in self.notes)
        if not self.items:
            lines.append("The screen is blank." if screen.is_blank else "No text or control was found in the picture.")
        return "\n".join([*lines, *map(str, self.items)])


def outline(screen: Screen, archive: Archive) -> Outline:
    return Outline(tuple(_items(with_canvas_text(screen))), tuple(Notes(archive).of(screen.digest)), screen)


def _items(screen: Screen) -> Iterator[Item]:
    # With each region: its depth, the nearest listed ancestor, and whether one of those was said to be dimmed.
    pending: list[tuple[Region, int, Region | None, bool]] = [(r, 0, None, False) for r in screen.children(None)[::-1]]
    while pending:
        region, depth, outer, dimmed = pending.pop()
        text, children = _folded(screen, region)
        traits = tuple(trait for trait in _traits(region, outer) if not (dimmed and trait == "dimmed"))
        if text or region.label or _is_worth_a_line(region, traits, children, outer):
            value = "•" if "secret" in region.states and region.value else region.value
            label, placeholder = "" if region.label == text else region.label, "" if value else region.placeholder
            hints = " ".join(region.hints[:_MAX_HINTS]) if region.role == "icon" and not label else ""
            yield Item(depth, region.role, text, label, value, placeholder, hints, traits, region.box)
            depth, outer = depth + 1, region
            dimmed = "dimmed" in region.states or (dimmed and region.role != "dialog")
        pending.extend((child, depth, outer, dimmed) for child in reversed(children))


def _folded(screen: Screen, region: Region) -> tuple[str, list[Region]]:
    """The text for a region's own line, and the children that are left to list."""
    children = screen.children(region)
    if region.role == "row" and children and all(_is_plain(screen, c) and not _traits(c, region) for c in children):
        return " | ".join(map(screen.text_of, children)), []
    if children and region.role not in PICTURE_ROLES and _is_plain(screen, region):
        return screen.text_of(region), []
    return region.text, children


def _is_plain(screen: Screen, region: Region) -> bool:
    """Whether it holds just one run of text, with nothing about a part that a single line would lose."""
    parts = screen.children(region)
    if region.role in _CAPTIONED and any(part.text for part in parts):
        parts = [part for part in parts if part.role != "icon" or part.label]  # beside a caption, it is decoration
    own = {"dimmed", *_traits(region, None)}
    return all(
        part.role == "text"
        and not screen.children(part)
        and own.issuperset(_traits(part, region))
        and part.box.y < parts[0].box.bottom
        for part in parts
    )


def _is_worth_a_line(region: Region, traits: tuple[str, ...], children: list[Region], outer: Region | None) -> bool:
    """A wrapper is listed where a person would see one: it is drawn, or it sets several things apart from others."""
    if region.role not in _WRAPPERS:
        return True
    if min(region.box.width, region.box.height) <= _HAIRLINE:
        return False
    if set(traits) - {"dimmed"} or region.style.shadow or region.style.picture:
        return True
    if region.role == "group" and not region.style.border:
        return len(children) > 1 and outer is not None and outer.role not in ("group", *_CAPTIONED)
    return len(children) != 1


def _traits(region: Region, outer: Region | None) -> tuple[str, ...]:
    covered = [f"{region.covered:.0%} covered"] if region.covered >= 0.05 else []
    return (*sorted(region.states - _UNSAID), *_colours(region, outer), *covered)


def _colours(region: Region, outer: Region | None) -> list[str]:
    style, said = region.style, []
    if style.filled and style.background and not (outer and outer.style.background == style.background):
        said.append((colour_name(style.background), "fill"))
    if style.color and (region.text or region.role == "icon"):
        said.append((colour_name(style.color), "text" if region.text else "glyph"))
    if style.border and not (style.background and colour_name(style.background) == colour_name(style.border)):
        said.append((colour_name(style.border), "border"))
    return [f"{name} {part}" for name, part in said if name not in _NEUTRAL]
