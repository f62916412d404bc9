"""Content is plain dicts, lists and scalars. These are the words for moving about in it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeAlias

Value: TypeAlias = Any
Step: TypeAlias = str | int
ValuePath: TypeAlias = tuple[Step, ...]
# A path as (parent, step) pairs ending in None. Extending one costs the same at any depth.
Trail: TypeAlias = "tuple[Trail, Step] | None"


def path_of(trail: Trail) -> ValuePath:
    steps = []
    while trail is not None:
        trail, step = trail
        steps.append(step)
    return tuple(reversed(steps))


def value_at(value: Value, path: ValuePath) -> Value:
    for step in path:
        value = value[step]
    return value


def children(value: Value) -> Iterable[tuple[Step, Value]]:
    if type(value) is dict:
        return value.items()
    return enumerate(value) if type(value) is list else ()


def walk(value: Value, path: ValuePath = ()) -> Iterator[tuple[ValuePath, Value]]:
    """The value and everything in it, in source order."""
    yield path, value
    # One path for each level, not for each value. The copies let a caller change what it is given.
    levels = [(path, iter(children(value.copy())))] if type(value) in (dict, list) else []
    while levels:
        above, rest = levels[-1]
        for step, child in rest:
            path = (*above, step)
            yield path, child
            if type(child) in (dict, list) and child:
                levels.append((path, iter(children(child.copy()))))
                break
        else:
            levels.pop()


def copy_value(value: Value) -> Value:
    if type(value) is dict:
        return {key: copy_value(child) for key, child in value.items()}
    return [copy_value(child) for child in value] if type(value) is list else value


def is_within(path: ValuePath, ancestor: ValuePath) -> bool:
    return path[: len(ancestor)] == ancestor


def shared_start(sequences: Iterable[Sequence[Step]]) -> int:
    """How many items they all start with."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))))


def as_list(one_or_many: Value) -> list[Value]:
    return one_or_many if isinstance(one_or_many, list) else [one_or_many]


def as_id(value: Value) -> str | None:
    """The id that a value spells, if any. `1` and `"1"` are one id."""
    if type(value) is str:
        return value
    return str(value) if type(value) is int else None
