"""References that say for themselves which kind they name, as a guide's links do."""

from collections.abc import Mapping

from lorewright.jsonpath import Selector, SelectorSet
from lorewright.pack import ANY_KIND
from lorewright.project.kinds import Kind
from lorewright.project.settings import Setting
from lorewright.project.targets import Target


def declare_open_refs(kinds: Mapping[str, Kind], settings: Setting) -> None:
    """For when every kind is known, the project file's own included."""
    named = [name for name, kind in kinds.items() if kind.has_ids]
    for kind in kinds.values():
        if path := kind.from_pack and kind.from_pack.open_refs:
            targets = {name: Target(settings, name, [name]) for name in named}
            targets[ANY_KIND] = Target(settings, "record", named)
            marked = [(Selector(f"{path}['{key}']"), target) for key, target in targets.items()]
            kind.finders.append(SelectorSet(marked))
            kind.targets += targets.values()
