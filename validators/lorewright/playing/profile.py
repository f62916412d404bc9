"""The player's profile: a small versioned file in their data folder."""

import json
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path

import platformdirs

from lorewright.reading.source import read_source
from lorewright.values import Value
from lorewright.writing.atomic import replace_file

PROFILE_VERSION = 1


def profile_path() -> Path:
    chosen = os.environ.get("LOREWRIGHT_PROFILE")
    return (
        Path(chosen)
        if chosen
        else platformdirs.user_data_path("lorewright", False) / "profile.json"
    )


class Profile:
    """Trouble with the file is told to the player, and never stops a game."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._path = path
        self._tell = tell
        self._is_writable = True
        self._data: dict[str, Value] = {"version": PROFILE_VERSION, "seenNotices": []}
        if os.path.lexists(path):
            self._read()

    def _read(self) -> None:
        source = read_source(self._path, self._path.name, "json")
        data = source.documents[0] if source.documents and not source.faults else None
        version = data.get("version") if isinstance(data, dict) else None
        if type(version) is int and version > PROFILE_VERSION:
            self._is_writable = False
            self._tell(
                f"Your profile, {self._path}, is from a newer lorewright, and is left alone."
            )
        elif data and version == PROFILE_VERSION and isinstance(data.get("seenNotices"), list):
            self._data = data
        else:
            self._set_aside()

    def _set_aside(self) -> None:
        names = (self._path.with_name(f"{self._path.name}.corrupt-{n}") for n in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            if self._path.is_dir():
                raise IsADirectoryError
            self._path.rename(aside)
            self._tell(f"Your profile could not be read. It was kept as {aside}.")
        except OSError:
            self._is_writable = False
            self._tell(f"Your profile, {self._path}, could not be read, and is left alone.")

    def has_seen(self, notice: str) -> bool:
        return notice in self._data["seenNotices"]

    def mark_seen(self, notice: str) -> None:
        if self.has_seen(notice) or not self._is_writable:
            return
        self._data["seenNotices"].append(notice)
        try:
            replace_file(self._path, json.dumps(self._data, indent=2).encode() + b"\n")
        except OSError as error:
            self._tell(
                f"Your profile could not be saved ({error.strerror}), so this will show again."
            )
