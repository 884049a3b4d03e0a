"""The address at which others reach this server."""

from dataclasses import replace

from fastapi import Request

from svm_playground.api.operation import Host
from svm_playground.settings import Settings


def public_base(request: Request) -> str:
    """The base URL for links, without a trailing slash."""
    settings: Settings = request.app.state.settings
    return settings.public_url or f"{request.url.scheme}://{request.url.netloc}{settings.root_path}"


def host_of(request: Request) -> Host:
    host: Host = request.app.state.host
    return replace(host, base=public_base(request), own_library=request.app.state.lessons.library())
