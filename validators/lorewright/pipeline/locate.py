"""Turns paths into lines and columns. Only files with something to report come here."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lorewright.diagnostics import Diagnostic, Location
from lorewright.faults import Fault, Place, Written
from lorewright.pack import Severity
from lorewright.reading.layout import Found, Layout
from lorewright.reading.problems import Span
from lorewright.reading.source import Source
from lorewright.reading.text import Lines, line_end

# Syntax trees are large, so faults are taken file by file and few trees are kept.
_FILES_KEPT = 16


class Locator:
    def __init__(self) -> None:
        self.layout = lru_cache(_FILES_KEPT)(Source.layout)
        self.lines = lru_cache(_FILES_KEPT)(lambda source: Lines(source.text))

    def diagnostics(self, faults: Iterable[tuple[Fault, Severity]]) -> list[Diagnostic]:
        by_file = sorted(faults, key=lambda pair: pair[0].place.source.name)
        return [self._diagnostic(fault, severity) for fault, severity in by_file]

    def _diagnostic(self, fault: Fault, severity: Severity) -> Diagnostic:
        place = fault.place
        found = self._find(place)
        related = [(self.location(other), message) for other, message in fault.related]
        if found and found.alias:
            alias = self._location(place.source, found.alias.span)
            related.append((alias, "it is used through this alias"))
        hint = fault.hint
        if callable(hint):
            start, end = found.node.span if found else (0, 0)
            text = place.source.text
            hint = hint(Written(text[start:end], text[end : line_end(text, end)]))
        record = place.record.label if place.record else None
        path = place.record_path if place.record else place.path
        location = self.location(place)
        return Diagnostic(
            fault.rule, severity, fault.message, location, record, path, hint, related, fault
        )

    def location(self, place: Place) -> Location:
        found = self._find(place)
        span = _span(found, place, self.layout(place.source)) if found else place.span
        if span is None or (span == (0, 0) and not found):
            return Location(place.source.name, 1, 1, 1, 1)
        return self._location(place.source, span)

    def _find(self, place: Place) -> Found | None:
        return None if place.span else self.layout(place.source).find(place.document, place.path)

    def _location(self, source: Source, span: Span) -> Location:
        lines = self.lines(source)
        line, column = lines.position(span[0])
        end = min(span[1], max(span[0] + 1, line_end(source.text, span[0])), len(source.text))
        width = max(0, end - span[0])
        return Location(source.name, line, column, line, column + width, lines.line(line))


def _span(found: Found, place: Place, layout: Layout) -> Span:
    """What to underline. A value of many lines, or of none, is shown by its key."""
    node, key = found.node, found.key
    if key and place.on_key and found.exact:
        return key.span
    if place.words:
        words = re.compile(rf"(?<!\w){re.escape(place.words)}(?!\w)")
        if within := words.search(layout.text, node.start, node.end):
            return within.span()
    is_one_line = node.end <= line_end(layout.text, node.start) and node.style != "block"
    if node.start < node.end and (is_one_line or node.shape == "scalar"):
        return node.span
    if key:
        return key.span
    return node.start, max(node.start + 1, node.end)
