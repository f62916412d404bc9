"""References that are declared, but that would silently check nothing."""

from collections.abc import Iterator
from itertools import islice

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.project.kinds import Kind
from lorewright.project.targets import Target
from lorewright.records import Record
from lorewright.suggest import did_you_mean, near
from lorewright.values import children, path_of, walk
from lorewright.wording import quote

_RULE = "unchecked-reference"
# Enough records to show the usual field names, at a cost that does not grow.
_RECORDS_SAMPLED = 200
_VALUES_SAMPLED = 10_000


def wrongly_shaped(content: Content, record: Record) -> Iterator[Fault]:
    for target, value, trail in content.marked_values(record):
        # `..name` takes every field of that name, whatever it holds.
        if target.selector is None or ".." in target.selector.text or value in (None, [], {}):
            continue
        path = path_of(trail)
        if target.keys and not isinstance(value, dict):
            message = f"the keys here should each name a {target.noun}, but this is not a map"
            yield Fault(record.at(*path), message, "write it as `{name: value}`", rule=_RULE)
        elif not target.keys and (target.at is None or isinstance(value, dict)):
            items = [((*path, index), item) for index, item in children(value)]
            for where, item in items if isinstance(value, list) else [(path, value)]:
                if isinstance(item, dict | list):
                    shape = "map" if isinstance(item, dict) else "list"
                    message = f"this should name a {target.noun}, but it is a {shape}"
                    hint = "write the id alone, or give the kind a schema that allows this"
                    yield Fault(record.at(*where), message, hint, rule=_RULE)


def misspelt_selectors(content: Content, kind: Kind, used: set[Target]) -> Iterator[Fault]:
    """One that matches nothing may just be unused so far. A near miss of a real field is not."""
    idle = [(each, each.selector) for each in kind.targets if each.selector and each not in used]
    if kind.sorted_from:
        idle = [pair for pair in idle if pair[0] not in kind.sorted_from.targets]
    holders = kind.sorting.kind_names if kind.sorting else [kind.name]
    fields = {name for each in holders if idle for name in _field_names(content, each)}
    fields |= {kind.heredity.parent} if kind.heredity else set()
    spoken_for = {name for each in kind.targets if each.selector for name in each.selector.names}
    for target, selector in idle:
        for name in set(selector.names) - fields:
            if meant := near(name, sorted(fields - spoken_for)):
                message = f"this matches nothing, since no {kind.name} has a field {quote(name)}"
                yield Fault(target.setting.key.place, message, did_you_mean(meant), rule=_RULE)


def refuse_misspelt_field(content: Content, target: Target) -> None:
    """Raises ProjectError, in place of a fault at every use."""
    if target.field is None or any(content.index(kind, target.field) for kind in target.kinds):
        return
    fields = {name for kind in target.kinds for name in _field_names(content, kind)}
    if meant := near(target.field, sorted(fields)):
        message = f"no {target.noun} has a field {quote(target.field)}"
        raise target.setting["field"].error(message, did_you_mean(meant))


def _field_names(content: Content, kind: str) -> set[str]:
    records = content.shelves[kind].records[:_RECORDS_SAMPLED]
    walks = (islice(walk(record.value), _VALUES_SAMPLED) for record in records)
    steps = (path[-1] for each in walks for path, _ in each if path)
    return {step for step in steps if isinstance(step, str)}
