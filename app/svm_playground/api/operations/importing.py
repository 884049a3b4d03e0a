"""Importing points from a file."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from svm_playground.data.class_styles import CLASS_STYLES
from svm_playground.data.files.cells import as_cell
from svm_playground.data.files.column_names import is_year
from svm_playground.data.files.column_selection import ONE_COLUMN
from svm_playground.data.files.columns import Class, Column
from svm_playground.data.files.exported_csv import CLASS_WEIGHT_COLUMN
from svm_playground.data.files.formats import read_file
from svm_playground.data.files.import_options import ImportOptions, NeedsChoiceError
from svm_playground.data.files.json_files import SavedScene
from svm_playground.data.files.points import ParsedTable, with_zero_columns
from svm_playground.data.files.table import Table, refusal
from svm_playground.errors import InputError
from svm_playground.models.class_codes import CODES, MOST_CLASSES
from svm_playground.parameters import Y_FIELDS, Task
from svm_playground.schema.fields import StrictModel
from svm_playground.schema.replies import ErrorReply, Json
from svm_playground.schema.sharing.scene import Scene
from svm_playground.schema.sharing.written_scene import read_written_scene

_PREVIEW_ROWS, _PREVIEW_CHARACTERS = 5, 40


class ImportQuery(StrictModel):
    columns: str | None = Field(
        None,
        description="The features, in place of `x1` and `x2`. `all` takes every column of numbers but ids "
        "and row numbers. Or give names apart by commas, as in CSV, with `first:last` for a range.",
    )
    x1: str | None = Field(
        None, description="The first feature's column, by name; `1`, `2`, … where there is no header."
    )
    x2: str | None = Field(None, description="The second feature's column, by name.")
    label: str | None = Field(None, description="The name of the column of classes.")
    target: str | None = Field(
        None, description="In place of `label`: the measured column to predict. Empty for the likeliest."
    )
    unlabelled: bool | None = Field(None, description="Features alone, to find outliers.")
    positive: str | None = Field(None, description="A class. Alone, it stands against all the others.")
    negative: str | None = Field(None, description="The class that stands against `positive`.")
    decimal: Literal["point", "comma"] | None = Field(
        None, description="Asked for only if a number such as 1,234 is in doubt."
    )
    classes: Literal["all"] | None = Field(None, description="Keep every class, in place of choosing two.")
    weight: str | None = Field(
        None, description="The column of the points' weights. By default `sample_weight`; empty for none."
    )
    known: str | None = Field(
        None,
        max_length=3000,
        description="For a test set: the training set's `classes`, one a line. The labels then match.",
    )
    test: bool | None = Field(None, description="In place of `known`, for a test set without classes.")


class ClassOption(StrictModel):
    name: str = Field(description="The class, as the file writes it.")
    count: int = Field(description="The number of its rows.")


class ColumnOption(StrictModel):
    name: str = Field(description="Its heading, or its number where there is no header.")
    numeric: bool = Field(description="Whether it holds numbers, and so can be a feature.")
    measured: bool = Field(False, description="Whether its numbers look like amounts, and not like classes.")
    left_out: str | None = Field(description="Why `columns=all` would not take it, if so.")
    span: float = Field(0, description="From its least number to its greatest.")
    classes: list[ClassOption] = Field(
        description="Its distinct values. Empty if it has too many to be the label."
    )
    preview: list[str] = Field(description="Its first cells.")


class Choices(StrictModel):
    columns: list[ColumnOption] = Field(description="Every column of the file.")
    rows: int = Field(description="The number of rows of data.")
    decimal_in_doubt: bool = Field(False, description="Whether `decimal` can change some number.")
    suggested: ImportQuery | None = Field(description="A complete query to start from.")


class ChosenColumns(StrictModel):
    x1: str = Field(description="The name of the first feature's column.")
    x2: str | None = Field(description="The name of the second feature's column. Null with one feature.")
    label: str | None = Field(None, description="The name of the column of classes, if there is one.")
    target: str | None = Field(None, description="In regression: the name of the column to predict.")


class SkippedRow(StrictModel):
    line: int = Field(description="Its place in the file, counted from 1.")
    reason: str = Field(description="Why it was left out.")


class ImportReply(StrictModel):
    task: Task = Field(description="What the file was read for.")
    points: list[list[float]] = Field(
        description="A row for each point, with a number for each of `features`."
    )
    labels: list[int] | None = Field(None, description="To classify: −1 and 1. More classes go on from 2.")
    targets: list[float] | None = Field(None, description="To regress: the numbers in `target`.")
    weights: list[float] | None = Field(
        description="The weight of each point. Null without a column of them."
    )
    class_weight: Literal["balanced"] | None = Field(description="`balanced` where the file says so.")
    columns: ChosenColumns = Field(description="The columns that were used.")
    features: list[str] = Field(description="The names of all the columns in `points`.")
    classes: tuple[str, ...] = Field(description="The names of −1, 1, 2 and so on.")
    skipped: list[SkippedRow] = Field(description="The rows that could not be used.")
    notes: list[str] = Field(description="What was assumed or ignored.")
    has_header: bool = Field(description="Whether the file names its columns.")
    choices: Choices | None = Field(description="What else could be chosen. Null for a saved scene.")
    scene: dict[str, Any] | None = Field(
        description="The whole document, if the file is a saved scene, unless it is read as a test set."
    )


class UnsettledReply(ErrorReply):
    choices: Choices | None = Field(None, description="Present when the file is fine, but needs a choice.")


def import_file(request: bytes, params: ImportQuery) -> Json:
    """Read points from a file

    The body is the file: delimited text, a spreadsheet, LIBSVM, ARFF, MATLAB, NumPy or JSON, told by content.
    """
    table, options = read_file(request), ImportOptions(**params.model_dump())
    if isinstance(table, SavedScene):
        if not options.is_test:
            return _scene(table.document)
        table = _as_table(_opened(table.document), (options.known or "").split("\n"))
    if options.is_test and table.test:
        table = table.test
    sheet = ParsedTable(with_zero_columns(table, options))
    if options.known and table.label is not None and not _has_column(sheet, options.label):
        # Such a format has its own name for the column of classes, whatever the training file called it.
        options = replace(options, label=None)
    if options.test and options.target and table.label is not None and not _has_column(sheet, options.target):
        options = replace(options, target="")
    is_balanced = any(
        column.name == CLASS_WEIGHT_COLUMN and set(column.cells) - {""} == {"balanced"}
        for column in sheet.columns
    )
    try:
        found = sheet.points(options)
    except InputError as error:
        if isinstance(error, NeedsChoiceError) or error.reason == ONE_COLUMN:
            error.extras["choices"] = _choices(sheet, options)
        raise
    selection = found.selection
    features = [column.name for column in selection.features]
    heading, outcome = features[0], selection.label or selection.target
    task: Task = "classify" if selection.label else "regress" if selection.target else "outliers"
    return {
        "task": task,
        "points": found.points,
        **{name: getattr(found, name) for name in filter(None, [Y_FIELDS[task]])},
        "weights": found.weights or None,
        "class_weight": "balanced" if is_balanced else None,
        "columns": _chosen(features, task, outcome.name if outcome else None),
        "features": features,
        "classes": [group.name for group in selection.classes],
        "skipped": found.skipped,
        "notes": table.notes + found.notes,
        "has_header": table.names is not None and (is_year(heading) or not heading.isdecimal()),
        "choices": _choices(sheet, options),
        "scene": None,
    }


def _chosen(features: list[str], task: Task, outcome: str | None) -> Json:
    chosen = {"x1": features[0], "x2": features[1] if len(features) > 1 else None}
    return chosen | {"target" if task == "regress" else "label": outcome}


def _feature_names(scene: Scene) -> list[str]:
    return [as_cell(name or f"x{index}") for index, name in enumerate(scene.feature_names, 1)]


def _opened(saved: Json) -> Scene:
    try:
        return read_written_scene(saved)
    except InputError as error:
        raise InputError("file", f"could not be opened: {error.reason}", error.code) from None


def _as_table(scene: Scene, known: list[str]) -> Table:
    """A scene as a test file, so that its columns and classes are matched by name like any table's."""
    if not scene.points:
        raise refusal("is a scene without points. Choose one that has some.")
    names = scene.names
    given = dict(zip(CODES, [names.negative, names.positive, *(names.others or [])], strict=False))
    # A class without a name is known by its number among two classes, and by its letter among more.
    letters = {code: CLASS_STYLES[code].letter for code in CODES}
    titles = {
        code: given.get(code) or (letters[code] if len(known) > 2 or code > 1 else str(code))
        for code in CODES
    }
    outcomes: dict[str, list[Any]] = {
        "label": [titles[code] for code in scene.labels],
        as_cell(names.target or "target"): scene.targets,
    }
    own = {heading: values for heading, values in outcomes.items() if values}
    rows = [list(map(as_cell, [*at, *rest])) for at, *rest in zip(scene.points, *own.values(), strict=True)]
    headings, width = [*_feature_names(scene), *own], scene.width
    return Table(headings, list(enumerate(rows, 1)), decimal=".", label=width if own else None, width=width)


