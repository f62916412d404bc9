"""Nodes from ruamel.yaml. It is slow, and serves only where tree-sitter cannot."""

import warnings
from functools import partial

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from lorewright.reading.layout import Node
from lorewright.reading.problems import Problem, UnreadableError
from lorewright.reading.yaml_errors import tab_in_margin


def compose_from_events(text: str) -> list[Node]:
    documents: list[Node] = []
    open_nodes: list[Node] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            for event in YAML(typ="safe", pure=True).parse(text):
                if isinstance(event, events.CollectionEndEvent):
                    open_nodes.pop().end = event.end_mark.index
                elif isinstance(event, events.NodeEvent):
                    node = _node(event)
                    (open_nodes[-1].children if open_nodes else documents).append(node)
                    if isinstance(event, events.CollectionStartEvent):
                        open_nodes.append(node)
    except (YAMLError, AssertionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        offset = mark.index if mark else 0
        if text[offset : offset + 1] == "\t":
            raise UnreadableError(tab_in_margin(offset)) from None
        message = f"cannot read this YAML: {getattr(error, 'problem', error)}"
        hint = "write it in a plainer way, with quotes around unusual text"
        raise UnreadableError(Problem("yaml-syntax", message, (offset, offset + 1), hint)) from None
    return documents


def _node(event: events.NodeEvent) -> Node:
    start, end = event.start_mark.index, event.end_mark.index
    if isinstance(event, events.AliasEvent):
        return Node("alias", start, end, "plain", partial(str, event.anchor))
    if isinstance(event, events.ScalarEvent):
        node = Node("scalar", start, end, "plain", partial(str, event.value))
        if event.style:
            node.style = "block" if event.style in "|>" else "quoted"
    else:
        node = Node("map" if isinstance(event, events.MappingStartEvent) else "list", start, end)
        node.style = "flow" if getattr(event, "flow_style", False) else "block"
    node.anchor = event.anchor
    if tag := getattr(event, "tag", None):
        node.tag = tag if tag.startswith("!") else f"!<{tag}>"
        node.tag_span = start, start + 1
    return node
