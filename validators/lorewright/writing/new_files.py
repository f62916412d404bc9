"""Adds files to a folder: all of them or none, and never over one that is there."""

from collections.abc import Mapping
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.wording import listing
from lorewright.writing.atomic import replace_file


def add_files(root: Path, files: Mapping[str, bytes]) -> None:
    """A file that already has the very same bytes is fine."""
    paths = {name: root / name for name in files}
    if outside := [
        n for n, path in paths.items() if not path.resolve().is_relative_to(root.resolve())
    ]:
        raise RefusalError(f"nothing was written: {listing(outside)} would lie outside {root}")
    present = [name for name, path in paths.items() if path.exists()]
    differing = [n for n in present if not paths[n].is_file() or paths[n].read_bytes() != files[n]]
    if differing:
        raise RefusalError(
            f"nothing was written: {root} already has {listing(differing)};"
            " choose another folder, or move those away"
        )
    written: list[Path] = []
    try:
        for name, path in paths.items():
            if name not in present:
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, files[name])
                written.append(path)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        raise
