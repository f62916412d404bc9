"""One writer at a time. The system frees a lock when its process ends, however it ends."""

import errno
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lorewright import signals
from lorewright.report.terminal import printable

# In seconds.
_RETRY, _PATIENCE = 0.02, 3
_BUSY = (errno.EACCES, errno.EAGAIN)
_held: set[tuple[int, Path]] = set()

if sys.platform == "win32":
    import msvcrt

    def _lock(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

    def _release(file: int, path: Path) -> None:
        # An open file cannot be removed here, so one that another run waits on stays.
        os.close(file)
        with suppress(OSError):
            path.unlink()

else:
    import fcntl

    def _lock(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(file: int, path: Path) -> None:
        with suppress(OSError):
            path.unlink()
        os.close(file)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """`path` is an empty file that lasts as long as the block. Blocks may be nested."""
    key = threading.get_ident(), path
    if key in _held:
        yield
        return
    taken: list[int] = []
    try:
        _wait_for(path, taken)
        _held.add(key)
        yield
    finally:
        with signals.held():
            _held.discard(key)
            for file in taken:
                _release(file, path)


def _wait_for(path: Path, taken: list[int]) -> None:
    tries = 0
    while True:
        with signals.held():
            if _try(path, taken):
                return
        tries += 1
        if tries == round(_PATIENCE / _RETRY):
            print(printable(f"note: waiting for another run, which holds {path}"), file=sys.stderr)
        time.sleep(_RETRY)


def _try(path: Path, taken: list[int]) -> bool:
    if path.is_symlink():
        path.unlink()
    try:
        file = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except OSError:
        if not os.path.lexists(path):
            # Then nothing else can be made here, and a write will say why.
            return True
        # It is another user's.
        file = os.open(path, os.O_RDONLY)
    try:
        _lock(file)
        # Its last holder removes it, and may have done so since it was opened.
        is_ours = os.path.samestat(os.fstat(file), path.stat())
    except OSError as error:
        # Any other error is from a disk that has no locks.
        is_ours = error.errno not in (*_BUSY, errno.ENOENT)
    if is_ours:
        taken.append(file)
    else:
        os.close(file)
    return is_ours
