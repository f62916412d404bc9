"""Small Twee stories, and what the reader makes of them."""

from pathlib import Path

from lorewright.content import Content
from lorewright.packs.dialogue.importing.drafts import StoryMap, plain
from lorewright.packs.dialogue.importing.twee import read
from lorewright.pipeline.discover import discover
from lorewright.pipeline.expand import expand
from lorewright.pipeline.read import read as read_files
from lorewright.pipeline.shape import shape
from lorewright.project.loading import load_project
from lorewright.reading.source import Source

PROJECT = "version: 1\ncontent: content\npacks: [dialogue]\n"
STORY = "content/dialogues/story.twee"
UNSUPPORTED = "unsupported-construct"
HARLOWE = "Harlowe"
SUGARCUBE = "SugarCube"


def reading(files, **story_map):
    sources = [Source(name, Path("/tales", name), "twee", text) for name, text in files.items()]
    return read(sources, StoryMap(**story_map))


def twee(format, start, *others):
    """A story whose `Start` may link to `A` and `B`, unless they are among the others."""
    text = "\n".join([f":: Start\n{start}", *others])
    text += "".join(f"\n:: {name}\n{name}." for name in "AB" if f":: {name}\n" not in text)
    return f'{text}\n:: StoryData\n{{"format": "{format}"}}\n'


def dialogue(format, start, *others, **story_map):
    made = reading({"story.twee": twee(format, start, *others)}, **story_map)
    assert [fault.message for fault in made.faults] == []
    return plain(made.dialogues[0])


def brief(value):
    """Conditions and effects in a few characters: `k`, `!k`, `+k`, `-k` and `?unsupported`."""
    if isinstance(value, list):
        return [brief(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "Unsupported":
        ways = [*value.get("links", ()), *filter(None, [value.get("leads")])]
        return f"{'!' * value.get('negated', False)}?{value['text']}" + "".join(
            f" > {way}" for way in ways
        )
    if "kind" in value:
        signs = {"FlagSet": "", "FlagNotSet": "!", "SetFlag": "+", "ClearFlag": "-"}
        rest = " ".join(str(each) for name, each in value.items() if name != "kind")
        return signs.get(value["kind"], f"{value['kind']} ") + rest
    return {name: brief(each) for name, each in value.items() if name != "lineId"}


def start_steps(format, start, *others, **story_map):
    script = brief(dialogue(format, start, *others, **story_map)["script"])
    steps = script[: next(n for n, step in enumerate(script) if n and "id" in step)]
    del steps[0]["id"]
    return steps


def choices(*arguments, **story_map):
    return start_steps(*arguments, **story_map)[-1].get("choices")


def go(label, target, *conditions, effects=()):
    lists = {"conditions": list(conditions), "effects": list(effects)}
    return {"label": label, **{name: each for name, each in lists.items() if each}, "next": target}


def errors(project):
    found = project.check()
    return [(d.rule, d.location.line) for d in found if d.severity == "error"]


def records(root):
    """The dialogues as nodes, which must fit the schema. No rule runs, so it is quick."""
    project = load_project(root)
    content, discovery = Content(project), discover(project)
    expand(content, discovery, read_files(project, discovery))
    assert [fault.message for fault in shape(content)] == []
    return [record.value for record in content.shelves["dialogue"].records]
