"""Writes a site and its source. Both folders are replaced whole, or neither is."""

import json
import re
from functools import partial
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.project.files import SITE_MARKER
from lorewright.wording import listing
from lorewright.writing.atomic import files_in, holding, read_marker, replacing_folders, writing
from lorewright_site.rendering import render
from lorewright_site.settings import Files

_VERSION = 1
# What file browsers leave behind. In a source folder, also what MkDocs or Zensical make of it.
_LITTER = r"(?:.*/)?(?:\.DS_Store|Thumbs\.db)$"
_DISPOSABLE = {"site": re.compile(_LITTER), "source": re.compile(rf"(?:site|\.cache)/|{_LITTER}")}


def refuse_unless_replaceable(out: Path, source: Path) -> None:
    first, second = out.resolve(), source.resolve()
    if first.is_relative_to(second) or second.is_relative_to(first):
        raise RefusalError(f"the site, {out}, and its source, {source}, must be separate folders")
    with holding([out, source]):
        _refuse_foreign(out, "site")
        _refuse_foreign(source, "source")


def write_site(files: Files, out: Path, source: Path) -> None:
    refuse_unless_replaceable(out, source)
    check = partial(refuse_unless_replaceable, out, source)
    with replacing_folders([out, source], check) as (draft, source_draft):
        write_files(files, source_draft)
        render(source_draft, draft)
        # The marker lists what a build wrote, so the next can tell if anybody has added to it.
        for folder in (source_draft, draft):
            marker = {"version": _VERSION, "generator": "lorewright", "files": files_in(folder)}
            (folder / SITE_MARKER).write_bytes(json.dumps(marker, indent=0).encode())


def write_files(files: Files, folder: Path) -> None:
    for name, data in files.items():
        with writing(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


def _refuse_foreign(folder: Path, sort: str) -> None:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    try:
        written = {SITE_MARKER, *read_marker(folder / SITE_MARKER)["files"]}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise RefusalError(
            f"{folder} is not a site that lorewright made, so it will not be replaced:"
            " choose a new or empty folder"
        ) from None
    added = (name for name in files_in(folder) if name not in written)
    if precious := [name for name in added if not _DISPOSABLE[sort].match(name)]:
        raise RefusalError(
            f"a build replaces all of {folder}, which also holds {listing(precious)}:"
            " move that away, or build into another folder"
        )
