"""The fields of a new record, from its kind's schema, its references and its other records."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lorewright.content import Content
from lorewright.editing.placing import home_of
from lorewright.editing.sampling import Sampler, parts_for
from lorewright.editing.spelling import WHOLE_NUMBER
from lorewright.faults import RefusalError
from lorewright.pipeline.expand import ID_SEPARATOR
from lorewright.project.kind import Kind
from lorewright.project.targets import Target
from lorewright.records import Record
from lorewright.report.terminal import printable
from lorewright.schema.unions import allowed_values
from lorewright.values import Value, ValuePath, copy_value, path_of, value_at
from lorewright.wording import join, listing, quote

_RECORDS_CONSULTED = 50
_RECORDS_COPIED = 2
_COMMENT_WIDTH = 90


@dataclass(frozen=True)
class Sketch:
    value: Value
    heading: str
    notes: dict[str, str]
    # Fields that it may have, each with a value to start from. They are shown in comments.
    optional: dict[str, Value]

    def lines(self, write: Callable[[str, Value], str]) -> Iterator[str]:
        """For a format whose comments start with `#`. `write` gives one field."""
        yield from _comment(self.heading)
        for name, value in self.value.items():
            yield from _comment(self.notes.get(name, ""))
            yield from write(name, value).splitlines()
        yield from ["# It may also have:"] if self.optional else ()
        for name, value in self.optional.items():
            first, *rest = write(name, value).splitlines()
            note = f"  # {printable(self.notes[name])}" if self.notes.get(name) else ""
            yield from (f"# {line}" for line in (first + note, *rest))


def _comment(text: str) -> list[str]:
    return [f"# {printable(line)}" for line in textwrap.wrap(text, _COMMENT_WIDTH)]


def sketches(content: Content, kind: Kind, name: str) -> Iterator[Sketch]:
    """The plainest first. A project's rules may ask for more, so copies of real records follow."""
    drafter = _Drafter(content, kind, name)
    if kind.schemas or not drafter.others:
        yield drafter.sketch(drafter.from_schema(), f"A new {kind.name}. Change its values.")
    else:
        yield drafter.sketch(drafter.from_others(), f"A new {kind.name}, with the usual fields.")
    for other in islice(drafter.others, _RECORDS_COPIED):
        heading = f"A new {kind.name}, copied from {quote(other.id or other.file)}."
        yield drafter.sketch(drafter.from_record(other), heading)


