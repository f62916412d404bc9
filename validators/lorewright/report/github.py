"""Workflow commands, which GitHub shows as annotations on a pull request's lines."""

from lorewright.diagnostics import Diagnostic, Report
from lorewright.report.plain import plain_text
from lorewright.report.terminal import printable
from lorewright.report.text import TextReport

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE = str.maketrans(_IN_MESSAGE)
_PROPERTY = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def render_github(report: Report, prefix: str, strict: bool) -> str:
    # GitHub shows only the first few annotations of a step, so errors come first.
    ranked = sorted(report.diagnostics, key=lambda each: each.severity != "error")
    lines = [_annotation(each, prefix) for each in ranked]
    if report.files:
        summary = TextReport().summary(report, strict).split("\n")
        # The runner also obeys its older form of command, anywhere in a line.
        lines += [printable(line).replace("##[", "## [") for line in summary]
    return "\n".join(lines)


def _annotation(diagnostic: Diagnostic, prefix: str) -> str:
    where = diagnostic.location
    properties: dict[str, object] = {"file": prefix + where.file}
    if where.source_line is None or where.sheet:
        properties["line"] = 1
    else:
        properties |= {"line": where.line, "endLine": where.end_line}
        properties |= {"col": where.column, "endColumn": where.end_column}
    properties["title"] = diagnostic.rule
    written = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    message = plain_text(diagnostic, prefix).translate(_MESSAGE)
    return f"::{diagnostic.severity} {written}::{message}"


def _property(text: str) -> str:
    return printable(text.translate(_PROPERTY))
