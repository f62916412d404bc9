import copy
import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest

from card_tables import (
    CARDS,
    EFFECT_FIELDS,
    HOOKS,
    NOTHING,
    STOCKED,
    Table,
    apply,
    do,
    either,
    game_of,
    gate,
    hazard,
    hit,
    keyword,
    names,
    on_top,
    player,
    scaled,
    shipped,
    steps,
    strip,
    sweep,
)
from lorewright.pipeline.emit import emit
from lorewright.pipeline.run import run_project
from lorewright_engine import SaveError
from lorewright_engine.cards import CardGame, moves
from lorewright_engine.cards.effects import EFFECTS
from lorewright_engine.cards.text import present_values, rules_text
from support import REPOSITORY

HURT, HEAL, WIN = do("Damage", 1), do("Heal", 1), do("SurviveWorld")
SEEDS = range(20)
WORLDS = ["overgrown-mall", "questions"]


def holding(effect, hand=(), cards=None, settings=None, **zones):
    """A table whose hand ends with `It`, a free player card that has the effect."""
    game = game_of({"It": player(effect), **(cards or {})}, **(settings or {}))
    return Table([*hand, "It"], game=game, **zones)


def firing(hook, effect, hand=(), **zones):
    """A table on which one hook of the hazard `It` has just run."""
    cards = {
        "It": hazard(1 if hook == "onCleared" else 5, ["Denial"], **{hook: effect}),
        "Two": player(hit(2)),
        "Pull": player(do("Draw", world=1)),
    }
    if hook == "onDraw":
        return Table([*hand, "Pull"], cards, world=["It"], **zones).play("Pull")
    if hook == "onEndOfTurn":
        return Table([*hand, "It"], cards, **{**STOCKED, **zones}).end_turn()
    table = Table([*hand, "It", "Two"], cards, **zones)
    return table.discard_hazard("It") if hook == "onDiscarded" else table.play("Two", on="It")


def position(table):
    return {name: value for name, value in table.saved().items() if name != "contentHash"}


def changes(table, action):
    before = table.saved()
    return {name for name, value in table.step(action).saved().items() if value != before[name]}


def ending(table):
    return table.game.outcome(table.state), *table.seen("GameLost", "reason")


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


