"""Numbers, with their signs, magnitudes, currencies and units."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, TypeVar

from olhos.values.cldr import Assumptions, Notation, Unit, spelling
from olhos.values.text import Piece

_Meaning = TypeVar("_Meaning")
_LONGEST_FIGURE = 60  # characters
_LONGEST_NAME = 6  # pieces
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}")  # by thousands, or by lakhs
_THOUSANDS = re.compile(r"\d{3}(?:[.,]\d+)?")
_EXPONENT = re.compile(r"[eE]([+-]?\d{1,2})(?![\w.,])")
_RAISED_CENTS = re.compile(r"[⁰¹²³⁴-⁹]{2}(?![⁰¹²³⁴-⁹])")
BARE = Unit("")


@dataclass(frozen=True, slots=True)
class Amount:
    """One way to read a number."""

    figure: Fraction  # in the unit that it is written in
    unit: str = ""  # a Unit's base
    scale: Fraction = Fraction(1)
    assumes: Assumptions = frozenset()
    rounding: Fraction = Fraction(0)  # the step that one such as "1.2K" is rounded to
    digits: str = ""  # as written, with a plus if it has one

    @property
    def size(self) -> Fraction:
        return self.figure * self.scale

    @property
    def is_money(self) -> bool:
        return self.unit.startswith("currency-")

    @property
    def is_duration(self) -> bool:
        return self.unit.startswith("duration-")


class WrittenAmount(NamedTuple):
    first: int  # its pieces
    last: int
    core: tuple[int, int]  # the characters of its sign, figure and magnitude, no part of which says the same
    readings: tuple[Amount, ...]
    is_open: bool  # the language does not choose among the readings


class AmountReader:
    """Finds the amounts among some pieces of a plain text."""

    def __init__(self, text: str, pieces: Sequence[Piece], notation: Notation) -> None:
        self.text, self.pieces, self.notation = text, pieces, notation
        self.free = 0  # the first piece that no amount has taken

    def __iter__(self) -> Iterator[WrittenAmount]:
        for at, piece in enumerate(self.pieces):
            if at >= self.free and piece.kind == "figure" and (found := self._amount(at)):
                while longer := self._with_next_duration(found):
                    found = longer
                self.free = found.last + 1
                yield found

    def _key(self, at: int) -> str:
        return self.pieces[at].key if self.free <= at < len(self.pieces) else ""

    def _gap(self, at: int) -> str:
        """What stands before a piece."""
        return self.text[self.pieces[at - 1].end : self.pieces[at].start] if 0 < at < len(self.pieces) else " "

    def _is_glued(self, at: int) -> bool:
        """Whether a piece goes straight on from a figure or a word, as in "A17"."""
        before = self.text[max(0, self.pieces[at].start - 1) : self.pieces[at].start]
        return before.isascii() and before.isalnum()

    def _amount(self, at: int) -> WrittenAmount | None:
        digits, last = self._digits(at)
        first, sign, prefix = self._before(at)
        if prefix.base and digits.isdecimal() and (cents := _RAISED_CENTS.match(self.text, self.pieces[last].end)):
            last, digits = last + 2, f"{digits}.{unicodedata.normalize('NFKC', cents[0])}"
        if not (figures := _figures(digits)) or (first == at and self._is_glued(at)):
            return None
        if prefix.base.startswith("currency") and "," in digits and not (self.notation.assumes or self._gap(at)):
            figures = figures[:1]  # $1,999 is written as English writes it, with a comma between thousands
        last, factor = self._exponent(digits, last)
        core_end, last, endings = self._after(last, prefix)
        name = self.text[self.pieces[core_end].start : self.pieces[last].end].lstrip("0123456789., ")
        readings = [each for figure in figures for each in _with_endings(figure, endings, name)]
        first, last, signs = self._signs(first, last, sign, readings[0].is_money, has_cents=not digits.isdecimal())
        written = "+" * (sign == "+") + digits
        readings = [
            replace(each, figure=each.figure * direction * factor, assumes=each.assumes | assumes, digits=written)
            for each in readings
            for direction, assumes in signs
        ]
        is_negative = signs[-1][0] < 0
        start, end = first if is_negative else at, last if is_negative and sign != "-" else core_end
        core = self.pieces[start].start, self.pieces[end].end
        return WrittenAmount(first, last, core, tuple(readings), self._is_open(digits, endings[0][1]))

    def _digits(self, at: int) -> tuple[str, int]:
        """With the groups that spaces set apart."""
        digits, last = self._key(at), at
        if re.fullmatch(r"[1-9]\d{0,2}", digits):
            while self._key(last).isdecimal() and last - at < 8:
                if self._gap(last + 1) != " " or not _THOUSANDS.fullmatch(self._key(last + 1)):
                    break
                last += 1
                digits += " " + self._key(last)
        return digits, last

    def _exponent(self, digits: str, last: int) -> tuple[int, Fraction]:
        match = _EXPONENT.match(self.text, self.pieces[last].end)
        if not match or not re.fullmatch(r"[1-9](?:[.,]\d+)?", digits):
            return last, Fraction(1)
        return last + 2 + (match[1][0] in "+-"), Fraction(10) ** int(match[1])

    def _before(self, at: int) -> tuple[int, str, Unit]:
        """Where the amount starts, its sign, and the currency or per cent sign before its figure."""
        inner = self._key(at - 1) if self._key(at - 1) in ("+", "-") else ""
        first, unit = self._prefix(at - bool(inner))
        if unit.base and inner and not (self._gap(at) and self.pieces[at - 2].kind == "word"):
            return first, inner, unit
        first, unit = (first, unit) if unit.base and not inner else (at, BARE)
        sign = self._key(first - 1)
        if sign not in ("+", "-") or self._is_glued(first - 1):
            return first, "", unit
        # With a space after it, a dash is a sign only where it opens the text or follows a label's colon.
        opens = self.pieces[first - 1].start == 0 or ":" in self._gap(first - 1)
        is_range = first > 1 and not self._gap(first - 1) and self.pieces[first - 2].key not in "([=<>~≈"
        return (first - 1, sign, unit) if (opens or not self._gap(first)) and not is_range else (first, "", unit)

    def _prefix(self, end: int) -> tuple[int, Unit]:
        for first in range(max(self.free, end - 3), end):
            name = self.text[self.pieces[first].start : self.pieces[end - 1].end]
            unit = Unit("concentr-percent") if name == "%" and not self._gap(end) else self._currency(spelling(name))
            if unit and name[0] != "." and name[1:2] not in (" ", "\n") and not self._is_glued(first):
                return first, unit
        return end, BARE

    def _currency(self, name: str) -> Unit | None:
        is_sign = len(name) == 1 and unicodedata.category(name) == "Sc" and name != "¢"  # 50¢ is not more than 10
        code = self.notation.currencies.get(name, name * is_sign)
        return Unit(f"currency-{code}") if code else None

    def _suffix(self, last: int, meaning: Callable[[str], _Meaning | None]) -> tuple[int, _Meaning | None]:
        """The longest name that follows a piece, with its abbreviating point."""
        for end in range(min(last + _LONGEST_NAME, len(self.pieces) - 1), last, -1):
            name = self.text[self.pieces[last + 1].start : self.pieces[end].end]
            after = "" if self._gap(end + 1) else self._key(end + 1)[:1]
            is_cut = after in ("²", "³", "'") or (after.isdecimal() and self.pieces[end].kind == "symbol")  # 2 $10
            if name[0] != "." and ":" not in name and not is_cut and (found := meaning(spelling(name))):
                return end, found
        return last, None

    def _after(self, last: int, prefix: Unit) -> tuple[int, int, list[tuple[int, Unit]]]:
        """Where the magnitude ends, where the unit ends, and each magnitude and unit that they may be."""
        if self._key(last + 1) in (",", ".") and self._key(last + 2) == "-" and not self._gap(last + 2):
            last += 2  # 40,- has no cents
        sized, size = self._suffix(last, self.notation.magnitude) if self._gap(last + 1) != "\n" else (last, None)
        if prefix.base:
            coded, code = self._suffix(sized, self._currency)  # $40 CAD
            is_told = code and self._key(coded).isalpha() and self._may_be(prefix, code)
            return (sized, coded, [(size or 1, code)]) if code and is_told else (sized, sized, [(size or 1, prefix)])
        end, units = self._suffix(last, self._units)
        if size and sized >= end:
            rivals = [(1, unit) for unit in units or ()] if sized == end else []  # 5B is bytes or billions
            end, units = self._suffix(sized, self._units)
            return sized, end, [(size, unit) for unit in units or [BARE]] + (rivals if end == sized else [])
        return last, end, [(1, unit) for unit in units or [BARE]]

    def _may_be(self, sign: Unit, code: Unit) -> bool:
        name = code.base.partition("-")[2]
        return sign == code or (sign.base in ("currency-$", "currency-USD") and self.notation.may_share("$", name))

    def _units(self, name: str) -> list[Unit]:
        if currency := self._currency(name):
            return [currency]
        if units := self.notation.units(name):
            return sorted(units, key=str)
        code = self.notation.currency_names.get(name.casefold()) if not name.isascii() or len(name) > 3 else None
        return [Unit(f"currency-{code}")] if code else []

    def _signs(
        self, first: int, last: int, sign: str, is_money: bool, has_cents: bool
    ) -> tuple[int, int, list[tuple[int, Assumptions]]]:
        """Accounts write a loss in brackets, or with the minus last. Among words, those are prose."""
        none: Assumptions = frozenset()
        is_in_brackets = (self._key(first - 1), self._key(last + 1)) == ("(", ")")
        if not sign and is_in_brackets and self._is_all(first - 1, last + 1):
            either = [(-1, frozenset({("brackets", "loss")})), (1, frozenset({("brackets", "aside")}))]
            return first - 1, last + 1, [(-1, none)] if is_money else either
        if not sign and self._key(last + 1) == "-" and (is_money or has_cents) and self._is_all(first, last + 1):
            return first, last + 1, [(-1, none)]
        return first, last, [(-1 if sign == "-" else 1, none)]

    def _is_all(self, first: int, last: int) -> bool:
        before = self.text[max(0, self.pieces[first].start - 2) : self.pieces[first].start]
        return before in ("", ": ") and self.pieces[last].end == len(self.text)

    def _is_open(self, digits: str, unit: Unit) -> bool:
        """A mark that the language lacks settles nothing. Nor do three decimals of money: its `lang` may be wrong."""
        mark, (decimal, _) = digits[-4:-3], self.notation.marks
        if mark == decimal and unit.base.startswith("currency-"):
            from babel.numbers import get_currency_precision

            return get_currency_precision(unit.base.partition("-")[2]) != 3
        return mark in (".", ",") and mark not in self.notation.marks

    def _with_next_duration(self, found: WrittenAmount) -> WrittenAmount | None:
        """Parts in ever smaller units, as in 1 h 30 min, are one duration."""
        own = [each for each in found.readings if each.is_duration and each.figure >= 0]
        if not own or not self._key(found.last + 1).isdecimal():
            return None
        end, units = self._suffix(found.last + 1, self._units)
        count = int(self._key(found.last + 1)[:9])
        sums = tuple(
            Amount(each.size / unit.scale + count, each.unit, unit.scale)
            for each in own
            for unit in units or ()
            if unit.base == each.unit and count * unit.scale < each.scale and unit.scale < each.scale
        )
        return found._replace(last=end, readings=sums) if sums else None


def _with_endings(number: Amount, endings: Sequence[tuple[int, Unit]], name: str) -> Iterator[Amount]:
    """Under each magnitude and unit that a name may stand for."""
    for size, unit in endings:
        assumes = number.assumes | ({(name, f"{size} {unit}")} if endings[1:] else set())
        amount = Amount(number.figure * size, unit.base, unit.scale, assumes, number.rounding * size * (size > 1))
        if unit.binary_scale is None:
            yield amount
        else:
            yield replace(amount, assumes=assumes | {("kilo", "1000")})
            yield replace(amount, scale=unit.binary_scale, assumes=assumes | {("kilo", "1024")})


def _figures(digits: str) -> list[Amount]:
    """What some digits are worth under each decimal mark that makes sense of them."""
    found = []
    for mark in ".," if len(digits) <= _LONGEST_FIGURE else "":
        whole, _, decimals = digits.replace("٫", mark).partition(mark)
        grouping = set(whole) - set("0123456789")
        is_grouped = len(grouping) == 1 and ":" not in grouping and _GROUPED.fullmatch(re.sub(r"\D", "_", whole))
        if (is_grouped or not grouping) and (decimals.isdecimal() or not decimals):
            step = Fraction(1, 10 ** len(decimals))
            amount = Amount(int(re.sub(r"\D", "", whole + decimals)) * step, rounding=step)
            if not {".", ","} & set(digits):
                return [amount]
            found.append(replace(amount, assumes=frozenset({("decimal", mark)})))
    return found
