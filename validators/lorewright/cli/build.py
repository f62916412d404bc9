"""`lorewright build`."""

from pathlib import Path

import click

from lorewright.cli import shared
from lorewright.faults import RefusalError
from lorewright.pipeline.emit import emit
from lorewright.project.files import OUTPUT_FOLDER
from lorewright.project.loading import find_root
from lorewright.report.terminal import printable


@click.command("build")
@click.argument("path", default=".", type=shared.path_type)
@click.option(
    "--out",
    type=shared.path_type,
    metavar="DIR",
    help=f"Where the bundle goes.  [default: {OUTPUT_FOLDER}/bundle in the project]",
)
@shared.format_option
@shared.strict_option
def command(path: Path, out: Path | None, output_format: str, strict: bool) -> None:
    """Validate, then write the bundle. On errors, the old bundle is left as it was.

    \b
    Example:
      lorewright build --out ../game/data
    """
    root = find_root(path)
    if out is None:
        out = root / OUTPUT_FOLDER / "bundle"
        if not out.resolve().is_relative_to(root):
            raise RefusalError(f"{out} leads outside the project: name a folder with --out")
    run = shared.run_or_exit(root, output_format)
    shared.print_report(run.report, root, output_format, strict)
    passes = run.report.passes(strict)
    # Worked out first, since the current folder may be inside the old bundle.
    outcome = f"Built {printable(shared.shown(out))}." if passes else "Nothing was built."
    if passes:
        emit(run, out)
    if output_format == "text":
        shared.say(outcome)
    if not passes:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
