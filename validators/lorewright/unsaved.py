"""Files as they would be, laid over those on disk: an editor's buffers, or a planned change."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

# A file's bytes, the file on disk that is moved here, or None for one that is gone.
Contents: TypeAlias = bytes | Path | None

_files: ContextVar[Mapping[Path, Contents] | None] = ContextVar("unsaved", default=None)


@contextmanager
def laid_over(root: Path, files: Mapping[str, Contents]) -> Iterator[None]:
    """Within this, the project is listed and read with these files. It may be nested."""
    root, outer = root.resolve(), laid()
    inner = {
        root / name: outer.get(each, each) if isinstance(each, Path) else each
        for name, each in files.items()
    }
    token = _files.set({**outer, **inner})
    try:
        yield
    finally:
        _files.reset(token)


def laid() -> Mapping[Path, Contents]:
    return _files.get() or {}


def stand_in(path: Path) -> bytes | Path:
    """The bytes to read, or the file to read them from."""
    files = _files.get()
    found = files.get(path) if files else None
    return path if found is None else found


def entries_in(folder: Path) -> Iterator[tuple[str, bool | None]]:
    """Each name that is laid over a folder, with whether it is a file. None if it is gone."""
    for path, contents in laid().items():
        if path.parent == folder:
            yield path.name, None if contents is None else True
        elif contents is not None and folder in path.parents:
            yield path.relative_to(folder).parts[0], False
