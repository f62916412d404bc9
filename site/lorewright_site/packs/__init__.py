"""Each pack's pages. A module is imported only when a project names its pack."""

from collections.abc import Iterable
from importlib import import_module

from lorewright_site.site import PackPages

# Each has a `PAGES`. A pack that is not here gets the generic pages.
_MODULES = {
    "cards": "lorewright_site.packs.cards",
    "dialogue": "lorewright_site.packs.dialogue",
    "dungeon": "lorewright_site.packs.dungeon",
}


def pages_of(packs: Iterable[str]) -> list[PackPages]:
    return [import_module(_MODULES[name]).PAGES for name in packs if name in _MODULES]
