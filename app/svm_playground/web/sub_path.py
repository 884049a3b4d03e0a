"""Serving under a sub-path."""

from starlette.types import ASGIApp, Receive, Scope, Send


class SubPath:
    """Accepts paths with or without the prefix, so it does not matter whether a proxy strips it."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._prefix = app, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path = scope["path"]
            if not f"{path}/".startswith(f"{self._prefix}/"):
                path = self._prefix + path
            scope = {**scope, "root_path": self._prefix, "path": f"{path}/" if path == self._prefix else path}
        await self._app(scope, receive, send)
