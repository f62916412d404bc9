"""`lorewright validate`."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

import click

from lorewright.baseline import BASELINE_FILE
from lorewright.cli import options, shared
from lorewright.cli.memory import kept, values_kept_until_exit
from lorewright.diagnostics import Report
from lorewright.faults import ProjectError, RefusalError
from lorewright.pack import Rule
from lorewright.pipeline.run import Run, report_of, run_project
from lorewright.project.files import PROJECT_FILE
from lorewright.project.loading import find_root, folders_below
from lorewright.reading.source import known_format
from lorewright.system import relative_name
from lorewright.wording import listing, plural

_CI_FORMATS = ("sarif", "github", "junit")


@click.command("validate")
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@options.project_for_path
@options.formats(*_CI_FORMATS)
@options.strict()
@click.option("--fix", is_flag=True, help="Mend what has one safe mending, in place.")
@click.option("--watch", is_flag=True, help="Check again whenever a file changes, until Ctrl-C.")
@click.option(
    "--write-baseline",
    is_flag=True,
    help=f"List today's diagnostics in {BASELINE_FILE}, so that only new ones fail.",
)
@click.option("--prune-baseline", is_flag=True, help="Drop the entries that are no longer needed.")
@click.option("--no-baseline", is_flag=True, help="Report what the baseline lists too.")
@click.option("--search", is_flag=True, help="If PATH is in no project, check each one below it.")
def command(
    paths: tuple[Path, ...],
    project: Path | None,
    output_format: str,
    strict: bool,
    fix: bool,
    watch: bool,
    write_baseline: bool,
    prune_baseline: bool,
    no_baseline: bool,
    search: bool,
) -> None:
    """Check the content, and report what is wrong.

    The project is the nearest lorewright.yaml at or above PATH. All of it is checked, since an
    edit in one file can break another.

    \b
    Example:
      lorewright validate --strict --format json
    """
    if write_baseline + prune_baseline + no_baseline > 1:
        raise RefusalError("give only one of --write-baseline, --prune-baseline and --no-baseline")
    if watch and (fix or write_baseline or prune_baseline or search):
        raise RefusalError("--watch does not go with --fix, --search or a change of the baseline")
    paths += (project,) if project else ()
    found = (_roots_of(path) if search else [find_root(path)] for path in paths or [Path()])
    roots = list(dict.fromkeys(root for each in found for root in each))
    if len(roots) > 1 and not (search and output_format in ("text", "github")):
        names = listing(map(shared.shown, roots))
        raise RefusalError(f"these paths are in several projects, {names}: check one at a time")
    if watch:
        from lorewright.cli import watching

        def show(report: Report, rules: Mapping[str, Rule] | None) -> None:
            _print(report, roots[0], output_format, strict, rules)

        watching.watch(roots[0], show, not no_baseline, is_for_people=output_format == "text")
        return
    passes = True
    for root in roots:
        rewrites = write_baseline or prune_baseline
        if fix or rewrites:
            options.take_turn(root)
        run = _run(root, output_format, uses_baseline=not (rewrites or no_baseline))
        if fix:
            run = _mend(run, output_format, uses_baseline=not (rewrites or no_baseline))
        report = _rewrite_baseline(run, output_format, prune_baseline) if rewrites else run.report
        _print(report, root, output_format, strict, run.rules)
        _note_unread(paths, run)
        passes &= report.passes(strict)
    if not passes:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _roots_of(path: Path) -> list[Path]:
    try:
        return [find_root(path)]
    except RefusalError:
        roots = sorted(
            f.resolve() for f in folders_below(path) if os.path.lexists(f / PROJECT_FILE)
        )
        if not roots:
            raise
        return roots


def _run(root: Path, output_format: str, uses_baseline: bool) -> Run:
    try:
        with values_kept_until_exit():
            return kept(run_project(root, uses_baseline))
    except ProjectError as error:
        _exit_with_faults(error, root, output_format)


def _exit_with_faults(error: ProjectError, root: Path, output_format: str) -> NoReturn:
    if output_format not in _CI_FORMATS:
        shared.exit_with_faults(error, root, shared.WRONG_CALL, output_format)
    _print(report_of(error), root, output_format, False, None)
    raise click.exceptions.Exit(shared.status_for(error, shared.WRONG_CALL))


def _mend(run: Run, output_format: str, uses_baseline: bool) -> Run:
    from lorewright.pipeline.fix import apply_fixes

    if mended := apply_fixes(run.report.diagnostics):
        click.echo(f"Mended {plural(mended, 'problem')}.", err=output_format != "text")
        run = _run(run.content.project.root, output_format, uses_baseline)
    if left := dict.fromkeys(d.location.file for d in run.report.diagnostics if d.fault.fix):
        shared.note(f"{listing(left)} could not be mended safely, so do it by hand")
    return run


def _rewrite_baseline(run: Run, output_format: str, only_prunes: bool) -> Report:
    from lorewright.baseline import applying, rewriting

    project = run.content.project
    try:
        outcome = (rewriting.prune if only_prunes else rewriting.renew)(project, run.report)
        report = applying.with_baseline(project, run.report)
    except ProjectError as error:
        _exit_with_faults(error, project.root, output_format)
    click.echo(outcome, err=output_format != "text")
    return report


def _print(
    report: Report, root: Path, output_format: str, strict: bool, rules: Mapping[str, Rule] | None
) -> None:
    if output_format not in _CI_FORMATS:
        shared.print_report(report, root, output_format, strict)
        return
    from lorewright.report import github, junit, paths, sarif

    prefix = paths.prefix_of(root)
    if output_format == "sarif":
        shared.say(sarif.render_sarif(report, prefix, rules))
    else:
        render = github.render_github if output_format == "github" else junit.render_junit
        shared.say(render(report, prefix, strict))


def _note_unread(paths: tuple[Path, ...], run: Run) -> None:
    root = run.content.project.root
    for path in paths:
        name = relative_name(path.resolve(), root)
        was_read = name in run.files_read or name == BASELINE_FILE
        if path.is_file() and known_format(name) and not was_read and find_root(path) == root:
            shared.note(f"no kind claims {name}, so it was not read")
