"""Renames as edits for the editor to make. `lorewright rename` has the same plan."""

from collections.abc import Sequence

from lsprotocol import types

from lorewright.content import local_names
from lorewright.diagnostics import Diagnostic
from lorewright.editing.changes import BlockedError, Change, new_diagnostics
from lorewright.editing.renaming import plan_rename
from lorewright.editing.rewriting import Rewriter
from lorewright.faults import ProjectError, RefusalError
from lorewright.lsp.asking import Question
from lorewright.lsp.projects import OpenProject
from lorewright.lsp.subjects import Subject, subject_at
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import Run
from lorewright.report.plain import position
from lorewright.wording import quote


def prepare(question: Question) -> types.PrepareRenamePlaceholder | None:
    subject = subject_at(question)
    if subject is None or subject.record is None or subject.field:
        return None
    return types.PrepareRenamePlaceholder(question.positions.range(subject.span), subject.name)


def rename(question: Question, new: str) -> Change:
    """Raises RefusalError, with the first thing that stands in the way."""
    run, subject = question.project.run, subject_at(question)
    if run is None or not question.project.is_loaded:
        raise RefusalError("mend the project file first")
    if subject is None or subject.record is None or subject.field:
        raise RefusalError("there is no id here that the project's files define")
    try:
        if subject.part:
            change, brought = _rename_part(run, subject, new)
        else:
            renaming = plan_rename(run, subject.record, new)
            change, brought = renaming.change, renaming.diagnostics
    except BlockedError as error:
        found = Locator().diagnostics((fault, "error") for fault in error.faults)
        raise RefusalError(_first_of(found)) from None
    except ProjectError as error:
        raise RefusalError(f"the project file would no longer load: {error}") from None
    if errors := [each for each in brought if each.severity == "error"]:
        raise RefusalError(f"it would bring an error, at {_first_of(errors)}")
    return change


def workspace_edit(
    project: OpenProject, change: Change, able: types.WorkspaceEditClientCapabilities | None
) -> types.WorkspaceEdit:
    """Raises RefusalError if a file must move, and the editor cannot do that."""
    edits: dict[str, list[types.TextEdit]] = {}
    for source, made in change.edits.items():
        positions = project.positions(source)
        edits[source.name] = [types.TextEdit(positions.range(e[:2]), e.text) for e in made]
    can_move = able and types.ResourceOperationKind.Rename in (able.resource_operations or ())
    if change.moves and not can_move:
        raise RefusalError("this editor cannot rename files: use `lorewright rename`")
    if not (change.moves or (able and able.document_changes)):
        return types.WorkspaceEdit(changes={project.uri(name): edits[name] for name in edits})
    versions = {name: buffer.version for name, buffer in project.buffers.items()}
    documents = [
        types.TextDocumentEdit(
            types.OptionalVersionedTextDocumentIdentifier(project.uri(name), versions.get(name)),
            edits[name],
        )
        for name in edits
    ]
    moves = [
        types.RenameFile(project.uri(old), project.uri(new)) for old, new in change.moves.items()
    ]
    return types.WorkspaceEdit(document_changes=[*documents, *moves])


def _rename_part(run: Run, subject: Subject, new: str) -> tuple[Change, list[Diagnostic]]:
    """A name that means something only within its record, such as a dialogue's node."""
    assert subject.part and subject.record
    if not new or new != new.strip() or not new.isprintable():
        raise RefusalError("a name is not empty, can be seen, and has no space at either end")
    if not subject.record.sound:
        raise RefusalError(f"first mend the errors in this {subject.record.kind}")
    if new in local_names(subject.record, subject.part.target):
        raise RefusalError(f"the {subject.noun} {quote(new)} already exists")
    rewriter = Rewriter()
    rewriter.name(subject.part.place, subject.name, new)
    for reference in subject.uses:
        rewriter.name(reference.place, subject.name, new, reference.target)
    change = Change(rewriter.edits())
    if rewriter.obstacles:
        raise BlockedError(rewriter.obstacles)
    with change.tried(run.content.project.root) as after:
        return change, new_diagnostics(run, after, change)


def _first_of(diagnostics: Sequence[Diagnostic]) -> str:
    first, others = diagnostics[0], len(diagnostics) - 1
    hint = f"; {first.hint}" if first.hint else ""
    more = f" (and {others} more)" if others else ""
    return f"{position(first.location, '')}: {first.message}{hint}{more}"
