"""Values as Babel writes them in 20 locales: one value equals itself, and two are never equal."""

import random
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest
from babel import dates, numbers, units

from olhos.truth import NO, YES
from olhos.values import compare, holds_words, order_keys, same_text

LOCALES = "en_US en_GB en_IN pt_BR es_MX es fr de he it nl sv pl ru tr ar_EG hi ja ko zh_CN".split()
ROUNDS = 15


def some_number(draw, places):
    return Decimal(draw.choice([-1, 1, 1]) * draw.randrange(1, 10 ** draw.randint(1, 9))).scaleb(-places)


def near_numbers(draw, places):
    """The second is what a slip in reading would make of the first."""
    one = some_number(draw, places)
    return one, draw.choice([-one, one * 10, one * 1000, one + 1, one + Decimal(1).scaleb(-places)])


# Each gives two values, the ways in which the locale writes one, and how a claim may write it on any page.
def plain_numbers(draw, locale):
    ways = [
        lambda n: numbers.format_decimal(n, locale=locale),
        lambda n: numbers.format_decimal(n, locale=locale, group_separator=False),
        lambda n: numbers.format_decimal(n, locale=locale, numbering_system="default"),
    ]
    return near_numbers(draw, draw.randint(0, 3)), ways, float


def money(draw, locale):
    code = draw.choice(["USD", "EUR", "GBP", "BRL", "INR", "CAD", "CHF", "SEK"])
    ways = [
        lambda n: numbers.format_currency(n, code, locale=locale),
        lambda n: numbers.format_currency(n, code, locale=locale, format_type="accounting"),
        lambda n: numbers.format_currency(n, code, "#,##0.00 ¤¤", locale=locale),
    ]
    return near_numbers(draw, 2), ways, lambda n: f"{code} {n}"


def shares(draw, locale):
    return near_numbers(draw, 0), [lambda n: numbers.format_percent(n / 100, locale=locale)], lambda n: f"{n}%"


def quantities(draw, locale):
    unit, symbol = draw.choice([("mass-kilogram", "kg"), ("length-kilometer", "km"), ("digital-megabyte", "MB")])
    ways = [lambda n, size=size: units.format_unit(n, unit, size, locale=locale) for size in ("short", "long")]
    one = abs(some_number(draw, 1)) + 3  # Arabic writes one and two of a unit with no figure
    return (one, draw.choice([one * 10, one + 1])), ways, lambda n: f"{n} {symbol}"


def near_days(draw):
    one = date(1990, 1, 1) + timedelta(draw.randrange(16000))
    swapped = [one.replace(month=one.day, day=one.month)] if one.month != one.day <= 12 else []
    return one, draw.choice([*swapped, *(one + timedelta(days) for days in (1, -30, 365))])


def days(draw, locale):
    ways = [lambda d, size=size: dates.format_date(d, size, locale) for size in ("short", "medium", "long", "full")]
    return near_days(draw), ways, date.isoformat


def times(draw, locale):
    one = time(draw.randrange(24), draw.randrange(59))
    other = draw.choice([one.replace(hour=(one.hour + 1) % 24), one.replace(minute=one.minute + 1)])
    return (one, other), [lambda t: dates.format_time(t, "short", locale=locale)], lambda t: f"{t:%H:%M}"


def moments(draw, locale):
    one = datetime.combine(near_days(draw)[0], time(draw.randrange(24), draw.randrange(60)))
    ways = [lambda m, size=size: dates.format_datetime(m, size, locale=locale) for size in ("short", "medium")]
    return (one, one + timedelta(hours=draw.choice([12, -1, 24]))), ways, datetime.isoformat


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("kind", [plain_numbers, money, shares, quantities, days, times, moments])
def test_a_value_equals_itself_and_no_other(kind, locale):
    draw, language = random.Random(f"{kind.__name__} {locale}"), locale.replace("_", "-")
    for _ in range(ROUNDS):
        (one, other), ways, anywhere = kind(draw, locale)
        shown = draw.choice(ways)(one)
        for write in (draw.choice(ways), anywhere):
            assert compare("equals", shown, write(one), language) == YES, (shown, write(one))
            assert compare("equals", shown, write(other), language) == NO, (shown, write(other))
            assert compare("less_than", shown, write(other), language) == (YES if one < other else NO)
            assert compare("equals", shown, write(other)) != YES, (shown, write(other))
        # With no language, less is known, and nothing false.
        assert compare("equals", shown, anywhere(one)) != NO, (shown, anywhere(one))
        assert same_text(shown, draw.choice(ways)(other), language) != YES
        assert holds_words(f"Was: {shown}", shown, language) == YES, shown


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("kind", [plain_numbers, days, moments])
def test_keys_keep_the_order_of_values(kind, locale):
    draw = random.Random(f"{kind.__name__} {locale}")
    values = sorted({value for _ in range(6) for value in kind(draw, locale)[0]})
    for write in kind(draw, locale)[1]:
        ways = order_keys(list(map(write, values)), locale.replace("_", "-"))
        assert ways, list(map(write, values))
        assert all(keys == sorted(set(keys)) for keys in ways)


@pytest.mark.parametrize("locale", LOCALES)
def test_currencies_are_told_apart(locale):
    codes = ["USD", "CAD", "AUD", "HKD", "MXN", "BRL", "EUR", "GBP", "JPY", "CNY", "KRW", "ILS", "SEK", "NOK"]
    written = [numbers.format_currency(40, code, locale=locale) for code in codes]
    for code, shown in zip(codes, written, strict=True):
        answers = [compare("equals", shown, wanted, locale.replace("_", "-")) for wanted in written]
        assert answers == [YES if each == code else NO for each in codes], shown
