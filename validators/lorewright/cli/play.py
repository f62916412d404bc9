"""`lorewright play`."""

import random
from pathlib import Path

import click

from lorewright.cli import options, playing
from lorewright.faults import RefusalError
from lorewright.playing.console import Console
from lorewright.playing.profile import Profile, profile_path
from lorewright.playing.terminal_game import TerminalGame
from lorewright.playing.witness import cut_short, first_difference, replay
from lorewright.project.loading import find_root
from lorewright.wording import listing


@click.command("play")
@click.argument("name", required=False, metavar="[ID]")
@playing.seed_option(None)
@playing.set_option
@click.option(
    "--resume",
    type=options.FILE,
    metavar="FILE",
    help="Go on with a saved game, or from where a witness ends.",
)
@playing.until_option
@options.project
def command(
    name: str | None,
    seed: int | None,
    setup: dict[str, str],
    resume: Path | None,
    until: int | None,
    project: Path | None,
) -> None:
    """Play a game in the terminal. Commands can also come from a pipe.

    \b
    Example:
      lorewright play old-lighthouse --seed 7
      lorewright play the-gate --set gold=20 --set flags=npc:merchant --set party=monk
      lorewright play the-dive --set floor=3 --set dive.depthBonusPerFloor=0.5

    The ids there are those of the projects that `init --template` makes.
    """
    actions = []
    if until is not None and not resume:
        raise RefusalError("--until needs --resume")
    if resume:
        saved, catalogue, subject = playing.open_witness(resume, project)
        if seed is not None or setup or name not in (None, subject.id, subject.record):
            raise RefusalError(f"{resume} is a game of {subject}, with its own seed and set-up")
        table = catalogue.table(subject)
        if until is not None:
            saved = cut_short(saved, replay(table, saved["seed"], saved["actions"]), until)
        seed, actions = saved["seed"], saved["actions"]
        if difference := first_difference(
            saved, replay(table, saved["seed"], actions), table, table.wording
        ):
            is_stale = saved["contentHash"] != table.engine.content_hash
            cause = "the content has changed" if is_stale else "the file has been changed"
            raise RefusalError(f"cannot resume, since {cause}: {difference.splitlines()[0]}")
    else:
        catalogue = playing.open_catalogue(find_root(project or Path()))
        subjects = catalogue.subjects(name, setup)
        if len(ids := dict.fromkeys(each.id for each in subjects)) > 1:
            raise RefusalError(f"say what to play: {listing(ids, 'or')}")
        subject = subjects[0]
    console = Console()
    policy = next(iter(catalogue.policies(subject)), None)
    table = catalogue.table(subject)
    game = TerminalGame(console, subject, table, policy)
    if seed is None:
        seed = random.randrange(1, 100_000) if table.uses_seed else 0
    game.run(Profile(profile_path(), console.say), seed, actions)
