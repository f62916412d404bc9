"""A quick pass that clears most records of the plainest rules, so that few need a `Selection`."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from lorewright.jsonpath import Selector
from lorewright.pipeline.forms.trial import Trial, comparable
from lorewright.project.declared_forms import Bounds, Unique
from lorewright.records import Record
from lorewright.values import Value

# A record, and one value that was selected in it.
_Selected = tuple[Record, Value]


def suspects(trial: Trial) -> list[Record | None]:
    """Those of the trial's starts that may breach its rule, or have a part in a breach."""
    check = trial.check
    selector = check.steps[0] if len(check.steps) == 1 else None
    records = [each for each in trial.starts if each is not None]
    is_plain = not (
        any((check.total, check.exclusive, check.acyclic, check.reachable, check.compare))
        or (check.count and check.count.below)
        or (check.unique and check.unique.by)
    )
    if not (is_plain and isinstance(selector, Selector) and records):
        return trial.starts
    selected = _select(selector, records)
    trial.used.update([selector] if selected else ())
    doubted: set[Record] = set()
    if check.schema:
        accepts = check.schema.accepts
        doubted.update(record for record, value in selected if not accepts(value))
    if check.count:
        doubted.update(_miscounted(records, selected, check.count))
    if check.unique:
        doubted.update(_sharing(selected, check.unique))
    return [each for each in records if each in doubted] if doubted else []


def _select(selector: Selector, records: Sequence[Record]) -> list[_Selected]:
    segments = selector.segments
    if segments is None or any(each.descends or type(each.step) is not str for each in segments):
        return [(each, value) for each in records for _, value in selector.find(each.value)]
    found: Iterable[_Selected] = zip(records, [each.value for each in records], strict=True)
    for name in selector.names:
        found = [(each, at[name]) for each, at in found if type(at) is dict and name in at]
    return list(found)


def _miscounted(
    records: Sequence[Record], selected: list[_Selected], bounds: Bounds
) -> Iterator[Record]:
    counts = Counter(record for record, _ in selected)
    least = 0 if bounds.least is None else bounds.least
    most = len(selected) if bounds.most is None else bounds.most
    return (each for each in records if not least <= counts[each] <= most)


def _sharing(selected: list[_Selected], form: Unique) -> Iterator[Record]:
    texts = {value for _, value in selected if type(value) is str}
    if len(texts) == len(selected) and not form.ignores_case:
        return
    holders: dict[Hashable, Record] = {}
    for record, value in selected:
        for item in value if type(value) is list else (value,):
            key: Hashable = comparable(item, form.ignores_case)
            if form.within_record:
                key = record, key
            if key in holders:
                yield from (holders[key], record)
            else:
                holders[key] = record
