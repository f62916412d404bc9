"""Writes JSONPath for the places of a shape."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from lorewright.inferring.shapes import Edge, Entries, Shape, Wild, every_shape

Steps = tuple[Edge, ...]
_PLAIN_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_ESCAPES = {ord("\\"): "\\\\", ord("'"): "\\'"} | {code: f"\\u{code:04x}" for code in range(32)}
_FIELD_NAMES = Shape(types=Counter([str]))
_MOST_SELECTORS = 3
_LONGEST_PATH = 12


def written_path(steps: Sequence[Edge], anywhere: bool = False) -> str:
    text = "".join(map(_written_step, steps))
    return f"$..{text.removeprefix('.')}" if anywhere else f"${text}"


def _written_step(step: Edge) -> str:
    if isinstance(step, Wild):
        return "" if step is Wild.KEY else step.value
    if isinstance(step, int):
        return f"[{step}]"
    return f".{step}" if _PLAIN_NAME.fullmatch(step) else f"['{step.translate(_ESCAPES)}']"


class Paths:
    """The ways from a record to each place in it."""

    def __init__(self, root: Shape) -> None:
        self._root = root
        self._parents: dict[Shape, list[tuple[Edge, Shape]]] = {root: []}
        self._children: dict[object, dict[Edge, list[Shape]]] = {}
        self._named: dict[Edge, set[Shape]] = {}
        for shape in every_shape(root):
            for step, child in shape.edges():
                self._parents.setdefault(child, []).append((step, shape))
                self._children.setdefault(shape, {}).setdefault(step, []).append(child)
                self._named.setdefault(step, set()).add(shape)
            if isinstance(shape.form, Entries):
                for key in shape.form.keys.words:
                    self._named.setdefault(key, set()).add(shape)

    def parent(self, shape: Shape) -> tuple[Edge, Shape] | None:
        return next(iter(self._parents[shape]), None)

    def shortest(self, shape: Shape) -> Steps:
        steps: Steps = ()
        while above := self.parent(shape):
            steps, shape = (above[0], *steps), above[1]
        return steps

    def selectors(self, shape: Shape, fits: Callable[[set[Shape]], bool]) -> list[str]:
        """A few that together match the shape, and only what `fits`. Empty if there are none."""
        loose: list[str] = []
        tails: set[tuple[Steps, Shape]] = {((), shape)}
        for _ in range(_LONGEST_PATH):
            tails = {longer for tail in tails for longer in self._lengthened(*tail)}
            ways = {(steps, start is not self._root) for steps, start in tails}
            ways -= {(steps, False) for steps, anywhere in ways if anywhere}
            if len(ways) > _MOST_SELECTORS:
                break
            is_rooted = not any(anywhere for _, anywhere in ways)
            is_named = all(not anywhere or isinstance(s[0], str) for s, anywhere in ways)
            if is_named and (is_rooted or not loose) and all(fits(self._match(*w)) for w in ways):
                found = sorted(written_path(*way) for way in ways)
                if is_rooted:
                    return loose if len(found) > len(loose) > 0 else found
                loose = found
            if is_rooted:
                break
        return loose

    def _lengthened(self, steps: Steps, start: Shape) -> Iterable[tuple[Steps, Shape]]:
        if start is self._root:
            return [(steps, start)]
        return [((step, *steps), parent) for step, parent in self._parents[start]]

    def _match(self, steps: Steps, anywhere: bool) -> set[Shape]:
        found = self._named[steps[0]] if anywhere else {self._root}
        for step in steps:
            found = {child for shape in found for child in self._step(shape, step)}
        return found

    def _step(self, shape: Shape, step: Edge) -> list[Shape]:
        children = self._children.get(shape, {})
        if step in (Wild.ITEM, Wild.VALUE):
            return [each for edge in children if edge is not Wild.KEY for each in children[edge]]
        if step is Wild.KEY:
            # Fields beside a map of ids would be taken for ids.
            return children.get(step, [_FIELD_NAMES] if shape.form else [])
        if isinstance(step, int):
            return children.get(step) or children.get(Wild.ITEM, [])
        if isinstance(shape.form, Entries) and step in shape.form.keys.words:
            return [shape.form.values]
        return children.get(step, [])
