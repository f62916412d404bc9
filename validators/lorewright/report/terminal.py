"""What may reach a terminal: no colour unless it is one, and no control codes from content."""

import os
import sys
import unicodedata
from typing import TextIO

_CODES = {"error": "1;31", "warning": "1;33", "frame": "1;34", "hint": "1;36", "good": "1;32"}
# Joiners are invisible, but harmless, and emoji and some scripts need them.
_HARMLESS = "\u200c\u200d"


def wants_colour(stream: TextIO) -> bool:
    # The old console of Windows prints the codes as text. It sets none of these.
    if sys.platform == "win32" and not {"WT_SESSION", "TERM", "TERM_PROGRAM"} & os.environ.keys():
        return False
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, role: str, colour: bool) -> str:
    return f"\x1b[{_CODES.get(role, '1')}m{text}\x1b[0m" if colour else text


def printable(text: str) -> str:
    """Control and invisible characters become visible escapes."""
    if text.isprintable():
        return text
    return "".join(
        each if each.isprintable() or each in _HARMLESS else ascii(each)[1:-1] for each in text
    )


def width(text: str) -> int:
    """In terminal cells."""
    if text.isascii():
        return len(text)
    visible = [each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)
