"""Which files are data, what kinds they hold, and where the ids are."""

import json

import openpyxl
import pytest

from inferred import init, listed

ITEMS = listed("id: {}, price: {}", "axe rope lamp", "5 2 3")
BY_ID = "axe: {price: 5}\nrope: {price: 2}\nlamp: {price: 3}\n"
AS_JSON = [{"id": "axe", "price": 5}, {"id": "rope", "price": 2}, {"id": "lamp", "price": 3}]
RECIPES = listed("needs: [{}, {}], time: 1", "axe rope", "lamp »ropee")

LAYOUTS = {
    "a list": {"items.yaml": ITEMS},
    "a map by id": {"items.yaml": BY_ID},
    "a map by id with a version": {"items.yaml": "version: 2\n" + BY_ID},
    "under a key": {"db.yaml": "version: 2\nitems:\n" + ITEMS},
    "under a vague key": {"items.json": json.dumps({"meta": {"v": 1}, "data": AS_JSON})},
    "under two keys": {"db.json": json.dumps({"game": {"items": AS_JSON}})},
    "by id under a key": {"db.yaml": "items:\n  " + BY_ID.replace("\n", "\n  ")},
    "documents": {"items.yaml": "".join(f"---\n{json.dumps(each)}\n" for each in AS_JSON)},
    "a file each": {f"items/{each['id']}.yaml": "price: 5\nweight: 1\n" for each in AS_JSON},
    "a file each, with ids": {f"items/{n}.json": json.dumps(e) for n, e in enumerate(AS_JSON)},
    "a folder each": {f"items/{each['id']}/item.json": json.dumps(each) for each in AS_JSON},
    "several lists": {
        "items/a.json": json.dumps(AS_JSON[:2]),
        "items/b/c.yml": json.dumps(AS_JSON[2:]),
    },
    "another extension": {"items.rul": ITEMS},
    "comments": {"items.json": "// all\n" + json.dumps(AS_JSON).replace("}]", "},]")},
    "toml": {"items.toml": "".join(f"[{each['id']}]\nprice = 1\n" for each in AS_JSON)},
    "toml lists": {"db.toml": "".join(f"[[items]]\nid = '{each['id']}'\n" for each in AS_JSON)},
    "csv": {"items.csv": "id,price\naxe,5\nrope,2\nlamp,3\n"},
    "csv from Excel": {
        "items.csv": "\ufeffPrices\r\n\r\nID;Price\r\naxe;5,5\r\nrope;2\r\nlamp;3\r\n"
    },
    "utf-16": {"items.yaml": ITEMS.encode("utf-16")},
    "another id field": {"items.yaml": ITEMS.replace("id:", "handle:")},
    "odd names": {"my [new] items {1}/items.yaml": ITEMS},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_typo_is_found_wherever_the_records_are(folder, layout):
    kinds = init(folder, {**LAYOUTS[layout], "recipes.yaml": RECIPES})
    assert kinds["recipe"]["refs"] == {"$.needs": "item"}
    folder.expect_one("unknown-reference", "`ropee`", "did you mean `rope`")


def test_each_sheet_of_a_workbook_is_a_kind(folder):
    book = openpyxl.Workbook()
    book.active.title = "Items"
    for row in [("id", "price"), ("axe", 5), ("rope", 2), ("lamp", 3)]:
        book.active.append(row)
    shops = book.create_sheet("Shops")
    for row in [("id", "sells"), ("north", "axe|rope"), ("south", "lamp|ropee")]:
        shops.append(row)
    book.save(folder.root / "game.xlsx")
    assert list(init(folder, {"~$game.xlsx": "lock"})) == ["item", "shop"]
    assert [each.message for each in folder.check()] == ["unknown item `ropee`"]


def test_what_is_not_game_data_is_passed_over(folder):
    litter = "package.json tsconfig.json .github/x.yml node_modules/a/b.json locales/fr.json"
    files = dict.fromkeys([*litter.split(), "text/en.json", "text/de.json"], '{"a": {"b": 1}}')
    files |= {"README.md": "a: {b: 1}", "notes.txt": "To do: all", "items/notes.txt": "Hello."}
    files |= {"items/cargo.json": json.dumps(AS_JSON[:2]), "items/b.json": json.dumps(AS_JSON[2:])}
    assert list(init(folder, files)) == ["item"]
    folder.expect()


def test_only_one_of_many_translated_copies_is_read(folder):
    files = {f"{code}/items.yaml": ITEMS for code in ("de", "en", "fr")}
    assert init(folder, files)["item"]["files"] == "en/items.yaml"
    folder.expect()


def test_tables_with_the_same_columns_and_ids_are_different_kinds(folder):
    files = {f"csv/{name}.csv": "id,identifier\n1,a\n2,b\n3,c\n" for name in ("types", "stats")}
    assert list(init(folder, files)) == ["stat", "type"]


def test_a_file_name_that_recurs_in_each_folder_is_a_kind(folder):
    files = {f"maps/{name}/{part}.yaml": BY_ID for name in "abc" for part in ("props", "units")}
    kinds = init(folder, files)
    assert {name: kind["files"] for name, kind in kinds.items()} == {
        "prop": "maps/*/props.yaml",
        "unit": "maps/*/units.yaml",
    }
    folder.expect()


def test_a_new_file_beside_the_others_is_checked(folder):
    init(folder, {f"items/{each['id']}.json": json.dumps(each) for each in AS_JSON})
    folder.write("items/new.json", '{"id": "new", "price": »"much"}').expect("schema")


def test_mixed_records_are_sorted_by_their_field(folder):
    text = listed("type: item, id: {}, price: 1", "axe rope lamp net pot")
    text += listed(
        "type: {}, id: {}, hp: 1, drops: {}", "monster " * 5 + "»monstre", "a b c d e f", "axe " * 6
    )
    kinds = init(folder, {"all.yaml": text})
    assert (kinds["record"]["kindFrom"], kinds["monster"]["refs"]) == ("type", {"$.drops": "item"})
    folder.expect_one("unknown-kind", "monster")


def test_a_type_that_is_only_a_property_sorts_nothing(folder):
    text = listed("id: t{}, type: {}, cost: 1", range(8), "land water " * 4)
    assert list(init(folder, {"tiles.yaml": text})) == ["tile"]


def test_one_repeated_id_is_a_fault(folder):
    init(folder, {"items.yaml": ITEMS + "- {id: »axe, price: 1}\n"})
    folder.expect("duplicate-id")


def test_ids_that_mods_repeat_are_no_fault_and_can_still_be_named(folder):
    files = {"base/items.yaml": ITEMS, "extra/items.yaml": ITEMS, "recipes.yaml": RECIPES}
    assert init(folder, files)["recipe"]["refs"] == {"$.needs": {"to": "item", "field": "id"}}
    folder.expect("unknown-reference")


def test_a_parent_is_inherited_from_only_where_heirs_leave_things_out(folder):
    units = "- {id: base, hp: 1, speed: 2}\n- {id: rat, parent: base}\n- {id: bat, parent: rat}\n"
    places = listed("id: {}, parent: {}, size: 1", "world town inn", "null world town")
    kinds = init(folder, {"units.yaml": units, "places.yaml": places})
    assert (kinds["unit"]["inherit"], kinds["place"]["refs"]) == ("parent", {"$.parent": "place"})
    folder.expect()


def test_a_file_that_does_not_parse_is_shown(folder):
    files = {f"items/{each['id']}.json": json.dumps(each) for each in AS_JSON}
    kinds = init(folder, files | {"items/bad.json": '{"id": »}', "units.yaml": "a: 1\n\t»b: [\n"})
    assert list(kinds) == ["item", "unit"]
    assert folder.rules() == ["json-syntax", "yaml-syntax"]


def test_an_id_and_a_name_do_not_make_two_files_one_kind(folder):
    files = {
        f"mygame/{kind}s.yaml": listed(f"id: {kind}{{}}, name: X, {field}: 1", range(3))
        for kind, field in (("item", "price"), ("unit", "hp"))
    }
    assert list(init(folder, files)) == ["item", "unit"]


def test_many_files_that_are_like_no_other_share_a_kind(folder):
    files = {f"{name}.yaml": f"{name}{name}: 1\n" for name in "abcdefghij"}
    assert list(init(folder, files | {"items.yaml": ITEMS})) == ["item", "other"]
    folder.expect()


def test_a_game_s_own_dialect_is_passed_over(folder):
    files = {f"rules/{name}.yaml": "Tank:\n\tCost: 1\n" for name in "abcde"}
    assert list(init(folder, files | {"items.json": json.dumps(AS_JSON)})) == ["item"]
    folder.expect()
