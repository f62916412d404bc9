"""Each way for a ledger to overclaim, planted in the template, and look-alikes that must pass."""

import shutil

import pytest

from ledgers import FINDINGS, GUIDE, PROBES, REQUIREMENTS, SETTINGS, TESTS, probe, started
from lorewright.packs.ledger import PACK

CLAIM = (REQUIREMENTS, "status: Simulated", "status: »Simulated")
MARK = '@pytest.mark.requirement("LAMP-1")\n'
GUARD = '@pytest.mark.requirement("CF-001")\n'
RECURS = (FINDINGS, "recurrence: 2", "recurrence: »2")
DAY = "Probed (2026-03-01)"


def claims(status):
    return REQUIREMENTS, "status: Unknown", f"status: {status}"


def probes(*written):
    return PROBES, None, "".join(written)


def says(text):
    return GUIDE, "# The lamp\n", f"# The lamp\n\n{text}\n"


def checked_by(names):
    return FINDINGS, "  requirements: [LAMP-1]", f"  checks: [{names}]"


def project(text):
    return "lorewright.yaml", "content: content\n", f"content: content\n{text}\n"


LIVE = {"production": "true", "monitor": "a pager"}

# fmt: off
FAULTS = [
    ("unproven-claim", "no test names it", CLAIM, (TESTS, MARK, "")),
    ("unproven-claim", "no test names it", CLAIM, (TESTS, MARK, f"# {MARK}")),
    ("unproven-claim", "no test names it", CLAIM, (TESTS, MARK, f"'''\n{MARK}def test_lamp_1(): ...\n'''\n")),
    ("unproven-claim", "no test names it", CLAIM, (TESTS, "def test_an_hour", "def helps_an_hour")),
    ("unproven-claim", "no test names it", CLAIM, (TESTS, '"LAMP-1"', '"LAMP-12"'), (REQUIREMENTS, "id: LAMP-2", "id: LAMP-12\n  text: More.\n- id: LAMP-2")),
    ("unproven-claim", "skipped", CLAIM, (TESTS, MARK, f"{MARK}@pytest.mark.skip(reason='slow')\n")),
    ("unproven-claim", "expected to fail", CLAIM, (TESTS, MARK, f"@pytest.mark.xfail\n{MARK}")),
    ("unproven-claim", "no test file", CLAIM, (SETTINGS, "tests/**", "spec/**"), (FINDINGS, "recurrence: 2", "recurrence: 1")),
    ("unproven-claim", "no probe names it", claims(f"»{DAY}")),
    ("unproven-claim", "no probe names it", claims(f"»{DAY}"), probes(probe(requirements="[LAMP-2]"))),
    ("unproven-claim", "no probe names it", (REQUIREMENTS, "status: Simulated", f"status: »{DAY}")),
    ("unproven-claim", "claim `Probed (2026-03-02)`", claims(f"»{DAY}"), probes(probe(date="2026-03-02"))),
    ("unproven-claim", "failed", claims(f"»{DAY}"), probes(probe(result="failed"))),
    ("unproven-claim", "of 2026-04-01, failed", claims(f"»{DAY}"), probes(probe("b", date="2026-04-01", result="failed"), probe())),
    ("unproven-claim", "failed", claims(f"»{DAY}"), probes(probe("b", result="failed"), probe())),
    ("unproven-claim", "failed since, on 2026-04-01", claims(f"»{DAY}"), probes(probe(), probe("b", date="2026-04-01", result="failed"), probe("c", date="2062-01-01"))),
    ("unproven-claim", "production", claims("»Live & Probed"), probes(probe(monitor="a pager"))),
    ("unproven-claim", "monitor", claims("»Live & Probed"), probes(probe(production="true"))),
    ("unproven-claim", "watched", claims("»Live & Probed"), probes(probe(**LIVE), probe("b", date="2026-04-01", production="true"))),

    ("unknown-requirement", "`LAMP-11`, which is no requirement", (TESTS, '"LAMP-1"', '"LAMP-1", "»LAMP-11"')),
    ("unknown-requirement", "`DOOR-1`", (TESTS, '"LAMP-1"', '"LAMP-1", "»DOOR-1"')),
    ("unknown-requirement", "`CF-009`, which is no finding", (TESTS, "test_an_hour", "test_»cf_009_an_hour")),
    ("unknown-requirement", "`LAMP-7`", ("tests/lamp.test.ts", None, 'it("»LAMP-7 flickers", () => {});')),

    ("reworded-requirement", "--accept --only LAMP-1", (REQUIREMENTS, "A lit lamp burns one", "»A lit lamp burns no")),
    ("reworded-requirement", "LAMP-1", (REQUIREMENTS, "text: A lit", "gap: By day.\n  text: »A lit")),

    ("unguarded-finding", "2 times, but no test names it", RECURS, (TESTS, GUARD, "")),
    ("unguarded-finding", "skipped", RECURS, (TESTS, GUARD, f"{GUARD}@pytest.mark.skip\n")),
    ("unguarded-finding", "did you mean `duplicate-id`", checked_by("»duplicate-ids"), (TESTS, GUARD, "")),
    ("unguarded-finding", "is off", RECURS, checked_by("empty-file"), (TESTS, GUARD, ""), project('severity: {empty-file: "off"}')),

    ("unknown-reference", "unknown requirement `LAMP-4`", says("See »LAMP-4.")),
    ("unknown-reference", "unknown finding `CF-1`", says("See »CF-1.")),
    ("unknown-reference", "did you mean `ADR-1`", says("Ça, c'est [[decision:»ADR1]].")),
    ("unknown-reference", "did you mean `lamp`", says("See [[»lamb]].")),
    ("unknown-reference", "did you mean `guide`", says("See [[»giude:lamp]].")),
    ("unknown-reference", "not closed", says("See »[[guide:lamp] now.")),
    ("unknown-reference", "`LAMP-9`", (FINDINGS, "[LAMP-2]", "[»LAMP-9]")),
    ("ambiguous-link", "[[probe:lamp]]", says("See [[»lamp]]."), probes(probe("lamp"))),

    ("schema", "the statuses are", claims("»Done")),
    ("schema", "did you mean `Simulated`", claims("»simulated")),
    ("schema", "needs its date", claims("»Probed")),
    ("schema", "not a date", claims("»Probed (2026-02-30)")),
    ("schema", "not a date", claims(DAY), probes(probe(date="»1/3/2026"))),
    ("schema", "findings", (REQUIREMENTS, "id: LAMP-3", "id: »CF-3\n  text: No.\n- id: LAMP-3")),
    ("schema", "capitals", (REQUIREMENTS, "id: LAMP-3", "id: »lamp\n  text: No.\n- id: LAMP-3")),
    ("schema", "at least 1", (FINDINGS, "recurrence: 1", "recurrence: »0")),
    ("schema", "leads outside", (SETTINGS, "tests/**", "»../tests/**")),
    ("schema", "1", ("content/ledger/accepted.json", '"version": 1', '"version": »2')),
    ("duplicate-id", "CF-001", (FINDINGS, "id: CF-002", "id: »CF-001")),
    ("yaml-syntax", "", (REQUIREMENTS, "  status: Planned", "»\tstatus: Planned")),
]
SOUND = [
    [claims(DAY), probes(probe())],
    [claims(DAY), probes(probe("b", date="2026-02-01", result="failed"), probe(), probe("c", date="2026-04-01"))],
    [claims("Probed (1999-01-01)"), probes(probe(date="1999-01-01"))],
    [claims("Probed (2999-01-01)"), probes(probe(date="2999-01-01"))],
    [claims("Live & Probed"), probes(probe(**LIVE), probe("b", date="2026-04-01"))],
    [(TESTS, MARK, ""), (TESTS, "test_an_hour", "test_lamp_1_an_hour")],
    [(TESTS, MARK, f"{MARK}@pytest.mark.skipif(IS_WINDOWS, reason='paths')\n")],
    [(TESTS, MARK, f"# Not LAMP-77, nor test_lamp_78.\n{MARK}")],
    [(REQUIREMENTS, "A lit lamp burns one", ">-\n    A lit   lamp\n    burns one")],
    [(REQUIREMENTS, "runs dry goes out", "runs dry explodes")],
    [(REQUIREMENTS, "status: Simulated", "note: Since March.\n  status: Simulated")],
    [(TESTS, GUARD, ""), checked_by("duplicate-id")],
    [(SETTINGS, "tests: tests/**", "")],
    [(SETTINGS, "tests/**", "tests")],
    [says("<!-- lorewright: allow unknown-reference -- it is coming -->\nSee LAMP-4.")],
    [project("waivers: [{rule: stale-probe, record: LAMP-3, reason: frozen}]")],
]
# fmt: on


