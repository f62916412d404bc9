"""References that are declared, but that would silently check nothing."""

from collections.abc import Iterator

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.jsonpath import Selector
from lorewright.pipeline.near_misses import (
    FieldNames,
    Miss,
    column_names,
    declared_names,
    sampled_names,
    skipped_levels,
)
from lorewright.project.kinds import Kind
from lorewright.project.targets import Target
from lorewright.records import Record
from lorewright.suggest import choices_hint, did_you_mean, near
from lorewright.values import children, path_of
from lorewright.wording import quote

_RULE = "unchecked-reference"


def wrongly_shaped(content: Content, record: Record) -> Iterator[Fault]:
    for target, value, trail in content.marked_values(record):
        # `..name` takes every field of that name, whatever it holds.
        if target.selector is None or ".." in target.selector.text or value in (None, [], {}):
            continue
        path = path_of(trail)
        if target.keys and not isinstance(value, dict):
            message = f"the keys here should each name a {target.noun}, but this is not a map"
            yield Fault(record.at(*path), message, "write it as `{name: value}`", rule=_RULE)
        elif not target.keys and (target.at is None or isinstance(value, dict)):
            items = [((*path, index), item) for index, item in children(value)]
            for where, item in items if isinstance(value, list) else [(path, value)]:
                if isinstance(item, dict | list):
                    shape = "map" if isinstance(item, dict) else "list"
                    message = f"this should name a {target.noun}, but it is a {shape}"
                    hint = "write the id alone, or give the kind a schema that allows this"
                    yield Fault(record.at(*where), message, hint, rule=_RULE)


def misspelt_selectors(content: Content, kind: Kind, used: set[Target]) -> Iterator[Fault]:
    """One that matches nothing may just be unused so far, unless the records show otherwise."""
    idle = [(each, each.selector) for each in kind.targets if each.selector and each not in used]
    if kind.sorted_from:
        idle = [pair for pair in idle if pair[0] not in kind.sorted_from.targets]
    if not idle:
        return
    names = kind.sorting.kind_names if kind.sorting else [kind.name]
    holders = [content.project.kinds[name] for name in names]
    records = [record for name in names for record in content.shelves[name].records]
    parents = {each.heredity.parent for each in (kind, *holders) if each.heredity}
    spoken_for = {name for each in kind.targets if each.selector for name in each.selector.names}
    fields = FieldNames(holders, records)
    for target, selector in (pair for pair in idle if parents.isdisjoint(pair[1].names)):
        unchecked = (
            miss
            for miss, record, path in skipped_levels(selector, holders, records)
            if all(path_of(trail) != path for _, _, trail in content.marked_values(record))
        )
        miss = fields.misspelling(selector.names, spoken_for, kind.name) or next(unchecked, None)
        is_read = not any(content.shelves[name].in_doubt for name in names)
        if miss := miss or (_impossible(selector, holders, records) if is_read else None):
            yield Fault(target.setting.key.place, *miss, rule=_RULE)


def _impossible(selector: Selector, kinds: list[Kind], records: list[Record]) -> Miss | None:
    """A table's header lists every field that its records can have, and so may a schema."""
    first = selector.segments[0] if selector.segments else None
    if not records or not first or first.descends or not isinstance(first.step, str):
        return None
    name = first.step
    if any(kind.from_pack or kind.external for kind in kinds) or name in declared_names(kinds):
        return None
    if all(_forbids(kind, name) for kind in kinds):
        known = sorted(declared_names(kinds))
        message = f"this can match nothing, since the schema allows no field {quote(name)}"
        return Miss(message, choices_hint(name, known, "fields"))
    if all(record.source.tables for record in records) and name not in column_names(records):
        message = f"this matches nothing, since there is no column {quote(name)}"
        return Miss(message, choices_hint(name, sorted(column_names(records)), "columns"))
    return None


def _forbids(kind: Kind, name: str) -> bool:
    applied = (each for schema in kind.schemas for each in schema.always)
    return any(part.raw is False for each in applied for part in each.for_child(name))


def refuse_misspelt_field(content: Content, target: Target) -> None:
    """Raises ProjectError, in place of a fault at every use."""
    if target.field is None or any(content.index(kind, target.field) for kind in target.kinds):
        return
    fields = {
        name for kind in target.kinds for name in sampled_names(content.shelves[kind].records)
    }
    if meant := near(target.field, sorted(fields)):
        message = f"no {target.noun} has a field {quote(target.field)}"
        raise target.setting["field"].error(message, did_you_mean(meant))
