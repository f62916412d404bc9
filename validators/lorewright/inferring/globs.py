"""Short globs for sets of files, such that a new file beside them is taken too."""

import posixpath
import re
from collections.abc import Collection, Iterator

from lorewright.inferring.survey import extension
from lorewright.project.files import FileTree, escape, join
from lorewright.values import shared_start

_LAST_PART = re.compile(r"(.*[/_.-]|)([^\W_]+)")
_MOST_IN_BRACES = 25


def literal(name: str) -> str:
    """A glob for this very name. Braces cannot be escaped, so `?` stands for them."""
    return escape(name).replace("{", "?")


def cover(
    tree: FileTree, names: Collection[str], spare: Collection[str], may_exclude: bool = True
) -> tuple[list[str], list[str]]:
    """Globs for the names, and files to exclude from them. They may also match the spare."""
    globs: list[str] = []
    excluded: list[str] = []
    by_ending: dict[str, set[str]] = {}
    for name in names:
        by_ending.setdefault(extension(name), set()).add(name)
    for ending, wanted in sorted(by_ending.items()):
        for glob, extra in _cover(
            tree, wanted, f".{literal(ending)}" if ending else "", spare, may_exclude
        ):
            globs.append(glob)
            excluded += map(literal, extra)
    return globs, excluded


def _cover(
    tree: FileTree, wanted: set[str], ending: str, spare: Collection[str], may_exclude: bool
) -> Iterator[tuple[str, list[str]]]:
    if len(wanted) == 1:
        yield literal(min(wanted)), []
        return
    top = posixpath.commonpath([posixpath.dirname(name) for name in wanted])
    extras = {
        glob: [name for name in tree.glob(glob) if name not in wanted and name not in spare]
        for glob in _candidates(top, wanted, ending)
    }
    best = min(extras, key=lambda glob: len(extras[glob]))
    if len(extras[best]) <= min(5, len(wanted) // 3) * may_exclude:
        yield best, extras[best]
        return
    below: dict[str, set[str]] = {}
    for name in sorted(wanted):
        inner, slash, _ = name.removeprefix(top).lstrip("/").partition("/")
        below.setdefault(inner if slash else "", set()).add(name)
    if list(below) == [""]:
        if may_exclude and len(extras[best]) < len(wanted):
            yield best, extras[best]
        else:
            yield from ((glob, []) for glob in _with_braces(sorted(wanted), ending))
        return
    for members in below.values():
        yield from _cover(tree, members, ending, spare, may_exclude)


def _with_braces(names: list[str], ending: str) -> Iterator[str]:
    """`intro_de.yaml` and `intro_fr.yaml` as `intro_{de,fr}.yaml`."""
    by_start: dict[str, list[str]] = {}
    for name in names:
        parts = _LAST_PART.fullmatch(literal(name).removesuffix(ending))
        start, last = parts.groups() if parts else (literal(name).removesuffix(ending), "")
        by_start.setdefault(start, []).append(last)
    for start, lasts in by_start.items():
        for first in range(0, len(lasts), _MOST_IN_BRACES):
            some = lasts[first : first + _MOST_IN_BRACES]
            yield start + (some[0] if len(some) == 1 else f"{{{','.join(some)}}}") + ending


def _candidates(top: str, wanted: set[str], ending: str) -> Iterator[str]:
    depths = {name.count("/") - top.count("/") - bool(top) for name in wanted}
    bases = sorted({posixpath.basename(name) for name in wanted})
    folder = literal(top)
    if len(bases) == 1 and len(depths) == 1:
        folder = join(folder, "/".join("*" * depths.pop()))
    elif depths != {0}:
        folder = join(folder, "**")
    if len(bases) == 1:
        yield join(folder, literal(bases[0]))
        return
    yield join(folder, f"*{ending}")
    start = bases[0][: shared_start(bases)]
    reversed_rests = [base.removeprefix(start)[::-1] for base in bases]
    end = reversed_rests[0][: shared_start(reversed_rests)][::-1]
    yield join(folder, f"{literal(start)}*{literal(end)}")
