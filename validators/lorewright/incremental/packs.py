"""The rules of a pack that keeps to its own kinds are run only when one of those has changed."""

from collections.abc import Iterable

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.graphs import reachable
from lorewright.pack import Pack, Rule


class PackFaults:
    def __init__(self) -> None:
        self._bases: dict[str, object] = {}
        # By pack, and then by rule.
        self._faults: dict[str, dict[str, list[Fault]]] = {}
        self._owners: dict[str, str] = {}

    def begin(self, content: Content) -> None:
        for pack in (each for each in content.project.packs if each.keeps_to_itself):
            basis = _basis(content, pack)
            if basis is None or basis != self._bases.get(pack.name):
                self._faults[pack.name] = {}
            self._bases[pack.name] = basis
            self._owners |= {rule.name: pack.name for rule in pack.rules}

    def of(self, rule: Rule, content: Content) -> Iterable[Fault]:
        assert rule.check is not None
        if rule.name not in self._owners:
            return rule.check(content)
        known = self._faults[self._owners[rule.name]]
        if rule.name not in known:
            known[rule.name] = list(rule.check(content))
        return known[rule.name]


def _basis(content: Content, pack: Pack) -> object:
    """All that the pack's rules can see. None while some of it cannot be read."""
    kinds = content.project.kinds
    names = reachable(
        (kind.name for kind in pack.kinds),
        lambda name: (kind for target in kinds[name].targets for kind in target.kinds),
    )
    shelves = [content.shelves[name] for name in names]
    if any(shelf.in_doubt for shelf in shelves):
        return None
    own_rules = {rule.name for rule in pack.rules}
    unresolved = [
        (each.record, each.path)
        for each in content.unresolved
        if each.record.kind in names
        or each.target.rule in own_rules
        or any(each.name in shelf.ids for shelf in shelves)
    ]
    return [(shelf.records, shelf.abstract) for shelf in shelves], unresolved
