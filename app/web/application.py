"""Assembling the server."""

import os

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from app import __version__
from app.settings import Settings
from app.web.errors import install_error_handlers
from app.web.pages import RevalidatedFiles, page_router
from app.web.routes import ROUTERS
from app.web.runner import Runner
from app.web.runtime import tune_process
from app.web.sub_path import SubPath


def create_worker() -> FastAPI:
    """The app for a process of its own, with settings from the environment."""
    app = create_app(Settings.from_environment(os.environ))
    tune_process()
    return app


def create_app(settings: Settings) -> FastAPI:
    app = FastAPIOffline(
        title="SVM Playground",
        summary="Support vector machines on points in the plane. Every answer comes with its proof.",
        version=__version__,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
    )
    install_error_handlers(app)
    runner = Runner(settings.deadline)
    for router in ROUTERS:
        app.include_router(router(runner), prefix="/api/v1")
    app.include_router(page_router(settings))
    app.mount("/static", RevalidatedFiles())
    if settings.root_path:
        app.add_middleware(SubPath, prefix=settings.root_path)
    return app
