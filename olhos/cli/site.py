"""olhos site."""

import json
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, ReportOption, progress_bar


def _many(text: str, metavar: str) -> Any:
    return typer.Option(help=f"{text} Repeatable.", metavar=metavar)


def site(
    eyes: OpenEyes,
    capture: dict[str, Any],
    source: Annotated[
        list[str] | None,
        typer.Argument(help="A start URL, a sitemap, a Storybook, a folder of HTML, a file of addresses, or several."),
    ] = None,
    viewport: Annotated[list[str] | None, _many("A window's size (default 1280x800).", "WxH")] = None,
    scheme: Annotated[list[str] | None, _many("light (the default) or dark.", "NAME")] = None,
    expect: Annotated[list[str] | None, _many("What should be so on every page.", "TEXT")] = None,
    include: Annotated[list[str] | None, _many("Check only the paths that match, as in '/docs/*'.", "PATTERN")] = None,
    exclude: Annotated[list[str] | None, _many("Never open the paths that match.", "PATTERN")] = None,
    skip: Annotated[list[str] | None, _many("Switch off drift, audit, health or one audit rule.", "CHECK")] = None,
    ignore_problem: Annotated[list[str] | None, _many("Pass the page errors that have this in them.", "TEXT")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on cosmetic changes too.")] = False,
    layout: Annotated[bool, typer.Option("--layout", help="Ignore words and pictures, and judge structure.")] = False,
    widths: Annotated[
        str | None, typer.Option(help="Also audit each page at every width, as in 320-1440.", metavar="FROM-TO")
    ] = None,
    fail_on: Annotated[
        str | None,
        typer.Option(help="Fail only from this severity up: critical, serious or minor (default).", metavar="SEVERITY"),
    ] = None,
    limit: Annotated[int | None, typer.Option(help="The most pages (in a crawl, 500).", metavar="N")] = None,
    tabs: Annotated[int | None, typer.Option(help="Pages at once (default 2 + cores, up to 8).", metavar="N")] = None,
    shard: Annotated[str | None, typer.Option(help="Check this part of the pages, as in 2/4.", metavar="K/N")] = None,
    name: Annotated[str | None, typer.Option(help="Keep the references under this, whatever the source.")] = None,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Check every page of a site for drift, layout defects, errors and expectations.

    olhos site http://localhost:3000 --viewport 390x844 --viewport 1280x800 --report site.html

    Log-in, masks and expectations for each path go under [tool.olhos.site] in pyproject.toml.
    """
    given: dict[str, Any] = {
        "viewports": viewport,
        "schemes": scheme,
        "expect": expect,
        "include": include,
        "exclude": exclude,
        "skip": skip,
        "ignore_problems": ignore_problem,
        "strict": strict,
        "layout": layout,
    }
    options = {key: value for key, value in given.items() if value} | capture
    options |= {"fail_on": fail_on, "widths": widths, "limit": limit, "tabs": tabs, "name": name}
    with progress_bar("Checking") as progress:
        one_or_more = source[0] if source and len(source) == 1 else source or None
        result = eyes.site(one_or_more, shard=shard, progress=progress, **options)
    typer.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))
    if report:
        result.write_report(report)
    raise typer.Exit(result.exit_status)
