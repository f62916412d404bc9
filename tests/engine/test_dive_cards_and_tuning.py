import pytest

from dives import begun, descend, editable, find, kinds, shipped, take_portal, with_only
from lorewright_engine import IllegalActionError
from lorewright_engine.chance import Chance
from lorewright_engine.dive import TuningError
from lorewright_engine.dive.tuning import ENGINE_READS

requirement = pytest.mark.requirement
BONUS = "dive.depthBonusPerFloor"


def offered(damage=0, **how):
    dive = begun(**how)
    dive.hurt(damage)
    take_portal(dive)
    return dive.run.offer


@requirement("DIVE-11")
def test_a_descent_offers_a_card_of_each_category_and_pauses_until_one_is_picked():
    dive = begun(floor=2)
    take_portal(dive)
    assert [card.category for card in dive.offer()] == ["body", "edge", "greed"]
    assert (dive.pass_time(999), dive.exits(), dive.run.floor) == ([], [], 2)
    with pytest.raises(IllegalActionError, match="paused"):
        dive.hurt(1)
    with pytest.raises(IllegalActionError, match="not on offer"):
        dive.pick_card(next(card for card in dive.rules.cards if card not in dive.run.offer))
    dive.pick_card(dive.run.offer[1])
    assert (dive.offer(), dive.run.floor, dive.time_left()) == ([], 3, 180)


@requirement("DIVE-11")
def test_offers_follow_the_documented_generator_and_reach_all_nine_cards():
    table = [["patch", "hide", "blood"], ["sharp", "quick", "steady"], ["pocket", "scav", "magnet"]]
    seen = set()
    for seed in range(20):
        chance = Chance(seed)
        assert offered(seed=seed) == [cards[chance.below(3)] for cards in table]
        seen.update(offered(seed=seed))
    assert seen == set(shipped().records("upgrade"))


@requirement("DIVE-11")
def test_patch_up_is_forced_below_the_threshold_and_not_at_it():
    for seed in range(12):
        assert offered(60, seed=seed) == offered(0, seed=seed)
        assert offered(60.5, seed=seed) == ["patch", *offered(0, seed=seed)[1:]]
    seven = {"dive.healCardHpFrac": 0.07}
    assert {offered(93, seed=seed, tuning=seven)[0] for seed in range(12)} != {"patch"}


@requirement("DIVE-11")
def test_the_card_count_cuts_the_offer_and_none_does_not_pause():
    assert offered(70, tuning={"dive.cardCount": 1}) == ["patch"]
    assert kinds(take_portal(begun(tuning={"dive.cardCount": 0}))) == ["Descended", "FloorStarted"]


@requirement("DIVE-12", "CF-101")
def test_patch_up_heals_once_and_not_again_on_later_floors():
    dive = begun()
    dive.hurt(95)
    descend(dive, "patch")
    assert dive.run.health == 50
    descend(dive, times=2)
    assert dive.run.health == 50


@requirement("DIVE-12", "CF-102")
def test_thick_hides_health_is_granted_once_and_is_never_clamped_away():
    dive = begun(with_only("hide"))
    descend(dive, "hide")
    dive.hurt(5)
    descend(dive)
    assert (dive.run.health, dive.run.max_health) == (115, 120)
    dive.hurt(60)
    descend(dive)
    assert dive.run.health == 55
    descend(dive, "hide")
    assert (dive.run.health, dive.run.max_health) == (79, 144)


@requirement("DIVE-12")
def test_patch_up_is_a_share_of_the_raised_maximum_and_stops_there():
    dive = begun(with_only("hide", "patch"))
    dive.run.stats["maxhp"], dive.run.health = 110, 10
    descend(dive, "patch")
    assert dive.run.health == 10 + 50
    dive.retune({"dive.healCardHpFrac": 1, "dive.cardHealFrac": 1})
    descend(dive, "patch")
    assert dive.run.health == 110


@requirement("DIVE-12")
@pytest.mark.parametrize(
    ("card", "stat", "twice"),
    [
        ("hide", "maxhp", 144),
        ("blood", "critHeal", 0.24),
        ("sharp", "crit", 50),
        ("quick", "dashCdMul", 0.64),
        ("steady", "atkSpeedMul", 1.44),
        ("pocket", "safeSlots", 3),
        ("scav", "depthBonusAdd", 0.2),
        ("magnet", "magnetMul", 1.96),
    ],
)
def test_a_card_stacks_lasts_for_the_run_and_leaves_no_mark_on_the_save(card, stat, twice):
    dive, plain = begun(with_only(card)), begun()
    base = dive.stat(stat)
    descend(dive, card, times=2)
    descend(dive)
    assert dive.run.stats == {**dive.rules.base_stats, stat: twice}
    descend(plain, times=3)
    for each in (dive, plain):
        each.board("near")
    assert dive.save() == plain.save()
    dive.retry()
    assert (dive.stat(stat), dive.run.cards) == (base, [])


