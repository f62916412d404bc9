"""What is taken for a reference, and what only looks like one."""

import pytest

from inferred import init, listed, schema

NAMES = "axe rope lamp net pot sack torch flint oar bell comb drum"
ITEMS = {"items.yaml": listed("id: {}, price: 1", NAMES)}


def shops(template, values):
    count = len(values.split())
    return ITEMS | {"shops.yaml": listed("id: s{}, " + template, range(count), values)}


@pytest.mark.parametrize(
    ("template", "refs"),
    [
        ("sells: {}", {"$.sells": "item"}),
        ("sells: [{}]", {"$.sells": "item"}),
        ("sells: [[2, {}]]", {"$.sells[*][1]": "item"}),
        ("sells: [[{}, 2]]", {"$.sells[*][0]": "item"}),
        ("sells: {{{}: 2}}", {"$.sells": {"to": "item", "keys": True}}),
        ("sells: [{{what: {}, n: 2}}]", {"$.sells[*].what": "item"}),
        ("on sale: {}", {"$['on sale']": "item"}),
    ],
)
@pytest.mark.parametrize("odd", ["mithril", "torhc"])
def test_the_few_values_that_name_nothing_are_the_faults(folder, template, refs, odd):
    assert init(folder, shops(template, f"axe rope lamp net pot »{odd}"))["shop"]["refs"] == refs
    folder.expect_one("unknown-reference", odd)


@pytest.mark.parametrize("template", ["'item:{}'", "'{}:2'", "'2 {}'"])
def test_a_name_may_have_a_prefix_or_an_amount(folder, template):
    init(folder, shops(f"sells: {template}", "axe rope lamp torhc"))
    assert [each.message for each in folder.check()] == ["unknown item `torhc`"]


def test_a_lone_misspelt_value_is_found_by_its_field_name(folder):
    init(folder, shops("item: {}", "»torhc"))
    folder.expect("unknown-reference")


def test_a_name_that_is_often_used_and_never_defined_is_built_in(folder):
    kinds = init(folder, shops("sells: {}", NAMES + " gold gold gold none »golld"))
    assert kinds["item"]["builtin"] == ["gold"]
    folder.expect_one("unknown-reference", "did you mean `gold`")


def test_names_that_are_defined_elsewhere_pass_and_new_typos_do_not(folder):
    init(folder, shops("item: {}", NAMES + " sword shield helmet cloak wand staff"))
    folder.expect()
    folder.edit("shops.yaml", "lamp", "»lamb").expect("unknown-reference")


def test_an_unsure_guess_is_commented_out_and_works_when_it_is_let_in(folder):
    kinds = init(folder, shops("sign: {}", "axe bell drum »moon »star »crown"))
    assert "refs" not in kinds["shop"]
    assert folder.rules() == []
    folder.edit("lorewright.yaml", "# refs:\n    #   $.sign", "refs:\n      $.sign")
    folder.expect(*["unknown-reference"] * 3)


def test_words_and_labels_that_are_ids_by_chance_are_not_references(folder):
    template = "id: s{}, sign: {}, label: {}"
    text = listed(template, range(5), "bell moon star crown goose", "Axe Rope Lamp Net Pot")
    assert "refs" not in init(folder, ITEMS | {"shops.yaml": text})["shop"]
    assert "unsure" not in folder.read("lorewright.yaml")


def test_small_numbers_are_references_only_if_the_name_says_so(folder):
    files = {
        "items.csv": "id,name\n" + "".join(f"{n},{w}\n" for n, w in enumerate(NAMES.split(), 1)),
        "drops.csv": "item_id,count,level\n1,1,2\n2,3,4\n5,2,6\n0,1,8\n7,4,1\n9,5,3\n»99,1,5\n",
    }
    assert init(folder, files)["drop"]["refs"] == {"$.item_id": {"to": "item", "none": [0]}}
    folder.expect("unknown-reference")


def test_large_numbers_speak_for_themselves(folder):
    ids = [20113, 20871, 31442, 40017, 40018, 52209]
    files = {"items.yaml": listed("id: {}", ids), "shops.yaml": listed("sells: {}", ids[1:])}
    assert init(folder, files)["shop"]["refs"] == {"$.sells": "item"}


def test_a_record_may_be_named_by_another_field_than_its_id(folder):
    items = listed("id: {}, name: {}", range(12), NAMES)
    kinds = init(folder, shops("sells: {}", "axe rope lamp") | {"items.yaml": items})
    assert kinds["shop"]["refs"] == {"$.sells": {"to": "item", "field": "name"}}


def test_a_place_may_name_either_of_two_kinds(folder):
    spells = {"spells.yaml": listed("id: {}, mana: 1", "fire_ball ice_wall")}
    kinds = init(folder, shops("sells: {}", "axe rope lamp fire_ball ice_wall") | spells)
    assert kinds["shop"]["refs"] == {"$.sells": ["item", "spell"]}


