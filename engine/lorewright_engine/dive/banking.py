"""What a haul is worth, and what the end of a run does to the save."""

from typing import NamedTuple

from lorewright_engine.dive.arithmetic import ONE, millionths, scaled
from lorewright_engine.dive.content import DEPTH_BONUS_ADDED, PORTAL
from lorewright_engine.dive.state import BANKED, CLEARED, DIED, RAID, Item, Progress, Result, Run
from lorewright_engine.dive.tuning import BLUEPRINT_VALUE, DEPTH_BONUS


class Readout(NamedTuple):
    # What a death now would cost: `bank_value`, less what the safe pocket would keep.
    at_risk: int
    bank_value: int
    descents: int
    multiplier: float


class _Payout(NamedTuple):
    gold: int
    blueprints: int
    gear: list[Item]
    items: int
    value: int


def multiplier(run: Run) -> int:
    """In millionths."""
    if not run.is_dive:
        return ONE
    stat = run.rules.stat_for.get(DEPTH_BONUS_ADDED)
    added = 0 if stat is None else millionths(run.stats[stat])
    return max(0, ONE + run.descents * (millionths(run.tuning[DEPTH_BONUS]) + added))


def _payout(run: Run, items: list[Item], gold: int, blueprints: int, factor: int) -> _Payout:
    """The gold, the blueprints and each sale are rounded apart."""
    gold, blueprints = scaled(gold, factor), scaled(blueprints, factor)
    gear, value = [], blueprints * run.tuning[BLUEPRINT_VALUE]
    for item in items:
        if item.slot is None:
            gold += scaled(item.value, factor)
        else:
            gear.append(item)
            value += item.value
    return _Payout(gold, blueprints, gear, len(items), value + gold)


def _if_banked(run: Run, factor: int) -> _Payout:
    items = [*run.bag, *run.pocket, *run.equipped.values()]
    return _payout(run, items, run.gold, run.blueprints, factor)


def _if_dead(run: Run, factor: int) -> _Payout:
    """The bonus is for getting out alive. A card can make it a penalty, which death cannot shed."""
    return _payout(run, run.pocket, 0, 0, min(ONE, factor))


def readout(run: Run) -> Readout:
    factor = multiplier(run)
    whole = _if_banked(run, factor).value
    return Readout(whole - _if_dead(run, factor).value, whole, run.descents, factor / ONE)


def end_run(run: Run, progress: Progress, cause: str, has_died: bool) -> Result:
    """The only place where a run touches the save."""
    factor = multiplier(run)
    whole = _if_banked(run, factor)
    kept = _if_dead(run, factor) if has_died else whole
    progress.gold += kept.gold
    progress.blueprints += kept.blueprints
    progress.stash += kept.gear
    progress.last_item = run.last_item
    progress.runs += 1
    progress.dives += run.is_dive
    outcome = DIED if has_died else CLEARED if cause == PORTAL and run.plan.is_boss else BANKED
    is_on_ladder = run.kind == RAID
    unlocked = _climb(run, progress, outcome, cause) if is_on_ladder and not has_died else None
    checkpoint = checkpoint_of(progress, run.biome, len(run.rules.biomes[run.biome].floors))
    retry = run.biome, run.floor
    if unlocked:
        retry = unlocked, 1
    elif run.is_dive:
        retry = run.biome, checkpoint
    elif is_on_ladder:
        # Had the rules changed in mid-run, this floor might be past the checkpoint.
        retry = run.biome, min(checkpoint, run.floor + (cause == PORTAL and not has_died))
    return Result(
        outcome=outcome,
        cause=cause,
        kind=run.kind,
        was_dive=run.is_dive,
        biome=run.biome,
        floor=run.floor,
        descents=run.descents,
        multiplier=factor / ONE,
        kills=run.kills,
        items=kept.items,
        value=kept.value,
        gold=kept.gold,
        blueprints=kept.blueprints,
        lost_items=whole.items - kept.items,
        lost_value=whole.value - kept.value,
        checkpoint=checkpoint,
        unlocked=unlocked,
        retry_biome=retry[0],
        retry_floor=retry[1],
        supplies=run.supplies,
    )


def checkpoint_of(progress: Progress, biome: str, floors: int) -> int:
    """0 while it is locked. A save keeps its own number, even if the biome has since shrunk."""
    return min(progress.checkpoints.get(biome, 0), floors)


def _climb(run: Run, progress: Progress, outcome: str, cause: str) -> str | None:
    """Moves the checkpoint. Gives the biome that this unlocks."""
    if outcome == CLEARED or run.is_dive:
        reached = run.floor
    else:
        reached = run.floor + 1 if cause == PORTAL else 1
    progress.checkpoints[run.biome] = max(progress.checkpoints[run.biome], reached)
    progress.biome = run.biome
    if outcome != CLEARED:
        return None
    if run.biome not in progress.cleared:
        progress.cleared.append(run.biome)
    following = run.rules.biomes[run.biome].next
    if following is None or following in progress.checkpoints:
        return None
    progress.checkpoints[following] = 1
    progress.biome = following
    return following
