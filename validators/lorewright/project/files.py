"""The files of a project, by glob. Case always matters, and nothing leaves the folder."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterator
from enum import Enum
from functools import cache
from pathlib import Path

from lorewright import limits, unsaved

PROJECT_FILE = "lorewright.yaml"
OUTPUT_FOLDER = "build"
# In each folder that `site build` writes.
SITE_MARKER = ".lorewright-site.json"
# There while several files are being changed, and after that if the change was killed.
JOURNAL_FILE = ".lorewright-journal.json"
WITNESS_FOLDER = "witnesses"
# A kind's name is also the name of a file in the bundle.
KIND_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,99}")

_WILDCARD = re.compile(r"[*?\[]")
_BRACES = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
# Hidden files, and what editors and spreadsheets leave beside an open file.
_NEVER_WILD = re.compile(r"[.#]|~\$|.*~$|node_modules$|__pycache__$")
# As Windows and macOS would take it too.
_GITS_OWN = re.compile(r"(?:\.git|git~1)[. ]*$", re.IGNORECASE)


class Entry(Enum):
    FILE = 1
    FOLDER = 2
    LINKED_FOLDER = 3
    LINK_TO_OUTSIDE = 4


_FOLDERS = (Entry.FOLDER, Entry.LINKED_FOLDER)


def inside(path: str) -> str | None:
    """A relative path in its plainest form, or None if it leaves the folder."""
    plain = posixpath.normpath(path.replace("\\", "/"))
    leaves = plain.startswith("/") or plain.split("/")[0] == ".." or re.match(r"[A-Za-z]:", plain)
    return None if leaves else plain


def is_in_project(root: Path, real: Path) -> bool:
    """Both have their links resolved. Git's folder is no part of a project: it holds tokens."""
    return real.is_relative_to(root) and not any(
        map(_GITS_OWN.match, real.parts[len(root.parts) :])
    )


def join(folder: str, name: str) -> str:
    return name if folder in ("", ".") else f"{folder}/{name}"


def escape(text: str) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", text)


def alternatives(pattern: str) -> list[str]:
    """`*.{yaml,yml}` as two globs. Raises ValueError past the limit."""
    if len(pattern) > limits.GLOB_CHARACTERS:
        raise ValueError(f"it has more than {limits.GLOB_CHARACTERS:,} characters")
    done, pending = [], [pattern]
    while pending:
        pattern = pending.pop()
        if found := _BRACES.search(pattern):
            before, after = pattern[: found.start()], pattern[found.end() :]
            pending += [before + choice + after for choice in reversed(found[1].split(","))]
        else:
            done.append(pattern)
        if len(done) + len(pending) > limits.GLOB_ALTERNATIVES:
            raise ValueError(f"its braces make more than {limits.GLOB_ALTERNATIVES} globs")
    return done


def is_wild(pattern: str) -> bool:
    return bool(_WILDCARD.search(pattern))


def fixed_folder(pattern: str) -> str:
    """The folder that holds whatever a glob can match."""
    return _WILDCARD.split(pattern)[0].rpartition("/")[0]


