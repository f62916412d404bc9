"""Rules about how a world is put together: its acts, its way out, and what goes in each pile."""

from collections.abc import Iterator

from lorewright.api import (
    Content,
    Example,
    Fault,
    Place,
    Record,
    Related,
    plural,
    quote,
    reachable,
    rule,
)
from lorewright.packs.cards.effects import Effect, effects_of
from lorewright.packs.cards.rules.examples import CARDS, WORLD
from lorewright.packs.cards.survey import ACTS, DOOR, EXIT_CARDS, WALKER, World, survey
from lorewright_engine.cards.model import destination

_SIDES = {"player": "a player card", "world": "a hazard"}
_LAST_ACT = "        - {templateId: Angry Gull, count: 4}\n"
_CLOSER = "        - {templateId: The Walker, count: 1}\n"


@rule(
    "three-acts",
    "error",
    Example(
        WORLD,
        "    - cards: []",
        "    - cards:\n        - {templateId: Wet Stairs, count: 4}\n"
        "        - {templateId: Angry Gull, count: 2}",
    ),
)
def three_acts(content: Content) -> Iterator[Fault]:
    """A world that does not have exactly three acts, each with some cards."""
    for world in survey(content).worlds:
        if len(world.acts) != 3:
            message = f"{quote(world.id)} has {plural(len(world.acts), 'act')}, and needs 3"
            yield Fault(world.record.key_at(*ACTS), message, "each act starts with `- cards:`")
        for number, act in enumerate(world.acts):
            if not act["cards"]:
                place = world.record.at(*ACTS, number, "cards")
                yield Fault(place, f"act {number + 1} has no cards", "give it at least one hazard")


@rule("one-walker", "error", Example(WORLD, _CLOSER + _LAST_ACT, _LAST_ACT + _CLOSER))
def one_walker(content: Content) -> Iterator[Fault]:
    """A world in which The Walker is not the last entry of act 3, once and only once.

    The Walker is the only way to the Door. Without it the world cannot be won, and a second one,
    whether from an act, an effect or the threat, opens the way out too soon.
    """
    found = survey(content)
    for world in found.worlds:
        if world.has_three_acts:
            yield from _walkers_in_acts(content, world)
        if world.record.get("threat") == WALKER:
            hint = "name one of the world's own hazards"
            yield Fault(
                world.record.at("threat"), "as the threat, The Walker would come again", hint
            )
    for record in found.holders():
        for effect in effects_of(record):
            if effect.fields.get("template") == WALKER:
                hint = "only act 3's last entry may bring it"
                yield Fault(effect.at("template"), "this effect adds a second Walker", hint)


def _walkers_in_acts(content: Content, world: World) -> Iterator[Fault]:
    record = world.record
    entries = list(world.entries())
    walkers = [(path, entry) for path, entry in entries if entry["templateId"] == WALKER]
    closer = "end act 3 with `- {templateId: The Walker, count: 1}`"
    if not walkers:
        # An unknown card in the last place may be The Walker, misspelt.
        if content.get("card", entries[-1][1]["templateId"]):
            message = f"{quote(world.id)} has no Walker, so it has no way out"
            yield Fault(record.key_at(*ACTS, 2, "cards"), message, closer)
        return
    path, entry = walkers.pop()
    kept = record.at(*path, "templateId")
    for extra, _ in walkers:
        related = [Related(kept, "it is also here")]
        place = record.at(*extra, "templateId")
        yield Fault(place, "The Walker appears more than once", "remove this entry", related)
    act = int(path[len(ACTS)]) + 1
    if act != 3:
        yield Fault(kept, f"The Walker is in act {act}, and belongs in act 3", closer)
    elif path != entries[-1][0]:
        related = [Related(record.at(*entries[-1][0], "templateId"), "this is the last")]
        yield Fault(kept, "The Walker is not the last entry of act 3", "move it down", related)
    elif entry["count"] != 1:
        message = f"there are {entry['count']} copies of The Walker"
        yield Fault(record.at(*path, "count"), message, "make the count 1")


@rule(
    "door-only-win",
    "error",
    Example(CARDS, "onDiscarded: {kind: SurviveWorld}", "onDiscarded: {kind: Damage, amount: 2}"),
)
def door_only_win(content: Content) -> Iterator[Fault]:
    """SurviveWorld anywhere but on the Door, or a Door that cannot be reached or does not win.

    Every world ends in the same way. Another winning card would let the player skip it.
    """
    found = survey(content)
    door, walker = content.get("card", DOOR), content.get("card", WALKER)
    if door is None and not all(world.is_whole for world in found.worlds):
        return  # The winning card may be the Door, misspelt.
    for record in found.holders():
        for effect in effects_of(record) if record is not door else ():
            if effect.kind == "SurviveWorld":
                hint = "to reward the player, use another effect"
                yield Fault(effect.at(), "only the Door may have SurviveWorld", hint)
    if door and not any(effect.kind == "SurviveWorld" for effect in _live_effects(door)):
        message = "the Door never runs SurviveWorld, so no world can be won"
        yield Fault(door.at("onCleared"), message, "give it `onCleared: {kind: SurviveWorld}`")
    for world in found.worlds:
        if walker and walker in world.arrivals and world.is_whole and not _opens(content, world):
            hint = "make it discardable, with an `onDiscarded` that adds the Door"
            yield Fault(walker.at(), "nothing leads from The Walker to the Door", hint)


