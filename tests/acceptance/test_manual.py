"""Runs the commands of README.md, of docs/ and of each `--help`.

A page's blocks run in order, in a copy of the repository's content, and each command's examples in
the cards template, unless `SETTINGS` says otherwise.
"""

import json
import re
import shlex
import subprocess
import sys

import click
import pytest

from manual import BLOCK, PAGES, commands, examples_of, mentions_in, parse, spans_in, steps_of
from repositories import UNITS, Repository, invoke, template
from support import CONTENT_OF

COMMANDS = commands()
# These wait for an editor, a browser or an edit, so they are only parsed.
ENDLESS = re.compile(r"lorewright (lsp|site serve|validate .*--watch)")
OTHER_PROGRAMS_OPTIONS = {"--test-reporter"}
PYTEST = (sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "lorewright")
FEW_GAMES = ("--games=2", "--jobs=1")


def is_run_elsewhere(page, step):
    """By test_tutorial.py, test_refs_and_new.py and test_play_dive.py."""
    return page == "tutorial.md" or (
        step.is_console and (page == "working.md" or "bankAtDepth=0:4:1" in step.line)
    )


def content_of(*packs):
    return lambda folder: folder.copy_content(packs)


def templates_of(*packs):
    def write(folder):
        for pack in packs:
            folder.write_all(template(pack))
        folder.edit("lorewright.yaml", f"[{packs[-1]}]", f"[{', '.join(packs)}]")

    return write


def nothing(folder):
    pass


def units(folder):
    folder.write_all(UNITS)


def plugin(folder):
    folder.write("lorewright.yaml", "version: 1\nkinds: {item: {files: items.yaml, id: id}}\n")
    folder.write("items.yaml", "- {id: axe, buy: 9, sell: 5}\n")
    for code, name in re.findall(r"```python\n(# (\S+)\n.*?)```", PAGES["plugins.md"], re.DOTALL):
        folder.write(name, code)


def traces(folder):
    folder.write_all(template("cards"))
    assert invoke(folder.root, "simulate", "--traces=build/traces", *FEW_GAMES).exit_code == 0


# The project that a page speaks of, or the part of the content that it needs.
SETTINGS = {
    "ci.md": templates_of("cards"),
    "dialogue-checks.md": content_of("dialogue"),
    "dialogue.md": content_of("dialogue"),
    "dive-balance.md": content_of("dive"),
    "dungeon-playing.md": content_of("dungeon"),
    "dungeon-solving.md": content_of("dungeon"),
    "playing.md": content_of("cards"),
    "plugins.md": plugin,
    "site.md": units,
    "working.md": templates_of("cards"),
    **dict.fromkeys(["cards.md", "dive.md", "dungeon.md", "gaiden.md"], nothing),
    **dict.fromkeys(["importing-stories.md", "init.md", "ledger.md"], nothing),
    "lorewright export": templates_of("dialogue"),
    "lorewright export lines": templates_of("dialogue"),
    "lorewright generate": templates_of("dungeon"),
    "lorewright ledger": templates_of("ledger"),
    "lorewright play": templates_of("cards", "dialogue", "dive"),
    "lorewright replay": traces,
    "lorewright simulate": templates_of("cards", "dive"),
    "lorewright site": units,
    "lorewright site build": units,
}


def shattered_worlds():
    exit_card = {"kind": "world", "cost": 1, "keywords": [], "discardable": True}
    threats = {"zombie-big-box": "Zombie", "bird-building": "Gripping Talon"}
    return {
        f"{world}/cards.json": json.dumps(
            {
                "worldId": world,
                "cardTemplates": {threat: exit_card},
                "deckComposition": {"acts": [{"cards": [{"templateId": threat, "count": 1}]}]},
            }
        )
        for world, threat in threats.items()
    }


GREETING = {
    "Id": "hello",
    "Speakers": [{"Id": "odda", "Name": "Odda", "Portrait": "ferrier"}],
    "Nodes": [{"Id": "first", "Speaker": "odda", "Text": "Hello."}],
}
SOURCES = {
    "gaiden": {"dialogues.json": json.dumps([GREETING])},
    "shattered-worlds": shattered_worlds(),
    "twee": {"story.twee": ":: Start\nHello.\n"},
    "yarn": {"story.yarn": "title: Start\n---\nOdda: Hello.\n===\n"},
    "zorg": {"levels.txt": dict(BLOCK.findall(PAGES["dungeon.md"]))["text"]},
}


