"""Copies schemas of any draft, and of any number of files, into one of draft 7.

That is the draft that editors know best. What it cannot say is left out, so that the copy may pass
more than the original does, and never less.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lorewright.schema.subschema import Subschema
from lorewright.values import Value
from lorewright.wording import numbered

DRAFT = "http://json-schema.org/draft-07/schema#"
_COPIED = (
    *("title", "description", "default", "examples", "type", "enum", "const", "pattern"),
    *("minLength", "maxLength", "multipleOf", "minimum", "maximum", "maxItems", "uniqueItems"),
    "maxProperties",
)
# What a value may fail to meet until it has inherited the rest.
_OF_WHOLE_VALUES = ("required", "minItems", "minProperties")


class Leeway(NamedTuple):
    """How a record as it is written may differ from what its schema sees."""

    # Any part of it may be inherited.
    is_partial: bool = False
    # At its top: fields that are written elsewhere, and schemas of those that are taken away.
    absent: tuple[str, ...] = ()
    extra: Mapping[str, Value] | None = None

    @property
    def below(self) -> "Leeway":
        return Leeway(self.is_partial)


_NONE = Leeway()


class Flattener:
    def __init__(self) -> None:
        self.definitions: dict[str, Value] = {}
        self._names: dict[tuple[Subschema, bool], str] = {}

    def reserve(self, wanted: str) -> str:
        """A name for a new definition."""
        stem = re.sub(r"[^A-Za-z0-9_-]+", "-", wanted)
        name = next(each for each in numbered(stem) if each not in self.definitions)
        self.definitions[name] = True
        return name

    def copy(self, schema: Subschema, leeway: Leeway = _NONE) -> Value:
        if not isinstance(schema.raw, dict):
            return schema.raw
        keywords = schema.keywords
        names = (*_COPIED, *(() if leeway.is_partial else _OF_WHOLE_VALUES))
        made = {name: keywords[name] for name in names if name in keywords}
        if "required" in made:
            made["required"] = [name for name in made["required"] if name not in leeway.absent]
        made |= _open_bounds(keywords) | self._for_parts(schema, leeway)
        together = self._in_place(schema, leeway)
        if schema.ref and not made and len(together) == 1:
            return together[0]
        return made | ({"allOf": together} if together else {})

    def _referred(self, schema: Subschema, leeway: Leeway) -> Value:
        if leeway != leeway.below:
            return self.copy(schema, leeway)
        key = schema, leeway.is_partial
        if key not in self._names:
            file = schema.written.place.source.name.rpartition("/")[2].partition(".")[0]
            name = self._names[key] = self.reserve(str(schema.path[-1]) if schema.path else file)
            self.definitions[name] = self.copy(schema, leeway)
        return {"$ref": f"#/definitions/{self._names[key]}"}

    def _for_parts(self, schema: Subschema, leeway: Leeway) -> dict[str, Value]:
        made: dict[str, Value] = {}
        below, keywords = leeway.below, schema.keywords
        for keyword in ("properties", "patternProperties"):
            if parts := schema.parts(keyword):
                made[keyword] = {part.path[-1]: self.copy(part, below) for part in parts}
        if part := schema.part("additionalProperties"):
            made["additionalProperties"] = self.copy(part, below)
        if leeway.extra and ("properties" in made or "additionalProperties" in made):
            made["properties"] = {**made.get("properties", {}), **leeway.extra}
        if (part := schema.part("propertyNames")) and not leeway.extra:
            made["propertyNames"] = self.copy(part)
        listed = "prefixItems" if "prefixItems" in keywords else "items"
        if isinstance(keywords.get(listed), list):
            made["items"] = [self.copy(part, below) for part in schema.parts(listed)]
            if rest := schema.part("items" if listed == "prefixItems" else "additionalItems"):
                made["additionalItems"] = self.copy(rest, below)
        elif part := schema.part("items"):
            made["items"] = self.copy(part, below)
        return made

    def _in_place(self, schema: Subschema, leeway: Leeway) -> list[Value]:
        together = [self._referred(schema.ref, leeway)] if schema.ref else []
        together += [self.copy(part, leeway) for part in schema.parts("allOf")]
        # Once branches are looser than they were, a value may fit several.
        for keyword in ("anyOf", "oneOf"):
            if parts := schema.parts(keyword):
                together.append({"anyOf": [self.copy(part, leeway) for part in parts]})
        if (test := schema.part("if")) and _is_copied_exactly(test, set()):
            together.append(self._conditional(schema, test, leeway))
        if leeway == _NONE:
            together += self._of_whole_values(schema)
        return together

    def _conditional(self, schema: Subschema, test: Subschema, leeway: Leeway) -> Value:
        made, outcomes = {"if": self.copy(test)}, ["then", "else"]
        # What it tests may be written elsewhere. Only a plain test of fields can be trusted then.
        if leeway.is_partial or leeway.absent:
            is_plain = test.keywords.keys() <= {"properties", "required"} and not any(
                field.for_any_child() or field.in_place() for field in test.fields.values()
            )
            if not (is_plain and test.keywords):
                return {}
            made["if"]["required"] = list({*test.fields, *test.keywords.get("required", ())})
            made["if"]["required"].sort()
            outcomes = ["then"]
        return made | {k: self.copy(part, leeway) for k in outcomes if (part := schema.part(k))}

    def _of_whole_values(self, schema: Subschema) -> list[Value]:
        together = []
        if (part := schema.part("not")) and _is_copied_exactly(part, set()):
            together.append({"not": self.copy(part)})
        for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            needs = schema.keywords.get(keyword, {}).items()
            made = {name: each for name, each in needs if isinstance(each, list)}
            made |= {part.path[-1]: self.copy(part) for part in schema.parts(keyword) if not made}
            together += [{"dependencies": made}] if made else []
        return together


def _open_bounds(keywords: dict[str, Value]) -> dict[str, Value]:
    """Draft 4 says `true`, where later drafts give the number."""
    made: dict[str, Value] = {}
    for name, closed in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        bound = keywords.get(name)
        bound = keywords.get(closed) if bound is True else bound
        made |= {} if bound is None or bound is False else {name: bound}
    return made


def _is_copied_exactly(schema: Subschema, seen: set[Subschema]) -> bool:
    """Under `if` and `not`, a looser copy would make the whole stricter."""
    if schema in seen:
        return True
    seen.add(schema)
    lost = {"oneOf", "contains", "format", "unevaluatedItems", "unevaluatedProperties"}
    inner = [*schema.nested(), *filter(None, [schema.ref])]
    return lost.isdisjoint(schema.keywords) and all(_is_copied_exactly(s, seen) for s in inner)
