"""Write under a temporary name, then rename."""

import errno
import os
import shutil
import signal
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


class HalfChangedError(OSError):
    """A change failed, and so did undoing it: `filename` could not be renamed to `filename2`."""


def _beside(path: Path, purpose: str) -> Path:
    # Hidden, so that what a killed run leaves behind is never taken for content or output.
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.{purpose}")


def _write_draft(draft: Path, data: bytes, like: Path) -> None:
    with draft.open("xb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    if like.exists():
        shutil.copymode(like, draft)


def replace_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, and writes through a link rather than over it."""
    path = path.resolve()
    draft = _beside(path, "draft")
    try:
        _write_draft(draft, data, like=path)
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


def change_files(
    replaced: Mapping[Path, bytes], created: Mapping[Path, bytes], moved: Mapping[Path, Path]
) -> None:
    """All of it or, if anything fails, none. A file is replaced first, and then moved.

    Every byte is on disk before the first rename, and undoing takes only renames.
    """
    _refuse_to_overrule(replaced, created, moved)
    contents = {path.resolve(): data for path, data in {**replaced, **created}.items()}
    drafts = {path: _beside(path, "draft") for path in contents}
    copies = {path.resolve(): _beside(path.resolve(), "old") for path in replaced}
    # The copies whose file has not been replaced. The others are all that is left of it.
    spare = set(copies.values())
    with _signals_held(), ExitStack() as undoing:
        for path in (*created, *moved.values()):
            for folder in reversed([each for each in path.parents if not each.exists()]):
                folder.mkdir()
                undoing.callback(_remove_folder, folder)
        undoing.callback(lambda: _remove([*drafts.values(), *spare]))
        for path, data in contents.items():
            _write_draft(drafts[path], data, like=path)
        for path, copy in copies.items():
            shutil.copy2(path, copy)
        for path, draft in drafts.items():
            draft.replace(path)
            if path in copies:
                spare.remove(copies[path])
                undoing.callback(_put_back, copies[path], path)
            else:
                undoing.callback(_remove, [path])
        for old, new in moved.items():
            old.rename(new)
            undoing.callback(_put_back, new, old)
        undoing.pop_all()
        _remove(copies.values())


def _refuse_to_overrule(
    replaced: Iterable[Path], created: Iterable[Path], moved: Mapping[Path, Path]
) -> None:
    """A rename would go through where a write would not, and would take another file's place."""
    for path in replaced:
        if not path.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "it is read-only", str(path))
    # Where case does not matter, a file that changes only its case is already there.
    taken = [new for old, new in moved.items() if not (new.exists() and new.samefile(old))]
    for path in (*created, *taken):
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "it is already there", str(path))


def _put_back(kept: Path, path: Path) -> None:
    try:
        kept.replace(path)
    except OSError as error:
        raise HalfChangedError(error.errno, error.strerror, str(kept), None, str(path)) from error


def _remove_folder(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@contextmanager
def _signals_held() -> Iterator[None]:
    """Ctrl-C, or a request to stop, takes effect once the files are whole."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)
