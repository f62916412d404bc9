"""The ledger as text, JSON and CSV."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from lorewright.api import (
    Record,
    Report,
    Value,
    diagnostic_json,
    join,
    padded,
    paint,
    plural,
    printable,
    width,
)
from lorewright.packs.ledger.book import Ledger, Row
from lorewright.packs.ledger.checks import is_stale
from lorewright.packs.ledger.evidence import Evidence, carrying_probe
from lorewright.packs.ledger.outcomes import Outcome
from lorewright.packs.ledger.statuses import STATUSES

JSON_VERSION = 1
_NARROWEST_TEXT = 30
_CSV_COLUMNS = (
    *("id", "title", "text", "status", "claimed", "problem", "gap", "note", "reworded", "stale"),
    *("tests", "passed", "failed", "skipped", "probes", "findings", "decisions", "guides"),
)


def as_text(ledger: Ledger, rows: Sequence[Row], columns: int, colour: bool) -> str:
    table = [("Id", "Status", "Evidence", "Requirement")]
    table += [(row.id, _status(ledger, row), _evidence(ledger, row), _words(row)) for row in rows]
    starts = padded([line[:3] for line in table])
    room = max(_NARROWEST_TEXT, columns - sum(width(cell) + 2 for cell in starts[0]))
    roles = ["strong", *(_role(ledger, row) for row in rows)]
    lines = []
    for line, cells, role in zip(table, starts, roles, strict=True):
        cells[1] = paint(cells[1], role, colour and bool(role))
        lines.append("  ".join([*cells, _cut(line[3], room)]))
    return "\n".join(lines)


def summary(ledger: Ledger, rows: Sequence[Row]) -> Iterator[str]:
    counts = Counter(row.status_word for row in rows)
    partial = Counter(row.status_word for row in rows if row.is_partial)
    parts = [
        f"{counts[word]:,} {word}" + (f" ({partial[word]:,} in part)" if partial[word] else "")
        for word in reversed(STATUSES)
        if counts[word]
    ]
    yield f"{plural(len(rows), 'requirement')}{': ' if parts else ''}{join(parts)}."
    if ledger.findings:
        still_open = sum(each.record["status"] == "Open" for each in ledger.findings.values())
        yield f"{plural(len(ledger.findings), 'finding')}, {still_open:,} open."
    if ledger.results is None and any(row.tests for row in rows):
        yield "The tests were found in their source. `--results FILE` checks that they passed."
    if fresh := [row.id for row in rows if row.is_proven and row.accepted is None]:
        yield f"A rewording of {join(fresh, 'or')} would go unseen until `--accept` is run."


def details(ledger: Ledger, row: Row) -> Iterator[str]:
    """All that is known of one requirement."""
    record = row.record
    yield f"{row.id}: {_status(ledger, row)}"
    texts = [(name.capitalize(), record.get(name)) for name in ("title", "text", "gap", "note")]
    lines = [(label, " ".join(text.split())) for label, text in texts if text]
    lines += [("Test", f"{t.file}:{t.line} {t.name}{' (off)' * t.is_off}") for t in row.tests]
    lines += [(result.outcome.capitalize(), result.name) for result in row.results]
    lines += [("Probe", f"{p.id}: {p['result']} on {p['date']}, {p['target']}") for p in row.probes]
    for other in (*row.findings, *row.decisions, *ledger.guides(record)):
        lines.append((other.kind.capitalize(), f"{other.id}: {other['title']}"))
    yield from (f"  {label:<9} {printable(text)}" for label, text in lines)


def _status(ledger: Ledger, row: Row) -> str:
    flags = {
        f"claims {row.claimed}": row.fault,
        "in part": row.is_partial,
        "reworded": row.is_reworded,
        "stale": is_stale(ledger, row),
    }
    return ", ".join([row.status, *(flag for flag, is_set in flags.items() if is_set)])


def _role(ledger: Ledger, row: Row) -> str:
    if row.fault:
        return "error"
    return "warning" if row.is_reworded or is_stale(ledger, row) else "good" * row.is_proven


def _evidence(ledger: Ledger, row: Row) -> str:
    if ledger.results is None:
        running = sum(not test.is_off for test in row.tests)
        parts = [plural(running, "test")] if running else []
    else:
        parts = [f"{count:,} {outcome}" for outcome, count in _counts(row).items() if count]
    parts += [plural(len(row.probes), "probe")] if row.probes else []
    return ", ".join(parts) or "-"


def _counts(evidence: Evidence) -> dict[str, int]:
    return {outcome: len(evidence.with_outcome(outcome)) for outcome in get_args(Outcome)}


def _words(row: Row) -> str:
    return printable(" ".join(row.record.get("title", row.record["text"]).split()))


def _cut(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    text = text[: room - 3]
    while width(text) > room - 3:
        text = text[:-1]
    return f"{text.rstrip()}..."


def as_json(ledger: Ledger, rows: Sequence[Row], report: Report) -> str:
    counts = Counter(row.status_word for row in rows)
    content = ledger.content
    body = {
        "version": JSON_VERSION,
        "today": str(ledger.today),
        "resultsChecked": ledger.results is not None,
        "requirements": [_row(ledger, row) for row in rows],
        "findings": [{**each.record.value, **_tests(each)} for each in ledger.findings.values()],
        "decisions": [each.value for each in content.records("decision")],
        "probes": [each.value for each in content.records("probe")],
        "diagnostics": [diagnostic_json(each) for each in report.diagnostics],
        "summary": {
            "statuses": {word: counts[word] for word in STATUSES},
            "errors": report.errors,
            "warnings": report.warnings,
        },
    }
    return json.dumps(body, indent=2)


def _row(ledger: Ledger, row: Row) -> dict[str, Value]:
    record = row.record
    probe = carrying_probe(row) if row.is_proven else None
    return {
        "id": row.id,
        **{name: record.get(name) for name in ("title", "text", "gap", "note")},
        "status": row.status,
        "claimed": row.claimed,
        "problem": row.fault.message if row.fault else None,
        "accepted": row.accepted == row.wording,
        "reworded": row.is_reworded,
        "stale": is_stale(ledger, row),
        **_tests(row),
        "probe": probe.id if probe else None,
        "probes": _ids(row.probes),
        "findings": _ids(row.findings),
        "decisions": _ids(row.decisions),
        "guides": _ids(ledger.guides(record)),
    }


def _tests(evidence: Evidence) -> dict[str, Value]:
    return {
        "tests": [
            {"name": test.name, "file": test.file, "line": test.line, "off": test.is_off}
            for test in evidence.tests
        ],
        "results": [
            {"name": result.name, "suite": result.suite, "outcome": result.outcome}
            for result in evidence.results
        ],
    }


def _ids(records: Sequence[Record]) -> list[str]:
    return [record["id"] for record in records]


def csv_rows(ledger: Ledger, rows: Sequence[Row]) -> Iterator[Sequence[Value]]:
    yield _CSV_COLUMNS
    for row in rows:
        cells = _row(ledger, row) | (_counts(row) if ledger.results is not None else {})
        cells["tests"] = [f"{test.file}::{test.name}" for test in row.tests if not test.is_off]
        yield [_cell(cells.get(name)) for name in _CSV_COLUMNS]


def _cell(value: Value) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "\n".join(value) if isinstance(value, list) else value
