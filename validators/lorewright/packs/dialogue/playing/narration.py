"""Events in words."""

from lorewright.packs.dialogue.phrases import in_words
from lorewright_engine.dialogue import Story
from lorewright_engine.dialogue.recruiting import RECRUIT
from lorewright_engine.face import Json

# What the screen shows anyway, or a player would not be told.
MINOR = {"ChoicesOffered", "Asked", "Jumped", "DialogueEnded", "UnitPlaced", "BattleStarted"}


def unit_name(story: Story, unit: str) -> str:
    recruit = story.recruits.get(unit.removeprefix(RECRUIT)) if unit.startswith(RECRUIT) else None
    return story.class_name(recruit["class"] if recruit else unit)


def name_of(records: dict[str, Json], name: str) -> str:
    return str(records.get(name, {}).get("name", name))


def term_in_words(story: Story, term: Json) -> str:
    hero = story.class_name(term["id"]) if "id" in term else "a hero"
    return {
        "HealedBy": f"to be healed by {hero}",
        "ParticipatedInPincerWith": f"a pincer with {hero}",
        "PayGold": f"{term.get('amount')} gold",
    }.get(term["kind"]) or f"that {in_words(term)}"


def narrate(story: Story, event: Json) -> str:
    match event["kind"]:
        case "Line":
            return f"{event['name']}: {event['text']}" if event["name"] else str(event["text"])
        case "ChoicesOffered":
            return "Choices: " + " / ".join(each["label"] for each in event["choices"])
        case "Chose":
            return f"> {event['label']}"
        case "CrawlStarted":
            paragraphs = (" ".join(each.split()) for each in event["text"].split("\n\n"))
            return "\n\n".join([name_of(story.themes, event["theme"]).upper(), *paragraphs]) + "\n"
        case "DialogueOpened":
            return f"-- {story.dialogues[event['dialogue']].get('title', event['dialogue'])} --"
    return f"[{_aside(story, event)}]"


def _aside(story: Story, event: Json) -> str:
    match event["kind"]:
        case "FlagSet" | "FlagCleared":
            return f"{'set' if event['kind'] == 'FlagSet' else 'cleared'} {event['flag']}"
        case "GoldChanged":
            short = f" of the {-event['asked']} asked" * (event["by"] != event["asked"])
            verb = "paid" if event["asked"] < 0 else "got"
            return f"{verb} {abs(event['by'])} gold{short}; now {event['gold']}"
        case "ItemGranted":
            return f"got {event['amount']} x {name_of(story.items, event['item'])}"
        case "NpcJoined":
            return f"{name_of(story.npcs, event['npc'])} joins the camp"
        case "HeroJoined":
            group = "party" if event["inParty"] else "reserve"
            return f"{story.class_name(event['class'])} joins the {group}"
        case "HostCommand":
            return " ".join(["command:", event["command"], *map(str, event["args"])])
        case "Unsupported":
            return f"not run, as it is unsupported: {event['text']}"
        case "Asked":
            return f"the game is asked: {event['text']}"
        case "Answered":
            return f"{event['text']}: {'yes' if event['holds'] else 'no'}"
        case "Jumped":
            return f"on to {event['dialogue']}"
        case "DialogueEnded":
            return f"{event['dialogue']} ends"
        case "Stuck":
            return f"stuck at {event['node']} of {event['dialogue']}: {event['reason']}"
        case "GaveUp":
            return f"unattended play gives up on {event['dialogue']}"
        case "Reported":
            changes = (f"{name} {value}" for name, value in event.items() if name != "kind")
            return "outside dialogue: " + ", ".join(changes).replace("'", "")
        case "NewGamePlus":
            return "New Game+: every scene can be seen again"
    return _of_battle(story, event)


def _of_battle(story: Story, event: Json) -> str:
    unit = unit_name(story, event.get("unit") or event.get("target") or "")
    match event["kind"]:
        case "StageLaunched":
            return f"launched {story.stages[event['stage']].name}"
        case "BattleStarted":
            return "the battle begins"
        case "BattleEnded":
            return f"{story.stages[event['stage']].name} is {'won' if event['won'] else 'lost'}"
        case "UnitPlaced":
            return f"{unit} stands at {event['x']}, {event['y']}"
        case "Healed":
            return f"{unit_name(story, event['hero'])} heals {unit}"
        case "Pincered":
            return " and ".join(unit_name(story, each) for each in event["units"]) + " flank a foe"
        case "RecruitRefused":
            wants = " and ".join(term_in_words(story, term) for term in event["unmet"])
            return f"{unit} wants {wants}; the talk took no time"
    verbs = {
        "UnitFell": "falls",
        "RecruitOffered": "is ready to listen",
        "RecruitDeclined": "does not join, for now",
        "RecruitJoined": "joins the fight",
    }
    return f"{unit} {verbs[event['kind']]}"
