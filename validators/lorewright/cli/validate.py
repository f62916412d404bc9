"""`lorewright validate`."""

import os
from pathlib import Path

import click

from lorewright.cli import shared
from lorewright.faults import RefusalError
from lorewright.project.loading import find_root
from lorewright.reading.source import format_of
from lorewright.report.terminal import printable
from lorewright.wording import listing, plural


@click.command("validate")
@click.argument("paths", nargs=-1, type=shared.path_type, metavar="[PATH]...")
@shared.format_option
@shared.strict_option
@click.option("--fix", is_flag=True, help="Mend what has one safe mending, in place.")
def command(paths: tuple[Path, ...], output_format: str, strict: bool, fix: bool) -> None:
    """Check the content, and report what is wrong.

    The project is the nearest lorewright.yaml at or above PATH. All of it is checked, since an
    edit in one file can break another.

    \b
    Example:
      lorewright validate --strict --format json
    """
    roots = list(dict.fromkeys(map(find_root, paths or [Path()])))
    if len(roots) > 1:
        names = listing(map(shared.shown, roots))
        raise RefusalError(f"these paths are in several projects, {names}: check one at a time")
    run = shared.run_or_exit(roots[0], output_format)
    if fix:
        from lorewright.pipeline.fix import apply_fixes

        if mended := apply_fixes(run.report.diagnostics):
            click.echo(f"Mended {plural(mended, 'problem')}.", err=output_format != "text")
            run = shared.run_or_exit(roots[0], output_format)
        if left := dict.fromkeys(d.location.file for d in run.report.diagnostics if d.fault.fix):
            note = f"note: {listing(left)} could not be mended safely, so do it by hand"
            click.echo(printable(note), err=True)
    shared.print_report(run.report, roots[0], output_format, strict)
    for path in paths:
        name = Path(os.path.relpath(path.resolve(), roots[0])).as_posix()
        if path.is_file() and format_of(name) and name not in run.files_read:
            click.echo(f"note: no kind claims {printable(name)}, so it was not read", err=True)
    if not run.report.passes(strict):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
