"""Rules on what names what, whatever the conditions."""

from collections.abc import Iterator
from inspect import cleandoc

from lorewright.api import (
    Content,
    Example,
    Fault,
    Record,
    Reference,
    Related,
    Rule,
    did_you_mean,
    listing,
    plural,
    quote,
    rule,
)
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import (
    UNREADABLE,
    called,
    is_imported,
    node_place,
)
from lorewright.packs.dialogue.rules.examples import example
from lorewright.packs.dialogue.rules.survey import Survey

GATE = "content/dialogues/the-gate.yaml"
_MOST_RELATED = 3

# This is a reference that the schema declares, so the core reports it.
unknown_speaker = Rule(
    "unknown-speaker",
    "error",
    cleandoc("""A line whose speaker is not among its dialogue's `speakers`.

    The line would have no name or portrait. For narration, give no speaker."""),
    Example(GATE, "kepeer: So it is.", "keeper: So it is."),
)


@rule(
    "dangling-node",
    "error",
    example(
        "script:\n  - next: gaet\n  - {id: gate, text: The gate opens.}",
        "script:\n  - next: gate\n  - {id: gate, text: The gate opens.}",
    ),
    replaces="dangling-node",
)
def dangling_node(content: Content) -> Iterator[Fault]:
    """A `next`, `start` or `jump` that names no node or dialogue.

    The conversation would stop there without a word. To end it on purpose, write `next: null`.
    """
    # The core finds these. Its hints would offer ids that the compiler made up.
    for reference in content.unresolved:
        if reference.target.rule == "dangling-node":
            message = f"unknown {reference.target.noun} {quote(reference.name)}"
            yield Fault(reference.place, message, _what_to_name(content, reference))


def _what_to_name(content: Content, reference: Reference) -> str:
    dialogue, name, is_jump = reference.record, reference.name, not reference.target.local
    ids = [node["id"] for node in dialogue["nodes"]] if dialogue.sound else []
    if not is_imported(dialogue):
        if is_jump and name in ids:
            return "that is in this dialogue: use `next`"
        if not is_jump and content.may_exist("dialogue", name):
            return "that is another dialogue: use `jump`"
    meant = [each for each in content.suggestions(reference) if not each.startswith(MADE_UP)]
    if meant or is_jump or is_imported(dialogue):
        return did_you_mean(meant) or "write it, or name one that exists"
    return "give a step that `id` or, to end here, write `null`"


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
    for dialogue, groups in content.once(Survey).cut_off.items():
        for head, *others in groups:
            yield _cut_off_fault(dialogue, head, others)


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
    for dialogue, path, part in content.once(Survey).holders:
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
    survey = content.once(Survey)
    for dialogue, path, part in (*survey.conditions, *survey.effects):
        if part["kind"] == "Unsupported" and not (dialogue.spans and part["reason"] == UNREADABLE):
            message = f"{quote(part['text'])} is not supported: {part['reason']}"
            hint = "the checks take it as unknown"
            if "source" in part and not dialogue.spans:
                hint += f"; it is from {part['source']}"
            yield Fault(dialogue.at(*path, "text"), message, hint)
    for shown in survey.inquiry.skipped_options if survey.inquiry else ():
        message = "every option here can be unavailable, which is not supported"
        hint = "the group is then skipped, as in Yarn 3.1; an older Yarn would wait for ever"
        yield Fault(survey.place(shown.edge), message, hint, witnessed=survey.witnessed(shown))
