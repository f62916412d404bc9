"""A kind's `inherit` setting."""

from dataclasses import dataclass
from typing import NamedTuple

from lorewright.jsonpath import Selector, simple_route
from lorewright.project.settings import Setting
from lorewright.routes import Route


class Merge(NamedTuple):
    # `append`, `replace`, `never` or `by`.
    how: str
    field: str = ""


@dataclass(frozen=True)
class Heredity:
    setting: Setting
    parent: str
    abstract: str | None = None
    first_wins: bool = True
    # The paths that do not merge in the usual way.
    merges: tuple[tuple[Selector, Merge], ...] = ()

    def route(self) -> Route[Merge]:
        return simple_route(self.merges)


def parse_heredity(setting: Setting) -> Heredity | None:
    """The setting has passed the project schema."""
    if not isinstance(setting.value, dict):
        return Heredity(setting, setting.value) if setting.value else None
    options = setting.value
    if options["parent"] == options.get("abstract"):
        raise setting["abstract"].error("the parent and the abstract mark need a field each")
    merges = []
    for _, merge in setting.fields("merge"):
        selector = merge.key.selector()
        if not selector.segments:
            hint = "use names, `*` and `..`, as in `$.components[*].tags`"
            raise merge.key.error("this must be a plain path to a field, with no filter", hint)
        how = Merge("by", merge.value["by"]) if type(merge.value) is dict else Merge(merge.value)
        merges.append((selector, how))
    first_wins = options.get("precedence", "first") == "first"
    return Heredity(setting, options["parent"], options.get("abstract"), first_wins, tuple(merges))
