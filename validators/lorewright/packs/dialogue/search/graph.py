"""All of a campaign's dialogues as one graph. Conditions and effects lie on its edges."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from lorewright.api import Value
from lorewright.packs.dialogue.search.facts import ALWAYS, NO_CHANGE, Change, Guard, bits, union
from lorewright.packs.dialogue.search.variables import Variables
from lorewright_engine.dialogue import Story

# Where an edge may lead, besides a node.
END, NOWHERE = -1, -2
# How a node is left.
PLAIN, CHOICES, BRANCHES = range(3)
# Sorts of door.
BEAT, TALK, OPEN, OFFER, REFUSAL = "beat", "talk", "open", "offer", "refusal"


@dataclass(eq=False, slots=True)
class Edge:
    # A node, or END for an edge that opens a dialogue.
    source: int
    target: int
    guard: Guard = ALWAYS
    change: Change = NO_CHANGE
    # The choice or branch that it is, by its place in the node.
    position: int | None = None
    # The node, choice or branch that it was made from.
    written: Value = None
    # Set on an edge that opens a dialogue.
    door: "Door | None" = None


@dataclass(eq=False, slots=True)
class Node:
    dialogue: str
    # The place of its written node. A node with effects and a fork is two of these.
    position: int
    sort: int = PLAIN
    edges: list[Edge] = field(default_factory=list)
    # Taken when no choice or branch holds. It leads NOWHERE if the player is then stuck.
    fallback: Edge | None = None
    # Ways that may or may not exist: what is unsupported, and what a mended fault would add.
    asides: list[Edge] = field(default_factory=list)

    @property
    def ways(self) -> list[Edge]:
        return [*self.edges, self.fallback] if self.fallback else self.edges


@dataclass(eq=False, slots=True)
class Door:
    """One way in which a dialogue is opened."""

    sort: str
    dialogue: str
    bit: int
    is_once: bool
    # One for each entry, the start first.
    edges: list[Edge] = field(default_factory=list)
    # For a beat that the bag or the gear can make due: each guard with which it then opens.
    when_ready: Sequence[Guard] = ()
    recruit: str | None = None
    # What it, and all that it jumps to, can read and write.
    reads: int = 0
    writes: int = 0


@dataclass(slots=True)
class Partner:
    name: str
    guard: Guard
    topics: Sequence[Door]


@dataclass(slots=True)
class Launch:
    """A stage or, in a slice, a run of stages that differ in nothing that matters."""

    stages: list[str]
    # Those of its stages that another comes after, and the one that must be cleared first.
    clears: int
    after: int
    # The beats that launching it makes due, and those that clearing it does.
    starts: int
    unlocks: int
    recruits: Sequence[Door]


@dataclass
class Graph:
    story: Story
    variables: Variables
    nodes: list[Node] = field(default_factory=list)
    # For each dialogue, where its nodes are. The written ones come first, in order.
    spans: dict[str, range] = field(default_factory=dict)
    starts: dict[str, int] = field(default_factory=dict)
    doors: dict[int, Door] = field(default_factory=dict)
    partners: list[Partner] = field(default_factory=list)
    launches: list[Launch] = field(default_factory=list)
    # For each dialogue, the doors from which it can be entered.
    openers: dict[str, int] = field(default_factory=dict)
    # Nodes between an unknown branch and where its arms meet, and the same with that branch.
    variations: set[int] = field(default_factory=set)
    harmless: set[int] = field(default_factory=set)
    # Above this, no amount can matter to a dialogue or, under None, to the campaign.
    ceilings: dict[str | None, int] = field(default_factory=dict)

    def edges(self) -> Iterator[Edge]:
        for door in self.doors.values():
            yield from door.edges
        for node in self.nodes:
            yield from node.ways

    def dialogue_of(self, edge: Edge) -> str:
        return edge.door.dialogue if edge.door else self.nodes[edge.source].dialogue

    def written(self, index: int) -> Value:
        node = self.nodes[index]
        return self.story.dialogues[node.dialogue]["nodes"][node.position]

    def deciding(self, edge: Edge) -> int:
        """The variables that decide whether an edge can be taken."""
        if edge.door:
            return edge.guard.reads
        node = self.nodes[edge.source]
        if node.sort != BRANCHES and edge is not node.fallback:
            return edge.guard.reads
        return union(each.guard.reads for each in (*node.edges[: edge.position], edge))

    def is_written(self, index: int) -> bool:
        """Whether coming to a node is entering its written node."""
        node = self.nodes[index]
        return index - self.spans[node.dialogue].start == node.position

    @cached_property
    def setters(self) -> dict[int, list[Edge]]:
        """For each flag, the edges that set it."""
        found: dict[int, list[Edge]] = {}
        for edge in self.edges():
            for bit in bits(edge.change.sets) if edge.change.sets else ():
                found.setdefault(bit, []).append(edge)
        return found

    @cached_property
    def incoming(self) -> dict[int, list[Edge]]:
        found: dict[int, list[Edge]] = {}
        for edge in self.edges():
            found.setdefault(edge.target, []).append(edge)
        return found

    def doors_to(self, edges: Iterable[Edge]) -> int:
        found = 0
        for edge in edges:
            found |= edge.door.bit if edge.door else self.openers[self.nodes[edge.source].dialogue]
        return found
