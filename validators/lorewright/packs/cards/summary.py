"""A card as the player reads it, for an editor's hover."""

from dataclasses import replace

from lorewright.api import Content, Record, Value
from lorewright_engine import Bundle, BundleError
from lorewright_engine.cards import RULES_VERSION
from lorewright_engine.cards.loading import load_world
from lorewright_engine.cards.model import Card, Template, World
from lorewright_engine.cards.text import keyword_text, rules_text

_ALONE = "alone"
_ANY_THREAT = Template("", "the world's threat", True, 0, {}, 0, {}, (), {})


def card_text(content: Content, card: Record) -> list[str]:
    """Empty if something that it leads to has errors."""
    try:
        world = _world_of(content, card)
    except BundleError:
        return []
    template = world.templates[str(card.id)]
    cost = f"{template.cost} {'progress to clear' if template.is_hazard else 'energy'}"
    keywords = ", ".join(keyword_text(Card(0, template)))
    flavor = " ".join(card.get("flavor", "").split())
    lines = [f"{template.name}: {cost}", keywords, *rules_text(world, template), flavor]
    return list(filter(None, lines))


def _world_of(content: Content, card: Record) -> World:
    """The engine reads a card only within a world, so this is one with that card alone."""
    kinds: dict[str, dict[str, Value]] = {"card": {}, "pool": {}, "keyword": {}}
    pending = [card, *content.records("keyword")]
    for record in pending:
        if record.sound and record.id not in kinds[record.kind]:
            declared = content.project.kinds[record.kind].from_pack
            finish = declared and declared.finish
            kinds[record.kind][str(record.id)] = finish(record) if finish else record.value
            named = filter(None, (each.to_record for each in content.references(record)))
            pending += (each for each in named if each.kind in kinds)
    pile = [{"templateId": card.id, "count": 1}]
    deck, act = ([], pile) if card["kind"] == "world" else (pile, [])
    composition = {"acts": [{"cards": act}]}
    world = {"worldId": _ALONE, "starterDecks": [_ALONE], "deckComposition": composition}
    kinds |= {"world": {_ALONE: world}, "deck": {_ALONE: {"cards": deck}}}
    bundle = Bundle(content.project.root, {"cards": RULES_VERSION}, dict(kinds), {})
    return replace(load_world(bundle, _ALONE, _ALONE), threat=_ANY_THREAT)
