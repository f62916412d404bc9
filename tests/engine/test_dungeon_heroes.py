"""Each layer of each hero's priorities, and whose turn it is."""

import pytest

from dungeons import SQUARE, Play
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import planning
from lorewright_engine.dungeon.tiles import CELLS, CENTRE

# The first three are in a line. The other three are a way round the second.
BYPASS = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]
AROUND = "A:0 O:0 O:1 O:2 Z:0"
# Around the first: right, up, left, down.
CROSS = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]


def bypass(room, hero):
    return Play(f"A, {room}, Z, 3 * O(0)", hero, at=BYPASS)


def test_fr_20_nfr_10_a_warrior_takes_the_fewest_actions_whatever_they_cost():
    assert bypass("D(9)", "Warrior(1)").end() == ("cleared", 4, [-8])


def test_fr_20_a_slide_counts_as_one_action():
    assert Play("Z, E(ice), A, D(0), Z").route() == "A:0 E:0 Z:0"
    assert Play("E(ice), A, D(0), Z").route() == "A:0 E:0 A:0 D:0 Z:0"


@pytest.mark.parametrize("hero", ["Warrior(1)", "Elf(1, {})", "Princess(1, {})", "Gunner(1, 1)"])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("rank", range(4))
def test_fr_31_nfr_10_the_standard_order_is_right_up_left_down(hero, turns, rank):
    left = [CROSS[1 + (turns + n) % 4] for n in range(rank, 4)]
    play = Play(f"A, {len(left)} * Z", hero, at=[(0, 0), *left], turn=90 * turns)
    assert play.route() == "A:0 Z:0"


@pytest.mark.parametrize(
    ("turn", "order"),
    [(0, [2, 1, 4, 3]), (90, [3, 2, 1, 4]), (180, [4, 3, 2, 1]), (270, [1, 4, 3, 2])],
)
@pytest.mark.parametrize("rank", range(4))
def test_fr_31_nfr_10_the_mechanics_order_is_up_right_down_left(turn, order, rank):
    left = [CROSS[n] for n in order[rank:]]
    play = Play(f"A, {len(left)} * Z", "Mechanic(1, {})", at=[(0, 0), *left], turn=turn)
    assert play.route() == "A:0 Z:0"


@pytest.mark.parametrize("hero", ["Elf(9, {})", "Princess(9, {})", "Gunner(9, 0)"])
class TestThoseWhoMindTheirHp:
    def test_fr_21_nfr_10_most_hp_comes_first(self, hero):
        assert bypass("D(1)", hero).route() == AROUND

    def test_fr_21_nfr_10_fewest_actions_come_second(self, hero):
        assert Play("Z, D(1), A, D(1), O(0), Z", hero).route() == "A:0 D:0 Z:0"

    def test_fr_21_fresh_poison_is_worth_a_detour(self, hero):
        # Seven cells are the most that a path from one hatch to another can take in.
        assert Play("A, E(poison), Z", hero).end() == ("z_reached", 13, [16])

    def test_fr_17_a_slide_onto_a_toll_that_cannot_be_paid_is_rejected(self, hero):
        assert Play("A, E(ice), T(1, fire), Z", hero).end() == ("idle", 2, [9])


def test_fr_21_immunity_makes_the_short_way_free():
    assert bypass("E(fire)", "Elf(1, {fire})").end() == ("z_reached", 9, [1])
    assert bypass("E(fire)", "Elf(1, {ice})").route() == AROUND


def test_fr_28_final_hp_is_compared_even_when_negative():
    assert Play("A, D(9), D(5), Z", "Elf(1, {})", at=SQUARE).end() == ("cleared", 4, [-4])


def test_fr_21_an_elf_goes_round_a_healing_room_until_the_cap_on_actions():
    play = Play("A, D(-1), Z", "Elf(1, {})").do("Finish")
    assert (play.run.status, play.run.actions) == ("idle", 10_000)
    assert play.hp[0] > 1000


def test_fr_21_plans_that_end_at_the_same_hp_are_ranked_by_length():
    play = Play(
        "A, D(1), O(0), D(inf), Z, 3 * O(0)",
        "Elf(5, {})",
        at=[*((x, 0) for x in range(5)), *BYPASS[3:]],
    )
    assert play.route() == "A:0 D:0 O:0 D:1"