def provide(folder, words):
    """What a command takes the reader to have: data to start from, or a history in git."""
    match words:
        case ["import", kind, source, *_]:
            for name, text in SOURCES[kind].items():
                folder.write(source if source.endswith(".txt") else f"{source}/{name}", text)
        case ["init", data] if "/" in data:
            folder.write(f"{data}/units.yaml", UNITS["units/a.yaml"])
    if "--portraits" in words:
        folder.write(f"{words[words.index('--portraits') + 1]}/ferrier.png", b"")
    if "origin/main" in words and not (folder.root / ".git").exists():
        Repository.made(folder.root).commit().git("update-ref", "refs/remotes/origin/main", "HEAD")


def run(steps, folder):
    here = folder.root
    for step in steps:
        words = step.arguments
        if words is None:
            program, *rest = shlex.split(step.line, comments=True) or [""]
            if program == "cd" and (here / rest[0]).is_dir():
                here /= rest[0]
            elif program == "pytest":
                subprocess.run([*PYTEST, *rest], cwd=here, check=True, capture_output=True)
        elif not ENDLESS.search(step.line):
            provide(folder, words)
            is_cut_short = words[0] == "simulate" and step.output is None
            done = invoke(here, *words, *(FEW_GAMES if is_cut_short else ()))
            shows_errors = re.search(r"^error\[", step.output or "", re.MULTILINE)
            assert done.exit_code == (1 if shows_errors else 0), f"{step.line}\n{done.output}"
            if step.output is not None:
                assert done.stdout == step.output, step.line


def runnable(page):
    return [step for step in steps_of(PAGES[page]) if not is_run_elsewhere(page, step)]


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_a_pages_commands_run(folder, page):
    SETTINGS.get(page, content_of(*CONTENT_OF))(folder)
    run(runnable(page), folder)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_help_run(folder, name):
    steps = examples_of(COMMANDS[name])
    assert any(name in step.line for step in steps)
    for step in steps:
        parse(step.arguments or [])
    SETTINGS.get(name, templates_of("cards"))(folder)
    run(steps, folder)


def test_each_command_that_a_page_mentions_is_real():
    wrong = []
    for page, text in PAGES.items():
        for words in mentions_in(text):
            try:
                parse(words)
            except click.UsageError as error:
                wrong.append(f"{page}: {shlex.join(words)}: {error.format_message()}")
    assert wrong == []


def test_each_option_that_a_page_mentions_is_some_commands():
    known = {"--help", *OTHER_PROGRAMS_OPTIONS}
    for command in COMMANDS.values():
        known.update(name for each in command.params for name in each.opts + each.secondary_opts)
    mentioned = {
        (page, option)
        for page, text in PAGES.items()
        for span in spans_in(text)
        if span.startswith("--")
        for option in re.findall(r"--[a-z][a-z-]*", span)
    }
    assert mentioned
    assert {(page, option) for page, option in mentioned if option not in known} == set()


@pytest.mark.parametrize(
    "page",
    [
        "Run `lorewright valdate`.",
        "Run `lorewright site\nbuild --titel X`.",
        r"| `validate [PATH...] [--format text\|xml]` |",
        "Run `.venv/bin/lorewright explain one two`.",
        "```yaml\n- run: lorewright prove --budget lots\n```",
    ],
)
def test_a_wrong_mention_is_noticed(page):
    with pytest.raises(click.UsageError):
        list(map(parse, mentions_in(page)))


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nlorewright refs \\\n  toad\n```",
        "```\nlorewright validate\nlorewright refs toad\n```",
        "```console\n$ lorewright validate\nAll is well.\n```",
        "```sh\nlorewright validate\n```\n\n```text\nAll is well.\n```",
    ],
)
def test_a_wrong_block_is_noticed(folder, page):
    with pytest.raises(AssertionError, match="lorewright"):
        run(steps_of(page), folder.write_all(UNITS))
