"""The keywords of JSON Schema that judge a value by themselves, before and after."""

from collections.abc import Iterator, Sequence
from math import inf

from lorewright.comparing.checks.easing import Easing, changed, weaker
from lorewright.comparing.fields import canonical, is_same
from lorewright.schema.subschema import Subschema
from lorewright.values import Value, as_list
from lorewright.wording import listing, quote

SORT = "schema"
# Schemas that all apply to one value.
Parts = Sequence[Subschema]

# A number that is not whole is a `fraction` here, so that the types do not overlap.
TYPES = frozenset(("null", "boolean", "integer", "fraction", "string", "array", "object"))
_NUMBERS = {"integer", "fraction"}
# Each with the types that it judges, and whether larger is stricter.
_BOUNDS = {
    "minLength": ({"string"}, 1),
    "maxLength": ({"string"}, -1),
    "minItems": ({"array"}, 1),
    "maxItems": ({"array"}, -1),
    "minProperties": ({"object"}, 1),
    "maxProperties": ({"object"}, -1),
    "minimum": (_NUMBERS, 1),
    "maximum": (_NUMBERS, -1),
}
_EXACT = {
    "pattern": {"string"},
    "format": {"string"},
    "contentEncoding": {"string"},
    "contentMediaType": {"string"},
    "multipleOf": _NUMBERS,
    "uniqueItems": {"array"},
}


def having(parts: Parts, keyword: str) -> list[Subschema]:
    return [part for part in parts if keyword in part.keywords]


def values_of(parts: Parts, keyword: str) -> list[Value]:
    return [part.keywords[keyword] for part in having(parts, keyword)]


def types_of(parts: Parts) -> set[str]:
    allowed = set(TYPES)
    for names in map(as_list, values_of(parts, "type")):
        allowed &= {*names, *(_NUMBERS if "number" in names else ())}
    return allowed


def choices_of(parts: Parts) -> list[Value] | None:
    """Every value that fits, where they are listed."""
    # Draft 4 has no `const`.
    modern = [part for part in parts if "draft-04" not in part.document.draft]
    listed = [*values_of(parts, "enum"), *([each] for each in values_of(modern, "const"))]
    if not listed:
        return None
    return [value for value in listed[0] if all(part.accepts(value) for part in parts)]


def eased_assertions(old: Parts, new: Parts) -> Iterator[Easing]:
    if (choices := choices_of(old)) is not None:
        yield weaker(SORT, f"it need no longer be {listing(choices, 'or') or 'absent'}")
        return
    if added := types_of(new) - types_of(old):
        names = sorted({"number" if each == "fraction" else each for each in added})
        is_free = types_of(new) == TYPES
        yield weaker(SORT, f"it may now be {'of any type' if is_free else listing(names, 'or')}")
    # What is newly allowed has been said, and what is no longer allowed needs no checks.
    types = types_of(new) & types_of(old)
    for keyword, (judged, sign) in _BOUNDS.items():
        before, after = _bound(old, keyword, sign), _bound(new, keyword, sign)
        is_idle = keyword.startswith("min") and keyword != "minimum" and before[0] <= 0
        if types & judged and after < before and not is_idle:
            was, now = (_bound_in_words(each, sign) for each in (before, after))
            yield weaker(SORT, f"{quote(keyword)} was {was}, and is {now}")
    for keyword, judged in _EXACT.items():
        kept = values_of(new, keyword)
        for value in values_of(old, keyword) if types & judged else ():
            if value is False or any(is_same(value, each) for each in kept):
                continue
            if any(kept):
                yield changed(SORT, f"{quote(keyword)} was {quote(value)}, and is {quote(kept[0])}")
            else:
                yield weaker(SORT, f"{quote(keyword)} is removed")
    if "object" in types:
        yield from _eased_requirements(old, new)


def _bound(parts: Parts, keyword: str, sign: int) -> tuple[float, bool]:
    """The strictest, turned so that larger is stricter, with whether the bound itself is out."""
    exclusive = f"exclusive{keyword.capitalize()}"
    bounds = [(-inf, False)]
    for part in parts:
        other = part.keywords.get(exclusive)
        if keyword in part.keywords:
            bounds.append((sign * part.keywords[keyword], other is True))
        if type(other) in (int, float):
            bounds.append((sign * part.keywords[exclusive], True))
    return max(bounds)


def _bound_in_words(bound: tuple[float, bool], sign: int) -> str:
    if bound[0] == -inf:
        return "unset"
    return canonical(sign * bound[0]) + " (exclusive)" * bound[1]


def _eased_requirements(old: Parts, new: Parts) -> Iterator[Easing]:
    kept = set(_requirements(new))
    lost = [each for each in _requirements(old) if not {each, (None, each[1])} & kept]
    if names := dict.fromkeys(name for _, name in lost):
        yield weaker(SORT, f"it no longer requires {listing(names)}")


def _requirements(parts: Parts) -> Iterator[tuple[str | None, str]]:
    """Each required field, after the field that makes it so, if any."""
    yield from ((None, name) for names in values_of(parts, "required") for name in names)
    for fields in (*values_of(parts, "dependentRequired"), *values_of(parts, "dependencies")):
        for cause, names in fields.items():
            yield from ((cause, name) for name in names) if isinstance(names, list) else ()
