"""Finds the game's files in a folder: by their usual names or, failing that, by what they hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from lorewright.api import (
    Fault,
    FileTree,
    RefusalError,
    Source,
    Value,
    ValuePath,
    join,
    listing,
    read_source,
)
from lorewright.packs.dialogue.importing.gaiden.fields import Log, peek

_BESIDE = ("campaign.json", "classes.json", "items.json")
_DIALOGUE_KEYS = ("Trigger", "Speakers")
_NODE_KEYS = ("Text", "Choices", "Next", "Effects")
# For a file that will not parse.
_DIALOGUE_TEXT = re.compile(r'"(?:Speakers?|Trigger|Choices)"\s*:', re.IGNORECASE)
_NODES_TEXT = re.compile(r'"Nodes"\s*:', re.IGNORECASE)


@dataclass
class Found:
    dialogues: list[Source]
    campaign: Source | None = None
    classes: Source | None = None
    items: Source | None = None
    others: list[Source] = field(default_factory=list)


def find(source: Path, log: Log) -> Found:
    """What is wrong with a file that is needed goes in the log's faults."""
    found = _in_folder(source, log) if source.is_dir() else _alone(source, log)
    for each in (*found.dialogues, found.campaign, found.classes, found.items):
        if each and each.faults:
            log.faults += each.faults
        elif each and not each.documents:
            fault = Fault(each.whole(), "this file is empty", "restore it", rule="schema")
            log.faults.append(fault)
    return found


def dialogues_at(data: Value) -> ValuePath:
    """Where a file's dialogues are: the whole of it, unless they are wrapped in `Dialogues`."""
    if isinstance(data, dict):
        return tuple(key for key in data if key.lower() == "dialogues")[:1]
    return ()


def _alone(source: Path, log: Log) -> Found:
    names = FileTree(source.parent).glob("*.[jJ][sS][oO][nN]")
    if beside := [name for name in names if name.lower() in _BESIDE and name != source.name]:
        log.notes.append(
            f"Only {source.name} was read. To read {join(beside)} too, import their folder."
        )
    return Found([read_source(source, source.name, "json")])


def _in_folder(folder: Path, log: Log) -> Found:
    names = FileTree(folder).glob("**/*.[jJ][sS][oO][nN]")
    top = folder.resolve()
    sources = [
        read_source(folder / name, name, "json")
        for name in names
        if (folder / name).resolve().is_relative_to(top)
    ]
    named = _called("dialogues.json", sources)
    dialogues = _one(named, None) if named else _distinct(_holding(_has_dialogues, sources))
    if not dialogues:
        raise RefusalError(f"{folder} has no dialogues.json, and no other JSON file of dialogues")
    if len(dialogues) > 1:
        log.notes.append(f"Dialogues were read in this order: {join(d.name for d in dialogues)}.")
    home = PurePosixPath(dialogues[0].name).parent
    campaigns = _called("campaign.json", sources) or _holding(_has_themes, sources)
    campaign, classes, items = (
        next(iter(_one(candidates, home)), None)
        for candidates in (
            campaigns,
            _called("classes.json", sources),
            _called("items.json", sources),
        )
    )
    taken = {each.name for each in (*dialogues, campaign, classes, items) if each}
    left = [each for each in sources if each.name not in taken]
    broken = [each.name for each in left if not each.readable]
    if skipped := [name for name in names if name not in taken and name not in broken]:
        log.notes.append(f"Skipped, as copies or other data: {listing(skipped)}.")
    if broken:
        log.notes.append(f"Skipped, as not readable as JSON: {listing(broken)}.")
    others = [each for each in left if not _has_dialogues(each)]
    return Found(dialogues, campaign, classes, items, others)


def _called(name: str, sources: list[Source]) -> list[Source]:
    return [each for each in sources if PurePosixPath(each.name).name.lower() == name]


def _holding(test: Callable[[Source], bool], sources: list[Source]) -> list[Source]:
    return list(filter(test, sources))


def _distinct(sources: list[Source]) -> list[Source]:
    """A build leaves copies of the data. The one nearest the top stands for them all."""
    firsts: dict[str, Source] = {}
    for each in sorted(sources, key=lambda each: each.name.count("/")):
        firsts.setdefault(repr(each.documents) if each.readable else each.name, each)
    return [each for each in sources if each in firsts.values()]


def _one(sources: list[Source], home: PurePosixPath | None) -> list[Source]:
    sources = _distinct([s for s in sources if PurePosixPath(s.name).parent == home] or sources)
    if len(sources) > 1:
        names = listing(each.name for each in sources)
        raise RefusalError(f"{names} differ: import a folder that holds only one of them")
    return sources


def _has_dialogues(source: Source) -> bool:
    if not source.documents:
        return bool(_NODES_TEXT.search(source.text) and _DIALOGUE_TEXT.search(source.text))
    data = source.documents[0]
    for key in dialogues_at(data):
        data = data[key]
    return any(map(_is_dialogue, data if isinstance(data, list) else [data]))


def _is_dialogue(data: Value) -> bool:
    nodes = peek(data, "Nodes")
    return isinstance(nodes, list) and (
        any(peek(data, key) for key in _DIALOGUE_KEYS)
        or any(peek(node, key) for node in nodes for key in _NODE_KEYS)
    )


def _has_themes(source: Source) -> bool:
    themes = peek(source.documents[0], "Themes") if source.documents else None
    return isinstance(themes, list) and any(peek(theme, "Stages") for theme in themes)
