import pytest

from formats import built, declare, fields

MIXED = {"files": "*.yml", "kindFrom": "type", "id": "id"}
RECORDS = """\
- {type: entity, id: Water, holds: Water}
- {type: entity, id: Cup}
- {type: reagent, id: Water}
"""
ENTITY = {"refs": {"$.holds": "reagent"}}


def test_one_entry_sorts_records_into_kinds_that_may_share_an_id(folder):
    kinds = built(declare(folder, prototype=MIXED).write("a.yml", RECORDS))
    assert {name: list(each) for name, each in kinds.items()} == {
        "entity": ["Water", "Cup"],
        "reagent": ["Water"],
    }


def test_the_entry_may_be_one_of_its_own_kinds(folder):
    assert list(built(declare(folder, entity=MIXED).write("a.yml", RECORDS))) == [
        "entity",
        "reagent",
    ]


@pytest.mark.parametrize(
    ("record", "rule", "phrase"),
    [
        ("{type: »entty, id: Jug}\n- {type: entity, id: A, on: Jug}", "unknown-kind", "`entity`?"),
        ("{type: »Entity, id: Jug}", "unknown-kind", "`entity`?"),
        ("{type: »reagnet, id: Oil}", "unknown-kind", "`reagent`?"),
        ("{type: »../x, id: Jug}", "unknown-kind", "`tags`"),
        ("{»tpye: entity, id: Jug}", "unknown-kind", "`type`?"),
        ("»{id: Jug}", "unknown-kind", "no `type`"),
        ("»word", "unknown-kind", "map"),
        ("{type: entity, id: Jug, holds: »Cup}", "unknown-reference", "kind `entity`"),
        ("{type: tile, id: Ice, on: »Jug}", "unknown-reference", "unknown prototype"),
        ("{type: reagent, id: »Water}", "duplicate-id", "reagent"),
    ],
)
def test_mistakes(folder, record, rule, phrase):
    declare(folder, prototype=MIXED | {"refs": {"$.on": "prototype"}}, entity=ENTITY)
    folder.write("a.yml", f"{RECORDS}- {record}\n").expect_one(rule, phrase)


def test_an_entry_says_that_a_near_name_is_meant(folder):
    folder.write("a.yml", f"{RECORDS}- {{type: reagent2, id: A}}\n- {{type: entitys, id: A}}\n")
    assert len(built(declare(folder, prototype=MIXED, entitys={}))) == 4


def test_a_closed_entry_takes_only_declared_kinds(folder):
    mixed = MIXED | {"kindFrom": {"field": "type", "closed": True}}
    declare(folder, prototype=mixed, entity={}, reagent={})
    folder.write("a.yml", f"{RECORDS}- {{type: »tile, id: Ice}}\n").expect_one("unknown-kind")


def test_several_tags_make_one_kind_with_the_settings_of_both_entries(folder):
    item = {"tags": ["GENERIC", "TOOL"], "schema": {"required": ["mass"]}}
    declare(folder, any=MIXED | {"inherit": "copy"}, item=item, note={"id": False})
    text = "- {type: GENERIC, id: a, mass: 1}\n- {type: TOOL, id: b, copy: a}\n- {type: note}\n"
    kinds = built(folder.write("a.yml", text))
    assert kinds["item"]["b"] == {"type": "TOOL", "id": "b", "mass": 1}
    assert kinds["note"] == [{"type": "note"}]


def test_each_kind_types_its_own_rows(folder):
    code, count = (fields(type={}, id={}, x=x) for x in ("string", "integer"))
    declare(folder, row=MIXED | {"files": "a.csv"}, code={"schema": code}, count={"schema": count})
    kinds = built(folder.write("a.csv", "type,id,x\ncode,a,007\ncount,a,007\n"))
    assert (kinds["code"]["a"]["x"], kinds["count"]["a"]["x"]) == ("007", 7)


def test_a_kind_that_only_a_broken_file_has_is_still_known(folder):
    declare(folder, prototype=MIXED, entity=ENTITY)
    folder.write("a.yml", "- {type: entity, id: Cup, holds: Water}\n")
    assert folder.write("b.yml", "- {type: reagent, id: Water\n").rules() == ["yaml-syntax"]


@pytest.mark.parametrize(
    ("kinds", "rule", "phrase"),
    [
        ({"entity": {"refs": {"$.holds": "reagnet"}}}, "project-file", "`reagent`?"),
        ({"entity": {"tagField": "x"}}, "project-file", "`kindFrom`"),
        ({"tile": {}}, "empty-kind", "`files`"),
    ],
)
def test_mistakes_in_the_project_file(folder, kinds, rule, phrase):
    (found,) = declare(folder, prototype=MIXED, **kinds).write("a.yml", RECORDS).check()
    assert (found.rule, phrase in found.hint) == (rule, True)
