"""`lorewright build`."""

from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.pipeline.emit import emit


@click.command("build")
@options.path
@options.out_folder("bundle", "the bundle")
@options.formats()
@options.strict()
def command(root: Path, out: Path | None, output_format: str, strict: bool) -> None:
    """Validate, then write the bundle. On errors, the old bundle is left as it was.

    \b
    Example:
      lorewright build --out ../game/data
    """
    out = options.chosen_folder(out, root, "bundle")
    run = shared.run_or_exit(root, output_format)
    shared.print_report(run.report, root, output_format, strict)
    passes = run.report.passes(strict)
    # Worked out first, since the current folder may be inside the old bundle.
    outcome = f"Built {shared.shown(out)}." if passes else "Nothing was built."
    if passes:
        emit(run, out)
    if output_format == "text":
        shared.say_lines(outcome)
    if not passes:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
