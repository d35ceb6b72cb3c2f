"""The few words of a page that say what a thing is, and the names of the signs that icons draw."""

from __future__ import annotations

import re

from olhos.perceive.page import Page
from olhos.perceive.things import Thing
from olhos.values import folded


def _any(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases})\b")


_ERRORS = r"errors?|erros?|err|exception|traceback"
ERROR = _any(_ERRORS)
FAULT = _any(
    rf"{_ERRORS}|fail(?:s|ed|ure)?|unsuccessful|wrong|could ?n.?t|unable|problem|"
    r"incorrect|invalid|not (?:valid|found|authori[sz]ed)|refused|declined|rejected|denied|forbidden|unauthori[sz]ed|"
    r"bad gateway|service unavailable|timed out|falh(?:a|ou)|nao foi possivel|"
    r"(?:errad|incorret|invalid|recusad|negad|rejeitad)[oa]s?"
)
DENIAL = _any(
    r"no(?!-)|not|never|cannot|\w+n.t|must|required|missing|expired|locked|taken|too|nao|nenhuma?|obrigatori[oa]|expir\w+"
)
REQUIRED = _any(r"required|mandatory|obrigatori[oa]")
WARNING = _any(r"warning|caution|atencao|cuidado")
SUCCESS = _any(r"success(?:ful|fully)?|succeeded|sucesso")
LOADING = re.compile(r"^\W*(?:loading|carregando|please wait|aguarde)\b")
NOTHING = re.compile(
    r"^[^\w$€£]*(?:(?:there (?:are|is)|you have|we found|sorry,) )?"
    r"(?:no(?!-)|0(?![.,:]\d| (?:of|de|selected)\b)|nothing|none|nenhuma?|nada|sem|nao ha)\b"
    r"|\b(?:is empty|esta vazi[oa]|not match any|no results|nao encontramos)\b"
)
PROMPT = re.compile(r"^[-–—]{2}|^[\s.…–—-]*$|^\W*(?:(?:select|choose|pick|please|selecion\w+|escolh\w+)\b)")
# The word in languages of which olhos knows no other. It can only raise a doubt.
FOREIGN_ERROR = re.compile(
    r"\b(?:fehler|erreur|errore|fout|fel|feil|fejl|virhe|b[lł][aą]d|chyba|hiba|eroare|hata|l[oỗ]i|kesalahan)"
    r"(?= ?[:!.]|$)|ошибк|помилк|σφ[αά]λμα|エラー|错误|錯誤|오류|خطأ|שגיאה|त्रुटि|ข้อผิดพลาด",
    re.IGNORECASE,
)
_LANGUAGES = ("", "en", "pt")  # those of the words above, and that of a page which names none
_SEAMS = re.compile(r"(?<=[a-z])(?=[A-Z])|_")  # in "TypeError" and "ERR_FAILED"
STEPS_BACK, STEPS_ON = _any(r"prev|previous|anterior"), _any(r"next|proxim[oa]|seguinte")
SEARCH = _any(r"search|buscar?|pesquisar?")
LOGO = _any(r"logo|logotipo")

# What each sign is called, and the words by which icon sets know it.
_SIGNS = {
    "search": "search magnifier magnify magnifying", "close": "close times x xmark cross dismiss no false",
    "tick": "check tick checkmark done yes true", "plus": "plus add", "minus": "minus", "trash": "trash delete bin",
    "edit": "edit pencil pen", "settings": "settings cog cogs gear", "bell": "bell notifications",
    "envelope": "envelope mail email", "user": "user users person account", "home": "home house",
    "menu": "hamburger burger bars", "cart": "cart basket bag", "heart": "heart favorite", "star": "star",
    "arrow": "arrow chevron caret angle", "download": "download", "upload": "upload", "print": "print printer",
    "share": "share", "copy": "copy clipboard", "reply": "reply", "refresh": "refresh sync reload", "filter": "filter",
    "sort": "sort", "calendar": "calendar", "clock": "clock", "padlock": "lock unlock locked unlocked padlock",
    "exclamation": "exclamation warning alert", "question": "question help", "info": "info", "eye": "eye",
    "phone": "phone", "paperclip": "paperclip attachment", "folder": "folder", "file": "file", "play": "play",
    "pause": "pause", "send": "send plane", "comment": "comment comments chat", "bookmark": "bookmark",
    "camera": "camera", "globe": "globe", "pin": "pin marker", "sun": "sun", "moon": "moon", "flag": "flag",
    "dollar": "dollar", "bulb": "bulb lightbulb", "logout": "logout", "save": "save floppy",
    **{brand: brand for brand in "facebook twitter github linkedin instagram youtube google pinterest apple".split()},
}  # fmt: skip
_SIGN_OF = {word: sign for sign, words in _SIGNS.items() for word in words.split()}
_CHARACTERS = {"close": "×✕✖✗✘❌xX", "tick": "✓✔✅☑", "star": "★☆⭐", "heart": "♥♡❤", "menu": "☰", "search": "🔍🔎",
               "plus": "+＋", "minus": "−", "exclamation": "⚠❗", "settings": "⚙", "bell": "🔔", "cart": "🛒",
               "trash": "🗑", "edit": "✎✏", "padlock": "🔒🔓", "envelope": "✉", "arrow": "←→‹›«»",
               "arrow up": "↑▲↗⬆▴", "arrow down": "↓▼↘⬇▾"}  # fmt: skip
_SIGN_OF_CHARACTER = {char: sign for sign, chars in _CHARACTERS.items() for char in chars}


def says(thing: Thing, cue: re.Pattern[str]) -> bool:
    return 0 < thing.texts <= 8 and found_in(thing.text, cue)


def is_foreign(page: Page) -> bool:
    return page.screen.language.lower().partition("-")[0] not in _LANGUAGES


def found_in(text: str, cue: re.Pattern[str]) -> bool:
    return cue.search(folded(_SEAMS.sub(" ", text))) is not None


def sign_of(thing: Thing) -> str:
    """What an icon, or a character that stands for one, is known to draw; empty where only its pixels can tell."""
    if text := thing.region.text:
        alone = len(text.rstrip("\ufe0f")) == 1 or not (text[0].isascii() or text[0] in "−×")
        return _SIGN_OF_CHARACTER.get(text[0], "") if alone else ""
    if thing.role not in ("icon", "image", "button") or thing.children or thing.box.height > 64:
        return ""
    sign = next((_SIGN_OF[word] for word in (*thing.region.hints, thing.region.label.lower()) if word in _SIGN_OF), "")
    ways = [way for way in ("up", "down", "left", "right") if sign == "arrow" and way in thing.hints]
    return " ".join([sign, *ways[:1]])
