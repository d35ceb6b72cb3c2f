"""Where the secrets of a text and of a screen are."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from olhos.privacy.captions import captioned_secrets
from olhos.privacy.fields import are_level, content, secret_cells, secret_fields
from olhos.privacy.names import NAME
from olhos.privacy.shapes import STAND_IN, Span, shaped_like_secrets, stand_in
from olhos.privacy.urls import BLANK, secrets_in_urls
from olhos.screen import Region, Screen

_OWN_WORDS = 6  # characters: a shorter secret may well stand elsewhere on the page as something else
_MOST_ECHOED = 100  # secrets, those of fields first, that are also sought where nothing marks them
_TYPED = ("textbox", "select")
_CELLS = ("cell", "columnheader")


@dataclass
class Secrets:
    stand_ins: dict[str, str] = field(default_factory=dict)  # by the secret
    contents: dict[int, str] = field(default_factory=dict)  # what is left of a region's text or value, by its id
    common: set[str] = field(default_factory=set)  # short ones that the page also has as something else


def spans_in(text: str) -> list[Span]:
    """In order, and apart."""
    return _merged(text, [*shaped_like_secrets(text), *secrets_in_urls(text), *captioned_secrets(text)])


def replaced(text: str, spans: Iterable[Span], known: Mapping[str, str] | None = None) -> str:
    parts, done = [], 0
    for start, end in spans:
        secret = text[start:end]
        parts += [text[done:start], (known or {}).get(secret) or stand_in(secret)]
        done = end
    return "".join(parts) + text[done:]


def secrets_of(screen: Screen) -> Secrets:
    """Found once for each screen."""
    if "secrets" not in vars(screen):
        vars(screen)["secrets"] = _find(screen)
    found: Secrets = vars(screen)["secrets"]
    return found


def is_distinctive(secret: str) -> bool:
    """Whether it can be taken for the secret wherever it stands. The password "password" is also a label."""
    return len(secret) >= _OWN_WORDS and (len(secret) > 12 or not secret.isalpha())


def _find(screen: Screen) -> Secrets:
    # What lies hidden is listed after the rest, and its caption may be hidden with it or not.
    leaves = [r for part in (screen.regions, screen.hidden) for r in part if r.text or r.role in _TYPED]
    found = _in_fields(screen, leaves)
    found.stand_ins = dict.fromkeys(filter(is_distinctive, screen.credentials), STAND_IN) | found.stand_ins
    pieces = [_joint(before, region) + content(region) for before, region in zip((None, *leaves), leaves, strict=False)]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    places = [(end - len(content(region)), end) for region, end in zip(leaves, ends, strict=True)]
    spans = [*spans_in(text), *(places[at] for at in secret_cells(screen, leaves))]
    for start, end in spans:
        found.stand_ins.setdefault(text[start:end], stand_in(text[start:end]))
    found.common = _common_words(found.stand_ins, leaves)
    spans += _repeats(found, text, places)
    spans = _merged(text, spans)
    for at, parts in _by_place(spans, places):
        own = content(leaves[at])
        for part in (own[start:end] for start, end in parts if end - start >= _OWN_WORDS):
            found.stand_ins.setdefault(part, stand_in(part))
        found.contents.setdefault(leaves[at].id, replaced(own, parts, found.stand_ins))
    # Of a secret that is split into parts too short for a digest, the last part has that of the whole.
    last_parts = {end: region.id for (_, end), region in zip(places, leaves, strict=True) if region.text}
    for start, end in spans:
        if end in last_parts and found.contents.get(last_parts[end]) == STAND_IN:
            found.contents[last_parts[end]] = found.stand_ins.get(text[start:end], STAND_IN)
    return found


def _repeats(found: Secrets, text: str, places: Sequence[Span]) -> Iterator[Span]:
    """Where a secret stands again, with nothing to mark it as one."""
    echoed = [each for each in found.stand_ins if is_distinctive(each) or (each.isalpha() and each not in found.common)]
    for secret in echoed[:_MOST_ECHOED]:
        yield from (again.span() for again in _standing_alone(secret).finditer(text))
    # A short code is taken for itself only where it is all that an element says, as on the picture of a card.
    codes = {secret for secret in found.stand_ins if secret.isdigit() and len(secret) >= 3}
    yield from (place for place in places if text[place[0] : place[1]] in codes)


def _common_words(secrets: Iterable[str], leaves: Sequence[Region]) -> set[str]:
    labels = " ".join(f"{region.label} {region.placeholder}" for region in leaves).casefold()
    words = [secret for secret in secrets if secret.isalpha() and not is_distinctive(secret)]
    return {word for word in words if len(word) < 4 or word.casefold() in labels or NAME.search(word)}


def _in_fields(screen: Screen, leaves: Sequence[Region]) -> Secrets:
    found = Secrets()
    for fields, kind in secret_fields(screen, leaves):
        parts = [content(region) for region in fields]
        for secret in (*parts, " ".join(parts)):
            # A password is chosen by a person, who may use it elsewhere, so nothing is kept to try guesses on.
            found.stand_ins[secret] = STAND_IN if kind == "password" else stand_in(secret)
        found.contents |= {region.id: found.stand_ins[content(region)] for region in fields}
        if len(fields) > 1:
            found.contents[fields[-1].id] = found.stand_ins[" ".join(parts)]
    found.stand_ins = {secret: each for secret, each in found.stand_ins.items() if secret.strip("• ")}
    return found


def _by_place(spans: Iterable[Span], places: Sequence[Span]) -> Iterator[tuple[int, list[Span]]]:
    """The parts of the spans that lie in each place, counted from its start."""
    starts, ends = [start for start, _ in places], [end for _, end in places]
    inside: dict[int, list[Span]] = defaultdict(list)
    for start, end in spans:
        for at in range(bisect_right(ends, start), bisect_right(starts, end - 1)):
            if (first := max(start, starts[at])) < (last := min(end, ends[at])):
                inside[at].append((first - starts[at], last - starts[at]))
    yield from inside.items()


def _standing_alone(secret: str) -> re.Pattern[str]:
    return re.compile(rf"{re.escape(secret)}(?<![^\W_].{{{len(secret)}}})(?![^\W_])", re.DOTALL)


def _merged(text: str, spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if text.startswith((STAND_IN, BLANK), start) or text.endswith((STAND_IN, BLANK), 0, start):
            continue
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _joint(before: Region | None, region: Region) -> str:
    """A secret may be split among the elements of one line, but not among cells."""
    if region.joined:
        return ""
    if not before or region.role in _CELLS or not (content(before)[-1:] + content(region)[:1]).isdigit():
        return "\n"
    return " " if before.parent == region.parent and are_level(before.box, region.box) else "\n"
