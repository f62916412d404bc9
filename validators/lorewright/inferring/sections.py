"""Where the records are in each file: a list, a map by id, under keys, or the file itself."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import chain

from lorewright.inferring import cells
from lorewright.inferring.likeness import evenness, likeness, maps_among, usage
from lorewright.inferring.naming import ID_WORDS, is_vague, words
from lorewright.inferring.paths import written_path
from lorewright.jsonpath import Selector
from lorewright.reading.source import Source
from lorewright.values import Value, as_id, as_list

# Of a map's children, those that have children: not the `version: 2` among the records.
_ALL_BUT_SCALARS = "[?@.*]"
_DEEPEST_SECTION = 3
_MOST_SECTIONS = 60
_MOST_SECTIONS_ALIKE = 12


class Layout(Enum):
    FILE = "a file each"
    LIST = "a list"
    MAP = "a map by id"
    ROWS = "a row each"
    SINGLE = "one map"
    REST = "the values beside the records"


@dataclass(eq=False)
class Section:
    """Records that stand together in one file."""

    source: Source
    layout: Layout
    values: list[Value]
    # The keys that lead to them, and the kind's `records`.
    path: tuple[str, ...] = ()
    selector: str | None = None
    # The ids that they have with no `id` field.
    keys: list[str] = field(default_factory=list)
    sheet: str = ""

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.source.name)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.source.name))[0]

    @property
    def title(self) -> str:
        """What the file calls these records, if it calls them anything."""
        return next((key for key in (self.sheet, *self.path[::-1]) if not is_vague(key)), "")

    @cached_property
    def usage(self) -> dict[str, float]:
        return usage(self.values)


def sections_of(sources: Sequence[Source], texts: Collection[str]) -> list[Section]:
    peers = _Peers(sources)
    found: list[Section] = []
    for source in sources:
        documents = [each for each in source.documents if each is not None]
        if source.tables:
            found += [
                Section(source, Layout.ROWS, rows, sheet=table.name)
                for table in source.tables
                if not table.hidden and (rows := cells.typed_rows(table, texts))
            ]
        elif len(documents) == 1 and type(source.documents[0]) is dict:
            found += _in_map(source, documents[0], peers)
        else:
            found.append(Section(source, Layout.LIST, list(chain(*map(as_list, documents)))))
    return found


def whole_file(source: Source) -> Section:
    section = Section(source, Layout.FILE, source.documents[:1])
    section.keys = [section.stem]
    return section


class _Peers:
    """Files in one folder, or of one name, that have the same keys at the top are records."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._counts: dict[tuple[int, str], Counter[object]] = {}
        for source in sources:
            for document in maps_among(source.documents)[:1]:
                for group in enumerate(posixpath.split(source.name)):
                    self._counts.setdefault(group, Counter()).update(_marks(document))

    def share_keys(self, source: Source, document: dict[str, Value]) -> tuple[bool, bool]:
        """With others in its folder, and with others of its name.

        Two files of one name may as well be two editions of a game's lists.
        """

        def is_shared(group: tuple[int, str], others: int) -> bool:
            counts = self._counts[group]
            return 2 * sum(counts[each] > others for each in _marks(document)) > len(document)

        folder, name = enumerate(posixpath.split(source.name))
        return is_shared(folder, 1), is_shared(name, 1 if _is_named(document) else 2)


def _marks(document: dict[str, Value]) -> list[object]:
    """Its keys. Two maps by id may share those, and so each of theirs goes with a field."""
    if all(type(child) is dict and child for child in document.values()):
        return [(key, min(child)) for key, child in document.items()]
    return list(document)


def _in_map(source: Source, document: dict[str, Value], peers: _Peers) -> list[Section]:
    in_folder, by_name = peers.share_keys(source, document)
    has_peers = in_folder or by_name
    is_named = _is_named(document)
    if is_named and has_peers:
        return [whole_file(source)]
    found = list(_collections(source, document, ()))
    if any(not each.path for each in found):
        # Files that all have the same few keys are records, whatever those keys hold.
        is_record = in_folder and len(document) <= _MOST_SECTIONS_ALIKE
        is_record |= by_name and len(document) < 4 and evenness(found[0].values) < 0.8
        return [whole_file(source)] if is_record else found
    with_ids = [s for s in found if s.layout is Layout.MAP or _has_ids(s.values)]
    keys_used = {each.path[0] for each in found}
    is_mostly_records = 2 * len(keys_used) >= len(document)
    if is_named or (has_peers and not is_mostly_records):
        holds_records = not has_peers and any(
            len(each.values) >= max(3, len(document)) for each in with_ids
        )
    else:
        holds_records = bool(with_ids) or is_mostly_records
    if not found or not holds_records:
        return [whole_file(source)]
    found += _left_over(source, document, (), {each.path for each in found})
    plain = {
        key: child
        for key, child in document.items()
        if all(type(item) not in (dict, list) for item in as_list(child))
    }
    return [*found, Section(source, Layout.REST, [plain])] if plain else found


