"""What the commands share: running a project, and printing."""

import os
import sys
from collections.abc import Sequence
from inspect import cleandoc
from pathlib import Path
from typing import NoReturn, TextIO

import click

from lorewright.cli.memory import kept, values_kept_until_exit
from lorewright.diagnostics import Diagnostic, Report
from lorewright.faults import ProjectError, RefusalError, TooLargeError
from lorewright.pipeline.run import Run, report_of, run_project
from lorewright.project.installed import plugin_to_blame
from lorewright.report.terminal import paint, printable, wants_colour
from lorewright.report.text import TextReport

CONTENT_FAILS = 1
WRONG_CALL = 2


def shown(path: Path) -> str:
    """A path that opens from the current folder."""
    path, here = path.resolve(), Path.cwd().resolve()
    if path.is_relative_to(here) or here.is_relative_to(path):
        return Path(os.path.relpath(path, here)).as_posix()
    return path.as_posix()


def with_example(help_text: str, example: str) -> str:
    return f"{cleandoc(help_text)}\n\n\b\nExample:\n  {example}"


def say(text: str) -> None:
    click.echo(text, color=True)


def say_lines(*lines: str) -> None:
    """For text that may quote content."""
    say("\n".join(map(printable, lines)))


def note(text: str) -> None:
    click.echo(f"note: {printable(text)}", err=True)


def say_verdict(verdict: str, style: str, text: str) -> None:
    say(f"{paint(f'{verdict:<8}', style, wants_colour(sys.stdout))} {printable(text)}")


def run_or_exit(root: Path, output_format: str = "text") -> Run:
    try:
        with values_kept_until_exit():
            return kept(run_project(root))
    except ProjectError as error:
        exit_with_faults(error, root, WRONG_CALL, output_format)


def exit_with_faults(
    error: ProjectError, root: Path, status: int, output_format: str = "text"
) -> NoReturn:
    report = report_of(error)
    if output_format == "json":
        print_report(report, root, output_format)
    else:
        text = diagnostics_text(report.diagnostics, root, sys.stderr)
        click.echo(text.rstrip("\n"), err=True, color=True)
    raise click.exceptions.Exit(status_for(error, status))


def status_for(error: ProjectError, usual: int) -> int:
    return CONTENT_FAILS if isinstance(error, TooLargeError) else usual


def print_report(report: Report, root: Path, output_format: str, strict: bool = False) -> None:
    if output_format == "json":
        from lorewright.report.json_report import render_json

        say(render_json(report))
    else:
        # Among rows of CSV, it would be taken for data.
        is_aside = output_format == "csv"
        text = TextReport(prefix(root), wants_colour(sys.stderr if is_aside else sys.stdout))
        click.echo(
            text.diagnostics(report) + text.summary(report, strict), err=is_aside, color=True
        )


def diagnostics_text(diagnostics: Sequence[Diagnostic], root: Path, stream: TextIO) -> str:
    """Each is followed by a blank line."""
    return TextReport(prefix(root), wants_colour(stream)).diagnostics(Report(diagnostics))


def prefix(root: Path) -> str:
    """What makes the name of a project's file open from the current folder."""
    return "" if (folder := shown(root)) == "." else f"{folder}/"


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