class FileTree:
    """Each folder is listed once, however many globs and asset paths pass through it."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._listings: dict[str, dict[str, Entry]] = {}
        self._below: dict[str, list[str]] = {}
        self._folded: dict[str, dict[str, list[str]]] = {}
        # Folders that could not be listed, with the reason.
        self.unlisted: dict[str, str] = {}

    @property
    def listed(self) -> list[str]:
        return list(self._listings)

    def has_changed(self) -> bool:
        """Whether a folder that was listed would now be listed otherwise."""
        now = FileTree(self.root)
        is_same = all(now._listing(name) == was for name, was in list(self._listings.items()))
        return not is_same or now.unlisted != self.unlisted

    def glob(self, pattern: str) -> list[str]:
        """Files in name order. A link to the outside counts as one, so that it is reported."""
        *above, last = pattern.split("/")
        if last == "**":
            above, last = [*above, last], "*"
        found: set[str] = set()
        # As a set, a folder is looked at once however many ways a `**` has of reaching it.
        folders = {""}
        for part in above:
            if part == "**":
                folders = {below for folder in folders for below in self._folders(folder)}
                outside = [path for folder in folders for path in self._links_out(folder)]
            else:
                entries = list(self._entries(folders, part))
                folders = {path for path, entry in entries if entry in _FOLDERS}
                outside = [path for path, entry in entries if entry is Entry.LINK_TO_OUTSIDE]
            # What a link to an outside folder holds is unknown, so it might match.
            found.update(path for path in outside if (self.root / path).is_dir())
        found.update(path for path, entry in self._entries(folders, last) if entry not in _FOLDERS)
        return sorted(found)

    def entry(self, name: str) -> Entry | None:
        found: Entry | None = Entry.FOLDER
        folder = ""
        for part in name.split("/"):
            if found not in (Entry.FOLDER, Entry.LINKED_FOLDER):
                return found if found is Entry.LINK_TO_OUTSIDE else None
            found = self._listing(folder).get(part)
            folder = join(folder, part)
        return found

    def in_other_case(self, pattern: str) -> list[str]:
        """The files that a glob would match on a system that ignores letter case."""
        found = [""]
        for part in pattern.split("/"):
            if part == "**":
                found = list({below for folder in found for below in self._folders(folder)})
                continue
            found = [
                join(folder, name)
                for folder in found
                if not folder or self.entry(folder) in (Entry.FOLDER, Entry.LINKED_FOLDER)
                for name in self._names_in_any_case(folder, part.casefold())
            ]
        return sorted(name for name in found if self.entry(name) is Entry.FILE)

    def _names_in_any_case(self, folder: str, part: str) -> list[str]:
        if folder not in self._folded:
            self._folded[folder] = {}
            for name in self._listing(folder):
                self._folded[folder].setdefault(name.casefold(), []).append(name)
        names = self._folded[folder]
        matches = filter(_matcher(part).match, names) if is_wild(part) else [part]
        return [name for folded in matches for name in names.get(folded, ())]

    def _entries(self, folders: set[str], part: str) -> Iterator[tuple[str, Entry]]:
        for folder in folders:
            if is_wild(part):
                matches = _matcher(part).match
                for name, entry in self._wild_listing(folder):
                    if matches(name):
                        yield join(folder, name), entry
            elif named := self._listing(folder).get(part):
                yield join(folder, part), named

    def _links_out(self, folder: str) -> list[str]:
        listing = self._wild_listing(folder)
        return [join(folder, name) for name, entry in listing if entry is Entry.LINK_TO_OUTSIDE]

    def _folders(self, top: str) -> list[str]:
        """Each real folder once. Links come last, so a folder goes by its own name if it can."""
        if top not in self._below:
            found: dict[str, str] = {}
            pending = [top]
            linked: list[str] = []
            while pending or linked:
                folder = (pending or linked).pop()
                if found.setdefault(os.path.realpath(self.root / folder), folder) == folder:
                    for name, entry in sorted(self._wild_listing(folder)):
                        if entry in (Entry.FOLDER, Entry.LINKED_FOLDER):
                            queue = pending if entry is Entry.FOLDER else linked
                            queue.append(join(folder, name))
            self._below[top] = list(found.values())
        return self._below[top]

    def _wild_listing(self, folder: str) -> Iterator[tuple[str, Entry]]:
        for name, entry in self._listing(folder).items():
            if not _NEVER_WILD.match(name) and (
                entry is Entry.FILE or not self._is_foreign(join(folder, name), entry)
            ):
                yield name, entry

    def _is_foreign(self, folder: str, entry: Entry) -> bool:
        """Output, a virtual environment or another project: none holds this one's content."""
        if folder == OUTPUT_FOLDER or entry is Entry.LINK_TO_OUTSIDE:
            return folder == OUTPUT_FOLDER
        names = self._listing(folder)
        is_bundle = "manifest.json" in names and "kinds" in names
        return is_bundle or any(name in names for name in (PROJECT_FILE, SITE_MARKER, "pyvenv.cfg"))

    def _listing(self, folder: str) -> dict[str, Entry]:
        if folder not in self._listings:
            listing: dict[str, Entry] = {}
            try:
                with os.scandir(self.root / folder) as entries:
                    listing.update((entry.name, self._classify(entry)) for entry in entries)
            except OSError as error:
                self.unlisted[folder] = error.strerror or "unknown cause"
            for name, is_file in unsaved.entries_in(self.root / folder):
                self.unlisted.pop(folder, None)
                if is_file is None:
                    listing.pop(name, None)
                else:
                    listing.setdefault(name, Entry.FILE if is_file else Entry.FOLDER)
            # Only once it is whole, since an editor's request may look while a check runs.
            self._listings[folder] = listing
        return self._listings[folder]

    def _classify(self, entry: os.DirEntry[str]) -> Entry:
        if not entry.is_symlink() and entry.name != ".git":
            return Entry.FOLDER if entry.is_dir() else Entry.FILE
        target = Path(os.path.realpath(entry.path))
        if not is_in_project(self.root, target):
            return Entry.LINK_TO_OUTSIDE
        return Entry.LINKED_FOLDER if target.is_dir() else Entry.FILE


@cache
def _matcher(part: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(part))
