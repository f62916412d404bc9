"""The files that an inference becomes: the project file, and a schema for each kind."""

from collections.abc import Iterator

from lorewright.inferring import globs
from lorewright.inferring.drafts import Draft
from lorewright.inferring.naming import TAG_FIELD
from lorewright.inferring.paths import written_path
from lorewright.inferring.run import Inference
from lorewright.inferring.schemas import SchemaWriter
from lorewright.inferring.sections import Layout
from lorewright.inferring.survey import has_tags
from lorewright.pipeline.discover import may_be_content
from lorewright.project.files import PROJECT_FILE, fixed_folder, join
from lorewright.project.loading import PROJECT_VERSION
from lorewright.reading.source import known_format
from lorewright.values import Value
from lorewright.wording import plural
from lorewright.writing.yaml_lines import Commented, CommentedOut, commented

_HEAD = """\
# Written by `lorewright init`, and yours to edit.
# Under `refs`, each line says what the values at a path must name, and how many did.
"""
_SCHEMA_HEAD = "# What one {kind} may hold. `lorewright init` worked this out from {records}.\n"
_SCHEMA_FOLDERS = ("schemas", "lorewright-schemas")


def project_files(inference: Inference) -> dict[str, bytes]:
    return {name: text.encode() for name, text in _Writer(inference).files()}


def how_it_is_kept(draft: Draft) -> str:
    if draft.kind_from:
        return f"mixed records, sorted by `{draft.kind_from}`"
    if not draft.values:
        return "does not parse"
    if draft.inside:
        return f"inside each {draft.inside.name}"
    if draft.mixed_in:
        return f"by `{draft.mixed_in.kind_from}`"
    return (
        "one map" if len(draft.values) == 1 and draft.layout is Layout.FILE else draft.layout.value
    )


