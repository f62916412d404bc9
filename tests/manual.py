"""Finds the commands that the manual and `--help` show, and holds them to the real options."""

import re
import shlex
from dataclasses import dataclass
from itertools import product, takewhile

import click

from lorewright.cli import main
from support import REPOSITORY

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md")))
}
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
CALL = re.compile(r"(?:^|\$\(|&& |run: |\.venv/bin/)lorewright (.*?)(?:\)\"|$)")
PLACEHOLDER = re.compile(r"[A-Z]+|\d+\.\.\d+")


@dataclass
class Step:
    line: str
    output: str | None = None
    is_console: bool = False

    @property
    def arguments(self):
        """Those of the line's `lorewright`, up to any pipe. None for another program."""
        if not (call := CALL.search(self.line.strip())):
            return None
        words = shlex.split(call[1], comments=True)
        return list(takewhile(lambda word: word not in ("|", ">", "&&"), words))


def steps_of(page):
    """The lines of its shell blocks. A `text` block right after one is its last line's output."""
    steps, shell_end = [], None
    for block in BLOCK.finditer(page):
        language, text = block[1], block[2].replace("\\\n", " ")
        if language == "console":
            shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
            steps += [Step(line, output, is_console=True) for line, output in shown]
        elif language in ("sh", "bash", "shell") or text.startswith("lorewright "):
            steps += [Step(line) for line in text.splitlines() if line.strip()]
            shell_end = block.end()
        elif language == "text" and shell_end and page[shell_end : block.start()].isspace():
            steps[-1].output = text
    return steps


def mentions_in(page):
    """The arguments of each command in prose, a table or any block. `a|b` gives one for each."""
    names = "|".join(main.list_commands(click.Context(main)))
    for span in spans_in(page):
        line = re.sub(rf"^(?=({names}) )", "lorewright ", span)
        words = Step(re.sub(r"[][\\]|(?<=[A-Z])\.\.\.", "", line)).arguments
        if words is not None:
            yield from map(list, product(*(word.split("|") for word in words)))
    for _, text in BLOCK.findall(page):
        for line in text.replace("\\\n", " ").splitlines():
            if (words := Step(line.removeprefix("$ ")).arguments) is not None:
                yield words


def spans_in(page):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", BLOCK.sub("", page))]


def commands(command=main, name="lorewright"):
    """Each command by its whole name, such as `lorewright site build`."""
    found = {name: command}
    context = click.Context(command)
    for inner in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands(command.get_command(context, inner), f"{name} {inner}")
    return found


def examples_of(command):
    examples = re.split(r"Examples?:\n", command.help)[1].split("\n\n")[0]
    return [Step(line.strip()) for line in examples.strip().splitlines()]


def parse(words):
    """Raises click's own error. Prose may leave out a value, or put a NAME in its place."""
    command = main
    context = click.Context(main, **main.context_settings)
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        name, *words = words
        if PLACEHOLDER.fullmatch(name):
            return
        if (command := command.get_command(context, name)) is None:
            raise click.UsageError(f"No such command {name!r}")
        context = click.Context(command, context)
    try:
        values, extra, _ = command.make_parser(context).parse_args(list(words))
    except click.BadOptionUsage:
        values, extra, _ = command.make_parser(context).parse_args([*words, "VALUE"])
    if extra:
        raise click.UsageError(f"Unexpected arguments {extra}")
    for parameter in command.params:
        given = values.get(parameter.name)
        for value in given if isinstance(given, list | tuple) else [given]:
            is_literal = isinstance(value, str) and not PLACEHOLDER.fullmatch(value)
            if is_literal and not isinstance(parameter.type, click.Path):
                parameter.type.convert(value, parameter, context)
