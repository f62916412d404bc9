"""A schema as a graph: each subschema knows its parts, and can check a value natively."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote as escape_url

import jsonschema_rs

from lorewright.pacing import TooSlowError
from lorewright.project.settings import Setting
from lorewright.schema import guarding
from lorewright.values import Step, Value, ValuePath, value_at

if TYPE_CHECKING:
    from lorewright.schema.unions import Union

LATEST_DRAFT = "https://json-schema.org/draft/2020-12/schema"
DRAFTS: dict[str, type[jsonschema_rs.Validator]] = {
    "http://json-schema.org/draft-04/schema#": jsonschema_rs.Draft4Validator,
    "http://json-schema.org/draft-06/schema#": jsonschema_rs.Draft6Validator,
    "http://json-schema.org/draft-07/schema#": jsonschema_rs.Draft7Validator,
    "https://json-schema.org/draft/2019-09/schema": jsonschema_rs.Draft201909Validator,
    LATEST_DRAFT: jsonschema_rs.Draft202012Validator,
}

# Keywords that hold subschemas: those for the same value, and those for its parts.
_IN_PLACE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
_IN_PLACE_BY_NAME = ("dependentSchemas", "dependencies")
_FOR_PARTS = (
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
)
_BY_NAME = (*_IN_PLACE_BY_NAME, "properties", "patternProperties", "$defs", "definitions")
HOLDING = {*_IN_PLACE, *_FOR_PARTS, *_BY_NAME}
# Keywords that judge a value with no help from another schema.
ASSERTIONS = {
    *("type", "enum", "const", "format", "minLength", "maxLength", "multipleOf"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minItems", "maxItems", "minProperties", "maxProperties"),
}


# Each validator compiles all that its subschema leads to, so more than these share one.
_MOST_VALIDATORS = 100


class Validator(NamedTuple):
    is_valid: Callable[[Value], bool]


@dataclass(eq=False)
class Document:
    """One schema file, or one schema written inline."""

    written: Setting
    # A copy for the native validator, whose every `$ref` is rewritten to a loaded document.
    resolved: Value
    uri: str
    draft: str
    registry: jsonschema_rs.Registry | None = None
    subschemas: dict[ValuePath, Subschema] = field(default_factory=dict)
    # The same, with any checkpoints that `hazards` adds; and the keywords that Python checks.
    native: Value = None
    guarded: set[str] = field(default_factory=set)
    compiled: int = 0

    def compile(self, schema: Value) -> jsonschema_rs.Validator:
        self.compiled += 1
        keywords = guarding.keywords(self.guarded) or None
        return DRAFTS[self.draft](schema, registry=self.registry, offline=True, keywords=keywords)

    @cached_property
    def switchboard(self) -> tuple[jsonschema_rs.Validator, dict[Subschema, str]]:
        """One validator for all the subschemas, and the key under which each takes a value."""
        keys = {each: str(number) for number, each in enumerate(self.subschemas.values())}
        return self.compile({"properties": {k: {"$ref": s.uri} for s, k in keys.items()}}), keys

    def at(self, path: ValuePath) -> Subschema:
        if path not in self.subschemas:
            self.subschemas[path] = Subschema(self, path)
        return self.subschemas[path]


class Subschema:
    def __init__(self, document: Document, path: ValuePath) -> None:
        self.document = document
        self.path = path
        self.raw = value_at(document.resolved, path)
        self.ref: Subschema | None = None
        # For `union_of`. A cache of its own would keep every schema that an editor has loaded.
        self.unions: dict[str, Union] = {}

    @property
    def written(self) -> Setting:
        return self.document.written.at(self.path)

    @property
    def uri(self) -> str:
        steps = (str(step).replace("~", "~0").replace("/", "~1") for step in self.path)
        return self.document.uri + "#" + escape_url("".join(f"/{s}" for s in steps), safe="/$~")

    @cached_property
    def keywords(self) -> dict[str, Value]:
        if not isinstance(self.raw, dict):
            return {}
        if "$ref" in self.raw and "draft-0" in self.document.draft:
            # Up to draft 7, whatever stands beside `$ref` is ignored.
            return {k: v for k, v in self.raw.items() if k in ("description", "title", "x-ref")}
        return self.raw

    def part(self, keyword: str, *steps: str) -> Subschema | None:
        value: Value = self.keywords.get(keyword)
        for step in steps:
            value = (value or {}).get(step)
        is_schema = isinstance(value, dict | bool)
        return self.document.at((*self.path, keyword, *steps)) if is_schema else None

    def parts(self, keyword: str) -> list[Subschema]:
        if keyword not in self.keywords:
            return []
        return list(self._written_parts.get(keyword, ()))

    def nested(self) -> Iterator[Subschema]:
        """Every subschema written directly inside this one."""
        return chain.from_iterable(self._written_parts.values())

    @cached_property
    def _written_parts(self) -> dict[str, list[Subschema]]:
        return {
            keyword: [self.document.at((*self.path, *path)) for path in _paths(self.raw, keyword)]
            for keyword in (self.raw if isinstance(self.raw, dict) else ())
            if keyword in HOLDING
        }

    def in_place(self) -> list[Subschema]:
        """The subschemas that may apply to the very same value."""
        keywords = [each for each in (*_IN_PLACE, *_IN_PLACE_BY_NAME) if each in self.keywords]
        return [part for each in keywords for part in self.parts(each)] + (
            [self.ref] if self.ref else []
        )

    @cached_property
    def always(self) -> list[Subschema]:
        """This one, and those that apply whenever it does."""
        found = [self]
        for part in ([self.ref] if self.ref else []) + self.parts("allOf"):
            found += part.always
        return list(dict.fromkeys(found))

    def lookup(self, keyword: str) -> Value:
        return next((s.keywords[keyword] for s in self.always if keyword in s.keywords), None)

    @cached_property
    def fields(self) -> dict[str, Subschema]:
        found: dict[str, Subschema] = {}
        for each in self.always:
            for part in each.parts("properties"):
                found.setdefault(str(part.path[-1]), part)
        return found

    def for_child(self, step: Step) -> list[Subschema]:
        """What this subschema's own keywords ask of one field or item."""
        if isinstance(step, int):
            listed = "prefixItems" if "prefixItems" in self.keywords else "items"
            if not isinstance(self.keywords.get(listed), list):
                return self.parts("items")
            rest = "items" if listed == "prefixItems" else "additionalItems"
            return self.parts(listed)[step : step + 1] or self.parts(rest)
        return self.naming(step) or self.parts("additionalProperties")

    def for_unevaluated(self, step: Step) -> list[Subschema]:
        """What `unevaluatedProperties` or `unevaluatedItems` asks of a child that nothing names."""
        parts = self.parts("unevaluatedItems" if isinstance(step, int) else "unevaluatedProperties")
        owners = [self] if parts else []
        for owner in owners:
            if owner.for_child(step):
                return []
            owners += owner.in_place()
        return parts

    def for_any_child(self) -> list[Subschema]:
        keywords = [
            k for k in ("properties", "patternProperties", *_FOR_PARTS) if k in self.keywords
        ]
        return [part for keyword in keywords for part in self.parts(keyword)]

    def naming(self, name: str) -> list[Subschema]:
        found = [named] if (named := self.part("properties", name)) else []
        patterned = self.parts("patternProperties")
        return found + [part for part in patterned if self._names(str(part.path[-1]), name)]

    def _names(self, pattern: str, name: str) -> bool:
        if self.document.guarded and guarding.may_be_slow(pattern):
            return self._timed(partial(guarding.key_fits, pattern), name)
        return guarding.matcher(pattern).is_valid(name)

    def _timed(self, fits: Callable[[Value], bool], value: Value) -> bool:
        try:
            return guarding.timed(fits, value)
        except TimeoutError as timeout:
            error = self.too_slow(value)
            error.part = next(iter(timeout.args), value)
            raise error from None

    def too_slow(self, value: Value) -> TooSlowError:
        hint = (
            "simplify it: the usual causes are a pattern with a repeat inside a repeat,"
            " and `unevaluatedProperties` at many levels"
        )
        return TooSlowError(self.written.place, "this schema", hint, value)

    @cached_property
    def validator(self) -> Validator:
        """Its check raises TooSlowError."""
        document = self.document
        is_valid: Callable[[Value], bool]
        if document.compiled > _MOST_VALIDATORS and self in document.switchboard[1]:
            is_valid = partial(_through, document.switchboard[0], document.switchboard[1][self])
        else:
            is_valid = document.compile({"$ref": self.uri}).is_valid
        return Validator(partial(self._timed, is_valid) if document.guarded else is_valid)

    def accepts(self, value: Value) -> bool:
        return self.validator.is_valid(value)

    def own_errors(self, value: Value) -> list[jsonschema_rs.ValidationError]:
        """Failures of this subschema's own keywords, leaving its subschemas aside."""
        errors = list(self._own_validator.iter_errors(value))
        # These two are asked in the guarded way. Only their errors come from the validator.
        pattern = self.keywords.get("pattern")
        if pattern is not None and not self._timed(partial(guarding.text_fits, pattern), value):
            errors += guarding.matcher(r"\S").iter_errors("")
        if not guarding.items_differ(self.keywords.get("uniqueItems", False), value):
            errors += guarding.unique_items().iter_errors([0, 0])
        return errors

    @cached_property
    def _own_validator(self) -> jsonschema_rs.Validator:
        own = {key: value for key, value in self.keywords.items() if key in ASSERTIONS}
        return DRAFTS[self.document.draft](own, offline=True)


def _through(switchboard: jsonschema_rs.Validator, key: str, value: Value) -> bool:
    return switchboard.is_valid({key: value})


def _paths(keywords: dict[str, Any], keyword: str) -> list[ValuePath]:
    value = keywords.get(keyword)
    if isinstance(value, list):
        entries: Value = enumerate(value)
    elif isinstance(value, dict) and keyword in _BY_NAME:
        entries = value.items()
    else:
        return [(keyword,)] if isinstance(value, dict | bool) else []
    return [(keyword, step) for step, part in entries if isinstance(part, dict | bool)]
