"""Assembling the server."""

import os

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from threadpoolctl import threadpool_limits

from app import __version__
from app.settings import Settings
from app.web.api import api_router
from app.web.errors import install_error_handlers
from app.web.pages import RevalidatedFiles, page_router
from app.web.sub_path import SubPath


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings.from_environment(os.environ)
    # The matrices are small, so more BLAS threads would only fight the other workers.
    threadpool_limits(1, "blas")
    app = FastAPIOffline(
        title="SVM Playground",
        summary="Support vector machines on points in the plane. Every answer comes with its proof.",
        version=__version__,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True, "docExpansion": "full"},
    )
    install_error_handlers(app)
    app.include_router(api_router(settings))
    app.include_router(page_router(settings))
    app.mount("/static", RevalidatedFiles())
    if settings.root_path:
        app.add_middleware(SubPath, prefix=settings.root_path)
    return app
