"""Real git repositories, and the command run within the test's own process."""

import contextlib
import json
import os
import subprocess

from click.testing import CliRunner

from lorewright.cli import main
from lorewright.project.installed import load_pack
from lorewright.project.starting import template_files
from support import Folder

# Nothing of the settings of whoever runs the tests.
GIT_ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
}
UNITS = {
    "lorewright.yaml": "version: 1\nkinds:\n  unit:\n    files: units/*.{yaml,json}\n    id: id\n"
    "    refs: {$..ally: unit}\n",
    "units/a.yaml": "- {id: rat, hp: 3}\n- {id: witch, hp: 5, ally: rat}\n",
}


def invoke(folder, *arguments):
    with contextlib.chdir(folder):
        return CliRunner().invoke(
            main, list(map(str, arguments)), env={"LOREWRIGHT_DEBUG": "1"}, catch_exceptions=False
        )


def template(pack):
    return template_files(load_pack(pack))


class Repository(Folder):
    @classmethod
    def made(cls, root, files=None):
        """With files, they are committed on `main`."""
        root.mkdir(parents=True, exist_ok=True)
        repository = cls(root)
        repository.git("init", "--quiet", "--template=", "--initial-branch=main")
        return repository.write_all(files).commit() if files else repository

    def git(self, *arguments):
        command = ["git", "-c", "protocol.file.allow=always", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=self.root, env=GIT_ENVIRONMENT, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message=change")
        return self

    def invoke(self, *arguments):
        return invoke(self.root, *arguments)

    def diff(self, *arguments, base="main"):
        """The parts of the JSON report that are not empty."""
        done = self.invoke("diff", "--base", base, "--jobs=1", "--format=json", *arguments)
        assert done.exit_code in (0, 1), done.output
        report = json.loads(done.stdout)
        return {k: v for k, v in report.items() if v and k not in ("version", "base")}
