"""The commands read as one design, and docs/commands.md lists them as they are."""

import json
import re

import click
import pytest

from lorewright.cli import main
from repositories import invoke, template
from support import REPOSITORY


def commands_below(group, prefix=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield prefix + name, (command := group.get_command(context, name))
        if isinstance(command, click.Group):
            yield from commands_below(command, f"{name} ")


@pytest.fixture(scope="module")
def commands():
    return dict(commands_below(main))


@pytest.fixture(scope="module")
def takers(commands):
    """For each option's name, the commands that take it, each with its declaration."""
    found = {}
    for name, command in commands.items():
        for option in () if isinstance(command, click.Group) else command.params:
            if isinstance(option, click.Option) and not option.hidden:
                found.setdefault(option.opts[0], {})[name] = option
    return found


def table_rows(heading):
    text = (REPOSITORY / "docs/commands.md").read_text(encoding="utf-8")
    section = text.partition(f"{heading}\n")[2].partition("\n#")[0]
    return [re.split(r"(?<!\\)\|", row)[1:-1] for row in re.findall(r"(?m)^\| `.*", section)]


def test_the_help_of_every_command_has_an_example_of_it(commands):
    assert {"import yarn", "export lines", "site serve"} <= commands.keys()
    for name, command in commands.items():
        assert f"lorewright {name}" in command.help.partition("Example:")[2], name


def test_one_name_has_one_meaning(takers):
    for name, options in takers.items():
        forms = {
            (each.name, each.is_flag, each.multiple, (each.metavar or "").replace("DIR", "FILE"))
            for each in options.values()
        }
        assert len(forms) == 1, name
        assert all(each.help for each in options.values()), name
    for option in takers["--format"].values():
        assert (option.default, option.type.choices[:2]) == ("text", ("text", "json"))
    has_csv = {name for name, each in takers["--format"].items() if "csv" in each.type.choices}
    assert has_csv <= takers["--bom"].keys()


def test_the_manual_lists_each_command_and_option(commands, takers):
    leaves = [name for name, each in commands.items() if not isinstance(each, click.Group)]
    listed = {}
    for usage, _, own in table_rows("# Commands"):
        named = [name for name in leaves if re.search(f"`{name}[ `]", usage)]
        assert named, usage
        for option in re.findall(r"`(--[a-z-]+)", own):
            listed.setdefault(option, set()).update(named)
        leaves = [name for name in leaves if name not in named]
    assert leaves == []
    everyone = takers["--plugin"].keys()
    readers = {n for n in everyone if not re.match("init|import|generate|lsp|completion", n)}
    phrases = {"every command": everyone, "every command that reads a project": readers}
    for option, _, taken_by in table_rows("## Shared options"):
        names = re.findall("`(.+?)`", taken_by)
        named = {each for each in everyone if each in names or each.split()[0] in names}
        listed[re.search("--[a-z-]+", option)[0]] = phrases.get(taken_by.strip(), named)
    assert listed == {option: set(names) for option, names in takers.items()}


@pytest.mark.parametrize("command", ["validate", "build", "prove", "simulate --check"])
def test_a_project_is_named_by_a_path_or_by_the_option(folder, command):
    above = folder.write_all(template("dialogue")).root.parent
    by_path = invoke(above, *command.split(), "--format=json", "project")
    by_option = invoke(above, *command.split(), "--format=json", "--project=project")
    assert (by_path.exit_code, by_option.exit_code, by_path.stdout) == (0, 0, by_option.stdout)
    assert next(iter(json.loads(by_path.stdout).items())) == ("version", 1)


@pytest.mark.parametrize("command", ["simulate", "ledger"])
def test_a_byte_order_mark_is_refused_where_it_would_do_nothing(folder, command):
    done = invoke(folder.write_all(template("ledger")).root, command, "--bom")
    assert done.exit_code == 2
    assert "add --format csv" in done.stderr


def test_checking_the_balance_passes_where_no_bot_plays(folder):
    folder.write_all(template("dungeon"))
    done = invoke(folder.root, "simulate", "--check", "--strict")
    assert (done.exit_code, done.stdout) == (0, "There is nothing to simulate.\n")
    assert invoke(folder.root, "simulate", "--check", "--set=deck=a").exit_code == 2


@pytest.mark.parametrize("command", ["simulate --format=csv", "export lines"])
def test_diagnostics_are_never_taken_for_rows_of_csv(folder, command):
    folder.write_all(template("dialogue")).write("content/dialogues/broken.yaml", "[")
    done = invoke(folder.root, *command.split())
    assert (done.exit_code, done.stdout, "yaml-syntax" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("command", ["build", "export schemas", "site build"])
def test_a_default_folder_never_leads_outside_the_project(units, tmp_path, command):
    (outside := tmp_path / "outside").mkdir()
    (units.root / "build").symlink_to(outside)
    done = invoke(units.root, *command.split())
    assert (done.exit_code, "leads outside" in done.stderr, [*outside.iterdir()]) == (2, True, [])
