"""Write under a temporary name, then rename."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _beside(path: Path, purpose: str) -> Path:
    # Hidden, so that what a killed run leaves behind is never taken for content or output.
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.{purpose}")


def replace_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, and writes through a link rather than over it."""
    path = path.resolve()
    draft = _beside(path, "draft")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Gives an empty folder to fill. It takes the place of `path` if the block succeeds."""
    path = path.resolve()
    draft, old = _beside(path, "draft"), _beside(path, "old")
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            path.rename(old)
        draft.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
