"""`rename`. In these files, `«old|new»` is what must change, and no other byte may."""

import errno
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright import unsaved
from lorewright.cli import main
from lorewright.editing.renaming import plan_rename
from lorewright.pipeline.run import run_project
from lorewright.project.installed import load_pack
from lorewright.project.starting import template_files
from lorewright.writing.changing import changing
from support import Folder

PROJECT = "lorewright.yaml"
CHANGE = re.compile(r"«(.*?)\|(.*?)»", re.DOTALL)


def kinds(*entries, rest=""):
    return {PROJECT: "version: 1\nkinds:\n" + "".join(f"  {e}\n" for e in entries) + rest}


def units(settings="", rest=""):
    return kinds(f"unit: {{files: u/*, refs: {{$.ally: unit}}, {settings}}}", rest=rest)


def side(files, group, encoding="utf-8"):
    return {
        CHANGE.sub(group, name): CHANGE.sub(group, text).encode(
            "utf-8" if name == PROJECT else encoding
        )
        for name, text in files.items()
    }


def rename(folder, *arguments):
    arguments = ["rename", "--project", str(folder.root), *arguments]
    return CliRunner().invoke(
        main, arguments, catch_exceptions=False, env={"LOREWRIGHT_DEBUG": "1"}
    )


def check(folder, files, label, new, encoding="utf-8"):
    folder.write_all(side(files, r"\1", encoding))
    done = rename(folder, label, "--", new)
    assert done.exit_code == 0, done.output
    assert folder.snapshot() == side(files, r"\2", encoding)
    return done.stdout


def refused(folder, label, new, *phrases, status=1):
    before = folder.snapshot()
    done = rename(folder, label, "--", new)
    assert (done.exit_code, done.stdout, folder.snapshot()) == (status, "", before)
    places = [f"{file}:{line}:{column}\n" for file, line, column in folder.marks]
    assert [each for each in (*phrases, *places) if each not in done.stderr] == [], done.stderr


