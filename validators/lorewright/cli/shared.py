"""What the commands share: options, running a project, and printing."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TypeVar

import click

from lorewright.diagnostics import Location, Report
from lorewright.faults import Fault, ProjectError, RefusalError
from lorewright.pipeline.judge import in_order
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import Run, report_of, run_project
from lorewright.project.installed import plugin_to_blame
from lorewright.report.terminal import paint, printable, wants_colour
from lorewright.report.text import TextReport

CONTENT_FAILS = 1
WRONG_CALL = 2

_Command = TypeVar("_Command", bound=Callable[..., object])

path_type = click.Path(path_type=Path)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def formats_option(formats: Sequence[str], help_text: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats),
        default="text",
        show_default=True,
        help=help_text,
    )


def format_option(command: _Command) -> _Command:
    return formats_option(["text", "json"], "For people, or for programs.")(command)


def shown(path: Path) -> str:
    """A path that opens from the current folder."""
    path, here = path.resolve(), Path.cwd().resolve()
    if path.is_relative_to(here) or here.is_relative_to(path):
        return Path(os.path.relpath(path, here)).as_posix()
    return path.as_posix()


def with_example(help_text: str, example: str) -> str:
    return f"{help_text}\n\n\b\nExample:\n  {example}"


def say(text: str) -> None:
    click.echo(text, color=True)


def say_verdict(verdict: str, style: str, text: str) -> None:
    say(f"{paint(f'{verdict:<8}', style, wants_colour(sys.stdout))} {text}")


@contextmanager
def values_kept_until_exit() -> Iterator[None]:
    """Loading makes a great many objects and frees few, so collecting would only cost time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run_or_exit(root: Path, output_format: str = "text") -> Run:
    try:
        with values_kept_until_exit():
            return run_project(root)
    except ProjectError as error:
        exit_with_faults(error, root, WRONG_CALL, output_format)


def exit_with_faults(
    error: ProjectError, root: Path, status: int, output_format: str = "text"
) -> NoReturn:
    report = report_of(error)
    if output_format == "json":
        print_report(report, root, output_format)
    else:
        text = TextReport(prefix(root), wants_colour(sys.stderr)).diagnostics(report)
        click.echo(text.rstrip("\n"), err=True, color=True)
    raise click.exceptions.Exit(status)


def print_report(report: Report, root: Path, output_format: str, strict: bool = False) -> None:
    if output_format == "json":
        from lorewright.report.json_report import render_json

        say(render_json(report))
    else:
        text = TextReport(prefix(root), wants_colour(sys.stdout))
        say(text.diagnostics(report) + text.summary(report, strict))


def print_warnings(faults: list[Fault], root: Path) -> None:
    if faults:
        report = Report(in_order(Locator().diagnostics((fault, "warning") for fault in faults)))
        say(TextReport(prefix(root), wants_colour(sys.stdout)).diagnostics(report)[:-1])


def prefix(root: Path) -> str:
    """What makes the name of a project's file open from the current folder."""
    return "" if (folder := shown(root)) == "." else f"{folder}/"


def position(where: Location, prefix: str) -> str:
    if where.sheet:
        return f"{prefix}{where.file}, sheet {where.sheet}, cell {where.cell}"
    return f"{prefix}{where.file}:{where.line}:{where.column}"


def complain(error: BaseException) -> None:
    if isinstance(error, RefusalError):
        message = str(error)
    elif blamed := plugin_to_blame(error):
        message = str(blamed)
    elif isinstance(error, OSError):
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)
    elif isinstance(error, MemoryError):
        message = "ran out of memory"
    elif os.environ.get("LOREWRIGHT_DEBUG"):
        raise error
    else:
        message = (
            f"this is a bug in lorewright ({error!r}); please report it,"
            " with the output of the same command under LOREWRIGHT_DEBUG=1"
        )
    label = paint("error", "error", wants_colour(sys.stderr))
    click.echo(f"{label}: {printable(message)}", err=True, color=True)
