"""Placement, tiles, rooms, elements and gold."""

import pytest

from dungeons import Play, game_of, level
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import Piece, Placement, World
from lorewright_engine.dungeon.layout import placement_faults
from lorewright_engine.dungeon.tiles import PLAIN

SHUT_LEFT = "##.## #...# #.... #...# ##.##"
A, Z, D = ("A:0", 0, 0), ("Z:0", 1, 0), ("D:0", 2, 0)


def corridor(row):
    return f"##### ##### {row} ##### #####"


def faults(placed, main=None, tiles=None):
    state, _ = game_of(level("A, Z, D(1)", tiles=tiles)).start()
    found = placement_faults(state.level.worlds[0], [Placement(*each) for each in placed], main)
    return [(fault.rule, *fault.rooms) for fault in found]


@pytest.mark.parametrize(
    ("placed", "expected"),
    [
        ([A, Z, D], []),
        ([("A:0", -900, -5), ("Z:0", -900, -6), ("D:0", -901, -6)], []),
        ([A, Z], [("missing-room", "D:0")]),
        ([A, Z, D, ("D:1", 3, 0)], [("extra-room", "D:1")]),
        ([A, Z, D, ("D:0", 3, 0)], [("placed-twice", "D:0")]),
        ([A, Z, ("D:0", 2.5, 0)], [("off-grid", "D:0")]),
        ([A, Z, ("D:0", 1, 0)], [("overlap", "Z:0", "D:0")]),
        ([A, Z, ("D:0", 3, 0)], [("disconnected", "D:0")]),
        ([A, Z, ("D:0", 2, 1)], [("corner-contact", "D:0")]),
    ],
)
def test_fr_5_each_room_is_placed_once_and_joined(placed, expected):
    assert faults(placed) == expected


def test_fr_5_every_fault_is_reported_together():
    found = faults([A, ("Z:0", 5, 5, 90), ("O:0", 0, 0)], main="Z:0")
    rules = {"missing-room", "extra-room", "overlap", "disconnected", "orientation", "main-not-a"}
    assert {each[0] for each in found} == rules


def test_fr_7_every_room_is_turned_as_a_is():
    assert faults([(*D, 90), A, Z]) == [("orientation", "D:0", "A:0")]
    assert faults([(*each, 270) for each in (A, Z, D)]) == []
    assert len(faults([(*each, 45) for each in (A, Z, D)])) == 3


@pytest.mark.parametrize(("kind", "rule"), [("A", "no-z"), ("Z", "no-a")])
def test_fr_8_a_layout_needs_an_a_and_a_z(kind, rule):
    lone = World("M", [Piece(kind, {}, PLAIN)], [], [])
    assert [each.rule for each in placement_faults(lone, [Placement(f"{kind}:0", 0, 0)])] == [rule]


@pytest.mark.parametrize("main", ["Z:0", "A:1", ""])
def test_fr_11_the_main_room_must_be_an_a(main):
    assert faults([A, Z, D], main) == [("main-not-a", main)]


def test_fr_6_wall_may_not_face_floor():
    assert faults([A, Z, D], tiles={"D:0": SHUT_LEFT}) == [("seam", "Z:0", "D:0")]
    assert faults([A, Z, ("D:0", 1, 1)], tiles={"D:0": SHUT_LEFT}) == []


@pytest.mark.parametrize(("turn", "at"), [(0, (2, 0)), (90, (1, 1)), (270, (1, -1))])
def test_fr_6_a_tile_turns_counter_clockwise(turn, at):
    placed = [(*each, turn) for each in (A, Z, ("D:0", *at))]
    assert [each[0] for each in faults(placed, tiles={"D:0": SHUT_LEFT})] == ["seam"]


def test_fr_6_any_cell_but_a_wall_counts_as_floor():
    assert faults([A, Z, D], tiles={"D:0": corridor("g...l")}) == []


