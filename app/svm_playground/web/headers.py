"""Security headers, and compression for everything but the API."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svm_playground.pages.security_policy import POLICY
from svm_playground.settings import Settings


def standard_headers(settings: Settings, *, has_inline_styles: bool = False) -> list[tuple[bytes, bytes]]:
    policy = POLICY.format(scripts="", styles=" 'unsafe-inline'" if has_inline_styles else "")
    # "*" would not match a page opened from a file, or one that is itself sandboxed.
    if "*" not in settings.frame_ancestors:
        policy += f"; frame-ancestors 'self' {' '.join(settings.frame_ancestors)}"
    return [(b"content-security-policy", policy.encode()), (b"x-content-type-options", b"nosniff")]


class StandardHeaders:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._compressed = app, GZipMiddleware(app, compresslevel=6)
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(self._settings.root_path)
        # Swagger UI styles its own elements inline.
        added = standard_headers(self._settings, has_inline_styles=path == "/docs")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        # Compressing a drag update would take about as long as solving it.
        await (self._app if path.startswith("/api/") else self._compressed)(scope, receive, send_with_headers)
