"""The careful path: values built node by node, so that whatever is wrong has a position."""

import math
import re
from typing import NamedTuple
from urllib.parse import unquote

from lorewright import limits
from lorewright.reading.layout import Node
from lorewright.reading.plain import are_plain
from lorewright.reading.problems import (
    TOO_MANY_COPIES,
    Problem,
    Span,
    UnreadableError,
    duplicate_key,
    not_json,
    note,
    too_deep,
    too_many_digits,
)
from lorewright.reading.tags import VALUE_FIELD, custom_name
from lorewright.reading.text import line_start
from lorewright.reading.yaml_errors import refuse_bad_syntax, tab_in_margin, unknown_anchor
from lorewright.reading.yaml_format import merge_into, parse_natively
from lorewright.reading.yaml_guard import ODD_SPACES
from lorewright.reading.yaml_scanning import compose
from lorewright.values import Value, copy_value
from lorewright.wording import quote

# The core schema of YAML 1.2. Each group is named after its tag.
_CORE_SCHEMA = re.compile(
    r"(?P<null>null|Null|NULL|~|)"
    r"|(?P<bool>true|True|TRUE|false|False|FALSE)"
    r"|(?P<int>[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|(?P<float>[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)
_STANDARD_PREFIX = "tag:yaml.org,2002:"
_TAG_DIRECTIVE = re.compile(r"%(?<![^\r\n]%)TAG[ \t]+(\S+)[ \t]+(\S+)")
_TEXT_BLOCK = "scalar", "block"
_TAG_SHAPES = {
    **dict.fromkeys(("null", "bool", "int", "float", "str", "binary", "timestamp"), "scalar"),
    **dict.fromkeys(("map", "set"), "map"),
    **dict.fromkeys(("seq", "omap", "pairs"), "list"),
}

# Records lie near the top. To try at every depth would read a deep fault's text again at each.
_NATIVE_DEPTHS = 3
# Anchors, aliases, tags and blocks of text may depend on the lines around them.
_LOOKS_OUTSIDE = re.compile(r"[&*!|>](?<![^\s\[{,:].)")


class _Anchored(NamedTuple):
    node: Node
    value: Value
    values: int
    characters: int
    height: int


def parse_carefully(
    text: str, tag_field: str | None = None, native_from: int | None = None
) -> tuple[list[Value], list[Problem]]:
    """A block of at least `native_from` characters that needs no care is left to yaml-rs."""
    refuse_bad_syntax(text)
    documents = compose(text)
    if blocks := [node for node in documents[:-1] if (node.shape, node.style) == _TEXT_BLOCK]:
        refuse_bad_syntax(_without(text, blocks))
    builder = _Builder(text, tag_field, native_from)
    values = [builder.document(node) for node in documents]
    # Aliases share their values until now, so a file that is refused has cost little.
    return copy_value(values) if builder.has_aliases else values, builder.problems


def _without(text: str, blocks: list[Node]) -> str:
    """yaml-rs takes the documents that follow a block of text for more of that text."""
    pieces: list[str] = []
    offset = 0
    for block in blocks:
        pieces += text[offset : block.start], re.sub(r"[^\r\n]", " ", text[block.start : block.end])
        offset = block.end
    return "".join(pieces) + text[offset:]


class _Builder:
    def __init__(self, text: str, tag_field: str | None, native_from: int | None) -> None:
        self._tag_field = tag_field
        self._native_from = native_from
        self.problems: list[Problem] = []
        self._text = text
        # What the `%TAG` directives of this document give for each handle, such as `!!`.
        self._prefixes: dict[str, str] = {}
        self._previous_end = 0
        # None while the anchored value is still being built.
        self._anchors: dict[str, _Anchored | None] = {}
        self._values = self._characters = self._deepest = self._open_anchors = 0
        self._copied_values = self._copied_characters = 0

    @property
    def has_aliases(self) -> bool:
        return self._copied_values > 0

    def document(self, node: Node) -> Value:
        self._anchors.clear()
        self._prefixes = {"!!": _STANDARD_PREFIX}
        self._prefixes.update(_TAG_DIRECTIVE.findall(self._text, self._previous_end, node.start))
        self._previous_end = node.end
        return self._build(node, 0)

    def _build(self, node: Node, depth: int) -> Value:
        if node.shape == "alias":
            return self._alias(node, depth)
        if node.anchor is None:
            return self._construct(node, depth)
        self._anchors[node.anchor] = None
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        self._open_anchors += 1
        value = self._construct(node, depth)
        self._open_anchors -= 1
        if self._anchors[node.anchor] is None:
            size = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[node.anchor] = _Anchored(node, value, *size)
        self._deepest = max(deepest, self._deepest)
        return value

    def _construct(self, node: Node, depth: int) -> Value:
        if node.tag and self._tag_field and (name := self._custom_name(node.tag)):
            return self._with_tag_field(node, self._tag_field, name, depth)
        return self._untagged(node, self._tag(node), depth)

    def _with_tag_field(self, node: Node, field: str, name: str, depth: int) -> Value:
        self._descend(node, depth + 1)
        self._values += 1
        if node.shape != "map":
            is_bare = node.shape == "scalar" and node.style == "plain" and not node.text
            inner = {} if is_bare else {VALUE_FIELD: self._untagged(node, None, depth + 1)}
            return {field: name} | inner
        value = self._untagged(node, None, depth)
        for key, _ in node.entries:
            if key.text == field and value[field] != name:
                message = f"this map has a tag, which becomes {quote(field)}, and that field too"
                hint = "remove one, or choose a `tagField` that no map uses"
                related = node.tag_span, "the tag is here"
                note(self.problems, Problem("duplicate-key", message, key.span, hint, related))
        return {field: name} | value | {field: name}

    def _untagged(self, node: Node, tag: str | None, depth: int) -> Value:
        self._values += 1
        if node.shape == "scalar":
            self._characters += len(node.text)
            return _scalar(node, tag)
        self._descend(node, depth + 1)
        if node.style == "block":
            margin = line_start(self._text, node.start)
            if (tab := self._text.find("\t", margin, node.start)) >= 0:
                raise UnreadableError(tab_in_margin(tab))
            if block := self._natively(node, margin, depth):
                return block
        if node.shape == "list":
            return [self._build(item, depth + 1) for item in node.stream()]
        return self._map(node, depth + 1)

    def _natively(self, node: Node, margin: int, depth: int) -> Value:
        """None if the block needs care. What an anchor holds is counted, so that does too."""
        is_worth_it = self._native_from is not None and node.end - node.start >= self._native_from
        if not is_worth_it or not 0 < depth <= _NATIVE_DEPTHS or self._open_anchors:
            return None
        if _LOOKS_OUTSIDE.search(self._text, node.start, node.end):
            return None
        documents = parse_natively(" " * (node.start - margin) + self._text[node.start : node.end])
        nested: Value = documents
        for _ in range(depth):
            nested = [nested]
        return documents[0] if documents and are_plain(nested) else None

    def _descend(self, node: Node, depth: int) -> None:
        if depth > limits.NESTING:
            raise too_deep(node.start)
        self._deepest = max(self._deepest, depth)

    def _anchored(self, alias: Node) -> _Anchored:
        if alias.text not in self._anchors:
            raise unknown_anchor(self._text, alias.text, alias.span)
        anchored = self._anchors[alias.text]
        if anchored is None:
            message = f"the alias {quote('*' + alias.text)} is inside the value that it names"
            raise not_json(message, alias.span, "a value cannot contain itself: use an id instead")
        self._values += anchored.values
        self._characters += anchored.characters
        self._copied_values += anchored.values
        self._copied_characters += anchored.characters
        if self._copied_values > limits.ALIAS_VALUES:
            excess = f"{limits.ALIAS_VALUES:,} values"
        elif self._copied_characters > limits.ALIAS_CHARACTERS:
            excess = f"{limits.ALIAS_CHARACTERS >> 20} MiB of text"
        else:
            return anchored
        message = f"{TOO_MANY_COPIES} {excess}"
        hint = "make the repeated part a record of its own, and refer to it by id"
        raise UnreadableError(Problem("limit", message, alias.span, hint))

    def _alias(self, alias: Node, depth: int) -> Value:
        anchored = self._anchored(alias)
        self._descend(alias, depth + anchored.height)
        return anchored.value

    def _map(self, node: Node, depth: int) -> dict[str, Value]:
        result: dict[str, Value] = {}
        # The merge key is None here, since `"<<"` in quotes is another key.
        seen: dict[str | None, Span] = {}
        repeats: list[tuple[str, Span, Span]] = []
        for key, child in node.stream_entries():
            name = self._key(key, depth)
            span = key.span
            first = seen.setdefault(None if key.is_merge_key else name, span)
            if first is not span:
                repeats.append((name, span, first))
                if len(repeats) > 1 and node.style == "block" and _is_first(repeats[0][2], seen):
                    raise _records_run_together(*repeats[0])
                note(self.problems, duplicate_key(name, span, first))
            value = self._build(child, depth)
            if not key.is_merge_key:
                result[name] = value
            elif not merge_into(result, value):
                message = "the merge key `<<` takes a map, or a list of maps"
                hint = "an alias starts with `*`, as in `<<: *name`"
                raise UnreadableError(Problem("yaml-syntax", message, key.span, hint))
        return result

    def _key(self, key: Node, depth: int) -> str:
        """JSON keys are text, so a key is what was written: `007` stays `007`."""
        written = self._anchored(key).node if key.shape == "alias" else key
        if written.shape != "scalar":
            message = f"this key is a {written.shape}, but a key must be text"
            raise not_json(message, key.span, "put it in quotes if it is text")
        if written.style == "plain" and written.text.startswith(tuple(ODD_SPACES)):
            message = f"this line is indented with U+{ord(written.text[0]):04X}, not with spaces"
            span = written.start, written.start + 1
            raise UnreadableError(Problem("yaml-syntax", message, span, "type the spaces again"))
        if self._tag_field and key.tag and self._custom_name(key.tag):
            message = "this tag is on a key, where it cannot become a field"
            hint = "to tag the map, put the tag on the line above its first key"
            note(self.problems, Problem("unknown-tag", message, key.tag_span, hint))
        elif key.anchor or key.tag:
            self._build(key, depth)
        self._characters += len(written.text)
        return written.text

    def _standard_name(self, tag: str) -> str | None:
        """`int` for `!!int`, however it is spelt."""
        handle = tag[: tag.rindex("!") + 1]
        whole = self._prefixes.get(handle, handle) + tag[len(handle) :]
        whole = unquote(tag[2:-1] if tag.startswith("!<") else whole)
        name = whole.removeprefix(_STANDARD_PREFIX)
        return name if name != whole and name in _TAG_SHAPES else None

    def _custom_name(self, tag: str) -> str | None:
        return None if self._standard_name(tag) else custom_name(tag)

    def _tag(self, node: Node) -> str | None:
        if node.tag is None:
            return None
        if node.tag == "!":
            return "str"
        name = self._standard_name(node.tag)
        if name is None:
            message = f"unknown tag {quote(node.tag)}"
            hint = "put text that starts with `!` in quotes"
            if custom_name(node.tag):
                hint = f"give the kind a `tagField`, the field that a tag becomes; or {hint}"
            note(self.problems, Problem("unknown-tag", message, node.tag_span, hint))
            return "str"
        if _TAG_SHAPES[name] != node.shape:
            raise _wrong_tag(node)
        return name


def _scalar(node: Node, tag: str | None) -> Value:
    text = node.text
    if tag in ("str", "binary", "timestamp") or (tag is None and node.style != "plain"):
        return text
    found = _CORE_SCHEMA.fullmatch(text)
    looks_like = found and found.lastgroup
    if tag and tag != looks_like and (tag, looks_like) != ("float", "int"):
        raise _wrong_tag(node)
    match tag or looks_like:
        case "null":
            return None
        case "bool":
            return text[0] in "tT"
        case "int":
            if len(text) > limits.NUMBER_DIGITS:
                raise too_many_digits(node.span)
            return int(text, 0 if text[:2] in ("0x", "0o") else 10)
        case "float":
            return _finite(node)
    return text


def _finite(node: Node) -> float:
    try:
        number = float(node.text)
    except ValueError:
        number = math.nan
    if math.isfinite(number):
        return number
    message = f"{quote(node.text)} is not a number that JSON can hold"
    raise not_json(message, node.span, "use a finite number, or put it in quotes if it is text")


def _is_first(span: Span, seen: dict[str | None, Span]) -> bool:
    return span is next(iter(seen.values()))


def _records_run_together(name: str, again: Span, first: Span) -> UnreadableError:
    message = f"the keys of this map start over here, from {quote(name)}"
    hint = "if a new record starts here, it needs its `- ` or its own key; if not, remove the copy"
    related = first, "first used here"
    return UnreadableError(Problem("duplicate-key", message, again, hint, related))


def _wrong_tag(node: Node) -> UnreadableError:
    message = f"this value does not fit its tag, {quote(node.tag)}"
    return UnreadableError(Problem("yaml-syntax", message, node.tag_span, "remove the tag"))
