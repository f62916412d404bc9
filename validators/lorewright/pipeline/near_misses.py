"""Why a selector matches nothing. It may just be unused so far, so only evidence counts."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lorewright.graphs import reachable
from lorewright.jsonpath import Selector
from lorewright.project.kind import Kind
from lorewright.records import Record
from lorewright.suggest import did_you_mean, near
from lorewright.values import Value, ValuePath, walk
from lorewright.wording import quote

# Enough records to show the usual field names, at a cost that does not grow.
RECORDS_SAMPLED = 200
_VALUES_SAMPLED = 10_000
_PLAIN_NAME = re.compile(r"[^\W\d][\w-]*")


class Miss(NamedTuple):
    message: str
    hint: str | None


def sampled_names(records: Sequence[Record]) -> set[str]:
    walks = (islice(walk(record.value), _VALUES_SAMPLED) for record in records[:RECORDS_SAMPLED])
    steps = (path[-1] for each in walks for path, _ in each if path)
    return {step for step in steps if isinstance(step, str)}


def column_names(records: Iterable[Record]) -> set[str]:
    """A column declares its field, even while all of its cells are empty."""
    tables = {each.source.tables[each.document] for each in records if each.source.tables}
    return {step for table in tables for column in table.columns for step in column.path}


def declared_names(kinds: Iterable[Kind]) -> set[str]:
    """The fields that their schemas name, at any depth."""
    roots = (schema for kind in kinds for schema in kind.schemas)
    schemas = reachable(roots, lambda each: (*each.nested(), *filter(None, [each.ref])))
    return {name for each in schemas for name in each.keywords.get("properties") or ()}


class FieldNames:
    def __init__(self, kinds: Sequence[Kind], records: Sequence[Record]) -> None:
        self._kinds, self._records = kinds, records

    @cached_property
    def _usual(self) -> set[str]:
        by_kind: dict[str, list[Record]] = {}
        for record in self._records:
            by_kind.setdefault(record.kind, []).append(record)
        return column_names(self._records).union(*map(sampled_names, by_kind.values()))

    def misspelling(self, names: list[str], spoken_for: Collection[str], noun: str) -> Miss | None:
        """The first name that no record has or may have, and that is nearly a real field."""
        for name in (each for each in names if each not in self._usual):
            meant = near(name, sorted(self._usual.difference(spoken_for)))
            is_suspect = meant and name not in declared_names(self._kinds)
            if is_suspect and not _is_written(name, self._records):
                return no_such_field(noun, name, meant)
        return None


def no_such_field(noun: str, name: str, meant: list[str]) -> Miss:
    message = f"this matches nothing, since no {noun} has a field {quote(name)}"
    return Miss(message, did_you_mean(meant))


def _is_written(name: str, records: Sequence[Record]) -> bool:
    values = (value for record in records for _, value in walk(record.value))
    return any(type(value) is dict and name in value for value in values)


def skipped_levels(
    selector: Selector, kinds: Sequence[Kind], records: Sequence[Record]
) -> Iterator[tuple[Miss, Record, ValuePath]]:
    """Each value that the selector would match with one more `*`."""
    segments = selector.segments or []
    if not selector.names or any(each.descends for each in segments):
        return
    written = [_as_text(each.step) for each in segments]
    is_declared = any(segments[0].step in each.fields for kind in kinds for each in kind.schemas)
    for depth in range(is_declared, len(segments)):
        deeper = Selector("".join(["$", *written[:depth], "[*]", *written[depth:]]))
        for record in records[:RECORDS_SAMPLED]:
            if depth or _holds_records(record):
                for path, _ in deeper.find(record.value):
                    hint = f"did you mean {quote(deeper.text)}?"
                    hint = hint if depth else _each_as_a_record(kinds, record)
                    message = "this matches nothing, but would match one level further in"
                    yield Miss(message, hint), record, path


def _holds_records(record: Record) -> bool:
    """Whether it looks like a map of records by id, taken for one record."""
    if type(record.value) is not dict or record.id_field:
        return False
    values: list[Value] = list(record.value.values())
    return sum(type(each) is dict for each in values) * 2 > len(values)


def _each_as_a_record(kinds: Sequence[Kind], record: Record) -> str:
    kind = next(each for each in kinds if each.name == record.kind)
    now = (kind.sorted_from or kind).records
    wanted = f"{now.text if now else '$'}.*"
    return (
        f"a whole map in {record.file} is read as one {kind.name}:"
        f" if each of its entries is one, give the kind `records: {wanted}`"
    )


def _as_text(step: str | int | None) -> str:
    if isinstance(step, str):
        return f".{step}" if _PLAIN_NAME.fullmatch(step) else f"['{step}']"
    return "[*]" if step is None else f"[{step}]"
