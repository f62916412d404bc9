"""`--base`, for the commands that can run only what a change can affect."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.report.terminal import printable
from lorewright.wording import plural, quote


def checked_revision(_: click.Context, __: click.Parameter, revision: str | None) -> str | None:
    """Git would take one that starts with `-` for an option."""
    if revision is not None and (not revision or revision.startswith("-")):
        raise click.BadParameter(f"{printable(quote(revision))} is not a branch, tag or commit")
    return revision


base_option = click.option(
    "--base",
    "revision",
    callback=checked_revision,
    metavar="REV",
    help="Only what the change since the merge base with REV can affect.",
)


def open_since(
    revision: str | None, root: Path, output_format: str
) -> tuple[Catalogue, bool, Callable[[Sequence[Subject]], list[Subject]]]:
    """As `open_catalogue`, with a function that keeps the subjects which the change can affect."""
    if revision is None:
        return *playing.open_catalogue(root, output_format), list
    run = shared.run_or_exit(root, "json" if output_format == "json" else "text")
    catalogue, has_errors = playing.catalogue_of(run, output_format)
    return catalogue, has_errors, partial(_affected, revision, run, catalogue)


def _affected(
    revision: str, run: Run, catalogue: Catalogue, subjects: Sequence[Subject]
) -> list[Subject]:
    from lorewright.comparing.affected import Reach, catalogue_if_playable
    from lorewright.comparing.base import base_of

    with base_of(run, revision) as base:
        before = catalogue_if_playable(base.run)
        affected = Reach(base, before, catalogue).affected(subjects)
    since = f"the change since {base.commit[:12]}"
    if before is None:
        note = f"the commit {base.commit[:12]} has no project fit to play, so nothing is left out"
    else:
        note = f"{since} can affect {len(affected):,} of {plural(len(subjects), 'game')}"
    click.echo(f"note: {note}", err=True)
    return affected
