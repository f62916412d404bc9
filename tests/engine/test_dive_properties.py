"""A host that reports anything at all, against a ledger that is kept apart from the engine."""

import json
import random
from collections import Counter
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dives import editable, shipped
from lorewright_engine import IllegalActionError
from lorewright_engine.dive import PORTAL, Dive
from lorewright_engine.dive.model_game import ModelGame

requirement = pytest.mark.requirement


def any_report(chance, dive):
    pick, run = chance.choice, dive.run
    if run is None and chance.random() < 0.8:
        kind = pick(["raid"] * 6 + ["tutorial", "sandbox"])
        start = 5 if kind == "sandbox" else 1
        return pick(
            [("retry",), ("begin",), ("begin", pick(["thornwood", "saltmarsh"]), start, kind)]
        )
    item = (run or dive.progress).last_item - chance.randrange(3)
    card = pick(run.offer) if run and run.offer else None
    tuning = pick(
        [
            {"dive.enabled": chance.random() < 0.8},
            {"dive.depthBonusPerFloor": chance.randrange(100) / 100},
            {"map.roundTime": chance.randint(30, 300)},
            {"dive.cardCount": chance.randint(0, 3)},
        ]
    )
    return pick(
        [
            *[("kill_guardian",), ("board", PORTAL), ("pick_card", card)] * 5,
            *[("pick_up", "Thing", chance.randrange(60), pick([None, None, "head", "hand"]))] * 3,
            *[("loot", chance.randrange(50), chance.randrange(3)), ("pocket", item)] * 2,
            *[(name, item) for name in ("unpocket", "drop", "equip", "wear")],
            ("unequip", "head"),
            ("hurt", chance.uniform(0, 130)),
            ("heal", chance.randrange(30)),
            ("pass_time", chance.uniform(0, 150)),
            ("board", pick(["near", "far", "reserve"])),
            ("retune", tuning),
            pick([("abandon",), ("retry",), ("find_key",), ("use_key",)]),
        ]
    )


def reports(seed, is_live, count=150):
    """Each accepted report, with the game before and after it, and its events."""
    bundle = editable()
    for tunable in bundle.kinds["tunable"].values() if is_live else ():
        tunable["mode"] = "live"
    chance, dive = random.Random(seed), Dive(bundle, seed=seed)
    for _ in range(count):
        before, (name, *arguments) = dive.copy(), any_report(chance, dive)
        try:
            events = getattr(dive, name)(*arguments)
        except IllegalActionError:
            assert (dive.run, dive.progress) == (before.run, before.progress)
        else:
            yield (name, *arguments), before, dive, events or []


def for_any_host(examples):
    return lambda test: settings(max_examples=examples)(
        given(seed=st.integers(0, 2**32), is_live=st.booleans())(test)
    )


def owned(progress):
    return Counter(item.id for item in (*progress.stash, *progress.loadout.values()))


@requirement("DIVE-5")
@for_any_host(40)
def test_the_checkpoint_never_falls_and_rises_only_by_banking(seed, is_live):
    for _, before, after, events in reports(seed, is_live):
        old, new = before.progress.checkpoints, after.progress.checkpoints
        assert all(new[biome] >= reached for biome, reached in old.items())
        assert old == new or events[-1]["outcome"] != "died"


@requirement("DIVE-3", "DIVE-7", "DIVE-8")
@for_any_host(60)
def test_all_that_is_found_is_banked_once_at_most_and_only_the_pocket_survives(seed, is_live):
    gold, blueprints, found, pocket = 0, 0, {}, set()
    for report, before, after, events in reports(seed, is_live):
        for event in events:
            if event["kind"] == "Looted":
                gold, blueprints = gold + report[1], blueprints + report[2]
            elif event["kind"] == "PickedUp":
                assert event["item"] not in found and event["item"] not in owned(after.progress)
                found[event["item"]] = report[2:]
            elif event["kind"] == "ItemMoved":
                (pocket.add if event["to"] == "pocket" else pocket.discard)(event["item"])
                if event["to"] == "ground":
                    del found[event["item"]]
        gains = (0, 0, Counter())
        if before.run and not after.run:
            run, has_died = before.run, after.result.outcome == "died"
            each = Fraction(str(run.tuning["dive.depthBonusPerFloor"]))
            each += Fraction(run.cards.count("scav"), 10)
            factor = 1 + run.descents * each if run.is_dive and not has_died else 1
            if has_died:
                gold, blueprints, found = 0, 0, {item: found[item] for item in pocket}
                assert not run.is_dive or after.result.lost_value == before.readout().at_risk
            sales = [value for value, slot in found.values() if slot is None]
            paid = [
                floor(amount * factor + Fraction(1, 2)) for amount in (blueprints, gold, *sales)
            ]
            gains = sum(paid[1:]), paid[0], Counter(i for i, (_, slot) in found.items() if slot)
            gold, blueprints, found, pocket = 0, 0, {}, set()
        old, new = before.progress, after.progress
        assert (new.gold - old.gold, new.blueprints - old.blueprints) == gains[:2]
        assert owned(new) == owned(old) + gains[2]


@requirement("DIVE-6")
@for_any_host(20)
def test_a_dive_always_has_a_way_to_bank(seed, is_live):
    for _, _, after, _ in reports(seed, is_live):
        if after.readout() and not after.offer():
            assert any(each.is_open and each.banks for each in after.exits())


@requirement("DIVE-18")
@for_any_host(12)
def test_a_save_round_trips_and_a_resumed_game_goes_on_the_same(seed, is_live):
    for (name, *arguments), before, after, events in reports(seed, is_live, 100):
        assert Dive(after.rules, json.dumps(after.save())).progress == after.progress
        resumed = Dive.resume(before.rules, json.dumps(before.suspend()))
        assert (getattr(resumed, name)(*arguments) or []) == events
        assert resumed.suspend() == after.suspend()


def test_the_random_host_reaches_every_ending():
    results = [after.result for seed in range(12) for _, _, after, _ in reports(seed, True)]
    endings = {(each.outcome, each.was_dive) for each in results if each}
    assert len(endings) == 6
    assert any(each and each.outcome == "died" and each.items for each in results)


@pytest.mark.parametrize("setup", [{}, {"tuning": {"dive.enabled": False}, "floor": 2}])
def test_on_the_model_each_legal_action_works_from_json_and_from_a_save(setup):
    game, chance = ModelGame(shipped(), "the-dive", "saltmarsh", **setup), random.Random(1)
    state, _ = game.start(5)
    for _ in range(400):
        action = chance.choice(list(game.legal_actions(state)))
        loaded = game.load(json.loads(json.dumps(game.save(state))))
        assert game.step(loaded, game.action_as_json(action)) == game.step(state, action)
        assert game.save(loaded) == game.save(state)
    assert state.dive.progress.runs > 20
