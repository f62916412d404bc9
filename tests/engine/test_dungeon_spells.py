"""The eight spells, and when a cast is refused."""

import pytest

from dungeons import Play, snapshot
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import casting, spells

ALL = "Attack(1), Teleport(1), Move, Swap, Selection(False), Sleep, Wake, Banality, Selection(True)"
ATTACK, TELEPORT, MOVE, SWAP, SELECTION, SLEEP, WAKE, BANALITY, WITH_CORPSES = range(9)


def refuse(play, spell, **fields):
    before = snapshot(play.state)
    with pytest.raises(IllegalActionError) as caught:
        play.cast(spell, **fields)
    assert snapshot(play.state) == before
    return str(caught.value)


def party(spells=ALL):
    """Hero 0 lies dead in D, 1 is stuck in O, 2 has just spawned and 3 has not."""
    heroes = "Warrior(1), Princess(5, {O: 9}, 0), Warrior(5), Warrior(5)"
    return Play("O(0), A, D(1), Z", heroes, spells).until(10)


def test_fr_33_nothing_is_cast_before_the_first_action():
    assert "between actions" in refuse(Play("A, Z", "Warrior(1)", ALL), ATTACK)


def test_fr_33_nothing_is_cast_after_the_end():
    assert "over" in refuse(Play("A, Z", "Warrior(1)", ALL).finish(), ATTACK)


def test_fr_33_several_casts_may_follow_one_action_and_none_is_an_action():
    play = Play("A, Z", "Warrior(2)", "2 * Attack(1)").until(1).cast(0).cast(1)
    assert (play.score, play.run.actions) == ("win", 1)


def test_fr_32_a_spell_that_is_cast_is_gone():
    play = party().cast(ATTACK)
    assert "spent" in refuse(play, ATTACK)
    assert "spent" in refuse(play, SELECTION, inner=ATTACK, heroes=[1])


@pytest.mark.parametrize(
    ("spell", "fields"),
    [
        (-1, {}),
        (9, {}),
        (ATTACK, {"heroes": [1]}),
        (ATTACK, {"inner": TELEPORT}),
        (ATTACK, {"room": "Z:0"}),
        (TELEPORT, {"to": [[9, 9]]}),
        (MOVE, {}),
        (MOVE, {"to": [[0, 0]]}),
        (MOVE, {"to": [[1, 0]]}),
        (MOVE, {"to": [[9]]}),
        (MOVE, {"to": [[10**7, 0]]}),
        (MOVE, {"to": [[8, 8], [9, 9]]}),
        (SWAP, {}),
        (SWAP, {"room": "A:0"}),
        (SWAP, {"room": "D:1"}),
        (SLEEP, {}),
        (SLEEP, {"heroes": [0]}),
        (SLEEP, {"heroes": [-1]}),
        (SLEEP, {"heroes": [4]}),
        (SLEEP, {"heroes": [1, 2]}),
        (WAKE, {"heroes": [2]}),
        (BANALITY, {"heroes": [0]}),
        (SELECTION, {"heroes": [1]}),
        (SELECTION, {"inner": ATTACK}),
        (SELECTION, {"inner": ATTACK, "heroes": [1, 1]}),
        (SELECTION, {"inner": ATTACK, "heroes": [1, 0]}),
        (SELECTION, {"inner": ATTACK, "heroes": [1, 4]}),
        (SELECTION, {"inner": MOVE, "heroes": [3], "to": [[9, 9]]}),
        (SELECTION, {"inner": MOVE, "heroes": [1, 2], "to": [[9, 9]]}),
        (SELECTION, {"inner": MOVE, "heroes": [1, 2], "to": [[9, 9], [9, 9]]}),
        (SELECTION, {"inner": SWAP, "heroes": [1, 2], "room": "O:0"}),
        (SELECTION, {"inner": SWAP, "heroes": [2, 3], "room": "Z:0"}),
        *((SELECTION, {"inner": n, "heroes": [2]}) for n in range(SELECTION, 10)),
    ],
)
def test_fr_33_a_refused_cast_changes_and_spends_nothing(spell, fields):
    play = party()
    refuse(play, spell, **fields)
    assert play.run.spent == 0


def test_fr_34_an_attack_hits_all_the_living_spawned_or_not():
    assert party().cast(ATTACK).hp == [0, 4, 4, 4]


