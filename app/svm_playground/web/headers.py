"""Security headers, and compression for everything but the API."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svm_playground.pages.security_policy import policy
from svm_playground.settings import Settings

POLICY_HEADER = "content-security-policy"
"""A response that sets it replaces the usual policy, and still gets `frame-ancestors`."""


def standard_headers(settings: Settings, own_policy: str | None = None) -> list[tuple[bytes, bytes]]:
    text = own_policy or policy()
    # "*" would not match a page opened from a file, or one that is itself sandboxed.
    if "*" not in settings.frame_ancestors:
        text += f"; frame-ancestors 'self' {' '.join(settings.frame_ancestors)}"
    return [(POLICY_HEADER.encode(), text.encode()), (b"x-content-type-options", b"nosniff")]


class StandardHeaders:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._compressed = app, GZipMiddleware(app, compresslevel=6)
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(self._settings.root_path)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                added = standard_headers(self._settings, headers.get(POLICY_HEADER))
                del headers[POLICY_HEADER]
                headers.raw.extend(added)
            await send(message)

        # Compressing a drag update would take about as long as solving it.
        await (self._app if path.startswith("/api/") else self._compressed)(scope, receive, send_with_headers)