class _Writer:
    def __init__(self, inference: Inference) -> None:
        self._inference = inference
        self._survey = inference.survey
        root = self._survey.tree.root
        folders = (*_SCHEMA_FOLDERS, *(f"{_SCHEMA_FOLDERS[-1]}-{n}" for n in range(2, 100)))
        self._folder = next(name for name in folders if not (root / name).exists())
        self._schemas: dict[str, str] = {}
        self._tagged = {source.name for source in self._survey.data if has_tags(source)}
        self._globs: list[str] = []
        self._passed_over = {name for names in self._survey.skipped.values() for name in names}
        self._passed_over.update(source.name for source in self._survey.schemas)

    def files(self) -> Iterator[tuple[str, str]]:
        kinds = {draft.name: self._entry(draft) for draft in self._inference.drafts}
        text = _HEAD + commented({"version": PROJECT_VERSION})
        text += "\n" + commented({"kinds": kinds}, spaced=len(kinds) <= 30)
        if ignored := self._ignored():
            text += "\n" + commented({"ignore": Commented(ignored, "not the game's data")})
        yield PROJECT_FILE, text
        yield from self._schemas.items()

    def _entry(self, draft: Draft) -> Commented:
        entry = {} if draft.mixed_in else self._reading(draft)
        if draft.kind_from:
            entry |= {"kindFrom": draft.kind_from, "id": self._usual_id(draft)}
        elif draft.mixed_in and draft.tags != [draft.name]:
            entry["tags"] = draft.tags
        if not draft.kind_from:
            entry |= self._identity(draft)
        if draft.builtin:
            entry["builtin"] = Commented(sorted(draft.builtin), "often named, never defined")
        if schema := self._schema(draft):
            entry["schema"] = schema
        refs = {
            each.selector: Commented(each.target, each.evidence)
            if each.is_sure
            else CommentedOut(each.target, f"unsure: {each.evidence}")
            for each in self._inference.declarations
            if each.draft is draft and not each.is_in_schema
        }
        if refs:
            entry["refs"] = refs
        if refs and all(isinstance(each, CommentedOut) for each in refs.values()):
            guesses = {path: Commented(each.value, each.note) for path, each in refs.items()}
            entry["refs"] = CommentedOut(guesses, "")
        note = how_it_is_kept(draft)
        if draft.values:
            count = plural(len(draft.values), "record")
            note = count if draft.mixed_in else f"{count}, {note}"
        return Commented(entry, note, as_block=True)

    def _reading(self, draft: Draft) -> dict[str, Value]:
        sources = (draft.inside or draft).sources
        spare = self._passed_over | self._without_section(draft.inside or draft)
        wanted, excluded = globs.cover(self._survey.tree, [each.name for each in sources], spare)
        self._globs += wanted
        entry: dict[str, Value] = {"files": wanted[0] if len(wanted) == 1 else wanted}
        if excluded:
            entry["exclude"] = excluded
        if odd := [source for source in sources if not known_format(source.name)]:
            entry["format"] = odd[0].format
        matched = {name for glob in wanted for name in self._survey.tree.glob(glob)}
        if not self._tagged.isdisjoint(matched):
            entry["tagField"] = Commented(TAG_FIELD, f"`!Heal` is read as `{TAG_FIELD}: Heal`")
        if sheets := list(dict.fromkeys(each.sheet for each in draft.sections if each.sheet)):
            entry["sheet"] = sheets[0]
        if labels := [label for each in sources for label in each.options.skipped_rows or ()]:
            entry["skipRows"] = Commented(list(dict.fromkeys(labels)), "rows that are no records")
        if draft.selector:
            entry["records"] = draft.selector
        return entry

    def _without_section(self, draft: Draft) -> set[str]:
        """Files with other kinds under their keys. One may gain this kind's key at any time."""
        if not draft.sections or not draft.sections[0].path:
            return set()
        own = draft.sections[0]
        return {
            section.source.name
            for other in self._inference.drafts
            for section in other.sections
            if section.path
            and own.path[0] not in section.source.documents[0]
            and section.source.format == own.source.format
        }

    def _usual_id(self, whole: Draft) -> Value:
        ids = [_id(draft) for draft in self._inference.drafts if draft.mixed_in is whole]
        return max(ids, key=ids.count)

    def _identity(self, draft: Draft) -> dict[str, Value]:
        entry: dict[str, Value] = {}
        usual = self._usual_id(draft.mixed_in) if draft.mixed_in else None
        if _id(draft) != usual:
            entry["id"] = Commented(_id(draft), draft.id_note)
        if inheritance := draft.inheritance:
            inherit: dict[str, Value] = {"parent": inheritance.parent}
            if inheritance.abstract:
                inherit["abstract"] = inheritance.abstract
            if merged := inheritance.merged_by:
                inherit["merge"] = {written_path([name]): {"by": merged[name]} for name in merged}
            entry["inherit"] = inherit if len(inherit) > 1 else inheritance.parent
        return entry

    def _schema(self, draft: Draft) -> Value:
        if not draft.shape.types or draft.layout is Layout.REST:
            return None
        declarations = [each for each in self._inference.declarations if each.draft is draft]
        if draft.own_schema and not any(e.is_in_schema and e.is_sure for e in declarations):
            address = {"$ref": draft.own_schema} if "#" in draft.own_schema else draft.own_schema
            return Commented(address, "your own")
        name = f"{self._folder}/{draft.name}.schema.yaml"
        head = _SCHEMA_HEAD.format(kind=draft.name, records=plural(len(draft.values), "record"))
        self._schemas[name] = head + commented(
            SchemaWriter(draft, declarations).schema() or {"title": draft.name}
        )
        return name

    def _ignored(self) -> list[str]:
        """What a kind's glob would take by mistake, or `validate` would say that nothing claims."""
        tree = self._survey.tree
        claimed = {source.name for draft in self._inference.drafts for source in draft.sources}
        matched = {name for glob in self._globs for name in tree.glob(glob)}
        folders = {fixed_folder(glob) for glob in self._globs} - {""}
        beside = {name for folder in folders for name in tree.glob(join(folder, "**"))}
        at_top = [glob for glob in self._globs if "*" in glob and not fixed_folder(glob)]
        for glob in at_top:
            beside.update(filter(known_format, tree.glob(join(glob.rpartition("/")[0], "*"))))
        unwanted = (matched | set(filter(may_be_content, beside))) - claimed
        spare = set(self._survey.names) - claimed
        return globs.cover(tree, unwanted, spare, may_exclude=False)[0]


def _id(draft: Draft) -> Value:
    return draft.id_field if draft.has_ids else False
