"""Tables that name one another, as a database or a spreadsheet has them."""

import pytest

from inferred import init, schema
from lorewright.inferring.run import infer
from lorewright.inferring.summary import summary


def table(text):
    return "\n".join(text.split()) + "\n"


HEROES = {"heroes.csv": table("id,name 1,Ada 2,Bea 3,Cole 4,Dov 5,Eve")}
RAIDS = {"raids.csv": table("id,name 1,Dawn 2,Noon 3,Dusk 4,Night")}


def said(folder, files):
    return "\n".join(summary(infer(folder.write_all(files).root)))


@pytest.mark.parametrize("rows", ["1,1 2,2 3,3 4,4", "1,1 1,2 2,3 3,4 4,5"])
def test_a_table_that_joins_two_others_has_no_ids(folder, rows):
    kinds = init(folder, HEROES | RAIDS | {"raid_heroes.csv": table(f"raid_id,hero_id {rows}")})
    assert kinds["raid_hero"]["id"] is False
    assert kinds["raid_hero"]["refs"] == {"$.raid_id": "raid", "$.hero_id": "hero"}
    folder.edit("raid_heroes.csv", "2,", "1,").expect()


def test_translations_may_agree(folder):
    names = table("hero_id,language_id,name 1,1,Ada 1,2,Ada 2,1,Bea 2,2,Bia 3,1,Col 3,2,Kol")
    assert init(folder, HEROES | {"hero_names.csv": names})["hero_name"]["id"] is False
    folder.expect()


def test_a_table_that_adds_to_another_is_not_named_in_its_place(folder):
    files = {
        "hero_ranks.csv": table("id,hero_id 1,1 2,2 3,3 4,4 5,5 6,5"),
        "hero_costs.csv": table("hero_id,gold 1,5 2,5 3,9"),
        "duels.csv": table("id,hero_rank_id,lost_hero_id 1,1,1 2,2,2 3,3,3"),
    }
    kinds = init(folder, HEROES | files)
    assert kinds["duel"]["refs"] == {"$.hero_rank_id": "hero_rank", "$.lost_hero_id": "hero"}
    assert kinds["hero_cost"]["id"] == "hero_id"


def test_a_table_s_own_id_may_not_repeat(folder):
    init(folder, HEROES | {"pets.csv": table("pet_id,hero_id 1,1 2,1 3,2 4,2 »4,3")})
    folder.expect("duplicate-id")


@pytest.mark.parametrize(
    ("name", "own", "column"),
    [
        ("ItemData", "ID", "ItemID"),
        ("mst_items", "id", "reward_item_id"),
        ("itemlist", "ItemNo", "item"),
        ("things", "item_id", "item_id"),
        ("items", "id", "ItemIDs"),
        ("items", "id", "item_id_2"),
    ],
)
def test_the_ways_to_name_a_table_and_its_numbers(folder, name, own, column):
    files = {
        f"{name}.csv": table(f"{own},price 1,5 2,5 3,7 4,9"),
        "chests.csv": table(f"id,{column} 1,1 2,4 3,2 4,2"),
    }
    init(folder, files)
    folder.edit("chests.csv", "2,4", "2,»44").expect("unknown-reference")


def test_an_amount_is_no_reference_for_ending_in_a_kind_s_name(folder):
    files = {"forts.csv": table("id,minimum_heroes,base_raid 1,1,1 2,3,2 3,4,4")}
    assert "refs" not in init(folder, HEROES | RAIDS | files)["fort"]


def test_one_of_two_numbers_may_be_mistyped(folder):
    init(folder, HEROES | {"pets.csv": table("id,hero_id 1,2 2,»q")})
    assert len(folder.check()) == 1


def test_the_only_list_may_have_a_typo(folder):
    files = {
        "towns.csv": table("name Brill Highgate Fen"),
        "carts.csv": table('id,stops a,Fen b,"Brill,»Highgte" c,Brill'),
    }
    init(folder, files)
    folder.expect_one("unknown-reference", "Highgate")


@pytest.mark.parametrize(
    "grid", ["1,1,1 1,0,1 1,1,1", "0,1,2 3,-1,5", "w,w,w w,.,w", ",fire,ice fire,1,2 ice,0.5,1"]
)
def test_a_tile_map_or_a_chart_is_passed_over(folder, grid):
    assert "grid.csv (a grid, not records)" in said(folder, HEROES | {"grid.csv": table(grid)})
    assert list(init(folder)) == ["hero"]
    folder.expect()