class TestEffects:
    def test_none_pays_and_changes_nothing_else(self):
        table = Table(["Dud", "Wall"], {"Dud": player(cost=2)}, energy=3, **STOCKED)
        assert changes(table, table.playing("Dud")) == {"hand", "energy", "playerDiscard"}
        assert (table.hand, table.energy, table.discard) == (["Wall"], 1, ["Dud"])

    @pytest.mark.parametrize(
        ("kind", "name", "value"),
        [
            ("Damage", "hp", 7),
            ("Heal", "hp", 13),
            ("GainEnergy", "energy", 3),
            ("GainLight", "light", 3),
            ("Brace", "brace", 3),
            ("GainKeywordGuard", "guard", 3),
            ("GainHeat", "heat", 3),
            ("ForceDestroy", "pendingDestroy", 3),
        ],
    )
    def test_a_plain_amount_adds_to_one_number(self, kind, name, value):
        table = holding(steps(do(kind, 1), do(kind, 2)))
        assert changes(table, table.playing("It")) == {"hand", "playerDiscard", name}
        assert table.saved()[name] == value

    def test_a_sequence_runs_in_order_and_its_steps_share_the_target(self):
        table = holding(steps(hit(1), hit(4), hit(1), HEAL), ["Wall", "Crate"])
        table.play("It", on="Crate")
        assert table.seen("ProgressDealt", "card", "total") == [("Crate", 1), ("Crate", 5)]
        assert (table.hand, table.progress_this_turn, table.hp) == (["Wall"], 5, 11)

    def test_every_step_is_judged_on_the_hand_before_the_play(self):
        assert not holding(steps(do("Draw", world=1), hit(1)), **STOCKED).can_play("It")
        destroy = do("DestroyCardInHand", min=1, max=1)
        assert not holding(steps(do("Draw", player=1), destroy), **STOCKED).can_play("It")

    def test_a_modal_runs_one_branch_and_only_that_must_be_valid(self):
        effect = either(hit(1), HEAL, HURT)
        assert [each.get("choice") for each in holding(effect).legal()] == [1, 2, None]
        assert [holding(effect).play("It", choice=choice).hp for choice in (1, 2)] == [11, 9]

    @pytest.mark.parametrize(
        ("target", "dealt"), [("Crate", 1), (("Crate", {"Slow": 2}), 4), ("Snail", 4)]
    )
    def test_a_bonus_counts_an_authored_or_applied_keyword_once(self, target, dealt):
        table = holding(hit(1, Slow=3), [target], {"Snail": hazard(5, ["Slow"])})
        assert table.play("It", targetId=1).progress == {1: dealt}

    def test_with_base_zero_only_tagged_hazards_are_targets(self):
        table = holding(hit(0, Slow=3), ["Wall", ("Crate", {"Slow": 1})])
        assert [each["targetId"] for each in table.legal() if "targetId" in each] == [2]

    def test_excess_is_wasted_but_counts_for_the_turn(self):
        table = holding(hit(9), ["Crate", "Crate"], **STOCKED).play("It", on="Crate")
        assert (table.progress_on("Crate"), table.progress_this_turn) == (0, 9)
        assert table.end_turn().progress_this_turn == 0

    @pytest.mark.parametrize(
        ("others", "count"),
        [
            ([], 0),
            (["Idle", "Crate"], 0),
            (["Spore", "Burst Planter", "Idle"], 2),
            ([("Spore", {"Spore": 4}), ("Crate", {"Spore": 3})], 2),
            (["Spore"] * 5, 5),
        ],
    )
    def test_scaled_effects_count_cards_of_both_sides_but_not_the_one_played(self, others, count):
        effect = steps(
            scaled("DamageScaled", 2, 1, "Spore"), scaled("DealProgressScaled", 1, 2, "Spore")
        )
        table = Table(["Wall", *others, "It"], {"It": player(effect, keywords=["Spore"])})
        table.play("It", on="Wall")
        assert (table.hp, table.progress_this_turn) == (8 - count, 1 + 2 * count)

    def test_scaled_progress_counts_its_target(self):
        table = Table(["Burst Planter", "Bloom"]).play("Bloom", on="Burst Planter")
        assert (table.progress_this_turn, table.hand) == (2, [])

    @pytest.mark.parametrize("name", ["Explore", "Bloom", "Shelf Sweep"])
    def test_progress_needs_a_hazard_in_hand(self, name):
        table = Table([name, "Spore"], energy=5, **STOCKED)
        assert not table.refuses(table.playing(name)).can_play(name)

    def test_a_sweep_resolves_each_hook_before_the_next_hit_and_spares_newcomers(self):
        cards = {"A": hazard(1, onCleared=steps(apply("Slow", 1, "hand"), do("Draw", world=1)))}
        table = holding(sweep(1, Slow=2), ["Wall", "A", "Crate"], cards, world=["Rubble"])
        dealt = table.play("It").seen("ProgressDealt", "card", "amount")
        assert dealt == [("Wall", 1), ("A", 1), ("Crate", 3)]
        assert table.hand == ["Wall", "Crate", "Rubble"]

    def test_a_sweep_skips_a_hazard_that_has_left(self):
        table = holding(sweep(1), ["A", "Rubble"], {"A": hazard(1, onCleared=sweep(1))})
        assert table.play("It").seen("ProgressDealt", "card") == ["A", "Rubble"]

    def test_draw_takes_player_cards_first_and_may_exceed_six(self):
        table = holding(do("Draw", player=2, world=1), ["Wall"] * 5, **STOCKED).play("It")
        assert table.hand == ["Wall"] * 5 + ["Idle", "Idle", "Crate"]

    def test_draw_crosses_acts_reshuffles_its_own_card_and_stops_when_nothing_is_left(self):
        table = holding(do("Draw", player=9, world=9), world=["Crate"], acts=[["Wall"], ["Door"]])
        table.play("It")
        assert table.hand == ["It", "Crate", "Wall", "Door"]
        assert (table.act_index, table.status) == (2, "playing")

    def test_discard_then_draw(self):
        effect = do("DiscardThenDraw", player=2)
        table = holding(effect, ["Wall", "Panic"], **STOCKED).play("It", discardId=2)
        assert (table.hand, table.discard) == (["Wall", "Idle", "Idle"], ["Panic", "It"])
        assert not holding(effect, ["Wall"], **STOCKED).can_play("It")

    def test_destroyed_cards_leave_the_run(self):
        effect, cards = (
            do("DestroyCardInHand", min=1, max=2),
            {"Heirloom": player(canDestroy=False)},
        )
        table = holding(effect, ["Panic", "Heirloom", "Idle", "Wall"], cards)
        offered = [each["destroyIds"] for each in table.legal() if "destroyIds" in each]
        assert sorted(map(sorted, offered)) == [[1], [1, 3], [3]]
        table.play("It", destroyIds=[3, 1])
        assert (table.hand, table.discard, table.draw) == (["Heirloom", "Wall"], ["It"], [])
        assert not holding(effect, ["Heirloom", "Wall"], cards).can_play("It")

    def test_any_hazard_can_be_returned_and_no_hook_fires(self):
        shy = hazard(5, ["Concealed:3"], discardable=False, **dict.fromkeys(HOOKS, HURT))
        effect, tops = do("ReturnWorldCards", min=1, max=2), set()
        for seed in SEEDS:
            table = holding(effect, ["Shy", "Zombie"], {"Shy": shy}, world=["Crate"], seed=seed)
            table.play("It", returnIds=[1, 2])
            assert (table.hand, table.hp, len(table.world)) == ([], 10, 3)
            tops.add(table.world[0])
        assert tops == {"Shy", "Zombie", "Crate"}

    def test_returning_nothing_does_not_shuffle(self):
        table = holding(do("ReturnWorldCards", min=0, max=2), ["Wall"], **STOCKED)
        assert changes(table, table.playing("It")) == {"hand", "playerDiscard"}

    @pytest.mark.parametrize(
        ("effect", "pile", "expected"),
        [
            (do("GainCard", template="Spore"), "discard", ["Spore", "It"]),
            (do("AddCard", template="Spore", dest="playerDiscard"), "discard", ["Spore", "It"]),
            (do("AddPlayerCardToTop", template="Spore"), "draw", ["Spore", "Idle"]),
            (do("AddCard", template="Spore", dest="playerDrawTop"), "draw", ["Spore", "Idle"]),
            (on_top("Door"), "world", ["Door", "Crate", "Wall"]),
            (
                do("AddCard", template="Door", dest="worldDrawTop"),
                "world",
                ["Door", "Crate", "Wall"],
            ),
            (do("AddThreatToWorldDeck"), "world", ["Zombie", "Crate", "Wall"]),
        ],
    )
    def test_a_new_card_goes_on_top(self, effect, pile, expected):
        table = holding(
            effect, settings={"threat": "Zombie"}, draw=["Idle"], world=["Crate", "Wall"]
        )
        assert getattr(table.play("It"), pile) == expected
        assert table.seen("CardAdded", "cardId") == [5]

    @pytest.mark.parametrize(
        "effect",
        [
            do("AddWorldCardToDeck", template="Door"),
            do("AddCard", template="Door", dest="worldDraw"),
        ],
    )
    def test_a_hazard_that_is_not_put_on_top_shuffles_the_whole_pile(self, effect):
        tables = [holding(effect, world=["Crate", "Wall"], seed=seed) for seed in range(50)]
        piles = {tuple(table.play("It").world) for table in tables}
        assert [sorted(pile) for pile in piles] == [["Crate", "Door", "Wall"]] * 6

    def test_a_world_without_a_threat_adds_none(self):
        assert holding(do("AddThreatToWorldDeck")).play("It").world == []

    @pytest.mark.parametrize(
        ("amount", "left"), [(2, ["Wall", "Door", "Rubble"]), (9, ["Wall", "Door"])]
    )
    def test_exile_takes_the_topmost_exilable_cards(self, amount, left):
        world = ["Wall", "Zombie", "Door", "Crate", "Rubble"]
        table = holding(do("ExileTopWorldCards", amount), world=world, acts=[["Crate"]]).play("It")
        assert (table.world, names(table.acts[0]), table.fired()) == (left, ["Crate"], [])

    def test_exile_needs_an_exilable_card_in_the_world_pile(self):
        table = holding(do("ExileTopWorldCards", 1), ["Crate"], world=["Wall"], acts=[["Crate"]])
        assert not table.refuses(table.playing("It")).can_play("It")

    @pytest.mark.parametrize(
        ("pending", "brace", "cards_left", "brace_left"),
        [(2, 0, 2, 0), (2, 1, 3, 0), (2, 5, 4, 3), (9, 0, 0, 0)],
    )
    def test_brace_cancels_forced_destruction(self, pending, brace, cards_left, brace_left):
        table = Table(pending_destroy=pending, brace=brace, **STOCKED).end_turn()
        assert table.hand == ["Crate"] * 2 + ["Idle"] * cards_left
        assert (table.brace, table.pending_destroy, table.discard) == (brace_left, 0, [])
        assert table.status == "playing"

    def test_forced_destruction_is_random_among_the_cards_that_allow_it(self):
        game = game_of({"Heirloom": player(canDestroy=False)})
        zones = {"world": ["Crate"] * 3, "draw": ["Heirloom", "Idle", "Panic", "Heirloom"]}
        tables = [Table(game=game, pending_destroy=1, seed=seed, **zones) for seed in SEEDS]
        lost = {tuple(table.end_turn().seen("CardDestroyed", "card")) for table in tables}
        assert lost == {("Idle",), ("Panic",)}

    @pytest.mark.parametrize(("dealt", "hp"), [(2, 10), (3, 9), (8, 9)])
    def test_a_progress_gate_ignores_guard(self, dealt, hp):
        effect = steps(hit(dealt), do("ProgressGate", min=3, then=HURT))
        table = holding(effect, ["Crate"], guard=1).play("It", on="Crate")
        assert (table.hp, table.guard) == (hp, 1)

    @pytest.mark.parametrize(("op", "opens"), [("lte", [1, 1, 0]), ("gte", [0, 1, 1])])
    @pytest.mark.parametrize(
        ("resource", "name"),
        [
            ("Light", "light"),
            ("Heat", "heat"),
            ("HP", "hp"),
            ("Brace", "brace"),
            ("KeywordGuard", "guard"),
        ],
    )
    def test_a_resource_gate_ignores_guard(self, resource, name, op, opens):
        effect = do("ResourceGate", resource=resource, op=op, value=3, then=do("GainEnergy", 1))
        for amount, energy in zip((2, 3, 4), opens, strict=True):
            numbers = {"guard": 1, name: amount}
            table = holding(effect, **numbers).play("It")
            assert (table.energy, table.guard) == (energy, numbers["guard"])

    def test_a_random_card_is_picked_by_rarity_then_evenly(self):
        weights = {"common": 80, "uncommon": 40, "rare": 20, "legendary": 10, "signature": 160}
        cards = {name: player(rarity=name) for name in weights}
        effect = steps(*[do("GainRandomCard", setId="pool", setName="Pool")] * 3100)
        table = holding(effect, [], cards, {"pools": {"pool": [*cards, "Idle"]}}).play("It")
        counts = Counter(table.discard[:-1])
        for name, weight in {**weights, "common": 40, "Idle": 40}.items():
            assert abs(counts[name] - 10 * weight) < 4 * (10 * weight) ** 0.5

    def test_chosen_discards_go_on_top_of_the_deck(self):
        effect = do("ReturnPlayerDiscardToTop", min=1, max=2)
        table = holding(effect, discard=["Panic", "Explore", "Sprint"], draw=["Idle"])
        table.play("It", recallIds=[3, 5])
        assert (sorted(table.draw[:2]), table.draw[2:]) == (["Panic", "Sprint"], ["Idle"])
        assert table.discard == ["It", "Explore"]
        assert not holding(effect).can_play("It")

    @pytest.mark.parametrize(
        ("fields", "outcomes"),
        [
            ({}, [["Sprint"]]),
            ({"count": 2}, [["Idle", "Sprint"]]),
            ({"count": 9}, [["Idle", "Panic", "Sprint", "Summon Door"]]),
            ({"policy": "lowestCost"}, [["Idle"]]),
            ({"policy": "highestCost"}, [["Summon Door"]]),
            ({"policy": "panicFirst"}, [["Panic"]]),
            ({"policy": "random"}, [["Idle"], ["Panic"], ["Sprint"], ["Summon Door"]]),
        ],
    )
    def test_recall_picks_discards_by_its_policy(self, fields, outcomes):
        recall = player(do("RecallPlayerDiscard", **fields), exhaust=True)
        game, found = game_of({"It": recall, "Panic": player(cost=2)}), set()
        pile = ["Sprint", "Idle", "Summon Door", "Panic"]
        for seed in SEEDS:
            table = Table(["It"], game=game, discard=pile, draw=["Explore"], seed=seed).play("It")
            assert sorted(table.draw[:-1] + table.discard) == sorted(pile)
            found.add(tuple(sorted(table.draw[:-1])))
        assert sorted(map(list, found)) == outcomes


