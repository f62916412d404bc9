"""Kinds, from a pack's settings and the project file's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lorewright.jsonpath import Selector, SelectorSet
from lorewright.pack import Pack, PackKind, Translator
from lorewright.project import files
from lorewright.project.files import FileTree
from lorewright.project.settings import Setting
from lorewright.project.targets import Scope, Target, any_of, known_name, parse_target
from lorewright.reading.source import FORMATS
from lorewright.routes import Route
from lorewright.schema.checking import project_schema, require_valid
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.marks import Defaults, route_to_marks
from lorewright.schema.subschema import Subschema
from lorewright.values import as_list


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


class KindBuilder:
    def __init__(self, tree: FileTree, content: str, loader: SchemaLoader, scope: Scope) -> None:
        self._tree = tree
        self._content = content
        self._loader = loader
        self._scope = scope
        self._pack_loaders: dict[str, SchemaLoader] = {}

    def survey(self, settings: Setting) -> None:
        """Comes first, since a reference may name a kind that has no entry."""
        self._settings = settings

    def finish(self, kinds: dict[str, Kind]) -> list[str]:
        """Comes last. The names of the kinds that can hold records."""
        return list(kinds)

    def from_pack(self, pack: Pack, declared: PackKind, named_by: Setting) -> Kind:
        if pack.name not in self._pack_loaders:
            self._pack_loaders[pack.name] = SchemaLoader(FileTree(pack.schemas), trusted=True)
        loader = self._pack_loaders[pack.name]
        kind = Kind(declared.name, from_pack=declared)
        setting = Setting(dict(declared.settings), named_by.place)
        scope = Scope(self._scope.kinds, self._scope.rules, [files.escape(self._content)])
        kind.globs = self._under(self._content, setting["files"].globs())
        if schema := setting.get("schema"):
            name = schema.value if isinstance(schema.value, str) else None
            self._add_schema(kind, loader.load(schema, name), scope, trusted=True)
            kind.defaults = Defaults(kind.schemas[0])
        if schema := setting.get("fileSchema"):
            name = schema.value if isinstance(schema.value, str) else None
            kind.file_schema = loader.load(schema, name)
        self._apply(kind, setting, scope)
        return kind

    def configure(self, kind: Kind, setting: Setting) -> None:
        """Applies the project file. Its schema is added to a pack's, on which the rules rely."""
        if globs := setting.get("files"):
            kind.files_setting = globs
            kind.globs = self._placed(globs.globs())
        elif not kind.from_pack and "builtin" not in setting.value:
            hint = f"say where its records are, as in `files: {kind.name}s/*.yaml`"
            raise setting.key.error(f"the kind `{kind.name}` has no `files`", hint)
        if kind.from_pack and setting.value.get("id") is False:
            raise setting["id"].error("a pack's rules need the ids of its kinds")
        if schema := setting.get("schema"):
            self._add_schema(kind, self._schema(schema), self._scope, trusted=False)
        if "records" in setting.value:
            kind.file_schema = None
        if schema := setting.get("fileSchema"):
            kind.file_schema = self._schema(schema)
        self._apply(kind, setting, self._scope)

    def _apply(self, kind: Kind, setting: Setting, scope: Scope) -> None:
        options = setting.value
        if excluded := setting.get("exclude"):
            kind.excluded = [*excluded.globs(), *self._under(self._content, excluded.globs())]
        if records := setting.get("records"):
            kind.records = records.selector()
        if "id" in options:
            kind.id_fields = as_list(options["id"] or [])
        if format := setting.get("format"):
            formats = [*FORMATS, *(each.format for each in kind.translators)]
            kind.format = known_name(format, formats, "format")
        kind.builtin = [str(name) for name in options.get("builtin", kind.builtin)]
        kind.header = options.get("header", kind.header)
        kind.rules_field = options.get("rulesField", kind.rules_field)
        refs = [(ref.key.selector(), parse_target(ref, scope)) for _, ref in setting.fields("refs")]
        if refs:
            kind.finders.append(SelectorSet(refs))
            kind.targets += [target for _, target in refs]
            for selector, target in refs:
                target.selector = selector

    @staticmethod
    def _under(folder: str, globs: list[str]) -> list[str]:
        return [files.join(files.escape(folder), glob) for glob in globs]

    def _placed(self, globs: list[str]) -> list[str]:
        """Beside the project file or, if nothing is there, in the content folder."""
        moved = self._under(self._content, globs)
        is_moved = not any(map(self._tree.glob, globs)) and any(map(self._tree.glob, moved))
        return moved if is_moved else globs

    def _schema(self, setting: Setting) -> Subschema:
        if not isinstance(setting.value, str):
            return self._loader.load(setting)
        name = setting.path()
        moved = files.join(self._content, name)
        is_moved = not self._loader.has(name) and self._loader.has(moved)
        return self._loader.load(setting, moved if is_moved else name)

    def _add_schema(self, kind: Kind, schema: Subschema, scope: Scope, trusted: bool) -> None:
        def target_of(subschema: Subschema) -> Target:
            setting = subschema.written["x-ref"]
            if not trusted:
                require_valid(project_schema("target"), setting, "`x-ref`")
            kind.targets.append(parse_target(setting, scope))
            return kind.targets[-1]

        def marks_of(subschema: Subschema) -> list[Target]:
            _refuse_idle_x_ref(subschema)
            marks = [target_of(subschema)] if "x-ref" in subschema.keywords else []
            for names in subschema.parts("propertyNames"):
                for each in names.always:
                    if "x-ref" in each.keywords:
                        marks.append(target_of(each))
                        marks[-1].keys = True
            return marks

        kind.schemas.append(schema)
        if (route := route_to_marks(schema, marks_of, any_of)) is not None:
            kind.finders.append(route)


def _refuse_idle_x_ref(subschema: Subschema) -> None:
    """A validator ignores keywords that it does not know, so these would check nothing."""
    for keyword in subschema.keywords.keys() & {"xref", "xRef", "x_ref", "x-refs", "x-Ref"}:
        raise subschema.written[keyword].key.error(
            f"unknown keyword `{keyword}`", "did you mean `x-ref`?"
        )
    if "x-ref" in subschema.keywords and subschema.path[-1:] in (("contains",), ("not",), ("if",)):
        is_field_name = subschema.path[-2:-1] in (("properties",), ("$defs",), ("definitions",))
        if not is_field_name:
            message = f"`x-ref` has no meaning under `{subschema.path[-1]}`"
            raise subschema.written["x-ref"].key.error(message, "put it under `items` or a field")
