"""`lorewright ledger`."""

import shutil
import sys
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import click

from lorewright.api import (
    CONTENT_FAILS,
    Content,
    RefusalError,
    Report,
    Run,
    choices_hint,
    csv_bytes,
    diagnostics_text,
    in_order,
    join,
    judge,
    options,
    plural,
    print_report,
    quote,
    run_or_exit,
    say,
    wants_colour,
    with_hint,
)
from lorewright.packs.ledger import PACK, tables
from lorewright.packs.ledger.accepting import accept
from lorewright.packs.ledger.book import Ledger, Row, families_of
from lorewright.packs.ledger.checks import CHECKS
from lorewright.packs.ledger.junit import read_results
from lorewright.packs.ledger.outcomes import Result
from lorewright.packs.ledger.statuses import STATUSES

_KINDS = [kind.name for kind in PACK.kinds if kind.name != "guide"]
# With no terminal to fit, a line is cut only where it is too long for a log.
_LOG_COLUMNS = 160


@click.command("ledger")
@options.path
@options.results
@options.only
@click.option(
    "--status",
    type=click.Choice(STATUSES, case_sensitive=False),
    help="Only the requirements that have this status.",
)
@click.option("--accept", "accepts", is_flag=True, help="Accept the evidence for today's wording.")
@click.option(
    "--today",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The day from which the age of a probe is counted.",
)
@options.formats("csv")
@options.bom
@options.strict()
def command(
    root: Path,
    results: tuple[Path, ...],
    only: str | None,
    status: str | None,
    accepts: bool,
    today: datetime | None,
    output_format: str,
    bom: bool,
    strict: bool,
) -> None:
    """Show each requirement's status, and check its evidence.

    A claim that its evidence does not carry is shown as Unknown, and fails. The whole ledger is
    checked, whichever rows are shown.

    \b
    Example:
      pytest --junitxml=build/results.xml
      lorewright ledger --results build/results.xml
    """
    options.refuse_idle_bom(bom, output_format)
    if accepts:
        options.take_turn(root)
    run = _run(root, output_format)
    day = today.date() if today else date.today()
    ledger = Ledger(run.content, results_in(run.content, results) if results else None, day)
    rows = _chosen(ledger, only, status)
    if accepts:
        accepted = [row.id for row in accept(ledger, rows)]
        click.echo(f"Accepted {join(accepted) or 'nothing new'}.", err=output_format != "text")
    report = _report(run, ledger)
    if output_format == "json":
        say(tables.as_json(ledger, rows, report))
    elif output_format == "csv":
        click.echo(csv_bytes(tables.csv_rows(ledger, rows), bom), nl=False)
        click.echo(diagnostics_text(report.diagnostics, root, sys.stderr), err=True, nl=False)
    else:
        _print(root, ledger, rows, report, is_detailed=bool(only))
    if not report.passes(strict):
        raise click.exceptions.Exit(CONTENT_FAILS)


def _run(root: Path, output_format: str) -> Run:
    """Ends the command where the ledger itself could not be read: a table would leave rows out."""
    run = run_or_exit(root, output_format)
    content = run.content
    if PACK not in content.project.packs:
        raise RefusalError("this project has no ledger: add `ledger` to `packs` in lorewright.yaml")
    if not all(content.is_whole(kind) and not content.duplicates(kind) for kind in _KINDS):
        print_report(run.report, root, output_format)
        raise click.exceptions.Exit(CONTENT_FAILS)
    return run


def results_in(content: Content, paths: tuple[Path, ...]) -> list[Result]:
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(path.rglob("*.xml")) if path.is_dir() else [path]
        if not found:
            raise RefusalError(f"there is no .xml file in {path}")
        files |= {file.resolve(): file for file in found}
    root, families = content.project.root, families_of(content)
    results = []
    for real, file in files.items():
        name = real.relative_to(root) if real.is_relative_to(root) else real
        results += read_results(file, name.as_posix(), families)
    return results


def _chosen(ledger: Ledger, only: str | None, status: str | None) -> list[Row]:
    rows = list(ledger.requirements.values())
    if only is not None:
        name = only.removeprefix("requirement:")
        if name not in ledger.requirements:
            hint = choices_hint(name, ledger.requirements, "requirements")
            raise RefusalError(with_hint(f"there is no requirement {quote(name)}", hint))
        rows = [ledger.requirements[name]]
    return [row for row in rows if status in (None, row.status_word)]


def _report(run: Run, ledger: Ledger) -> Report:
    """The ledger's rules, judged afresh, and whatever else is wrong within its folder."""
    content = run.content
    faults = [replace(each, rule=name) for name, check in CHECKS.items() for each in check(ledger)]
    sources = {record.source for kind in _KINDS for record in content.records(kind)}
    judged, _ = judge(content, sources, faults, run.rules)
    files = {source.name for source in sources}
    folder = "ledger/" if content.project.content == "." else f"{content.project.content}/ledger/"
    others = [
        each
        for each in run.report.diagnostics
        if each.rule not in (*CHECKS, "unused-waiver")
        and (each.location.file in files or each.location.file.startswith(folder))
    ]
    return Report(in_order([*others, *(each for each in judged if each.rule in CHECKS)]))


def _print(root: Path, ledger: Ledger, rows: list[Row], report: Report, is_detailed: bool) -> None:
    if is_detailed and rows:
        say("\n".join(tables.details(ledger, rows[0])) + "\n")
    elif rows:
        columns = shutil.get_terminal_size((_LOG_COLUMNS, 0)).columns
        say(tables.as_text(ledger, rows, columns, wants_colour(sys.stdout)) + "\n")
    say(
        diagnostics_text(report.diagnostics, root, sys.stdout)
        + "\n".join(tables.summary(ledger, rows))
    )
    counts = [(report.errors, "error"), (report.warnings, "warning")]
    found = join(plural(count, noun) for count, noun in counts if count)
    say(f"The ledger has {found or 'no problems'}.")
