"""Rules that keep each world its own: its id, its verb and its rewards."""

import json
import re
from collections.abc import Iterator

from lorewright.api import (
    Content,
    Example,
    Fault,
    Place,
    Record,
    Related,
    Value,
    did_you_mean,
    near,
    quote,
    rule,
)
from lorewright.packs.cards.effects import Effect, effects_of
from lorewright.packs.cards.rules.examples import CARDS, OTHER_CARDS, TWO_WORLDS
from lorewright.packs.cards.survey import EXIT_CARDS, Survey, World, survey
from lorewright_engine.cards.model import destination

_KEBAB_CASE = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_BOAT_HOOK = "effect: {kind: DealProgress, base: 2, bonus: {tag: Creature, amount: 1}}"


@rule("world-id", "error", Example(CARDS, "worldId: old_lighthouse", "worldId: old-lighthouse"))
def world_id(content: Content) -> Iterator[Fault]:
    """A `worldId` that is not kebab-case, or not the same in all of a world's files.

    It is the key that joins a world to its cards, and that the game saves.
    """
    found = survey(content)
    blamed = set()
    for world in found.worlds:
        if not _KEBAB_CASE.fullmatch(world.id):
            blamed.add(world.record)
            kebab = "-".join(re.findall(r"[A-Z]*[a-z0-9]+|[A-Z]+", world.id)).lower()
            hint = f"write it as {quote(kebab or 'lower-case-words')}"
            yield Fault(
                world.record.at(), f"the world id {quote(world.id)} is not kebab-case", hint
            )
    # A world that took another's id is reported as a duplicate. Its cards are not to blame.
    displaced = {found.folder(world) for world in content.duplicates("world")} - {None}
    for card in (card for card in found.cards if found.folder(card) not in displaced):
        stated, beside = card.get("worldId"), found.world_beside(card)
        if beside and stated != beside.id and beside not in blamed:
            yield _disagreement(card, beside, found.folder(card))
        elif not beside and stated and not content.may_exist("world", stated):
            hint = "add a `world.yaml` beside this file"
            if not found.folder(card):
                meant = did_you_mean(near(stated, [world.id for world in found.worlds]))
                hint = meant or "shared cards have no `worldId`: remove it"
            yield Fault(card.at("worldId"), f"no world has the id {quote(stated)}", hint)


def _disagreement(card: Record, world: Record, folder: str | None) -> Fault:
    stated = card.get("worldId")
    if stated is None:
        message = f"these cards are in the folder of {quote(world.id)}, but have no `worldId`"
        hint = f"start the file with `worldId: {world.id}`"
        return Fault(Place(card.source, card.document), message, hint)
    # Two against one: the folder's name shows which side is wrong.
    if stated == folder:
        message = f"this world's id is {quote(world.id)}, but its cards say {quote(stated)}"
        related = [Related(card.at("worldId"), "its cards, and its folder, have this id")]
        return Fault(world.at(), message, f"did you mean {quote(stated)}?", related)
    message = f"these cards say {quote(stated)}, but their world is {quote(world.id)}"
    related = [Related(world.at(), "the world in this folder")]
    return Fault(card.at("worldId"), message, f"did you mean {quote(world.id)}?", related)


@rule(
    "shared-untouched",
    "error",
    Example(
        CARDS,
        "cards:\n  Med Kit:\n    kind: player\n    effect: {kind: Heal, amount: 5}\n",
        "cards:\n",
    ),
    replaces="duplicate-id",
)
def shared_untouched(content: Content) -> Iterator[Fault]:
    """A world that defines a shared card again.

    Every world plays the same The Walker, Door, Summon Door and starter cards. To vary one, give
    the new card an id of its own.
    """
    found = survey(content)
    for card in (*found.cards, *content.duplicates("card")):
        first = content.get("card", str(card.id))
        shared = first if first and not found.owner(first) else None
        if found.owner(card) and (shared or card.id in EXIT_CARDS):
            message = f"{quote(card.id)} is a shared card, which no world may define"
            if shared:
                related = [Related(shared.at(), "the shared one")]
                yield Fault(card.at(), message, "remove this one, or give it another id", related)
            else:
                yield Fault(card.at(), message, "move it to `shared/cards.yaml`")


