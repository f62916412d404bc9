"""Writes the bundle. The same content gives the same bytes anywhere."""

import json
import re
import shutil
from pathlib import Path

from lorewright.faults import RefusalError
from lorewright.pipeline.run import Run
from lorewright.project.kinds import Kind
from lorewright.records import Record
from lorewright.system import is_device_name
from lorewright.values import Value
from lorewright.wording import listing, quote
from lorewright.writing.atomic import files_in, read_marker, replacing_folders, writing
from lorewright_engine.bundle import FORMAT, MANIFEST, Bundle, hash_file

_GENERATOR = "lorewright"
_PARTS = (MANIFEST, "kinds", "assets")
# The notes that game editors and file browsers keep beside a bundle's files.
_NOTES = re.compile(r"\.(?:meta|import|uid)$|(?:^|/)(?:\.DS_Store|Thumbs\.db)$")


def compiled(run: Run) -> Bundle:
    """The bundle's records without writing them, and without its assets."""
    project = run.content.project
    kinds: dict[str, Value] = {}
    for name, kind in project.kinds.items():
        shelf = run.content.shelves[name]
        is_implied = not (kind.entry or kind.from_pack) or kind.sorting
        if is_implied and not shelf.records:
            continue
        if kind.has_ids:
            kinds[name] = {key: _finished(run, kind, each) for key, each in shelf.by_id.items()}
        else:
            kinds[name] = [_finished(run, kind, record) for record in shelf.records]
    return Bundle(
        project.root, {pack.name: pack.rules_version for pack in project.packs}, kinds, {}
    )


def emit(run: Run, out: Path) -> None:
    """Replaces `out` whole, or leaves it as it was."""
    project = run.content.project
    bundle = compiled(run)
    _refuse_unportable(bundle)
    assets: dict[str, dict[str, str]] = {}
    with replacing_folders([out], lambda: _refuse_foreign(out)) as (draft,):
        (draft / "kinds").mkdir()
        (draft / "assets").mkdir()
        for name, body in bundle.kinds.items():
            _write_json(draft / "kinds" / f"{name}.json", body)
        for reference in run.assets:
            group = assets.setdefault(reference.target.asset_group, {})
            group[reference.name] = f"assets/{reference.to_file}"
        for file in {reference.to_file for reference in run.assets if reference.to_file}:
            copy = draft / "assets" / file
            copy.parent.mkdir(parents=True, exist_ok=True)
            _copy_asset(project.root / file, copy)
        written = {p.relative_to(draft).as_posix(): p for p in draft.rglob("*") if p.is_file()}
        manifest = {
            "format": FORMAT,
            "generator": _GENERATOR,
            "packs": bundle.packs,
            "kinds": {
                name: list(body) if isinstance(body, dict) else None
                for name, body in bundle.kinds.items()
            },
            "assets": {group: dict(sorted(assets[group].items())) for group in sorted(assets)},
            "files": {name: hash_file(written[name]) for name in sorted(written)},
        }
        _write_json(draft / MANIFEST, manifest)


def _finished(run: Run, kind: Kind, record: Record) -> Value:
    if kind.from_pack and kind.from_pack.finish_among and record.sound:
        return kind.from_pack.finish_among(run.content, record)
    finish = kind.from_pack and kind.from_pack.finish
    return finish(record) if finish and record.sound else record.value


def _refuse_unportable(bundle: Bundle) -> None:
    """Each kind is a file, and the bundle must be whole on any system that the game runs on."""
    first_of: dict[str, str] = {}
    for name in bundle.kinds:
        if is_device_name(name):
            raise RefusalError(f"Windows allows no file {name}.json: rename the kind {quote(name)}")
        if (twin := first_of.setdefault(name.lower(), name)) != name:
            raise RefusalError(
                f"on Windows and macOS, the kinds {listing([twin, name])} would be one file:"
                " rename one"
            )


def _copy_asset(source: Path, copy: Path) -> None:
    """Git may give an SVG either line ending, and they mean the same. UTF-16 is left alone."""
    shutil.copyfile(source, copy)
    data = copy.read_bytes() if copy.suffix.lower() == ".svg" else b""
    if b"\r\n" in data and b"\0" not in data:
        copy.write_bytes(data.replace(b"\r\n", b"\n"))


def _write_json(path: Path, value: Value) -> None:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=1)
    with writing(path):
        path.write_bytes(text.encode() + b"\n")


def _refuse_foreign(out: Path) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    try:
        manifest = read_marker(out / MANIFEST)
        is_ours, written = manifest["generator"] == _GENERATOR, {MANIFEST, *manifest["files"]}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        is_ours = False
    if not is_ours:
        raise RefusalError(
            f"{out} is not a bundle, so it will not be replaced: choose a new or empty folder"
        )
    added = [path.name for path in out.iterdir() if path.name not in _PARTS]
    added += [name for name in files_in(out) if name.startswith(_PARTS) and name not in written]
    if added := sorted({name for name in added if not _NOTES.search(name)}):
        raise RefusalError(
            f"a build replaces all of {out}, which also holds {listing(added)}:"
            " move that away, or build into another folder"
        )
