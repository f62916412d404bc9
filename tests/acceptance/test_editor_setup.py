"""`export schemas`, shell completion, and the VS Code extension's manifest."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator

from edited import FILES
from lorewright import __version__
from lorewright.cli import main
from lorewright.project.files import FileTree
from lorewright.reading.source import read_source
from support import REPOSITORY


def export(root, out):
    done = CliRunner().invoke(main, ["export", "schemas", str(root), "--out", str(out)])
    assert done.exit_code == 0, done.output
    return done


def complaints(root, out):
    """For each file that the settings give a schema, what a generic server would say of it."""
    settings = json.loads((out / "editor-settings.json").read_text())
    pairs = [(each["url"], each["fileMatch"]) for each in settings["json.schemas"]]
    found, tree = {}, FileTree(root)
    for url, globs in [*settings["yaml.schemas"].items(), *pairs]:
        validator = Draft7Validator(json.loads((root / url).read_text(encoding="utf-8")))
        for name in (name for glob in globs for name in tree.glob(glob.removeprefix("/"))):
            documents = read_source(root / name, name).documents
            errors = [error.message for each in documents for error in validator.iter_errors(each)]
            found.setdefault(name, []).extend(errors)
    return found


def test_the_repositorys_own_files_fit_their_schemas(tmp_path):
    export(REPOSITORY, tmp_path)
    found = complaints(REPOSITORY, tmp_path)
    assert len(found) > 50
    assert {name: errors for name, errors in found.items() if errors} == {}


def test_a_fault_in_a_card_does_not_fit(folder, tmp_path):
    name = "content/worlds/questions/cards.yaml"
    folder.copy_content(["cards"]).edit(name, "{kind: DestroySelf}", "{kind: DestroySlef}")
    export(folder.root, tmp_path / "out")
    assert [n for n, errors in complaints(folder.root, tmp_path / "out").items() if errors] == [
        name
    ]


def test_heirs_may_leave_fields_out_but_not_misspell_them(folder):
    out = folder.write_all(FILES).root / "build/schemas"
    assert "`item` is left out, since it has no schema" in export(folder.root, out).output
    Draft7Validator.check_schema(json.loads((out / "unit.schema.json").read_text()))
    names = ["lorewright.yaml", "units/base.yaml", "units/cats.yaml", "units/dogs.json"]
    assert complaints(folder.root, out) == {name: [] for name in names}
    folder.edit("units/dogs.json", '"hp"', '"hpp"').edit("units/cats.yaml", "hp: 9", "hp: nine")
    assert [name for name, errors in complaints(folder.root, out).items() if errors] == names[2:]


@pytest.mark.parametrize(
    ("settings", "good", "bad"),
    [
        ("records: $..all[*]", "a: {all: [{n: 1}], n: x}", "a: {b: {all: [{n: x}]}}"),
        ("records: $.all, header: [n]", "{n: 1, all: [{}]}", "all: {n: x}"),
        ("records: $.*, exclude: u/b.yaml", "a: {n: 1}", "a: {}"),
        ("kindFrom: t", "[{t: elk, n: 1}]", "[{t: elk, n: x}]"),
    ],
)
def test_the_schema_is_put_where_the_records_are(folder, settings, good, bad):
    schema = "{required: [n], properties: {n: {type: integer}}}"
    kind = f"  u:\n    files: u/*\n    schema: {schema}\n    " + settings.replace(", ", "\n    ")
    folder.write("lorewright.yaml", f"version: 1\nkinds:\n{kind}\n").write("u/a.yaml", good)
    folder.write("u/b.yaml", bad if "exclude" in settings else good)
    export(folder.root, out := folder.root / "build")
    assert not any(complaints(folder.root, out).values())
    assert complaints(folder.write("u/a.yaml", bad).root, out)["u/a.yaml"]


def test_a_schema_of_ones_own_is_never_replaced(folder):
    folder.write_all(FILES).write("mine/unit.schema.json", "{}")
    arguments = ["export", "schemas", str(folder.root), "--out", str(folder.root / "mine")]
    assert CliRunner().invoke(main, arguments).exit_code == 2
    assert folder.snapshot("mine") == {"unit.schema.json": b"{}"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("va", ["validate"]),
        ("validate --wa", ["--watch"]),
        ("validate --format s", ["sarif"]),
        ("export sc", ["schemas"]),
        ("explain overh", ["overhealed"]),
        ("refs r", ["rat", "ruin"]),
        ("rename unit:l", ["unit:lion"]),
        ("new sh", ["shop"]),
    ],
)
def test_words_for_a_shell(folder, monkeypatch, typed, offered):
    monkeypatch.chdir(folder.write_all(FILES).write("items/x.yaml", "r$(x): {}\n").root)
    line = {"COMP_WORDS": f"lorewright {typed}", "COMP_CWORD": str(len(typed.split()))}
    environment = {"_LOREWRIGHT_COMPLETE": "bash_complete", **line}
    done = CliRunner().invoke(main, prog_name="lorewright", env=environment)
    assert done.output.split() == [f"plain,{word}" for word in offered]


@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")
def test_the_script_works_in_bash(folder):
    # The words are cut as bash cuts them.
    script = """eval "$(lorewright completion bash)"
        tab() {
            COMP_LINE=$1; COMP_POINT=${#1}; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            COMPREPLY=(); _lorewright_whole_words lorewright "${@: -1}"; echo "${COMPREPLY[@]}"
        }
        tab "lorewright refs unit:l" lorewright refs unit : l
        tab "lorewright validate --format=sa" lorewright validate --format = sa
        complete -p lorewright"""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    root, environment = folder.write_all(FILES).root, {**os.environ, "PATH": path}
    said = subprocess.check_output(["bash", "-c", script], env=environment, cwd=root, text=True)
    assert said.splitlines()[:2] == ["lion", "sarif"]
    assert said.endswith("-F _lorewright_whole_words lorewright\n")


def test_the_extension_has_the_commands_version():
    manifest = json.loads((REPOSITORY / "editors/vscode/package.json").read_text())
    assert manifest["version"] == __version__