@pytest.mark.parametrize("text", [",name,cost 0,axe,1 1,net,2", "id,hp,hp axe,1,2", "x,y 1,2"])
def test_records_are_never_taken_for_a_grid(folder, text):
    assert "Passed over" not in said(folder, HEROES | {"tools.csv": table(text)})


def test_ids_of_no_known_kind_are_said_to_be_unchecked(folder):
    text = said(folder, HEROES | {"zones.csv": table("zone_id,boss_id,hero_id 1,2,1 2,3,2")})
    assert "so not checked: zone.boss_id." in text


def test_an_unsure_guess_is_shown_with_what_it_would_report(folder):
    files = {
        "soils.csv": table("id loam sand peat"),
        "herbs.csv": table("id,likes rue,loam dill,chalk"),
    }
    assert "herb.likes  -> soil  1 of 2, but not `chalk`" in said(folder, files)


def test_names_in_another_spelling_are_an_enum_of_all_of_them(folder):
    files = {
        "spells.csv": "name\nFire Ball\nIce Wall\nSlow Time\nMend\nFar Sight\n",
        "wands.csv": table("id,spell a,fireball b,icewall c,mend d,»slowtmie"),
    }
    init(folder, files)
    allowed = schema(folder, "wand")["properties"]["spell"]["enum"]
    assert allowed == ["farsight", "fireball", "icewall", "mend", "slowtime"]
    folder.expect_one("schema", "did you mean `slowtime`")


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        ("string,int,int a,1,2 b,2,3", ["string"]),
        ("Pet,Owner,Cost string,int,int a,1,2 b,2,3", ["Pet", "string"]),
        ("a,1,2 b,2,3 Total,,5", ["Total"]),
        ("a,1,2 #old,77,1 b,2,3 #Big,and,very,rare c,3,3", ["#*"]),
        ("a,1,2 #ff0000,2,3 c,3,3", None),
    ],
)
def test_rows_that_are_no_records_are_skipped(folder, rows, skipped):
    pet = init(folder, HEROES | {"pets.csv": table(f"id,hero_id,cost {rows}")})["pet"]
    assert (pet.get("skipRows"), pet["refs"]) == (skipped, {"$.hero_id": "hero"})
    assert schema(folder, "pet")["properties"]["cost"] == {"type": "integer"}
    folder.expect()


def test_a_record_is_not_skipped_for_looking_like_the_row_of_types(folder):
    rows = table("id,cost string,int rope,2 net,3 oar,1 string,1")
    assert "skipRows" not in init(folder, {"items.csv": rows})["item"]


def test_tab_separated_text_is_a_table_and_other_text_is_not(folder):
    files = {
        "pets.txt": "id\thero_id\na\t1\nb\t2\nc\t»9\n",
        "notes.txt": "Keys:\n\tW\tup\n\tS\tdown\n",
        "credits.txt": "Art, by Ada\nMusic, by Bea\nCode, by Cole\n",
    }
    assert list(init(folder, HEROES | files)) == ["hero", "pet"]
    folder.expect("unknown-reference")


def test_a_first_column_is_the_id_whatever_it_calls_the_records(folder):
    files = {
        "monsters.csv": table("MobID,Name,HeroID 1,Rat,1 2,Bat,1 3,Cat,2"),
        "spawns.csv": table("id,MobID 1,1 2,3 3,»7 4,2"),
    }
    assert init(folder, HEROES | files)["monster"]["id"] == "MobID"
    folder.expect("unknown-reference")


def test_a_drop_among_large_ids_may_be_wrong_once(folder):
    files = {
        "items.csv": table("id,price 301,1 302,1 303,2"),
        "foes.csv": table("id,drop_id 1,301 2,302 3,»309 4,301"),
    }
    init(folder, files)
    folder.expect("unknown-reference")


def test_a_talk_may_lead_to_its_end(folder):
    init(folder, {"lines.csv": table("id,next hi,ask ask,bye bye,END sulk,»huff")})
    folder.expect("unknown-reference")