class TestHooks:
    @pytest.mark.parametrize("hook", HOOKS)
    def test_a_hook_fires_once_with_its_card_in_hand_unless_that_has_left(self, hook):
        table = firing(hook, scaled("DamageScaled", 1, 2, "Denial"))
        assert table.fired() == [("It", hook)]
        assert table.hp == (9 if hook in ("onCleared", "onDiscarded") else 7)

    def test_a_hit_of_zero_is_a_partial_clear(self):
        assert holding(steps(hit(0), hit(0)), ["Zombie"]).play("It", on="Zombie").hp == 6

    def test_end_of_turn_hooks_go_in_hand_order_and_skip_newcomers_and_leavers(self):
        cards = {
            "A": hazard(onEndOfTurn=steps(sweep(1), do("Draw", world=1))),
            "B": hazard(onEndOfTurn=HEAL),
        }
        table = Table(["B", "A", "Rubble", "B"], cards, world=["Rubble", "Wall"], draw=["Idle"])
        table.state.hand.append(table.state.hand.pop(0))
        assert table.end_turn().seen("HookFired", "cardId") == [2, 4, 1]
        assert table.hp == 12

    def test_end_of_turn_hooks_see_the_player_cards_and_the_progress(self):
        effect = do("ProgressGate", min=1, then=scaled("DamageScaled", 0, 1, "Spore"))
        assert firing("onEndOfTurn", effect, ["Spore"] * 2, progress_this_turn=1).hp == 8

    def test_on_draw_fires_for_the_opening_hand(self):
        game = game_of({"A": hazard(onDraw=HURT)}, deck=["Idle"] * 4, acts=[["A"] * 3])
        assert game.start(1)[0].hp == 8

    def test_on_draw_waits_for_the_refill_and_the_forced_destruction(self):
        cards = {
            "A": hazard(onDraw=scaled("DamageScaled", 0, 1, "Spore")),
            "B": hazard(onDraw=HEAL),
        }
        table = Table([], cards, world=["A", "B"], draw=["Spore"] * 4, pending_destroy=1).end_turn()
        assert (table.fired(), table.hp) == ([("A", "onDraw"), ("B", "onDraw")], 8)

    def test_on_draw_waits_for_its_drawing_effect_but_not_for_the_next_step(self):
        cards = {"A": hazard(5, ["Spore"], onDraw=scaled("DamageScaled", 0, 1, "Spore"))}
        effect = steps(do("Draw", world=2), do("Draw", player=1))
        assert holding(effect, [], cards, world=["A", "A"], draw=["Spore"]).play("It").hp == 6

    def test_on_draw_is_skipped_for_a_card_that_has_left(self):
        cards = {"A": hazard(onDraw=sweep(1)), "B": hazard(1, onDraw=HURT)}
        table = holding(do("Draw", world=2), [], cards, world=["A", "B"]).play("It")
        assert (table.hand, table.hp) == (["A"], 10)

    def test_on_draw_fires_again_for_a_redraw(self):
        table = firing("onDraw", HURT, ["Panic"])
        assert table.play("Panic", returnIds=[table.card("It").id]).hp == 8

    @pytest.mark.parametrize("hook", ["onDraw", "onPartialClear", "onEndOfTurn"])
    def test_destroy_self_removes_the_firing_hazard_and_the_hook_goes_on(self, hook):
        table = firing(hook, steps(do("DestroySelf"), HEAL), ["Wall"])
        assert "It" not in table.hand + table.world
        assert (table.hand[0], table.hp) == ("Wall", 11)

    def test_destroy_self_fires_no_hook(self):
        cards = {"A": hazard(onCleared=HURT, onDiscarded=HURT, onEndOfTurn=do("DestroySelf"))}
        assert Table(["A"], cards, **STOCKED).end_turn().hp == 10

    @pytest.mark.parametrize("hook", [*HOOKS, "passive"])
    def test_effects_that_need_a_choice_are_inert(self, hook):
        inert = steps(
            hit(9),
            scaled("DealProgressScaled", 9, 1, "Spore"),
            do("ReturnWorldCards", min=1, max=9),
            do("DestroyCardInHand", min=1, max=9),
            do("DiscardThenDraw", player=2),
            do("ThawCards", 1, heatCost=0),
            do("ReturnPlayerDiscardToTop", min=1, max=9),
        )

        def after(effect):
            zones = {"draw": STOCKED["draw"], "discard": ["Panic"]}
            if hook != "passive":
                return position(firing(hook, effect, ["Wall", "Idle"], **zones))
            game = game_of(onEndOfTurnPassive=effect)
            return position(Table(["Wall", "Idle"], game=game, **zones).end_turn())

        nested = do("ProgressGate", min=0, then=either(steps(inert, HEAL), HURT))
        assert after(nested) == after(HEAL) != after(NOTHING)

    def test_a_hook_does_not_borrow_the_choices_of_the_play_that_fired_it(self):
        back = do("ReturnWorldCards", min=1, max=1)
        cards = {"A": hazard(onPartialClear=either(steps(back, hit(9)), HURT))}
        table = holding(either(NOTHING, steps(hit(1), WIN, back)), ["A", "Wall"], cards)
        table.play("It", on="A", choice=1, returnIds=[2])
        assert (table.hand, table.hp) == (["A", "Wall"], 10)

    @pytest.mark.parametrize("place", ["onCleared", "onDiscarded", "passive", "player"])
    def test_effects_on_self_are_inert_without_a_hazard_in_hand(self, place):
        def after(effect):
            if place == "player":
                return position(holding(effect, ["Wall"], guard=1).play("It"))
            if place == "passive":
                game = game_of(onEndOfTurnPassive=effect)
                return position(Table(["Wall"], game=game, guard=1, **STOCKED).end_turn())
            return position(firing(place, effect, ["Wall"], guard=1))

        inert = steps(apply("Lockdown", 2), gate("Denial", 0, HURT, "self"), do("DestroySelf"))
        assert after(inert) == after(NOTHING)

    def test_sweeps_draws_and_exiles_work_in_hooks(self):
        effect = steps(sweep(1), do("ExileTopWorldCards", 1), do("Draw", player=1, world=1))
        table = firing("onDiscarded", effect, ["Rubble"], world=["Crate", "Wall"], draw=["Idle"])
        assert (table.hand, table.world) == (["Two", "Idle", "Wall"], [])

    def test_a_value_of_one_from_an_end_of_turn_hook_is_seen_only_by_later_hooks(self):
        cards = {
            "Giver": hazard(onEndOfTurn=apply("Denial", 1, "hand")),
            "Watcher": hazard(onEndOfTurn=gate("Denial", 1, HURT)),
        }
        table = Table(["Watcher", "Giver", "Watcher"], cards, **STOCKED).end_turn()
        assert (table.hp, table.values("Denial")) == (9, [0] * 6)

    @pytest.mark.parametrize(
        ("hook", "again"),
        [
            ("onPartialClear", sweep(0)),
            ("onPartialClear", gate("Denial", 0, either(sweep(0)))),
            ("onDraw", steps(on_top("It"), do("DestroySelf"), do("Draw", world=1))),
        ],
    )
    def test_a_hook_that_fires_itself_is_cut_off(self, hook, again):
        table = firing(hook, again)
        assert 10 < len(table.fired()) <= moves.MOST_NESTED_EFFECTS
        assert (table.seen("HookSkipped", "hook"), table.status) == ([hook], "playing")

    def test_a_chain_that_branches_is_cut_off_and_the_next_action_starts_afresh(self):
        table = firing("onPartialClear", steps(sweep(0), sweep(0)), ["Gripping Talon"])
        assert moves.MOST_NESTED_EFFECTS < len(table.fired()) <= moves.MOST_HOOKS_IN_AN_ACTION
        assert table.seen("HookSkipped", "hook")
        assert table.discard_hazard("Gripping Talon").pending_destroy == 2

    def test_many_hooks_side_by_side_are_not_taken_for_a_deep_chain(self):
        count = 2 * moves.MOST_NESTED_EFFECTS
        table = holding(sweep(1), ["A"] * count, {"A": hazard(onPartialClear=HEAL)})
        assert table.play("It").hp == 10 + count


