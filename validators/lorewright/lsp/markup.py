"""Hovers and notes. Nothing from a project may become a link, a picture or HTML."""

import re
from collections.abc import Sequence

from lsprotocol import types

from lorewright.report import inert_markdown
from lorewright.report.terminal import printable


class Markup:
    def __init__(self, formats: Sequence[types.MarkupKind] | None) -> None:
        """`formats` are those that the editor can show."""
        self._is_markdown = types.MarkupKind.Markdown in (formats or ())

    def described(self, description: object) -> types.MarkupContent | None:
        return self.note("", description) if isinstance(description, str) else None

    def note(self, title: str, words: str = "", lines: Sequence[str] = ()) -> types.MarkupContent:
        """A title, some prose, and lines that are shown as they are."""
        paragraphs = [" ".join(each.split()) for each in (title, *words.split("\n\n"))]
        block = "\n".join(map(printable, lines))
        if not self._is_markdown:
            text = "\n\n".join(filter(None, [*map(printable, paragraphs), block]))
            return types.MarkupContent(types.MarkupKind.PlainText, text)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block))])
        parts = [*map(inert_markdown.prose, paragraphs), block and f"{fence}text\n{block}\n{fence}"]
        return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(filter(None, parts)))
