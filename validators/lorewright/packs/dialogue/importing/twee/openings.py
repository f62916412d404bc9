"""Finds where a story with no start can be opened."""

from collections.abc import Iterable, Mapping, Sequence


def openings(links: Mapping[str, Sequence[str]], reached_anyway: Iterable[str]) -> list[str]:
    """The passages that nothing links to, and the first of each loop that nothing leads into."""
    given = list(reached_anyway)
    reached = _spread(links, given, set())
    tried = [name for name in links if name not in reached and _spread(links, [name], reached)]
    # One that was tried later may lead to one that was tried earlier, but never the reverse.
    reached = _spread(links, given, set())
    needed = [n for n in reversed(tried) if n not in reached and _spread(links, [n], reached)]
    return needed[::-1]


def _spread(links: Mapping[str, Sequence[str]], starts: list[str], reached: set[str]) -> set[str]:
    pending = list(starts)
    while pending:
        if (name := pending.pop()) in links and name not in reached:
            reached.add(name)
            pending += links[name]
    return reached
