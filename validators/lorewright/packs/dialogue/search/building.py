"""Makes the graph of a story."""

from lorewright.api import Value, near
from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.doors import add_doors
from lorewright.packs.dialogue.search.graph import (
    BRANCHES,
    CHOICES,
    END,
    NOWHERE,
    Edge,
    Graph,
    Node,
)
from lorewright.packs.dialogue.search.variables import Doubts, Variables
from lorewright_engine.dialogue import Story

_OF_HEROES = ("PartyHas", "RosterHas", "RosterLacks")
_LONGEST_VARIATION = 200


def build(story: Story, doubts: Doubts | None = None) -> Graph:
    tested = {
        condition["id"]: None
        for dialogue in story.dialogues.values()
        for holder in (dialogue, *(arm for node in dialogue["nodes"] for arm in _arms(node)))
        for condition in holder["conditions"]
        if condition["kind"] in _OF_HEROES
    }
    tested |= dict.fromkeys(each["class"] for each in story.recruits.values())
    graph = Graph(story, Variables(story, list(tested), doubts or Doubts()))
    jumps: list[tuple[Edge, str]] = []
    for dialogue in story.dialogues.values():
        _DialogueBuilder(graph, dialogue, jumps).build()
    for edge, name in jumps:
        edge.target = graph.starts.get(name, END)
    add_doors(graph, list(tested))
    for index, node in enumerate(graph.nodes):
        if node.sort == BRANCHES and any(edge.guard.is_unknown for edge in node.edges):
            _mark_if_harmless(graph, index)
    graph.ceilings = dict.fromkeys([None, *graph.spans], facts.IN_PARTY + 1)
    for edge in graph.edges():
        if edge.guard.tests or edge.change.steps or edge.door:
            guards = (edge.guard, *(edge.door.when_ready if edge.door else ()))
            needed = sum(test.low for guard in guards for test in guard.tests)
            needed += sum(max(0, -step[2]) for step in edge.change.steps)
            graph.ceilings[None] += needed
            graph.ceilings[graph.dialogue_of(edge)] += needed
    return graph


def _mark_if_harmless(graph: Graph, head: int) -> None:
    """Branches that only vary the words, and then meet again, lead on whichever is taken."""
    nodes, span = graph.nodes, graph.spans[graph.nodes[head].dialogue]
    between: list[int] = []
    ahead = {head}
    while len(ahead) > 1 or not between:
        inside = [index for index in ahead if index in span]
        index = min(inside, key=lambda each: (nodes[each].position, each), default=None)
        if index is None or index in between or len(between) > _LONGEST_VARIATION:
            return
        node = nodes[index]
        if node.sort == CHOICES or any(e.change.writes or e.target == NOWHERE for e in node.ways):
            return
        between.append(index)
        ahead = ahead - {index} | {edge.target for edge in node.ways}
    graph.harmless.update(between)
    graph.variations.update(between[1:])


def _arms(node: Value) -> Value:
    return node.get("choices") or node.get("branches") or ()


class _DialogueBuilder:
    def __init__(self, graph: Graph, dialogue: Value, jumps: list[tuple[Edge, str]]) -> None:
        self._graph = graph
        self._nodes = graph.nodes
        self._dialogue = dialogue
        self._jumps = jumps
        self._first = len(graph.nodes)
        self._indexes = {n["id"]: i for i, n in enumerate(dialogue["nodes"], self._first)}
        self._first_join = next((effect for _, effect in graph.story.joins(dialogue)), None)
        self._anywhere: int | None = None

    def build(self) -> None:
        name, written = self._dialogue["id"], self._dialogue["nodes"]
        self._nodes += [Node(name, position) for position in range(len(written))]
        for index, node in enumerate(written, self._first):
            self._fill(index, node)
        if strays := self._targets(self._dialogue.get("unsupported", ())):
            # What runs unlinked, such as a side bar, can lead away from anywhere.
            everywhere = range(self._first, len(self._nodes))
            side_bar = self._stray_node(strays, 0)
            for index in everywhere:
                self._nodes[index].asides.append(Edge(index, side_bar, facts.UNKNOWN))
                for edge in self._nodes[index].ways:
                    edge.target = side_bar if edge.target == END else edge.target
        self._graph.starts[name] = self._node_named(self._dialogue["start"], 0)
        self._graph.spans[name] = range(self._first, len(self._nodes))

    def _fill(self, index: int, written: Value) -> None:
        node = self._nodes[index]
        if not (arms := _arms(written)):
            node.edges.append(self._edge(index, written))
            return
        if written["effects"]:
            fork = self._new_node(node.position)
            node.edges.append(self._edge(index, written, fork))
            index, node = fork, self._nodes[fork]
        node.sort = CHOICES if "choices" in written else BRANCHES
        node.edges = [self._edge(index, arm, None, position) for position, arm in enumerate(arms)]
        if all(edge.guard is not facts.ALWAYS for edge in node.edges):
            goes_on = "otherwise" in written
            target = self._node_named(written["otherwise"], node.position) if goes_on else NOWHERE
            node.fallback = Edge(index, target, written=written)

    def _edge(
        self, source: int, written: Value, target: int | None = None, position: int | None = None
    ) -> Edge:
        variables, place = self._graph.variables, self._nodes[source].position
        edge = last = Edge(source, END, position=position, written=written)
        if written.get("conditions"):
            edge.guard = variables.guard(written["conditions"])
        if effects := written.get("effects"):
            edge.change = variables.change(effects, self._first_join, "origin" in self._dialogue)
            if strays := self._targets(effects):
                edge.target = self._stray_node(strays, place)
                (last,) = self._nodes[edge.target].edges
        if target is not None:
            last.target = target
        elif "jump" in written:
            self._jumps.append((last, written["jump"]))
        else:
            last.target = self._node_named(written["next"], place)
        return edge

    def _node_named(self, name: str | None, place: int) -> int:
        if name is None:
            return END
        if name in self._indexes:
            return self._indexes[name]
        # The engine ends the dialogue here, but the link was meant for some node.
        meant = [self._indexes[each] for each in near(name, self._indexes)]
        return self._stray_node(meant or [self._any_node()], place)

    def _targets(self, effects: Value) -> list[int]:
        found = []
        for effect in effects:
            if effect["kind"] == "Unsupported":
                found += [self._indexes[n] for n in effect.get("links", ()) if n in self._indexes]
                found += [self._any_node()] if "leads" in effect else []
        return found

    def _any_node(self) -> int:
        if self._anywhere is None:
            self._anywhere = self._stray_node(list(self._indexes.values()), 0)
        return self._anywhere

    def _stray_node(self, targets: list[int], place: int) -> int:
        """It ends the dialogue, unless it leads to one of the targets."""
        index = self._new_node(place)
        self._nodes[index].edges.append(Edge(index, END))
        self._nodes[index].asides += [Edge(index, target, facts.UNKNOWN) for target in targets]
        return index

    def _new_node(self, place: int) -> int:
        self._nodes.append(Node(self._dialogue["id"], place))
        return len(self._nodes) - 1
