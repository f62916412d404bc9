"""What a kind's records hold, place by place. Schemas and references are both read from this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TypeAlias

from lorewright.values import Value


class Wild(Enum):
    """Steps that are not one field's name or one place's number."""

    ITEM = "[*]"
    VALUE = ".*"
    KEY = "keys"


Edge: TypeAlias = str | int | Wild


@dataclass(eq=False)
class Shape:
    """All the values found at one place."""

    # The nearest field at or above it, and the one above that.
    name: str = ""
    outer_name: str = ""
    types: Counter[type] = field(default_factory=Counter)
    texts: list[str] = field(default_factory=list)
    # For each text, the position of its record.
    owners: list[int] = field(default_factory=list)
    numbers: Counter[int] = field(default_factory=Counter)
    flags: set[bool] = field(default_factory=set)
    # Lists have either items that are all alike, or places that each mean something.
    items: Shape | None = None
    places: list[Shape] = field(default_factory=list)
    lists: list[tuple[list[Value], int]] = field(default_factory=list)
    form: Form | None = None
    # All that it may hold, where another kind says what that is, and that kind's name.
    spellings: list[str] = field(default_factory=list)
    spelt_from: str = ""

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(self.texts)

    @property
    def has_scalars(self) -> bool:
        return any(each in self.types for each in (str, int, float, bool))

    def edges(self) -> Iterator[tuple[Edge, Shape]]:
        if self.items:
            yield Wild.ITEM, self.items
        yield from enumerate(self.places)
        if self.form:
            yield from self.form.edges()


@dataclass(eq=False)
class Fields:
    """Maps whose keys are the names of fields."""

    maps: list[dict[str, Value]] = field(default_factory=list)
    fields: dict[str, Shape] = field(default_factory=dict)

    def edges(self) -> Iterator[tuple[Edge, Shape]]:
        yield from self.fields.items()


@dataclass(eq=False)
class Entries:
    """Maps whose keys are data."""

    keys: Shape
    values: Shape

    def edges(self) -> Iterator[tuple[Edge, Shape]]:
        yield Wild.KEY, self.keys
        yield Wild.VALUE, self.values


@dataclass(eq=False)
class Tagged:
    """Maps whose fields depend on the value of one of them."""

    tag: str
    tags: Shape
    branches: dict[str, Fields] = field(default_factory=dict)
    untagged: Fields = field(default_factory=Fields)

    def edges(self) -> Iterator[tuple[Edge, Shape]]:
        yield self.tag, self.tags
        for branch in (*self.branches.values(), self.untagged):
            yield from branch.edges()


# Several places share one form when they hold the same sort of map, as they do in a tree.
Form: TypeAlias = Fields | Entries | Tagged


def every_shape(root: Shape) -> list[Shape]:
    found = [root]
    seen: set[object] = set()
    for shape in found:
        found += [shape.items] if shape.items else shape.places
        if shape.form and shape.form not in seen:
            seen.add(shape.form)
            found += [child for _, child in shape.form.edges()]
    return found
