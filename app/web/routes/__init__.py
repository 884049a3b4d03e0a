"""The routes under /api/v1. Each module has one group, with its own request and reply models."""

from app.web.routes import datasets, evaluate, export, importing, solve

ROUTERS = [module.router for module in (solve, datasets, importing, evaluate, export)]
