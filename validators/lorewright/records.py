"""Records, and the references between them."""

from __future__ import annotations

from collections.abc import Callable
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

    def __getitem__(self, field: str) -> Value:
        return self.value[field]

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

    def _place(self, path: ValuePath, on_key: bool) -> Place:
        if self.written:
            path, is_key = self.written(path)
            on_key |= is_key
        if self.spans:
            return replace(self.spans(path), record=self, record_path=path)
        written = path if path and path[0] in self.from_header else self.base + path
        return Place(self.source, self.document, written, on_key, None, self, path)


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
