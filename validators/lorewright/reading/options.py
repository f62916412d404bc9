"""What a project may say about how a file is read."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    encoding: str | None = None
    tag_field: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    list_separator: str | None = None
    # The number of the header's row in each sheet. None stands for every sheet.
    header_rows: tuple[tuple[str | None, int], ...] = ()
    # Names that a header is likely to hold, which tell it from a title above it.
    fields: frozenset[str] = frozenset()


NO_OPTIONS = ReadOptions()
