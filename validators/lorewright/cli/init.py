"""`lorewright init`."""

from pathlib import Path

import click

from lorewright.cli import options, shared
from lorewright.cli.memory import values_kept_until_exit
from lorewright.diagnostics import Report
from lorewright.faults import RefusalError
from lorewright.project import installed
from lorewright.project.files import PROJECT_FILE
from lorewright.project.starting import template_files
from lorewright.suggest import choices_hint
from lorewright.system import command_line
from lorewright.wording import join, plural, quote
from lorewright.writing.new_files import add_files

_FAULTS_SHOWN = 3


@click.command("init")
@click.argument("folder", default=".", type=options.PATH, metavar="[DIR]")
@click.option("--template", metavar="PACK", help="Start from this pack's example, not from data.")
@options.dry_run
def command(folder: Path, template: str | None, dry_run: bool) -> None:
    """Make a project of the data in a folder, or start one from a template.

    It works out the kinds, ids, schemas and references, and says why. No existing file is changed.

    \b
    Example:
      lorewright init path/to/my-data
      lorewright init my-game --template cards
    """
    if folder.is_dir() and not dry_run:
        options.take_turn(folder)
    if (folder / PROJECT_FILE).exists() and not dry_run:
        raise RefusalError(f"nothing was written: {folder} already has a {PROJECT_FILE}")
    files = _from_data(folder) if template is None else _from_template(template)
    if dry_run:
        shared.say(files[PROJECT_FILE].decode().removesuffix("\n"))
        return
    add_files(folder, files)
    validate = "lorewright validate" + ("" if folder == Path() else f" {command_line(str(folder))}")
    if template is None:
        _say(_written(files), _outcome(shared.run_or_exit(folder.resolve()).report, validate))
    else:
        _say(f"Started a {template} project in {folder}:", *(f"  {name}" for name in files))
        _say(f"Edit a file, then run `{validate}`.")


def _say(*lines: str) -> None:
    shared.say_lines(*(line for text in lines for line in text.split("\n")))


def _templates() -> list[str]:
    return [pack.name for pack in installed.all_packs() if pack.template]


def _from_template(name: str) -> dict[str, bytes]:
    if name not in _templates():
        hint = choices_hint(name, _templates(), "templates")
        raise RefusalError(f"there is no template {quote(name)}: {hint}")
    return template_files(installed.load_pack(name))


def _from_data(folder: Path) -> dict[str, bytes]:
    from lorewright.inferring.project_text import project_files
    from lorewright.inferring.summary import summary
    from lorewright.inferring.trying import infer_what_loads

    inference = None
    if folder.is_dir():
        with values_kept_until_exit():
            inference = infer_what_loads(folder)
    if inference is None or not inference.drafts:
        cause = f"there is no folder {folder}"
        if inference:
            passed = join(f"{names[0]} ({why})" for why, names in inference.survey.skipped.items())
            cause = f"found no game data in {folder}" + (f", apart from {passed}" if passed else "")
        raise RefusalError(
            f"{cause}; name a folder of YAML, JSON, TOML, CSV or xlsx files,"
            f" or start from an example with --template {join(_templates(), 'or')}"
        )
    _say(*summary(inference), "")
    return project_files(inference)


def _written(files: dict[str, bytes]) -> str:
    schemas = [name for name in files if name != PROJECT_FILE]
    if not schemas:
        return f"Wrote {PROJECT_FILE}."
    folder = schemas[0].partition("/")[0]
    return f"Wrote {PROJECT_FILE}, and {plural(len(schemas), 'schema')} in {folder}/."


def _outcome(report: Report, validate: str) -> str:
    errors = [each for each in report.diagnostics if each.severity == "error"]
    if not errors:
        return f"The data has no errors. Run `{validate}` after each edit."
    shown = [
        f"  {each.location.file}:{each.location.line}: {each.message}"
        for each in errors[:_FAULTS_SHOWN]
    ]
    count = plural(len(errors), "error") + (", such as" if len(errors) > len(shown) else "")
    return "\n".join([f"The data has {count}:", *shown, f"Run `{validate}` for the details."])