class TestKeywords:
    @pytest.mark.parametrize(
        ("name", "cost_per", "costs"),
        [
            ("Denial", 1, [7, 8, 5]),
            ("Denial", 2, [9, 11, 5]),
            ("Anger", 1, [8, 8, 8]),
            ("Anger", 2, [11, 11, 11]),
            ("Bargaining", 1, [12, 11, 14]),
            ("Bargaining", 2, [19, 17, 23]),
            ("Slow", 1, [5, 5, 5]),
        ],
    )
    def test_the_three_taxes(self, name, cost_per, costs):
        taxes = {"Denial": "SelfKeyword", "Anger": "KeywordCount", "Bargaining": "OtherKeyword"}
        cards = {"A": hazard(5, [f"{name}:2"]), "B": hazard(5, [name])}
        game = game_of(cards, keywords={name: keyword(taxes.get(name), cost_per)})
        hand = ["A", ("B", {name: 2}), "Crate", ("Idle", {name: 4})]
        assert Table(hand, game=game, guard=5).costs() == costs

    def test_a_keyword_that_is_only_ever_applied_is_taxed(self):
        effect, settings = (
            apply("Dread", 1, "hand"),
            {"keywords": {"Dread": keyword("KeywordCount")}},
        )
        table = holding(effect, ["Wall", "Idle"], settings=settings).play("It")
        assert table.costs() == [7]

    def test_a_hit_meets_the_cost_with_the_target_in_hand_and_the_played_card_gone(self):
        cards = {"A": hazard(2, ["Anger"]), "Shout": player(steps(hit(2), hit(1)), 0, ["Anger"])}
        table = Table(["A", "Shout"], cards).play("Shout", on="A")
        assert (table.seen("ProgressDealt", "cost"), table.hand) == ([3, 3], [])

    def test_only_transient_applied_keywords_decay(self):
        cards = {
            "A": hazard(5, ["Denial:2"], onDraw=steps(apply("Denial", 2), apply("Lockdown", 2)))
        }
        table = Table([], cards, world=["A"], draw=STOCKED["draw"])
        assert [table.end_turn().costs() for _ in range(4)] == [[11], [10], [9], [9]]
        assert table.card("A").applied == {"Lockdown": 2}

    def test_keywords_decay_only_in_hand(self):
        effect = steps(apply("Denial", 2, "hand"), do("ReturnWorldCards", min=1, max=1))
        table = holding(effect, ["Wall", "Panic"]).play("It", returnIds=[1]).end_turn()
        assert [table.card(name).value("Denial") for name in ("Wall", "Panic", "It")] == [2, 2, 0]

    @pytest.mark.parametrize(("values", "kept"), [((1, 3), 3), ((3, 1), 3), ((2, 2), 2), ((0,), 1)])
    def test_reapplying_keeps_the_larger_value(self, values, kept):
        table = holding(steps(*[apply("Slow", v, "hand") for v in values]), ["Wall", "Idle"])
        assert table.play("It").values("Slow") == [kept, kept]

    def test_the_first_hazard_is_the_one_with_the_lowest_id(self):
        table = holding(apply("Slow", 2, "firstWorldCardInHand"), ["Idle", "Wall", "Crate"])
        table.state.hand.reverse()
        assert table.play("It").values("Slow") == [0, 2, 0]

    def test_a_random_hazard_is_any_one_hazard(self):
        effect = apply("Slow", 2, "randomWorldCardInHand")
        tables = [holding(effect, ["Idle", "Wall", "Crate"], seed=seed) for seed in SEEDS]
        assert {tuple(t.play("It").values("Slow")) for t in tables} == {(0, 2, 0), (0, 0, 2)}

    def test_the_next_hazard_drawn_takes_the_whole_queue_before_its_hook(self):
        queued = [("Denial", 3), ("Denial", 2), ("Slow", 1)]
        effect = steps(*[apply(*each, "nextWorldCard") for each in queued])
        cards = {"A": hazard(onDraw=gate("Denial", 3, HURT, "self"))}
        table = holding(effect, ["Wall"], cards, world=["A", "A"]).play("It").end_turn()
        assert [card.applied for card in table.hazards()] == [{}, {"Denial": 3, "Slow": 1}, {}]
        assert (table.hp, table.pending_keywords) == (9, {})

    def test_removal_takes_the_whole_applied_value_from_the_lowest_ids(self):
        hand = ["A", ("Idle", {"Denial": 3}), ("A", {"Denial": 2, "Slow": 1}), ("A", {"Denial": 4})]
        table = holding(strip("Denial", 2), hand, {"A": hazard(5, ["Denial"])})
        table.state.hand.reverse()
        assert table.play("It").values("Denial") == [5, 1, 0, 1]
        assert table.values("Slow") == [0, 1, 0, 0]

    def test_only_a_hazard_whose_own_keywords_changed_is_rechecked(self):
        cards = {
            "A": hazard(2, onCleared=HEAL),
            "B": hazard(2),
            "Calm": player(strip("Anger")),
            "Nudge": player(hit(0)),
        }
        table = holding(sweep(2), ["B", ("A", {"Anger": 1}), "Calm", "Nudge"], cards)
        table.play("It").play("Calm")
        assert (table.hand, table.hp) == (["B", "Nudge"], 11)
        assert (table.progress_on("B"), table.costs()) == (2, [2])
        assert table.play("Nudge", on="B").hand == []

    def test_the_recheck_waits_for_the_whole_effect(self):
        effect = steps(hit(5), strip("Denial"), apply("Lockdown", 1, "hand"))
        table = holding(effect, [("Wall", {"Denial": 1})]).play("It", on="Wall")
        assert table.hand == ["Wall"]

    @pytest.mark.parametrize(
        ("zone", "least", "opens"), [("hand", 6, 1), ("hand", 7, 0), ("self", 1, 1), ("self", 2, 0)]
    )
    def test_a_keyword_gate_sums_values_and_spends_guard_only_when_open(self, zone, least, opens):
        hand = [("Wall", {"Denial": 2}), ("Idle", {"Denial": 3})]
        effect = gate("Denial", least, HURT, zone)
        assert firing("onPartialClear", effect, hand).hp == 10 - opens
        guarded = firing("onPartialClear", effect, hand, guard=2)
        assert (guarded.hp, guarded.guard) == (10, 2 - opens)

    @pytest.mark.parametrize(("light", "is_target"), [(0, False), (1, False), (2, True), (3, True)])
    @pytest.mark.parametrize("name", ["Explore", "Bloom"])
    def test_a_concealed_hazard_is_a_target_only_with_enough_light(self, name, light, is_target):
        table = Table(["Shy", name], {"Shy": hazard(5, ["Concealed:2"])}, light=light)
        assert table.can_play(name) == is_target
        (table.step if is_target else table.refuses)(table.playing(name, on="Shy"))

    def test_sweeps_hooks_and_discarding_ignore_concealment(self):
        cards = {"Shy": hazard(5, ["Concealed:2"], onPartialClear=HURT, onEndOfTurn=HURT)}
        table = holding(sweep(1), ["Shy"], cards, **STOCKED).play("It").end_turn()
        assert table.hp == 8
        assert "Shy" not in table.discard_hazard("Shy").hand


