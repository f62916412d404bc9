"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lorewright.report.terminal import printable

_WIDTH = 24


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. The bar is wiped at the end."""
    is_shown, done = sys.stderr.isatty(), 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        if is_shown:
            bar = "#" * (_WIDTH * done // max(1, total))
            sys.stderr.write(f"\r{printable(label)[:36]} [{bar:<{_WIDTH}}] {done:,}/{total:,}")
            sys.stderr.flush()

    advance(0)
    try:
        yield advance
    finally:
        if is_shown:
            sys.stderr.write(f"\r{'':<79}\r")
            sys.stderr.flush()
