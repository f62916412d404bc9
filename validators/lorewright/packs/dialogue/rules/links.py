"""Rules on what names what, whatever the conditions."""

from collections.abc import Iterable, Iterator
from inspect import cleandoc

from lorewright.api import (
    Content,
    Example,
    Fault,
    Names,
    Place,
    Record,
    Related,
    Rule,
    Value,
    listing,
    plural,
    quote,
    rule,
)
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import (
    called,
    conditions,
    effects,
    holders,
    is_imported,
    ways_on,
)
from lorewright.packs.dialogue.rules.examples import example

GATE = "content/dialogues/the-gate.yaml"
_MOST_RELATED = 3

# These two are references that the schema declares, so the core reports them.
dangling_node = Rule(
    "dangling-node",
    "error",
    cleandoc("""A `next`, `start` or `jump` that names no node or dialogue.

    The conversation would stop there without a word. To end it on purpose, write `next: null`."""),
    example(
        "script:\n  - next: gaet\n  - {id: gate, text: The gate opens.}",
        "script:\n  - next: gate\n  - {id: gate, text: The gate opens.}",
    ),
    stops_play=False,
)
unknown_speaker = Rule(
    "unknown-speaker",
    "error",
    cleandoc("""A line whose speaker is not among its dialogue's `speakers`.

    The line would have no name or portrait. For narration, give no speaker."""),
    Example(GATE, "kepeer: So it is.", "keeper: So it is."),
)


@rule(
    "unreachable-node",
    "error",
    example(
        "nodes:\n  - {id: knock, text: Knock.}\n  - {id: answer, text: It opens.}",
        "nodes:\n  - {id: knock, text: Knock., next: answer}\n  - {id: answer, text: It opens.}",
    ),
)
def unreachable_node(content: Content) -> Iterator[Fault]:
    """A node that no path from the dialogue's start leads to, whatever the conditions.

    No player will see it. Nodes that only it leads to are named with it. A node that a dangling
    link was probably meant for is left to `dangling-node`.
    """
    for dialogue in content.records("dialogue"):
        for head, *others in cut_off(dialogue):
            yield _cut_off_fault(dialogue, head, others)


def cut_off(dialogue: Record) -> list[list[int]]:
    """The nodes that nothing leads to, each followed by those that only it leads to."""
    nodes = dialogue["nodes"]
    positions = {node["id"]: index for index, node in enumerate(nodes)}
    starts = [dialogue.get("start", nodes[0]["id"]), *dialogue.get("entries", ())]
    named = [_targets(node) for node in nodes]
    for path, effect in effects(dialogue) if is_imported(dialogue) else ():
        if effect.get("leads") == "anywhere":
            return []
        (named[int(path[1])] if path[0] == "nodes" else starts).extend(effect.get("links", ()))
    names, unexplained = Names(positions), set()

    def meant(targets: list[str]) -> list[int]:
        found = []
        for name in targets:
            near = [name] if name in positions else names.near(name)
            found += [positions[each] for each in near]
            if not near:
                unexplained.add(name)
        return found

    links = [meant(targets) for targets in named]
    reached: set[int] = set()
    _spread(links, meant(starts), reached)
    lost = [index for index in range(len(nodes)) if index not in reached]
    linked_to = {target for index in lost for target in links[index] if target != index}
    # Nodes that nothing links to come first. What is left after them lies on a loop.
    heads = sorted(lost, key=lambda index: index in linked_to)
    groups = [group for index in heads if (group := _spread(links, [index], reached))]
    # In a story with many passages, a link to one that is not written yet explains nothing.
    return groups if len(groups) > len(unexplained) or is_imported(dialogue) else []


def _targets(node: Value) -> list[str]:
    targets = [way["next"] for way in ways_on(node)] + [node.get("otherwise")]
    return [name for name in targets if name is not None]


def _spread(links: list[list[int]], starts: Iterable[int], reached: set[int]) -> list[int]:
    """The nodes that are newly reached, in order. They are added to `reached`."""
    found = []
    pending = list(starts)
    for index in pending:
        if index not in reached:
            reached.add(index)
            found.append(index)
            pending += links[index]
    return found


def _cut_off_fault(dialogue: Record, head: int, others: list[int]) -> Fault:
    nodes = dialogue["nodes"]
    named = [index for index in others if not nodes[index]["id"].startswith(MADE_UP)]
    lines = sum("text" in nodes[index] for index in others)
    message = f"nothing leads to {called(nodes[head])}"
    if named:
        message += f", or through it to {listing(nodes[index]['id'] for index in named)}"
    elif lines:
        message += f", or to the {plural(lines, 'line')} after it"
    related = [Related(node_place(dialogue, i), "also cut off") for i in named[:_MOST_RELATED]]
    hint = "link to it, or remove it"
    if nodes[head]["id"].startswith(MADE_UP):
        hint = "every way through the step above it goes elsewhere: move it, or remove it"
    is_silent = not any(nodes[index].keys() & {"text", "choices"} for index in (head, *others))
    mild = is_silent and is_imported(dialogue)
    return Fault(node_place(dialogue, head), message, hint, related, mild=mild)


def node_place(dialogue: Record, index: int) -> Place:
    node = dialogue["nodes"][index]
    if not node["id"].startswith(MADE_UP):
        return dialogue.at("nodes", index, "id")
    field = next((name for name in ("text", "choices", "branches") if name in node), "effects")
    return (dialogue.at if field == "text" else dialogue.key_at)("nodes", index, field)


@rule(
    "duplicate-line-id",
    "error",
    example(
        "script:\n  - {text: Hello., lineId: vo-1}\n  - {text: Goodbye., lineId: vo-1}",
        "script:\n  - {text: Hello., lineId: vo-1}\n  - {text: Goodbye., lineId: vo-2}",
    ),
)
def duplicate_line_id(content: Content) -> Iterator[Fault]:
    """Two lines or choices with one `lineId` and different words.

    One would get the other's translation and recording. Lines with the same words may share an id.
    """
    firsts: dict[str, tuple[str, Record, tuple[str | int, ...]]] = {}
    for dialogue in content.records("dialogue"):
        for path, part in holders(dialogue):
            if "lineId" in part:
                text = part.get("text") or part["label"]
                said, owner, first = firsts.setdefault(part["lineId"], (text, dialogue, path))
                if said != text:
                    message = f"the line id {quote(part['lineId'])} is used for two different lines"
                    related = [Related(owner.at(*first, "lineId"), "first used here")]
                    yield Fault(dialogue.at(*path, "lineId"), message, "change one", related)


@rule(
    "unsupported-construct",
    "warning",
    example(
        """
        script:
          - text: Heads.
            conditions: [{kind: Unsupported, text: dice(2) == 1, reason: it is random}]
        """,
        "script:\n  - text: Heads.",
    ),
)
def unsupported_construct(content: Content) -> Iterator[Fault]:
    """Something in a Yarn or Twee story that lorewright's conditions and effects cannot say.

    It is kept, and the engine hands it to the game. The checks take it as unknown, so a fault that
    depends on it is not found. Rewrite it, name it in a story map, or accept it with a waiver.
    """
    for dialogue in content.records("dialogue"):
        for path, part in (*conditions(dialogue), *effects(dialogue)):
            if part["kind"] == "Unsupported":
                message = f"{quote(part['text'])} is not supported: {part['reason']}"
                hint = "the checks take it as unknown"
                if "source" in part and not dialogue.spans:
                    hint += f"; it is from {part['source']}"
                yield Fault(dialogue.at(*path, "text"), message, hint)
