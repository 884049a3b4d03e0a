"""A real server on a free loopback port."""

import re
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = (sys.executable, "-m", "app")


@contextmanager
def serving(*flags, command=FROM_CHECKOUT, cwd=ROOT, env=None):
    """Yields the address that the server prints, without the last slash."""
    arguments = [*command, "--port", "0", *flags]
    with subprocess.Popen(arguments, cwd=cwd, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+(?=/ )", process.stdout.readline())[0]
            wait_until_healthy(url, process)
            yield url
        finally:
            process.terminate()


def wait_until_healthy(url, process):
    for _ in range(2000):
        try:
            with urllib.request.urlopen(f"{url}/healthz", timeout=30):
                return
        except OSError:
            if process.poll() is not None:
                break
            time.sleep(0.05)
    raise RuntimeError("the server did not start")
