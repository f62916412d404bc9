"""The dungeon game: place rooms so that scripted heroes die before they reach Zorg."""

from lorewright_engine.dungeon.game import DungeonGame, State
from lorewright_engine.dungeon.layout import Layout, Placement
from lorewright_engine.dungeon.loading import RULES_VERSION
from lorewright_engine.dungeon.model import Level, Piece, UnsupportedError, World

__all__ = [
    "RULES_VERSION",
    "DungeonGame",
    "Layout",
    "Level",
    "Piece",
    "Placement",
    "State",
    "UnsupportedError",
    "World",
]
