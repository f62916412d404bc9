"""Rules about keywords."""

import re
from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, Record, Related, quote, rule
from lorewright.packs.cards.effects import effects_of, keywords_of
from lorewright.packs.cards.rules.examples import CARDS, KEYWORDS
from lorewright.packs.cards.survey import survey

_WRITTEN = re.compile(r"[^:]+(?::[0-9]{1,4})?")


@rule(
    "known-keyword",
    "error",
    Example(CARDS, "keywords: [Obstucted]", "keywords: [Obstructed]"),
    stops_play=True,
)
def known_keyword(content: Content) -> Iterator[Fault]:
    """A keyword that is not declared, or is written wrongly.

    Keywords are content: each is declared in `shared/keywords.yaml`. A card lists one as `Name`
    or `Name:N`, where N is a whole number. A keyword that `conceals` is written on a card, and
    cannot be applied.
    """
    found = survey(content)
    for card in found.cards:
        yield from _badly_written(card)
    for record in found.holders():
        for effect in effects_of(record):
            keyword = effect.kind == "ApplyKeyword" and content.get("keyword", effect["keyword"])
            if keyword and keyword["conceals"]:
                message = f"{quote(keyword.id)} conceals, so it cannot be applied"
                yield Fault(effect.at("keyword"), message, "write it in the card's `keywords`")


def _badly_written(card: Record) -> Iterator[Fault]:
    names = keywords_of(card)
    for index, written in enumerate(card["keywords"]):
        place = card.at("keywords", index)
        if not _WRITTEN.fullmatch(written):
            hint = "write `Name`, or `Name:N` with a whole number from 0 to 9999"
            yield Fault(place, f"{quote(written)} is not a keyword with a whole value", hint)
        elif (first := names.index(names[index])) < index:
            related = [Related(card.at("keywords", first), "first listed here")]
            yield Fault(place, f"{quote(names[index])} is listed twice", "remove one", related)


@rule(
    "dead-keyword",
    "warning",
    Example(
        CARDS,
        "effect: {kind: RemoveKeyword, keyword: Creature, target: hand, amount: 1}",
        "effect: {kind: DealProgress, base: 2, bonus: {tag: Creature, amount: 1}}",
    ),
)
def dead_keyword(content: Content) -> Iterator[Fault]:
    """A reward that looks for a keyword which its world never has, or a removal of none.

    A bonus, a count or a gate on such a keyword never pays. RemoveKeyword takes off only what
    ApplyKeyword put on, so it needs one for the same keyword in the same world.
    """
    for world in survey(content).worlds:
        # A misspelt keyword may be the very one that seems to be lacking.
        if not world.is_whole or not all(content.get("keyword", name) for name in world.keywords):
            continue
        on_hazards = world.applied_keywords.union(*map(keywords_of, world.hazards))
        own = {world.record, *world.own_cards}
        for effect in (effect for effect in world.effects if effect.record in own):
            if effect.kind == "RemoveKeyword":
                name = effect["keyword"]
                if name not in world.applied_keywords and content.get("keyword", name):
                    message = (
                        f"nothing in {quote(world.id)} applies {quote(name)} for this to remove"
                    )
                    hint = "a keyword written on a card stays: apply it in `onDraw` instead"
                    yield Fault(effect.at("keyword"), message, hint)
            elif effect.record in world.rewards:
                for path, name in (
                    (("bonus", "tag"), effect.fields.get("bonus", {}).get("tag")),
                    (("per", "keyword"), effect.fields.get("per", {}).get("keyword")),
                    (("keyword",), effect.fields.get("keyword")),
                ):
                    is_bonus = path[0] == "bonus"
                    present = on_hazards if is_bonus else world.keywords
                    if name and name not in present and content.get("keyword", name):
                        carrier = "hazard" if is_bonus else "card"
                        message = f"no {carrier} in {quote(world.id)} ever has {quote(name)}"
                        hint = "give some hazard that keyword, or look for another"
                        yield Fault(effect.at(*path), message, hint)


@rule(
    "concealed-needs-light",
    "error",
    Example(
        KEYWORDS,
        "Creature:\n  description: It hides.\n  conceals: true  # and no card has GainLight",
        "Creature:\n  description: It is alive.",
    ),
)
def concealed_needs_light(content: Content) -> Iterator[Fault]:
    """A world with concealed hazards and no way to gain light.

    A hazard whose keyword `conceals` cannot be targeted while the keyword's value exceeds the
    player's light. Light drops each turn, so `startLight` alone runs out.
    """
    concealing = {keyword.id for keyword in content.records("keyword") if keyword["conceals"]}
    for world in survey(content).worlds:
        has_light = any(e.kind == "GainLight" and e["amount"] for e in world.effects)
        concealed = [
            (card, index)
            for card in world.hazards
            for index, name in enumerate(keywords_of(card))
            if name in concealing
        ]
        if concealed and world.is_whole and not has_light:
            card, index = concealed[0]
            message = f"{quote(card.id)} is concealed, and nothing in {quote(world.id)} gives light"
            hint = "give GainLight to a card that this world can reach"
            yield Fault(card.at("keywords", index), message, hint)
