"""The search against brute force, which plays every state of the real engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brute_force import BruteForce, random_campaign
from lorewright.packs.dialogue.search.building import build
from lorewright.packs.dialogue.search.graph import NOWHERE
from lorewright.packs.dialogue.search.inquiry import Inquiry
from lorewright.packs.dialogue.search.plans import Goal
from lorewright_engine.dialogue import Story


def compare(chance):
    content, sorts = random_campaign(chance)
    truth = BruteForce(content, sorts, keeps_heroes=True)
    inquiry = Inquiry(graph := build(Story(content)))

    def name(edge):
        return graph.dialogue_of(edge)

    locks = {(name(s.edge), s.edge.written["id"]): s.found.decisions for s in inquiry.soft_locks}
    assert locks == truth.happened("stuck")
    trapped = {name(shown.edge) for shown, _ in inquiry.traps}
    assert trapped == truth.trapped_dialogues()

    # The finder alone, with no help from the explorer.
    found = {e for e in graph.edges() if e.target != NOWHERE and inquiry.asker.find(Goal([e]))}
    choices = {
        e.written["lineId"] for e in found if e.position is not None and "label" in e.written
    }
    nodes = [graph.written(edge.target) for edge in found if edge.target >= 0]
    shown = {line for (line,) in truth.happened("shown")}
    assert choices | {each["lineId"] for each in nodes if "text" in each} == shown
    assert {(name(edge),) for edge in found if edge.door} == truth.happened("opened").keys()
    assert bool(inquiry.unchecked_payments) == bool(truth.happened("short"))
    assert {name(s.edge) for s in inquiry.endless_for_bots} == truth.endless_for_bots() - trapped

    if "hero" in sorts:
        shown = {line for (line,) in BruteForce(content, sorts, False).happened("shown")}
    # What lies past a dead end is checked as if that were mended, so there it may find more.
    if locks or trapped:
        assert inquiry.coverage.shown >= shown
    else:
        assert inquiry.coverage.shown == shown
        assert bool(inquiry.lost_npcs) == truth.can_lose_npc()
    for each in (*inquiry.farmed_in_loops, *inquiry.farmed_in_talks):
        gains = [e for e in each.shown.actor.events if e["kind"] in ("GoldChanged", "ItemGranted")]
        assert len(gains) >= 3
    assert inquiry.undecided() == []


@pytest.mark.requirement("DLG-14", "DLG-16")
@settings(max_examples=50)
@given(st.randoms(use_true_random=True))
def test_the_search_agrees_with_brute_force(chance):
    compare(chance)
