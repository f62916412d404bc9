"""Twelve small levels, worked out from the rules."""

from dungeons import SQUARE, Play, condition, distance, world


def test_fr_31_a_tie_goes_right():
    assert Play("A, D(3), D(1), Z", "Warrior(3)", at=SQUARE).end() == ("cleared", 4, [0])


def test_fr_31_a_tie_goes_up_at_a_quarter_turn():
    play = Play("A, D(3), D(1), Z", "Warrior(3)", at=SQUARE, turn=90)
    assert play.end() == ("z_reached", 9, [2])


def test_fr_21_an_elf_takes_the_weaker_monster():
    assert Play("A, D(3), D(1), Z", "Elf(3, {})", at=SQUARE).end() == ("z_reached", 9, [2])


def test_fr_34_an_attack_lets_fire_kill_both():
    play = Play("A, E(fire), Z", "Warrior(4), Warrior(3)", "Attack(1)").until(1).cast()
    assert play.end() == ("cleared", 13, [0, 0])
    assert play.told("HeroDied", "at") == [7, 13]


def test_fr_14_fire_alone_is_not_enough():
    play = Play("A, E(fire), Z", "Warrior(4), Warrior(3)", "Attack(1)")
    assert play.end() == ("z_reached", 9, [1, 3])


def test_fr_14_one_slide_goes_through_a_monster_into_z():
    assert Play("A, E(ice), D(2), Z", "Warrior(3)").end() == ("z_reached", 5, [1])


def test_fr_28_death_stops_a_slide():
    play = Play("A, E(ice), D(2), Z", "Warrior(2)")
    assert (play.end(), play.cell()) == (("cleared", 5, [0]), (10, 2))


def test_fr_26_water_stops_a_warrior_and_the_elf_goes_on():
    play = Play("A, E(water), Z", "Warrior(2), Elf(2, {water})")
    assert play.end() == ("z_reached", 11, [2, 2])
    assert (play.told("HeroStuck", "hero", "at"), play.cell()) == ([(0, 2)], (2, 2))
    assert (1, "spawn", 3) in play.told("HeroMoved", "hero", "how", "at")


def test_fr_30_a_lone_warrior_before_water_is_a_stalemate():
    play = Play("A, E(water), Z", "Warrior(2)")
    assert (play.end(), play.score) == (("idle", 2, [2]), "unresolved")


def test_fr_14_poison_heals_the_first_and_kills_the_second():
    play = Play("A, E(poison), D(5), Z", "Warrior(2), Warrior(7)")
    assert (play.end(), play.score) == (("cleared", 16, [0, -2]), "win")
    assert play.told("HpChanged", "hp") == [3, 4, 5, 0, 4, 1, -2]
    assert play.told("HeroDied", "at") == [9, 16]


def test_fr_44_negative_hp_breaks_the_floor():
    floor = [condition("BelowZero", count=0)]
    play = Play("A, E(poison), D(5), Z", "Warrior(2), Warrior(7)", constraints=floor)
    assert play.finish().score == "unresolved"


def test_fr_15_a_portal_sends_back_to_be_hit_again():
    play = Play("A, D(2), P(1, 1), Z", "Warrior(4)")
    assert (play.end(), play.cell()) == (("cleared", 9, [0]), (5, 2))


def test_fr_15_too_few_visits_lead_to_the_waiting_room():
    play = Play("A, D(2), P(1, 3), Z", "Warrior(4)")
    assert play.until(9).cell() is None
    assert play.until(10).cell() == (2, 2)
    assert play.end() == ("cleared", 13, [0])


def test_fr_17_coins_pay_a_toll_twice_and_go_home():
    play = Play("A, O(2), T(1, fire), Z", "Warrior(5)")
    assert play.end() == ("z_reached", 14, [2])
    assert play.told("CoinsTaken", "coins", "at") == [(2, 4)]
    assert play.told("TollPaid", "at") == [9, 13]
    assert (play.run.heroes[0].purse, play.piles) == ((), {"O:0": 2})


