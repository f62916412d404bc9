"""The parts of a declared rule: the steps that select values, and the forms that judge them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from lorewright.faults import Place
from lorewright.jsonpath import Selector
from lorewright.values import Value


class Gather(NamedTuple):
    """A step to other records: `follow`, `reach`, `usedBy` or `all`."""

    how: str
    kinds: Sequence[str]
    # For `usedBy`: where in those records the reference must be.
    within: Selector | None = None


class Find(NamedTuple):
    """A step to the maps, at any depth, that have these fields."""

    fields: dict[str, Value]


class Union(NamedTuple):
    branches: Sequence[Steps]


Steps: TypeAlias = Sequence[Selector | Gather | Find | Union]


def starts_at_all(steps: Steps) -> bool:
    """Whether the steps find the same from any record, and from none."""
    first = steps[0] if steps else None
    if isinstance(first, Union):
        return all(map(starts_at_all, first.branches))
    return isinstance(first, Gather) and first.how == "all"


class Bounds(NamedTuple):
    least: float | None = None
    most: float | None = None
    # The amount must be less than that of these steps.
    below: Steps | None = None


class Unique(NamedTuple):
    by: Sequence[Selector] = ()
    within_record: bool = False
    ignores_case: bool = False


class Exclusive(NamedTuple):
    # With none, a value belongs to the first record that selects it.
    claims: Steps = ()
    owns: Steps = ()


class Root(NamedTuple):
    """A record that a rule names by its id."""

    kinds: Sequence[str]
    id: str
    place: Place


class Reachable(NamedTuple):
    # One of these two says where the ways start.
    roots: Sequence[Root]
    start: Steps
    through: Steps


class Compare(NamedTuple):
    field: Steps
    # By the name of the comparison, such as `atMost`.
    others: dict[str, Steps]
    constants: dict[str, Value]
