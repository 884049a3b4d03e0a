"""Assembling the server."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi_offline import FastAPIOffline

from svm_playground.api.operation import Host
from svm_playground.pages.assets import fingerprint, templates
from svm_playground.settings import Settings
from svm_playground.version import __version__
from svm_playground.web.alarm import ALARM
from svm_playground.web.bodies import BODY_SECONDS
from svm_playground.web.embedding import embedding_router
from svm_playground.web.endpoints import api_router
from svm_playground.web.errors import install_error_handlers
from svm_playground.web.headers import StandardHeaders
from svm_playground.web.lesson_watcher import LessonWatcher
from svm_playground.web.openapi import document_of
from svm_playground.web.pages import page_router
from svm_playground.web.published_schema import publish_schema
from svm_playground.web.queues import Queues
from svm_playground.web.runtime import limit_threads, tune_process
from svm_playground.web.solve_shortcut import SolveShortcut
from svm_playground.web.static_files import CachedFiles
from svm_playground.web.sub_path import SubPath
from svm_playground.web.warm_up import warm_up_worker


def create_server() -> SolveShortcut:
    """The ASGI app that each uvicorn worker runs."""
    return SolveShortcut(create_worker())


def create_worker() -> FastAPI:
    """The app for a process of its own, with settings from the environment."""
    limit_threads()
    return create_app(Settings.from_environment(os.environ), _prepare_worker)


def _prepare_worker() -> None:
    # Now, or the first request to need each would hold up the event loop.
    warm_up_worker()
    for name in templates.list_templates():
        templates.get_template(name)
    tune_process()
    ALARM.install()


def _describe_limits(settings: Settings) -> str:
    return (
        f"On every route, a computation has {settings.deadline:g} s. When they run out, the reply has what "
        f"was found so far, and its `status` says so. A request may have {settings.max_points:,} points, "
        f"and its body {settings.max_body:,} bytes, which must arrive within {BODY_SECONDS} s. Other limits "
        "stand with their routes and fields. `GET /healthz` says whether the server is up."
    )


def create_app(settings: Settings, prepare: Callable[[], None] | None = None) -> FastAPI:
    """A server takes no request until `prepare` has run and its first helper is ready."""
    queues, version = Queues(settings), fingerprint()
    app = FastAPIOffline(
        title="SVM Playground",
        summary="Support vector machines. Every answer comes with its proof.",
        description=_describe_limits(settings),
        version=__version__,
        docs_url=None,  # FastAPI's page has an inline script, which our CSP forbids. See pages.py.
        redoc_url=None,
        lifespan=lambda _: queues.running(prepare),
    )
    lessons = LessonWatcher(settings.lessons)
    app.state.settings, app.state.queues, app.state.lessons = settings, queues, lessons
    app.state.host = Host(seconds=settings.deadline, max_points=settings.max_points)
    app.openapi = partial(document_of, app)  # type: ignore[method-assign]
    publish_schema(app, partial(create_app, replace(settings, lessons="")))
    routers = api_router(queues), embedding_router(queues)
    paths = [route.path for router in routers for route in router.routes if isinstance(route, APIRoute)]
    install_error_handlers(app, paths)
    for router in routers:
        app.include_router(router)
    app.include_router(page_router(settings, version, lessons))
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
