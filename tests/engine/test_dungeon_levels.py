"""Mirrors, picks, constraints, the score, what is unsupported, new types and saves."""

import json
from pathlib import Path

import pytest

from dungeons import Play, condition, distance, game_of, items, level, pick, snapshot, world
from lorewright_engine import Bundle, BundleError, IllegalActionError, SaveError
from lorewright_engine.dungeon import DungeonGame, UnsupportedError, conditions, planning
from lorewright_engine.dungeon.harm import hurt
from lorewright_engine.dungeon.heroes import HEROES, HeroType
from lorewright_engine.dungeon.loading import load_level
from lorewright_engine.dungeon.model import Parameter
from lorewright_engine.dungeon.rooms import ROOMS, RoomType
from lorewright_engine.dungeon.spells import SPELLS, SpellType


def mirror(rooms, heroes="Warrior(1)", spells="", name="M'"):
    return world(rooms, heroes, spells, name)


def solvable(name, wanted):
    return condition("Solvable", worlds=[name], **{"is": wanted})


def verdict(bonus, *lists, **fields):
    return Play(*lists, bonuses=[bonus], **fields).finish().state.result["bonuses"][0]


def test_fr_1_nfr_2_counts_expand_into_ranked_rooms():
    state, _ = game_of(level("A, 2 * D(1), Z, D(2), 0 * O(1)")).start()
    assert state.level.worlds[0].room_ids == ["A:0", "D:0", "D:1", "Z:0", "D:2"]


def test_fr_9_a_mirrors_rooms_take_the_base_rooms_places_in_order():
    play = Play("A, D(1), Z", mirrors=[mirror("Z, D(2), A", "Warrior(2)")])
    assert play.until(4).until(1).cell() == (12, 2)
    assert (play.end(), play.score) == (("cleared", 4, [0]), "win")


def test_fr_9_a_mirror_keeps_the_main_slot_if_that_is_an_a():
    play = Play("Z, D(1), A", mirrors=[mirror("A, Z, A")])
    assert play.until(4).until(1).cell() == (12, 2)


def test_fr_9_a_mirror_starts_from_the_layout_as_built_with_its_own_spells():
    play = Play(
        "A, O(1), Z",
        "Warrior(1)",
        "Move, Attack(1)",
        mirrors=[mirror("A, O(1), Z", spells="Attack(1)")],
    )
    play.until(4).cast(0, to=[[9, 9]]).cast(1)
    assert (play.run.positions, play.piles) == (((0, 0), (1, 0), (2, 0)), {"O:0": 1})
    assert play.until(1).cast(0).score == "win"


def test_fr_45_every_world_runs_in_order_even_after_a_loss():
    play = Play("A, D(0), Z", mirrors=[mirror("A, E(water), Z"), mirror("A, D(1), Z", name="M''")])
    retired = [("M", "z_reached"), ("M'", "idle"), ("M''", "cleared")]
    assert (play.finish().told("WorldRetired", "world", "status"), play.score) == (retired, "loss")


def test_fr_43_a_survivor_in_a_mirror_leaves_the_level_unresolved():
    assert Play("A, D(1), Z", mirrors=[mirror("A, E(water), Z")]).finish().score == "unresolved"


def test_fr_43_a_loss_outranks_a_failed_constraint():
    assert Play("A, Z", constraints=[distance("A, Z", "=", 5)]).finish().score == "loss"


@pytest.mark.requirement("CF-006")
def test_fr_43_a_world_that_must_be_unsolvable_is_left_out_of_the_score():
    fields = {"constraints": [solvable("M'", False)]}
    assert Play("A, D(1), Z", mirrors=[mirror("A, D(0), Z")], **fields).finish().score == "win"
    play = Play("A, D(1), Z", mirrors=[mirror("A, D(0), Z", spells="Attack(1)")], **fields)
    assert play.finish().score == "unresolved"


def test_fr_44_bonuses_and_variants_are_only_reported():
    listed = [distance("A, Z", "=", 2), distance("A, Z", "=", 1), condition("Prose")]
    verdicts = ["held", "failed", "unsupported"]
    assert Play("A, D(1), Z", bonuses=listed, variants=listed[::-1]).finish().state.result == {
        "kind": "Scored",
        "score": "win",
        "constraints": [],
        "bonuses": verdicts,
        "variants": verdicts[::-1],
    }


