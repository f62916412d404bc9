"""What a kind's schemas expect at each place of a record, which is what types a table's cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from lorewright.reading.cell_values import Expected
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS, allowed_values, types_of, union_of
from lorewright.values import Step, Value

# Keywords that say which type was meant, where `type` was left out.
_IMPLIED = {
    **dict.fromkeys(("items", "prefixItems"), "array"),
    **dict.fromkeys(("pattern", "minLength", "maxLength"), "string"),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), "number"),
}


class BySchema(Expected):
    """Whatever any branch allows, less the branches that the row's own tags rule out."""

    def __init__(self, schemas: Iterable[Subschema], tags: Mapping[str, str] | None = None):
        self._roots = list(schemas)
        self._children: dict[Step, Expected] = {}
        self._narrowed: dict[tuple[str | None, ...], Expected] = {}
        # For each field that chooses a branch, the values that do.
        self._choosers: dict[str, set[str]] = {}
        self._applying = self._gather(tags or {})
        self.types = frozenset(name for each in self._applying for name in _types(each))
        self.options = [value for each in self._applying for value in allowed_values(each) or ()]

    def _gather(self, tags: Mapping[str, str]) -> list[Subschema]:
        found: dict[Subschema, None] = {}
        pending = list(self._roots)
        while pending:
            for each in pending.pop().always:
                if each not in found:
                    found[each] = None
                    pending += self._branches(each, tags)
        return list(found)

    def _branches(self, schema: Subschema, tags: Mapping[str, str]) -> list[Subschema]:
        branches = schema.parts("dependentSchemas")
        for keyword in schema.keywords.keys() & UNION_KEYWORDS:
            union = union_of(schema, keyword)
            if union.tag:
                self._choosers.setdefault(union.tag, set()).update(union.by_tag)
            branches += union.by_tag.get(tags.get(union.tag or "", ""), union.branches)
        for test in schema.parts("if"):
            outcomes = ["then", "else"]
            for name, field in test.fields.items():
                allowed = allowed_values(field)
                if allowed and all(isinstance(each, str) for each in allowed):
                    self._choosers.setdefault(name, set()).update(allowed)
                    if name in tags and tags[name] not in allowed:
                        outcomes = ["else"]
                    elif name in tags and len(test.fields) == 1:
                        outcomes = ["then"]
            branches += [part for outcome in outcomes for part in schema.parts(outcome)]
        return branches

    def child(self, step: Step) -> Expected:
        if step not in self._children:
            parts = (part for each in self._applying for part in each.for_child(step))
            self._children[step] = BySchema(parts)
        return self._children[step]

    def given(self, fields: Mapping[str, Value]) -> Expected:
        if not self._choosers:
            return self
        tags = {name: fields.get(name) for name in self._choosers}
        # Every value that chooses nothing leads the same way.
        chosen = {
            name: tag if tag in self._choosers[name] else ""
            for name, tag in tags.items()
            if isinstance(tag, str)
        }
        key = tuple(map(chosen.get, tags))
        if key not in self._narrowed:
            self._narrowed[key] = BySchema(self._roots, chosen)
        return self._narrowed[key]

    @cached_property
    def nulls(self) -> list[str]:  # type: ignore[override]
        required = (name for each in self._applying for name in each.keywords.get("required", ()))
        return [name for name in dict.fromkeys(required) if "null" in self.child(name).types]


def _types(schema: Subschema) -> Iterable[str]:
    return types_of(schema) or [_IMPLIED[key] for key in schema.keywords if key in _IMPLIED]
