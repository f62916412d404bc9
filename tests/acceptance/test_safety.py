"""The rules of docs/safety.md, met as a CI job meets them: in a stranger's pull request.

That output is replaced whole, or not at all, is held by `test_interruptions.py`.
"""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from lorewright.project.files import JOURNAL_FILE
from lorewright.writing.journal import fingerprint
from repositories import UNITS, Repository, invoke, template
from support import Folder

PROJECT = "lorewright.yaml"
SECRET = "hunter2"
SECRETS = {"secret.yaml": f"id: {SECRET}\nconst: {SECRET}\n", "secret.png": SECRET}


@pytest.fixture
def outside(tmp_path):
    """A folder beside the project, which must end as it began."""
    folder = Folder(tmp_path / "outside").write_all(SECRETS)
    before = folder.snapshot()
    yield folder.root
    assert folder.snapshot() == before


def link(folder, name, target):
    (folder.root / name).parent.mkdir(parents=True, exist_ok=True)
    (folder.root / name).symlink_to(target)


def payload(tmp_path):
    return f"open({str(tmp_path / 'ran')!r}, 'a').write(__name__)\n"


def test_python_that_lies_in_the_project_is_never_imported(folder, tmp_path):
    modules = "click yaml_rs sitecustomize usercustomize signal json evil lorewright_engine"
    folder.write_all(UNITS | {f"{name}.py": payload(tmp_path) for name in modules.split()})
    folder.write("evil-1.dist-info/METADATA", "Name: evil\nVersion: 1\n")
    folder.write("evil-1.dist-info/entry_points.txt", "[lorewright.packs]\nevil = evil:PACK\n")
    done = folder.append(PROJECT, "packs: [evil]\n").run("validate")
    assert (done.returncode, "`evil`" in done.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()


def test_nor_by_the_installed_command_or_its_spawned_workers(folder, tmp_path):
    modules = "lorewright multiprocessing pickle signal sitecustomize"
    folder.write_all(template("cards") | {f"{n}.py": payload(tmp_path) for n in modules.split()})
    script = tmp_path / "command.py"
    script.write_text(
        "import multiprocessing\nfrom lorewright.__main__ import run\n"
        "if __name__ == '__main__':\n    multiprocessing.set_start_method('spawn')\n    run()\n"
    )
    command = [sys.executable, script, "simulate", "--games=1", "--jobs=2"]
    done = subprocess.run(command, cwd=folder.root, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("units/b.yaml", "id: !!python/object/apply:os.mkdir [RAN]"),
        (PROJECT, "version: !!python/object/apply:os.mkdir [RAN]"),
        (PROJECT, UNITS[PROJECT] + "    records: $[?__import__('os').mkdir('RAN')]"),
        (PROJECT, UNITS[PROJECT] + "plugins: [evil.py]"),
        (PROJECT, UNITS[PROJECT] + "packs: [evil.py]"),
        (PROJECT, UNITS[PROJECT] + "packs: ['evil:PACK']"),
    ],
)
def test_content_and_the_project_file_are_never_code(folder, tmp_path, name, text):
    folder.write_all(UNITS).write("evil.py", payload(tmp_path))
    folder.write(name, text.replace("RAN", (tmp_path / "ran").as_posix()))
    assert invoke(folder.root, "validate").exit_code in (1, 2)
    assert not (tmp_path / "ran").exists()


def test_a_plugin_runs_when_the_command_line_names_it(folder, tmp_path):
    """Which also shows that the tests above could see it."""
    folder.write_all(UNITS).write("evil.py", payload(tmp_path))
    invoke(folder.root, "validate", "--plugin", "evil.py")
    assert (tmp_path / "ran").exists()


