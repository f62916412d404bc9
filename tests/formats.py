"""Projects of one's own kinds, for the tests of formats and inheritance."""

import json

import openpyxl

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project


def declare(folder, top=None, **kinds):
    project = {"version": 1, **(top or {}), "kinds": kinds}
    return folder.write("lorewright.yaml", json.dumps(project, indent=1))


def fields(required=(), **types):
    """The schema of a closed map. A field is the name of a type, or a whole schema."""
    properties = {name: {"type": t} if isinstance(t, str) else t for name, t in types.items()}
    return {
        "type": "object",
        "additionalProperties": False,
        "required": list(required),
        "properties": properties,
    }


def list_of(items):
    return {"type": "array", "items": {"type": items} if isinstance(items, str) else items}


def built(folder):
    """The bundle's records, of a project that must be clean."""
    run = run_project(folder.root)
    assert [(each.rule, each.message) for each in run.report.diagnostics] == []
    return compiled(run).kinds


def exactly(value):
    """Tells 1 from 1.0 and from true."""
    return json.dumps(value, sort_keys=True)


def write_workbook(path, adjust=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(workbook)
    workbook.save(path)
