"""Rules and packs in Python. The plugins here are the manual's."""

import json
import re
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from lorewright import testing
from lorewright.api import Fault, rule
from lorewright.cli import main
from lorewright.project.installed import given_plugins
from lorewright.project.plugins import PluginError
from support import REPOSITORY

MANUAL = (REPOSITORY / "docs/plugins.md").read_text(encoding="utf-8")
CODE = {name: code for code, name in re.findall(r"```python\n(# (\S+)\n.*?)```", MANUAL, re.DOTALL)}
ITEMS = "version: 1\nkinds:\n  item: {files: items.yaml, id: id}\n"
BALANCE = ("--plugin", "balance.py")
HEAD = "import sys\nfrom lorewright.api import *\n"
RULE = HEAD + "@rule('mine', 'error')\ndef mine(content):\n    "


@pytest.fixture
def game(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    items = "- {id: axe, buy: 5, sell: 9}\n"
    folder.write_all({name: code.encode() for name, code in CODE.items()})
    return folder.write_all({"lorewright.yaml": ITEMS, "items.yaml": items})


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_rule_runs_only_when_its_file_is_given(game):
    before = game.snapshot()
    done = run("validate", "--format=json", *BALANCE, "--plugin=./balance.py")
    (found,) = json.loads(done.stdout)["diagnostics"]
    assert (done.exit_code, found["rule"], found["column"]) == (1, "free-lunch", 27)
    assert "for ever" in run("explain", "free-lunch", *BALANCE).stdout
    assert run("build", *BALANCE).exit_code == 1
    assert (run("validate").exit_code, given_plugins(), game.snapshot()) == (0, [], before)
    game.append("lorewright.yaml", "severity: {free-lunch: warning}")
    assert "1 warning" in run("validate", *BALANCE).stdout


@pytest.mark.parametrize("name", ["balance", "balance.py", "./balance.py"])
def test_the_project_file_can_demand_a_plugin_but_never_load_one(game, name):
    game.append("balance.py", "open('ran', 'w').close()\n")
    game.append("lorewright.yaml", f"packs: [{name}]")
    done = run("validate")
    assert (done.exit_code, "--plugin FILE" in done.stderr, Path("ran").exists()) == (
        2,
        True,
        False,
    )
    assert run("validate", *BALANCE).exit_code == (1 if name == "balance" else 2)


def test_a_pack_that_the_project_does_not_name_is_no_silent_pass(game):
    done = run("validate", "--plugin", "shop.py")
    assert (done.exit_code, "add `shop` to `packs`" in done.stderr) == (2, True)
    game.append("lorewright.yaml", "packs: [shop]").write("wares/a.yaml", "{price: 1, upgrade: b}")
    assert "unknown ware `b`" in run("validate", "--plugin", "shop.py").stdout


def test_every_command_takes_the_option():
    pending = [main.get_command(None, name) for name in ("validate", "prove", "import", "export")]
    for command in pending:
        assert sum("--plugin" in each.opts for each in command.params) == 1
        pending += getattr(command, "commands", {}).values()
    assert len(pending) > 4


def test_the_manuals_failure_is_real(game):
    done = game.write("items.yaml", "- {id: axe, sell: 9}").run("validate", *BALANCE)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"```text\n{done.stderr}```" in MANUAL


KIND = "P = Pack('p', kinds=[PackKind('ware', {'files': 'items.yaml', 'id': 'id'}, %s)])"


@pytest.mark.parametrize(
    ("code", "phrase"),
    [
        ("def broken(:", "failed to load at p.py:1: SyntaxError"),
        ("import nothing_such", "at p.py:1: ModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("x = 1", "no rule and no pack"),
        (RULE + "yield 1 / 0", "in its rule `mine` at p.py:5: ZeroDivisionError"),
        (RULE + "sys.exit(0)", "in its rule `mine` at p.py:5: SystemExit"),
        (RULE + "yield 'wrong'", "yields `Fault"),
        (RULE + "yield Fault(content.records('item')[0], 'm')", "yields `Fault"),
        (
            RULE + "return content.records('itme')",
            "at p.py:5: UnknownKindError: there is no kind `itme`",
        ),
        (RULE.replace("'mine'", "'schema'") + "return []", "both have a rule `schema`"),
        (RULE.replace("'mine'", "'My Rule'") + "return []", "lower-case"),
        (RULE.replace("'error'", "'fatal'") + "return []", "severity"),
        (HEAD + "P = Pack('cards')", "that name is taken"),
        (HEAD + "P = Pack('p', kinds=[PackKind('a', {'file': '*'})])", "did you mean `files`"),
        (HEAD + KIND % "check_shape=lambda record: record['x']", "at p.py:3: KeyError"),
        (HEAD + KIND % "finish=lambda record: sys.exit()", "at p.py:3: SystemExit"),
    ],
)
def test_a_plugin_that_fails_is_named_and_fails_the_run(game, code, phrase):
    game.write("p.py", code).append("lorewright.yaml", "packs: [p]" * ("PackKind" in code))
    done = run("build", "--plugin", "p.py")
    assert (done.exit_code, "the plugin p.py" in done.stderr) == (2, True)
    assert phrase in done.stderr
    assert not Path("build/bundle").exists()


def test_what_a_rule_prints_does_not_spoil_the_report(game):
    game.write("p.py", RULE + "print('hello'); return []")
    done = run("validate", "--format=json", "--plugin", "p.py")
    assert (json.loads(done.stdout)["diagnostics"], done.stderr) == ([], "hello\n")


def test_entry_points_give_packs_and_rules_to_the_projects_that_name_them(game):
    points = "[lorewright.packs]\nshop = shop:PACK\nfair = balance\nbroken = absent:PACK\n"
    game.write("studio-1.dist-info/METADATA", "Name: studio\nVersion: 1\n")
    game.write("studio-1.dist-info/entry_points.txt", points)
    game.append("lorewright.yaml", "packs: [shop, fair]").write("wares/a.yaml", "{}")
    printed = game.run("validate", PYTHONPATH=str(game.root)).stdout
    assert re.findall(r"error\[(.*)\]", printed) == ["free-lunch", "schema"]
    done = game.edit("lorewright.yaml", "fair", "broken").run("validate", PYTHONPATH=str(game.root))
    assert (done.returncode, "the plugin `broken` (absent:PACK) failed" in done.stderr) == (2, True)


def test_the_manuals_tests_pass_and_can_fail(game):
    tests = [f for name, f in runpy.run_path("test_shop.py").items() if name.startswith("test_")]
    assert [test() for test in tests] == [None, None]
    game.edit("shop.py", " < ", " > ")
    for test in tests:
        with pytest.raises(AssertionError, match="expected"):
            test()


def test_the_helper_takes_a_rule_and_minds_its_place():
    @rule("no-name", "warning")
    def no_name(content):
        yield from (Fault(each.at(), each["why"]) for each in content.records("item"))

    def project(items):
        return {"lorewright.yaml": ITEMS, "items.yaml": items}

    (found,) = testing.expect(no_name, project("{id: »a, why: so}"), ["no-name"])
    assert found.message == "so"
    with pytest.raises(AssertionError):
        testing.expect(no_name, project("»{id: a, why: so}"), ["no-name"])
    with pytest.raises(PluginError, match=r"test_plugins\.py:\d+: KeyError"):
        testing.check(no_name, project("{id: a}"))


def test_a_record_answers_as_a_map_and_a_wrong_kind_is_named(game):
    body = "(r,) = content.records('item'); yield Fault(r.at(), str(['buy' in r, 'x' in r, *r]))"
    game.write("p.py", RULE + body)
    assert "[True, False, 'id', 'buy', 'sell']" in run("validate", "--plugin", "p.py").stdout
    game.write("p.py", RULE + "return content.records('items')")
    assert "no kind `items`: did you mean `item`?" in run("validate", "--plugin", "p.py").stderr
