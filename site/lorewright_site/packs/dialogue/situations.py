"""Saves to begin a dialogue with, so that a reader can see the lines behind its conditions."""

from collections.abc import Iterable
from copy import deepcopy

from lorewright.packs.dialogue.parts import ways_on
from lorewright.packs.dialogue.playing.narration import name_of
from lorewright.wording import join
from lorewright_engine.dialogue import Save, Story
from lorewright_engine.dialogue.story import NPC
from lorewright_engine.dialogue.vocabulary import holds
from lorewright_engine.face import Json


def wishes(dialogue: Json) -> list[tuple[list[Json], bool]]:
    """Each list of conditions in it to be made true, and each single condition to be made false."""
    lists = [way.get("conditions", []) for node in dialogue["nodes"] for way in ways_on(node)]
    unique = list({repr(each): each for each in lists if each}.values())
    singles = {repr(condition): condition for each in unique for condition in each}
    return [(each, True) for each in unique] + [([each], False) for each in singles.values()]


def arranged(story: Story, save: Save, conditions: Iterable[Json], truth: bool = True) -> Save:
    """A save like this one, changed where a condition is not as wished."""
    save = deepcopy(save)
    for condition in (each for each in conditions if holds(each, save) != truth):
        name, amount = condition.get("id", ""), condition.get("amount", 0)
        match condition["kind"]:
            case "FlagSet" | "FlagNotSet":
                save.flags ^= {name}
            case "NpcJoined":
                save.flags ^= {NPC + name}
            case "HasItem":
                save.items[name] = max(1, amount) * truth
            case "GoldAtLeast":
                save.gold = amount * truth
            case "PartyHas" if truth:
                save.party = [*save.party[: story.campaign["partySize"] - 1], name]
                save.roster.setdefault(name, 0)
            case "PartyHas":
                save.party.remove(name)
            case "RosterHas" | "RosterLacks" if name in save.roster:
                del save.roster[name]
                save.party = [each for each in save.party if each != name]
            case "RosterHas" | "RosterLacks":
                save.roster[name] = 0
    return save


def as_given(save: Save) -> Json:
    """For StoryGame, which lays it over a new save."""
    heroes = {"party": save.party, "reserve": save.reserve}
    flags = dict.fromkeys(sorted(save.flags), True)
    return {"gold": save.gold, "items": save.items, "flags": flags, **heroes}


def in_words(story: Story, new: Save, save: Save) -> str:
    """How a save differs from a new one."""
    parts = [
        f"{name_of(story.npcs, flag.removeprefix(NPC))} in camp"
        if flag.startswith(NPC)
        else f"{flag} set"
        for flag in sorted(save.flags)
    ]
    parts += [f"{save.gold} gold"] * (save.gold != new.gold)
    changed = (item for item, count in save.items.items() if count != new.items.get(item, 0))
    parts += [f"{save.items[item]} {name_of(story.items, item)}" for item in changed]
    for hero in new.roster | save.roster:
        if (place := _place(save, hero)) != _place(new, hero):
            parts.append(f"{story.class_name(hero)} {place}")
    return f"With {join(parts)}" if parts else "A new game"


def _place(save: Save, hero: str) -> str:
    return "in the party" if hero in save.party else "in reserve" if hero in save.roster else "gone"
