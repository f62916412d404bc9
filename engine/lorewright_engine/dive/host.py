"""The object that a host game holds."""

from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter
from typing import Any, Self

from lorewright_engine.bundle import Bundle
from lorewright_engine.chance import Chance
from lorewright_engine.dive import banking, cards, saving, tuning
from lorewright_engine.dive.arithmetic import is_below
from lorewright_engine.dive.carrying import (
    Carrying,
    require_amount,
    require_count,
    require_text,
    take,
)
from lorewright_engine.dive.content import MAX_HEALTH, PORTAL, Card, Rules
from lorewright_engine.dive.exits import (
    Exit,
    advance_clock,
    exits_of,
    portal_banks,
    reopen_reserves,
    reset_floor,
    time_left_of,
)
from lorewright_engine.dive.state import RAID, RUN_KINDS, SANDBOX, Item, Progress, Result, Run
from lorewright_engine.face import IllegalActionError, Json

_FIELDS_OF = {part: attrgetter(*(each.name for each in fields(part))) for part in (Progress, Run)}
_CONTAINERS = frozenset((list, dict))


class Dive(Carrying):
    """One player's save, and the run that they are on.

    Each report returns the events that follow from it. One that cannot be true raises
    IllegalActionError, and changes nothing.
    """

    def __init__(
        self, content: Bundle | Rules, save: Json | str | bytes | None = None, seed: int = 0
    ) -> None:
        """`save` is what `save()` gave, or its JSON text. Raises SaveError."""
        self.rules = rules = content if isinstance(content, Rules) else Rules(content)
        if not isinstance(seed, int):
            raise TypeError(f"the seed must be a whole number, not {seed!r}")
        self.seed = seed
        self.progress = Progress(rules.first_biome, {rules.first_biome: 1})
        if save is not None:
            self.progress = saving.read_save(rules, save)
        self.run = None
        # Of the last run, until another begins.
        self.result: Result | None = None
        self._retuned: dict[str, Any] = {}

    # Between runs.

    def checkpoint(self, biome: str | None = None) -> int:
        """The deepest floor that a run may start on, or 0 if the biome is locked."""
        biome = self.progress.biome if biome is None else biome
        if biome not in self.rules.biomes:
            known = ", ".join(self.rules.biomes)
            raise IllegalActionError(f"there is no biome {biome!r}; there are {known}")
        return banking.checkpoint_of(self.progress, biome, len(self.rules.biomes[biome].floors))

    def begin(
        self,
        biome: str | None = None,
        floor: int | None = None,
        kind: str = RAID,
        consumables: Mapping[str, int] | None = None,
    ) -> list[Json]:
        """By default in the biome last banked in or unlocked, at its checkpoint."""
        self._between_runs()
        rules, progress, supplies = self.rules, self.progress, dict(consumables or {})
        biome = progress.biome if biome is None else biome
        deepest = self.checkpoint(biome)
        floor = max(1, deepest) if floor is None else floor
        if kind not in RUN_KINDS:
            raise IllegalActionError(f"a run's kind is one of {', '.join(RUN_KINDS)}")
        if kind == SANDBOX:
            deepest = len(rules.biomes[biome].floors)
        if not deepest:
            raise IllegalActionError(f"{biome} is locked")
        if type(floor) is not int or not 1 <= floor <= deepest:
            raise IllegalActionError(f"a run starts on floor 1 to {deepest}, not {floor!r}")
        for name, count in supplies.items():
            require_text("consumable", name)
            require_count(name, count)
        self.result = None
        self.run = run = Run(
            rules,
            kind,
            biome,
            floor,
            tuning=rules.tuning | self._retuned,
            chance=Chance(self.seed + (progress.runs << 32)).word,
            last_item=progress.last_item,
            stats=dict(rules.base_stats),
            health=rules.base_stats[rules.stat_for[MAX_HEALTH]],
            consumables=dict(supplies),
            supplies=supplies,
        )
        is_first = run.is_dive and not progress.dives
        started = {"kind": "RunStarted", "biome": biome, "isDive": run.is_dive, "isFirst": is_first}
        return [started, self._start_floor(run)]

    def retry(self) -> list[Json]:
        """Begins where the last result says: after a dive, at the checkpoint."""
        self._between_runs()
        if (last := self.result) is None:
            raise IllegalActionError("no run has ended yet")
        return self.begin(last.retry_biome, last.retry_floor, last.kind, last.supplies)

    def wear(self, item: int) -> None:
        """Swaps gear from the stash into the saved loadout."""
        self._between_runs()
        progress = self.progress
        gear = take(progress.stash, item, "stash")
        if worn := progress.loadout.get(str(gear.slot)):
            progress.stash.append(worn)
        progress.loadout[str(gear.slot)] = gear

    def _between_runs(self) -> None:
        if self.run:
            raise IllegalActionError("a run is in progress")

    # What the host reports. See `Carrying` for loot.

    def hurt(self, amount: float) -> list[Json]:
        run = self._on_a_floor()
        require_amount("damage", amount)
        # Rounded, so that ten wounds of 0.1 come to 1.
        run.health = max(0, round(run.health - amount, 6))
        event = {"kind": "Hurt", "amount": amount, "health": run.health}
        return [event] if run.health else [event, self._end(run, "damage", has_died=True)]

    def heal(self, amount: float) -> list[Json]:
        run = self._on_a_floor()
        require_amount("healing", amount)
        return cards.restore(run, amount)

    def kill(self, count: int = 1) -> list[Json]:
        run = self._on_a_floor()
        require_count("count", count)
        run.kills += count
        return [{"kind": "Killed", "count": count}]

    def kill_guardian(self) -> list[Json]:
        run = self._on_a_floor()
        if run.portal_opened_at is not None:
            raise IllegalActionError("nothing guards the portal")
        run.kills += 1
        run.portal_opened_at = run.elapsed
        return [{"kind": "PortalOpened", "guardian": run.plan.guardian}]

    def pass_time(self, seconds: float) -> list[Json]:
        """Safe to call on every frame: between floors and between runs, the clock stands still."""
        require_amount("seconds", seconds)
        run = self.run
        if run is None or run.offer:
            return []
        events = advance_clock(run, seconds)
        if run.has_run_out and not run.is_dive:
            events.append(self._end(run, "clock", has_died=True))
        return events

    def board(self, exit_id: str) -> list[Json]:
        """The player has finished boarding a safe pad, or `PORTAL`."""
        run = self._on_a_floor()
        if exit_id == PORTAL:
            if run.portal_opened_at is None:
                raise IllegalActionError(f"the portal is shut while {run.plan.guardian} lives")
            if not portal_banks(run):
                return self._descend(run)
        elif exit_id not in run.plan.pads:
            known = ", ".join([*run.plan.pads, PORTAL])
            raise IllegalActionError(f"this floor has no exit {exit_id!r}; it has {known}")
        elif exit_id in run.closed:
            raise IllegalActionError(f"{run.plan.pads[exit_id].name} has closed")
        return [self._end(run, exit_id, has_died=False)]

    def pick_card(self, card: str | None) -> list[Json]:
        """Starts the next floor. None takes no card, for a host that allows it."""
        run = self.run
        if run is None or not run.offer:
            raise IllegalActionError("no cards are on offer")
        if card is not None and card not in run.offer:
            raise IllegalActionError(f"{card!r} is not on offer; {', '.join(run.offer)} are")
        events = [] if card is None else cards.apply_card(run, self.rules.cards[card])
        return [*events, self._next_floor(run)]

    def abandon(self) -> list[Json]:
        """Giving up costs what dying does."""
        if self.run is None:
            raise IllegalActionError("no run is in progress")
        return [self._end(self.run, "abandoned", has_died=True)]

    def _descend(self, run: Run) -> list[Json]:
        run.descents += 1
        descended = {"kind": "Descended", "descents": run.descents, "lostKey": run.has_key}
        is_forced = cards.deal_offer(run)
        if not run.offer:
            return [descended, self._next_floor(run)]
        return [descended, {"kind": "CardsOffered", "cards": run.offer[:], "isForced": is_forced}]

    def _next_floor(self, run: Run) -> Json:
        run.offer = []
        run.floor += 1
        for name, value in self._retuned.items():
            if self.rules.tunables[name].mode == tuning.REROLL:
                run.tuning[name] = value
        return self._start_floor(run)

    def _start_floor(self, run: Run) -> Json:
        reset_floor(run)
        return {"kind": "FloorStarted", "floor": run.floor, "isBoss": run.plan.is_boss}

    def _end(self, run: Run, cause: str, has_died: bool) -> Json:
        self.run, self.result = None, banking.end_run(run, self.progress, cause, has_died)
        return {
            "kind": "RunEnded",
            "outcome": self.result.outcome,
            "cause": cause,
            "value": self.result.value,
            "lostValue": self.result.lost_value,
        }

    # What the host draws and asks.

    def readout(self) -> banking.Readout | None:
        """None when there is no run, or the older rules hold."""
        return banking.readout(self.run) if self.run and self.run.is_dive else None

    def bank_value(self) -> int:
        """What banking now would pay, under either set of rules."""
        return banking.readout(self.run).bank_value if self.run else 0

    def exits(self) -> list[Exit]:
        return exits_of(self.run) if self.run and not self.run.offer else []

    def time_left(self) -> float | None:
        """None when there is no run, or the floor has no clock."""
        return time_left_of(self.run) if self.run else None

    def offer(self) -> list[Card]:
        return [self.rules.cards[name] for name in self.run.offer] if self.run else []

    def stat(self, name: str) -> float:
        stats = self.run.stats if self.run else self.rules.base_stats
        if name not in stats:
            raise IllegalActionError(f"there is no stat {name!r}; there are {', '.join(stats)}")
        return stats[name]

    def loadout(self) -> dict[str, Item]:
        """By slot: the saved gear, under whatever has been put on during the run."""
        return self.progress.loadout | (self.run.equipped if self.run else {})

    def rival_threshold(self) -> int:
        """How many items in the bag make a haul worth robbing."""
        descents = self.run.descents if self.run else 0
        growth = descents * self.tuned(tuning.RIVAL_HAUL_PER_DESCENT)
        return int(self.tuned(tuning.RIVAL_HAUL) + growth)

    def tempts_rival(self, near_open_exit: bool) -> bool:
        """Whether an opportunist who can see the player attacks."""
        run = self.run
        if not run or self.rules.biomes[run.biome].position < run.tuning[tuning.RIVAL_FROM_BIOME]:
            return False
        is_wounded = is_below(run.health, run.max_health, run.tuning[tuning.RIVAL_HEALTH])
        return is_wounded or (near_open_exit and len(run.bag) >= self.rival_threshold())

    # Tuning.

    def tuned(self, name: str) -> Any:
        """The value in force. Raises TuningError."""
        tuning.require_known(self.rules.tunables, name)
        if self.run:
            return self.run.tuning[name]
        return self._retuned.get(name, self.rules.tuning[name])

    def retune(self, changes: Mapping[str, Any] | Bundle) -> list[Json]:
        """New values by name, or those of a newer bundle. Raises TuningError."""
        if isinstance(changes, Bundle):
            changes = {name: each["value"] for name, each in changes.records("tunable").items()}
        if not isinstance(changes, Mapping):
            raise tuning.TuningError(f"give new values by name, or a bundle, not {changes!r:.60}")
        events = []
        for name, value in tuning.accepted(self.rules.tunables, dict(changes)).items():
            if value == self._retuned.get(name, self.rules.tuning[name]):
                continue
            self._retuned[name] = value
            mode = self.rules.tunables[name].mode if self.run else tuning.LIVE
            if self.run and mode == tuning.LIVE:
                self.run.tuning[name] = value
            applies = {tuning.LIVE: "now", tuning.REROLL: "nextFloor"}.get(mode, "nextRun")
            events.append({"kind": "Retuned", "name": name, "value": value, "applies": applies})
        if self.run and self.run.is_dive:
            reopen_reserves(self.run)
        return events

    # Saving.

    def save(self) -> Json:
        """What is banked, and the ladder. A run in progress leaves no mark on it.

        Raises SaveError if the host has left `progress` in a state that would not load.
        """
        return saving.write_save(self.progress)

    def suspend(self) -> Json:
        """The save together with the run, for a game that can be put down in mid-dive."""
        parts = self.progress, self.run, self.result
        return saving.write_suspended(self.seed, self._retuned, *parts)

    @classmethod
    def resume(cls, content: Bundle | Rules, suspended: Json | str | bytes) -> Self:
        """Raises SaveError."""
        dive = cls(content)
        parts = saving.read_suspended(dive.rules, suspended)
        dive.seed, dive._retuned, dive.progress, dive.run, dive.result = parts
        return dive

    def copy(self) -> Self:
        """For looking ahead. It is far quicker than `deepcopy`."""
        other = type(self)(self.rules, seed=self.seed)
        other.progress = _copied(self.progress)
        other.run = self.run and _copied(self.run)
        other.result, other._retuned = self.result, dict(self._retuned)
        return other


def _copied(part: Any) -> Any:
    """What its lists and maps hold never changes, so it can be shared."""
    values = _FIELDS_OF[type(part)](part)
    return type(part)(*[each.copy() if type(each) in _CONTAINERS else each for each in values])
