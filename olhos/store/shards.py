"""What each shard of a site's run leaves beside its pending screens, so that a review can tell if the run is whole."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.store.files import slug, write_atomically
from olhos.store.formats import Versioned, read_versioned
from olhos.store.trim import delete

FORMAT = 1
_PATTERN = "*.shard.json"


class ShardRecord(Versioned):
    site: str
    number: int = Field(ge=1)
    of: int = Field(ge=1, le=10_000)
    pages: str  # a digest of the whole site's list
    problems: list[str]  # what failed, and no approval would mend


class Shards(NamedTuple):
    count: int  # type: ignore[assignment]
    problems: list[str]


def write_shard(folder: Path, record: ShardRecord) -> None:
    """It takes the place of the site's records from a run that was split in another way."""
    stem = slug(record.site)
    delete([path for path in folder.glob(f"{stem}.{_PATTERN}") if f"-of-{record.of}." not in path.name])
    if not (ignore := folder / ".gitignore").exists():
        write_atomically(ignore, b"*\n")
    path = folder / f"{stem}.{record.number}-of-{record.of}.shard.json"
    write_atomically(path, f"{record.model_dump_json(indent=1)}\n".encode())


def read_shards(*folders: Path) -> Shards:
    """The records at any depth, joined."""
    paths = sorted({path for folder in folders for path in folder.rglob(_PATTERN)})
    runs: dict[tuple[str, int], list[ShardRecord]] = defaultdict(list)
    problems = []
    for path in paths:
        try:
            record = read_versioned(path, ShardRecord, FORMAT)
            runs[record.site, record.of].append(record)
        except OlhosError as error:
            problems.append(str(error))
        except (OSError, ValueError):
            problems.append(f"{path} is damaged: download it again.")
    problems += (problem for records in runs.values() for problem in _problems(records))
    return Shards(len(paths), [*map(printable, dict.fromkeys(problems))])


def _problems(records: list[ShardRecord]) -> Iterator[str]:
    site, count = records[0].site, records[0].of
    if missing := sorted(set(range(1, count + 1)) - {record.number for record in records}):
        listed = ", ".join(f"{number}/{count}" for number in missing[:10]) + ", …" * (len(missing) > 10)
        yield f"Of the site {site}, nothing is here from shard {listed}: its pages are not in this review."
    if len({record.pages for record in records}) > 1:
        yield f"The shards of {site} found different pages, so some may be in none: run them all on one build."
    yield from (problem for record in records for problem in record.problems)
