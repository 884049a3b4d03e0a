"""Serving static/, and how browsers may cache it."""

import mimetypes
from typing import Any

from fastapi import Response
from fastapi.staticfiles import StaticFiles

from svm_playground.pages.assets import STATIC

# The Windows registry can map .js to text/plain, which browsers refuse for modules.
mimetypes.add_type("text/javascript", ".js")


class CachedFiles(StaticFiles):
    def __init__(self, *, is_fingerprinted: bool) -> None:
        super().__init__(directory=STATIC)
        self._caching = "public, max-age=31536000, immutable" if is_fingerprinted else "no-cache"

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = self._caching
        return response
