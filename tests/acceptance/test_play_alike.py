"""Whoever has played one pack's game finds the same words in the others."""

import contextlib
import re

import pytest
from click.testing import CliRunner

from lorewright.cli import main
from repositories import template


@pytest.mark.parametrize("pack", ["cards", "dialogue", "dungeon", "dive"])
def test_help_and_slips_read_the_same_in_every_game(folder, pack):
    folder.write_all(template(pack))
    with contextlib.chdir(folder.root):
        first = re.findall("`(.+?)`", CliRunner().invoke(main, ["play"], input="").stderr)[:1]
        typed = "help\nudno\nxyzzy\nundo\nquit\n"
        done = CliRunner().invoke(main, ["play", *first, "--seed=1"], input=typed)
    assert done.exit_code == 0, done.output
    listed = done.stdout.partition("> help\n")[2].partition("\n\n")[0]
    rows = [re.match(r"  (\w+).*?  +(?=\w)", line) for line in listed.split("\n")]
    assert {"pick", "undo", "look", "save", "help", "quit"} <= {row[1] for row in rows}
    assert len({row.end() for row in rows}) == 1
    assert "There is no command `udno`: did you mean `undo`?\n" in done.stdout
    assert 'There is no command `xyzzy`: type "help" for the list.\n' in done.stdout
    assert "There is nothing to undo." in done.stdout