def _scene(saved: Json) -> Json:
    scene = _opened(saved)
    outcome = {"classify": "label", "regress": "target"}.get(scene.task)
    ignored = {
        name: value for name, value in saved.items() if value is None or name not in Scene.model_fields
    }
    return {
        "task": scene.task,
        **scene.sample(),
        "weights": scene.weights,
        "class_weight": "balanced" if scene.model.class_weight == "balanced" else None,
        "columns": _chosen(["x1", "x2"][: scene.width], scene.task, outcome),
        "features": _feature_names(scene),
        "classes": [
            str(code) for code in CODES if scene.task == "classify" and code <= max([1, *scene.labels])
        ],
        "skipped": [],
        "notes": [],
        "has_header": False,
        "choices": None,
        "scene": ignored | scene.document(),
    }


def _has_column(sheet: ParsedTable, name: str | None) -> bool:
    return name is not None and any(column.name.casefold() == name.casefold() for column in sheet.columns)


def _offered_classes(column: Column) -> list[Class]:
    """In a short file, every column of measurements has few enough values to pass for classes."""
    is_too_many = column.is_measured and len(column.classes) > MOST_CLASSES and not column.may_be_label
    return [] if is_too_many else column.classes


def _choices(sheet: ParsedTable, options: ImportOptions) -> Json:
    columns = [
        {
            "name": column.name,
            "numeric": column.is_numeric,
            "measured": column.is_measured,
            "left_out": sheet.omitted.get(column),
            "span": column.span(sheet.marks_for(column, options)),
            "classes": [{"name": group.name, "count": group.count} for group in _offered_classes(column)],
            "preview": [cell[:_PREVIEW_CHARACTERS] for cell in column.cells[:_PREVIEW_ROWS]],
        }
        for column in sheet.columns
    ]
    # A test file that lacks one of the training columns still has the others in their places.
    lacking = [role for role in ("x1", "x2") if not _has_column(sheet, getattr(options, role))]
    is_partial = options.is_test and len(lacking) == 1
    suggested = sheet.suggestion(replace(options, **dict.fromkeys(lacking)) if is_partial else options)
    return {
        "columns": columns,
        "rows": len(sheet.table.rows),
        "decimal_in_doubt": not sheet.table.decimal
        and any(column.reads_two_ways for column in sheet.columns),
        "suggested": suggested and vars(suggested),
    }
