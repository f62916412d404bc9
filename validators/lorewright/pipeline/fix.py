"""Applies fixes by inserting text. Every other byte of a file stays as it was."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from lorewright.diagnostics import Diagnostic
from lorewright.faults import AddFields
from lorewright.reading.layout import Layout, Node
from lorewright.reading.source import Source
from lorewright.reading.text import LINE_BREAK, line_end, line_start
from lorewright.values import Value, value_at
from lorewright.writing.changing import ChangedMeanwhileError, Replacement, change_files
from lorewright.writing.yaml_text import flow


class _Insertion(NamedTuple):
    offset: int
    text: str


def apply_fixes(diagnostics: Iterable[Diagnostic]) -> int:
    """How many were applied. A file that would not read back as intended is left alone."""
    by_source: dict[Source, list[AddFields]] = {}
    for diagnostic in diagnostics:
        if fix := diagnostic.fault.fix:
            by_source.setdefault(fix.place.source, []).append(fix)
    return sum(_fix_file(source, fixes) for source, fixes in by_source.items())


def insertion_for(fix: AddFields, layout: Layout) -> _Insertion | None:
    """None where the fields cannot be added by inserting text."""
    format = fix.place.source.format
    if format not in ("yaml", "json", "strict-json"):
        return None
    found = layout.find(fix.place.document, fix.place.path)
    if found and found.exact and found.node.shape == "map" and found.node.children:
        return _insertion(layout, found.node, fix, format != "yaml")
    return None


def _fix_file(source: Source, fixes: list[AddFields]) -> int:
    layout = source.layout()
    insertions = [each for fix in fixes if (each := insertion_for(fix, layout))]
    if not insertions:
        return 0
    pieces, offset = [], 0
    for insertion in sorted(set(insertions)):
        pieces += [source.text[offset : insertion.offset], insertion.text]
        offset = insertion.offset
    text = "".join([*pieces, source.text[offset:]])
    if not reads_as_intended(source, text, fixes):
        return 0
    root = source.path.parents[source.name.count("/")]
    try:
        replacement = Replacement(*map(source.encoding.encode, (source.text, text)))
        change_files(root, {source.name: replacement}, {}, {})
    except (UnicodeEncodeError, ChangedMeanwhileError):
        return 0
    return len(insertions)


def _insertion(layout: Layout, node: Node, fix: AddFields, is_json: bool) -> _Insertion:
    text = layout.text
    # A line that is added after a `|` block could change the block's last line breaks.
    plain = [entry for entry in node.entries if entry[1].style != "block"] or node.entries
    key, value = ([entry for entry in node.entries if entry[0].text in fix.after] or plain)[-1]
    first_break = LINE_BREAK.search(text, key.start) or LINE_BREAK.search(text)
    newline = first_break[0] if first_break else "\n"
    margin = text[line_start(text, key.start) : key.start]
    written = [
        f"{json.dumps(name)}: {json.dumps(field)}" if is_json else f"{flow(name)}: {flow(field)}"
        for name, field in fix.fields.items()
    ]
    if node.style == "flow":
        gap = newline + margin if margin.isspace() else " "
        return _Insertion(value.end, "".join(f",{gap}{each}" for each in written))
    lines = "".join(f"{newline}{' ' * len(margin)}{each}" for each in written)
    # A block's span takes in the comments below it, so its last leaf is what ends it.
    while value.style == "block" and value.children:
        value = value.children[-1]
    return _Insertion(
        line_end(text, value.start + len(text[value.start : value.end].rstrip())), lines
    )


def reads_as_intended(source: Source, text: str, fixes: list[AddFields]) -> bool:
    reread = source.with_text(text)
    documents, problems = reread.documents, reread.faults
    try:
        fixed = [value_at(documents[fix.place.document], fix.place.path) for fix in fixes]
    except (LookupError, TypeError):
        return False
    has_fields = all(
        fix.fields.items() <= value.items() for fix, value in zip(fixes, fixed, strict=True)
    )
    added = {name for fix in fixes for name in fix.fields}
    is_same = _same_but_for(source.documents, documents, added)
    return has_fields and is_same and len(problems) == len(source.faults)


def _same_but_for(before: Value, after: Value, added: set[str]) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return after.keys() - before.keys() <= added and all(
            key in after and _same_but_for(value, after[key], added)
            for key, value in before.items()
        )
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return all(_same_but_for(a, b, added) for a, b in zip(before, after, strict=True))
    return bool(before == after)
