"""What `rename` and `new` share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import click

from lorewright.cli import shared
from lorewright.cli.memory import values_kept_until_exit
from lorewright.diagnostics import Diagnostic
from lorewright.editing.changes import BlockedError, Change
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.judge import in_order
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import report_of
from lorewright.wording import plural
from lorewright.writing.atomic import WriteError


@contextmanager
def planning(root: Path, command: str) -> Iterator[None]:
    """Ends the command, naming the places, if the change cannot be made."""
    try:
        with values_kept_until_exit():
            yield
    except BlockedError as error:
        faults = (replace(fault, rule=command) for fault in error.faults)
        found = in_order(Locator().diagnostics((fault, "error") for fault in faults))
        _refuse(found, root, f"{plural(len(found), 'place')} would not come out right")
    except ProjectError as error:
        _refuse(report_of(error).diagnostics, root, "the project file would no longer load")


def refuse_new_errors(diagnostics: Sequence[Diagnostic], root: Path) -> None:
    if errors := [each for each in diagnostics if each.severity == "error"]:
        reason = f"it would bring {plural(len(errors), 'error')}, shown as the files would then be"
        _refuse(errors, root, f"{reason}. `--force` writes it all the same")


def _refuse(diagnostics: Sequence[Diagnostic], root: Path, reason: str) -> NoReturn:
    text = shared.diagnostics_text(diagnostics, root, sys.stderr)
    click.echo(f"{text}Nothing was changed: {reason}.", err=True, color=True)
    raise click.exceptions.Exit(shared.CONTENT_FAILS)


def write(change: Change, root: Path) -> None:
    try:
        change.write(root)
    except WriteError as error:
        raise RefusalError(f"{error}; nothing was changed") from error


def say_diagnostics(diagnostics: Sequence[Diagnostic], root: Path) -> None:
    if diagnostics:
        shared.say("\n" + shared.diagnostics_text(diagnostics, root, sys.stdout).rstrip("\n"))
