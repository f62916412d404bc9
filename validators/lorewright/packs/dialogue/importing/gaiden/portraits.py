"""Reads the names of the game's portraits, from a folder of images or a list."""

import re
from collections.abc import Sequence
from pathlib import Path

from lorewright.api import FileTree, RefusalError, read_source, relative_name
from lorewright.packs.dialogue.importing.gaiden.fields import Log

_IMAGE = re.compile(
    r"(?<![^/\\])([^/\\]+)\.(?:png|svg|webp|jpe?g|gif|bmp|tga|tiff?|psd)\Z", re.IGNORECASE
)


def read_portraits(paths: Sequence[str], source_folder: Path, log: Log) -> list[str]:
    names: list[str] = []
    for path in map(Path, paths):
        if path.is_dir():
            found = [image[1] for image in map(_IMAGE.search, FileTree(path).glob("**/*")) if image]
        elif path.exists():
            listed = _listed(path, source_folder, log)
            found = [image[1] if (image := _IMAGE.search(name)) else name for name in listed]
        else:
            raise RefusalError(f"--portraits: there is no file or folder {path}")
        if not found:
            log.notes.append(f"{path} has no portraits.")
        names += found
    return sorted(set(names))


def _listed(path: Path, source_folder: Path, log: Log) -> list[str]:
    # Faults are shown relative to the source's folder.
    name = relative_name(path, source_folder)
    source = read_source(path, name, "text")
    if path.suffix.lower() == ".json" or source.text.lstrip().startswith(("[", "{")):
        source = read_source(path, name, "json")
    log.faults += source.faults
    if source.format == "text":
        lines = (line.strip() for line in source.text.splitlines())
        return [line for line in lines if line and not line.startswith("#")]
    entries = source.documents[0] if source.documents else []
    if not isinstance(entries, list):
        log.wrong_type(source, (), "a JSON file of portraits", list, entries)
        return []
    for index, entry in enumerate(entries):
        if not isinstance(entry, str):
            log.wrong_type(source, (index,), "a portrait's name", str, entry)
    return [entry for entry in entries if entry and isinstance(entry, str)]
