"""The files that a guide's ordinary Markdown links and pictures lead to."""

import posixpath
import re
from html import unescape
from urllib.parse import unquote

from lorewright.api import FileTree, did_you_mean, near

_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|/")


def missing_file(tree: FileTree, guide: str, address: str) -> str | None:
    """The path that an address names, if it is within the project and nothing is there."""
    plain = re.sub(r"\\([^\w\s]|_)", r"\1", unescape(address))
    path = unquote(re.split("[#?]", plain)[0])
    if not path or _ELSEWHERE.match(path):
        return None
    file = posixpath.normpath(posixpath.join(posixpath.dirname(guide), path))
    is_within = file.partition("/")[0] not in (".", "..")
    return file if is_within and tree.entry(file) is None else None


def hint_for(tree: FileTree, file: str) -> str:
    folder, name = posixpath.split(file)
    beside = [posixpath.basename(each) for each in tree.glob(posixpath.join(folder, "*"))]
    return did_you_mean(near(name, beside)) or "an address starts from the guide's own folder"