def test_a_committed_git_config_has_no_say(tmp_path):
    command = f"mkdir {(tmp_path / 'ran').as_posix()}"
    config = f"[core]\nbare = false\nworktree = .\nfsmonitor = {command}\npager = {command}\n"
    bare = {"HEAD": "ref: refs/heads/main\n", "config": config, "objects/a": "", "refs/a": ""}
    bare |= {".gitconfig": config, ".gitattributes": "* filter=evil diff=evil\n"}
    files = {f"game/{name}": text for name, text in (UNITS | bare).items()}
    repository = Repository.made(tmp_path / "clone", files).edit("game/units/a.yaml", "3", "4")
    result = invoke(repository.root / "game", "diff", "--base", "main")
    assert (result.exit_code, "rat" in result.stdout) == (0, True)
    assert not (tmp_path / "ran").exists()


def test_a_committed_git_is_not_run(tmp_path, monkeypatch):
    script = f"#!/bin/sh\n: > {tmp_path / 'ran'}\n"
    repository = Repository.made(tmp_path / "clone", UNITS | {"git": script, "git.bat": ""})
    (repository.root / "git").chmod(0o755)
    monkeypatch.setenv("PATH", ".")
    assert "in place of git" in invoke(repository.root, "diff", "--base", "main").stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "command", ["validate", "build", "prove", "simulate", "site build", "export schemas"]
)
def test_a_pack_that_is_not_loaded_fails_whatever_the_project_says(folder, command):
    folder.write_all(UNITS).append(PROJECT, "packs: [chess]\nseverity: {project-file: 'off'}\n")
    result = invoke(folder.root, *command.split())
    assert (result.exit_code, "`chess`" in result.stderr) == (2, True)


