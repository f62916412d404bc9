"""The pack's kinds, and where their files are."""

from collections.abc import Iterator

from lorewright.api import Fault, PackKind, Record, Related, Value, choices_hint, copy_value, quote

# Classes that stand for a hero who is picked during play.
STAND_INS = ("$lead", "$with", "$recruit")


def _check_names(dialogue: Record) -> Iterator[Fault]:
    for section, noun in (("speakers", "speaker"), ("nodes", "node")):
        seen: dict[str, int] = {}
        for index, part in enumerate(dialogue[section]):
            if (first := seen.setdefault(part["id"], index)) != index:
                message = f"the {noun} {quote(part['id'])} is defined twice in this dialogue"
                related = [Related(dialogue.at(section, first, "id"), "first defined here")]
                place = dialogue.at(section, index, "id")
                yield Fault(place, message, "rename one of them", related, rule="duplicate-id")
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
    if name == "$recruit":
        holders = [each for n in dialogue["nodes"] for each in (n, *n.get("choices", ()))]
        if not any(effect["kind"] == "JoinHero" for each in holders for effect in each["effects"]):
            return "`$recruit` is the hero who joins, and here none does", "add a JoinHero effect"
    return None


def _finish(dialogue: Record) -> Value:
    finished = copy_value(dialogue.value)
    finished.setdefault("start", finished["nodes"][0]["id"])
    for speaker in finished["speakers"]:
        if speaker.get("class") not in (None, *STAND_INS):
            speaker.setdefault("portrait", speaker["class"])
    for node in finished["nodes"]:
        for way_on in node.get("choices") or node.get("branches") or [node]:
            way_on.setdefault("next", None)
    return finished


KINDS = (
    PackKind(
        "dialogue",
        {"files": "dialogues/**/*.{yaml,yml,json}", "id": "id", "schema": "dialogue.schema.json"},
        check_shape=_check_names,
        finish=_finish,
    ),
)
