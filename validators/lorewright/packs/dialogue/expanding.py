"""Gives a dialogue its full form, which is the same however it was written."""

from lorewright.api import Fault, Record, Value
from lorewright.packs.dialogue.line_ids import MADE_UP, Fingerprints, line_id
from lorewright.packs.dialogue.parts import is_imported
from lorewright.packs.dialogue.script import Fields, Script


def expand(dialogue: Record) -> list[Fault]:
    nodes = dialogue.get("nodes")
    if nodes is None:
        script = Script(dialogue)
        if script.faults:
            return script.faults
        nodes, dialogue.written = script.nodes, script.written
    parts = (part for node in nodes for part in (node, *node.get("choices", ())))
    # An importer writes one id on every copy of a line, and leaves the original to work it out.
    written = (
        [] if is_imported(dialogue) else [part["lineId"] for part in parts if "lineId" in part]
    )
    fingerprints = Fingerprints({each.removeprefix(f"{dialogue['id']}.") for each in written})
    full = [_node(dialogue["id"], node, fingerprints) for node in nodes]
    dialogue.value.pop("script", None)
    dialogue.value["nodes"] = full
    return []


def _node(dialogue_id: str, node: Fields, fingerprints: Fingerprints) -> Fields:
    full = {"id": node["id"]}
    if "text" in node:
        name = node["id"]
        if name.startswith(MADE_UP) and "lineId" not in node:
            name = fingerprints.of_line(node.get("speaker"), node["text"])
        full["lineId"] = node.get("lineId") or line_id(dialogue_id, name)
        if "speaker" in node:
            full["speaker"] = node["speaker"]
        full["text"] = node["text"]
    full["effects"] = node.get("effects", [])
    if "choices" in node:
        full["choices"] = [
            _leading_on(
                choice,
                lineId=choice.get("lineId")
                or line_id(dialogue_id, fingerprints.of_choice(node["id"], choice["label"])),
                label=choice["label"],
                conditions=choice.get("conditions", []),
                effects=choice.get("effects", []),
            )
            for choice in node["choices"]
        ]
    elif "branches" in node:
        full["branches"] = [
            _leading_on(branch, conditions=branch.get("conditions", []))
            for branch in node["branches"]
        ]
    else:
        return _leading_on(node, **full)
    return full | {name: node[name] for name in ("otherwise", "extra") if name in node}


def _leading_on(written: Fields, /, **full: Value) -> Fields:
    full["next"] = written.get("next")
    for name in ("jump", "extra"):
        if name in written:
            full[name] = written[name]
    return full
