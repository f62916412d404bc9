import pytest

from card_positions import HEAL, HURT, SEEDS, WIN, firing, holding, position
from card_tables import (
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
    steps,
    strip,
    sweep,
)
from lorewright_engine.cards import moves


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

    @pytest.mark.parametrize(
        "effect",
        [steps(*[HEAL] * 30), sweep(1), apply("Denial", 1, "hand")],
        ids=lambda e: e["kind"],
    )
    def test_an_action_stops_when_its_effort_is_spent(self, monkeypatch, effect):
        """The game has 30 cards, so it can afford ten steps."""
        monkeypatch.setattr(moves, "MOST_EFFORT_IN_AN_ACTION", 300)
        table = Table(["It", "It", *["A"] * 28], {"It": player(effect), "A": hazard()})
        for _ in range(2):
            kinds = [each["kind"] for each in table.play("It").events]
            assert len(kinds[kinds.index("CardPlayed") + 1 : kinds.index("EffectsSkipped")]) == 10
            assert kinds[-1] == "EffectsSkipped"

    def test_many_hooks_side_by_side_are_not_taken_for_a_deep_chain(self):
        count = 2 * moves.MOST_NESTED_EFFECTS
        table = holding(sweep(1), ["A"] * count, {"A": hazard(onPartialClear=HEAL)})
        assert table.play("It").hp == 10 + count


def test_a_discard_that_leaves_nothing_to_destroy_does_not_hold_up_the_list_of_plays():
    effect = steps(
        do("ReturnPlayerDiscardToTop", min=20, max=20),
        do("DiscardThenDraw", player=1),
        do("DestroyCardInHand", min=1, max=1),
    )
    cards = {"It": player(effect), "Kept": player(canDestroy=False)}
    table = Table(["It", "Idle", "Kept"], cards, discard=["Idle"] * 20)
    first = next(table.game.legal_actions(table.state))
    assert (first.destroy_ids, first.discard_id) == ((2,), 3)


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

    @pytest.mark.requirement("REQ-W13-9")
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

    @pytest.mark.requirement("REQ-MALL-5")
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


def test_a_hazard_that_fades_into_reach_of_its_progress_is_cleared():
    cards = {"Shy": hazard(2), "Herald": hazard(9)}
    game = game_of(cards, onEndOfTurnPassive=sweep(2))
    table = Table([("Shy", {"Denial": 1})], game=game, draw=["Idle"] * 6, world=["Herald"] * 3)
    table.game.step(table.state, {"kind": "EndTurn"})
    assert "Shy" not in names(table.state.hand)
