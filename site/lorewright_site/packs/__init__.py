"""Each pack's pages. They are found by entry point, and loaded only when a project names them."""

from collections.abc import Iterable
from importlib.metadata import entry_points

from lorewright.faults import RefusalError
from lorewright_site.site import PackPages

ENTRY_POINT_GROUP = "lorewright.pages"


def pages_of(packs: Iterable[str]) -> list[PackPages]:
    """A pack that registers none gets the generic pages."""
    registered = entry_points(group=ENTRY_POINT_GROUP)
    found = []
    for name in (each for each in packs if each in registered.names):
        try:
            pages = registered[name].load()
        except Exception as error:
            raise RefusalError(f"the pages of `{name}` failed to load: {error!r}") from error
        if not isinstance(pages, PackPages):
            raise RefusalError(f"the entry point of the pages of `{name}` is not a PackPages")
        found.append(pages)
    return found
