"""Rebuild indices/, the example collection: capture the example pages and index them.

python scripts/rebuild_indices.py
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import olhos

ROOT = Path(__file__).resolve().parent.parent
INDICES = ROOT / "indices"


def main() -> None:
    pages = [ROOT / "olhos" / "example" / "login.html", *sorted((INDICES / "pages").glob("*.html"))]
    # Built in a scratch home, so that a failure leaves the collection as it was.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        built = Path(scratch, "indices")
        (built / "screens").mkdir(parents=True)
        with olhos.Eyes(scratch, viewport=(1280, 800), precision="float32") as eyes:
            for page in pages:
                (built / "screens" / f"{page.stem}.png").write_bytes(eyes.capture(page).png)
            eyes.prune(keep=0)  # the collection is the folder, not the captures that it was made from
            size = eyes.index(built / "screens")
        for old in [INDICES / "screens", *(path.parent for path in INDICES.glob("*/entries.sqlite"))]:
            shutil.rmtree(old, ignore_errors=True)
        shutil.copytree(built, INDICES, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.lock"))
    print(f"Indexed {size} screens in {INDICES}")


if __name__ == "__main__":
    main()
