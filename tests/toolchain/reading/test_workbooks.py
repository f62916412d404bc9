import datetime
import json
import zipfile

import pytest

from formats import built, declare, exactly, fields, list_of, write_workbook
from lorewright import limits
from lorewright.pipeline.run import run_project
from lorewright.report.json_report import render_json
from lorewright.report.text import TextReport

KIND = {"files": "a.xlsx", "id": "id"}
SHEET = "xl/worksheets/sheet1.xml"


def workbook(folder, adjust=None, **sheets):
    write_workbook(folder.root / "a.xlsx", adjust, **sheets)
    return folder


def repack(folder, changes):
    with zipfile.ZipFile(folder.root / "a.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for name, change in changes.items():
        parts[name] = change(parts.get(name, ""))
    with zipfile.ZipFile(folder.root / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


def places(folder):
    return [(each.rule, each.location.sheet, each.location.cell) for each in folder.check()]


@pytest.mark.parametrize(
    ("schema", "cell", "value"),
    [
        ("string", "007", "007"),
        ("string", 7, "7"),
        ("string", 1.5, "1.5"),
        ("string", datetime.date(2026, 1, 31), "2026-01-31"),
        ("string", datetime.timedelta(hours=26), "PT26H"),
        ("string", datetime.timedelta(minutes=90, seconds=1.5), "PT1H30M1.5S"),
        ("integer", 7.0, 7),
        ("integer", " 7 ", 7),
        ("number", 0.1 + 0.2, 0.3),
        ("number", "1,5", 1.5),
        ("boolean", False, False),
        ("boolean", 1, True),
        (list_of("string"), 7, ["7"]),
        (list_of("integer"), "1; 2", [1, 2]),
        ({}, 0, 0),
    ],
    ids=str,
)
def test_the_schema_types_a_cell(folder, schema, cell, value):
    declare(folder, item=KIND | {"schema": fields(id="string", x=schema)})
    workbook(folder, Items=[["id", "x"], ["a", cell]])
    assert exactly(built(folder)["item"]["a"]["x"]) == exactly(value)


def test_a_sheet_is_read_as_it_is_seen(folder):
    def adjust(book):
        book["Items"].merge_cells("B1:D1")
        book["Items"].merge_cells("C4:C5")
        book["Items"]["B4"].number_format = "000"

    rows = [[None, "Items"], [], [None, "id", "group", "n"], [None, 7, "tools", 1], [None, "b"]]
    assert built(workbook(declare(folder, item=KIND), adjust, Items=rows))["item"] == {
        "007": {"id": "007", "group": "tools", "n": 1},
        "b": {"id": "b", "group": "tools"},
    }


def test_a_diagnostic_names_its_sheet_and_cell(folder):
    unit = KIND | {"sheet": "Units", "refs": {"$.drops[*]": "item"}}
    declare(folder, item=KIND | {"sheet": "Items"}, unit=unit)
    units = [["Our\nunits"], [], ["id", "note", "drops"], ["rat", "a\nb", "tail; tial"]]
    report = run_project(workbook(folder, Items=[["id"], ["tail"]], Units=units).root).report
    (found,) = json.loads(render_json(report))["diagnostics"]
    assert [found[key] for key in ("sheet", "cell", "line", "column")] == ["Units", "C4", 4, 3]
    assert TextReport().diagnostics(report).splitlines()[1:5] == [
        " --> a.xlsx, sheet Units, cell C4",
        "  |",
        "4 | rat | a b | tail; tial",
        "  |                   ^^^^",
    ]


def test_no_sheet_of_records_goes_unseen(folder):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    rows = [["id", "n"], ["a", 1]]
    workbook(folder, hide, Items=rows, Old=rows, More=[["id", "n"], ["b", 1]], Empty=[])
    assert places(declare(folder, item=KIND)) == [("unclaimed-record", "Old", "A1")]
    declare(folder, item=KIND | {"sheet": ["Old", "Items", "More"]})
    assert places(folder) == [("duplicate-id", "Old", "A2")]
    found = declare(folder, item=KIND | {"sheet": ["Itmes", "Old", "More"]}).check()[-1]
    assert (found.severity, found.hint) == ("error", "did you mean `Items`?")


def test_a_sheet_with_none_of_the_kind_s_columns_is_not_taken(folder):
    declare(folder, item=KIND)
    workbook(folder, Notes=[["Read me"], ["by Ann"]], Items=[["id"], ["a"]], Log=[["x", "y"], [1]])
    assert places(folder) == [("unclaimed-record", "Log", "A1")]
    workbook(folder, Items=[["id"], ["a"]], More=[["ID"], ["b"]])
    assert places(folder) == [("schema", "More", "A1")]


@pytest.mark.parametrize(("cell", "phrase"), [("#REF!", "#REF!"), ("=1+1", "formula")])
def test_a_cell_with_no_value_is_not_taken_for_an_empty_one(folder, cell, phrase):
    workbook(declare(folder, item=KIND), Items=[["id", "n"], ["a", 1], ["b", cell]])
    assert places(folder) == [("table-syntax", "Items", "B3")]
    assert phrase in folder.check()[0].message


def test_a_formula_gives_the_value_that_was_saved_with_it(folder):
    workbook(declare(folder, item=KIND), Items=[["id", "n"], ["a", "=1+1"]])
    repack(
        folder,
        {
            SHEET: lambda xml: xml.replace("</f><v />", "</f><v>2</v>").replace(
                "<v></v>", "<v>2</v>"
            )
        },
    )
    assert built(folder)["item"]["a"]["n"] == 2


def row(cells):
    return lambda xml: xml.replace("</sheetData>", f"<row>{cells}</row></sheetData>")


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({SHEET: row('<c r="XFD1048576"><v>1</v></c>')}, "limit"),
        ({SHEET: row("<x:c xmlns:x='x' r = 'xfd99999'><x:v>1</x:v></x:c>")}, "limit"),
        ({SHEET: lambda xml: xml + " " * 2**20}, "limit"),
        (
            {
                "xl/sharedStrings.xml": lambda _: f"<sst><si><t>{'a' * 2**15}</t></si></sst>",
                SHEET: row('<c t="s"><v>0</v></c>' * 40),
            },
            "limit",
        ),
        ({SHEET: lambda xml: '<!DOCTYPE a [<!ENTITY a "b">]>' + xml}, "unreadable-file"),
        ({SHEET: lambda xml: xml[:-30]}, "unreadable-file"),
        ({SHEET: row('<c t="s"><v>99</v></c>')}, "unreadable-file"),
    ],
)
def test_a_swollen_or_damaged_workbook_is_refused(folder, monkeypatch, changes, rule):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 2**20)
    repack(workbook(declare(folder, item=KIND), Items=[["id"], ["a"]]), changes)
    assert folder.rules() == [rule]


@pytest.mark.parametrize("saved", [b"", b"id,n\na,1\n", b"\xd0\xcf\x11\xe0" + bytes(600)], ids=len)
def test_a_file_that_is_no_workbook_is_named(folder, saved):
    (found,) = declare(folder, item=KIND).write("a.xlsx", saved).check()
    assert (found.rule, ".xlsx" in found.hint) == ("unreadable-file", True)


def test_a_long_whole_number_is_not_rounded(folder):
    workbook(declare(folder, item=KIND), Items=[["id", "n"], ["a", 12345]])
    repack(folder, {SHEET: lambda xml: xml.replace("12345", str(2**53 + 1))})
    assert built(folder)["item"]["a"]["n"] == 2**53 + 1