class TestFreezing:
    def frozen(self, duration=3, **numbers):
        cards = {"Warm": player(do("ThawCards", 2, heatCost=2))}
        effect = steps(do("FreezeCards", 9, duration=duration), do("Draw", player=1))
        zones = {"draw": ["Warm", *STOCKED["draw"]], "world": STOCKED["world"]}
        hand = ["Med Kit", "Explore", "Baseball Bat"]
        return holding(effect, hand, cards, **zones, **numbers).play("It")

    def test_freezing_takes_random_player_cards(self):
        effect, hand = do("FreezeCards", 1, duration=1), ["Wall", "Idle", "Med Kit"]
        tables = [holding(effect, hand, seed=seed).play("It") for seed in SEEDS]
        playable = {(table.can_play("Idle"), table.can_play("Med Kit")) for table in tables}
        assert playable == {(True, False), (False, True)}

    def test_a_frozen_card_stays_in_hand_for_that_many_turn_starts(self):
        table = self.frozen(duration=2)
        for _ in range(2):
            assert not table.refuses(table.playing("Med Kit")).can_play("Med Kit")
            assert table.end_turn().hand[:3] == ["Med Kit", "Explore", "Baseball Bat"]
            assert len(table.hand) == 6
            for _ in table.hazards():
                table.discard_hazard("Crate")
        assert table.play("Med Kit").hp == 12
        assert "Explore" in table.end_turn().discard

    def test_thawing_pays_heat_for_each_card(self):
        table = self.frozen(heat=5).play("Warm", thawIds=[1, 3])
        assert [bool(card.frozen) for card in table.state.hand] == [False, True, False]
        assert (table.heat, table.play("Med Kit").hp) == (1, 12)

    @pytest.mark.parametrize(
        ("heat", "ids"), [(3, [1, 2]), (1, [1]), (9, [1, 2, 3]), (9, [1, 1]), (9, [5])]
    )
    def test_a_thaw_must_be_affordable_and_of_frozen_cards(self, heat, ids):
        table = self.frozen(heat=heat)
        table.refuses(table.playing("Warm", thawIds=ids))


