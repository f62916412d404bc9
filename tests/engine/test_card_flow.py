import json

import pytest

from card_positions import HEAL, SEEDS, WIN, ending, holding
from card_tables import (
    NOTHING,
    STOCKED,
    Table,
    do,
    either,
    game_of,
    hazard,
    hit,
    names,
    on_top,
    player,
    scaled,
    steps,
    sweep,
)


class TestFlow:
    def test_a_game_opens_with_one_energy_two_hazards_and_four_player_cards(self):
        acts = [["Crate"] * 3, ["Zombie", "Rubble", "Wall"], ["The Walker"]]
        state, _ = game_of(deck=["Idle"] * 7, acts=acts).start(1)
        assert names(state.hand) == ["Crate"] * 2 + ["Idle"] * 4
        assert (state.hp, state.energy, state.act_index, state.status) == (10, 1, 0, "playing")
        assert (state.light, state.heat, state.brace, state.guard) == (0, 0, 0, 0)
        assert [names(act) for act in state.acts] == acts[1:]
        piles = [state.hand[2:] + state.player_draw, state.hand[:2] + state.world_draw]
        ids = [card.id for pile in piles for card in sorted(pile, key=lambda card: card.id)]
        ids += [card.id for act in state.acts for card in act]
        assert ids == sorted(set(ids))

    def test_the_deck_and_the_first_act_are_shuffled_by_the_seed(self):
        game = game_of(deck=["Idle", "Explore"] * 3, acts=[["Crate", "Wall", "Rubble"]])
        hands = [names(game.start(seed)[0].hand) for seed in SEEDS]
        assert {hand[0] for hand in hands} == {"Crate", "Wall", "Rubble"}
        assert {hand[2] for hand in hands} == {"Idle", "Explore"}

    def test_light_drops_at_every_turn_start_but_not_below_zero(self):
        game = game_of(deck=["Idle"] * 6, acts=[["Crate"] * 6], startLight=2)
        state, _ = game.start(1)
        lights = [state.light]
        for _ in range(2):
            game.step(state, {"kind": "EndTurn"})
            lights.append(state.light)
        assert lights == [1, 0, 0]

    def test_energy_heat_brace_and_guard_carry_over(self):
        table = Table(energy=20, heat=2, brace=3, guard=4, **STOCKED).end_turn()
        assert (table.energy, table.heat, table.brace, table.guard) == (21, 2, 3, 4)

    @pytest.mark.parametrize(
        ("setting", "drawn"), [(2, [2, 2, 1, 1, 1, 1, 0, 0]), (1, [2, 1, 1, 1, 1, 1, 0, 0])]
    )
    def test_the_refill_depends_on_the_hazards_held(self, setting, drawn):
        game = game_of(refillWithOneHazard=setting)
        for held, new in enumerate(drawn):
            table = Table(["Wall"] * held, game=game, **STOCKED).end_turn()
            assert table.hand == ["Wall"] * held + ["Crate"] * new + ["Idle"] * (6 - held - new)

    def test_player_cards_fill_the_hand_when_hazards_run_out(self):
        assert Table(["Wall"], draw=["Idle"] * 9).end_turn().hand == ["Wall"] + ["Idle"] * 5

    def test_unplayed_cards_go_on_the_discards_in_hand_order(self):
        table = Table(["Explore", "Wall", "Sprint"], discard=["Panic"], **STOCKED).end_turn()
        assert table.discard == ["Explore", "Sprint", "Panic"]

    def test_an_empty_pile_is_replaced_only_when_a_card_is_needed(self):
        zones = {"draw": ["Idle"] * 4, "discard": ["Panic"], "world": ["Crate"] * 2}
        table = Table(acts=[["Wall"]], **zones).end_turn()
        assert (table.draw, table.discard, table.world, table.act_index) == ([], ["Panic"], [], 0)

    def test_later_acts_and_reused_discards_are_shuffled(self):
        zones = {"acts": [["Crate", "The Walker"]], "discard": ["Idle", "Explore"]}
        hands = [Table(seed=seed, **zones).end_turn().hand for seed in SEEDS]
        assert {hand[0] for hand in hands} == {"Crate", "The Walker"}
        assert {hand[2] for hand in hands} == {"Idle", "Explore"}

    def test_the_passive_runs_after_the_discard_and_reset_and_before_the_refill(self):
        passive = steps(
            scaled("DamageScaled", 1, 1, "Spore"),
            do("ProgressGate", min=1, then=do("Damage", 5)),
            on_top("Rubble"),
        )
        game = game_of(onEndOfTurnPassive=passive)
        table = Table(["Wall", "Explore", "Spore"], game=game, **STOCKED)
        table.play("Explore", on="Wall").end_turn()
        assert (table.hp, table.hand[:3]) == (9, ["Wall", "Rubble", "Crate"])

    def test_clearing_the_walker_gives_a_card_that_summons_the_door(self):
        table = holding(hit(10), ["The Walker"], energy=5, draw=["Idle"] * 9)
        table.play("It", on="The Walker").end_turn()
        assert (table.status, table.hand[0]) == ("playing", "Summon Door")
        assert (table.play("Summon Door").world, table.energy) == (["Door"], 0)


