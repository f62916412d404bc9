"""The report for people: each diagnostic with its source line, its other places and a hint."""

from collections.abc import Iterator

from lorewright.diagnostics import Diagnostic, Location, Report
from lorewright.report.plain import abridged, position
from lorewright.report.terminal import paint, printable, width
from lorewright.system import command_line
from lorewright.wording import join, plural

# Of a longer line, only the part around the mark is shown.
_WIDEST_LINE = 140
_CONTEXT = 40


class TextReport:
    def __init__(self, prefix: str = "", colour: bool = False) -> None:
        # Goes before each file name, so that it opens from the current folder.
        self._prefix = prefix
        self._colour = colour

    def diagnostics(self, report: Report) -> str:
        return "".join("\n".join(self._diagnostic(each)) + "\n\n" for each in report.diagnostics)

    def summary(self, report: Report, strict: bool = False) -> str:
        counts = [(report.errors, "error"), (report.warnings, "warning")]
        found = join(plural(count, noun) for count, noun in counts if count) or "no problems"
        role = "error" if not report.passes(strict) else "warning" if report.warnings else "good"
        verb = "Stopped while checking" if report.was_stopped else "Checked"
        line = f"{verb} {plural(report.records, 'record')} in {plural(report.files, 'file')}: "
        line += self._paint(found, role)
        silenced = [(report.waived, "waived"), (len(report.baselined), "in the baseline")]
        aside = ", ".join(f"{count:,} {words}" for count, words in silenced if count)
        line += f" ({aside})." if aside else "."
        if report.unchecked:
            line += f"\nNot checked, since the project defines none: {join(report.unchecked)} ids."
        if fixable := sum(each.fault.fix is not None for each in report.diagnostics):
            line += f"\n{fixable:,} can be mended with `lorewright validate --fix`."
        if report.diagnostics:
            line += f"\nFor more on a rule: `lorewright explain {report.diagnostics[0].rule}`."
        return line

    def _paint(self, text: str, role: str) -> str:
        return paint(text, role, self._colour)

    def _diagnostic(self, diagnostic: Diagnostic) -> Iterator[str]:
        places = [diagnostic.location, *(where for where, _ in diagnostic.related)]
        gutter = " " * max(len(str(where.line)) for where in places)
        title = self._paint(f"{diagnostic.severity}[{diagnostic.rule}]", diagnostic.severity)
        yield title + self._paint(f": {printable(diagnostic.message)}", "strong")
        yield from self._place(diagnostic.location, gutter, diagnostic.severity)
        for where, message in diagnostic.related:
            yield from self._place(where, gutter, "frame", printable(message))
        if diagnostic.hint:
            yield f"{gutter} {self._paint('= hint:', 'hint')} {printable(diagnostic.hint)}"
        if witnessed := diagnostic.fault.witnessed:
            label = self._paint("= to see it:", "hint")
            yield f"{gutter} {label} {printable(abridged(witnessed.steps))}"
            line = position(diagnostic.location, self._prefix)
            yield f"{gutter}   lorewright replay {printable(command_line(line))}"

    def _place(self, where: Location, gutter: str, role: str, label: str = "") -> Iterator[str]:
        arrow, mark = (":::", "-") if label else ("-->", "^")
        name = printable(position(where, self._prefix))
        yield f"{gutter}{self._paint(arrow, 'frame')} {name}"
        if where.source_line is None:
            return
        start, end = where.marked or (where.column - 1, where.end_column - 1)
        before, marked, after = _excerpt(where.source_line, start, end)
        bar = self._paint(f"{gutter} |", "frame")
        marks = f"{mark * max(1, width(marked))} {label}".rstrip()
        yield bar
        number = self._paint(f"{where.line:>{len(gutter)}} |", "frame")
        yield f"{number} {before}{marked}{after}".rstrip()
        yield f"{bar} {' ' * width(before)}{self._paint(marks, role)}"


def _excerpt(line: str, start: int, end: int) -> list[str]:
    if len(line) > _WIDEST_LINE:
        end = min(end, start + _WIDEST_LINE - 2 * _CONTEXT)
        first, last = max(0, start - _CONTEXT), end + _CONTEXT
        before = "..." * (first > 0) + line[first:start]
        parts = [before, line[start:end], line[end:last] + "..." * (last < len(line))]
    else:
        parts = [line[:start], line[start:end], line[end:]]
    return [printable(part.replace("\t", "    ")) for part in parts]
