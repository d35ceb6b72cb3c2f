"""One cause, one row: the entries of many screens, brought together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from olhos.plain import counted

_SEVERITIES = ("critical", "serious", "minor")  # the last word of an audit entry's label
_NEW = ("new", "renamed")  # these hide no regression


@dataclass(frozen=True)
class CauseGroup:
    job: str
    cause: str
    status: str  # "fail" if any of its entries fails its check, or else "note"
    label: str
    text: str
    extent: str  # "in 38 places on 7 screens"; of a change on one screen, that screen's title
    places: int
    members: tuple[tuple[int, int], ...]  # a section's index, and an entry's within it


def group_by_cause(sections: Sequence[Mapping[str, Any]]) -> list[CauseGroup]:
    """What fails before what does not, and the unique first: a regression is seldom on every screen."""
    members: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for at, section in enumerate(sections):
        for number, entry in enumerate(section["entries"]):
            if entry["status"] != "pass":
                # A finding that is accepted or tolerated has no place among failing ones of its kind.
                accepted = section["job"] == "audit" and entry["status"] == "note"
                members["accepted" if accepted else section["job"], entry["cause"]].append((at, number))
    titles = distinct_titles(sections)
    groups = [_group(sections, titles, found) for found in members.values()]
    return sorted(
        groups, key=lambda g: (g.status != "fail", g.label in _NEW, len(g.members), _severity(g.label), g.places)
    )


def distinct_titles(sections: Sequence[Mapping[str, Any]]) -> list[str]:
    """Each section's title, with its view if namesakes have other views, and its address if that is not enough."""
    views, targets = defaultdict(set), defaultdict(set)
    for section in sections:
        views[section["title"]].add(section["view"])
        targets[section["title"], section["view"], section["job"]].add(section["target"])

    def distinct(section: Mapping[str, Any]) -> str:
        title, view = section["title"], section["view"]
        marks = [view] * (len(views[title]) > 1) + [section["target"]] * (len(targets[title, view, section["job"]]) > 1)
        return f"{title} ({', '.join(marks)})" if marks else str(title)

    return [distinct(section) for section in sections]


def _group(sections: Sequence[Mapping[str, Any]], titles: Sequence[str], members: list[tuple[int, int]]) -> CauseGroup:
    entries = [sections[at]["entries"][number] for at, number in members]
    worst = min(entries, key=lambda entry: (entry["status"] != "fail", _severity(entry["label"])))
    first, places = sections[members[0][0]], sum(entry["places"] for entry in entries)
    screens = len({at for at, _ in members})
    is_spread = len(entries) > 1 and places > screens
    extent = f"in {places} places " * is_spread
    extent += f"on {titles[members[0][0]] if screens == 1 else counted(screens, 'screen')}"
    alike = len(entries) == 1 or (places == len(entries) and len({entry["text"] for entry in entries}) == 1)
    text = worst["text"] if alike else worst["cause"]
    return CauseGroup(
        first["job"], worst["cause"], worst["status"], worst["label"], text, extent, places, tuple(members)
    )


def _severity(label: str) -> int:
    """A change has no severity, and ranks with the worst."""
    word = label.rpartition(" ")[2]
    return _SEVERITIES.index(word) if word in _SEVERITIES else 0
