"""Rebuild docs/report.png, a screenshot of a real report: python scripts/report_picture.py"""

import contextlib
import tempfile
from pathlib import Path

import olhos
from olhos.report import section, write_report

SCRIPTS = Path(__file__).resolve().parent
PICTURE = SCRIPTS.parent / "docs" / "report.png"
# The button's colour changes on every screen, and two screens have a regression as well.
EDITS = {
    "Basket": ("$40.00", "$4.00"),
    "Checkout": ("<button>", "<button hidden>"),
    "Gift order": ("", ""),
    "Repeat order": ("", ""),
}


def main() -> None:
    html = (SCRIPTS / "report_picture.html").read_text("utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        olhos.Eyes("home", viewport="800x420") as eyes,
    ):
        page, sections = Path("checkout.html"), []
        for title, (old, new) in EDITS.items():
            page.write_text(html, "utf-8")
            eyes.mark(page, title)
            page.write_text(html.replace("#1d56d8", "#b4410c").replace(old, new), "utf-8")
            sections.append(section(eyes.drift(page, title), title))
        image = eyes.capture(write_report(sections, "report.html"), viewport="1280x620").image
    image.save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
