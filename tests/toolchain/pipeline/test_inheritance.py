import json

import pytest

from formats import built, declare, fields, list_of
from lorewright import limits
from lorewright.pipeline.run import run_project

MERGE = {
    "$.tags": "append",
    "$.parts": {"by": "type"},
    "$.parts[*].layers": "append",
    "$.parts[*].serial": "never",
    "$.suffix": "never",
    "$.look": "replace",
}
INHERIT = {"parent": "parent", "abstract": "abstract", "merge": MERGE}
ALLY = {"type": "string", "x-ref": "unit"}
SCHEMA = fields(
    ["hp"],
    id="string",
    hp="integer",
    ally=ALLY,
    tags=list_of(ALLY),
    stats=fields(["mp"], mp="integer", speed="integer"),
    parts=list_of(fields(type="string", size="integer", ally=ALLY)),
)


def units(folder, text, name="a.yaml", top=None, **settings):
    kind = {"files": "[ab].*", "id": "id", "inherit": INHERIT, **settings}
    return declare(folder, top, unit=kind).write(name, text)


@pytest.mark.parametrize(
    ("base", "own", "merged"),
    [
        ({"a": 1, "b": 1}, {"b": 2}, {"a": 1, "b": 2}),
        ({"m": {"a": 1, "b": 1}}, {"m": {"b": 2}}, {"m": {"a": 1, "b": 2}}),
        ({"m": {"a": 1}}, {"m": None}, {"m": None}),
        ({"l": [1]}, {"l": [2]}, {"l": [2]}),
        ({"tags": [1, 2]}, {"tags": [2]}, {"tags": [1, 2, 2]}),
        ({"look": {"a": 1}}, {"look": {"b": 2}}, {"look": {"b": 2}}),
        ({"suffix": "x"}, {}, {}),
        ({"suffix": "x"}, {"suffix": "y"}, {"suffix": "y"}),
        (
            {"parts": [{"type": "A", "layers": [1], "serial": 1, "n": 1}, {"type": "B"}]},
            {"parts": [{"type": "C"}, {"type": "A", "layers": [2]}, {}]},
            {"parts": [{"type": "A", "layers": [1, 2], "n": 1}, {"type": "B"}, {"type": "C"}, {}]},
        ),
    ],
    ids=str,
)
def test_how_values_merge(folder, base, own, merged):
    records = [{"id": "kid", "parent": "base", **own}, {"id": "base", **base}]
    assert built(units(folder, json.dumps(records)))["unit"] == {
        "kid": {"id": "kid", **merged},
        "base": {"id": "base", **base},
    }


@pytest.mark.parametrize(("precedence", "hp"), [("first", 2), ("last", 3)])
def test_several_parents_with_an_ancestor_in_common(folder, precedence, hp):
    text = """
- {id: root, abstract: true, tags: [root], parts: [{type: A, layers: [0]}]}
- {id: left, abstract: true, parent: root, hp: 2, tags: [left], parts: [{type: A, layers: [1]}]}
- {id: right, abstract: true, parent: root, hp: 3, tags: [right], parts: [{type: A, layers: [2]}]}
- {id: kid, abstract: false, parent: [left, right], tags: [kid]}
"""
    units(folder, text, inherit=INHERIT | {"precedence": precedence})
    assert built(folder)["unit"] == {
        "kid": {
            "id": "kid",
            "hp": hp,
            "tags": ["root", "left", "right", "kid"],
            "parts": [{"type": "A", "layers": [0, 1, 2]}],
        }
    }


def test_the_abstract_field_may_hold_the_id(folder):
    text = '[{"abstract": "base", "hp": 1}, {"id": "kid", "copy-from": "base"}]'
    inherit = {"parent": "copy-from", "abstract": "abstract"}
    units(folder, text, "a.json", inherit=inherit, schema=SCHEMA)
    assert built(folder)["unit"] == {"kid": {"id": "kid", "hp": 1}}


def test_rows_inherit_what_their_empty_cells_leave_out(folder):
    text = "id,parent,abstract,hp,stats.mp\nbase,,x,1,\nmage,,1,,5\nkid,base|mage,,,\n"
    units(folder, text, "a.csv", schema=SCHEMA)
    assert built(folder)["unit"] == {"kid": {"id": "kid", "hp": 1, "stats": {"mp": 5}}}


HEIRS = """
- {id: kid, parent: base, tags: [kid], parts: [{type: B}, {type: A}]}
- {id: other, parent: [base]}
- {id: grandchild, parent: [kid, other]}
"""


@pytest.mark.parametrize("mark", ["true", "false"])
@pytest.mark.parametrize(
    ("written", "rule"),
    [
        ("hp: »many", "schema"),
        ("»hpp: 1", "schema"),
        ("hp: 1, stats: »{speed: 1}", "schema"),
        ("hp: 1, ally: »nobody", "unknown-reference"),
        ("hp: 1, ally: »1.5", "schema"),
        ("hp: 1, tags: [kid, »nobody]", "unknown-reference"),
        ("hp: 1, parts: [{type: C}, {type: A, size: »big}]", "schema"),
        ("hp: 1, parts: [{type: A, ally: »nobody}]", "unknown-reference"),
        ("parent: »nobody", "unknown-reference"),
        ("parent: »{a: 1}", "schema"),
    ],
)
def test_an_inherited_fault_is_reported_once_where_it_is_written(folder, written, rule, mark):
    units(folder, HEIRS, schema=SCHEMA)
    folder.write("b.yaml", f"- {{id: base, abstract: {mark}, {written}}}\n")
    assert folder.expect_one(rule).record == "unit:base"


