"""The branches of `oneOf` and `anyOf`, and the field that tells them apart."""

from typing import NamedTuple

from lorewright.schema.subschema import Subschema
from lorewright.values import Value, as_list

UNION_KEYWORDS = ("oneOf", "anyOf")
_JSON_TYPES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
    type(None): "null",
}


class Union(NamedTuple):
    branches: list[Subschema]
    # The field whose value picks among the branches that take a map, if there is one.
    tag: str | None
    by_tag: dict[str, list[Subschema]]


def union_of(subschema: Subschema, keyword: str) -> Union:
    if keyword not in subschema.unions:
        subschema.unions[keyword] = _union(subschema, keyword)
    return subschema.unions[keyword]


def _union(subschema: Subschema, keyword: str) -> Union:
    branches = [leaf for branch in subschema.parts(keyword) for leaf in _flatten(branch)]
    for_maps = [branch for branch in branches if admits(branch, {})]
    best: Union = Union(branches, None, {})
    for name in for_maps[0].fields if for_maps else ():
        by_tag: dict[str, list[Subschema]] = {}
        for branch in for_maps:
            tags = allowed_values(branch.fields[name]) if name in branch.fields else None
            if not tags or not all(isinstance(tag, str) for tag in tags):
                break
            for tag in tags:
                by_tag.setdefault(tag, []).append(branch)
        else:
            tells_apart = any(len(chosen) < len(for_maps) for chosen in by_tag.values())
            if tells_apart and len(by_tag) > len(best.by_tag):
                best = Union(branches, name, by_tag)
    return best


def _flatten(branch: Subschema) -> list[Subschema]:
    """A branch that is only another union stands for that union's branches."""
    notes = ("title", "description", "$comment", "$schema", "$defs", "definitions", "$ref")
    stated = [(s, key) for s in branch.always for key in s.keywords if key not in notes]
    if len(stated) == 1 and stated[0][1] in UNION_KEYWORDS:
        return union_of(*stated[0]).branches
    return [branch]


def tags_that_fit(union: Union, value: dict[str, Value]) -> list[str]:
    """The tags under which a map would be valid."""
    return [
        tag
        for tag, branches in union.by_tag.items()
        if any(branch.accepts({**value, union.tag: tag}) for branch in branches)
    ]


def allowed_values(subschema: Subschema) -> list[Value] | None:
    for each in subschema.always:
        if "const" in each.keywords:
            return [each.keywords["const"]]
        if "enum" in each.keywords:
            return list(each.keywords["enum"])
    return None


def types_of(subschema: Subschema) -> list[str] | None:
    if (declared := subschema.lookup("type")) is not None:
        return as_list(declared)
    allowed = allowed_values(subschema)
    return allowed and list(dict.fromkeys(_JSON_TYPES[type(value)] for value in allowed))


def admits(subschema: Subschema, value: Value) -> bool:
    """Whether the value is of the right type, whatever else is wrong with it."""
    types, actual = types_of(subschema), _JSON_TYPES[type(value)]
    return types is None or actual in types or (actual == "integer" and "number" in types)
