import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats import built, declare, exactly, fields, list_of
from lorewright import limits
from lorewright.pipeline.run import run_project
from lorewright.reading.csv_format import read_grid
from lorewright.reading.options import ReadOptions

SCHEMA = fields(["name"], id="string", name="string", weight="number", rare="boolean")
ITEMS = {
    "007": {"id": "007", "name": "Größe, XL", "weight": 1.5, "rare": True},
    "rope": {"id": "rope", "name": 'A "rope"', "weight": 1250},
}
CLEAN = 'id,name,weight,rare\n007,"Größe, XL",1.5,true\nrope,"A ""rope""",1250,\n'
GERMAN = 'id;name;weight;rare\r\n007;Größe, XL;1,5;WAHR\r\nrope;"A ""rope""";1.250;\r\n'
TABBED = 'id\tname\tweight\trare\n007\tGröße, XL\t1.5\tTRUE\nrope\tA "rope"\t1250\n'
SAVED = {
    "clean": CLEAN.encode(),
    "mark": CLEAN.encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "no last break": CLEAN.rstrip().encode(),
    "german": GERMAN.encode("cp1252"),
    "declared": f"sep=;\r\n{GERMAN}".encode(),
    "unicode text": TABBED.encode("utf-16"),
    "title": f"Items, second draft;;;\r\n;;;\r\n{GERMAN};;;\r\n".encode(),
    "bare titles": f"Items\nStand: 3.1.\n{CLEAN}".encode(),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n").encode(),
    "spaces": CLEAN.replace("id,name,", " id , name ,").replace("007,", "007 , ").encode(),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()).encode(),
    "fenced": f"```csv\n{CLEAN}```\n".encode(),
    "joined": CLEAN.replace("\nrope", "\nid,name,weight,rare\nrope").encode(),
}


def items(folder, text, **settings):
    return declare(folder, item={"files": "a.csv", "id": "id", **settings}).write("a.csv", text)


@pytest.mark.parametrize("settings", [{"schema": SCHEMA}, {}, {"id": False}], ids=str)
@pytest.mark.parametrize("saved", SAVED)
def test_every_way_of_saving_gives_the_same_records(folder, saved, settings):
    expected = list(ITEMS.values()) if "id" in settings else ITEMS
    assert exactly(built(items(folder, SAVED[saved], **settings))["item"]) == exactly(expected)


def test_a_lock_file_is_not_content(folder):
    declare(folder, item={"files": "data/*", "id": "id"}).write("data/a.tsv", TABBED)
    folder.write_all({"data/~$a.xlsx": b"\x05owner", "data/.~lock.a.tsv#": "owner"})
    assert list(built(folder)["item"]) == list(ITEMS)


@pytest.mark.parametrize(
    ("schema", "cell", "value"),
    [
        ("string", "007", "007"),
        ("string", "TRUE", "TRUE"),
        ("string", '" two\r\nlines "', " two\nlines "),
        ("integer", "007", 7),
        ("integer", "3,00", 3),
        ("number", "-1.234,5", -1234.5),
        ("number", "1 234,5", 1234.5),
        ("number", "0,125", 0.125),
        ("number", "1,250", 1.25),
        ("number", "1,5E+03", 1500.0),
        ("boolean", "x", True),
        ("boolean", "0", False),
        ({"enum": [1, 2]}, "2", 2),
        ({"enum": ["1", 2]}, "1", "1"),
        ({"type": ["string", "integer"]}, "007", "007"),
        ({"type": ["string", "integer"]}, "7", 7),
        ({"type": ["integer", "null"]}, "", None),
        ({"pattern": "^1"}, "12", "12"),
        (list_of("string"), "007", ["007"]),
        (list_of("string"), "a, b", ["a", "b"]),
        (list_of("string"), "a, b | c |", ["a, b", "c"]),
        (list_of("string"), '"a\nb"', ["a", "b"]),
        (list_of("string"), "[]", []),
        (list_of("string"), "[007, b]", ["007", "b"]),
        (list_of("string"), "['a, b', 'c']", ["a, b", "c"]),
        (list_of("integer"), "1,5", [1, 5]),
        (list_of("number"), '"1,5;2"', [1.5, 2]),
        ({"prefixItems": [{"type": "integer"}, {"type": "string"}]}, "2|3", [2, "3"]),
        (list_of({"type": "array"}), "[[plank, 2]]", [["plank", 2]]),
        (fields(a="string", b="number"), "{a: 1, b: 1.250}", {"a": "1", "b": 1.25}),
        ({"anyOf": [{"type": "string"}, list_of("string")]}, "a", "a"),
        ({"anyOf": [{"type": "string"}, list_of("string")]}, "a|b", ["a", "b"]),
    ],
    ids=str,
)
def test_the_schema_types_a_cell(folder, schema, cell, value):
    items(folder, f"id;x\na;{cell}\n", schema=fields(["x"], id="string", x=schema))
    assert exactly(built(folder)["item"]["a"]["x"]) == exactly(value)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "2.5"], [1, 2.5]),
        (["1984", "Dune"], ["1984", "Dune"]),
        (["007", "12"], ["007", "12"]),
        (["12E3", "5"], ["12E3", "5"]),
        (["TRUE", "false"], [True, False]),
        (["no", "yes"], ["no", "yes"]),
        (['"1,2"', "3"], ["1,2", "3"]),
    ],
)
def test_with_no_schema_a_column_has_one_type(folder, cells, values):
    items(folder, f"id,x\na,{cells[0]}\nb,{cells[1]}\n")
    assert exactly([each["x"] for each in built(folder)["item"].values()]) == exactly(values)


