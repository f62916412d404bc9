"""The nodes of a dialogue that nothing leads to, whatever the conditions."""

from lorewright.api import Record, Value, near, reachable
from lorewright.packs.dialogue.parts import effects, is_imported, ways_on


def cut_off(dialogue: Record) -> list[list[int]]:
    """The nodes that nothing leads to, each followed by those that only it leads to."""
    nodes = dialogue["nodes"]
    positions = {node["id"]: index for index, node in enumerate(nodes)}
    starts = [dialogue.get("start", nodes[0]["id"]), *dialogue.get("entries", ())]
    named = [_targets(node) for node in nodes]
    for index, node in enumerate(nodes if not is_imported(dialogue) else ()):
        # A `jump` that should have been a `next`.
        named[index] += [way["jump"] for way in ways_on(node) if way.get("jump") in positions]
    for path, effect in effects(dialogue) if is_imported(dialogue) else ():
        if effect.get("leads") == "anywhere":
            return []
        (named[int(path[1])] if path[0] == "nodes" else starts).extend(effect.get("links", ()))
    unexplained = set()

    def meant(targets: list[str]) -> list[int]:
        found = []
        for name in targets:
            names = [name] if name in positions else near(name, positions)
            found += [positions[each] for each in names]
            if not names:
                unexplained.add(name)
        return found

    links = [meant(targets) for targets in named]
    reached: set[int] = set()
    reachable(meant(starts), links.__getitem__, reached)
    lost = [index for index in range(len(nodes)) if index not in reached]
    linked_to = {target for index in lost for target in links[index] if target != index}
    # Nodes that nothing links to come first. What is left after them lies on a loop.
    heads = sorted(lost, key=lambda index: index in linked_to)
    groups = list(filter(None, (reachable([head], links.__getitem__, reached) for head in heads)))
    # In a story with many passages, a link to one that is not written yet explains nothing.
    return groups if len(groups) > len(unexplained) or is_imported(dialogue) else []


def _targets(node: Value) -> list[str]:
    targets = [way["next"] for way in ways_on(node)] + [node.get("otherwise")]
    return [name for name in targets if name is not None]
