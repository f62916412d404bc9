"""The card game."""

from lorewright_engine.cards.actions import Action
from lorewright_engine.cards.game import CardGame
from lorewright_engine.cards.loading import RULES_VERSION
from lorewright_engine.cards.state import State

__all__ = ["RULES_VERSION", "Action", "CardGame", "State"]
