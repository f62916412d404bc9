"""Regular expressions from a project, which are measured before any library sees them."""

import re
from functools import lru_cache

from lorewright import limits
from lorewright.pacing import Stopwatch
from lorewright.values import Value

_COUNT = r"\{\s*+(?P<least>\d[\d\s]*+)?(?:,\s*+(?P<most>\d[\d\s]*+)?)?\}"
_TOKEN = rf"(?s){_COUNT}|\\[pPxuN]\{{[\w= -]*+\}}|\\.|\[\^?+\]?+(?:[^\]\\]|\\.)*+\]?|."
# A comment may hold a bracket that would mislead the count.
_MAY_HAVE_COMMENTS = r"\(\?(?:#|[\w-]*x)"
_MOST_DIGITS = 9

TOO_LARGE = (
    f"this regular expression has more than {limits.PATTERN_STEPS:,} steps once its counts are"
    f" multiplied out, or more than {limits.NESTING} groups in one another"
)


class PatternTooLargeError(ValueError):
    pass


@lru_cache(maxsize=1_024)
def steps_in(pattern: str) -> int:
    """Its length, with each `{n}` written out, as the libraries do when they compile it.

    Raises PatternTooLargeError.
    """
    if len(pattern) > limits.PATTERN_STEPS:
        raise PatternTooLargeError(TOO_LARGE)
    counts_all = bool(re.search(_MAY_HAVE_COMMENTS, pattern))
    opened: list[int] = []
    steps = last = 0
    for token in re.finditer(rf"(?s){_COUNT}|." if counts_all else _TOKEN, pattern):
        if count := "".join((token["most"] or token["least"] or "").split()):
            last = steps if counts_all else last
            more = last * (max(1, int(count[:_MOST_DIGITS])) - 1)
            steps, last = steps + more, last + more
        elif token[0] == "(":
            opened.append(steps)
        elif token[0] == ")" and opened:
            last = steps - opened.pop()
        else:
            steps, last = steps + 1, 1
        if steps > limits.PATTERN_STEPS or len(opened) > limits.NESTING:
            raise PatternTooLargeError(TOO_LARGE)
    return steps


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Value:
    """Raises ValueError. Unlike those of `re`, these can give up on a match that takes too long."""
    import regex

    steps_in(pattern)
    try:
        return regex.compile(pattern, cache_pattern=False)
    except (regex.error, RecursionError, OverflowError, LookupError) as error:
        raise ValueError(f"this is not a regular expression: {error}") from None


def find_all(pattern: Value, text: str) -> list[str]:
    """Raises TimeoutError."""
    with Stopwatch(text, 0) as stopwatch:
        return list(within_time(pattern.findall, text, stopwatch))


def within_time(match: Value, text: str, stopwatch: Stopwatch) -> Value:
    """Calls a method of a compiled pattern. Raises TimeoutError."""
    try:
        return match(text, timeout=stopwatch.left() + len(text) * limits.SECONDS_PER_CHARACTER)
    except MemoryError:
        raise TimeoutError from None