def _collections(source: Source, value: Value, path: tuple[str, ...]) -> Iterator[Section]:
    if _is_list_of_maps(value):
        yield Section(source, Layout.LIST, value, path, _to_items(path))
    elif type(value) is dict and (entries := _entries_by_id(value, is_top=not path)):
        step = ".*" if len(entries) == len(value) else _ALL_BUT_SCALARS
        selector = written_path(path) + step
        yield Section(source, Layout.MAP, list(entries.values()), path, selector, list(entries))
    elif type(value) is dict and len(path) < _DEEPEST_SECTION and not (path and _is_named(value)):
        inner = [
            section
            for key, child in value.items()
            for section in _collections(source, child, (*path, key))
        ]
        # One list deep among settings is part of them.
        if not path or 2 * len({each.path[len(path)] for each in inner}) > len(value):
            yield from inner


def _left_over(
    source: Source, value: Value, path: tuple[str, ...], taken: set[tuple[str, ...]]
) -> Iterator[Section]:
    """Maps beside the records. Each is a kind, so that what it names is checked too."""
    for key, child in value.items():
        inner = (*path, key)
        if inner in taken:
            continue
        if any(each[: len(inner)] == inner for each in taken):
            yield from _left_over(source, child, inner, taken)
        elif any(maps_among(as_list(child))):
            if type(child) is list:
                yield Section(source, Layout.LIST, child, inner, _to_items(inner))
            else:
                yield Section(source, Layout.SINGLE, [child], inner, written_path(inner))


def _to_items(path: tuple[str, ...]) -> str:
    """`$.items` means each item, but only for a selector that is so plain."""
    selector = written_path(path)
    return selector if Selector(selector).ends_in_name else f"{selector}[*]"


def _is_list_of_maps(value: Value) -> bool:
    return type(value) is list and bool(value) and len(maps_among(value)) >= 0.9 * len(value)


def _entries_by_id(value: dict[str, Value], is_top: bool) -> dict[str, Value]:
    """The entries, if the map's keys are ids rather than the names of fields."""
    nested = {key: child for key, child in value.items() if type(child) in (dict, list) and child}
    scalars = [key for key, child in value.items() if type(child) not in (dict, list)]
    remarks = [key for key in scalars if key == "version" or not key[:1].isalnum()]
    entries = nested if scalars else value
    if len(scalars) - len(remarks) > len(value) // 10 or not nested:
        return {}
    maps = maps_among(nested.values())
    if len(maps) == len(nested):
        if len(maps) == 1:
            return entries if _is_lone_record(*next(iter(nested.items()))) else {}
        if all(len(maps_among(each.values())) == len(each) for each in maps):
            return entries if evenness(maps) >= 0.5 or len(maps) > _MOST_SECTIONS_ALIKE else {}
        return entries if evenness(maps) >= 0.25 or len(maps) > 2 * _MOST_SECTIONS_ALIKE else {}
    if len(nested) > _MOST_SECTIONS and is_top:
        return entries
    if maps or not is_top:
        return {}
    # Lists by id, such as loot tables. Lists of records, each under its kind's name, are not.
    lists = list(nested.values())
    if not any(map(_is_list_of_maps, lists)):
        return entries if len(lists) > _MOST_SECTIONS_ALIKE else {}
    if all(key.isdigit() for key in nested):
        return entries
    usages = [usage(each) for each in lists]
    are_alike = sum(likeness(usages[0], each) > 0.6 for each in usages) > 0.8 * len(usages)
    are_records = len(lists) <= _MOST_SECTIONS_ALIKE and all(map(_has_ids, lists))
    return entries if len(lists) > 1 and are_alike and not are_records else {}


def _is_lone_record(key: str, value: dict[str, Value]) -> bool:
    return _is_named(value) and not is_vague(key)


def _is_named(value: dict[str, Value]) -> bool:
    return any(
        as_id(child) and "".join(words(key)) in (*ID_WORDS, "title") for key, child in value.items()
    )


def _has_ids(values: list[Value]) -> bool:
    maps = maps_among(values)
    for name in maps[0] if maps else ():
        if words(name)[-1:] and words(name)[-1] in (*ID_WORDS, "type"):
            ids = {as_id(each.get(name)) for each in maps} - {None}
            if len(ids) >= 0.9 * len(maps):
                return True
    return False
