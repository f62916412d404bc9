"""What the player can do now, as a numbered menu. In battle, they stand in for the game too."""

from collections.abc import Iterator

from lorewright.packs.dialogue.playing.narration import name_of, unit_name
from lorewright_engine.dialogue import Battle, State, Story, StoryGame, triggers
from lorewright_engine.dialogue.state import HERO, NEUTRAL
from lorewright_engine.dialogue.story import NPC
from lorewright_engine.face import Json

Entry = tuple[str, Json]


def menu(game: StoryGame, state: State) -> list[Entry]:
    entries = [(_label(game.story, state, action), action) for action in game.legal_actions(state)]
    if state.is_in_camp:
        # The way forward is first, and replays are last.
        return sorted(entries, key=lambda entry: entry[1].get("stage") in state.save.cleared)
    if state.battle and not state.conversation:
        ends = [entry for entry in entries if entry[1]["kind"] == "EndBattle"]
        return [ends[0], *_with_neutrals(game.story, state.battle), *entries[:-2], ends[1]]
    return entries


def _label(story: Story, state: State, action: Json) -> str:
    talk = state.conversation
    match action["kind"]:
        case "Choose" if talk:
            node = story.node(talk.dialogue, talk.node) or {}
            return str(node["choices"][talk.visible[action["index"]]]["label"])
        case "Answer":
            return "Yes" if action["holds"] else "No"
        case "Launch":
            stage = story.stages[action["stage"]]
            theme = (
                f" ({name_of(story.themes, stage.theme)})"
                if stage.theme in story.themes and stage.theme
                else ""
            )
            return f"{'Replay' if stage.id in state.save.cleared else 'Launch'} {stage.name}{theme}"
        case "Talk":
            partner = action["partner"]
            topic = triggers.topic(story, state.save, partner) or {}
            name = (
                name_of(story.npcs, partner.removeprefix(NPC))
                if partner.startswith(NPC)
                else story.class_name(partner)
            )
            again = " (again)" * (topic["id"] in state.save.seen_dialogues)
            return f"Talk to {name}: {topic.get('title', topic['id'])}{again}"
        case "Open":
            title = story.dialogues[action["dialogue"]].get("title", action["dialogue"])
            return f"Open {title}" + (f" at {action['entry']}" if "entry" in action else "")
        case "TalkCommand":
            return (
                f"{unit_name(story, action['hero'])} talks to {unit_name(story, action['target'])}"
            )
        case "EndBattle":
            return "Win the battle" if action["won"] else "Lose the battle"
    return "Go on"


def _with_neutrals(story: Story, battle: Battle) -> Iterator[Entry]:
    heroes = {name: unit for name, unit in battle.units.items() if unit.team == HERO}
    for target, neutral in battle.units.items():
        if neutral.team != NEUTRAL:
            continue
        name, lead = unit_name(story, target), next(iter(heroes), "hero")
        if not any(hero.is_adjacent_to(neutral) for hero in heroes.values()):
            beside = {"x": (neutral.x or 0) + neutral.width, "y": neutral.y or 0, "team": HERO}
            yield (
                f"{unit_name(story, lead)} steps up to {name}",
                {"kind": "Place", "unit": lead, **beside},
            )
        for term in story.recruits[neutral.recruit or ""]["conditions"]:
            healers = (
                each for each in heroes if story.classes.get(each, {}).get("role") == "Healer"
            )
            hero = term.get("id", next(healers, lead) if term["kind"] == "HealedBy" else lead)
            who = unit_name(story, hero)
            if hero in heroes and term["kind"] == "HealedBy" and hero not in neutral.healed_by:
                yield f"{who} heals {name}", {"kind": "Heal", "hero": hero, "target": target}
            elif hero in heroes and "Pincer" in term["kind"] and hero not in neutral.pincered_with:
                yield f"{who} and {name} flank a foe", {"kind": "Pincer", "units": [hero, target]}
