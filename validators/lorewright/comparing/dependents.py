"""What depends on the records and files that changed."""

from dataclasses import dataclass, field

from lorewright.comparing.base import Base
from lorewright.comparing.records import RecordChanges, name_of
from lorewright.graphs import reachable
from lorewright.pipeline.run import Run
from lorewright.records import Record


@dataclass
class Dependents:
    # For each changed or removed record, those that name it now.
    users: dict[Record, list[Record]] = field(default_factory=dict)
    # For each asset file that differs, those that name it.
    assets: dict[str, list[Record]] = field(default_factory=dict)
    # Every unchanged record from which references lead to one of those, the nearest first.
    reached: list[Record] = field(default_factory=list)


def find_dependents(base: Base, head: Run, changes: RecordChanges) -> Dependents:
    found = Dependents()
    if base.run is None:
        return found
    old_files = {each.to_file for each in base.run.assets}
    kept = dict.fromkeys(e.to_file for e in head.assets if e.to_file and e.to_file in old_files)
    assets: dict[str, dict[Record, None]] = {
        name: {} for name in sorted(kept) if not base.copy.is_unchanged(name)
    }
    if not (changes.changed or changes.removed or assets):
        return found
    gone = {(each.kind, each.id): each for each in changes.removed}
    users: dict[Record, dict[Record, None]] = {}
    for reference in head.content.every_reference():
        record = reference.record
        lost = (gone.get((kind, reference.name)) for kind in reference.target.kinds)
        named = reference.to_record or (
            None if reference.resolved else next(filter(None, lost), None)
        )
        if named and named is not record:
            users.setdefault(named, {})[record] = None
        elif reference.to_file in assets:
            assets[reference.to_file][record] = None
    found.assets = {name: list(records) for name, records in assets.items()}
    touched = [*(each.after for each in changes.changed), *changes.removed]
    found.users = {each: list(users.get(each, ())) for each in touched}
    starts = [*touched, *(record for each in found.assets.values() for record in each)]
    reached = reachable(starts, lambda record: users.get(record, ()))
    listed = {*touched, *changes.added}
    found.reached = [each for each in reached if each not in listed]
    return found


def names_of(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(map(name_of, records)))
