"""The `cast` command. The engine judges whether what it names is allowed."""

from lorewright.api import CommandError, join, quote
from lorewright.packs.dungeon.playing.words import Words, whole_number
from lorewright_engine.dungeon.spells import SPELLS
from lorewright_engine.dungeon.state import Run
from lorewright_engine.face import Json

USAGE = "cast SPELL"
_SELECTION = "Selection"
_FIELDS = {"to": " X Y", "room": " ROOM"}


def usage_of(kind: str) -> str:
    aim = " HERO... SPELL ..." if kind == _SELECTION else " HERO" * (not SPELLS[kind].affects)
    return f"cast {kind.lower()}{aim}{''.join(_FIELDS[name] for name in SPELLS[kind].reads)}"


def cast(words: Words, run: Run) -> Json:
    spells = run.ground.world.spells
    number = _spell(words, run)
    kind = spells[number].type
    words.usage = usage_of(kind)
    action: Json = {"kind": "Cast", "spell": number}
    if kind == _SELECTION:
        action["heroes"] = [_hero(words, run)]
        while _heroes_called(words.peek(), run) or whole_number(words.peek()) is not None:
            action["heroes"].append(_hero(words, run))
        if not words:
            raise words.fault("name the spell to apply, or give its number in brackets, as [1]")
        action["inner"] = _spell(words, run)
        kind = spells[action["inner"]].type
    elif not SPELLS[kind].affects:
        action["heroes"] = [_hero(words, run)]
    if "to" in SPELLS[kind].reads:
        action["to"] = [words.position()]
        while words and "inner" in action:
            action["to"].append(words.position())
    if "room" in SPELLS[kind].reads:
        action["room"] = words.room(run.ground.world)
    return action


def _spell(words: Words, run: Run) -> int:
    """By its number, its type, or in full, as in `attack(2)`."""
    spells = run.ground.world.spells
    left = {n: spell for n, spell in enumerate(spells) if not run.spent >> n & 1}
    if not left:
        raise CommandError("every spell is spent" if spells else "this world gives you no spells")
    word = words.take("the spell")
    named = [
        n
        for n, spell in enumerate(spells)
        if word.lower() in (str(n), f"[{n}]", spell.type.lower(), str(spell).lower())
    ]
    usable = [n for n in named if n in left]
    if not usable:
        problem = f"{spells[named[0]]} is spent" if named else f"there is no spell {quote(word)}"
        raise CommandError(f"{problem}: you have {join(f'[{n}] {s}' for n, s in left.items())}")
    if len({spells[n] for n in usable}) > 1:
        raise CommandError(f"say which: {join((f'[{n}] {spells[n]}' for n in usable), 'or')}")
    return usable[0]


def _heroes_called(word: str, run: Run) -> list[int]:
    return [n for n, hero in enumerate(run.heroes) if word.lower() == hero.piece.type.lower()]


def _hero(words: Words, run: Run) -> int:
    word = words.take("the hero")
    number = whole_number(word.removeprefix("@"))
    found = [n for n in range(len(run.heroes)) if n == number] or _heroes_called(word, run)
    if len(found) != 1:
        choices = (f"{n} ({run.heroes[n].piece.type})" for n in found or range(len(run.heroes)))
        problem = "say which hero" if found else f"there is no hero {quote(word)}"
        raise CommandError(f"{problem}: type {join(choices, 'or')}")
    return found[0]
