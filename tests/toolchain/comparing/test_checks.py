"""Which changes weaken a check. Each row is an edit, and what is said of it."""

import json

import pytest

from repositories import Repository

PROJECT = "lorewright.yaml"
FILES = {
    PROJECT: """\
version: 1
kinds:
  item: {files: items.yaml, id: id}
  unit:
    files: units/**/*.{yaml,json}
    exclude: units/old
    id: id
    builtin: [nobody]
    rulesField: rules
    schema: unit.json
    refs: {$.ally: {to: unit, none: [""]}}
ignore: drafts
severity: {empty-file: error}
rules:
  few: {kind: unit, select: "$.tags[*]", count: {min: 0, max: 2}, message: few tags}
  apart: {kind: unit, select: $.hp, unique: true, message: apart}
waivers:
  - {rule: unknown-reference, record: "unit:hag", reason: later}
""",
    "unit.json": '{"properties": {"hp": {"$ref": "hp.json"}, "drop": {"x-ref": "item"}}}',
    "hp.json": '{"maximum": 9}',
    "items.yaml": "- id: axe\n",
    "units/a.yaml": """\
- {id: rat, hp: 3, rules: {own: {select: $.hp, total: {max: 5}, message: small}}}
- {id: hag, ally: imp}
- {id: bat, ally: elf}  # lorewright: allow unknown-reference -- soon
- {id: owl, ally: rat}
""",
    "units/deep/b.yaml": "id: eel\n",
}
COMMENT = "  # lorewright: allow unknown-reference -- soon"
BAT, OWL = "- {id: bat, ally: elf}", "- {id: owl, ally: rat}"
WAIVER = "waivers:\n  - {rule: few, file: units/a.yaml, reason: why not}"

WEAKER = [
    (PROJECT, "waivers:", WAIVER, "a new waiver of `few` for all of `units/a.yaml`"),
    (PROJECT, 'record: "unit:hag"', "file: units/a.yaml", "a new waiver"),
    ("units/a.yaml", "ally: imp", "ally: orc", "`unit:hag` now hides 1 other diagnostic"),
    ("units/a.yaml", "ally: rat}", "ally: orc}" + COMMENT, "for `unit:owl`, because `soon`"),
    ("units/a.yaml", OWL, OWL + COMMENT.replace("soon", "in case"), "because `in case`"),
    ("units/a.yaml", "ally: elf", "ally: orc", "now hides 1 other diagnostic"),
    (PROJECT, "empty-file: error", "empty-file: 'off'", "falls from error to off"),
    (PROJECT, "severity: {empty-file: error}", "", "falls from error to warning"),
    (PROJECT, "error}", "error, few: warning}", "`few` falls from error to warning"),
    (PROJECT, "message: apart", "message: apart, severity: warning", "falls from error"),
    (PROJECT, "ignore: drafts", "ignore: [drafts, '*.tmp']", "`ignore` now also has `*.tmp`"),
    (PROJECT, "exclude: units/old", "exclude: units/o*", "`exclude` now also has"),
    (PROJECT, "units/**/*", "units/*", "leaves out `units/deep/b.yaml`"),
    (PROJECT, "{yaml,json}", "yaml", "`files` is narrower"),
    (PROJECT, "[nobody]", "[nobody, ghost]", "`builtin` now also has `ghost`"),
    (PROJECT, 'none: [""]', 'none: ["", -1]', "no longer checked when it is `-1`"),
    (PROJECT, "to: unit", "to: [unit, item], noun: unit", "may now also name `item`"),
    (PROJECT, "to: unit", "to: unit, optional: true", "may name nothing"),
    (PROJECT, "$.ally", "$.friend", "the reference `$.ally` is no longer checked"),
    (PROJECT, "    schema: unit.json\n", "", "its schema is removed"),
    ("hp.json", "9", "10", "at `hp`, `maximum` was 9, and is 10"),
    ("unit.json", '"x-ref": "item"', "", "`x-ref` is removed"),
    (PROJECT, "  apart: {", "  # {", "the rule `apart` is removed"),
    (PROJECT, "max: 2", "max: 3", "its `count` was"),
    (PROJECT, "unique: true", "unique: true, when: $.boss", "now has a `when`"),
    ("units/a.yaml", "max: 5", "max: 6", "`unit:rat`: the rule `own`"),
]
CHANGED = [
    (PROJECT, "$.tags[*]", "$.labels[*]", "its `select` changed"),
    (PROJECT, "unique: true", "unique: {within: record}", "its `unique` changed"),
    (PROJECT, "to: unit", "to: unit, pattern: '(.+)'", "its `pattern` changed"),
    (PROJECT, "items.yaml, id: id", "items.yaml, id: id, records: '$[0]'", "`records` was unset"),
    (PROJECT, "{yaml,json}", "{yaml,toml}", "`files` was"),
]
HARMLESS = [
    (PROJECT, "reason: later", "reason: next week"),
    (PROJECT, "reason: later", "reason: later, path: [ally]"),
    ("units/a.yaml", f"{BAT}{COMMENT}\n{OWL}", f"{OWL}\n- id: bat\n{COMMENT}!\n  ally: 'elf'"),
    (PROJECT, "error}", "error, unclaimed-file: error}"),
    (PROJECT, "ignore: drafts", "ignore: drafts/a*.yaml"),
    (PROJECT, "*.{yaml,json}", "*"),
    (PROJECT, "[nobody]", "[]"),
    (PROJECT, ', none: [""]', ""),
    ("hp.json", "9", '8, "description": "Health."'),
    (PROJECT, "max: 2}, message: few tags", "max: 1}, message: fewer"),
    (PROJECT, "  apart:", "  renamed:"),
]


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    return Repository.made(tmp_path_factory.mktemp("checks"), FILES)


