"""The project's pictures and sounds, as the site publishes them."""

import base64
import re
from pathlib import Path, PurePosixPath

from lorewright.project.files import is_in_project
from lorewright_site.addresses import digest, slug
from lorewright_site.page import STATIC

PICTURES = {".svg", ".png", ".webp", ".jpg", ".jpeg", ".gif", ".avif"}
SOUNDS = {".ogg", ".mp3", ".wav", ".flac", ".opus", ".m4a"}

_ROOT = re.compile(rb"<svg\b[^<>]{0,4000}>")
_NUMBER = rb"(\d{1,9}(?:\.\d{1,20})?)"
_VIEW_BOX = re.compile(
    rb"""viewBox\s*=\s*["']\s*(?:[-\d.]+[\s,]+){2}%b[\s,]+%b""" % ((_NUMBER,) * 2)
)


class Media:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._published: dict[str, str] = {}
        self.files: dict[str, bytes] = {}

    def publish(self, file: str) -> str | None:
        """Where a project's file is in the site. None for a sort that a browser might run."""
        name = PurePosixPath(file)
        suffix = name.suffix.lower()
        if suffix not in PICTURES | SOUNDS:
            return None
        if file not in self._published:
            if (data := self._read(file)) is None:
                return None
            published = f"{STATIC}/media/{slug(name.stem) or 'file'}-{digest(data)}{suffix}"
            self.files[published] = _sealed(data) if suffix == ".svg" else data
            self._published[file] = published
        return self._published[file]

    def _read(self, file: str) -> bytes | None:
        """A guide may name anything, even what is no name for a file."""
        try:
            path = (self._root / file).resolve()
            is_there = is_in_project(self._root, path) and path.is_file()
        except (OSError, ValueError, RuntimeError):
            return None
        return path.read_bytes() if is_there else None

    def drawn(self, name: str, svg: str) -> str:
        """Publishes a picture that the site itself has made."""
        self.files[f"{STATIC}/media/{name}.svg"] = svg.encode()
        return f"{STATIC}/media/{name}.svg"


def is_picture(file: str) -> bool:
    return PurePosixPath(file).suffix.lower() in PICTURES


def _sealed(svg: bytes) -> bytes:
    """An SVG that holds the author's as an image.

    A browser runs no script in an image and fetches nothing for it, so this is safe even when it
    is opened by its own address, and no list of dangerous elements has to be kept.
    """
    width, height = _size(svg)
    box = f'width="{width}" height="{height}" preserveAspectRatio="none"'
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {box}>'
        f'<image {box} href="{source}"/></svg>\n'
    ).encode()


def _size(svg: bytes) -> tuple[str, str]:
    root = found[0] if (found := _ROOT.search(svg)) else b""
    if box := _VIEW_BOX.search(root):
        return box[1].decode(), box[2].decode()
    width, height = (
        re.search(rb"""\s%b\s*=\s*["']%b(?:px)?["']""" % (name, _NUMBER), root)
        for name in (b"width", b"height")
    )
    return (width[1].decode(), height[1].decode()) if width and height else ("300", "150")
