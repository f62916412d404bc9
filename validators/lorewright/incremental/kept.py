"""What earlier runs worked out. A stage takes from it what still holds, and adds what it does."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.incremental.linking import Linked
from lorewright.incremental.packs import PackFaults
from lorewright.incremental.verdicts import Verdicts
from lorewright.pipeline.inherit import Estates
from lorewright.reading.layout import Layout
from lorewright.reading.source import Source
from lorewright.records import Record


@dataclass(eq=False)
class FileRecords:
    # By the kind that claims the file. A document that has faults of its own is never here.
    by_claim: dict[tuple[str, int], list[Record]] = field(default_factory=dict)
    # What is said of the parts that are no records.
    leftovers: list[Fault] | None = None


class Kept:
    """A record is `settled` once a whole run has gone over it, and until it is dropped.

    No stage changes a settled record, so an earlier run stays true to its own files.
    """

    def __init__(self, unkept_kinds: Collection[str]) -> None:
        self._unkept_kinds = unkept_kinds
        self._pending: list[Record] = []
        self.files: dict[Source, FileRecords] = {}
        self.misshapen: dict[Record, list[Fault]] = {}
        self.estates = Estates()
        self.change_project()
        self._settled: set[Record] = set()
        self._heirs: dict[Record, set[Record]] = {}
        self._layouts: dict[Source, Layout] = {}
        self._earlier_layouts: dict[Source, Layout] = {}

    def change_project(self) -> None:
        """Drops what knows the old project's own objects, or which files it had."""
        self.linked = Linked()
        self.verdicts = Verdicts()
        self.pack_faults = PackFaults()

    def records(self, source: Source, kind: str, document: int) -> list[Record] | None:
        """Those that a kind takes from a document, if all are still good."""
        file = self.files.get(source)
        records = file.by_claim.get((kind, document)) if file else None
        return records if records is not None and self._settled.issuperset(records) else None

    def take(self, source: Source, kind: str, document: int, fresh: list[Record]) -> list[Record]:
        """Each record that is still good stands in for its new twin."""
        claims = self.files.setdefault(source, FileRecords()).by_claim
        pairs = zip(claims.get((kind, document), fresh), fresh, strict=True)
        claims[kind, document] = [old if old in self._settled else new for old, new in pairs]
        self._pending += claims[kind, document]
        return claims[kind, document]

    def leftovers(self, source: Source, faults: Iterable[Fault]) -> list[Fault]:
        """`faults` is gone through only the first time."""
        file = self.files.get(source) or self.files.setdefault(source, FileRecords())
        if file.leftovers is None:
            file.leftovers = list(faults)
        return file.leftovers

    def layout(self, source: Source) -> Layout:
        if source not in self._layouts:
            self._layouts[source] = self._earlier_layouts.get(source) or source.layout()
        return self._layouts[source]

    def begin(self, sources: Collection[Source]) -> None:
        """Drops whatever came from any other file, and all that inherits from it."""
        self._earlier_layouts, self._layouts = self._layouts, {}
        gone = [self.files.pop(source) for source in self.files.keys() - sources]
        dropped = [record for file in gone for each in file.by_claim.values() for record in each]
        for record in dropped:
            dropped += self._heirs.pop(record, ())
            self._settled.discard(record)
            self.linked.drop(record)
            for link in record.parents:
                if link.to_record in self._heirs:
                    self._heirs[link.to_record].discard(record)

    def holds_for(self, content: Content) -> bool:
        """False in the rare cases where a change elsewhere alters a record that was kept."""
        kinds = [kind.name for kind in content.project.kinds.values() if kind.heredity]
        duplicates = (record for kind in kinds for record in content.shelves[kind].duplicates)
        is_overspent = self.estates.allowance.is_spent and bool(self._settled)
        return not is_overspent and self._settled.isdisjoint(duplicates)

    def finish(self, content: Content) -> None:
        """Settles the run's new records, but for those that must be made again each time."""
        kinds = content.project.kinds
        unfit = {each for shelf in content.shelves.values() for each in shelf.duplicates}
        fresh = {
            record: None
            for record in self._pending
            if not (record.is_settled or record.is_partial or record in unfit)
            and record.kind not in self._unkept_kinds
            and (record.id is not None or not kinds[record.kind].has_ids)
        }
        # A parent comes before its heirs in `merged`.
        in_order = [*(each for each in self.estates.merged if each in fresh), *fresh]
        for record in in_order:
            if all(link.to_record in self._settled for link in record.parents):
                record.is_settled = True
                self._settled.add(record)
                for parent in filter(None, (link.to_record for link in record.parents)):
                    self._heirs.setdefault(parent, set()).add(record)
        self._pending, self._earlier_layouts = [], {}
        self.estates.keep_only(self._settled)
        self.linked.keep_only(self._settled)
        self.verdicts.keep_only(self._settled)
        for record in self.misshapen.keys() - self._settled:
            del self.misshapen[record]
