"""[tool.olhos.site] and a call's arguments, checked and in one form."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.settings import parse_viewport
from olhos.site.pages import View, matches
from olhos.sweep import parse_widths

Rules = dict[str, Any]  # the keys of `_PAGE_KEYS` that hold for one page

# The types that a key takes, and how to ask for them.
Kind = tuple[tuple[type, ...], str]
_TEXT: Kind = (str,), "a string in quotes"
_PATH: Kind = (str, os.PathLike), "a path in quotes"
_TEXTS: Kind = (str, list, tuple), "an array of strings"
_SWITCH: Kind = (bool,), "true or false"
_NUMBER: Kind = (int, float), "a number"
_COUNT: Kind = (int,), "a whole number above 0"
_TABLE: Kind = (Mapping,), 'a table, as in {name = "value"}'

_ADDING_UP = ("expect", "mask", "skip", "ignore_requests", "ignore_problems")
_PAGE_KEYS: dict[str, Kind] = {
    **dict.fromkeys(_ADDING_UP, _TEXTS),
    **dict.fromkeys(("within", "wait_for", "fail_on"), _TEXT),
    **dict.fromkeys(("full_page", "allow_status", "ignore_https_errors", "strict", "layout"), _SWITCH),
    **dict.fromkeys(("scale", "load_timeout"), _NUMBER),
    "widths": ((str, list, tuple), 'a range such as "320-1440"'),
    "headers": _TABLE,
    "cookies": ((Mapping, list), _TABLE[1]),
    "auth": ((str, list, tuple), '"user:${PASSWORD}"'),
    "storage_state": _PATH,
    "login": ((Mapping,), "a table with url and fill"),
}
_SITE_KEYS: dict[str, Kind] = {
    **_PAGE_KEYS,
    "source": ((*_PATH[0], list, tuple), "a URL or a path in quotes, or an array of addresses"),
    "name": _TEXT,
    **dict.fromkeys(("viewports", "schemes", "include", "exclude"), _TEXTS),
    **dict.fromkeys(("limit", "tabs"), _COUNT),
    "paths": ((Mapping,), 'a table for each pattern, as in [tool.olhos.site.paths."/admin/*"]'),
}
_LOGIN_KEYS: dict[str, Kind] = {**dict.fromkeys(("url", "submit", "wait_for"), _TEXT), "fill": _TABLE}
JOBS = ("drift", "audit", "health")
LOG_IN = ("headers", "cookies", "auth", "storage_state", "login")
_VARIABLE = re.compile(r"\$\{(\w+)}")
_MOST_TABS = 32


@dataclass(repr=False)
class SiteConfig:
    source: str | os.PathLike[str] | Sequence[str]
    root: Path  # of the source, if that is a relative path
    name: str | None
    views: tuple[View, ...]
    include: tuple[str, ...]
    exclude: tuple[str, ...]
    limit: int | None
    tabs: int
    rules: list[tuple[str, Rules]]  # by pattern; a later one adds to the earlier or overrules them
    is_configured_site: bool = True  # or else the patterns were written for another
    is_a_selection: bool = False  # the source is addresses in an argument, so it cannot tell of pages that went
    is_narrowed: bool = False  # an argument leaves pages out
    notes: list[str] = field(default_factory=list)
    secrets: set[str] = field(default_factory=set)

    def settle_on(self, site: str) -> None:
        """On one origin, a pattern that is a whole URL stands for its path. To exclude, any origin will do."""

        def local(pattern: str) -> str:
            return pattern[len(site) :] or "/" if f"{pattern}/".lower().startswith(f"{site}/") else pattern

        self.exclude = tuple(re.sub(r"^\w+://[^/]*", "", pattern) or "/" for pattern in self.exclude)
        self.include = tuple(map(local, self.include))
        self.rules = [(local(pattern), rules) for pattern, rules in self.rules]

    def wants(self, path: str) -> bool:
        return not self.excludes(path) and (not self.include or any(matches(each, path) for each in self.include))

    def excludes(self, path: str) -> bool:
        return any(matches(pattern, path) for pattern in self.exclude)

    @property
    def widest(self) -> View:
        return max(self.views, key=lambda view: (view.viewport[0], not view.dark))

    def views_of(self, path: str) -> list[View]:
        if not (widths := self.rules_for(path).get("widths")):
            return list(self.views)
        schemes = dict.fromkeys(view.dark for view in self.views)
        return [*self.views, *(View((widths[1], self.widest.viewport[1]), dark, widths) for dark in schemes)]

    def rules_for(self, path: str) -> Rules:
        merged: Rules = {}
        for key, value in (pair for pattern, rules in self.rules if matches(pattern, path) for pair in rules.items()):
            if key in _ADDING_UP:
                value = [*merged.get(key, ()), *value]
            elif key in ("headers", "cookies") and isinstance(value, dict) and isinstance(merged.get(key), dict):
                value = merged[key] | value
            merged[key] = value
        return {key: value for key, value in merged.items() if value is not False}


def skipped_by(rules: Rules) -> tuple[set[str], list[str]]:
    """The jobs, and the audit's rules."""
    names = ",".join(rules.get("skip", ())).lower().replace("_", "-").replace(",", " ").split()
    return {name for name in names if name in JOBS}, [name for name in names if name not in JOBS]


