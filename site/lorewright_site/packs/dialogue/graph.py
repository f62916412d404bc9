"""A dialogue as passages, which are runs of lines with no fork, and as a diagram of those."""

from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.packs.dialogue.line_ids import MADE_UP
from lorewright.packs.dialogue.parts import ways_on
from lorewright.packs.dialogue.phrases import in_words
from lorewright.wording import plural
from lorewright_engine.face import Json
from lorewright_site.markup import shortened
from lorewright_site.page import Page
from lorewright_site.parts.diagrams import Flowchart
from lorewright_site.site import Site

_LONGEST_LINE = 44
_LONGEST_ARROW = 36


class Exit(NamedTuple):
    # A choice's.
    label: str | None
    # Such as "if `paid` is set", or "otherwise".
    when: str
    next: str | None
    jump: str | None = None


class Passage(NamedTuple):
    number: int
    nodes: list[Json]

    @property
    def name(self) -> str:
        written = self.nodes[0]["id"]
        return str(self.number) if written.startswith(MADE_UP) else f"{self.number}. {written}"


def exits(node: Json) -> Iterator[Exit]:
    for way in ways_on(node):
        conditions = " and ".join(map(_condition, way.get("conditions", ())))
        when = f"if {conditions}" if conditions else "otherwise" * ("branches" in node)
        yield Exit(way.get("label"), when, way.get("next"), way.get("jump"))
    if "otherwise" in node:
        yield Exit(None, "with no choice to offer", node["otherwise"])


def _condition(condition: Json) -> str:
    return "not " * bool(condition.get("negated")) + in_words(condition)


def passages(dialogue: Json) -> dict[str, Passage]:
    """By the id of their first node, the nearest to the start first."""
    nodes = {node["id"]: node for node in dialogue["nodes"]}
    arrivals = Counter(way.next for node in nodes.values() for way in exits(node))
    arrivals.update([dialogue["start"], *dialogue.get("entries", ())])
    followers = {
        name: node["next"]
        for name, node in nodes.items()
        if ways_on(node)[0] is node and node.get("next") in nodes and arrivals[node["next"]] == 1
    }
    inner = set(followers.values())
    found: dict[str, Passage] = {}
    for opening in (dialogue["start"], *(name for name in nodes if name not in inner)):
        pending = deque([opening])
        while pending:
            if (first := pending.popleft()) not in found:
                run = [nodes[first]]
                while run[-1]["id"] in followers:
                    run.append(nodes[followers[run[-1]["id"]]])
                found[first] = Passage(len(found) + 1, run)
                pending += [way.next for way in exits(run[-1]) if way.next in nodes]
    return found


def add_graph(site: Site, page: Page, parts: dict[str, Passage]) -> None:
    chart = Flowchart(page, "TD")
    for name, passage in parts.items():
        lines = [node["text"] for node in passage.nodes if "text" in node]
        title = passage.name
        if lines and title.isdecimal():
            title = f"{title}. {lines[0]}"
        words = [shortened(title, _LONGEST_LINE)]
        words += [f"({plural(len(lines), 'line')})"] * (len(lines) > 1)
        tone = "info" if passage.number == 1 else ""
        shape = "box" if lines else "fork"
        chart.box(name, *words, shape=shape, tone=tone, anchor=anchor(passage))
    for name, passage in parts.items():
        for way in exits(passage.nodes[-1]) if name in chart else ():
            target: object = way.next
            if way.jump and (other := site.content.get("dialogue", way.jump)):
                target = other
                chart.box(other, site.name(other), shape="round", path=site.path(other))
            elif way.next is None:
                # An end for each passage, since one for all would draw arrows across the rest.
                target = name, None
                chart.box(target, "End", shape="round", tone="good")
            words = [each for each in (way.label, way.when.replace("`", "")) if each]
            labels = (shortened(each, _LONGEST_ARROW) for each in words)
            chart.arrow(name, target, *labels, is_dashed=bool(way.when))
    page.heading("Graph")
    page.note(
        "Each box is a passage of the script. A dashed arrow has a condition.",
        " The dialogue is too large to draw whole: the script has the rest." * chart.is_cut,
    )
    page.add(chart.html("The dialogue's graph"))


def anchor(passage: Passage) -> str:
    return f"passage-{passage.number}"
