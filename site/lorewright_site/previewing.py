"""A site in a scratch folder, kept up to date with a project at the least cost."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from lorewright.baseline import BASELINE_FILE
from lorewright.faults import ProjectError, RefusalError
from lorewright.pipeline.run import report_of, run_project
from lorewright.project.files import FileTree
from lorewright.report.terminal import printable
from lorewright.report.text import TextReport
from lorewright_site.composing import Options, compose
from lorewright_site.evidence import Memory
from lorewright_site.output import write_files
from lorewright_site.rendering import render, render_changes
from lorewright_site.settings import CONFIG, DOCS, Files


class Preview:
    def __init__(self, root: Path, options: Options, scratch: Path) -> None:
        self._root = root
        self._options = options
        self._scratch = scratch
        self._memory = Memory()
        self._files: Files = {}
        self._stamps: dict[str, tuple[int, int]] | None = None
        self._files_read: set[str] = set()
        self._home = scratch / "none"
        # Rises with each change that a browser should show.
        self.version = 0
        # Why the site is not that of the present content. None when it is.
        self.problem: str | None = "The site is being built."

    @property
    def folder(self) -> Path:
        return self._home / "site"

    def refresh(self) -> str | None:
        """What to tell the author. None if no file has changed."""
        stamps = self._look()
        if stamps == self._stamps:
            return None
        self._stamps = stamps
        report, is_built = self._build()
        # A file that only the build told of is watched from now on.
        self._stamps = self._look() | stamps
        self.problem = None if is_built else report
        self.version += 1
        return report

    def _look(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for name in {*FileTree(self._root).glob("**"), *self._files_read, BASELINE_FILE}:
            with suppress(OSError):
                status = (self._root / name).stat()
                stamps[name] = status.st_mtime_ns, status.st_size
        return stamps

    def _build(self) -> tuple[str, bool]:
        text = TextReport()
        try:
            run = run_project(self._root)
            self._files_read = run.files_read
            report = text.diagnostics(run.report) + text.summary(run.report)
            if passes := run.report.passes(False):
                files, remarks = compose(run, self._options, self._memory)
                self._show(files)
                report = "\n".join([report, *(printable(str(each)) for each in remarks)])
            return report, passes
        except ProjectError as error:
            return text.diagnostics(report_of(error)).rstrip("\n"), False
        except (RefusalError, OSError) as error:
            self._files = {}
            return f"error: {printable(str(error))}", False

    def _show(self, files: Files) -> None:
        if files[CONFIG] == self._files.get(CONFIG):
            self._update(files)
        else:
            # The menu is on every page, so all are made again, beside those that are being served.
            old, new = self._home, self._scratch / str(self.version)
            write_files(files, new / "source")
            render(new / "source", new / "site")
            self._home = new
            shutil.rmtree(old, ignore_errors=True)
        self._files = files

    def _update(self, files: Files) -> None:
        source = self._home / "source"
        changed = {name: data for name, data in files.items() if self._files.get(name) != data}
        for name in self._files.keys() - files.keys():
            (source / name).unlink()
            self._output_of(name).unlink(missing_ok=True)
        write_files(changed, source)
        # MkDocs goes by the times of files, which can be too coarse to tell two quick edits apart.
        for name in changed:
            with suppress(FileNotFoundError):
                os.utime(self._output_of(name), (0, 0))
        if files != self._files:
            render_changes(source, self.folder)

    def _output_of(self, name: str) -> Path:
        path = self.folder / name.removeprefix(f"{DOCS}/")
        return path.with_suffix(".html") if path.suffix == ".md" else path
