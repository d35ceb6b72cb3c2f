"""Rebuild docs/report.png, a screenshot of a real report: python scripts/report_picture.py"""

import contextlib
import tempfile
from pathlib import Path

from PIL import Image

import olhos
from olhos.report import section, write_report

SCRIPTS = Path(__file__).resolve().parent
PICTURE = SCRIPTS.parent / "docs" / "report.png"


def main() -> None:
    html = (SCRIPTS / "report_picture.html").read_text("utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        olhos.Eyes("home", viewport="800x420") as eyes,
    ):
        page = Path("checkout.html")
        page.write_text(html, "utf-8")
        eyes.mark(page)
        page.write_text(html.replace("$40.00", "$4.00").replace("<button>", "<button hidden>"), "utf-8")
        report = write_report([section(eyes.drift(page)), section(eyes.audit(page))], "report.html")
        image = eyes.capture(report, viewport="1180x600", full_page=True).image
    image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
