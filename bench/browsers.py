#!/usr/bin/env python3
"""Compare the verdicts on pages that a script reads with those on the same pages in Chromium, through DevTools.

browsers.py firefox|webkit|script [CASES.jsonl]. `script` is Chromium read by script; `webkit` needs a display.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from screens import read_cases, serve, write_page
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

import olhos
from olhos.capture.launch import find_browser
from olhos.settings import DEFAULT_VIEWPORT


def program(*names: str) -> str:
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"{names[0]} is not on PATH: install it.")


def start(browser: str) -> WebDriver:
    if browser == "firefox":
        firefox = webdriver.FirefoxOptions()
        firefox.binary_location = program("firefox-esr", "firefox")
        firefox.add_argument("-headless")
        return webdriver.Firefox(firefox, webdriver.FirefoxService(program("geckodriver")))
    if browser == "webkit":
        return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver")))
    os.environ["OLHOS_SCRIPT_READER"] = "1"
    chrome = webdriver.ChromeOptions()
    chrome.binary_location = str(find_browser())
    is_root = sys.platform != "win32" and os.geteuid() == 0
    for flag in ("--headless", "--hide-scrollbars", "--disable-dev-shm-usage", *["--no-sandbox"] * is_root):
        chrome.add_argument(flag)
    return webdriver.Chrome(chrome, webdriver.ChromeService(program("chromedriver")))


def fit_window(driver: WebDriver) -> None:
    """A window's size includes its toolbars."""
    width, height = DEFAULT_VIEWPORT
    driver.set_window_size(width, height)
    inner_width, inner_height = driver.execute_script("return [innerWidth, innerHeight]")
    driver.set_window_size(2 * width - inner_width, 2 * height - inner_height)


def compare(browser: str, cases: Path) -> dict[str, object]:
    counts: Counter[str] = Counter(dict.fromkeys(("statements", "agreeing", "new_false_passes", "lost_passes"), 0))
    with tempfile.TemporaryDirectory() as home, serve() as origin, olhos.Eyes(home) as eyes, start(browser) as driver:
        fit_window(driver)
        for case in read_cases(cases):
            driver.get(url := origin + write_page(case, case.get("edit")))
            texts = [statement["text"] for statement in case["statements"]]
            expected, found = eyes.verify(url, texts), eyes.verify(driver, texts)
            if found.screen.viewport != expected.screen.viewport:
                sys.exit(
                    f"The window is {found.screen.viewport}, not {expected.screen.viewport}: use a larger display."
                )
            verdicts = ([result["verdict"] for result in one.to_dict()["results"]] for one in (expected, found))
            for statement, right, verdict in zip(case["statements"], *verdicts, strict=True):
                counts["statements"] += 1
                counts["agreeing"] += verdict == right
                if verdict != right:
                    counts["new_false_passes"] += verdict == "confirmed" and not statement["truth"]
                    counts["lost_passes"] += right == "confirmed" and statement["truth"]
                    print(case["id"], repr(statement["text"]), statement["truth"], right, "->", verdict, flush=True)
    agreement = round(counts["agreeing"] / counts["statements"], 3)
    return {"browser": found.screen.browser, **counts, "agreement": agreement}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=("firefox", "webkit", "script"))
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).parent / "cases" / "verify.jsonl")
    arguments = parser.parse_args()
    print(json.dumps(compare(arguments.browser, arguments.cases)))
