"""One run over a project: the only entry to the pipeline."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import clear_frames
from typing import TYPE_CHECKING, NamedTuple

from lorewright import limits
from lorewright.baseline import has_baseline
from lorewright.content import Content
from lorewright.diagnostics import Report
from lorewright.faults import Fault, ProjectError, RefusalError, TooLargeError
from lorewright.pacing import Stopwatch, TooSlowError
from lorewright.pack import Rule
from lorewright.pipeline.check import check
from lorewright.pipeline.discover import Discovery, discover, unclaimed
from lorewright.pipeline.expand import expand
from lorewright.pipeline.judge import in_order, judge
from lorewright.pipeline.link import link
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.read import read
from lorewright.pipeline.shape import shape
from lorewright.project.files import PROJECT_FILE
from lorewright.project.installed import plugin_to_blame
from lorewright.project.loading import Project, load_project
from lorewright.reading.source import Source
from lorewright.records import Reference

if TYPE_CHECKING:
    from lorewright.incremental.kept import Kept

# Explaining a schema failure takes a few Python frames for each level of the value.
_FRAMES_NEEDED = 50 * limits.NESTING


class Run(NamedTuple):
    content: Content
    report: Report
    rules: dict[str, Rule]
    assets: list[Reference]
    # The content files, and the project's own.
    files_read: set[str]
    sources: dict[str, Source]
    discovery: Discovery


def run_project(root: Path, uses_baseline: bool = True) -> Run:
    """Raises ProjectError when the project file, a schema or the baseline is wrong.

    Raises PluginError too.
    """
    with guarded(), within_memory(root), collecting_later():
        project = load_project(root)
        discovery = discover(project)
        return run_stages(project, discovery, read(project, discovery), uses_baseline, None)


def run_stages(
    project: Project,
    discovery: Discovery,
    sources: dict[str, Source],
    uses_baseline: bool,
    kept: "Kept | None",
) -> Run:
    """With `kept`, each stage passes over what it has done before."""
    content = Content(project)
    faults = [fault for source in sources.values() for fault in source.faults]
    files_read = {*sources, PROJECT_FILE}
    try:
        faults += expand(content, discovery, sources, kept)
        misshapen = shape(content, kept)
        unlinked, assets = link(content, misshapen, kept)
        faults, rules = check(content, faults + misshapen + unlinked, kept)
    except TooSlowError as error:
        from lorewright.pipeline.overtime import fault_in_content

        stopped = ProjectError([fault_in_content(content, error)])
        diagnostics = list(report_of(stopped).diagnostics)
        report = Report(diagnostics, len(sources), _count_records(content), was_stopped=True)
        return Run(content, report, dict(project.rules), [], files_read, sources, discovery)
    faults += unclaimed(project, discovery, [each.to_file or "" for each in assets])
    locator = Locator(kept.layout if kept else None)
    diagnostics, waived = judge(content, sources.values(), faults, rules, locator)
    records = _count_records(content)
    report = Report(diagnostics, len(sources), records, waived, list(content.unchecked))
    if uses_baseline and has_baseline(project.root):
        from lorewright.baseline.applying import with_baseline

        report = with_baseline(project, report)
    files_read |= project.schema_loader.file_names
    return Run(content, report, rules, assets, files_read, sources, discovery)


def _count_records(content: Content) -> int:
    return sum(len(shelf.records) for shelf in content.shelves.values())


def report_of(error: ProjectError) -> Report:
    return Report(in_order(Locator().diagnostics((fault, "error") for fault in error.faults)))


@contextmanager
def guarded() -> Iterator[None]:
    """For whatever loads a project, or goes through its values."""
    Stopwatch.refill()
    with room_to_recurse(), _naming_plugins():
        yield


@contextmanager
def collecting_later() -> Iterator[None]:
    """A run frees few objects. In a large process, one collection would pass for a slow schema."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def within_memory(root: Path) -> Iterator[None]:
    """Raises TooLargeError in place of MemoryError."""
    try:
        yield
    except MemoryError as error:
        # The report needs room, and the frames that failed hold what filled it.
        cause: BaseException | None = error
        while cause:
            clear_frames(cause.__traceback__)
            cause = cause.__context__
        gc.collect()
        place = Source(PROJECT_FILE, root / PROJECT_FILE).whole()
        message = "checking this project ran out of memory"
        hint = "give it more memory, or split the project or its largest files"
        raise TooLargeError([Fault(place, message, hint, rule="limit", fatal=True)]) from None


@contextmanager
def _naming_plugins() -> Iterator[None]:
    try:
        yield
    except (ProjectError, RefusalError):
        raise
    except (Exception, SystemExit) as error:
        if blamed := plugin_to_blame(error):
            raise blamed from error
        raise


@contextmanager
def room_to_recurse() -> Iterator[None]:
    frames = sys.getrecursionlimit()
    sys.setrecursionlimit(max(frames, _FRAMES_NEEDED))
    try:
        yield
    finally:
        sys.setrecursionlimit(frames)
