"""What Yarn and Twee share: finding the files and the story map, and handing on the dialogues."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path, PurePosixPath

from lorewright.api import (
    Content,
    Fault,
    FileTree,
    Imported,
    Place,
    ProjectError,
    RefusalError,
    Source,
    Translated,
    Value,
    builtin_schemas,
    join,
    numbered,
    quote,
    read_checked,
    read_source,
    to_yaml,
)
from lorewright.packs.dialogue.importing.drafts import (
    Draft,
    Reader,
    Reading,
    StoryMap,
    place_of,
    plain,
)
from lorewright.packs.dialogue.parts import UNREADABLE


def translate(
    format: str, sources: Sequence[Source], content: Content
) -> tuple[list[Translated], list[Fault]]:
    story_map = StoryMap()
    for record in content.shelves["storyMap"].records[:1]:
        if content.fits_schema(record):
            story_map = _story_map(record.value, record.at)
    own = [each for each in sources if each.format == format]
    if len(own) < len(sources):
        # A name that this format lacks may be the other's.
        story_map = replace(story_map, at=None)
        yarn = "\n".join(each.text for each in sources if each.format == "yarn" != format)
        titles = set(re.findall(r"^title:[ \t]*(\S+)", yarn, re.MULTILINE))
        triggers = {name: each for name, each in story_map.triggers.items() if name not in titles}
        story_map = replace(story_map, triggers=triggers)
    reading = _read(format, own, story_map)
    made = [Translated(plain(each), partial(place_of, each)) for each in reading.dialogues]
    return made, reading.faults


def import_story(
    format: str, extensions: Sequence[str], source: Path, maps: Sequence[str]
) -> Imported:
    sources = _sources(format, extensions, source)
    if unread := [fault for each in sources for fault in each.faults]:
        raise ProjectError(unread)
    reading = _read(format, sources, _given_map(maps))
    if fatal := [fault for fault in reading.faults if fault.fatal]:
        raise ProjectError(fatal)
    if not reading.dialogues:
        raise RefusalError(f"nothing was written: {source} holds no story")
    by_file: dict[Source, list[Value]] = {}
    for dialogue in reading.dialogues:
        by_file.setdefault(dialogue.place.source, []).append(plain(dialogue))
    files: dict[str, str] = {}
    for file, dialogues in by_file.items():
        name = _free_name(f"dialogues/{PurePosixPath(file.name).with_suffix('')}", files)
        files[name] = "---\n".join(to_yaml(each, spaced=()) for each in dialogues)
    warnings = reading.faults + [
        fault for each in reading.dialogues for fault in _not_carried_over(each)
    ]
    return Imported(files, reading.notes, warnings=warnings)


def _read(format: str, sources: Sequence[Source], story_map: StoryMap) -> Reading:
    reader: Reader = import_module(f"{__package__}.{format}").read
    return reader(sources, story_map)


def _sources(format: str, extensions: Sequence[str], source: Path) -> list[Source]:
    if not source.is_dir():
        return [read_source(source, source.name, format)]
    names = [
        name
        for name in FileTree(source).glob("**/*")
        if name.rpartition(".")[2].lower() in extensions
        and (source / name).resolve().is_relative_to(source.resolve())
    ]
    if not names:
        raise RefusalError(f"{source} has no {join((f'.{e}' for e in extensions), 'or')} file")
    return [read_source(source / name, name, format) for name in names]


def _given_map(maps: Sequence[str]) -> StoryMap:
    if len(maps) > 1:
        raise RefusalError("give --map once")
    if not maps:
        return StoryMap()
    schema = builtin_schemas("dialogue") / "story-map.schema.json"
    source = read_checked(Path(maps[0]), schema, "a story map")
    return _story_map(source.documents[0], source.at)


def _story_map(written: Value, at: Callable[..., Place]) -> StoryMap:
    def variables(field: str) -> list[str]:
        return [name.removeprefix("$") for name in written.get(field, ())]

    return StoryMap(
        written.get("entries"),
        written.get("triggers", {}),
        written.get("speakers", {}),
        variables("setByGame"),
        variables("readByGame"),
        written.get("gold", "").removeprefix("$") or None,
        written.get("functions", {}),
        at,
    )


def _free_name(stem: str, taken: dict[str, str]) -> str:
    """Names are kept apart in case too, and none is hidden or mistaken for a schema."""
    stem = re.sub(r"(?<=/)\.|\.(?=schema$)", "_", stem)
    folded = {name.casefold() for name in taken}
    names = (f"{each}.yaml" for each in numbered(stem))
    return next(name for name in names if name.casefold() not in folded)


def _not_carried_over(dialogue: Draft) -> list[Fault]:
    faults: list[Fault] = []
    pending: list[Value] = [dialogue]
    while pending:
        value = pending.pop()
        if isinstance(value, Draft) and value.get("kind") == "Unsupported":
            message = f"{quote(value['text'])} is not supported: {value['reason']}"
            is_told = value["reason"] == UNREADABLE
            faults += [] if is_told else [Fault(value.place, message, rule="unsupported-construct")]
        elif isinstance(value, dict | list):
            pending += value.values() if isinstance(value, dict) else value
    return faults
