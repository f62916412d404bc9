"""Splits a Twee file into passages."""

import json
import re
from dataclasses import dataclass, field

from lorewright.api import Fault, Place, Source, Value, quote
from lorewright.packs.dialogue.importing.drafts import span

_HEADER = re.compile(r"^::.*", re.MULTILINE)
_NAME = re.compile(r"::\s*+((?:\\.|\\$|[^\\\[{])*+)")
_TAGS = re.compile(r"\[((?:\\.|[^\\\]])*+)\]\s*+")
_OLD_POSITION = re.compile(r"<([-\d.]++, ?[-\d.]++)>$")
_CSS_SELECTOR = re.compile(r"::[a-z-][^{,]*+(?:,|\{(?!\s*\"))")
_COMMENTS = re.compile(r"(?:\s|<!--.*?-->|/\*.*?\*/|/%.*?%/)*+", re.DOTALL)
# Pasting leaves them. To a schema each is a space, so alone it would make a blank line.
_STRAY_BOM = re.compile(r"(?<!\w)\ufeff|\ufeff(?!\w)")
_DEEPEST_JSON = 20
_HEADER_FORM = "a header is `:: Name [tags] {JSON}`; write `\\` before a bracket in a name"


@dataclass(eq=False)
class Passage:
    name: str
    # That of its name.
    place: Place
    tags: list[str] = field(default_factory=list)
    metadata: dict[str, Value] = field(default_factory=dict)
    body: str = ""
    offset: int = 0

    def at(self, start: int, end: int) -> Place:
        return span(self.place.source, self.offset + start, self.offset + end)

    def tidy_body(self) -> str:
        return "\n".join(line.rstrip() for line in self.body.split("\n")).strip()


@dataclass(eq=False)
class File:
    source: Source
    passages: list[Passage]
    # Whatever stands before the first header, if it is more than comments.
    preamble: str = ""

    def has(self, name: str) -> bool:
        return any(passage.name == name for passage in self.passages)


def split(source: Source, faults: list[Fault]) -> File:
    # Every line now ends in `\n`, and no offset has moved.
    text = source.text.replace("\r\n", " \n").replace("\r", "\n")
    headers: list[re.Match[str]] = []
    passages: list[Passage] = []
    for header in _HEADER.finditer(text):
        if passages and "stylesheet" in passages[-1].tags and _CSS_SELECTOR.match(header[0]):
            message = "a Twee compiler takes this line of CSS for the header of a passage"
            place = span(source, header.start(), header.start() + 2)
            faults.append(Fault(place, message, "indent it", rule="story-syntax", mild=True))
        else:
            headers.append(header)
            passages.append(_passage(source, header[0].rstrip(), header.start(), faults))
    starts = [*(header.start() for header in headers), len(text)]
    for passage, header, end in zip(passages, headers, starts[1:], strict=True):
        passage.offset = min(header.end() + 1, end)
        passage.body = _STRAY_BOM.sub(" ", text[passage.offset : end]).rstrip()
    return File(source, passages, _preamble(source, text[: starts[0]], bool(passages), faults))


def json_object(text: str) -> dict[str, Value]:
    """Raises ValueError unless it is an object that YAML and a bundle can hold."""
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(error.msg[0].lower() + error.msg[1:].removesuffix(" at")) from None
    except (ValueError, RecursionError):
        raise ValueError("it holds a value that cannot be kept") from None
    if not isinstance(value, dict):
        raise ValueError("it is not in braces")
    level: list[Value] = [value]
    for _ in range(_DEEPEST_JSON):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [c for each in holders for c in (each.values() if type(each) is dict else each)]
    if level:
        raise ValueError("it is nested too deeply")
    return value


def _passage(source: Source, line: str, offset: int, faults: list[Fault]) -> Passage:
    def fault(start: int, message: str, hint: str, mild: bool = False) -> None:
        place = span(source, offset + start, offset + len(line))
        faults.append(Fault(place, message, hint, rule="story-syntax", mild=mild))

    metadata: dict[str, Value] = {}
    if position := _OLD_POSITION.search(line):
        line, metadata = line[: position.start()].rstrip(), {"position": position[1]}
    named = _NAME.match(line)
    assert named
    written, at = named[1].rstrip(), named.end()
    start = offset + (named.start(1) if written else 0)
    passage = Passage(_unescaped(written), span(source, start, start + len(written)))
    if not written:
        fault(0, "this passage has no name", _HEADER_FORM)
    if tags := _TAGS.match(line, at):
        passage.tags, at = _unescaped(tags[1]).split(), tags.end()
    if line.startswith("{", at):
        try:
            metadata = json_object(line[at:])
        except ValueError as error:
            message = f"the JSON in this header cannot be read: {error}"
            fault(at, message, "mend it, or remove it", mild=True)
            metadata = {"unread": line[at:]}
    elif rest := line[at:]:
        if written:
            problem = f"{quote(rest)} has no place in a header"
            fault(at, problem if tags else "these tags have no closing `]`", _HEADER_FORM)
        metadata = {"unread": rest}
    passage.metadata = metadata
    return passage


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _preamble(source: Source, text: str, has_passages: bool, faults: list[Fault]) -> str:
    comments = _COMMENTS.match(text)
    start = comments.end() if comments else 0
    if start == len(text):
        return ""
    place = span(source, start, start + len(text[start:].partition("\n")[0].rstrip()))
    hint = "start a passage with `:: Name`, at the very start of a line"
    if has_passages:
        # Twee compilers pass over it, so the story still works.
        message = "this text comes before the first passage, so no player sees it"
        faults.append(Fault(place, message, hint, rule="story-syntax", mild=True))
    else:
        message = "this file has text, but no passage"
        faults.append(Fault(place, message, hint, rule="story-syntax", fatal=True))
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()