def test_a_field_that_names_another_kind_under_each_tag_is_declared_in_the_schema(folder):
    steps = listed("type: give, what: {}, count: 1", "axe rope lamp »mithril")
    steps += listed("type: visit, what: {}, hour: 1", "s0 s1 s2")
    steps += listed("type: say, what: {}, loud: true", "Hello Goodbye Welcome")
    files = shops("size: {}", "1 2 3") | {"quests/a.yaml": f"id: a\nsteps:\n{steps}"}
    init(folder, files | {"quests/b.yaml": "id: b\nsteps: []\n"})
    branches = schema(folder, "quest")["properties"]["steps"]["items"]["anyOf"]
    assert [each["properties"]["what"].get("x-ref") for each in branches] == ["item", "shop", None]
    folder.expect("unknown-reference")


def test_a_name_of_a_part_is_sought_in_its_own_record(folder):
    def talk(name, *nodes):
        steps = listed("id: {}, next: {}", "start " + name + "_end", nodes)
        return f"id: {name}\nnodes:\n{steps}"

    files = {f"talks/{name}.yaml": talk(name, f"{name}_end", "start") for name in "abcd"}
    init(folder, files | {"talks/e.yaml": talk("e", "»a_end", "start")})
    folder.expect("unknown-reference")


@pytest.mark.parametrize(
    ("written", "target"),
    [
        ("{}", {"asset": "art/icons/{}.png"}),
        ("icons/{}.png", {"asset": "art/{}"}),
        ("res://art/icons/{}.png", {"asset": "{}", "prefix": "res://"}),
    ],
)
def test_texts_that_name_files_are_assets(folder, written, target):
    files = {f"art/icons/{name}.png": "" for name in ("wolf", "bear", "hawk", "toad")}
    icons = [written.format(name) for name in ("wolf", "bear", "hawk")]
    files["units.yaml"] = listed(
        "id: u{}, icon: {}", range(4), [*icons, "»" + written.format("Toad")]
    )
    assert init(folder, files)["unit"]["refs"] == {"$.icon": target}
    assert len(folder.check()) == 1
    folder.expect(*folder.rules())


def test_keys_define_ids_or_use_them(folder):
    files = {
        "prices.yaml": "axe: 3\nrope: 1\n»lmap: 2\n",
        "loot.yaml": "small: [oar]\nlarge: [net, pot, sack]\n",
        "chests.yaml": listed("id: c{}, holds: {}", range(3), "small large »smal"),
    }
    kinds = init(folder, ITEMS | files)
    assert kinds["price"]["refs"] == {"$": {"to": "item", "keys": True}}
    assert kinds["loot"]["refs"] == {"$": "item"}
    folder.expect("unknown-reference", "unknown-reference")


def test_a_value_beside_the_records_is_checked(folder):
    init(folder, {"game.yaml": f"start: lamp\nitems:\n{ITEMS['items.yaml']}"})
    folder.edit("game.yaml", "start: lamp", "start: »lamb").expect("unknown-reference")


def test_keys_that_all_lead_to_one_kind_are_one_reference(folder):
    exits = ["{north: cellar}", "{south: hall, east: »vault}", "{up: hall}"]
    kinds = init(folder, {"rooms.yaml": listed("id: {}, exits: {}", "hall cellar well", exits)})
    assert kinds["room"]["refs"] == {"$.exits.*": "room"}
    folder.expect("unknown-reference")


def test_a_reference_that_no_selector_can_say_is_added_to_the_folder_s_own_schema(folder):
    own = (
        '{"type": "object", "required": ["id"], "properties": {"id": {"maxLength": 2}, "gift": {}}}'
    )
    gifts = ["axe", "rope", "[lamp, 2]", "[net, 2]", "pot", "»torhc"]
    text = listed("id: {}, gift: {}", "a b c d e f", gifts) + "- {id: »long, gift: []}\n"
    init(folder, ITEMS | {"quests.yaml": text, "quest.schema.json": own})
    assert schema(folder, "quest")["allOf"] == [{"$ref": "../quest.schema.json"}]
    folder.expect("unknown-reference", "schema")


@pytest.mark.parametrize(
    ("value", "faults"), [("»Paladlin", 1), ("Paladins", 0), ("Kinght", 0), ("Saladin", 0)]
)
def test_a_lone_value_that_is_all_but_a_long_id_is_a_slip(folder, value, faults):
    text = f"- {{id: Knight}}\n- {{id: Paladin}}\n- {{id: Squire, becomes: {value}}}\n"
    init(folder, {"jobs.yaml": text})
    folder.expect(*["unknown-reference"] * faults)


def test_a_name_with_the_engine_s_mark_needs_only_two_uses(folder):
    init(folder, shops("sells: {}", NAMES + " _any _any »_anny"))
    folder.expect("unknown-reference")


def test_titles_that_are_cut_short_are_only_a_guess(folder):
    titles = [f"Old {name}" for name in NAMES.split()]
    files = {
        "bosses.yaml": listed("id: {}, name: {}", range(12), titles),
        "raids.yaml": listed("id: r{}, boss: {}", range(12), [*titles[:10], "comb", "drum"]),
    }
    assert "refs" not in init(folder, files)["raid"]
    assert "unsure: 10 of 12" in folder.read("lorewright.yaml")
