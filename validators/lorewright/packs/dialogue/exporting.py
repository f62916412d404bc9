"""`export lines`: every line and choice, for translators and voice actors."""

from collections.abc import Iterator, Sequence

from lorewright.api import Exporter, Value
from lorewright.packs.dialogue.parts import ways_on
from lorewright.packs.dialogue.phrases import in_words
from lorewright_engine import Bundle

_STAND_INS = {
    "$lead": "(the lead hero)",
    "$with": "(the hero talked to)",
    "$recruit": "(the new hero)",
}


def _rows(bundle: Bundle) -> Iterator[Sequence[str]]:
    """Lines that share an id have the same words, and get one row."""
    written = set()
    for name, dialogue in bundle.records("dialogue").items():
        speakers = {each["id"]: _name(bundle, each) for each in dialogue["speakers"]}
        said_before = _said_before(dialogue, speakers)
        for node in dialogue["nodes"]:
            before = said_before.get(node["id"], "")
            parts = [(node, "line", speakers.get(node.get("speaker"), ""), before)]
            for choice in node.get("choices", ()):
                context = f"Answers {_quoted(node, speakers)}" if "text" in node else before
                when = " and ".join(map(in_words, choice["conditions"]))
                context += f" Shown when {when}." * bool(when)
                parts.append((choice, "choice", "", context.strip()))
            for part, sort, speaker, context in parts:
                if "lineId" in part and part["lineId"] not in written:
                    written.add(part["lineId"])
                    text = part.get("text") or part["label"]
                    yield (
                        part["lineId"],
                        sort,
                        name,
                        dialogue.get("title", ""),
                        speaker,
                        text,
                        context,
                    )


def _name(bundle: Bundle, speaker: Value) -> str:
    hero = speaker.get("class")
    of_class = _STAND_INS.get(hero) or bundle.records("class").get(hero, {}).get("name", hero)
    return str(speaker.get("name") or of_class or speaker["id"])


def _quoted(node: Value, speakers: dict[str, str]) -> str:
    speaker = speakers.get(node.get("speaker"), "the narrator")
    return f'{speaker}: "{node["text"]}"'


def _said_before(dialogue: Value, speakers: dict[str, str]) -> dict[str, str]:
    """For each node, what was last said on the shortest way to it."""
    nodes = {node["id"]: node for node in dialogue["nodes"]}
    starts = [name for name in (dialogue["start"], *dialogue.get("entries", ())) if name in nodes]
    found = dict.fromkeys(starts, "Opens the dialogue.")
    pending = list(found)
    for name in pending:
        node = nodes[name]
        said = f"After {_quoted(node, speakers)}" if "text" in node else found[name]
        for way in (*ways_on(node), {"next": node.get("otherwise")}):
            if way["next"] in nodes and way["next"] not in found:
                found[way["next"]] = (
                    f'After the choice "{way["label"]}"' if "label" in way else said
                )
                pending.append(way["next"])
    return found


LINES = Exporter(
    "lines",
    "Every line and choice, with its id, speaker and context.",
    ("id", "type", "dialogue", "title", "speaker", "text", "context"),
    _rows,
)
