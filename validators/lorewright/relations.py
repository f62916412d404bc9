"""What uses each record, and what it uses: for `refs`, `rename` and an editor."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import cached_property

from lorewright.content import Content
from lorewright.faults import RefusalError
from lorewright.records import Record, Reference
from lorewright.suggest import choices_hint, did_you_mean, near
from lorewright.wording import listing, quote, with_hint


def records_by_id(content: Content, kind: str) -> Mapping[str, Record]:
    """Those that the project's own files define, sound or not, and abstract or not."""
    shelf = content.shelves[kind]
    return ChainMap(shelf.abstract, shelf.by_id) if shelf.abstract else shelf.by_id


def known_kind(content: Content, kind: str) -> str:
    if kind not in content.shelves:
        hint = choices_hint(kind, content.shelves, "kinds") or "see `kinds` in the project file"
        raise RefusalError(f"unknown kind {quote(kind)}: {hint}")
    return kind


def kinds_meant(content: Content, name: str) -> list[str]:
    """An entry with `kindFrom` stands for all of its kinds."""
    kind = content.project.kinds[known_kind(content, name)]
    return kind.sorting.kind_names if kind.sorting and not kind.tags else [name]


def kind_and_id(content: Content, label: str) -> tuple[str, str]:
    """From `kind:id`, or from the id alone where only one kind has it. Raises RefusalError."""
    ids = {
        kind: {*shelf.ids, *records_by_id(content, kind)} for kind, shelf in content.shelves.items()
    }
    kind, colon, name = label.partition(":")
    meant = kinds_meant(content, kind) if colon and kind in ids else []
    found = [(each, name) for each in meant if name in ids[each]]
    found = found or [(each, label) for each in ids if label in ids[each]]
    if len(found) == 1:
        return found[0]
    if found:
        raise RefusalError(f"say which: {listing(map(':'.join, found), 'or')}")
    if colon:
        known = (each for one in kinds_meant(content, kind) for each in ids[one])
        hint = did_you_mean(near(name, sorted(known)))
        problem = f"there is no {kind} {quote(name)}"
    else:
        hint = did_you_mean(near(label, sorted(set().union(*ids.values()))))
        problem = f"no record has the id {quote(label)}"
    if not hint and any(shelf.in_doubt for shelf in content.shelves.values()):
        hint = "it may be in a file that `lorewright validate` cannot read"
    raise RefusalError(with_hint(problem, hint))


class Relations:
    """Get it with `content.once(Relations)`. It takes in records that have errors, too."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.records = [
            record
            for shelf in content.shelves.values()
            for record in (*shelf.records, *shelf.abstract.values())
        ]

    def written_in(self, record: Record) -> list[Reference]:
        """With its parents, and with what it inherits."""
        references = self._content.references(record)
        return [*record.parents, *references] if record.parents else references

    def uses(self, record: Record) -> list[Reference]:
        """What it names, but for its own parts."""
        return [
            each
            for each in self.written_in(record)
            if each.to_record or each.to_file or self._is_outside(each) or _is_dangling(each)
        ]

    def users(self, record: Record) -> list[Reference]:
        return self._users.get(record, [])

    def users_of_id(self, kind: str, name: str) -> list[Reference]:
        """For an id that has no record here, such as a built-in one."""
        references = (each for record in self.records for each in self.written_in(record))
        return [r for r in references if r.name == name and self.outside_kind(r) == kind]

    def outside_kind(self, reference: Reference) -> str | None:
        if reference.to_record or not reference.resolved:
            return None
        shelves = self._content.shelves
        return next((k for k in reference.target.kinds if reference.name in shelves[k].ids), None)

    def nameable_kinds(self) -> list[str]:
        """Those that some declared reference can name. The rest are where a game starts from."""
        kinds = self._content.project.kinds.values()
        targets = (
            each for kind in kinds if not self._only_mentions(kind.name) for each in kind.targets
        )
        named = {name for target in targets for name in target.kinds}
        named |= {kind.name for kind in kinds if kind.heredity}
        return [name for name in self._content.shelves if name in named]

    def unused(self, kind: str) -> Iterator[Record]:
        """The records that no other names."""
        for record in records_by_id(self._content, kind).values():
            users = (each.record for each in self.users(record) if each.record is not record)
            if not any(user.kind == kind or not self._only_mentions(user.kind) for user in users):
                yield record

    def _is_outside(self, reference: Reference) -> bool:
        return self.outside_kind(reference) is not None

    def _only_mentions(self, kind: str) -> bool:
        """A guide that links to a card does not put it in the game."""
        declared = self._content.project.kinds[kind].from_pack
        return bool(declared and declared.open_refs)

    @cached_property
    def _users(self) -> dict[Record, list[Reference]]:
        found: dict[Record, list[Reference]] = {}
        for record in self.records:
            for reference in self.written_in(record):
                if reference.to_record:
                    found.setdefault(reference.to_record, []).append(reference)
        return found


def _is_dangling(reference: Reference) -> bool:
    target = reference.target
    return not (reference.resolved or target.optional) and bool(target.kinds or target.assets)
