"""The readout and the result card, in English. A host with its own words uses the same fields."""

from lorewright_engine.dive.banking import Readout
from lorewright_engine.dive.content import PORTAL, Rules
from lorewright_engine.dive.state import CLEARED, DIED, RAID, Result
from lorewright_engine.face import counted

COACH = (
    "The portal carries your haul and your wounds down to richer floors, and banks nothing."
    " A safe pad ends the dive and makes the haul yours."
)


def readout_line(readout: Readout) -> str:
    return f"{readout.at_risk:,} at risk, depth {readout.descents}, x{readout.multiplier:.2f}"


def summary(result: Result) -> str:
    kills = counted(result.kills, "kill")
    if result.outcome == DIED:
        lost = f"{counted(result.lost_items, 'item')}, {result.lost_value:,} value"
        if result.was_dive:
            return f"Lost at depth {result.descents}: {lost}. Win it back."
        return f"Lost this raid: {lost}, {kills}."
    if result.was_dive:
        floors, bonus = counted(result.descents + 1, "floor"), f"x{result.multiplier:.2f}"
        return f"Dive: {floors}, depth bonus {bonus}, banked {result.value:,} value, {kills}."
    return f"Banked: {counted(result.items, 'item')}, {result.value:,} value, {kills}."


def note(rules: Rules, result: Result) -> str:
    """What the run did for the ladder, or what the safe pocket saved. It may be empty."""
    if result.outcome == DIED:
        kept = f"{counted(result.items, 'item')}, worth {result.value:,}"
        return f"The safe pocket kept {kept}." if result.items else ""
    if result.kind != RAID:
        return ""
    if result.outcome == CLEARED:
        opened = f" {rules.biomes[result.unlocked].name} unlocked." if result.unlocked else ""
        return f"{rules.biomes[result.biome].name} cleared.{opened}"
    if result.was_dive:
        return f"Floor {result.floor} secured. A dive can start here."
    if result.cause == PORTAL:
        return f"Floor {result.floor + 1} unlocked."
    return "Only the portal unlocks the next floor."


def retry_label(result: Result) -> str:
    return "Dive Again" if result.was_dive else "Raid Again"
