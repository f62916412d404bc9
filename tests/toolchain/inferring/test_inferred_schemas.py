"""The schemas that `init` writes, and those that it finds."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inferred import init, listed, schema
from lorewright.reading import yaml_format
from lorewright.writing.yaml_lines import Commented, CommentedOut, commented
from support import Folder

CARDS = listed("id: c{}, rarity: {}, cost: 1", range(12), "common common rare " * 4)
CARD = {"type": "object", "properties": {"id": {}, "rarity": {}, "cost": {"maximum": 5}}}
DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def test_fields_are_required_optional_or_one_of_a_few(folder):
    init(folder, {"cards.yaml": CARDS + "- {id: x, rarity: rare, cost: 1.5, note: Hello}\n"})
    assert schema(folder, "card") == {
        "type": "object",
        "required": ["id", "rarity", "cost"],
        "additionalProperties": False,
        "properties": {
            "id": {"type": "string"},
            "rarity": {"enum": ["common", "rare"]},
            "cost": {"type": "number"},
            "note": {"type": "string"},
        },
    }


@pytest.mark.parametrize(
    ("record", "meant"),
    [
        ("{id: x, »rartiy: rare, cost: 1}", "`rarity`"),
        ("{id: x, rarity: »comon, cost: 1}", "`common`"),
        ("{id: x, rarity: rare, cost: »1O}", "number"),
        ("{»idd: x, rarity: rare, cost: 1}", "`id`"),
    ],
)
def test_a_rare_near_miss_is_a_fault_and_no_part_of_the_schema(folder, record, meant):
    init(folder, {"cards.yaml": f"{CARDS}- {record}\n"})
    folder.expect_one("schema", meant)


@pytest.mark.parametrize(
    "fields",
    [
        "cost: 1, costs: 2, rarity: rare",
        "cost: 1, cost2: 2, rarity: rare",
        "costs: [1, 2], rarity: rare",
        "cost: 1, rarity: rage",
        "cost: 1, rarity: common2",
        "cost: all, rarity: rare",
    ],
)
def test_what_is_only_rare_is_no_fault(folder, fields):
    init(folder, {"cards.yaml": CARDS + f"- {{id: x, {fields}}}\n"})
    folder.expect()


def test_a_union_that_holds_itself_is_written_once(folder):
    hit, heal = "{kind: Hit, damage: 1}", "{kind: Heal, amount: 2}"
    both = f"{{kind: All, steps: [{hit}, {heal}]}}"
    effects = [hit, heal, both, f"{{kind: All, steps: [{both}]}}"] * 3
    init(folder, {"spells.yaml": listed("id: s{}, effect: {}", range(12), effects)})
    (union,) = schema(folder, "spell")["$defs"].values()
    assert {each["properties"]["kind"]["const"] for each in union["anyOf"]} == {
        "Hit",
        "Heal",
        "All",
    }
    folder.append("spells.yaml", "- {id: x, effect: {kind: Hit, damage: 1, »amount: 2}}\n")
    folder.expect("schema")


@pytest.mark.parametrize(
    ("own", "setting"),
    [
        (CARD, "schema/cards.json"),
        ({"type": "array", "items": CARD}, {"$ref": "schema/cards.json#/items"}),
        ({"definitions": {"card": CARD}}, {"$ref": "schema/cards.json#/definitions/card"}),
    ],
)
def test_the_folder_s_own_schema_is_used(folder, own, setting):
    files = {
        "cards.yaml": CARDS + "- {id: x, cost: »9}\n",
        "schema/cards.json": json.dumps(DRAFT | own),
    }
    assert init(folder, files)["card"]["schema"] == setting
    folder.expect("schema")


@pytest.mark.parametrize("own", [CARD | {"required": ["gone"]}, CARD | {"$ref": "nowhere.json"}])
def test_a_schema_that_is_stale_or_broken_is_not(folder, own):
    files = {"cards.yaml": CARDS, "schemas/card.schema.json": json.dumps(own)}
    assert init(folder, files)["card"]["schema"] == "lorewright-schemas/card.schema.yaml"
    folder.expect()


texts = st.sampled_from(
    ["axe", "rope", "type", "id", "", "1", "a b", "no", "#", "it's", "$ref", "é\n"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.just(0.5) | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=25,
)


@settings(max_examples=25)
@given(
    st.lists(st.dictionaries(texts, values, min_size=1, max_size=4), min_size=1, max_size=6), values
)
def test_any_data_fits_the_schemas_that_are_inferred_from_it(tmp_path_factory, records, other):
    folder = Folder(tmp_path_factory.mktemp("any"))
    init(folder, {"things.json": json.dumps(records), "other.json": json.dumps(other)})
    assert set(folder.rules()) <= {"unknown-reference", "duplicate-id"}


@settings(max_examples=25)
@given(st.dictionaries(texts | st.text(max_size=5), values, min_size=1))
def test_commented_yaml_reads_back(fields):
    noted = {key: Commented(value, "a\nnote") for key, value in fields.items()}
    text = commented(noted | {"a guess": CommentedOut(fields, "unsure")})
    assert yaml_format.parse(text)[0] == [fields]


def test_a_definition_that_is_meant_for_some_records_is_not_held_against_the_rest(folder):
    tints = {name: {"id": name, "rarity": "rare", "cost": 1} for name in "abcd"}
    properties = {name: {"$ref": "#/definitions/cheap"} for name in tints} | {"e": {}}
    own = DRAFT | {"properties": properties, "definitions": {"cheap": CARD}}
    tints["e"] = {"id": "e", "rarity": "rare", "cost": 9}
    init(folder, {"tints.json": json.dumps(tints), "tints.schema.json": json.dumps(own)})
    folder.expect()
