"""Reads Twine stories in Twee 3. Each story becomes one dialogue.

Files are split into passages and grouped into stories. Each passage is parsed, in its story's
format, into the nodes of `syntax`. `flow` copies includes in, `variables` decides which variables
are flags, `steps` writes each passage, and `dialogue` puts them together.
"""

from collections.abc import Collection, Iterator, Sequence

from lorewright.api import Fault, Names, Source, ValuePath, did_you_mean, numbered, quote
from lorewright.packs.dialogue.importing.drafts import Reading, StoryMap
from lorewright.packs.dialogue.importing.twee.dialogue import StoryDialogue
from lorewright.packs.dialogue.importing.twee.grouping import group
from lorewright.packs.dialogue.importing.twee.passages import split
from lorewright.packs.dialogue.importing.twee.story import Story


def read(sources: Sequence[Source], story_map: StoryMap) -> Reading:
    reading = Reading()
    files = [split(source, reading.faults) for source in sources]
    stories = [Story(own, reading.faults) for own in group([f for f in files if f.passages])]
    for story in (each for each in stories if not each.told):
        message, hint = "this story has no passage to play", "add one, such as `:: Start`"
        reading.faults.append(Fault(story.place, message, hint, rule="story-syntax", mild=True))
    stories = [story for story in stories if story.told]
    names: set[str] = set()
    variables: set[str] = set()
    for story in stories:
        names.add(name := next(each for each in numbered(story.slug()) if each not in names))
        prefix = f"{name}/" if len(stories) > 1 else ""
        dialogue = StoryDialogue(story, name, prefix, story_map, reading)
        reading.dialogues.append(dialogue.write())
        variables.update(each[1:] for each in dialogue.variables.known if each.startswith("$"))
    if len(stories) > 1:
        reading.notes.append(
            f"There are {len(stories)} stories, so each flag starts with its dialogue's id."
        )
    reading.faults += _map_faults(story_map, stories, reading, variables)
    return reading


def _map_faults(
    story_map: StoryMap, stories: Sequence[Story], reading: Reading, variables: set[str]
) -> Iterator[Fault]:
    def check(noun: str, known: Collection[str], named: dict[ValuePath, str]) -> Iterator[Fault]:
        names = Names(sorted(known))
        for path, name in named.items():
            if name not in known and story_map.at:
                message = f"no Twee story has the {noun} {quote(name)}"
                hint = did_you_mean(names.near(name)) or "remove it"
                yield Fault(story_map.at(*path), message, hint, rule="unknown-reference", mild=True)

    passages = {passage.name for story in stories for passage in story.told}
    opened_at = [dialogue.get("start") for dialogue in reading.dialogues]
    starts = {
        passage.name
        for story, start in zip(stories, opened_at, strict=True)
        for passage, step in story.ids.items()
        if step == start
    }
    yield from check("passage", passages, _listed("entries", story_map.entries or ()))
    yield from check("start passage", starts, {("triggers", n): n for n in story_map.triggers})
    named = _listed("setByGame", story_map.set_by_game) | _listed(
        "readByGame", story_map.read_by_game
    )
    yield from check(
        "variable", variables, named | ({("gold",): story_map.gold} if story_map.gold else {})
    )


def _listed(field: str, names: Sequence[str]) -> dict[ValuePath, str]:
    return {(field, index): name for index, name in enumerate(names)}
