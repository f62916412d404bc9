"""The files of a project, by glob. Case always matters, and nothing leaves the folder."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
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
# A file, what it makes of its folder, and the folders of which one must be beside it.
_MARKERS = (
    (PROJECT_FILE, "another project", ()),
    (SITE_MARKER, "a built site", ()),
    ("manifest.json", "a bundle", ("kinds",)),
    ("pyvenv.cfg", "a virtual environment", ("bin", "Scripts", "lib", "Lib")),
)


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


def is_set_apart(root: Path, real: Path) -> bool:
    """Whether it is hidden, installed or built, or lies in what is. Its links are resolved."""
    name = real.relative_to(root)
    return (
        name.parts[:1] == (OUTPUT_FOLDER,)
        or any(_NEVER_WILD.match(part) or part == "site-packages" for part in name.parts)
        or any(os.path.lexists(root / each / "pyvenv.cfg") for each in name.parents[:-1])
    )


def covers(pattern: str, folder: str) -> bool:
    """Whether a glob names this folder, one above it, or all that it holds."""
    names = folder.split("/")
    depths = {0}
    for part in pattern.removesuffix("/*").split("/"):
        if part == "**":
            depths = set(range(min(depths), len(names) + 1))
        else:
            depths = {n + 1 for n in depths if n < len(names) and _matcher(part).match(names[n])}
        if not depths:
            return False
    return True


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
        # Folders that a wildcard met and passed over, with what each was taken for.
        self.foreign: dict[str, str] = {}
        self._empty: dict[tuple[str, str], bool] = {}
        self._has_links = False

    @property
    def listed(self) -> list[str]:
        return list(self._listings)

    def has_changed(self) -> bool:
        """Whether a folder that was listed would now be listed otherwise."""
        now = FileTree(self.root)
        is_same = all(now._listing(name) == was for name, was in list(self._listings.items()))
        is_same &= all(now._is_empty(*file) == was for file, was in list(self._empty.items()))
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

    def hidden_part(self, name: str, spelt: str) -> str | None:
        """A hidden file or folder that a name leads to, links and all, and `spelt` leaves out."""
        parts = name.split("/")
        if self.entry(name) is not Entry.FILE or self._has_links:
            with suppress(OSError, ValueError):
                parts += Path(os.path.realpath(self.root / name)).relative_to(self.root).parts
        hidden = (part for part in parts if part.startswith(".") and part not in (".", ".."))
        return next((part for part in hidden if part not in spelt.split("/")), None)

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
            # Each with its real path, where that is known without asking the system.
            pending: list[tuple[str, str | None]] = [(top, None)]
            linked: list[tuple[str, str | None]] = []
            while pending or linked:
                folder, real = (pending or linked).pop()
                if real is None or os.name == "nt":  # A junction looks like any folder.
                    real = os.path.realpath(self.root / folder)
                if found.setdefault(real, folder) == folder:
                    for name, entry in sorted(self._wild_listing(folder)):
                        if entry is Entry.FOLDER:
                            pending.append((join(folder, name), f"{real}/{name}"))
                        elif entry is Entry.LINKED_FOLDER:
                            linked.append((join(folder, name), None))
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
        for marker, sort, beside in _MARKERS:
            if marker not in names or names[marker] in _FOLDERS or self._is_empty(folder, marker):
                continue
            if not beside or any(names.get(name) in _FOLDERS for name in beside):
                self.foreign[folder] = f"{sort}, by its `{marker}`"
                return True
        return False

    def _is_empty(self, folder: str, name: str) -> bool:
        if (folder, name) not in self._empty:
            try:
                self._empty[folder, name] = not (self.root / folder / name).lstat().st_size
            except OSError:
                self._empty[folder, name] = False
        return self._empty[folder, name]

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
        self._has_links = True
        return Entry.LINKED_FOLDER if target.is_dir() else Entry.FILE


@cache
def _matcher(part: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(part))