@pytest.mark.parametrize("rooms", ["A, D(-1), D(inf), Z", "A, D(inf), D(-1), Z"])
def test_fr_28_a_plan_runs_through_an_endless_monster_where_a_room_heals(rooms):
    assert Play(rooms, "Elf(1, {})").end()[0] == "cleared"


def test_fr_20_a_warrior_slides_onto_a_toll_that_kills():
    assert Play("A, E(ice), T(1, fire), Z", "Warrior(9)").end() == ("cleared", 5, [0])


def test_fr_29_a_plan_fetches_coins_for_a_toll():
    assert Play("O(2), A, T(1, fire), Z", "Warrior(9)").route() == "A:0 O:0 A:0 T:0 Z:0"


def test_fr_29_a_plan_ignores_refunds():
    assert Play("A, O(1), T(1, fire), Z", "Warrior(9)").end() == ("idle", 2, [9])


def test_fr_29_a_plan_takes_a_portal_for_a_plain_room():
    assert bypass("P(1, 1)", "Warrior(1)").route() == "A:0 P:0 A:0 P:0 Z:0"


def test_fr_25_nfr_10_a_princess_puts_weight_before_hp():
    assert Play("O(0), D(1), A, Z", "Princess(5, {O: 2})").route() == "A:0 D:0 O:0"


def test_fr_25_z_weighs_one_unless_her_table_says_otherwise():
    assert Play("O(0), A, Z", "Princess(5, {O: 0.5})").route() == "A:0 Z:0"
    assert Play("O(0), A, Z", "Princess(5, {O: 0.5, Z: 0})").route() == "A:0 O:0"


def test_fr_25_a_room_out_of_reach_gives_way_to_the_next_heaviest():
    assert Play("O(0), E(water), A, Z", "Princess(5, {O: 9})").route() == "A:0 Z:0"


def test_fr_25_a_hero_already_in_a_target_waits():
    assert Play("A, Z", "Princess(5, {A: 1})").end() == ("idle", 2, [5])


def test_fr_25_her_own_pull_does_not_hold_her():
    assert Play("A, Z", "Princess(5, {}, 9)").end() == ("z_reached", 4, [5])


def test_fr_25_pull_defaults_to_one_and_is_averaged():
    play = Play("O(0), A, E(water), Z", "Princess(1, {O: 2}), Warrior(1)")
    assert play.route(1) == "A:0 O:0"
    assert Play("O(0), A, Z", "Princess(1, {O: 2}, 1.9), Warrior(1)").route(1) == "A:0 Z:0"


def test_fr_25_the_mean_is_over_every_princess_in_the_room():
    assert Play("O(0), A, Z", "2 * Princess(1, {O: 9}, 1.6), Warrior(1)").route(2) == "A:0 O:0"
    assert Play("O(0), A, Z", "2 * Princess(1, {O: 9}, 1.4), Warrior(1)").route(2) == "A:0 Z:0"


def test_fr_25_a_dead_princess_has_no_pull():
    assert Play("D(1), A, Z", "Princess(1, {D: 2}, 9), Warrior(1)").route(1) == "A:0 Z:0"


def shots(play):
    return play.finish().told("ShellFired", "at", "direction")


def test_fr_22_nfr_10_a_shot_now_comes_before_hp():
    play = Play(
        "D(1), A, O(0), D(5), Z", "Gunner(9, 1)", at=[(-1, 0), (0, 0), (0, 1), (1, 1), (2, 1)]
    )
    assert (shots(play), play.hp) == ([(2, "left")], [4])


def test_fr_22_nfr_10_hp_chooses_between_shots():
    assert shots(Play("Z, D(5), A, D(1)", "Gunner(9, 1)")) == [(2, "left")]


def test_fr_22_nfr_10_fewest_actions_choose_between_equal_shots():
    assert shots(Play("Z, D(1), A, D(1), O(0), Z", "Gunner(9, 1)")) == [(2, "left")]


