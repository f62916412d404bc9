"""Matches the JSON Schemas that the folder already has to the kinds that they describe."""

import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import quote as escape_url

from lorewright.faults import ProjectError
from lorewright.inferring.drafts import Draft
from lorewright.inferring.likeness import sample
from lorewright.inferring.naming import first_few, words
from lorewright.inferring.sections import Layout
from lorewright.inferring.survey import Survey
from lorewright.project.settings import Setting
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS
from lorewright.values import as_list

_MAP_KEYWORDS = ("additionalProperties", "patternProperties")


def adopt_schemas(found: Survey, drafts: Sequence[Draft]) -> Iterator[str]:
    """Gives each draft the schema that fits it best. Yields notes on those that are not used."""
    loader = SchemaLoader(found.tree)
    roots: list[Subschema] = []
    unusable: list[str] = []
    for source in found.schemas:
        try:
            roots.append(loader.load(Setting(source.name, source.whole()), source.name))
        except ProjectError:
            unusable.append(source.name)
    if unusable:
        yield f"Did not use {first_few(unusable)}: not valid JSON Schema, or a `$ref` is broken"
    for draft in drafts:
        if not draft.usage or draft.inheritance or draft.layout in (Layout.ROWS, Layout.REST):
            continue
        names = {part: _field_names(part) for root in roots for part in _candidates(root, draft)}
        described = [each for each in names if _describes(each, names[each], draft)]
        merits = {each: _merit(each, names[each], draft) for each in described}
        if best := max(merits, key=merits.__getitem__, default=None):
            if merits[best][0]:
                draft.own_schema, draft.field_notes = _address(best), _notes(best)
            elif _is_named_for(best, draft):
                yield f"Did not use {_file(best)}: many records of {draft.name} fail it"


def _candidates(root: Subschema, draft: Draft) -> Iterator[Subschema]:
    """A schema may be of a record, of the whole file, or of many things at once."""
    yield _followed(root)
    # Then each record may have a definition of its own.
    names_records = draft.layout is Layout.MAP and root.fields.keys() & draft.keys
    for keyword in ("$defs", "definitions"):
        yield from map(_followed, () if names_records else root.parts(keyword))
    inside = [root]
    for step in draft.sections[0].path:
        inside = [part for each in inside for one in each.always for part in one.naming(step)]
    holders = ("items",) if draft.layout is Layout.LIST else _MAP_KEYWORDS
    for each in inside:
        if draft.layout is Layout.MAP and each.fields.keys() & draft.keys:
            continue  # Some of the records have a schema of their own.
        parts = [part for one in each.always for keyword in holders for part in one.parts(keyword)]
        yield from map(_followed, [each] if draft.layout is Layout.SINGLE else parts)


def _followed(schema: Subschema) -> Subschema:
    is_only_ref = not schema.keywords.keys() & {"properties", "allOf", "required"}
    return schema.ref if schema.ref and is_only_ref else schema


def _field_names(schema: Subschema) -> set[str]:
    branches = [b for each in schema.always for k in UNION_KEYWORDS for b in each.parts(k)]
    return set(schema.fields).union(*map(_field_names, branches))


def _describes(schema: Subschema, names: set[str], draft: Draft) -> bool:
    known = sum(share for name, share in draft.usage.items() if name in names)
    if _is_named_for(schema, draft):
        return known >= 0.5 * sum(draft.usage.values())
    used = len(names & draft.usage.keys())
    return known >= 0.9 * sum(draft.usage.values()) and used >= max(3, 0.25 * len(names))


def _is_named_for(schema: Subschema, draft: Draft) -> bool:
    stem = posixpath.basename(_file(schema))
    return set(words(draft.name)) <= set(words(f"{stem} {' '.join(map(str, schema.path))}"))


def _merit(schema: Subschema, names: set[str], draft: Draft) -> tuple[bool, bool, float, int]:
    values = sample(draft.values)
    failing = len(values)
    with suppress(ValueError):
        failing -= sum(map(schema.accepts, values))
    known = sum(share for name, share in draft.usage.items() if name in names)
    fits = failing < len(values) and failing <= max(1, 0.2 * len(values))
    return fits, _is_named_for(schema, draft), known, -len(schema.path)


def _file(schema: Subschema) -> str:
    return schema.document.written.place.source.name


def _address(schema: Subschema) -> str:
    if not schema.path:
        return _file(schema)
    return f"{escape_url(_file(schema))}#{schema.uri.partition('#')[2]}"


def _notes(root: Subschema) -> dict[str, list[str]]:
    """For each field, at any depth: its descriptions, and the texts among its examples."""
    notes: dict[str, list[str]] = {}
    pending = [(root, "")]
    seen = set(pending)
    for schema, field in pending:
        said = [schema.keywords.get("description"), *as_list(schema.keywords.get("examples"))]
        texts = [text for each in said for text in as_list(each) if isinstance(text, str)]
        notes.setdefault(field, []).extend(texts)
        for part in (*schema.nested(), *filter(None, [schema.ref])):
            is_field = part is not schema.ref and part.path[-2:-1] == ("properties",)
            inner = part, str(part.path[-1]) if is_field else field
            if inner not in seen:
                seen.add(inner)
                pending.append(inner)
    return notes
