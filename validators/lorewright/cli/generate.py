"""`lorewright generate`."""

from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.faults import RefusalError
from lorewright.project.installed import all_packs
from lorewright.writing.new_files import add_files


@click.command("generate")
@click.option("--band", type=click.IntRange(1, 4), required=True, help="How hard, from 1 to 4.")
@click.option("--seed", type=playing.seed_type, default=1, metavar="S", help="[default: 1]")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A new file. By default, standard output.",
)
def command(band: int, seed: int, out: Path | None) -> None:
    """Write a dungeon level as YAML, with its solution. The same seed gives the same level.

    \b
    Example:
      lorewright generate --band 2 --seed 7 --out content/levels/practice.yaml
    """
    generate = next((pack.generate for pack in all_packs() if pack.generate), None)
    if generate is None:
        raise RefusalError("no installed pack can generate content")
    text = generate(band, seed)
    if out is None:
        click.echo(text, nl=False)
        return
    add_files(out.parent, {out.name: text.encode()})
    shared.say(f"Wrote {shared.shown(out)}.")