def read_config(
    table: Mapping[str, Any], root: Path, arguments: Mapping[str, Any], viewport: tuple[int, int]
) -> SiteConfig:
    """An argument takes the place of its key, but adds to `exclude` and to the lists of a page."""
    secrets: set[str] = set()
    written = _checked(table, _SITE_KEYS, "under [tool.olhos.site]")
    given = _checked(_with_plurals(arguments), _SITE_KEYS, "as an argument")
    paths = [*_paths(written), *_paths(given)]
    is_same, notes = _is_same_source(written, given, root), []
    if not is_same:
        written.pop("name", None)
    own = [("*", _page_keys(written)), *paths[: len(written.get("paths", ()))]]
    if not (is_same or _is_same_origin(written["source"], given["source"])) and any(map(_logs_in, own)):
        notes.append("The configured log-in is for another source, and was not used.")
        own = [(pattern, {key: rules[key] for key in rules.keys() - LOG_IN}) for pattern, rules in own]
    own = [(pattern, _from_project(rules, root, secrets)) for pattern, rules in own]
    rules = [own[0], ("*", _page_keys(given)), *own[1:], *paths[len(own) - 1 :]]
    chosen = written | given
    if not (source := given.get("source") or _expanded(written.get("source"), set())):
        raise OlhosError(
            "Say what to check: give a start URL, a sitemap, a Storybook, a folder of HTML or a file of addresses, "
            "or set source under [tool.olhos.site]."
        )
    if chosen.get("tabs", 0) > _MOST_TABS:
        raise OlhosError(f"tabs is {chosen['tabs']}: give at most {_MOST_TABS}, and use --shard for more machines.")
    return SiteConfig(
        source=source,
        root=Path.cwd() if "source" in given else root,
        name=chosen.get("name", "").strip() or None,
        views=_views(chosen.get("viewports") or [viewport], chosen.get("schemes") or ["light"]),
        include=tuple(chosen.get("include", ())),
        exclude=(*written.get("exclude", ()), *given.get("exclude", ())),
        limit=chosen.get("limit"),
        tabs=chosen.get("tabs") or min(8, 2 + (os.cpu_count() or 2)),
        rules=[(pattern, _with_auth_split(each)) for pattern, each in rules],
        is_configured_site=is_same,
        is_a_selection=isinstance(given.get("source"), list | tuple),
        is_narrowed=any(key in given for key in ("include", "exclude")),
        notes=notes,
        secrets=secrets,
    )


