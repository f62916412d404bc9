import json
from contextlib import suppress

import pytest

from dives import begun, descend, editable, find, shipped, take_portal
from lorewright.values import copy_value, value_at, walk
from lorewright_engine import IllegalActionError, SaveError
from lorewright_engine.dive import Dive, Item, Rules, TuningError

pytestmark = pytest.mark.requirement("DIVE-18")


@pytest.fixture
def dive():
    """In the middle of its second run, with something in every part."""
    dive = begun()
    find(dive, "Boots", 5, "feet")
    axe = find(dive, "Äxe", 9, "weapon")
    dive.loot(gold=12, blueprints=1)
    descend(dive)
    dive.board("near")
    dive.wear(axe)
    dive.retry()
    dive.retune({"map.roundTime": 90})
    dive.pocket(find(dive, "Ring", 9))
    dive.equip(find(dive, "Hat", 3, "head"))
    find(dive, "Cup", 2)
    take_portal(dive)
    dive.pick_card(dive.run.offer[1])
    dive.pass_time(50.5)
    return dive


def test_the_first_version_of_the_save_is_as_documented(dive):
    assert dive.save() == {
        "format": "dive-save",
        "version": 1,
        "biome": "thornwood",
        "checkpoints": {"thornwood": 2},
        "cleared": [],
        "stash": [{"id": 1, "name": "Boots", "value": 5, "slot": "feet"}],
        "loadout": {"weapon": {"id": 2, "name": "Äxe", "value": 9, "slot": "weapon"}},
        "gold": 15,
        "blueprints": 1,
        "runs": 1,
        "dives": 1,
        "lastItem": 2,
    }


def test_a_save_is_read_however_its_text_was_stored(dive):
    written = json.dumps(dive.save(), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    encoded = [written.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16")]
    for stored in (written, "\ufeff" + written, json.loads(written, parse_int=float), *encoded):
        assert json.dumps(Dive(shipped(), stored).save()) == json.dumps(dive.save())


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"version": 2, "gold": "new"}, "version 2, and this engine reads up to 1"),
        ({"version": None}, "'version'"),
        ({"format": "other"}, "not a save of the Dive"),
        ({"format": "dive-suspended"}, "it is a suspended game"),
        ({"gold": -1}, "the 'gold' of the save cannot be -1"),
        ({"checkpoints": {"thornwood": 0}}, "'checkpoints'"),
        ({"stash": [{"id": 1}]}, "an item lacks 'name'"),
        ({"stash": [{"id": 2, "name": "A", "value": 1, "slot": "weapon"}]}, "one item twice"),
        ({"lastItem": 1}, "cannot have found"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_with_the_cause(dive, change, phrase):
    with pytest.raises(SaveError, match=phrase):
        Dive(shipped(), dive.save() | change)


@pytest.mark.parametrize(
    "stored", ["", '{"format": "dive-sa', b"\xff\xfe\x00", "[" * 100_000, [], 0]
)
def test_what_is_no_save_at_all_is_never_taken_for_a_new_game(stored):
    with pytest.raises(SaveError, match=r"not JSON|not a save"):
        Dive(shipped(), stored)


def test_a_save_outlives_changes_to_the_biomes():
    take_portal(dive := begun(floor=5))
    bundle = editable()
    biomes = bundle.kinds["biome"]
    del biomes["saltmarsh"], biomes["thornwood"]["floors"][2:]
    later = Dive(bundle, dive.save())
    assert (later.checkpoint("thornwood"), later.checkpoint("kilns")) == (2, 1)
    assert later.begin()[1] == {"kind": "FloorStarted", "floor": 2, "isBoss": True}
    later.board("near")
    assert later.save()["checkpoints"] == {"thornwood": 5, "saltmarsh": 1, "kilns": 1}


def test_a_suspended_run_whose_content_has_gone_is_refused_and_its_save_is_not(dive):
    bundle, suspended = editable(), dive.suspend()
    del bundle.kinds["upgrade"][dive.run.cards[0]]
    with pytest.raises(SaveError, match="no card"):
        Dive.resume(bundle, suspended)
    assert Dive(bundle, suspended["save"]).progress == dive.progress


def test_a_suspended_run_survives_a_lower_maximum_or_a_new_stat(dive):
    bundle = editable()
    bundle.kinds["stat"]["luck"] = {"base": 3, "whole": True}
    bundle.kinds["stat"]["maxhp"]["base"] = 10
    resumed = Dive.resume(bundle, dive.suspend())
    assert (resumed.stat("luck"), resumed.run.health) == (3, 100)


@pytest.mark.parametrize("has_ended", [False, True])
def test_any_one_damaged_value_is_refused_or_plays_on(dive, has_ended):
    if has_ended:
        dive.abandon()
    whole, rules, refused = dive.suspend(), Rules(shipped()), 0
    for path, _ in list(walk(whole))[1:]:
        for wrong in (None, -1, 99, "x", [], {}, float("inf")):
            damaged = copy_value(whole)
            value_at(damaged, path[:-1])[path[-1]] = wrong
            try:
                resumed = Dive.resume(rules, damaged)
            except SaveError:
                refused += 1
                continue
            with suppress(IllegalActionError):
                if not resumed.run:
                    resumed.retry()
                resumed.pass_time(10)
                descend(resumed)
                resumed.board("reserve")
            Dive.resume(rules, json.dumps(resumed.suspend(), allow_nan=False))
    assert refused > 200


@pytest.mark.parametrize(
    ("part", "value", "cause"),
    [
        ("gold", -5, "'gold' of the save cannot be -5"),
        ("gold", 0.5, "cannot be 0.5"),
        ("blueprints", float("nan"), "cannot be nan"),
        ("stash", ["Boots"], "an item is not a map"),
        ("stash", [Item(99, "Boots", 5, "feet")], "cannot have found"),
    ],
)
def test_progress_that_would_not_load_is_not_saved(dive, part, value, cause):
    setattr(dive.progress, part, value)
    for write in (dive.save, dive.suspend):
        with pytest.raises(SaveError, match=f"^this progress cannot be saved: .*{cause}"):
            write()


def test_a_shop_can_sell_gear(dive):
    dive.abandon()
    dive.progress.last_item += 1
    dive.progress.stash.append(Item(dive.progress.last_item, "Cap", 5, "head"))
    assert Dive(shipped(), dive.save()).progress == dive.progress


def test_a_wrong_name_or_argument_is_explained(dive):
    with pytest.raises(IllegalActionError, match=r"no stat 'crti'; there are .*crit"):
        dive.stat("crti")
    with pytest.raises(TuningError, match="no tunable 'x'"):
        dive.tuned("x")
    with pytest.raises(TuningError, match="by name, or a bundle"):
        dive.retune("build/bundle")
    with pytest.raises(TypeError, match="load_bundle"):
        Dive("build/bundle")
    with pytest.raises(TypeError, match="seed"):
        Dive(shipped(), seed="7")
