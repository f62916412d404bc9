from collections import Counter

import pytest

from card_positions import HEAL, HURT, SEEDS, changes, holding
from card_tables import (
    HOOKS,
    STOCKED,
    Table,
    apply,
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
from lorewright_engine.cards import moves


class TestEffects:
    @pytest.mark.requirement("REQ-MALL-1", "REQ-MALL-26")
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

    @pytest.mark.requirement("REQ-MALL-2", "REQ-MALL-4", "REQ-MALL-26")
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

    @pytest.mark.requirement("REQ-MALL-5", "REQ-MALL-26")
    def test_scaled_progress_counts_its_target(self):
        table = Table(["Burst Planter", "Bloom"]).play("Bloom", on="Burst Planter")
        assert (table.progress_this_turn, table.hand) == (2, [])

    @pytest.mark.requirement("REQ-MALL-5", "REQ-MALL-26")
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

    @pytest.mark.requirement("REQ-MALL-9")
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

    def test_a_random_card_is_picked_by_rarity_then_evenly(self, monkeypatch):
        weights = {"common": 80, "uncommon": 40, "rare": 20, "legendary": 10, "signature": 160}
        cards = {name: player(rarity=name) for name in weights}
        effect = steps(*[do("GainRandomCard", setId="pool", setName="Pool")] * 3100)
        monkeypatch.setattr(moves, "MOST_EFFORT_IN_AN_ACTION", 3100**2)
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
