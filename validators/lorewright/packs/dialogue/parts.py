"""Ways to walk the parts of a dialogue in its full form."""

from collections.abc import Iterator

from lorewright.api import Place, Record, Value, ValuePath, quote
from lorewright.packs.dialogue.line_ids import MADE_UP

# The reason of an Unsupported part that stands for a `story-syntax` fault.
UNREADABLE = "it could not be read"

Part = tuple[ValuePath, Value]


def holders(dialogue: Record) -> Iterator[Part]:
    """The dialogue itself, and each node, choice and branch."""
    yield (), dialogue.value
    for index, node in enumerate(dialogue["nodes"]):
        yield ("nodes", index), node
        for fork in ("choices", "branches"):
            for position, arm in enumerate(node.get(fork, ())):
                yield ("nodes", index, fork, position), arm


def conditions(dialogue: Record) -> Iterator[Part]:
    return _listed(dialogue, "conditions")


def effects(dialogue: Record) -> Iterator[Part]:
    yield from _listed(dialogue, "effects")
    for index, each in enumerate(dialogue.get("unsupported", ())):
        yield ("unsupported", index), each


def _listed(dialogue: Record, field: str) -> Iterator[Part]:
    for path, holder in holders(dialogue):
        if field in holder:
            for index, each in enumerate(holder[field]):
                yield (*path, field, index), each


def is_imported(dialogue: Record) -> bool:
    return "origin" in dialogue.value


def ways_on(node: Value) -> list[Value]:
    """Whatever holds a node's `next` or `jump`."""
    return node.get("choices") or node.get("branches") or [node]


def called(node: Value) -> str:
    """What to call a node in a message. An id that the compiler made up would mean nothing."""
    if not node["id"].startswith(MADE_UP):
        return f"the node {quote(node['id'])}"
    return f"the line {quote(node['text'])}" if "text" in node else "this step"


def node_place(dialogue: Record, index: int) -> Place:
    node = dialogue["nodes"][index]
    if not node["id"].startswith(MADE_UP):
        return dialogue.at("nodes", index, "id")
    field = next((name for name in ("text", "choices", "branches") if name in node), "effects")
    return (dialogue.at if field == "text" else dialogue.key_at)("nodes", index, field)
