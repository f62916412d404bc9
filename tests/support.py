"""Small projects for tests. A `»` in a file marks where a diagnostic must point."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from lorewright.faults import ProjectError
from lorewright.pipeline.run import report_of, run_project

REPOSITORY = Path(__file__).resolve().parent.parent
CONTENT_OF = {
    "cards": "decks notices shared worlds",
    "dialogue": "dialogues portraits campaign.yaml classes.yaml items.yaml npcs.yaml recipes.yaml"
    " recruits.yaml roles.yaml themes.yaml",
    "dungeon": "levels contracts.yaml",
    "dive": "dive",
}
MARK = "»"


class Folder:
    def __init__(self, root):
        self.root = root
        self.marks = []

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            while MARK in content:
                before = content[: content.index(MARK)]
                self.marks.append((name, before.count("\n") + 1, len(before) - before.rfind("\n")))
                content = content.replace(MARK, "", 1)
            content = content.encode()
        path.write_bytes(content)
        return self

    def write_all(self, files):
        for name, content in files.items():
            self.write(name, content)
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def edit(self, name, old, new):
        text = self.read(name)
        assert old in text, f"{old!r} is not in {name}"
        return self.write(name, text.replace(old, new, 1))

    def append(self, name, text):
        return self.write(name, self.read(name) + text)

    def copy_content(self, packs):
        """The repository's own project, with only some of its packs."""
        (self.root / "content").mkdir(parents=True)
        for pack in packs:
            for name in CONTENT_OF[pack].split():
                source = REPOSITORY / "content" / name
                copy = shutil.copytree if source.is_dir() else shutil.copy
                copy(source, self.root / "content" / name)
        project = (REPOSITORY / "lorewright.yaml").read_text(encoding="utf-8")
        rules = project[project.index("\nrules:") :] if "cards" in packs else ""
        head = f"version: 1\npacks: [{', '.join(packs)}]\ncontent: content\n"
        return self.write("lorewright.yaml", head + rules)

    def check(self):
        try:
            return run_project(self.root).report.diagnostics
        except ProjectError as error:
            return report_of(error).diagnostics

    def expect(self, *rules):
        """Exactly these rules, at the marks, in file order. Returns the diagnostics."""
        found = self.check()
        actual = [(d.rule, d.location.file, d.location.line, d.location.column) for d in found]
        expected = [(rule, *mark) for rule, mark in zip(rules, sorted(self.marks), strict=True)]
        assert actual == expected, [(*a, d.message) for a, d in zip(actual, found, strict=True)]
        return found

    def expect_one(self, rule, *phrases):
        (found,) = self.expect(rule)
        said = f"{found.message} / {found.hint}"
        for phrase in phrases:
            assert phrase in said
        return found

    def rules(self):
        return [diagnostic.rule for diagnostic in self.check()]

    def run(self, *arguments, typed="", **environment):
        """The real command, in its own process. No run may end in a traceback."""
        done = subprocess.run(
            [sys.executable, "-m", "lorewright", *map(str, arguments)],
            cwd=self.root,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "LOREWRIGHT_DEBUG": "1", "PYTHONUTF8": "1", **environment},
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode in (0, 1, 2)
        return done

    def snapshot(self, folder="."):
        top = self.root / folder
        return {
            p.relative_to(top).as_posix(): p.read_bytes() for p in top.rglob("*") if p.is_file()
        }