class _Drafter:
    def __init__(self, content: Content, kind: Kind, name: str) -> None:
        self._content, self._kind, self._name = content, kind, name
        usable = [each for each in content.records(kind.name) if not each.spans]
        self.others = usable[::-1][:_RECORDS_CONSULTED]

    def from_schema(self) -> Value:
        value = self._sample(()) if self._kind.schemas else {}
        return self._linked({} if value is None else value)

    def from_others(self) -> Value:
        latest = self.others[0].value
        if not all(type(each.value) is dict for each in self.others):
            return copy_value(latest)
        usual = [field for field in latest if all(field in each.value for each in self.others)]
        return self._linked({field: self._usual(field) for field in usual})

    def from_record(self, other: Record) -> Value:
        written = value_at(other.source.documents[other.document], other.base)
        return copy_value(other.value if other.source.tables else written)

    def sketch(self, value: Value, heading: str) -> Sketch:
        if type(value) is not dict:
            return Sketch(value, heading, {}, {})
        own = self._identity()
        # What a file's header gives is not the record's to say.
        given = {*own, *(self.others[0].from_header if self.others else ())}
        value = own | {field: each for field, each in value.items() if field not in given}
        schemas = [each for schema in self._kind.schemas for each in schema.always]
        known = [field for schema in schemas for field in schema.fields]
        known += (
            [] if schemas else [f for e in self.others if type(e.value) is dict for f in e.value]
        )
        optional = {
            field: self._sample((field,)) for field in dict.fromkeys(known) if field not in value
        }
        full = self._linked(copy_value(value) | optional)
        notes = {field: self._note(field, full) for field in full if field not in own}
        return Sketch(value, heading, notes, {field: full[field] for field in optional})

    def _identity(self) -> dict[str, Value]:
        fields = self._kind.id_fields or ()
        parts = self._name.split(ID_SEPARATOR, len(fields) - 1) if fields else []
        if len(parts) < len(fields) or not all(parts):
            form = quote(ID_SEPARATOR.join(fields))
            raise RefusalError(
                f"a {self._kind.name}'s id is its {listing(fields)}: write it as {form}"
            )
        own = {field: self._typed(field, part) for field, part in zip(fields, parts, strict=True)}
        home = home_of(self._content.project.kinds, self._kind)
        if home.sorting and home.sorting.tag_field not in home.header:
            field = home.sorting.tag_field
            return {field: [*self._seen((field,)), *self._kind.tags][0]} | own
        return own

    def _typed(self, field: str, text: str) -> str | int:
        is_refused = not all(each.accepts(text) for each in parts_for(self._kind.schemas, field))
        is_usual = any(type(each) is int for each in self._seen((field,)))
        return int(text) if WHOLE_NUMBER.fullmatch(text) and (is_refused or is_usual) else text

    def _sample(self, path: ValuePath) -> Value:
        schemas = parts_for(self._kind.schemas, path[0]) if path else self._kind.schemas
        return Sampler(self._name, self._seen).sample(schemas, path)

    def _usual(self, field: str) -> Value:
        """Text that differs from record to record is a name of some sort, so it is not copied."""
        seen = self._seen((field,))
        is_own = all(type(each) is str for each in seen) and len(set(seen)) == len(seen) > 1
        return self._name if is_own else [] if type(seen[0]) is list else copy_value(seen[0])

    def _seen(self, path: ValuePath) -> list[Value]:
        found = []
        for other in self.others if path else ():
            try:
                found.append(copy_value(value_at(other.value, path)))
            except (LookupError, TypeError):
                continue
        return found

    def _marked(self, value: Value) -> Iterator[tuple[Target, Value, ValuePath]]:
        for finder in self._kind.finders:
            for targets, found, trail in finder.find(value):
                yield from ((target, found, path_of(trail)) for target in targets if trail)

    def _linked(self, value: Value) -> Value:
        """Each reference names something that exists, where anything does."""
        for target, found, path in list(self._marked(value)):
            holder = value_at(value, path[:-1])
            names = self._names(target)
            if target.pattern or not names or (target.optional and target.assets):
                continue
            if target.keys and type(found) is dict:
                holder[path[-1]] = dict(zip(map(str, names), found.values(), strict=False))
            elif type(found) is list and all(type(each) is str for each in found):
                holder[path[-1]] = list(names[: len(found)])
            elif type(found) in (str, int) and found not in (*names, *target.none):
                seen = [each for each in self._seen(path) if each in (*names, *target.none)]
                holder[path[-1]] = (seen or names)[0]
        return value

    def _names(self, target: Target) -> Sequence[Value]:
        content = self._content
        names = content.assets.names(target)
        for kind in target.kinds:
            names += [*content.index(kind, target.field), *sorted(content.shelves[kind].ids)]
        names = [target.prefix + name for name in dict.fromkeys(names)]
        return [int(n) if WHOLE_NUMBER.fullmatch(n) else n for n in names] or target.none

    def _note(self, field: str, full: Value) -> str:
        schemas = parts_for(self._kind.schemas, field)
        parts = [str(text) for each in schemas if (text := each.lookup("description"))][:1]
        for choices in filter(None, map(allowed_values, schemas)):
            parts += [f"One of {listing(choices, 'or')}."] if len(choices) > 1 else []
        probe = full | {field: full[field] or [self._name]} if full[field] == [] else full
        nouns = {target.noun: None for target, _, path in self._marked(probe) if path[0] == field}
        if nouns and not parts:
            parts.append(f"Names: {join(nouns, 'or')}.")
        return " ".join(" ".join(parts).split())
