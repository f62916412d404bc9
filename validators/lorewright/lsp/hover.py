"""A field's description, or a summary of what a name stands for."""

import json
from collections.abc import Iterator

from lsprotocol import types

from lorewright.content import Content
from lorewright.links import Links
from lorewright.lsp.asking import Question
from lorewright.lsp.expecting import Schemas, Slot, slots_at
from lorewright.lsp.markup import Markup
from lorewright.lsp.sketching import Cursor
from lorewright.lsp.subjects import Subject, subject_at
from lorewright.records import Record
from lorewright.values import Value, value_at
from lorewright.wording import clipped, join, listing, quote

_MOST_LINES = 14
_WIDEST_LINE = 160


def hover(question: Question, markup: Markup) -> types.Hover | None:
    if subject := subject_at(question):
        note = markup.note(_title(subject), lines=_summary(subject))
        return types.Hover(note, question.positions.range(subject.span))
    cursor = question.sketch.cursor if question.sketch else None
    for slot in slots_at(question):
        if cursor and cursor.word and (found := _described(slot, cursor)):
            return types.Hover(markup.note(*found), question.positions.range(cursor.span))
    return None


def _title(subject: Subject) -> str:
    name = subject.record.id if subject.record and subject.field else subject.name
    title = f"{subject.noun} {quote(name or subject.name)}"
    if definition := subject.definition:
        return f"{title}, in `{definition.source.name}`"
    return f"{title}, which is defined outside this project's files"


def _summary(subject: Subject) -> list[str]:
    record, part = subject.record, subject.part
    if record is None:
        return []
    if part is None:
        return _packs_summary(subject.content, record) or _fields(record.value)
    parts = subject.content.once(Links).parts(record, part.target)
    return _fields(value_at(record.value, parts[subject.name]))


def _packs_summary(content: Content, record: Record) -> list[str]:
    declared = content.project.kinds[record.kind].from_pack
    if declared and declared.summary and record.sound:
        return list(declared.summary(content, record))
    return []


def _fields(value: Value) -> list[str]:
    if not isinstance(value, dict):
        return [_short(value)]
    lines = [f"{name}: {_short(each)}" for name, each in value.items() if each not in ([], {})]
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"and {more} more"] if more > 1 else lines


def _short(value: Value) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return clipped(" ".join(text[: 4 * _WIDEST_LINE].split()), _WIDEST_LINE)


def _described(slot: Slot, cursor: Cursor) -> tuple[str, str] | None:
    if cursor.role == "key":
        slot = slot.inner(cursor.word)
    name = next((step for step in reversed(slot.path) if isinstance(step, str)), None)
    if name is None:
        return None
    for union in slot.outer().schemas.unions() if cursor.role != "key" else ():
        if union.tag == slot.path[-1] and cursor.word in union.by_tag:
            branch = union.by_tag[cursor.word][0]
            fields = [each for each in branch.fields if each != union.tag]
            words = [branch.lookup("description"), f"It takes {listing(fields)}." * bool(fields)]
            return f"{name} {quote(cursor.word)}", "\n\n".join(filter(None, words))
    schemas = slot.emptied().schemas
    words = [schemas.description(), *_facts(slot, schemas)]
    if not any(words) and not schemas.types:
        return None
    sorts = f": {join(sorted(schemas.types), 'or')}" if schemas.types else ""
    return f"{quote(name)}{sorts}", "\n\n".join(filter(None, words))


def _facts(slot: Slot, schemas: Schemas) -> Iterator[str]:
    targets = slot.targets(for_key=False) or slot.inner(0).targets(for_key=False)
    if nouns := dict.fromkeys(target.noun for target in targets):
        yield f"It names: {join(nouns, 'or')}."
    if options := list({json.dumps(each): each for each in schemas.options}.values()):
        yield f"It is {listing(options, 'or')}."
    if defaults := [s.keywords["default"] for s in schemas.each if "default" in s.keywords]:
        yield f"By default, {quote(defaults[0])}."
