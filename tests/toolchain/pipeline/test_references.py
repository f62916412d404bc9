import json

import jsonpath_rfc9535
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import declare
from lorewright.jsonpath import Selector


def project(folder, unit, orc):
    kinds = {
        "unit": {"files": "units/*.yaml", "builtin": ["nobody"], **unit},
        "item": {"files": "items.yaml", "id": "id"},
    }
    return folder.write_all(
        {
            "lorewright.yaml": json.dumps({"version": 1, "kinds": kinds}),
            "items.yaml": "- {id: axe, name: Great Axe}\n- {id: 7}\n",
            "sounds/roar.ogg": b"OggS",
            "units/orc.yaml": orc,
        }
    )


# A target, a value that resolves, and one that does not.
FORMS = [
    ("item", "axe", "»axes"),
    ("item", "[7, '7', null]", "[axe, »8]"),
    ("unit", "nobody", "»axe"),
    (["unit", "item"], "[orc, axe]", "»Axe"),
    ({"to": "item", "keys": True}, "{axe: 1, 7: 2}", "{axe: 1, »bow: 2}"),
    ({"to": "item", "field": "name"}, "Great Axe", "»axe"),
    ({"to": "item", "none": ["", -1]}, "['', -1]", "»-2"),
    ({"to": "item", "pattern": r"give (\w+)"}, "give axe; wait", "give axe; give »bow"),
    ({"to": [{"local": "$.steps[*].name"}, "item"]}, "[begin, axe]", "»begn"),
    ({"local": "$.states"}, "idle", "»axe"),
    ({"local": "$.states.*"}, "idle", "»speed"),
    ({"asset": "sounds/{}.ogg"}, "roar", "»Roar"),
    ({"asset": ["music/{}.mp3", "**/{}.{wav,ogg}"]}, "roar", "»r*"),
    ({"asset": "{}"}, "./sounds/roar.ogg", "»../project/sounds/roar.ogg"),
]


@pytest.mark.parametrize("declared_in", ["refs", "x-ref"])
@pytest.mark.parametrize(("target", "good", "bad"), FORMS, ids=str)
def test_each_form_of_reference(folder, declared_in, target, good, bad):
    unit = {"refs": {"$.to": target}}
    if declared_in == "x-ref":
        unit = {"schema": {"properties": {"to": {"x-ref": target}}}}
    orc = "steps: [name: begin]\nstates: {idle: {speed: 1}}\nto: "
    project(folder, unit, orc + good).expect()
    folder.write("units/orc.yaml", orc + bad).expect_one("unknown-reference")


def test_x_ref_counts_only_in_the_branch_that_applies(folder):
    def branch(kind, target):
        return {"properties": {"kind": {"const": kind}, "id": {"x-ref": target}}}

    word_or_unit = {"anyOf": [{"const": "self"}, {"type": "string", "x-ref": "unit"}]}
    fields = {
        "do": {"items": {"oneOf": [branch("Give", "item"), branch("Call", "unit")]}},
        "aim": {"items": word_or_unit},
        "bag": {"propertyNames": {"x-ref": "item"}},
    }
    orc = """\
do: [{kind: Give, id: axe}, {kind: Call, id: orc}, {kind: Call, id: »axe}]
aim: [self, orc, »elf]
bag: {axe: 1, »bow: 1}
"""
    project(folder, {"schema": {"properties": fields}}, orc).expect(*["unknown-reference"] * 3)


@pytest.mark.parametrize(
    ("items", "rule"),
    [
        ("- {id: axe, name: »[}\n", "yaml-syntax"),
        ("- {»idd: axe}\n", "schema"),
        ("- {id: axe}\n- {id: »axe}\n", "duplicate-id"),
    ],
)
def test_a_broken_record_keeps_its_id_but_hides_no_other_fault(folder, items, rule):
    project(folder, {"refs": {"$.to": "item"}}, "to: [axe, »bow]").write("items.yaml", items)
    folder.expect(rule, "unknown-reference")


def test_a_value_of_the_wrong_type_is_not_also_an_unknown_reference(folder):
    schema = {"properties": {name: {"type": "string", "x-ref": "item"} for name in "ab"}}
    project(folder, {"schema": schema}, "a: »12\nb: »bow").expect("schema", "unknown-reference")


def test_a_fault_behind_an_alias_is_reported_once_at_the_anchor(folder):
    orc = "- &base {id: a, to: »bow}\n- {<<: *base, id: b}\n- {<<: *base, id: c, to: axe}\n"
    project(folder, {"id": "id", "refs": {"$.to": "item"}}, orc).expect_one("unknown-reference")


@pytest.mark.parametrize(
    ("target", "written"),
    [("item", "»{id: bow}"), ("item", "[axe, »bow: 3]"), ({"to": "item", "keys": True}, "»[bow]")],
)
def test_with_no_schema_a_reference_of_the_wrong_shape_is_not_passed_over(folder, target, written):
    project(folder, {"refs": {"$.to": target}}, f"to: {written}").expect_one("unchecked-reference")


def test_a_selector_that_is_merely_unused_is_fine(folder):
    refs = {"$.to": "item", "$.later": "item", "$.too": "item", "$..step": "unit"}
    project(folder, {"refs": refs}, "to: axe\nstep: {n: 1}").expect()


def test_a_misspelt_field_setting_is_one_mistake(folder):
    project(folder, {"refs": {"$.to": {"to": "item", "field": "nme"}}}, "to: [a, b]")
    assert folder.rules() == ["project-file"]


def test_a_number_that_was_meant_as_text_is_told_to_take_quotes(folder):
    project(folder, {"records": "$.*", "refs": {"$.to": "unit"}}, "007: {to: »007}")
    folder.expect_one("unknown-reference", '"007"')


