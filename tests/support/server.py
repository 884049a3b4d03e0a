"""A real server on a free loopback port."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FROM_CHECKOUT = (sys.executable, "-m", "svm_playground")


@contextmanager
def serving(*flags, command=FROM_CHECKOUT, cwd=ROOT, env=None, port=("--port", "0")):
    """Yields the address that the server prints, without the last slash."""
    arguments = [*command, *port, *flags]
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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def nginx_serving(site, folder):
    """Yields the process, with `site` as its http block."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "This test needs nginx. On Debian or Ubuntu: sudo apt install nginx-light"
    folders = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders}\n{site} }}")
    with subprocess.Popen([nginx, "-c", folder / "nginx.conf", "-e", folder / "log"]) as process:
        try:
            yield process
        finally:
            process.terminate()
