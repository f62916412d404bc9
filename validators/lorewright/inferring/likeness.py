"""How alike two sets of maps are, by the fields that they use."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from lorewright.values import Value

Usage = Mapping[str, float]
_SAMPLE = 300


def sample(values: Sequence[Value], size: int = _SAMPLE) -> Sequence[Value]:
    """Evenly spread, so that the answer does not depend on what comes first."""
    return values[:: len(values) // size + 1]


def maps_among(values: Iterable[Value]) -> list[dict[str, Value]]:
    return [value for value in values if type(value) is dict]


def usage(values: Sequence[Value]) -> dict[str, float]:
    """The share of the maps that have each field."""
    maps = maps_among(sample(values))
    return {name: count / len(maps) for name, count in Counter(chain(*maps)).items()}


def pooled(usages: Sequence[Usage]) -> dict[str, float]:
    total: dict[str, float] = {}
    for each in usages:
        for name, share in each.items():
            total[name] = total.get(name, 0) + share / len(usages)
    return total


def likeness(one: Usage, other: Usage, apart_from: Collection[str] = ()) -> float:
    """From 0, for no field in common, to 1."""
    first, second = ({k: v for k, v in u.items() if k not in apart_from} for u in (one, other))
    if not first or not second:
        return float(first == second)
    shared = sum(share * second.get(name, 0) for name, share in first.items())
    return shared / math.hypot(*first.values()) / math.hypot(*second.values())


def evenness(values: Sequence[Value]) -> float:
    """The chance that a field of one map is also in another."""
    maps = maps_among(sample(values))
    counts = Counter(chain(*maps)).values()
    if len(maps) < 2 or not counts:
        return 0
    return sum(count * (count - 1) for count in counts) / sum(counts) / (len(maps) - 1)
