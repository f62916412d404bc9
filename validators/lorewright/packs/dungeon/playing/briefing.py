"""What a level gives the player, and asks of them, in words."""

from collections.abc import Iterable, Iterator
from typing import Any

from lorewright_engine.dungeon import Level, World
from lorewright_engine.dungeon.loading import ENDLESS_SETS
from lorewright_engine.dungeon.model import Formula, in_notation
from lorewright_engine.face import Json

CONDITIONS = {"constraints": "Constraint", "bonuses": "Bonus", "variants": "Variant"}
_LISTS = ("rooms", "heroes", "spells")


def briefing(record: Json, level: Level | None) -> Iterator[str]:
    """Until the picks are made there is no level, and the record's own lists are shown."""
    for index, world in enumerate(record["worlds"]):
        if index:
            yield f"Mirror {world['name']}, on the same layout, room for room:"
        lists = (
            _numbered(level.worlds[index]) if level else (map(written, world[n]) for n in _LISTS)
        )
        for name, items in zip(_LISTS, lists, strict=True):
            yield f"{'  ' * bool(index)}{name.title()}: {', '.join(items) or 'none'}"
    for name, noun in CONDITIONS.items():
        yield from (f"{noun}: {each['text']}" for each in record.get(name, ()))


def _numbered(world: World) -> Iterator[Iterable[str]]:
    yield (room_in_words(world, slot) for slot in range(len(world.rooms)))
    for pieces in (world.heroes, world.spells):
        yield [f"[{number}] {piece}" for number, piece in enumerate(pieces)]


def room_in_words(world: World, slot: int) -> str:
    room = world.rooms[slot]
    return world.room_id(slot) + f" {room}" * bool(room.values)


def written(value: Any) -> str:
    """Part of a record, back in the level notation."""
    if isinstance(value, list):
        return "{" + ", ".join(map(written, value)) + "}"
    if not isinstance(value, dict):
        return in_notation(value)
    if "table" in value:
        return in_notation({kind: written(each) for kind, each in value["table"].items()})
    if "slope" in value:
        return in_notation(Formula(value["slope"], value["offset"]))
    count = f"{written(value['count'])}*" if value.get("count", 1) != 1 else ""
    arguments = ", ".join(map(written, value.get("args", ())))
    name = value.get("type") or value.get("pick") or value.get("symbol")
    return f"{count}{name}" + f"({arguments})" * bool(arguments)


def pick_in_words(pick: Json) -> str:
    count = pick["count"]
    if pick["from"] in ENDLESS_SETS:
        sort = "whole number" if pick["from"] == "N" else "number"
        return f"{count} {sort}{'s' * (count != 1)}{', from 0 up' * (pick['from'] == 'N')}"
    options = ", ".join(f"#{n} {written(each)}" for n, each in enumerate(pick["options"], 1))
    return f"{count}{', in order,' * bool(pick['order'] and count > 1)} of {options}"


def picked_in_words(pick: Json, values: Iterable[Any]) -> str:
    is_endless = pick["from"] in ENDLESS_SETS
    return ", ".join(written(each if is_endless else pick["options"][each]) for each in values)
