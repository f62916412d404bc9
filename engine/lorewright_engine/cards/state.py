"""Everything about one game in progress."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from lorewright_engine.cards.model import COUNT_TAX, NO_KEYWORDS, SELF_TAX, Card, Tax, World
from lorewright_engine.chance import Chance
from lorewright_engine.face import Json

STARTING_HP = 10
HAND_SIZE = 6


class Offer(NamedTuple):
    """Boons that wait for the player to pick."""

    templates: tuple[str, ...]
    picks: int
    to_discard: bool


class State(Chance):
    """Index 0 is the top of a pile. It is its own generator, so a copy takes its chance along."""

    __slots__ = (
        *("world", "status", "turn", "hp", "energy", "light", "heat", "brace", "guard"),
        *("hand", "player_draw", "player_discard", "world_draw", "acts", "act_index"),
        *("progress", "progress_this_turn", "pending_destroy", "pending_keywords", "offers"),
        *("next_id", "log", "changed", "depth", "hooks_fired", "effort"),
    )

    def __init__(self, world: World, seed: int) -> None:
        super().__init__(seed)
        self.world = world
        self.status = "playing"
        self.turn = 0
        self.hp = STARTING_HP
        self.energy = self.heat = self.brace = self.guard = 0
        self.light: int = world.record["startLight"]
        self.hand: list[Card] = []
        self.player_draw: list[Card] = []
        self.player_discard: list[Card] = []
        self.world_draw: list[Card] = []
        # The acts that still wait.
        self.acts: tuple[tuple[Card, ...], ...] = ()
        self.act_index = 0
        self.progress: dict[int, int] = {}
        self.progress_this_turn = self.pending_destroy = 0
        self.pending_keywords: Mapping[str, int] = NO_KEYWORDS
        self.offers: tuple[Offer, ...] = ()
        self.next_id = 1
        # The rest last for one action. With no log, no events are made.
        self.log: list[Json] | None = None
        self.changed: tuple[int, ...] = ()
        self.depth = self.hooks_fired = self.effort = 0

    def copy(self) -> State:
        twin = State.__new__(State)
        twin.word = self.word
        twin.world = self.world
        twin.status = self.status
        twin.turn = self.turn
        twin.hp = self.hp
        twin.energy = self.energy
        twin.light = self.light
        twin.heat = self.heat
        twin.brace = self.brace
        twin.guard = self.guard
        twin.hand = self.hand[:]
        twin.player_draw = self.player_draw[:]
        twin.player_discard = self.player_discard[:]
        twin.world_draw = self.world_draw[:]
        twin.acts = self.acts
        twin.act_index = self.act_index
        twin.progress = self.progress.copy()
        twin.progress_this_turn = self.progress_this_turn
        twin.pending_destroy = self.pending_destroy
        twin.pending_keywords = self.pending_keywords
        twin.offers = self.offers
        twin.next_id = self.next_id
        twin.log = None
        twin.changed = ()
        twin.depth = twin.hooks_fired = twin.effort = 0
        return twin

    def held(self, card_id: int | None) -> Card | None:
        for card in self.hand:
            if card.id == card_id:
                return card
        return None

    def hazards(self) -> list[Card]:
        return [card for card in self.hand if card.template.is_hazard]

    def count(self, keyword: str) -> int:
        """The cards in hand, of either side, that have a keyword."""
        return len([c for c in self.hand if keyword in c.template.keywords or keyword in c.applied])

    def cost(self, hazard: Card) -> int:
        """The progress that would clear it now."""
        cost = hazard.template.cost
        for tax in self.world.taxes:
            cost += self.tax(hazard, tax)
        return cost

    def tax(self, hazard: Card, tax: Tax) -> int:
        keyword, kind, cost_per = tax
        if kind == SELF_TAX:
            return cost_per * hazard.value(keyword)
        if kind == COUNT_TAX:
            return cost_per * self.count(keyword)
        return cost_per * sum(card.value(keyword) for card in self.hand if card.id != hazard.id)
