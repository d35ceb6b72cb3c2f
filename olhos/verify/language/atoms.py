"""Text cut into words and values. Sentences and screens are cut alike, so that they can be compared."""

from __future__ import annotations

import operator
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

_CURRENCY = r"(?:r\$|us\$|[$€£¥₹])"
_ATOM = re.compile(
    rf"""(?P<email>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    |(?P<path>(?:https?://|(?<![\w/)])/(?=[a-z{{]))[\w/{{}}.:~%?=&-]*[\w}}])
    |(?P<date>(?<![\w.,])\d{{1,4}}(?P<mark>[/.-])\d{{1,2}}(?P=mark)\d{{1,4}}(?![\w]|[.,]\d))
    |(?P<time>(?<![\w.,])\d{{1,2}}(?::\d\d){{1,2}})
    |(?P<number>(?:(?<![\w%)])-)?(?:{_CURRENCY}\ ?-?)?(?<![^\W_])\d+(?:[.,]\d+)*(?:[km](?![^\W_]))?
        (?:\ ?(?:%|percent\b|por\ cento\b|dollars\b|euros\b|reais\b|[€£](?!\ ?\d)))?(?![^\W_]|[.,]\d))
    |(?P<word>[^\W_]+(?:(?<=\d)\.\d+)*)
    |(?P<stop>[.!?;,:&/©…])""",
    re.VERBOSE,
)
_CONTRACTIONS = (
    (r"\b(can't|cannot)", "can not"), (r"\bwon't", "will not"), (r"n't\b", " not"), (r"'re\b", " are"),
    (r"\bi'm\b", "i am"), (r"\b(there|it|that|here)'s\b", r"\1 is"), (r"'ve\b", " have"), (r"'ll\b", " will"),
)  # fmt: skip
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’ʼ´", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("−–‑", "-") | {"×": " x "}
)
_UNITS = {"percent": "%", "por cento": "%", "dollars": "$", "us$": "$", "euros": "€", "reais": "r$"}
COMPARE = {"=": operator.eq, ">": operator.gt, "<": operator.lt, ">=": operator.ge, "<=": operator.le}

ValueType = Literal["number", "money", "percent", "date", "time", "email", "path", "code"]


@dataclass(frozen=True, slots=True)
class Value:
    """Something that is either equal or not: no paraphrase stands for it."""

    type: ValueType
    amount: Decimal | tuple[int, ...] | str
    unit: str = ""

    def satisfies(self, wanted: Value, comparison: str = "=") -> bool:
        if isinstance(self.amount, Decimal) and isinstance(wanted.amount, Decimal):
            return wanted.unit in ("", self.unit) and bool(COMPARE[comparison](self.amount, wanted.amount))
        return comparison == "=" and (self.type, self.amount) == (wanted.type, wanted.amount)


@dataclass(frozen=True, slots=True)
class Atom:
    text: str  # in lower case
    value: Value | None = None
    stop: bool = False  # punctuation


def normalised(text: str) -> str:
    """Lower case, with one form for quotes, dashes and spaces."""
    parts = (unicodedata.normalize("NFKC", part) for part in text.translate(_LOOKALIKES).split("…"))
    return " ".join("…".join(parts).replace("\u200b", "").replace("\xad", "").casefold().split())


def atoms_of(text: str) -> list[Atom]:
    text = normalised(text)
    if "'" in text or "cannot" in text:
        for contraction, full in _CONTRACTIONS:
            text = re.sub(contraction, full, text)
    atoms = []
    for match in _ATOM.finditer(text):
        kind, piece = match.lastgroup, match[0]
        if any(map(str.isdigit, piece)) and "…" in text[max(0, match.start() - 1) : match.end() + 2]:
            atoms.append(Atom("…", stop=True))  # what is left of a number that was cut is not that number
        elif piece == "s" and text[match.start() - 1 : match.start()] == "'":
            atoms.append(Atom("'s", stop=True))
        else:
            atoms.append(Atom(piece, _value(kind, piece), stop=kind == "stop" and piece != "©"))
    return atoms


def _value(kind: str | None, text: str) -> Value | None:
    match kind:
        case "email":
            return Value("email", text)
        case "path":
            return Value("path", text)
        case "date" if "." in text and len(text.rpartition(".")[2]) < 4:
            return Value("code", text)  # a version
        case "date" | "time":
            return Value("date" if kind == "date" else "time", tuple(map(int, re.findall(r"\d+", text))))
        case "number":
            return _number(text)
    return Value("code", text) if kind == "word" and any(map(str.isdigit, text)) else None


def _number(text: str) -> Value:
    digits = re.findall(r"\d+(?:[.,]\d+)*[km]?", text)[0]
    unit = text.replace(digits, "").replace("-", "").strip()
    unit = _UNITS.get(unit, unit)
    factor = {"k": 1000, "m": 1_000_000}.get(digits[-1], 1)
    groups, marks = re.split("[.,]", digits.rstrip("km")), re.findall("[.,]", digits)
    # A mark before exactly three digits groups thousands, unless another mark does that already.
    decimal = bool(marks) and (len(groups[-1]) != 3 or groups[0] == "0" or len(set(marks)) > 1)
    whole = groups[:-1] if decimal else groups
    if any(len(group) != 3 for group in whole[1:]) or len(digits) > 40:
        return Value("code", text)
    amount = Decimal("".join(whole) + ("." + groups[-1] if decimal else "")) * factor
    return Value("percent" if unit == "%" else "money" if unit else "number", -amount if "-" in text else amount, unit)
