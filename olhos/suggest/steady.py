"""Texts that will be the same on the next run: none that comes from a clock, and no id."""

from __future__ import annotations

import re

from olhos.values import dates_in, folded, words_of

_UNIT = (
    r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?|mos?|months?|y|yrs?|years?"
    r"|ms|seg|segundos?|minutos?|horas?|dias?|semanas?|mes|meses|anos?)"
)
_CLOCK = re.compile(
    rf"\d\s*{_UNIT}\b|\d:\d\d|\b(?:19|20)\d\d\b|\d\s*[ap]\.?m\b|\b(?:ago|atras|just now|agora|today|yesterday|tomorrow"
    r"|tonight|hoje|ontem|amanha|good (?:morning|afternoon|evening)|bom dia|boa (?:tarde|noite)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:segunda|terca|quarta|quinta|sexta)-feira|sabado|domingo"
    r"|january|february|march|april|june|july|august|september|october|november|december"
    r"|janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro)\b"
)
_ID_WORD = r"(?:id|uuid|no|n[oº°]|number|numero|ref|reference|order|pedido|invoice|ticket|build|version|versao|commit)"
_ID = re.compile(
    rf"#\s*\w*\d|\b{_ID_WORD}\b\W*\d|(?<![\d.,$€£])\d{{5,}}(?![.,]?\d)|\d+\.\d+\.\d+"
    r"|\b(?=[a-z_-]*\d)(?=[\d_-]*[a-z])[a-z\d_-]{5,}\b"  # letters and digits in one word
)
# A chart's axis and a calendar's columns move with the date.
_PERIOD = re.compile(
    r"jan|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dez"
    r"|mon?|tue?|wed?|thu?|fri?|sat?|sun?|seg|ter|qua|qui|sex|sab|dom"
)
_ID_CAPTION = re.compile(rf"\b{_ID_WORD}\W*$|^(?:#|{_PERIOD.pattern})$")


def is_steady(text: str, caption: str = "") -> bool:
    """`caption` is what the text is the value of: under "ID", a 7 is an id."""
    plain = folded(text)
    if any(map(str.isdigit, plain)) and _ID_CAPTION.search(folded(caption)):
        return False
    has_a_moment = dates_in(text) or any(atom.value and atom.value.type in ("date", "time") for atom in words_of(text))
    return not (has_a_moment or _PERIOD.fullmatch(plain) or _CLOCK.search(plain) or _ID.search(plain))
