"""Quick fixes: those of `validate --fix`, and each name that a hint suggests."""

import re
from collections.abc import Iterator, Sequence

from lsprotocol import types
from rapidfuzz.distance import OSA

from lorewright.diagnostics import Diagnostic
from lorewright.editing.changes import Change, Edit
from lorewright.editing.rewriting import Rewriter, word
from lorewright.editing.spelling import Parts
from lorewright.lsp.projects import OpenProject
from lorewright.lsp.publishing import converted
from lorewright.lsp.renaming import workspace_edit
from lorewright.pipeline.fix import insertion_for, reads_as_intended
from lorewright.report.terminal import printable
from lorewright.wording import listing, quote

KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll]
_SUGGESTED = re.compile(r"did you mean ((?:`[^`]+`(?:, | or )?)+)\?")
_QUOTED = re.compile(r"`([^`]+)`")


def actions(
    project: OpenProject,
    name: str,
    params: types.CodeActionParams,
    able: types.WorkspaceEditClientCapabilities | None,
) -> list[types.CodeAction]:
    """For the diagnostics on the lines that are asked about."""
    found = []
    first, last = params.range.start.line + 1, params.range.end.line + 1
    in_file = [each for each in project.report.diagnostics if each.location.file == name]
    for diagnostic in (each for each in in_file if first <= each.location.line <= last):
        fixes = [*_additions(project, diagnostic), *_respellings(diagnostic)]
        found += [
            types.CodeAction(
                printable(title),
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[converted(project, diagnostic)],
                is_preferred=len(fixes) == 1,
                edit=workspace_edit(project, change, able),
            )
            for title, change in fixes
        ]
    only = params.context.only
    if only and (everything := _every_addition(project, in_file)).edits:
        edit = workspace_edit(project, everything, able)
        found.append(types.CodeAction("Mend what has one safe mending", KINDS[1], edit=edit))
    return [each for each in found if not only or _is_among(each.kind or "", only)]


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    return any(kind == each or kind.startswith(each + ".") for each in wanted)


def _additions(project: OpenProject, diagnostic: Diagnostic) -> Iterator[tuple[str, Change]]:
    if (fix := diagnostic.fault.fix) and (change := _every_addition(project, [diagnostic])).edits:
        yield f"Add {listing(fix.fields)}", change


def _every_addition(project: OpenProject, diagnostics: list[Diagnostic]) -> Change:
    fixes = [each.fault.fix for each in diagnostics if each.fault.fix]
    change = Change()
    for source in {fix.place.source for fix in fixes}:
        own = [fix for fix in fixes if fix.place.source is source]
        insertions = {insertion_for(fix, project.locator.layout(source)) for fix in own}
        edits = sorted(Edit(each.offset, each.offset, each.text) for each in insertions if each)
        if reads_as_intended(source, Change({source: edits}).text_after(source), own):
            change.edits[source] = edits
    return change


def _respellings(diagnostic: Diagnostic) -> Iterator[tuple[str, Change]]:
    suggested = _SUGGESTED.search(diagnostic.hint or "")
    # A long name is cut short in a hint.
    names = [n for n in _QUOTED.findall(suggested[1] if suggested else "") if n[-3:] != "..."]
    for new in names:
        if (change := _respelt(diagnostic, new)).edits:
            yield f"Change to {quote(new)}", change


def _respelt(diagnostic: Diagnostic, new: str) -> Change:
    place = diagnostic.fault.place
    said = [*_QUOTED.findall(diagnostic.message), *filter(None, [place.words])]

    def parts(text: str) -> Parts:
        """The slip is whichever word of the message is written here, and most like the new one."""
        slips = [old for old in said if old != new and word(old).search(text)]
        if not slips:
            return {}
        old = max(slips, key=lambda each: OSA.normalized_similarity(each.lower(), new.lower()))
        return {found.span(): new for found in word(old).finditer(text)}

    if place.span:
        start, end = place.span
        spans = parts(place.source.text[start:end])
        edits = [Edit(start + first, start + last, new) for first, last in spans]
        return Change({place.source: edits} if edits else {})
    rewriter = Rewriter()
    rewriter.scalar(place, parts)
    return Change(rewriter.edits())