def test_fr_34_an_attack_kills_in_spawn_order():
    play = Play("A, Z", "3 * Warrior(1)", "Attack(2)").until(1).cast()
    assert play.told("HeroDied", "hero", "hp") == [(0, -1), (1, -1), (2, -1)]


@pytest.mark.parametrize(("back", "cell"), [(1, (10, 2)), (2, (5, 2)), (3, (2, 2)), (4, None)])
def test_fr_35_a_teleport_goes_to_the_first_cell_of_a_visit_and_triggers_nothing(back, cell):
    play = Play("A, D(1), D(1), Z", "Warrior(9)", f"Teleport({back})").until(11).cast()
    assert (play.cell(), play.hp) == (cell, [7])


def test_fr_35_a_teleport_records_no_visit():
    play = Play("A, O(0), D(0), Z", "Warrior(1)", "Teleport(3), Teleport(1)").until(9)
    assert play.cast(0).cast(1).cell() == (10, 2)


def test_fr_35_a_teleport_takes_no_pile_and_pays_no_toll():
    play = Play("A, O(2), T(1, fire), Z", "Warrior(9)", "Teleport(1), Teleport(2)").until(9)
    assert play.cast(0).cast(1).piles == {"O:0": 1}
    assert len(play.run.heroes[0].purse) == 1


def test_fr_35_a_teleport_into_an_a_makes_it_main():
    play = Play("A, A, Z", "Warrior(1)", "Teleport(2), Teleport(9)").until(4).cast(0).cast(1)
    assert play.until(5).cell() == (2, 2)


def test_fr_36_a_move_takes_the_active_heros_room():
    play = party().cast(MOVE, to=[[3, 1]])
    assert (play.run.positions, play.cell(2)) == (((0, 0), (3, 1), (2, 0), (3, 0)), (17, 7))


@pytest.mark.parametrize("fields", [{"spell": 0, "to": [[5, 5]]}, {"spell": 1, "room": "Z:0"}])
def test_fr_36_fr_37_a_hero_in_the_waiting_room_has_no_room(fields):
    play = Play("A, D(1), Z", "2 * Warrior(1)", "Move, Swap").until(4)
    assert "waiting room" in refuse(play, **fields)


def test_fr_36_visits_travel_with_the_room_and_no_entry_is_triggered():
    play = Play("A, D(1), Z", "Warrior(5)", "Move, Teleport(1)").until(6).cast(0, to=[[2, 1]])
    assert (play.cast(1).cell(), play.hp) == ((10, 7), [4])


def test_fr_36_poison_marks_travel_with_the_room():
    play = Play("A, E(poison), Z", "Warrior(5)", "Move, Teleport(1)").until(7)
    play.cast(0, to=[[2, 1]]).cast(1)
    assert play.until(9).hp == [2]


@pytest.mark.requirement("CF-007")
def test_fr_36_cleared_cells_travel_with_the_room():
    play = Play("A, E(water), Z", "Gunner(1, 1)", "Move").until(5).cast(to=[[3, 0]])
    assert play.end() == ("z_reached", 6, [1])
    play = Play("A, E(water), Z", "Gunner(1, 1)", "Move").until(9).cast(to=[[3, 0]])
    assert play.end() == ("z_reached", 14, [1])


def test_fr_37_a_swap_with_z_does_not_enter_it():
    play = Play("A, D(1), Z", "Warrior(5)", "Swap").until(1).cast(room="Z:0")
    assert (play.cell(), play.end()) == ((12, 2), ("z_reached", 9, [4]))


def test_fr_38_a_move_or_a_swap_must_keep_the_seams():
    tiles = {"A:0": "##.## #...# #.... #...# ##.##"}
    play = Play("A, D(1), Z", "Warrior(5)", "Move, Swap", tiles=tiles).until(1)
    assert "wall would face floor" in refuse(play, 0, to=[[3, 0]])
    assert "wall would face floor" in refuse(play, 1, room="Z:0")
    assert play.cast(0, to=[[2, 1]]).cell() == (12, 7)


def test_fr_39_a_selected_attack_hits_only_those_named_and_spends_both():
    play = party().cast(SELECTION, inner=ATTACK, heroes=[3, 1])
    assert (play.hp, play.run.spent) == ([0, 4, 5, 4], 1 << SELECTION | 1 << ATTACK)


def test_fr_39_a_selected_teleport_moves_and_frees_a_stuck_hero():
    play = party("Selection(False), Teleport(2)").cast(0, inner=1, heroes=[1, 2])
    assert (play.cell(1), play.cell(2), play.run.active) == ((7, 2), None, 1)


