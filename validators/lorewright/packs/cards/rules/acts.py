"""Finds acts that can never run out."""

from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, listing, rule
from lorewright.packs.cards.effects import Effect, effects_of
from lorewright.packs.cards.rules.examples import CARDS
from lorewright.packs.cards.survey import World, survey
from lorewright_engine.cards.model import destination

# The most hazards that the start of a turn draws.
_REFILL = 2


@rule(
    "endless-act",
    "error",
    Example(
        CARDS,
        "    onDraw: {kind: AddWorldCardToDeck, template: Wet Stairs}",
        "    onDraw: {kind: ApplyKeyword, keyword: Soaked, value: 1, target: self}",
    ),
)
def endless_act(content: Content) -> Iterator[Fault]:
    """Hazards that replace themselves whenever they are drawn, so that their act never runs out.

    The next act begins when a draw finds the world pile empty, so it would never begin. It is
    reported only where that is certain: nothing can exile them, and nothing draws more hazards at
    once than the act has of them. Put the effect behind a gate, or in a hook that the player can
    avoid.
    """
    for world in survey(content).worlds:
        returning = _returning(world) if world.is_whole else {}
        draws = [each["world"] for each in world.effects if each.kind == "Draw"]
        for number, act in enumerate(world.acts[:-1] if returning else (), 1):
            entries = [each for each in act["cards"] if each["templateId"] in returning]
            if sum(each["count"] for each in entries) >= max([_REFILL, *draws]):
                names = dict.fromkeys(each["templateId"] for each in entries)
                message = f"act {number} never runs out: each {listing(names)} drawn is replaced"
                hint = "put this behind a gate, or move it to `onDiscarded`"
                yield Fault(returning[next(iter(names))].at(), message, hint)
                break


def _returning(world: World) -> dict[str, Effect]:
    """Each hazard whose `onDraw` surely adds another such, with the effect that does."""
    hooks = {str(card.id): list(effects_of(card, "onDraw")) for card in world.hazards}
    for effect in (each for effects in hooks.values() for each in effects):
        # One of these could empty the pile, or clear a hazard, before that hazard's own hook.
        if effect.kind == "DealProgressAll" or (effect.kind == "Draw" and effect["world"]):
            return {}
    has_exile = any(each.kind == "ExileTopWorldCards" for each in world.effects)
    names = {str(card.id) for card in world.hazards if not (has_exile and card["canExile"])}
    while True:
        found = {
            name: effect
            for name in names
            for effect in hooks[name]
            if _surely_added(world, effect) in names
        }
        if len(found) == len(names):
            return found
        names = set(found)


def _surely_added(world: World, effect: Effect) -> str | None:
    if effect.is_chosen_only or "then" in effect.path:
        return None
    if effect.kind == "AddThreatToWorldDeck":
        return str(world.record.get("threat"))
    return effect["template"] if destination(effect.fields).startswith("world") else None
