"""Which flags may still be read from each node on. States that differ in no other are one."""

from collections.abc import Iterator

from lorewright.packs.dialogue.parts import ways_on
from lorewright_engine.dialogue import Story
from lorewright_engine.face import Json

# A dialogue, and a node of it.
Spot = tuple[str, str]


class Relevance:
    def __init__(self, story: Story) -> None:
        self._bits: dict[str, int] = {}
        self._masks: dict[Spot, int] = {}
        comes_from: dict[Spot, list[Spot]] = {}
        for name, dialogue in story.dialogues.items():
            for node in dialogue["nodes"]:
                spot = name, node["id"]
                self._masks[spot] = sum({self._bit(flag) for flag in _flags_read(node)})
                for target in _targets(story, name, node):
                    comes_from.setdefault(target, []).append(spot)
        # Most ways lead forwards, so going from the end settles most nodes at once.
        pending = dict.fromkeys(self._masks)
        while pending:
            spot, _ = pending.popitem()
            for earlier in comes_from.get(spot, ()):
                if self._masks[spot] & ~self._masks[earlier]:
                    self._masks[earlier] |= self._masks[spot]
                    pending[earlier] = None

    def _bit(self, flag: str) -> int:
        return self._bits.setdefault(flag, 1 << len(self._bits))

    def matters(self, flag: str, spot: Spot) -> bool:
        return bool(self._bits.get(flag, 0) & self._masks[spot])


def _flags_read(node: Json) -> Iterator[str]:
    for way in ways_on(node):
        yield from (each["id"] for each in way.get("conditions", ()) if "Flag" in each["kind"])


def _targets(story: Story, name: str, node: Json) -> Iterator[Spot]:
    for way in ways_on(node):
        if other := story.dialogues.get(way.get("jump", "")):
            yield other["id"], other["start"]
        elif way.get("next") is not None:
            yield name, way["next"]
    if node.get("otherwise") is not None:
        yield name, node["otherwise"]
