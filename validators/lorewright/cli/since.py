"""`--base`, and finding the games that a change can affect."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from lorewright.cli import options, playing, shared
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.report.terminal import printable
from lorewright.wording import plural, quote


def _checked_revision(_: click.Context, __: click.Parameter, revision: str | None) -> str | None:
    """Git would take one that starts with `-` for an option."""
    if revision is not None and (not revision or revision.startswith("-")):
        raise click.BadParameter(f"{printable(quote(revision))} is not a branch, tag or commit")
    return revision


def base_option(
    purpose: str = "Only what the change can affect.", **more: Any
) -> options.Decorator:
    text = f"A branch, tag or commit, whose merge base with HEAD is compared. {purpose}".strip()
    return click.option(
        "--base", "revision", callback=_checked_revision, metavar="REV", help=text, **more
    )


def open_since(
    revision: str | None, root: Path, output_format: str
) -> tuple[Catalogue, bool, Callable[[Sequence[Subject]], list[Subject]]]:
    """As `catalogue_of`, with a function that keeps the subjects which the change can affect."""
    run = shared.run_or_exit(root, output_format)
    catalogue, has_errors = playing.catalogue_of(run, output_format)
    return catalogue, has_errors, partial(_affected, revision, run, catalogue) if revision else list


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
    shared.note(note)
    return affected
