"""`inherit` settings that do nothing, where the records show what was meant."""

from collections.abc import Callable, Iterator, Sequence

from lorewright.content import Content
from lorewright.faults import Fault, Place
from lorewright.jsonpath import Selector
from lorewright.pipeline import near_misses
from lorewright.pipeline.near_misses import Miss
from lorewright.project.heredity import Heredity, Merge
from lorewright.project.kind import Kind
from lorewright.records import Record
from lorewright.suggest import choices_hint, did_you_mean, near
from lorewright.values import Value, as_id, as_list, value_at
from lorewright.wording import quote


def idle_settings(content: Content) -> Iterator[Fault]:
    # The kinds of one `kindFrom` entry share its setting, and any of them may be its user.
    sharing: dict[Place, tuple[Heredity, list[Kind]]] = {}
    for kind in content.project.kinds.values():
        if kind.heredity and kind.has_ids:
            sharing.setdefault(kind.heredity.setting.place, (kind.heredity, []))[1].append(kind)
    for heredity, kinds in sharing.values():
        shelves = [content.shelves[kind.name] for kind in kinds]
        records = [each for shelf in shelves for each in (*shelf.abstract.values(), *shelf.records)]
        if not any(shelf.in_doubt for shelf in shelves):
            maps = [record for record in records if type(record.value) is dict]
            for place, miss in _misses(heredity, kinds, maps):
                yield Fault(place, *miss, rule="idle-setting")


def _misses(
    heredity: Heredity, kinds: Sequence[Kind], records: Sequence[Record]
) -> Iterator[tuple[Place, Miss]]:
    setting = heredity.setting
    if not any(record.parents for record in records):
        ids = {record.id for record in records} - {None}

        def names_records(value: Value) -> bool:
            return not ids.isdisjoint(map(as_id, as_list(value)))

        if miss := _misspelt_field(heredity.parent, records, names_records):
            yield (setting["parent"] if type(setting.value) is dict else setting).place, miss
    is_idle = not any(record.is_abstract for record in records)
    if is_idle and (miss := _misspelt_field(heredity.abstract, records, _is_true)):
        yield setting["abstract"].place, miss
    spoken_for = {name for selector, _ in heredity.merges for name in selector.names}
    fields = near_misses.FieldNames(kinds, records)
    for selector, merge in heredity.merges:
        written = setting["merge"][selector.text]
        if any(selector.find(record.value) for record in records):
            if miss := _missing_key(selector, merge, records):
                yield written["by"].place, miss
            continue
        miss = fields.misspelling(selector.names, spoken_for, "record")
        deeper = (each for each, _, _ in near_misses.skipped_levels(selector, kinds, records))
        if miss := miss or next(deeper, None):
            yield written.key.place, miss


def _is_true(value: Value) -> bool:
    return value is True


def _misspelt_field(
    field: str | None, records: Sequence[Record], fits: Callable[[Value], bool]
) -> Miss | None:
    """`fits` says whether a value is one that the field would hold."""
    if field is None:
        return None
    names = {name for each in records for name in each.value}
    fitting = [
        name for name in near(field, sorted(names)) if any(fits(r.get(name)) for r in records)
    ]
    if not fitting or any(field in _as_written(record) for record in records):
        return None
    message = f"this does nothing, since no record has a field {quote(field)}"
    return Miss(message, did_you_mean(fitting))


def _as_written(record: Record) -> Value:
    """A merged record has lost its parent and its abstract mark."""
    if record.source.tables:
        return record.source.tables[record.document].nested
    return {} if record.spans else value_at(record.source.documents[record.document], record.base)


def _missing_key(selector: Selector, merge: Merge, records: Sequence[Record]) -> Miss | None:
    if merge.how != "by":
        return None
    lists = (v for record in records for _, v in selector.find(record.value) if type(v) is list)
    fields: set[str] = set()
    for item in (item for each in lists for item in each if type(item) is dict):
        if merge.field in item:
            return None
        fields.update(item)
    if not fields:
        return None
    message = f"no item at {quote(selector.text)} has a field {quote(merge.field)}, so none merge"
    return Miss(message, choices_hint(merge.field, sorted(fields), "fields"))