def edited(folder, edits):
    started(folder)
    for file, old, text in edits:
        folder.write(file, text) if old is None else folder.edit(file, old, text)
    return folder


@pytest.mark.parametrize(
    "fault", FAULTS, ids=[f"{number} {fault[0]}" for number, fault in enumerate(FAULTS)]
)
def test_a_planted_fault_gives_exactly_its_diagnostic(folder, fault):
    rule, phrase, *edits = fault
    edited(folder, edits).expect_one(rule, phrase)


@pytest.mark.parametrize("edits", SOUND)
def test_a_look_alike_passes(folder, edits):
    edited(folder, edits).expect()


def test_every_rule_that_validate_reports_has_a_planted_fault():
    reported = {rule.name for rule in PACK.rules if rule.command == "validate"}
    assert reported <= {fault[0] for fault in FAULTS}


def test_with_no_tests_at_all_one_diagnostic_stands_for_every_claim(folder):
    edits = [CLAIM, claims("Simulated"), (FINDINGS, "recurrence: 2", "recurrence: 1")]
    shutil.rmtree(edited(folder, edits).root / "tests")
    folder.expect_one("unproven-claim", "like 1 other", "no test file")


def test_a_test_outside_the_project_is_no_evidence(folder, tmp_path):
    edited(folder, [CLAIM, (TESTS, MARK, "")])
    (tmp_path / "test_far.py").write_text("def test_lamp_1(): ...")
    (folder.root / "tests/test_far.py").symlink_to(tmp_path / "test_far.py")
    folder.expect_one("unproven-claim", "no test names it")
