"""The address at which others reach this server."""

from fastapi import Request

from app.settings import Settings


def public_base(request: Request) -> str:
    """Without a last slash."""
    settings: Settings = request.app.state.settings
    return settings.public_url or f"{request.url.scheme}://{request.url.netloc}{settings.root_path}"
