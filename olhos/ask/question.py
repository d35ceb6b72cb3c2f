"""From targets and a question to an Answer: the limits, the cache and the boxes."""

import base64
import hashlib
import io
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from olhos.ask.answer import Answer, Mark
from olhos.capture.options import Target
from olhos.endpoint import Endpoint
from olhos.errors import OlhosError
from olhos.look.drawing import draw
from olhos.look.places import from_corners_1000
from olhos.screen import Screen, to_png
from olhos.store.archive import Archive
from olhos.store.lists import read_list, write_list

MAX_IMAGES = 4
MAX_IMAGE_BYTES = 10 * 2**20
MAX_IMAGE_SIDE = 8_000  # pixels; Anthropic's endpoint refuses more
MAX_QUESTION = 8_000
MAX_ANSWER = 32_000
MAX_RUNS = 9
_MAX_BOXES = 100
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_BOXES_PROMPT = (
    '\n\nReply with JSON alone: {"answer": "your answer", "boxes": [{"image": 1, "label": "what is there", '
    '"box": [left, top, right, bottom]}]}. Images count from 1. Coordinates run from 0 to 1000 across and down.'
)


class _AnsweredBox(BaseModel):
    image: int = 1
    label: str = ""
    box: tuple[float, float, float, float]


class _Boxed(BaseModel, coerce_numbers_to_str=True):
    answer: str
    boxes: list[Any] = []


def ask(
    targets: Sequence[Target],
    capture: Callable[[Target], Screen],
    question: str,
    endpoint: Endpoint,
    archive: Archive,
    boxes: bool,
    runs: int,
) -> Answer:
    _check_limits(targets, question, runs)
    screens = tuple(map(capture, targets))
    if blank := next((screen for screen in screens if screen.is_blank), None):
        raise OlhosError(f"{blank.target} is blank, and a model would make something up: check that it has loaded.")
    prompt = question.strip() + (_BOXES_PROMPT if boxes else "")
    content = cache(lambda: [*map(_image_part, screens), {"type": "text", "text": prompt}])
    replies, cached, truncated = [], True, False
    for run in range(runs):
        key = json.dumps([endpoint.address, endpoint.model, [screen.digest for screen in screens], prompt, run])
        path = archive.folder / "answers" / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        if stored := read_list(path):
            replies.append(stored[0])
            continue
        reply, cut = endpoint.complete([{"role": "user", "content": content()}])
        cut |= len(reply) > MAX_ANSWER
        replies.append(reply[:MAX_ANSWER])
        cached, truncated = False, truncated or cut
        if not cut:  # half an answer is worth asking for again
            write_list(path, [reply])
    if not boxes:
        return Answer(tuple(replies), endpoint.model, cached, truncated, None, (), screens)
    parsed = [_parse(reply) for reply in replies]
    marks = tuple(_marks(parsed[0].boxes[:_MAX_BOXES], screens))
    svgs = tuple(
        draw(screen, shown, archive)
        for number, screen in enumerate(screens, 1)
        if (shown := [(mark.box, mark.label) for mark in marks if mark.image == number])
    )
    return Answer(tuple(each.answer for each in parsed), endpoint.model, cached, truncated, marks, svgs, screens)


def _check_limits(targets: Sequence[Target], question: str, runs: int) -> None:
    if not 1 <= len(targets) <= MAX_IMAGES:
        raise OlhosError(f"There are {len(targets)} targets: give from 1 to {MAX_IMAGES}, and then the question.")
    if not 0 < len(question.strip()) <= MAX_QUESTION:
        raise OlhosError(f"The question has {len(question.strip()):,} characters: write from 1 to {MAX_QUESTION:,}.")
    if not 1 <= runs <= MAX_RUNS:
        raise OlhosError(f"Cannot ask {runs} times: give from 1 to {MAX_RUNS} runs.")
    for number, target in enumerate(targets, 1):
        size = len(target) if isinstance(target, bytes) else 0
        if isinstance(target, str | os.PathLike) and str(target).lower().endswith(_IMAGE_SUFFIXES):
            with suppress(OSError, ValueError):  # the capture reports a missing file
                size = os.stat(target).st_size  # noqa: PTH116
        if size > MAX_IMAGE_BYTES:
            raise OlhosError(f"Image {number} is over 10 MiB ({size:,} bytes): crop it or scale it down.")


def _image_part(screen: Screen) -> dict[str, Any]:
    image, data, kind = screen.image, screen.png, "png"
    if max(image.size) > MAX_IMAGE_SIDE:
        (image := image.copy()).thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
        data = to_png(image)
    if len(data) > MAX_IMAGE_BYTES:  # a photograph grows several times over as a PNG
        image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
        data, kind = jpeg.getvalue(), "jpeg"
    if len(data) > MAX_IMAGE_BYTES:
        raise OlhosError(f"The capture of {screen.target} is over 10 MiB: capture a part of it, or at a lower scale.")
    return {"type": "image_url", "image_url": {"url": f"data:image/{kind};base64,{base64.b64encode(data).decode()}"}}


def _parse(reply: str) -> _Boxed:
    """Models wrap JSON in fences and prose, or ignore the request: the text is still an answer."""
    with suppress(ValidationError):
        parsed = _Boxed.model_validate_json(reply[reply.find("{") : reply.rfind("}") + 1])
        return parsed if parsed.answer.strip() else _Boxed(answer=reply, boxes=parsed.boxes)
    return _Boxed(answer=reply)


def _marks(boxes: Sequence[Any], screens: Sequence[Screen]) -> Iterator[Mark]:
    for raw in boxes:
        with suppress(ValidationError):
            given = _AnsweredBox.model_validate(raw)
            left, top, right, bottom = given.box
            if 1 <= given.image <= len(screens) and 0 <= left < right <= 1000 and 0 <= top < bottom <= 1000:
                box = from_corners_1000(given.box, screens[given.image - 1])
                yield Mark(given.image, given.label, box, tuple(map(round, given.box)))
