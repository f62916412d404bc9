"""Settles each id on one spelling, since the game ignores case and lorewright does not."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lorewright.api import Value
from lorewright_engine.dialogue.story import USUAL_ROLES

NPCS = ("merchant", "blacksmith", "alchemist", "enchantress", "innkeeper")


# Pairs of what was written and what it became, in order.
Respelt = dict[tuple[str, str], None]


class Spelling:
    """The ids of one kind. An id with no definition is left as it is."""

    def __init__(self, ids: Iterable[Value], respelt: Respelt | None = None) -> None:
        self.ids = dict.fromkeys(each for each in ids if isinstance(each, str))
        self.undefined: dict[str, None] = {}
        self.used: set[str] = set()
        self._respelt = {} if respelt is None else respelt
        self._firsts = {each.lower(): each for each in reversed(self.ids)}

    def __call__(self, name: str | None) -> str | None:
        if name is None:
            return None
        settled = name if name in self.ids else self.first(name)
        self.used.add(settled)
        if settled not in self.ids:
            self.undefined[name] = None
        return settled

    def first(self, name: str) -> str:
        """The first definition's spelling, so that two which differ only in case collide."""
        settled = self._firsts.get(name.lower(), name)
        if settled != name:
            self._respelt[name, settled] = None
        return settled

    def has(self, name: str) -> bool:
        return name.lower() in self._firsts


@dataclass
class Spellings:
    """The ids that are defined outside any dialogue."""

    respelt: Respelt = field(default_factory=dict)
    _kinds: dict[str, Spelling] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.define("npc", NPCS)
        self.define("role", USUAL_ROLES)

    def define(self, kind: str, ids: Iterable[Value]) -> None:
        self._kinds[kind] = Spelling(ids, self.respelt)

    def __getitem__(self, kind: str) -> Spelling:
        if kind not in self._kinds:
            self.define(kind, ())
        return self._kinds[kind]