def test_fr_6_two_walls_fit_and_let_nobody_through():
    play = Play("A, Z", tiles={"A:0": corridor("....#"), "Z:0": SHUT_LEFT})
    assert play.end() == ("idle", 2, [1])


def test_fr_6_rows_are_written_from_the_top():
    tiles = {"A:0": "##### ##... ##.## ##### #####", "Z:0": "##### ..... ##### ##### #####"}
    assert Play("A, Z", tiles=tiles).finish().cell() == (5, 3)


def test_fr_8_a_faulty_layout_does_not_start():
    with pytest.raises(IllegalActionError, match="corner"):
        Play("A, Z", at=[(0, 0), (1, 1)])


def test_fr_11_heroes_spawn_in_the_middle_of_the_main_a():
    assert Play("A, A, Z").until(1).cell() == (2, 2)
    assert Play("A, A, Z", main="A:1").until(1).cell() == (7, 2)


def test_fr_11_entering_an_a_makes_it_the_main_one():
    assert Play("A, A, D(1), Z", "2 * Warrior(1)").until(10).cell(1) == (7, 2)


def test_fr_12_entering_z_loses_at_once():
    play = Play("A, Z", "2 * Warrior(1)")
    assert (play.end(), play.score, play.cell(1)) == (("z_reached", 4, [1, 1]), "loss", None)


@pytest.mark.parametrize(("damage", "hp"), [(2, 3), (0, 5), (-100, 105), (0.5, 4.5)])
def test_fr_13_a_monster_strikes_once_an_entry(damage, hp):
    assert Play(f"A, D({damage}), Z", "Warrior(5)").end() == ("z_reached", 9, [hp])


def test_fr_13_each_entry_costs_again():
    assert Play("O(2), D(1), A, T(1, ice), Z", "Warrior(5)").finish().hp == [3]


@pytest.mark.parametrize("element", ["fire", "water", "ice", "poison"])
def test_fr_14_an_element_is_floor_to_the_immune(element):
    play = Play(f"A, E({element}), Z", f"Elf(1, [{element}])")
    assert (play.end(), play.run.marks) == (("z_reached", 9, [1]), 0)


def test_fr_14_only_green_cells_carry_the_element():
    assert Play("A, E(fire), Z", "Warrior(5)", tiles={"E:0": corridor("..g..")}).finish().hp == [4]


@pytest.mark.parametrize("hp", [9, "inf"])
def test_fr_14_a_slide_onto_water_kills(hp):
    play = Play("A, E(ice), E(water), Z", f"Warrior({hp})")
    assert (play.end(), play.cell()) == (("cleared", 5, [0]), (11, 2))


def test_fr_14_a_slide_takes_every_cells_effect():
    play = Play("A, E(ice), O(3), E(fire), Z", "Warrior(9)")
    assert (play.end(), len(play.run.heroes[0].purse)) == (("z_reached", 5, [6]), 3)


def test_fr_14_a_slide_stops_at_the_edge():
    play = Play("A, E(ice), O(0), Z", at=[(0, 0), (1, 0), (2, 0), (2, 1)])
    assert play.until(5).cell() == (14, 2)


def test_fr_14_a_slide_stops_at_a_wall():
    play = Play("A, E(ice), O(0), Z", tiles={"O:0": "##.## #...# ..#.. #...# ##.##"})
    assert play.until(5).cell() == (11, 2)


def test_fr_14_a_slide_stops_in_z():
    assert Play("A, E(ice), Z, D(9)").finish().cell() == (10, 2)


def test_fr_15_a_portal_stops_a_slide():
    assert Play("A, E(ice), P(1, 1), Z").until(5).cell() == (5, 2)


def test_fr_15_a_portal_is_plain_after_its_entries():
    assert Play("A, D(1), P(2, 1), Z", "Warrior(9)").finish().hp == [6]
    assert Play("A, D(1), P(0, 1), Z", "Warrior(9)").finish().hp == [8]


