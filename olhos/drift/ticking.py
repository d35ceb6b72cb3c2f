"""Text that changes by itself: clocks and relative times, in English and Portuguese."""

from __future__ import annotations

import re
from collections.abc import Collection

_UNIT = (
    r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?|mos?|months?|y|yrs?|years?"
    r"|seg|segundos?|minutos?|horas?|dias?|semanas?|m[eê]s|meses|anos?)\b\.?"
)
_AMOUNT = r"(?:\d+|(?:a few|a couple of|several|an?|one|uma?|alguns|algumas|poucos)\s)"
_ABOUT = r"(?:(?:about|over|almost|less than|more than|cerca de|mais de|menos de)\s|[~<>]\s?)?"
_SPAN = rf"{_ABOUT}(?<![\w.,$]){_AMOUNT}\s*{_UNIT}(?:,?\s*\d+\s*{_UNIT})*"
_PAST = re.compile(
    rf"{_SPAN}\s*(?:ago|atrás)\b|\bhá\s+{_SPAN}|\b(?:just now|(?:a moment|moments|seconds) ago|agora mesmo)\b"
)
_PAST_WORD = re.compile(r"\b(?:now|today|yesterday|last (?:week|month|year)|agora|hoje|ontem)\b")
_COUNTDOWN = re.compile(rf"\b(?:in|em)\s+{_SPAN}|{_SPAN}\s+(?:left|remaining|restantes?)\b")
_CLOCK = re.compile(r"(?<![\d:.])([01]?\d|2[0-3]):([0-5]\d)(:[0-5]\d(?:[.,]\d+)?)?(?![\d:])(?:\s?[ap]\.?m\b\.?)?")
_MONTH = r"(?:jan|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dez)[a-zç]*\.?"
_DATE = re.compile(
    r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
    rf"|(?:\d{{1,2}}\s+(?:de\s+)?{_MONTH}|\b{_MONTH}\s+\d{{1,2}}(?:st|nd|rd|th)?)(?:,?\s+(?:de\s+)?\d{{4}})?)"
)
# Words that make a time the present one, and words that make it an appointment or a measurement.
_LIVE = re.compile(
    r"\b(?:updated|refresh|sync|generated|rendered|loaded|fetched|checked|saved|built|as of|now\b|clock|last\b"
    r"|(?:current|local|server|system) time|atualiza|gerad|sincroniza|agora|relógio|hora atual)"
)
_FIXED = re.compile(
    r"\b(?:due|deadline|depart|arriv|until|expir|schedul|meeting|appointment|deliver|eta\b|boarding|duration|average"
    r"|avg|prazo|vence|partida|chegada|término|reunião|entrega|duração"
    # These have other senses, and speak of a time only when they lead up to it.
    r"|(?:(?:start|begin|end|open|close)s?|lap|record|total|início|abre|fecha)"
    r"(?=\W*(?:\d|(?:at|on|in|by|from|time|date|today|tomorrow|às|em|hoje|amanhã)\b)))"
)
_TIME_HINTS = frozenset({"time", "clock", "date", "ago", "timeago", "timestamp"})


def only_time_passed(old: str, new: str, context: str = "", hints: Collection[str] = (), tabular: bool = False) -> bool:
    """Whether the passing of time explains all that differs. `context` and `hints` are of the text's neighbours."""
    old, new = old.casefold(), new.casefold()
    around = f"{context.casefold()} {old} {new}"
    fixed = bool(_FIXED.search(around))
    live = not fixed and (bool(_LIVE.search(around)) or "clock" in hints)
    if not fixed and not _TIME_HINTS.isdisjoint(hints) and re.fullmatch(_SPAN, old) and re.fullmatch(_SPAN, new):
        return True  # "3 mins" beside a clock icon
    patterns = [_PAST]
    # "Today" to "yesterday" is time passing, except of something due; "now" alone could be any word of a sentence.
    if not fixed and (_PAST.search(around) or "yesterday" in new or "ontem" in new):
        patterns.append(_PAST_WORD)
    if _counts_down(old, new):
        patterns.append(_COUNTDOWN)
    if not fixed and _clocks_tick(old, new, live, tabular):
        patterns += [_DATE, _CLOCK] if live else [_CLOCK]
    for pattern in patterns:
        old, new = pattern.sub("\0", old), pattern.sub("\0", new)
    return old == new


def _counts_down(old: str, new: str) -> bool:
    """A step of a tenth or of one is a countdown. "In 30 days" to "in 3 days" is news."""
    ours, theirs = _COUNTDOWN.search(old), _COUNTDOWN.search(new)
    if not ours or not theirs or re.sub(r"\d+", "", ours[0]) != re.sub(r"\d+", "", theirs[0]):
        return False
    before, after = ([int(number) for number in re.findall(r"\d{1,9}", found[0])] for found in (ours, theirs))
    minutes = re.search(r"\d\s*(?:s|m|sec|seg|min)(?:s?\b|ond|und|ut)", ours[0])
    return after < before and (bool(minutes) or before[0] - after[0] <= max(1, before[0] // 10))


def _clocks_tick(old: str, new: str, live: bool, tabular: bool) -> bool:
    changed = [(a, b) for a, b in zip(_CLOCK.findall(old), _CLOCK.findall(new), strict=False) if a != b]
    if live or not changed:
        return live and bool(_CLOCK.search(old))
    # Timetables and opening hours come in columns and ranges, and fall on five minutes; a clock seldom does.
    alone = not tabular and len(_CLOCK.findall(old)) == 1
    return all(a[2] or (alone and (int(a[1]) % 5 or int(b[1]) % 5)) for a, b in changed)
