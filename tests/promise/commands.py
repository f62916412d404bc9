"""Sends a project through the commands that play it or print it."""

import contextlib
import json
import shutil
from unittest import mock

from click.testing import CliRunner

from lorewright.cli import main
from lorewright_site import evidence
from lorewright_site.composing import Options, compose
from promise.watchdog import allow

_BUDGET = 400
_TYPED = "help\nhint\n1\nlook\n2\nend\nundo\n"


def run_commands(root, run, subject, has_bots, patience):
    def succeeds(*arguments, typed=None, statuses=(0, 1)):
        allow(patience)
        settings = {"LOREWRIGHT_DEBUG": "1", "LOREWRIGHT_PROFILE": str(root / "build/profile.json")}
        with contextlib.chdir(root):
            words = list(map(str, arguments))
            done = CliRunner().invoke(main, words, typed, settings, catch_exceptions=False)
        assert done.exit_code in statuses, f"{arguments[0]}: {done.output[-300:]}"
        return done.stdout

    # An argument cannot hold NUL.
    only = ["--only", subject.record] * ("\0" not in subject.record)
    search = ["--budget", _BUDGET, "--jobs", 1]
    succeeds("prove", *only, *search)
    claims = json.loads(succeeds("prove", *only, *search, "--format", "json"))["claims"]
    for file in [each["witnessFile"] for each in claims if each.get("witnessFile")][:1]:
        succeeds("replay", file, statuses=[0])
    if only:
        succeeds("play", subject.record, "--seed", 1, typed=_TYPED, statuses=[0])
    if has_bots:
        succeeds("simulate", *only, "--games", 3, "--jobs", 1, statuses=[0])
    if subject.kind == "campaign":
        succeeds("export", "lines", statuses=[0])
    succeeds("diff", "--base", "main", "--games", 2, *search)
    allow(patience)
    with mock.patch.object(evidence, "DEFAULT_BUDGET", _BUDGET):
        pages, _ = compose(run, Options(games=2), evidence.Memory())
    assert pages
    shutil.rmtree(root / "build", ignore_errors=True)
