"""Records whose references were all good, and need no other look until a name changes hands."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from lorewright.content import Content
from lorewright.project.targets import Target
from lorewright.records import Record, Reference
from lorewright.values import as_list


class Clearance(NamedTuple):
    names: tuple[str, ...]
    targets: frozenset[Target]
    assets: Sequence[Reference]


class Linked:
    def __init__(self) -> None:
        self.cleared: dict[Record, Clearance] = {}
        self._references: dict[Record, list[Reference]] = {}
        # For each kind and field, who had each name in the last run.
        self._holders: dict[tuple[str, str | None], dict[str, Record]] | None = None
        # Most records use the same few targets, so they share one set.
        self._target_sets: dict[frozenset[Target], frozenset[Target]] = {}

    def begin(self, content: Content) -> None:
        """Comes once the records have their shape. Hands `content` the references that hold."""
        targets = (each for kind in content.project.kinds.values() for each in kind.targets)
        wanted = {(kind, target.field) for target in targets for kind in target.kinds}
        # Indexing such a field casts doubt on its kind, and must do so when a cold run would.
        if any(field and _lacks(content, kind, field) for kind, field in wanted):
            self.cleared, self._references, self._holders = {}, {}, None
            return
        if self._holders is None:
            self.cleared = {}
        before, self._holders = self._holders or {}, {each: content.index(*each) for each in wanted}
        moved: set[str] = set()
        lost: set[str] = set()
        for key, now in self._holders.items():
            if (was := before.get(key, now)) != now:
                moved.update(name for name, record in now.items() if was.get(name) is not record)
                lost |= was.keys() - now.keys()
        moved |= lost
        touched = [r for r, each in self.cleared.items() if not moved.isdisjoint(each.names)]
        for record in touched:
            self._references.pop(record, None)
            if not lost.isdisjoint(self.cleared[record].names):
                del self.cleared[record]
        kept = self._references
        self._references = {record: kept[record] for record in kept if record in self.cleared}
        content.share_references(self._references)

    def clear(self, content: Content, record: Record, references: list[Reference] | None) -> None:
        """`references` is None where each marked value was a name, or a list of names."""
        marked = list(content.marked_values(record))
        names: Iterable[str] = (str(name) for _, value, _ in marked for name in as_list(value))
        if references is not None:
            names = (reference.name for reference in references)
        targets = frozenset(target for target, _, _ in marked)
        assets = tuple(each for each in references or () if each.to_file and not record.is_abstract)
        self.cleared[record] = Clearance(
            tuple(names), self._target_sets.setdefault(targets, targets), assets
        )

    def drop(self, record: Record) -> None:
        self.cleared.pop(record, None)

    def keep_only(self, settled: Collection[Record]) -> None:
        for record in self.cleared.keys() - settled:
            del self.cleared[record]


def _lacks(content: Content, kind: str, field: str) -> bool:
    unsound = (record.value for record in content.shelves[kind].records if not record.sound)
    return any(not isinstance(value, dict) or value.get(field) is None for value in unsound)
