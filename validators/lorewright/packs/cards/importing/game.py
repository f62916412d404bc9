"""The source game's data while it is being converted."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lorewright.api import Value, walk

Fields = dict[str, Value]


@dataclass(eq=False)
class SourceWorld:
    id: str
    # Everything but its id and its cards.
    fields: Fields
    cards: dict[str, Fields]


@dataclass
class Game:
    # Cards that the source gives to no world.
    shared: dict[str, Fields] = field(default_factory=dict)
    worlds: list[SourceWorld] = field(default_factory=list)
    decks: dict[str, Fields] = field(default_factory=dict)
    pools: dict[str, list[Value]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def all_cards(self) -> Iterator[tuple[str, Fields]]:
        for cards in (self.shared, *(world.cards for world in self.worlds)):
            yield from cards.items()


def maps_in(value: Value) -> list[Fields]:
    """Every map that may be an effect or a deck entry. What is under `extra` is neither."""
    return [part for path, part in walk(value) if isinstance(part, dict) and "extra" not in path]


def card_mentions(value: Value) -> Iterator[tuple[Fields, str]]:
    """Each map that names a card, with the field that does."""
    for part in maps_in(value):
        for name in ("template", "templateId", "threat"):
            if isinstance(part.get(name), str):
                yield part, name