def test_a_row_is_typed_by_its_own_branch(folder):
    branches = [
        fields(id="string", sort={"const": sort}, x=x)
        for sort, x in [("code", "string"), ("count", "integer")]
    ]
    items(folder, "id,sort,x\na,code,7\nb,count,7\n", schema={"oneOf": branches})
    assert [each["x"] for each in built(folder)["item"].values()] == ["7", 7]


def test_headers_nest(folder):
    header = "id,stats.hp,stats.mp,drops[0].item,drops[1].item,tags[],Max. speed,at.1"
    schema = {"properties": {"at": {"type": "object"}}}
    items(folder, f"{header}\na,1,,,tail,x|y,2,here\nb\n", schema=schema)
    assert built(folder)["item"] == {
        "a": {
            "id": "a",
            "stats": {"hp": 1},
            "drops": [None, {"item": "tail"}],
            "tags": ["x", "y"],
            "Max. speed": 2,
            "at": {"1": "here"},
        },
        "b": {"id": "b"},
    }


@pytest.mark.parametrize(
    ("text", "rule", "phrase"),
    [
        ("id,hp,ally\na,»many,a\n", "schema", "whole number"),
        ("id,hp\na,»1.23457E+11\n", "schema", "whole number"),
        ("id,hp\na,»2026-05-01\n", "schema", "made this date"),
        ("id,hp,ally\na,»,a\n", "schema", "missing field `hp`"),
        ("»id,ally\na,a\nb,a\n", "schema", "missing field `hp`"),
        ("id,hp,»aly\na,1,a\nb,1,a\n", "schema", "did you mean `ally`?"),
        ("id,hp,stats.»mpp\na,1,1\nb,1,2\n", "schema", "did you mean `mp`?"),
        ("id,hp\n»,1\n", "schema", "no `id`"),
        ("id,hp\na,1\n»a,2\n", "duplicate-id", "twice"),
        ('Title\n\nid,note,hp,ally\na,"two\n""lines""",1,  »b\n', "unknown-reference", "`b`"),
        ('id,hp,foes\na,1,"a, »b"\n', "unknown-reference", "`b`"),
        ('id,hp,foes\na,1,"[""a"", ""»b""]"\n', "unknown-reference", "`b`"),
        ("id,hp,foes.0,foes.1,foes.2\na,1,a,»b,\n", "unknown-reference", "`b`"),
        ("id,hp,foes.0,foes.1,foes.2\na,1,a,»,a\n", "table-syntax", "`listGaps: close`"),
        ("id,hp,ally\na,1,b\nb,»#N/A,\n", "table-syntax", "`#N/A`"),
        ("id;hp;note\na;1;»#BEZUG!\n", "table-syntax", "formula"),
        ("id,hp\n»string,int\na,1\n", "table-syntax", '`skipRows: ["string"]`'),
        ("id;hp\na;1\nb;2\n»Total;3\n;\n", "table-syntax", "totals"),
        ('id,hp,ally\na,1,b\nb,»"1,a\n', "table-syntax", "never closed"),
        ('id,hp\n»"a" b,1\n', "table-syntax", "closing quote"),
        ("id,hp,ally\na,1,b\nb,1,5,»a\n", "table-syntax", "4 cells"),
        ("id,hp,ally\na,1,\nb,1,5,»\nc,1,\n", "table-syntax", "4 cells"),
        ("id,,hp\na,»x,1\nb,y,1\n", "table-syntax", "column B"),
        ("id,hp\na,1,»x\nb,1,y\n", "table-syntax", "column C"),
        ("id,hp,»hp\na,1,2\n", "duplicate-key", "twice"),
        ("id,stats,»stats.mp\na,1,2\n", "duplicate-key", "same field"),
        ("»b,2\nid,hp\na,1\n", "table-syntax", "`headerRow`"),
        ("id;hp\na;»1.250\n", "table-syntax", "1.25 or 1250"),
        ('id,hp\na,"»1,250"\n', "table-syntax", "`decimal"),
        ("id;hp;rates\na;1;»1,5\n", "table-syntax", "`listSeparator`"),
        ("»id,hp\n", "empty-file", "no records"),
        ("»", "empty-file", "no records"),
    ],
)
def test_one_mistake_is_one_diagnostic_at_its_cell(folder, text, rule, phrase):
    ally = {"type": "string", "x-ref": "item"}
    schema = fields(
        ["hp"],
        id="string",
        hp="integer",
        note="string",
        ally=ally,
        foes=list_of(ally),
        rates=list_of("number"),
        stats=fields(mp="integer"),
    )
    items(folder, text, schema=schema).expect_one(rule, phrase)


