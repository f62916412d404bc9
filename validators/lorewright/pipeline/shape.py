"""Checks each record against its schemas, and marks those that fail as unsound."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.project.kinds import Kind
from lorewright.records import Record
from lorewright.schema.checking import schema_faults
from lorewright.suggest import did_you_mean, near
from lorewright.values import as_id
from lorewright.wording import quote

if TYPE_CHECKING:
    from lorewright.incremental.kept import Kept


def shape(content: Content, kept: "Kept | None" = None) -> list[Fault]:
    faults: list[Fault] = []
    misshapen = kept.misshapen if kept else {}
    is_lenient = content.project.severities.get("schema", "error") != "error"
    for kind in content.project.kinds.values():
        checks = [schema.validator.is_valid for schema in kind.schemas]
        check_shape = kind.from_pack and kind.from_pack.check_shape
        expand = kind.from_pack and kind.from_pack.expand
        for record in content.shelves[kind.name].records:
            if record.is_settled:
                faults += misshapen.get(record, ())
                continue
            found: list[Fault] = []
            for is_valid in () if record.is_partial else checks:
                if not is_valid(record.value):
                    found = _schema_faults(kind, record)
                    break
            if record.id is None and kind.has_ids:
                found = _with_id_fault(kind, record, found)
            if record.is_partial and not found:
                continue
            if not found and kind.defaults:
                kind.defaults.fill(record.value)
            if not found and expand:
                found = list(expand(record))
            if not found and check_shape:
                found = list(check_shape(record))
            for fault in found:
                fault.rule = fault.rule or "schema"
                fault.fatal |= kind.from_pack is not None and fault.rule == "schema"
                # Where the project accepts misshapen records, its rules must still see them.
                record.sound &= is_lenient and not fault.fatal and not kind.from_pack
            if found:
                misshapen[record] = found
                faults += found
    return _without_inherited_gaps(faults)


def _without_inherited_gaps(faults: list[Fault]) -> list[Fault]:
    """A field that an ancestor lacks is one mistake, however many heirs lack it too."""
    gaps = {
        (fault.place.record, fault.place.record_path, fault.message)
        for fault in faults
        if fault.message.startswith("missing field")
    }

    def is_inherited(fault: Fault) -> bool:
        record, path = fault.place.record, fault.place.record_path
        if record is None or (record, path, fault.message) not in gaps:
            return False
        return any((link.to_record, path, fault.message) in gaps for link in record.lineage())

    return [fault for fault in faults if not is_inherited(fault)]


def _schema_faults(kind: Kind, record: Record) -> list[Fault]:
    for schema in kind.schemas:
        faults = schema_faults(
            schema,
            record.value,
            f"this {kind.name}",
            lambda path: record.at(*path) if path else record.whole(),
            has_cells=bool(record.source.tables),
        )
        if faults:
            return faults
    return []


def _with_id_fault(kind: Kind, record: Record, found: list[Fault]) -> list[Fault]:
    """A record with no id cannot be in the bundle, so its fault cannot be waived."""
    own = next(_id_faults(kind, record))
    field = quote(next(iter(kind.id_fields or ())))
    is_explained = any(
        fault.place.record_path == own.place.record_path
        or field in fault.message
        or (isinstance(fault.hint, str) and field in fault.hint and "did you mean" in fault.hint)
        for fault in found
    )
    return [replace(fault, fatal=True) for fault in (found if is_explained else [own, *found])]


def _id_faults(kind: Kind, record: Record) -> Iterator[Fault]:
    if not isinstance(record.value, dict):
        yield Fault(record.whole(), f"a {kind.name} must be a map, to hold its id")
    for field in kind.id_fields or ():
        if field not in record.value:
            message = f"this {kind.name} has no {quote(field)}, which is its id"
            for key in record.value:
                if "." not in field and near(key, [field]):
                    yield Fault(record.key_at(key), message, did_you_mean([field]))
            hint = f"add {quote(field)}"
            if record.source.tables and field in record.source.tables[record.document].nested:
                hint = "fill in the cell, or delete the row if it is no record"
            elif "." in field:
                hint = "the kind's `id` must be a field at the top of the record"
            elif not record.base and all(type(each) is dict for each in record.value.values()):
                hint += "; if each key here is a record, give the kind `records: $.*` and no `id`"
            yield Fault(record.missing(field), message, hint)
        elif not as_id(record[field]):
            message = (
                f"an id is text or a whole number, and not empty: found {quote(record[field])}"
            )
            hint = "put it in quotes if it is text"
            if type(record[field]) is list:
                hint = "a record has one id: write one for each, which may inherit from the first"
            yield Fault(record.at(field), message, hint)
