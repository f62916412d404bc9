"""`lorewright export`, with a subcommand for each exporter that a pack brings."""

import csv
import io
from functools import partial
from pathlib import Path

import click

from lorewright.cli import playing, shared
from lorewright.faults import ProjectError, RefusalError
from lorewright.pack import Exporter, Pack
from lorewright.pipeline.run import guarded
from lorewright.project.files import OUTPUT_FOLDER
from lorewright.project.installed import all_packs
from lorewright.project.loading import find_root, load_project
from lorewright.report.spreadsheet import inert
from lorewright.report.terminal import printable
from lorewright.wording import plural, quote
from lorewright.writing.atomic import replace_file


@click.group("export", subcommand_metavar="WHAT [PATH] [--out FILE]")
def command() -> None:
    """Write part of the content as CSV, or schemas for an editor.

    \b
    Example:
      lorewright export lines --out build/lines.csv
    """


@command.command("schemas")
@click.argument("path", default=".", type=shared.path_type)
@click.option("--project", type=shared.path_type, hidden=True)
@click.option("--out", type=shared.path_type, metavar="DIR", help="By default, build/schemas.")
def schemas(path: Path, project: Path | None, out: Path | None) -> None:
    """A schema for each kind's files, and settings for the YAML language server.

    \b
    Example:
      lorewright export schemas --out build/schemas
    """
    from lorewright.exporting import editor_files

    root = find_root(project or path)
    out = out or root / OUTPUT_FOLDER / "schemas"
    try:
        with guarded():
            export = editor_files.export(load_project(root), out)
    except ProjectError as error:
        shared.exit_with_faults(error, root, shared.WRONG_CALL)
    editor_files.write(export, out)
    for note in export.notes:
        click.echo(f"note: {printable(note)}", err=True)
    settings = shared.shown(out / editor_files.SETTINGS_FILE)
    shared.say(f"Wrote {plural(len(export.schemas), 'schema')} to {shared.shown(out)}.")
    shared.say(f"Add what {settings} holds to your editor's settings.")


def _export(
    pack: Pack, exporter: Exporter, path: Path, project: Path | None, out: Path | None, bom: bool
) -> None:
    root = find_root(project or path)
    run = shared.run_or_exit(root)
    if pack not in run.content.project.packs:
        raise RefusalError(f"this project does not use the {quote(pack.name)} pack")
    if out and any(out.resolve() == (root / name).resolve() for name in run.files_read):
        raise RefusalError(f"{out} is one of the project's own files, so it will not be replaced")
    catalogue, has_errors = playing.catalogue_of(run)
    rows = [[inert(cell) for cell in row] for row in exporter.rows(catalogue.bundle)]
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([exporter.columns, *rows])
    data = stream.getvalue().encode("utf-8-sig" if bom else "utf-8")
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        replace_file(out, data)
        shared.say(f"Wrote {plural(len(rows), 'row')} to {shared.shown(out)}.")
    else:
        click.echo(data, nl=False)
    if has_errors:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _subcommand(pack: Pack, exporter: Exporter) -> click.Command:
    file = click.Path(dir_okay=False, path_type=Path)
    parameters = [
        click.Argument(["path"], default=".", type=shared.path_type),
        click.Option(["--project"], type=shared.path_type, hidden=True),
        click.Option(["--out"], type=file, metavar="FILE", help="By default, standard output."),
        click.Option(["--bom"], is_flag=True, help="Mark it as UTF-8, which Excel needs."),
    ]
    callback = partial(_export, pack, exporter)
    example = f"lorewright export {exporter.name} --out build/{exporter.name}.csv"
    text = shared.with_example(exporter.help, example)
    return click.Command(exporter.name, params=parameters, callback=callback, help=text)


for _pack in all_packs():
    for _exporter in _pack.exporters:
        command.add_command(_subcommand(_pack, _exporter))
