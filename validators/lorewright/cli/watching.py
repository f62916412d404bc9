"""`validate --watch`: checks again whenever the project's files change."""

import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import click
import watchfiles

from lorewright import signals, streams
from lorewright.cli import shared
from lorewright.diagnostics import Report
from lorewright.faults import ProjectError
from lorewright.incremental.session import Session
from lorewright.pack import Rule
from lorewright.pipeline.run import report_of

# In milliseconds. A save is several events, so a check waits until they have paused.
_QUIET, _LONGEST_BURST = 40, 1_000
# Some disks send no events, and none come while the watch is being moved.
_LOOK_EVERY = 1_000

Show = Callable[[Report, Mapping[str, Rule] | None], None]


def watch(root: Path, show: Show, uses_baseline: bool, is_for_people: bool) -> None:
    """Until it is interrupted. Nothing that happens to the files ends it."""
    session = Session(root)
    streams.stop_when_unread()
    with signals.until_stopped():
        while True:
            _check(session, show, uses_baseline, is_for_people)
            session.tidy()
            _wait_for_change(session)


def _check(session: Session, show: Show, uses_baseline: bool, is_for_people: bool) -> None:
    report, rules, failure = Report([]), None, None
    try:
        run = session.run(uses_baseline)
        report, rules = run.report, run.rules
    except ProjectError as error:
        report = report_of(error)
    except Exception as error:
        failure = error
    if is_for_people and sys.stdout.isatty():
        click.clear()
    if failure:
        shared.complain(failure)
    else:
        show(report, rules)
    if sys.stderr.isatty():
        click.echo(f"\n{time.strftime('%H:%M:%S')} Watching for changes. Ctrl-C stops.", err=True)


def _wait_for_change(session: Session) -> None:
    """Folders are watched, and not files, since an editor may save by renaming a new one."""
    while True:
        events = watchfiles.watch(
            *filter(Path.is_dir, session.folders()),
            watch_filter=None,
            recursive=False,
            step=_QUIET,
            debounce=_LONGEST_BURST,
            rust_timeout=_LOOK_EVERY,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            if session.is_stale() or any(session.is_stale() for _ in events):
                return
        # A folder has just gone, or the system will watch no more.
        except (OSError, RuntimeError):
            time.sleep(_LOOK_EVERY / 1_000)
        finally:
            events.close()
