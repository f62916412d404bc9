"""`lorewright replay`."""

from collections.abc import Iterator
from pathlib import Path

import click

from lorewright.cli import options, playing, shared
from lorewright.playing.table import Table
from lorewright.playing.witness import Replay, cut_short, first_difference, replay
from lorewright.wording import plural
from lorewright_engine.face import Json


@click.command("replay")
@click.argument("file", type=options.FILE)
@playing.until_option
@options.project
@click.option("--quiet", is_flag=True, help="Give only the verdict.")
def command(file: Path, until: int | None, project: Path | None, quiet: bool) -> None:
    """Play back a witness, a trace or a saved game, and compare each event with the engine's.

    FILE:LINE plays the playthrough of the diagnostic that `validate` reports there.

    \b
    Example:
      lorewright replay build/traces/world.old-lighthouse.starter.1.json

    The ids there are those of the projects that `init --template` makes.
    """
    witness, catalogue, subject = playing.open_witness(file, project)
    table = catalogue.table(subject)
    played = replay(table, witness["seed"], witness["actions"])
    if until is not None:
        witness = cut_short(witness, played, until)
        played = replay(table, witness["seed"], witness["actions"])
    lines = [f"{subject}, seed {witness['seed']}" if table.uses_seed else str(subject)]
    lines += [] if quiet else _told(table, witness, played)
    if witness["contentHash"] != table.engine.content_hash:
        lines.append("The content has changed since this file was written.")
    difference = first_difference(witness, played, table)
    if difference:
        lines += f"It does not replay: {difference}".split("\n")
    else:
        outcome = table.view().ending(table.engine.outcome(played.state) or "not over")
        counts = plural(len(witness["actions"]), "action"), plural(len(played.events), "event")
        lines.append(f"It replays: {counts[0]} and {counts[1]}. The game is {outcome}.")
    shared.say_lines(*lines)
    if difference:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _told(table: Table, witness: Json, played: Replay) -> Iterator[str]:
    """Up to the first event that differs."""
    view, number = table.view(), 0
    state, _ = table.engine.start(witness["seed"])
    for action, events in played.steps:
        for event in events:
            number += 1
            first, *rest = view.narrate(event).split("\n")
            yield from (f"{number:>5}  {first}", *(f"{'':7}{line}".rstrip() for line in rest))
            if witness["events"][number - 1 : number] != [event]:
                return
        if action is not None:
            table.engine.step(state, action)
        yield from (f"{'':7}{line}".rstrip() for line in view.picture(state, events))
