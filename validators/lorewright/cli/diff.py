"""`lorewright diff`."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.cli.since import checked_revision
from lorewright.comparing.base import base_of
from lorewright.comparing.comparison import Play, compare
from lorewright.project.loading import find_root
from lorewright.report.changes import changes_text
from lorewright.report.changes_json import changes_json
from lorewright.report.changes_markdown import changes_markdown
from lorewright.report.paths import prefix_of
from lorewright.report.terminal import wants_colour


@click.command("diff")
@click.argument("path", default=".", type=shared.path_type)
@click.option(
    "--base",
    "revision",
    required=True,
    callback=checked_revision,
    metavar="REV",
    help="A branch, tag or commit. Its merge base with HEAD is what is compared.",
)
@click.option(
    "--strict",
    is_flag=True,
    help="Fail on weakened or changed checks, new warnings and `unknown` claims too.",
)
@click.option("--no-play", is_flag=True, help="Leave out proofs and win rates.")
@click.option(
    "--games",
    type=click.IntRange(0, 10**9),
    default=500,
    show_default=True,
    metavar="N",
    help="Games on each side, for each win rate.",
)
@click.option("--seed", type=playing.seed_type, default=1, metavar="S", help="The first game's.")
@playing.budget_option
@playing.jobs_option
@shared.formats_option(
    ["text", "markdown", "json"], "For a terminal, a pull request's comment, or programs."
)
def command(
    path: Path,
    revision: str,
    strict: bool,
    no_play: bool,
    games: int,
    seed: int,
    budget: int,
    jobs: int,
    output_format: str,
) -> None:
    """Say what has changed since a git revision, uncommitted edits included.

    It fails on a new error, or a claim that is newly refuted. It writes nothing.

    \b
    Example:
      lorewright diff --base origin/main --format markdown
    """
    root = find_root(path)
    head = shared.run_or_exit(root, "json" if output_format == "json" else "text")
    play = None if no_play else Play(budget, range(seed, seed + games), jobs)
    with ExitStack() as stack:
        with shared.values_kept_until_exit():
            base = stack.enter_context(base_of(head, revision))
        found = compare(base, head, play)
    if output_format == "json":
        shared.say(changes_json(found))
    elif output_format == "markdown":
        shared.say(changes_markdown(found, prefix_of(root)))
    else:
        folder = shared.shown(root)
        prefix = "" if folder == "." else f"{folder}/"
        shared.say(changes_text(found, prefix, wants_colour(sys.stdout)))
    if not found.passes(strict):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
