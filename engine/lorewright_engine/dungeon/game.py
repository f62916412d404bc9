"""A level from its picks to its score, with the face that every engine has."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.dungeon import conditions, scheduler, spells
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.layout import Layout, Placement, layout_of, placement_faults
from lorewright_engine.dungeon.loading import (
    ENDLESS_SETS,
    RULES_VERSION,
    MalformedError,
    check_pick,
    listed_ways,
    load_level,
)
from lorewright_engine.dungeon.model import Level, UnsupportedError, World
from lorewright_engine.dungeon.spells import Cast
from lorewright_engine.dungeon.state import RUNNING, Run
from lorewright_engine.dungeon.tiles import ORIENTATIONS
from lorewright_engine.face import IllegalActionError, Json, SaveError, check_version, hash_of
from lorewright_engine.shapes import Fields, checked

SAVE_VERSION = 1
_FARTHEST = 10**6
_RULES = ("picks", "worlds", "constraints", "bonuses", "variants", "unavailable")
_ACTIONS: Fields = {
    "Pick": ({"name": str, "values": list[int | float]}, {}),
    "Place": ({"room": str, "x": int, "y": int}, {}),
    "Remove": ({"room": str}, {}),
    "Orient": ({"degrees": int}, {}),
    "Start": ({}, {"main": str}),
    "Step": ({}, {}),
    "Finish": ({}, {}),
    "Cast": (
        {"spell": int},
        {"heroes": list[int], "inner": int, "to": list[list[int]], "room": str},
    ),
}


@dataclass
class State:
    picks: dict[str, list[Any]] = field(default_factory=dict)
    # None until every pick is made.
    level: Level | None = None
    placed: dict[str, tuple[int, int]] = field(default_factory=dict)
    orientation: int = 0
    # None until the gate is passed.
    layout: Layout | None = None
    # The worlds that have begun. The last is the one under way.
    runs: list[Run] = field(default_factory=list)
    # The Scored event, once every world has retired.
    result: Json | None = None
    actions: list[Json] = field(default_factory=list)

    @property
    def placements(self) -> list[Placement]:
        return [Placement(room, x, y, self.orientation) for room, (x, y) in self.placed.items()]


class DungeonGame:
    def __init__(self, bundle: Bundle, level_id: str) -> None:
        """Raises BundleError for a level that is unavailable, with the reason."""
        if bundle.packs.get("dungeon") != RULES_VERSION:
            raise BundleError(
                f"this engine plays version {RULES_VERSION} of the dungeon rules, and the bundle"
                f" has {bundle.packs.get('dungeon', 'none')}"
            )
        self.record: Json = bundle.record("level", level_id)
        self.picks: dict[str, Json] = {each["name"]: each for each in self.record.get("picks", ())}
        try:
            is_fixed = not self.picks or self.record.get("unavailable")
            self._level = load_level(self.record, {}) if is_fixed else None
        except (UnsupportedError, MalformedError) as error:
            raise BundleError(f"it is unavailable: {error}") from None

    @cached_property
    def content_hash(self) -> str:
        return hash_of([RULES_VERSION, *(self.record.get(name) for name in _RULES)])

    def start(self, seed: int = 0) -> tuple[State, list[Json]]:
        """Nothing is left to chance, so the seed changes nothing."""
        return State(level=self._level), []

    def outcome(self, state: State) -> str | None:
        return state.result["score"] if state.result else None

    def legal_actions(self, state: State) -> Iterator[Json]:
        """Of what is endless, it has the positions beside the dungeon, and picks of 0 to 9."""
        if state.level is None:
            ways = self._picking(state, next(n for n in self.picks if n not in state.picks))
            if first := next(ways, None):
                yield from chain([first], ways)
            else:
                # What was picked before allows no level, so it has to be picked again.
                yield from (way for name in state.picks for way in self._picking(state, name))
        elif state.layout is None:
            yield from _building(state.level.worlds[0], state)
        elif state.result is None:
            run = state.runs[-1]
            yield from [{"kind": "Step"}] * (not scheduler.is_paused(run))
            yield {"kind": "Finish"}
            for made in spells.candidates(run):
                try:
                    spells.cast(run.copy(), made._replace(to=tuple(map(_position, made.to))))
                except IllegalActionError:
                    continue
                yield cast_as_json(run.ground.world, made)

    def step(self, state: State, action: Json) -> list[Json]:
        """Changes the state in place. An illegal action raises, and changes nothing."""
        action = checked(action, _ACTIONS)
        if state.result:
            raise IllegalActionError("the game is over")
        if state.level is None:
            events = self._pick(state, action)
        elif state.layout is None:
            events = _build(state, state.level, action)
        else:
            try:
                events = _fight(state, state.level, state.layout, action)
            finally:
                state.runs[-1].log = None
        state.actions.append(action)
        return events

    def action_as_json(self, action: Json) -> Json:
        return dict(action)

    def save(self, state: State) -> Json:
        return {
            "version": SAVE_VERSION,
            "contentHash": self.content_hash,
            "actions": deepcopy(state.actions),
        }

    def load(self, saved: Json) -> State:
        check_version(saved, SAVE_VERSION)
        if saved.get("contentHash") != self.content_hash:
            raise SaveError("the content has changed since this game was saved")
        state, _ = self.start()
        try:
            for action in saved["actions"]:
                self.step(state, action)
        except (IllegalActionError, KeyError, TypeError):
            raise SaveError("this save is damaged") from None
        return state

    def _picking(self, state: State, name: str) -> Iterator[Json]:
        pick = self.picks[name]
        is_endless = pick["from"] in ENDLESS_SETS
        has_one = False
        for number, way in enumerate(listed_ways(pick)):
            # Numbers past 9 are listed only until there is one that makes a level.
            if is_endless and has_one and number > 9:
                return
            action = {"kind": "Pick", "name": name, "values": list(way)}
            try:
                self._pick(State(state.picks), action)
            except IllegalActionError:
                continue
            has_one = True
            yield action

    def _pick(self, state: State, action: Json) -> list[Json]:
        """Until the last is made, a pick can be made again."""
        waiting = [name for name in self.picks if name not in state.picks]
        if action["kind"] != "Pick" or action["name"] not in self.picks:
            raise IllegalActionError(f"these are still to be picked: {', '.join(waiting)}")
        picks = {**state.picks, action["name"]: list(action["values"])}
        try:
            check_pick(self.picks[action["name"]], action["values"])
            state.level = load_level(self.record, picks) if len(picks) == len(self.picks) else None
        except (MalformedError, UnsupportedError) as error:
            raise IllegalActionError(str(error)) from None
        state.picks = picks
        return [{"kind": "Picked", "name": action["name"], "values": list(action["values"])}]


def cast_as_json(world: World, made: Cast) -> Json:
    fields = {
        "heroes": list(made.heroes) or None,
        "inner": made.inner,
        "to": [list(each) for each in made.to] or None,
        "room": None if made.room is None else world.room_id(made.room),
    }
    return {
        "kind": "Cast",
        "spell": made.spell,
        **{n: v for n, v in fields.items() if v is not None},
    }


def _building(world: World, state: State) -> Iterator[Json]:
    taken = list(state.placed.values())
    sides = ((x + i, y + j) for x, y in taken for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    near = (each for each in dict.fromkeys(sides) if max(map(abs, each)) <= _FARTHEST)
    free = [each for each in near if each not in taken] or [(0, 0)]
    for room in world.room_ids:
        if room in state.placed:
            yield {"kind": "Remove", "room": room}
        else:
            yield from ({"kind": "Place", "room": room, "x": x, "y": y} for x, y in free)
    yield from (
        {"kind": "Orient", "degrees": each} for each in ORIENTATIONS if each != state.orientation
    )
    if not placement_faults(world, state.placements):
        yield from (
            {"kind": "Start", "main": room} for room in world.room_ids if room.startswith("A:")
        )


def _build(state: State, level: Level, action: Json) -> list[Json]:
    world, room = level.worlds[0], action.get("room")
    if room is not None and room not in world.room_ids:
        raise IllegalActionError(
            f"there is no room {room}: the level has {', '.join(world.room_ids)}"
        )
    match action["kind"]:
        case "Place":
            x, y = position = _position([action["x"], action["y"]])
            for other in (n for n, at in state.placed.items() if at == position and n != room):
                raise IllegalActionError(f"{other} is already at {position}")
            state.placed[action["room"]] = position
            return [{"kind": "RoomPlaced", "room": room, "x": x, "y": y}]
        case "Remove":
            if state.placed.pop(action["room"], None) is None:
                raise IllegalActionError(f"{room} is not placed")
            return [{"kind": "RoomRemoved", "room": room}]
        case "Orient":
            if action["degrees"] not in ORIENTATIONS:
                raise IllegalActionError("an orientation is 0, 90, 180 or 270")
            state.orientation = action["degrees"]
            return [{"kind": "Oriented", "degrees": state.orientation}]
        case "Start":
            if faults := placement_faults(world, state.placements, action.get("main")):
                raise IllegalActionError("; ".join(fault.message for fault in faults))
            state.layout = layout_of(world, state.placements, action.get("main"))
            return _go_on(state, level, state.layout)
    raise IllegalActionError("the dungeon is still being built")


def _position(pair: Sequence[int]) -> tuple[int, int]:
    if len(pair) != 2 or max(map(abs, pair)) > _FARTHEST:
        raise IllegalActionError(f"a position is two whole numbers, within {_FARTHEST:,} of 0")
    return pair[0], pair[1]


def _fight(state: State, level: Level, layout: Layout, action: Json) -> list[Json]:
    run = state.runs[-1]
    events = run.log = []
    if action["kind"] == "Cast":
        names, room = run.ground.room_ids, action.get("room")
        if room is not None and room not in names:
            raise IllegalActionError(f"there is no room {room}: this world has {', '.join(names)}")
        to = tuple(map(_position, action.get("to", ())))
        slot = None if room is None else names.index(room)
        spells.cast(
            run,
            Cast(action["spell"], tuple(action.get("heroes", ())), action.get("inner"), to, slot),
        )
        events.insert(
            0,
            {**action, "kind": "SpellCast", "name": str(run.ground.world.spells[action["spell"]])},
        )
    elif action["kind"] == "Finish":
        scheduler.play_out(run)
    elif action["kind"] != "Step":
        raise IllegalActionError("the heroes are already on their way")
    elif scheduler.is_paused(run):
        raise IllegalActionError("it is a sleeper's turn: wake them, or finish this world as it is")
    else:
        scheduler.act(run)
    run.log = None
    if run.status == RUNNING:
        return events
    retired = {"world": run.ground.world.name, "status": run.status, "actions": run.actions}
    return [
        *events,
        {"kind": "WorldRetired", **retired, "reason": run.reason},
        *_go_on(state, level, layout),
    ]


def _go_on(state: State, level: Level, layout: Layout) -> list[Json]:
    """To the next world or, after the last, to the score."""
    if len(state.runs) < len(level.worlds):
        world = level.worlds[len(state.runs)]
        state.runs.append(layout.run(Ground(world, layout.orientation)))
        return [{"kind": "WorldStarted", "world": world.name}]
    lists = {"constraints": level.constraints, "bonuses": level.bonuses, "variants": level.variants}
    verdicts = {
        name: [conditions.verdict(level, layout, state.runs, each) for each in listed]
        for name, listed in lists.items()
    }
    score = conditions.score(level, state.runs, verdicts["constraints"])
    state.result = {"kind": "Scored", "score": score, **verdicts}
    return [dict(state.result)]
