"""The rules of a run, as a host sees them."""

import re
from fractions import Fraction
from math import floor, inf, nan

import pytest

import lorewright_engine
from dives import begun, descend, editable, find, kinds, shipped, take_portal
from lorewright_engine import BundleError, IllegalActionError
from lorewright_engine.dive import PORTAL, Dive, text
from support import REPOSITORY

requirement = pytest.mark.requirement
OLDER = [{"tuning": {"dive.enabled": False}}, {"kind": "tutorial"}, {"kind": "sandbox"}]


def open_exits(dive):
    return [each.id for each in dive.exits() if each.is_open]


@requirement("DIVE-1")
def test_a_descent_banks_nothing_and_carries_all_that_the_player_has():
    dive = begun()
    before = dive.save()
    dive.loot(gold=30, blueprints=1)
    dive.pocket(find(dive, "Ring", 40))
    dive.equip(find(dive, "Axe", 60, "weapon"))
    find(dive, "Cup", 10)
    dive.hurt(35)
    dive.use("potions")
    dive.gain("cells", 2)
    dive.kill(3)
    dive.open_chest()
    assert kinds(take_portal(dive)) == ["Descended", "CardsOffered"]
    assert dive.pick_card(None) == [{"kind": "FloorStarted", "floor": 2, "isBoss": False}]
    run = dive.run
    assert (dive.result, dive.save()) == (None, before)
    assert (run.gold, run.blueprints, run.health, run.kills, run.chests) == (30, 1, 65, 4, 1)
    held = [*run.bag, *run.pocket, dive.loadout()["weapon"]]
    assert [item.name for item in held] == ["Cup", "Ring", "Axe"]
    assert run.consumables == {"potions": 1, "cells": 3}
    assert (dive.readout().descents, dive.readout().multiplier) == (1, 1.25)


@requirement("DIVE-2")
def test_a_descent_resets_the_pads_the_guardian_the_key_and_the_clock():
    dive = begun(floor=2)
    dive.find_key()
    dive.pass_time(500)
    assert take_portal(dive)[0]["lostKey"]
    dive.pick_card(None)
    assert (dive.time_left(), open_exits(dive)) == (180, ["near", "far", "reserve"])
    with pytest.raises(IllegalActionError, match="no key"):
        dive.use_key()
    assert "ClockRanOut" in kinds(dive.pass_time(180))


@requirement("DIVE-3")
def test_a_safe_exit_sells_valuables_stashes_gear_and_secures_the_floor():
    dive = begun()
    dive.loot(gold=100, blueprints=4)
    find(dive, "Cup", 20)
    find(dive, "Boots", 30, "feet")
    dive.pocket(find(dive, "Ring", 40))
    dive.equip(find(dive, "Axe", 60, "weapon"))
    descend(dive)
    assert dive.checkpoint() == 1
    dive.board("near")
    progress = dive.progress
    assert (progress.gold, progress.blueprints) == (125 + 25 + 50, 5)
    assert ([item.name for item in progress.stash], progress.loadout) == (["Boots", "Axe"], {})
    assert (dive.run, dive.result.value) == (None, 200 + 5 * 25 + 90)
    assert text.note(dive.rules, dive.result).startswith("Floor 2 secured")
    assert dive.checkpoint() == 2
    with pytest.raises(IllegalActionError, match="floor 1 to 2"):
        dive.begin(floor=3)
    dive.begin(floor=1)
    dive.board("near")
    assert dive.checkpoint() == 2


@requirement("DIVE-3")
def test_gear_that_is_put_on_never_displaces_saved_gear():
    dive = begun()
    old = find(dive, "Knife", 5, "weapon")
    dive.board("near")
    dive.wear(old)
    dive.begin()
    dive.equip(find(dive, "Axe", 60, "weapon"))
    dive.equip(find(dive, "Maul", 70, "weapon"))
    assert (dive.loadout()["weapon"].name, dive.run.bag[0].name) == ("Maul", "Axe")
    dive.hurt(100)
    assert (dive.loadout()["weapon"].name, dive.progress.stash) == ("Knife", [])
    assert (dive.result.lost_items, dive.result.lost_value) == (2, 130)


@requirement("DIVE-4")
def test_the_boss_can_be_walked_away_from():
    dive = begun(floor=5)
    dive.loot(gold=10)
    with pytest.raises(IllegalActionError, match="Briar King"):
        dive.board(PORTAL)
    dive.board("far")
    assert (dive.progress.gold, dive.progress.cleared, dive.checkpoint("saltmarsh")) == (10, [], 0)
    with pytest.raises(IllegalActionError, match="locked"):
        dive.begin("saltmarsh")


