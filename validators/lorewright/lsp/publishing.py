"""Diagnostics in the protocol's terms. Only files whose diagnostics have changed are sent."""

from collections.abc import Collection, Iterator

from lsprotocol import types

from lorewright.diagnostics import Diagnostic
from lorewright.lsp.projects import OpenProject
from lorewright.report.plain import abridged
from lorewright.report.terminal import printable

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Publisher:
    def __init__(self) -> None:
        # By project and URI, what the editor was last told.
        self._told: dict[OpenProject, dict[str, list[object]]] = {}

    def news(
        self, project: OpenProject, edited: Collection[str]
    ) -> Iterator[types.PublishDiagnosticsParams]:
        """A file whose URI is among the `edited` is sent in any case, and last."""
        by_name: dict[str, list[Diagnostic]] = {name: [] for name in project.buffers}
        for each in project.report.diagnostics:
            by_name.setdefault(each.location.file, []).append(each)
        names = {project.uri(name): name for name in by_name}
        told = self._told.get(project, {})
        now = self._told[project] = {
            uri: [_gist(each) for each in by_name[name]] for uri, name in names.items()
        }
        for uri in told.keys() - now.keys():
            if told[uri]:
                yield types.PublishDiagnosticsParams(uri, [])
        for uri, name in sorted(names.items(), key=lambda pair: pair[0] in edited):
            if uri in edited or now[uri] != told.get(uri, []):
                diagnostics = [converted(project, each) for each in by_name[name]]
                yield types.PublishDiagnosticsParams(uri, diagnostics, project.versions.get(name))

    def withdraw(self, project: OpenProject) -> list[types.PublishDiagnosticsParams]:
        told = self._told.pop(project, {})
        return [types.PublishDiagnosticsParams(uri, []) for uri in told if told[uri]]


def converted(project: OpenProject, diagnostic: Diagnostic) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(project.uri(where.file), project.columns(where.file).range(where)),
            printable(message),
        )
        for where, message in diagnostic.related
    ]
    return types.Diagnostic(
        project.columns(diagnostic.location.file).range(diagnostic.location),
        _message(diagnostic),
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.rule,
        source="lorewright",
        related_information=related or None,
    )


def _message(diagnostic: Diagnostic) -> str:
    where, witnessed = diagnostic.location, diagnostic.fault.witnessed
    cell = f"sheet {where.sheet}, cell {where.cell}: " if where.sheet else ""
    lines = [cell + diagnostic.message]
    lines += [f"hint: {diagnostic.hint}"] if diagnostic.hint else []
    lines += [f"to see it: {abridged(witnessed.steps)}"] if witnessed else []
    return "\n".join(map(printable, lines))


def _gist(each: Diagnostic) -> object:
    return each.rule, each.severity, _message(each), each.location, each.related
