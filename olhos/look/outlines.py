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
    traits: tuple[str, ...]  # states, and colours other than black, grey and white
    box: Box

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "traits": list(self.traits), "box": self.box.to_list()}

    def __str__(self) -> str:
        parts = [self.role, quoted(self.text, _MAX_TEXT) if self.text else ""]
        for name in ("label", "value", "placeholder"):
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
    pending: list[tuple[Region, int, Region | None]] = [(r, 0, None) for r in reversed(screen.children(None))]
    while pending:
        region, depth, outer = pending.pop()
        children, text = screen.children(region), region.text
        if region.role == "row" and children and all(_is_plain(screen, c) and not _traits(c, region) for c in children):
            children, text = [], " | ".join(map(screen.text_of, children))
        elif children and region.role not in PICTURE_ROLES and _is_plain(screen, region):
            children, text = [], screen.text_of(region)
        traits = _traits(region, outer)
        if region.role != "group" or text or region.label or _says_something(region, outer, children):
            secret = "secret" in region.states
            label = "" if region.label == text else region.label
            placeholder = "" if region.value else region.placeholder
            value = "•" if secret and region.value else region.value
            yield Item(depth, region.role, text, label, value, placeholder, traits, region.box)
            depth, outer = depth + 1, region
        pending.extend((child, depth, outer) for child in reversed(children))


def _is_plain(screen: Screen, region: Region) -> bool:
    """Whether it holds just one run of text, with nothing about a part that a single line would lose."""
    children = screen.children(region)
    return all(
        child.role == "text"
        and not screen.children(child)
        and set(_traits(child, region)) <= set(_traits(region, None))
        and child.box.y < children[0].box.bottom
        for child in children
    )


def _says_something(group: Region, outer: Region | None, children: list[Region]) -> bool:
    """A group is listed where a person would see one: it is drawn, or it sets several things apart from others."""
    style = group.style
    drawn = style.border or style.shadow or style.picture or _colours(group, outer)
    return bool(drawn) or (len(children) > 1 and outer is not None and outer.box != group.box)


def _traits(region: Region, outer: Region | None) -> tuple[str, ...]:
    inherited = outer.states & {"dimmed"} if outer else frozenset()
    covered = [f"{region.covered:.0%} covered"] if region.covered >= 0.05 else []
    return (*sorted(region.states - _UNSAID - inherited), *_colours(region, outer), *covered)


def _colours(region: Region, outer: Region | None) -> list[str]:
    style, said = region.style, []
    if style.filled and style.background and not (outer and outer.style.background == style.background):
        said.append((colour_name(style.background), "fill"))
    if style.color and (region.text or region.role == "icon"):
        said.append((colour_name(style.color), "text" if region.text else "glyph"))
    if style.border and not (style.background and colour_name(style.background) == colour_name(style.border)):
        said.append((colour_name(style.border), "border"))
    return [f"{name} {part}" for name, part in said if name not in _NEUTRAL]
