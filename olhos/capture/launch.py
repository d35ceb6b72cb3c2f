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
from olhos.settings import Settings

_SHORTEST_START = 5.0  # seconds; a limit meant for a quick page is not one for a cold browser
_SNAP_COMMAND = re.compile(rb"/snap/bin/([\w-]+)")
_NO_SANDBOX = re.compile("No usable sandbox|SUID sandbox helper|Failed to move to new namespace")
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
    # With it, Chromium aborts a redirect that needs a preflight while requests are intercepted.
    "AvoidCorsURLLoaderRestartOnRedirect",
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
    # The same pixels every time.
    "--hide-scrollbars", "--force-color-profile=srgb", "--force-device-scale-factor=1", "--disable-lcd-text",
    "--disable-gpu", "--disable-partial-raster", "--disable-checker-imaging", "--disable-smooth-scrolling",
    "--disable-background-timer-throttling", "--disable-renderer-backgrounding",
    "--disable-backgrounding-occluded-windows",
    # On Windows an elevated Chrome, and Edge, would hand over to a second process and leave us holding the first.
    "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch",
)  # fmt: skip
_STILL_GIFS = "--blink-settings=imageAnimationPolicy=2"
# A headless browser finds no pointing device, and no DevTools command gives it one.
_MOUSE = ",primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"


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

    def __init__(self, executable: Path, timeout: float = 60.0) -> None:
        # Chrome's sandbox refuses to run as root.
        unconfined = Settings().flag("no_sandbox") or (sys.platform != "win32" and os.geteuid() == 0)
        profile = _make_profile(executable)
        command = [str(executable), *_FLAGS, _STILL_GIFS + _MOUSE, f"--user-data-dir={profile}"]
        command += ["--no-sandbox"] * unconfined
        with tempfile.TemporaryFile(dir=profile.parent) as log:
            watchdog = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("watchdog.py"), profile, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=log,
                bufsize=0,
                # Ctrl+C must not reach the watchdog, which has to outlive us to end the browser.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self.close = weakref.finalize(self, _stop, watchdog, profile, os.getpid())
            address = _await_address(profile, watchdog, timeout := max(timeout, _SHORTEST_START))
            if not address:
                silent_for = timeout if watchdog.poll() is None else None
                self.close()
                log.seek(0)
                raise _failure(executable, log.read().decode(errors="replace"), silent_for)
        self.address = address


def _make_profile(executable: Path) -> Path:
    """A snap has a private temporary folder, so its profile goes where both it and we can look."""
    folder = Path.home() / "snap" / snap / "common" if (snap := _snap_name(executable)) else None
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="olhos-browser-", dir=folder))
    except OSError as error:
        raise OlhosError(
            f"The browser's profile cannot be made at {error.filename} ({error.strerror}): make that folder writable."
        ) from error


def _snap_name(executable: Path) -> str | None:
    """A snap's command is a link to the program `snap`, and Ubuntu's chromium-browser a script that runs one."""
    if executable.resolve().name == "snap":
        while executable.is_symlink() and executable.readlink().name != "snap":
            executable = executable.parent / executable.readlink()
        return executable.name.partition(".")[0]
    with suppress(OSError), executable.open("rb") as file:
        if (start := file.read(16384)).startswith(b"#!") and (command := _SNAP_COMMAND.search(start)):
            return command[1].decode()
    return None


def _await_address(profile: Path, watchdog: subprocess.Popen[bytes], timeout: float) -> str | None:
    deadline = time.monotonic() + timeout
    while watchdog.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, ValueError):  # not written yet, or only in part
            port, path = (profile / "DevToolsActivePort").read_text().split()
            return f"ws://127.0.0.1:{port}{path}"
        time.sleep(0.01)
    return None


def _failure(executable: Path, log: str, silent_for: float | None) -> OlhosError:
    if _NO_SANDBOX.search(log):
        return OlhosError(
            f"The browser {executable} has no usable sandbox here, as happens to a downloaded one on Ubuntu and in "
            "containers: install Chrome from its system package, allow unprivileged user namespaces, or, for pages "
            "that you trust, set OLHOS_NO_SANDBOX=1."
        )
    last_words = f" ({printable(log.strip().splitlines()[-1])[-200:]})" if log.strip() else ""
    if silent_for:
        return OlhosError(
            f"The browser {executable} opened no debugging port in {silent_for:g} s{last_words}. It may not be a "
            "Chromium, a policy may forbid remote debugging (see chrome://policy), or a Flatpak or snap may hide its "
            "profile: set OLHOS_CHROME to another one or, on a slow machine, raise --load-timeout."
        )
    return OlhosError(
        f"The browser {executable} did not start{last_words}: repair it, or set OLHOS_CHROME to another one."
    )


def _stop(watchdog: subprocess.Popen[bytes], profile: Path, owner: int) -> None:
    if os.getpid() == owner:  # a forked child must leave its parent's browser alone
        with suppress(subprocess.TimeoutExpired):
            watchdog.communicate(b".", timeout=15)
        shutil.rmtree(profile, ignore_errors=True)
