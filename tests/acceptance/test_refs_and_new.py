"""`refs` and `new`, and the manual's page on them."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from lorewright.cli import main
from lorewright.project.installed import all_packs
from lorewright.project.starting import template_files
from support import REPOSITORY

PROJECT = """\
version: 1
kinds:
  unit:
    files: units.yaml
    id: id
    builtin: [nobody]
    refs: {$.ally: unit, $.drops: item, $.icon: {asset: "{}.png"}}
  item: {files: items/*}
  map: {files: maps/*, refs: {$.boss: unit}}
"""
GAME = {
    "lorewright.yaml": PROJECT,
    "units.yaml": "- {id: rat, ally: nobody, drops: [bone], icon: rat}\n- {id: bat, ally: bat}\n",
    "items/bone.yaml": "a: 1",
    "items/horn.yaml": "a: 1",
    "maps/cave.yaml": "boss: rat",
    "rat.png": "",
}


@pytest.fixture
def run(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    monkeypatch.setenv("LOREWRIGHT_DEBUG", "1")
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_refs_lists_both_ways_with_places(folder, run):
    folder.write_all(GAME)
    assert [line.split() for line in run("refs", "rat").stdout.split("\n") if line] == [
        ["unit:rat", "units.yaml:1:8"],
        ["Used", "by:"],
        ["map:cave", "boss", "maps/cave.yaml:1:7"],
        ["Uses:"],
        ["unit:nobody", "ally", "units.yaml:1:19"],
        ["item:bone", "drops[0]", "units.yaml:1:35"],
        ["rat.png", "icon", "units.yaml:1:48"],
    ]
    (user,) = json.loads(run("refs", "unit:nobody", "--format=json").stdout)["usedBy"]
    assert user == {
        "record": "unit:rat",
        "path": ["ally"],
        "file": "units.yaml",
        "line": 1,
        "column": 19,
    }


def test_unused_records(folder, run):
    def unused(*options):
        report = json.loads(run("refs", "--unused", "--format=json", *options).stdout)
        return [each["record"] for each in report["unused"]], report["kindsLeftOut"]

    folder.write_all(GAME).append("lorewright.yaml", "packs: [ledger]")
    folder.write("knowledge/a.md", "A guide is no use of [[item:horn]].")
    assert unused() == (["unit:bat", "item:horn"], ["guide", "map"])
    assert unused("--kind", "map") == (["map:cave"], [])
    folder.write("maps/cave.yaml", "boss: [rat")
    done = run("refs", "--unused")
    assert (done.exit_code, "may be missing" in done.stderr) == (1, True)


def test_ids_stay_text_in_drawings(folder, run):
    odd = 'a"];\\N <b>&lt; %%{init}%% `x`\n\x1b'
    folder.write_all(GAME).write(
        "units.yaml", json.dumps([{"id": "rat", "ally": odd}, {"id": odd}])
    )
    dot = run("refs", "rat", "--format=dot").stdout
    assert r'  n2 [label="unit:a\"];\\N <b>&amp;lt; %%{init}%% `x`\\n\\x1b"];' in dot
    assert '  n1 -> n0 [label="boss"];\n  n0 -> n2 [label="ally"];\n}' in dot
    boxes = re.findall(r'^  n\d\["(.*)"\]$', run("refs", "--format=mermaid").stdout, re.MULTILINE)
    assert boxes[0] == "unit:rat" and len(boxes) == 5
    assert re.fullmatch(r"(?:[\w ]|#\d+;)+", boxes[1])
    assert re.sub(r"#(\d+);", lambda m: chr(int(m[1])), boxes[1]) == f"unit:{odd[:-2]}\\n\\x1b"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("refs", "give an ID"),
        ("refs rat --unused", "not both"),
        ("refs rta", "did you mean `rat`"),
        ("refs --unused --kind unti", "did you mean `unit`"),
        ("new unti a", "did you mean `unit`"),
        ("new unit rat", "already exists"),
        ("new item ../a", "file's name"),
        ("new item a --into maps/cave.yaml", "another kind"),
        ("new item a --into a.yaml", "would not claim"),
        ("new item a --into items/bone.yaml", "would not read as intended"),
        ("new item a --into ../a.yaml", "outside the project"),
    ],
)
def test_a_wrong_call_writes_nothing(folder, run, arguments, phrase):
    before = folder.write_all(GAME).snapshot()
    done = run(*arguments.split())
    assert (done.exit_code, phrase in done.stderr, folder.snapshot()) == (2, True, before)


IDS = {"requirement": "NEW-1", "finding": "CF-900", "decision": "ADR-90", "storyMap": "story-map"}
ONLY_ONE = {"campaign", "ledgerSettings", "ledgerAcceptance"}


@pytest.mark.parametrize("pack", all_packs(), ids=lambda pack: pack.name)
def test_a_new_record_of_each_of_a_packs_kinds_passes(folder, run, pack):
    folder.write_all(template_files(pack))
    for kind in (each.name for each in pack.kinds):
        done = run("new", kind, IDS.get(kind, f"my-{kind.lower()}"))
        assert done.exit_code == (2 if kind in ONLY_ONE else 0), done.output
    assert folder.rules() == (["unreachable-card"] if pack.name == "cards" else [])


def test_a_new_world_is_playable_with_nothing_else_there(folder, run):
    folder.write("lorewright.yaml", "version: 1\npacks: [cards]\n")
    assert [run("new", "world", name).exit_code for name in ("null", "deep-sea")] == [0, 0]
    assert folder.rules() == []
    assert run("prove", "--only", "deep-sea", "--strict", "--jobs=1").exit_code == 0


SCHEMA = {
    "required": ["id", "hp", "rank", "code", "tags", "ally", "move", "on", "odds"],
    "properties": {
        "id": {"type": "integer"},
        "hp": {"description": "Its\nhealth.", "type": "integer", "minimum": 12, "multipleOf": 5},
        "rank": {"enum": ["boss", "minion"]},
        "code": {"type": "string", "pattern": "^#[0-9a-f]{6}(-x)?$"},
        "tags": {"type": "array", "minItems": 2, "uniqueItems": True, "items": {"type": "string"}},
        "ally": {"type": "string", "x-ref": "item"},
        "move": {"$ref": "#/$defs/move"},
        "odds": {"exclusiveMinimum": 0, "exclusiveMaximum": 1},
        "notes": {"description": "Anything.", "type": "string"},
    },
    "if": {"properties": {"rank": {"const": "boss"}}},
    "then": {"required": ["lair"]},
    "$defs": {
        "move": {
            "oneOf": [
                {
                    "required": ["kind", "then"],
                    "properties": {"kind": {"const": "Both"}, "then": {"$ref": "#/$defs/move"}},
                },
                {"required": ["kind"], "properties": {"kind": {"const": "Wait"}}},
            ]
        }
    },
}


@pytest.mark.parametrize("extension", ["yaml", "toml", "json"])
def test_a_new_record_is_made_from_the_kinds_schema(folder, run, extension):
    kind = f"  foe: {{files: foes/*.{extension}, id: id, schema: foe.json}}\n"
    folder.write_all(GAME).append("lorewright.yaml", kind).write("foe.json", json.dumps(SCHEMA))
    assert (run("new", "foe", "7").exit_code, folder.rules()) == (0, [])
    text = folder.read(f"foes/7.{extension}")
    comments = ("# Its health.\nhp", "`boss` or `minion`", "# notes", "# Anything.")
    assert all((each in text) == (extension != "json") for each in comments)


@pytest.mark.parametrize(
    ("settings", "name", "text"),
    [
        ("id: id", "a.yaml", "# top\r\n- id: a\r\n  n: |\r\n    x\r\n  # its own\r\n«»# end"),
        ("id: id", "a.yaml", "id: a\n---\nid: b«»"),
        ("id: id", "a.yaml", "[{id: a}«»]  # end"),
        ("id: id", "a.yaml", "# nothing yet\n«»"),
        ("records: $.all.*", "a.yaml", "all:\n    a: {n: 1}\n«»more: 1\n"),
        ("records: $.all.*", "a.yaml", "all:  # none\n«»more: 1\n"),
        (
            "records: '$.all[*]', id: id",
            "a.json",
            '{\n\t"all": [\n\t\t{\n\t\t\t"id": "a"\n\t\t}«»\n\t]\n}',
        ),
        ("records: $.*", "a.json", "{«»}"),
        ("records: $.all, id: id", "a.toml", "n = 1\n[[all]]\nid = 'a'«»"),
        ("records: $.*", "a.toml", "[a]\nn = 1\n«»"),
        ("id: id", "a.csv", "\ufeffUnits\r\n\r\nn;id;at.x\r\n1,5;a;2«»"),
        ("id: id, kindFrom: is", "a.yaml", "- {is: item, id: a}\n- {is: unit, id: a}\n«»"),
    ],
)
def test_a_new_record_is_added_and_nothing_else_changes(folder, run, settings, name, text):
    entry = "any" if "kindFrom" in settings else "unit"
    folder.write("lorewright.yaml", f"version: 1\nkinds:\n  {entry}: {{files: {name}, {settings}}}")
    before, after = text.split("«»")
    saved = folder.write(name, before + after).snapshot()
    assert (run("new", "unit", "no: 1", "--dry-run").exit_code, folder.snapshot()) == (0, saved)
    assert (run("new", "unit", "no: 1").exit_code, folder.rules()) == (0, [])
    written = folder.read(name)
    assert "no: 1" in written.removeprefix(before).removesuffix(after)
    assert written.startswith(before) and written.endswith(after)
    assert written.count("\r") in (0, written.count("\n"))
    assert run("refs", "unit:no: 1").exit_code == 0


def test_a_record_is_copied_where_a_rule_asks_for_more_and_else_refused(folder, run):
    rule = "rules: {big: {kind: item, message: m, select: $.a, schema: {minimum: 50}}}"
    folder.write_all(GAME).edit(
        "lorewright.yaml",
        "items/*",
        "items/*, schema: {required: [a], properties: {a: {type: integer}}}",
    )
    before = folder.append("lorewright.yaml", rule).snapshot()
    done = run("new", "item", "axe")
    assert (done.exit_code, "error[big]" in done.stderr, folder.snapshot()) == (1, True, before)
    folder.write("items/horn.yaml", "a: 60")
    assert run("new", "item", "axe").exit_code == 0
    assert folder.read("items/axe.yaml") == "# A new item, copied from `horn`.\na: 60\n"


def test_the_manuals_commands_print_what_it_shows(folder, run):
    page = (REPOSITORY / "docs/working.md").read_text(encoding="utf-8")
    shown = re.findall(
        r"^```console\n\$ lorewright (.*?)\n(.*?)^```", page, re.DOTALL | re.MULTILINE
    )
    run("init", "--template", "cards")
    assert len(shown) > 3
    assert [(line, run(*shlex.split(line)).stdout) for line, _ in shown] == shown


def test_a_file_that_differs_from_another_only_in_case_is_refused(folder, run):
    before = folder.write_all(GAME).snapshot()
    done = run("new", "item", "Bone")
    assert "items/bone.yaml" in done.stderr
    assert (done.exit_code, folder.snapshot()) == (2, before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[\n  {"id": "a"} // last\n]', '[\n  {"id": "a"}, // last\n  {"id": "b"}\n]'),
        ('[\n  {"id": "a"}, /* last */\n]', '[\n  {"id": "a"}, /* last */\n  {"id": "b"},\n]'),
    ],
)
def test_a_comment_stays_with_the_record_that_it_follows(folder, run, before, after):
    folder.write("lorewright.yaml", "version: 1\nkinds: {quest: {files: a.jsonc, id: id}}")
    folder.write("a.jsonc", before)
    assert (run("new", "quest", "b").exit_code, folder.read("a.jsonc")) == (0, after)
