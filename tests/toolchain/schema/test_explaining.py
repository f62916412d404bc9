import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lorewright.pack import builtin_schemas
from lorewright.project.files import FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source
from lorewright.schema.explaining import explain
from lorewright.schema.loading import SchemaLoader
from lorewright.values import value_at, walk

FIELDS = {
    "Hit": {"power": {"type": "integer", "minimum": 1}},
    "Say": {"text": {"type": "string"}},
    "Gate": {"then": {"$ref": "#"}},
}
CLOSED = [
    {
        "type": "object",
        "required": ["kind", *fields],
        "additionalProperties": False,
        "properties": {"kind": {"const": kind}, **fields},
    }
    for kind, fields in FIELDS.items()
]
UNIONS = {
    "oneOf": {"oneOf": CLOSED},
    "anyOf": {"anyOf": [{"type": "null"}, {"anyOf": CLOSED}]},
    "if": {
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": list(FIELDS)}},
        "unevaluatedProperties": False,
        "allOf": [
            {
                "if": {"properties": {"kind": {"const": kind}}},
                "then": {"required": list(fields), "properties": fields},
            }
            for kind, fields in FIELDS.items()
        ],
    },
}


def with_schema(units, schema, record):
    units.append("lorewright.yaml", "    schema: unit.json\n").write(
        "unit.json", json.dumps(schema)
    )
    return units.write("units/a.yaml", record)


@pytest.mark.parametrize("union", UNIONS)
@pytest.mark.parametrize(
    ("record", "phrase"),
    [
        ("{kind: »Hti, power: 1}", "did you mean `Hit`"),
        ("{kind: Hit, power: »0}", "at least 1"),
        ("{kind: Hit, »powr: 1}", "did you mean `power`"),
        ("{kind: Hit, power: 1, »text: hi}", "unknown field `text`"),
        ("{»knid: Hit, power: 1}", "did you mean `kind`"),
        ("»{power: 1}", "`kind`"),
        ("»{kind: Say}", "missing field `text`"),
        ("{kind: Say, text: Well, »hello}", "comma"),
        ("{kind: Gate, then: {kind: Gate, then: {kind: Say, text: »1.10}}}", '"1.10"'),
    ],
)
def test_the_fault_is_reported_inside_the_branch_that_was_meant(units, union, record, phrase):
    with_schema(units, UNIONS[union], record).expect_one("schema", phrase)


@pytest.mark.parametrize(
    "record",
    ["kind: Gate\nthen:\n  kind: Hit\n»power: 1", "then:\n  kind: Hit\n»power: 1\nkind: Gate"],
)
def test_a_field_at_the_wrong_indentation_is_one_mistake(units, record):
    with_schema(units, UNIONS["oneOf"], record).expect_one("schema", "indentation")


def test_a_fault_at_the_bottom_of_a_deep_union_is_found(units):
    record = "{then: " * 90 + "{kind: Hit, power: »0}" + ", kind: Gate}" * 90
    with_schema(units, UNIONS["oneOf"], record).expect_one("schema", "at least 1")


@pytest.mark.parametrize(
    ("field", "written", "phrase"),
    [
        ({"type": "boolean"}, "a: »off", "write `false`"),
        ({"type": "boolean"}, "a: »Yes", "write `true`"),
        ({"type": "string"}, "a: »007", '"007"'),
        ({"type": "string"}, "a: »null", '"null"'),
        ({"type": "string"}, "»a:", "write a value"),
        ({"type": "integer"}, 'a: »"3"', "remove the quotes"),
        ({"type": "integer"}, "a: »1_000", "separators"),
        ({"enum": ["1", "2"]}, "a: »1", "quotes"),
        ({"uniqueItems": True}, "a: [x, y, »x]", "twice"),
        ({"maxItems": 1}, "a: »[x, y]", "at most 1 item"),
        ({"exclusiveMaximum": 3}, "a: »3", "less than 3"),
        ({"pattern": "^x", "description": "Starts with x."}, "a: »y", "starts with x"),
        ({"propertyNames": {"enum": ["fire"]}}, "a: {»fier: 1}", "did you mean `fire`"),
        ({"required": ["cost"]}, "a: {»cots: 1}", "did you mean `cost`"),
        ({"required": ["b", "c"]}, "a: »{}", "missing fields `b` and `c`"),
        ({"dependentRequired": {"b": ["c"]}}, "a: »{b: 1}", "missing field `c`"),
        ({"prefixItems": [{"type": "integer"}], "items": False}, "a: [1, »2]", "not allowed"),
        ({"contains": {"const": 1}}, "a: »[2]", "items"),
        ({"anyOf": [{"type": "string"}, {"type": "array"}]}, "a: »3", "text or a list"),
        ({"oneOf": [{"required": ["b"]}, {"required": ["c"]}]}, "a: {b: 1, »c: 1}", "together"),
    ],
)
def test_each_keyword_has_words_of_its_own(units, field, written, phrase):
    with_schema(units, {"properties": {"a": field}}, written).expect_one("schema", phrase)


def test_two_mistakes_in_one_record_are_both_reported(units):
    with_schema(units, UNIONS["oneOf"], "{kind: Hit, power: »0, »colour: red}")
    units.expect("schema", "schema")


KEYS = st.sampled_from(["kind", "knd", "power", "text", "then"])
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, 1.5, "", "x", *FIELDS]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)
LEAVES = [
    *({"type": name} for name in ("object", "string", "integer", "array")),
    *({"required": ["kind"]}, {"required": ["text", "power"]}, {"minimum": 1}, {"const": "Hit"}),
    *({"enum": [1, "x"]}, {"minItems": 1}, {"uniqueItems": True}, {"minLength": 1}, True, False),
]
SCHEMAS = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.fixed_dictionaries(
        {},
        optional={
            "properties": st.dictionaries(KEYS, inner, max_size=2),
            **dict.fromkeys(("anyOf", "oneOf", "allOf"), st.lists(inner, min_size=1, max_size=2)),
            **dict.fromkeys(("items", "not", "if", "then", "additionalProperties"), inner),
        },
    ),
    max_leaves=8,
)


@given(schema=SCHEMAS, values=st.lists(VALUES, min_size=5, max_size=5))
def test_there_is_an_explanation_exactly_when_the_reference_validator_fails(schema, values):
    folder = builtin_schemas("core")
    loaded = SchemaLoader(FileTree(folder)).load(Setting(schema, Source("s", folder).at()))
    for value in values:
        found = explain(loaded, value, "it")
        assert bool(found) != jsonschema.Draft202012Validator(schema).is_valid(value)
        for mismatch in found:
            value_at(value, mismatch.path)


@pytest.mark.parametrize("path", sorted(builtin_schemas("").rglob("*.json")), ids=lambda p: p.name)
def test_the_shipped_schemas_are_valid_and_describe_every_field(path):
    schema = json.loads(path.read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    for where, part in walk(schema):
        if where[-2:-1] == ("properties",):
            assert part.get("description"), where
