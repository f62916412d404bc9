import pytest

from formats import built, declare
from lorewright.pipeline.emit import emit
from lorewright.pipeline.run import run_project
from support import Folder

REFS = {
    "$.drops": "item",
    "$.likes": {"to": "item", "field": "name"},
    "$.sound": {"asset": "sounds/{}.ogg"},
}
UNIT = {"files": "units.yaml", "id": "id", "inherit": "parent", "refs": REFS}


@pytest.fixture
def mod(folder, tmp_path):
    base = declare(Folder(tmp_path / "game"), unit=UNIT, item={"files": "items.yaml", "id": "id"})
    base.write("units.yaml", "- {id: rat, hp: 3, drops: tail, sound: squeak}\n")
    base.write("items.yaml", "- {id: tail, name: Tail}\n").write("sounds/squeak.ogg", b"")
    emit(run_project(base.root), folder.root / "base")
    return declare(folder, {"external": "base"}, unit=UNIT)


def test_a_mod_uses_the_base_game_and_builds_only_its_own_records(mod):
    own = {"id": "cat", "drops": "tail", "likes": "Tail", "sound": "squeak"}
    assert built(mod.write("units.yaml", f"- {own}\n")) == {"unit": {"cat": own}}


def test_a_mod_extends_or_replaces_a_record_of_the_base_game(mod):
    mod.write("units.yaml", "- {id: rat, parent: rat, hp: 9}\n- {id: king, parent: rat}\n")
    assert built(mod)["unit"]["king"] == {"id": "king", "hp": 9, "drops": "tail", "sound": "squeak"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [("drops: »tial", "tail"), ("likes: »Tial", "Tail"), ("parent: »rta", "rat")],
)
def test_a_slip_is_told_the_name_in_the_base_game(mod, written, meant):
    mod.write("units.yaml", f"- {{id: cat, {written}}}\n")
    mod.expect_one("unknown-reference", f"`{meant}`?")


def test_a_fault_in_what_the_base_game_wrote_is_shown_at_the_parent(mod):
    declare(
        mod, {"external": "base"}, unit=UNIT | {"schema": {"properties": {"hp": {"minimum": 5}}}}
    )
    mod.write("units.yaml", "- {id: cat, parent: »rat}\n").expect_one("schema", "`hp`")


@pytest.mark.parametrize(
    ("name", "damage", "phrase"),
    [
        ("../game", {}, "outside"),
        ("bsae", {}, "not a whole bundle"),
        ("base", {"base/manifest.json": "[]"}, "damaged"),
        ("base", {"base/manifest.json": '{"format": 2}'}, "newer"),
        ("base", {"base/kinds/unit.json": "{}"}, "changed"),
    ],
)
def test_a_bundle_that_cannot_be_used_is_a_mistake_of_the_project(mod, name, damage, phrase):
    declare(mod, {"external": name}, unit=UNIT).write("units.yaml", "- {id: cat, parent: rat}\n")
    (found,) = mod.write_all(damage).check()
    assert (found.rule, phrase in found.message) == ("project-file", True)
