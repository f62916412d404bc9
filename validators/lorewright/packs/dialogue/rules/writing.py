"""Rules on words that would not reach the player as the writer meant them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from lorewright.api import (
    AddFields,
    Content,
    Example,
    Fault,
    Place,
    Source,
    Value,
    near,
    quote,
    rule,
    value_at,
)
from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import is_imported
from lorewright.packs.dialogue.rules.examples import example
from lorewright.packs.dialogue.rules.survey import Survey
from lorewright.packs.dialogue.script import STEP_FIELDS

_YARN = "content/dialogues/scene.yarn"
_STEP_START = f"(- |(?:{'|'.join(sorted(STEP_FIELDS))}):)"
_STRAY, _FOLDED_IN = re.compile(rf"\n[ \t]*{_STEP_START}"), re.compile(f" {_STEP_START}")
# Positions are dear, so only a file with one of these is looked at throughout.
_SUSPECT = re.compile(r"[ \t]#[^\s#]| [&!]|next:[ \t]*\r?$", re.MULTILINE)


@rule(
    "misread-line",
    "warning",
    example("script:\n  - You are #1 in the queue.", 'script:\n  - "You are #1 in the queue."'),
)
def misread_line(content: Content) -> Iterator[Fault]:
    """A line that is valid YAML, and is not read as it looks.

    A `#` after a space starts a comment, and a first word that starts with `&` or `!` is dropped.
    A step that is indented too far joins the text above it. `keeper:Hello` has no speaker, and a
    blank `next:` ends the dialogue. Put the line in quotes to keep it as it is.
    """
    survey = content.once(Survey)
    sources = {each.source for each in survey.dialogues.values() if each.source.format == "yaml"}
    suspects = {each for each in sources if _SUSPECT.search(each.text)}
    layout = lru_cache(1)(Source.layout)
    for dialogue, path, part in survey.holders:
        words = part.get("text") or part.get("label") or ""
        if ":" in words and "text" in part and "speaker" not in part and not is_imported(dialogue):
            name, _, rest = words.partition(":")
            if rest[:1].strip() and any(each["id"] == name for each in dialogue["speakers"]):
                message = f"this is narration, and not a line of {quote(name)}"
                yield Fault(dialogue.at(*path, "text"), message, "put a space after the colon")
        if dialogue.source in suspects or (_FOLDED_IN.search(words) and dialogue.source in sources):
            for field in sorted(part.keys() & {"text", "label", "next"}):
                place = dialogue.at(*path, field)
                found = layout(place.source).find(place.document, place.path)
                if not found or found.node.shape != "scalar":
                    continue
                if field != "next" and (node := found.node).style == "plain":
                    yield from _lost_words(place, node.start, node.end, node.anchor, node.tag)
                elif found.exact and part[field] is None and not found.node.text:
                    hint = "name a step, write `null` to end here, or remove it to go on below"
                    yield Fault(place, "this `next` is blank, so the dialogue ends here", hint)


def _lost_words(
    place: Place, start: int, end: int, anchor: str | None, tag: str | None
) -> Iterator[Fault]:
    source: Source = place.source
    hint = "put the whole line in quotes"
    if comment := re.compile(r"[ \t]+(#[^\s#][^\r\n]*)").match(source.text, end):
        yield Fault(place, f"{quote(comment[1])} is read as a comment, and is left out", hint)
    elif tag == "!" or (anchor and f"*{anchor}" not in source.text):
        yield Fault(place, f"{quote(tag or f'&{anchor}')} is left out of this line", hint)
    elif stray := _STRAY.search(source.text, start, end):
        message = (
            f"the line below, which starts {quote(stray[1].strip())}, is read as part of this text"
        )
        yield Fault(
            place, message, "mend its indentation or its spacing, or put the text in quotes"
        )


@rule(
    "unstable-line-id",
    "warning",
    example(
        "script:\n  - {text: Knock., lineId: knock-1}\n  - text: Knock.",
        "script:\n  - {text: Knock., lineId: knock-1}\n  - {text: Knock., lineId: knock-2}",
    ),
)
def unstable_line_id(content: Content) -> Iterator[Fault]:
    """A line or choice that only its position tells from another with the very same words.

    Inserting a third above them would pass each one's translation and recording to the next.
    `validate --fix` writes in the ids that they have now. Turn this off if nothing is translated or
    voiced.
    """
    scripted = [
        (dialogue, path, part, (dialogue, part.get("speaker"), part.get("text"), part.get("label")))
        for dialogue, path, part in content.once(Survey).holders
        if dialogue.written and "lineId" in part and not is_imported(dialogue)
        if dialogue["nodes"][path[1]]["id"].startswith(MADE_UP)
    ]
    uses = Counter(words for *_, words in scripted)
    for dialogue, path, part, words in scripted:
        if uses[words] > 1 and _lacks_an_id(written := _as_written(dialogue.at(*path))):
            field = "label" if "label" in part else "text"
            message = (
                f"{quote(part[field])} is here more than once, so its id depends on its position"
            )
            fix = AddFields(
                dialogue.at(*path), {"lineId": part["lineId"]}, [part.get("speaker", field), field]
            )
            hint = f"give it `lineId: {part['lineId']}`"
            if isinstance(written, str):
                hint = f"write it as `text:`, and {hint}"
            yield Fault(
                dialogue.at(*path, field),
                message,
                hint,
                fix=None if isinstance(written, str) else fix,
            )


def _as_written(place: Place) -> Value:
    return value_at(place.source.documents[place.document], place.path)


def _lacks_an_id(written: Value) -> bool:
    return isinstance(written, str) or "lineId" not in written


@rule(
    "story-syntax",
    "error",
    Example(
        _YARN,
        "<<once>>\nKeeper: Hello.\n===",
        "<<once>>\nKeeper: Hello.\n<<endonce>>\n===",
        {_YARN: "title: Scene\n---\n<<once>>\nKeeper: Hello.\n<<endonce>>\n===\n"},
    ),
)
def story_syntax(content: Content) -> Iterator[Fault]:
    """A Yarn or Twee file that breaks the rules of its own format.

    The story's own tools would refuse it, or read it in some other way than was meant. A command
    that is spelt nearly like `jump`, or a link that is never closed, is a warning.
    """
    survey = content.once(Survey)
    for use in survey.effects:
        command = use.value
        if (
            command["kind"] == "HostCommand"
            and is_imported(use.dialogue)
            and len(command["args"]) == 1
        ):
            meant = (
                near(command["id"], ("jump", "detour"))
                if command["args"][0] in survey.dialogues
                else []
            )
            if meant:
                message = f"{quote(command['id'])} is handed to the game, and leads nowhere"
                yield Fault(use.place, message, f"did you mean {quote(meant[0])}?", mild=True)
    for dialogue, path, part in survey.holders:
        if "[[" in part.get("text", "") and dialogue.get("origin", {}).get("format") == "twee":
            tails = (line.rpartition("[[") for line in part["text"].split("\n"))
            for tail in [tail for _, opener, tail in tails if opener and "]]" not in tail][:1]:
                message = f"{quote('[[' + tail)} is never closed, so it is text and not a link"
                yield Fault(dialogue.at(*path, "text"), message, "end it with `]]`", mild=True)
