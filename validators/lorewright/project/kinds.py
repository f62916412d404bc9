"""Kinds, from a pack's settings and the project file's."""

from lorewright.jsonpath import SelectorSet
from lorewright.pack import Pack, PackKind
from lorewright.project import files
from lorewright.project.file_settings import reading_settings
from lorewright.project.files import FileTree
from lorewright.project.implied_kinds import ImpliedKinds
from lorewright.project.kind import Kind
from lorewright.project.settings import Setting
from lorewright.project.targets import Scope, Target, any_of, known_name, parse_target
from lorewright.reading.source import FORMATS
from lorewright.schema.checking import project_schema, require_valid
from lorewright.schema.loading import SchemaLoader
from lorewright.schema.marks import Defaults, route_to_marks
from lorewright.schema.subschema import Subschema
from lorewright.values import as_list

__all__ = ["Kind", "KindBuilder"]


class KindBuilder:
    def __init__(self, tree: FileTree, content: str, loader: SchemaLoader, scope: Scope) -> None:
        self._tree = tree
        self._content = content
        self._loader = loader
        self._scope = scope
        self._pack_loaders: dict[str, SchemaLoader] = {}
        self._implied = ImpliedKinds(tree)

    def survey(self, settings: Setting) -> None:
        """Comes first, since a reference may name a kind that has no entry."""
        self._implied.survey(settings, self._scope.kinds, self._locate)
        self._scope = self._scope._replace(kinds=self._implied.names, groups=self._implied.groups)

    def finish(self, kinds: dict[str, Kind]) -> list[str]:
        """Comes last. The names of the kinds that can hold records."""
        self._implied.add_to(kinds)
        return [name for name in kinds if name not in self._implied.groups]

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
        self._apply_to_files(kind, setting)
        self._apply_to_records(kind, setting, scope)
        return kind

    def configure(self, kind: Kind, setting: Setting) -> None:
        """Applies the project file. Its schema is added to a pack's, on which the rules rely."""
        kind.entry = setting
        self._locate(kind, setting)
        if not (kind.globs or "builtin" in setting.value or self._implied.may_fill(kind.name)):
            hint = f"say where its records are, as in `files: {kind.name}s/*.yaml`"
            raise setting.key.error(f"the kind `{kind.name}` has no `files`", hint)
        if kind.from_pack and "kindFrom" in setting.value:
            raise setting["kindFrom"].key.error("a pack's kind cannot be sorted into others")
        if kind.from_pack and setting.value.get("id") is False:
            raise setting["id"].error("a pack's rules need the ids of its kinds")
        if schema := setting.get("schema"):
            self._add_schema(kind, self._schema(schema), self._scope, trusted=False)
        if "records" in setting.value:
            kind.file_schema = None
        if schema := setting.get("fileSchema"):
            kind.file_schema = self._schema(schema)
        self._apply_to_records(kind, setting, self._scope)

    def _locate(self, kind: Kind, setting: Setting) -> None:
        if globs := setting.get("files"):
            kind.files_setting = globs
            kind.globs = self._placed(globs.globs())
        self._apply_to_files(kind, setting)

    def _apply_to_files(self, kind: Kind, setting: Setting) -> None:
        options = setting.value
        kind.reading |= reading_settings(setting)
        kind.header = options.get("header", kind.header)
        if excluded := setting.get("exclude"):
            kind.excluded = [*excluded.globs(), *self._under(self._content, excluded.globs())]
        if records := setting.get("records"):
            kind.records = records.selector()
        if "id" in options:
            kind.id_fields = as_list(options["id"] or [])
        if format := setting.get("format"):
            formats = [*FORMATS, *(each.format for each in kind.translators)]
            kind.format = known_name(format, formats, "format")

    def _apply_to_records(self, kind: Kind, setting: Setting, scope: Scope) -> None:
        options = setting.value
        if heredity := setting.get("inherit"):
            from lorewright.project.heredity import parse_heredity

            kind.heredity = parse_heredity(heredity)
            if kind.heredity and not kind.has_ids:
                raise heredity.key.error("records with no ids cannot name a parent")
        kind.builtin = [str(name) for name in options.get("builtin", kind.builtin)]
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

        conditionals: list[Subschema] = []

        def marks_of(subschema: Subschema) -> list[Target]:
            conditionals.extend(subschema.parts("if"))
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
            kind.unsure_finders += [route] if conditionals else []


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
