"""What the commands that play share: their options, and opening games and witnesses."""

import re
from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.proving import DEFAULT_BUDGET
from lorewright.playing.simulating import FIRST_SEED
from lorewright.playing.witness import LARGEST_SEED, read_witness
from lorewright.project.loading import find_root
from lorewright.wording import plural
from lorewright_engine.face import Json

jobs_option = options.number(
    "--jobs",
    "Processes to use. It never changes a result.  [default: one for each core]",
    0,
    61,
    default=0,
    show_default=False,
)
budget_option = options.number(
    "--budget",
    "How long to search for each claim, in the engine's steps or a solver's states.",
    1,
    metavar="STEPS",
    default=DEFAULT_BUDGET,
)
until_option = options.number("--until", "Stop after the file's first N actions.", 0)


def seed_option(default: int | None = FIRST_SEED) -> options.Decorator:
    text = "The same seed gives the same result." + ("" if default else "  [default: at random]")
    return options.number("--seed", text, 0, LARGEST_SEED // 2, "S", default=default)


def games_option(purpose: str, default: int | None) -> options.Decorator:
    return options.number("--games", f"Games to play {purpose}", 1, 10**9, default=default)


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in each for each in given):
        raise click.BadParameter("write it as NAME=VALUE")
    pairs: dict[str, str] = {}
    for name, value in (each.split("=", 1) for each in given):
        pairs[name] = f"{pairs[name]},{value}" if name in pairs else value
    return pairs


set_option = click.option(
    "--set",
    "setup",
    multiple=True,
    callback=_pairs,
    metavar="NAME=VALUE",
    help="How the game is set up, such as deck=starter or gold=20. May be repeated.",
)


def open_catalogue(root: Path) -> Catalogue:
    return catalogue_of(shared.run_or_exit(root))[0]


def catalogue_of(
    run: Run, output_format: str = "text", is_quiet: bool = False
) -> tuple[Catalogue, bool]:
    """With whether the content has errors. Those that leave it fit to play do not stop a run."""
    root = run.content.project.root
    errors = [each for each in run.report.diagnostics if each.severity == "error"]
    rules = [run.rules[each.rule] for each in errors]
    if any(each.fault.fatal for each in errors) or any(rule.stops_play for rule in rules):
        shared.print_report(run.report, root, output_format)
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
    if errors and not is_quiet:
        names = ", ".join(dict.fromkeys(rule.name for rule in rules))
        found = f"the content has {plural(len(errors), 'error')} ({names})"
        shared.note(f"{found}; `lorewright validate` shows where")
    return Catalogue(compiled(run)), bool(errors)


def open_witness(file: Path, project: Path | None) -> tuple[Json, Catalogue, Subject]:
    """With no project named, the one that holds the file, or else the current folder's.

    `FILE:LINE` names the witness of the diagnostic on that line.
    """
    if not file.is_file():
        return _witness_of_diagnostic(file, project)
    try:
        witness = read_witness(file)
    except ProjectError as error:
        shared.exit_with_faults(error, file.parent, shared.WRONG_CALL)
    try:
        root = find_root(project or file)
    except RefusalError:
        root = find_root(project or Path())
    catalogue = open_catalogue(root)
    return witness, catalogue, catalogue.subjects(witness["record"], witness["setup"])[0]


def _witness_of_diagnostic(named: Path, project: Path | None) -> tuple[Json, Catalogue, Subject]:
    place = re.fullmatch(r"(.+?):(\d{1,9})(?::(\d{1,9}))?", str(named))
    if place is None or not (file := Path(place[1])).is_file():
        raise RefusalError(f"there is no file {named}")
    root = find_root(project or file)
    run = shared.run_or_exit(root)
    for each in run.report.diagnostics:
        where, witnessed = each.location, each.fault.witnessed
        is_there = where.line == int(place[2]) and int(place[3] or where.column) == where.column
        if witnessed and is_there and (root / where.file).resolve() == file.resolve():
            catalogue, _ = catalogue_of(run, is_quiet=True)
            witness = witnessed.witness
            return witness, catalogue, catalogue.subjects(witness["record"], witness["setup"])[0]
    raise RefusalError(f"no diagnostic at {named} has a playthrough: run `lorewright validate`")