def test_what_a_concrete_parent_lacks_is_reported_once(folder):
    units(folder, f"{HEIRS}- »{{id: base}}\n", schema=SCHEMA).expect_one("schema", "`hp`")


def test_an_heir_is_blamed_for_what_it_adds(folder):
    text = "- {id: base, hp: 1, tags: [base]}\n- {id: kid, parent: base, tags: [»nobody]}\n"
    assert units(folder, text, schema=SCHEMA).expect_one("unknown-reference").path == ("tags", 0)


@pytest.mark.parametrize(
    ("text", "rule", "phrase"),
    [
        ("- {id: a, parent: »a}", "inheritance-cycle", "itself"),
        (
            "- {id: z, parent: a}\n- {id: a, parent: »b}\n- {id: b, parent: [a, a]}",
            "inheritance-cycle",
            "a -> b -> a",
        ),
        ("- {id: base, abstract: true}\n- {id: a, parent: »bsae}", "unknown-reference", "`base`?"),
        ("- {id: b, abstract: true}\n- {id: a, hp: 1, ally: »b}", "unknown-reference", "abstract"),
        ("- {id: a, abstract: true, ally: »nobody}", "unknown-reference", "`nobody`"),
        ("- {id: a, abstract: »yes}", "schema", "`true` or `false`"),
        ("- »{abstract: true}", "schema", "no `id`"),
        ("- {id: a, abstract: true}\n- {id: »a, hp: 1}", "duplicate-id", "twice"),
    ],
)
def test_mistakes(folder, text, rule, phrase):
    units(folder, text, schema=SCHEMA).expect_one(rule, phrase)


def test_a_parent_in_a_broken_file_causes_no_more_faults(folder):
    units(folder, HEIRS, schema=SCHEMA).write("b.yaml", "- {id: base, hp: [}\n")
    assert folder.rules() == ["yaml-syntax"]


def test_a_waiver_may_name_the_record_that_wrote_the_value(folder):
    waiver = {"rule": "unknown-reference", "record": "base", "path": ["ally"], "reason": "soon"}
    text = f"{HEIRS}- {{id: base, abstract: true, hp: 1, ally: nobody}}\n"
    units(folder, text, top={"waivers": [waiver]}, schema=SCHEMA).expect()


def test_every_reference_is_listed_with_its_writer(folder):
    text = "- {id: base, abstract: true, hp: 1, ally: kid}\n- {id: kid, parent: base}\n"
    content = run_project(units(folder, text, schema=SCHEMA).root).content
    found = [(each.record.id, each.name, each.place.path) for each in content.every_reference()]
    assert found == [
        ("kid", "base", (1, "parent")),
        ("kid", "kid", (0, "ally")),
        ("base", "kid", (0, "ally")),
    ]


def line_of_descent(length, extra):
    records = [{"id": n, "parent": [n - 1, n - 1], **extra} for n in range(length, 0, -1)]
    return json.dumps([*records, {"id": 0, "hp": 1}])


def test_a_line_of_descent_may_be_long(folder):
    assert built(units(folder, line_of_descent(6_000, {}), "a.json"))["unit"]["6000"]["hp"] == 1


def test_inheritance_that_swells_is_refused_once(folder, monkeypatch):
    monkeypatch.setattr(limits, "INHERITED_VALUES", 1_000)
    assert units(folder, line_of_descent(100, {"tags": [1]}), "a.json").rules() == ["limit"]


def test_the_parents_of_one_record_are_limited(folder):
    text = f"- {{id: 0}}\n- {{id: 1, parent: »{[0] * (limits.PARENTS + 1)}}}\n"
    units(folder, text).expect_one("limit", "parents")


@pytest.mark.parametrize(
    ("inherit", "phrase"),
    [
        ("»parnet", "did you mean `parent`"),
        ("{parent: parent, abstract: »Abstract}", "did you mean `abstract`"),
        ("{parent: parent, merge: {»$.tgas: append}}", "did you mean `tags`"),
        ("{parent: parent, merge: {»$.parts.type: never}}", "`$.parts[*].type`"),
        ("{parent: parent, merge: {$.parts: {by: »tpye}}}", "did you mean `type`"),
        ("{parent: parent, merge: {$.parts: {by: »name}}}", "the fields are `type`"),
        ("{parent: from, abstract: hidden, merge: {$.later: append, $.tags: {by: x}}}", None),
        ("{parent: bases, abstract: tag}", None),
    ],
)
def test_a_slip_in_the_settings_is_reported_but_an_unused_one_is_not(folder, inherit, phrase):
    kind = f"{{files: a.yaml, id: id, inherit: {inherit}}}"
    folder.write("lorewright.yaml", f"version: 1\nkinds:\n  unit: {kind}")
    base = "{id: a, abstract: true, tags: [x], parts: [{type: S}], bases: null, basis: a}"
    folder.write("a.yaml", f"- {base}\n- {{id: b, parent: a}}")
    if phrase:
        folder.expect_one("idle-setting", phrase)
    else:
        folder.expect()


@pytest.mark.parametrize("waived", [["b"], ["c"], ["b", "c"]])
def test_a_waiver_for_one_heir_leaves_the_others(folder, waived):
    top = {"waivers": [{"rule": "unknown-reference", "record": r, "reason": "r"} for r in waived]}
    text = "- {id: a, hp: 1, ally: »z}\n- {id: b, parent: a}\n- {id: c, parent: a}"
    units(folder, text, top=top, schema=SCHEMA).expect("unknown-reference")