class TestEndings:
    @pytest.mark.parametrize(
        ("effect", "outcome", "hp"),
        [
            (do("Damage", 9), (None,), 1),
            (steps(do("Damage", 10), do("Heal", 5)), ("lost", "hp"), 0),
            (steps(do("Damage", 12), WIN), ("lost", "hp"), -2),
            (steps(WIN, do("Damage", 12)), ("won",), 10),
        ],
    )
    def test_the_first_win_or_loss_is_final(self, effect, outcome, hp):
        table = holding(effect).play("It")
        assert (ending(table), table.hp) == (outcome, hp)

    @pytest.mark.parametrize(
        ("hand", "status", "left"),
        [(["Door", "Trap"], "won", ["Trap"]), (["Trap", "Door"], "lost", ["Trap", "Door"])],
    )
    def test_an_ending_inside_a_hook_stops_the_effect_around_it(self, hand, status, left):
        cards = {"Trap": hazard(onPartialClear=do("Damage", 10))}
        table = holding(steps(sweep(4), do("GainEnergy", 1)), hand, cards).play("It")
        assert (table.status, table.hand, table.energy) == (status, left, 0)
        assert table.events[-1]["kind"] == f"Game{status.title()}"

    def test_a_win_on_draw_comes_before_the_losses_of_that_turn_start(self):
        table = Table(["Wall"] * 5, {"A": hazard(onDraw=WIN)}, world=["A"]).end_turn()
        assert ending(table) == ("won",)

    @pytest.mark.parametrize(
        ("held", "zones", "outcome"),
        [
            (4, STOCKED, (None,)),
            (5, STOCKED, ("lost", "flooded")),
            (5, {"draw": ["Idle"], "acts": [["Crate"]]}, ("lost", "flooded")),
            (5, {"draw": ["Idle"]}, (None,)),
            (0, {"world": ["Crate"] * 3}, ("lost", "noCards")),
        ],
    )
    def test_a_refill_that_draws_no_player_card_loses(self, held, zones, outcome):
        assert ending(Table(["Wall"] * held, **zones).end_turn()) == outcome

    def test_a_card_drawn_by_a_hook_is_not_part_of_the_refill(self):
        cards = {"A": hazard(onDraw=do("Draw", player=1))}
        assert Table(["Wall"] * 5, cards, world=["A"], draw=["Idle"]).end_turn().status == "lost"

    @pytest.mark.parametrize(
        ("held", "draw", "outcome"),
        [
            ("Wall", ["Chase"], ("lost", "stuck")),
            ("Crate", ["Chase"], (None,)),
            ("Wall", ["Chase", "Shelf Sweep"], (None,)),
            ("Wall", ["Chase"] * 6, (None,)),
        ],
    )
    def test_empty_piles_and_nothing_to_do_loses(self, held, draw, outcome):
        table = Table([held], {"Chase": player(hit(0, Slow=3))}, draw=draw).end_turn()
        assert ending(table) == outcome

    @pytest.mark.parametrize(
        ("zones", "outcome"),
        [
            ({}, ("lost", "noWayOut")),
            ({"hand": ["Wall"]}, (None,)),
            ({"world": ["Wall"]}, (None,)),
            ({"acts": [["Wall"]]}, (None,)),
            ({"hand": ["Summon Door"]}, (None,)),
            ({"discard": ["Buried"]}, (None,)),
            ({"draw": ["Idle"] * 9 + ["Summon Door"]}, (None,)),
        ],
    )
    def test_no_hazard_and_no_way_to_add_one_loses(self, zones, outcome):
        buried = either(NOTHING, steps(HEAL, do("ProgressGate", min=9, then=on_top("Door"))))
        table = Table(cards={"Buried": player(buried)}, **{"draw": ["Idle"] * 9, **zones})
        assert ending(table.end_turn()) == outcome

    def test_running_out_of_hazards_loses_only_at_a_turn_start(self):
        table = Table(["Crate"], draw=["Idle"]).discard_hazard("Crate")
        assert (table.status, table.end_turn().status) == ("playing", "lost")


