"""The JSON report. Its shape is a contract: fields are added, never changed."""

import json

from lorewright.diagnostics import Diagnostic, Location, Report
from lorewright.values import Value

REPORT_VERSION = 1


def render_json(report: Report) -> str:
    summary = {
        "files": report.files,
        "records": report.records,
        "errors": report.errors,
        "warnings": report.warnings,
    }
    if report.baselined:
        summary["baselined"] = len(report.baselined)
    diagnostics = [diagnostic_json(each) for each in report.diagnostics]
    body = {"version": REPORT_VERSION, "diagnostics": diagnostics, "summary": summary}
    if report.unchecked:
        body["unchecked"] = list(report.unchecked)
    return json.dumps(body, indent=2)


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Value]:
    witnessed = diagnostic.fault.witnessed
    return {
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        **position_json(diagnostic.location),
        "record": diagnostic.record,
        "path": list(diagnostic.path),
        "hint": diagnostic.hint,
        "related": [
            {"message": text, **position_json(where)} for where, text in diagnostic.related
        ],
        "witness": witnessed.witness if witnessed else None,
        "fixable": diagnostic.fault.fix is not None,
    }


def position_json(location: Location) -> dict[str, Value]:
    return {
        "file": location.file,
        "line": location.line,
        "column": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
        **({"sheet": location.sheet, "cell": location.cell} if location.sheet else {}),
    }
