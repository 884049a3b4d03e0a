"""POST /export/{form}"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Request, Response
from pydantic import Field

from app.data.export.code import curl_command, python_script
from app.data.export.figure import figure_svg
from app.data.export.report import Names, Report
from app.data.export.table import points_csv
from app.svm.deadline import Deadline
from app.svm.picture import View
from app.svm.solve import solve
from app.web.examples import EXPORT_EXAMPLES
from app.web.fields import Flag
from app.web.requests import ModelRequest, NamesRequest, Rectangle, WarmRequest
from app.web.routes.common import new_router
from app.web.runner import Runner
from app.web.sharing.address import public_base

Form = Literal["svg", "csv", "python", "curl"]
_MEDIA_TYPES = {"svg": "image/svg+xml", "csv": "text/csv", "python": "text/plain", "curl": "text/plain"}


class ExportRequest(WarmRequest):
    names: NamesRequest = Field(
        NamesRequest(), description="Of the columns and classes. Classes default to their labels."
    )
    view: Rectangle | None = Field(None, description="What the figure must show; by default, the points.")
    stretch: Flag = Field(False, description="Let the figure's axes have different scales.")

    def named(self) -> Names:
        negative, positive = (None, None) if self.classes == (-1, 1) else map(str, self.classes)
        names = self.names
        return Names(names.x1, names.x2, names.negative or negative, names.positive or positive)


def router(runner: Runner) -> APIRouter:
    routes = new_router("Export")

    @routes.post(
        "/export/{form}",
        summary="The figure, the points, or code that solves the problem again",
        response_class=Response,
        responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
    )
    async def export(
        form: Form, request: Annotated[ExportRequest, Body(openapi_examples=EXPORT_EXAMPLES)], http: Request
    ) -> Response:
        """`python` is a scikit-learn script, or a cvxopt one for a hard margin or no bias."""
        writers: dict[str, Callable[[Deadline], str]] = {
            "svg": partial(figure, request),
            "csv": partial(_table, request),
            "python": partial(_script, request),
            "curl": partial(_command, request, f"{public_base(http)}/api/v1/solve"),
        }
        text = await runner.run(writers[form], points=len(request.points))
        return Response(text, media_type=_MEDIA_TYPES[form])

    return routes


def _report(request: ExportRequest, deadline: Deadline) -> Report:
    sample, model = request.sample(), request.model()
    posed = model.pose(sample.points, sample.signs)
    return Report(
        sample.points, model, posed, solve(posed.problem, request.hint(), deadline).answer, request.named()
    )


def figure(request: ExportRequest, deadline: Deadline) -> str:
    report = _report(request, deadline)
    view = request.view.as_view() if request.view else View.around(report.points)
    return figure_svg(report, view, stretch=request.stretch)


def _table(request: ExportRequest, deadline: Deadline) -> str:
    return points_csv(_report(request, deadline))


def _script(request: ExportRequest, _: Deadline) -> str:
    sample = request.sample()
    return python_script(sample.points, sample.signs, request.model(), request.named())


def _command(request: ExportRequest, url: str, _: Deadline) -> str:
    sample = request.sample()
    request.model().pose(sample.points, sample.signs)  # refuses what the command itself would be refused for
    fields = set(ModelRequest.model_fields)
    return curl_command(url, request.model_dump(include=fields, exclude_unset=True, by_alias=True))
