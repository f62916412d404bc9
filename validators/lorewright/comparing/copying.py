"""A project as a commit holds it, copied into a scratch folder."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from lorewright import limits
from lorewright.comparing.git import LINK, SUBMODULE, Repository, TreeEntry
from lorewright.faults import RefusalError
from lorewright.project import files
from lorewright.wording import quote

# A game's repository may hold gigabytes of art and sound, of which only the names are checked.
# Past this total, the largest such files are left empty.
_MEDIA_BYTES = 64 * 2**20
_MEDIA = re.compile(
    r"\.(?:png|jpe?g|gif|webp|bmp|tga|dds|exr|hdr|tiff?|psd|xcf|kra|ogg|wav|mp3|flac|opus|bank"
    r"|mp4|webm|mov|ttf|otf|glb|fbx|obj|blend|uasset|umap|zip|pak|pdf|dll|so|a|lib|exe)$",
    re.IGNORECASE,
)
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\noid sha256:([0-9a-f]{64})\nsize \d+\n")


class Copy:
    """`root` stands for the project's folder, and `work` is that folder in the work tree."""

    def __init__(self, root: Path, work: Path) -> None:
        self.root = root
        self.work = work
        self.notes: list[str] = []
        # The id of each file that was left empty.
        self._left_empty: dict[str, str] = {}
        self._links: dict[str, str] = {}
        self._media_bytes = 0

    def add_commit(self, repository: Repository, commit: str, folder: str, into: str = "") -> None:
        """What the commit holds under a folder, whose name is empty or ends in `/`."""
        entries = [
            each._replace(name=files.join(into, each.name.removeprefix(folder)))
            for each in repository.entries(commit, folder)
        ]
        for each in entries:
            parts = each.name.replace(os.sep, "/").split("/")
            if {"", ".", ".."} & set(parts) or Path(each.name).anchor:
                raise RefusalError(f"the commit {commit[:12]} has a file named {quote(each.name)}")
        blobs = [each for each in entries if each.mode != SUBMODULE]
        sizes = repository.sizes(commit, [each.object for each in blobs])
        wanted = []
        for size, each in sorted(zip(sizes, blobs, strict=True)):
            if each.mode == LINK or self._has_room(each.name, size):
                wanted.append(each)
            else:
                self._left_empty[each.name] = each.object
                self._place(each.name).touch()
        for each, data in zip(wanted, repository.contents([e.object for e in wanted]), strict=True):
            if each.mode == LINK:
                self._links[each.name] = os.fsdecode(data)
            else:
                self._write(repository, each.name, data)
        for each in entries:
            if each.mode == SUBMODULE:
                self._add_submodule(each)

    def add_ignored(self, repository: Repository, names: Iterable[str]) -> int:
        """No commit has what git ignores, such as generated data, so the work tree's stands in."""
        absent = [name for name in names if not os.path.lexists(self.root / name)]
        folder = "/".join(self.work.relative_to(repository.top).parts)
        ignored = repository.ignored(folder) if absent else set()
        added = 0
        for name in absent if ignored else ():
            path = PurePosixPath(folder, name)
            is_ignored = any(str(each) in ignored for each in (path, *path.parents))
            if is_ignored and (source := self._in_work_tree(name)):
                with suppress(OSError):
                    shutil.copyfile(source, self._place(name))
                    added += 1
        return added

    def add_links(self) -> None:
        """Comes last, so that nothing is ever written through one."""
        places = {name: self._place(name) for name in self._links}
        for name, target in self._links.items():
            if Path(target).is_relative_to(self.work):
                target = str(self.root / Path(target).relative_to(self.work))
            # A system without links, or a name that is taken, leaves the file out.
            with suppress(OSError, ValueError):
                places[name].symlink_to(target)

    def is_unchanged(self, name: str) -> bool:
        """Whether the work tree has the same file, whatever its line endings."""
        before, after = (self.root / name).resolve(), self._in_work_tree(name)
        if after is None or not before.is_relative_to(self.root) or not before.is_file():
            return False
        if known := self._left_empty.get(before.relative_to(self.root).as_posix()):
            return _blob_id(after, "sha1" if len(known) == 40 else "sha256") == known
        return is_same_text(before.read_bytes(), after.read_bytes())

    def _in_work_tree(self, name: str) -> Path | None:
        path = Path(os.path.realpath(self.work / name))
        return path if path.is_relative_to(self.work) and path.is_file() else None

    def _has_room(self, name: str, size: int) -> bool:
        if not _MEDIA.search(name):
            return size <= limits.EXTERNAL_BYTES
        self._media_bytes += size
        return self._media_bytes <= _MEDIA_BYTES

    def _place(self, name: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _write(self, repository: Repository, name: str, data: bytes) -> None:
        pointer = _LFS_POINTER.fullmatch(data)
        stored = self._large_file(repository, name, pointer[1].decode()) if pointer else None
        if stored is None:
            self._place(name).write_bytes(data)
        elif self._has_room(name, stored.stat().st_size):
            shutil.copyfile(stored, self._place(name))
        else:
            self._place(name).touch()
            self._left_empty[name] = _blob_id(stored)

    def _large_file(self, repository: Repository, name: str, digest: str) -> Path | None:
        """What a pointer of Git LFS stands for, if it is at hand."""
        if current := self._in_work_tree(name):
            with current.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() == digest:
                    return current
        stored = repository.storage / "lfs" / "objects" / digest[:2] / digest[2:4] / digest
        return stored if stored.is_file() else None

    def _add_submodule(self, entry: TreeEntry) -> None:
        self._place(entry.name).mkdir(exist_ok=True)
        folder = self.work / entry.name
        if folder.resolve() != folder or not (folder / ".git").exists():
            if not folder.is_dir() or any(folder.iterdir()):
                self.notes.append(f"The base's submodule {quote(entry.name)} could not be read.")
            return
        repository = Repository(folder)
        if repository.commit_of(entry.object) is None:
            raise RefusalError(
                f"the submodule {quote(entry.name)} lacks the base's commit:"
                f" in its folder, run `git fetch origin {entry.object}`"
            )
        self.add_commit(repository, entry.object, "", entry.name)


def is_same_text(before: bytes, after: bytes) -> bool:
    return before == after or before.replace(b"\r\n", b"\n") == after.replace(b"\r\n", b"\n")


def _blob_id(path: Path, algorithm: str = "sha1") -> str:
    digest = hashlib.new(algorithm, b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest()
