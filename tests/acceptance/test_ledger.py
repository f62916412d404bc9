"""`lorewright ledger`, the pytest marker, and this repository's own ledger."""

import csv
import io
import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ledgers import FINDINGS, PROBES, REQUIREMENTS, TESTS, probe, started
from lorewright.cli import main
from lorewright.packs.ledger.book import ledger_of
from lorewright.packs.ledger.rules import stale_probe
from lorewright.pipeline.run import run_project
from support import REPOSITORY

ACCEPTED = "content/ledger/accepted.json"
GUARD = '<testcase name="CF_001 holds"/>'


@pytest.fixture
def project(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    monkeypatch.setenv("LOREWRIGHT_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")
    return started(folder)


def ledger(*options):
    return CliRunner().invoke(main, ["ledger", *options], catch_exceptions=False)


def as_json(*options):
    done = ledger("--format=json", *options)
    report = json.loads(done.stdout)
    said = [f"{each['rule']}: {each['message']}" for each in report["diagnostics"]]
    return done.exit_code, {row["id"]: row for row in report["requirements"]}, said


def with_results(project, *cases):
    project.write("r.xml", f"<testsuite>{''.join(cases)}</testsuite>")
    return as_json("--results=r.xml")


def case(inside="", name="LAMP-1 burns"):
    return f'<testcase name="{name}">{inside}</testcase>'


def probed(project, day="2026-03-01"):
    project.write(PROBES, probe(date=day))
    return project.edit(REQUIREMENTS, "status: Unknown", f"status: Probed ({day})")


RESULTS = [
    ([case()], None),
    ([case(), case("<skipped/>")], None),
    ([case("<skipped/>")], "the test `LAMP-1 burns` did not run"),
    ([case("<failure/>")], "the test `LAMP-1 burns` failed"),
    ([case(), case("<error/>"), case("<failure/>")], "the test `LAMP-1 burns` and 1 other failed"),
    ([case(name="OLDLAMP-1"), case(name="LAMP-2")], "no test in the results names it"),
]


@pytest.mark.parametrize(("cases", "reason"), RESULTS, ids=range(len(RESULTS)))
def test_a_claim_needs_a_test_that_passed_and_none_that_failed(project, cases, reason):
    status, rows, said = with_results(project, GUARD, *cases)
    assert said == [f"unproven-claim: `LAMP-1` claims Simulated, but {reason}"] * bool(reason)
    row = rows["LAMP-1"]
    assert (status, row["status"]) == ((1, "Unknown") if reason else (0, "Simulated"))
    assert (row["claimed"], rows["LAMP-2"]["status"]) == ("Simulated", "Planned")


def test_results_cannot_stand_in_for_a_test_that_has_gone(project):
    project.edit(TESTS, '"LAMP-1"', '"LAMP-2"')
    (said,) = with_results(project, GUARD, case())[2]
    assert "no test names it in the source, though the test `LAMP-1 burns` did" in said


def test_a_test_that_is_yet_to_be_written_has_not_passed_whatever_its_runner_says(project):
    project.write("tests/a.test.js", 'describe("lamp", () => { test.todo("LAMP-1 burns") })')
    (said,) = with_results(project, GUARD, case(name="lamp LAMP-1 burns"))[2]
    assert said.endswith("did not run")


SUITE = 'describe("LAMP-1 burning", () => { it("an hour", () => {}); it.todo("a day") })'
CLASS = "class TestLAMP_1:\n    def test_a(self): ..."
ROWS = '@pytest.mark.parametrize("a", [1], ids=["LAMP-1"])\ndef test_a(a): ...'
MARKED = '@pytest.mark.requirement("LAMP-1")\ndef test_a(): ...'
JS, PY, GO = "tests/a.test.mjs", "tests/deep/test_b.py", "tests/lamp/a_test.go"
# A file of tests, a case (its suite, class, name and body), and what that comes to for LAMP-1.
MATCHES = [
    (JS, SUITE, ("LAMP-1 burning", "test", "an hour", "<failure/>"), "failed"),
    (JS, SUITE, ("LAMP-1 burning", "test", "an hour", ""), "passed"),
    (JS, SUITE, ("", "LAMP-1 burning", "an hour", ""), "passed"),
    (JS, SUITE, ("LAMP-1 burning", "test", "a day", ""), None),
    (JS, SUITE, ("lamp_1.test.mjs", "test", "another", ""), None),
    (JS, SUITE, ("", "test", "/ci/game/tests/a.test.mjs", "<failure/>"), "failed"),
    (JS, SUITE, ("", "test", "C:\\game\\tests\\a.test.mjs", "<failure/>"), "failed"),
    (JS, SUITE, ("", "test", "/ci/game/other/a.test.mjs", "<failure/>"), None),
    (JS, 'test("LAMP-1 whole", (t) => {})', ("LAMP-1 whole", "test", "a part", ""), None),
    (PY, CLASS, ("pytest", "tests.deep.test_b.TestLAMP_1", "test_a", ""), "passed"),
    (PY, CLASS, ("", "", "setUpClass (deep.test_b.TestLAMP_1)", "<error/>"), "failed"),
    (PY, ROWS, ("pytest", "tests.deep.test_b", "test_a[LAMP-1]", ""), "passed"),
    (PY, ROWS, ("pytest", "tests.deep.test_b", "test_parses[LAMP-1]", ""), None),
    (PY, MARKED, ("pytest", "", "tests.deep.test_b", "<error/>"), "failed"),
    (PY, MARKED, ("pytest", "", "test_b", "<skipped/>"), "skipped"),
    (PY, MARKED, ("pytest", "", "tests.deep", "<error/>"), "failed"),
    (PY, MARKED, ("pytest", "", "tests.test_other", "<error/>"), None),
    (PY, MARKED, ("pytest", "tests.deep.test_b", "test_a", "<error/>"), "failed"),
    (PY, MARKED, ("pytest", "tests.deep.test_b", "test_unmarked", "<failure/>"), None),
    (PY, MARKED, ("pytest", "tests.deep", "test_b", "<failure/>"), None),
    (
        GO,
        "func TestLAMP_1(t *testing.T) {}",
        ("m/tests/lamp", "", "TestMain", "<failure/>"),
        "failed",
    ),
]


@pytest.mark.parametrize(("file", "source", "ran", "outcome"), MATCHES, ids=range(len(MATCHES)))
def test_a_case_is_matched_with_its_source(project, file, source, ran, outcome):
    written = '<testsuite name="{}"><testcase classname="{}" name="{}">{}</testcase></testsuite>'
    project.write(file, source)
    status, rows, _ = with_results(project, written.format(*ran), GUARD, case())
    found = [each["outcome"] for each in rows["LAMP-1"]["results"]]
    assert (found, status) == ([*filter(None, [outcome]), "passed"], outcome == "failed")


def test_a_pass_to_come_hides_no_failure(project):
    live = probe(production="true", monitor="a pager")
    failed, mistyped = probe("b", date="2026-03-05", result="failed"), probe("c", date="2062-01-01")
    project.write(PROBES, live + failed + mistyped)
    project.edit(REQUIREMENTS, "status: Unknown", "status: Live & Probed")
    status, _, (said,) = as_json("--today=2026-03-09")
    assert (status, said.endswith("its latest probe, of 2026-03-05, failed")) == (1, True)


def test_the_bundle_holds_only_what_the_evidence_carries(project):
    project.edit(REQUIREMENTS, "Planned", "Simulated")
    project.append("lorewright.yaml", 'severity: {unproven-claim: "off"}\n')
    assert CliRunner().invoke(main, ["build", "--out=out"]).exit_code == 0
    built = json.loads(project.read("out/kinds/requirement.json")).values()
    assert [(each["status"], each.get("claimed")) for each in built] == [
        ("Simulated", None),
        ("Unknown", "Simulated"),
        ("Unknown", None),
    ]


def test_results_that_name_nothing_are_one_fault(project):
    project.edit(REQUIREMENTS, "Planned", "Simulated").edit(TESTS, '"CF-001"', '"LAMP-2"')
    project.edit(FINDINGS, "recurrence: 2", "recurrence: 1")
    status, rows, (said,) = with_results(project, case(name="other"))
    assert (status, "like 1 other" in said, rows["LAMP-2"]["status"]) == (1, True, "Unknown")


def test_results_show_an_unknown_id_and_a_guard_that_failed(project):
    cases = case(), case(name="LAMP-10"), case("<failure/>", "CF-001")
    _, _, (guard, unknown) = with_results(project, *cases)
    assert guard.startswith("unguarded-finding") and guard.endswith("failed")
    assert unknown.startswith("unknown-requirement: this test names `LAMP-10`")
    assert "--> r.xml:1:53" in ledger("--results=r.xml").stdout


def test_a_failing_test_undoes_a_probe(project):
    probed(project, "2026-03-01").write("r.xml", "")
    assert with_results(project, GUARD, case(), case("<failure/>", "LAMP-3"))[0] == 1


def test_results_may_be_several_files_or_a_folder(project):
    for name, text in (("a", GUARD), ("deep/b", case())):
        project.write(f"build/{name}.xml", f"<testsuite>{text}</testsuite>")
    assert ledger("--results=build/a.xml").exit_code == 1
    assert ledger("--results=build/a.xml", "--results=build/deep/b.xml").exit_code == 0
    _, rows, said = as_json("--results=build", "--results=build/deep")
    assert (said, len(rows["LAMP-1"]["results"])) == ([], 1)


@pytest.mark.parametrize(
    ("today", "phrase", "status"),
    [
        ("2026-02-27", "has not come yet", 1),
        ("2026-02-28", None, 0),
        ("2026-05-30", None, 0),
        ("2026-05-31", "stale-probe: `LAMP-3` rests on a probe that is 91 days old", 0),
    ],
    ids=["future", "a day ahead", "fresh", "stale"],
)
def test_a_probe_is_judged_by_the_day(project, today, phrase, status):
    probed(project)
    found, _, said = as_json(f"--today={today}")
    assert (found, [phrase in each for each in said]) == (status, [True] * bool(phrase))
    assert ledger(f"--today={today}", "--strict").exit_code == bool(phrase)


def test_the_clock_is_read_by_default_and_a_stale_probe_can_be_waived(project):
    probed(project, "2001-01-01")
    assert (as_json()[1]["LAMP-3"]["stale"], project.rules()) == (True, [])
    project.edit(REQUIREMENTS, "01)\n", "01)  # lorewright: allow stale-probe -- it is frozen\n")
    assert (ledger("--strict").exit_code, project.rules()) == (0, [])


def test_the_example_of_a_stale_probe_is_real(project):
    example = stale_probe.example
    probed(project)
    assert as_json("--today=2026-03-09")[2] == []
    project.edit(example.file, example.passing, example.failing)
    assert as_json("--today=2026-03-09")[2][0].startswith("stale-probe")


def test_accepting_takes_new_words_but_never_an_unproven_claim(project):
    project.edit(REQUIREMENTS, "one measure", "a measure")
    probed(project).edit(REQUIREMENTS, "Planned", "Simulated")
    assert "LAMP-3 would go unseen" in ledger("--today=2026-03-01").stdout
    assert "Accepted LAMP-3." in ledger("--accept", "--only=LAMP-3").stdout
    assert project.rules() == ["reworded-requirement", "unproven-claim"]
    done = ledger("--accept")
    assert (done.exit_code, "Accepted LAMP-1." in done.stdout) == (1, True)
    assert list(json.loads(project.read(ACCEPTED))["wordings"]) == ["LAMP-1", "LAMP-3"]
    assert project.rules() == ["unproven-claim"]


def test_a_claim_that_is_dropped_and_made_again_is_still_seen_to_be_reworded(project):
    project.edit(REQUIREMENTS, "Simulated", "Planned").edit(REQUIREMENTS, "one measure", "more")
    ledger("--accept")
    project.edit(REQUIREMENTS, "Planned", "Simulated")
    assert project.rules() == ["reworded-requirement"]


def test_the_accepted_file_is_made_when_needed_and_a_broken_one_is_left_alone(project):
    written = project.read(ACCEPTED)
    (project.root / ACCEPTED).unlink()
    assert (ledger("--accept").exit_code, project.read(ACCEPTED)) == (0, written)
    project.write(ACCEPTED, "<<<<<<< HEAD")
    assert (ledger("--accept").exit_code, project.read(ACCEPTED)) == (1, "<<<<<<< HEAD")


def test_text_stays_text_in_a_terminal_and_a_spreadsheet(project):
    project.edit(REQUIREMENTS, "A lamp that runs dry goes out.", r'"=1+1, \"é\"\n\e[2J"')
    project.edit(REQUIREMENTS, "Planned", "Simulated")
    assert "\x1b" not in ledger().stdout + ledger("--only=LAMP-2").stdout
    done = ledger("--format=csv", "--bom")
    first, second, _ = csv.DictReader(io.StringIO(done.stdout_bytes.decode("utf-8-sig")))
    assert (second["text"], second["status"]) == ('\'=1+1, "é"\n\\x1b[2J', "Unknown")
    assert (first["id"], first["findings"], first["guides"]) == ("LAMP-1", "CF-001", "lamp")
    assert (done.exit_code, "unproven-claim" in done.stderr) == (1, True)


def test_a_filter_hides_rows_and_not_faults(project):
    project.edit(REQUIREMENTS, "Planned", "Simulated")
    status, rows, _ = as_json("--status=simulated")
    assert (status, list(rows)) == (1, ["LAMP-1"])


def test_a_broken_ledger_is_reported_instead_of_a_table_that_lacks_rows(project):
    project.edit(REQUIREMENTS, "Planned", "Done")
    done = ledger()
    assert (done.exit_code, "unknown status" in done.stdout) == (1, True)
    assert "Evidence" not in done.stdout
    assert ledger("--format=csv").stdout == ""


@pytest.mark.parametrize(
    ("option", "phrase"),
    [
        ("--only=LAMP-11", "did you mean"),
        ("--results=nothing.xml", "does not exist"),
        ("--results=content", "no .xml file"),
        ("--results=lorewright.yaml", "lorewright.yaml:1:"),
        ("--today=March", "March"),
    ],
    ids=range(5),
)
def test_a_wrong_call_exits_with_2(project, option, phrase):
    done = ledger(option)
    assert (done.exit_code, phrase in done.stderr) == (2, True)


def test_the_marker_carries_its_ids_through_a_real_run_of_pytest(project):
    project.append(
        TESTS,
        '@pytest.mark.requirement("LAMP-2")\n'
        "class TestDry:\n"
        '    @pytest.mark.skipif("True", reason="why")\n'
        "    def test_skipped(self): ...\n"
        '    @pytest.mark.requirement("LAMP-3", "LAMP-2")\n'
        "    def test_failing(self): assert False\n"
        "@pytest.mark.requirement(4)\n"
        "def test_mismarked(): ...\n",
    )
    command = [sys.executable, "-m", "pytest", "--strict-markers", "--junitxml=r.xml"]
    # Only this plugin, as its entry point names it: the others are slow to load.
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    done = subprocess.run(
        [*command, "-p", "lorewright"], capture_output=True, text=True, env=environment, check=False
    )
    assert "give each id as text" in done.stdout
    rows = as_json("--results=r.xml")[1].values()
    assert [[each["outcome"] for each in row["results"]] for row in rows] == [
        ["passed"],
        ["skipped", "failed"],
        ["failed"],
    ]


def test_the_manuals_table_and_diagnostic_are_real(project):
    manual = (REPOSITORY / "docs/ledger.md").read_text(encoding="utf-8")
    table, diagnostic = re.findall(r"^```text\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    assert with_results(project, GUARD, case())[0] == 0
    assert ledger("--results=r.xml").stdout == table
    project.edit(REQUIREMENTS, "Planned", "Simulated")
    assert diagnostic in ledger().stdout


def test_this_repositorys_ledger_is_whole_and_modest():
    rows = ledger_of(run_project(REPOSITORY).content).requirements
    for family, count in {"FR": 46, "NFR": 10, "REQ-MALL": 28, "REQ-W13": 33}.items():
        assert rows.keys() >= {f"{family}-{number}" for number in range(1, count + 1)}
    for row in rows.values():
        assert row.claimed == row.status != "Live & Probed", row.id
        assert row.accepted if row.is_proven else row.record.get("note"), row.id
