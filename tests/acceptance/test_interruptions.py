"""Kills, full disks, closed pipes, and several runs at once. Each run is a process of its own."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count

import pytest

if not hasattr(os, "fork"):
    pytest.skip("these need POSIX signals and limits", allow_module_level=True)

from lorewright.project.files import JOURNAL_FILE
from lorewright_engine import BundleError, load_bundle
from mishaps import at_step, signalled, start, state, visible, with_room_for
from repositories import invoke, template
from support import Folder

# At every step, for every command and signal. Otherwise only where there is most to go wrong.
IS_THOROUGH = int(os.environ.get("LOREWRIGHT_FUZZ_ROUNDS", "12")) > 12
UNITS = {
    "lorewright.yaml": "version: 1\nkinds:\n  unit: {files: u/*, refs: {$.ally: unit}}\n",
    "u/rat.yaml": "ally: rat\n",
    "u/cat.json": '{"ally": "rat"}',
    "real/bat.yaml": "ally: rat\r\n".encode("utf-16"),
}
RENAME = "rename rat mole"


def units(folder):
    folder.write_all(UNITS)
    (folder.root / "u/bat.yaml").symlink_to("../real/bat.yaml")
    (folder.root / "u/cat.json").chmod(0o600)
    return folder


def outdated(*command):
    def prepare(folder):
        assert invoke(units(folder).root, *command).exit_code == 0
        folder.write("u/owl.yaml", "ally: rat")

    return prepare


def without_a_hook(folder):
    cards = "content/worlds/old-lighthouse/cards.yaml"
    folder.write_all(template("cards")).edit(cards, "    onEndOfTurn: {kind: None}\n", "")


def never_accepted(folder):
    (folder.write_all(template("ledger")).root / "content/ledger/accepted.json").unlink()


def of_pack(name):
    return lambda folder: folder.write_all(template(name))


WRITERS = {
    RENAME: units,
    "build": outdated("build"),
    "validate --fix": without_a_hook,
    "site build": outdated("site", "build"),
    "new unit owl": units,
    "init game --template dungeon": lambda folder: None,
    "import yarn a.yarn --into game": lambda f: f.write(
        "a.yarn", "title: Start\n---\nA: Hi\n===\n"
    ),
    "generate --band 1 --out levels/a.yaml": lambda folder: None,
    "export lines --out build/lines.csv": of_pack("dialogue"),
    "export schemas": units,
    "validate --write-baseline": lambda folder: units(folder).write("u/owl.yaml", "ally: elk"),
    "ledger --accept": never_accepted,
    "prove --only first-steps --record --jobs 1": of_pack("dungeon"),
}


class Trial:
    """A project as it is before a command, and as it is after an undisturbed run."""

    def __init__(self, folder, command):
        WRITERS[command](folder)
        self.root, self.arguments = folder.root, command.split()
        self._kept = shutil.copytree(self.root, self.root.with_name("kept"), symlinks=True)
        self.old = state(self.root)
        invoke(self.root, *self.arguments)
        self.new = state(self.root)
        assert self.new != self.old

    def run(self, before):
        shutil.rmtree(self.root)
        shutil.copytree(self._kept, self.root, symlinks=True)
        return start(self.root, *self.arguments, before=before)()

    def assert_each_file_is_whole(self):
        either = {*self.old.items(), *self.new.items()}
        if self.arguments[0] == "rename":
            either.add(("u/rat.yaml", self.new["u/mole.yaml"]))
        assert set(visible(state(self.root)).items()) <= either

    def assert_each_folder_is_whole(self):
        now = state(self.root)
        for name in ("build/bundle/", "build/site/", "build/site-source/"):
            found, old, new = (
                {file: each for file, each in files.items() if file.startswith(name)}
                for files in (now, self.old, self.new)
            )
            assert found in (old, new, {})
        for manifest in self.root.rglob("manifest.json"):
            try:
                load_bundle(manifest.parent)
            except BundleError as error:
                assert "is damaged" in str(error)

    def assert_the_next_run_mends_it(self):
        invoke(self.root, *self.arguments)
        # A lock is empty, and stays until its file is next written.
        now = {
            name: e for name, e in state(self.root).items() if "json.lorewright-lock" not in name
        }
        assert now == self.new


def steps(command, number):
    is_dense = number == signal.SIGKILL and command in (RENAME, "build")
    if command == "site build":
        return count(0, 29) if IS_THOROUGH else [60]
    if is_dense and not IS_THOROUGH:
        return count(1, 2)
    return count() if IS_THOROUGH else count(5, 8) if command == RENAME else [6]


@pytest.mark.parametrize(
    ("command", "number"),
    [
        (command, number)
        for command in WRITERS
        for number in (signal.SIGKILL, signal.SIGINT, signal.SIGTERM)
        if IS_THOROUGH or number == signal.SIGKILL or command in (RENAME, "build")
    ],
)
def test_a_run_that_is_stopped_midway_damages_nothing(folder, command, number):
    trial, stopped = Trial(folder, command), 0
    for step in steps(command, number):
        ended = trial.run(at_step(step, signalled(number)))
        if ended.status >= 0:
            break
        stopped += 1
        assert (ended.status, ended.err) == (-number, "")
        trial.assert_each_file_is_whole()
        trial.assert_each_folder_is_whole()
        now = state(folder.root)
        if number != signal.SIGKILL:
            assert visible(now) == now
        if command == RENAME and visible(now) not in (trial.old, trial.new):
            assert JOURNAL_FILE in now
        trial.assert_the_next_run_mends_it()
    assert stopped


@pytest.mark.parametrize("command", [c for c in WRITERS if IS_THOROUGH or c != "site build"])
def test_a_full_disk_gives_one_line_and_changes_nothing(folder, command):
    trial = Trial(folder, command)
    for size in (0, 10, 40) if IS_THOROUGH else (10,):
        ended = trial.run(with_room_for(size))
        (line,) = ended.err.splitlines()
        assert (ended.status, ".lorewright-" in line) == (2, "baseline" in command)
        assert line.startswith("error: cannot write ") and ": File too large" in line
        made = state(folder.root).items() ^ trial.old.items()
        assert all((folder.root / name).is_dir() for name, _ in made)


@pytest.mark.parametrize("command", [RENAME, "build"])
def test_any_one_step_may_be_denied(folder, command):
    def deny(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    trial, statuses = Trial(folder, command), set()
    for step in range(0, 45, 1 if IS_THOROUGH else 5):
        ended = trial.run(at_step(step, deny))
        statuses.add(ended.status)
        assert visible(state(folder.root)) == (trial.old if ended.status else trial.new)
        assert ended.err.count("\n") == ended.err.count("Permission denied") == bool(ended.status)
    assert statuses == {0, 2}


def test_a_private_file_is_not_replaced_by_a_public_one(folder):
    def deny():
        raise PermissionError(errno.EPERM, "Operation not permitted")

    before = state(units(folder).root)
    denial = when("os.chmod", "cat.json.lorewright-new", deny)
    assert start(folder.root, *RENAME.split(), before=denial)().status == 2
    assert state(folder.root) == before


def test_a_save_that_does_not_fit_is_told_and_the_game_goes_on(folder):
    before = folder.write_all(template("dungeon")).snapshot()
    typed = "save a.json\nundo\n"
    ended = start(folder.root, "play", "first-steps", before=with_room_for(10), typed=typed)()
    assert "Not saved: cannot write a.json: File too large" in ended.out
    assert "nothing to undo" in ended.out
    assert folder.snapshot() == before


def when(event, ending, action):
    """For `before`: calls `action` just ahead of the first such step on a path with that end."""
    done = []

    def watch(seen, details):
        if seen == event and str(details[0]).endswith(ending) and not done:
            done.append(True)
            action()

    return lambda: sys.addaudithook(watch)


def half_renamed(folder):
    kill = when("os.rename", "u/rat.yaml", signalled(signal.SIGKILL))
    assert start(folder.root, *RENAME.split(), before=kill)().status == -signal.SIGKILL


def test_a_half_renamed_project_says_what_to_run(folder):
    before = state(units(folder).root)
    half_renamed(folder)
    for command in ("validate", "build"):
        result = invoke(folder.root, command)
        assert (result.exit_code, "`lorewright validate --fix` undoes" in result.stderr) == (
            2,
            True,
        )
    # To be killed while undoing it is no worse.
    kill = when("os.rename", "cat.json.lorewright-old", signalled(signal.SIGKILL))
    assert start(folder.root, "validate", "--fix", before=kill)().status == -signal.SIGKILL
    result = invoke(folder.root, "validate", "--fix")
    assert (result.exit_code, "undid a change" in result.stderr) == (0, True)
    assert "put back `u/cat.json`" in result.stderr
    assert state(folder.root) == before


def test_undoing_keeps_an_edit_that_was_made_since(folder):
    half_renamed(units(folder))
    folder.write("u/cat.json", '{"ally": "mole", "hp": 3}')
    result = invoke(folder.root, "validate", "--fix")
    assert "`u/cat.json` has been edited" in result.stderr
    assert ("unknown unit `mole`" in result.stdout, "hp" in folder.read("u/cat.json")) == (
        True,
    ) * 2


def test_a_journal_of_a_newer_version_is_left_alone(folder):
    before = units(folder).write(JOURNAL_FILE, json.dumps({"version": 2})).snapshot()
    assert "needs a newer lorewright" in invoke(folder.root, "validate", "--fix").stderr
    assert folder.snapshot() == before


@pytest.mark.parametrize(
    ("event", "ending"),
    [("open", "plan.json"), ("os.link", "cat.json"), ("os.rename", "cat.json.lorewright-new")],
)
def test_what_an_author_saves_meanwhile_is_kept(folder, event, ending):
    saved = '{"ally": "rat", "hp": 3}'
    expected = units(folder).snapshot() | {"u/cat.json": saved.encode()}
    save = when(event, ending, lambda: folder.write("u/cat.json", saved))
    ended = start(folder.root, *RENAME.split(), before=save)()
    assert (ended.status, "`u/cat.json` changed meanwhile" in ended.err) == (2, True)
    assert folder.snapshot() == expected


def at_once(root, *commands):
    """Each is slow to rename, so that they would overlap if they could."""

    def slowly():
        sys.addaudithook(lambda event, _: event == "os.rename" and time.sleep(0.02))

    return [wait() for wait in [start(root, *each.split(), before=slowly) for each in commands]]


def test_renames_at_once_lose_no_edit(units):
    units.append("lorewright.yaml", "    id: id\n    refs: {'$.foes[*]': unit}\n")
    units.write("units/a.yaml", "[id: a, id: b, id: c]").write(
        "units/z.yaml", "id: z\nfoes: [a, b, c]"
    )
    ended = at_once(units.root, "rename a d", "rename b e", "validate --fix", "rename c f")
    assert [each.status for each in ended] == [0] * 4
    assert units.snapshot("units") == {
        "a.yaml": b"[id: d, id: e, id: f]",
        "z.yaml": b"id: z\nfoes: [d, e, f]",
    }


def test_builds_at_once_leave_one_whole_bundle(tmp_path):
    for name in "abc":
        Folder(tmp_path / name).write_all(UNITS).write(f"u/{name}.yaml", "{}")
    ended = at_once(tmp_path, *(f"build {name} --out out/bundle" for name in "abca"))
    assert [each.status for each in ended] == [0] * 4
    assert len(load_bundle(tmp_path / "out/bundle").records("unit")) == 3
    assert os.listdir(tmp_path / "out") == ["bundle"]  # noqa: PTH208


@pytest.mark.skipif(os.getuid() != 0, reason="only root can write another user's file")
def test_a_file_keeps_its_owner(folder):
    os.chown(units(folder).root / "u/cat.json", 1234, 5678)
    assert invoke(folder.root, *RENAME.split()).exit_code == 0
    status = (folder.root / "u/cat.json").stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)


def test_a_pipe_that_is_named_as_the_output_stays_a_pipe(folder):
    os.mkfifo(pipe := folder.write_all(template("dialogue")).root.with_name("pipe"))
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    assert invoke(folder.root, "export", "lines", "--out", pipe).exit_code == 0
    assert b"," in os.read(reader, 100) and pipe.is_fifo()
    os.close(reader)


def unread(*numbers):
    def close():
        reading, writing = os.pipe()
        os.close(reading)
        for number in numbers:
            os.dup2(writing, number)

    return close


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--help", 0),
        ("validate", 1),
        ("validate --format sarif", 1),
        ("validate nowhere", 2),
        ("validate --watch", -signal.SIGPIPE),
    ],
)
def test_a_closed_pipe_is_quiet_and_keeps_the_status(folder, command, status):
    units(folder).write("u/owl.yaml", "ally: elk")
    closed = unread(1, 2) if status == 2 else unread(1)
    assert start(folder.root, *command.split(), before=closed)() == (status, "", "")


def test_a_closed_pipe_does_not_stop_a_build_but_ends_a_game(folder):
    root = folder.write_all(template("dungeon")).root
    assert start(root, "build", before=unread(1))() == (0, "", "")
    assert load_bundle(root / "build/bundle").records("level")
    ended = start(root, "play", "first-steps", before=unread(1), typed="look\n" * 3)()
    assert ended == (-signal.SIGPIPE, "", "")


def test_a_report_that_does_not_fit_fails(folder, tmp_path):
    def into_a_full_file():
        os.dup2(os.open(tmp_path / "report.json", os.O_WRONLY | os.O_CREAT), 1)
        with_room_for(10)()

    ended = start(units(folder).root, "validate", "--format=json", before=into_a_full_file)()
    assert ended == (2, "", "error: cannot write standard output: File too large\n")


def test_it_runs_with_no_standard_streams(folder):
    script = '"$0" -m lorewright validate <&- >&- 2>&-'
    assert (
        subprocess.run(["sh", "-c", script, sys.executable], cwd=units(folder).root).returncode == 0
    )


@pytest.mark.parametrize("module", ["click", "lorewright.pipeline.run"])
def test_ctrl_c_during_an_import_is_quiet(folder, module):
    script = f"""
