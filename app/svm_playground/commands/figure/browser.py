"""Finding a browser, and running it for as long as it is needed."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

_PROGRAMS = (
    *("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "microsoft-edge"),
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for folder in ("/Applications", "~/Applications")
        for name in ("Chromium", "Google Chrome", "Microsoft Edge")
    ),
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser() -> str:
    named = os.environ.get("CHROMIUM")
    programs = map(os.path.expanduser, [named] if named else _PROGRAMS)
    if not (found := next(filter(None, map(shutil.which, programs)), None)):
        raise ValueError(
            "Figures are drawn by Chromium, Chrome or Edge, and none was found. "
            "Install one, or set CHROMIUM to its path."
        )
    return found


@contextmanager
def browser_at(program: str, address: str) -> Iterator[subprocess.Popen[bytes]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # The debugging port keeps it running until it is stopped. As root, as in most containers, its
        # sandbox cannot start. That is safe, since it opens only our own page.
        flags = ["--headless", f"--user-data-dir={profile}", "--remote-debugging-port=0", "--no-proxy-server"]
        flags += [
            "--window-size=1400,900",
            "--force-prefers-reduced-motion",
            "--disable-background-networking",
        ]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            [program, *flags, address], stdout=quiet, stderr=quiet, start_new_session=True
        ) as process:
            try:
                yield process
            finally:
                _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.terminate()
    else:
        # The program may be a script that started the browser, as Debian's is.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