def test_fr_37_fr_35_a_swap_and_a_teleport_make_one_monster_hit_twice():
    play = Play("D(2), A, Z", "Warrior(4)", "Swap, Teleport(2)").until(1).cast(0, room="D:0")
    assert play.until(4).hp == [2]
    assert play.cast(1).cell() == (2, 2)
    assert play.end() == ("cleared", 7, [0])


def test_fr_36_a_move_far_off_is_a_stalemate():
    play = Play("D(2), A, Z", "Warrior(4)", "Move").until(1).cast(to=[[5, 5]])
    assert play.end() == ("idle", 2, [4])


def test_fr_23_one_shell_clears_a_monster_and_fire():
    play = Play("A, D(4), E(fire), Z", "Gunner(1, 1)")
    assert play.end() == ("z_reached", 15, [1])
    assert play.told("ShellFired", "at", "direction", "rooms", "cells") == [
        (2, "right", ["D:0"], 3)
    ]


def test_fr_42_a_banal_gunner_does_not_fire():
    play = Play("A, D(4), E(fire), Z", "Gunner(1, 1)", "Banality").until(1).cast(heroes=[0])
    assert play.end() == ("cleared", 4, [-3])


BENT = [(0, 0), (1, 0), (2, 0), (2, 1)]


def test_fr_24_a_mechanic_shoves_past_the_fire():
    play = Play("A, D(1), E(fire), Z", "Mechanic(2, {D: 1})", at=BENT)
    assert play.end() == ("z_reached", 10, [1])
    assert play.told("RoomShoved", "room", "x", "y", "at") == [("D:0", 1, 1, 5)]


def test_fr_24_a_mechanic_with_no_budget_burns():
    play = Play("A, D(1), E(fire), Z", "Mechanic(2, {})", at=BENT)
    assert (play.end(), play.cell()) == (("cleared", 10, [0]), (11, 2))


def test_fr_25_a_princess_draws_a_warrior_to_his_death():
    play = Play("D(1), A, Z", "Princess(3, {D: 2}, 4), Warrior(1)")
    assert play.end() == ("idle", 9, [2, 0])
    assert play.told("HpChanged", "hero", "at") == [(0, 4), (1, 9)]
    assert play.told("HeroStuck", "hero", "at") == [(0, 5)]


def test_fr_25_a_pull_of_one_is_outweighed_by_z():
    play = Play("D(1), A, Z", "Princess(3, {D: 2}, 1), Warrior(1)")
    assert play.end() == ("z_reached", 9, [2, 1])


def second_look():
    return Play(
        "A, Z, D(2), D(1)",
        "Warrior(3)",
        at=[(0, 0), (3, 0), (1, 0), (2, 0)],
        mirrors=[world("A, Z, 2 * D(1)", "Elf(3, {})", "Attack(1)", "M'")],
        constraints=[distance("A, Z", "=", 3)],
        bonuses=[condition("Solvable", worlds=["M'"], **{"is": True})],
    )


def test_fr_43_both_worlds_cleared_is_a_win():
    play = second_look().until(9).until(1).cast().finish()
    retired = [("M", "cleared", 9), ("M'", "cleared", 9)]
    assert (play.told("WorldRetired", "world", "status", "actions"), play.score) == (retired, "win")


def test_fr_46_a_solvable_mirror_can_still_be_lost():
    play = second_look()
    assert (play.end(), play.score) == (("z_reached", 14, [1]), "loss")
    assert play.state.result["bonuses"] == ["held"]


def test_fr_10_the_long_way_round_is_won_by_a_u():
    play = Play(
        "A, Z, 2 * D(2), D(1)",
        "Warrior(5), Elf(4, {fire})",
        at=[(0, 0), (2, 0), (1, 1), (2, 1), (0, 1)],
        constraints=[distance("A, Z", "=", 2)],
        bonuses=[distance("A, D(1)", "=", 1)],
    )
    assert (play.finish().score, play.state.result["bonuses"]) == ("win", ["held"])
