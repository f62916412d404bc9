"""Makes a level from its record and the player's picks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from math import inf
from typing import Any

from lorewright_engine.dungeon import conditions, tiles
from lorewright_engine.dungeon.heroes import HEROES
from lorewright_engine.dungeon.model import ELEMENTS, Formula, Level, Piece, UnsupportedError, World
from lorewright_engine.dungeon.rooms import ROOMS
from lorewright_engine.dungeon.spells import SPELLS
from lorewright_engine.face import Json

RULES_VERSION = 1
ENDLESS_SETS = ("N", "R")
MOST_PIECES = 64
LARGEST_NUMBER = 1_000_000
# A hero's purse holds each coin by itself.
MOST_COINS = 1_000
MOST_WAYS_LISTED = 10_000
TYPES: dict[str, Mapping[str, Any]] = {"rooms": ROOMS, "heroes": HEROES, "spells": SPELLS}
# For each pick, by name, the values that were picked.
Picks = Mapping[str, Sequence[Any]]


class MalformedError(Exception):
    """With these picks, it is not a level."""


def check_pick(pick: Json, values: Sequence[Any]) -> None:
    """From a set or a list, the values are the places of the options, from 0."""
    if len(values) != pick["count"]:
        raise MalformedError(f"{pick['name']} takes {pick['count']}, not {len(values)}")
    for value in values:
        is_number = type(value) in (int, float) and abs(value) <= LARGEST_NUMBER
        if not is_number or (pick["from"] != "R" and (type(value) is not int or value < 0)):
            raise MalformedError(f"{value!r} cannot be picked for {pick['name']}")
    if pick["from"] not in ENDLESS_SETS and (
        max(values, default=-1) >= len(pick["options"]) or len(set(values)) < len(values)
    ):
        raise MalformedError(
            f"{pick['name']} has {len(pick['options'])} options, each to be taken once"
        )


def ways_to_pick(pick: Json) -> Any:
    """Of a set or a list."""
    return (permutations if pick["order"] else combinations)(
        range(len(pick["options"])), pick["count"]
    )


def listed_ways(pick: Json) -> Iterator[Sequence[int]]:
    """Those that are offered to a player. Of an endless set, each whole number up to a count."""
    if pick["from"] in ENDLESS_SETS:
        return ([number] * pick["count"] for number in range(MOST_PIECES + 1))
    return islice(ways_to_pick(pick), MOST_WAYS_LISTED)


def load_level(record: Json, picks: Picks) -> Level:
    """Raises UnsupportedError for what the rules leave undefined, and MalformedError."""
    for reason in record.get("unavailable", ()):
        raise UnsupportedError(reason)
    loader = _Loader(record, picks)
    worlds = [loader.world(each) for each in record["worlds"]]
    for world in worlds:
        if len(world.rooms) != len(worlds[0].rooms):
            raise MalformedError(
                f"{world.name} needs {len(worlds[0].rooms)} rooms, as the base world has"
            )
        if not ({"A", "Z"} <= {room.type for room in world.rooms} and world.heroes):
            raise MalformedError(f"{world.name} needs an A, a Z and a hero")
    lists = (
        [loader.condition(each) for each in record.get(name, ())]
        for name in ("constraints", "bonuses", "variants")
    )
    level = Level(worlds, *lists)
    for condition in level.constraints:
        if condition["kind"] == "Prose":
            raise UnsupportedError(f"a constraint is only prose: {condition['text']}")
        for index in conditions.worlds_of(level, condition):
            if condition["kind"] in conditions.OF_DISTANCE:
                conditions.distance_test(worlds[index], condition)
    return level


class _Loader:
    def __init__(self, record: Json, picks: Picks) -> None:
        self._picked: dict[str, list[Any]] = {}
        for pick in record.get("picks", ()):
            if (values := picks.get(pick["name"])) is None:
                raise UnsupportedError(f"the pick {pick['name']} has not been made")
            check_pick(pick, values)
            if pick["from"] not in ENDLESS_SETS:
                values = [pick["options"][n] for n in (values if pick["order"] else sorted(values))]
            self._picked[pick["name"]] = list(values)

    def world(self, written: Json) -> World:
        rooms, heroes, spells = (self._pieces(written[name], TYPES[name]) for name in TYPES)
        names, own = World("", rooms, (), ()).room_ids, written.get("tiles", {})
        rooms = [
            Piece(
                room.type,
                room.values,
                tiles.tile(own[name]) if name in own else ROOMS[room.type].tile,
            )
            for name, room in zip(names, rooms, strict=True)
        ]
        return World(written["name"], rooms, heroes, spells)

    def condition(self, written: Json) -> Json:
        filled = dict(written)
        try:
            for name in ("offset", "distance", "amount"):
                if written.get(name) is not None:
                    filled[name] = self._value(written[name], "number")
            for side in (each for each in ("left", "right") if written.get(each)):
                filled[side] = [self._reference(each) for each in written[side]]
        except (UnsupportedError, MalformedError):
            return {"kind": "Prose", "text": written["text"]}
        return filled

    def _reference(self, written: Json) -> Json:
        if "pick" in written:
            written = self._one(written)
        if not written.get("args"):
            return written
        return {"type": written["type"], "args": list(self._piece(written, ROOMS).values.values())}

    def _pieces(self, items: Sequence[Any], types: Mapping[str, Any]) -> list[Piece]:
        pieces: list[Piece] = []
        for item in items:
            if not isinstance(item, dict) or not item.keys() & {"pick", "type"}:
                raise MalformedError(f"{item!r} cannot be placed in that list")
            each = (
                self._pieces(self._picked[item["pick"]], types)
                if "pick" in item
                else [self._piece(item, types)]
            )
            count = self._value(item.get("count", 1), "count")
            if len(pieces) + count * len(each) > MOST_PIECES:
                raise MalformedError(f"that makes more than {MOST_PIECES} in one list")
            pieces += each * count
        return pieces

    def _piece(self, item: Json, types: Mapping[str, Any]) -> Piece:
        kind, arguments = item["type"], item.get("args", [])
        if kind not in types:
            raise UnsupportedError(f"the rules do not define {kind} there")
        parameters = types[kind].parameters
        if len(arguments) > len(parameters):
            raise UnsupportedError(
                f"the rules do not define argument {len(parameters) + 1} of {kind}"
            )
        values = {
            p.name: self._value(a, p.sort) for p, a in zip(parameters, arguments, strict=False)
        }
        for parameter in parameters[len(arguments) :]:
            if parameter.default is None:
                raise MalformedError(f"{kind} needs its {parameter.name}")
            values[parameter.name] = parameter.default
        if values.get("coins", 0) > MOST_COINS:
            raise MalformedError(f"a pile holds at most {MOST_COINS:,} coins")
        return Piece(kind, values)

    def _one(self, written: Json) -> Any:
        if len(values := self._picked[written["pick"]]) != 1:
            raise UnsupportedError(
                f"the pick {written['pick']} has several values where one is needed"
            )
        return values[0]

    def _value(self, written: Any, sort: str) -> Any:
        if isinstance(written, dict) and "symbol" in written:
            raise UnsupportedError(f"{written['symbol']} is symbolic")
        if isinstance(written, dict) and "pick" in written:
            return self._value(
                self._picked[written["pick"]] if sort == "elements" else self._one(written), sort
            )
        if sort == "elements" and isinstance(written, list):
            parts = (
                self._value(e, sort if isinstance(e, dict | list) else "element") for e in written
            )
            return frozenset(
                name for part in parts for name in ([part] if isinstance(part, str) else part)
            )
        if sort in ("budgets", "weights") and (
            written == [] or (isinstance(written, dict) and "table" in written)
        ):
            inner = "limit" if sort == "budgets" else "number"
            table = written["table"] if written else {}
            for kind in (each for each in table if each not in ROOMS):
                raise UnsupportedError(f"a table is keyed by type of room, and {kind} is not one")
            return {kind: self._value(each, inner) for kind, each in table.items()}
        if sort == "formula":
            is_linear = isinstance(written, dict) and "slope" in written
            terms = (written["slope"], written["offset"]) if is_linear else (0, written)
            return Formula(*(self._value(each, "whole") for each in terms))
        return _simple(written, sort)


def _simple(value: Any, sort: str) -> Any:
    if value == "inf" and sort in ("limit", "number", "hp"):
        return inf
    if value == "inf":
        raise UnsupportedError("the rules do not define an endless count there")
    is_number = type(value) in (int, float)
    is_whole = is_number and value % 1 == 0
    fits = {
        "number": is_number,
        "hp": is_number and value > 0,
        "whole": is_whole,
        "count": is_whole and value >= 0,
        "limit": is_whole and value >= 0,
        "element": value in ELEMENTS,
        "truth": type(value) is bool,
    }
    if not fits.get(sort):
        raise MalformedError(f"{value!r} cannot be used as {sort}")
    return int(value) if is_whole else value