def _live_effects(record: Record) -> Iterator[Effect]:
    for effect in effects_of(record):
        if effect.slot != "onDiscarded" or record["discardable"]:
            yield effect


def _opens(content: Content, world: World) -> bool:
    """Whether the Door can enter play by hooks that do fire."""
    names = [entry["templateId"] for _, entry in world.entries()]
    names += [e["template"] for e in effects_of(world.record) if "template" in e.fields]

    def added_by(name: str) -> Iterator[str]:
        for effect in _live_effects(card) if (card := content.get("card", name)) else ():
            pool = content.get("pool", effect.fields.get("setId", ""))
            yield from filter(None, pool["cards"] if pool else [effect.fields.get("template")])

    return DOOR in reachable(names, added_by)


@rule(
    "threat-declared",
    "error",
    Example(WORLD, "starterDecks: [starter]\n", "starterDecks: [starter]\nthreat: Angry Gull\n"),
)
def threat_declared(content: Content) -> Iterator[Fault]:
    """A world that does not name its threat.

    The Door adds the threat to the world pile at the end of each turn. With none, the player can
    wait at the Door at no cost.
    """
    for world in survey(content).worlds:
        if "threat" not in world.record.value:
            hint = "add `threat`, with the id of one of its hazards"
            yield Fault(world.record.at(), f"{quote(world.id)} does not name its threat", hint)


@rule(
    "card-side",
    "error",
    Example(
        CARDS,
        "onCleared: {kind: AddWorldCardToDeck, template: Boat Hook}",
        "onCleared: {kind: GainCard, template: Boat Hook}",
    ),
    stops_play=True,
)
def card_side(content: Content) -> Iterator[Fault]:
    """A player card where a hazard belongs, or the reverse.

    Acts, the threat and the world pile take hazards. Starter decks, pools and the player's piles
    take player cards.
    """
    for place, name, side, pile in _placements(content):
        card = content.get("card", name)
        if card and card["kind"] != side:
            message = f"{quote(name)} is {_SIDES[card['kind']]}, and {pile} needs {_SIDES[side]}"
            hint = "GainCard gives a player card, and AddWorldCardToDeck adds a hazard"
            related = [Related(card.at("kind"), "its side is set here")]
            is_effect = place.record_path[-1] == "template"
            yield Fault(place, message, hint if is_effect else f"name {_SIDES[side]}", related)


def _placements(content: Content) -> Iterator[tuple[Place, str, str, str]]:
    """Where a card is named, its id, the side that it must be of, and what takes it."""
    found = survey(content)
    for world in found.worlds:
        for path, entry in world.entries():
            yield world.record.at(*path, "templateId"), entry["templateId"], "world", "an act"
        if threat := world.record.get("threat"):
            yield world.record.at("threat"), threat, "world", "the threat"
    for deck in content.records("deck"):
        for index, entry in enumerate(deck["cards"]):
            yield deck.at("cards", index, "templateId"), entry["templateId"], "player", "a deck"
    for pool in content.records("pool"):
        for index, name in enumerate(pool["cards"]):
            yield pool.at("cards", index), name, "player", "a pool"
    for record in found.holders():
        for effect in effects_of(record):
            if pile := destination(effect.fields):
                side = "world" if pile.startswith("world") else "player"
                yield effect.at("template"), effect["template"], side, f"the {side} pile"


@rule(
    "unreachable-card",
    "warning",
    Example(
        CARDS,
        "onCleared: {kind: GainEnergy, amount: 1}",
        "onCleared: {kind: GainCard, template: Boat Hook}",
    ),
)
def unreachable_card(content: Content) -> Iterator[Fault]:
    """A card that can never enter play.

    A world's card must be in one of its acts or starter decks, be its threat, or be added by a
    card that is. A shared card must be reached by some world, deck or pool. Cards that only an
    unreachable card adds are named with it.
    """
    found = survey(content)
    lost = [
        card
        for world in found.worlds
        for card in world.own_cards
        if world.is_whole and card not in world.arrivals
    ]
    kinds = ("world", "deck", "pool")
    if all(map(content.is_whole, (*kinds, "card"))) and all(w.is_whole for w in found.worlds):
        used, is_whole = found.reach(record for kind in kinds for record in content.records(kind))
        lost += [c for c in found.cards if is_whole and not found.owner(c) and c not in used]
    lost = [card for card in lost if card.id not in EXIT_CARDS]
    brings = {card: found.reach([card])[0].keys() & set(lost) - {card} for card in lost}
    named = set()
    for card in sorted(lost, key=lambda card: -len(brings[card])):
        if card not in named:
            named |= brings[card]
            related = [
                Related(other.at(), "nor can this, which it adds")
                for other in lost
                if other in brings[card]
            ]
            hint = "put it in an act or a deck, have another card add it, or remove it"
            message = f"{quote(card.id)} can never enter play"
            beyond = ", ".join(sorted(quote(other.id) for other in brings[card]))
            detail = beyond and f"nor can {beyond}"
            yield Fault(card.at(), message, hint, related, detail=detail)
