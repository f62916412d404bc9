"""A small value that fits a schema."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS, allowed_values, types_of, union_of
from lorewright.values import Step, Value, ValuePath

# A schema may ask for anything. Past these, the value is left wrong, and the check says so.
_MOST_VALUES = 2_000
_MOST_REPEATS = 200
_DEEPEST = 12
_FORMATS = {
    "date": "2000-01-01",
    "date-time": "2000-01-01T00:00:00Z",
    "time": "00:00:00Z",
    "email": "name@example.com",
    "uri": "https://example.com",
    "uuid": "00000000-0000-4000-8000-000000000000",
}


class Sampler:
    def __init__(self, words: str, seen: Callable[[ValuePath], Sequence[Value]]) -> None:
        """Text is `words` where it may be. `seen` gives what other records have at a path."""
        self._words = words
        self._seen = seen
        self._left = _MOST_VALUES

    def sample(self, schemas: Sequence[Subschema], path: ValuePath, nth: int = 0) -> Value:
        """The first candidate that fits or, if none does, the first. `nth` skips some that fit."""
        self._left -= 1
        if self._left < 0 or len(path) > _DEEPEST:
            return None
        tried, fitting = [], []
        for value in self._candidates(_expanded(schemas), path, frozenset(), nth):
            tried.append(value)
            if value not in fitting and all(schema.accepts(value) for schema in schemas):
                fitting.append(value)
                if len(fitting) > nth:
                    break
        return (fitting[-1:] or tried or [None])[0]

    def _candidates(
        self, schemas: list[Subschema], path: ValuePath, chosen: frozenset[object], nth: int
    ) -> Iterator[Value]:
        for schema in schemas:
            yield from [schema.keywords["default"]] if "default" in schema.keywords else ()
            yield from schema.keywords.get("examples", ())
            yield from allowed_values(schema) or ()
        for choice in ((s, key) for s in schemas for key in UNION_KEYWORDS if key in s.keywords):
            if choice not in chosen:
                branches = sorted(union_of(*choice).branches, key=_effort)
                for branch in branches if self._left > 0 else ():
                    self._left -= 1
                    yield from self._candidates(
                        [*schemas, *branch.always], path, chosen | {choice}, nth
                    )
                break
        else:
            for kind in _types(schemas, self._seen(path)):
                yield from self._of_type(kind, schemas, path, nth)
        yield from self._seen(path)

    def _of_type(
        self, kind: str, schemas: list[Subschema], path: ValuePath, nth: int
    ) -> Iterator[Value]:
        if kind == "object":
            yield from self._maps(schemas, path)
        elif kind == "array":
            least = min(max(_all(schemas, "minItems"), default=0), _MOST_REPEATS)
            is_unique = any(_all(schemas, "uniqueItems"))
            yield [
                self.sample(parts_for(schemas, n), (*path, n), n * is_unique) for n in range(least)
            ]
        elif kind == "string":
            yield from (_FORMATS[name] for name in _all(schemas, "format") if name in _FORMATS)
            least = min(max(_all(schemas, "minLength"), default=0), _MOST_REPEATS)
            most = min(_all(schemas, "maxLength"), default=None)
            texts = [self._words, *(f"{self._words}{n + 2}" for n in range(nth))]
            yield from (text.ljust(least, "x")[:most] for text in texts)
            yield from self._seen(path)
            for pattern in _all(schemas, "pattern"):
                yield from (_matching(pattern, extra) for extra in (0, 1, least))
        elif kind in ("integer", "number"):
            yield from _numbers(schemas, kind == "integer", nth)
        else:
            yield from (False, True) if kind == "boolean" else [None]

    def _maps(self, schemas: list[Subschema], path: ValuePath) -> Iterator[Value]:
        value = self._map(schemas, path)
        yield value
        # What was chosen may call for more, by `if` or `dependentRequired`.
        for test, holder in ((test, s) for s in schemas for test in s.parts("if")):
            schemas = [
                *schemas,
                *_expanded(holder.parts("then" if test.accepts(value) else "else")),
            ]
        needs = [*_all(schemas, "dependentRequired"), *_all(schemas, "dependencies")]
        listed = (each[name] for each in needs for name in value if type(each.get(name)) is list)
        yield self._map(schemas, path, [name for names in listed for name in names])

    def _map(self, schemas: list[Subschema], path: ValuePath, more: Sequence[str] = ()) -> Value:
        declared = list(dict.fromkeys(name for each in schemas for name in each.fields))
        wanted = [name for names in _all(schemas, "required") for name in names] + list(more)
        least = max(_all(schemas, "minProperties"), default=0)
        used = (name for seen in self._seen(path) if type(seen) is dict for name in seen)
        for name in (*declared, *used, "name"):
            wanted += [name] if len(set(wanted)) < least else []
        names = dict.fromkeys([*(name for name in declared if name in wanted), *wanted])
        return {name: self.sample(parts_for(schemas, name), (*path, name)) for name in names}


def parts_for(schemas: Sequence[Subschema], step: Step) -> list[Subschema]:
    return [part for schema in _expanded(schemas) for part in schema.for_child(step)]


def _expanded(schemas: Sequence[Subschema]) -> list[Subschema]:
    return list(dict.fromkeys(each for schema in schemas for each in schema.always))


def _all(schemas: list[Subschema], keyword: str) -> list[Value]:
    return [schema.keywords[keyword] for schema in schemas if keyword in schema.keywords]


def _effort(branch: Subschema) -> tuple[bool, int]:
    """The plainest branch comes first, which also ends a union that holds itself."""
    return types_of(branch) == ["null"], len(branch.lookup("required") or ())


def _types(schemas: list[Subschema], seen: Sequence[Value]) -> list[str]:
    if declared := [types for types in map(types_of, schemas) if types]:
        return sorted(dict.fromkeys(t for types in declared for t in types), key="null".__eq__)
    keywords = {keyword for schema in schemas for keyword in schema.keywords}
    if keywords & {"properties", "required"}:
        return ["object"]
    if keywords & {"items", "prefixItems", "minItems"}:
        return ["array"]
    if keywords & {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}:
        return ["integer", "number"]
    return [] if seen else ["string"]


def _numbers(schemas: list[Subschema], is_whole: bool, nth: int) -> Iterator[Value]:
    def bounds(*keywords: str) -> list[float]:
        return [b for key in keywords for b in _all(schemas, key) if type(b) in (int, float)]

    low = max(bounds("minimum", "exclusiveMinimum"), default=None)
    high = min(bounds("maximum", "exclusiveMaximum"), default=None)
    step = next(iter(bounds("multipleOf")), 1)
    yield from (1, 0)
    for bound in (each for each in (low, high, 0) if each is not None):
        nearest = math.floor(bound / step)
        yield from ((nearest + n) * step for n in (*range(nth + 2), -1))
    if not is_whole and low is not None and high is not None:
        yield (low + high) / 2


def _matching(pattern: str, extra: int) -> str:
    """Text that a plain pattern matches. Whoever asks checks it, so a wrong guess is harmless."""
    try:
        return _spelt(import_module("re._parser").parse(pattern), extra)
    except (re.error, ImportError, RecursionError, OverflowError):
        return ""


def _spelt(parsed: Value, extra: int) -> str:
    text = ""
    for operation, argument in parsed:
        match operation.name:
            case "LITERAL":
                text += chr(argument)
            case "ANY" | "NOT_LITERAL":
                text += "a"
            case "IN":
                text += _one_of(argument)
            case "BRANCH":
                text += _spelt(argument[1][0], extra)
            case "SUBPATTERN":
                text += _spelt(argument[-1], extra)
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, inner = argument
                text += _spelt(inner, 0) * min(max(least, extra), most, _MOST_REPEATS)
    return text[:_MOST_REPEATS]


def _one_of(members: Value) -> str:
    operation, argument = members[0]
    if operation.name in ("LITERAL", "RANGE"):
        return chr(argument[0] if operation.name == "RANGE" else argument)
    return {"CATEGORY_DIGIT": "0", "CATEGORY_SPACE": " "}.get(getattr(argument, "name", ""), "a")