@requirement("DIVE-7")
def test_scavenger_raises_the_bonus_of_every_descent():
    dive = begun(with_only("scav"))
    descend(dive)
    descend(dive, "scav")
    assert dive.readout().multiplier == 1.7


@requirement("DIVE-5")
def test_deep_pockets_keeps_a_second_item_and_a_full_pocket_gives_up_its_cheapest():
    dive = begun(with_only("pocket"))
    descend(dive, "pocket")
    for name, value in (("Ring", 9), ("Cup", 3), ("Gem", 5)):
        dive.pocket(find(dive, name, value))
    assert [item.name for item in dive.run.bag] == ["Cup"]
    dive.hurt(100)
    assert dive.progress.gold == 14


def test_cards_that_take_things_away_cannot_break_a_run():
    bundle = with_only("sharp")
    bundle.kinds["upgrade"]["sharp"]["effects"] = [
        {"kind": "MultiplyStat", "stat": "maxhp", "factor": 0},
        {"kind": "AddStat", "stat": "safeSlots", "amount": -5},
        {"kind": "AddStat", "stat": "depthBonusAdd", "amount": -5},
    ]
    dive = begun(bundle)
    dive.pocket(find(dive, "Ring", 9))
    descend(dive, "sharp")
    assert (dive.run.health, dive.run.pocket, len(dive.run.bag)) == (1, [], 1)
    assert dive.readout() == (0, 0, 1, 0)


@requirement("DIVE-15", "CF-108")
def test_new_tuning_applies_at_once_on_the_next_floor_or_on_the_next_run():
    dive = begun(floor=2)
    dive.loot(gold=100)
    descend(dive)
    events = dive.retune({BONUS: 0.5, "map.roundTime": 60, "dive.enabled": False})
    assert [event["applies"] for event in events] == ["now", "nextFloor", "nextRun"]
    assert (dive.readout().at_risk, dive.time_left()) == (150, 180)
    descend(dive)
    assert (dive.time_left(), dive.tuned("dive.enabled")) == (60, True)
    assert "RunEnded" not in kinds(dive.pass_time(60))
    dive.board("reserve")
    assert not dive.retry()[0]["isDive"]


@requirement("DIVE-15")
def test_the_mode_is_the_contents_and_a_fresh_bundle_retunes():
    bundle = editable()
    bundle.kinds["tunable"][BONUS]["mode"] = "reload"
    bundle.kinds["tunable"]["map.roundTime"]["mode"] = "live"
    dive = begun(bundle, floor=2)
    bundle.kinds["tunable"][BONUS]["value"] = 1
    bundle.kinds["tunable"]["map.roundTime"]["value"] = 40
    assert [event["name"] for event in dive.retune(bundle)] == [BONUS, "map.roundTime"]
    assert dive.pass_time(20) == [{"kind": "PadClosed", "pad": "near"}]
    descend(dive)
    assert dive.readout().multiplier == 1.25


@requirement("DIVE-6", "DIVE-15")
def test_a_raid_that_is_retuned_into_a_dive_gets_its_reserve_pad_back():
    bundle = editable()
    bundle.kinds["tunable"]["dive.enabled"] |= {"mode": "live", "value": False}
    dive = begun(bundle, floor=2)
    dive.kill_guardian()
    dive.pass_time(170)
    dive.retune({"dive.enabled": True})
    assert [each.id for each in dive.exits() if each.is_open] == ["reserve", "portal"]


@requirement("DIVE-14")
@pytest.mark.parametrize(
    "change",
    [
        {BONUS: 3},
        {BONUS: True},
        {BONUS: float("nan")},
        {"dive.cardCount": 1.5},
        {"dive.enabled": 1},
        {"x": 1},
    ],
)
def test_tuning_that_does_not_fit_is_refused_whole(change):
    dive = begun()
    with pytest.raises(TuningError, match=next(iter(change))):
        dive.retune({"dive.cardHealFrac": 0.9, **change})
    assert dive.run.tuning == dive.rules.tuning


@requirement("DIVE-16")
def test_the_engine_reads_exactly_the_tunables_that_it_says():
    read = set()

    class Watched(dict):
        def __getitem__(self, name):
            read.add(name)
            return super().__getitem__(name)

    for kind in ("raid", "tutorial"):
        dive = begun(floor=2, biome="saltmarsh", kind=kind)
        dive.run.tuning = Watched(dive.run.tuning)
        dive.tempts_rival(True)
        dive.hurt(70)
        dive.kill_guardian()
        dive.pass_time(1)
        dive.readout()
        dive.board("portal")
        if dive.run:
            dive.pick_card("patch")
    assert read == set(ENGINE_READS)
