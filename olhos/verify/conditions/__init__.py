"""The conditions, a file for each family."""

from olhos.verify.conditions import amounts, appearance, likeness, names, parts, places, usability, wording

FAMILIES = tuple(module.FAMILY for module in (amounts, appearance, likeness, names, parts, places, usability, wording))