def test_x_ref_in_either_branch_or_on_unevaluated_fields(folder):
    either = {"anyOf": [{"x-ref": "item"}, {"x-ref": "unit"}]}
    schema = {"allOf": [{"properties": {"name": {}}}], "unevaluatedProperties": either}
    project(folder, {"schema": schema}, "name: Orc\na: axe\nb: orc\nc: »bow")
    folder.expect_one("unknown-reference", "unknown item or unit")


def test_a_missing_asset_gets_a_suggestion(folder):
    project(folder, {"refs": {"$.to": {"asset": "sounds/{}.ogg"}}}, "to: »raor")
    folder.expect_one("unknown-reference", "did you mean `roar`")


def test_an_asset_behind_a_link_to_the_outside_is_refused(folder, tmp_path):
    (tmp_path / "secret.ogg").write_text("secret")
    project(folder, {"refs": {"$.to": {"asset": "sounds/{}.ogg"}}}, "to: »leak")
    (folder.root / "sounds/leak.ogg").symlink_to(tmp_path / "secret.ogg")
    folder.expect_one("unknown-reference", "outside")


def test_a_pattern_that_backtracks_for_ever_is_cut_short(folder):
    unit = {"refs": {"$.to": {"to": "item", "pattern": "(a|aa)+$"}}}
    project(folder, unit, "to: »" + "a" * 80 + "b").expect_one("limit")


SEGMENTS = [".a", ".b", ".*", "[*]", "[0]", "[1]", "['a']", "..a", "..*", "..[0]", "..['b']"]
VALUES = st.recursive(
    st.integers(0, 3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner),
)


@given(st.lists(st.sampled_from(SEGMENTS), max_size=3), st.lists(VALUES, min_size=2, max_size=3))
def test_compiled_selectors_agree_with_the_library(segments, value):
    selector = Selector("$" + "".join(segments))
    assert selector.segments is not None
    expected = {node.location for node in jsonpath_rfc9535.find(selector.text, value)}
    found = [path for path, _ in selector.find(value)]
    assert set(found) == expected
    assert len(found) == len(expected)


@pytest.mark.parametrize(
    ("settings", "written"),
    [
        ({"refs": {"$.x[*][1]": "unit"}}, "[[2, a], [3, »b]]"),
        ({"refs": {"$.x[*][-1]": "unit"}}, "[[2, a], [3, 4, »b]]"),
        ({"refs": {"$.x": {"to": "unit", "at": 1}}}, "[2d6, »b]"),
        ({"refs": {"$.x": {"to": "unit", "at": 1}}}, "[[2, a], [3, »b]]"),
        ({"refs": {"$.x[*]": {"to": "unit", "at": 0}}}, "[[a, 2], [a, [1, 3]], »b]"),
        ({"refs": {"$.x": {"to": "unit", "at": 0}}}, "[a, [[a, 2], [»b, 1, LIST]]]"),
        ({"refs": {"$.x": {"to": "unit", "at": 0}}}, "[a, »b]"),
        ({"schema": {"properties": {"x": {"prefixItems": [{}, {"x-ref": "unit"}]}}}}, "[2, »b]"),
    ],
    ids=str,
)
def test_a_reference_at_one_place_of_a_pair(folder, settings, written):
    declare(folder, unit={"files": "a.yaml", **settings}).write("a.yaml", f"x: {written}\n")
    folder.expect_one("unknown-reference", "`b`")


@pytest.mark.parametrize(
    ("target", "name"),
    [
        ({"asset": "art/Rats/{}.png"}, "Big"),
        ({"asset": "art/{}"}, "rats/big.png"),
        ({"asset": "art/**/{}.{png,svg}"}, "BIG"),
        ({"asset": "art/Rats/{}.PNG", "optional": True}, "big"),
    ],
)
def test_an_asset_in_the_wrong_letter_case_is_an_error(folder, target, name):
    declare(folder, unit={"files": "a.yaml", "refs": {"$.art": target}})
    folder.write("art/Rats/big.png", b"").write("a.yaml", f"art: »{name}\n")
    folder.expect_one("unknown-reference", "`art/Rats/big.png` in letter case")


@pytest.mark.parametrize(
    ("file", "text", "settings", "phrase"),
    [
        ("a.json", '{"v": 1, "a": {"to": "z"}, "b": {}}', {}, "`records: $.*`"),
        ("a.toml", '[unit.a]\nto = "z"', {"records": "$.unit"}, "`records: $.unit.*`"),
        ("a.yaml", "l: [{to: z}]", {"refs": {"$.l.to": "unit"}}, "`$.l[*].to`"),
        ("a.csv", "id,drop\na,z", {"id": "id"}, "no column `to`"),
        ("a.yaml", "{}", {"schema": {"additionalProperties": False}}, "allows no field `to`"),
        ("a.csv", "id,to,too\na,,z", {"id": "id"}, None),
        ("a.csv", "id,too\na,z", {"id": "id", "schema": {"properties": {"to": {}}}}, None),
        ("a.yaml", "{hp: 1, mail: {to: z}}", {}, None),
        ("a.yaml", "mail: {to: a}", {"refs": {"$.to": "unit", "$.mail.to": "unit"}}, None),
    ],
)
def test_an_idle_selector_is_reported_only_on_evidence(folder, file, text, settings, phrase):
    declare(folder, unit={"files": file, "refs": {"$.to": "unit"}, **settings}).write(file, text)
    found = [(each.rule, phrase in f"{each.message} {each.hint}") for each in folder.check()]
    assert found == [("unchecked-reference", True)] * bool(phrase)