def test_fr_15_entries_are_counted_for_each_hero():
    play = Play("A, P(1, 1), D(1), Z", "2 * Warrior(1)").finish()
    assert [who for who, how in play.told("HeroMoved", "hero", "how") if how == "portal"] == [0, 1]


def landings(play):
    return [room for room, how in play.finish().told("HeroMoved", "room", "how") if how == "portal"]


def test_fr_15_entries_are_counted_for_each_room():
    assert landings(Play("A, P(1, 1), O(0), P(1, 1), Z")) == ["A:0", "O:0"]


def test_fr_15_a_formula_is_given_the_number_of_the_entry():
    # The second entry looks 4 back through A O D P D.
    assert landings(Play("A, O(0), D(0), P(2, linear(3, -2)), Z")) == ["D:0", "O:0"]


@pytest.mark.parametrize("back", [0, -1, 3])
def test_fr_15_the_waiting_room_keeps_hp_and_coins(back):
    play = Play(f"A, O(2), P(1, {back}), Z", "Warrior(3)").until(9)
    assert (play.cell(), play.hp, len(play.run.heroes[0].purse)) == (None, [3], 2)
    assert play.end() == ("z_reached", 23, [3])


def test_fr_15_a_landing_on_a_portal_is_an_entry_too():
    # The second entry looks 2 back through A P A, and lands on the portal, which is the third.
    assert landings(Play("A, P(3, linear(1, 0)), Z")) == ["A:0", "P:0", "P:0"]


def test_nfr_8_a_chain_of_more_than_eight_jumps_is_not_played_on():
    assert Play("A, P(9, linear(1, 0)), Z").end()[0] == "z_reached"
    play = Play("A, P(10, linear(1, 0)), Z").finish()
    assert (play.run.status, play.score) == ("unsupported", "unresolved")


def test_fr_15_fr_17_a_portal_onto_a_toll_kills_the_penniless():
    play = Play("A, O(2), T(1, fire), P(1, 1), Z", "Warrior(9)")
    assert (play.end(), play.cell()) == (("cleared", 14, [0]), (10, 2))


def test_fr_16_the_dead_leave_their_gold_and_the_room_keeps_its_type():
    play = Play("A, O(3), D(1), Z", "Warrior(1), Warrior(2)")
    assert play.until(9).piles == {"D:0": 3}
    assert (play.finish().hp, play.piles) == ([0, 1], {})


def test_fr_16_the_pile_is_taken_before_the_room_strikes():
    play = Play("A, O(3), D(1), Z", "2 * Warrior(1)").finish()
    assert (play.told("HeroDied", "coins"), play.piles) == ([3, 3], {"D:0": 3})


def test_fr_17_the_oldest_coins_are_paid_and_go_back_where_they_were_taken():
    play = Play("A, O(1), O(5), T(2, fire), Z", "Warrior(9)")
    assert play.until(14).piles == {"O:0": 1, "O:1": 1}
    assert play.finish().piles == {"O:0": 1, "O:1": 3}


def test_fr_17_a_coin_from_a_corpse_goes_back_to_where_the_corpse_lay():
    play = Play("A, O(2), D(1), T(1, fire), Z", "Warrior(1), Warrior(9)")
    assert play.finish().piles == {"D:0": 2}


def test_fr_17_a_toll_bars_those_who_cannot_pay():
    assert Play("A, T(1, fire), Z", "Warrior(9)").end() == ("idle", 2, [9])
    assert Play("A, T(0, fire), Z", "Warrior(9)").end() == ("z_reached", 9, [6])


def test_fr_17_immunity_does_not_waive_a_toll():
    play = Play("A, O(2), T(1, water), Z", "Elf(1, {water})").finish()
    assert play.told("TollPaid", "coins") == [1, 1]


def test_fr_17_a_slide_pays_as_it_goes():
    play = Play("A, O(2), E(ice), T(1, fire), Z", "Warrior(9)")
    assert (play.end(), play.told("TollPaid", "at")) == (("z_reached", 10, [6]), [10, 10])