@pytest.mark.parametrize(
    ("op", "holds_for"),
    [("=", [2]), ("!=", [1, 3]), ("<", [3]), ("<=", [2, 3]), (">", [1]), (">=", [1, 2])],
)
def test_fr_10_a_distance_is_manhattan_under_each_operator(op, holds_for):
    bonuses = [distance("A, Z", op, n) for n in (1, 2, 3)]
    play = Play("A, D(1), Z", at=[(0, 0), (1, 0), (1, 1)], bonuses=bonuses).finish()
    assert [
        n + 1 for n, each in enumerate(play.state.result["bonuses"]) if each == "held"
    ] == holds_for


@pytest.mark.parametrize(
    ("bonus", "expected"),
    [
        (distance("A, Z", "=", 3, "A, D(1)"), "held"),
        (distance("A, D(1)", "=", -2, "A, D(2)"), "held"),
        (distance("A, D(1)", "=", 0, "A, D(2)"), "failed"),
        (distance("A, E(fire)", "=", 2), "held"),
        (distance("A, D", "=", 1), "unsupported"),
        (distance("A, D(7)", "=", 1), "unsupported"),
        (distance("A, Z", "=", {"symbol": "λ+1"}), "unsupported"),
        (distance("A, Z", "=", 4, worlds=["M'"]), "unsupported"),
        (condition("Equidistant", distance=2), "held"),
        (condition("Equidistant", distance=1), "failed"),
        (condition("DamagePair", distance=2), "held"),
        (condition("DamagePair", distance=0), "failed"),
    ],
)
def test_fr_44_each_form_of_distance(bonus, expected):
    assert verdict(bonus, "A, D(1), E(fire), D(2), Z") == expected


def test_fr_10_a_distance_is_measured_as_built():
    play = Play("A, D(1), Z", "Warrior(1)", "Move", bonuses=[distance("A, Z", "=", 2)])
    assert play.until(1).cast(to=[[9, 9]]).finish().state.result["bonuses"] == ["held"]


def test_fr_44_a_distance_reads_the_base_world_and_the_rest_read_all():
    fields = {"mirrors": [mirror("D(2), A, Z", "Princess(1, {D: 2})")]}
    assert verdict(distance("A, Z", "=", 2), "A, D(1), Z", **fields) == "held"
    assert verdict(distance("A, Z", "=", 2, worlds=["M'"]), "A, D(1), Z", **fields) == "failed"
    assert verdict(condition("BelowZero", count=0), "A, D(1), Z", **fields) == "failed"
    assert verdict(condition("BelowZero", count=0, worlds=["M"]), "A, D(1), Z", **fields) == "held"


@pytest.mark.parametrize(
    ("heroes", "below"),
    [("2 * Warrior(2)", 0), ("Warrior(1), Warrior(2)", 1), ("2 * Warrior(1)", 2)],
)
@pytest.mark.parametrize("count", [0, 1])
def test_fr_44_the_hp_floor(heroes, below, count):
    assert (verdict(condition("BelowZero", count=count), "A, D(2), Z", heroes) == "held") == (
        below == count
    )


@pytest.mark.parametrize(
    ("rooms", "amount", "expected"),
    [
        ("A, O(2), D(1), Z", None, "held"),
        ("A, O(2), D(1), Z", 2, "held"),
        ("A, O(2), D(1), Z", 1, "failed"),
        ("A, D(1), O(2), Z", None, "failed"),
        ("A, O(2), D(0), Z", None, "failed"),
    ],
)
def test_fr_44_gold_at_death(rooms, amount, expected):
    assert verdict(condition("DiesWithGold", amount=amount), rooms, "2 * Warrior(1)") == expected


def test_fr_44_deaths_in_reverse_order():
    lists, bonus = ("A, D(1), Z", "Warrior(2), Warrior(1)", "Attack(1)"), condition("ReverseDeaths")
    assert Play(*lists, constraints=[bonus]).until(1).cast().finish().score == "win"
    assert Play(*lists, constraints=[bonus]).until(4).cast().finish().score == "unresolved"


@pytest.mark.parametrize(
    ("spells", "expected"), [("Teleport(2)", "held"), ("Teleport(1)", "failed")]
)
def test_fr_46_solvability_is_searched(spells, expected):
    assert verdict(solvable("M", True), "A, D(1), Z", "Warrior(2)", spells) == expected


