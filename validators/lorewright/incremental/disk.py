"""Files that have been read, and whether they still are what they were."""

import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lorewright import unsaved
from lorewright.reading.options import ReadOptions
from lorewright.reading.problems import UnreadableError
from lorewright.reading.source import Source
from lorewright.reading.text import read_bytes

Reader: TypeAlias = Callable[[Path, str, str | None, ReadOptions], Source]
# Unsaved bytes, or what the system says of a file: its times, size and number. Empty if absent.
Stamp: TypeAlias = bytes | tuple[int, ...]

_SECOND = 10**9
# Two writes within one tick of the disk's clock get one time. Some disks count in two seconds.
_FINE_TICK, _COARSE_TICK = _SECOND // 50, 3 * _SECOND


class _Seen(NamedTuple):
    stamp: Stamp
    # Its bytes, for as long as it is too new for its stamp to be trusted.
    proof: bytes | None


class Disk:
    def __init__(self) -> None:
        self._seen: dict[str, _Seen] = {}
        self._sources: dict[str, dict[tuple[str, str | None, ReadOptions], Source]] = {}
        # The paths that have been asked for, since someone last emptied it.
        self.asked: set[str] = set()

    @property
    def paths(self) -> list[str]:
        return list(self._seen)

    def source(
        self, read: Reader, path: Path, name: str, format: str | None, options: ReadOptions
    ) -> Source:
        self.note(path)
        readings = self._sources.setdefault(str(path), {})
        if (name, format, options) not in readings:
            readings[name, format, options] = read(path, name, format, options)
        return readings[name, format, options]

    def readings(self, path: str) -> list[Source]:
        return list(self._sources.get(path, {}).values())

    def note(self, path: Path) -> None:
        """Comes before the file is read, so that a write in between counts as a change."""
        self.asked.add(key := str(path))
        if key not in self._seen:
            found = unsaved.stand_in(path)
            stamp = found if isinstance(found, bytes) else _stamp(str(found))
            self._seen[key] = _Seen(stamp, _bytes(path) if _is_too_new(stamp) else None)

    def changed(self) -> set[str]:
        laid = {str(path): contents for path, contents in unsaved.laid().items()}
        return {path for path, seen in self._seen.items() if self._differs(path, seen, laid)}

    def forget(self, path: str) -> None:
        self._seen.pop(path, None)
        self._sources.pop(path, None)

    def _differs(self, path: str, seen: _Seen, laid: Mapping[str, unsaved.Contents]) -> bool:
        found = laid.get(path)
        stamp = found if isinstance(found, bytes) else _stamp(str(found or path))
        if stamp != seen.stamp:
            return True
        if seen.proof is None:
            return False
        is_too_new = _is_too_new(stamp)
        if _bytes(Path(path)) != seen.proof:
            return True
        if not is_too_new:
            self._seen[path] = _Seen(stamp, None)
        return False


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call
    except (OSError, ValueError):
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _is_too_new(stamp: Stamp) -> bool:
    if isinstance(stamp, bytes) or not stamp:
        return False
    tick = _FINE_TICK if stamp[0] % _SECOND else _COARSE_TICK
    return any(abs(time.time_ns() - moment) < tick for moment in stamp[:2])


def _bytes(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except UnreadableError:
        return b""
