"""The routes of the pages: the playground, its iframe version, homework, and the API's documentation."""

from functools import lru_cache
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from svm_playground.pages.assets import templates
from svm_playground.pages.config import page_config
from svm_playground.pages.security_policy import page_policy, policy
from svm_playground.pages.template_context import PAGES, page_context
from svm_playground.settings import Settings
from svm_playground.version import __version__
from svm_playground.web.address import public_base
from svm_playground.web.headers import POLICY_HEADER
from svm_playground.web.lesson_watcher import LessonWatcher


def page_router(settings: Settings, version: str, lessons: LessonWatcher) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    static = f"{settings.root_path}/assets/{version}"

    def add_page(path: str, template: str, script: str | None, own_policy: str) -> None:
        context_for = lru_cache(1)(
            lambda library: page_context(page_config(settings, library), static, script)
        )
        context_for(lessons.library())

        @router.api_route(path, methods=["GET", "HEAD"])
        @router.api_route(f"/{template}", methods=["GET", "HEAD"])  # as in a static site's links
        async def page(request: Request) -> Response:
            base, query = public_base(request), request.url.query
            oembed = f"{base}/oembed?" + urlencode({"url": f"{base}{path}{'?' if query else ''}{query}"})
            context = context_for(lessons.library())
            # The page links to its assets by their fingerprint, so it must not be cached itself.
            text = templates.get_template(template).render(context, oembed=oembed, fault=lessons.error)
            return HTMLResponse(text, headers={"Cache-Control": "no-cache", POLICY_HEADER: own_policy})

    for path, (template, script) in zip(("/", "/embed", "/homework"), PAGES.items(), strict=True):
        add_page(path, template, script, page_policy(is_static=False).wide)
    # Swagger UI styles its own elements inline.
    add_page("/docs", "docs.html", None, policy(styles=" 'unsafe-inline'"))

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    return router
