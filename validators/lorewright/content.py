"""Everything that a project's files hold, with the index of references. Rules read this."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, cast

from lorewright import patterns
from lorewright.assets import Assets
from lorewright.pairs import places_in_pairs
from lorewright.project.loading import Project
from lorewright.project.targets import Target
from lorewright.records import Record, Reference
from lorewright.suggest import Names, choices_hint
from lorewright.values import Step, Trail, Value, ValuePath, as_id, as_list, children, path_of
from lorewright.wording import quote

if TYPE_CHECKING:
    from lorewright.pipeline.waivers import Waiver

Shared = TypeVar("Shared")
_WORD = re.compile(r"\w+")


class SlowPatternError(Exception):
    def __init__(self, target: Target, record: Record, path: ValuePath) -> None:
        self.target, self.record, self.path = target, record, path


@dataclass
class Shelf:
    """The records of one kind."""

    # In source order, whether sound or not, duplicates included.
    records: list[Record] = field(default_factory=list)
    by_id: dict[str, Record] = field(default_factory=dict)
    # The ids in use, the built-in ones and the external ones.
    ids: set[str] = field(default_factory=set)
    external: set[str] = field(default_factory=set)
    # Records that are only there to be inherited from. They are in none of the above.
    abstract: dict[str, Record] = field(default_factory=dict)
    duplicates: list[Record] = field(default_factory=list)
    in_doubt: bool = False
    wholly_in_doubt: bool = False
    # Shelves of mixed records, any of which may be of this kind.
    others_in_doubt: list["Shelf"] = field(default_factory=list)
    # A text is split only when a name is sought: that takes a second for the largest file.
    _doubtful_texts: list[str] = field(default_factory=list)
    _doubtful_words: set[str] = field(default_factory=set)

    @property
    def doubtful_words(self) -> set[str]:
        """The words of whatever could not be read. An id made of them may be defined there."""
        while self._doubtful_texts:
            self._doubtful_words.update(_WORD.findall(self._doubtful_texts.pop()))
        return self._doubtful_words

    def doubt(self, text: str | None) -> None:
        """Notes text that may define ids. None stands for text that cannot be seen at all."""
        self.in_doubt = True
        self.wholly_in_doubt |= text is None
        self._doubtful_texts.append(text or "")

    def share_doubts(self, other: "Shelf") -> None:
        self.in_doubt = True
        self.others_in_doubt.append(other)

    def may_hide(self, name: str) -> bool:
        if not self.in_doubt:
            return False
        if any(other.may_hide(name) for other in self.others_in_doubt):
            return True
        return self.wholly_in_doubt or self.doubtful_words.issuperset(_WORD.findall(name))


class UnknownKindError(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class _Shelves(dict[str, Shelf]):
    """A plugin may ask for any name."""

    def __missing__(self, kind: str) -> Shelf:
        hint = choices_hint(str(kind), self, "kinds")
        raise UnknownKindError(f"there is no kind {quote(kind)}" + (f": {hint}" if hint else ""))


class Content:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.shelves = _Shelves(
            {name: Shelf(ids=set(kind.builtin)) for name, kind in project.kinds.items()}
        )
        for name, kind in project.kinds.items():
            shelf = self.shelves[name]
            shelf.external = {each for bundle in kind.external for each in bundle.ids[name] or ()}
            shelf.ids |= shelf.external
        self._external_records: dict[tuple[str, str], Record] = {}
        self._external_names: dict[tuple[str, str], set[str]] = {}
        self._bundles = {each: None for kind in project.kinds.values() for each in kind.external}
        self.assets = Assets(project.tree)
        self._references: dict[Record, list[Reference]] = {}
        self._by_field: dict[tuple[str, str], dict[str, Record]] = {}
        self._names: dict[Target, Names] = {}
        self._abandoned: set[Target] = set()
        self._shared: dict[object, object] = {}
        # The references that have been reported as naming nothing.
        self.unresolved: list[Reference] = []
        # Kinds that are named, and whose names could not be checked.
        self.unchecked: dict[str, None] = {}
        # Each with the diagnostics that it lets stand, once they have been judged.
        self.waivers: Sequence[Waiver] = ()

    def records(self, kind: str) -> list[Record]:
        """The sound records of a kind in source order, without those whose id was taken."""
        shelf = self.shelves[kind]
        sound = [record for record in shelf.records if record.sound]
        if not shelf.duplicates:
            return sound
        return [each for each in sound if each.id is None or shelf.by_id[each.id] is each]

    def get(self, kind: str, name: str) -> Record | None:
        """None when there is no such record, and also when it is not sound."""
        record = self.shelves[kind].by_id.get(name)
        return record if record and record.sound else None

    def may_exist(self, kind: str, name: str) -> bool:
        """False only when it is certain that nothing has this id."""
        return name in self.shelves[kind].ids or self.shelves[kind].may_hide(name)

    def defines(self, kind: str) -> bool:
        """Whether the project has any id of this kind."""
        return bool(self.shelves[kind].ids)

    def fits_schema(self, record: Record) -> bool:
        """For use before the records have been checked against their schemas."""
        schemas = self.project.kinds[record.kind].schemas
        return all(schema.validator.is_valid(record.value) for schema in schemas)

    def once(self, work: Callable[["Content"], Shared]) -> Shared:
        """What several rules need, worked out by the first that asks."""
        if work not in self._shared:
            self._shared[work] = work(self)
        return cast(Shared, self._shared[work])

    def duplicates(self, kind: str) -> list[Record]:
        """The sound records whose id an earlier record had taken."""
        return [record for record in self.shelves[kind].duplicates if record.sound]

    def is_whole(self, kind: str) -> bool:
        """Whether every record of the kind was read and is sound."""
        shelf = self.shelves[kind]
        return not shelf.in_doubt and all(record.sound for record in shelf.records)

    def references(self, record: Record) -> list[Reference]:
        """What a record names. Built on first use, since a clean run needs few of them."""
        if record not in self._references:
            local: dict[Target, set[str]] = {}
            found = {
                (path, target.noun, name): self._resolve(record, path, name, target, local)
                for target, value, trail in self.marked_values(record)
                for path, name in self._names_in(record, target, value, trail)
            }
            self._references[record] = list(found.values())
        return self._references[record]

    def share_references(self, known: dict[Record, list[Reference]]) -> None:
        """Takes those that an earlier run found, and adds to them from now on."""
        self._references = known

    def every_reference(self) -> Iterator[Reference]:
        """With those of abstract records, and with each record's parents."""
        for shelf in self.shelves.values():
            for record in (*shelf.records, *shelf.abstract.values()):
                yield from record.parents
                yield from self.references(record)

    def external_record(self, kind: str, name: str) -> Record | None:
        """Of several bundles that have it, the last one's."""
        for bundle in reversed(self.project.kinds[kind].external):
            value = bundle.records(kind).get(name)
            if isinstance(value, dict):
                source = bundle.setting.place.source
                record = Record(kind, name, value, source, 0, bundle.setting.place.path)
                record.is_external = True
                return self._external_records.setdefault((kind, name), record)
        return None

    def external_names(self, kind: str, field: str | None) -> set[str]:
        if field is None:
            return self.shelves[kind].external
        if (kind, field) not in self._external_names:
            bundles = self.project.kinds[kind].external
            records = (each for bundle in bundles for each in bundle.records(kind).values())
            values = (each.get(field) for each in records if isinstance(each, dict))
            names = (as_id(name) for value in values for name in as_list(value))
            self._external_names[kind, field] = set(filter(None, names))
        return self._external_names[kind, field]

    def suggestions(self, reference: Reference) -> list[str]:
        """What an unresolved reference may have meant."""
        if reference.target.local:
            return Names(self.known_names(reference)).near(reference.name)
        if reference.target not in self._names:
            self._names[reference.target] = Names(self.known_names(reference))
        return self._names[reference.target].near(reference.name)

    def known_names(self, reference: Reference) -> list[str]:
        target = reference.target
        names = local_names(reference.record, target) + self.assets.names(target)
        for kind in target.kinds:
            names += [*self.index(kind, target.field), *self.project.kinds[kind].builtin]
            names += sorted(self.external_names(kind, target.field))
        return names

    def asset_names(self, kind: str, noun: str) -> list[str]:
        """The files that a kind's references to one sort of asset could name."""
        targets = self.project.kinds[kind].targets
        return self.assets.names(next(each for each in targets if each.asset_group == noun))

    def marked_values(self, record: Record) -> list[tuple[Target, Value, Trail]]:
        kind = self.project.kinds[record.kind]
        return [
            (target, value, trail)
            for finder in kind.finders
            if not (record.is_abstract and finder in kind.unsure_finders)
            for targets, value, trail in finder.find(record.value)
            for target in targets
        ]

    def _names_in(
        self, record: Record, target: Target, value: Value, trail: Trail
    ) -> Iterator[tuple[ValuePath, str]]:
        path = path_of(trail)
        written: Sequence[tuple[ValuePath, Value]] = [(path, value)]
        if target.keys:
            written = [((*path, key), key) for key in value] if type(value) is dict else []
        elif target.at is not None:
            written = list(places_in_pairs(path, value, target.at))
        elif type(value) is list:
            written = [((*path, index), item) for index, item in enumerate(value)]
        for where, item in written:
            if item is None or type(item) in (dict, list) or _means_none(target, item):
                continue
            name = item if type(item) is str else str(item).lower()
            if target.pattern is None:
                yield where, name.removeprefix(target.prefix)
            elif target not in self._abandoned:
                try:
                    found = patterns.find_all(target.pattern, name)
                except TimeoutError:
                    self._abandoned.add(target)
                    raise SlowPatternError(target, record, where) from None
                yield from ((where, each) for each in found if not _means_none(target, each))

    def _resolve(
        self,
        record: Record,
        path: ValuePath,
        name: str,
        target: Target,
        local: dict[Target, set[str]],
    ) -> Reference:
        if target.assets:
            found = self.assets.files_named(target, name)
            exists = bool(found) or any(
                name in bundle.assets.get(target.asset_group, ()) for bundle in self._bundles
            )
            return Reference(record, path, name, target, exists, None, next(iter(found), None))
        if target.local:
            if target not in local:
                local[target] = set(local_names(record, target))
            if name in local[target]:
                return Reference(record, path, name, target, True)
        for kind in target.kinds:
            if named := self.index(kind, target.field).get(name):
                return Reference(record, path, name, target, True, named)
        is_elsewhere = any(
            name in self.project.kinds[kind].builtin
            or name in self.external_names(kind, target.field)
            for kind in target.kinds
        )
        return Reference(record, path, name, target, is_elsewhere)

    def index(self, kind: str, field: str | None) -> dict[str, Record]:
        """Records by the value of a field or, with None, by id."""
        if field is None:
            return self.shelves[kind].by_id
        if (kind, field) not in self._by_field:
            index = self._by_field[kind, field] = {}
            for record in self.shelves[kind].records:
                values = record.get(field) if isinstance(record.value, dict) else None
                for name in map(as_id, as_list(values)):
                    if name is not None:
                        index.setdefault(name, record)
                if values is None and not record.sound:
                    self.shelves[kind].doubt(repr(record.value))
        return self._by_field[kind, field]


def _means_none(target: Target, value: Value) -> bool:
    if (name := as_id(value)) is not None:
        return name in target.none_names
    return any(type(none) is type(value) and none == value for none in target.none)


def local_names(record: Record, target: Target) -> list[str]:
    """A selector may match the names, a list or a map of them, or each value of that map."""
    names: list[Step | None] = []
    for selector in target.local:
        for path, value in selector.find(record.value):
            if selector.ends_in_wildcard and isinstance(path[-1], str):
                names.append(path[-1])
            elif isinstance(value, dict):
                names += [key for key, _ in children(value)]
            else:
                names += map(as_id, as_list(value))
    return [str(name) for name in names if name is not None]
