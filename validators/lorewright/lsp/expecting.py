"""What the schemas and the project file expect at a place in a sketch."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lorewright.lsp.asking import Question
from lorewright.project.files import PROJECT_FILE
from lorewright.project.kind import Kind
from lorewright.project.targets import Target
from lorewright.schema.checking import project_schema
from lorewright.schema.expecting import BySchema
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS, Union, union_of
from lorewright.values import Step, Value, ValuePath, is_within

_MOST_RECORDS = 1_000_000


class Schemas(BySchema):
    """The subschemas that may apply to one value."""

    @property
    def each(self) -> list[Subschema]:
        return self._applying

    def narrowed(self, value: Value) -> Schemas:
        if not isinstance(value, dict):
            return self
        tags = {name: value[name] for name in self._choosers if isinstance(value.get(name), str)}
        return Schemas(self._roots, tags)

    def under(self, step: Step) -> Schemas:
        parts = (each.for_child(step) or each.for_unevaluated(step) for each in self._applying)
        return Schemas(part for found in parts for part in found)

    def unions(self) -> Iterator[Union]:
        """Those whose branches a field tells apart."""
        for each in self._applying:
            for keyword in each.keywords.keys() & UNION_KEYWORDS:
                if (union := union_of(each, keyword)).tag:
                    yield union

    def description(self) -> str | None:
        """The field's own, before that of what it refers to."""
        found = (each.keywords.get("description") for each in (*self._roots[:1], *self._applying))
        return next((each for each in found if isinstance(each, str)), None)


@dataclass(eq=False)
class Slot:
    """A place in a record or, with no kind, in a whole file."""

    kind: Kind | None
    roots: list[Subschema]
    # The record or the document, and the path within it.
    top: Value
    path: ValuePath
    base: ValuePath = ()

    @cached_property
    def schemas(self) -> Schemas:
        """Narrowed by the tags of the maps above it, and not by its own."""
        schemas, value = Schemas(self.roots), self.top
        for step in self.path:
            schemas, value = schemas.narrowed(value).under(step), child_of(value, step)
        return schemas

    @property
    def value(self) -> Value:
        value = self.top
        for step in self.path:
            value = child_of(value, step)
        return value

    def inner(self, step: Step) -> Slot:
        """With a value in place, for selectors to find."""
        path = (*self.path, step)
        return Slot(self.kind, self.roots, _with(self.top, path, keeps=True), path, self.base)

    def outer(self) -> Slot:
        return Slot(self.kind, self.roots, self.top, self.path[:-1], self.base)

    def emptied(self) -> Slot:
        """As if nothing were written here, so that a tag does not rule out the other tags."""
        top = _with(self.top, self.path, keeps=False)
        return Slot(self.kind, self.roots, top, self.path, self.base)

    def targets(self, for_key: bool) -> list[Target]:
        """What the value here may name or, `for_key`, the keys of the map here."""
        if for_key:
            return [target for target in self._marks() if target.keys]
        found = [target for target in self._marks() if not target.at]
        slot = self
        # A mark on a list is about its items, or about one place of each pair in it.
        while slot.path and isinstance(slot.path[-1], int):
            slot = slot.outer()
            is_near = len(slot.path) + 1 == len(self.path)
            for target in slot._marks():
                is_listed = is_near and target.at in (None, 0)
                found += [target] if is_listed or target.at == self.path[-1] else []
        heredity = self.kind.heredity if self.kind else None
        if self.kind and heredity and slot.path == (heredity.parent,):
            found.append(Target(heredity.setting, self.kind.name, [self.kind.name]))
        return [target for target in found or self._namesakes() if not target.keys]

    def _namesakes(self) -> list[Target]:
        """A pack's shorthand has its references marked only in the form that it expands to."""
        kind = self.kind
        if not (kind and kind.from_pack and kind.from_pack.expand and self.schemas.each):
            return []
        own = {each.document for each in self.schemas.each}
        ending = ("properties", *self.path[-1:], "x-ref")
        return [
            target
            for target in kind.targets
            if target.setting.place.path[-3:] == ending
            and any(target.setting.place.source is each.written.place.source for each in own)
        ]

    def _marks(self) -> Iterator[Target]:
        holders = self.schemas.narrowed(self.value).each
        names = [s for each in holders for part in each.parts("propertyNames") for s in part.always]
        marked = {s.written["x-ref"].place for s in (*holders, *names) if "x-ref" in s.keywords}
        for target in self.kind.targets if self.kind else ():
            if target.selector is None:
                yield from [target] if target.setting.place in marked else ()
            elif any(path == self.path for path, _ in target.selector.find(self.top)):
                yield target


def slots_at(question: Question) -> list[Slot]:
    """One for each kind that has a record at the cursor, and for each schema of the whole file."""
    if question.sketch is None:
        return []
    document, path = question.sketch.document, question.sketch.cursor.path
    if question.name == PROJECT_FILE:
        return [Slot(None, [project_schema()], document, path)]
    slots = []
    for kind in question.kinds:
        for base, value in kind.records_in(document, _MOST_RECORDS):
            if is_within(path, base):
                own = kind_of(question, kind, value)
                slots.append(Slot(own, own.schemas, value, path[len(base) :], base))
        if len(path) == 1 and path[0] in kind.header:
            slots.append(Slot(kind, kind.schemas, document, path))
        if kind.file_schema:
            slots.append(Slot(None, [kind.file_schema], document, path))
    return slots


def kind_of(question: Question, claimant: Kind, record: Value) -> Kind:
    """Under `kindFrom`, a record says its kind."""
    if claimant.sorting is None or question.project.run is None:
        return claimant
    kinds, tag = question.project.run.content.project.kinds, claimant.sorting.tag_of(record) or ""
    return kinds.get(claimant.sorting.kinds.get(tag, tag), claimant)


def child_of(value: Value, step: Step) -> Value:
    if isinstance(value, list):
        return value[step] if isinstance(step, int) and step < len(value) else None
    return value.get(step) if isinstance(value, dict) else None


def _with(value: Value, path: ValuePath, keeps: bool) -> Value:
    """A copy that has the path. Nothing is at its end, unless it `keeps` what was."""
    if not path:
        return value if keeps else None
    step, inner = path[0], _with(child_of(value, path[0]), path[1:], keeps)
    if isinstance(step, int) and not isinstance(value, dict):
        items = value if isinstance(value, list) else []
        return [*items[:step], inner, *items[step + 1 :]]
    return {**(value if isinstance(value, dict) else {}), step: inner}
