"""What is known of a site as a whole once its pages are listed: which went, and what was left unchecked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from olhos.plain import counted, quoted
from olhos.site.config import SiteConfig
from olhos.site.crawl import Crawl
from olhos.site.pages import SitePage, matches, some_of


@dataclass
class Survey:
    pages: list[SitePage]  # to check
    gone: list[str] = field(default_factory=list)  # the paths of pages that have references, and are surely no more
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    every_path: list[str] | None = None  # whatever the filters say; None unless the whole site was seen


def survey_of_list(listed: Sequence[SitePage], config: SiteConfig, known: Collection[str]) -> Survey:
    wanted, paths = [page for page in listed if config.wants(page.path)], [page.path for page in listed]
    survey = Survey(wanted[: config.limit], _missing(known, paths, config), every_path=paths)
    if config.limit and (rest := [page.path for page in wanted[config.limit :]]):
        survey.problems.append(_past_the_limit(config.limit, rest))
    return _with_unmatched(survey, paths, config, is_whole=True)


def survey_of_crawl(crawl: Crawl, skipped: dict[str, str], config: SiteConfig) -> Survey:
    """`skipped` tells why each address that turned out to be no page is none."""
    pages = [page for page in crawl.pages if page.path not in skipped and config.wants(page.path)]
    paths = [*(page.path for page in crawl.pages), *crawl.filtered, *crawl.unseen]
    survey = Survey(pages, crawl.gone, every_path=paths if crawl.is_whole else None)
    if crawl.unseen:
        survey.problems.append(_past_the_limit(crawl.limit, crawl.unseen))
    if unreached := sorted(set(crawl.unreached) - set(survey.gone)):
        survey.notes.append(f"Marked earlier, and not reached by this partial crawl: {some_of(unreached)}.")
    if crawl.merged:
        survey.notes.append(f"Checked once, though other links differ in the hidden part: {some_of([*crawl.merged])}.")
    reasons = defaultdict(list)
    for path, why in (crawl.avoided | skipped | dict.fromkeys(crawl.filtered, "left out by a pattern")).items():
        reasons[why].append(path)
    survey.notes += (f"Not followed, as {why}: {some_of(paths)}." for why, paths in reasons.items())
    return _with_unmatched(survey, paths, config, is_whole=not (config.is_narrowed and crawl.filtered))


def _missing(known: Collection[str], paths: Sequence[str], config: SiteConfig) -> list[str]:
    return sorted(filter(config.wants, set(known) - set(paths)))


def _past_the_limit(limit: int, rest: Sequence[str]) -> str:
    return (
        f"It stopped at the limit of {counted(limit, 'page')}, with at least {len(rest):,} more unchecked "
        f"({some_of(rest, 3)}): raise --limit, or leave pages out with --exclude."
    )


def _with_unmatched(survey: Survey, paths: Sequence[str], config: SiteConfig, *, is_whole: bool) -> Survey:
    """A pattern that asks for something, and matches nothing, has left that unchecked."""
    for what, pattern, asks in _patterns(config, is_whole):
        if not any(matches(pattern, path) for path in (*paths, *survey.gone)):
            told = f"The {what} {quoted(pattern, 200)} matches no page that was found, such as {some_of(paths, 1)}"
            if asks and config.is_configured_site:
                survey.problems.append(f"{told}: correct or remove it.")
            else:
                survey.notes.append(f"{told}.")
    if not survey.pages and not survey.problems:
        survey.problems.append("No page is left to check: widen include, or narrow exclude.")
    return survey


def _patterns(config: SiteConfig, is_whole: bool) -> Iterator[tuple[str, str, bool]]:
    yield from (("include", pattern, True) for pattern in config.include)
    yield from (("exclude", pattern, False) for pattern in config.exclude)
    for pattern, rules in config.rules:
        yield "pattern", pattern, bool(rules.get("expect")) and is_whole
