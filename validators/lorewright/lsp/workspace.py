"""The editor's folders and open files, and the projects that they are in."""

import os
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

from lorewright.lsp.positions import BOM, Columns, Positions
from lorewright.lsp.projects import Buffer, OpenProject
from lorewright.project.files import PROJECT_FILE
from lorewright.project.loading import folders_below
from lorewright.reading.source import WORKBOOK, known_format

# The editor's folder may be a whole home. A project that is not found is when a file of it opens.
_MOST_FOLDERS_SEARCHED = 5_000


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as an untitled buffer."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    if not path or "\0" in path:
        return None
    # pygls puts a drive's letter in lower case, and to some editors that is another file.
    if drive := re.match(r"file:/+([A-Z])(?::|%3[Aa])", uri):
        path = drive[1] + path[1:]
    plain = Path(os.path.normpath(path))
    return plain if plain.is_absolute() else None


class Workspace:
    def __init__(self, encoding: str) -> None:
        self.encoding = encoding
        self.buffers: dict[Path, Buffer] = {}
        # By their real paths.
        self.projects: dict[Path, OpenProject] = {}
        # For each of the editor's folders, the projects that were found from it.
        self._found: dict[Path, list[Path]] = {}

    def add_folder(self, uri: str) -> None:
        if folder := path_of(uri):
            self._found[folder] = _projects_from(folder)

    def remove_folder(self, uri: str) -> None:
        if folder := path_of(uri):
            self._found.pop(folder, None)

    def search_again(self) -> None:
        self._found = {folder: _projects_from(folder) for folder in self._found}

    def open(self, document: types.TextDocumentItem) -> None:
        path = path_of(document.uri)
        if path and known_format(path.name) != WORKBOOK:
            self.buffers[path] = Buffer(document.uri, path, document.version)
            self.buffers[path].write(document.text)

    def change(
        self, uri: str, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]
    ) -> None:
        if not (buffer := self.buffer(uri)):
            return
        text = BOM * buffer.has_bom + buffer.text
        for change in changes:
            start, end = 0, len(text)
            if isinstance(change, types.TextDocumentContentChangePartial):
                positions = Positions(text, Columns(self.encoding))
                start, end = sorted(map(positions.offset, (change.range.start, change.range.end)))
            text = text[:start] + change.text + text[end:]
        buffer.version = version
        buffer.write(text)

    def close(self, uri: str) -> None:
        if buffer := self.buffer(uri):
            del self.buffers[buffer.path]

    def buffer(self, uri: str) -> Buffer | None:
        path = path_of(uri)
        return self.buffers.get(path) if path else None

    def holder(self, uri: str) -> tuple[OpenProject, str] | None:
        """The open project that a file is in, and its name there."""
        path = path_of(uri)
        found = _placed(path) if path else None
        project = self.projects.get(found[0].resolve()) if found else None
        return (project, found[1]) if project and found else None

    def arrange(self) -> list[OpenProject]:
        """Opens the projects that are needed, and gives each its buffers. Returns those closed."""
        folders = [each for found in self._found.values() for each in found if _is_project(each)]
        placed = {buffer: _placed(path) for path, buffer in self.buffers.items()}
        folders += [found[0] for found in placed.values() if found]
        real = {folder: folder.resolve() for folder in dict.fromkeys(folders)}
        before, self.projects = self.projects, {}
        for folder, root in real.items():
            if root not in self.projects:
                self.projects[root] = before.get(root) or OpenProject(folder, self.encoding)
        for root, project in self.projects.items():
            own = {at[1]: buffer for buffer, at in placed.items() if at and real[at[0]] == root}
            project.is_due |= own != project.buffers
            project.buffers = own
        return [project for root, project in before.items() if root not in self.projects]


def _is_project(folder: Path) -> bool:
    return os.path.exists(folder / PROJECT_FILE)  # noqa: PTH110 - this one never raises


def _placed(path: Path) -> tuple[Path, str] | None:
    """The nearest project's folder, and the file's name in it."""
    for each in (path, Path(os.path.realpath(path))):
        for folder in filter(_is_project, each.parents):
            return folder, each.relative_to(folder).as_posix()
    return None


def _projects_from(folder: Path) -> list[Path]:
    if above := _placed(folder / PROJECT_FILE):
        return [above[0]]
    return list(filter(_is_project, islice(folders_below(folder), _MOST_FOLDERS_SEARCHED)))
