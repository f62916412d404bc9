"""What a project may say about how a file is read."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    encoding: str | None = None
    tag_field: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    list_separator: str | None = None
    # `keep` or `close`: what becomes of an empty place among numbered columns.
    list_gaps: str | None = None
    # The first cells of rows that are no records. None when the project does not say.
    skipped_rows: tuple[str, ...] | None = None
    # The number of the header's row in each sheet. None stands for every sheet.
    header_rows: tuple[tuple[str | None, int], ...] = ()
    # Names that a header is likely to hold, which tell it from a title above it.
    fields: frozenset[str] = frozenset()


NO_OPTIONS = ReadOptions()
