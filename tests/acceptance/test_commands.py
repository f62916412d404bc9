import json
import re
import subprocess
import sys

import pytest

from lorewright.pipeline import emit
from lorewright.pipeline.run import run_project
from lorewright_engine import load_bundle
from support import REPOSITORY, Folder


def test_the_same_content_gives_the_same_bytes_anywhere(content, tmp_path):
    other = Folder(tmp_path / "else where").copy_content(["cards", "dialogue", "dungeon"])
    for name, data in other.snapshot().items():
        if name.endswith(".yaml"):
            other.write(name, data.replace(b"\n", b"\r\n"))
    assert content.run("build", PYTHONHASHSEED="1").returncode == 0
    assert other.run("build", "content/shared", "--out=out", PYTHONHASHSEED="2").returncode == 0
    assert content.snapshot("build/bundle") == other.snapshot("out")


def test_a_rebuild_replaces_the_bundle_and_a_failed_one_leaves_it(content):
    content.write("content/decks/spare.yaml", "cards: [templateId: Explore]").run("build")
    before = content.snapshot("build")
    content.write("content/decks/spare.yaml", "cards: [templateId: Exploer]")
    assert content.run("build").returncode == 1
    assert content.snapshot("build") == before
    (content.root / "content/decks/spare.yaml").unlink()
    assert content.run("build").returncode == 0
    assert list(load_bundle(content.root / "build/bundle").records("deck")) == ["starter"]
    assert content.snapshot("build").keys() == before.keys()


def test_a_write_that_fails_midway_leaves_the_old_bundle(content, monkeypatch):
    run, out = run_project(content.root), content.root / "build/bundle"
    emit.emit(run, out)
    before = content.snapshot("build")

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(emit.shutil, "copyfile", full_disk)
    with pytest.raises(OSError, match="No space"):
        emit.emit(run, out)
    assert content.snapshot("build") == before


@pytest.mark.parametrize("out", [".", "content", "site", "lorewright.yaml"])
def test_a_folder_that_is_not_a_bundle_is_never_emptied(content, out):
    before = content.write("site/manifest.json", '{"format": 1}').snapshot()
    done = content.run("build", "--out", out)
    assert (done.returncode, "is not a bundle" in done.stderr) == (2, True)
    assert content.snapshot() == before


def test_what_was_added_to_a_bundle_is_not_lost(content):
    content.run("build")
    before = content.write("build/bundle/.git/HEAD", "mine").snapshot()
    done = content.run("build")
    assert (done.returncode, "`.git`" in done.stderr) == (2, True)
    assert content.snapshot() == before


def test_own_kinds_and_assets_are_built(units):
    units.append("lorewright.yaml", "    id: false\n    refs: {$.cry: {asset: 'sounds/{}.ogg'}}\n")
    units.write_all(
        {"units/a.yaml": "- cry: roar\n- {}", "sounds/roar.ogg": "1", "sounds/x.ogg": ""}
    )
    units.run("build")
    assert sorted(units.snapshot("build/bundle")) == [
        "assets/sounds/roar.ogg",
        "kinds/unit.json",
        "manifest.json",
    ]
    assert load_bundle(units.root / "build/bundle").records("unit") == [{"cry": "roar"}, {}]


@pytest.mark.parametrize("template", ["cards", "dialogue"])
def test_init_makes_a_project_that_passes_and_never_overwrites(folder, template):
    assert folder.run("init", "game", "--template", template).returncode == 0
    assert folder.run("build", "game", "--strict").returncode == 0
    before = folder.append("game/lorewright.yaml", "# mine\n").snapshot()
    assert folder.run("init", "game", "--template", template).returncode == 2
    assert folder.snapshot() == before


def test_explain(content):
    listed = content.run("explain").stdout
    assert all(f"  {name} " in listed for name in run_project(content.root).rules)
    assert "This fails" in content.run("explain", "five-hooks").stdout
    assert "only junk card" in content.run("explain", "no-panic").stdout


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["validate"], "no lorewright.yaml"),
        (["validate", "missing"], "no file or folder"),
        (["validate", "a", "b"], "several projects"),
        (["validate", "a"], "a/lorewright.yaml:1:"),
        (["valdate"], "did you mean `validate`"),
        (["explain", "five-hoks"], "did you mean `five-hooks`"),
        (["init"], "--template"),
    ],
)
def test_a_wrong_call_exits_with_2(folder, arguments, phrase):
    done = folder.write_all({"a/lorewright.yaml": "[", "b/lorewright.yaml": ""}).run(*arguments)
    assert (done.returncode, phrase in done.stderr, done.stdout) == (2, True, "")


def test_a_wrong_project_file_is_still_json(folder):
    done = folder.write("lorewright.yaml", "version: 0").run("validate", "--format=json")
    assert (done.returncode, json.loads(done.stdout)["summary"]["errors"]) == (2, 1)


def test_a_clean_run_works_out_no_positions_and_no_explanations(units):
    units.append("lorewright.yaml", "    schema: {required: [ally]}\n    refs: {$.ally: unit}\n")
    log = units.write("units/a.yaml", "ally: a").run("validate", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "yaml_rs" in log
    assert not re.findall(
        r"yaml_scanning|ruamel|rapidfuzz|jsonpath_rfc9535|explaining|importlib.metadata", log
    )


def blocks(page, language):
    text = (REPOSITORY / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_manuals_reports_and_code_are_real(content):
    content.run("build")
    (code,) = blocks("docs/bundle.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=content.root, text=True)
    assert "mall-inset-spore.svg" in printed
    (code,) = blocks("docs/embedding.md", "python")
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=content.root, text=True)
    assert len(code.splitlines()) <= 20
    assert re.search(r"The game was (won|lost)\n$", printed)
    content.edit(
        "content/worlds/overgrown-mall/cards.yaml", "template: Machete", "template: Machette"
    )
    assert content.run("validate").stdout.startswith(blocks("README.md", "text")[0])
    report = json.loads(content.run("validate", "--format=json").stdout)
    assert report == json.loads(blocks("docs/commands.md", "json")[0])


def test_the_generated_pages_are_current():
    command = [sys.executable, REPOSITORY / "docs/generate.py", "--check"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