@pytest.mark.parametrize(
    ("settings", "text", "value"),
    [
        ({"decimal": ","}, "id;x\na;1.250\n", 1250),
        ({"decimal": "."}, "id;x\na;1.250\n", 1.25),
        ({}, "id;x;y\na;1.250;0,5\n", 1250),
        ({}, "id,x\na,1.250\n", 1.25),
        ({"headerRow": 2}, "Key,Amount\nid,x\na,1\n", 1),
        ({}, "id,x.1,x.2,x.3,x.4\na,10,,30,\n", [10, None, 30]),
        ({"listGaps": "close"}, "id,x.1,x.2,x.3\na,10,,30\n", [10, 30]),
        ({}, 'id,x,y\na,"#N/A",see #REF!\n', "#N/A"),
        ({"skipRows": ["string", "[*", "Sum"]}, "id,x\nstring,int\n[x],y\na,1\nSum,#REF!\n", 1),
        ({"skipRows": []}, "id,x\nstring,int\na,1\n", "1"),
        ({}, "id,x\na,1\nb,2\ntotal,9\n", 1),
        ({}, "id,x\nint,number\nbool,boolean\na,text\n", "text"),
        ({"delimiter": ":"}, "id:x\na:1\n", 1),
        ({"listSeparator": "+"}, "id,x[]\na,b;c+d\n", ["b;c", "d"]),
        ({"refs": {"$.x[*]": "item"}}, "id,x\na,a|a\n", ["a", "a"]),
    ],
)
def test_settings_settle_what_is_in_doubt(folder, settings, text, value):
    assert exactly(built(items(folder, text, **settings))["item"]["a"]["x"]) == exactly(value)


def test_integer_and_composite_ids(folder):
    refs = {"$.mon_id": "mon", "$.from": {"to": "mon", "none": [-1]}}
    learnt = {"files": "learnt.csv", "id": ["mon_id", "level"], "refs": refs}
    declare(folder, mon={"files": "mon.csv", "id": "id"}, learnt=learnt)
    folder.write("mon.csv", "id,name\n1,sprout\n2,bloom\n")
    folder.write("learnt.csv", "mon_id,level,from\n1,0,-1\n1,5,2\n»3,5,\n»1,5,1\n")
    assert "`1/5`" in folder.expect("unknown-reference", "duplicate-id")[1].message


def test_a_table_of_one_column_keeps_its_first_row_as_the_header(folder):
    assert built(items(folder, "name\na\nb;c\nd\n", id=False))["item"][1] == {"name": "b;c"}


def test_a_part_of_a_cell_can_be_rewritten_in_place(folder):
    items(folder, 'id,x\r\n"a""",  "a""\r\nb"\r\nb,\r\n', refs={"$.x[*]": "item"})
    for reference in run_project(folder.root).content.every_reference():
        place = reference.place
        node = place.source.layout().find(place.document, place.path).node
        assert place.source.text[slice(*node.span)] == reference.name.replace('"', '""')
    edited = place.source.text[: node.start] + "c" + place.source.text[node.end :]
    assert place.source.with_text(edited).documents[0][0]["x"] == 'a"\nc'


def test_limits(folder, monkeypatch):
    assert items(folder, "id" + ",x" * limits.TABLE_COLUMNS + "\na\n").rules() == ["limit"]
    assert items(folder, "id,x" + ".x" * limits.NESTING + "\na,1\n").rules() == ["limit"]
    monkeypatch.setattr(limits, "TABLE_ROWS", 3)
    assert items(folder, "id\na\nb\nc\n").rules() == ["limit"]


CELLS = st.text('a,;\t"\n é', max_size=5).map(str.strip)


@settings(max_examples=100)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=3), max_size=3), st.sampled_from(",;\t"))
def test_what_the_standard_library_writes_is_read_back_with_its_positions(rows, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    text = stream.getvalue()
    grid = read_grid(text, ReadOptions(delimiter=delimiter), ",")
    assert grid.rows == rows
    for number, row in enumerate(rows):
        assert [text[s.start : s.end].replace('""', '"') for s in grid.spans_of(number)] == row


def test_a_table_that_a_glob_just_misses_is_reported(folder):
    declare(folder, item={"files": "*.csv", "id": "id"})
    folder.write_all({"a.csv": CLEAN, "b.CSV": "»id\n", "pyproject.toml": ""})
    folder.expect("unclaimed-file")


@pytest.mark.parametrize(("gaps", "selector"), [("keep", "$.cost[1]"), ("close", "$.cost[0]")])
def test_a_reference_after_an_empty_place_is_checked_at_its_cell(folder, gaps, selector):
    items(folder, "id,cost.0,cost.1\na,,»zz\n", refs={selector: "item"}, listGaps=gaps)
    folder.expect_one("unknown-reference", "`zz`")


def test_skipping_one_row_does_not_make_a_record_of_the_totals(folder):
    items(folder, "id,x\nstring,int\na,1\nb,2\n»Total,3\n", skipRows="string")
    folder.expect_one("table-syntax", '`skipRows: ["string", "Total"]`')