@requirement("DIVE-4")
@pytest.mark.parametrize("tuning", [{}, {"dive.enabled": False}])
def test_the_boss_floors_portal_banks_and_unlocks_the_next_biome_once(tuning):
    dive = begun(floor=5, tuning=tuning)
    dive.loot(gold=10)
    assert kinds(take_portal(dive)) == ["RunEnded"]
    assert (dive.result.outcome, dive.result.unlocked) == ("cleared", "saltmarsh")
    assert (dive.progress.gold, dive.progress.biome, dive.checkpoint()) == (10, "saltmarsh", 1)
    dive.progress.checkpoints["saltmarsh"] = 3
    dive.begin("thornwood")
    take_portal(dive)
    assert (dive.result.floor, dive.result.unlocked, dive.checkpoint("saltmarsh")) == (5, None, 3)
    assert dive.progress.cleared == ["thornwood"]


@requirement("DIVE-4")
def test_the_last_biome_unlocks_nothing():
    take_portal(dive := begun(floor=5, biome="kilns"))
    assert text.note(dive.rules, dive.result) == "The Kilns cleared."


@requirement("DIVE-5", "DIVE-10", "CF-107")
def test_death_loses_the_haul_and_the_retry_starts_at_the_checkpoint():
    dive = begun()
    dive.loot(gold=100)
    find(dive, "Cup", 20)
    dive.pocket(find(dive, "Ring", 40))
    descend(dive, times=2)
    dive.use("potions")
    assert kinds(dive.hurt(999)) == ["Hurt", "RunEnded"]
    assert (dive.progress.gold, dive.checkpoint()) == (40, 1)
    assert text.summary(dive.result) == "Lost at depth 2: 1 item, 200 value. Win it back."
    assert text.retry_label(dive.result) == "Dive Again"
    dive.retry()
    run = dive.run
    assert (run.floor, run.descents, run.health, run.bag, run.pocket) == (1, 0, 100, [], [])
    assert run.consumables["potions"] == 2


@requirement("DIVE-5")
def test_a_retry_starts_at_the_checkpoint_even_if_the_dive_began_above_it():
    dive = begun(floor=3)
    dive.abandon()
    dive.begin(floor=1)
    for _ in range(1000):
        dive.hurt(0.1)
    dive.retry()
    assert dive.run.floor == 3


@requirement("DIVE-6", "CF-106")
def test_the_clock_shuts_pads_and_never_the_reserve_and_never_kills():
    dive = begun(floor=2)
    dive.kill_guardian()
    assert dive.pass_time(89.5) == []
    assert [each.closes_in for each in dive.exits()] == [0.5, 54.5, None, None]
    assert dive.pass_time(0.5) == [{"kind": "PadClosed", "pad": "near"}]
    events = [event for _ in range(200 * 60) for event in dive.pass_time(1 / 60)]
    assert kinds(events) == ["PadClosed", "ClockRanOut"]
    assert (dive.time_left(), open_exits(dive)) == (0, ["reserve", PORTAL])
    with pytest.raises(IllegalActionError, match="has closed"):
        dive.board("near")
    assert dive.board("reserve")[0]["outcome"] == "banked"


@requirement("DIVE-6")
def test_the_first_floor_has_no_clock():
    dive = begun()
    assert (dive.pass_time(10_000), dive.time_left(), len(open_exits(dive))) == ([], None, 3)


@requirement("DIVE-7")
def test_the_bonus_counts_descents_and_not_the_floor():
    deep, long = begun(floor=4), begun()
    descend(long, times=3)
    for dive in (deep, long):
        dive.loot(gold=100)
        dive.board("near")
    assert (deep.progress.gold, long.progress.gold) == (100, 175)


@requirement("DIVE-7")
@pytest.mark.parametrize("bonus", ["0.25", "0.15", "0.05", "0.35", "0.005"])
def test_halves_round_up_where_floating_point_or_even_rounding_would_not(bonus):
    dive = begun(tuning={"dive.depthBonusPerFloor": float(bonus)})
    descend(dive)
    for gold in range(1, 301):
        dive.loot(gold=1)
        assert dive.bank_value() == floor(gold * (1 + Fraction(bonus)) + Fraction(1, 2))


@requirement("DIVE-7", "DIVE-8", "CF-104", "CF-105")
def test_the_readout_and_the_result_multiply_currency_alone_as_the_save_does():
    dive = begun()
    assert text.readout_line(dive.readout()) == "0 at risk, depth 0, x1.00"
    find(dive, "Axe", 100, "weapon")
    assert dive.readout().at_risk == 100
    cup = find(dive, "Cup", 10)
    dive.loot(gold=2, blueprints=2)
    assert dive.readout().at_risk == 162
    descend(dive)
    assert text.readout_line(dive.readout()) == f"{100 + 13 + 3 + 75} at risk, depth 1, x1.25"
    dive.pocket(cup)
    assert dive.readout()[:2] == (181, 191)
    dive.board("near")
    assert (dive.result.value, dive.progress.gold, dive.progress.stash[0].value) == (191, 16, 100)


