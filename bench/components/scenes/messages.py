"""Dialogs and toasts, and what toasts share with inline alerts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from .page import Fact, Page, Scene, each_control, either_way, presence, quoted

OUTCOMES = (
    ("Your changes were saved", "Your changes were not saved"),
    ("The invitation was sent", "The invitation could not be sent"),
    ("Payment accepted", "Payment declined"),
    ("The report is ready", "The report is unavailable"),
)
QUESTIONS = (
    ("Delete project", "Delete folder", "This removes 12 files for good.", "This removes 120 files for good."),
    ("Leave team", "Join team", "The owner will be told.", "The owner will not be told."),
    ("Renew plan", "Change plan", "You will pay $40.00 today.", "You will pay $400.00 today."),
)


@dataclass(frozen=True)
class Message:
    tone: str  # "success" or "error"
    text: str


class Alert(Message):
    pass


class Toast(Message):
    pass


@dataclass(frozen=True)
class Button:
    name: str
    disabled: bool = False

    @property
    def states(self) -> list[str]:
        return ["disabled" if self.disabled else "enabled"]


@dataclass(frozen=True)
class Dialog:
    title: str
    text: str
    buttons: tuple[Button, ...]
    open: bool = True


M = TypeVar("M", bound=Message)


def outcomes(random: Random, kind: type[M]) -> tuple[M, M]:
    good, bad = random.choice(OUTCOMES)
    return either_way(random, kind("success", good), kind("error", bad))


def message_facts(sort: str, kind: str, seen: Sequence[Message], shown: Sequence[Message]) -> Iterator[Fact]:
    yield from presence(sort, kind + "(says({}))", (one.text for one in seen), (one.text for one in shown))
    for tone in ("success", "error"):
        here, there = ([one.text for one in side if one.tone == tone] for side in (seen, shown))
        for text in here:
            yield Fact(f"{sort} {tone}", f"exists({tone}(says({quoted(text)})))", text in there)
        if not here:
            yield Fact(f"{sort} no {tone}", f"absent({tone}())", not there)


def pages(random: Random, seed: int) -> tuple[Page, Page]:
    """Two dialogs that differ, or a dialog against a toast. A closed dialog is still given to the library."""
    title, other_title, text, other_text = random.choice(QUESTIONS)
    toasts = outcomes(random, Toast)
    behind = [Button("Refresh"), Button("Continue")]
    buttons = (Button("Go back"), Button("Continue"), Button("Confirm"))
    one: list[object] = [*behind, Dialog(title, text, buttons)]
    if seed % 2:
        other = [*behind, Dialog(title, text, buttons, open=False), toasts[1]]
    else:
        one.append(toasts[0])
        other = [*behind, Dialog(other_title, other_text, (buttons[0], Button("Confirm", disabled=True))), toasts[1]]
    return Page("Workspace", {"Overview": one}), Page("Workspace", {"Overview": other})


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    dialogs, others = ([dialog for dialog in page.parts(Dialog) if dialog.open] for page in (seen, shown))
    toasts, other_toasts = seen.parts(Toast), shown.parts(Toast)
    for kind, here, there in (("dialog", len(dialogs), len(others)), ("toast", len(toasts), len(other_toasts))):
        yield Fact(f"{kind} count", f"count({kind}(), {here})", here == there)
        if here:
            yield Fact(f"{kind} exists", f"exists({kind}())", there > 0)
        else:
            yield Fact(f"{kind} absent", f"absent({kind}())", there == 0)
    yield from message_facts("toast", "toast", toasts, other_toasts)
    yield from presence("dialog", "dialog({})", (one.title for one in dialogs), (one.title for one in others))
    yield from presence("dialog text", "text({})", (one.text for one in dialogs), (one.text for one in others))
    for dialog in dialogs:
        said = any(other.text == dialog.text for other in others)
        yield Fact("dialog says", f"the(dialog(), says({quoted(dialog.text)}))", said)
        buttons = [button for other in others for button in other.buttons]
        yield from each_control("dialog button", "button({}, inside(dialog()))", dialog.buttons, buttons)


OVERLAYS = Scene(pages, facts)
