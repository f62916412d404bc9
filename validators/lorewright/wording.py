"""Small pieces of English that messages share."""

import json
from collections.abc import Iterable

from lorewright.values import Value, ValuePath

_LONGEST_QUOTE = 80
_LONGEST_LISTING = 12


def quote(value: Value) -> str:
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 3] + "..."
    return f"`{text}`"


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


def plural(count: float, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('ch', 's', 'x')) else 's'}"


def subject(path: ValuePath, root: str) -> str:
    """What to call the value at a path: its field, or an item of the nearest one."""
    if not path:
        return root
    if isinstance(path[-1], str):
        return quote(path[-1])
    return f"an item of {subject(path[:-1], root)}"
