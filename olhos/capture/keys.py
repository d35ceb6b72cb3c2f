"""Key names to the events that a keyboard would send."""

from __future__ import annotations

import re

from olhos.capture.cdp import Json
from olhos.errors import OlhosError
from olhos.plain import quoted

_MODIFIERS = {"alt": 1, "option": 1, "control": 2, "ctrl": 2, "meta": 4, "cmd": 4, "command": 4, "shift": 8}
_SHIFT = _MODIFIERS["shift"]
_KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
    "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46,
} | {f"F{number}": 111 + number for number in range(1, 13)}  # fmt: skip
_NAMES = {name.lower(): name for name in _KEY_CODES} | {
    "\n": "Enter", "\r": "Enter", "return": "Enter", "\t": "Tab", "esc": "Escape", "del": "Delete", "space": " ",
    "left": "ArrowLeft", "up": "ArrowUp", "right": "ArrowRight", "down": "ArrowDown",
}  # fmt: skip


def key_events(chord: str) -> tuple[Json, Json]:
    """The parameters of Input.dispatchKeyEvent for a key going down and coming up."""
    *held, name = re.split(r"(?<=\w)\+", chord)
    key = _NAMES.get(name.lower(), name)
    if (len(key) != 1 and key not in _KEY_CODES) or any(modifier.lower() not in _MODIFIERS for modifier in held):
        raise OlhosError(f"There is no key {quoted(chord)}: use a name such as Enter, Tab, ArrowDown or Control+a.")
    modifiers = sum({_MODIFIERS[modifier.lower()] for modifier in held})
    key = key.upper() if modifiers == _SHIFT and len(key) == 1 else key
    event: Json = {"key": key, "modifiers": modifiers}
    if key in _KEY_CODES:
        event |= {"code": key, "windowsVirtualKeyCode": _KEY_CODES[key]}
    elif key.isascii() and (key.isalnum() or key == " "):
        code = "Space" if key == " " else f"Digit{key}" if key.isdigit() else f"Key{key.upper()}"
        event |= {"code": code, "windowsVirtualKeyCode": ord(key.upper())}
    if key.lower() == "a" and modifiers in (_MODIFIERS["control"], _MODIFIERS["meta"]):
        event["commands"] = ["selectAll"]  # on macOS a key event alone runs no editing command
    text = "" if modifiers & ~_SHIFT else "\r" if key == "Enter" else "" if key in _KEY_CODES else key
    return event | {"type": "keyDown" if text else "rawKeyDown", "text": text}, event | {"type": "keyUp"}
