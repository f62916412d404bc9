"""A kind as it is being worked out."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from lorewright.inferring.likeness import maps_among, usage
from lorewright.inferring.sections import Layout, Section
from lorewright.inferring.shapes import Shape
from lorewright.reading.source import Source
from lorewright.values import Value, as_id


@dataclass
class Inheritance:
    parent: str
    abstract: str | None
    # Lists whose items are merged, each with the field that pairs them.
    merged_by: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False)
class Draft:
    name: str
    sections: list[Section]
    # Records as they were written, with nothing inherited.
    values: list[Value]
    # The field that holds the id. With none, and `has_ids`, it is the key or the file's stem.
    id_field: str | None = None
    has_ids: bool = False
    # Why it has that id, or none.
    id_note: str = ""
    # Fields that are named for the id of another kind.
    foreign_keys: set[str] = field(default_factory=set)
    inheritance: Inheritance | None = None
    builtin: list[str] = field(default_factory=list)

    # For mixed records: the field that sorts them, on the draft that claims their files...
    kind_from: str | None = None
    # ...and that draft, with the values of the field, on each of their kinds.
    mixed_in: Draft | None = None
    tags: list[str] = field(default_factory=list)
    # For records inside another kind's: that kind, and the selector from the document's top.
    inside: Draft | None = None
    inner_selector: str | None = None

    shape: Shape = field(default_factory=Shape)
    # The folder's own schema that fits, as a `$ref`, and what it says of each field.
    own_schema: str | None = None
    field_notes: dict[str, list[str]] = field(default_factory=dict)
    # Files that do not parse, and seem to be of this kind.
    broken: list[Source] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, sections: list[Section]) -> Draft:
        return cls(name, sections, [value for each in sections for value in each.values])

    @property
    def layout(self) -> Layout:
        layouts = {each.layout for each in self.sections}
        return layouts.pop() if len(layouts) == 1 else Layout.LIST

    @property
    def selector(self) -> str | None:
        return self.inner_selector or next((each.selector for each in self.sections), None)

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys([*(each.source for each in self.sections), *self.broken]))

    @cached_property
    def keys(self) -> list[str]:
        """The id that each record has by its key or its file's stem, if each has one."""
        keys = [key for each in self.sections for key in each.keys]
        return keys if len(keys) == len(self.values) and not self.mixed_in else []

    def distinctness(self, name: str) -> float:
        """The share of a field's values that are unlike the others in their file.

        Two editions of a game, or a game and its mod, use the same ids in different files.
        """
        are_lists = self.layout is not Layout.FILE and not self.mixed_in
        groups = [each.values for each in self.sections] if are_lists else [self.values]
        ids = [[i for each in maps_among(g) if (i := as_id(each.get(name)))] for g in groups]
        return sum(len(set(each)) for each in ids) / max(1, sum(map(len, ids)))

    @cached_property
    def usage(self) -> dict[str, float]:
        return usage(self.values)
