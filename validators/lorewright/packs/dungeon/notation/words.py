"""The words of the notation, in English and in French."""

import re
import unicodedata
from collections.abc import Iterable

from lorewright_engine.dungeon.loading import TYPES
from lorewright_engine.dungeon.model import ELEMENTS

NOUNS = {"rooms": "room", "heroes": "hero", "spells": "spell"}
# What the game's levels use and its rules never define.
UNDEFINED_ROOM = "C"
UNDEFINED_ARGUMENTS = {"Gunner": "duration"}
PRIMES = "'`\u00b4\u02b9\u02bc\u2018\u2019\u2032"
WORLD = rf'M(?:[{PRIMES}"\u201d\u2033\u2034]+|(?!\w))'
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(PRIMES, "'"),
        **dict.fromkeys('"\u201d\u2033', "''"),
        "\u2034": "'''",
        **dict.fromkeys("\u200b\u2060\ufeff", " "),
    }
)
_KEYWORDS = (*ELEMENTS, "true", "false", "inf", "choix", "liste", "order", "orientation", "dist")
_OTHER_SPELLINGS = {
    "guerrier": "Warrior",
    "elfe": "Elf",
    "artilleur": "Gunner",
    "mecanicien": "Mechanic",
    "princesse": "Princess",
    "attaque": "Attack",
    "teleportation": "Teleport",
    "deplacement": "Move",
    "echange": "Swap",
    "somnolence": "Sleep",
    "reveil": "Wake",
    "banalite": "Banality",
    "feu": "fire",
    "eau": "water",
    "glace": "ice",
    "vrai": "true",
    "faux": "false",
    "infini": "inf",
    "ordre": "order",
    "list": "liste",
}


def plain(text: str) -> str:
    """With one kind of apostrophe and of space, and composed accents."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_PLAIN)).split())


def folded(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFD", plain(text).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def types_of(section: str) -> list[str]:
    return [*TYPES[section], *[UNDEFINED_ROOM] * (section == "rooms")]


def section_of(kind: str) -> str | None:
    return next((section for section in TYPES if kind in types_of(section)), None)


def english(name: str) -> str:
    """The word that a name spells, or else the name. Case counts only in a single letter."""
    name = plain(name)
    if len(name) == 1:
        return name
    key = folded(name)
    known = (*_KEYWORDS, *(kind for types in TYPES.values() for kind in types if len(kind) > 1))
    spellings = _OTHER_SPELLINGS | {each.lower(): each for each in known}
    # As in `2 Guerriers(3)`.
    singular = spellings.get(key.removesuffix("s"), "")
    return spellings.get(key) or (singular if section_of(singular) else name)


def is_reserved(name: str) -> bool:
    return english(name) in _KEYWORDS or section_of(english(name)) is not None


def other_spellings(words: Iterable[str]) -> dict[str, str]:
    wanted = set(words)
    return {other: word for other, word in _OTHER_SPELLINGS.items() if word in wanted}


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![^\W\d]){re.escape(name)}(?!\w)", plain(text)) is not None
