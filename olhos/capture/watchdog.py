"""A script that runs the browser, and ends it and deletes its profile when olhos ends, even if olhos is killed.

Usage: python watchdog.py PROFILE COMMAND... It stops when its standard input gives a byte or closes.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def start(command: list[str]) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        return subprocess.Popen(command, stdin=subprocess.DEVNULL)
    # Chrome quits when the pipe on descriptor 3 closes, which covers the death of this script too.
    lifeline, held = os.pipe()
    os.dup(held)
    os.dup2(os.open(os.devnull, os.O_WRONLY), held)
    return subprocess.Popen(
        [*command, "--remote-debugging-pipe"], stdin=subprocess.DEVNULL, pass_fds=(lifeline, held), process_group=0
    )


def end(browser: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/pid", str(browser.pid), "/t", "/f"], capture_output=True, check=False)
    else:
        with suppress(OSError):
            os.killpg(browser.pid, signal.SIGKILL)
    browser.wait()


def main(profile: str, *command: str) -> None:
    over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: over.set())
    try:
        browser = start(list(command))
    except OSError as error:
        sys.exit(error.strerror)
    for wait in (browser.wait, lambda: os.read(0, 1)):
        threading.Thread(target=lambda wait=wait: (wait(), over.set()), daemon=True).start()  # type: ignore[func-returns-value]
    over.wait()
    end(browser)
    with suppress(OSError):  # a killed Chrome leaves the temporary folder of its socket, to which the profile links
        folder = Path(profile, "SingletonSocket").readlink().parent
        for name in ("SingletonSocket", "SingletonCookie"):
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()
    for _ in range(20):  # a helper process may still be writing as it dies
        shutil.rmtree(profile, ignore_errors=True)
        if not os.path.lexists(profile):
            break
        time.sleep(0.05)


if __name__ == "__main__":
    main(*sys.argv[1:])
