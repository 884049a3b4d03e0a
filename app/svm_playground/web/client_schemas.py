"""Rewrites pydantic's schemas so that a client generated from them says what the server means."""

import json
from collections.abc import Iterator
from typing import Any

from svm_playground.schema.replies import Json, OnlyWith

_COMPONENT = "#/components/schemas/"
_NULL = {"type": "null"}


def for_clients(document: Json) -> Json:
    schemas = document["components"]["schemas"]
    operations = [operation for methods in document["paths"].values() for operation in methods.values()]
    sent = set(_reached([operation.get("requestBody") for operation in operations], schemas))
    for name, schema in list(schemas.items()):
        for field, described in schema.get("properties", {}).items():
            described.pop("title", None)  # It only repeats the name.
            _constants_as_choices(described)
            if name in sent:
                _default_in_words(described)
            elif described.pop("default", None) is not None:  # A reply writes it out.
                schema.setdefault("required", []).append(field)
        schemas |= _by_status(name, schema)
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def _reached(part: Any, schemas: Json) -> Iterator[str]:
    """The names of the schemas that `part` refers to, however indirectly."""
    if isinstance(part, dict):
        if name := part.get("$ref", "").removeprefix(_COMPONENT):
            yield name
            yield from _reached(schemas[name], schemas)
        part = list(part.values())
    for each in part if isinstance(part, list) else []:
        yield from _reached(each, schemas)


def _default_in_words(field: Json) -> None:
    """Generators send a `default`, or demand it. But many fields count as chosen once they are sent."""
    default, description = field.pop("default", None), field.get("description", "")
    if default not in (None, "") and not isinstance(default, dict) and "default" not in description:
        field["description"] = f"{description.removesuffix('.')}. By default `{json.dumps(default)}`."


def _constants_as_choices(field: Json) -> None:
    """openapi-python-client reads a union that has a `const` as if it had nothing else."""
    for member in field.get("anyOf", []):
        if "const" in member:
            member |= {"type": "string", "enum": [member.pop("const")]}


def _by_status(name: str, schema: Json) -> Json:
    """A reply whose fields depend on its status becomes a union, such as `SolveOptimal | SolveInexact`."""
    fields = schema.get("properties", {})
    if not any(OnlyWith.KEYWORD in field for field in fields.values()):
        return {}
    names = {
        status: name.removesuffix("Reply") + status.title().replace("_", "")
        for status in fields["status"]["enum"]
    }
    variants = {
        title: schema | {"title": title, "properties": _fields_with(status, fields)}
        for status, title in names.items()
    }
    mapping = {status: _COMPONENT + title for status, title in names.items()}
    union = {key: schema[key] for key in ("title", "description") if key in schema} | {
        "oneOf": [{"$ref": each} for each in mapping.values()],
        "discriminator": {"propertyName": "status", "mapping": mapping},
    }
    return variants | {name: union}


def _fields_with(status: str, fields: Json) -> Json:
    narrowed = {name: _field_with(status, field) for name, field in fields.items()}
    described = {key: value for key, value in fields["status"].items() if key != "enum"}
    return narrowed | {"status": described | {"const": status}}


def _field_with(status: str, field: Json) -> Json:
    if OnlyWith.KEYWORD not in field:
        return field
    (filled,) = (each for each in field["anyOf"] if each != _NULL)
    return {"description": field["description"]} | (filled if status in field[OnlyWith.KEYWORD] else _NULL)
