"""What a change to several files will do, written down first so that it can be undone.

A journal may come with a stranger's pull request, so it is read as warily as content is.
"""

import errno
import hashlib
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.project.files import is_in_project, is_set_apart
from lorewright.reading.problems import UnreadableError
from lorewright.reading.text import read_bytes

VERSION = 1
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Journal:
    """Names are relative to the project, with `/`."""

    # Each has the hash of what is written to it.
    replaced: dict[str, str]
    created: dict[str, str]
    moved: dict[str, str]
    # For each new name in `moved`, the hash of what goes there.
    carried: dict[str, str]
    # Those that the change makes, outermost first.
    folders: list[str]

    def encode(self) -> bytes:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=1).encode()


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint_at(path: Path) -> str | None:
    """Of a file's bytes, or of where a link points. Raises OSError."""
    if path.is_symlink():
        return fingerprint(os.fsencode(path.readlink()))
    return fingerprint(path.read_bytes()) if path.is_file() else None


def is_off_limits(root: Path, name: str) -> bool:
    """Whether a journal that was found on disk has no say over it. Raises OSError."""
    path = place_of(root, name)
    return is_set_apart(root, Path(os.path.realpath(path.parent), path.name))


def place_of(root: Path, name: str) -> Path:
    """Raises OSError. Ask anew before each step, since the one before may have moved a link."""
    path = root / name
    folder = Path(os.path.realpath(path.parent))
    is_named = path.name != ".." and "\0" not in name
    if not (is_named and is_in_project(root, folder) and is_in_project(root, folder / path.name)):
        raise PermissionError(errno.EACCES, "it leads outside the project")
    return path


def read_journal(file: Path) -> Journal | None:
    """None if it is damaged, or names anything outside its folder. Raises RefusalError."""
    root = file.parent
    try:
        fields = {} if file.is_symlink() else json.loads(read_bytes(file))
        version = fields.pop("version")
        if version > VERSION:
            raise RefusalError(f"{file} is of version {version}, which needs a newer lorewright")
        journal = Journal(**fields)
        names = [*journal.replaced.keys(), *journal.created.keys(), *journal.folders]
        for name in (
            *names,
            *journal.moved.keys(),
            *journal.moved.values(),
            *journal.carried.keys(),
        ):
            place_of(root, name)
    except (*_MISSHAPEN, UnreadableError, OSError):
        return None
    return journal
