"""What a generator needs of the OpenAPI document."""

import re

import pytest

from svm_playground.schema.fields import StrictModel
from tests.support.api_calls import OPERATIONS, SCHEMAS, SPEC, assert_fits_schema, in_every_status


def fields():
    for name, schema in SCHEMAS.items():
        for field, described in schema.get("properties", {}).items():
            yield f"{name}.{field}", described
    for name, operation in OPERATIONS.items():
        for parameter in operation.get("parameters", []):
            yield f"{name}?{parameter['name']}", parameter


def test_no_two_schemas_share_a_name():
    """pydantic would put a module's path before such a name, or -Input after it, and keep the title."""
    assert [name for name, schema in SCHEMAS.items() if name != schema["title"]] == []
    assert len({name.lower() for name in SCHEMAS}) == len(SCHEMAS)


def test_a_status_takes_no_other_schemas_name():
    def names_below(model):
        return {name for each in model.__subclasses__() for name in (each.__name__, *names_below(each))}

    variants = {
        each["$ref"].split("/")[-1] for schema in SCHEMAS.values() for each in schema.get("oneOf", [])
    }
    assert "SolveOptimal" in variants
    assert variants & names_below(StrictModel) == set()


def test_each_operation_has_a_short_plain_id_of_its_own():
    assert len(OPERATIONS) == sum(map(len, SPEC["paths"].values()))
    assert [name for name in OPERATIONS if not re.fullmatch(r"[a-z]+(_[a-z]+)?", name)] == []
    assert {"solve", "grid_search", "lessons", "lesson", "dataset", "links_open"} < OPERATIONS.keys()


def test_every_field_and_parameter_is_described():
    described = {name: field.get("description", "") for name, field in fields()}
    assert len(described) > 1000
    assert [name for name, text in described.items() if not text] == []
    # An editor shows one field at a time.
    assert [
        name for name, text in described.items() if re.search(r"Likewise|the next (two|four)", text)
    ] == []


def test_a_default_is_stated_in_words_so_that_no_client_sends_or_demands_it():
    assert [name for name, field in fields() if "default" in field] == []
    assert SCHEMAS["EvaluateRequest"]["properties"]["folds"]["description"].endswith("By default `5`.")
    assert SCHEMAS["SolveRequest"]["required"] == ["points", "labels"]


def test_a_status_says_which_fields_have_values():
    optimal, overlapping = (SCHEMAS[name]["properties"] for name in ("SolveOptimal", "SolveNotSeparable"))
    assert (optimal["b"]["type"], optimal["witness"]["type"]) == ("number", "null")
    assert (overlapping["b"]["type"], "$ref" in overlapping["witness"]) == ("null", True)
    assert set(SCHEMAS["SolveOptimal"]["required"]) == optimal.keys()


@pytest.mark.slow
def test_the_replies_of_every_status_fit_the_schema():
    for name, status, reply in in_every_status():
        assert_fits_schema(OPERATIONS[name], status, reply)
