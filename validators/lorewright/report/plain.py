"""A diagnostic in a few plain lines, for formats that show it beside the source themselves."""

from collections.abc import Sequence
from pathlib import Path

from lorewright.diagnostics import Diagnostic, Location
from lorewright.report.terminal import printable

_MOST_STEPS = 8


def position(where: Location, prefix: str) -> str:
    file = where.file if Path(where.file).is_absolute() else prefix + where.file
    if where.sheet:
        return f"{file}, sheet {where.sheet}, cell {where.cell}"
    return f"{file}:{where.line}:{where.column}"


def plain_text(diagnostic: Diagnostic, prefix: str) -> str:
    where = diagnostic.location
    lines = [diagnostic.message]
    if where.sheet:
        lines.append(f"in sheet {where.sheet}, cell {where.cell}")
    lines += [f"{position(other, prefix)}: {words}" for other, words in diagnostic.related]
    if diagnostic.hint:
        lines.append(f"hint: {diagnostic.hint}")
    if witnessed := diagnostic.fault.witnessed:
        lines.append(f"to see it: {abridged(witnessed.steps)}")
    return "\n".join(map(printable, lines))


def abridged(steps: Sequence[str]) -> str:
    left_out = len(steps) - _MOST_STEPS
    return " > ".join([f"({left_out} steps)", *steps[left_out:]] if left_out > 1 else steps)
