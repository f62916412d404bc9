"""Small Yarn stories, and what the reader makes of them."""

from pathlib import Path

from lorewright.api import Source, builtin_schemas
from lorewright.packs.dialogue.importing.drafts import Draft, StoryMap, plain
from lorewright.packs.dialogue.importing.yarn import read
from lorewright.schema.checking import _installed_schema

FILE = "content/dialogues/story.yarn"
MAP = "content/story-map.yaml"
PROJECT = "version: 1\npacks: [dialogue]\ncontent: content\n"
SCHEMA = _installed_schema(builtin_schemas("dialogue") / "dialogue.schema.json")


def node(body, title="Start", headers=""):
    return f"title: {title}\n{headers}---\n{body}\n===\n"


def reading(files, **story_map):
    files = {"story.yarn": files} if isinstance(files, str) else files
    sources = [Source(name, Path(name), text=text) for name, text in files.items()]
    result = read(sources, StoryMap(**story_map))
    assert all(SCHEMA.accepts(plain(each)) for each in result.dialogues)
    return result


def dialogues(files, **story_map):
    result = reading(files, **story_map)
    assert not [fault.message for fault in result.faults if not fault.mild]
    return {each["id"]: brief(each) for each in result.dialogues}


def brief(value):
    """Each condition and effect as a few words: `+k`, `-k`, `k?`, `!k?`, `~unsupported`."""
    if isinstance(value, list):
        return [brief(each) for each in value]
    if not isinstance(value, dict):
        return value
    forms = {"SetFlag": "+{}", "ClearFlag": "-{}", "FlagSet": "{}?", "FlagNotSet": "!{}?"}
    if (kind := value.get("kind")) in forms:
        return forms[kind].format(value["id"])
    if kind == "Unsupported":
        return "!" * value.get("negated", False) + "~" + value["text"]
    if kind:
        return tuple(value.values())
    return {name: brief(child) for name, child in value.items()}


def drafts(value):
    if isinstance(value, Draft):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from drafts(child)
