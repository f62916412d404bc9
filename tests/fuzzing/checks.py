"""What must hold of any input.

A check is given the folder of the input. It returns the rules that were reported, or `refused`.
"""

import json
import random
import re
import zipfile
from contextlib import chdir
from xml.etree import ElementTree

from click.testing import CliRunner

from lorewright.cli import main
from lorewright.faults import ProjectError, RefusalError
from lorewright.lsp.sketching import sketch
from lorewright.pipeline.emit import emit
from lorewright.pipeline.fix import apply_fixes
from lorewright.pipeline.run import report_of, run_project
from lorewright.reading.options import ReadOptions
from lorewright.reading.source import known_format, read_source
from lorewright.reading.text import LINE_BREAK
from lorewright.report.github import render_github
from lorewright.report.json_report import render_json
from lorewright.report.junit import render_junit
from lorewright.report.sarif import render_sarif
from lorewright.report.text import TextReport
from lorewright_engine import load_bundle
from support import Folder

CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")
UNREAD = {"yaml-syntax", "duplicate-key", "unsupported-value", "unreadable-file", "project-file"}


def strict_json(text):
    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(text.encode(), parse_constant=refuse)


def command(root, *arguments, typed=""):
    with chdir(root):
        done = CliRunner().invoke(
            main, arguments, typed, {"LOREWRIGHT_DEBUG": "1"}, catch_exceptions=False
        )
    assert done.exit_code in (0, 1, 2)
    assert not CONTROLS.search(done.output), "a control character reached the terminal"
    return done


def _assert_within_its_file(root, where):
    assert (root / where.file).is_file(), where
    assert (1, 1) <= (where.line, where.column) <= (where.end_line, where.end_column), where
    if not where.sheet and where.source_line is not None:
        lines = LINE_BREAK.split(read_source(root / where.file, where.file, "text").text)
        assert where.end_line <= len(lines), where
        # The end is just past the last character, which may be the line break.
        assert where.column <= len(lines[where.line - 1]) + 1, where
        assert where.end_column <= len(lines[where.end_line - 1]) + 2, where


def _assert_well_reported(root, report, rules):
    found = report.diagnostics
    places = {each.location for each in found} | {at for each in found for at, _ in each.related}
    for where in sorted(places, key=str)[:50]:
        _assert_within_its_file(root, where)
    text = TextReport().diagnostics(report)
    assert text.count("-->") >= len(found)
    assert not CONTROLS.search(text)
    assert len(strict_json(render_json(report))["diagnostics"]) == len(found)
    (sarif,) = strict_json(render_sarif(report, "", rules))["runs"]
    assert len(sarif["results"]) == len(found)
    ElementTree.fromstring(render_junit(report, "", False).encode())
    annotations = render_github(report, "", False).encode().splitlines()
    assert sum(line.startswith(b"::") for line in annotations) == len(found)


def validates(root):
    """It ends in a report, which `--fix` does not spoil. What passes can be built."""
    try:
        run = run_project(root)
    except RefusalError:
        return {"refused"}
    except ProjectError as error:
        _assert_well_reported(root, report_of(error), None)
        return {"project-file"}
    _assert_well_reported(root, run.report, run.rules)
    rules = {each.rule for each in run.report.diagnostics}
    if apply_fixes(run.report.diagnostics):
        assert validates(root) & UNREAD <= rules, "--fix broke a file"
    elif run.report.passes():
        emit(run, root / "build")
        load_bundle(root / "build")
    return rules


def imports(*arguments, never=()):
    def check(root):
        done = command(root, "import", *arguments, "--into", "made")
        if done.exit_code:
            assert not (root / "made").exists(), "a failed import wrote something"
            assert done.output.strip()
            return {"refused"}
        rules = validates(root / "made")
        assert not rules & {*UNREAD, *never}, f"what was imported does not load: {rules}"
        return rules

    return check


def initialises(root):
    before = Folder(root).snapshot()
    done = command(root, "init")
    after = Folder(root).snapshot()
    assert before.items() <= after.items(), "init changed the data"
    if done.exit_code:
        assert after == before, f"a failed init wrote something: {done.output}"
        return {"refused"}
    return validates(root)


def reads_a_workbook(root):
    """Its parts lie unpacked, so that damage gets past the checksums of the archive."""
    (root / "items").mkdir()
    with zipfile.ZipFile(root / "items/a.xlsx", "w") as archive:
        for name, data in Folder(root).snapshot(".parts").items():
            archive.writestr(name, data)
    return validates(root)


def reads_results(root):
    done = command(root, "ledger", "--results", "results.xml", "--format", "json")
    if done.exit_code == 2:
        assert "results.xml" in done.output
        return {"refused"}
    strict_json(done.stdout)
    return set()


def replays(root):
    command(root, "play", "--resume", "game.json", typed="look\nundo\n")
    return {"refused"} if command(root, "replay", "game.json").exit_code == 2 else set()


def plays(name):
    def check(root):
        # With no separator, a mangled `save` cannot write outside the folder.
        typed = re.sub(rb"[/\\:]", b" ", (root / "typed.txt").read_bytes())
        done = command(root, "play", name, "--seed", "1", typed=typed)
        assert done.exit_code == 0, done.output
        return set()

    return check


def sketches(root):
    for name, data in sorted(Folder(root).snapshot().items()):
        text = data.decode(errors="replace")
        for offset in random.Random(data).choices(range(len(text) + 1), k=3):
            if found := sketch(text, offset, known_format(name), ReadOptions(tag_field="does")):
                start, end = found.cursor.span
                assert start <= offset <= end, (name, offset)
                assert not LINE_BREAK.search(text, start, end), (name, offset)
    return set()
