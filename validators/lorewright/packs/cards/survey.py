"""What the rules need to know of each world: the cards that it defines, and those it can reach."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from lorewright.api import Content, Record, Reference, Value, ValuePath
from lorewright.packs.cards.effects import Effect, effects_of, keywords_of
from lorewright_engine.cards.model import SELF_TAX

WALKER = "The Walker"
DOOR = "Door"
EXIT_CARDS = (WALKER, "Summon Door", DOOR)
ACTS = ("deckComposition", "acts")

_WORLD_FOLDER = re.compile(r"(?:.*/)?worlds/([^/]+)(?=/)")
_LEADS_TO_CARDS = {"card", "deck", "pool"}


@dataclass(eq=False)
class World:
    record: Record
    # Each card, deck and pool that can enter play, with the first reference that brings it.
    arrivals: dict[Record, Reference]
    # False when a fault elsewhere may hide a card. No rule then says that one is lacking.
    is_whole: bool
    own_cards: list[Record] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.record.id)

    @property
    def acts(self) -> list[dict[str, Value]]:
        return list(self.record["deckComposition"]["acts"])

    @property
    def has_three_acts(self) -> bool:
        return len(self.acts) == 3 and all(act["cards"] for act in self.acts)

    def entries(self) -> Iterator[tuple[ValuePath, dict[str, Value]]]:
        for number, act in enumerate(self.acts):
            for index, entry in enumerate(act["cards"]):
                yield (*ACTS, number, "cards", index), entry

    @cached_property
    def cards(self) -> list[Record]:
        return [record for record in self.arrivals if record.kind == "card"]

    @cached_property
    def hazards(self) -> list[Record]:
        return [card for card in self.cards if card["kind"] == "world"]

    @cached_property
    def rewards(self) -> list[Record]:
        return [c for c in self.own_cards if c["kind"] == "player" and c in self.arrivals]

    @cached_property
    def effects(self) -> list[Effect]:
        return [effect for record in (self.record, *self.cards) for effect in effects_of(record)]

    @cached_property
    def applied_keywords(self) -> set[str]:
        return {effect["keyword"] for effect in self.effects if effect.kind == "ApplyKeyword"}

    @cached_property
    def keywords(self) -> set[str]:
        return self.applied_keywords.union(*map(keywords_of, self.cards))


class Survey:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.cards = content.records("card")
        self._in_folder = {
            found[0]: record
            for record in content.records("world")
            if (found := _WORLD_FOLDER.match(record.file))
        }
        # Earliest first. With no `order` to go by, the first in the files counts as the later.
        records = content.records("world")[::-1]
        records.sort(key=lambda record: record.get("order", math.inf))
        self.worlds = [World(record, *self.reach([record])) for record in records]
        by_id = {world.id: world for world in self.worlds}
        for card in self.cards:
            if (owner := self.owner(card)) in by_id:
                by_id[owner].own_cards.append(card)
        for world in self.worlds:
            world.is_whole &= world.has_three_acts

    def folder(self, record: Record) -> str | None:
        """The name of the world's folder that a record's file is in."""
        return found[1] if (found := _WORLD_FOLDER.match(record.file)) else None

    def world_beside(self, card: Record) -> Record | None:
        return self._in_folder.get(found[0]) if (found := _WORLD_FOLDER.match(card.file)) else None

    def owner(self, card: Record) -> str | None:
        """None for a shared card. The folder decides, so a wrong `worldId` is one fault only."""
        if beside := self.world_beside(card):
            return beside.id
        stated = card.get("worldId")
        return stated if stated and self.content.may_exist("world", stated) else self.folder(card)

    def holders(self) -> list[Record]:
        """Every record that can hold effects."""
        return [*self.cards, *(world.record for world in self.worlds)]

    def tax(self, keyword: str) -> str | None:
        declared = self.content.get("keyword", keyword)
        tax = declared and declared.get("tax")
        return tax["kind"] if tax and tax["costPer"] else None

    def has_shared_tax(self, world: World) -> bool:
        """Whether one card's keyword can raise another card's cost."""
        return any(self.tax(k) not in (None, SELF_TAX) for k in world.keywords)

    def reach(self, roots: Iterable[Record]) -> tuple[dict[Record, Reference], bool]:
        arrivals: dict[Record, Reference] = {}
        is_whole = True
        pending = list(roots)
        for record in pending:
            for reference in self.content.references(record):
                target = reference.target
                if not target.optional and not _LEADS_TO_CARDS.isdisjoint(target.kinds):
                    named = reference.to_record
                    if named is None or not named.sound:
                        is_whole = False
                    elif named not in arrivals:
                        arrivals[named] = reference
                        pending.append(named)
        return arrivals, is_whole


survey = lru_cache(maxsize=1)(Survey)
