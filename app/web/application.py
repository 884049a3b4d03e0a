"""Assembling the server."""

import os

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from app import __version__
from app.settings import Settings
from app.web.assets import CachedFiles, fingerprint
from app.web.errors import install_error_handlers
from app.web.headers import StandardHeaders
from app.web.lessons.library import Library
from app.web.pages import page_router
from app.web.routes import (
    bounds,
    datasets,
    embedding,
    evaluate,
    export,
    fit,
    importing,
    lessons,
    links,
    path,
    separators,
    shatter,
    solve,
)
from app.web.runner import Runner
from app.web.runtime import tune_process
from app.web.sub_path import SubPath

_API_GROUPS = (
    solve,
    datasets,
    importing,
    evaluate,
    separators,
    fit,
    path,
    bounds,
    shatter,
    lessons,
    export,
    links,
)


def create_worker() -> FastAPI:
    """The app for a process of its own, with settings from the environment."""
    app = create_app(Settings.from_environment(os.environ))
    tune_process()
    return app


def create_app(settings: Settings) -> FastAPI:
    runner, version = Runner(settings, [__name__]), fingerprint()
    app = FastAPIOffline(
        title="SVM Playground",
        summary="Support vector machines on points in the plane. Every answer comes with its proof.",
        version=__version__,
        docs_url=None,  # Its page has an inline script, which the policy forbids; pages.py has ours.
        redoc_url=None,
        lifespan=runner.running,
    )
    library = Library(settings.lessons)
    app.state.settings, app.state.runner, app.state.lessons = settings, runner, library
    install_error_handlers(app)
    for group in _API_GROUPS:
        app.include_router(group.router(runner), prefix="/api/v1")
    app.include_router(embedding.router(runner))
    app.include_router(page_router(settings, version, library))
    app.mount(f"/assets/{version}", CachedFiles(is_fingerprinted=True))
    # While an upgrade rolls out, a page from one replica may ask another for its files.
    app.mount("/assets/{other_version}", CachedFiles(is_fingerprinted=False))
    app.mount("/static", CachedFiles(is_fingerprinted=False))

    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
    )
    app.add_middleware(StandardHeaders, settings=settings)
    if settings.root_path:
        app.add_middleware(SubPath, prefix=settings.root_path)
    return app
