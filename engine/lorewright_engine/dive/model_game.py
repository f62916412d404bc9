"""A host made of dice, with the face that every engine has. It drives `Dive` as a game would."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.dive.arithmetic import ONE, scaled
from lorewright_engine.dive.content import PORTAL, RULES_VERSION, Rules
from lorewright_engine.dive.exits import Exit
from lorewright_engine.dive.host import Dive
from lorewright_engine.dive.model import Encounter, Model, RolledFloor, Scales, Walk
from lorewright_engine.dive.state import DIED, RAID, RUN_KINDS, Run
from lorewright_engine.dive.tuning import TuningError, accepted
from lorewright_engine.face import IllegalActionError, Json, SaveError, hash_of
from lorewright_engine.shapes import Fields, checked

POTIONS = "potions"
_FIELDS: Fields = {
    "Explore": ({}, {}),
    "Fight": ({}, {}),
    "Drink": ({}, {}),
    "Wait": ({"seconds": int}, {}),
    "Pocket": ({"item": int}, {}),
    "Board": ({"exit": str}, {}),
    "PickCard": ({"card": str | None}, {}),
    "Again": ({}, {}),
}
_KINDS = ("tunable", "stat", "upgradeCategory", "upgrade", "pad", "biome")
_WORDING = ("name", "text", "icon", "blurb", "chosen", "extra", "readByHost", "policies")
_NO_WALK, _NO_SCALES = Walk(), Scales(0, 0, 0, 0)


class Action(NamedTuple):
    kind: str
    # The value of its one field, if it has one.
    target: Any = None


EXPLORE, FIGHT, DRINK, AGAIN = map(Action, ("Explore", "Fight", "Drink", "Again"))
DESCEND = Action("Board", PORTAL)


@dataclass(slots=True)
class State:
    dive: Dive
    # The encounters met on this floor, and the seconds spent in this run.
    explored: int = 0
    seconds: int = 0
    # What the model makes of the floor. It follows from the rest.
    rolled: RolledFloor | None = None
    scales: Scales = _NO_SCALES

    @property
    def encounters_left(self) -> int:
        return len(self.rolled.encounters) - self.explored if self.rolled else 0

    def copy(self) -> "State":
        return State(self.dive.copy(), self.explored, self.seconds, self.rolled, self.scales)


class ModelGame:
    """Starts from a save that has just reached the given floor. Raises BundleError."""

    def __init__(
        self,
        bundle: Bundle,
        model: str,
        biome: str | None = None,
        floor: int = 1,
        tuning: Mapping[str, Any] | None = None,
        kind: str = RAID,
    ) -> None:
        self._bundle = bundle
        self.rules = rules = Rules(bundle)
        self.record = bundle.record("dive", model)
        self.model = Model(rules, self.record)
        bundle.record("biome", biome or rules.first_biome)
        self.biome = rules.biomes[biome or rules.first_biome]
        if not 1 <= floor <= len(self.biome.floors):
            raise BundleError(f"{self.biome.id} has floors 1 to {len(self.biome.floors)}")
        if kind not in RUN_KINDS:
            raise BundleError(f"a run is one of {', '.join(RUN_KINDS)}")
        try:
            rules.tuning |= accepted(rules.tunables, dict(tuning or {}))
        except TuningError as error:
            raise BundleError(str(error)) from None
        self.floor, self.kind = floor, kind
        # A floor is met again when its dive is played another way.
        self._roll = lru_cache(maxsize=16)(self.model.roll)

    @cached_property
    def content_hash(self) -> str:
        def bare(record: Json) -> Json:
            return {name: value for name, value in record.items() if name not in _WORDING}

        # Order matters between records, so they are listed and not sorted.
        listed = [[(n, bare(r)) for n, r in self._bundle.records(k).items()] for k in _KINDS]
        return hash_of([RULES_VERSION, listed, bare(self.record)])

    def start(self, seed: int) -> tuple[State, list[Json]]:
        state = State(dive := Dive(self.rules, seed=seed))
        dive.progress.checkpoints[self.biome.id] = self.floor
        events = dive.begin(self.biome.id, self.floor, self.kind, {POTIONS: self.model.potions})
        self._arrive(state)
        return state, events

    def outcome(self, state: State) -> str | None:
        """A dive that banks is won. `Again` goes on from either."""
        result = state.dive.result
        return None if result is None else "lost" if result.outcome == DIED else "won"

    def legal_actions(self, state: State) -> Iterator[Action]:
        """Without those that only ever lose something: waiting, and taking no card."""
        run = state.dive.run
        if run is None:
            yield AGAIN
        elif run.offer:
            yield from (Action("PickCard", card) for card in run.offer)
        else:
            yield from [EXPLORE] * bool(state.encounters_left)
            yield FIGHT if run.portal_opened_at is None else DESCEND
            yield from (Action("Board", pad.id) for pad in self.pads_in_reach(state))
            if run.consumables.get(POTIONS) and run.health < run.max_health:
                yield DRINK
            yield from (Action("Pocket", item.id) for item in run.bag if run.pocket_slots)

    def walk(self, pad: str) -> Walk:
        return self.model.walks.get(pad, _NO_WALK)

    def pads_in_reach(self, state: State) -> list[Exit]:
        """Those that will still be open at the end of the walk."""
        return [
            pad
            for pad in state.dive.exits()[:-1]
            if pad.is_open and (pad.closes_in is None or pad.closes_in > self.walk(pad.id).seconds)
        ]

    def step(self, state: State, action: Action | Json) -> list[Json]:
        kind, target = action if isinstance(action, Action) else _from_json(action)
        dive = state.dive
        if kind == "PickCard":
            return self._arriving(state, dive.pick_card(target))
        if kind == "Again":
            events = dive.retry()
            state.seconds = 0
            return self._arriving(state, events)
        run, rolled = dive.run, state.rolled
        if run is None or rolled is None:
            raise IllegalActionError("the run is over")
        if run.offer:
            raise IllegalActionError("pick a card first")
        match kind:
            case "Explore":
                if not state.encounters_left:
                    raise IllegalActionError("nothing is left to explore on this floor")
                state.explored += 1
                return self._meet(state, run, rolled.encounters[state.explored - 1], False)
            case "Fight":
                if run.portal_opened_at is not None:
                    raise IllegalActionError("nothing guards the portal")
                return self._meet(state, run, rolled.guardian, True)
            case "Board" if target == PORTAL:
                return self._arriving(state, dive.board(PORTAL))
            case "Board":
                return self._leave(state, run, target, rolled.luck)
            case "Drink":
                if run.health >= run.max_health:
                    raise IllegalActionError("your health is full")
                return dive.use(POTIONS) + dive.heal(self.model.potion_heals)
            case "Pocket":
                return dive.pocket(target)
            case "Wait":
                return self._spend(state, "Waited", target)
        raise IllegalActionError(f"an action's kind is one of {', '.join(_FIELDS)}")

    def _arriving(self, state: State, events: list[Json]) -> list[Json]:
        if events[-1]["kind"] == "FloorStarted":
            state.explored = 0
            self._arrive(state)
        return events

    def _arrive(self, state: State) -> None:
        dive = state.dive
        if run := dive.run:
            state.rolled = self._roll(dive.seed, dive.progress.runs, run.floor)
            state.scales = self.model.scales(self.rules.biomes[run.biome], run.stats)

    def _spend(self, state: State, doing: str, seconds: int) -> list[Json]:
        events = state.dive.pass_time(seconds)
        state.seconds += seconds
        return [{"kind": doing, "seconds": seconds}, *events]

    def _meet(self, state: State, run: Run, met: Encounter, is_guardian: bool) -> list[Json]:
        """Time, then damage, and then the spoils for whoever still stands."""
        dive, scales = state.dive, state.scales
        doing = "Fought" if is_guardian else "Explored"
        events = self._spend(state, doing, scaled(met.seconds, scales.seconds))
        if dive.run and (damage := scaled(met.damage, scales.damage)):
            events += dive.hurt(damage)
        if not dive.run:
            return events
        if met.kills:
            events += dive.kill(met.kills)
        if is_guardian:
            events += dive.kill_guardian()
        if scales.heal_per_kill:
            share = min(scales.heal_per_kill * (met.kills + is_guardian), ONE)
            events += dive.heal(scaled(run.max_health, share))
        if met.gold or met.blueprints:
            events += dive.loot(scaled(met.gold, scales.loot), met.blueprints)
        if met.valuable:
            events += dive.pick_up("Valuable", scaled(met.valuable, scales.loot))
        if met.gear:
            events += dive.pick_up("Gear", scaled(met.gear, scales.loot), "gear")
        return events

    def _leave(self, state: State, run: Run, pad: str, luck: int) -> list[Json]:
        dive, walk = state.dive, self.walk(pad)
        if pad not in run.plan.pads or pad in run.closed:
            # The engine says why not.
            return dive.board(pad)
        if all(each.id != pad for each in self.pads_in_reach(state)):
            raise IllegalActionError(f"{run.plan.pads[pad].name} would close before you got there")
        events = self._spend(state, "Walked", walk.seconds)
        if dive.run and (damage := scaled(walk.damage.at(luck), state.scales.damage)):
            events += dive.hurt(damage)
        attack = scaled(self.model.rival.at(luck), state.scales.damage)
        if attack and dive.tempts_rival(near_open_exit=True):
            events += [{"kind": "RivalAttacked"}, *dive.hurt(attack)]
        return events + dive.board(pad) if dive.run else events

    def action_as_json(self, action: Action) -> Json:
        return {"kind": action.kind, **dict.fromkeys(_FIELDS[action.kind][0], action.target)}

    def save(self, state: State) -> Json:
        return {**state.dive.suspend(), "explored": state.explored, "seconds": state.seconds}

    def load(self, saved: Json) -> State:
        dive = Dive.resume(self.rules, saved)
        state = State(dive, saved.get("explored", -1), saved.get("seconds", -1))
        self._arrive(state)
        if not all(type(n) is int and n >= 0 for n in (state.explored, state.seconds)) or (
            state.encounters_left < 0
        ):
            raise SaveError("this save is damaged: its 'explored' or its 'seconds' is impossible")
        return state


def _from_json(written: Any) -> Action:
    fields = checked(written, _FIELDS)
    return Action(fields.pop("kind"), *fields.values())
