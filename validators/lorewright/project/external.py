"""The bundles that `external` names: a base game whose ids a mod may use."""

import json
from pathlib import Path

from lorewright import limits
from lorewright.project import files
from lorewright.project.files import Entry, FileTree
from lorewright.project.settings import Setting
from lorewright.reading.plain import are_plain
from lorewright.values import Value
from lorewright.wording import quote
from lorewright_engine.bundle import FORMAT, MANIFEST, hash_file

_REBUILD = "copy it again from the base game's `lorewright build`"


class External:
    """Only the manifest is read at first. Most references need no more than its ids."""

    def __init__(self, tree: FileTree, setting: Setting) -> None:
        self.setting = setting
        self._tree = tree
        folder = files.inside(setting.value)
        if folder is None:
            hint = "copy the bundle into the project: its `assets` folder may be left out"
            raise setting.error(f"{quote(setting.value)} leads outside the project folder", hint)
        self.folder = folder.removesuffix(f"/{MANIFEST}")
        manifest = self._json(MANIFEST)
        version = manifest.get("format") if isinstance(manifest, dict) else None
        if type(version) is int and version > FORMAT:
            message = f"this bundle is in format {version}, which needs a newer lorewright"
            raise setting.error(message)
        if type(version) is not int or not _is_manifest(manifest):
            raise self._damaged(MANIFEST)
        # For each kind its ids, or None if it has none.
        self.ids: dict[str, list[str] | None] = manifest["kinds"]
        self.assets: dict[str, dict[str, str]] = manifest["assets"]
        self._hashes = manifest["files"]
        self._records: dict[str, dict[str, Value]] = {}

    def records(self, kind: str) -> dict[str, Value]:
        """By id or, in a kind with none, by position. Raises ProjectError."""
        if kind not in self._records:
            name = f"kinds/{kind}.json"
            body = self._json(name)
            if hash_file(self._path(name)) != self._hashes.get(name):
                message = f"{quote(files.join(self.folder, name))} has changed since it was built"
                raise self.setting.error(message, f"{_REBUILD}, and keep its line endings")
            if isinstance(body, list):
                body = {str(position): value for position, value in enumerate(body)}
            if not isinstance(body, dict) or not are_plain(list(body.values())):
                raise self._damaged(name)
            self._records[kind] = body
        return self._records[kind]

    def _path(self, name: str) -> Path:
        path = files.join(self.folder, name)
        entry = self._tree.entry(path)
        if entry is Entry.LINK_TO_OUTSIDE:
            raise self.setting.error(f"{quote(path)} is a link that leads outside the project")
        if entry is not Entry.FILE or not (self._tree.root / path).is_file():
            message = f"this is not a whole bundle: there is no {quote(path)}"
            raise self.setting.error(message, "name the folder that `lorewright build` wrote")
        return self._tree.root / path

    def _json(self, name: str) -> Value:
        path = self._path(name)
        if path.stat().st_size > limits.EXTERNAL_BYTES:
            message = f"its {quote(name)} is over the limit of {limits.EXTERNAL_BYTES >> 20} MiB"
            raise self.setting.error(message, rule="limit")
        try:
            return json.loads(path.read_bytes())
        except (ValueError, RecursionError):
            raise self._damaged(name) from None
        except MemoryError:
            message = f"its {quote(name)} holds more than there is memory for"
            raise self.setting.error(message, rule="limit") from None

    def _damaged(self, name: str) -> Exception:
        return self.setting.error(f"{quote(files.join(self.folder, name))} is damaged", _REBUILD)


def _is_manifest(manifest: dict[str, Value]) -> bool:
    if not all(isinstance(manifest.get(part), dict) for part in ("kinds", "assets", "files")):
        return False
    return all(isinstance(group, dict) for group in manifest["assets"].values()) and all(
        files.KIND_NAME.fullmatch(kind)
        and (ids is None or (isinstance(ids, list) and all(type(each) is str for each in ids)))
        for kind, ids in manifest["kinds"].items()
    )
