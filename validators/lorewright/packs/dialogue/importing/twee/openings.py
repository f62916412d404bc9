"""Finds where a story with no start can be opened."""

from collections.abc import Iterable, Mapping, Sequence

from lorewright.api import reachable


def openings(links: Mapping[str, Sequence[str]], reached_anyway: Iterable[str]) -> list[str]:
    """The passages that nothing links to, and the first of each loop that nothing leads into."""

    def onward(name: str) -> Sequence[str]:
        return links.get(name, ())

    anyway = reachable(reached_anyway, onward)
    reached = set(anyway)
    tried = [name for name in links if reachable([name], onward, reached)]
    # One that was tried later may lead to one that was tried earlier, but never the reverse.
    reached = set(anyway)
    return [name for name in reversed(tried) if reachable([name], onward, reached)][::-1]
