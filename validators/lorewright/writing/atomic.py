"""Replaces a file or a folder whole: write under another name, then rename.

Those names are fixed, and used only under a lock, so each run removes what a killed one left.
"""

import errno
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from lorewright import signals
from lorewright.faults import RefusalError
from lorewright.writing.locks import locked

_LONGEST_NAME = 200


class WriteError(OSError, RefusalError):
    """`filename` is what the user asked for, and never a temporary name."""

    def __str__(self) -> str:
        path = Path(self.filename)
        with suppress(ValueError, OSError):
            path = path.relative_to(Path.cwd())
        return f"cannot write {path.as_posix()}: {self.strerror}"


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Names the file in an error, since the system's own for a full disk names none."""
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), str(path)) from error


def beside(path: Path, purpose: str) -> Path:
    """Hidden, so that it is never taken for content or output."""
    name, encoded = path.name, os.fsencode(path.name)
    if len(encoded) > _LONGEST_NAME:
        name = f"{name[:40]}{zlib.crc32(encoded):x}"
    return path.parent / f".{name}.lorewright-{purpose}"


def make_folder(folder: Path) -> None:
    with writing(folder):
        for each in (folder, *folder.parents):
            if each.is_dir():
                break
            if each.exists() and not each.is_dir():
                subject = "it" if each == folder else each.name
                raise NotADirectoryError(errno.ENOTDIR, f"{subject} is a file, and not a folder")
        folder.mkdir(parents=True, exist_ok=True)


def write_draft(draft: Path, data: bytes, like: Path) -> None:
    """With the owner, permissions and attributes of `like`, as far as this user may give them."""
    with draft.open("xb") as stream:
        if like.exists():
            status = like.stat()
            for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
                with suppress(OSError, AttributeError):
                    os.fchown(stream.fileno(), owner, group)
            _copy_permissions(like, draft)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _copy_permissions(
    like: Path, draft: Path, copy: Callable[[Path, Path], None] = shutil.copystat
) -> None:
    try:
        copy(like, draft)
    except OSError:
        # Some disks give every file the same ones, and refuse to set any.
        if like.stat().st_mode != draft.stat().st_mode:
            raise


def replace_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, and writes through a link rather than over it.

    Makes its folder if need be. Raises OSError.
    """
    with writing(path):
        if path.exists() and not path.is_file():
            # A pipe or a device must stay what it is.
            path.write_bytes(data)
            return
        real = Path(os.path.realpath(path))
        make_folder(real.parent)
        draft = beside(real, "draft")
        with locked(beside(real, "lock")), signals.held():
            try:
                discard(draft)
                write_draft(draft, data, like=real)
                draft.replace(real)
            finally:
                discard(draft)


@contextmanager
def holding(paths: Sequence[Path]) -> Iterator[None]:
    """No other run replaces these meanwhile."""
    with ExitStack() as locks:
        # In one order, so that two runs never wait for each other.
        for path in sorted(path.resolve() for path in paths):
            with writing(path):
                locks.enter_context(locked(beside(path, "lock")))
        yield


@contextmanager
def replacing_folders(paths: Sequence[Path], check: Callable[[], None]) -> Iterator[list[Path]]:
    """Gives an empty folder to fill for each. If the block succeeds, all take their places.

    `check` raises if what is there must be kept. It is asked before the block, and again after.
    """
    paths = [path.resolve() for path in paths]
    drafts = [beside(path, "draft") for path in paths]
    for path in paths:
        make_folder(path.parent)
    with holding(paths):
        check()
        try:
            for path, draft in zip(paths, drafts, strict=True):
                with writing(path):
                    _sweep(path)
                    draft.mkdir()
            try:
                yield drafts
            except OSError as error:
                raise _as_asked_for(error, dict(zip(drafts, paths, strict=True))) from error
            check()
            _swap(paths, drafts)
        finally:
            with signals.held():
                for path in paths:
                    _sweep(path)


def files_in(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def read_marker(path: Path) -> Any:
    """The JSON that says who made a folder. A link would let any folder borrow another's."""
    return json.loads(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def _as_asked_for(error: OSError, places: dict[Path, Path]) -> OSError:
    # An error that names no file came as one was being filled.
    name = error.filename2 or error.filename or next(iter(places))
    for draft, path in places.items():
        if Path(name).is_relative_to(draft):
            return WriteError(
                error.errno, error.strerror, str(path / Path(name).relative_to(draft))
            )
    return OSError(error.errno, error.strerror, name)


def _swap(paths: Sequence[Path], drafts: Sequence[Path]) -> None:
    with signals.held(), ExitStack() as undoing:
        for path, draft in zip(paths, drafts, strict=True):
            with writing(path):
                if path.exists():
                    _copy_permissions(path, draft, shutil.copymode)
                    old = path.rename(beside(path, "old"))
                    undoing.callback(old.rename, path)
                draft.rename(path)
                undoing.callback(path.rename, draft)
        undoing.pop_all()


def _sweep(path: Path) -> None:
    discard(beside(path, "draft"))
    discard(beside(path, "old"))


def discard(path: Path) -> None:
    """Removes a temporary file or folder, if it can. It follows no link."""
    with suppress(OSError):
        if path.is_symlink() or not path.is_dir():
            path.unlink()
            return
        path.chmod(0o700)
        # A manifest goes before what it lists, so that half a folder never looks whole.
        for each in sorted(path.iterdir(), key=lambda each: (each.is_dir(), each.name)):
            if not each.is_dir():
                each.unlink()
        shutil.rmtree(path, ignore_errors=True)
