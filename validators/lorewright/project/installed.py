"""Packs come from installed packages, by entry point. A project file can only name them."""

from functools import cache
from typing import TYPE_CHECKING

from lorewright.faults import RefusalError
from lorewright.pack import Pack

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "lorewright.packs"


@cache
def _entry_points() -> "dict[str, EntryPoint]":
    # Slow to import, and a project with no packs never needs it.
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def pack_names() -> list[str]:
    return sorted(_entry_points())


def load_pack(name: str) -> Pack:
    try:
        pack = _entry_points()[name].load()
    except Exception as error:
        raise RefusalError(f"the pack `{name}` failed to load: {error!r}") from error
    if not isinstance(pack, Pack):
        raise RefusalError(f"the entry point of the pack `{name}` is not a Pack")
    return pack


def all_packs() -> list[Pack]:
    return [load_pack(name) for name in pack_names()]
