"""How the base is found and read."""

import hashlib
import shutil

import pytest

from lorewright.comparing import copying
from repositories import UNITS, Repository, invoke

HP = {"change": "changed", "path": ["hp"], "before": 3, "after": 4}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def only_the_rat_changed(report):
    assert [(each["id"], each["fields"]) for each in report["changed"]] == [("rat", [HP])]
    assert not report.keys() & {"added", "removed", "checks", "diagnostics"}


def refusal(repository, base):
    done = repository.invoke("diff", f"--base={base}")
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


@pytest.fixture
def repository(tmp_path):
    return Repository.made(tmp_path / "repository", UNITS)


def test_it_compares_the_work_tree_with_the_merge_base_and_touches_nothing(repository):
    repository.git("branch", "topic")
    repository.write("units/later.yaml", "id: later").commit().git("checkout", "-q", "topic")
    repository.write("units/committed.yaml", "id: committed").commit()
    repository.write("units/staged.yaml", "id: staged").git("add", ".")
    repository.write("units/untracked.yaml", "id: untracked")

    def state():
        return {p: p.stat().st_mtime_ns for p in repository.root.rglob("*")}, repository.snapshot()

    before = state()
    report = repository.diff()
    assert [each["id"] for each in report.pop("added")] == ["committed", "staged", "untracked"]
    assert report == {} and state() == before
    repository.commit().git("merge", "--no-commit", "--no-ff", "main")
    assert len(repository.diff()["added"]) == 3


def test_a_project_in_a_subfolder_of_a_linked_work_tree(tmp_path, monkeypatch):
    first = Repository.made(tmp_path / "first", under("games/[é] *", UNITS))
    first.git("worktree", "add", "-q", tmp_path / "second")
    second = Repository(tmp_path / "second/games/[é] *").edit("units/a.yaml", "hp: 3", "hp: 4")
    monkeypatch.setenv("GIT_DIR", ".git")
    only_the_rat_changed(second.diff())


def test_a_project_that_has_moved_is_followed(tmp_path):
    repository = Repository.made(tmp_path / "repository", under("old", UNITS))
    repository.git("mv", "old", "new")
    report = repository.edit("new/units/a.yaml", "hp: 3", "hp: 4").diff("new")
    only_the_rat_changed(report)
    assert report["notes"] == ["In the base, the project is in `old/`."]


@pytest.mark.parametrize("command", ["diff", "prove", "simulate"])
@pytest.mark.parametrize("revision", ["--output=made", "-h", ""])
def test_a_revision_that_looks_like_an_option_is_a_wrong_call(folder, command, revision):
    done = invoke(folder.root, command, f"--base={revision}")
    assert done.exit_code == 2 and "is not a branch, tag or commit" in done.stderr


@pytest.mark.parametrize("revision", ["mian", "main..main", "^main", "main:units", "main^{tree}"])
def test_what_is_not_a_commit_is_refused(repository, revision):
    assert f"has no commit `{revision}`" in refusal(repository, revision)


def test_it_needs_a_repository_with_a_common_commit(repository, folder):
    repository.git("checkout", "-q", "--orphan", "other")
    assert "no commit yet" in refusal(repository, "main")
    assert "no commit in common" in refusal(repository.write("a", "").commit(), "main")
    assert "needs a git repository" in refusal(Repository(folder.write_all(UNITS).root), "main")


def cloned(repository, *options):
    repository.git("checkout", "-qb", "topic")
    repository.edit("units/a.yaml", "hp: 3", "hp: 4").commit()
    repository.git("config", "uploadpack.allowFilter", "true")
    repository.git("clone", "-q", *options, repository.root.as_uri(), "../clone")
    return Repository(repository.root.parent / "clone")


@pytest.mark.parametrize(
    ("options", "cause", "base"),
    [
        (["--depth=1"], "shallow", "origin/main"),
        (["--depth=1"], "shallow", "main"),
        (["--depth=1", "--no-single-branch"], "shallow", "origin/main"),
        (["--single-branch"], "has no commit", "origin/main"),
        (["--filter=blob:none"], "partial", "origin/main"),
    ],
)
def test_a_clone_that_lacks_the_base_is_told_what_to_fetch(repository, options, cause, base):
    clone = cloned(repository, *options)
    message = refusal(clone, base)
    assert cause in message
    clone.git(*message.partition("run `git ")[2].partition("`")[0].split())
    only_the_rat_changed(clone.diff(base=base))


def test_a_branch_that_only_the_remote_has_is_suggested(repository):
    assert "did you mean `origin/main`?" in refusal(cloned(repository), "main")


def test_a_base_with_no_project_makes_everything_new(tmp_path):
    repository = Repository.made(tmp_path / "repository", {"README.md": "soon"})
    report = repository.write_all(UNITS).diff()
    assert [each["id"] for each in report["added"]] == ["rat", "witch"]
    assert "no project" in report["notes"][0]


