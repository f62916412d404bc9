"""The compiled JSON, checked against its manifest."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = 1
MANIFEST = "manifest.json"

_REBUILD = "run `lorewright build` again"


class BundleError(Exception):
    """The bundle cannot be used, or lacks what was asked for. The message says why."""


@dataclass(frozen=True)
class Bundle:
    root: Path
    # Each pack, with the version of its rules.
    packs: dict[str, int]
    # For each kind, its records by id in source order, or a list if it has no ids.
    kinds: dict[str, Any]
    # For each sort of asset, the path within the bundle of each name.
    assets: dict[str, dict[str, str]]

    def records(self, kind: str) -> Any:
        if kind not in self.kinds:
            raise BundleError(f"the bundle has no kind {kind!r}; it has {', '.join(self.kinds)}")
        return self.kinds[kind]

    def record(self, kind: str, record_id: str | int) -> Any:
        records = self.records(kind)
        if not isinstance(records, dict) or str(record_id) not in records:
            raise BundleError(f"the bundle has no {kind} {record_id!r}")
        return records[str(record_id)]

    def asset(self, sort: str, name: str) -> Path:
        if name not in self.assets.get(sort, {}):
            raise BundleError(f"the bundle has no {sort} {name!r}")
        return _path_of(self.root, self.assets[sort][name])


def load_bundle(path: str | os.PathLike[str]) -> Bundle:
    """Raises BundleError for a newer format, or a file that is missing or has been changed."""
    root = Path(path)
    manifest = _read_manifest(root)
    try:
        hashes = manifest["files"]
        for name, expected in hashes.items():
            _verify(root, name, expected)
        kind_files = {kind: f"kinds/{kind}.json" for kind in manifest["kinds"]}
        asset_files = [name for group in manifest["assets"].values() for name in group.values()]
        for name in (*kind_files.values(), *asset_files):
            if name not in hashes:
                raise BundleError(f"{root / MANIFEST} has no hash for {name}: {_REBUILD}")
        kinds = {kind: json.loads((root / name).read_bytes()) for kind, name in kind_files.items()}
        return Bundle(root, dict(manifest["packs"]), kinds, manifest["assets"])
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise BundleError(f"{root / MANIFEST} is damaged: {_REBUILD}") from None


def hash_file(path: Path) -> str:
    with path.open("rb") as stream:
        return "sha256:" + hashlib.file_digest(stream, "sha256").hexdigest()


def _read_manifest(root: Path) -> Any:
    try:
        manifest = json.loads((root / MANIFEST).read_bytes())
    except OSError as error:
        raise BundleError(
            f"{root} is not a bundle: cannot read {MANIFEST} ({error.strerror})"
        ) from None
    except (ValueError, RecursionError):
        manifest = None
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if type(version) is not int or version < 1:
        raise BundleError(f"{root / MANIFEST} is damaged: {_REBUILD}")
    if version > FORMAT:
        raise BundleError(
            f"{root} is in bundle format {version}, and this engine reads up to {FORMAT}:"
            " use a newer lorewright_engine"
        )
    return manifest


def _path_of(root: Path, name: str) -> Path:
    """A bundle's file names are in UTF-8, whatever the game's locale."""
    return root / os.fsdecode(name.encode())


def _verify(root: Path, name: str, expected: str) -> None:
    path = _path_of(root, name)
    if not path.resolve().is_relative_to(root.resolve()):
        raise BundleError(f"{root / MANIFEST} names {name!r}, which is outside the bundle")
    try:
        actual = hash_file(path)
    except OSError as error:
        raise BundleError(f"cannot read {path} ({error.strerror}): {_REBUILD}") from None
    if actual != expected:
        raise BundleError(f"{path} fails its hash, so it has changed since the build: {_REBUILD}")
