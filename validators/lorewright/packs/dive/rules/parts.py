"""Rules about what every dive, and every floor, must have."""

from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, Record, did_you_mean, listing, quote, rule
from lorewright.packs.dive.kinds import KINDS
from lorewright.packs.dive.rules.cards import lacks_health
from lorewright.packs.dive.rules.tuning import TUNING, missing_tunables

_BIOMES = "content/dive/biomes.yaml"


@rule("incomplete-dive", "error", Example(TUNING, "dive.cardsCount:", "dive.cardCount:"))
def incomplete_dive(content: Content) -> Iterator[Fault]:
    """Content for the Dive that lacks something which the engine needs.

    It needs each tunable that it reads, a stat with `readByEngineAs: maxHealth`, and a biome. It
    has no numbers of its own to fall back on. `lorewright init --template dive` writes them all.
    """
    shelves = [content.shelves[kind.name] for kind in KINDS]
    anywhere = next((record for shelf in shelves for record in shelf.records), None)
    if anywhere is None:
        return

    def beside(kind: str, message: str, hint: str) -> Fault:
        record = next(iter(content.shelves[kind].records), anywhere)
        return Fault(record.at(), message, hint, fatal=True)

    missing = missing_tunables(content)
    for name, misspelt in missing.items():
        if misspelt:
            message = f"the engine reads {quote(name)}, and not {quote(misspelt)}"
            place = content.shelves["tunable"].by_id[misspelt].at()
            yield Fault(place, message, did_you_mean([name]), fatal=True)
    if absent := [name for name, misspelt in missing.items() if not misspelt]:
        message = f"the engine reads {listing(absent)}, which no tunable defines"
        yield beside("tunable", message, "`lorewright init DIR --template dive` writes them all")
    if lacks_health(content):
        message = "no stat is the player's full health"
        yield beside("stat", message, "give one `readByEngineAs: maxHealth`")
    if content.is_whole("biome") and not content.defines("biome"):
        yield beside("biome", "the Dive has no biome", "add one to `dive/biomes.yaml`")


@rule("no-way-to-bank", "error", Example(_BIOMES, "pads: [lift]}", "pads: [ladder]}"))
def no_way_to_bank(content: Content) -> Iterator[Fault]:
    """A floor that has no safe pad, or on which the clock can shut them all.

    A player with a large haul could then only go deeper or face the boss, which is no longer a
    choice. Give the floor a reserve pad. A boss floor's portal counts only if nothing guards it.
    """
    stranding = [
        (biome, index)
        for biome in content.records("biome")
        for index in range(len(biome["floors"]))
        if _can_strand(content, biome, index)
    ]
    pads = content.records("pad")
    if len(stranding) > 1 and pads and not any(pad["reserve"] for pad in pads):
        # One pad that lost its `reserve` is one mistake, however many floors use it.
        last = max(pads, key=lambda pad: pad["closesAt"])
        message = f"every pad shuts, so {len(stranding)} floors can be left with no way to bank"
        yield Fault(last.key_at("closesAt"), message, "make one `reserve: true` instead")
        return
    for biome, index in stranding:
        why = "once its pads have shut" if biome["floors"][index]["pads"] else "as it has no pad"
        message = f"floor {index + 1} of {quote(biome.id)} has no way to bank, {why}"
        yield Fault(biome.at("floors", index, "pads"), message, "add a pad with `reserve: true`")


def _can_strand(content: Content, biome: Record, index: int) -> bool:
    floor = biome["floors"][index]
    if index == len(biome["floors"]) - 1 and "guardian" not in floor:
        return False
    pads = [content.get("pad", name) for name in floor["pads"]]
    # A pad that is unknown or misshapen has been reported, and may be meant as the reserve.
    return all(pad and floor["clock"] and not pad["reserve"] for pad in pads)
