"""Reads a passage in its story's format."""

from lorewright.api import Fault
from lorewright.packs.dialogue.importing.twee.harlowe import Harlowe
from lorewright.packs.dialogue.importing.twee.other_formats import OtherFormat
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.scanning import LimitError, Scanner
from lorewright.packs.dialogue.importing.twee.sentences import sort_links
from lorewright.packs.dialogue.importing.twee.story import HARLOWE, SUGARCUBE, Story
from lorewright.packs.dialogue.importing.twee.sugarcube import SugarCube
from lorewright.packs.dialogue.importing.twee.syntax import Node, Reach, Unknown


def parse(passage: Passage, story: Story, faults: list[Fault]) -> list[Node]:
    scanner = _scanner(passage, story)
    try:
        nodes = scanner.read()
    except LimitError as error:
        faults.append(error.fault)
        reach = Reach(stems=("$",), leads="anywhere")
        return [Unknown(passage.place, "this passage could not be read", reach)]
    faults += scanner.faults
    sort_links(nodes)
    return nodes


def _scanner(passage: Passage, story: Story) -> Scanner:
    if story.format == HARLOWE:
        return Harlowe(passage, story.by_name)
    if story.format == SUGARCUBE:
        is_declared = story.declared_format.casefold().startswith(SUGARCUBE.casefold())
        return SugarCube(passage, story.by_name, is_declared)
    return OtherFormat(passage, story.by_name, story.format)
