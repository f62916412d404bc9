import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def faulty(units):
    units.append("lorewright.yaml", "    id: id\n    refs: {$.ally: unit}\n")
    return units.write("units/a.yaml", "- id: rat\n- {名: 😀, ally: rta, id: rat}\n")


def test_the_text_report(faulty):
    assert (
        faulty.run("validate").stdout
        == """\
error[unknown-reference]: unknown unit `rta`
 --> units/a.yaml:2:16
  |
2 | - {名: 😀, ally: rta, id: rat}
  |                  ^^^
  = hint: did you mean `rat`?

error[duplicate-id]: the unit `rat` is defined twice
 --> units/a.yaml:2:25
  |
2 | - {名: 😀, ally: rta, id: rat}
  |                           ^^^
 ::: units/a.yaml:1:7
  |
1 | - id: rat
  |       --- first defined here
  = hint: rename one of them, or remove it

Checked 2 records in 1 file: 2 errors.
For more on a rule: `lorewright explain unknown-reference`.
"""
    )


def test_the_json_report(faulty):
    report = json.loads(faulty.run("validate", "units/a.yaml", "units", "--format=json").stdout)
    assert report["version"] == 1
    assert report["summary"] == {"files": 1, "records": 2, "errors": 2, "warnings": 0}
    file = {"file": "units/a.yaml"}
    first = {"line": 1, "column": 7, "endLine": 1, "endColumn": 10}
    assert report["diagnostics"][1] == {
        "rule": "duplicate-id",
        "severity": "error",
        "message": "the unit `rat` is defined twice",
        **file,
        "line": 2,
        "column": 25,
        "endLine": 2,
        "endColumn": 28,
        "record": "unit:rat",
        "path": ["id"],
        "hint": "rename one of them, or remove it",
        "related": [{"message": "first defined here", **file, **first}],
        "witness": None,
        "fixable": False,
    }


def test_content_cannot_send_control_codes_to_the_terminal(faulty):
    faulty.write("units/a.yaml", '{id: rat, ally: "\\e[2J\\n::error::\u202e"}')
    output = faulty.run("validate").stdout
    assert r"\x1b[2J\n::error::\u202e" in output
    assert "\x1b" not in output
    assert "\u202e" not in output


def test_a_long_line_is_cut_to_the_part_that_matters(faulty):
    faulty.write("units/a.yaml", f"{{a: {'x' * 9_000}, id: rat, ally: rta, b: {'y' * 9_000}}}")
    lines = faulty.run("validate").stdout.splitlines()
    assert max(map(len, lines)) < 120
    assert lines[3].index("rta") == lines[4].index("^^^")


def test_an_ascii_terminal_gets_escapes(faulty):
    assert r"\u540d" in faulty.run("validate", PYTHONIOENCODING="latin-1").stdout


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="this system has no pseudo-terminals")
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(faulty, no_color, is_coloured):
    ours, theirs = os.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    command = [sys.executable, "-m", "lorewright", "validate", faulty.root]
    subprocess.run(command, stdout=theirs, env=environment, check=False)
    output = os.read(ours, 4_096)
    os.close(ours)
    os.close(theirs)
    assert b"unknown-reference" in output
    assert (b"\x1b[" in output) == is_coloured