@pytest.mark.parametrize(
    ("turn", "direction"), [(0, "right"), (90, "left"), (180, "left"), (270, "right")]
)
def test_fr_22_nfr_10_direction_order_chooses_last(turn, direction):
    assert shots(Play("Z, D(1), A, D(1), Z", "Gunner(9, 1)", turn=turn)) == [(2, direction)]


def test_fr_22_a_later_shot_makes_z_reachable():
    play = Play("A, O(0), E(water), Z", "Gunner(1, 1)", at=[(0, 0), (0, 1), (1, 1), (2, 1)])
    assert (shots(play), play.run.status) == ([(8, "right")], "z_reached")


def test_fr_22_a_gunner_makes_no_detour_to_fire_sooner():
    play = Play("A, Z, O(0), D(1)", "Gunner(1, 1)", at=[(0, 0), (1, 0), (0, 1), (-1, 1)])
    assert (shots(play), play.run.actions) == ([], 4)


@pytest.mark.parametrize(("count", "fired"), [(0, 0), (1, 1), (2, 2), (9, 3), ("inf", 3)])
def test_fr_22_only_useful_shots_are_fired_and_no_more_than_there_are(count, fired):
    assert len(shots(Play("A, Z, 3 * D(1)", f"Gunner(1, {count})", at=CROSS))) == fired


def test_fr_22_endless_shots_among_many_elements_need_only_small_plans(monkeypatch):
    monkeypatch.setattr(planning, "LARGEST_PLAN", 2_000)
    assert Play("A, 3 * E(fire), D(1), Z", "Gunner(1, inf)").end()[0] == "z_reached"


def test_fr_23_a_shell_stops_at_a_wall():
    play = Play("A, O(0), D(1), Z", "Gunner(5, 1)", tiles={"O:0": "##.## #...# ..#.. #...# ##.##"})
    assert shots(play) == [(10, "right")]


def test_fr_23_a_shell_clears_only_its_line_and_for_good():
    play = Play("A, E(fire), D(1), Z", "Gunner(1, 1), Warrior(1)", "Attack(1), Selection(False)")
    play.until(2).cast(1, inner=0, heroes=[0])
    assert play.end() == ("z_reached", 16, [0, 1])
    assert play.run.cleared.bit_count() == 3


def test_fr_23_a_shell_leaves_tolls():
    play = Play("A, O(2), T(1, fire), Z", "Gunner(1, 1)").finish()
    assert (play.told("TollPaid", "coins"), play.hp) == ([1, 1], [1])


def test_fr_23_a_shell_deals_two_on_its_line_but_not_on_the_gunners_cell():
    heroes = "Princess(5, {O: 9}, 0), Princess(5, {A: 9}, 0), Gunner(5, 1)"
    assert Play("A, O(0), D(1), Z", heroes).until(9).hp == [3, 5, 5]


def test_fr_23_the_monster_in_the_gunners_own_room_counts():
    # Put there directly, since a Gunner who walks up to a monster fires from outside.
    play = Play("A, D(1), Z", "Gunner(5, 1)").until(1)
    play.run.heroes[0].cell = CELLS + CENTRE
    assert play.finish().told("ShellFired", "at", "rooms") == [(2, ["D:0"])]


def shoves(play):
    return play.finish().told("RoomShoved", "at", "room", "x", "y")


def test_fr_24_nfr_10_fewest_actions_come_first():
    assert shoves(Play("A, Z", "Mechanic(1, {A: 5})")) == []
    play = Play("A, D(9), Z", "Mechanic(1, {A: 1})", at=[(0, 0), (1, 0), (1, 1)])
    assert (shoves(play), play.run.actions) == ([(2, "A:0", 0, 1)], 5)


def test_fr_24_nfr_10_a_shove_comes_before_a_walk():
    play = Play("A, O(0), Z", "Mechanic(1, {A: 1})", at=[(0, 0), (1, 0), (1, 1)])
    assert shoves(play) == [(2, "A:0", 0, 1)]


def test_fr_24_nfr_10_fewest_unjustified_shoves_come_before_shoving_first():
    # Up and then right is as quick, and first in order, but at (0, 1) the room would join nothing.
    at = [(0, 0), (0, -1), (1, -1), (2, -1), (2, 0), (2, 1)]
    play = Play("A, 4 * O(0), Z", "Mechanic(1, {A: 2})", at=at)
    assert shoves(play) == [(2, "A:0", 1, 0), (3, "A:0", 1, 1)]


