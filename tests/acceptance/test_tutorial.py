"""Runs the tutorial as it is printed, and then its CI job on a fresh clone."""

import os
import re
import subprocess
import sys
from pathlib import Path

from inferred import written
from support import REPOSITORY, Folder

TUTORIAL = (REPOSITORY / "docs/tutorial.md").read_text(encoding="utf-8")
SEPARATOR = "<next command>"


def steps():
    """Each command, with the output that the tutorial shows."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", TUTORIAL, re.MULTILINE | re.DOTALL):
        if language == "sh":
            yield block, ""
        else:
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    identity = {
        f"GIT_{role}_{part}": "test"
        for role in ("AUTHOR", "COMMITTER")
        for part in ("NAME", "EMAIL")
    }
    return subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env={"PATH": path, "HOME": str(folder), **identity},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def test_the_tutorial_leads_to_a_green_job_that_can_turn_red(tmp_path):
    commands, outputs = zip(*steps(), strict=True)
    done = shell(f"\necho '{SEPARATOR}'\n".join(commands), tmp_path)
    assert done.stdout.split(f"{SEPARATOR}\n") == list(outputs)

    assert shell("git clone --quiet ferry clone", tmp_path).returncode == 0
    clone = Folder(tmp_path / "clone")
    job = written(clone, ".github/workflows/content.yml")["jobs"]["content"]
    install, check = (step["run"] for step in job["steps"] if "run" in step)
    assert install.startswith("pip install")
    assert shell(check, clone.root).returncode == 0
    clone.edit("data/monsters.yaml", "[oil]", "[oyl]")
    assert shell(check, clone.root).returncode == 1
