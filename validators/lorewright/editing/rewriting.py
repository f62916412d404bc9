"""Gathers what is to be rewritten, place by place, and turns it into edits."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from lorewright import limits
from lorewright.editing.changes import Edit
from lorewright.editing.spelling import Parts, UnwritableError, spell
from lorewright.faults import Fault, Place
from lorewright.project.targets import Target
from lorewright.reading.layout import Node
from lorewright.reading.problems import Span
from lorewright.reading.source import WORKBOOK, Source
from lorewright.values import ValuePath

# A file's name, a document, a path in it, and whether the key there is meant.
Spot = tuple[str, int, ValuePath, bool]


def spot_of(place: Place) -> Spot:
    return place.source.name, place.document, place.path, place.on_key


def word(name: str) -> re.Pattern[str]:
    """Matches a name where it is not a part of a longer word, even across a wrapped line."""
    spaced = r"[ \t]*(?:[ \t]|(?:\r\n?|\n)[ \t>]*)".join(map(re.escape, name.split(" ")))
    return re.compile(rf"(?<![^\W_]){spaced}(?![^\W_])")


def named_parts(target: Target, text: str, old: str, new: str) -> Parts:
    """The parts of a reference's text that name `old`."""
    if target.pattern is None:
        start = len(text) - len(text.removeprefix(target.prefix))
        return {(start, len(text)): new} if text[start:] == old else {}
    group = target.pattern.groups
    found = target.pattern.finditer(text, timeout=limits.PATTERN_SECONDS)
    return {each.span(group): new for each in found if each[group] == old}


class Rewriter:
    def __init__(self) -> None:
        # Every value that is meant to change.
        self.spots: set[Spot] = set()
        self.obstacles: list[Fault] = []
        self.layout = cache(Source.layout)
        self._scalars: dict[tuple[Source, Span], tuple[Node, Place, dict[Span, str]]] = {}
        self._edits: dict[Source, set[Edit]] = {}

    def block(self, place: Place, message: str, hint: str) -> None:
        self.obstacles.append(Fault(place, message, hint))

    def name(self, place: Place, old: str, new: str, target: Target | None = None) -> None:
        """Rewrites an id or, given its target, a reference."""

        def parts(text: str) -> Parts:
            if target and (target.pattern or target.prefix):
                return named_parts(target, text, old, new)
            # A number may be written in several ways, such as `7` and `007`.
            return {(0, len(text)): new}

        if place.span:
            self._in_foreign_text(place, place.span, old, new)
        else:
            self.scalar(place, parts)

    def scalar(self, place: Place, parts_of: Callable[[str], Parts]) -> None:
        source = place.source
        found = self.layout(source).find(place.document, place.path)
        node = found and (found.key if place.on_key else found.node)
        self.spots.add(spot_of(place))
        if source.format == WORKBOOK:
            message = f"{source.name} is a workbook, which cannot be rewritten"
            self.block(place, message, "change this cell by hand, or save the sheet as CSV")
        elif not (found and found.exact and node and node.shape in ("scalar", "alias")):
            message = "the id is not written here, but comes from a default or a shorthand"
            self.block(place, message, "write it out in full")
        # A key that is an alias changes with its anchor. The check of the result holds it to that.
        elif node.shape == "scalar":
            entry = self._scalars.setdefault((source, node.span), (node, place, {}))
            entry[2].update(parts_of(node.text))

    def _in_foreign_text(self, place: Place, span: Span, old: str, new: str) -> None:
        text = place.source.text
        found = list(word(old).finditer(text, *span))
        if len(found) == 1:
            self._edits.setdefault(place.source, set()).add(Edit(*found[0].span(), new))
        else:
            message = "cannot tell which words here are the id"
            self.block(place, message, "change it by hand, or import the file as YAML")

    def edits(self) -> dict[Source, list[Edit]]:
        """In order within each file. What cannot be written is added to `obstacles`."""
        found = {source: set(edits) for source, edits in self._edits.items()}
        for (source, _), (node, place, parts) in self._scalars.items():
            try:
                edits = spell(source, node, parts, place.on_key) if parts else []
                found.setdefault(source, set()).update(edits)
            except UnwritableError as error:
                self.block(place, error.message, error.hint)
        by_name = sorted(found, key=lambda source: source.name)
        ordered = {source: sorted(found[source]) for source in by_name if found[source]}
        for source, edits in ordered.items():
            for first, second in pairwise(edits):
                if second.start < first.end:
                    place = Place(source, span=(first.start, first.end))
                    self.block(place, "this text is read in two ways", "change it by hand")
        return ordered
