"""`lorewright diff`."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from lorewright.cli import options, playing, shared, since
from lorewright.cli.memory import values_kept_until_exit
from lorewright.comparing.base import base_of
from lorewright.comparing.comparison import Play, compare
from lorewright.playing.simulating import DEFAULT_GAMES
from lorewright.report.changes import changes_text
from lorewright.report.changes_json import changes_json
from lorewright.report.changes_markdown import changes_markdown
from lorewright.report.paths import prefix_of
from lorewright.report.terminal import wants_colour


@click.command("diff")
@options.path
@since.base_option("", required=True)
@options.strict("weakened or changed checks, new warnings and `unknown` claims")
@click.option("--no-play", is_flag=True, help="Leave out proofs and win rates.")
@playing.games_option("on each side, for each win rate.", DEFAULT_GAMES)
@playing.seed_option()
@playing.budget_option
@playing.jobs_option
@options.formats("markdown")
def command(
    root: Path,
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
    head = shared.run_or_exit(root, output_format)
    play = None if no_play else Play(budget, range(seed, seed + games), jobs)
    with ExitStack() as stack:
        with values_kept_until_exit():
            base = stack.enter_context(base_of(head, revision))
        found = compare(base, head, play)
    if output_format == "json":
        shared.say(changes_json(found))
    elif output_format == "markdown":
        shared.say(changes_markdown(found, prefix_of(root)))
    else:
        shared.say(changes_text(found, shared.prefix(root), wants_colour(sys.stdout)))
    if not found.passes(strict):
        raise click.exceptions.Exit(shared.CONTENT_FAILS)
