"""POST /import"""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import Field

from app.data.files.choice import Choice
from app.data.files.formats import read_file
from app.data.files.points import Sheet
from app.data.files.saved_json import SavedScene
from app.data.files.selection import UnsettledError
from app.svm.deadline import Deadline
from app.web.fields import StrictModel
from app.web.json_route import JsonResponse, read_body
from app.web.replies import ErrorReply
from app.web.routes.common import new_router
from app.web.runner import Runner

_PREVIEW_ROWS, _PREVIEW_CHARACTERS = 5, 40
_LIGHT_BYTES = 200_000
_FILE_BODY = {
    "required": True,
    "content": {
        "text/csv": {
            "schema": {"type": "string"},
            "example": "age,salary,bought\n22,31000,no\n48,72000,yes\n",
        },
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}


class ImportQuery(StrictModel):
    x1: str | None = Field(None, description="A column's name; `1`, `2`, … where there is no header.")
    x2: str | None = None
    label: str | None = None
    positive: str | None = Field(None, description="A class. Alone, it stands against all the others.")
    negative: str | None = None
    decimal: Literal["point", "comma"] | None = Field(
        None, description="Asked for only if a number such as 1,234 is in doubt."
    )


class ClassOption(StrictModel):
    name: str
    count: int


class ColumnOption(StrictModel):
    name: str
    numeric: bool
    classes: list[ClassOption] = Field(description="Empty if it has too many values to be the label.")
    preview: list[str] = Field(description="Its first cells.")


class Choices(StrictModel):
    columns: list[ColumnOption]
    rows: int
    suggested: ImportQuery | None = Field(description="A complete query to start from.")


class ChosenColumns(StrictModel):
    x1: str
    x2: str
    label: str


class SkippedRow(StrictModel):
    line: int
    reason: str


class ImportReply(StrictModel):
    points: list[tuple[float, float]]
    labels: list[Literal[-1, 1]]
    columns: ChosenColumns
    classes: tuple[str, str] = Field(description="The names of −1 and +1.")
    skipped: list[SkippedRow]
    notes: list[str] = Field(description="What was assumed or passed over.")
    has_header: bool
    choices: Choices | None = Field(description="What else could be chosen. Null for a saved scene.")
    scene: dict[str, Any] | None = Field(description="The whole document, if the file is a saved scene.")


class UnsettledReply(ErrorReply):
    field: str | None = Field(None, description="The query field to settle.")
    choices: Choices | None = Field(None, description="Present when the file is fine, but needs a choice.")


def router(runner: Runner) -> APIRouter:
    routes = new_router("Data", APIRoute)

    @routes.post(
        "/import",
        response_model=ImportReply,
        summary="Read points from a file",
        responses={
            422: {"model": UnsettledReply, "description": "The file cannot be read, or needs a choice."}
        },
        openapi_extra={"requestBody": _FILE_BODY},
    )
    async def import_file(request: Request, query: Annotated[ImportQuery, Query()]) -> Response:
        """The body is the file: delimited text, xlsx, LIBSVM, ARFF, MATLAB or JSON, told by content."""
        content, choice = await read_body(request), Choice(**query.model_dump())
        is_heavy = len(content) > _LIGHT_BYTES or content.startswith((b"PK", b"MATLAB"))
        return await runner.run(partial(_imported, content, choice), is_heavy=is_heavy)

    return routes


def _imported(content: bytes, choice: Choice, _: Deadline) -> Response:
    table = read_file(content)
    if isinstance(table, SavedScene):
        return JsonResponse(_scene(table.document))
    sheet = Sheet(table)
    try:
        found = sheet.points(choice)
    except UnsettledError as error:
        return JsonResponse(
            {"detail": str(error), "field": error.field, "choices": _choices(sheet, choice)}, 422
        )
    selection = found.selection
    negative = selection.negative.name if selection.negative else f"not {selection.positive.name}"
    return JsonResponse(
        {
            "points": found.points,
            "labels": found.signs,
            "columns": {"x1": selection.x1.name, "x2": selection.x2.name, "label": selection.label.name},
            "classes": [negative, selection.positive.name],
            "skipped": found.skipped,
            "notes": table.notes,
            "has_header": table.names is not None and not selection.x1.name.isdecimal(),
            "choices": _choices(sheet, choice),
            "scene": None,
        }
    )


def _scene(document: dict[str, Any]) -> dict[str, Any]:
    return {
        "points": document["points"],
        "labels": document["labels"],
        "columns": {"x1": "x1", "x2": "x2", "label": "label"},
        "classes": ["-1", "1"],
        "skipped": [],
        "notes": [],
        "has_header": False,
        "choices": None,
        "scene": document,
    }


def _choices(sheet: Sheet, choice: Choice) -> dict[str, Any]:
    columns = [
        {
            "name": column.name,
            "numeric": column.is_numeric,
            "classes": [{"name": group.name, "count": group.count} for group in column.classes],
            "preview": [cell[:_PREVIEW_CHARACTERS] for cell in column.cells[:_PREVIEW_ROWS]],
        }
        for column in sheet.columns
    ]
    return {"columns": columns, "rows": len(sheet.table.rows), "suggested": sheet.suggestion(choice)}
