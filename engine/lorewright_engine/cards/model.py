"""Content as the engine holds it. None of this changes during a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from lorewright_engine.cards.actions import Action
    from lorewright_engine.cards.state import State

HOOKS = ("onDraw", "onPartialClear", "onCleared", "onDiscarded", "onEndOfTurn")
SELF_TAX = "ClearCostPerSelfKeyword"
COUNT_TAX = "ClearCostPerKeywordCount"
NO_KEYWORDS: Mapping[str, int] = {}
_DESTINATIONS = {"GainCard": "playerDiscard", "AddPlayerCardToTop": "playerDrawTop"}


def destination(effect: dict[str, Any]) -> str:
    """The pile that an effect adds its `template` to, as AddCard names it. Empty if it has none."""
    if effect["kind"] == "AddWorldCardToDeck":
        return "worldDrawTop" if effect["bTop"] else "worldDraw"
    return str(effect.get("dest") or _DESTINATIONS.get(effect["kind"], ""))


class _Shared:
    """Every copy of a state shares these, even one made by `copy.deepcopy`."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(eq=False, slots=True)
class Effect(_Shared):
    kind: str
    fields: dict[str, Any]
    # Takes the player's choices, or None in a hook, and the card whose effect it is.
    run: Callable[[State, Effect, Action | None, Card | None], None]
    # Its `steps`, its `branches`, or its `then`.
    parts: tuple[Effect, ...] = ()
    height: int = 1

    def walk(self) -> Iterator[Effect]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(eq=False, slots=True)
class Way(_Shared):
    """One way to play a card (one for each Modal branch), and what the player must choose."""

    choice: int | None
    # The effects that may run, without the Sequences and Modals around them.
    effects: tuple[Effect, ...] = ()
    needs_target: bool = False
    target_keywords: tuple[str, ...] = ()
    needs_hazard: bool = False
    needs_exilable: bool = False
    needs_discard: bool = False
    heat_cost: int = 0
    # For each list of cards that the action carries, the least and the most.
    picks: dict[str, tuple[int, int]] = field(default_factory=dict)

    def pick(self, name: str, least: int, most: int) -> None:
        """Steps that take the same list share it, so it must suit them all."""
        low, high = self.picks.get(name, (least, most))
        self.picks[name] = max(low, least), min(high, most)


@dataclass(eq=False, slots=True)
class Template(_Shared):
    id: str
    name: str
    is_hazard: bool
    # The progress to clear a hazard, or the energy to play a player card.
    cost: int
    keywords: Mapping[str, int]
    # The light needed to target it.
    concealment: int
    # Hooks by name, or `effect` for a player card. Idle hooks are left out.
    effects: dict[str, Effect]
    ways: tuple[Way, ...]
    # The record as the bundle has it, for its flavour, art and the like.
    record: dict[str, Any]
    discardable: bool = False
    can_exile: bool = False
    exhaust: bool = False
    can_destroy: bool = False
    adds_hazards: bool = False

    def walk(self) -> Iterator[Effect]:
        """Every effect that it has, at any depth."""
        for effect in self.effects.values():
            yield from effect.walk()


class Tax(NamedTuple):
    keyword: str
    kind: str
    cost_per: int


@dataclass(eq=False, slots=True)
class World(_Shared):
    """One world with one starter deck, and every card that can enter its games."""

    id: str
    deck_id: str
    record: dict[str, Any]
    templates: dict[str, Template]
    deck: list[Template]
    acts: list[list[Template]]
    threat: Template | None
    passive: Effect | None
    pools: dict[str, list[Template]]
    keywords: dict[str, dict[str, Any]]
    taxes: list[Tax]
    content_hash: str


class Card:
    """One copy of a template. It is never changed: a changed card is a new one with its id."""

    __slots__ = ("applied", "frozen", "id", "template")

    def __init__(
        self, id: int, template: Template, applied: Mapping[str, int] = NO_KEYWORDS, frozen: int = 0
    ) -> None:
        self.id = id
        self.template = template
        self.applied = applied
        # The turn starts left until it thaws.
        self.frozen = frozen

    def has(self, keyword: str) -> bool:
        return keyword in self.template.keywords or keyword in self.applied

    def value(self, keyword: str) -> int:
        return self.template.keywords.get(keyword, 0) + self.applied.get(keyword, 0)

    def __repr__(self) -> str:
        return f"{self.template.id}#{self.id}"
