"""`init` on whole games, with no edit by hand."""

import shutil

import pytest

import typos
from games import GAMES, a_file_each
from inferred import init

SWARM_REFERENCES = {
    "recipes.yaml": "$[*].*[*][1]",
    "entities.yaml": "$[*].yields $[*].combustion.product $[*].biomes",
    "levels/*": "$.known $..palette.* $..cell $..src",
}
CLAY = ("entities.yaml", 345)


def lines_reported(folder):
    return {(each.location.file, each.location.line) for each in folder.check()}


@pytest.fixture
def swarm(folder, samples):
    shutil.copytree(
        samples / "swarm", folder.root, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    for path in (folder.root, *folder.root.iterdir()):
        path.chmod(0o755)
    return folder


def test_swarm_has_one_fault(swarm):
    before = swarm.snapshot()
    done = swarm.run("init")
    assert (done.returncode, "entities.yaml:345: unknown terrain `clay`" in done.stdout) == (
        0,
        True,
    )
    assert swarm.snapshot() == before | {"lorewright.yaml": swarm.read("lorewright.yaml").encode()}
    assert lines_reported(swarm) == {CLAY}


@pytest.mark.parametrize("init_first", [True, False])
def test_a_hundred_typos_in_swarm(swarm, init_first):
    if init_first:
        init(swarm)
    seeded = typos.seed(swarm.root, SWARM_REFERENCES, 100)
    if not init_first:
        init(swarm)
    reported = lines_reported(swarm)
    assert len(reported & seeded) >= 95
    assert reported - seeded <= {CLAY}


@pytest.mark.parametrize("game", GAMES)
def test_a_sound_game_passes_and_later_typos_are_found(folder, game):
    files, references = game()
    init(folder, files)
    folder.expect()
    assert typos.seed(folder.root, references, 30) == lines_reported(folder)


@pytest.mark.parametrize("game", GAMES)
def test_typos_that_were_there_before_are_found(folder, game):
    files, references = game()
    seeded = typos.seed(folder.write_all(files).root, references, 17)
    init(folder)
    assert lines_reported(folder) == seeded


def test_init_changes_nothing_that_is_there_and_runs_once(folder):
    before = folder.write_all(a_file_each()[0]).snapshot()
    shown = folder.run("init", "--dry-run").stdout
    assert folder.snapshot() == before
    assert folder.run("init", PYTHONHASHSEED="1").returncode == 0
    after = folder.snapshot()
    assert before.items() < after.items()
    assert shown.endswith(folder.read("lorewright.yaml"))
    again = folder.run("init")
    assert (again.returncode, "already has" in again.stderr, folder.snapshot()) == (2, True, after)


@pytest.mark.parametrize(
    ("mark", "cause"),
    [("x-ref: unit", None), ("x-ref: beast", "unknown kind `beast`"), ("xref: unit", "`xref`")],
)
def test_a_schema_whose_references_cannot_be_declared_is_not_used(folder, mark, cause):
    schema = (
        "$schema: https://json-schema.org/draft/2020-12/schema\n"
        f"properties: {{id: {{}}, hp: {{}}, foe: {{{mark}}}}}\n"
    )
    units = "- {id: rat, hp: 1, foe: cat}\n- {id: cat, hp: 2, foe: rat}\n"
    done = folder.write_all({"unit.schema.yaml": schema, "units.yaml": units}).run("init")
    assert (done.returncode, folder.check()) == (0, [])
    assert ("schema: unit.schema.yaml" in folder.read("lorewright.yaml")) == (cause is None)
    said = done.stdout.partition("Did not use your schemas: unit.schema.yaml:2: ")[2]
    assert cause in said if cause else not said


def test_a_folder_with_no_data_is_refused(folder):
    before = folder.write("package.json", "{}").snapshot()
    done = folder.run("init")
    assert (done.returncode, folder.snapshot()) == (2, before)
    assert "apart from package.json" in done.stderr
    assert "--template cards" in done.stderr
