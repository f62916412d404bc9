"""The checks behind the rules that read a whole level."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from lorewright.api import Fault, Place, Record, Value, choices_hint, plural, quote
from lorewright.packs.dungeon.census import Census, is_unknown, measured, parts, references
from lorewright.packs.dungeon.expanding import CONDITIONS
from lorewright.packs.dungeon.notation.words import mentions
from lorewright_engine.dungeon.conditions import OF_DISTANCE, OPERATORS
from lorewright_engine.dungeon.layout import Placement, placement_faults
from lorewright_engine.dungeon.loading import MalformedError, check_pick, load_level
from lorewright_engine.dungeon.model import Level, UnsupportedError


def distance_faults(level: Record) -> Iterator[Fault]:
    for section in CONDITIONS:
        for index, condition in enumerate(level[section]):
            if condition["kind"] in OF_DISTANCE:
                yield from _distance_fault(level, section, index)


def _distance_fault(level: Record, section: str, index: int) -> list[Fault]:
    condition, place = level[section][index], level.at(section, index)
    is_constraint = section == "constraints"
    for rooms in measured(level.value, condition):
        for reference in references(condition):
            if rooms.matches(reference) == (0, False):
                kind = reference["type"]
                which = " with those arguments" if reference["args"] else ""
                message = f"this names a room {quote(kind)}{which}, and there is none"
                hint = "the level is unavailable" if is_constraint else "it can never be earned"
                return [Fault(replace(place, words=kind), message, hint, mild=True)]
        is_meant = is_constraint and level["unsolvable"]
        if rooms.size and not is_meant and not _may_hold(condition, rooms, rooms.size):
            message = f"no layout of these {plural(rooms.size, 'room')} can meet this"
            hint = f"two of them are at least 1 and at most {rooms.size - 1} apart"
            return [Fault(place, message, hint, mild=not is_constraint)]
    return []


def _may_hold(condition: Value, rooms: Census, size: int) -> bool:
    """False only when it is certain."""
    wanted = condition.get("offset", condition.get("distance"))
    if wanted == "inf" or is_unknown(wanted):
        return True
    if condition["kind"] == "Equidistant":
        return wanted in range(1, size - 1)
    if condition["kind"] == "DamagePair":
        count, is_open = rooms.matches({"type": "D"})
        return (count > 1 or is_open) and wanted in range(1, size)

    def spread(ends: Value) -> range:
        if not ends:
            return range(1)
        # `D` and `D(1)` may be one room, and so may a picked room and any other.
        are_apart = not is_unknown(ends) and ends[0]["type"] != ends[1]["type"]
        return range(1) if ends[0] == ends[1] else range(are_apart, size)

    left, right = condition["left"], condition["right"]
    is_same = right in (left, left[::-1])
    pairs = [(0, 0)] if is_same else product(spread(left), spread(right))
    return any(OPERATORS[condition["op"]](near, far + wanted) for near, far in pairs)


def unused_picks(level: Record) -> Iterator[Fault]:
    sections = [level[name] for name in ("picks", "worlds", *CONDITIONS)]
    found = [part for part in parts(sections) if isinstance(part, dict)]
    used = {part["pick"] for part in found if "pick" in part}
    texts = [part[field] for part in found for field in ("symbol", "text") if field in part]
    # What is undefined is not read in full, so any pick may matter to it.
    for name in (pick["name"] for pick in level["picks"] if not level["unavailable"]):
        if name not in used and not any(mentions(text, name) for text in texts):
            message = f"nothing uses the variable {quote(name)}"
            yield Fault(level.key_at("variables", name), message, "use it, or remove it")


def solution_faults(level: Record) -> Iterator[Fault]:
    if "solution" not in level.value:
        return
    if level["unsolvable"]:
        message = "this level has a solution, and is marked as unsolvable"
        yield Fault(level.key_at("unsolvable"), message, "remove one of the two")
    elif faults := list(_pick_faults(level)):
        yield from faults
    elif not level["unavailable"]:
        try:
            loaded = load_level(level.value, level["solution"]["picks"])
        except (MalformedError, UnsupportedError) as error:
            yield Fault(level.key_at("solution", "picks"), f"with these picks, {error}")
        else:
            yield from _layout_faults(level, loaded)
            yield from _cast_faults(level, loaded)


def _pick_faults(level: Record) -> Iterator[Fault]:
    picks, made = {each["name"]: each for each in level["picks"]}, level["solution"]["picks"]
    for name, values in made.items():
        if name not in picks:
            message, hint = f"there is no pick {quote(name)}", choices_hint(name, picks, "picks")
            yield Fault(level.key_at("solution", "picks", name), message, hint)
            return
        try:
            check_pick(picks[name], values)
        except MalformedError as error:
            hint = "give the places of the options, from 0" if picks[name]["options"] else None
            yield Fault(level.at("solution", "picks", name), str(error), hint)
    for name in (each for each in picks if each not in made):
        message = f"this solution does not make the pick {quote(name)}"
        yield Fault(level.key_at("solution"), message, "add it under `picks`")


def _layout_faults(level: Record, loaded: Level) -> Iterator[Fault]:
    solution, names = level["solution"], loaded.worlds[0].room_ids
    layout = solution["layout"]

    def place_of(room: str) -> Place:
        return replace(level.at("solution", "layout"), words=room)

    if unknown := [room for room in layout if room not in names]:
        for room in unknown:
            hint = choices_hint(room, (each for each in names if each not in layout), "rooms left")
            yield Fault(place_of(room), f"there is no room {quote(room)}", hint)
        return
    placements = [Placement(room, x, y, solution["orientation"]) for room, (x, y) in layout.items()]
    # One mistake often breaks several of the gate's rules.
    for fault in placement_faults(loaded.worlds[0], placements, solution["main"])[:1]:
        field = "main" if fault.rule == "main-not-a" else "layout"
        yield Fault(level.key_at("solution", field), fault.message)


def _cast_faults(level: Record, loaded: Level) -> Iterator[Fault]:
    worlds = {world.name: world for world in loaded.worlds}
    for index, cast in enumerate(level["solution"]["casts"]):
        path = "solution", "casts", index
        if (world := worlds.get(cast["world"])) is None:
            message = f"this level has no world {quote(cast['world'])}"
            yield Fault(level.at(*path, "world"), message, choices_hint("", worlds, "worlds"))
            continue
        for field, noun, count in (
            ("spell", "spell", len(world.spells)),
            ("inner", "spell", len(world.spells)),
            ("heroes", "hero", len(world.heroes)),
        ):
            given = cast.get(field, [])
            if (last := max(given, default=-1) if isinstance(given, list) else given) >= count:
                hint = f"it has {count}, and they count from 0"
                yield Fault(level.at(*path, field), f"{world.name} has no {noun} {last}", hint)
        if "room" in cast and cast["room"] not in world.room_ids:
            message = f"{world.name} has no room {quote(cast['room'])}"
            hint_of_rooms = choices_hint(cast["room"], world.room_ids, "rooms")
            yield Fault(level.at(*path, "room"), message, hint_of_rooms)