@rule(
    "exclusive-verb",
    "error",
    Example(
        CARDS,
        "effect: {kind: DealProgressAll, base: 1}  # another world has this kind as `exclusive`",
        _BOAT_HOOK,
        TWO_WORLDS,
    ),
)
def exclusive_verb(content: Content) -> Iterator[Fault]:
    """Two worlds with one signature verb, or a world that uses an effect kind which another claims.

    A world's `signature` names its verb, and may list effect kinds as `exclusive`. Such a kind
    may not be in any card that another world defines or can reach, at any depth.
    """
    found = survey(content)
    verbs: dict[str, World] = {}
    claims: dict[str, list[tuple[World, Place]]] = {}
    for world in found.worlds:
        if signature := world.record.get("signature"):
            first = verbs.setdefault(" ".join(signature["verb"].casefold().split()), world)
            if first is not world:
                message = f"{quote(first.id)} already has the verb {quote(signature['verb'])}"
                related = [Related(first.record.at("signature", "verb"), "claimed here")]
                place, hint = world.record.at("signature", "verb"), "give each world its own"
                yield Fault(place, message, hint, related, mutual=True)
            for index, kind in enumerate(signature["exclusive"]):
                place = world.record.at("signature", "exclusive", index)
                claims.setdefault(kind, []).append((world, place))
    for kind, ((owner, claim), *rivals) in claims.items():
        for _, place in rivals:
            message = f"{quote(owner.id)} already claims {kind}"
            related = [Related(claim, "claimed here")]
            yield Fault(place, message, "only one world can", related, mutual=True)
        claimants = [world for world, _ in claims[kind]]
        for world in found.worlds:
            records = dict.fromkeys((world.record, *world.own_cards, *world.cards))
            for record in records if world not in claimants else ():
                for effect in effects_of(record):
                    if effect.kind == kind:
                        yield _trespass(found, world, effect, owner, claim)


def _trespass(found: Survey, world: World, effect: Effect, owner: World, claim: Place) -> Fault:
    message = f"{effect.kind} is exclusive to {quote(owner.id)}"
    related = [Related(claim, "claimed here")]
    record = effect.record
    if record is world.record or found.owner(record) != owner.id:
        if record is not world.record and found.owner(record) is None:
            message += ", but this shared card brings it into other worlds"
        return Fault(effect.at(), message, "use another effect, or give up the claim", related)
    # The card is the claimant's, and blameless. The fault is where this world takes it in.
    arrival = world.arrivals[record]
    while arrival.record is not world.record and found.owner(arrival.record) == owner.id:
        arrival = world.arrivals[arrival.record]
    message += f", but {quote(arrival.name)} brings it into {quote(world.id)}"
    related.insert(0, Related(effect.at(), "the effect is here"))
    return Fault(arrival.place, message, "name a card of this world instead", related)


@rule(
    "distinct-rewards",
    "error",
    Example(
        OTHER_CARDS,
        f"{_BOAT_HOOK}  # as Boat Hook",
        "effect: {kind: DealProgressAll, base: 2}",
        TWO_WORLDS,
    ),
)
def distinct_rewards(content: Content) -> Iterator[Fault]:
    """A reward with the same energy cost and effect as a reward of another world.

    A new name and picture do not make a new card. A reward is a player card that a world defines
    and can reach. The world with the later `order` is reported, and a waiver may name either card.
    """
    originals: dict[str, tuple[World, Record]] = {}
    for world in survey(content).worlds:
        for card in world.rewards:
            key = json.dumps([card["energyCost"], _meaning(card["effect"])], sort_keys=True)
            home, original = originals.setdefault(key, (world, card))
            if home is not world:
                message = (
                    f"{quote(card.id)} is a copy of {quote(original.id)}, from {quote(home.id)}"
                )
                related = [Related(original.at(), "it has the same cost and effect")]
                hint = "change its cost or effect, or make one shared card of the two"
                yield Fault(card.at(), message, hint, related, mutual=True)


def _meaning(effect: dict[str, Value]) -> Value:
    """One form for the several ways of writing one effect."""
    if pile := destination(effect):
        return {"kind": "AddCard", "template": effect["template"], "dest": pile}
    inner: dict[str, Value] = {
        name: [*map(_meaning, effect[name])] for name in ("steps", "branches") if name in effect
    }
    if "then" in effect:
        inner["then"] = _meaning(effect["then"])
    return inner["steps"][0] if len(inner.get("steps", ())) == 1 else effect | inner
