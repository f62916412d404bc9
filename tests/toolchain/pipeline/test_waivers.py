import pytest

ALLOW = "# lorewright: allow unknown-reference -- ships later"


@pytest.fixture
def project(units):
    return units.append("lorewright.yaml", "    refs: {$.*: unit}\n")


@pytest.mark.parametrize(
    "text",
    [
        f"a: x  {ALLOW}\nb: »y\n",
        f"{ALLOW}\na: x\nb: »y\n",
        f"{ALLOW}\n# and a second line of comment\na: x\nb: »y\n",
        f"a: >-  {ALLOW}\n  x\nb: »y\n",
    ],
)
def test_a_comment_waives_its_own_line_or_the_next_and_no_other(project, text):
    project.write("units/rat.yaml", text).expect("unknown-reference")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"»{ALLOW}\n\na: »x\n", ["unused-waiver", "unknown-reference"]),
        (f"a: rat  »{ALLOW}\nb: »y\n", ["unused-waiver", "unknown-reference"]),
        (f'a: »"x {ALLOW}"\n', ["unknown-reference"]),
        (f"a: »|\n  {ALLOW}\nb: »y\n", ["unknown-reference", "unknown-reference"]),
        (
            "a: »x  »# lorewright: allow unknown-reference --\n",
            ["unknown-reference", "invalid-waiver"],
        ),
        (
            "a: »x  »# lorewright: allow unknown-ref -- why\n",
            ["unknown-reference", "invalid-waiver"],
        ),
        ("a: rat  »# lorewright: ignore\n", ["invalid-waiver"]),
    ],
)
def test_comments_that_waive_nothing(project, text, rules):
    project.write("units/rat.yaml", text).expect(*rules)


@pytest.mark.parametrize("scope", ["record: unit:rat", "record: rat", "file: units/rat.yaml"])
def test_the_project_file_waives_only_what_it_names(project, scope):
    waiver = f"waivers:\n- {{rule: unknown-reference, {scope}, path: [a], reason: later}}\n"
    project.append("lorewright.yaml", waiver).write("units/bat.yaml", "a: »x")
    project.write("units/rat.yaml", "a: x\nb: »y").expect("unknown-reference", "unknown-reference")


def test_a_waiver_for_a_misspelt_record_says_so(project):
    waiver = "waivers:\n- »{rule: unknown-reference, record: 'unit:rta', reason: later}\n"
    project.append("lorewright.yaml", waiver).write("units/rat.yaml", "a: rat")
    project.expect_one("unused-waiver", "did you mean `unit:rat`")


def test_a_waiver_is_not_called_unused_while_its_file_is_broken(project):
    waiver = "waivers:\n- {rule: unknown-reference, record: rat, reason: later}\n"
    project.append("lorewright.yaml", waiver).write("units/rat.yaml", "a: »[x").expect(
        "yaml-syntax"
    )


def test_a_record_with_no_id_cannot_be_waived_into_passing(units):
    units.append("lorewright.yaml", "    id: id\nseverity: {schema: 'off'}\n")
    units.write("units/a.yaml", "»hp: 1  # lorewright: allow schema -- please")
    assert units.expect_one("schema").severity == "error"


@pytest.mark.parametrize(
    ("severity", "status", "strict_status"), [("error", 1, 1), ("warning", 0, 1), ("off", 0, 0)]
)
def test_severities_decide_the_exit_status(project, severity, status, strict_status):
    project.append("lorewright.yaml", f"severity: {{unknown-reference: {severity}}}\n")
    project.write("units/rat.yaml", "a: x")
    assert project.run("validate").returncode == status
    assert project.run("validate", "--strict").returncode == strict_status


def test_a_packs_schema_cannot_be_turned_off(content):
    content.append("lorewright.yaml", "severity: {schema: 'off'}\n")
    content.edit("content/shared/cards.yaml", "cost: 10", "cost: »ten").expect_one("schema")
