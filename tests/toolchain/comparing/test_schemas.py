"""Whether one schema lets through more than another."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright.comparing.checks.schemas import eased_schemas
from lorewright.project.files import FileTree
from lorewright.project.settings import Setting
from lorewright.reading.source import Source
from lorewright.schema.loading import SchemaLoader

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
CLOSED = {"properties": {"a": TEXT}, "additionalProperties": False}


def tagged(*bounds):
    forms = [
        {"properties": {"kind": {"const": kind}, "n": {"maximum": most}}, "required": ["kind"]}
        for kind, most in bounds
    ]
    return {"type": "object", "oneOf": forms}


def tree(most):
    return {"properties": {"n": {"maximum": most}, "children": {"items": {"$ref": "#"}}}}


def load(schema):
    source = Source("schema.json", Path("schema.json"))
    return SchemaLoader(FileTree(Path()), trusted=True).load(Setting(schema, source.at()))


def said(before, after):
    return [(each.is_weaker, each.message) for each in eased_schemas([load(before)], [load(after)])]


@pytest.mark.parametrize(
    ("strict", "loose", "phrase"),
    [
        (WHOLE, {"type": "number"}, "may now be `number`"),
        (TEXT, {"anyOf": [TEXT, {"type": "null"}]}, "may now be `null`"),
        ({"enum": ["a"]}, {"enum": ["b", "a"]}, "may now be `b`"),
        ({"const": "a"}, TEXT, "need no longer be `a`"),
        ({"exclusiveMinimum": 0}, {"minimum": 0}, "was 0 (exclusive), and is 0"),
        ({"maxLength": 3}, {}, "`maxLength` was 3, and is unset"),
        ({"required": ["a", "b"]}, {"required": ["b"]}, "no longer requires `a`"),
        ({"required": ["b"]}, {"dependentRequired": {"a": ["b"]}}, "no longer requires `b`"),
        (CLOSED, {"properties": {"a": TEXT}}, "at `*`, a value is now allowed"),
        (CLOSED, {**CLOSED, "properties": {"a": TEXT, "b": TEXT}}, "at `b`"),
        ({"items": {"pattern": "a"}}, {"items": {}}, "at `[]`, `pattern` is removed"),
        ({"uniqueItems": True}, {"uniqueItems": False}, "`uniqueItems` is removed"),
        ({"not": TEXT}, {}, "`not` is removed"),
        (tagged(("a", 1), ("b", 1)), tagged(("b", 2), ("a", 1)), "at `n`, `maximum` was 1"),
        (tagged(("a", 1)), tagged(("a", 1), ("b", 1)), "another form is now allowed"),
        (tree(1), tree(2), "at `n`"),
    ],
)
def test_a_loosening_is_told_once_and_its_reverse_not_at_all(strict, loose, phrase):
    ((is_weaker, message),) = said(strict, loose)
    assert is_weaker and phrase in message
    assert said(loose, strict) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"pattern": "^a"}, {"pattern": "^[ab]"}),
        ({"if": TEXT, "then": {"minLength": 1}}, {"if": WHOLE, "then": {"minLength": 1}}),
        ({"oneOf": [{"minimum": 1}, {"maximum": 5}]}, {"anyOf": [{"minimum": 1}, {"maximum": 5}]}),
        (TEXT, {**TEXT, "$schema": "http://json-schema.org/draft-04/schema#"}),
    ],
)
def test_what_cannot_be_told_is_called_changed(before, after):
    assert [is_weaker for is_weaker, _ in said(before, after)] == [False]


def test_moving_demands_into_definitions_is_no_change():
    inline = {"required": ["a"], "properties": {"a": {**TEXT, "minLength": 1}}}
    moved = {
        "allOf": [{"required": ["a"]}, {"properties": {"a": {"$ref": "#/$defs/name"}}}],
        "$defs": {"name": {**TEXT, "minLength": 1, "description": "A name."}},
    }
    assert said(inline, moved) == said(moved, inline) == []


_SCALARS = [None, True, 0, 1, 2, 1.5, "", "a", "bb"]
VALUES = [
    *_SCALARS,
    *(list(items) for size in (0, 1, 2) for items in product([0, 2, "a"], repeat=size)),
    {},
    *({key: value} for key in ("a", "b", "c") for value in (0, 2, "a", None)),
    *({"a": first, "b": second} for first, second in product([0, 2, "a"], repeat=2)),
]
_LEAVES = [
    *({"type": name} for name in ("integer", "number", "string", "object", ["array", "null"])),
    *({word: 1} for word in ("minimum", "exclusiveMinimum", "maximum", "maxLength", "minItems")),
    *({"const": 0}, {"const": "a"}, {"enum": [0, 2]}, {"required": ["a"]}, {"pattern": "a"}),
    *({"uniqueItems": True}, {"dependentRequired": {"a": ["b"]}}, {}),
    *({word: False} for word in ("additionalProperties", "unevaluatedProperties")),
    *({word: False} for word in ("items", "unevaluatedItems")),
]
_ONE = ("not", "items", "contains", "additionalProperties", "propertyNames", "if", "then", "else")
_MAPS = ("properties", "patternProperties", "dependentSchemas")


def schema_from(random, depth=2):
    schema = dict(random.choice(_LEAVES))
    for _ in range(random.randint(0, 2) if depth else 0):
        word = random.choice([*_ONE, *_MAPS, "anyOf", "oneOf", "allOf", "prefixItems"])
        parts = [schema_from(random, depth - 1) for _ in range(random.randint(1, 2))]
        named = dict(zip("ab", parts, strict=False))
        schema[word] = parts[0] if word in _ONE else named if word in _MAPS else parts
    return schema


def edited(random, schema):
    word = random.choice([*schema, None])
    inner = schema.get(word)
    if word in _ONE and isinstance(inner, dict) and random.random() < 0.8:
        return {**schema, word: edited(random, inner)}
    if word in _MAPS and random.random() < 0.8:
        return {**schema, word: {**inner, "a": edited(random, inner["a"])}}
    if word in ("anyOf", "oneOf", "allOf", "prefixItems") and random.random() < 0.8:
        return {**schema, word: [*inner[1:], edited(random, inner[0])]}
    kept = {name: value for name, value in schema.items() if name != word}
    return kept | (schema_from(random, 1) if random.random() < 0.5 else {})


def check_that_silence_is_safe(random):
    before = schema_from(random)
    after = edited(random, before)
    old, new = load(before), load(after)
    if not eased_schemas([old], [new]):
        let_through = [each for each in VALUES if new.accepts(each) and not old.accepts(each)]
        assert not let_through, (before, after)


@settings(max_examples=200)
@given(st.randoms(use_true_random=True))
def test_where_nothing_is_said_nothing_more_gets_through(random):
    check_that_silence_is_safe(random)
