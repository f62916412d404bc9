"""`lorewright init`."""

import shlex
from pathlib import Path

import click

from lorewright.cli import shared
from lorewright.faults import RefusalError
from lorewright.project.files import PROJECT_FILE
from lorewright.project.installed import all_packs
from lorewright.project.starting import template_files
from lorewright.writing.new_files import add_files

_PACKS = {pack.name: pack for pack in all_packs() if pack.template}


@click.command("init")
@click.argument("folder", default=".", type=shared.path_type, metavar="[DIR]")
@click.option(
    "--template", required=True, type=click.Choice(list(_PACKS)), help="The pack to start with."
)
def command(folder: Path, template: str) -> None:
    """Start a small project that passes. No existing file is changed.

    \b
    Example:
      lorewright init my-game --template cards
    """
    if (folder / PROJECT_FILE).exists():
        raise RefusalError(f"nothing was written: {folder} already has a {PROJECT_FILE}")
    files = template_files(_PACKS[template])
    add_files(folder, files)
    shared.say(f"Started a {template} project in {folder}:")
    shared.say("\n".join(f"  {name}" for name in files))
    shared.say(f"Edit a file, then run `lorewright validate {shlex.quote(str(folder))}`.")
