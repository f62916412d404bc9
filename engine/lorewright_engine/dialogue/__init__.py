"""The dialogue runner, and the campaign around it."""

from lorewright_engine.dialogue.game import StoryGame
from lorewright_engine.dialogue.state import Battle, Conversation, Save, State, Unit
from lorewright_engine.dialogue.story import RULES_VERSION, Stage, Story

__all__ = [
    "RULES_VERSION",
    "Battle",
    "Conversation",
    "Save",
    "Stage",
    "State",
    "Story",
    "StoryGame",
    "Unit",
]
