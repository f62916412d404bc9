"""The engine's share of a battle, which the game owns: who is where, and who may join."""

from lorewright_engine.dialogue import vocabulary
from lorewright_engine.dialogue.state import FOE, HERO, NEUTRAL, Battle, Conversation, Save, Unit
from lorewright_engine.dialogue.story import Stage, Story
from lorewright_engine.face import IllegalActionError, Json

RECRUIT = "recruit:"


def begin(story: Story, save: Save, stage: Stage) -> tuple[Battle, list[Json]]:
    battle = Battle(guests=[name for name in stage.guests if name not in save.roster])
    for name in (*save.party, *battle.guests):
        battle.units[name] = Unit(HERO, name)
    neutrals = []
    for name, each in story.recruits.items():
        if each["stage"] == stage.id and each["class"] not in save.roster:
            footprint = {field: each[field] for field in ("x", "y", "width", "height")}
            battle.units[RECRUIT + name] = Unit(NEUTRAL, each["class"], name, **footprint)
            neutrals.append({"unit": RECRUIT + name, "class": each["class"], **footprint})
    started = {"stage": stage.id, "guests": list(battle.guests), "neutrals": neutrals}
    return battle, [{"kind": "BattleStarted", **started}]


def unit(battle: Battle, name: str, team: str | None = None) -> Unit:
    if name not in battle.units:
        raise IllegalActionError(f"no unit {name!r} is standing")
    if team and battle.units[name].team != team:
        raise IllegalActionError(f"{name!r} is not a {team}")
    return battle.units[name]


def place(battle: Battle, action: Json) -> list[Json]:
    """A unit that is new to the battle needs a team."""
    name, team = action["unit"], action.get("team")
    if team not in (None, HERO, FOE):
        raise IllegalActionError(f"a new unit's team is {HERO} or {FOE}")
    if min(action.get("width", 1), action.get("height", 1)) < 1:
        raise IllegalActionError("a unit covers at least one tile")
    if team and name not in battle.units:
        battle.units[name] = Unit(team, name if team == HERO else None)
    placed = unit(battle, name, team)
    placed.x, placed.y = action["x"], action["y"]
    placed.width = action.get("width", placed.width)
    placed.height = action.get("height", placed.height)
    return [{"kind": "UnitPlaced", "unit": name, "x": placed.x, "y": placed.y}]


def fall(battle: Battle, name: str) -> list[Json]:
    unit(battle, name)
    del battle.units[name]
    return [{"kind": "UnitFell", "unit": name}]


def heal(battle: Battle, hero: str, target: str) -> list[Json]:
    healer = unit(battle, hero, HERO)
    unit(battle, target).healed_by.add(healer.hero_class or hero)
    return [{"kind": "Healed", "hero": hero, "target": target}]


def pincer(battle: Battle, names: list[str]) -> list[Json]:
    jaws = [unit(battle, name) for name in names]
    if len(set(names)) != 2 or len(jaws) != 2 or any(each.team == FOE for each in jaws):
        raise IllegalActionError("a pincer takes two units, and neither is a foe")
    for jaw, other in (jaws, reversed(jaws)):
        if other.team == HERO and other.hero_class:
            jaw.pincered_with.add(other.hero_class)
    return [{"kind": "Pincered", "units": list(names)}]


def unmet_terms(story: Story, save: Save, neutral: Unit) -> list[Json]:
    recruit = story.recruits[neutral.recruit or ""]
    unmet = []
    for term in recruit["conditions"]:
        if term["kind"] == "PayGold":
            is_met = save.gold >= price(recruit)
        else:
            heroes = neutral.healed_by if term["kind"] == "HealedBy" else neutral.pincered_with
            is_met = term["id"] in heroes if "id" in term else bool(heroes)
        unmet += [] if is_met else [dict(term)]
    return unmet


def price(recruit: Json) -> int:
    return sum(term["amount"] for term in recruit["conditions"] if term["kind"] == "PayGold")


def talk(
    story: Story, save: Save, battle: Battle, hero: str, target: str
) -> tuple[Conversation | None, list[Json]]:
    """The conversation to open, if there is one."""
    speaker, neutral = unit(battle, hero, HERO), unit(battle, target, NEUTRAL)
    if not speaker.is_adjacent_to(neutral):
        raise IllegalActionError(f"{hero!r} is not beside {target!r}")
    recruit = story.recruits[neutral.recruit or ""]
    offer = story.dialogues[recruit["dialogue"]]
    unmet = unmet_terms(story, save, neutral)
    unmet += [dict(each) for each in offer["conditions"] if not vocabulary.holds(each, save)]
    if not unmet:
        offered = {"kind": "RecruitOffered", "unit": target, "hero": hero}
        return Conversation(offer["id"], offer["id"], partner=hero, recruit=target), [offered]
    refused = {"kind": "RecruitRefused", "unit": target, "unmet": unmet, "takesTurn": False}
    excuse = story.dialogues.get(recruit.get("unmetDialogue", ""))
    if excuse is None or not vocabulary.all_hold(excuse["conditions"], save):
        return None, [refused]
    return Conversation(excuse["id"], excuse["id"], partner=hero), [refused]


def settle_offer(story: Story, save: Save, battle: Battle, ended: Conversation) -> list[Json]:
    name = ended.recruit or ""
    neutral = battle.units[name]
    # The dialogue itself may have spent the gold.
    if ended.is_declined or unmet_terms(story, save, neutral):
        return [{"kind": "RecruitDeclined", "unit": name, "takesTurn": False}]
    recruit = story.recruits[neutral.recruit or ""]
    paid = vocabulary.change_gold(save, -price(recruit)) if price(recruit) else []
    neutral.team = HERO
    battle.joined.append(recruit["class"])
    joined = {"unit": name, "class": recruit["class"], "takesTurn": True}
    return [*paid, {"kind": "RecruitJoined", **joined}]


def commit(story: Story, save: Save, battle: Battle, won: bool) -> list[Json]:
    """A recruit who has joined stays, even after a defeat. A guest must stand at victory."""
    staying = [name for name in battle.guests if won and name in battle.units]
    staying += battle.joined if story.campaign["permanentRecruits"] else []
    return [event for name in staying for event in vocabulary.add_hero(save, story, name)]