def test_a_base_that_cannot_be_loaded_is_never_called_unchanged(repository):
    repository.append("lorewright.yaml", "kidns: {}").commit().write_all(UNITS)
    report = repository.diff()
    assert report.keys() == {"checks", "notes"} and "kidns" in report["notes"][0]
    assert repository.invoke("diff", "--base=main", "--strict").exit_code == 1


def test_the_records_of_a_file_that_does_not_parse_are_not_called_removed_or_added(repository):
    report = repository.append("units/a.yaml", "- [").diff()
    assert report.keys() == {"diagnostics", "notes"} and "2 records" in report["notes"][0]
    assert repository.commit().write_all(UNITS).diff().keys() == {"diagnosticsGone", "notes"}


def test_attributes_filters_and_hooks_have_no_say(repository, tmp_path):
    attributes = "* export-ignore export-subst filter=own diff=own text eol=crlf\n"
    repository.write(".gitattributes", attributes).write(".gitignore", "units/made.yaml\n")
    text = '[{"id": "sign", "text": "$Format:%H$"}]\n'
    repository.write("units/b.json", text).write("units/c.yaml", "id: c\nt: |\n  a\n  b\n").commit()
    for name in ("filter.own.smudge", "filter.own.clean", "diff.own.textconv", "core.fsmonitor"):
        repository.git("config", name, f"touch {tmp_path / 'ran'}")
    for name in ("lorewright.yaml", "units/c.yaml"):
        repository.write(name, repository.read(name).replace("\n", "\r\n"))
    report = repository.write("units/made.yaml", "id: made").edit("units/a.yaml", "3", "4").diff()
    only_the_rat_changed(report)
    assert report["notes"] == ["Taken as unchanged: 1 file that git ignores."]
    assert not (tmp_path / "ran").exists()


def test_a_committed_folder_that_looks_like_a_repository_is_not_one(tmp_path):
    bare = {"HEAD": "ref: refs/heads/main\n", "objects/a": "", "refs/a": "", "config": "[broken"}
    repository = Repository.made(tmp_path / "repository", under("game", UNITS | bare))
    only_the_rat_changed(repository.edit("game/units/a.yaml", "3", "4").diff("game"))


def test_links_are_followed_within_the_project_and_never_out_of_it(tmp_path):
    repository = Repository.made(tmp_path / "repository").write_all(under("game", UNITS))
    game = Repository(repository.root / "game")
    (game.root / "units").rename(game.root / "real")
    (game.root / "units").symlink_to("../game/real")
    (tmp_path / "outside.yaml").write_text("id: secret")
    (game.root / "real/out.yaml").symlink_to(tmp_path / "outside.yaml")
    repository.commit()
    (game.root / "real/out.yaml").unlink()
    report = game.edit("real/a.yaml", "3", "4").diff()
    only_the_rat_changed(report)
    assert "secret" not in str(report)


def test_a_submodule_is_read_at_the_commit_that_the_base_names(tmp_path):
    inner = Repository.made(tmp_path / "inner", {"a.yaml": UNITS["units/a.yaml"]})
    outer = Repository.made(tmp_path / "outer", {"lorewright.yaml": UNITS["lorewright.yaml"]})
    outer.git("submodule", "-q", "add", inner.root, "units")
    outer.commit()
    Repository(outer.root / "units").edit("a.yaml", "3", "4").commit()
    only_the_rat_changed(outer.diff())
    shutil.rmtree(outer.root / "units")
    assert "submodule `units` could not be read" in outer.diff()["notes"][0]


def test_a_pointer_of_git_lfs_stands_for_its_file(repository):
    data = UNITS["units/a.yaml"].encode()
    digest = hashlib.sha256(data).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(data)}\n"
    assert repository.write("units/a.yaml", pointer).commit().write_all(UNITS).diff() == {}
    repository.write(f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}", data)
    only_the_rat_changed(repository.edit("units/a.yaml", "3", "4").diff())


@pytest.mark.parametrize("room", [0, 1_000])
def test_a_changed_asset_is_found_whether_or_not_it_is_copied(repository, monkeypatch, room):
    monkeypatch.setattr(copying, "_MEDIA_BYTES", room)
    repository.edit("lorewright.yaml", "refs: {", "refs: {$.id: {asset: '{}.png'}, ")
    repository.write_all({"rat.png": b"\0rat", "witch.png": b"\0witch"}).commit()
    assert repository.write("rat.png", b"\0RAT").diff() == {
        "assets": [{"file": "rat.png", "usedBy": ["unit:rat"]}],
        "dependents": ["unit:rat", "unit:witch"],
    }


def test_the_bases_plugin_is_not_run_and_a_changed_one_is_a_changed_check(repository):
    plugin = (
        "from lorewright.api import rule\n\n@rule('own', 'error')\n"
        "def own(content):\n    'Own.'\n    return []\n\nRULES = [own]\n"
    )
    repository.write("own.py", "raise SystemExit('the base ran')").commit().write("own.py", plugin)
    (check,) = repository.diff("--plugin", "own.py")["checks"]
    assert (check["change"], check["check"]) == ("changed", "plugin")
