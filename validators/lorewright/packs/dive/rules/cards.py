"""Rules about upgrade cards, and the stats that they change."""

from collections.abc import Iterator

from lorewright.api import (
    Content,
    Example,
    Fault,
    Names,
    Record,
    Related,
    did_you_mean,
    quote,
    rule,
)
from lorewright_engine.dive.tuning import FORCED_HEAL_BELOW

STATS = "content/dive/stats.yaml"
_CARDS = "content/dive/cards.yaml"


def lacks_health(content: Content) -> bool:
    purposes = (stat.get("readByEngineAs") for stat in content.records("stat"))
    return content.is_whole("stat") and "maxHealth" not in purposes


def _by_category(content: Content) -> dict[str, list[Record]] | None:
    """None if a card that could not be read, or is in no category, might belong to any."""
    found: dict[str, list[Record]] = {name: [] for name in content.shelves["upgradeCategory"].by_id}
    for card in content.records("upgrade"):
        if card["category"] not in found:
            return None
        found[card["category"]].append(card)
    is_certain = content.is_whole("upgrade") and not content.duplicates("upgrade")
    return found if is_certain else None


@rule("unread-stat", "error", Example(STATS, "whole: true}", "whole: true, readByHost: true}"))
def unread_stat(content: Content) -> Iterator[Fault]:
    """A card changes a stat that neither the engine nor the host reads.

    The player would pick the card, and get nothing. Declare the stat in `stats.yaml`, with
    `readByHost: true` once the game reads it, or with `readByEngineAs`. The encounter model is
    not the game, so what it reads does not count.
    """
    shelf = content.shelves["stat"]
    names, has_no_health = Names(shelf.by_id), lacks_health(content)
    changes: dict[str, list[tuple[Record, int]]] = {}
    for card in content.records("upgrade"):
        for index, effect in enumerate(card["effects"]):
            if "stat" in effect:
                changes.setdefault(effect["stat"], []).append((card, index))
    for name, ((card, index), *others) in changes.items():
        related = [Related(c.at("effects", i, "stat"), "also changed here") for c, i in others]
        if stat := content.get("stat", name):
            # While no stat is the player's health, this may be the one that was meant to be.
            if stat["readByHost"] or "readByEngineAs" in stat.value or has_no_health:
                continue
            related.insert(0, Related(stat.at(), "the stat is declared here"))
            hint = "once the game reads it, give the stat `readByHost: true`"
        elif content.may_exist("stat", name):
            continue
        else:
            hint = did_you_mean(names.near(name)) or "declare it as a stat, with `readByHost: true`"
        message = f"{quote(card['name'])} changes {quote(name)}, which nothing reads"
        yield Fault(card.at("effects", index, "stat"), message, hint, related)


@rule(
    "contested-stat",
    "error",
    Example(STATS, "true, readByEngineAs: depthBonus}", "true, readByHost: true}"),
)
def contested_stat(content: Content) -> Iterator[Fault]:
    """Two stats that the engine is to read as the same thing.

    It can read only one, so cards that change the other would do nothing.
    """
    firsts: dict[str, Record] = {}
    for stat in content.records("stat"):
        purpose = stat.get("readByEngineAs")
        if purpose and (first := firsts.setdefault(purpose, stat)) is not stat:
            message = f"the engine already reads {quote(first.id)} as {quote(purpose)}"
            related = [Related(first.at("readByEngineAs"), "it is declared here")]
            yield Fault(stat.at("readByEngineAs"), message, "keep one", related, fatal=True)


@rule(
    "empty-category",
    "error",
    Example(_CARDS, "category: body\n  text: Gain", "category: edge\n  text: Gain"),
)
def empty_category(content: Content) -> Iterator[Fault]:
    """An upgrade category with no card.

    A descent offers one card of each category, so every offer would be a card short.
    """
    cards = _by_category(content)
    for category in content.records("upgradeCategory"):
        if cards is not None and not cards[str(category.id)]:
            message = f"the category {quote(category.id)} has no card"
            yield Fault(category.at(), message, "give it one, or remove it")


@rule(
    "missing-heal",
    "error",
    Example(_CARDS, "{kind: AddStat, stat: health, amount: 5}", "{kind: Heal}"),
)
def missing_heal(content: Content) -> Iterator[Fault]:
    """A heal is forced below some health, and the first category has no card that heals.

    The forced heal is what keeps wounds from piling up until the boss cannot be beaten. Give a
    card of the first category a Heal effect, or set `dive.healCardHpFrac` to 0.
    """
    threshold, cards = content.get("tunable", FORCED_HEAL_BELOW), _by_category(content)
    if not threshold or not threshold["value"] or cards is None:
        return
    if not content.is_whole("upgradeCategory"):
        return
    first = next(iter(cards), None)
    if first is None:
        message, hint = "there are no cards", "add a category with a card that heals"
    elif cards[first] and all(e["kind"] != "Heal" for c in cards[first] for e in c["effects"]):
        message = f"no card of the first category, {quote(first)}, heals"
        hint = "give one the effect `{kind: Heal}`"
    else:
        return
    message = f"a heal is forced below this health, but {message}"
    yield Fault(threshold.at("value"), message, f"{hint}, or set this to 0")
