"""What fuzzing has found. The long inputs each once took minutes, and would stop as a hang."""

import gc
import json
import weakref

import pytest

from formats import declare
from fuzzing.checks import command
from fuzzing.running import HANG_SECONDS, stopping_a_hang
from lorewright import limits, pacing
from lorewright.incremental.session import Session
from lorewright.lsp.sketching import sketch
from lorewright.pacing import Stopwatch
from lorewright.packs.dialogue.search.exploring import Explorer
from lorewright.packs.dungeon.level_text import LONGEST_LEVEL
from lorewright.pipeline.run import run_project
from lorewright.project.files import FileTree
from lorewright.reading import yaml_format
from lorewright.reading.options import ReadOptions
from lorewright.writing.yaml_lines import Commented, commented
from lorewright.writing.yaml_text import block, flow

UNITS = {"files": "units.*", "id": "id", "refs": {"$.foe": "unit"}}
TAGGED = ReadOptions(tag_field="does")
WAIVER = "# lorewright: allow unknown-reference -- to come\n"
DIALOGUE = "version: 1\npacks: [dialogue]\n"
LEVEL = "Level: {}\nRooms: A, Z\nHeroes: Warrior(1)\n"
# It is both a letter and a prime.
PRIMES = "\u02b9" * 60


@pytest.fixture(autouse=True)
def no_hang():
    with stopping_a_hang(HANG_SECONDS / 2):
        yield


def test_faults_on_one_long_line_share_it(folder):
    records = [{"id": f"u{n}", "foe": "nobody", "lore": "x" * 2000} for n in range(1000)]
    text = json.dumps(records)
    found = declare(folder, unit=UNITS).write("units.json", text + "\n").check()
    assert len(found) == 1000
    assert found[-1].location.column == text.rindex('"nobody"') + 1
    assert found[0].location.source_line is found[-1].location.source_line


def test_each_of_many_waivers_covers_its_own_line(folder):
    lines = [f"- {{id: u{n}, foe: nobody}}  {WAIVER}" for n in range(4000)]
    text = "".join(lines) + "- {id: last, foe: »nobody}\n"
    declare(folder, unit=UNITS).write("units.yaml", text).expect("unknown-reference")


def test_a_stack_of_waivers_covers_the_line_below_it(folder):
    declare(folder, unit=UNITS).write("units.yaml", WAIVER * 8000 + "{id: a, foe: nobody}\n")
    folder.expect()


def test_a_fault_in_each_of_many_numbered_columns_is_at_its_cell(folder):
    header = ",".join(f"foe.{n}" for n in range(5000))
    text = f"id,{header}\na{',nobody' * 5000}\n"
    found = declare(folder, unit=UNITS).write("units.csv", text).check()
    assert [each.location.column for each in found] == list(range(3, 35_000, 7))


def test_a_glob_with_many_ways_to_a_file_finds_it_once(folder):
    name = "a/" * 25 + "unit.yaml"
    tree = FileTree(folder.write(name, "").root)
    assert tree.glob("**/*/" * 12 + "unit.yaml") == [name]
    assert tree.in_other_case("**/*/" * 12 + "UNIT.yaml") == [name]


def test_a_very_long_glob_is_refused(folder):
    folder.write("lorewright.yaml", f"version: 1\nkinds:\n  unit: {{files: '{'**/' * 5000}'}}\n")
    (found,) = folder.check()
    assert "more than 1,000 characters" in found.message


def test_a_name_of_many_primes_is_refused(folder):
    level = f"id: a\nrooms: A, Z\nheroes: Warrior(1)\nvariables:\n  »a{PRIMES}-: a{PRIMES}\n"
    folder.write_all({"lorewright.yaml": "version: 1\npacks: [dungeon]\n", "levels/a.yaml": level})
    folder.expect_one("bad-notation", "cannot name a variable")


def test_an_endless_level_is_left_out_and_the_next_is_imported(folder):
    endless = LEVEL.format("long") + "Constraints: a\n" + "a\n" * 50_000
    noted = LEVEL.format("short") + "Notes: " + "a " * LONGEST_LEVEL
    folder.write("in.txt", endless + noted)
    done = command(folder.root, "import", "zorg", "in.txt", "--into", "made")
    assert "[limit]: this level has more than 10,000 characters\n --> in.txt:4:1" in done.output
    assert list(folder.snapshot("made/content")) == ["levels/short.yaml"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.twee", ":: Start\n<<if $a>><</if>><<wave " + "[<img" * 30_000 + ">>\n"),
        ("a.yarn", "title: A\n---\n<<if " + '"\\' * 300_000 + ">>\n<<endif>>\n===\n"),
    ],
    ids=["sugarcube", "yarn"],
)
def test_a_long_run_of_openers_is_read_once(folder, name, text):
    folder.write_all(
        {"lorewright.yaml": "version: 1\npacks: [dialogue]\n", f"dialogues/{name}": text}
    )
    assert {"unsupported-construct", "limit"} & set(folder.rules())


@pytest.mark.parametrize("format", ["yaml", "json", "toml"])
def test_no_cursor_is_found_in_endless_nesting(format):
    text = {"yaml": "- " * 20_000, "json": "[" * 20_000, "toml": "a = " + "[" * 20_000}[format]
    assert sketch(text, len(text), format, TAGGED) is None


def test_a_cursor_is_found_after_a_long_gap():
    text = "a" + " " * 90_000 + "b"
    assert sketch(text, len(text), "yaml", TAGGED).cursor.span == (0, len(text))


def test_a_tags_name_is_not_offered_within_its_prefix():
    assert sketch("a: !type:Heal", len("a: !ty"), "yaml", TAGGED) is None


