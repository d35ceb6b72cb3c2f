"""Build real sites, each into a folder of plain files that asks for nothing from elsewhere.

python bench/sites.py FOLDER [NAME ...]
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from screens import CACHE, LOCAL_ONLY, unpack

SOURCES = Path(__file__).with_name("site_sources")
PYTHON_TOOLS = (
    "mkdocs==1.6.1",
    "mkdocs-material==9.8.3",
    "sphinx==9.0.4",
    "furo==2025.12.19",
    "sphinx-rtd-theme==3.1.1",
)
NODE_TOOLS = (
    *(f"{name}@8.6.20" for name in ("storybook", "@storybook/html-vite", "@storybook/addon-docs")),
    "vite@6.3.5",
    "bootstrap@5.3.3",
)

# Pages with a leading underscore are the other benchmarks' edits.
_UNWANTED = shutil.ignore_patterns("_*.html", "*.map", "docs", "build", "scss", "less", "node_modules")
_ELSEWHERE = r"""["']?(?:https?:)?//"""
_PLACEHOLDER = "data:image/svg+xml,%3Csvg xmlns=%27http://www.w3.org/2000/svg%27 width=%27150%27 height=%27100%27 style=%27background:silver%27/%3E"  # noqa: E501
_REPLACEMENTS = {
    rf"<link\b[^>]*\bhref={_ELSEWHERE}[^>]*>": "",
    rf"<(script|iframe)\b[^>]*\bsrc={_ELSEWHERE}[^>]*>\s*</\1>": "",
    rf"""(<img\b[^>]*\bsrc=){_ELSEWHERE}[^"'\s>]*["']?""": rf'\1"{_PLACEHOLDER}"',
    rf"@import\s+url\({_ELSEWHERE}[^)]*\);?": "",
    rf"url\({_ELSEWHERE}[^)]*\)": "none",
    # For whatever a script would still ask for.
    r"<head\b[^>]*>": rf'\g<0><meta http-equiv="Content-Security-Policy" content="{LOCAL_ONLY}">',
}


def run(*command: str | Path, cwd: Path | None = None) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def python_tool(name: str) -> Path:
    venv = CACHE / "venv-sites"
    if not venv.exists():
        run(sys.executable, "-m", "venv", venv)
    run(venv / "bin" / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check", *PYTHON_TOOLS)
    return venv / "bin" / name


def mkdocs(site: Path) -> None:
    run(python_tool("mkdocs"), "build", "-q", "-f", SOURCES / "mkdocs" / "mkdocs.yml", "-d", site)


def sphinx(theme: str, site: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = shutil.copytree(SOURCES / "sphinx", Path(scratch, "source"))
        shutil.copy(SOURCES / "mkdocs" / "docs" / "curve.svg", source)
        (source / "conf.py").write_text(f"project = 'Tidewater'\ncopyright = 'nobody'\nhtml_theme = {theme!r}\n")
        run(python_tool("sphinx-build"), "-q", "-d", Path(scratch, "doctrees"), source, site)


def npm_install(project: Path, *arguments: str) -> None:
    project.mkdir(parents=True, exist_ok=True)
    (project / "package.json").write_text('{"name": "site", "private": true, "type": "module"}')
    run("npm", "install", "-s", "--no-audit", "--no-fund", "--ignore-scripts", *arguments, cwd=project)


def storybook(site: Path) -> None:
    project = shutil.copytree(SOURCES / "storybook", CACHE / "storybook", dirs_exist_ok=True)
    npm_install(project, *NODE_TOOLS)
    run("npx", "storybook", "build", "--quiet", "--disable-telemetry", "-o", site, cwd=project)


def template(package: str, part: str, site: Path) -> None:
    shutil.copytree(unpack(package) / part, site, ignore=_UNWANTED)


def adminlte(site: Path) -> None:
    """Its package leaves out the libraries that its pages load, and has a script that copies them in."""
    npm_install(CACHE / "adminlte", "--legacy-peer-deps", "--before=2022-03-01", "admin-lte@3.2.0")
    run("node", "build/npm/Publish.js", cwd=(package := CACHE / "adminlte" / "node_modules" / "admin-lte"))
    shutil.copytree(package, site, ignore=_UNWANTED)


SITES: dict[str, Callable[[Path], None]] = {
    "adminlte": adminlte,
    "sb-admin-2": partial(template, "startbootstrap-sb-admin-2@4.1.4", "."),
    "tabler": partial(template, "@tabler/preview@1.2.0", "dist"),
    "mkdocs": mkdocs,
    "furo": partial(sphinx, "furo"),
    "read-the-docs": partial(sphinx, "sphinx_rtd_theme"),
    "storybook": storybook,
}


def keep_local(site: Path) -> None:
    for path in (*site.rglob("*.html"), *site.rglob("*.css")):
        text = path.read_text("utf-8", "surrogateescape")
        for pattern, replacement in _REPLACEMENTS.items():
            text = re.sub(pattern, replacement, text)
        path.write_text(text, "utf-8", "surrogateescape")


def built(name: str, folder: Path) -> Path:
    """The site's folder. One that is already there is kept."""
    site = folder.resolve() / name
    if not site.exists():
        site.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=site.parent, prefix=".") as scratch:
            SITES[name](unfinished := Path(scratch, name))
            keep_local(unfinished)
            unfinished.rename(site)
    return site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(SITES)}; by default, all")
    args = parser.parse_args()
    if unknown := set(args.names) - set(SITES):
        parser.error(f"there is no site {min(unknown)!r}: the sites are {', '.join(SITES)}")
    for name in args.names or SITES:
        site = built(name, args.folder)
        print(f"{site}: {len(list(site.rglob('*.html')))} pages", flush=True)


if __name__ == "__main__":
    main()
