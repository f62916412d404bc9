"""Plans a new record: what it holds, and which file it goes in. It writes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from lorewright.diagnostics import Diagnostic, Location
from lorewright.editing import inserting
from lorewright.editing.changes import Change, new_diagnostics
from lorewright.editing.drafting import Sketch, sketches
from lorewright.editing.inserting import Entry
from lorewright.editing.names import is_file_name, refuse_bad_id
from lorewright.editing.placing import Placer
from lorewright.faults import RefusalError
from lorewright.pack import Draft
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import Run
from lorewright.project import files
from lorewright.project.kind import Kind
from lorewright.reading import yaml_format
from lorewright.records import Record
from lorewright.wording import listing, quote


@dataclass(frozen=True)
class Addition:
    change: Change
    location: Location
    # What `validate` would newly report. Errors here are the caller's to refuse.
    diagnostics: list[Diagnostic]


def plan_new(run: Run, kind: Kind, name: str, into: str | None = None) -> Addition:
    """The first draft that brings no error or, if each does, the first. Raises RefusalError."""
    refuse_bad_id(run.content, kind.name, name)
    if kind.sorting and not kind.tags:
        kinds = listing(kind.sorting.kind_names, "or") or "one of its values"
        raise RefusalError(f"{quote(kind.name)} stands for several kinds: name {kinds}")
    placer = Placer(run, kind, name)
    failed: list[Addition] = []
    for sketch, draft in _drafts(run, kind, name):
        change, file = _change(run, placer, sketch, draft, into)
        with change.tried(run.content.project.root) as after:
            record = _added(run, after, kind, name, file)
            addition = Addition(
                change, Locator().location(record.at()), new_diagnostics(run, after, change)
            )
        if all(each.severity != "error" for each in addition.diagnostics):
            return addition
        failed.append(addition)
    return failed[0]


def _drafts(run: Run, kind: Kind, name: str) -> Iterator[tuple[Sketch, Draft]]:
    pack = next((p for p in run.content.project.packs if kind.from_pack in p.kinds), None)
    if draft := pack and pack.draft and pack.draft(run.content, kind.name, name):
        is_data = not (draft.file and kind.translator_of(draft.file))
        value = yaml_format.parse(draft.text)[0][0] if is_data else None
        yield Sketch(value, f"A new {kind.name}.", {}, {}), draft
        return
    for sketch in sketches(run.content, kind, name):
        yield sketch, Draft(inserting.as_yaml(sketch))


def _added(before: Run, after: Run, kind: Kind, name: str, file: str) -> Record:
    """The new record. Raises RefusalError unless those that were there read as they did."""
    old = [each for each in before.content.shelves[kind.name].records if each.file == file]
    new = [each for each in after.content.shelves[kind.name].records if each.file == file]
    if file not in after.sources:
        raise RefusalError(f"the kind {quote(kind.name)} would not claim {file}: see its `files`")
    added = [each for each in new if each.id == name] if kind.has_ids else new[-1:]
    kept = [each.value for each in new if each not in added]
    if len(added) != 1 or kept != [each.value for each in old]:
        faults = after.sources[file].faults
        cause = f" ({faults[0].message})" if faults else ""
        raise RefusalError(
            f"{file} would not read as intended with another {kind.name} in it{cause}:"
            " name a new file with --into"
        )
    return added[0]


def _change(
    run: Run, placer: Placer, sketch: Sketch, draft: Draft, into: str | None
) -> tuple[Change, str]:
    """With the file that the record goes in."""
    project = run.content.project
    file = into or placer.file(draft.file)
    source = run.sources.get(file)
    created = {files.join(project.content, name): text for name, text in draft.beside.items()}
    for name in (*created, *([] if source else [file])):
        if files.inside(name) != name:
            raise RefusalError(f"{quote(name)} is not a path within the project")
        if not all(map(is_file_name, name.split("/"))):
            raise RefusalError(
                f"this would make a file {quote(name)}, which not every system allows"
            )
        if project.tree.entry(name):
            raise RefusalError(f"nothing was written: there is already a file {name}")
        if twins := project.tree.in_other_case(files.escape(name)):
            raise RefusalError(
                f"nothing was written: on Windows and macOS, {name} would be the same file"
                f" as {twins[0]}"
            )
    if source and not placer.is_claimed(file):
        raise RefusalError(f"{file} belongs to another kind")
    if source and not source.readable:
        raise RefusalError(f"{file} cannot be read: mend it first, or name a new file with --into")
    document, base = placer.path(file)
    entry = Entry(sketch, draft.text, base)
    if source is None:
        text = inserting.new_file(file, placer.format(file), entry)
        return Change(created={file: text, **created}), file
    return Change({source: [inserting.insertion(source, document, entry)]}, created=created), file