def test_fr_46_a_search_that_hits_its_cap_is_unsupported_and_blocks_the_win(monkeypatch):
    monkeypatch.setattr(conditions, "SOLVABILITY_BUDGET", 3)
    play = Play("A, D(1), Z", mirrors=[mirror("A, D(0), Z")], constraints=[solvable("M'", False)])
    assert (play.finish().score, play.state.result["constraints"]) == (
        "unresolved",
        ["unsupported"],
    )


def picked(record, **picks):
    game = game_of(record)
    state, _ = game.start()
    for name, values in picks.items():
        game.step(state, {"kind": "Pick", "name": name, "values": values})
    return game, state


def names(state):
    base = state.level.worlds[0]
    return " ".join(map(str, (*base.rooms, *base.heroes)))


def test_fr_2_a_pick_replaces_every_use():
    record = level("A, Z, pick(n) * D(pick(n))", "Warrior(pick(n))", picks=[pick("n", "N")])
    assert names(picked(record, n=[2])[1]) == "A Z D(2) D(2) Warrior(2)"


def test_fr_2_a_real_may_be_picked():
    record = level("A, Z, D(pick(r))", picks=[pick("r", "R")])
    assert names(picked(record, r=[-0.5])[1]) == "A Z D(-0.5) Warrior(1)"


def test_fr_2_elements_may_be_picked():
    picks = [pick("e", "set", 2, ["fire", "ice", "water"])]
    state = picked(level("A, Z", "Elf(1, pick(e))", picks=picks), e=[0, 2])[1]
    assert names(state) == "A Z Elf(1, {fire, water})"


@pytest.mark.parametrize(
    ("order", "rooms", "ways"), [(False, "D(1) O(3)", 3), (True, "O(3) D(1)", 6)]
)
def test_fr_3_a_pick_may_keep_its_order(order, rooms, ways):
    record = level("A, Z, pick(p)", picks=[pick("p", "list", 2, items("D(1), D(1), O(3)"), order)])
    assert names(picked(record, p=[2, 0])[1]) == f"A Z {rooms} Warrior(1)"
    game, state = picked(record)
    assert len(list(game.legal_actions(state))) == ways


@pytest.mark.parametrize(
    ("source", "values"),
    [
        *(("N", [1, each]) for each in (-1, 0.5, 10**7, 10**400)),
        *(("R", [1, float(each)]) for each in ("nan", "inf")),
        *(("set", each) for each in ([], [0], [0, 0], [0, 2], [0, 1, 1])),
    ],
)
def test_fr_2_a_pick_outside_its_set_is_refused(source, values):
    with pytest.raises(IllegalActionError):
        picked(level("A, Z", picks=[pick("p", source, 2, [4, 5])]), p=values)


def test_fr_2_nothing_is_placed_before_the_picks_are_made():
    game, state = picked(level("A, Z", picks=[pick("n", "N")]))
    with pytest.raises(IllegalActionError, match="still to be picked: n"):
        game.step(state, {"kind": "Place", "room": "A:0", "x": 0, "y": 0})


def test_fr_2_a_pick_that_allows_no_level_is_not_offered():
    game, state = picked(level("A, Z", "Warrior(pick(n))", picks=[pick("n", "N")]))
    assert [each["values"] for each in game.legal_actions(state)] == [[n] for n in range(1, 10)]


def test_fr_2_an_early_pick_that_allows_no_level_can_be_made_again():
    record = level("A, Z, D(pick(d))", "Warrior(pick(n))", picks=[pick("n", "N"), pick("d", "N")])
    game, state = picked(record, n=[0])
    assert {each["name"] for each in game.legal_actions(state)} == {"n"}
    for name in "nd":
        game.step(state, {"kind": "Pick", "name": name, "values": [3]})
    assert names(state) == "A Z D(3) Warrior(3)"


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (level("A, Z, C"), "define C"),
        (level("A, Z, C(1, 2)"), "define C"),
        (level("A, Z", "Gunner(1, 1, 1)"), "argument 3 of Gunner"),
        (level("A, Z", constraints=[condition("Prose", text="be kind")]), "be kind"),
        (level("A, Z, D(symbol('λ+1'))"), "symbolic"),
        (level("A, Z, P(1, symbol('i*i'))"), "symbolic"),
        (level("A, Z", spells="inf * Sleep"), "endless"),
        (level("A, Z", "Princess(1, {E(fire): 1})"), r"E\(fire\)"),
        (level("A, Z, 2 * D(1)", constraints=[distance("A, D", "=", 1)]), "matches 2 rooms"),
        (level("A, Z", unavailable=["it spends contract points"]), "contract points"),
    ],
)
def test_fr_18_nfr_8_what_is_undefined_is_refused_with_the_reason(record, reason):
    with pytest.raises(UnsupportedError, match=reason):
        load_level(record, {})
    with pytest.raises(BundleError, match=reason):
        game_of(record)


