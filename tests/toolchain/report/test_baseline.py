import json

import pytest

from lorewright.baseline import BASELINE_FILE
from repositories import UNITS, Repository, invoke, template

OLD = "- {id: rat, ally: ghost}\n- {id: witch, spells: [{name: call, ally: imp}]}\n"


def validate(folder, *arguments):
    return invoke(folder.root, "validate", *arguments)


def adopt(folder):
    assert validate(folder).exit_code == 1
    assert validate(folder, "--write-baseline").exit_code == 0
    return folder


@pytest.fixture
def old(folder):
    return adopt(folder.write_all({**UNITS, "units/a.yaml": OLD}))


def test_the_file_has_a_version_and_a_sorted_line_for_each_diagnostic(old):
    assert old.read(BASELINE_FILE).splitlines()[2:] == [
        "version: 1",
        "diagnostics:",
        '- {rule: "unknown-reference", record: "unit:rat", at: "ally",'
        ' message: "unknown unit `ghost`"}',
        '- {rule: "unknown-reference", record: "unit:witch", at: "spells[call].ally",'
        ' message: "unknown unit `imp`"}',
    ]


def test_what_it_lists_passes_and_is_counted(old):
    done = validate(old, "--strict")
    assert done.exit_code == 0
    assert "no problems (2 in the baseline)." in done.stdout
    assert json.loads(validate(old, "--format=json").stdout)["summary"]["baselined"] == 2
    assert invoke(old.root, "build").exit_code == 0
    assert "2 errors" in validate(old, "--no-baseline").stdout


def test_an_entry_survives_moves_and_reformatting(old):
    before = old.read(BASELINE_FILE)
    old.write("units/a.yaml", "# moved\r\n\r\n- ally: 'ghost'\r\n  id: rat\r\n")
    spells = [{"name": "new"}, {"ally": "imp", "name": "call"}]
    old.write("units/0.json", json.dumps([{"id": "witch", "spells": spells}], indent=4))
    assert old.rules() == []
    validate(old, "--write-baseline")
    assert old.read(BASELINE_FILE) == before


@pytest.mark.parametrize(
    "second",
    [
        OLD + "- {id: bat, ally: »ghost}\n",
        OLD.replace("imp}", "imp}, {name: bind, ally: »imp}"),
        OLD.replace("imp}", "imp}, {name: call, ally: »imp}"),
    ],
)
def test_a_second_fault_of_the_same_sort_fails(old, second):
    old.write("units/a.yaml", second).expect("unknown-reference")


@pytest.mark.parametrize(("was", "now"), [("imp", "elf"), ("call", "bind"), ("witch", "hag")])
def test_a_fault_that_takes_the_place_of_a_mended_one_fails(old, was, now):
    assert old.edit("units/a.yaml", was, now).rules() == ["unused-baseline", "unknown-reference"]


def test_another_wrong_value_fails_where_the_message_does_not_quote_it(folder):
    folder.write_all(UNITS).append("lorewright.yaml", "    schema: {properties: {hp: {not: {}}}}\n")
    assert "schema" in adopt(folder).edit("units/a.yaml", "hp: 3", "hp: 4").rules()


def test_a_shared_fault_survives_whichever_record_comes_first(folder):
    rule = "rules:\n  twins: {kind: unit, select: $.hp, unique: true, message: same}\n"
    folder.write_all(UNITS).append("lorewright.yaml", rule)
    adopt(folder.write("units/a.yaml", "- {id: a, hp: 1}\n- {id: b, hp: 1}\n"))
    assert folder.write("units/a.yaml", "- {id: b, hp: 1}\n- {id: a, hp: 1}\n").rules() == []
    assert folder.append("units/a.yaml", "- {id: c, hp: 1}\n").rules() == ["twins"]


def test_an_entry_that_is_no_longer_needed_is_reported_on_its_line(old):
    (stale,) = old.edit("units/a.yaml", "ghost", "witch").check()
    assert (stale.rule, stale.severity) == ("unused-baseline", "warning")
    assert (stale.location.file, stale.location.line) == (BASELINE_FILE, 5)
    assert [validate(old).exit_code, validate(old, "--strict").exit_code] == [0, 1]


def test_pruning_drops_entries_and_never_adds_one(old):
    done = validate(old.edit("units/a.yaml", "ghost", "elf"), "--prune-baseline")
    assert done.exit_code == 1
    assert "Dropped 1" in done.stdout
    assert [name in old.read(BASELINE_FILE) for name in ("ghost", "elf", "imp")] == [0, 0, 1]


def test_a_file_that_does_not_parse_is_never_listed_and_loses_no_entry(old):
    before = old.read(BASELINE_FILE)
    assert old.append("units/a.yaml", "- {").rules() == ["yaml-syntax"]
    for flag in ("--write-baseline", "--prune-baseline"):
        assert validate(old, flag).exit_code == 1
        assert old.read(BASELINE_FILE) == before


