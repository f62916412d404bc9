"""Turns paths into lines and columns. Only files with something to report come here."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from lorewright.diagnostics import Diagnostic, Location
from lorewright.faults import Fault, Place, Written
from lorewright.pack import Severity
from lorewright.reading.layout import Found, Layout
from lorewright.reading.problems import Span
from lorewright.reading.source import WORKBOOK, Source
from lorewright.reading.text import Lines, line_end
from lorewright.wording import quote

# Syntax trees are large, so faults are taken file by file and few trees are kept.
_FILES_KEPT = 16
# One line or one value may have thousands of faults, so each looks at no more of it than this.
_REST_OF_LINE = 1_000
_SEARCHED_FOR_WORDS = 100_000


class Locator:
    def __init__(self, layout: Callable[[Source], Layout] | None = None) -> None:
        self.layout = layout or lru_cache(_FILES_KEPT)(Source.layout)
        self.lines = lru_cache(_FILES_KEPT)(lambda source: Lines(source.text))

    def diagnostics(self, faults: Iterable[tuple[Fault, Severity]]) -> list[Diagnostic]:
        by_file = sorted(faults, key=lambda pair: pair[0].place.source.name)
        # A fault in a parent comes once for each heir, and is located only for the first.
        inherited: dict[object, Diagnostic] = {}
        found = []
        for fault, severity in by_file:
            key = _inherited_key(fault, severity)
            if key in inherited:
                found.append(inherited[key]._replace(fault=fault))
                continue
            found.append(self._diagnostic(fault, severity))
            if key:
                inherited[key] = found[-1]
        return found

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
            rest = text[end : end + _REST_OF_LINE]
            hint = hint(Written(text[start:end], rest[: line_end(rest, 0)]))
        record, path = None, place.path
        if place.record:
            writer, path = place.record.writer(place.record_path)
            if writer.is_external:
                writer, path = place.record, place.record_path
            elif writer is not place.record:
                heir = f"{quote(place.record.id)} inherits it"
                related.append((self.location(place.record.at()), heir))
            record = writer.label
        location = self.location(place)
        return Diagnostic(
            fault.rule, severity, fault.message, location, record, path, hint, related, fault
        )

    def location(self, place: Place) -> Location:
        found = self._find(place)
        span = _span(found, place, self.lines(place.source)) if found else place.span
        if span is None or (span == (0, 0) and not found):
            return Location(place.source.name, 1, 1, 1, 1)
        return self._location(place.source, span)

    def _find(self, place: Place) -> Found | None:
        return None if place.span else self.layout(place.source).find(place.document, place.path)

    def _location(self, source: Source, span: Span) -> Location:
        if source.format == WORKBOOK:
            return _cell_location(source, span)
        lines = self.lines(source)
        line, column = lines.position(span[0])
        end = min(span[1], max(span[0] + 1, lines.end(span[0])), len(source.text))
        width = max(0, end - span[0])
        return Location(source.name, line, column, line, column + width, lines.line(line))


def _inherited_key(fault: Fault, severity: Severity) -> object:
    place = fault.place
    if place.record is None or place.record.origin is None or fault.mutual:
        return None
    writer, path = place.record.origin(place.record_path)
    if writer is place.record or writer.is_external:
        return None
    return writer, path, place.on_key, place.words, fault.rule, fault.message, severity


def _cell_location(source: Source, span: Span) -> Location:
    from lorewright.reading.grid import column_letters
    from lorewright.reading.table_layout import cell_at

    found = cell_at(source.tables, span[0])
    if found is None:
        return Location(source.name, 1, 1, 1, 1)
    table, row, column = found
    start = table.grid.starts[row]
    return Location(
        source.name,
        *(row + 1, column + 1, row + 1, column + 2),
        source_line=source.text[start : line_end(source.text, start)],
        sheet=table.name,
        cell=f"{column_letters(column)}{row + 1}",
        marked=(span[0] - start, span[1] - start),
    )


def _span(found: Found, place: Place, lines: Lines) -> Span:
    """What to underline. A value of many lines, or of none, is shown by its key."""
    node, key = found.node, found.key
    if key and place.on_key and found.exact:
        return key.span
    if place.words:
        # With the words first, `re` skips quickly from one candidate to the next.
        words = re.compile(rf"{re.escape(place.words)}(?<!\w(?s:.){{{len(place.words)}}})(?!\w)")
        end = min(node.end, node.start + _SEARCHED_FOR_WORDS)
        if within := words.search(lines.text, node.start, end):
            return within.span()
    is_one_line = node.end <= lines.end(node.start) and node.style != "block"
    if node.style.endswith("cell") or (node.start < node.end and node.shape == "scalar"):
        return node.span
    if node.start < node.end and is_one_line:
        return node.span
    if node.tag and node.start == node.end:
        return node.tag_span
    if key:
        return key.span
    return node.start, max(node.start + 1, node.end)
