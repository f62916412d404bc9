"""Finds where the cursor is among a file's values, even if the file does not parse.

The real readers stop at the first mistake, and text that is being typed is one. These guess, so
nothing that is reported or rewritten may rest on them.
"""

from lorewright.lsp.sketching import flow, rows, toml_tables, yaml_blocks
from lorewright.lsp.sketching.cursor import Cursor, Pen, Sketch
from lorewright.reading.options import ReadOptions

__all__ = ["Cursor", "Sketch", "sketch"]


def sketch(text: str, offset: int, format: str | None, options: ReadOptions) -> Sketch | None:
    """None in a comment, in a block of text, and in a format that has no values."""
    try:
        return _sketch(Pen(text, offset, options.tag_field), format, options)
    except RecursionError:
        return None  # It is nested far past the limit, which the real reader reports.


def _sketch(pen: Pen, format: str | None, options: ReadOptions) -> Sketch | None:
    if format == "yaml":
        document = yaml_blocks.document(pen)
    elif format in ("json", "strict-json"):
        document = flow.Flow(pen, flow.JSON, 0, len(pen.text)).value(())
    elif format == "toml":
        document = toml_tables.document(pen)
    elif format in ("csv", "tsv"):
        document = rows.document(pen, options, "\t" if format == "tsv" else ",")
    else:
        return None
    return Sketch(document, pen.cursor) if pen.cursor else None
