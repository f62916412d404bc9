"""Reads Yarn Spinner 2 and 3 as dialogues. docs/yarn.md says what maps to what.

`nodes` parses each file into the tree of `syntax`. `story` works out what depends on all files at
once. `flow` lists what happens in each dialogue, and `layout` writes that as a script.
"""

from collections.abc import Sequence

from lorewright.api import Source
from lorewright.packs.dialogue.importing.drafts import Reading, StoryMap
from lorewright.packs.dialogue.importing.yarn.dialogues import Dialogues
from lorewright.packs.dialogue.importing.yarn.nodes import parse_nodes
from lorewright.packs.dialogue.importing.yarn.remarks import map_faults, notes
from lorewright.packs.dialogue.importing.yarn.script_file import ScriptFile
from lorewright.packs.dialogue.importing.yarn.story import Story

__all__ = ["read"]


def read(sources: Sequence[Source], story_map: StoryMap) -> Reading:
    reading = Reading()
    nodes = []
    for source in sources:
        file = ScriptFile(source)
        nodes += parse_nodes(file)
        reading.faults += file.faults
    story = Story(nodes, story_map, reading)
    dialogues = Dialogues(story)
    reading.dialogues = dialogues.all
    reading.notes += notes(story, dialogues.tested)
    # What went unread may hold the very names that the map seems to get wrong.
    if not any(fault.fatal for fault in reading.faults):
        reading.faults += map_faults(story, dialogues.tested)
    return reading
