"""A quick run, on one seed. For a long one, which prints its figures:

LOREWRIGHT_FUZZ_ROUNDS=1000 LOREWRIGHT_FUZZ_SEED=7 pytest tests/promise
"""

import os
import random
import sys

import pytest

from lorewright.project.installed import load_pack
from promise.aimed import AIMED, beat, level
from promise.hunting import Hunt
from promise.notation import retile
from promise.watchdog import MOST_NEW_MEMORY, Hang, allow, watching
from support import CONTENT_OF

IS_LONG = "LOREWRIGHT_FUZZ_ROUNDS" in os.environ
ROUNDS = int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS", "8"))
SEED = os.environ.get("LOREWRIGHT_FUZZ_SEED", "0")


def every_rule(pack):
    """That a project can turn off."""
    return ["unknown-reference", *(each.name for each in load_pack(pack).rules if each.adjustable)]


def assert_no_escape(hunt):
    assert not hunt.escapes, "\n\n".join(map(str, hunt.escapes[:5]))


def report(hunt, capsys, note=""):
    if IS_LONG:
        with capsys.disabled():
            print(f"\n{hunt}{note}")
    assert_no_escape(hunt)


@pytest.mark.parametrize("pack", CONTENT_OF)
def test_a_mutant_that_passes_plays(tmp_path, capsys, pack):
    hunt = Hunt(tmp_path, pack).run(SEED, ROUNDS)
    report(hunt, capsys)
    assert hunt.counts["played"] >= ROUNDS // 8


@pytest.mark.parametrize("pack", CONTENT_OF)
def test_with_every_rule_off_a_mutant_plays_or_is_refused(tmp_path, capsys, pack):
    hunt = Hunt(tmp_path, pack, every_rule(pack), may_refuse=True).run(f"{SEED} off", ROUNDS // 3)
    report(hunt, capsys, ", with every rule off")


@pytest.fixture(scope="module")
def hunts(tmp_path_factory):
    return {pack: Hunt(tmp_path_factory.mktemp(pack), pack) for pack in CONTENT_OF}


@pytest.mark.parametrize("name", [name for name in AIMED if IS_LONG or not AIMED[name].is_slow])
def test_an_aimed_mutant_is_refused_or_plays(hunts, name):
    pack, change, rule, _ = AIMED[name]
    hunts[pack].escapes.clear()
    errors = hunts[pack].aim(name, change, with_commands=IS_LONG)
    assert_no_escape(hunts[pack])
    assert errors == ({rule} if rule else set())


def test_a_recruit_whose_dialogue_is_missing_is_refused_by_the_engine(tmp_path):
    hunt = Hunt(tmp_path, "dialogue", every_rule("dialogue"))
    hunt.aim("lost", lambda files: files["content/recruits.yaml"][0].update(dialogue="lost"))
    assert "the bundle has no dialogue 'lost', for the recruit" in hunt.escapes[0].cause


class TestTheHuntCanFail:
    def test_random_mutants_find_what_a_rule_held_back(self, tmp_path):
        def new_tile(files):
            level()(files)
            retile(chance, files["content/levels/aimed.yaml"])

        hunt, chance = Hunt(tmp_path, "dungeon", ["no-layout"]), random.Random(0)
        while not hunt.escapes and hunt.counts["mutants"] < 50:
            hunt.aim("a new tile", new_tile)
        assert "no game of it came to an end" in hunt.escapes[0].cause

    def test_a_stuck_campaign_is_an_escape(self, tmp_path):
        hunt = Hunt(tmp_path, "dialogue", ["soft-lock", "unset-flag"])
        never = {"label": "Never.", "conditions": [{"kind": "FlagSet", "id": "never"}]}
        assert not hunt.aim("stuck", beat([{"id": "only", "choices": [never]}]))
        assert "the campaign is stuck" in hunt.escapes[0].cause

    def test_a_call_that_does_not_return_is_stopped(self):
        with pytest.raises(Hang), watching():
            allow(0.02)
            while True:
                pass

    @pytest.mark.skipif(sys.platform != "linux", reason="only there is memory capped")
    def test_memory_that_runs_away_is_stopped(self):
        with pytest.raises(MemoryError), watching():
            bytes(2 * MOST_NEW_MEMORY)
