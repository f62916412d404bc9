"""Adds files to a folder: all of them or none, and never over one that is there."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.wording import listing
from lorewright.writing.atomic import make_folder
from lorewright.writing.changing import change_files, changing


def add_files(root: Path, files: Mapping[str, bytes]) -> None:
    """A file that already has the very same bytes is fine."""
    made = [folder for folder in (root, *root.parents) if not folder.exists()]
    try:
        make_folder(root)
        with changing(root):
            change_files(root, {}, _lacking(root, files), {})
    except BaseException:
        with suppress(OSError):
            for folder in made:
                folder.rmdir()
        raise


def _lacking(root: Path, files: Mapping[str, bytes]) -> dict[str, bytes]:
    paths = {name: root / name for name in files}
    if outside := [
        n for n, path in paths.items() if not path.resolve().is_relative_to(root.resolve())
    ]:
        raise RefusalError(f"nothing was written: {listing(outside)} would lie outside {root}")
    present = {name for name, path in paths.items() if path.exists()}
    differing = [
        name
        for name, path in paths.items()
        if name in present and (not path.is_file() or path.read_bytes() != files[name])
    ]
    if differing:
        raise RefusalError(
            f"nothing was written: {root} already has {listing(differing)};"
            " choose another folder, or move those away"
        )
    return {name: data for name, data in files.items() if name not in present}
