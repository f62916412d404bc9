"""`lorewright build`."""

from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.pipeline.emit import emit
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.long_numbers import long_numbers
from lorewright.pipeline.run import Run
from lorewright.report.plain import position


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
        _note_long_numbers(run, root)
    if output_format == "text":
        shared.say_lines(outcome)
    if not passes:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _note_long_numbers(run: Run, root: Path) -> None:
    if first := next(long_numbers(run.content), None):
        where = position(Locator().location(first), shared.prefix(root))
        shared.note(
            f"the bundle has whole numbers beyond 2^53, as at {where}. It holds them exactly,"
            " but JavaScript and Godot round them when they load it: put ids and seeds in quotes"
        )
