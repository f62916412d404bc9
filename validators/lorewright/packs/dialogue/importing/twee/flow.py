"""Settles what a passage runs: includes are copied in, and each link is found to lead on or not."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from lorewright.packs.dialogue.importing.twee.jumps import ended, set_aside
from lorewright.packs.dialogue.importing.twee.story import SUGARCUBE, Story
from lorewright.packs.dialogue.importing.twee.syntax import (
    Assign,
    Goto,
    If,
    Include,
    Link,
    Node,
    Quiet,
    Reach,
    Text,
    Unknown,
    has_words,
    leaves,
    merged,
    reaches,
    walk,
)

# A level costs four of the hundred that YAML may have.
_DEEPEST = 20
_LONGEST_INCLUDE_CHAIN = 20
# In characters. A short passage counts as the least.
_LEAST_COPY, _COPIES_IN_A_PASSAGE, _COPIES_IN_A_STORY = 100, 100_000, 5_000_000
# A few lines that include one another twice must not fill all of that.
_COPIES_OF_A_CHARACTER = 50


class Flow:
    def __init__(self, story: Story, parsed: Mapping[str, list[Node]]) -> None:
        self._story = story
        self._parsed = parsed
        self._runs_on = story.format == SUGARCUBE
        written = sum(len(passage.body) for passage in story.by_name.values())
        earned = _COPIES_IN_A_PASSAGE + _COPIES_OF_A_CHARACTER * written
        self._story_room = min(earned, _COPIES_IN_A_STORY)
        self._room = 0
        self._copied: set[str] = set()

    def of(self, name: str, nodes: list[Node]) -> tuple[list[Node], set[str]]:
        """With the names of the passages that were copied in. No Include or Quiet is left."""
        self._room, self._copied = _COPIES_IN_A_PASSAGE, set()
        return ended(self._inline(nodes, (name,), 0, False), self._runs_on), self._copied

    def _inline(
        self, nodes: Sequence[Node], within: tuple[str, ...], depth: int, is_quiet: bool
    ) -> list[Node]:
        found: list[Node] = []
        for is_unseen, run in groupby(nodes, lambda n: is_quiet and isinstance(n, Text | Link)):
            if not is_unseen:
                for node in run:
                    found += self._node(node, within, depth, is_quiet)
            elif unseen := [node for node in run if has_words(node) or isinstance(node, Link)]:
                found.append(set_aside(unseen, "it is in a macro that shows nothing"))
        return found

    def _node(self, node: Node, within: tuple[str, ...], depth: int, is_quiet: bool) -> list[Node]:
        if isinstance(node, Text | Goto | Assign) or (isinstance(node, Unknown) and not node.body):
            return [node]
        if isinstance(node, Include):
            return self._include(node, within, depth, is_quiet)
        if depth >= _DEEPEST and not _is_plain_link(node):
            return [_too_deep(node)]
        if isinstance(node, If):
            arms = [
                replace(arm, body=self._inline(arm.body, within, depth + 1, is_quiet))
                for arm in node.arms
            ]
            return [If(node.place, arms)]
        body = self._inline(node.body, within, depth + 1, isinstance(node, Quiet))
        if isinstance(node, Quiet):
            return body
        if isinstance(node, Unknown):
            return [replace(node, body=body)]
        if leaves(body) and not any(map(_offers_more, walk(body))):
            return [replace(node, body=ended(body, self._runs_on))]
        reason = "it is a link that does more than lead to a passage"
        label: list[Node] = [node.label] if node.in_text or not _has_goto(body) else []
        return [*label, Unknown(node.place, reason, body=body, label=node.label)]

    def _include(
        self, node: Include, within: tuple[str, ...], depth: int, is_quiet: bool
    ) -> list[Node]:
        name, reach = node.target.name, node.target.reach
        if name is None:
            reach = replace(reach, runs=reach.links, runs_any=reach.leads is not None)
            return [Unknown(node.place, "which passage it shows is worked out in play", reach)]
        if name not in self._story.by_name:
            return [Unknown(node.place, "no passage has that name", targets=[node.target])]
        size = max(_LEAST_COPY, len(self._story.by_name[name].body))
        if name not in self._parsed:
            reason = "that passage is a script or data"
        elif name in within:
            reason = "the passage would be inside itself"
        elif len(within) > _LONGEST_INCLUDE_CHAIN or size > min(self._room, self._story_room):
            reason = "there is too much to copy in"
        else:
            self._room -= size
            self._story_room -= size
            self._copied.add(name)
            return self._inline(self._parsed[name], (*within, name), depth, is_quiet)
        return [Unknown(node.place, reason, Reach(runs=(name,)), targets=[node.target])]


def _is_plain_link(node: Node) -> bool:
    return isinstance(node, Link) and [type(each) for each in node.body] == [Goto]


def _too_deep(node: Node) -> Unknown:
    within = list(walk([node]))
    shown = [each.target.name for each in within if isinstance(each, Include)]
    parts = [reach for each in within for reach in reaches(each)]
    parts.append(Reach(runs=tuple(filter(None, shown)), runs_any=None in shown))
    return replace(
        set_aside([node], f"it is more than {_DEEPEST} macros deep"), reach=merged(parts)
    )


def _has_goto(nodes: Sequence[Node]) -> bool:
    return any(isinstance(node, Goto) for node in walk(nodes, into_links=False))


def _offers_more(node: Node) -> bool:
    return isinstance(node, Link) or (isinstance(node, Unknown) and _has_goto(node.body))