class TestRefusals:
    @pytest.fixture
    def table(self):
        cards = {
            "Burn": player(do("DestroyCardInHand", min=1, max=2)),
            "Swap": player(do("DiscardThenDraw", player=1)),
            "Recall": player(do("ReturnPlayerDiscardToTop", min=1, max=2)),
            "Heirloom": player(canDestroy=False),
        }
        hand = ["Wall", "Crate", "Explore", "Sprint", "Panic", "Shelf Sweep", *cards]
        # These are ids 1 to 10. Then 11 is in the deck, 12 is a discard and 13 an undrawn hazard.
        return Table(hand, cards, draw=["Idle"], discard=["Idle"], world=["Crate"], energy=1)

    @pytest.mark.parametrize(
        ("name", "good", "bad"),
        [
            ("Explore", {"targetId": 1}, [None, 3, 4, 13, 99, -1, 0, True, "1", 1.5, [1]]),
            ("Sprint", {"choice": 0}, [None, -1, 1, 2, False, "0"]),
            ("Panic", {"returnIds": [2, 1]}, [None, [], [1, 1], [3], [1, 13], [True], 1, "1"]),
            ("Burn", {"destroyIds": [3, 4]}, [[], [3, 3], [3, 4, 5], [1], [7], [10], [11], [[3]]]),
            ("Swap", {"discardId": 10}, [None, 1, 8, 11, 12, [3]]),
            ("Recall", {"recallIds": [12]}, [None, [], [12, 12], [9], [11], [3], {"12": 1}]),
        ],
    )
    def test_a_bad_choice(self, table, name, good, bad):
        (field,) = good
        for value in bad:
            table.refuses(table.playing(name, **{field: value}))
        table.play(name, **good)

    @pytest.mark.parametrize(
        "action",
        [
            {"kind": "PlayCard", "cardId": 6},
            {"kind": "PlayCard", "cardId": 2},
            {"kind": "PlayCard", "cardId": 11},
            {"kind": "PlayCard", "cardId": 10, "targetId": 1},
            {"kind": "PlayCard", "cardId": 10, "choice": 0},
            {"kind": "PlayCard", "cardId": 10, "discardId": 3},
            {"kind": "PlayCard", "cardId": 10, "destroyIds": [3]},
            {"kind": "PlayCard", "cardId": 10, "colour": "red"},
            {"kind": "PlayCard", "cardId": "10"},
            {"kind": "PlayCard"},
            {"kind": "DiscardHazard", "cardId": 1},
            {"kind": "DiscardHazard", "cardId": 3},
            {"kind": "DiscardHazard", "cardId": 13},
            {"kind": "DiscardHazard"},
            {"kind": "ChooseBoon", "templateId": "Idle"},
            {"kind": "EndTurn", "cardId": 1},
            {"kind": "endturn"},
            {"kind": ["EndTurn"]},
            {},
            ["EndTurn"],
            "EndTurn",
            None,
        ],
        ids=json.dumps,
    )
    def test_an_illegal_or_malformed_action(self, table, action):
        table.refuses(action)

    @pytest.mark.parametrize("effect", [WIN, do("Damage", 10)])
    def test_nothing_is_legal_after_the_end(self, effect):
        table = holding(effect, ["Crate", "Idle"], **STOCKED).play("It")
        assert table.legal() == []
        table.refuses({"kind": "EndTurn"})
        table.refuses(table.playing("Idle")).refuses(table.discarding("Crate"))
