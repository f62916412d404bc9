"""References at one place of a pair, such as `[2, plank]`."""

from collections.abc import Iterator

from lorewright.values import Value, ValuePath


def places_in_pairs(path: ValuePath, value: Value, at: int) -> Iterator[tuple[ValuePath, Value]]:
    """The value is a pair, a name alone, or a list of such things."""
    if type(value) is not list:
        yield path, value
    elif at < len(value) and _is_pair(path, value, at):
        yield (*path, at), value[at]
    else:
        for index, item in enumerate(value):
            yield from places_in_pairs((*path, index), item, at)


def _is_pair(path: ValuePath, items: list[Value], at: int) -> bool:
    """`[plank, [1, 3]]` is one. `[nail, [plank, 2]]` and `drops: [nail, plank]` list two names."""
    inner = (part for item in items if type(item) is list for part in item)
    if type(items[at]) is list or any(type(part) in (str, list) for part in inner):
        return False
    is_field = bool(path) and type(path[-1]) is str
    return not (at == 0 and is_field and all(type(item) is str for item in items))
