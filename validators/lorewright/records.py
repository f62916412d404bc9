"""Records, and the references between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lorewright.faults import Place
from lorewright.values import Step, Value, ValuePath

if TYPE_CHECKING:
    from lorewright.project.targets import Target
    from lorewright.reading.source import Source


@dataclass(eq=False, slots=True)
class Record:
    """One thing of a kind. `record["cost"]` reads a field, and `record.at("cost")` blames it."""

    kind: str
    id: str | None
    value: Value
    source: Source
    document: int
    base: ValuePath
    id_field: str | None = None
    # Fields that were written once, at the top of the document, for all of its records.
    from_header: tuple[str, ...] = ()
    # False once it has failed its schema. Rules never see such a record.
    sound: bool = True
    # For expanded shorthand: the path that was written, and whether its key is what is meant.
    written: Callable[[ValuePath], tuple[ValuePath, bool]] | None = None
    # For a record made from another format: the text that a path came from.
    spans: Callable[[ValuePath], Place] | None = None
    parents: Sequence[Reference] = ()
    # For a record that inherits: who wrote the value at a path, and at which path of theirs.
    origin: Callable[[ValuePath], tuple[Record, ValuePath]] | None = None
    is_abstract: bool = False
    # It comes from an external bundle, and has no place in the project's files.
    is_external: bool = False
    # Some of it could not be read or inherited, which has been reported. Its schema is not asked.
    is_partial: bool = False
    # An earlier run expanded it and checked its shape. See `incremental/kept.py`.
    is_settled: bool = False

    def __getitem__(self, field: str) -> Value:
        return self.value[field]

    def __contains__(self, field: object) -> bool:
        return isinstance(self.value, dict) and field in self.value

    def __iter__(self) -> Iterator[str]:
        return iter(self.value if isinstance(self.value, dict) else ())

    def get(self, field: str, default: Value = None) -> Value:
        return self.value.get(field, default)

    @property
    def label(self) -> str | None:
        return None if self.id is None else f"{self.kind}:{self.id}"

    @property
    def file(self) -> str:
        return self.source.name

    def at(self, *path: Step) -> Place:
        """The value at a path. With no path, where the record is named."""
        if not path and self.id_field:
            return self._place((self.id_field,), on_key=False)
        return self._place(path, on_key=not path)

    def key_at(self, *path: Step) -> Place:
        """The name of the field at a path, rather than its value."""
        return self._place(path, on_key=True)

    def whole(self) -> Place:
        return self._place((), on_key=False)

    def missing(self, field: str) -> Place:
        """Where an absent field belongs: in a table its cell or the header, or else the record."""
        return self.at(field) if self.source.tables else self.whole()

    def writer(self, path: ValuePath) -> tuple[Record, ValuePath]:
        """The record that wrote the value at a path, which may be an ancestor, and its path."""
        return self.origin(path) if self.origin else (self, path)

    def _place(self, path: ValuePath, on_key: bool) -> Place:
        if self.written:
            path, is_key = self.written(path)
            on_key |= is_key
        if self.spans:
            return replace(self.spans(path), record=self, record_path=path)
        writer, own = self.writer(path)
        if writer.is_external:
            return replace(self._link_to(writer).place, record=self, record_path=path)
        if writer.spans:
            return replace(writer.spans(own), record=self, record_path=path)
        written = own if own and own[0] in writer.from_header else writer.base + own
        return Place(writer.source, writer.document, written, on_key, None, self, path)

    def lineage(self) -> Iterator[Reference]:
        """Its links to its parents, then theirs, and so on."""
        links, seen = list(self.parents), {self}
        for link in links:
            yield link
            if link.to_record and link.to_record not in seen:
                seen.add(link.to_record)
                links += link.to_record.parents

    def _link_to(self, ancestor: Record) -> Reference:
        return next(link for link in self.lineage() if link.to_record is ancestor)


@dataclass(frozen=True, slots=True)
class Reference:
    """A value that names a record, a part of its own record, or an asset file."""

    record: Record
    path: ValuePath
    name: str
    target: Target
    # False when nothing has that name.
    resolved: bool
    to_record: Record | None = None
    to_file: str | None = None

    @property
    def place(self) -> Place:
        place = self.record.key_at(*self.path) if self.target.keys else self.record.at(*self.path)
        return replace(place, words=self.name) if self.target.pattern else place
