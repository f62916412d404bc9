"""What `prove`, `simulate`, `replay` and `play` share."""

import re
from pathlib import Path

import click

from lorewright.cli import shared
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.witness import LARGEST_SEED, read_witness
from lorewright.project.loading import find_root
from lorewright.wording import plural
from lorewright_engine.face import Json

seed_type = click.IntRange(0, LARGEST_SEED // 2)
only_option = click.option("--only", metavar="ID", help="One record, as `kind:id` or its id alone.")
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(0, 61),
    default=0,
    metavar="N",
    help="Processes to use. It never changes a result.  [default: one for each core]",
)
budget_option = click.option(
    "--budget",
    type=click.IntRange(1),
    default=400_000,
    show_default=True,
    metavar="STEPS",
    help="How long to search for each claim, in the engine's steps or a solver's states.",
)
project_option = click.option(
    "--project", type=shared.path_type, metavar="PATH", help="A path in the project."
)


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
    help="How the game is set up, such as deck=starter, or gold=20 for a dialogue.",
)
until_option = click.option(
    "--until", type=click.IntRange(0), metavar="N", help="Stop after the file's first N actions."
)


def open_catalogue(root: Path, output_format: str = "text") -> tuple[Catalogue, bool]:
    """With whether the content has errors. Those that leave it fit to play do not stop a run."""
    run = shared.run_or_exit(root, output_format if output_format == "json" else "text")
    return catalogue_of(run, output_format)


def catalogue_of(
    run: Run, output_format: str = "text", is_quiet: bool = False
) -> tuple[Catalogue, bool]:
    root = run.content.project.root
    errors = [each for each in run.report.diagnostics if each.severity == "error"]
    rules = [run.rules[each.rule] for each in errors]
    if any(each.fault.fatal for each in errors) or any(rule.stops_play for rule in rules):
        shared.print_report(run.report, root, "json" if output_format == "json" else "text")
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
    if errors and not is_quiet:
        names = ", ".join(dict.fromkeys(rule.name for rule in rules))
        note = f"the content has {plural(len(errors), 'error')} ({names})"
        click.echo(f"note: {note}; `lorewright validate` shows where", err=True)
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
    catalogue, _ = open_catalogue(root)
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