import signal, sys
from lorewright.__main__ import run
signal.signal(signal.SIGINT, signal.default_int_handler)
interrupt = lambda: signal.raise_signal(signal.SIGINT)
sys.addaudithook(lambda event, of: event == "import" and of[0] == {module!r} and interrupt())
run()"""
    command = [sys.executable, "-c", script, "validate"]
    done = subprocess.run(command, cwd=units(folder).root, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGINT, b"", b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_its_parent(folder, number):
    def send_once(*_):
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        # Ctrl-C goes to the workers too.
        (os.killpg if number == signal.SIGINT else os.kill)(os.getpid(), number)

    def at_the_first_trace():
        os.setsid()
        signal.signal(signal.SIGUSR1, send_once)
        when("open", "lorewright-lock", partial(os.kill, os.getpid(), signal.SIGUSR1))()

    root = folder.write_all(template("cards")).root
    command = "simulate --games 100000 --jobs 2 --traces build/traces"
    assert start(root, *command.split(), before=at_the_first_trace)() == (-number, "", "")


def test_the_language_server_ends_when_it_is_told_to():
    command = [sys.executable, "-m", "lorewright", "lsp"]
    request = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(request), request))
        server.stdin.flush()
        assert server.stdout.readline()
        server.terminate()
        assert server.wait(5) == -signal.SIGTERM
