"""Small pieces of English that messages share."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

from lorewright.values import Value, ValuePath

_LONGEST_QUOTE = 80
_LONGEST_LISTING = 12
_TICKED = r"(?s)(?<!`)(?:`([^`]+)`|(``+) (.{1,999}?) \2)(?!`)"


def quote(value: Value) -> str:
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    return ticked(clipped(text, _LONGEST_QUOTE))


def ticked(text: str) -> str:
    """Between backticks. As in Markdown, text that has some gets a longer run, and spaces."""
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return f"{fence} {text} {fence}"


def pieces(message: str) -> Iterator[tuple[str, bool]]:
    """Its parts in order, each with whether it is quoted."""
    end = 0
    for found in re.finditer(_TICKED, message):
        yield from ((message[end : found.start()], False), (found[1] or found[3], True))
        end = found.end()
    yield message[end:], False


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def with_hint(problem: str, hint: str | None) -> str:
    return f"{problem}: {hint}" if hint else problem


def numbered(stem: str, separator: str = "-") -> Iterator[str]:
    """Names to try until one is free: `a`, `a-2`, `a-3` and so on."""
    yield stem
    yield from (f"{stem}{separator}{number}" for number in count(2))


def join(words: Iterable[str], last: str = "and") -> str:
    words = list(words)
    if len(words) > _LONGEST_LISTING:
        shown = _LONGEST_LISTING - 2
        words = [*words[:shown], f"{len(words) - shown} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def listing(values: Iterable[Value], last: str = "and") -> str:
    return join(map(quote, values), last)


def plural(number: float, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}{'es' if noun.endswith(('ch', 's', 'x')) else 's'}"


def subject(path: ValuePath, root: str) -> str:
    """What to call the value at a path: its field, or an item of the nearest one."""
    if not path:
        return root
    if isinstance(path[-1], str):
        return quote(path[-1])
    return f"an item of {subject(path[:-1], root)}"
