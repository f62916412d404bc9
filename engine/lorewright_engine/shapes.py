"""Tests JSON, such as an action, against type annotations."""

from types import UnionType
from typing import Any, get_args, get_origin

from lorewright_engine.face import IllegalActionError, Json

# For each kind of action, its required fields and then its optional ones.
Fields = dict[str, tuple[dict[str, Any], dict[str, Any]]]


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


def checked(action: Any, kinds: Fields) -> Json:
    kind = action.get("kind") if isinstance(action, dict) else None
    if not isinstance(kind, str) or kind not in kinds:
        raise IllegalActionError(f"an action's kind is one of {', '.join(kinds)}")
    required, optional = kinds[kind]
    for name in (each for each in required if each not in action):
        raise IllegalActionError(f"{kind} needs {name!r}")
    for name, value in action.items():
        shape = str if name == "kind" else required.get(name) or optional.get(name)
        if shape is None:
            raise IllegalActionError(f"{kind} has no field {name!r}")
        if not fits(value, shape):
            wanted = shape.__name__ if type(shape) is type else shape
            raise IllegalActionError(f"{name} must be {wanted}, not {value!r}")
    return dict(action)
