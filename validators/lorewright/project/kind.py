"""A kind: where its records are, and what they must be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from lorewright import limits
from lorewright.jsonpath import Selector, SelectorSet
from lorewright.pack import PackKind, Translator
from lorewright.project.file_settings import read_options, sheets_of
from lorewright.project.files import Entry, FileTree
from lorewright.project.settings import Setting
from lorewright.project.targets import Target
from lorewright.reading.problems import Problem
from lorewright.reading.source import TABLE_FORMATS, WORKBOOK, Source, known_format, read_source
from lorewright.routes import Route
from lorewright.schema.marks import Defaults
from lorewright.schema.subschema import Subschema
from lorewright.suggest import Names
from lorewright.values import Value, ValuePath

if TYPE_CHECKING:
    from lorewright.project.external import External
    from lorewright.project.heredity import Heredity
    from lorewright.project.sorting import Sorting


@dataclass(eq=False)
class Kind:
    name: str
    # Globs relative to the project. Files that an earlier one matches come first.
    globs: Sequence[str] = ()
    excluded: Sequence[str] = ()
    format: str | None = None
    records: Selector | None = None
    # None for the default id: the key in a map, or else the file's stem. Empty for no id.
    id_fields: Sequence[str] | None = None
    builtin: Sequence[str] = ()
    header: Sequence[str] = ()
    rules_field: str | None = None
    file_schema: Subschema | None = None
    schemas: list[Subschema] = field(default_factory=list)
    defaults: Defaults | None = None
    finders: list[Route[Target] | SelectorSet[Target]] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    from_pack: PackKind | None = None
    # Set when the project file names the files, and so expects some.
    files_setting: Setting | None = None
    # Its entry in the project file, if it has one.
    entry: Setting | None = None
    reading: dict[str, Setting] = field(default_factory=dict)
    heredity: Heredity | None = None
    # Finders that could go astray in a record that lacks some fields, as an abstract one does.
    unsure_finders: list[Route[Target]] = field(default_factory=list)
    # Set on an entry with `kindFrom`, whose records go to other kinds.
    sorting: Sorting | None = None
    # The values of such a field that mean this kind, and the entry whose settings it shares.
    tags: Sequence[str] = ()
    sorted_from: Kind | None = None
    external: Sequence[External] = ()

    @property
    def has_ids(self) -> bool:
        return self.id_fields is None or bool(self.id_fields)

    @property
    def translators(self) -> Sequence[Translator]:
        return self.from_pack.translators if self.from_pack else ()

    def translator_of(self, file: str) -> Translator | None:
        extension = file.rpartition(".")[2].lower()
        for each in self.translators:
            if each.format == self.format or (not self.format and extension in each.extensions):
                return each
        return None

    def documents_of(self, source: Source) -> Sequence[int]:
        """Of a workbook, the sheets that the kind names, or else the visible ones that fit it."""
        if source.format != WORKBOOK:
            return range(len(source.documents))
        if named := sheets_of(self.reading):
            return [at for at, table in enumerate(source.tables) if table.name in named]
        visible = {at: table for at, table in enumerate(source.tables) if not table.hidden}
        known = Names(self.field_names())
        fitting = [
            at
            for at, table in visible.items()
            if any(name in known.names or known.near(name) for name in table.nested)
        ]
        return fitting or list(visible)

    def records_in(self, document: Value, most: int) -> list[tuple[ValuePath, Value]]:
        """It stops once it has found more than `most`."""
        if self.records is None:
            return _items_or_whole((), document, most)
        matches = self.records.find(document)
        if not self.records.ends_in_name:
            return matches
        items = (each for path, value in matches for each in _items_or_whole(path, value, most))
        return list(islice(items, most + 1))

    def field_names(self) -> set[str]:
        """Those that its settings and schemas name at the top of a record."""
        names = {*(self.id_fields or ()), *(name for each in self.schemas for name in each.fields)}
        return names | {self.sorting.tag_field} if self.sorting else names


def most_records(source: Source) -> int:
    return limits.TABLE_ROWS if source.tables else limits.RECORDS_IN_A_DOCUMENT


def _items_or_whole(path: ValuePath, value: Value, most: int) -> list[tuple[ValuePath, Value]]:
    if isinstance(value, list):
        return [((*path, position), item) for position, item in enumerate(value[: most + 1])]
    return [(path, value)]


def read_claimed(tree: FileTree, name: str, kinds: Sequence[Kind]) -> Source:
    """A file, as the kinds that claim it have it read. Raises ProjectError if they disagree."""
    path, first = tree.root / name, kinds[0]
    if tree.entry(name) is Entry.LINK_TO_OUTSIDE:
        message = "this link leads outside the project folder, so it is not followed"
        hint = "copy what it names into the project, or add it to `ignore`"
    elif not name.isascii() and name.encode(errors="ignore").decode() != name:
        message, hint = "this file's name is not valid Unicode", "rename it"
    else:
        translator = first.translator_of(name)
        format = translator.format if translator else first.format or known_format(name)
        options = read_options(name, (kind.reading for kind in kinds))
        if format in TABLE_FORMATS:
            fields = frozenset(name for kind in kinds for name in kind.field_names())
            options = options._replace(fields=fields)
        kept = first.sorting.sources.get(name) if first.sorting else None
        if kept and kept.options == options:
            return kept
        return read_source(path, name, format, options)
    source = Source(name, path)
    source.report(Problem("unreadable-file", message, hint=hint), fatal=True)
    return source
