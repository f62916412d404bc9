"""What the reader has to say besides the dialogues: notes, and faults of the story map."""

from collections.abc import Iterable, Iterator

from lorewright.api import Fault, Names, Step, did_you_mean, listing, quote
from lorewright.packs.dialogue.importing.yarn.dialogues import named_variables
from lorewright.packs.dialogue.importing.yarn.story import Story
from lorewright.packs.dialogue.importing.yarn.syntax import Line


def notes(story: Story, tested: set[str]) -> Iterator[str]:
    variables, scenes = story.variables, story.scenes.all
    for name in sorted(filter(variables.is_inverted, variables.flags)):
        yield (
            f"{quote('$' + name)} starts true, and a flag starts clear. It is now the flag "
            f"{quote(variables.flag(name))}, which is set while the variable is false."
        )
    made = [scene.visited_flag for scene in scenes if scene.visited_flag in tested]
    if made := made + list(story.once_flags.values()):
        yield f"Flags were made for `visited` and `once`: {listing(made)}."
    if copied := [scene.id for scene in scenes if scene in story.copied]:
        yield (
            f"A detour is now a copy of its node, so edit {listing(copied)} in each place. The "
            "copies of a line share its `lineId`."
        )


def map_faults(story: Story, tested: set[str]) -> Iterator[Fault]:
    story_map, nodes = story.map, story.nodes
    if not story_map.at or not nodes:
        return
    lines = [each for node in nodes for each in node.statements if isinstance(each, Line)]
    known: dict[str, Iterable[str]] = {
        "node": [*story.scenes.titles.names, *(scene.id for scene in story.scenes.all)],
        "speaker": [line.spoken[0].text for line in lines if line.spoken],
        "variable": [*(name for node in nodes for name in named_variables(node)), *sorted(tested)],
        "function": [call.value for call in story.calls],
    }
    named: list[tuple[str, str, tuple[Step, ...]]] = [
        *(("node", name, ("entries", n)) for n, name in enumerate(story_map.entries or ())),
        *(("node", name, ("triggers", name)) for name in story_map.triggers),
        *(("speaker", name, ("speakers", name)) for name in story_map.speakers),
        *(("variable", name, ("setByGame", n)) for n, name in enumerate(story_map.set_by_game)),
        *(("variable", name, ("readByGame", n)) for n, name in enumerate(story_map.read_by_game)),
        *(("variable", name, ("gold",)) for name in [story_map.gold] if name),
        *(("function", name, ("functions", name)) for name in story_map.functions),
    ]
    have = {noun: set(names) for noun, names in known.items()}
    candidates = {noun: Names(names) for noun, names in known.items()}
    for noun, name, path in named:
        if name not in have[noun]:
            message = f"the Yarn story has no {noun} {quote(name)}"
            hint = did_you_mean(candidates[noun].near(name)) or "remove it from the story map"
            yield Fault(story_map.at(*path), message, hint, rule="unknown-reference", mild=True)
