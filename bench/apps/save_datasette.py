"""Print one page of Datasette, logged in as root: `save_datasette.py PAGE FOLDER`."""

# mypy: ignore-errors
import asyncio
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import datasette
from datasette.app import Datasette

DATA = """
create table plants (id integer primary key, name text, family text, light text, price real, stock integer);
insert into plants values
  (1, 'Moon fern', 'Fern', 'shade', 12.5, 14), (2, 'Button cactus', 'Cactus', 'sun', 6.0, 40),
  (3, 'Velvet palm', 'Palm', 'sun', 34.0, 3), (4, 'Lace fern', 'Fern', 'shade', 9.75, 0),
  (5, 'Candle cactus', 'Cactus', 'sun', 18.0, 22), (6, 'Pocket palm', 'Palm', 'shade', 21.0, 8),
  (7, 'Copper fern', 'Fern', 'sun', 15.25, 11);
create table suppliers (id integer primary key, company text, town text);
insert into suppliers values (1, 'Mock Roots', 'Testham'), (2, 'Sample Seeds', 'Fakeby'), (3, 'Demo Pots', 'Stubton');
create table orders (id integer primary key, plant_id integer references plants(id), quantity integer, status text);
insert into orders values (1, 2, 5, 'shipped'), (2, 3, 1, 'pending'), (3, 1, 2, 'shipped'), (4, 5, 4, 'cancelled');
"""


async def render(page: str, database: Path) -> bytes:
    app = Datasette([str(database)], settings={"sql_time_limit_ms": 20000, "facet_suggest_time_limit_ms": 20000})
    response = await app.client.get(page, cookies={"ds_actor": app.sign({"a": {"id": "root"}}, "actor")})
    response.raise_for_status()
    return response.content


folder = Path(sys.argv[2])
with tempfile.TemporaryDirectory() as scratch:
    file = Path(scratch) / "nursery.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(DATA)
    html = asyncio.run(render(sys.argv[1], file))
shutil.copytree(Path(datasette.__file__).with_name("static"), folder / "static", dirs_exist_ok=True)
sys.stdout.buffer.write(html.replace(b"/-/static/", f"/{folder.name}/static/".encode()))
