"""What is known of the whole story before any one dialogue is made."""

from collections.abc import Sequence

from lorewright.packs.dialogue.importing.drafts import Reading, StoryMap
from lorewright.packs.dialogue.importing.yarn.conditions import Conditions
from lorewright.packs.dialogue.importing.yarn.naming import LineIds, once_flags
from lorewright.packs.dialogue.importing.yarn.scenes import Scene, Scenes
from lorewright.packs.dialogue.importing.yarn.syntax import Move, Node, Word
from lorewright.packs.dialogue.importing.yarn.variables import Variables

# Detours within detours multiply. All the copies may hold this many statements, and this many more
# for each statement of the story.
_COPIES_ALLOWED = 20_000
_COPIES_A_STATEMENT = 5


class Story:
    def __init__(self, nodes: Sequence[Node], story_map: StoryMap, reading: Reading) -> None:
        self.nodes = nodes
        self.map = story_map
        self.scenes = Scenes(nodes, reading)
        self.variables = Variables(nodes, story_map)
        self.conditions = Conditions(self.variables, self.scenes, story_map.functions)
        self.variables.settle(self.conditions.can_carry)
        self.line_ids = LineIds(self.scenes.all, reading.faults)
        self.once_flags = {
            guard: flag for scene in self.scenes.all for guard, flag in once_flags(scene).items()
        }
        self.detoured_to = {
            self.scenes.find(each.target.text, each.place.source)
            for node in nodes
            for each in node.statements
            if isinstance(each, Move) and each.verb == "detour" and isinstance(each.target, Word)
        }
        self.calls = [
            part
            for node in nodes
            for expression in node.expressions()
            for part in expression.parts()
            if part.kind == "call"
        ]
        self.asked_about = {
            self.scenes.find(title.value, call.place.source)
            for call in self.calls
            for title in call.operands
            if call.value in ("visited", "visited_count") and title.kind == "string"
        }
        self.copied: set[Scene] = set()
        size = sum(scene.size for scene in self.scenes.all)
        self.room_for_copies = _COPIES_ALLOWED + _COPIES_A_STATEMENT * size
