"""Where each value of a file is written. It is worked out only when something needs it."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter
from typing import Literal, NamedTuple

from lorewright.reading.problems import Span
from lorewright.reading.tags import VALUE_FIELD, custom_name
from lorewright.reading.text import line_end
from lorewright.values import Step, ValuePath

MERGE_KEY = "<<"
# A map or list of more characters may have millions of children, so their nodes are not kept.
_LARGE = 2**18

Shape = Literal["scalar", "map", "list", "alias"]
Style = Literal["plain", "quoted", "block", "flow", "tag", "cell", "quoted-cell"]
# The children from an offset on, each with the offset from which its entry can be read again.
ReadFrom = Callable[[int], Iterator[tuple[int, "Node"]]]


@dataclass(eq=False)
class Node:
    shape: Shape
    start: int
    end: int
    style: Style = "plain"
    # The text of a scalar, or the name of an alias.
    read_text: Callable[[], str] = str
    # The items of a list, or the keys and values of a map by turns.
    read_children: Callable[[], list[Node]] = list
    anchor: str | None = None
    tag: str | None = None
    tag_span: Span = (0, 0)
    # Where else this key is written, as in the headers of TOML's tables.
    repeats: Sequence[Span] = ()
    read_from: ReadFrom | None = None

    @staticmethod
    def streamed(shape: Shape, start: int, end: int, style: Style, read_from: ReadFrom) -> Node:
        return Node(shape, start, end, style, read_from=read_from)

    @property
    def span(self) -> Span:
        return self.start, self.end

    @cached_property
    def text(self) -> str:
        return self.read_text()

    @cached_property
    def children(self) -> list[Node]:
        return list(self.stream()) if self.read_from else self.read_children()

    def stream(self) -> Iterator[Node]:
        """The children, which need not be the same objects each time."""
        if self.read_from is None:
            return iter(self.children)
        return map(itemgetter(1), self.read_from(self.start))

    def stream_entries(self) -> Iterator[tuple[Node, Node]]:
        children = self.stream()
        return zip(children, children, strict=True)

    def stream_all(self) -> Iterator[Node]:
        """Like `walk`, in little memory."""
        pending = [iter([self])]
        while pending:
            for node in pending[-1]:
                yield node
                if node.shape in ("map", "list"):
                    pending.append(node.stream())
                    break
            else:
                pending.pop()

    @property
    def entries(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def is_merge_key(self) -> bool:
        return self.style == "plain" and self.shape == "scalar" and self.text == MERGE_KEY

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)


class Found(NamedTuple):
    node: Node
    key: Node | None = None
    # The first alias on the way, when the value is written somewhere else.
    alias: Node | None = None
    # False when the path leads on to something that is not written, such as a default.
    exact: bool = True


class _Index:
    """Where the entries of a large map or list start."""

    def __init__(self, node: Node, read_from: ReadFrom) -> None:
        self._read_from = read_from
        self._items = array("q")
        self._keys: dict[str, int] = {}
        self._found: dict[Step, Found] = {}
        # False if it has fields that are written elsewhere.
        self.is_whole = True
        children = read_from(node.start)
        if node.shape == "list":
            self._items.extend(map(itemgetter(0), children))
        for offset, key in islice(children, 0, None, 2):
            self._keys[key.text] = offset
            self.is_whole &= key.shape == "scalar" and not key.is_merge_key

    def get(self, step: Step) -> Found | None:
        if step not in self._found:
            if isinstance(step, int) and step < len(self._items):
                self._found[step] = Found(next(self._read_from(self._items[step]))[1])
            elif str(step) in self._keys:
                (_, key), (_, value) = islice(self._read_from(self._keys[str(step)]), 2)
                self._found[step] = Found(value, key)
        return self._found.get(step)


class Layout:
    def __init__(self, text: str, documents: list[Node], tag_field: str | None = None) -> None:
        self.text = text
        self._tag_field = tag_field
        self.documents = documents
        self._fields: dict[Node, dict[str, Found]] = {}
        self._indexes: dict[Node, _Index] = {}

    def find(self, document: int, path: ValuePath) -> Found | None:
        """The node at a path or, failing that, the nearest one above it."""
        if document >= len(self.documents):
            return None
        found = Found(self.documents[document])
        for step in path:
            child = self._child(found.node, step)
            if child is None:
                return found._replace(exact=False)
            alias = found.alias or child.alias
            if child.node.shape == "alias":
                found = Found(self._resolve(child.node), child.key, alias or child.node)
            else:
                found = Found(child.node, child.key, alias)
        return found

    def _child(self, node: Node, step: Step) -> Found | None:
        if node.read_from and node.end - node.start > _LARGE and not node.tag:
            if node not in self._indexes:
                self._indexes[node] = _Index(node, node.read_from)
            if self._indexes[node].is_whole:
                return self._indexes[node].get(step)
        if node.shape == "list" and isinstance(step, int) and step < len(node.children):
            return Found(node.children[step])
        return self._fields_of(node).get(str(step))

    def _fields_of(self, node: Node) -> dict[str, Found]:
        if node not in self._fields:
            fields = self._fields[node] = self._fields_from_tag(node)
            for key, value in node.entries if node.shape == "map" else ():
                if not key.is_merge_key:
                    fields[self._resolve(key).text] = Found(value, key)
                    continue
                merged = self._resolve(value)
                for item in merged.children if merged.shape == "list" else [value]:
                    alias = item if item.shape == "alias" else None
                    for name, found in self._fields_of(self._resolve(item)).items():
                        fields.setdefault(name, found._replace(alias=alias))
        return self._fields[node]

    def _fields_from_tag(self, node: Node) -> dict[str, Found]:
        name = custom_name(node.tag) if self._tag_field else None
        if not name or not self._tag_field:
            return {}
        start, end = node.tag_span
        written = self.text.rfind(name, start, end)
        span = (written, written + len(name)) if written >= 0 else node.tag_span
        fields = {self._tag_field: Found(Node("scalar", *span, "tag", partial(str, name)))}
        if node.shape != "map":
            untagged = replace(node, tag=None)
            untagged.children = node.children
            fields[VALUE_FIELD] = Found(untagged)
        return fields

    def _resolve(self, node: Node) -> Node:
        return self._anchored.get(node.start, node) if node.shape == "alias" else node

    @cached_property
    def _anchored(self) -> dict[int, Node]:
        """What the alias at each offset names."""
        latest: dict[str, Node] = {}
        targets = {}
        for document in self.documents:
            for node in document.stream_all():
                if node.anchor:
                    latest[node.anchor] = node
                elif node.shape == "alias" and node.text in latest:
                    targets[node.start] = latest[node.text]
        return targets

    def is_in_scalar(self, offset: int) -> bool:
        """Tells a `#` that is part of some text from one that starts a comment."""
        nodes = self.documents
        while index := bisect_right(nodes, offset, key=lambda node: node.start):
            node = nodes[index - 1]
            if node.shape == "scalar":
                # A comment may follow the `|` that opens a block of text.
                start = line_end(self.text, node.start) if node.style == "block" else node.start
                return start <= offset < node.end
            nodes = node.children
        return False
