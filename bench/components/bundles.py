"""Install the pinned libraries, bundle each one's page, and write a state into an HTML file."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from scenes.page import Page

HERE = Path(__file__).parent
CACHE = Path.home() / ".cache" / "olhos-bench" / "components"
ESBUILD = (
    "--bundle",
    "--minify",
    "--jsx=automatic",
    "--log-level=error",
    "--loader:.woff=dataurl",
    "--loader:.woff2=dataurl",
    "--alias:vue=vue/dist/vue.esm-bundler.js",  # the build that compiles templates
)
HTML = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<link rel="stylesheet" href="{bundle}/page.css">
<body>
<div id="root"></div>
<script>const PAGE = {state}</script>
<script src="{bundle}/page.js"></script>
"""


def digest(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def installed() -> Path:
    folder = CACHE / digest(HERE / "package-lock.json")
    if not (folder / "node_modules" / ".package-lock.json").exists():  # npm writes this last
        if not (npm := shutil.which("npm")):
            raise SystemExit("The component libraries come from npm: install Node.js 20 or later, and run this again.")
        folder.mkdir(parents=True, exist_ok=True)
        for name in ("package.json", "package-lock.json"):
            shutil.copy(HERE / name, folder)
        subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit", "--loglevel=error"], cwd=folder, check=True)
    return folder


@cache
def bundled(library: str) -> Path:
    (entry,) = (HERE / "pages").glob(f"{library}.js*")
    modules = installed() / "node_modules"
    folder = modules.parent / f"{library}-{digest(entry, *sorted((HERE / 'pages' / 'shared').iterdir()))}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=modules.parent) as scratch:
            options = [*ESBUILD, f"--outfile={scratch}/out/page.js"]
            environment = os.environ | {"NODE_PATH": str(modules)}
            subprocess.run([modules / ".bin" / "esbuild", entry, *options], env=environment, check=True)
            Path(scratch, "out").rename(folder)
    return folder


def write_page(library: str, page: Page, file: Path) -> Path:
    state = json.dumps(page, default=lambda part: {"component": type(part).__name__, **vars(part)})
    file.write_text(HTML.format(title=page.title, bundle=bundled(library).as_uri(), state=state), "utf-8")
    return file
