"""`lorewright import`, with a subcommand for each importer that a pack brings."""

import sys
import textwrap
from functools import partial
from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.faults import ProjectError, RefusalError
from lorewright.pack import Importer, Pack
from lorewright.pipeline.judge import in_order
from lorewright.pipeline.locate import Locator
from lorewright.project import files
from lorewright.project.installed import all_packs
from lorewright.project.loading import load_project
from lorewright.project.starting import CONTENT_FOLDER, project_file
from lorewright.report.terminal import printable
from lorewright.system import command_line
from lorewright.wording import plural, quote
from lorewright.writing.new_files import add_files


@click.group("import", subcommand_metavar="FORMAT SOURCE --into DIR")
def command() -> None:
    """Convert another game's data into content, and say what was changed on the way.

    \b
    Example:
      lorewright import shattered-worlds game/src/data --into my-game
    """


def _import(
    pack: Pack, importer: Importer, source: Path, into: Path, **given: tuple[str, ...]
) -> None:
    if into.is_dir():
        options.take_turn(into)
    is_new = not (into / files.PROJECT_FILE).exists()
    content = CONTENT_FOLDER if is_new else _content_folder(into, pack)
    folder = source if source.is_dir() else source.parent
    try:
        imported = importer.convert(source, given)
    except ProjectError as error:
        shared.exit_with_faults(error, folder, shared.CONTENT_FAILS)
    written = {files.join(content, name): text.encode() for name, text in imported.files.items()}
    if is_new:
        written[files.PROJECT_FILE] = project_file(pack, imported.softened).encode()
    add_files(into, written)
    if found := in_order(Locator().diagnostics((each, "warning") for each in imported.warnings)):
        shared.say(shared.diagnostics_text(found, folder, sys.stdout)[:-1])
    shared.say_lines(f"Wrote {plural(len(written), 'file')} to {into}:")
    shared.say_lines(*(f"  {name}" for name in written))
    if imported.notes:
        shared.say("\nWhat was changed, or could not be known:")
    for note in imported.notes:
        shared.say(
            textwrap.fill(
                printable(note),
                100,
                initial_indent="  - ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )
        )
    shared.say(f"\nNext: `lorewright validate {command_line(str(into))}`.")


def _content_folder(root: Path, pack: Pack) -> str:
    try:
        project = load_project(root)
    except ProjectError as error:
        shared.exit_with_faults(error, root, shared.WRONG_CALL)
    if pack not in project.packs:
        path = root / files.PROJECT_FILE
        raise RefusalError(f"nothing was written: add {quote(pack.name)} to `packs` in {path}")
    return project.content


def _subcommand(pack: Pack, importer: Importer) -> click.Command:
    parameters = [
        click.Argument(["source"], type=click.Path(exists=True, path_type=Path)),
        click.Option(
            ["--into"],
            required=True,
            type=options.FOLDER,
            metavar="DIR",
            help="The project to add to. It is made if need be.",
        ),
        *(
            click.Option([f"--{each.name}"], multiple=True, metavar=each.metavar, help=each.help)
            for each in importer.options
        ),
    ]
    callback = partial(_import, pack, importer)
    example = f"lorewright import {importer.name} path/to/source --into my-game"
    text = shared.with_example(importer.help, example)
    return click.Command(importer.name, params=parameters, callback=callback, help=text)


for _pack in all_packs():
    for _importer in _pack.importers:
        command.add_command(_subcommand(_pack, _importer))
