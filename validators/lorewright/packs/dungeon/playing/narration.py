"""Each event of a level as a sentence."""

from lorewright.api import join, plural
from lorewright.packs.dungeon.playing.briefing import picked_in_words
from lorewright_engine.dungeon import DungeonGame
from lorewright_engine.dungeon.model import in_notation
from lorewright_engine.dungeon.state import CLEARED, IDLE, Z_REACHED
from lorewright_engine.dungeon.tiles import DIRECTIONS
from lorewright_engine.face import Json

_PLAIN = {
    "RoomPlaced": "{room} is placed at ({x}, {y}).",
    "RoomRemoved": "{room} is taken back.",
    "WorldStarted": "World {world} begins.",
    "RoomMoved": "{room} moves to ({x}, {y}).",
    "RoomShoved": "Hero {hero} shoves {room} to ({x}, {y}).",
    "HeroStuck": "Hero {hero} has no useful move, and waits.",
    "HeroFreed": "Hero {hero} can move again.",
    "ZorgReached": "Hero {hero} reaches Zorg.",
    "Scored": "The score: {score}.",
}
_MOVES = {
    "spawn": "appears in",
    "step": "steps to cell ({x}, {y}), in",
    "slide": "slides to cell ({x}, {y}), in",
    "portal": "is sent by the portal to",
    "teleport": "is teleported to",
}
_CAUSES = {"room": "the room", "attack": "the Attack", "shell": "a shell", "toll": "an unpaid toll"}


def narrate(game: DungeonGame, event: Json) -> str:
    hero = f"Hero {event.get('hero')}"
    match kind := event["kind"]:
        case "Picked":
            picked = picked_in_words(game.picks[event["name"]], event["values"])
            return f"Picked for {event['name']}: {picked}."
        case "Oriented":
            return f"Every room now faces {DIRECTIONS[event['degrees'] // 90]}."
        case "HeroMoved":
            moves = _MOVES[event["how"]].format_map(event)
            return f"{hero} {moves} {event['room'] or 'the waiting room'}."
        case "HpChanged":
            change = "gains {} HP from" if float(event["by"]) > 0 else "loses {} HP to"
            cause = _CAUSES.get(event["cause"], event["cause"])
            amount, left = in_notation(event["by"]).removeprefix("-"), in_notation(event["hp"])
            return f"{hero} {change.format(amount)} {cause}, and has {left}."
        case "HeroDied":
            holding = f", holding {plural(event['coins'], 'coin')}" * bool(event["coins"])
            return f"{hero} dies{holding}."
        case "CoinsTaken":
            return f"{hero} takes {plural(event['coins'], 'coin')} from {event['room']}."
        case "TollPaid":
            return f"{hero} pays a toll of {plural(event['coins'], 'coin')}."
        case "ShellFired":
            cleared = [plural(event["cells"], "cell")] * bool(event["cells"]) + event["rooms"]
            return f"{hero} fires {event['direction']}, and clears {join(cleared)}."
        case "SpellCast":
            return _cast(event)
        case "WorldRetired":
            ending = ending_in_words(event["status"], event["reason"])
            return (
                f"World {event['world']} ends after {plural(event['actions'], 'action')}: {ending}."
            )
    return _PLAIN[kind].format_map(event) if kind in _PLAIN else str(kind)


def ending_in_words(status: str, reason: str) -> str:
    endings = {CLEARED: "every hero is dead", Z_REACHED: "Zorg was reached", IDLE: reason}
    return endings.get(status, f"it cannot be played on, since {reason}")


def _cast(event: Json) -> str:
    heroes = join(f"hero {each}" for each in event.get("heroes", ()))
    inner = f", with spell {event['inner']}" if "inner" in event else ""
    return f"You cast {event['name']}{f' on {heroes}' * bool(heroes)}{inner}."
