"""The files that asset references name."""

import fnmatch
import re

from lorewright.project import files
from lorewright.project.files import Entry, FileTree
from lorewright.project.targets import Target


class Assets:
    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._found: dict[tuple[Target, str], list[str]] = {}

    def files_named(self, target: Target, name: str) -> list[str]:
        """The files of the first path that has any. More than one is a fault."""
        if (target, name) not in self._found:
            found = (self._matches(glob, name) for glob in target.assets)
            self._found[target, name] = next(filter(None, found), [])
        return self._found[target, name]

    def hidden_part(self, target: Target, name: str) -> str | None:
        """The hidden file or folder that keeps this name from a file which is there."""
        found = ((file, glob) for glob in target.assets for file in self._reached(glob, name))
        return next(filter(None, (self._tree.hidden_part(*each) for each in found)), None)

    def _matches(self, glob: str, name: str) -> list[str]:
        # A hidden file may hold a CI job's secrets, and an asset is copied into the bundle.
        return [f for f in self._reached(glob, name) if not self._tree.hidden_part(f, glob)]

    def _reached(self, glob: str, name: str) -> list[str]:
        if not files.is_wild(glob):
            path = files.inside(glob.replace("{}", name))
            matches = [path] if path else []
        else:
            path = files.inside(glob.replace("{}", files.escape(name)))
            matches = self._tree.glob(path) if path else []
        return [match for match in matches if self._tree.entry(match) is Entry.FILE]

    def in_other_case(self, target: Target, name: str) -> str | None:
        """The file that Windows and macOS would find for this name, and Linux would not."""
        paths = (files.inside(glob.replace("{}", files.escape(name))) for glob in target.assets)
        found = (file for path in paths if path for file in self._tree.in_other_case(path))
        return next(found, None)

    def leaves_project(self, target: Target, name: str) -> bool:
        path = files.inside(target.assets[-1].replace("{}", name))
        return path is None or self._tree.entry(path) is Entry.LINK_TO_OUTSIDE

    def names(self, target: Target) -> list[str]:
        """Every name that would find a file."""
        found = []
        for glob in target.assets:
            before, _, after = glob.partition("{}")
            head = fnmatch.translate(before.replace("**/", "*")).removesuffix(r"\Z")
            tail = fnmatch.translate(after.replace("{}", "*"))
            middle = "(?<![^/])([^/]+)" if before.endswith("**/") else "(.+)"
            pattern = re.compile(head.removesuffix(r"\z") + middle + tail)
            paths = self._tree.glob(files.join(files.fixed_folder(before), "**"))
            found += [match[1] for path in paths if (match := pattern.match(path))]
        return found
