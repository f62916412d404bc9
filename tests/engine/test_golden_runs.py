"""Recorded games of both worlds. If one fails after a change that you mean, run `make golden`."""

import pytest

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.witness import first_difference, read_witness, replay
from lorewright_engine.chance import Chance
from support import REPOSITORY


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue(compiled(run_project(REPOSITORY)))


@pytest.mark.requirement("REQ-MALL-7", "REQ-MALL-26", "REQ-MALL-28")
@pytest.mark.parametrize("world", ["overgrown-mall", "questions"])
@pytest.mark.parametrize(("seed", "outcome"), [(1, "won"), (2, "lost")])
def test_a_golden_run_replays_event_for_event(catalogue, world, seed, outcome):
    witness = read_witness(REPOSITORY / f"tests/golden/world.{world}.starter.{seed}.json")
    table = catalogue.table(catalogue.subjects(world)[0])
    assert first_difference(witness, replay(table, seed, witness["actions"]), table) is None
    assert (witness["contentHash"], witness["outcome"]) == (table.engine.content_hash, outcome)


def test_the_generator_gives_the_numbers_that_the_manual_lists():
    # The first output of SplitMix64 from 0, as its authors publish it.
    assert Chance(0).word == 0xE220A8397B1DCDAF
    chance, cards = Chance(1), list(range(8))
    rolls = [chance.below(100) for _ in range(5)]
    Chance(1).shuffle(cards)
    manual = (REPOSITORY / "docs/embedding.md").read_text(encoding="utf-8")
    assert f"`{rolls}`" in manual
    assert f"`{cards}`" in manual
    assert sorted(cards) == list(range(8))
