"""What a change to several files will do, written down first so that it can be undone.

A journal may come with a stranger's pull request, so it is read as warily as content is.
"""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.project.files import is_within
from lorewright.reading.problems import UnreadableError
from lorewright.reading.text import read_bytes

VERSION = 1


@dataclass(frozen=True)
class Journal:
    """Names are relative to the project, with `/`."""

    # Each has the hash of what is written to it.
    replaced: dict[str, str]
    created: dict[str, str]
    moved: dict[str, str]
    # Those that the change makes, outermost first.
    folders: list[str]

    def encode(self) -> bytes:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=1).encode()


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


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
        paths = [root / name for name in (*names, *journal.moved, *journal.moved.values())]
        is_safe = all(
            path.name != ".."
            and is_within(root, Path(os.path.realpath(path.parent)) / path.name)
            and "\0" not in path.name
            for path in paths
        )
    except (UnreadableError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return journal if is_safe and root not in paths else None
