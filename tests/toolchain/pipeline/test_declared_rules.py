import pytest

UNITS = """\
- {id: rat, rank: minion, hp: 2, attacks: [bite]}
- {id: witch, rank: boss, hp: 30, attacks: [hex, curse], summons: [golem]}
- {id: golem, rank: minion, hp: 9, attacks: [], summons: [rat]}
"""


def project(units, rule):
    settings = f"    id: id\n    rulesField: rules\n    refs: {{$.summons: unit}}\nrules: {rule}\n"
    return units.append("lorewright.yaml", settings).write("units/a.yaml", UNITS)


@pytest.mark.parametrize(
    ("form", "passing", "failing", "at"),
    [
        ("kind: unit, select: '$.attacks[*]', count: {max: %s}", 2, 1, "curse"),
        ("kind: unit, select: '$.attacks[*]', count: {min: %s}", 0, 1, "golem, rank"),
        ("kind: unit, select: $.hp, schema: {maximum: %s}", 30, 29, "30"),
        (
            "kind: unit, select: [find: {rank: %s}], schema: {required: [summons]}",
            "boss",
            "minion",
            "rat",
        ),
        ("select: [all: unit, '$[?@.hp > 5]'], count: {max: %s}", 2, 1, "golem, rank"),
        ("kind: unit, select: [reach: unit, $.*.hp], total: {max: %s}", 11, 10, "witch"),
        ("kind: unit, select: [follow: unit, $.*.hp], total: {max: %s}", 9, 8, "witch"),
        ("kind: unit, select: [follow: unit, $.%s], count: 0", "witch", "golem", "golem]"),
    ],
)
def test_each_form_on_a_kind_of_the_projects_own(units, form, passing, failing, at):
    rule = "{mine: {message: my words, hint: my hint, %s}}"
    project(units, rule % (form % passing)).expect()
    units.edit("lorewright.yaml", form % passing, form % failing)
    units.edit("units/a.yaml", at, "»" + at).expect_one("mine", "my words / my hint")


def test_a_record_of_any_kind_can_hold_rules_that_can_be_waived_and_softened(units):
    own = "rules: {tough: {message: stays tough, select: $.hp, schema: {minimum: 5}}}"
    project(units, "{}").write("units/b.yaml", f"id: ogre\nhp: »1\n{own}\n")
    assert units.expect_one("tough", "stays tough").severity == "error"
    units.append("lorewright.yaml", "severity: {tough: warning}\n")
    assert units.expect_one("tough").severity == "warning"
    assert (
        units.edit("units/b.yaml", "hp: 1", "hp: 1  # lorewright: allow tough -- ill").rules() == []
    )


def test_nothing_is_called_missing_behind_a_broken_reference(units):
    rule = "{mine: {message: m, select: [all: unit, find: {rank: boss}, reach: unit], count: 2}}"
    project(units, rule).expect()
    units.edit("units/a.yaml", "[rat]", "[»rta]").expect_one("unknown-reference")


@pytest.mark.parametrize(
    ("odds", "rules"),
    [
        ("[0.7, 0.2, 0.1]", []),
        ("»[0.7, 0.2]", ["sure"]),
        ("[1, »'0.5']", ["sure"]),
        (f"»[1.5, {'9' * 400}]", ["sure"]),
    ],
    ids=lambda value: value[:12],
)
def test_totals_are_exact_and_skip_nothing(units, odds, rules):
    own = "rules: {sure: {message: m, select: $.odds, total: 1}}"
    project(units, "{}").write("units/b.yaml", f"id: chest\nodds: {odds}\n{own}").expect(*rules)


def test_rules_still_see_records_when_the_schema_rule_is_lowered(units):
    project(units, "{mine: {message: m, kind: unit, select: $.bad, count: 0}}")
    units.edit("lorewright.yaml", "    id: id\n", "    id: id\n    schema: {required: [hp]}\n")
    units.append("lorewright.yaml", "severity: {schema: 'off'}\n")
    units.write("units/b.yaml", "{id: ogre, bad: »1}").expect("mine")


def test_each_check_under_one_name_keeps_its_own_severity(units):
    check = "{message: m%d, kind: unit, select: $.hp, schema: {maximum: 29}, severity: %s}"
    project(units, f"{{mine: [{check % (1, 'warning')}, {check % (2, 'error')}]}}")
    assert [each.severity for each in units.check()] == ["warning", "error"]


def test_a_records_rule_is_not_softened_by_a_project_rule_of_its_name(units):
    project(units, "{mine: {message: m, kind: unit, count: 1, severity: warning}}")
    units.write("units/b.yaml", "id: »ogre\nrules: {mine: {message: own, count: 2}}")
    assert units.expect_one("mine", "own").severity == "error"
