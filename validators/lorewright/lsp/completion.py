"""Fields, tags such as effect kinds, listed values and ids."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lsprotocol import types

from lorewright.content import Content, local_names
from lorewright.editing.spelling import TOML_BARE_KEY, WHOLE_NUMBER
from lorewright.lsp.asking import Question
from lorewright.lsp.expecting import Slot, child_of, kind_of, slots_at
from lorewright.lsp.markup import Markup
from lorewright.lsp.project_words import project_words
from lorewright.lsp.sketching import Cursor
from lorewright.pipeline.expand import id_from
from lorewright.project.files import PROJECT_FILE
from lorewright.project.kind import Kind
from lorewright.project.targets import Target
from lorewright.reading.problems import Span
from lorewright.reading.text import line_start
from lorewright.records import Record
from lorewright.report.terminal import printable
from lorewright.values import Value
from lorewright.writing.yaml_quoting import may_be_plain

# With more, the list is narrowed here, and the editor asks again at the next letter.
_MOST_OFFERED = 500
_RECORDS_SAMPLED = 200
_OPEN_LINK = re.compile(r"\[\[(?:([\w-]+):[ \t]*)?([^\[\]]*)$")
_BARE_ID = re.compile(r"(?<![\w-])[A-Z][A-Z0-9]*-[\w.-]*$")
_Sort = types.CompletionItemKind


class Offer(NamedTuple):
    value: Value
    sort: types.CompletionItemKind
    detail: str | None = None
    description: str | None = None
    is_key: bool = False
    # What is inserted is a map, with the value under this field.
    under: str | None = None

    @property
    def label(self) -> str:
        return self.value if isinstance(self.value, str) else json.dumps(self.value)


def complete(question: Question, markup: Markup) -> types.CompletionList:
    cursor = question.sketch.cursor if question.sketch else None
    if cursor:
        span = cursor.span
        offers = [each for slot in slots_at(question) for each in _offers(question, slot, cursor)]
    else:
        span, offers = _in_prose(question)
    unique = list({each.label: each for each in reversed(offers)}.values())[::-1]
    is_long = len(unique) > _MOST_OFFERED
    if is_long:
        typed = question.text[span[0] : question.offset].lstrip("\"'").casefold()
        unique = [each for each in unique if typed in each.label.casefold()]
        unique.sort(key=lambda each: not each.label.casefold().startswith(typed))
    replaced, opener = question.positions.range(span), question.text[span[0] : span[1]][:1]
    items = [
        types.CompletionItem(
            printable(each.label),
            kind=each.sort,
            detail=each.detail,
            documentation=markup.described(each.description),
            sort_text=f"{position:04}",
            filter_text=opener + each.label if opener in ('"', "'") else each.label,
            text_edit=types.TextEdit(replaced, _written(question, cursor, each)),
        )
        for position, each in enumerate(unique[:_MOST_OFFERED])
    ]
    return types.CompletionList(is_incomplete=is_long, items=items)


def _offers(question: Question, slot: Slot, cursor: Cursor) -> Iterator[Offer]:
    if cursor.role != "value":
        taken = set(slot.value) - {cursor.word} if isinstance(slot.value, dict) else set()
        keys = [*_fields(question, slot), *_names(question, slot, for_key=True)]
        keys += _shorthand_keys(question, slot)
        yield from (each._replace(is_key=True) for each in keys if each.label not in taken)
    if cursor.role != "key":
        yield from _values(question, slot.emptied())
    if cursor.role == "value" and cursor.style.endswith("cell"):
        yield from _values(question, slot.inner(0))
    elif cursor.role == "value":
        for union in slot.schemas.unions():
            for tag, branches in union.by_tag.items():
                description = branches[0].lookup("description")
                yield Offer(tag, _Sort.EnumMember, union.tag, description, under=union.tag)


def _fields(question: Question, slot: Slot) -> Iterator[Offer]:
    """Those that are required come first. A tag that is still to be written comes alone."""
    kind, schemas = slot.kind, slot.schemas.narrowed(slot.value)
    names = [name for each in schemas.each for name in each.fields]
    required = [name for each in schemas.each for name in each.keywords.get("required", ())]
    is_cell = question.format in ("csv", "tsv")
    for union in () if is_cell else schemas.unions():
        if child_of(slot.value, str(union.tag)) is None and len(union.by_tag) > 2:
            own = {name for branch in union.branches for name in branch.fields} - {union.tag}
            shared = set.intersection(*(set(branch.fields) for branch in union.branches))
            names = [name for name in names if name not in own - shared]
    # Only a ban by name counts: what one closed branch of a union lacks, another may take.
    banned = {n for each in schemas.each for n, field in each.fields.items() if field.raw is False}
    names = [name for name in names if name not in banned]
    if kind and not slot.path:
        settings = [kind.sorting.tag_field if kind.sorting else None, *(kind.id_fields or ())]
        required += filter(None, settings)
        settings += [kind.heredity.parent, kind.heredity.abstract] if kind.heredity else []
        names += filter(None, settings)
    if kind and not any(each.fields for each in schemas.each):
        names += _fields_in_use(question, kind, slot)
    for name in sorted(dict.fromkeys(names), key=lambda name: name not in required):
        detail = "required" if name in required else None
        yield Offer(name, _Sort.Field, detail, schemas.under(name).description())


def _shorthand_keys(question: Question, slot: Slot) -> Iterator[Offer]:
    """A pack's `x-key-for` names a field whose value may be written as a key: `SPEAKER: text`."""
    for each in slot.schemas.narrowed(slot.value).each:
        field = each.keywords.get("x-key-for")
        if isinstance(field, str) and child_of(slot.value, field) is None:
            yield from _names(question, slot.inner(field), for_key=False)


