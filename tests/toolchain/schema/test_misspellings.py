import jsonschema
import pytest

from lorewright.schema import misspellings


def with_schema(units, schema):
    units.append("lorewright.yaml", "    schema: unit.schema.yaml\n")
    return units.write("unit.schema.yaml", schema).write("units/a.yaml", "hp: 1")


@pytest.mark.parametrize(
    ("schema", "meant"),
    [
        ("»requried: [hp]", "`required`"),
        ("»require: [hp]", "`required`"),
        ("»additionalproperties: false", "`additionalProperties`"),
        ("properties: {hp: {»minimun: 2}}", "`minimum`"),
        ("$defs: {hp: {»ref: '#'}}", "`$ref`"),
    ],
)
def test_a_near_miss_is_a_warning(units, schema, meant):
    assert with_schema(units, schema).expect_one("misspelt-keyword", meant).severity == "warning"


@pytest.mark.parametrize(
    "schema",
    [
        "{note: a, example: 1, name: unit, x-minimun: 2, $comment: b, markdownDescription: c}",
        "properties: {requried: {}, item: {}}",
        "{type: object, types: [a note for an editor]}",
        "default: {minimun: 1}",
        "enumDescriptions: []",
    ],
)
def test_other_words_pass(units, schema):
    with_schema(units, schema).expect()


@pytest.mark.parametrize("draft", ["4", "6", "7", "201909", "202012"])
def test_every_real_keyword_is_known(draft):
    keywords = getattr(jsonschema, f"Draft{draft}Validator").VALIDATORS
    assert {word for word in keywords if word[0] != "$"} <= misspellings._KNOWN


def test_a_rules_own_schema_is_read_too(units):
    rule = "rules:\n  weak: {kind: unit, select: $.hp, schema: {»maximun: 0}, message: no}\n"
    units.append("lorewright.yaml", rule).write("units/a.yaml", "hp: 1").expect("misspelt-keyword")
