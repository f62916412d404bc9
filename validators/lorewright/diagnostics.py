"""Faults with their lines and columns: what reports are made of."""

from collections.abc import Sequence
from typing import NamedTuple

from lorewright.faults import Fault
from lorewright.pack import Severity
from lorewright.values import ValuePath


class Location(NamedTuple):
    """Lines and columns start at 1. The end is just past the last character."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    # The text of `line`. None where the fault is about the file as a whole.
    source_line: str | None = None
    # In a workbook, where `line` and `column` are a row and a column: the sheet, the cell as
    # in `B7`, and where that cell stands in `source_line`.
    sheet: str = ""
    cell: str = ""
    marked: tuple[int, int] | None = None


class Diagnostic(NamedTuple):
    rule: str
    severity: Severity
    message: str
    location: Location
    record: str | None
    path: ValuePath
    hint: str | None
    related: Sequence[tuple[Location, str]]
    fault: Fault


class Report(NamedTuple):
    diagnostics: Sequence[Diagnostic]
    files: int = 0
    records: int = 0
    waived: int = 0
    # Kinds that the content names and the project does not define.
    unchecked: Sequence[str] = ()
    # Those that the baseline lists. They are not among `diagnostics`.
    baselined: Sequence[Diagnostic] = ()
    # By the time limit, so that not all of the records were checked.
    was_stopped: bool = False

    @property
    def errors(self) -> int:
        return sum(each.severity == "error" for each in self.diagnostics)

    @property
    def warnings(self) -> int:
        return len(self.diagnostics) - self.errors

    def passes(self, strict: bool = False) -> bool:
        return not (self.diagnostics if strict else self.errors)
