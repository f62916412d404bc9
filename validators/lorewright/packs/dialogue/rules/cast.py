"""Rules on who and what a dialogue names."""

from collections.abc import Iterator

from lorewright.api import (
    Content,
    Example,
    Fault,
    Record,
    Reference,
    Related,
    did_you_mean,
    listing,
    near,
    quote,
    rule,
)
from lorewright.packs.dialogue.kinds import STAND_INS
from lorewright.packs.dialogue.rules.examples import example
from lorewright.packs.dialogue.rules.links import GATE


def setting(content: Content, name: str, default: object) -> object:
    campaigns = content.records("campaign")
    return campaigns[0].get(name, default) if campaigns else default


@rule("missing-portrait", "error", Example(GATE, "portrait: gate_keeper", "portrait: gatekeeper"))
def missing_portrait(content: Content) -> Iterator[Fault]:
    """A speaker whose portrait has no file.

    A portrait is the stem of an SVG, PNG or WebP file in `portraits`, or a name in the campaign's
    `portraits`. A speaker with a `class` and no `portrait` uses the class's, so `$lead`, `$with`
    and `$recruit` need one for every hero. A project with no portraits at all gets one warning,
    that they were not checked.
    """
    if not content.is_whole("campaign"):
        return
    known = content.asset_names("dialogue", "portrait")
    known += [name for each in content.records("campaign") for name in each.get("portraits", ())]
    have = set(known)
    heroes = [str(each.id) for each in content.records("class") if each["hero"]]
    for dialogue in content.records("dialogue"):
        for index, speaker in enumerate(dialogue["speakers"]):
            field = "portrait" if "portrait" in speaker else "class"
            name, place = speaker[field], dialogue.at("speakers", index, field)
            if name in STAND_INS:
                lacking = [each for each in _stood_for(dialogue, name, heroes) if each not in have]
                message = f"{quote(name)} may be {listing(lacking, 'or')}, with no portrait"
            else:
                is_unknown = (
                    field == "class" and content.defines("class") and not content.get("class", name)
                )
                lacking = [] if name is None or name in have or is_unknown else [name]
                message = f"there is no portrait {quote(name)}"
            if lacking and not known:
                message = "portraits were not checked, since the project has none"
                hint = "put them in `portraits`, or list them in the campaign's `portraits`"
                yield Fault(place, message, hint, mild=True)
                return
            if lacking:
                meant = did_you_mean(near(name, known)) if field == "portrait" else None
                yield Fault(place, message, meant or f"add {quote(f'portraits/{lacking[0]}.svg')}")


def _stood_for(dialogue: Record, stand_in: str, heroes: list[str]) -> list[str]:
    partner = dialogue.get("trigger", {}).get("id")
    return [partner] if stand_in == "$with" and partner != "party" else heroes


@rule(
    "not-a-hero",
    "error",
    Example(
        "content/classes.yaml",
        "{id: scout, role: Ranged, hero: false}",
        "{id: scout, role: Ranged}",
    ),
)
def not_a_hero(content: Content) -> Iterator[Fault]:
    """A class that is not a hero, where only a hero will do.

    The player can never own it, so it cannot be in the party, join, be tested for, or be talked to
    in camp. Any class may speak a line.
    """
    if all(each["hero"] for each in content.records("class")):
        return
    for kind in ("campaign", "stage", "recruit", "dialogue"):
        for record in content.records(kind):
            for reference in filter(_needs_a_hero, content.references(record)):
                named = content.get("class", reference.name)
                if named and not named["hero"]:
                    related = [Related(named.at("hero"), "set here")]
                    message = f"the class {quote(reference.name)} is not a hero"
                    yield Fault(reference.place, message, "name a hero's class", related)


def _needs_a_hero(reference: Reference) -> bool:
    return "class" in reference.target.kinds and reference.path[0] != "speakers"


@rule(
    "nothing-to-brew",
    "error",
    example(
        "trigger: {kind: CanBrew}",
        "trigger: {kind: GearWorn, percent: 30}",
        "id: scene",
        "script: [Look at that.]",
    ),
)
def nothing_to_brew(content: Content) -> Iterator[Fault]:
    """A CanBrew trigger in a project with no recipe for a bottle of the first tier.

    No bag can make it due. If the game keeps its recipes itself, give the campaign `brewing: game`.
    """
    if not (content.is_whole("recipe") and content.is_whole("campaign")):
        return
    if setting(content, "brewing", "recipes") == "game" or any(
        recipe["bottle"] and recipe["tier"] == 1 for recipe in content.records("recipe")
    ):
        return
    for dialogue in content.records("dialogue"):
        if dialogue.get("trigger", {}).get("kind") == "CanBrew":
            message = "no recipe makes a bottle of the first tier"
            hint = "add one to `recipes.yaml`, or give the campaign `brewing: game`"
            yield Fault(dialogue.at("trigger", "kind"), message, hint)


@rule(
    "second-campaign",
    "error",
    Example(
        "content/campaign.yaml",
        "id: the-pass\n---\nid: the-sequel",
        "id: the-pass",
    ),
    stops_play=True,
)
def second_campaign(content: Content) -> Iterator[Fault]:
    """More than one campaign, or more than one story map.

    All of a project's themes and dialogues make one campaign, with one save. Give another story a
    project of its own.
    """
    for kind, noun in (("campaign", "campaign"), ("storyMap", "story map")):
        records = content.records(kind)
        for record in records[1:]:
            related = [Related(records[0].at(), "the first is here")]
            yield Fault(record.at(), f"a project has one {noun}", "remove one", related)
