"""What the name under the cursor stands for, where that is defined, and what uses it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lorewright.content import Content, SlowPatternError
from lorewright.editing.rewriting import word
from lorewright.faults import Place
from lorewright.lsp.asking import Question
from lorewright.lsp.expecting import slots_at
from lorewright.project.targets import Target
from lorewright.reading.layout import Layout
from lorewright.reading.problems import Span
from lorewright.reading.source import Source
from lorewright.reading.text import line_end, line_start
from lorewright.records import Record, Reference
from lorewright.relations import Relations, records_by_id
from lorewright.values import as_id, as_list, children


class Part(NamedTuple):
    """Of a record. A `local` reference names it."""

    target: Target
    # Where its name is written.
    place: Place


@dataclass(frozen=True)
class Subject:
    """A record, a part of one, an asset file, or an id that the project's files do not define."""

    content: Content
    name: str
    noun: str
    # Where the cursor found it.
    span: Span
    record: Record | None = None
    part: Part | None = None
    file: str | None = None
    # Set when it was named by a field other than its id.
    field: str | None = None

    @property
    def definition(self) -> Place | None:
        if self.file:
            return Source(self.file, self.content.project.root / self.file).whole()
        return self.part.place if self.part else self.record.at() if self.record else None

    @cached_property
    def uses(self) -> list[Reference]:
        relations = self.content.once(Relations)
        if self.record and self.part:
            same = (each for each in relations.written_in(self.record) if each.name == self.name)
            named = [each for each in same if _part_named(self.record, each) == self.part.place]
            layout = self.record.source.layout()
            return [each for each in named if _is_written(each, layout)]
        if self.record:
            return relations.users(self.record)
        if self.file:
            return [each for each in self.content.every_reference() if each.to_file == self.file]
        return relations.users_of_id(self.noun, self.name)


def subject_at(question: Question) -> Subject | None:
    run, source = question.project.run, question.source
    if run is None or source is None:
        return None
    found = []
    if source.readable and source.text == question.text:
        found = list(_Finder(question, run.content, source).subjects())
    # A word may name both a record and its picture.
    found.sort(key=lambda each: each.record is None)
    return next(iter(found), None) or next(_guessed(question, run.content), None)


class _Finder:
    """Goes by the places that the run knows, and so through shorthand and other formats."""

    def __init__(self, question: Question, content: Content, source: Source) -> None:
        self._question, self._content, self._source = question, content, source
        text, offset = question.text, question.offset
        above = line_start(text, max(0, line_start(text, offset) - 2))
        self._nearby = text[above : line_end(text, offset)]

    def subjects(self) -> Iterator[Subject]:
        relations = self._content.once(Relations)
        for record in (each for each in relations.records if each.source is self._source):
            references: list[Reference] = []
            with suppress(SlowPatternError):
                references = relations.written_in(record)
            for reference in references:
                if self._may_be_here(reference.name):
                    yield from self._named_by(reference)
            if record.id and self._may_be_here(record.id):
                yield from self._own_id(record)
            targets = self._content.project.kinds[record.kind].targets
            for target in {tuple(s.text for s in t.local): t for t in targets if t.local}.values():
                for name, place in _parts(record, target):
                    if self._may_be_here(name) and (span := self._span(place, name)):
                        yield Subject(
                            self._content, name, target.noun, span, record, Part(target, place)
                        )

    def _own_id(self, record: Record) -> Iterator[Subject]:
        """An id that comes from the file's name is nowhere in it."""
        is_written = record.id_field or (record.base and isinstance(record.base[-1], str))
        if is_written and (span := self._span(record.at(), str(record.id))):
            yield Subject(self._content, str(record.id), record.kind, span, record)

    def _named_by(self, reference: Reference) -> Iterator[Subject]:
        span = self._span(reference.place, reference.name)
        if span is None or not reference.resolved:
            return
        subject = Subject(self._content, reference.name, reference.target.noun, span)
        if (named := reference.to_record) and not named.is_external:
            yield replace(subject, noun=named.kind, record=named, field=reference.target.field)
        elif reference.to_file:
            yield replace(subject, file=reference.to_file)
        elif part := _part_named(reference.record, reference):
            yield replace(subject, record=reference.record, part=Part(reference.target, part))
        else:
            kind = self._content.once(Relations).outside_kind(reference)
            yield replace(subject, noun=kind or subject.noun)

    def _may_be_here(self, name: str) -> bool:
        """Spares locating most of a large file. An escape can spell any name."""
        start = name.replace("/", " ").replace("'", " ").replace('"', " ").partition(" ")[0]
        return start in self._nearby or "\\" in self._nearby

    def _span(self, place: Place, name: str) -> Span | None:
        """Where the name is written, if the cursor is on it."""
        if place.source is not self._source:
            return None
        span, offset = place.span, self._question.offset
        if span is None:
            layout = self._question.project.locator.layout(self._source)
            found = layout.find(place.document, place.path)
            node = found and found.exact and (found.key if place.on_key else found.node)
            spans = [node.span, *node.repeats] if node and node.shape == "scalar" else []
            span = next((each for each in spans if each[0] <= offset <= each[1]), None)
        if span is None or not span[0] <= offset <= span[1] or span == (0, 0):
            return None
        words = [each.span() for each in word(name).finditer(self._source.text, *span)]
        touched = next((each for each in words if each[0] <= offset <= each[1]), None)
        return touched if touched or place.words or place.span else next(iter(words), span)


def _guessed(question: Question, content: Content) -> Iterator[Subject]:
    """In a file or a record that has errors."""
    cursor = question.sketch.cursor if question.sketch else None
    for slot in slots_at(question):
        assert cursor is not None
        targets = slot.targets(for_key=cursor.role == "key")
        targets += slot.inner(0).targets(False) if cursor.style.endswith("cell") else []
        for target in targets:
            name = cursor.word.removeprefix(target.prefix)
            for kind in target.kinds:
                index = content.index(kind, target.field) if target.field else None
                record = (index or records_by_id(content, kind)).get(name)
                if record and not target.local:
                    yield Subject(content, name, kind, cursor.span, record, field=target.field)


def _is_written(reference: Reference, layout: Layout) -> bool:
    """Shorthand may imply one, as when a line of a script leads on to the next."""
    place = reference.place
    if place.span:
        return bool(word(reference.name).search(place.source.text, *place.span))
    is_inherited = place.source is not reference.record.source
    found = layout.find(place.document, place.path)
    return is_inherited or bool(found and found.exact and found.node.shape == "scalar")


def _part_named(record: Record, reference: Reference) -> Place | None:
    parts = _parts(record, reference.target)
    return next((place for name, place in parts if name == reference.name), None)


def _parts(record: Record, target: Target) -> Iterator[tuple[str, Place]]:
    """Each of `local_names`, with where it is written."""
    for selector in target.local:
        for path, value in selector.find(record.value):
            if selector.ends_in_wildcard and isinstance(path[-1], str):
                yield path[-1], record.key_at(*path)
            elif isinstance(value, dict):
                yield from ((str(key), record.key_at(*path, key)) for key, _ in children(value))
            else:
                for index, name in enumerate(map(as_id, as_list(value))):
                    if name is not None:
                        yield name, record.at(*path, *[index] * isinstance(value, list))