def test_fr_39_a_selected_move_sends_each_room_to_its_own_place():
    play = party().cast(SELECTION, inner=MOVE, heroes=[2, 1], to=[[5, 5], [7, 7]])
    assert play.run.positions == ((7, 7), (5, 5), (2, 0), (3, 0))


def test_fr_39_heroes_in_one_room_name_it_once():
    play = Play("A, Z", "Princess(1, {A: 9}), Warrior(1)", ALL).until(3)
    assert play.cast(SELECTION, inner=MOVE, heroes=[0, 1], to=[[2, 0]]).cell(0) == (12, 2)


@pytest.mark.parametrize(("heroes", "xs"), [([1, 2], [1, 3, 2, 0]), ([2, 1], [3, 0, 2, 1])])
def test_fr_39_a_selected_swap_is_a_ring_in_the_order_named(heroes, xs):
    play = party().cast(SELECTION, inner=SWAP, heroes=heroes, room="Z:0")
    assert [x for x, _ in play.run.positions] == xs


def test_fr_39_a_corpse_is_teleported_and_stays_dead():
    play = party("Selection(True), Teleport(2)").cast(0, inner=1, heroes=[0])
    assert (play.cell(0), play.run.heroes[0].is_alive, play.run.active) == ((7, 2), False, 2)


def test_fr_39_a_corpse_is_not_hurt():
    assert party().cast(WITH_CORPSES, inner=ATTACK, heroes=[0, 2]).hp == [0, 5, 4, 5]


def test_fr_39_a_corpses_room_is_moved_or_swapped():
    assert party().cast(WITH_CORPSES, inner=MOVE, heroes=[0], to=[[2, 1]]).cell(0) == (10, 7)
    assert party().cast(WITH_CORPSES, inner=SWAP, heroes=[0], room="Z:0").cell(0) == (15, 2)


def test_fr_40_a_sleeper_cannot_be_put_to_sleep():
    assert "already" in refuse(party("2 * Sleep").cast(0, heroes=[2]), 1, heroes=[2])


def test_fr_40_a_sleeper_is_not_stuck():
    assert party().cast(SLEEP, heroes=[1]).run.active == 1


@pytest.mark.parametrize(("damage", "is_asleep"), [(1, False), (-1, False), (0, True)])
def test_fr_40_any_change_of_hp_wakes(damage, is_asleep):
    play = party(f"Sleep, Attack({damage})").cast(0, heroes=[2]).cast(1)
    assert play.run.heroes[2].is_asleep == is_asleep


def test_fr_41_wake_lets_the_run_go_on():
    play = Play("A, Z", "Warrior(1)", ALL).until(1).cast(SLEEP, heroes=[0]).cast(WAKE, heroes=[0])
    assert play.end() == ("z_reached", 4, [1])


def test_fr_42_banality_keeps_hp_and_takes_immunities():
    play = Play("A, D(1), E(fire), Z", "Elf(9, {fire})", "Banality").until(4).cast(heroes=[0])
    assert play.end() == ("z_reached", 14, [5])


def test_fr_42_banality_takes_shoves():
    play = Play("A, E(water), Z", "Mechanic(1, {A: 3})", "Banality").until(1).cast(heroes=[0])
    assert play.end() == ("idle", 2, [1])


def test_fr_42_banality_takes_weights_and_pull():
    play = Play("O(0), A, D(1), Z", "Princess(1, {O: 9}, 9), Warrior(2)", "Banality").until(5)
    assert play.cast(heroes=[0]).route(0) == "A:0 O:0 A:0 D:0"
    assert play.route(1) == "A:0 D:0 Z:0"


def test_heroes_in_the_waiting_room_do_not_hold_up_the_list_of_casts():
    play = Play("A, Z", "60 * Warrior(1)", "Selection(False), Swap").until(1)
    assert [each.heroes for each in spells.candidates(play.run)] == [(0,), ()]


@pytest.mark.parametrize(("most", "is_complete"), [(8, True), (7, False)])
def test_a_search_that_could_not_list_every_cast_is_not_complete(monkeypatch, most, is_complete):
    monkeypatch.setattr(spells, "MOST_CASTS", most)
    play = Play("A, Z", "3 * Warrior(9)", "Selection(False), Attack(1)")
    assert casting.search(play.run, 10_000)[:2] == (None, is_complete)