@requirement("DIVE-9")
def test_the_haul_that_tempts_a_rival_grows_with_each_descent():
    dive, early = begun(biome="saltmarsh"), begun()
    for each in (dive, early) * 4:
        assert not each.tempts_rival(near_open_exit=True)
        find(each, "Cup", 1)
    assert (dive.tempts_rival(True), dive.tempts_rival(False)) == (True, False)
    assert not early.tempts_rival(True)
    descend(dive, times=2)
    assert (dive.rival_threshold(), dive.tempts_rival(True)) == (10, False)
    dive.hurt(75)
    assert not dive.tempts_rival(False)
    dive.hurt(1)
    assert dive.tempts_rival(False)


@requirement("DIVE-10")
def test_a_dives_summary_and_its_coach_line():
    dive = Dive(shipped())
    assert not dive.begin(kind="tutorial")[0]["isFirst"]
    dive.abandon()
    assert dive.begin()[0]["isFirst"]
    dive.loot(gold=1000)
    descend(dive, times=2)
    dive.board("near")
    assert text.summary(dive.result) == (
        "Dive: 3 floors, depth bonus x1.50, banked 1,500 value, 2 kills."
    )
    assert not dive.retry()[0]["isFirst"]


@requirement("DIVE-13", "DIVE-10")
@pytest.mark.parametrize("how", OLDER)
def test_under_the_older_rules_the_portal_banks_and_the_clock_kills(how):
    dive = begun(floor=2, **how)
    dive.loot(gold=10)
    assert (dive.readout(), kinds(take_portal(dive))) == (None, ["RunEnded"])
    assert text.summary(dive.result) == "Banked: 0 items, 10 value, 1 kill."
    assert (dive.progress.gold, dive.checkpoint()) == (10, 2 if "kind" in how else 3)
    dive.begin(floor=2, kind=how.get("kind", "raid"))
    find(dive, "Cup", 7)
    assert "RunEnded" not in kinds(dive.pass_time(179.9))
    assert dive.pass_time(0.1)[-1]["cause"] == "clock"
    assert text.summary(dive.result) == "Lost this raid: 1 item, 7 value, 0 kills."
    assert (text.retry_label(dive.result), dive.retry()[1]["floor"]) == ("Raid Again", 2)


@requirement("DIVE-13")
def test_under_the_older_rules_the_reserve_shuts_once_the_portal_is_open():
    dive = begun(floor=2, **OLDER[0])
    dive.pass_time(10)
    assert dive.exits()[2].closes_in is None
    dive.kill_guardian()
    assert dive.pass_time(45) == [{"kind": "PadClosed", "pad": "reserve"}]
    dive.board("near")
    assert dive.checkpoint() == 2


@requirement("DIVE-13")
def test_a_sandbox_starts_anywhere_and_unlocks_nothing():
    dive = Dive(shipped())
    dive.begin("saltmarsh", 5, "sandbox")
    take_portal(dive)
    assert (dive.progress.checkpoints, dive.progress.cleared) == ({"thornwood": 1}, [])


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        *((name, [bad]) for name in ("hurt", "heal", "pass_time") for bad in (-1, nan, inf, "3")),
        *((name, [1, bad]) for name in ("loot",) for bad in (-1, 0.5, True, None)),
        ("pick_up", ["", 1]),
        ("pick_up", ["Cup", 1, 5]),
        *((name, [99]) for name in ("pocket", "unpocket", "drop", "equip", "unequip", "wear")),
        ("equip", [1]),
        ("use", ["bombs"]),
        ("board", ["window"]),
        ("pick_card", ["hide"]),
        ("begin", []),
        ("retry", []),
    ],
)
def test_a_report_that_cannot_be_true_is_refused_and_changes_nothing(method, arguments):
    dive = begun(floor=2)
    find(dive, "Cup", 5)
    before = dive.suspend()
    with pytest.raises(IllegalActionError):
        getattr(dive, method)(*arguments)
    assert dive.suspend() == before


def test_a_bundle_that_the_engine_cannot_use_is_refused():
    bundle = editable()
    del bundle.kinds["tunable"]["map.roundTime"]
    with pytest.raises(BundleError, match=r"map\.roundTime"):
        Dive(bundle)
    with pytest.raises(BundleError, match="newer"):
        Dive(lorewright_engine.Bundle(bundle.root, {"dive": 2}, bundle.kinds, {}))


def test_the_manuals_example_prints_what_it_says(monkeypatch, capsys):
    page = (REPOSITORY / "docs/dive-host.md").read_text(encoding="utf-8")
    code, printed = re.findall(r"^```\w+\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    monkeypatch.setattr(lorewright_engine, "load_bundle", lambda _: shipped())
    exec(code, {})
    assert capsys.readouterr().out == printed
    public = [name for name in dir(Dive) if not name.startswith("_")]
    assert [name for name in public if f"{name}(" not in page] == []
