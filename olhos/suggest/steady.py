"""Texts that will be the same on the next run: none that comes from a clock, and no id."""

import re

from olhos.values import dates_in, folded, words_of

_PERIODS = r"(?:second|minute|hour|day|week|month|year|moment|segundo|minuto|hora|dia|semana|mes|mese|ano)s?"
_UNIT = rf"(?:{_PERIODS}|s|secs?|m|mins?|h|hrs?|d|w|wks?|mos?|y|yrs?|ms|seg)"
_CLOCK = re.compile(
    rf"\d\s*{_UNIT}\b|\b(?:an?|one|few|last|next|this|uma?|nest[ae]|proxim[ao]|ultim[ao]) {_PERIODS}\b|^now$"
    r"|\d:\d\d|\d\s*[ap]\.?m\b|\b(?:ago|atras|just now|agora|today|yesterday|tomorrow|morning|afternoon|evening"
    r"|tonight|hoje|ontem|amanha|bom dia|boa (?:tarde|noite)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:segunda|terca|quarta|quinta|sexta)-feira|sabado|domingo"
    r"|january|february|march|april|june|july|august|september|october|november|december"
    r"|janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro)\b"
)
_ID_WORD = (
    r"(?:id|uuid|no|n[oº°]|number|numero|ref|reference|code|codigo|order|pedido|booking|reserva|tracking|invoice|ticket"
    r"|build|version|versao|commit)"
)
_ID = re.compile(
    rf"#\s*\w*\d|\b{_ID_WORD}\b\W*\d|\d+\.\d+\.\d+"
    r"|(?<![\d.,$€£])\d{4,}(?![.,]?\d)"  # an amount of that size has separators; a year is no steadier
    r"|\b(?=[a-z_-]*\d)(?=[\d_-]*[a-z])[a-z\d_-]{5,}\b|\b[b-df-hj-np-tv-xz]{5,}\b"  # no word of any language
)
# A chart's axis and a calendar's columns move with the date.
_PERIOD = re.compile(
    r"jan|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dez"
    r"|mon?|tue?|wed?|thu?|fri?|sat?|sun?|seg|ter|qua|qui|sex|sab|dom"
)
_UNSTEADY_CAPTION = re.compile(
    rf"\b{_ID_WORD}\W*$|^(?:#|{_PERIOD.pattern})$|^{_PERIODS}\b"
    r"|\b(?:updated|modified|created|expires?|last seen|last login|atualizad|criad|expira)"
)


def is_steady(text: str, caption: str = "") -> bool:
    """`caption` is what the text is the value of: under "ID", a 7 is an id."""
    plain = folded(text)
    has_a_moment = dates_in(text) or any(atom.value and atom.value.type in ("date", "time") for atom in words_of(text))
    is_generated = _PERIOD.fullmatch(plain) or _CLOCK.search(plain) or _ID.search(plain)
    return not (has_a_moment or is_generated or _UNSTEADY_CAPTION.search(folded(caption)))
