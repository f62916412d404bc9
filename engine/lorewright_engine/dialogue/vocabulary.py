"""Conditions and effects: the whole of what content can test and change."""

from collections.abc import Iterable

from lorewright_engine.dialogue.state import Save
from lorewright_engine.dialogue.story import NPC, Story
from lorewright_engine.face import Json


def holds(condition: Json, save: Save) -> bool:
    """An unsupported condition is not settled here, and does not stand in the way."""
    match condition["kind"]:
        case "FlagSet":
            return condition["id"] in save.flags
        case "FlagNotSet":
            return condition["id"] not in save.flags
        case "NpcJoined":
            return NPC + condition["id"] in save.flags
        case "HasItem":
            return bool(save.items.get(condition["id"], 0) >= max(1, condition["amount"]))
        case "GoldAtLeast":
            return bool(save.gold >= condition["amount"])
        case "PartyHas":
            return condition["id"] in save.party
        case "RosterHas":
            return condition["id"] in save.roster
        case "RosterLacks":
            return condition["id"] not in save.roster
    return True


def all_hold(conditions: Iterable[Json], save: Save) -> bool:
    return all(holds(each, save) for each in conditions)


def apply(effect: Json, save: Save, story: Story) -> list[Json]:
    """JoinHero and DeclineRecruit belong to the conversation, so the runner applies those."""
    name = effect.get("id", "")
    match effect["kind"]:
        case "SetFlag":
            save.flags.add(name)
            return [{"kind": "FlagSet", "flag": name}]
        case "ClearFlag":
            save.flags.discard(name)
            return [{"kind": "FlagCleared", "flag": name}]
        case "GrantGold":
            return change_gold(save, effect["amount"])
        case "GrantItem":
            amount = max(1, effect["amount"])
            save.items[name] = save.items.get(name, 0) + amount
            return [{"kind": "ItemGranted", "item": name, "amount": amount}]
        case "JoinNpc" if NPC + name not in save.flags:
            save.flags.add(NPC + name)
            service = story.npcs.get(name, {}).get("service")
            return [{"kind": "NpcJoined", "npc": name, "service": service}]
        case "RecruitHero":
            return add_hero(save, story, name)
        case "HostCommand":
            return [{"kind": "HostCommand", "command": name, "args": list(effect["args"])}]
        case "Unsupported":
            return [{"kind": "Unsupported", "text": effect["text"]}]
    return []


def change_gold(save: Save, amount: int) -> list[Json]:
    before, save.gold = save.gold, max(0, save.gold + amount)
    return [{"kind": "GoldChanged", "asked": amount, "by": save.gold - before, "gold": save.gold}]


def add_hero(save: Save, story: Story, name: str | None) -> list[Json]:
    if name is None or name in save.roster:
        return []
    save.roster[name] = sum(save.roster.values()) // max(1, len(save.roster))
    in_party = len(save.party) < story.campaign["partySize"]
    if in_party:
        save.party.append(name)
    return [{"kind": "HeroJoined", "class": name, "inParty": in_party}]


def pick_hero(effect: Json, story: Story, taken: set[str]) -> str | None:
    """Whom a JoinHero adds, given the heroes who are owned or already picked."""
    if "id" in effect and effect["id"] not in taken:
        return str(effect["id"])
    guests = {name for stage in story.stages.values() for name in stage.guests}
    free = [
        name
        for name in sorted(story.heroes, key=story.class_name)
        if name not in taken and name not in guests and not story.classes[name]["forSale"]
    ]
    filled = {story.classes.get(name, {}).get("role") for name in taken}
    roles = [effect["role"]] if "role" in effect else []
    roles += [role for role in story.roles if role not in filled]
    by_role = (name for role in roles for name in free if story.classes[name].get("role") == role)
    return next(by_role, free[0] if free else None)
