"""Find a Chromium browser, and run it headless on a throwaway profile."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from olhos.errors import OlhosError
from olhos.plain import printable

_START_TIMEOUT = 60.0
_COMMANDS = (
    "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "chrome", "microsoft-edge",
    "microsoft-edge-stable", "msedge",
)  # fmt: skip
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_APPS = (
    "Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe",
)  # fmt: skip
_PLAYWRIGHT_BUILDS = (
    "chromium-*/chrome-linux*/chrome", "chromium-*/chrome-mac*/*.app/Contents/MacOS/*",
    "chromium-*/chrome-win*/chrome.exe", "chromium_headless_shell-*/*/*headless?shell",
    "chromium_headless_shell-*/*/*headless?shell.exe",
)  # fmt: skip
_DISABLED_FEATURES = (
    "AimEnabled", "AutofillServerCommunication", "BackForwardCache", "HttpsUpgrades", "MediaRouter",
    "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch", "Translate",
    # Even a headless window prepares its address bar, which costs more than most pages.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
)  # fmt: skip
_FLAGS = (
    "--headless", "--remote-debugging-port=0", "--no-startup-window", "--no-first-run", "--mute-audio",
    "--disable-dev-shm-usage", "--password-store=basic", "--use-mock-keychain",
    # No traffic but the page's own. Two services have no switch, and get an address that the browser refuses.
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
    "--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
    "--disable-domain-reliability", "--disable-field-trial-config", "--no-pings",
    "--component-updater=url-source=about:blank", "--gaia-url=http://sign-in.invalid:0", "--disable-updater-scheduler",
    "--disable-edgeupdater",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    # The same pixels every time. The animation policy holds a GIF on its first frame.
    "--hide-scrollbars", "--force-color-profile=srgb", "--force-device-scale-factor=1", "--disable-lcd-text",
    "--disable-gpu", "--disable-partial-raster", "--disable-checker-imaging", "--disable-smooth-scrolling",
    "--blink-settings=imageAnimationPolicy=2",
    "--disable-background-timer-throttling", "--disable-renderer-backgrounding",
    "--disable-backgrounding-occluded-windows",
)  # fmt: skip


def find_browser(explicit: str | os.PathLike[str] | None = None) -> Path:
    """The given browser, or OLHOS_CHROME, or else the first of Chrome, Chromium, Edge and Playwright's Chromium."""
    if named := explicit or os.environ.get("OLHOS_CHROME"):
        if found := shutil.which(Path(named).expanduser()) or shutil.which(named):
            return Path(found).absolute()
        raise OlhosError(
            f"The browser {named} is not an executable file: point OLHOS_CHROME or --browser at Chrome, Chromium "
            "or Edge, or leave both unset."
        )
    if found := next(filter(None, map(shutil.which, _candidates())), None):
        return Path(found)
    raise OlhosError("No browser was found: install Chrome, Chromium or Edge, or set OLHOS_CHROME to its executable.")


def _candidates() -> Iterator[str | Path]:
    yield from _COMMANDS
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    for root in filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))):
        yield from (Path(root, app) for app in _WINDOWS_APPS)
    from platformdirs import user_cache_path

    cache = Path(os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or user_cache_path() / "ms-playwright")
    for pattern in _PLAYWRIGHT_BUILDS:
        yield from sorted(
            cache.glob(pattern), key=lambda path: [*map(int, re.findall(r"\d+", str(path)))], reverse=True
        )


class Browser:
    """A headless browser of our own. It ends with `close`, or with this process."""

    def __init__(self, executable: Path) -> None:
        profile = Path(tempfile.mkdtemp(prefix="olhos-browser-"))
        command = [str(executable), *_FLAGS, f"--user-data-dir={profile}"]
        if sys.platform != "win32" and os.geteuid() == 0:  # Chrome's sandbox refuses to run as root
            command.append("--no-sandbox")
        with tempfile.TemporaryFile() as log:
            guard = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("guard.py"), profile, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=log,
                bufsize=0,
                start_new_session=True,
            )
            self.close = weakref.finalize(self, _stop, guard, profile, os.getpid())
            address = _await_address(profile, guard)
            if not address:
                self.close()
                log.seek(0)
                raise _failure(executable, log.read().decode(errors="replace"))
        self.address = address


def _await_address(profile: Path, guard: subprocess.Popen[bytes]) -> str | None:
    deadline = time.monotonic() + _START_TIMEOUT
    while guard.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, ValueError):  # not written yet, or only in part
            port, path = (profile / "DevToolsActivePort").read_text().split()
            return f"ws://127.0.0.1:{port}{path}"
        time.sleep(0.01)
    return None


def _failure(executable: Path, log: str) -> OlhosError:
    if "No usable sandbox" in log:
        return OlhosError(
            f"The browser {executable} has no usable sandbox here: allow unprivileged user namespaces, or install "
            "Chrome from its system package."
        )
    last_words = f" ({printable(log.strip().splitlines()[-1])[-200:]})" if log.strip() else ""
    return OlhosError(
        f"The browser {executable} did not start{last_words}: repair it, or set OLHOS_CHROME to another one."
    )


def _stop(guard: subprocess.Popen[bytes], profile: Path, owner: int) -> None:
    if os.getpid() == owner:  # a forked child must leave its parent's browser alone
        with suppress(subprocess.TimeoutExpired):
            guard.communicate(b".", timeout=15)
        shutil.rmtree(profile, ignore_errors=True)
