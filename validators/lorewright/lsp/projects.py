"""One project as the editor has it: its open files, and its last run."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lsprotocol import types

from lorewright import unsaved
from lorewright.diagnostics import Report
from lorewright.faults import Fault, Place, ProjectError, RefusalError
from lorewright.incremental.session import Session
from lorewright.lsp.positions import BOM, Columns, Positions
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import Run, guarded, report_of
from lorewright.project.files import PROJECT_FILE
from lorewright.project.plugins import PluginError
from lorewright.reading.source import Source
from lorewright.records import Record


@dataclass(eq=False)
class Buffer:
    uri: str
    path: Path
    version: int
    text: str = ""
    has_bom: bool = False
    data: bytes = b""
    # Its records when it last had some, and all were sound. They outlast a half-typed line.
    sound_records: list[Record] = field(default_factory=list)

    def write(self, text: str) -> None:
        self.has_bom = text.startswith(BOM)
        self.text = text.removeprefix(BOM)
        self.data = self.text.encode(errors="replace")


class OpenProject:
    def __init__(self, folder: Path, encoding: str) -> None:
        # As the editor spells it, which may be through a link.
        self.folder = folder
        self.session = Session(folder)
        self.buffers: dict[str, Buffer] = {}
        # The last run for which the project loaded, and whether that is the very last.
        self.run: Run | None = None
        self.is_loaded = False
        self.report = Report([])
        # Of the buffers that the report is of.
        self.versions: dict[str, int] = {}
        self.locator = Locator()
        self.is_due = True
        # How long checks have lately taken, but for the first.
        self.seconds = 0.0
        self._encoding = encoding

    @contextmanager
    def as_edited(self) -> Iterator[None]:
        with guarded(), unsaved.laid_over(self.session.root, self._unsaved()):
            yield

    def is_stale(self) -> bool:
        with self.as_edited():
            return self.session.is_stale()

    def next_check(self) -> Callable[[], None]:
        """A check of the text as it is now, which may be made while it changes further."""
        self.is_due = False
        self.versions = {name: buffer.version for name, buffer in self.buffers.items()}
        return partial(self._check, self._unsaved())

    def _unsaved(self) -> dict[str, bytes]:
        return {name: buffer.data for name, buffer in self.buffers.items()}

    def _check(self, files: dict[str, bytes]) -> None:
        """Never raises: what stops a run is reported in the project file."""
        started, is_first = time.thread_time(), self.run is None
        self.is_loaded = False
        try:
            with unsaved.laid_over(self.session.root, files):
                run = self.session.run()
        except ProjectError as error:
            self.report = report_of(error)
        except Exception as error:
            self.report = self._report_of_failure(error)
        else:
            self.run, self.report, self.locator, self.is_loaded = run, run.report, Locator(), True
            self._note_sound_records(run)
        # A half-typed line makes for a quick check, which says little about the next.
        self.seconds = 0 if is_first else max(time.thread_time() - started, self.seconds * 0.9)

    def uri(self, name: str) -> str:
        buffer = self.buffers.get(name)
        return buffer.uri if buffer else (self.folder / name).as_uri()

    def columns(self, name: str) -> Columns:
        return Columns(self._encoding, name in self.buffers and self.buffers[name].has_bom)

    def positions(self, source: Source) -> Positions:
        return Positions(source.text, self.columns(source.name))

    def location(self, place: Place) -> types.Location:
        where = self.locator.location(place)
        return types.Location(self.uri(where.file), self.columns(where.file).range(where))

    def _note_sound_records(self, run: Run) -> None:
        found: dict[Source | None, list[Record]] = {run.sources.get(n): [] for n in self.buffers}
        for shelf in run.content.shelves.values():
            for record in (*shelf.records, *shelf.abstract.values()):
                if record.source in found:
                    found[record.source].append(record)
        for name, buffer in self.buffers.items():
            records = found[run.sources.get(name)]
            if records and all(record.sound or record.is_abstract for record in records):
                buffer.sound_records = records

    def _report_of_failure(self, error: Exception) -> Report:
        message = str(error)
        if not isinstance(error, RefusalError | PluginError | OSError):
            logging.getLogger(__name__).exception("a check failed")
            message = f"this is a bug in lorewright ({error!r}); please report it"
        place = Source(PROJECT_FILE, self.folder / PROJECT_FILE).whole()
        return report_of(ProjectError([Fault(place, message)]))