def test_any_text_comes_back_from_the_file(folder):
    names = ['a"b\\', "tab\there", "new\nline", "\u2028\x85\x7f\ufeff", "😀 # }", "x" * 500]
    units = [{"id": name, "ally": f"{name}?"} for name in names]
    adopt(folder.write_all(UNITS).write("units/b.json", json.dumps(units)))
    assert folder.rules() == []
    assert len(folder.read(BASELINE_FILE).split("\n")) == 5 + len(names)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("version: 2\ndiagnostics: []\n", "newer lorewright"),
        ("version: 1\ndiagnostics:\n- {rlue: x}\n", "rule"),
        ("version: 1\ndiagnostics:\n<<<<<<< HEAD\n- {rule: x}\n=======\n", "--write-baseline"),
        ("", "baseline"),
    ],
)
def test_a_damaged_baseline_is_refused_and_can_be_written_anew(old, text, phrase):
    done = validate(old.write(BASELINE_FILE, text))
    assert done.exit_code == 2
    assert BASELINE_FILE in done.stderr and phrase in done.stderr
    assert validate(old, "--write-baseline").exit_code == 0


def test_it_is_not_written_through_a_link(folder, tmp_path):
    (folder.write_all(UNITS).root / BASELINE_FILE).symlink_to(tmp_path / "outside")
    assert validate(folder, "--write-baseline").exit_code == 2
    assert not (tmp_path / "outside").exists()


def test_a_packs_rule_can_be_listed(folder):
    folder.write_all(template("cards"))
    folder.edit("content/worlds/old-lighthouse/cards.yaml", "    onDraw: {kind: None}\n", "")
    assert adopt(folder).rules() == []


def test_branches_that_each_mend_a_fault_merge(tmp_path):
    units = {f"units/{name}.yaml": f"{{id: {name}, ally: gone}}" for name in "abcde"}
    repository = adopt(Repository.made(tmp_path / "game").write_all({**UNITS, **units})).commit()
    for name in "bd":
        repository.git("checkout", "-qb", name, "main")
        validate(repository.write(f"units/{name}.yaml", f"id: {name}"), "--prune-baseline")
        repository.commit()
    repository.git("merge", "-q", "--no-edit", "b")
    assert "no problems (3 in the baseline)" in validate(repository).stdout


@pytest.mark.parametrize(
    ("form", "was", "now"),
    [
        ('select: "$.w[*]", total: {max: 4}', "w: [3, 2]", "w: [300, 2]"),
        ('select: "$.w[*]", count: {max: 1}', "w: [3, 2]", "w: [3, 2, 1]"),
        ("select: $.s, schema: {required: [x, y]}", "s: {x: 1}", "s: {y: 1}"),
        ("compare: {field: $.hp, atMost: $.max}", "hp: 5, max: 4", "hp: 5, max: 0"),
        ("reachable: {from: [a]}", "hp: 1", "ally: c}\n- {id: c"),
    ],
)
def test_another_breach_of_a_declared_rule_in_the_same_place_fails(folder, form, was, now):
    rule = f"rules:\n  mine: {{kind: unit, message: wrong, hint: mend it, {form}}}\n"
    folder.write_all(UNITS).append("lorewright.yaml", rule)
    adopt(folder.write("units/a.yaml", f"- {{id: a}}\n- {{id: b, {was}}}\n"))
    assert folder.write("units/a.yaml", f"- {{{was}, id: b}}\n- id: a\n").rules() == []
    stale, new = folder.write("units/a.yaml", f"- {{id: a}}\n- {{id: b, {now}}}\n").check()
    assert (stale.rule, new.rule) == ("unused-baseline", "mine")
    assert new.related[-1] == (stale.location, "the baseline lists it as it was")


def test_a_new_card_behind_one_that_never_enters_play_fails(folder):
    cards = "content/worlds/old-lighthouse/cards.yaml"
    effect = "{kind: Heal, amount: 7}"
    folder.write_all(template("cards")).append(cards, f"  A: {{kind: player, effect: {effect}}}\n")
    validate(folder, "--write-baseline")
    assert folder.rules() == []
    folder.edit(cards, effect, "{kind: GainCard, template: B}")
    folder.append(cards, f"  B: {{kind: player, effect: {effect}}}\n")
    assert "unreachable-card" in folder.rules()


def test_records_that_rules_skip_are_pointed_out(tmp_path):
    repository = Repository.made(tmp_path / "game").write_all(UNITS)
    repository.append("lorewright.yaml", "    schema: {required: [ally]}\n")
    assert "skip" not in validate(repository, "--write-baseline").output
    rule = "rules:\n  weak: {kind: unit, message: no, select: $.hp, schema: {maximum: 9}}\n"
    repository.append("lorewright.yaml", rule)
    assert "Rules skip 1 record" in validate(repository, "--write-baseline").output
    (note,) = repository.commit().edit("units/a.yaml", "hp: 3", "hp: 300").diff()["notes"]
    assert note.startswith("No rule saw the change to `unit:rat`")
    repository.append("lorewright.yaml", "severity: {schema: warning}\n")
    assert repository.rules() == ["weak"]