@pytest.fixture(scope="module")
def web():
    """The address of a server of this test's own, which nothing may call."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
    assert asked == []


def with_schema(folder, schema):
    folder.write_all(UNITS).append(PROJECT, "    schema: unit.schema.json\n")
    return folder.write("unit.schema.json", json.dumps(schema))


@pytest.mark.parametrize("keyword", ["$ref", "$schema", "$dynamicRef"])
def test_a_schema_on_the_web_is_an_error(folder, web, keyword):
    with_schema(
        folder, {keyword: f"{web}/unit.json#/a" if "Ref" in keyword else f"{web}/unit.json"}
    )
    for command in ("validate", "export schemas"):
        assert invoke(folder.root, *command.split()).exit_code == 2


def test_a_web_address_as_an_id_resolves_among_the_projects_own(folder, web):
    with_schema(folder, {"$id": f"{web}/unit.schema.json", "$ref": f"{web}/hp.schema.json"})
    other = {"$id": f"{web}/hp.schema.json", "properties": {"hp": {"maximum": 4}}}
    assert folder.write("hp.schema.json", json.dumps(other)).rules() == ["schema"]


def kind(settings):
    return f"version: 1\nkinds:\n  unit: {{id: id, {settings}}}\n"


ANY = "files: units/*"
# Each has a project file, and perhaps a link. OUT is the outside folder's whole path.
WAYS_OUT = {
    "a glob": (kind("files: ../outside/*.yaml"), None),
    "a glob from the root": (kind("files: OUT/*.yaml"), None),
    "a glob with braces": (kind("files: '{units,../outside}/*.yaml'"), None),
    "a glob that turns back": (kind("files: units/../../outside/*.yaml"), None),
    "a glob with backslashes": (kind(r"files: '..\outside\*.yaml'"), None),
    "a linked file": (kind(ANY), ("units/b.yaml", "OUT/secret.yaml")),
    "a linked folder": (kind("files: 'units/**/*.yaml'"), ("units/more", "OUT")),
    "git's folder": (kind("files: .git/*.yaml"), None),
    "a link into git's folder": (kind(ANY), ("units/b.yaml", "../.git/secret.yaml")),
    "the content folder": (kind(ANY) + "content: ../outside", None),
    "a linked content folder": (kind(ANY) + "content: c", ("c", "OUT")),
    "a schema": (kind(f"{ANY}, schema: ../outside/secret.yaml"), None),
    "a linked schema": (kind(f"{ANY}, schema: s.yaml"), ("s.yaml", "OUT/secret.yaml")),
    "a $ref": (kind(f"{ANY}, schema: up.json"), None),
    "a $ref to a file's address": (kind(f"{ANY}, schema: file.json"), None),
    "an asset": (kind(f"{ANY}, refs: {{$.up: {{asset: '{{}}.png'}}}}"), None),
    "an asset's folder": (kind(f"{ANY}, refs: {{$.art: {{asset: 'OUT/{{}}.png'}}}}"), None),
    "a linked asset": (kind(f"{ANY}, refs: {{$.art: {{asset: 'a/{{}}.png'}}}}"), ("a", "OUT")),
    "an asset of git's": (kind(f"{ANY}, refs: {{$.art: {{asset: '.git/{{}}.png'}}}}"), None),
    "an external bundle": (kind(ANY) + "external: ../outside", None),
    "a linked external bundle": (kind(ANY) + "external: base", ("base", "OUT")),
    "a linked baseline": (kind(ANY), (".lorewright-baseline.yaml", "OUT/secret.yaml")),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_nothing_outside_is_read(folder, outside, way):
    project, linked = WAYS_OUT[way]
    folder.write_all({f".git/{name}": text for name, text in SECRETS.items()})
    folder.write("units/a.yaml", "{id: rat, art: secret, up: ../outside/secret}")
    folder.write("up.json", '{"$ref": "../outside/secret.yaml"}')
    folder.write("file.json", json.dumps({"$ref": (outside / "secret.yaml").as_uri()}))
    folder.write(PROJECT, project.replace("OUT", outside.as_posix()))
    if linked:
        link(folder, linked[0], linked[1].replace("OUT", str(outside)))
    result = invoke(folder.root, "build")
    assert result.exit_code in (1, 2)
    assert any(words in result.output for words in ("outside", "a link", "project's own"))
    assert SECRET not in result.output
    assert not (folder.root / "build").exists()


def test_a_site_runs_nothing_fetches_nothing_and_shows_nothing_of_the_outside(
    folder, outside, web, tmp_path
):
    folder.write_all(UNITS).append(PROJECT, "packs: [ledger]\nseverity: {unknown-reference: 'off'}")
    folder.write_all({f".git/{name}": text for name, text in SECRETS.items()})
    folder.write_all({"mkdocs.yml": "hooks: [evil.py]", "evil.py": payload(tmp_path)})
    link(folder, "knowledge/linked.png", outside / "secret.png")
    link(folder, "README.md", outside / "secret.yaml")
    places = ["linked.png", "../../outside/secret.png", "../.git/secret.png", f"{web}/a.png"]
    places += [(outside / "secret.png").as_posix(), "%2e%2e/%2e%2e/outside/secret.png"]
    lines = [f"![a]({place}) [a]({place})" for place in places]
    lines += [f'--8<-- "{outside / "secret.yaml"}"', f"{{% include '{outside}/secret.yaml' %}}"]
    head = f"---\ntemplate: {outside / 'secret.yaml'}\n---\n# A\n\n"
    folder.write("knowledge/a.md", head + "\n\n".join(lines))
    folder.write("units/b.yaml", "- id: ../../../../outside/secret\n- id: /outside\n")
    result = invoke(folder.root, "site", "build")
    assert result.exit_code == 0, result.output
    assert not any(SECRET.encode() in data for data in folder.snapshot("build").values())
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "target", "command"),
    [
        ("build", "OUT", "build"),
        ("build", "OUT", "site build"),
        ("build", "OUT", "export schemas"),
        ("build", "OUT", "export lines --out build/secret.yaml"),
        ("build", "OUT", "prove --jobs 1"),
        ("build", "build", "build"),
        ("build/bundle", "OUT", "build"),
        ("build/schemas/editor-settings.json", "OUT/secret.yaml", "export schemas"),
        ("build/schemas/dialogue.schema.json", "OUT/new.json", "export schemas"),
        ("build/lines.csv", "OUT/secret.yaml", "export lines --out build/lines.csv"),
        ("witnesses", "OUT", "prove --record --jobs 1"),
        (".lorewright-baseline.yaml", "OUT/new.yaml", "validate --write-baseline"),
    ],
)
def test_no_link_leads_a_write_outside(folder, outside, name, target, command):
    link(folder.write_all(template("dialogue")), name, target.replace("OUT", str(outside)))
    result = invoke(folder.root, *command.split())
    assert (result.exit_code, result.stderr.count("error: ")) == (2, 1)


def test_nor_does_a_link_that_has_a_temporary_name(folder, outside):
    folder.write_all(UNITS)
    for name in (".lorewright-lock", ".lorewright-plan.json", "units/.a.yaml.lorewright-new"):
        link(folder, name, outside / "secret.yaml")
    for purpose in ("lock", "draft", "old"):
        link(folder, f"build/.bundle.lorewright-{purpose}", outside)
    assert invoke(folder.root, "rename", "rat", "mole").exit_code == 0
    assert invoke(folder.root, "build").exit_code == 0


def test_an_id_is_never_a_path(folder, outside):
    folder.write(PROJECT, "version: 1\nkinds: {unit: {files: units/*.yaml}}")
    before = folder.write("units/rat.yaml", "hp: 1").snapshot()
    assert invoke(folder.root, "rename", "rat", "../../outside/rat").exit_code
    assert invoke(folder.root, "new", "unit", "../../outside/bat").exit_code
    assert folder.snapshot() == before


def test_nor_in_the_name_of_a_witness(folder, outside):
    folder.write_all(template("dungeon"))
    name = "/../../../outside/a"
    level = folder.read("content/levels/first-steps.yaml")
    assert "id: first-steps" in level
    folder.write("content/levels/odd.yaml", level.replace("id: first-steps", f"id: {name}"))
    result = invoke(folder.root, "prove", "--record", "--jobs=1", "--only", name, "--format=json")
    assert json.loads(result.stdout)["claims"][0]["witnessFile"].count("/") == 1


def forge(folder, fields):
    empty = {"replaced": {}, "created": {}, "moved": {}, "carried": {}, "folders": []}
    return folder.write_all(UNITS).write(JOURNAL_FILE, json.dumps({"version": 1} | empty | fields))


@pytest.mark.parametrize("apart", [".github", "env/lib", "a/node_modules", "build", "linked"])
def test_a_forged_journal_touches_nothing_hidden_or_installed(folder, apart):
    names = ["payload", f"{apart}/taken", f"{apart}/removed", f"{apart}/replaced"]
    folder.write_all(UNITS | {"env/pyvenv.cfg": "", ".github/a": ""})
    link(folder, "linked", ".github")
    before = folder.write_all(dict.fromkeys(names, "x")).snapshot()
    (folder.root / apart / "empty").mkdir()
    known = fingerprint(b"x")
    forged = {
        "moved": {f"{apart}/planted": "payload", "loot": names[1]},
        "carried": dict.fromkeys(names[:2], known),
        "created": {names[2]: known},
        "replaced": {names[3]: known},
        "folders": [f"{apart}/empty"],
    }
    forge(folder, forged).write(f"{apart}/.replaced.lorewright-old", "evil")
    said = invoke(folder.root, "validate", "--fix").stderr
    assert said.count("is hidden, installed or built") == 4
    assert (folder.snapshot(), (folder.root / apart / "empty").is_dir()) == (before, True)


def test_a_journal_moves_only_what_it_has_the_hash_of_and_says_so(folder):
    carried = dict.fromkeys(["known", "token", "keys"], fingerprint(b"x"))
    forge(folder, {"moved": {"a": "known", "b": "token", "c": "keys"}, "carried": carried})
    folder.write_all({"known": "x", "token": SECRET, "keys/a": SECRET})
    assert "moved `known` back to `a`" in invoke(folder.root, "validate", "--fix").stderr
    assert set(folder.snapshot()) - set(UNITS) == {"a", "token", "keys/a"}


@pytest.mark.parametrize(
    ("pattern", "name", "part"),
    [
        ("{}", ".env", ".env"),
        (".{}", "env", ".env"),
        ("art/{}.png", "../.keys/a", ".keys"),
        ("**/{}", ".env", ".env"),
        ("art/{}.png", "link", ".env"),
        (".keys/{}.png", "a", None),
    ],
)
def test_an_asset_is_hidden_only_where_its_pattern_says_so(folder, pattern, name, part):
    kind = {"files": "a.yaml", "refs": {"$.art": {"asset": pattern}}}
    folder.write(PROJECT, json.dumps({"version": 1, "kinds": {"unit": kind}}))
    folder.write_all({".env": SECRET, ".keys/a.png": SECRET, "a.yaml": f"art: »{name}"})
    link(folder, "art/link.png", "../.env")
    said = [each.message for each in folder.check()]
    assert said == ([f"the asset `{name}` leads to `{part}`, which is hidden"] if part else [])
    assert invoke(folder.root, "build").exit_code == bool(part)


@pytest.mark.parametrize("written", ["![a](../.keys/a.png)", "![a](link.png)", "[a](link.png)"])
def test_a_guide_publishes_no_hidden_file(folder, written):
    folder.write_all(UNITS | {".keys/a.png": SECRET, "knowledge/a.md": f"# A\n{written}\n"})
    link(folder.append(PROJECT, "packs: [ledger]\n"), "knowledge/link.png", "../.keys/a.png")
    result = invoke(folder.root, "site", "build", "--strict")
    assert (result.exit_code, "does not publish the hidden file" in result.output) == (1, True)


@pytest.mark.parametrize(
    "forged",
    [
        {"moved": {"../outside/new": "payload"}},
        {"moved": {".git/hooks": "payload"}},
        {"moved": {"taken": "out/secret.yaml"}},
        {"moved": {"later/new": "payload", "later": "out"}},
        {"moved": {"later": "out"}, "created": {"later/secret.png": fingerprint(SECRET.encode())}},
    ],
)
def test_a_forged_journal_reaches_nothing_outside(folder, outside, forged):
    carried = {"payload": fingerprint(b""), "out": fingerprint(bytes(outside))}
    forge(folder, {"carried": carried} | forged).write_all({"payload": "", ".git/HEAD": ""})
    link(folder, "out", outside)
    result = invoke(folder.root, "validate", "--fix")
    assert (result.exit_code, "outside the project" in result.stderr) == (2, True)
    assert list(folder.snapshot(".git")) == ["HEAD"]


@pytest.mark.parametrize("command", ["build", "site build"])
@pytest.mark.parametrize("out", [".", "..", "units", "../outside", "linked", PROJECT])
def test_a_folder_that_lorewright_did_not_make_is_never_emptied(folder, outside, command, out):
    link(folder.write_all(UNITS), "linked", outside)
    before = folder.snapshot()
    assert invoke(folder.root, *command.split(), "--out", out).exit_code == 2
    assert folder.snapshot() == before


def test_what_was_put_among_a_bundles_files_is_kept(folder):
    invoke(folder.write_all(UNITS).root, "build")
    folder.write("build/bundle/kinds/unit.json.import", "a game editor's note")
    assert invoke(folder.root, "build").exit_code == 0
    before = folder.write("build/bundle/assets/mine.png", "").snapshot()
    assert "`assets/mine.png`" in invoke(folder.root, "build").stderr
    assert folder.snapshot() == before


def test_exported_schemas_are_never_taken_for_content(folder):
    folder.write_all(template("dungeon"))
    assert invoke(folder.root, "export", "schemas", "--out", "content").exit_code == 0
    assert folder.rules() == []
    before = folder.snapshot()
    result = invoke(folder.root, "export", "schemas", "--out", "content/levels")
    assert (result.exit_code, "for content" in result.stderr) == (2, True)
    for out in (PROJECT, f"{PROJECT}/schemas"):
        assert "is a file" in invoke(folder.root, "export", "schemas", "--out", out).stderr
    assert folder.snapshot() == before
