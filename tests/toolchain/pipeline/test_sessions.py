"""A session's run always equals a cold one, and does little of the work."""

import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from edited import FILES
from fuzzing.mutator import rounds
from lorewright import limits, unsaved
from lorewright.content import Content
from lorewright.faults import ProjectError, RefusalError
from lorewright.incremental.session import Session
from lorewright.pipeline.emit import compiled, emit
from lorewright.pipeline.run import report_of, run_project
from lorewright.project.installed import load_pack
from lorewright.reading import source as reading
from lorewright.report.json_report import render_json
from support import Folder

SEEDS = rounds(4)
WORD = re.compile(r"[\w-]+")


def outcome(run_once):
    try:
        run = run_once()
    except ProjectError as error:
        return render_json(report_of(error))
    except RefusalError as error:
        return str(error)
    references = [
        (each.record.label, each.path, each.name, each.resolved, each.to_file, each.to_record)
        for each in run.content.every_reference()
    ]
    records = [r for s in run.content.shelves.values() for r in (*s.records, *s.abstract.values())]
    # A reference must lead to this very run's record, and not to an earlier twin.
    positions = {record: position for position, record in enumerate(records)}
    return (
        render_json(run.report),
        compiled(run).kinds,
        [(record.label, record.sound, record.file, record.base) for record in records],
        [(*rest, positions.get(named, named and named.is_external)) for *rest, named in references],
        [(each.name, each.to_file) for each in run.assets],
        run.files_read,
    )


def assert_same(session):
    assert outcome(session.run) == outcome(lambda: run_project(session.root))


class Author:
    """Edits, moves and deletes files at random, and often puts things right again."""

    def __init__(self, folder, seed):
        self.folder, self.random = folder, random.Random(seed)
        self.original = folder.snapshot()
        self.buffers = {}
        shelves = run_project(folder.root).content.shelves.values()
        self.ids = sorted(name.lower() for shelf in shelves for name in shelf.ids)
        texts = [data.decode() for name, data in self.original.items() if "svg" not in name]
        self.words = WORD.findall(" ".join(texts))

    def act(self):
        pick, files = self.random, self.folder.snapshot()
        harmed = sorted(n for n in {*files, *self.original} if files.get(n) != self.original.get(n))
        # After a change of the settings nothing is kept, so there is less to go wrong.
        weights = [0.2 if re.search("lorewright|schema|svg", n) else 1 for n in sorted(files)]
        (name,) = pick.choices(sorted(files), weights)
        path, roll = self.folder.root / name, pick.random()
        if roll < 0.2 * len({*harmed, *self.buffers}):
            self.restore(pick.choice([*harmed, *self.buffers]))
        elif pick.random() < 0.15 and name != "lorewright.yaml":
            moved = path.with_stem(pick.choice(["a", "z", path.stem + "2"]))
            pick.choice(
                [path.unlink, lambda: path.replace(moved), lambda: self.copy(path, moved)]
            )()
        elif pick.random() < 0.4:
            self.buffers[name] = self.edited(self.buffers.get(name, files[name]))
        else:
            path.write_bytes(self.edited(files[name]))

    def copy(self, path, twin):
        twin.write_bytes(path.read_bytes())

    def restore(self, name):
        self.buffers.pop(name, None)
        if name in self.original:
            self.folder.write(name, self.original[name])
        else:
            (self.folder.root / name).unlink(missing_ok=True)

    def edited(self, data):
        pick, text = self.random, data.decode()
        lines, words = text.splitlines(keepends=True), list(WORD.finditer(text))
        how = pick.choice(["word"] * 4 + ["drop", "repeat", "cut", "space"]) if words else "space"
        names = [word for word in words if word[0].lower() in self.ids]
        if names and pick.random() < 0.6:
            old = pick.choice(names)
            new = pick.choice([pick.choice(names)[0], pick.choice(self.ids), old[0] + "x"])
            return (text[: old.start()] + new + text[old.end() :]).encode()
        if how == "word":
            old = pick.choice(words)
            new = pick.choice([pick.choice(words)[0], pick.choice(self.words), old[0] + "x"])
            return (text[: old.start()] + new + text[old.end() :]).encode()
        if how == "cut":
            return text[: pick.randrange(len(text))].encode()
        if how == "space":
            return f"\n{text}".encode()
        at = pick.randrange(len(lines))
        lines[at] *= 0 if how == "drop" else 2
        return "".join(lines).encode()


def wander(folder, seed, steps):
    session, author = Session(folder.root), Author(folder, seed)
    assert session.run().report.passes()
    for _ in range(steps):
        author.act()
        with unsaved.laid_over(folder.root, author.buffers):
            assert_same(session)
            assert not session.is_stale()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_changes_to_a_projects_own_kinds(folder, seed):
    wander(folder.write_all(FILES), seed, steps=30)