@pytest.fixture
def repository(committed):
    return committed.write_all(FILES)


@pytest.mark.parametrize(
    ("change", "file", "old", "new", "phrase"),
    [("weakened", *row) for row in WEAKER] + [("changed", *row) for row in CHANGED],
)
def test_it_is_reported_once(repository, change, file, old, new, phrase):
    (check,) = repository.edit(file, old, new).diff()["checks"]
    assert check["change"] == change and phrase in check["message"]


@pytest.mark.parametrize(("file", "old", "new"), HARMLESS)
def test_it_weakens_nothing(repository, file, old, new):
    assert "checks" not in repository.edit(file, old, new).diff()


def test_a_loosened_schema_is_shown_where_it_is_written(repository):
    (check,) = repository.edit("hp.json", "9", "10").diff()["checks"]
    assert (check["file"], check["line"]) == ("hp.json", 1)


def test_a_removed_kind_takes_its_ids_with_it(repository):
    repository.edit(PROJECT, "  item: {", "  thing: {").edit("unit.json", "item", "thing")
    report = repository.diff()
    assert "the kind `item` is removed" in report["checks"][0]["message"]
    assert report["removedIds"] == ["item:axe"]


def test_a_baseline_is_weaker_with_any_entry_that_it_did_not_have(tmp_path):
    repository = Repository.made(tmp_path / "game").write_all(FILES)

    def adopt(ally):
        repository.write("units/c.json", json.dumps({"id": "cat", "ally": ally}))
        repository.invoke("validate", "--write-baseline")
        return repository

    adopt("dog").commit()
    report = adopt("fox").diff()
    assert "diagnostics" not in report
    assert [each["message"] for each in report["checks"]] == [
        "the baseline lets 1 more of `unknown-reference` stand, in `unit:cat`"
    ]
    assert "checks" not in adopt("rat").diff()


def test_a_folder_that_wildcards_now_pass_over_is_a_narrower_glob(tmp_path):
    repository = Repository.made(tmp_path / "game", FILES).write(
        f"units/deep/{PROJECT}", "version: 1"
    )
    (check,) = repository.diff()["checks"]
    assert check["message"] == "no kind reads `units/deep/b.yaml` any more"


def test_a_schema_that_mixed_kinds_share_is_compared(tmp_path):
    settings = "{files: all.yaml, kindFrom: type, id: id, schema: {required: [hp]}}"
    files = {
        PROJECT: f"version: 1\nkinds: {{all: {settings}}}",
        "all.yaml": "{type: a, id: b, hp: 1}",
    }
    (check,) = (
        Repository.made(tmp_path / "game", files).edit(PROJECT, "[hp]", "[]").diff()["checks"]
    )
    assert "no longer requires `hp`" in check["message"]
