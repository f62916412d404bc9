"""What a reference may name. `refs` in the project file and `x-ref` in a schema share this."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lorewright import patterns
from lorewright.jsonpath import Selector
from lorewright.project import files
from lorewright.project.settings import Setting
from lorewright.suggest import choices_hint
from lorewright.values import Value
from lorewright.wording import join, quote


@dataclass(eq=False)
class Target:
    setting: Setting
    # What messages call the thing named. The bundle groups assets by it.
    noun: str
    kinds: Sequence[str] = ()
    # Names within the same record, tried before the kinds.
    local: Sequence[Selector] = ()
    # Globs relative to the project, each with `{}` where the name goes.
    assets: Sequence[str] = ()
    asset_group: str = ""
    keys: bool = False
    # The place of the name in a pair such as `[2, plank]`.
    at: int | None = None
    field: str | None = None
    none: Sequence[Value] = ()
    pattern: Value = None
    # It may name nothing. A rule can still find it, and judge.
    optional: bool = False
    # It goes unchecked while its kinds have no ids.
    when_defined: bool = False
    prefix: str = ""
    rule: str = "unknown-reference"
    # Where its values are, if `refs` declares it.
    selector: Selector | None = None

    @cached_property
    def none_names(self) -> frozenset[str]:
        return frozenset(map(str, self.none))


class Scope(NamedTuple):
    """What the targets of one project may mention."""

    kinds: Collection[str]
    rules: Collection[str]
    # The folders in which asset paths are tried, in order.
    asset_folders: Sequence[str]
    # Names that stand for several kinds.
    groups: Mapping[str, Sequence[str]] = {}


def parse_target(setting: Setting, scope: Scope) -> Target:
    """The setting has passed `target` of the project schema."""
    if not isinstance(setting.value, dict) or "local" in setting.value:
        return _destinations(setting, scope)
    options = setting.value
    if asset := setting.get("asset"):
        target = _assets(asset, scope)
    else:
        target = _destinations(setting["to"], scope)
    target.setting = setting
    if "noun" in options:
        target.noun = target.asset_group = options["noun"]
    target.keys = options.get("keys", False)
    target.at = int(options["at"]) if "at" in options else None
    if target.keys and target.at is not None:
        raise setting["at"].key.error("a reference has `keys` or `at`, not both")
    target.field = options.get("field")
    target.none = [each.value for each in setting["none"].each()] if "none" in options else ()
    target.optional = options.get("optional", False)
    target.when_defined = options.get("whenDefined", False)
    target.prefix = options.get("prefix", "")
    if pattern := setting.get("pattern"):
        target.pattern = _pattern(pattern)
    if rule := setting.get("rule"):
        target.rule = known_name(rule, scope.rules, "rule")
    return target


def any_of(targets: Sequence[Target]) -> list[Target]:
    """One target that is met when any of these is. It has the options of the first."""
    named = [target for target in targets if not target.assets]
    if len(named) < 2:
        return list(targets[:1])
    kinds = list(dict.fromkeys(kind for target in named for kind in target.kinds))
    local = [selector for target in named for selector in target.local]
    noun = join(dict.fromkeys(target.noun for target in named), "or")
    return [replace(named[0], kinds=kinds, local=local, noun=noun)]


def known_name(setting: Setting, names: Collection[str], noun: str) -> str:
    name = str(setting.value)
    if name not in names:
        raise setting.error(f"unknown {noun} {quote(name)}", choices_hint(name, names, f"{noun}s"))
    return name


def _destinations(setting: Setting, scope: Scope) -> Target:
    kinds, local = [], []
    for each in setting.each():
        if isinstance(each.value, dict):
            local.append(each["local"].selector())
        else:
            kinds.append(known_name(each, scope.kinds, "kind"))
    noun = join(["local name"] * bool(local) + kinds, "or")
    kinds = [kind for name in kinds for kind in scope.groups.get(name) or [name]]
    return Target(setting, noun, kinds, local)


def _assets(setting: Setting, scope: Scope) -> Target:
    globs = setting.globs()
    placed = [files.join(folder, glob) for folder in scope.asset_folders for glob in globs]
    return Target(setting, "asset", assets=placed, asset_group=setting.each()[0].value)


def _pattern(setting: Setting) -> Value:
    try:
        pattern = patterns.compiled(setting.value)
    except ValueError as error:
        is_large = isinstance(error, patterns.PatternTooLargeError)
        raise setting.error(str(error), rule="limit" if is_large else "") from None
    if pattern.groups > 1:
        hint = "put `(...)` around the id alone, and write other groups as `(?:...)`"
        raise setting.error("this pattern has more than one group", hint)
    return pattern
