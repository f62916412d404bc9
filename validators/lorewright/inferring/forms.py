"""Decides what sort of map, or of list, a place holds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from lorewright.inferring.likeness import evenness, maps_among, sample
from lorewright.inferring.naming import TAG_FIELD, TAG_NAMES
from lorewright.values import Value

_Maps = Sequence[dict[str, Value]]
_FIELD_NAME = re.compile(r"(?>[$_@/#]*[^\W\d][\w-])[\w-]*+|//.*")
_AXES = frozenset("xyzwhrgbauvXYZ")
_LONGEST_TUPLE = 6
_MOST_TAGS = 3_000


def sort_of(value: Value) -> type:
    return int if type(value) is float else type(value)


def is_tuple(lists: Sequence[list[Value]]) -> bool:
    """Whether each place has a meaning of its own, as in `[2, plank]`."""
    long = [each for each in sample(lists) if len(each) > 1]
    if not long or max(map(len, long)) > _LONGEST_TUPLE:
        return False
    firsts = Counter(sort_of(each[0]) for each in long)
    unlike = sum(sort_of(each[0]) is not sort_of(each[1]) for each in long)
    unlike += sum(
        str is type(each[0]) is type(each[1]) and int in map(sort_of, each) for each in long
    )
    return max(firsts.values()) >= 0.9 * len(long) and unlike >= 0.7 * len(long)


def keys_are_data(maps: _Maps, ids: Mapping[str, object]) -> bool:
    """`ids` gives the kind that has each name."""
    maps = [each for each in sample(maps) if each]
    keys = Counter(chain(*maps))
    values = [value for each in maps for value in each.values() if value is not None]
    if not values:
        return False
    sorts = Counter(map(sort_of, values))
    is_uniform = max(sorts.values()) >= 0.9 * len(values)
    odd = sum(not _FIELD_NAME.fullmatch(key) for key in keys)
    if 2 * odd > len(keys) and not (keys.keys() <= _AXES and int in sorts):
        return is_uniform or len(maps) < 3 or evenness(maps) < 0.8
    inner = maps_among(values)
    are_ids = 2 * sum(key in ids for key in keys) >= len(keys)
    if are_ids and is_uniform and (len(maps) < 3 or evenness(maps) < 0.9 or str not in sorts):
        return not inner or evenness(inner) >= 0.25 or all(key in ids for key in keys)
    if sorts.keys() == {str} and len(keys) > 2 and len(maps) > 1 and evenness(maps) < 0.6:
        # As in `exits: {north: hall}`, where every key leads to one kind.
        kinds = Counter(kind for kind, _ in {(ids.get(v), k) for m in maps for k, v in m.items()})
        if any(kind and count >= 0.65 * len(keys) for kind, count in kinds.items()):
            return True
    if 2 * len(inner) > len(values):
        is_fixed = len(maps) > 2 and evenness(maps) > 0.9
        if evenness(inner) >= 0.45 and not is_fixed and len(keys) > 1:
            return len(keys) > 2 or is_uniform
        is_wide = len(keys) > 60 and len(values) > 10 * len(maps) and is_uniform
        return is_wide or (len(keys) > 30 and len(keys) > 0.5 * len(values))
    if len(keys) > (60 if is_uniform else 400) and (len(maps) < 3 or evenness(maps) < 0.5):
        return True
    return is_uniform and len(maps) > 2 and len(keys) >= 6 and evenness(maps) < 0.25


def tag_field(maps: _Maps) -> str | None:
    """The field whose value says which other fields a map has."""
    tried = sample(maps, 1_000)
    counts = Counter(chain(*tried))
    if any(type(each.get(TAG_FIELD)) is str for each in tried):
        return TAG_FIELD
    optional = [[name for name in each if counts[name] < 0.9 * len(tried)] for each in tried]
    if sum(map(bool, optional)) < 0.3 * len(tried):
        return None
    at_random = _agreement([optional])
    gains = {}
    for name in (name for name, count in counts.items() if count >= 0.9 * len(tried)):
        groups: dict[str, list[list[str]]] = {}
        for each, names in zip(tried, optional, strict=True):
            if type(each.get(name)) is str:
                groups.setdefault(each[name], []).append(names)
        is_named = name in TAG_NAMES or name.endswith(("Type", "_type"))
        most = min(_MOST_TAGS, len(tried) * (0.7 if is_named else 0.2))
        if 1 < len(groups) <= most and sum(map(len, groups.values())) >= 0.9 * counts[name]:
            gain = (_agreement(groups.values()) - at_random) / (1 - at_random)
            if gain >= (0.4 if is_named else 0.95):
                gains[name] = gain + is_named
    return max(gains, key=gains.__getitem__, default=None)


def _agreement(groups: Iterable[list[list[str]]]) -> float:
    """The chance that a field of one map is also in another of its group."""
    shared, total = 0.0, 0
    for group in groups:
        for count in Counter(chain(*group)).values() if len(group) > 1 else ():
            shared += count * (count - 1) / (len(group) - 1)
            total += count
    return shared / max(1, total)
