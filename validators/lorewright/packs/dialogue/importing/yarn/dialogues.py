"""Puts each dialogue together: its script, and all that is said of it as a whole."""

from collections.abc import Iterator

from lorewright.api import Place, Value, copy_value
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.yarn.flow import Flow
from lorewright.packs.dialogue.importing.yarn.layout import lay_out
from lorewright.packs.dialogue.importing.yarn.scenes import Scene
from lorewright.packs.dialogue.importing.yarn.story import Story
from lorewright.packs.dialogue.importing.yarn.syntax import (
    Assignment,
    Command,
    Declaration,
    Enum,
    Node,
    Statement,
)
from lorewright.packs.dialogue.parts import UNREADABLE


class Dialogues:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._flows = {scene: Flow(story, scene) for scene in story.scenes.all}
        self.tested = {flag for flow in self._flows.values() for flag in flow.tested}
        self._unread = {scene.visited_flag for scene in self._flows} - self.tested
        self._entries = set(story.map.entries or ())
        self._set_by_game = set(map(story.variables.flag, story.map.set_by_game))
        self._read_by_game = set(map(story.variables.flag, story.map.read_by_game))
        self._hidden: set[Scene | None] = set()
        self.all = [self._dialogue(flow) for flow in self._flows.values()]

    def _dialogue(self, flow: Flow) -> Draft:
        scene, variables = flow.scene, self._story.variables
        origin = {"format": "yarn", "file": scene.place.source.name}
        if scene.id != scene.title:
            origin["title"] = scene.title
        read = {variables.flag(name) for name in _read(scene) if name in variables.flags}
        used = read | flow.tested | flow.changed
        fields = {
            "origin": origin,
            "trigger": self._trigger(scene),
            "speakers": [self._speaker(*each) for each in flow.speakers.items()],
            "setByGame": sorted(used & self._set_by_game | self._changed_unseen(flow)),
            "readByGame": sorted(used & self._read_by_game | read - self.tested),
            "unsupported": list(self._declared(scene)),
            "extra": _extra(scene),
            "script": lay_out(flow.items, scene.place, self._unread),
        }
        return Draft(scene.place, id=scene.id, **{name: it for name, it in fields.items() if it})

    def _trigger(self, scene: Scene) -> Value:
        story_map = self._story.map
        for name in (scene.id, scene.title):
            if name in story_map.triggers:
                trigger = Draft(scene.place, **copy_value(story_map.triggers[name]))
                return self._from_map(trigger, list(trigger), "triggers", name)
        is_entry = story_map.entries is None or self._entries & {scene.id, scene.title}
        return None if is_entry else {"kind": "Jump"}

    def _speaker(self, name: str, place: Place) -> Draft:
        mapped = self._story.map.speakers.get(name, {})
        speaker = Draft(place, id=name)
        # A stand-in such as `$lead` goes by the name of the hero who is picked.
        if not mapped.get("class", "").startswith("$"):
            speaker["name"] = name
        if "class" not in mapped:
            speaker["portrait"] = None
        speaker.update(mapped)
        return self._from_map(speaker, list(mapped), "speakers", name)

    def _from_map(self, part: Draft, fields: list[str], *path: str) -> Draft:
        if at := self._story.map.at:
            part.places |= {(name,): at(*path, name) for name in fields}
        return part

    def _changed_unseen(self, flow: Flow) -> set[str]:
        """The flags that a detour may change when it is not copied in. Each is listed once."""
        flags: set[str] = set()
        pending = list(flow.left_out)
        for scene in pending:
            if scene not in self._hidden:
                self._hidden.add(scene)
                pending += self._flows[scene].left_out if scene else self._flows
                flags |= self._flows[scene].changed if scene else set()
        return flags - self._unread

    def _declared(self, scene: Scene) -> Iterator[Draft]:
        variables = self._story.variables
        for each in _statements(scene):
            if isinstance(each, Enum):
                yield unsupported(each.place, "it is an enum", each.text)
            elif isinstance(each, Declaration) and each.name == variables.gold:
                if (each.value.kind, each.value.value) != ("number", 0):
                    yield unsupported(each.place, "gold starts at the campaign's `start`")
            elif isinstance(each, Declaration) and each.value.kind == "broken":
                yield unsupported(each.place, UNREADABLE)
            elif isinstance(each, Declaration) and each.name not in variables.flags:
                yield unsupported(each.place, variables.why_not(each.name))


def named_variables(node: Node) -> Iterator[str]:
    yield from _read_in(node)
    yield from (each.name for each in node.statements if isinstance(each, Assignment | Declaration))


def _read(scene: Scene) -> set[str]:
    return {name for node in scene.nodes for name in _read_in(node)}


def _read_in(node: Node) -> Iterator[str]:
    for expression in node.expressions():
        yield from expression.variables()
    # A command that is handed a variable's name can look it up.
    for each in node.statements:
        if isinstance(each, Command):
            yield from (name[1:] for name in map(str, each.arguments) if name.startswith("$"))


def _statements(scene: Scene) -> list[Statement]:
    return [each for node in scene.nodes for each in node.statements]


def _extra(scene: Scene) -> dict[str, Value]:
    declarations = [each for each in _statements(scene) if isinstance(each, Declaration)]
    own = [_node_extra(node) for node in scene.nodes]
    extra = own[0] if len(own) == 1 else {"nodes": own} if any(own) else {}
    notes = {each.name: each.note for each in declarations if each.note}
    return extra | ({"variables": notes} if notes else {})


def _node_extra(node: Node) -> dict[str, Value]:
    headers = dict(node.headers)
    tags = headers.pop("tags", "").split()
    extra = {"tags": tags, "headers": headers, "fileTags": node.file_tags}
    return {name: value for name, value in extra.items() if value}
