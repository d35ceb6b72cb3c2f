"""Text fields: value, placeholder, disabled, read-only, required, masked, and invalid with a message."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from .page import Fact, Page, Scene, all_controls, dealt, each_control, either_way, presence, quoted

# A label, a value and a near miss of it.
ENTRIES = (
    ("First name", "Mariana", "Marina"),
    ("Surname", "Okafor", "Okafor-Reid"),
    ("Email", "ines@example.com", "ines@example.org"),
    ("Company", "Harbour Tools", "Harbour Tools Ltd"),
    ("Street", "12 Mill Lane", "21 Mill Lane"),
    ("Town", "York", "New York"),
    ("Postcode", "LS1 4AP", "LS1 4PA"),
    ("Job title", "Engineer", "Senior Engineer"),
    ("Budget", "1,250.00", "12,500.00"),
    ("Balance", "40.00", "-40.00"),
    ("Quantity", "15", "150"),
    ("Website", "example.com/shop", "example.com/shops"),
    ("Coupon", "SPRING-10", "SPRING-100"),
    ("Start date", "3 May 2026", "3 May 2025"),
    ("Weight", "5 kg", "5 g"),
    ("Username", "tmoreau", "tmoreau2"),
)
NOTES = ("Leave the parcel at the door", "Do not leave the parcel at the door")
SEARCHES = ("Search orders", "Search people", "Filter by tag")
ERRORS = ("This value is already taken", "Check this entry and try again", "We could not verify this")


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    type: str = "text"
    placeholder: str = ""
    hint: str = ""
    error: str = ""
    disabled: bool = False
    readonly: bool = False
    required: bool = False

    @property
    def name(self) -> str:
        return self.label or self.placeholder

    @property
    def states(self) -> list[str]:
        flags = {"readonly": self.readonly, "required": self.required, "invalid": bool(self.error)}
        return [
            "filled" if self.value else "empty",
            "disabled" if self.disabled else "enabled",
            *(state if holds else f"not_({state})" for state, holds in flags.items()),
            "masked" if self.type == "password" else "not_(masked)",
        ]


def pages(random: Random, seed: int) -> tuple[Page, Page]:
    entries = random.sample(ENTRIES, 11)
    plain = [Field(label, value) for label, value, _ in entries]
    changed = [
        *(Field(label, near_miss) for label, _, near_miss in entries[:3]),
        replace(plain[3], value=""),
        replace(plain[4], value="", placeholder=plain[4].value),
        replace(plain[5], disabled=True),
        replace(plain[6], readonly=True),
        replace(plain[7], required=True),
        replace(plain[8], error=random.choice(ERRORS)),
        replace(plain[9], value=entries[9][2], hint="Shown on your invoices"),
        None,
    ]
    first, second = random.sample(SEARCHES, 2)
    pairs: list[tuple[object, object]] = [
        *zip(plain, changed, strict=True),
        (Field("Password", "plum-tree-42", "password"), Field("Password", "plum-tree-42")),
        (Field("Notes", NOTES[0], "textarea"), Field("Notes", NOTES[1], "textarea")),
        (Field("", placeholder=first), Field("", placeholder=second)),
    ]
    random.shuffle(pairs)
    return dealt("Edit customer", ("General", "Billing", "Shipping"), [either_way(random, *pair) for pair in pairs])


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    fields, others = seen.parts(Field), shown.parts(Field)
    yield from each_control("field", "field({})", fields, others)
    yield from all_controls("field", fields, others)
    section = next(iter(seen.sections))
    yield from all_controls("field", seen.parts(Field, section), shown.parts(Field, section), section)
    values = {field.name: field.value for field in others}
    for field in fields:
        if field.value and field.type != "password" and field.name in values:
            claim = f"the(field({quoted(field.name)}), equals({quoted(field.value)}))"
            yield Fact("field value", claim, values[field.name] == field.value)
    errors, other_errors = ({field.error: field.name for field in side if field.error} for side in (fields, others))
    yield from presence("field error", "error(says({}))", errors, other_errors)
    for error, name in errors.items():
        claim = f"exists(error(below(field({quoted(name)}))))"
        yield Fact("field error below", claim, other_errors.get(error) == name)
    if not errors:
        yield Fact("field error absent", "absent(error())", not other_errors)


FIELDS = Scene(pages, facts)