class TestBoons:
    POOL = ("Explore", "Sprint", "Med Kit", "Steady")

    def offering(self, offered, chosen, seed=1, **fields):
        counts = {"offeredCount": offered, "chooseCount": chosen}
        effect = do("OfferBoon", setId="pool", setName="Pool", **counts, **fields)
        settings = {"pools": {"pool": [*self.POOL, "Explore"]}}
        return holding(effect, ["Crate", "Idle"], settings=settings, seed=seed).play("It")

    def offered(self, table):
        return [action["templateId"] for action in table.legal()]

    def test_an_offer_is_of_distinct_cards_from_the_pool(self):
        offers = [self.offered(self.offering(3, 1, seed)) for seed in SEEDS]
        assert all(len(offer) == len(set(offer)) == 3 for offer in offers)
        assert {name for offer in offers for name in offer} == set(self.POOL)

    def test_nothing_else_is_legal_until_the_picks_are_made(self):
        table = self.offering(3, 2)
        first, second, third = self.offered(table)
        (unoffered,) = set(self.POOL) - {first, second, third}
        for pick, barred in ((second, unoffered), (first, second)):
            table.refuses({"kind": "EndTurn"}).refuses({"kind": "ChooseBoon"})
            table.refuses(table.playing("Idle")).refuses(table.discarding("Crate"))
            table.refuses({"kind": "ChooseBoon", "templateId": barred}).choose(pick)
        assert table.hand == ["Crate", "Idle", second, first]
        table.refuses({"kind": "ChooseBoon", "templateId": third}).play("Idle")

    def test_a_pick_can_go_to_the_discards(self):
        table = self.offering(4, 1, bToDiscard=True).choose("Steady")
        assert (table.hand, table.discard) == (["Crate", "Idle"], ["Steady", "It"])

    def test_an_offer_larger_than_its_pool_ends_when_the_pool_does(self):
        table = self.offering(9, 9)
        for name in self.POOL:
            table.choose(name)
        assert {"kind": "EndTurn"} in table.legal()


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


