"""Which stages are open, which beat is due, and what each partner has to say."""

from lorewright_engine.dialogue.state import Save
from lorewright_engine.dialogue.story import NPC, PARTY, Stage, Story
from lorewright_engine.dialogue.vocabulary import all_hold
from lorewright_engine.face import Json


def is_open(stage: Stage, save: Save) -> bool:
    return stage.after is None or stage.after in save.cleared


def next_beat(story: Story, save: Save, stage: Stage) -> Json | None:
    for beat in story.beats_for(stage):
        if (
            beat["id"] not in save.seen_dialogues
            and _is_due(beat["trigger"], story, save, stage)
            and all_hold(beat["conditions"], save)
        ):
            return beat
    return None


def _is_due(trigger: Json, story: Story, save: Save, stage: Stage) -> bool:
    match trigger["kind"]:
        case "ThemeStart":
            return bool(stage.theme == trigger["id"])
        case "StageCleared":
            return trigger["id"] in save.cleared
        case "GearWorn" if save.durability < trigger["percent"]:
            return True
        case "CanBrew" if _can_brew(story, save):
            return True
    return story.has_reached(stage, trigger.get("id"))


def _can_brew(story: Story, save: Save) -> bool:
    if story.campaign["brewing"] == "game":
        return save.can_brew
    return any(
        all(save.items.get(item, 0) >= count for item, count in inputs.items())
        for inputs in story.first_brews
    )


def partners(story: Story, save: Save) -> list[str]:
    """The party, then the NPCs who have joined."""
    npcs = dict.fromkeys([*(NPC + name for name in story.npcs), *sorted(save.flags)])
    return [*save.party, *(n for n in npcs if n.startswith(NPC) and n in save.flags)]


def topics(story: Story, partner: str) -> list[Json]:
    """What a partner may talk of, in order of preference among those equally seen."""
    shared = [] if partner.startswith(NPC) else story.talks.get(PARTY, [])
    return [*story.talks.get(partner, ()), *shared]


def topic(story: Story, save: Save, partner: str) -> Json | None:
    offered = [each for each in topics(story, partner) if is_offered(each, save)]
    return min(offered, key=lambda each: each["id"] in save.seen_dialogues, default=None)


def is_offered(dialogue: Json, save: Save) -> bool:
    is_spent = dialogue["once"] and dialogue["id"] in save.seen_dialogues
    return not is_spent and all_hold(dialogue["conditions"], save)
