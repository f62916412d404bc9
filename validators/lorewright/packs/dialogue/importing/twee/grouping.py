"""Tells which files make up which story."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from lorewright.packs.dialogue.importing.twee.code import named_in
from lorewright.packs.dialogue.importing.twee.passages import File

_ByFolder = dict[PurePosixPath, list[File]]


def group(files: Sequence[File]) -> list[list[File]]:
    """Each story's files, in the order given."""
    heads = _heads(files)
    if len(heads) < 2:
        return [list(files)] if files else []
    below, are_heads = _by_folder(heads), set(heads)
    wanted = _wanted(heads, {passage.name for file in files for passage in file.passages})
    beside: _ByFolder = {}
    for head in heads:
        beside.setdefault(_folders(head)[0], []).append(head)
    stories: dict[File | PurePosixPath, list[File]] = defaultdict(list)
    for file in files:
        stories[file if file in are_heads else _owner(file, below, beside, wanted)].append(file)
    return list(stories.values())


def _heads(files: Sequence[File]) -> list[File]:
    """One file for each story."""
    heads = [file for file in files if file.has("StoryData")]
    untitled = _by_folder([file for file in heads if not file.has("StoryTitle")])
    titled: set[File] = set()
    for file in files:
        if file.has("StoryTitle") and not file.has("StoryData"):
            # A project may keep its title and its data in separate files.
            near = (head for folder in _folders(file) for head in untitled.get(folder, ()))
            if partner := next((head for head in near if head not in titled), None):
                titled.add(partner)
            else:
                heads.append(file)
    return heads or [file for file in files if file.has("Start")]


def _folders(file: File) -> Sequence[PurePosixPath]:
    return PurePosixPath(file.source.name).parents


def _by_folder(files: Sequence[File]) -> _ByFolder:
    below: _ByFolder = {}
    for file in files:
        for folder in _folders(file):
            below.setdefault(folder, []).append(file)
    return below


def _wanted(heads: Sequence[File], names: set[str]) -> dict[str, list[File]]:
    """The heads that name each passage and do not have it."""
    wanted: dict[str, list[File]] = {}
    for head in heads:
        own = {passage.name for passage in head.passages}
        for name in set(named_in(head.source.text, names)) - own:
            wanted.setdefault(name, []).append(head)
    return wanted


def _owner(
    file: File, below: _ByFolder, beside: _ByFolder, wanted: dict[str, list[File]]
) -> File | PurePosixPath:
    """The nearest head or, where none has a claim, the folder that makes a story of its own."""
    folders = _folders(file)
    height = next(n for n, folder in enumerate(folders) if folder in below)
    nearest = folders[height]
    asking = {head for passage in file.passages for head in wanted.get(passage.name, ())}
    for claimants in (
        below[nearest],
        [head for head in asking if nearest in _folders(head)],
        beside.get(nearest, []),
    ):
        if len(claimants) == 1:
            return claimants[0]
    return folders[max(height - 1, 0)]
