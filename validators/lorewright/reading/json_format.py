"""JSON, by the standard library. Positions come from a second, lazy pass.

Comments and trailing commas are first turned into spaces, so that every offset holds.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import partial

from lorewright import limits
from lorewright.reading.layout import Layout, Node
from lorewright.reading.plain import are_plain, may_have_long_numbers
from lorewright.reading.problems import (
    Problem,
    Span,
    UnreadableError,
    duplicate_key,
    not_json,
    note,
    too_deep,
    too_many_digits,
)
from lorewright.values import Value
from lorewright.wording import quote

_STRING = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s\[\]{{}},:"]+', re.DOTALL)
# Where the parser gave up, more may follow it in the same token.
_NUMBER = re.compile(r"(?P<whole>-?[0-9]+)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|-?Infinity|NaN")
_GAP = re.compile(r"[\s,:]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# The closing quote is optional, so that broken text is scanned in one pass too.
STRING_OR_COMMENT = r'"(?:[^"\\\r\n]|\\.)*+"?|//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)'
_TRAILING_COMMA = r'"(?:[^"\\\r\n]|\\.)*+"?|[\[{,:]\s*+,|,(?=\s*+[\]}])'
_DECODER = json.JSONDecoder()


def parse(text: str, strict: bool) -> tuple[list[Value], list[Problem]]:
    try:
        return _parse_strictly(text)
    except UnreadableError as error:
        if strict or error.problem.rule != "json-syntax":
            raise
    return _parse_strictly(_without_extras(text))


def _without_extras(text: str) -> str:
    def blank_comment(found: re.Match[str]) -> str:
        written = found[0]
        if written.startswith("/*") and not written[2:].endswith("*/"):
            span = found.start(), found.start() + 2
            message = "this comment is never closed"
            raise UnreadableError(Problem("json-syntax", message, span, "end it with `*/`"))
        return written if written[0] == '"' else " " * len(written)

    if "//" in text or "/*" in text:
        text = re.sub(STRING_OR_COMMENT, blank_comment, text)
    if re.search(r",\s*+[\]}]", text):
        text = re.sub(_TRAILING_COMMA, lambda found: " " if found[0] == "," else found[0], text)
    return text


def _parse_strictly(text: str) -> tuple[list[Value], list[Problem]]:
    if not text.strip():
        return [], []
    has_duplicates = False

    def to_map(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
        nonlocal has_duplicates
        result = dict(pairs)
        has_duplicates |= len(result) < len(pairs)
        return result

    try:
        documents = [json.loads(text, object_pairs_hook=to_map)]
    except json.JSONDecodeError as error:
        raise UnreadableError(_syntax_problem(text, error)) from None
    except (RecursionError, ValueError):
        _refuse_odd_tokens(text)
        raise too_deep(0) from None
    is_suspect = has_duplicates or _SURROGATE_ESCAPE.search(text) or may_have_long_numbers(text)
    if is_suspect or not are_plain(documents):
        _refuse_odd_tokens(text)
    return documents, _duplicate_keys(text) if has_duplicates else []


def layout(text: str) -> Layout:
    bare = _without_extras(text)
    start = len(bare) - len(bare.lstrip())
    return Layout(text, [_node(bare, start)] if start < len(bare) else [])


def _node(text: str, start: int) -> Node:
    value, end = _DECODER.raw_decode(text, start)
    if isinstance(value, dict | list):
        children = partial(_children, text, start, end)
        return Node.streamed(
            "map" if isinstance(value, dict) else "list", start, end, "flow", children
        )
    node = Node("scalar", start, end, "quoted" if isinstance(value, str) else "plain")
    node.text = str(value)
    return node


def _children(text: str, start: int, end: int, offset: int) -> Iterator[tuple[int, Node]]:
    offset = max(offset, start + 1)
    while (gap := _GAP.match(text, offset)) and gap.end() < end - 1:
        node = _node(text, gap.end())
        yield node.start, node
        offset = node.end


def _duplicate_keys(text: str) -> list[Problem]:
    problems: list[Problem] = []
    for node in layout(text).documents[0].stream_all():
        seen: dict[str, Span] = {}
        for key, _ in node.stream_entries() if node.shape == "map" else ():
            first = seen.setdefault(key.text, key.span)
            if first != key.span:
                note(problems, duplicate_key(key.text, key.span, first))
    return problems


def _refuse_odd_tokens(text: str) -> None:
    """Finds what Python's parser lets through, or fails on without saying where."""
    depth = 0
    for token in _TOKEN.finditer(text):
        written = token[0]
        depth += (written in ("[", "{")) - (written in ("]", "}"))
        if depth > limits.NESTING:
            raise too_deep(token.start())
        if written[0] == '"':
            if "\\u" in written and re.search("[\ud800-\udfff]", json.loads(written)):
                message = "this text has half of a surrogate pair, which is no character"
                raise not_json(message, token.span(), "write the character itself")
        elif not (number := _NUMBER.match(written)):
            continue
        elif number[0] == number["whole"]:
            if len(number[0]) > limits.NUMBER_DIGITS:
                raise too_many_digits(token.span())
        elif not math.isfinite(float(number[0])):
            message = f"{quote(written)} is not a number that JSON can hold"
            raise not_json(message, token.span(), "use a finite number")


def _syntax_problem(text: str, error: json.JSONDecodeError) -> Problem:
    offset = error.pos
    message = error.msg[0].lower() + re.sub(r"(?: starting)? at$", "", error.msg[1:])
    hint = None
    here, before = text[offset : offset + 2], text[:offset].rstrip()
    if "trailing comma" in error.msg or (here[:1] in ("]", "}") and before.endswith(",")):
        offset = text.rindex(",", 0, offset + 1)
        message, hint = "strict JSON allows no comma after the last entry", "remove the comma"
    elif here in ("//", "/*"):
        message, hint = "strict JSON has no comments", "remove the comment"
    elif here.startswith("#"):
        message, hint = "`#` starts no comment in JSON", "start a comment with `//`"
    elif here.startswith(","):
        message, hint = "there is no value before this comma", "remove the comma"
    elif here == "``":
        message, hint = "this is a Markdown code fence, not JSON", "remove the fences"
    elif here.startswith(("'", "\u201c")):
        message, hint = "JSON text is written in straight double quotes", None
    elif not here:
        offset = max(0, len(before) - 1)
        message, hint = "the file ends too early", "close each `[` and `{`"
    elif error.msg == "Extra data":
        message, hint = "there is more after the file's one value", "put several in a `[...]` list"
    elif "','" in error.msg:
        message, hint = "expected a comma or a closing bracket before this", None
    return Problem("json-syntax", message, (offset, offset + 1), hint)
