"""Packs come from installed packages, by entry point, and from `--plugin FILE`.

A project file can only name them: it never makes code run that is not loaded in one of those ways.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from lorewright.pack import Pack
from lorewright.project.plugins import Origin, Plugin, PluginError, frames_of, load_file, plugin_of
from lorewright.wording import listing, quote

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "lorewright.packs"

_SHIPPED = Path(__file__).parent.with_name("packs")

_given: list[Plugin] = []
# Of every plugin that this process has loaded.
_origins: set[Origin] = set()


@cache
def _entry_points() -> "dict[str, EntryPoint]":
    # Slow to import, and a project with none but lorewright's own packs never needs it.
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def given_plugins() -> list[Plugin]:
    return list(_given)


def plugin_files() -> list[Path]:
    """For another process to load with `add_plugins`."""
    return [plugin.origin.code for plugin in _given if plugin.origin.code.is_file()]


def add_plugins(plugins: Iterable[Path | Plugin]) -> None:
    """Raises PluginError. A file that is already loaded is passed over."""
    for each in plugins:
        if isinstance(each, Path) and each.resolve() in plugin_files():
            continue
        plugin = load_file(each) if isinstance(each, Path) else each
        names = [pack.name for pack in plugin.packs]
        known = pack_names() if names else []
        if taken := [name for name in names if name in known or names.count(name) > 1]:
            raise plugin.origin.refusal(f"has a pack {quote(taken[0])}, and that name is taken")
        _origins.add(plugin.origin)
        _given.append(plugin)


@contextmanager
def using_plugins(plugins: Iterable[Path | Plugin]) -> Iterator[None]:
    """Within this, every project is loaded with them."""
    before = len(_given)
    try:
        add_plugins(plugins)
        yield
    finally:
        del _given[before:]


def pack_names() -> list[str]:
    return sorted([*_entry_points(), *(pack.name for each in _given for pack in each.packs)])


def has_pack(name: str) -> bool:
    return _is_shipped(name) or name in pack_names()


def _is_shipped(name: str) -> bool:
    """One of lorewright's own, which is found without a search of every installed package."""
    return name.isalpha() and any(each.name == name for each in _SHIPPED.iterdir())


def load_pack(name: str) -> Pack:
    given = (pack for plugin in _given for pack in plugin.packs if pack.name == name)
    return next(given, None) or _installed_pack(name)


def all_packs() -> list[Pack]:
    return [load_pack(name) for name in pack_names()]


@cache
def _installed_pack(name: str) -> Pack:
    if _is_shipped(name):
        shipped: Pack = import_module(f"lorewright.packs.{name}").PACK
        return shipped
    entry = _entry_points()[name]
    origin = Origin(f"{quote(name)} ({entry.value})", _code_of(entry.module))
    _origins.add(origin)
    with origin.running("to load"):
        plugin = plugin_of(entry.load(), origin)
    if len(plugin.packs) > 1:
        names = listing(pack.name for pack in plugin.packs)
        raise origin.refusal(f"has the packs {names}: give each an entry point of its own")
    pack = plugin.packs[0] if plugin.packs else Pack(name)
    return replace(pack, name=name, rules=[*pack.rules, *plugin.rules])


def _code_of(module: str) -> Path:
    from importlib.util import find_spec

    top = module.partition(".")[0]
    spec = find_spec(top)
    folders = list(spec.submodule_search_locations or ()) if spec else []
    return Path(folders[0] if folders else (spec and spec.origin) or top)


def plugin_to_blame(error: BaseException) -> PluginError | None:
    """For an error that came up through a plugin's code: an importer, say, or a game."""
    if isinstance(error, PluginError):
        return error
    for file, _ in reversed(frames_of(error) if _origins else ()):
        for origin in _origins:
            if origin.holds(file):
                return origin.failure(error)
    return None
