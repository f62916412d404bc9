"""What carries each requirement, and what bears on it, as a graph.

A requirement has a row to itself, and its neighbours stand level with it. So the graph grows only
downwards, and its text keeps its size however many there are.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath
from statistics import median
from typing import NamedTuple

from lorewright.packs.ledger.book import Row
from lorewright_site.markup import Html, html, shortened, tag
from lorewright_site.packs.ledger.marks import TONES, ledger_for
from lorewright_site.packs.ledger.overview import families
from lorewright_site.page import STATIC, Page
from lorewright_site.parts.tables import pager
from lorewright_site.site import Entry, Site

_ROWS_A_GRAPH = 25
_GRAPHS_A_PAGE = 16
# In the units of the drawing, which are pixels at full size.
_PITCH = 27
_HEIGHT = 22
_WIDTH = 900
_TONES = {"finding": "bad", "decision": "info", "probe": "best", "guide": "plain"}


class _Column(NamedTuple):
    left: int
    width: int
    letters: int


_TESTS, _MIDDLE, _OTHERS = _Column(1, 210, 29), _Column(290, 330, 38), _Column(689, 210, 30)


class _Node(NamedTuple):
    label: str
    # All that it says, for a tooltip.
    title: str
    tone: str
    path: str | None = None
    # Set at the right, so that a colour is never all that tells it.
    status: str = ""


def add_pages(site: Site) -> Entry:
    graphs = list(_parts(site))
    starts = range(0, len(graphs), _GRAPHS_A_PAGE)
    pages = [
        site.new_page("ledger/traceability" + f"-{number}" * (number > 1), "Traceability")
        for number in range(1, len(starts) + 1)
    ]
    for page, start in zip(pages, starts, strict=True):
        page.has_contents = False
        page.introduce(
            "Each requirement, between the files that test it and the records that bear on it."
        )
        page.note("Point at a box, or tab to it, to follow its lines.")
        for title, rows in graphs[start : start + _GRAPHS_A_PAGE]:
            page.heading(title)
            page.add(_graph(site, page, title, rows))
        page.add(pager(page, pages) if len(pages) > 1 else None)
        page.add(tag("script", src=page.file_url(f"{STATIC}/trace.js"), defer=True))
    return Entry(pages[0].title, pages[0].path)


def _parts(site: Site) -> Iterator[tuple[str, list[Row]]]:
    """A family that is too long for one graph is cut into even parts."""
    for name, rows in families(site).items():
        count = -(-len(rows) // _ROWS_A_GRAPH)
        for number in range(count):
            part = rows[number * len(rows) // count : (number + 1) * len(rows) // count]
            yield f"{part[0].id} to {part[-1].id}" if count > 1 else name, part


def _graph(site: Site, page: Page, title: str, rows: list[Row]) -> Html:
    tests: dict[_Node, set[int]] = {}
    others: dict[_Node, set[int]] = {}
    for index, row in enumerate(rows):
        for file in (test.file for test in row.tests if not test.is_off):
            tests.setdefault(_Node(PurePosixPath(file).name, file, "plain"), set()).add(index)
        guides = ledger_for(site).guides(row.record)
        for record in (*row.probes, *row.findings, *row.decisions, *guides):
            name = "Guide: " * (record.kind == "guide") + site.name(record)
            node = _Node(name, name, _TONES[record.kind], site.path(record))
            others.setdefault(node, set()).add(index)
    height = max(len(rows), len(tests), len(others))
    levels = [(n + 0.5) * height / len(rows) - 0.5 for n in range(len(rows))]
    lines, boxes = [], []
    for index, row in enumerate(rows):
        name = site.name(row.record)
        word = "in part" if row.is_partial else row.status_word
        node = _Node(name, name, TONES[row.status_word], site.path(row.record), word)
        boxes.append(_box(page, node, f"r{index}", _MIDDLE, levels[index]))
    for side, column, nodes in (("t", _TESTS, tests), ("o", _OTHERS, others)):
        wished = {node: median(levels[n] for n in joins) for node, joins in nodes.items()}
        for number, (node, level) in enumerate(spread_out(wished, height).items()):
            key = f"{side}{number}"
            boxes.append(_box(page, node, key, column, level))
            lines += [_line(column, level, levels[n], f"{key} r{n}") for n in sorted(nodes[node])]
    drawing = tag("svg", lines, boxes, viewBox=f"0 0 {_WIDTH} {height * _PITCH}")
    return tag("figure.lw-trace", drawing, aria_label=title, data_search_exclude="1")


def spread_out(wished: dict[_Node, float], height: int) -> dict[_Node, float]:
    """Each as near to its wish as it can be, with none on another, and all within the height."""
    levels: dict[_Node, float] = {}
    floor = 0.0
    for done, node in enumerate(sorted(wished, key=wished.__getitem__)):
        levels[node] = min(max(wished[node], floor), height - len(wished) + done)
        floor = levels[node] + 1
    return levels


def _box(page: Page, node: _Node, key: str, column: _Column, level: float) -> Html:
    top = round(level * _PITCH + 2, 1)
    drawn = html(
        tag("title", node.title),
        tag("rect", x=column.left, y=top, width=column.width, height=_HEIGHT, rx=5),
        tag("text", shortened(node.label, column.letters), x=column.left + 7, y=top + 15.5),
        tag("text.lw-status", node.status, x=column.left + column.width - 7, y=top + 15.5),
    )
    if node.path is None:
        return tag(f"g.lw-{node.tone}", drawn, data_key=key, tabindex=0)
    return tag(f"a.lw-{node.tone}", drawn, data_key=key, href=page.url(node.path))


def _line(column: _Column, level: float, middle_level: float, ends: str) -> Html:
    if column is _TESTS:
        start, end = column.left + column.width, _MIDDLE.left
    else:
        start, end = column.left, _MIDDLE.left + _MIDDLE.width
    first, last = (round(each * _PITCH + 2 + _HEIGHT / 2) for each in (level, middle_level))
    bend = (start + end) // 2
    return tag(
        "path", d=f"M{start} {first}C{bend} {first} {bend} {last} {end} {last}", data_ends=ends
    )