@pytest.mark.parametrize("write", [block, commented, flow])
@pytest.mark.parametrize("text", [": a", "k" * 1100], ids=["colon", "long"])
def test_written_yaml_reads_back(write, text):
    value = {text: {text: [text]}, "short": {text: 1}}
    assert yaml_format.parse(write(value)) == ([value], [])


def test_a_long_key_keeps_its_comment():
    written = commented({"k" * 1100: Commented(1, "why")})
    assert written == f"? {'k' * 1100}\n: 1  # why\n"


@pytest.mark.parametrize("ending", ["", "x", ".", "e", "-1"])
def test_a_long_number_in_json_is_refused_whatever_follows_it(folder, ending):
    text = f'{{"id": "a", "hp": »{"9" * 5000}{ending}}}'
    declare(folder, unit=UNITS).write("units.json", text).expect_one("limit", "1,000 digits")


@pytest.mark.parametrize("format", ["SugarCube", "Harlowe"])
def test_a_stray_byte_order_mark_is_no_line_of_a_story(folder, format):
    story = (
        f':: StoryData\n{{"format": "{format}"}}\n:: Start\n\ufeff\n[[End]]\n:: End\n\ufeffBye.\n'
    )
    folder.write_all({"lorewright.yaml": DIALOGUE, "dialogues/a.twee": story}).expect()


def test_a_thousand_entries_of_one_dialogue_are_tried_in_one_playthrough(folder, monkeypatch):
    names = [f"n{n}" for n in range(1000)]
    script = [{"id": name, "text": "Hello.", "next": None} for name in names]
    dialogue = {"id": "a", "once": True, "start": "n0", "entries": names[1:], "script": script}
    script[0] |= {"choices": [{"label": "Go.", "conditions": [{"kind": "FlagSet", "id": "x"}]}]}
    script[1] |= {"effects": [{"kind": "SetFlag", "id": "x"}]}
    del script[0]["next"]
    rounds, play = [], Explorer.play
    monkeypatch.setattr(Explorer, "play", lambda *a, **k: rounds.append(1) or play(*a, **k))
    folder.write_all({"lorewright.yaml": DIALOGUE, "dialogues/a.yaml": json.dumps(dialogue)})
    folder.check()
    assert 0 < len(rounds) < 20


def test_a_level_that_tidying_would_spoil_is_left_out(folder):
    folder.write(
        "in.txt", LEVEL.format("odd").replace("A, Z", "A, Z, D(½1)") + LEVEL.format("fine")
    )
    done = command(folder.root, "import", "zorg", "in.txt", "--into", "made")
    assert "[bad-notation]" in done.output
    assert list(folder.snapshot("made/content")) == ["levels/fine.yaml"]


def test_a_line_that_is_only_a_full_stop_adds_no_hero(folder):
    folder.write("in.txt", LEVEL.format("a") + ".\n")
    command(folder.root, "import", "zorg", "in.txt", "--into", "made")
    assert b"heroes: Warrior(1)\n" in folder.snapshot("made/content")["levels/a.yaml"]


def test_init_declares_a_reference_with_too_long_a_name_in_the_schema(folder):
    name = "parent" + "_" * 2000
    units = [{"id": f"unit-{n}", name: f"unit-{n // 2}"} for n in range(20)]
    assert command(folder.write("units.json", json.dumps(units)).root, "init").exit_code == 0
    units[5][name] = "nobody"
    assert folder.write("units.json", json.dumps(units)).rules() == ["unknown-reference"]


def test_init_writes_no_project_that_cannot_load(folder):
    units = [{"id": f"unit-{n}", "hp": n} for n in range(20)]
    folder.write("game.json", json.dumps({"units" + "_" * 2000: units, "items": [{"id": "a"}]}))
    done = command(folder.root, "init")
    assert done.exit_code == 2
    assert "nothing was written" in done.output
    assert "more than 2,000 characters" in done.output
    assert list(folder.snapshot()) == ["game.json"]


def test_no_garbage_collection_is_charged_to_a_schema(content, monkeypatch):
    was_enabled, enter = [], Stopwatch.__enter__
    monkeypatch.setattr(
        Stopwatch, "__enter__", lambda self: was_enabled.append(gc.isenabled()) or enter(self)
    )
    content.write("content/dialogues/a.yaml", "id: a\nscript: 1\n")
    run_project(content.root)
    assert set(was_enabled) == {False}
    assert gc.isenabled()


@pytest.mark.parametrize("run", [run_project, lambda root: Session(root).run()])
def test_the_time_that_earlier_runs_took_is_not_charged_to_this_one(content, monkeypatch, run):
    monkeypatch.setattr(Stopwatch, "_reserve", 0)
    monkeypatch.setattr(pacing, "_FREE_SECONDS", 0)
    monkeypatch.setattr(limits, "EXPLAINING_SECONDS_PER_VALUE", 0)
    content.write("content/dialogues/a.yaml", "id: a\nscript: 1\n")
    assert {each.rule for each in run(content.root).report.diagnostics} == {"schema"}


def test_a_projects_schemas_are_freed_with_it(folder):
    branches = [{"properties": {"type": {"const": name}}} for name in "ab"]
    declare(folder, unit=UNITS | {"schema": {"oneOf": branches}})
    run = run_project(folder.write("units.yaml", "{id: a, type: c}").root)
    assert [each.rule for each in run.report.diagnostics] == ["schema"]
    schema = weakref.ref(run.content.project.kinds["unit"].schemas[0])
    del run
    gc.collect()
    assert schema() is None
