"""Tests JSON against a type annotation."""

from types import UnionType
from typing import Any, get_args, get_origin


def fits(value: Any, shape: Any) -> bool:
    """A set is written as a list."""
    if type(value) is shape:
        return True
    origin, parts = get_origin(shape), get_args(shape)
    if origin is UnionType:
        return any(fits(value, part) for part in parts)
    if origin in (list, set):
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(
            type(key) is str and fits(child, parts[1]) for key, child in value.items()
        )
    return shape is Any