def test_nfr_8_an_unmade_pick_is_not_guessed():
    with pytest.raises(UnsupportedError, match="has not been made"):
        load_level(level("A, Z", picks=[pick("n", "N")]), {})


@pytest.mark.parametrize(
    "record",
    [
        level("A, D(1)"),
        level("Z, D(1)"),
        level("A, Z", ""),
        level("A, Z", "Warrior(0)"),
        level("A, Z, D"),
        level("A, Z, E(mud)"),
        level("A, Z, O(-1)"),
        level("A, Z, 63 * D(1)"),
        level("A, Z", mirrors=[mirror("A, Z, D(1)")]),
    ],
)
def test_fr_1_a_malformed_level_is_refused(record):
    with pytest.raises(BundleError, match="unavailable"):
        game_of(record)


def test_a_bundle_of_other_rules_is_refused():
    with pytest.raises(BundleError, match="version"):
        DungeonGame(Bundle(Path(), {"dungeon": 99}, {"level": {"it": level("A, Z")}}, {}), "it")


def test_nfr_3_a_new_room_is_one_entry(monkeypatch):
    def halve(run, number, _):
        hurt(run, number, run.heroes[number].hp / 2, "room")

    monkeypatch.setitem(ROOMS, "H", RoomType(on_entry=halve))
    assert Play("A, 2 * H, Z", "Warrior(8)").end() == ("z_reached", 14, [2])


def test_nfr_3_a_new_hero_is_one_entry(monkeypatch):
    parameters = [Parameter("hp", "hp"), Parameter("elements", "elements")]
    monkeypatch.setitem(HEROES, "Dwarf", HeroType(parameters, planning.quickest))
    assert Play("A, E(water), Z", "Dwarf(1, {water})").end() == ("z_reached", 9, [1])


def test_nfr_3_a_new_spell_is_one_entry(monkeypatch):
    def smite(run, spell, affected, _):
        hurt(run, affected[0], spell["damage"], "smite")

    monkeypatch.setitem(SPELLS, "Smite", SpellType([Parameter("damage", "number")], smite))
    play = Play("A, Z", "2 * Warrior(5)", "Smite(2)").until(1)
    assert {"kind": "Cast", "spell": 0, "heroes": [1]} in play.game.legal_actions(play.state)
    assert play.cast(heroes=[1]).hp == [5, 3]


def test_nothing_is_offered_beyond_the_farthest_position():
    play = Play("A, Z", "Warrior(1)", "Move", at=[(10**6 - 1, 0), (10**6, 0)]).until(1)
    xs = [each["to"][0][0] for each in play.game.legal_actions(play.state) if "to" in each]
    assert max(xs) == 10**6


def under_way():
    play = Play("A, O(2), D(1), Z", "Warrior(3)", "Teleport(2), Move").until(9).cast(0)
    return play, json.loads(json.dumps(play.game.save(play.state)))


def test_nfr_1_a_save_resumes_where_it_was_made():
    play, saved = under_way()
    assert snapshot(play.game.load(saved)) == snapshot(play.state)


def test_a_save_shares_nothing_with_the_game():
    play, saved = under_way()
    play.game.save(play.state)["actions"][0]["x"] = 99
    assert play.game.save(play.state) == saved


def test_a_save_outlives_a_new_title_but_not_new_rules():
    play, saved = under_way()
    assert game_of({**play.game.record, "title": "New"}).load(saved).runs[0].actions == 9
    with pytest.raises(SaveError, match="changed"):
        game_of(level("A, O(2), D(2), Z", "Warrior(3)", "Teleport(2), Move")).load(saved)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"contentHash": ""},
        *({"actions": x} for x in (None, 1, "x", [1], [{"kind": "Step"}])),
    ],
)
def test_a_damaged_save_is_refused(change):
    play, saved = under_way()
    with pytest.raises(SaveError):
        play.game.load({**saved, **change})
