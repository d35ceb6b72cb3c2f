"""Mark real pages with one set of fonts, and check them unchanged with others: fonts.py FOLDER FOLDER…

Each folder holds all the fonts of an imagined machine. It needs Linux, where fontconfig finds them.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape

from screens import Case, serve, write_page

from olhos import Eyes

DJANGO = ("", "auth/", "auth/user/", "auth/user/add/", "auth/user/2/change/", "auth/group/1/delete/")
DATASETTE = ("/nursery", "/nursery/plants?_sort_desc=price", "/nursery/plants?_facet=family&light=sun")
PACKAGES = {
    "admin-lte@3.2.0": ("pages/examples/invoice.html", "pages/forms/general.html", "pages/mailbox/mailbox.html"),
    "startbootstrap-sb-admin-2@4.1.4": ("index.html", "tables.html"),
    "startbootstrap-modern-business@5.0.7": ("dist/pricing.html",),
    "todomvc@0.1.1": ("examples/vanillajs/index.html",),
}
PAGES: list[Case] = [
    *({"app": "django", "page": f"/admin/{page}"} for page in DJANGO),
    *({"app": "datasette", "page": page} for page in DATASETTE),
    *({"package": package, "page": page} for package, pages in PACKAGES.items() for page in pages),
]


def use_fonts(folder: Path, scratch: Path) -> None:
    """For the browsers that start from now on."""
    config = scratch / "fonts.conf"
    config.write_text(
        f"<fontconfig><dir>{escape(str(folder.resolve()))}</dir><cachedir>{escape(str(scratch))}</cachedir>"
        '<include ignore_missing="yes">/etc/fonts/conf.d</include></fontconfig>',
        "utf-8",
    )
    os.environ["FONTCONFIG_FILE"] = str(config)


def main(first: Path, others: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch, serve() as origin:
        home, urls = Path(scratch, "home"), [origin + write_page(page, None) for page in PAGES]
        use_fonts(first, Path(scratch))
        with Eyes(home) as eyes:
            for url in urls:
                eyes.mark(url)
        for folder in others:
            use_fonts(folder, Path(scratch))
            verdicts: Counter[str] = Counter()
            with Eyes(home) as eyes:
                for page, url in zip(PAGES, urls, strict=True):
                    drift = eyes.drift(url)
                    verdicts[drift.verdict] += 1
                    for group in (group for group in drift.groups if group.meaningful):
                        print(*page.values(), group.box, group.description)
            print(f"{first.name} → {folder.name}: {dict(verdicts)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=Path)
    parser.add_argument("others", type=Path, nargs="+")
    main(**vars(parser.parse_args()))