@pytest.mark.parametrize("seed", range(SEEDS // 4))
@pytest.mark.parametrize("packs", ["cards, dialogue", "dungeon, dive", "ledger"])
def test_random_changes_to_packs(folder, packs, seed):
    wander(with_templates(folder, packs), seed, steps=10)


def with_templates(folder, packs):
    for pack in map(load_pack, packs.split(", ")):
        shutil.copytree(pack.template, folder.root, dirs_exist_ok=True)
        folder.write_all(pack.template_extras)
    return folder.write("lorewright.yaml", f"version: 1\npacks: [{packs}]\n")


def test_a_packs_rules_rest_while_another_pack_is_edited(folder, monkeypatch):
    session = Session(with_templates(folder, "cards, dialogue").root)
    session.run()
    asked, records = set(), Content.records
    monkeypatch.setattr(Content, "records", lambda *call: asked.add(call[1]) or records(*call))
    folder.append("shared/cards.yaml", "\n")
    session.run()
    assert "card" in asked
    assert "dialogue" not in asked


@pytest.fixture
def session(folder):
    session = Session(folder.write_all(FILES).root)
    session.run()
    return session


@pytest.mark.parametrize(
    ("name", "old", "new", "rules"),
    [
        ("units/base.yaml", "id: rat", "id: mouse", {"unknown-reference"}),
        ("units/base.yaml", "most: 5", "most: 2", {"overhealed"}),
        ("units/base.yaml", "name: Rat", "name: Dog", {"same-name", "unknown-reference"}),
        ("units/base.yaml", "[fang]", "[fang, fang, fang]", {"laden"}),
        (
            "units/base.yaml",
            "- id: rat",
            "- {id: dog, hp: x}\n- id: rat",
            {"duplicate-id", "schema"},
        ),
        ("items/parts.yaml", "fur:", "pelt:", {"unknown-reference"}),
        ("items/parts.yaml", "icon: fang", "from: knife", {"circular"}),
        ("protos/more.yaml", "id: moss", "id: mould", {"unknown-reference"}),
        ("unit.schema.yaml", "[id, hp]", "[id, hp, size]", {"schema"}),
    ],
)
def test_an_edit_reaches_files_that_are_not_read_again(folder, session, name, old, new, rules):
    folder.edit(name, old, new)
    assert session.is_stale()
    assert {each.rule for each in session.run().report.diagnostics} >= rules
    assert_same(session)
    folder.write(name, FILES[name])
    assert not session.run().report.diagnostics


@pytest.mark.parametrize("name", ["units/cats.yaml", "shops/town.csv", "protos/more.yaml"])
def test_only_the_changed_file_is_read(folder, session, monkeypatch, name):
    read, read_bytes = [], reading.read_bytes
    monkeypatch.setattr(reading, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    before = session.run().content
    folder.append(name, "\n")
    after = session.run().content
    assert read == [session.root / name]
    assert after.get("unit", "rat") is before.get("unit", "rat")


def test_a_write_that_keeps_the_size_and_the_time_is_seen(folder, session):
    path = folder.root / "units/dogs.json"
    times = path.stat()
    folder.edit("units/dogs.json", '"foe": "cat"', '"foe": "bat"')
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert [each.rule for each in session.run().report.diagnostics] == ["unknown-reference"]


def test_assets_and_the_baseline_come_and_go(folder, session):
    (folder.root / "icons/fang.svg").unlink()
    assert session.run().report.errors == 1
    folder.run("validate", "--write-baseline")
    assert session.is_stale()
    assert session.run().report.errors == 0
    folder.write("icons/fang.svg", "<svg/>")
    assert [each.rule for each in session.run().report.diagnostics] == ["unused-baseline"]


def test_a_mod_follows_its_base_games_bundle(folder, tmp_path):
    kinds = "kinds: {unit: {files: units/*, id: id, inherit: parent, refs: {$.foe: unit}}}\n"
    base = Folder(tmp_path / "base").write("lorewright.yaml", f"version: 1\n{kinds}")
    folder.write("lorewright.yaml", f"version: 1\nexternal: base\n{kinds}")
    folder.write("units/a.yaml", "[{id: elk, parent: rat}, {id: owl, foe: cat}]")
    session = Session(folder.root)
    for hp, other, errors in [(1, "cat", 0), (2, "cat", 0), (2, "dog", 1)]:
        base.write("units/a.yaml", f"[{{id: rat, hp: {hp}}}, {{id: {other}}}]")
        emit(run_project(base.root), folder.root / "base")
        run = session.run()
        assert (run.content.get("unit", "elk")["hp"], run.report.errors) == (hp, errors)


def test_a_story_is_translated_as_in_a_cold_run(folder):
    session = Session(with_templates(folder, "dialogue").root)
    story = "title: Start\n---\nAnn: Hello.\n<<jump Away>>\n===\n"
    for name, text in [
        ("story-map.yaml", "{}\n"),
        ("dialogues/a.yarn", story),
        ("dialogues/b.yarn", "title: Away\n---\nAnn: Bye.\n===\n"),
        ("dialogues/b.yarn", "title: Gone\n---\nAnn: Bye.\n===\n"),
    ]:
        folder.write(name, text)
        assert_same(session)


def test_limits_are_met_as_in_a_cold_run(folder, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS_IN_A_DOCUMENT", 3)
    monkeypatch.setattr(limits, "INHERITED_VALUES", 60)
    session = Session(folder.write_all(FILES).root)
    for _ in range(6):
        folder.append("units/cats.yaml", "\n")
        assert not session.run().report.diagnostics
    folder.write("units/many.yaml", "".join(f"- {{id: u{n}, hp: 1}}\n" for n in range(5)))
    for _ in range(2):
        assert_same(session)


def test_a_single_run_imports_none_of_this(units):
    code = "import sys; from lorewright.cli import validate; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert not re.search(r"incremental|lorewright\.lsp|pygls|watch", loaded)
