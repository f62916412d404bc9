"""What Windows and other locales would do, as far as any system can show it."""

import json
import ntpath
import os
import subprocess
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from lorewright import system
from lorewright.inferring.naming import kind_name
from lorewright.lsp import workspace
from lorewright.report.terminal import wants_colour
from repositories import Repository, invoke, template
from support import CONTENT_OF, Folder

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
ACCENTED = {
    "lorewright.yaml": "version: 1\nkinds:\n  unit:\n    files: unités/*.yaml\n"
    "    refs: {$.ally: unit, $.art: {asset: 'mes dessins/{}.png'}}\n",
    "unités/竜.yaml": "{ally: fée, art: épée}\n",
    "unités/fée.yaml": "{hp: 1}\n",
    "mes dessins/épée.png": b"\r\n",
}
# What asks which system it is really on is imported first.
WITHOUT_POSIX = """\
import asyncio, concurrent.futures.process, multiprocessing, os, pathlib, signal, sys, tempfile
import multiprocessing.popen_spawn_posix, multiprocessing.resource_tracker
import lorewright.writing.locks

multiprocessing.resource_tracker._HAVE_SIGMASK = False
multiprocessing.set_start_method("spawn", force=True)
sys.modules.update(dict.fromkeys("fcntl grp pty pwd readline resource termios tty".split()))
for module, names in {
    os: "fchmod fchown fork getuid geteuid killpg sched_getaffinity setsid",
    signal: "alarm pthread_sigmask setitimer SIGALRM SIGHUP SIGKILL SIGPIPE SIGQUIT SIGXFSZ",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
"""


def built(folder):
    done = invoke(folder.root, "build")
    assert done.exit_code == 0, done.output
    return folder.snapshot("build/bundle")


def test_an_ascii_locale_changes_no_name(tmp_path):
    game = Repository.made(tmp_path / "jeu d'été", ACCENTED)
    assert game.run("build", "--out=build/là", **ASCII_LOCALE).returncode == 0
    assert game.snapshot("build/là") == built(game)

    loading = "import lorewright_engine as e; b = e.load_bundle('build/bundle')\n"
    loading += r"assert b.asset('mes dessins/{}.png', '\xe9p\xe9e').is_file()"
    environment = os.environ | ASCII_LOCALE
    subprocess.run([sys.executable, "-c", loading], cwd=game.root, env=environment, check=True)

    game.edit("unités/fée.yaml", "1", "2")
    assert "`unit:fée`" in game.run("diff", "--base=main", **ASCII_LOCALE).stdout


@pytest.mark.parametrize(("encoding", "shown"), [("", "é竜".encode()), ("cp1252", b"\xe9\\u7adc")])
def test_a_pipe_gets_utf8_unless_another_encoding_is_asked_for(folder, encoding, shown):
    folder.write_all(ACCENTED).edit("unités/竜.yaml", "fée", "é竜")
    # As Python sets up a pipe on Windows.
    code = "import sys; sys.stdout.reconfigure(encoding='cp1252', newline='\\r\\n')\n"
    code += "import runpy; runpy.run_module('lorewright', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", code, "validate"],
        cwd=folder.root,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
    )
    assert b"unknown unit `" + shown + b"`\n" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="there is nothing to take away")
def test_nothing_needs_fork_or_what_windows_lacks(folder, tmp_path):
    folder.write_all(template("cards"))
    Folder(tmp_path).write("bare/sitecustomize.py", WITHOUT_POSIX)
    bare = {"PYTHONPATH": str(tmp_path / "bare")}
    for command in (("rename", "Boat Hook", "Gaff"), ("build",)):
        done = folder.run(*command, **bare)
        assert (done.returncode, done.stderr) == (0, "")
    simulate = ("simulate", "--games=4", "--format=json")
    spawned = folder.run(*simulate, "--jobs=2", **bare)
    assert spawned.stderr == ""
    assert spawned.stdout == invoke(folder.root, *simulate, "--jobs=1").stdout


