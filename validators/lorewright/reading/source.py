"""One file, read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lorewright.faults import Fault, Place, Related
from lorewright.reading import json_format, yaml_format
from lorewright.reading.layout import Layout
from lorewright.reading.options import NO_OPTIONS, ReadOptions
from lorewright.reading.problems import Problem, UnreadableError
from lorewright.reading.text import UTF_8, Encoding, decode, read_bytes
from lorewright.values import Step, Value

if TYPE_CHECKING:
    from lorewright.reading.table import Table

_Parsed = tuple[list[Value], list[Problem]]
WORKBOOK = "xlsx"
# Is given the function that reads, and its arguments.
_keeper: ContextVar[Callable[..., Source] | None] = ContextVar("keeper", default=None)


@dataclass(eq=False)
class Source:
    # Relative to the project, with `/`.
    name: str
    path: Path
    format: str | None = None
    text: str = ""
    encoding: Encoding = UTF_8
    documents: list[Value] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    readable: bool = False
    options: ReadOptions = NO_OPTIONS
    # For CSV or a workbook, the table of each document. The document is the list of its rows.
    tables: list[Table] = field(default_factory=list)
    # Kept by `within_alias_limit`, so that a session counts each file once.
    added_by_aliases: int | None = None

    def at(self, *path: Step) -> Place:
        return Place(self, 0, path)

    def key_at(self, *path: Step) -> Place:
        return Place(self, 0, path, on_key=True)

    def whole(self) -> Place:
        return Place(self, span=(0, 0))

    def layout(self) -> Layout:
        if self.readable and self.format in FORMATS:
            try:
                return FORMATS[self.format].layout(self)
            except UnreadableError:
                pass  # The values are right. Their faults will point at the top of the file.
        return Layout(self.text, [])

    def with_text(self, text: str) -> Source:
        """What this file would be with other text in it. Not for a workbook."""
        source = Source(self.name, self.path, self.format, text, self.encoding)
        source.options = self.options
        _parse(source)
        return source

    def fault(self, problem: Problem, fatal: bool) -> Fault:
        related = []
        if problem.related:
            related = [Related(Place(self, span=problem.related[0]), problem.related[1])]
        place = Place(self, span=problem.span)
        return Fault(place, problem.message, problem.hint, related, rule=problem.rule, fatal=fatal)

    def report(self, problem: Problem, fatal: bool) -> None:
        self.faults.append(self.fault(problem, fatal))


class Format(NamedTuple):
    parse: Callable[[Source], _Parsed]
    layout: Callable[[Source], Layout]


def _parse_toml(source: Source) -> _Parsed:
    from lorewright.reading import toml_format

    return toml_format.parse(source.text)


def _toml_layout(source: Source) -> Layout:
    from lorewright.reading import toml_format

    return toml_format.layout(source.text)


def _parse_tables(source: Source) -> _Parsed:
    from lorewright.reading.table import make_table

    if source.format == WORKBOOK:
        from lorewright.reading.xlsx_format import read_grids

        source.text, grids = read_grids(read_bytes(source.path))
    else:
        from lorewright.reading.csv_format import read_grid

        grids = [read_grid(source.text, source.options, "\t" if source.format == "tsv" else ",")]
    source.tables = [make_table(grid, source.options) for grid in grids]
    return [table.rows for table in source.tables], []


def _table_layout(source: Source) -> Layout:
    from lorewright.reading.table_layout import TableLayout

    return TableLayout(source.text, source.tables)


TABLE_FORMATS = ("csv", "tsv", WORKBOOK)
FORMATS = {
    "yaml": Format(
        lambda source: yaml_format.parse(source.text, source.options.tag_field),
        lambda source: yaml_format.layout(source.text, source.options.tag_field),
    ),
    "json": Format(
        lambda source: json_format.parse(source.text, strict=False),
        lambda source: json_format.layout(source.text),
    ),
    "strict-json": Format(
        lambda source: json_format.parse(source.text, strict=True),
        lambda source: json_format.layout(source.text),
    ),
    "toml": Format(_parse_toml, _toml_layout),
    **dict.fromkeys(TABLE_FORMATS, Format(_parse_tables, _table_layout)),
}
_EXTENSIONS = {"yml": "yaml", "jsonc": "json", "xlsm": WORKBOOK}
_EXTENSIONS |= {name: name for name in ("yaml", "json", "toml", *TABLE_FORMATS)}


def known_format(name: str) -> str | None:
    """The format that a file's extension stands for."""
    return _EXTENSIONS.get(name.rpartition(".")[2].lower())


def format_of(name: str) -> str | None:
    """Only for YAML and JSON: a table or a TOML file that lies about is often not content."""
    format = known_format(name)
    return format if format in ("yaml", "json") else None


def read_source(
    path: Path, name: str, format: str | None = None, options: ReadOptions = NO_OPTIONS
) -> Source:
    """Never raises: what is wrong with the file is in its `faults`.

    A file in a format of a pack's own is only decoded.
    """
    if keeper := _keeper.get():
        return keeper(_read_anew, path, name, format, options)
    return _read_anew(path, name, format, options)


@contextmanager
def reading_through(keeper: Callable[..., Source]) -> Iterator[None]:
    """Within this, the keeper is asked for each file, and may give one that it has read before."""
    token = _keeper.set(keeper)
    try:
        yield
    finally:
        _keeper.reset(token)


def _read_anew(path: Path, name: str, format: str | None, options: ReadOptions) -> Source:
    source = Source(name, path, format or known_format(name), options=options)
    try:
        if source.format is None:
            message = "cannot tell this file's format from its name"
            hint = "give its kind a `format`, such as `yaml`, `json` or `csv`, or exclude the file"
            if name.lower().endswith((".xls", ".xlsb", ".ods", ".numbers")):
                hint = "save it as .xlsx or .csv"
            raise UnreadableError(Problem("unreadable-file", message, hint=hint))
        if source.format != WORKBOOK:
            source.text, source.encoding = decode(read_bytes(path), options.encoding)
    except UnreadableError as error:
        source.text = error.text or ""
        source.report(error.problem, fatal=True)
        return source
    _parse(source)
    return source


def _parse(source: Source) -> None:
    problems: list[Problem] = []
    try:
        if source.format in FORMATS:
            source.documents, problems = FORMATS[source.format].parse(source)
    except UnreadableError as error:
        source.report(error.problem, fatal=True)
        return
    source.readable = True
    for problem in problems:
        source.report(problem, fatal=False)
