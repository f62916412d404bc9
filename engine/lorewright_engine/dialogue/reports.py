"""Takes in what the game has changed outside dialogue."""

from lorewright_engine.dialogue.state import Save
from lorewright_engine.dialogue.story import NPC, PARTY, Story
from lorewright_engine.face import IllegalActionError, Json


def take_report(story: Story, save: Save, report: Json) -> None:
    """Changes nothing if any part is refused. A hero who leaves the party enters the reserve."""
    party = report.get("party", save.party)
    reserve = report.get("reserve", [name for name in save.roster if name not in party])
    if report.keys() & {"party", "reserve"}:
        _check_heroes(story, save, party, reserve)
    items, experience = report.get("items", {}), report.get("experience", {})
    if min([report.get("gold", 0), *items.values(), *experience.values()]) < 0:
        raise IllegalActionError("gold, items and experience are never negative")
    if not 0 <= report.get("durability", 0) <= 100:
        raise IllegalActionError("durability is from 0 to 100")
    for name in items:
        if story.items and name not in story.items:
            raise IllegalActionError(f"there is no item {name!r}")
    for name in experience.keys() - {*party, *reserve}:
        raise IllegalActionError(f"the player has no {name!r}")
    save.gold = report.get("gold", save.gold)
    save.items = {name: count for name, count in (save.items | items).items() if count}
    save.roster = {n: experience.get(n, save.roster.get(n, 0)) for n in (*party, *reserve)}
    save.party = list(party)
    save.durability = report.get("durability", save.durability)
    save.can_brew = report.get("canBrew", save.can_brew)
    save.unattended = report.get("unattended", save.unattended)
    for flag, is_set in report.get("flags", {}).items():
        (save.flags.add if is_set else save.flags.discard)(flag)


def _check_heroes(story: Story, save: Save, party: list[str], reserve: list[str]) -> None:
    if len(party) > story.campaign["partySize"]:
        raise IllegalActionError(f"the party has room for {story.campaign['partySize']}")
    if len({*party, *reserve}) < len(party) + len(reserve):
        raise IllegalActionError("a hero is listed twice")
    # A save may own a hero whom the content has since dropped.
    for name in (each for each in (*party, *reserve) if each not in save.roster):
        if not story.is_hero(name) or name == PARTY or name.startswith(NPC):
            raise IllegalActionError(f"there is no hero {name!r}")
