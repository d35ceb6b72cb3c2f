"""How a language writes values, from CLDR. Each table is built when a text first needs it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from olhos.values.text import keys_of, plain

if TYPE_CHECKING:
    from babel import Locale

# What a reading takes for granted, such as ("decimal", ",") or ("order", "dmy").
Assumptions = frozenset[tuple[str, str]]

_PREFIXES = {"nano": -3, "micro": -2, "milli": -1, "kilo": 1, "mega": 2, "giga": 3, "tera": 4, "peta": 5}  # of 1000
_JOINED = ("datetime_formats", "datetime_formats_relative")
_MULTIPLES = {
    "minute": ("second", Fraction(60)),
    "hour": ("second", Fraction(3600)),
    "day": ("second", Fraction(86400)),
    "week": ("second", Fraction(604800)),
    "year": ("month", Fraction(12)),
    "byte": ("bit", Fraction(8)),
    "centimeter": ("meter", Fraction(1, 100)),
}
# The units that screens show. The symbols of the rest, such as "st", "at" and "pt", mostly mean something else.
_COMMON_UNIT = re.compile(
    r"(?!volume-mega|length-milliinch|angle)\w+-(?:square-|cubic-)?(?:nano|micro|milli|centi|kilo|mega|giga|tera|peta)?"
    r"(?:bit|byte|second|minute|hour|day|week|month|year|meter|inch|foot|mile|gram|pound|ounce|liter|watt|hertz|volt"
    r"|ampere|calorie|celsius|fahrenheit|pixel|percent|permille)(?:-hour|-per-hour|-per-second)?"
)


class Unit(NamedTuple):
    base: str  # such as "length-meter" or "currency-EUR"; empty for a bare number
    scale: Fraction = Fraction(1)
    binary_scale: Fraction | None = None  # where a kilo may be 1024


def _unit(name: str) -> Unit:
    category, _, base = name.partition("-")
    prefix = next((each for each in _PREFIXES if base.startswith(each)), "")
    power, base = _PREFIXES.get(prefix, 0), base.removeprefix(prefix)
    base, scale = _MULTIPLES.get(base, (base, Fraction(1)))
    binary = scale * 1024**power if category == "digital" and power else None
    return Unit(f"{category}-{base}", scale * Fraction(1000) ** power, binary)


def spelling(text: str) -> str:
    """The key of a name in these tables: without spaces or abbreviating points, in its own letter case."""
    return re.sub(r"[\s.॰]", "", plain(text))


def _literals(pattern: str, after: str = "(?!)") -> list[str]:
    """The words that stand between the fields of a date pattern, or after the last of some fields."""
    from babel.dates import tokenize_pattern

    words: list[str] = []
    for kind, value in tokenize_pattern(pattern):
        if kind == "field" and re.match(after, value[0]):
            words.clear()
        elif kind == "chars" and any(map(str.isalpha, word := plain(str(value)).strip(" ,."))):
            words.append(word)
    return words


class Notation:
    """That of a page's language. English is understood on every page, and so are Portuguese dates."""

    def __init__(self, locale: Locale | None) -> None:
        self._own = locale
        self._locales = [_locale("en_GB"), _locale("en"), *([locale] if locale else [])]  # the later wins

    @cached_property
    def marks(self) -> tuple[str, str]:
        """Its decimal and grouping marks."""
        symbols = self._own.number_symbols["latn"] if self._own else defaultdict(str)
        return symbols["decimal"], symbols["group"]

    @cached_property
    def short_date(self) -> str:
        return str(self._own.date_formats["short"].pattern) if self._own else ""

    @cached_property
    def order(self) -> str:
        """Of day, month and year, as in "dmy"."""
        return "".join(dict.fromkeys(re.findall("[dmy]", re.sub("'.*?'", "", self.short_date).lower())))

    @cached_property
    def assumes(self) -> Assumptions:
        return frozenset({("decimal", self.marks[0]), ("order", self.order)} if self._own else ())

    @cached_property
    def currencies(self) -> dict[str, str]:
        """Codes by their symbols. A sign that several share, as "$", stands for itself unless the language has it."""
        symbols: Any = _locale("en").currency_symbols
        found = {code: code for code in symbols} | {"US$": "USD", "JP¥": "JPY"}
        for code, sign in symbols.items():
            is_shared = len(sign) == 1 and sum(each.endswith(sign) for each in symbols.values()) > 1
            found[spelling(sign)] = sign if is_shared else code
        own: Any = self._own.currency_symbols if self._own else {}
        return found | {spelling(sign): code for code, sign in own.items()}

    @cached_property
    def currency_names(self) -> dict[str, str]:
        return {
            spelling(name).casefold(): str(code)
            for locale in self._locales
            for code in _locale("en").currency_symbols
            for name in (
                locale.currencies.get(code, code),
                *locale._data["currency_names_plural"].get(code, {}).values(),
            )
            if name != code
        }

    def may_share(self, sign: str, code: str) -> bool:
        """Whether a currency may be written with this sign somewhere."""
        symbol: str = _locale("en").currency_symbols.get(code, code)
        return symbol == code or symbol.endswith(sign)

    @cached_property
    def _magnitudes(self) -> dict[str, int]:
        found = {}
        for locale in self._locales:
            formats = (forms for width in locale.compact_decimal_formats.values() for forms in width.values())
            for size, form in (pair for forms in formats for pair in forms.items()):
                if match := re.fullmatch(r"(0+)([^0;]+)", form.pattern.replace("'", "")):
                    found[spelling(match[2])] = int(size) // 10 ** (len(match[1]) - 1)
        return found

    def magnitude(self, name: str) -> int | None:
        """Of "K", "million" or "万". A single letter's case counts, but for that of k."""
        names = [name, name.lower(), name.title()] if len(name) > 1 or name in "kK" else [name]
        return next((self._magnitudes[each] for each in names if each in self._magnitudes), None)

    @cached_property
    def _units(self) -> dict[str, dict[str, set[Unit]]]:
        found: dict[str, dict[str, set[Unit]]] = defaultdict(lambda: defaultdict(set))
        for locale in self._locales:
            # Babel formats units, and has no public way to list their patterns.
            for name, widths in locale._data["unit_patterns"].items():
                if _COMMON_UNIT.fullmatch(name):
                    for symbol in _suffixes(form for forms in widths.values() for form in forms.items()):
                        found[symbol.casefold()][symbol].add(_unit(name))
        return found

    def units(self, name: str, *, exactly: bool = False) -> set[Unit]:
        """What a symbol may stand for. "KG" is kg, and "gb" either GB or Gb."""
        spellings = self._units.get(name.casefold(), {})
        if name in spellings or exactly or len(name) == 1:
            return spellings.get(name, set())
        if alike := [each for each in spellings if name[0] == "K" and each[1:] == name[1:]]:
            return spellings[alike[0]]
        is_styled = name.isupper() or name.islower() or (name.istitle() and (len(name) > 2 or name[0] != "M"))
        return set().union(*spellings.values()) if is_styled else set()

    @cached_property
    def _date_locales(self) -> list[Locale]:
        return [_locale("pt"), *self._locales]

    @cached_property
    def months(self) -> dict[str, int]:
        return {name: number for locale in self._date_locales for name, number in _names(locale.months)}

    @cached_property
    def foreign_months(self) -> set[str]:
        """Abbreviations such as "out" and "set", which on this page are likelier to be words."""
        own = {name for locale in self._locales for name, _ in _names(locale.months)}
        return {name for name in self.months if len(name) <= 3} - own

    @cached_property
    def weekdays(self) -> dict[str, int]:
        return {name: number for locale in self._date_locales for name, number in _names(locale.days)}

    @cached_property
    def periods(self) -> dict[str, int]:
        """The hours that "AM" and "PM" add."""
        tables = [table for locale in self._locales for table in locale.day_periods["format"].values()]
        names = {plain(table.get(half, "")): 12 * (half == "pm") for table in tables for half in ("am", "pm")}
        known = {name.casefold().rstrip("."): hours for name, hours in names.items() if name not in ("", "a", "p")}
        return {"a. m": 0, "p. m": 12} | known

    @cached_property
    def relative_days(self) -> set[tuple[str, ...]]:
        """Such as "yesterday" and "Monday"."""
        days = (locale._data["date_fields"]["day"].get("relative", {}).values() for locale in self._date_locales)
        return {keys_of(name) for names in (*days, self.weekdays) for name in names}

    @cached_property
    def date_words(self) -> set[str]:
        """Those inside a date, such as "de" and "年"."""
        patterns = (form.pattern for locale in self._date_locales for form in locale.date_formats.values())
        eras = [plain(self._own.eras["abbreviated"][1]).rstrip(".")] if self._own else []
        return {"of", *eras, *(word for pattern in patterns for word in _literals(pattern))}

    @cached_property
    def date_endings(self) -> set[str]:
        """Those that close one, such as "г" and "日"."""
        patterns = (form.pattern for form in self._locales[-1].date_formats.values())
        return {word for pattern in patterns for word in _literals(pattern, after="[dyM]")}

    @cached_property
    def time_endings(self) -> set[str]:
        """Such as "Uhr"."""
        locale = self._locales[-1]
        patterns = (locale.time_formats["short"].pattern, locale.datetime_skeletons["H"].pattern)
        return {word for pattern in patterns for word in _literals(pattern)}

    @cached_property
    def joining_words(self) -> set[str]:
        """Those between a date and its time, such as "at"."""
        tables = (each._data.get(key, {}) for each in self._date_locales for key in _JOINED)
        patterns = (re.sub(r"\{\d\}", "H", str(pattern)) for table in tables for pattern in table.values())
        return {"at", "as", *(word.casefold() for pattern in patterns for word in _literals(pattern))}

    @cached_property
    def has_dotted_times(self) -> bool:
        return "H.m" in self._locales[-1].time_formats["short"].pattern

    @cached_property
    def has_period_first(self) -> bool:
        return self._locales[-1].datetime_skeletons["hm"].pattern[0] in "aB"

    @cached_property
    def has_weekday_last(self) -> bool:
        return self._locales[-1].date_formats["full"].pattern[-1] in "Ec"


def _suffixes(forms: Iterable[tuple[str, Any]]) -> Iterator[str]:
    for plural, pattern in forms:
        if plural != "per" and isinstance(pattern, str) and pattern.startswith("{0}"):
            yield spelling(pattern[3:])


def _names(table: Any) -> Iterator[tuple[str, int]]:
    for context in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for number, name in table[context][width].items():
                yield plain(name).casefold().rstrip("."), number


@cache
def _locale(name: str) -> Locale:
    from babel import Locale

    return Locale.parse(name)


@lru_cache(maxsize=64)
def notation_of(language: str) -> Notation:
    """For a tag such as "pt-BR". What CLDR does not know is dropped from its end."""
    from babel import UnknownLocaleError

    parts = re.findall("[A-Za-z0-9]+", language)[:3]
    while parts and parts[0].lower() not in ("und", "root"):
        try:
            return Notation(_locale("_".join(parts)))
        except (UnknownLocaleError, ValueError):
            parts.pop()
    return Notation(None)