def _with_plurals(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """`viewport` and `dark` mean here what they do in every capture."""
    given = {key: value for key, value in arguments.items() if value is not None}
    if "viewport" in given:
        given["viewports"] = [given.pop("viewport"), *_listed(given.get("viewports", ()))]
    if given.pop("dark", False):
        given["schemes"] = [*_listed(given.get("schemes", ())), "dark"]
    return given


def _checked(table: Mapping[str, Any], kinds: Mapping[str, Kind], place: str) -> dict[str, Any]:
    """The messages leave the value out, as it may be a secret."""
    from olhos.claims.terms import Term

    checked: dict[str, Any] = {}
    for spelled, value in table.items():
        key, named = spelled.lower().replace("-", "_"), f"{quoted(spelled)} {place}"
        if key not in kinds:
            near = difflib.get_close_matches(key, kinds, 1)
            raise OlhosError(f"{named} is not a setting: use {near[0] if near else 'one of ' + ', '.join(kinds)}.")
        if key in checked:
            raise OlhosError(f"{named} is set twice: remove one.")
        types, wanted = kind = kinds[key]
        value = [value] if isinstance(value, Term) else value
        is_switched_off = value is False and key in (*LOG_IN, "within", "wait_for", "widths")
        fits = isinstance(value, types) and (kind is _SWITCH or not isinstance(value, bool))
        if fits and kind is _TEXTS:
            value = _listed(value)
            fits = key == "viewports" or all(isinstance(each, Term) or _is_text(each) for each in value)
        if fits and isinstance(value, Mapping) and key in ("headers", "cookies", "fill"):
            fits = all(isinstance(each, str | int) for each in value.values())
        if not (fits or is_switched_off) or (kind is _COUNT and value < 1):
            raise OlhosError(f"{named} cannot take that value: give {wanted}.")
        if key == "widths" and value is not False:
            value = parse_widths(value)
        if key == "login" and value is not False:
            value = _checked(value, _LOGIN_KEYS, f"in login {place}")
            if not (value.get("url") and value.get("fill")):
                raise OlhosError(f"{named} needs the url of its form, and what to fill in, by CSS selector.")
        checked[key] = dict(value) if isinstance(value, Mapping) else value
    return checked


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _listed(value: Any) -> list[Any]:
    return [value] if isinstance(value, str) else list(value)


def _paths(table: Mapping[str, Any]) -> Iterator[tuple[str, Rules]]:
    for pattern, rules in table.get("paths", {}).items():
        if not isinstance(rules, Mapping):
            raise OlhosError(f"{quoted(pattern)} under paths is not a table: give {_SITE_KEYS['paths'][1]}.")
        yield pattern, _checked(rules, _PAGE_KEYS, f"for the path {quoted(pattern)}")


def _page_keys(table: Mapping[str, Any]) -> Rules:
    return {key: value for key, value in table.items() if key in _PAGE_KEYS}


def _logs_in(rule: tuple[str, Rules]) -> bool:
    return any(map(rule[1].get, LOG_IN))


def _is_same_source(written: Mapping[str, Any], given: Mapping[str, Any], root: Path) -> bool:
    if "source" not in written or "source" not in given:
        return True
    one, other = _as_set(written["source"]), given["source"]
    if isinstance(one, str) and isinstance(other, str | os.PathLike):
        is_one_path = os.path.realpath(root / one) == os.path.realpath(other)
        return is_one_path or _address(one).rstrip("/") == _address(other).rstrip("/") != ""
    return bool(one == other)


def _is_same_origin(written: object, given: object) -> bool:
    from olhos.capture.targets import origin

    one, other = (
        {address and origin(address) for address in map(_address, each if isinstance(each, list | tuple) else [each])}
        for each in (_as_set(written), given)
    )
    return "" not in other and other <= one


def _address(source: object) -> str:
    from olhos.capture.targets import Address, classify

    found = classify(source) if isinstance(source, str) and source.strip() else None
    return found.name if isinstance(found, Address) and found.url.lower().startswith("http") else ""


def _as_set(source: Any) -> Any:
    """A source that is not in use need not have its variables."""
    return _VARIABLE.sub(lambda found: os.environ.get(found[1], ""), source) if isinstance(source, str) else source


def _from_project(rules: Rules, root: Path, secrets: set[str]) -> Rules:
    rules = rules | {key: _expanded(rules[key], secrets) for key in LOG_IN if key in rules and key != "storage_state"}
    if state := rules.get("storage_state"):
        rules["storage_state"] = root / Path(_expanded(state, set())).expanduser()
    return rules


def _expanded(value: Any, secrets: set[str]) -> Any:
    """With the environment's value for each ${NAME}."""

    def looked_up(found: re.Match[str]) -> str:
        if not (text := os.environ.get(found[1])):
            raise OlhosError(f"[tool.olhos.site] needs the variable {found[1]}, which is empty or not set: set it.")
        secrets.add(text)
        return text

    if isinstance(value, dict):
        return {key: _expanded(each, set() if key == "url" else secrets) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each, secrets) for each in value]
    return _VARIABLE.sub(looked_up, value) if isinstance(value, str) else value


def _with_auth_split(rules: Rules) -> Rules:
    if not isinstance(auth := rules.get("auth"), str):
        return rules
    if ":" not in auth:
        raise OlhosError(f"auth needs a user and a password: give {_PAGE_KEYS['auth'][1]}.")
    return rules | {"auth": tuple(auth.split(":", 1))}


def _views(viewports: Sequence[object], schemes: Sequence[str]) -> tuple[View, ...]:
    names = [scheme.strip().lower() for scheme in schemes]
    if unknown := [name for name in names if name not in ("light", "dark")]:
        raise OlhosError(f"There is no colour scheme {quoted(unknown[0])}: use light or dark.")
    return tuple(dict.fromkeys(View(size, name == "dark") for size in map(parse_viewport, viewports) for name in names))
