"""The options that several commands take. Those about games are in `playing.py`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from lorewright.faults import RefusalError
from lorewright.project.files import OUTPUT_FOLDER, is_in_project
from lorewright.project.loading import find_root

_Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[_Command], _Command]

PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

_READERS = {
    "text": "people",
    "json": "programs",
    "csv": "a spreadsheet",
    "markdown": "a pull request's comment",
    "sarif": "code scanning",
    "github": "GitHub's annotations",
    "junit": "a test report",
    "dot": "Graphviz",
    "mermaid": "Mermaid",
}


class _Number(click.Option):
    def get_help_extra(self, ctx: click.Context) -> Any:
        """Its range is only a guard, which would crowd the help."""
        return {k: v for k, v in super().get_help_extra(ctx).items() if k != "range"}


def number(
    name: str, help: str, least: int, most: int | None = None, metavar: str = "N", **more: Any
) -> Decorator:
    more = {"show_default": True, "metavar": metavar, "help": help} | more
    return click.option(name, cls=_Number, type=click.IntRange(least, most), **more)


def formats(*others: str) -> Decorator:
    """Gives `output_format`. Every command that has it has `text` and `json`."""
    names = ["text", "json", *others]
    *readers, last = (_READERS[name] for name in names)
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(names),
        default="text",
        show_default=True,
        help=f"For {', '.join(readers)} or {last}.",
    )


def refuse_idle_bom(is_asked: bool, output_format: str) -> None:
    if is_asked and output_format != "csv":
        raise click.UsageError("--bom marks a CSV file: add --format csv")


def strict(doubts: str = "warnings") -> Decorator:
    return click.option("--strict", is_flag=True, help=f"Fail on {doubts} too.")


def out_folder(name: str, what: str, option: str = "--out") -> Decorator:
    """See `chosen_folder`."""
    text = f"The folder to write {what} to.  [default: {OUTPUT_FOLDER}/{name} in the project]"
    return click.option(option, type=PATH, metavar="DIR", help=text)


def chosen_folder(given: Path | None, root: Path, name: str, option: str = "--out") -> Path:
    folder = given or root / OUTPUT_FOLDER / name
    if not given and not is_in_project(root, folder.resolve()):
        raise RefusalError(f"{folder} leads outside the project: name a folder with {option}")
    return folder


def refuse_link_to_outside(out: Path, root: Path) -> None:
    """A link that came with a pull request must not choose which file is written over."""
    for link in (out.absolute(), *out.absolute().parents):
        is_projects = link.is_symlink() and link.parent.resolve().is_relative_to(root)
        if is_projects and not is_in_project(root, out.resolve()):
            raise RefusalError(f"{link} is a link that leads outside the project")


def take_turn(root: Path) -> None:
    """For a command that edits sources, before it reads them. Others wait until it ends."""
    from lorewright.writing.changing import changing

    click.get_current_context().with_resource(changing(root))


out_file = click.option(
    "--out", type=FILE, metavar="FILE", help="The file to write.  [default: standard output]"
)
bom = click.option("--bom", is_flag=True, help="Mark CSV as UTF-8, which Excel needs.")
only = click.option("--only", metavar="ID", help="One record, as `kind:id` or its id alone.")
dry_run = click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")
force = click.option("--force", is_flag=True, help="Write it even if it brings errors.")
results = click.option(
    "--results",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE",
    help="JUnit XML, or a folder of it, which shows whether the tests passed. May be repeated.",
)
project = click.option(
    "--project", type=PATH, metavar="PATH", help="A path in the project.  [default: .]"
)
project_for_path = click.option("--project", type=PATH, metavar="PATH", help="The same as PATH.")


def path(command: _Command) -> _Command:
    """Takes PATH or `--project`, and gives the command the project's `root`."""

    @click.argument("path", required=False, type=PATH)
    @project_for_path
    @wraps(command)
    def with_root(path: Path | None, project: Path | None, **others: Any) -> Any:
        if path and project:
            raise RefusalError("give PATH or --project, but not both")
        return command(root=find_root(path or project or Path()), **others)

    return with_root
