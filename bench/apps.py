"""Save pages of Django's admin and of Datasette, filled with made-up data, as plain files."""

from __future__ import annotations

import hashlib
import subprocess
import sys
from pathlib import Path

PINNED = {"django": "Django==5.1.4", "datasette": "datasette==0.65.1"}


def saved_page(app: str, page: str, cache: Path) -> Path:
    """Return the HTML file of `page` (a URL path) of `app`, to be served with `cache` as the web root."""
    script = Path(__file__).with_name("apps") / f"save_{app}.py"
    version = hashlib.sha256(PINNED[app].encode() + script.read_bytes()).hexdigest()[:8]
    folder = cache.resolve() / f"{app}-{version}"
    saved = folder / f"{hashlib.sha256(page.encode()).hexdigest()[:12]}.html"
    if not saved.exists():
        python = _install(PINNED[app], cache.resolve() / f"venv-{PINNED[app].replace('==', '-')}")
        folder.mkdir(exist_ok=True)
        # The script copies the app's static files into `folder`, links to them there and prints the page.
        html = subprocess.run([python, "-I", script, page, folder], check=True, stdout=subprocess.PIPE).stdout
        saved.write_bytes(html)
    return cache / folder.name / saved.name


def _install(requirement: str, venv: Path) -> Path:
    python, done = venv / "bin" / "python", venv / "installed"
    if not done.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", requirement], check=True)
        done.touch()
    return python
