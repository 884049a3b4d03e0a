"""A static site: building it, serving it as a plain static host would, and calling its Python."""

import json
import os
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browser import until
from tests.support.server import FROM_CHECKOUT, ROOT

SITE_PATH = "course/site"
GITHUB_PAGES = {"Access-Control-Allow-Origin": "*", "Cache-Control": "max-age=600"}


def build(*arguments, command=FROM_CHECKOUT, cwd=ROOT, env=None):
    return subprocess.run([*command, "build", *arguments], cwd=cwd, env=env, capture_output=True, text=True)


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def send_head(self):
        when, file = time.time(), super().send_head()
        self.server.sent.append((when, file.seek(0, os.SEEK_END) if file else 0))
        if file:
            file.seek(0)
        return file

    def log_message(self, *_):
        self.server.asked.append(self.path)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A tab that closes leaves its downloads unread."""


@contextmanager
def file_server(folder, *, headers=None):
    """That of `python -m http.server`, with its `url`, the paths `asked` for, and (time, bytes) `sent`."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.headers, server.sent = headers or {}, []
        # Shutting down waits for the next poll, which is half a second away by default.
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def goes_live(page):
    until(page, "document.body.dataset.solver === 'live'")


def ask_in_page(page, route, body):
    """The reply or the refusal, as text, through whatever transport the page has. Bytes go as a file."""
    return page.evaluate(
        """async ([route, body]) => {
            const main = document.querySelector("[type=module]").src;
            await import(new URL("hosts/transport.js", main));  // It may still be loading after the page has.
            const { send } = await import(new URL("api/client.js", main));
            const sent = send(route, Array.isArray(body) ? new Blob([new Uint8Array(body)]) : body);
            return sent.catch((failure) => JSON.stringify({ ...failure.reply, failure: failure.message }));
        }""",
        [route, list(body) if isinstance(body, bytes) else json.dumps(body)],
    )