def _fields_in_use(question: Question, kind: Kind, slot: Slot) -> Iterator[str]:
    """With no schema to say, those that other records have here, and those that `refs` names."""
    assert question.project.run is not None
    records = question.project.run.content.shelves[kind.name].records[:_RECORDS_SAMPLED]
    values = [record.value for record in (*question.sound_records[:_RECORDS_SAMPLED], *records)]
    for step in slot.path:
        if isinstance(step, int):
            values = [item for value in values if isinstance(value, list) for item in value]
        else:
            values = [child_of(value, step) for value in values]
    yield from (name for value in values if isinstance(value, dict) for name in value)
    for target in () if slot.path else kind.targets:
        for first in ((target.selector and target.selector.segments) or ())[:1]:
            yield from [first.step] if isinstance(first.step, str) and not first.descends else ()


def _values(question: Question, slot: Slot) -> Iterator[Offer]:
    for union in slot.outer().schemas.unions() if slot.path else ():
        for tag, branches in union.by_tag.items() if union.tag == slot.path[-1] else ():
            yield Offer(tag, _Sort.EnumMember, description=branches[0].lookup("description"))
    for sorting in filter(None, (kind.sorting for kind in question.kinds)):
        if slot.kind and slot.path == (sorting.tag_field,):
            yield from (Offer(tag, _Sort.Class, "kind") for tag in sorting.kinds)
    options = [each for each in slot.schemas.options if not isinstance(each, dict | list)]
    options += [True, False] if "boolean" in slot.schemas.types else []
    yield from (Offer(each, _Sort.EnumMember) for each in options)
    yield from _names(question, slot, for_key=False)
    for each in slot.schemas.each:
        examples = each.keywords.get("examples")
        for example in examples if isinstance(examples, list) else ():
            if not isinstance(example, dict | list):
                yield Offer(example, _Sort.Value, "example")


def _names(question: Question, slot: Slot, for_key: bool) -> Iterator[Offer]:
    if question.name == PROJECT_FILE:
        for word in project_words(question, slot, for_key):
            yield Offer(word.name, _Sort.Reference, word.noun, word.description)
    run, kind = question.project.run, slot.kind
    if run is None or kind is None:
        return
    takes_numbers = not for_key and "string" not in slot.schemas.types
    takes_abstract = kind.heredity is not None and slot.path[:1] == (kind.heredity.parent,)
    for target in slot.targets(for_key):
        found = list(_local_names(question, slot, target))
        found += [(name, target.noun) for name in run.content.assets.names(target)]
        for each in target.kinds:
            names = _ids(question, run.content, each, target.field, takes_abstract)
            found += [(name, each) for name in names]
        for name, detail in found:
            text = target.prefix + name
            is_number = takes_numbers and WHOLE_NUMBER.fullmatch(text)
            # A pattern's names stand within other text, which cannot be made up.
            if target.pattern is None or target.pattern.findall(text, timeout=1) == [name]:
                sort = _Sort.File if target.assets else _Sort.Reference
                yield Offer(int(text) if is_number else text, sort, detail)
        yield from (Offer(each, _Sort.Keyword) for each in target.none if each)