def test_fr_24_unjustified_shoves_are_made_when_they_are_quickest():
    play = Play("A, E(water), Z", "Mechanic(1, {A: 3})")
    assert [each[2:] for each in shoves(play)] == [(0, 1), (1, 1), (2, 1)]


def test_fr_24_a_budget_that_is_too_small_means_waiting():
    assert Play("A, E(water), Z", "Mechanic(1, {A: 2})").end() == ("idle", 2, [1])


def test_fr_24_each_room_of_a_type_has_its_own_budget():
    at = [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 2)]
    play = Play("A, O(0), E(water), O(0), E(water), Z", "Mechanic(1, {O: 1})", at=at)
    assert [each[1:] for each in shoves(play)] == [("O:0", 1, 1), ("O:1", 2, 2)]


def test_fr_24_a_shove_carries_everyone_in_the_room():
    heroes = "Princess(1, {A: 9}, 0), Mechanic(1, {A: 1})"
    play = Play("A, O(0), Z", heroes, at=[(0, 0), (1, 0), (1, 1)]).until(4)
    assert (play.cell(0), play.cell(1)) == ((2, 7), (2, 7))


def test_fr_26_the_next_hero_spawns_only_when_the_first_is_dead():
    play = Play("A, D(1), Z", "2 * Warrior(1)")
    assert play.until(4).cell(1) is None
    assert play.until(5).cell(1) == (2, 2)


def test_fr_27_heroes_walk_through_each_other():
    assert Play("A, O(0), Z", "Princess(1, {O: 2}, 0), Warrior(1)").end() == (
        "z_reached",
        14,
        [1, 1],
    )


def test_fr_26_a_hero_freed_by_a_shot_takes_the_turn_back():
    play = Play("A, E(water), Z", "Warrior(1), Gunner(1, 1)").finish()
    assert play.told("HeroFreed", "hero", "at") == [(0, 4)]
    assert play.told("ZorgReached", "hero", "at") == [(0, 12)]


@pytest.mark.requirement("CF-007")
def test_fr_30_a_cast_frees_a_hero_without_an_action():
    play = Play("A, E(water), Z", "2 * Warrior(1)", "Swap").until(3).cast(room="E:0")
    assert (play.run.active, play.run.actions) == (0, 3)


@pytest.mark.requirement("CF-007")
def test_fr_30_a_hero_cut_off_from_z_does_not_pace():
    assert Play("D(1), O(1), A, T(9, fire), Z", "Warrior(1)").end() == ("idle", 2, [1])


def test_fr_40_a_sleeper_blocks_those_after_them():
    play = Play("A, Z", "2 * Warrior(1)", "Sleep").until(1).cast(heroes=[0])
    with pytest.raises(IllegalActionError, match="sleeper"):
        play.do("Step")
    assert play.end() == ("idle", 1, [1, 1])


def test_fr_40_a_later_sleeper_does_not_block_an_earlier_hero():
    play = Play("A, D(1), Z", "2 * Warrior(1)", "Sleep").until(1).cast(heroes=[1])
    assert play.end() == ("idle", 4, [0, 1])


def test_fr_45_an_endless_portal_ends_at_the_cap_on_actions():
    play = Play("A, P(inf, 1), Z").do("Finish")
    assert (play.run.status, play.run.actions, play.score) == ("idle", 10_000, "unresolved")


def test_nfr_8_a_plan_that_is_too_large_is_reported(monkeypatch):
    monkeypatch.setattr(planning, "LARGEST_PLAN", 5)
    play = Play("A, O(0), Z").finish()
    assert (play.run.status, play.score) == ("unsupported", "unresolved")
    assert "more than 5 states" in play.run.reason


def test_a_world_is_given_up_when_all_of_its_plans_together_are_too_long():
    play = Play("A, D(-1), D(-1), Z", "Elf(9, {})")
    play.run.ground.most_effort = 2_000
    assert play.finish().run.status == "unsupported"
    assert "1,000,000 states in all" in play.run.reason