def random_game(game, seed):
    """Its actions, the events of the start and of each action, and a save after each."""
    chance = random.Random(seed)
    state, opening = game.start(seed)
    actions, events, saves = [], [opening], [game.save(state)]
    while not game.outcome(state) and len(actions) < 150:
        legal = list(islice(game.legal_actions(state), 200))
        actions.append(game.action_as_json(chance.choice(legal)))
        events.append(game.step(state, actions[-1]))
        saves.append(game.save(state))
    return actions, events, saves


REPLAY = """
import json, sys
from lorewright_engine import load_bundle
from lorewright_engine.cards import CardGame

bundle, results = load_bundle(sys.argv[1]), []
for world, seed, actions in json.load(sys.stdin):
    game = CardGame(bundle, world)
    state, opening = game.start(seed)
    results.append([[opening, *[game.step(state, each) for each in actions]], game.save(state)])
print(json.dumps(results))
"""


class TestSaves:
    @pytest.mark.parametrize("world", WORLDS)
    def test_a_resumed_game_goes_on_as_the_original_did(self, world):
        actions, events, saves = random_game(CardGame(shipped(), world), 3)
        game = CardGame(shipped(), world)
        for start in range(0, len(saves), 5):
            state = game.load(json.loads(json.dumps(saves[start])))
            assert [game.step(state, each) for each in actions[start:]] == events[start + 1 :]
            assert game.save(state) == saves[-1]

    def test_another_process_replays_a_game_byte_for_byte(self, tmp_path):
        emit(run_project(REPOSITORY), tmp_path / "bundle")
        games, results = [], []
        for world in WORLDS:
            for seed in range(8):
                actions, events, saves = random_game(CardGame(shipped(), world), seed)
                games.append([world, seed, actions])
                results.append([events, saves[-1]])
        for hash_seed in ("1", "2"):
            done = subprocess.run(
                [sys.executable, "-c", REPLAY, tmp_path / "bundle"],
                input=json.dumps(games),
                capture_output=True,
                encoding="utf-8",
                env={**os.environ, "PYTHONHASHSEED": hash_seed},
                check=True,
            )
            is_same = done.stdout.strip() == json.dumps(results)
            assert is_same, f"the games differ with PYTHONHASHSEED={hash_seed}"

    @pytest.fixture
    def table(self):
        return Table(["Wall", "Idle"], acts=[["Crate"]], **STOCKED)

    def test_a_save_needs_every_field(self, table):
        for missing in table.saved():
            with pytest.raises(SaveError):
                table.game.load({k: v for k, v in table.saved().items() if k != missing})
            with pytest.raises(SaveError):
                table.game.load({**table.saved(), missing: None})

    @pytest.mark.parametrize("saved", [None, [], "save", 7, {}])
    def test_something_else_is_not_a_save(self, table, saved):
        with pytest.raises(SaveError):
            table.game.load(saved)

    @pytest.mark.parametrize(
        ("path", "value"),
        [
            (["version"], 99),
            (["world"], "elsewhere"),
            (["deck"], "other"),
            (["status"], "paused"),
            (["chance"], "soon"),
            (["hp"], "10"),
            (["energy"], -1),
            (["energy"], 1.5),
            (["nextId"], 2),
            (["hand", 0, "card"], "Unheard Of"),
            (["hand", 0, "id"], 2),
            (["hand", 0, "applied"], {"Unheard Of": 1}),
            (["hand", 0, "applied"], {"Spore": 0}),
            (["hand", 1, "frozen"], -1),
            (["playerDraw", 0, "card"], "Wall"),
            (["worldDraw", 0, "card"], "Idle"),
            (["acts", 0, 0, "card"], "Idle"),
            (["progress"], {"one": 1}),
            (["offers"], [{"cards": ["Idle"], "picks": 2, "toDiscard": False}]),
        ],
        ids=str,
    )
    def test_a_damaged_save_is_refused(self, table, path, value):
        saved = part = table.saved()
        for key in path[:-1]:
            part = part[key]
        assert path[-1] in part
        part[path[-1]] = value
        with pytest.raises(SaveError):
            table.game.load(saved)

    @pytest.mark.parametrize(
        "change",
        [
            {"cards": {"Wall": {**CARDS["Wall"], "cost": 6}}},
            {"cards": {"Med Kit": player(do("Heal", 3))}},
            {"keywords": {"Spore": keyword(persistent=True)}},
            {"threat": "Zombie"},
            {"startLight": 1},
            {"refillWithOneHazard": 1},
            {"onEndOfTurnPassive": HURT},
        ],
    )
    def test_a_save_for_changed_content_is_refused(self, table, change):
        with pytest.raises(SaveError, match="changed"):
            game_of(**change).load(table.saved())

    def test_a_change_of_wording_keeps_saves_usable(self, table):
        game = game_of({"Wall": {**CARDS["Wall"], "name": "Fence", "flavor": "It is tall."}})
        assert game.save(game.load(table.saved())) == table.saved()

    @pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda state: state.copy()])
    def test_a_copy_plays_the_same_and_leaves_the_original_alone(self, table, duplicate):
        before, twin = table.saved(), duplicate(table.state)
        events = table.game.step(twin, {"kind": "EndTurn"})
        assert table.saved() == before
        assert (table.end_turn().events, table.saved()) == (events, table.game.save(twin))


