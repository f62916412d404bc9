"""The commands that come before the heroes: picking, and building."""

from lorewright.api import CommandError, quote
from lorewright.packs.dungeon.playing.briefing import pick_in_words, written
from lorewright.packs.dungeon.playing.panels import gate_faults
from lorewright.packs.dungeon.playing.words import Words, whole_number
from lorewright_engine.dungeon import DungeonGame, State, World
from lorewright_engine.dungeon.loading import ENDLESS_SETS
from lorewright_engine.dungeon.tiles import DIRECTIONS
from lorewright_engine.face import Json

USAGES = {
    "place": "place ROOM X Y",
    "remove": "remove ROOM",
    "turn": "turn [DIRECTION]",
    "start": "start [ROOM]",
}


def pick(game: DungeonGame, state: State, words: list[str]) -> Json:
    """Without a name, it is the first that is still to be made."""
    name = next(each for each in game.picks if each not in state.picks)
    if words and words[0] in game.picks:
        name, *words = words
    asked, words = game.picks[name], [each.strip(",") for each in words if each.strip(",")]
    if len(words) != asked["count"]:
        raise CommandError(f"for {name}, pick {pick_in_words(asked)}")
    values: list[float] = []
    for word in words:
        value = _number(word) if asked["from"] in ENDLESS_SETS else _option(asked, word, values)
        if value is None:
            raise CommandError(f"{quote(word)} will not do: pick {pick_in_words(asked)}")
        values.append(value)
    return {"kind": "Pick", "name": name, "values": values}


def _number(word: str) -> float | None:
    try:
        return float(word) if (whole := whole_number(word)) is None else whole
    except ValueError:
        return None


def _option(asked: Json, word: str, taken: list[float]) -> int | None:
    for place, option in enumerate(asked["options"]):
        names = f"#{place + 1}", written(option).replace(" ", "").lower()
        if word.lower() in names and place not in taken:
            return place
    return None


def build(command: str, words: Words, world: World, state: State) -> Json | list[str]:
    if command == "place":
        room = words.room(world, set(world.room_ids) - state.placed.keys())
        x, y = words.position()
        return {"kind": "Place", "room": room, "x": x, "y": y}
    if command == "remove":
        return {"kind": "Remove", "room": words.room(world, list(state.placed)[-1:])}
    if command == "turn":
        return {"kind": "Orient", "degrees": _degrees(words, state.orientation)}
    main = words.room(world) if words else None
    return gate_faults(world, state, main) or {"kind": "Start", **({"main": main} if main else {})}


def _degrees(words: Words, now: int) -> int:
    if not words:
        return (now + 90) % 360
    word = words.take("the direction").lower()
    for turns, direction in enumerate(DIRECTIONS):
        if word in (direction, str(90 * turns)):
            return 90 * turns
    raise CommandError("rooms face right, up, left or down, which is 0, 90, 180 or 270")
