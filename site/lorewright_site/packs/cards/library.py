"""Every card as the engine reads it, and the worlds that it belongs to."""

from dataclasses import replace
from functools import lru_cache

from lorewright.packs.cards.colours import is_colour
from lorewright.packs.cards.survey import Survey
from lorewright.records import Record
from lorewright_engine import Bundle
from lorewright_engine.cards.loading import load_world
from lorewright_engine.cards.model import Template, World
from lorewright_site.site import Site

_ALL = "all"


class Library:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._survey = Survey(site.content)
        # In the order of their files, where they give no other.
        numbers = {record: n for n, record in enumerate(site.kinds.get("world", ()))}
        self.worlds = sorted(
            self._survey.worlds,
            key=lambda world: (world.record.get("order", float("inf")), numbers[world.record]),
        )
        self.surveyed = {world.record: world for world in self.worlds}
        self.everything = _world_of_every_card(site.bundle)

    def owner(self, card: Record) -> Record | None:
        name = self._survey.owner(card)
        return self._site.content.get("world", name) if name else None

    def notices(self, world: Record) -> list[Record]:
        return [each for each in self._site.kinds.get("notice", ()) if world.id in each["worlds"]]

    def template(self, card: Record) -> Template:
        return self.everything.templates[str(card.id)]

    def reading(self, world: Record | None) -> World:
        """Where to read a card: only the name of the threat differs from world to world."""
        if world is None:
            return self.everything
        return replace(self.everything, threat=self.everything.templates.get(world.get("threat")))


library_of = lru_cache(maxsize=1)(Library)


def hues(world: Record | None) -> list[str]:
    """One, or one for each act. They go into styles, so whatever is no colour is left out."""
    written = world.get("theme", {}).get("intrusionHue", []) if world else []
    return list(filter(is_colour, [written] if isinstance(written, str) else written))


def _world_of_every_card(bundle: Bundle) -> World:
    """The engine loads only what a world can reach, and a card in no world has a page too."""

    def pile(side: str) -> dict[str, object]:
        cards = bundle.records("card").items()
        return {"cards": [{"templateId": n, "count": 1} for n, c in cards if c["kind"] == side]}

    world = {"worldId": _ALL, "starterDecks": [_ALL], "deckComposition": {"acts": [pile("world")]}}
    kinds = bundle.kinds | {"world": {_ALL: world}, "deck": {_ALL: pile("player")}}
    loaded = load_world(replace(bundle, kinds=kinds), _ALL, _ALL)
    return replace(loaded, threat=Template("", "the world's threat", True, 0, {}, 0, {}, (), {}))