class TestText:
    def test_the_engine_knows_exactly_the_kinds_of_the_schema(self):
        assert sorted(EFFECTS) == sorted(EFFECT_FIELDS)

    @pytest.mark.parametrize("kind", EFFECT_FIELDS)
    def test_every_kind_reads_as_text(self, kind):
        samples = {
            "steps": [HEAL, HURT],
            "branches": [HEAL, HURT],
            "then": HEAL,
            "bonus": {"tag": "Slow", "amount": 2},
            "per": {"kind": "KeywordInHand", "keyword": "Spore"},
            "keyword": "Denial",
            "template": "Crate" if kind == "AddWorldCardToDeck" else "Idle",
            "setId": "pool",
            "setName": "the shelf",
        }
        fields = EFFECT_FIELDS[kind]
        effect = {name: samples.get(name, f.get("const", 2)) for name, f in fields.items()}
        options = {name: field["enum"] for name, field in fields.items() if "enum" in field}
        effect |= {name: values[0] for name, values in options.items()}
        for change in [{}, *({name: v} for name, values in options.items() for v in values)]:
            if change.get("dest", "").startswith("world"):
                change["template"] = "Crate"
            cards = {"P": player(effect | change), "H": hazard(onDraw=steps(effect | change))}
            world = game_of(cards, pools={"pool": ["Idle"]}, threat="Zombie").world
            for name in cards:
                (line,) = rules_text(world, world.templates[name])
                assert line.rpartition(":")[2].strip()
                assert "{" not in line

    def test_scaled_progress_says_what_it_counts(self):
        world = game_of().world
        expected = "deal 1 progress, +1 per Spore in hand"
        assert rules_text(world, world.templates["Bloom"]) == [expected]


class TestShippedContent:
    def table(self, world_id, hand, **zones):
        return Table(hand, game=CardGame(shipped(), world_id), **zones)

    def cost(self, name):
        return shipped().record("card", name)["cost"]

    def rate(self, name):
        return shipped().record("keyword", name)["tax"]["costPer"]

    def destinys_denial(self):
        written = dict(
            k.partition(":")[::2] for k in shipped().record("card", "Destiny")["keywords"]
        )
        return int(written["Denial"] or 1)

    def test_a_spore_is_played_to_prune_it(self):
        price = shipped().record("card", "Spore")["energyCost"]
        table = self.table("overgrown-mall", ["Spore", "Explore", "Spore"], energy=price)
        assert changes(table, table.playing("Spore")) == {"hand", "energy"}
        assert (table.hand, table.energy) == (["Explore", "Spore"], 0)
        assert table.seen("CardPlayed", "card") == ["Spore"]
        table.refuses(table.playing("Spore"))
        text = rules_text(table.game.world, table.card("Spore").template)
        assert text == ["play to prune (leaves the run)"]

    @pytest.mark.parametrize(("spores", "planters"), [(0, 0), (2, 0), (0, 2), (2, 1)])
    def test_bloom_counts_spores_on_player_and_world_cards(self, spores, planters):
        effect = shipped().record("card", "Bloom")["effect"]
        expected = effect["base"] + effect["amount"] * (spores + planters)
        hand = [
            "The Walker",
            "Explore",
            "Bloom",
            *["Spore"] * spores,
            *["Burst Planter"] * planters,
        ]
        table = self.table("overgrown-mall", hand, draw=["Spore"], discard=["Spore"], energy=9)
        assert present_values(table.state, table.card("Bloom")) == [f"{expected} progress"]
        assert table.play("Bloom", on="The Walker").progress_this_turn == expected

    @pytest.mark.parametrize("carrier", ["Explore", "The Walker"])
    def test_anger_taxes_every_hazard_in_hand(self, carrier):
        table = self.table("questions", ["Door", "The Long Corridor", (carrier, {"Anger": 3})])
        assert self.rate("Anger") > 0
        assert table.costs() == [self.cost(n) + self.rate("Anger") for n in names(table.hazards())]

    def test_denial_taxes_only_its_own_card(self):
        table = self.table("questions", [("The Walker", {"Denial": 3}), "Door"])
        assert self.rate("Denial") > 0
        taxed = self.cost("The Walker") + 3 * self.rate("Denial")
        assert table.costs() == [taxed, self.cost("Door")]

    @pytest.mark.parametrize("count", [0, 1, 3])
    def test_denial_and_anger_stack_on_destiny(self, count):
        table = self.table("questions", ["Destiny", *[("The Walker", {"Anger": 2})] * count])
        taxes = self.destinys_denial() * self.rate("Denial") + count * self.rate("Anger")
        assert table.costs()[0] == self.cost("Destiny") + taxes

    def test_denial_and_anger_decay_but_destiny_keeps_its_own(self):
        hand = [("The Walker", {"Denial": 2, "Anger": 2}), "Destiny"]
        table = self.table("questions", hand, draw=["Explore"] * 9)
        left = [table.end_turn().card("The Walker").applied for _ in range(2)]
        assert left == [{"Denial": 1, "Anger": 1}, {}]
        assert table.card("Destiny").value("Denial") == self.destinys_denial()

    def test_clearing_destiny_exiles_and_does_not_win(self):
        amount = shipped().record("card", "Destiny")["onCleared"]["amount"]
        world = ["The Walker", *["The Long Corridor"] * (amount + 1)]
        table = self.table("questions", ["Destiny", "Explore"], world=world)
        table.state.progress = {1: table.costs()[0] - 1}
        table.play("Explore", on="Destiny")
        assert (table.world, table.status) == (["The Walker", "The Long Corridor"], "playing")
