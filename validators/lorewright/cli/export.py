"""`lorewright export`, with a subcommand for each exporter that a pack brings."""

from pathlib import Path

import click

from lorewright.cli import options, playing, shared
from lorewright.faults import ProjectError, RefusalError
from lorewright.pack import Exporter, Pack
from lorewright.pipeline.run import guarded
from lorewright.project.installed import all_packs
from lorewright.project.loading import load_project
from lorewright.report.spreadsheet import csv_bytes
from lorewright.wording import plural, quote
from lorewright.writing.atomic import replace_file


@click.group("export", subcommand_metavar="WHAT [PATH]")
def command() -> None:
    """Write part of the content as CSV, or schemas for an editor.

    \b
    Example:
      lorewright export lines --out build/lines.csv
    """


@command.command("schemas")
@options.path
@options.out_folder("schemas", "the schemas")
def schemas(root: Path, out: Path | None) -> None:
    """Write a schema for each kind's files, and settings for the YAML language server.

    \b
    Example:
      lorewright export schemas --out build/schemas
    """
    from lorewright.exporting import editor_files

    out = options.chosen_folder(out, root, "schemas")
    try:
        with guarded():
            export = editor_files.export(load_project(root), out)
    except ProjectError as error:
        shared.exit_with_faults(error, root, shared.WRONG_CALL)
    editor_files.write(export, out)
    for note in export.notes:
        shared.note(note)
    settings = shared.shown(out / editor_files.SETTINGS_FILE)
    shared.say_lines(
        f"Wrote {plural(len(export.schemas), 'schema')} to {shared.shown(out)}.",
        f"Add what {settings} holds to your editor's settings.",
    )


def _export(pack: Pack, exporter: Exporter, root: Path, out: Path | None, bom: bool) -> None:
    run = shared.run_or_exit(root)
    if pack not in run.content.project.packs:
        raise RefusalError(f"this project does not use the {quote(pack.name)} pack")
    if out and any(out.resolve() == (root / name).resolve() for name in run.files_read):
        raise RefusalError(f"{out} is one of the project's own files, so it will not be replaced")
    catalogue, has_errors = playing.catalogue_of(run, "text" if out else "csv")
    rows = list(exporter.rows(catalogue.bundle))
    data = csv_bytes([exporter.columns, *rows], bom)
    if out:
        options.refuse_link_to_outside(out, root)
        replace_file(out, data)
        shared.say_lines(f"Wrote {plural(len(rows), 'row')} to {shared.shown(out)}.")
    else:
        click.echo(data, nl=False)
    if has_errors:
        raise click.exceptions.Exit(shared.CONTENT_FAILS)


def _add(pack: Pack, exporter: Exporter) -> None:
    example = f"lorewright export {exporter.name} --out build/{exporter.name}.csv"

    @command.command(exporter.name, help=shared.with_example(exporter.help, example))
    @options.path
    @options.out_file
    @options.bom
    def export(root: Path, out: Path | None, bom: bool) -> None:
        _export(pack, exporter, root, out, bom)


for _pack in all_packs():
    for _exporter in _pack.exporters:
        _add(_pack, _exporter)
