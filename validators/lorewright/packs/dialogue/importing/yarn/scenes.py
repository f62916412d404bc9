"""Which nodes make each dialogue, what its id is, and which one a title means."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from lorewright.api import Fault, Names, Place, Related, Source, quote
from lorewright.packs.dialogue.importing.drafts import Reading
from lorewright.packs.dialogue.importing.yarn.syntax import Node


@dataclass(eq=False)
class Scene:
    """A node, or the nodes of a node group."""

    id: str
    nodes: list[Node]

    @property
    def title(self) -> str:
        return self.nodes[0].title.text

    @property
    def place(self) -> Place:
        return self.nodes[0].title.place

    @property
    def visited_flag(self) -> str:
        return f"visited:{self.id}"

    @cached_property
    def size(self) -> int:
        return sum(len(node.statements) + 1 for node in self.nodes)

    @cached_property
    def depth(self) -> int:
        return max(node.depth + bool(node.when) for node in self.nodes)

    @cached_property
    def is_tracked(self) -> bool:
        return all(node.headers.get("tracking") != "never" for node in self.nodes)


class Scenes:
    def __init__(self, nodes: Sequence[Node], reading: Reading) -> None:
        self.all: list[Scene] = []
        self.titles = Names(node.title.text for node in nodes)
        self._reading = reading
        self._taken = set(self.titles.names)
        self._renamed: Counter[str] = Counter()
        self._in_file: dict[tuple[str, Source], Scene] = {}
        # For each folder, the scene of a title that is least far below it.
        self._under: dict[tuple[str, PurePosixPath], tuple[int, Scene]] = {}
        firsts: dict[str, Scene] = {}
        groups: dict[str, Scene] = {}
        for node in nodes:
            title = node.title.text
            if node.when and title in groups:
                scene = groups[title]
                scene.nodes.append(node)
            else:
                self.all.append(scene := Scene(title, [node]))
                if node.when:
                    groups[title] = scene
                if (first := firsts.setdefault(title, scene)) is not scene:
                    self._rename(scene, first)
            self._index(scene, node.title.place.source)

    def find(self, title: str, source: Source) -> Scene | None:
        """A file's own node comes first, and then the one in the nearest folder."""
        if scene := self._in_file.get((title, source)):
            return scene
        for folder in PurePosixPath(source.name).parents:
            if found := self._under.get((title, folder)):
                return found[1]
        return None

    def _index(self, scene: Scene, source: Source) -> None:
        self._in_file.setdefault((scene.title, source), scene)
        for distance, folder in enumerate(PurePosixPath(source.name).parents):
            known = self._under.get((scene.title, folder))
            if not known or distance < known[0]:
                self._under[scene.title, folder] = distance, scene

    def _rename(self, scene: Scene, first: Scene) -> None:
        title, source = scene.title, scene.place.source
        stem = f"{title}-{PurePosixPath(source.name).stem}"
        while scene.id in self._taken:
            self._renamed[stem] += 1
            scene.id = stem if self._renamed[stem] == 1 else f"{stem}-{self._renamed[stem]}"
        self._taken.add(scene.id)
        twin = self._in_file.get((title, source))
        if twin:
            message = f"two nodes in this file have the title {quote(title)}"
            hint = "rename one or, to make a node group, give each a `when:` header"
        else:
            message = f"another file has a node {quote(title)}, so this one is {quote(scene.id)}"
            hint = "rename one, if they are parts of one story"
        related = [Related((twin or first).place, "first used here")]
        self._reading.faults.append(
            Fault(scene.place, message, hint, related, rule="duplicate-id", mild=not twin)
        )
        self._reading.notes.append(
            f"The node {quote(title)} in {source.name} is now {quote(scene.id)}, since an earlier "
            "node has that title."
        )
