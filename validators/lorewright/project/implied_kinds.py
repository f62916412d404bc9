"""Kinds that need no entry: those of an external bundle, and those that `kindFrom` finds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from lorewright.project.files import PROJECT_FILE, FileTree
from lorewright.project.kind import Kind, most_records, read_claimed
from lorewright.project.settings import Setting
from lorewright.reading.copies import within_alias_limit
from lorewright.wording import quote

if TYPE_CHECKING:
    from lorewright.project.external import External
    from lorewright.project.sorting import Sorting

# Gives a kind the settings that say where its records are.
_Locate = Callable[[Kind, Setting], None]
# Settings about files, which mean nothing for a kind that has none.
_FOR_FILES = (
    *("exclude", "format", "records", "header", "fileSchema", "kindFrom", "encoding", "tagField"),
    *("sheet", "headerRow", "delimiter", "decimal", "listSeparator", "skipRows", "listGaps"),
)
_SHARED = ("id", "inherit", "schema", "refs", "builtin", "rulesField")


class ImpliedKinds:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._externals: list[External] = []
        self._sortings: dict[str, Sorting] = {}
        self._declared: dict[str, str] = {}
        # Every kind's name; and for each `kindFrom` entry that is no kind itself, its kinds.
        self.names: list[str] = []
        self.groups: dict[str, list[str]] = {}

    def survey(self, settings: Setting, names: Collection[str], locate: _Locate) -> None:
        self.names = list(names)
        if external := settings.get("external"):
            from lorewright.project.external import External

            self._externals = [External(self._tree, each) for each in external.each()]
            for bundle in self._externals:
                self._learn(bundle.ids, bundle.setting)
        entries = {name: each for name, each in settings.fields("kinds") if each.get("kindFrom")}
        if entries:
            self._declare_tags(settings)
            self._sort(settings, entries, locate)
        elif tagged := [each for _, each in settings.fields("kinds") if each.get("tags")]:
            raise tagged[0]["tags"].key.error("`tags` needs an entry with `kindFrom`")

    def _sort(self, settings: Setting, entries: dict[str, Setting], locate: _Locate) -> None:
        from lorewright.project.sorting import Sorting, kinds_named

        ignored = settings["ignore"].globs() if "ignore" in settings.value else []
        for name, entry in entries.items():
            if "files" not in entry.value:
                raise entry["kindFrom"].key.error("an entry with `kindFrom` needs `files`")
            sorting = self._sortings[name] = Sorting(entry["kindFrom"])
            mixed = Kind(name, sorting=sorting)
            locate(mixed, entry)
            tags = self._count_tags(mixed, sorting, ignored)
            declared = {t: k for t, k in self._declared.items() if t not in entries or t in tags}
            sorting.sort(tags, declared, kinds_named(settings))
            self._learn(sorting.kind_names, sorting.setting)
        members = {kind for each in self._sortings.values() for kind in each.kind_names}
        self.groups = {n: each.kind_names for n, each in self._sortings.items() if n not in members}

    def _learn(self, names: Collection[str], setting: Setting) -> None:
        """A kind is a file of the bundle, so case alone cannot tell two apart."""
        known = {name.lower(): name for name in self.names}
        for name in names:
            if name.lower() not in known:
                known[name.lower()] = name
                self.names.append(name)
            elif (other := known[name.lower()]) != name:
                message = f"its kind {quote(name)} differs from {quote(other)} only in case"
                raise setting.error(message, f"call the kind {quote(name)} everywhere")

    def _declare_tags(self, settings: Setting) -> None:
        for name, entry in settings.fields("kinds"):
            for tag in entry["tags"].each() if "tags" in entry.value else ():
                if (other := self._declared.setdefault(str(tag.value), name)) != name:
                    raise tag.error(f"this tag already belongs to the kind {quote(other)}")
        for name in self.names:
            self._declared.setdefault(name, name)

    def _count_tags(self, mixed: Kind, sorting: Sorting, ignored: list[str]) -> Counter[str]:
        tree, left_out = self._tree, [PROJECT_FILE, *ignored, *mixed.excluded]
        never = {name for glob in left_out for name in (*tree.glob(glob), *tree.glob(f"{glob}/**"))}
        tags: Counter[str] = Counter()
        names = sorted({name for glob in mixed.globs for name in tree.glob(glob)} - never)
        for source in within_alias_limit(read_claimed(tree, name, [mixed]) for name in names):
            sorting.sources[source.name] = source
            for document in (source.documents[index] for index in mixed.documents_of(source)):
                usual = sorting.tag_of(document) if sorting.tag_field in mixed.header else None
                records = mixed.records_in(document, most_records(source))
                tags.update(filter(None, (sorting.tag_of(each) or usual for _, each in records)))
        return tags

    def may_fill(self, name: str) -> bool:
        """Whether a kind with no `files` may have records or ids all the same."""
        return bool(self._sortings) or any(name in bundle.ids for bundle in self._externals)

    def add_to(self, kinds: dict[str, Kind]) -> None:
        for name in self.names:
            kind = kinds.setdefault(name, Kind(name))
            kind.sorting = self._sortings.get(name)
            kind.tags = [tag for tag, owner in self._declared.items() if owner == name]
            kind.tags = () if name in self.groups else kind.tags
            kind.external = [bundle for bundle in self._externals if name in bundle.ids]
            if not kind.entry and any(bundle.ids[name] is None for bundle in kind.external):
                kind.id_fields = []
        for name, sorting in self._sortings.items():
            for member in (kinds[each] for each in sorting.kind_names):
                if not member.globs:
                    _share_settings(kinds[name], member)
        for kind in kinds.values() if self._sortings else ():
            for key in _FOR_FILES if kind.entry and not kind.globs else ():
                if kind.entry and (idle := kind.entry.get(key)):
                    hint = "move it to the entry with `kindFrom`"
                    raise idle.key.error(f"{quote(key)} means nothing without `files`", hint)


def _share_settings(entry: Kind, member: Kind) -> None:
    """The member's own schema and references are added. Its other settings replace."""
    assert entry.entry is not None
    if (earlier := member.sorted_from) and earlier.entry:
        for key in _SHARED:
            if earlier.entry.value.get(key) != entry.entry.value.get(key):
                message = f"the kind {quote(member.name)} also comes from {quote(earlier.name)}"
                raise entry.entry.key.error(message, f"give both entries the same {quote(key)}")
        return
    own = member.entry.value if member.entry else {}
    member.sorted_from = entry
    member.id_fields = member.id_fields if "id" in own else entry.id_fields
    member.heredity = member.heredity if "inherit" in own else entry.heredity
    member.builtin = member.builtin if "builtin" in own else entry.builtin
    member.rules_field = member.rules_field or entry.rules_field
    member.schemas = entry.schemas + member.schemas
    member.finders = entry.finders + member.finders
    member.unsure_finders = entry.unsure_finders + member.unsure_finders
    member.targets = entry.targets + member.targets
