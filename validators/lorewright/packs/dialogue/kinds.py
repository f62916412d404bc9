"""The pack's kinds, and where their files are."""

from collections.abc import Iterator

from lorewright.api import Fault, PackKind, Record, Related, Value, choices_hint, quote
from lorewright.packs.dialogue.expanding import expand
from lorewright.packs.dialogue.importing import TRANSLATORS
from lorewright.packs.dialogue.parts import effects

# Classes that stand for a hero who is picked during play.
STAND_INS = ("$lead", "$with", "$recruit")
_DATA = "{yaml,yml,json}"


def _check_names(dialogue: Record) -> Iterator[Fault]:
    for section, noun in (("speakers", "speaker"), ("nodes", "node")):
        seen: dict[str, int] = {}
        for index, part in enumerate(dialogue[section]):
            if (first := seen.setdefault(part["id"], index)) != index:
                message = f"the {noun} {quote(part['id'])} is defined twice in this dialogue"
                related = [Related(dialogue.at(section, first, "id"), "first defined here")]
                place = dialogue.at(section, index, "id")
                yield Fault(place, message, "rename one of them", related, rule="duplicate-id")
    for index, condition in enumerate(dialogue["conditions"]):
        if condition["kind"] == "Unsupported":
            message = "the game cannot be asked about a dialogue that is not open"
            yield Fault(dialogue.at("conditions", index), message, "put this on its first step")
    for index, speaker in enumerate(dialogue["speakers"]):
        if fault := _stand_in_fault(dialogue, speaker.get("class", "")):
            yield Fault(dialogue.at("speakers", index, "class"), *fault)


def _stand_in_fault(dialogue: Record, name: str) -> tuple[str, str | None] | None:
    trigger = dialogue.get("trigger", {})
    if name.startswith("$") and name not in STAND_INS:
        return f"unknown stand-in {quote(name)}", choices_hint(name, STAND_INS, "stand-ins")
    if name == "$with" and (trigger.get("kind") != "Talk" or trigger["id"].startswith("npc:")):
        hint = "it needs a Talk trigger, for `party` or a hero class"
        return "`$with` is the hero being talked to, and here there is none", hint
    if name == "$recruit" and all(each["kind"] != "JoinHero" for _, each in effects(dialogue)):
        return "`$recruit` is the hero who joins, and here none does", "add a JoinHero effect"
    return None


def finish(dialogue: Record) -> Value:
    finished = {"start": dialogue["nodes"][0]["id"], **dialogue.value}
    finished["speakers"] = [
        speaker
        if speaker.get("class") in (None, *STAND_INS)
        else {"portrait": speaker["class"], **speaker}
        for speaker in dialogue["speakers"]
    ]
    # One order of fields, so that a script and its nodes give the same bytes.
    return {name: finished[name] for name in sorted(finished, key=lambda n: (n == "nodes", n))}


def finish_theme(theme: Record) -> Value:
    stages = [stage.get("id") for stage in theme["stages"] if isinstance(stage, dict)]
    return {**theme.value, "stages": stages}


def _check_start(campaign: Record) -> Iterator[Fault]:
    start = campaign.get("start", {})
    if len(start.get("party", ())) > campaign["partySize"]:
        message = f"the party has room for only {campaign['partySize']}"
        yield Fault(campaign.key_at("start", "party"), message, "move the others to `reserve`")
    for index, name in enumerate(start.get("reserve", ())):
        if name in start.get("party", ()):
            message = f"{quote(name)} is already in the party"
            yield Fault(campaign.at("start", "reserve", index), message, "remove it from one")


def _listed(name: str, stem: str, **settings: Value) -> dict[str, Value]:
    files = [f"{stem}.{_DATA}", f"{stem}/**/*.{_DATA}"]
    return {"files": files, "id": "id", "schema": f"{name}.schema.json", **settings}


KINDS = (
    PackKind(
        "campaign",
        {"files": f"campaign.{_DATA}", "id": "id", "schema": "campaign.schema.json"},
        check_shape=_check_start,
    ),
    PackKind("theme", _listed("theme", "themes"), finish=finish_theme),
    PackKind("stage", _listed("stage", "themes", records="$..stages[*]")),
    PackKind("class", _listed("class", "classes")),
    PackKind("role", _listed("role", "roles")),
    PackKind("item", _listed("item", "items")),
    PackKind("recipe", _listed("recipe", "recipes")),
    PackKind("npc", _listed("npc", "npcs")),
    PackKind("recruit", _listed("recruit", "recruits")),
    # Before the dialogues, whose translators read it.
    PackKind("storyMap", {"files": f"story-map.{_DATA}", "schema": "story-map.schema.json"}),
    PackKind(
        "dialogue",
        {
            "files": "dialogues/**/*.{yaml,yml,json,yarn,twee,tw}",
            "id": "id",
            "schema": "dialogue.schema.json",
        },
        check_shape=_check_names,
        finish=finish,
        expand=expand,
        translators=TRANSLATORS,
    ),
)
