"""Decides which variables are flags: those whose every assignment can be carried over."""

from collections.abc import Mapping, Sequence

from lorewright.api import Lines, Place, quote
from lorewright.packs.dialogue.importing.drafts import StoryMap
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.story import Role, Story
from lorewright.packs.dialogue.importing.twee.syntax import (
    Assign,
    Check,
    Link,
    Node,
    Reach,
    Unknown,
    bodies,
    reaches,
    targets,
    walk,
)

_BY_UNSUPPORTED = "something unsupported may change it"


class Variables:
    def __init__(
        self,
        story: Story,
        trees: Mapping[Passage, list[Node]],
        scripts: Sequence[Unknown],
        story_map: StoryMap,
        prefix: str,
    ) -> None:
        self.prefix = prefix
        self.known: set[str] = set()
        self.assigned: set[str] = set()
        self.first_values: dict[str, bool] = {}
        self._story = story
        self._trees = trees
        self._gold = f"${story_map.gold}" if story_map.gold else None
        self._set_by_game = {f"${name}" for name in story_map.set_by_game}
        # Why each is no flag, and where that shows.
        self._doubts: dict[str, tuple[str, Place]] = {}
        self._stems: dict[str, Place] = {}
        self._run_in_place: dict[str, Place] = {}
        self._runs_any: Place | None = None
        self._lines: dict[str, Lines] = {}
        self._opening = self._opening_nodes()
        self._opening_assignments = {node for node in self._opening if isinstance(node, Assign)}
        self._scan(scripts, None)
        for passage, tree in trees.items():
            self._scan_passage(passage, tree)
        self._spread_doubt()
        self._given_at_once = self._given_before_read()

    def is_gold(self, variable: str) -> bool:
        return variable == self._gold and variable not in self._doubts

    def is_flag(self, variable: str) -> bool:
        return variable.startswith("$") and variable != self._gold and variable not in self._doubts

    def is_true_or_false(self, variable: str) -> bool:
        """Until it is given a value, a variable equals neither."""
        is_from_outside = variable in self._set_by_game or variable not in self.assigned
        return is_from_outside or variable in self._given_at_once or not self._story.start

    def flag(self, variable: str) -> str:
        return f"{self.prefix}{'not-' * self.is_inverted(variable)}{variable[1:]}"

    def is_inverted(self, variable: str) -> bool:
        return self.is_flag(variable) and self.first_values.get(variable, False)

    def why_not(self, variable: str) -> str:
        if variable not in self._doubts:
            return "gold can only be compared with a number, or have one added or taken away"
        why, place = self._doubts[variable]
        source, (offset, _) = place.source, place.span or (0, 0)
        if source.name not in self._lines:
            self._lines[source.name] = Lines(source.text)
        line, _ = self._lines[source.name].position(offset)
        where = f"{source.name.rpartition('/')[2]}:{line}"
        noun = "gold" if variable == self._gold else "a flag"
        return f"{quote(variable)} cannot be {noun}, as {why} ({where})"

    def _scan_passage(self, passage: Passage, tree: list[Node]) -> None:
        role = self._story.roles[passage]
        if role is Role.SCENE:
            self._scan(tree, None)
            return
        why = f"it is set in {quote(passage.name)}, which runs without a link"
        for node in tree:
            if role is Role.INIT and isinstance(node, Assign) and isinstance(node.value, bool):
                self.first_values[node.variable] = node.value
                self._scan([node], None)
            else:
                self._scan([node], why, is_unlinked=True)

    def _scan(self, nodes: Sequence[Node], hidden: str | None, is_unlinked: bool = False) -> None:
        """`hidden` says why an assignment here cannot be carried over."""
        for node in nodes:
            for reach in reaches(node):
                self._note(node, reach, hidden)
            inner = hidden
            if isinstance(node, Unknown):
                inner = hidden or "it is set inside something unsupported"
            elif isinstance(node, Link) and not is_unlinked:
                inner = None
            for body in bodies(node):
                self._scan(body, inner, is_unlinked)

    def _note(self, node: Node, reach: Reach, hidden: str | None) -> None:
        self.known |= reach.reads
        why: str | None = _BY_UNSUPPORTED
        if isinstance(node, Assign):
            self.assigned |= reach.writes
            why = self._against(node, hidden)
        if why:
            for variable in reach.writes:
                self._doubts.setdefault(variable, (why, node.place))
        self._stems |= dict.fromkeys(reach.stems, node.place)
        self._run_in_place |= dict.fromkeys(reach.runs, node.place)
        if reach.runs_any:
            self._runs_any = self._runs_any or node.place

    def _against(self, node: Assign, hidden: str | None) -> str | None:
        """Why an assignment cannot be carried over."""
        is_amount = type(node.value) is int
        if node.reach.writes != {self._gold}:
            is_boolean = node.value is not None and not is_amount
            return hidden if is_boolean else "it is given something other than `true` or `false`"
        # Gold starts unknown to the checks, so its first amount hides nothing.
        if node in self._opening_assignments:
            return None
        return hidden if is_amount else "it is changed by other than a fixed amount"

    def _spread_doubt(self) -> None:
        for passage, tree in self._trees.items():
            place = self._run_in_place.get(passage.name, self._runs_any)
            if place and self._story.roles[passage] is Role.SCENE:
                why = f"it is set in {quote(passage.name)}, which something unsupported may run"
                for node in walk(tree, into_links=False):
                    for variable in node.reach.writes if isinstance(node, Assign) else ():
                        self._doubts.setdefault(variable, (why, place))
        lengths = sorted(set(map(len, self._stems)))
        for variable in self.known:
            for length in lengths:
                if place := self._stems.get(variable[:length]):
                    self._doubts.setdefault(variable, (_BY_UNSUPPORTED, place))

    def _opening_nodes(self) -> list[Node]:
        """What surely runs before anything else, in order."""
        story = self._story
        nodes = [n for p, tree in self._trees.items() if story.roles[p] is Role.INIT for n in tree]
        passage, seen = story.by_name.get(story.start), set()
        while passage and passage in self._trees and passage not in seen:
            seen.add(passage)
            nodes += self._trees[passage]
            within = list(walk(self._trees[passage]))
            onward = {target.name for node in within for target in targets(node)}
            if len(onward) != 1 or any(each.navigates for n in within for each in reaches(n)):
                break
            passage = story.by_name.get(onward.pop() or "")
        return nodes

    def _given_before_read(self) -> set[str]:
        given: set[str] = set()
        read: set[str] = set()
        for node in self._opening:
            if isinstance(node, Assign) and not isinstance(node.value, Check):
                given |= {node.variable} - read
            else:
                read.update(v for each in walk([node]) for r in reaches(each) for v in r.reads)
        return given