@pytest.mark.parametrize("pack", CONTENT_OF)
def test_a_checkout_with_crlf_gives_the_same_bundle_and_witnesses(tmp_path, pack):
    outputs = []
    for name, ending in (("lf", b"\n"), ("crlf", b"\r\n")):
        game = Folder(tmp_path / name).write_all(template(pack))
        if pack == "cards":
            assert invoke(game.root, "new", "world", "with-art").exit_code == 0
        game.write_all(
            {file: data.replace(b"\n", ending) for file, data in game.snapshot().items()}
        )
        assert invoke(game.root, "prove", "--jobs=1").exit_code == 0
        outputs.append((built(game), game.snapshot("build/witnesses")))
    assert all(outputs[0])
    assert outputs[0] == outputs[1]


def test_a_backslash_parts_folders_on_every_system(folder):
    folder.write_all(ACCENTED)
    expected = built(folder)["kinds/unit.json"]
    folder.write("schemas/unit.json", '{"type": "object"}')
    folder.edit("lorewright.yaml", "/*.yaml\n", "\\*.yaml\n    schema: schemas\\unit.json\n")
    bundle = built(folder.edit("lorewright.yaml", "dessins/", "dessins\\"))
    assert (bundle["kinds/unit.json"], "assets/mes dessins/épée.png" in bundle) == (expected, True)


@pytest.mark.parametrize("path", ["C:/units/*", r"C:\units\*", "C:*", r"\\host\share\*", r"..\*"])
def test_a_drive_or_a_share_is_outside_the_project(units, path):
    (found,) = units.edit("lorewright.yaml", "units/*", f"'{path}'").check()
    assert found.location.file == "lorewright.yaml"
    assert "project" in found.message


@pytest.mark.parametrize(("first", "second"), [("aux", "unit"), ("Unit", "unit")])
def test_a_bundle_that_windows_could_not_hold_is_refused(folder, first, second):
    kinds = {first: {"files": "a.yaml"}, second: {"files": "b.yaml"}}
    folder.write("lorewright.yaml", json.dumps({"version": 1, "kinds": kinds}))
    done = invoke(folder.write_all({"a.yaml": "hp: 1", "b.yaml": "hp: 1"}).root, "build")
    assert (done.exit_code, f"`{first}`" in done.stderr) == (2, True)
    assert not (folder.root / "build/bundle").exists()


def test_no_file_is_named_after_a_device(folder):
    folder.write("levels.txt", "Level 1\nId: con\nRooms: A, Z\nHeroes: Warrior(1)\n")
    world = {"worldId": "AUX", "deckComposition": {"acts": []}}
    folder.write("source/cards.json", json.dumps(world))
    invoke(folder.root, "import", "zorg", "levels.txt", "--into=levels")
    invoke(folder.root, "import", "shattered-worlds", "source", "--into=cards")
    assert "content/levels/con_.yaml" in folder.snapshot("levels")
    assert "content/worlds/AUX-2/world.yaml" in folder.snapshot("cards")
    assert kind_name("nul", taken=()) == "nul-2"


def test_a_path_on_another_drive_is_named_whole(monkeypatch):
    monkeypatch.setattr(system, "os", SimpleNamespace(path=ntpath, sep="\\"))
    assert system.relative_name(r"C:\game\build\a", r"C:\game") == "build/a"
    assert system.relative_name(r"D:\build\a", r"C:\game") == "D:/build/a"


@pytest.mark.parametrize(("platform", "line"), [("linux", "go 'a b'"), ("win32", 'go "a b"')])
def test_a_command_to_copy_is_quoted_for_the_users_shell(monkeypatch, platform, line):
    monkeypatch.setattr(sys, "platform", platform)
    assert system.command_line("go", "a b") == line


def test_the_old_console_of_windows_gets_no_colour(monkeypatch):
    terminal = type("Terminal", (), {"isatty": lambda _: True})()
    monkeypatch.setattr(sys, "platform", "win32")
    for name in ("NO_COLOR", "TERM", "TERM_PROGRAM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    assert not wants_colour(terminal)
    monkeypatch.setenv("WT_SESSION", "1")
    assert wants_colour(terminal)


@pytest.mark.parametrize("drive", ["C:", "c:", "C%3A", "c%3a"])
def test_the_language_server_keeps_a_drive_as_the_editor_spells_it(monkeypatch, drive):
    monkeypatch.setattr(workspace, "Path", PureWindowsPath)
    path = workspace.path_of(f"file:///{drive}/my%20game/f%C3%A9e.yaml")
    assert str(path) == f"{drive[0]}:\\my game\\fée.yaml"
