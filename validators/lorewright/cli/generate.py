"""`lorewright generate`."""

from pathlib import Path

import click

from lorewright.cli import options, playing, shared
from lorewright.faults import RefusalError
from lorewright.project.installed import all_packs
from lorewright.writing.new_files import add_files


@click.command("generate")
@options.number("--band", "How hard, from 1 to 4.", 1, 4, required=True)
@playing.seed_option()
@options.out_file
def command(band: int, seed: int, out: Path | None) -> None:
    """Write a dungeon level as YAML, with its solution. No existing file is changed.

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
    shared.say_lines(f"Wrote {shared.shown(out)}.")