def _local_names(question: Question, slot: Slot, target: Target) -> Iterator[tuple[str, str]]:
    if not target.local or question.source is None:
        return
    typed = Record("", None, slot.top, question.source, 0, slot.base)
    # A pack may expand what is written. Of the names in that, some are made up.
    earlier = (each for each in question.sound_records if each.base == slot.base and each.written)
    expanded = [name for each in earlier for name in local_names(each, target)]
    for name in (*local_names(typed, target), *(n for n in expanded if n in question.text)):
        yield name, target.noun


def _ids(
    question: Question, content: Content, kind: str, field: str | None, takes_abstract: bool
) -> Iterable[str]:
    shelf = content.shelves[kind]
    names = [*content.index(kind, field), *(shelf.abstract if takes_abstract else ())]
    names += [*content.project.kinds[kind].builtin, *sorted(content.external_names(kind, field))]
    if field is None and not (question.source and question.source.readable):
        names += _ids_in_this_file(question, kind)
    return names


def _ids_in_this_file(question: Question, kind: str) -> Iterator[str]:
    """While it does not parse, the project has none of them."""
    yield from (str(each.id) for each in question.sound_records if each.kind == kind and each.id)
    for claimant in question.kinds if question.sketch else ():
        assert question.sketch is not None
        for base, value in claimant.records_in(question.sketch.document, _MOST_OFFERED):
            own = kind_of(question, claimant, value)
            if own.name == kind and own.id_fields and isinstance(value, dict):
                yield from filter(None, [id_from(value, own.id_fields)])
            elif own.name == kind and own.id_fields is None:
                yield from (key for key in base[-1:] if isinstance(key, str))


def _in_prose(question: Question) -> tuple[Span, list[Offer]]:
    """A guide's `[[kind:id]]`, and its bare ids such as `REQ-1`."""
    run, offset = question.project.run, question.offset
    if run is None or not any(k.from_pack and k.from_pack.open_refs for k in question.kinds):
        return (offset, offset), []
    before = question.text[max(line_start(question.text, offset), offset - 300) : offset]
    shelves = {name: shelf for name, shelf in run.content.shelves.items() if shelf.ids}
    ids = [(name, kind) for kind, shelf in shelves.items() for name in sorted(shelf.ids)]
    offers = [Offer(name, _Sort.Reference, kind) for name, kind in ids]
    if link := _OPEN_LINK.search(before):
        rest = re.match(r"[^\[\]\r\n]*(?=\]\])|", question.text[offset : offset + 300])
        span = offset - len(link[2]), offset + (rest.end() if rest else 0)
        if link[1]:
            return span, [each for each in offers if each.detail == link[1]]
        labelled = (each._replace(value=f"{each.detail}:{each.value}") for each in offers)
        return span, list(labelled)
    if bare := _BARE_ID.search(before):
        fitting = (each for each in offers if each.label.startswith(bare[0]))
        return (offset - len(bare[0]), offset), list(islice(fitting, _MOST_OFFERED + 1))
    return (offset, offset), []


def _written(question: Question, cursor: Cursor | None, offer: Offer) -> str:
    if cursor is None or cursor.style == "bare":
        return offer.label
    if cursor.style.endswith("cell"):
        escaped = offer.label.replace('"', '""')
        is_safe = cursor.style == "quoted-cell" or not re.search(r'[",;\t]', offer.label)
        return escaped if is_safe else f'"{escaped}"'
    format, start = question.format, cursor.span[0]
    colon = " = " if format == "toml" else ": "
    is_quoted = question.text.startswith(('"', "'"), *cursor.span)
    text = _scalar(offer.value, None if is_quoted else format, offer.is_key)
    if offer.under:
        text = (
            f"{{{_scalar(offer.under, format, True)}{colon}{_scalar(offer.value, format, False)}}}"
        )
    if offer.is_key and cursor.style != "name":
        text += colon
    return " " * (format == "yaml" and question.text[start - 1 : start] in (":", "-")) + text


def _scalar(value: Value, format: str | None, is_key: bool) -> str:
    is_bare = isinstance(value, str) and (
        may_be_plain(value)
        if format == "yaml"
        else format == "toml" and is_key and TOML_BARE_KEY.fullmatch(value)
    )
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False)
