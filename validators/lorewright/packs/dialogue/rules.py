"""Rules that hold within one dialogue."""

from collections.abc import Iterable, Iterator
from inspect import cleandoc

from lorewright.api import (
    Content,
    Example,
    Fault,
    Record,
    Related,
    Rule,
    did_you_mean,
    listing,
    quote,
    rule,
)

_FILE = "content/dialogues/the-gate.yaml"
_MOST_RELATED = 3

# These two are references that the schema declares, so the core reports them.
dangling_node = Rule(
    "dangling-node",
    "error",
    cleandoc("""A `next` or `start` that names no node of its dialogue.

    The conversation would stop there without a word. To end it on purpose, leave `next` out."""),
    Example(_FILE, "next: rian", "next: rain"),
)
unknown_speaker = Rule(
    "unknown-speaker",
    "error",
    cleandoc("""A node whose `speaker` is not among its dialogue's `speakers`.

    The line would have no name or portrait. For narration, leave `speaker` out."""),
    Example(_FILE, "- id: rain\n    speaker: kepeer", "- id: rain\n    speaker: keeper"),
)


@rule(
    "unreachable-node",
    "error",
    Example(
        _FILE,
        "      - label: It is starting to rain.\n        next: opened",
        "      - label: It is starting to rain.\n        next: rain",
    ),
)
def unreachable_node(content: Content) -> Iterator[Fault]:
    """A node that no path from the dialogue's start leads to, whatever the conditions.

    No player will see it. Nodes that only it leads to are named with it. A node that a dangling
    link was probably meant for is left to `dangling-node`.
    """
    for dialogue in content.records("dialogue"):
        yield from _unreachable(content, dialogue)


def _unreachable(content: Content, dialogue: Record) -> Iterator[Fault]:
    positions = {node["id"]: index for index, node in enumerate(dialogue["nodes"])}
    names = list(positions)
    links: dict[str | None, list[str]] = {name: [] for name in names}
    links[None] = [] if "start" in dialogue.value else names[:1]
    unexplained = 0
    for reference in content.references(dialogue):
        if reference.target.rule == dangling_node.name:
            origin = names[int(reference.path[1])] if reference.path[0] == "nodes" else None
            meant = [reference.name] if reference.resolved else content.suggestions(reference)
            links[origin] += meant
            unexplained += not meant
    reached: set[str] = set()
    _spread(links, links[None], reached)
    lost = [name for name in names if name not in reached]
    linked_to = {target for name in lost for target in links[name] if target != name}
    # Nodes that nothing links to come first. What is left after them lies on a loop.
    heads = sorted(lost, key=lambda name: name in linked_to)
    groups = [group for name in heads if (group := _spread(links, [name], reached))]
    if len(groups) <= unexplained:
        return
    for head, *others in groups:
        message = f"nothing leads to the node {quote(head)}"
        message += f", or through it to {listing(others)}" if others else ""
        related = [
            Related(dialogue.at("nodes", positions[other], "id"), "also cut off")
            for other in others[:_MOST_RELATED]
        ]
        place = dialogue.at("nodes", positions[head], "id")
        yield Fault(place, message, "name it in a `next`, or remove it", related)


def _spread(
    links: dict[str | None, list[str]], starts: Iterable[str], reached: set[str]
) -> list[str]:
    """The nodes that are newly reached, in order. They are added to `reached`."""
    found = []
    pending = list(starts)
    for name in pending:
        if name not in reached:
            reached.add(name)
            found.append(name)
            pending += links[name]
    return found


@rule("missing-portrait", "error", Example(_FILE, "portrait: gate_keeper", "portrait: gatekeeper"))
def missing_portrait(content: Content) -> Iterator[Fault]:
    """A speaker whose portrait has no file.

    A portrait is the stem of an SVG, PNG or WebP file in `portraits`. A speaker with a `class`
    and no `portrait` uses the class's. A project with no portraits at all gets one warning, that
    they were not checked.
    """
    missing = [
        reference
        for dialogue in content.records("dialogue")
        for reference in content.references(dialogue)
        if reference.target.asset_group == "portrait"
        and not reference.resolved
        and not (
            reference.path[-1] == "class" and "portrait" in dialogue["speakers"][reference.path[1]]
        )
    ]
    if missing and not content.known_names(missing[0]):
        message = "portraits were not checked, since the project has none"
        hint = "put them in `portraits`, or turn this rule off if the game keeps them elsewhere"
        yield Fault(missing[0].place, message, hint, mild=True)
        return
    for reference in missing:
        file = reference.target.assets[0].replace("{}", reference.name)
        hint = did_you_mean(content.suggestions(reference)) or f"add {quote(file)}"
        yield Fault(reference.place, f"there is no portrait {quote(reference.name)}", hint)


RULES = (dangling_node, unreachable_node, unknown_speaker, missing_portrait)
