"""The Action's scripts, run as its steps run them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from repositories import UNITS, Repository
from support import REPOSITORY, Folder

ACTION = YAML(typ="safe").load(REPOSITORY / "action.yml")
STEPS = {step.get("id", "comment"): step for step in ACTION["runs"]["steps"]}
# Takes the place of a program, and notes each call as a line of JSON.
RECORDER = f"""#!{sys.executable} -IS
import json, os, sys
print(json.dumps(sys.argv[1:]), file=open(os.environ["CALLS"], "a"))
print(os.environ.get("ANSWER", ""), end="")
sys.exit(int(os.environ.get("STATUS", 0)))
"""

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the Action's steps need bash")


class Runner(Folder):
    def step(self, name, workspace, inputs=(), **environment):
        values = {key: each["default"] for key, each in ACTION["inputs"].items()} | dict(inputs)
        given = {
            variable: values[expression.split()[1].removeprefix("inputs.")]
            for variable, expression in STEPS[name]["env"].items()
            if "inputs." in expression
        }
        files = {each: str(self.root / each) for each in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        own = {"GITHUB_ACTION_PATH": str(REPOSITORY), "RUNNER_TEMP": str(self.root)}
        own |= {"PATH": f"{self.root}:{os.environ['PATH']}", "CALLS": str(self.root / "calls")}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", STEPS[name]["run"]],
            cwd=workspace,
            env={**given, **files, **own, **environment},
            capture_output=True,
            encoding="utf-8",
        )

    def recorder(self, name):
        (self.write(name, RECORDER).root / name).chmod(0o755)
        return name

    def calls(self):
        return [json.loads(line) for line in self.read("calls").splitlines()]


@pytest.fixture
def runner(folder):
    return Runner(folder.root)


def test_no_expression_is_written_into_a_script_and_every_input_is_used():
    assert not [step for step in STEPS.values() if "${{" in step.get("run", "")]
    assert all(f"inputs.{name} " in str(STEPS) for name in ACTION["inputs"])


def test_a_pull_request_gets_annotations_a_summary_and_a_report(runner, tmp_path):
    files = {f"my game/{name}": text for name, text in UNITS.items()}
    repository = Repository.made(tmp_path / "workspace", files)
    repository.git("update-ref", "refs/remotes/origin/main", "main")
    repository.edit("my game/units/a.yaml", "ally: rat", "ally: '##[error]x'").commit()
    done = runner.step(
        "gate",
        repository.root,
        {"path": "my game", "sarif-file": "out/a.sarif"},
        LOREWRIGHT=str(Path(sys.executable).with_name("lorewright")),
        GITHUB_BASE_REF="main",
    )
    assert done.returncode == 1
    obeyed, _, rest = done.stdout.partition("::stop-commands::")
    assert obeyed.startswith("::error file=my game/units/a.yaml,line=2,")
    assert "##[error]x" in rest and rest.endswith(f"::{rest.split()[0]}::\n")
    summary = runner.read("GITHUB_STEP_SUMMARY")
    assert "### New diagnostics" in summary
    assert Path(runner.read("GITHUB_OUTPUT").strip().partition("=")[2]).read_text() == summary
    assert len(json.loads(repository.read("out/a.sarif"))["runs"][0]["results"]) == 1


def test_inputs_arrive_as_words_and_every_check_runs_after_a_failure(runner):
    odd = "-x $(echo a) `echo b` *; c"
    inputs = {"path": odd, "base": odd, "plugins": f"a b.py\n\n{odd}\n", "strict": "true"}
    inputs |= {"prove": "true", "simulate": "true"}
    done = runner.step("gate", runner.root, inputs, LOREWRIGHT=runner.recorder("tool"), STATUS="1")
    project = ["--plugin=a b.py", f"--plugin={odd}", "--", odd]
    assert done.returncode == 1
    assert runner.calls() == [
        ["validate", "--format", "github", "--strict", *project],
        ["diff", f"--base={odd}", "--format", "markdown", *project],
        ["prove", f"--base={odd}", "--strict", *project],
        ["simulate", "--check", f"--base={odd}", "--strict", *project],
    ]


def test_a_push_has_no_base_and_a_switch_is_true_or_false(runner):
    tool = runner.recorder("tool")
    assert runner.step("gate", runner.root, {"prove": "true"}, LOREWRIGHT=tool).returncode == 0
    assert runner.calls() == [["validate", "--format", "github", "--", "."], ["prove", "--", "."]]
    done = runner.step("gate", runner.root, {"strict-diff": "yes"}, LOREWRIGHT=tool)
    assert done.returncode == 2 and "strict-diff must be true or false" in done.stdout


@pytest.mark.parametrize(
    ("answer", "status", "address"),
    [("", "0", "issues/7/comments"), ("4\n5", "0", "issues/comments/5"), ("", "1", None)],
)
def test_the_comment_is_made_or_renewed_and_never_fails_the_job(runner, answer, status, address):
    runner.recorder("gh")
    given = {"GITHUB_REPOSITORY": "a/b", "PULL_REQUEST": "7", "MARKDOWN_FILE": "diff.md"}
    done = runner.step("comment", runner.root, ANSWER=answer, STATUS=status, **given)
    assert done.returncode == 0 and ("::notice" in done.stdout) == (address is None)
    written = [call[-3:] for call in runner.calls()[1:]]
    assert written == ([[f"repos/a/b/{address}", "--field", "body=@diff.md"]] if address else [])