RAT = "«rat|mole»"
CASES = {
    "fields": units("id: id")
    | {
        "u/a.yaml": f"- id:   {RAT}  # rat\n  name: rat\n"
        f"- {{id: rats, ally: ['{RAT}', \"{RAT}\", rats]}}"
    },
    "keys": kinds("unit: {files: u/*, records: $.*, refs: {$.fears: {to: unit, keys: true}}}")
    | {
        "u/a.yaml": f"{RAT}:\n  rat: 1\n? bat\n: fears: {{{RAT}: rat}}\n"
        f"---\ncat: {{fears: {{'{RAT}': 1}}}}\n"
    },
    "stems": kinds(
        f"unit: {{files: [u/{RAT}.yaml, u/b*], refs: {{$.ally: unit}}}}",
        rest=f"rules: {{odd: {{kind: unit, message: m, select: $.ally, count: 0}}}}\n"
        f"waivers:\n- {{rule: odd, file: u/{RAT}.yaml, reason: rat}}\n"
        "- {rule: odd, record: bat, reason: r}\n",
    )
    | {f"u/{RAT}.yaml": f"ally: {RAT}", "u/bat.json": f'{{"ally":"{RAT}"}}'},
    "waivers": kinds(
        "unit: {files: u/*, id: id, refs: {$.by: {to: unit, keys: true}}}",
        rest="rules: {odd: {kind: unit, message: m, select: $.by.*, count: 0}}\nwaivers:\n"
        f"- {{rule: odd, record: 'unit:{RAT}', path: [by, {RAT}], reason: r}}\n"
        f"- {{rule: odd, record: {RAT}, path: [by, bat], reason: r}}\n",
    )
    | {"u/a.yaml": f"[{{id: {RAT}, by: {{{RAT}: 1, bat: 2}}}}, {{id: bat}}]"},
    "patterns": kinds(
        r"unit: {files: u/*, id: id, refs: {$.do: {to: unit, pattern: 'hit (\w+)'},"
        " $.who: {to: unit, prefix: 'u:'}, $.nick: {to: unit, field: name}}}"
    )
    | {
        "u/a.yaml": f"- id: {RAT}\n  name: rat\n  nick: rat\n  who: u:{RAT}\n"
        f"  do: |  # hit rat\n    a rat may hit {RAT}\n    and hit {RAT}\n"
        f'- id: bat\n  do: "rat\\t\\"hit {RAT}\\" rat"\n- id: cat\n  do: rat, hit\n    {RAT} now\n'
    },
    "anchors": units("id: id, records: '$.units[*]'")
    | {
        "u/a.yaml": f"base: &b {{ally: {RAT}}}\nunits:\n- id: &rat {RAT}\n"
        "- {id: bat, ally: *rat}\n- {<<: *b, id: cat}\n- {<<: *b, id: dog}\n"
    },
    "two kinds with one id": kinds(
        "unit: {files: u/*, id: id, refs: {$.ally: unit, $.drop: item}}", "item: {files: i/*}"
    )
    | {"u/a.yaml": f"{{id: {RAT}, ally: {RAT}, drop: rat}}", "i/rat.yaml": "a: 1"},
    "local names": kinds("unit: {files: u/*, id: id, refs: {$.go: [local: $.own, unit]}}")
    | {"u/a.yaml": f"[{{id: {RAT}, go: {RAT}}}, {{id: bat, own: [rat], go: rat}}]"},
    "ids made of it": kinds(
        "unit: {files: u/*}",
        "move: {files: m/*, id: [by, name], refs: {$.by: unit, $.then: move}}",
    )
    | {
        f"u/{RAT}.yaml": "a: 1",
        "m/a.yaml": f"[{{by: {RAT}, name: rat}}, {{by: {RAT}, name: b, then: {RAT}/rat}}]",
    },
    "an id that names a file": kinds(
        "unit: {files: u/*, id: id,"
        " refs: {$.id: {asset: 'rat/{}.png'}, $.as: {asset: 'rat/{}.png'}}}"
    )
    | {"u/a.yaml": f"{{id: {RAT}, as: {RAT}}}", f"rat/{RAT}.png": "\0\0"},
    "rules": units(
        "id: id",
        "rules:\n  a: {message: rat, select: [all: unit, $." + RAT + ".hp], count: 1}\n"
        f"  b: {{message: m, kind: unit, select: [find: {{ally: [{RAT}], name: rat}}], count: 0}}\n"
        f"  c: {{message: m, kind: unit, select: \"$.ally[?@ == '{RAT}']\", count: 0}}\n"
        f"  d: {{message: m, kind: unit, select: $.ally, schema: {{not: {{const: {RAT}}}}}}}\n"
        f"  e: {{message: m, kind: unit, reachable: {{from: ['unit:{RAT}']}}}}\n",
    )
    | {"u/a.yaml": f"{{id: {RAT}, hp: 1}}"},
    "json": units("id: id")
    | {"u/a.jsonc": f'[ // rat\r\n {{"id": "«r\\u0061t|mole»", /* rat */ "ally": ["{RAT}",],}}]'},
    "toml": units("records: $.unit.*")
    | {
        "u/a.toml": f"[unit.{RAT}]\nally = '{RAT}'\n[unit.\"{RAT}\".rat]\n"
        f'[unit]\nbat.ally = ["{RAT}"]\n'
    },
    "csv": kinds(
        "unit: {files: u/*, id: id, schema: {properties: {ally: {type: array}}},"
        " refs: {$.ally: unit, $.by: {to: unit, keys: true}}}"
    )
    | {
        "u/a.csv": f'id;ally;by.{RAT};name\r\n {RAT} ;"bat, {RAT}";1;rat\r\n'
        f'\r\nbat;{RAT};2;"a ""rat"""\r\n'
    },
    "tags": kinds("unit: {files: u/*, id: id, tagField: is, refs: {$..is: unit, $..value: unit}}")
    | {"u/a.yaml": f"- {{id: {RAT}, a: !{RAT} {{}}, b: !type:{RAT} {RAT}}}\n"},
    "inheritance": units("id: id, inherit: {parent: from, abstract: abstract}")
    | {
        "u/a.yaml": f"- {{abstract: base, ally: {RAT}}}\n- {{id: {RAT}, from: base}}\n",
        "u/b.yaml": f"- {{id: bat, from: [{RAT}, base]}}\n",
    },
    "an abstract record": units("id: id, inherit: {parent: from, abstract: abstract}")
    | {"u/a.yaml": f"- {{abstract: {RAT}}}\n- {{id: bat, from: {RAT}}}\n"},
    "mixed kinds and pairs": kinds(
        "any: {files: u/*, id: id, kindFrom: is, refs: {$.has: {to: unit, at: 1}}}"
    )
    | {"u/a.yaml": f"- {{is: unit, id: {RAT}}}\n- {{is: item, id: rat, has: [[2, {RAT}]]}}\n"},
    "errors elsewhere": units("id: id")
    | {"u/a.yaml": f"{{id: {RAT}, ally: [gone, mole]}}", "u/b.yaml": "id: [bat"},
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_id_and_its_references_change(folder, name):
    check(folder, CASES[name], "unit:rat", "mole")


def test_an_id_that_two_kinds_share_must_say_which(folder):
    folder.write_all(side(CASES["mixed kinds and pairs"], r"\1"))
    for label in ("rat", "any:rat"):
        refused(folder, label, "mole", "say which: `item:rat` or `unit:rat`", status=2)


def test_one_part_of_a_composite_id(folder):
    text = "- {side: «a|b», n: 1}\n- {side: a, n: 2, ally: «a/1|b/1»}\n"
    check(folder, units("id: [side, n]") | {"u/a.yaml": text}, "a/1", "b/1")
    refused(folder, "b/1", "c", "write it as `side/n`", status=2)


@pytest.mark.parametrize(
    ("old", "new", "in_yaml", "in_json"),
    [
        *(
            ("rat", new, f'"{new}"', f'"{new}"')
            for new in ("12", "007", "no", "null", "1e3", "a: b", "a, b")
        ),
        ("rat", "2d6 rat's", "2d6 rat's", '"2d6 rat\'s"'),
        ("7", "8", "8", "8"),
        ("7", "rat", "rat", '"rat"'),
        ("7", "08", '"08"', '"08"'),
    ],
)
def test_text_stays_text_and_a_number_a_number(folder, old, new, in_yaml, in_json):
    was = old if old.isdigit() else f'"{old}"'
    files = {
        "u/a.yaml": f"{{id: «{old}|{in_yaml}»}}",
        "u/b.json": f'{{"id": "b", "ally": «{was}|{in_json}»}}',
    }
    check(folder, units("id: id") | files, old, new)


@settings(max_examples=12)
@given(st.text("ab1 '\"\\:,#-.&*!{[|é%", min_size=1, max_size=5).filter(lambda t: t == t.strip()))
def test_any_new_id_reads_back_from_every_way_of_writing_one(tmp_path_factory, new):
    files = {
        "u/a.yaml": "rat:\n  ally: rat\nx1: {ally: [rat, 'rat', \"rat\"]}\n"
        "x2:\n  ally: >-\n    rat\n",
        "u/b.json": '{"x3": {"ally": "rat"}}',
        "u/c.toml": "[x4]\nally = ['rat', \"rat\", '''rat''']\nby.rat = 1",
        "t.csv": 'id,ally,n\nx5,rat,1\nx6,"rat",2\n',
    }
    refs = "refs: {$.ally: unit, $.by: {to: unit, keys: true}}"
    project = kinds(
        f"unit: {{files: u/*, records: $.*, {refs}}}",
        f"row: {{files: t.csv, id: id, {refs},"
        " schema: {additionalProperties: {type: string}}}",
    )
    folder = Folder(tmp_path_factory.mktemp("project")).write_all(project | files)
    done = rename(folder, "rat", "--", new)
    assert done.exit_code == 0, done.output
    assert [each.name for each in run_project(folder.root).content.every_reference()] == [new] * 12


@pytest.mark.parametrize(
    ("encoding", "start"),
    [("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", ""), ("cp1252", "")],
)
def test_a_file_is_saved_as_it_was(folder, encoding, start):
    text = f"{start}# é\r\n- id: «rat|bête»\r\n\r\n- {{id: é, ally: «rat|bête»}}"
    check(folder, units("id: id") | {"u/a.yaml": text}, "rat", "bête", encoding)
    if encoding == "cp1252":
        refused(folder, "bête", "крыса", "u/a.yaml:2:7", "cp1252")


REFUSALS = {
    "an alias that is no reference": (
        units("id: id"),
        "{id: &n rat, name: »*n}",
        "not a reference",
    ),
    "an anchor that is no reference": (
        units("id: id"),
        "{name: &n »rat, id: *n}",
        "not a reference",
    ),
    "a shared header": (
        units("id: id, records: '$.all[*]', header: [id]"),
        "{id: x, all: [{id: rat}, {id: »rat}]}",
        "twice",
    ),
    "a capture": (
        kinds("unit: {files: u/*, id: id, refs: {$.go: [local: $.own, unit]}}"),
        "{id: rat, own: [mole], go: »rat}",
        "no longer name",
    ),
    "a word for nothing": (
        kinds("unit: {files: u/*, id: id, refs: {$.go: {to: unit, none: [mole]}}}"),
        "{id: rat, go: »rat}",
        "no longer name",
    ),
    "a key that is taken": (
        kinds("unit: {files: u/*, id: id, refs: {$.by: {to: unit, keys: true, optional: true}}}"),
        "{id: »rat, by: {rat: 1, mole: 2}}",
        "would not read",
    ),
    "a record with errors": (
        units("id: id, schema: {required: [hp]}"),
        "[{id: rat, hp: 1}, {id: bat, alyl: »rat}]",
        "with errors",
    ),
    "a schema": (
        units("id: id, schema: {properties: {id: {maxLength: 3}}}"),
        "id: »rat",
        "--force",
    ),
    "a file with errors": (units("id: id") | {"u/b.yaml": "ally: [»rat"}, "id: rat", "has errors"),
    "a waiver for any kind": (
        kinds(
            "unit: {files: u/*, id: id}",
            "item: {files: u/*, id: id}",
            rest="waivers: [{rule: schema, record: »rat, reason: r}]",
        ),
        "id: rat",
        "`kind:id`",
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_what_would_not_come_out_right_is_refused_by_its_place(folder, name):
    files, text, phrase = REFUSALS[name]
    refused(folder.write_all(files | {"u/a.yaml": text}), "unit:rat", "mole", phrase)


def test_a_workbook_is_refused_by_its_name_and_cell(folder):
    import openpyxl

    folder.write_all(units("id: id") | {"u/a.yaml": "[{id: rat}, {id: cat}]"})
    book = openpyxl.Workbook()
    for row in (["id", "ally"], ["bat", "rat"]):
        book.active.append(row)
    book.save(folder.root / "u/b.xlsx")
    refused(folder, "rat", "mole", "u/b.xlsx, sheet Sheet, cell B2", "workbook")
    assert rename(folder, "cat", "dog").exit_code == 0


@pytest.mark.parametrize(
    ("label", "new", "phrase", "status"),
    [
        ("unit:rta", "a", "did you mean `rat`", 2),
        ("unti:rat", "a", "did you mean `unit`", 2),
        ("rat", "bat", "already exists, in u/bat.yaml", 2),
        ("rat", "god", "already exists", 2),
        ("god", "a", "outside this project's files", 2),
        ("rat", "rat", "already has", 2),
        ("rat", "a\nb", "cannot be seen", 2),
        ("rat", "../a", "file's name", 2),
        ("rat", "BAT", "already there", 1),
        ("rat", "old", "no longer find", 1),
    ],
)
def test_a_wrong_call(folder, label, new, phrase, status):
    folder.write_all(
        units("builtin: [god], exclude: u/old*") | {"u/rat.yaml": "a: 1", "u/bat.yaml": "a: 1"}
    )
    refused(folder, label, new, phrase, status=status)


def test_force_lets_new_errors_by(folder):
    folder.write_all(REFUSALS["a schema"][0]).write("u/a.yaml", "id: rat")
    done = rename(folder, "rat", "mole", "--force")
    assert (done.exit_code, "error[schema]" in done.stdout) == (0, True)
    assert folder.read("u/a.yaml") == "id: mole"


def test_a_dry_run_says_the_same_and_lists_what_is_left(folder):
    files = {
        "u/a.yaml": "id: rat\nname: a rat, not a brat",
        "game.lua": "\nspawn('rat')",
        "rat.png": "\0\0rat",
    }
    before = folder.write_all(units("id: id") | files).snapshot()
    dry = rename(folder, "rat", "big rat", "--dry-run").stdout
    assert folder.snapshot() == before
    assert rename(folder, "rat", "big rat").stdout == dry.replace("Would rename", "Renamed")
    left = dry.partition("still appears")[2].replace(f"{folder.root}/", "").split("\n")[1:-1]
    assert [line.split()[0] for line in left] == ["u/a.yaml:2:9", "game.lua:2:8", "rat.png"]


def test_a_write_that_fails_at_any_step_changes_nothing(folder, monkeypatch):
    before = folder.write_all(side(CASES["stems"], r"\1")).snapshot()
    left = []

    def failing(real):
        def method(*arguments, **options):
            if left and not left.pop():
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **options)

        return method

    for name in ("replace", "rename"):
        monkeypatch.setattr(Path, name, failing(getattr(Path, name)))
    monkeypatch.setattr("os.fsync", failing(int))
    # The journal and three files are written and renamed, a file is moved, the journal is closed.
    for step in range(10):
        left[:] = [False, *[True] * step]
        refused(folder, "rat", "mole", "No space left", "nothing was changed", status=2)
        assert folder.snapshot() == before
    # The second file cannot be replaced, and then the first cannot be put back.
    left[:] = [False, False, *[True] * 6]
    assert "could not be put back" in rename(folder, "rat", "mole").stderr
    with changing(folder.root):
        pass
    assert folder.snapshot() == before


def test_permissions_are_kept_and_a_read_only_file_is_respected(folder):
    folder.write_all(units("id: id") | {"u/a.yaml": "id: rat"})
    file = folder.root / "u/a.yaml"
    file.chmod(0o444)
    refused(folder, "rat", "mole", "read-only", status=2)
    file.chmod(0o640)
    assert (rename(folder, "rat", "mole").exit_code, file.stat().st_mode & 0o777) == (0, 0o640)


def test_a_plan_can_be_made_over_unsaved_text(folder):
    before = folder.write_all(units() | {"u/rat.yaml": "a: 1"}).snapshot()
    with unsaved.laid_over(folder.root, {"u/rat.yaml": b"b: rat", "u/bat.yaml": b"ally: rat"}):
        run = run_project(folder.root)
        renaming = plan_rename(run, run.content.get("unit", "rat"), "mole")
    assert list(renaming.change.edits.values()) == [[(6, 9, "mole")]]
    assert renaming.change.moves == {"u/rat.yaml": "u/mole.yaml"}
    assert [each.file for each in renaming.mentions] == ["u/mole.yaml"]
    assert folder.snapshot() == before


def template(pack):
    return {name: data.decode() for name, data in template_files(load_pack(pack)).items()}


def test_in_guides(folder):
    project = units("id: id", "packs: [ledger]\n")
    guide = "# A\r\n\r\nA big rat: [[unit:«big rat|mole»]],"
    guide += " [[«big\r\nrat|mole»]], `[[unit:big rat]]`.\r\n"
    check(
        folder,
        project | {"u/a.yaml": "id: «big rat|mole»", "knowledge/a.md": guide},
        "big rat",
        "mole",
    )
    folder.write("knowledge/b.md", "See [[guide:a]].")
    assert rename(folder, "guide:a", "deep/c").exit_code == 0
    assert folder.read("knowledge/b.md") == "See [[guide:deep/c]]."
    assert sorted(folder.snapshot("knowledge")) == ["b.md", "deep/c.md"]


def test_in_a_scripts_shorthand_and_in_yarn(folder):
    script = "id: a\nscript:\n  - Gate.\n  - jump: «Gate|Door»\n"
    yarn = "title: «Gate|Door»\n---\nThe Gate is shut.\n===\n"
    files = {PROJECT: "version: 1\npacks: [dialogue]\n", "dialogues/a.yaml": script}
    check(folder, files | {"dialogues/b.yarn": yarn}, "dialogue:Gate", "Door")


def test_a_card_that_a_worlds_own_rules_name(folder):
    files = template("cards")
    marked = {n: re.sub(r"(?<!an )Angry Gull", "«Angry Gull|Tern»", t) for n, t in files.items()}
    check(folder, marked, "Angry Gull", "Tern")
    refused(folder, "Door", "Gate", "door-only-win")
