"""Reading commands from a terminal or a pipe, and printing content safely."""

import shutil
import sys
import textwrap
from contextlib import suppress

from lorewright import streams
from lorewright.report.terminal import paint, printable, wants_colour

_WIDEST = 100


class Console:
    def __init__(self) -> None:
        self._colour = wants_colour(sys.stdout)
        self._width = min(_WIDEST, max(40, shutil.get_terminal_size((_WIDEST, 24)).columns))
        self.is_interactive = bool(sys.stdin) and sys.stdin.isatty()
        if self.is_interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` line editing)
        elif reconfigure := getattr(sys.stdin, "reconfigure", None):
            reconfigure(errors="replace")

    def say(self, text: str = "", style: str = "") -> None:
        text = printable(text)
        indent = " " * (len(text) - len(text.lstrip()))
        for line in textwrap.wrap(
            text,
            self._width,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        ) or [""]:
            print(paint(line, style, self._colour and bool(style)))

    def read(self, prompt: str) -> str:
        """Raises EOFError when the input has ended."""
        if not sys.stdin:
            raise EOFError
        streams.stop_when_unread()
        line = input(printable(prompt)).lstrip("\ufeff").strip()
        if not self.is_interactive:
            print(printable(line))
        return line
