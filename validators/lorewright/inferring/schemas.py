"""Writes a kind's shape as a JSON Schema, leaving out what looks like a mistake."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from lorewright.inferring.drafts import Draft
from lorewright.inferring.enums import choices
from lorewright.inferring.naming import kind_name, singular
from lorewright.inferring.placing import Declaration
from lorewright.inferring.shapes import Entries, Fields, Form, Shape, Tagged, every_shape
from lorewright.inferring.suspects import misspelt_fields, misspelt_tags, stray_texts
from lorewright.values import Value, as_list
from lorewright.writing.yaml_lines import CommentedOut

Schema = dict[str, Value]
_TYPE_NAMES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
# With fewer maps than this to go by, nothing is required and nothing forbidden.
_FEWEST_TO_CLOSE = 3


class SchemaWriter:
    def __init__(self, draft: Draft, declarations: Sequence[Declaration]) -> None:
        self._draft = draft
        self._declared = {
            shape: each
            for each in declarations
            for link in each.links
            for shape in link.slot.shapes
        }
        self._uses = Counter(shape.form for shape in every_shape(draft.shape))
        self._names: dict[Form, str] = {}
        self._definitions: Schema = {}

    def schema(self) -> Schema:
        root = self._of_shape(self._draft.shape)
        if self._draft.own_schema:
            root = {"allOf": [{"$ref": f"../{self._draft.own_schema}"}]} | root
        return root | ({"$defs": self._definitions} if self._definitions else {})

    def _of_shape(self, shape: Shape) -> Schema:
        parts = [self._of_scalars(shape), self._of_lists(shape), self._of_maps(shape)]
        parts = [part for part in parts if part]
        if len(parts) < 2:
            return {} if parts in ([], [{"type": "null"}]) else parts[0]
        if any("type" not in part or {"x-ref", "enum"} & part.keys() for part in parts):
            unions = (part["anyOf"] if list(part) == ["anyOf"] else [part] for part in parts)
            return {"anyOf": list(chain(*unions))}
        merged = {key: value for part in parts for key, value in part.items()}
        return merged | {"type": [name for part in parts for name in as_list(part["type"])]}

    def _of_scalars(self, shape: Shape) -> Schema:
        declared = self._declared.get(shape)
        sorts = [each for each in _TYPE_NAMES if each in shape.types]
        if float in sorts and int in sorts:
            sorts.remove(int)
        if stray_texts(shape):
            sorts.remove(str)
        if not sorts:
            return {}
        names = [_TYPE_NAMES[each] for each in sorts]
        schema: Schema = {"type": names[0] if len(names) == 1 else names}
        if declared and declared.is_sure and declared.is_in_schema:
            others = [n for n in names if n not in ("string", "null")] if str in sorts else []
            if others and not declared.links[0].slot.holds_numbers:
                named = {"type": "string", "x-ref": declared.target}
                return {"anyOf": [named, {"type": [n for n in names if n != "string"]}]}
            return schema | {"x-ref": declared.target}
        is_name = shape.name == self._draft.id_field or (declared and declared.is_sure)
        if not is_name and (words := shape.spellings or choices(shape)):
            schema = {"enum": [*words, None] if type(None) in sorts else words}
            if shape.spellings:
                note = f"Each {shape.spelt_from}, in this field's spelling. Add new ones here."
                schema = {"description": note} | schema
        if declared and declared.is_in_schema:
            schema["x-ref"] = CommentedOut(declared.target, f"unsure: {declared.evidence}")
        return schema

    def _of_lists(self, shape: Shape) -> Schema:
        if list not in shape.types:
            return {}
        schema: Schema = {"type": "array"}
        if shape.places:
            schema["prefixItems"] = [self._of_shape(place) for place in shape.places]
            shortest = min(len(each) for each, _ in shape.lists)
            if shortest and len(shape.lists) >= 2 * _FEWEST_TO_CLOSE:
                schema["minItems"] = shortest
        elif shape.items and (items := self._of_shape(shape.items)):
            schema["items"] = items
        return schema

    def _of_maps(self, shape: Shape) -> Schema:
        form = shape.form
        if form is None:
            return {}
        if self._uses[form] == 1:
            return self._of_form(form)
        if form not in self._names:
            name = self._names[form] = kind_name(singular(shape.name), self._definitions)
            self._definitions[name] = {}
            self._definitions[name] = self._of_form(form)
        return {"$ref": f"#/$defs/{self._names[form]}"}

    def _of_form(self, form: Form) -> Schema:
        if isinstance(form, Fields):
            return {"type": "object"} | self._of_fields(form)
        if isinstance(form, Tagged):
            return {"type": "object"} | self._of_union(form)
        return {"type": "object"} | self._of_entries(form)

    def _of_entries(self, form: Entries) -> Schema:
        schema: Schema = {}
        declared = self._declared.get(form.keys)
        if declared and declared.is_in_schema:
            names = {"x-ref": declared.target}
            guess = CommentedOut(names, f"unsure: {declared.evidence}")
            schema["propertyNames"] = names if declared.is_sure else guess
        if values := self._of_shape(form.values):
            schema["additionalProperties"] = values
        return schema

    def _of_fields(self, form: Fields, tag: str | None = None) -> Schema:
        is_root = form is self._draft.shape.form
        misspelt = misspelt_fields(form.maps)
        counts: Counter[str] = Counter()
        for name, count in Counter(chain(*form.maps)).items():
            counts[misspelt.get(name, name)] += count
        inheritance = self._draft.inheritance if is_root else None
        # A schema sees a record once it has inherited, and then these are gone.
        hidden = (inheritance.parent, inheritance.abstract) if inheritance else ()
        names = [name for name in form.fields if name not in misspelt and name not in hidden]
        schema: Schema = {}
        is_closed = len(form.maps) >= _FEWEST_TO_CLOSE
        required = [name for name in names if counts[name] == len(form.maps)]
        if is_closed and required:
            schema["required"] = required
        if (names and (is_closed or is_root)) or (is_closed and tag):
            schema["additionalProperties"] = False
        if names:
            schema["properties"] = {name: self._of_shape(form.fields[name]) for name in names}
        return schema

    def _of_union(self, form: Tagged) -> Schema:
        """Tags whose maps are alike share a branch. The commonest comes first, for speed."""
        misspelt = misspelt_tags(form)
        branches: dict[str, tuple[list[str], Schema]] = {}
        for tag, _ in form.tags.words.most_common():
            if tag not in misspelt:
                fields = self._of_fields(form.branches[tag], form.tag)
                branches.setdefault(json.dumps(fields, default=repr), ([], fields))[0].append(tag)
        options = []
        for tags, fields in branches.values():
            told = {"const": tags[0]} if len(tags) == 1 else {"enum": sorted(tags)}
            options.append(fields | {"properties": {form.tag: told} | fields.get("properties", {})})
        union: Schema = {"required": [form.tag], "anyOf": options}
        declared = self._declared.get(form.tags)
        if declared and declared.is_sure and declared.is_in_schema:
            union["properties"] = {form.tag: {"x-ref": declared.target}}
        everyone = [*chain(*(each.maps for each in form.branches.values())), *form.untagged.maps]
        slips = {name for name, meant in misspelt_fields(everyone).items() if meant == form.tag}
        if all(slips & each.keys() for each in form.untagged.maps):
            return union
        is_tagged = {"required": [form.tag], "properties": {form.tag: {"type": "string"}}}
        return {"if": is_tagged, "then": union, "else": self._of_fields(form.untagged)}
