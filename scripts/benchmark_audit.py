"""Time the audit against the capture that it follows, on tables of growing size: python scripts/benchmark_audit.py"""

import tempfile
import time
from pathlib import Path

import olhos

CELLS = "".join(f'<td style="border:1px solid #ccc; color:{"#888" if i % 2 else "#111"}">cell {i}' for i in range(19))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, olhos.Eyes(folder) as eyes:
        page = Path(folder, "table.html")
        for run, rows in enumerate((1, 10, 250, 1000)):  # the first run starts the browser and imports the rules
            page.write_text(f'<!doctype html><table style="font:12px sans-serif">{("<tr>" + CELLS) * rows}</table>')
            started = time.perf_counter()
            screen = eyes.capture(page, full_page=True)
            captured = time.perf_counter()
            eyes.audit(screen)
            audit, capture = time.perf_counter() - captured, captured - started
            if run:
                print(f"{len(screen.regions):6} regions: audit {audit:.2f} s, {audit / capture:.2f} of the capture")


if __name__ == "__main__":
    main()
