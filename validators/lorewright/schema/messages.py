"""Schema failures in an author's words, with the YAML trap named where one is the cause."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import jsonschema_rs

from lorewright.faults import Written
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import UNION_KEYWORDS, Union, allowed_values, tags_that_fit, union_of
from lorewright.suggest import did_you_mean, near
from lorewright.values import Value, ValuePath, as_list
from lorewright.wording import join, listing, plural, quote, subject

_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "array": "a list",
    "object": "a map",
    "null": "`null`",
}
_OLD_BOOLEANS = {
    **dict.fromkeys(("yes", "y", "on", "true"), "true"),
    **dict.fromkeys(("no", "n", "off", "false"), "false"),
}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_SIZES = {"Length": "character", "Items": "item", "Properties": "field"}


@dataclass(frozen=True)
class Mismatch:
    path: ValuePath
    message: str
    hint: str | Callable[[Written], str | None] | None = None
    on_key: bool = False
    related: tuple[ValuePath, str] | None = None
    # The rest serve to join two mismatches that come of one mistake.
    missing: tuple[str, ...] = ()
    schema: Subschema | None = None
    unknown: bool = False
    meant: str | None = None


class Messages:
    def __init__(self, noun: str) -> None:
        self._noun = noun

    def _subject(self, path: ValuePath) -> str:
        return subject(path, self._noun)

    def keyword(
        self,
        schema: Subschema,
        errors: list[jsonschema_rs.ValidationError],
        value: Value,
        path: ValuePath,
    ) -> Mismatch:
        names = [error.kind.name for error in errors]
        if "enum" in names or "const" in names:
            return self.not_one_of(schema, allowed_values(schema) or [], value, path)
        if "type" in names:
            return self.wrong_type(schema, as_list(schema.keywords["type"]), value, path)
        name, what = names[0], self._subject(path)
        limit: Value = next(iter(errors[0].kind.as_dict().values()), None)
        if name == "uniqueItems":
            return self._repeated(value, path)
        if name in _BOUNDS:
            message = f"{what} must be {_BOUNDS[name]} {limit}, not {value}"
        elif name.startswith("min") and limit == 1:
            message = f"{what} cannot be empty"
        elif name[3:] in _SIZES:
            bound = "at least" if name.startswith("min") else "at most"
            message = (
                f"{what} must have {bound} {plural(limit, _SIZES[name[3:]])}, not {len(value)}"
            )
        elif name == "pattern" and schema.keywords["pattern"] == r"\S":
            message = f"{what} cannot be blank"
        elif name == "pattern":
            message = f"{quote(value)} does not match the pattern {quote(schema.keywords[name])}"
        elif name == "format":
            message = f"{quote(value)} is not a valid {limit}"
        else:
            message = f"{what} is not valid: {errors[0].message}"
        return Mismatch(path, message, _description(schema))

    def _repeated(self, items: list[Value], path: ValuePath) -> Mismatch:
        seen: dict[str, int] = {}
        for index, item in enumerate(items):
            first = seen.setdefault(json.dumps(item, sort_keys=True), index)
            if first != index:
                message = f"{quote(item)} appears twice in {self._subject(path)}"
                related = (*path, first), "first listed here"
                return Mismatch((*path, index), message, "remove one", related=related)
        return Mismatch(path, f"the items of {self._subject(path)} must all differ")

    def wrong_type(
        self, schema: Subschema, types: Iterable[str], value: Value, path: ValuePath
    ) -> Mismatch:
        types = list(dict.fromkeys(types))
        wanted = join((_TYPE_WORDS[name] for name in types), "or")
        message = f"{self._subject(path)} must be {wanted}, but {_describe(value)}"
        return Mismatch(path, message, partial(_type_hint, schema, types, value))

    def not_one_of(
        self, schema: Subschema, allowed: Sequence[Value], value: Value, path: ValuePath
    ) -> Mismatch:
        if len(allowed) == 1:
            message = f"{self._subject(path)} must be {quote(allowed[0])}, but {_describe(value)}"
            meant = near(value, [str(allowed[0])]) if isinstance(value, str) else []
            return Mismatch(path, message, did_you_mean(meant) or _description(schema))
        message = f"{quote(value)} is not a valid value for {self._subject(path)}"
        if value is None:
            message = f"{self._subject(path)} has no value"
        return Mismatch(path, message, _options_hint(value, allowed))

    def bad_tag(self, schema: Subschema, union: Union, value: Value, path: ValuePath) -> Mismatch:
        tag = union.tag or ""
        label = f"{schema.keywords.get('title', '')} {tag}".strip()
        if isinstance(value.get(tag), str):
            message = f"unknown {label} {quote(value[tag])}"
            hint = _options_hint(value[tag], list(union.by_tag))
            return Mismatch((*path, tag), message, hint)
        if tag in value:
            message = f"{quote(tag)} must be text, but {_describe(value[tag])}"
            hint = _options_hint(str(value[tag]), list(union.by_tag))
            return Mismatch((*path, tag), message, hint)
        for key in value:
            if key.startswith(f"{tag}:"):
                return Mismatch((*path, key), f"unknown field {quote(key)}", _stray_hint(key), True)
            if near(key, [tag]):
                return misspelt(None, (*path, key), tag)
        fitting = tags_that_fit(union, value) if value else []
        hint = f"add {quote(tag)}: {listing(fitting or union.by_tag, 'or')}"
        return Mismatch(path, f"{self._subject(path)} does not say its {quote(tag)}", hint)

    def wrong_tag(self, field: str, tag: str, fitting: list[str], path: ValuePath) -> Mismatch:
        message = f"{quote(field)} is {quote(tag)}, but the other fields do not fit that"
        return Mismatch((*path, field), message, did_you_mean(fitting))

    def unknown(
        self,
        schema: Subschema,
        holder: dict[str, Value],
        path: ValuePath,
        name: str,
        known: Iterable[str] | None = None,
    ) -> Mismatch:
        known = list(schema.fields if known is None else known)
        meant = near(name, [each for each in known if each not in holder]) or near(name, known)
        hint = did_you_mean(meant)
        if not meant and holder[name] is None:
            hint = _stray_hint(name)
        elif not meant and known:
            hint = f"the fields here are {listing(dict.fromkeys(known))}"
        message = f"unknown field {quote(name)}{_within(schema)}"
        meant += [name.partition(":")[0]] if ":" in name else []
        return Mismatch(
            (*path, name), message, hint, on_key=True, unknown=True, meant=next(iter(meant), None)
        )

    def missing(self, schema: Subschema, path: ValuePath, name: str) -> Mismatch:
        field = schema.fields.get(name)
        about = field and _description(field)
        hint = f"add {quote(name)}" + (f": {about}" if about else "")
        message = f"missing field {quote(name)}{_within(schema)}"
        return Mismatch(path, message, hint, missing=(name,), schema=schema)

    def needs_one_of(
        self, schema: Subschema, branches: list[Subschema], path: ValuePath
    ) -> Mismatch:
        sets = [branch.keywords["required"] for branch in branches]
        ways = ", or ".join(("both " * (len(names) == 2)) + listing(names) for names in sets)
        names = tuple(name for each in sets for name in each)
        message = f"{self._subject(path)} needs {ways}"
        return Mismatch(path, message, _description(schema), missing=names)

    def ambiguous(self, branches: list[Subschema], path: ValuePath) -> Mismatch:
        if all(map(only_requires, branches)):
            return _together([branch.keywords["required"][0] for branch in branches], path)
        message = f"{self._subject(path)} fits {len(branches)} forms, and may fit only one"
        return Mismatch(path, message, "remove the fields of the form that you do not mean")

    def forbidden(self, forbidden: Subschema, value: Value, path: ValuePath) -> Mismatch:
        about = _description(forbidden)
        if forbidden.keywords.get("required") and isinstance(value, dict):
            names = [name for name in value if name in forbidden.keywords["required"]]
            mismatch = _together(names, path) if names[1:] else self.not_allowed((*path, *names))
            return replace(mismatch, hint=about or mismatch.hint)
        return Mismatch(path, f"{self._subject(path)} cannot be {quote(value)}", about)

    def not_allowed(self, path: ValuePath) -> Mismatch:
        return Mismatch(path, f"{self._subject(path)} is not allowed here", "remove it", True)

    def other(self, schema: Subschema, value: Value, path: ValuePath) -> Mismatch:
        """For the rarer keywords."""
        reason = ""
        if "contains" in schema.keywords:
            reason = f": the wrong number of its items fit {quote(schema.keywords['contains'])}"
        elif "unevaluatedItems" in schema.keywords and isinstance(value, list):
            reason = ": it has an item that `unevaluatedItems` does not allow"
        elif "unevaluatedProperties" in schema.keywords and isinstance(value, dict):
            reason = ": it has a field that `unevaluatedProperties` does not allow"
        message = f"{self._subject(path)} does not fit its schema{reason}"
        return Mismatch(path, message, _description(schema))


def only_requires(schema: Subschema) -> bool:
    stated = set(schema.keywords) - {"description", "title", "type"}
    return stated == {"required"} and bool(schema.keywords["required"])


def all_missing(group: list[Mismatch]) -> Mismatch:
    if len(group) == 1 or not all(each.schema for each in group):
        return group[0]
    names = listing(name for each in group for name in each.missing)
    within = _within(group[0].schema) if group[0].schema else ""
    return replace(group[0], message=f"missing fields {names}{within}", hint="add them")


def misspelt(unknown: Mismatch | None, path: ValuePath, meant: str) -> Mismatch:
    message = unknown.message if unknown else f"unknown field {quote(path[-1])}"
    return Mismatch(path, message, did_you_mean([meant]), on_key=True)


def misplaced(unknown: Mismatch, home: ValuePath) -> Mismatch:
    hint = f"it is missing from {subject(home, 'the level above')}: check its indentation"
    return replace(unknown, hint=hint)


def renamed(unknown: Mismatch, missing: str) -> Mismatch:
    return replace(unknown, hint=f"{quote(missing)} is missing: did you mean that?")


def _together(names: list[str], path: ValuePath) -> Mismatch:
    message = f"{listing(names)} cannot be used together"
    related = (*path, names[0]), "the other one is here"
    return Mismatch((*path, names[-1]), message, "keep only one", True, related)


def _within(schema: Subschema) -> str:
    return f" in {title}" if (title := schema.keywords.get("title")) else ""


def _description(schema: Subschema) -> str | None:
    text = " ".join(str(schema.lookup("description") or "").split())
    # Hints start in lower case, but a name such as `JSON` keeps its own.
    return (text[0].lower() + text[1:] if text[1:2].islower() or text[1:2] == " " else text) or None


def _describe(value: Value) -> str:
    if value is None:
        return "it has no value"
    if isinstance(value, dict | list):
        return f"it is a {'map' if isinstance(value, dict) else 'list'}"
    word = {str: "text", bool: "boolean"}.get(type(value), "number")
    return f"it is the {word} {quote(value)}"


def _options_hint(value: Value, allowed: Sequence[Value]) -> str | None:
    words = [option for option in allowed if isinstance(option, str)]
    if not isinstance(value, str | dict | list) and json.dumps(value) in words:
        return f'put it in quotes: "{json.dumps(value)}"'
    if isinstance(value, str) and (meant := near(value, words)):
        return did_you_mean(meant)
    return f"use {listing(allowed, 'or')}"


def _stray_hint(key: str) -> str:
    if ":" in key:
        return f"put a space after the colon: {quote(key.replace(':', ': ', 1))}"
    return "inside `{...}`, a comma ends the text: if this is part of it, put the text in quotes"


def _type_hint(schema: Subschema, types: list[str], value: Value, written: Written) -> str | None:
    if value is None and written.rest_of_line.lstrip(": \t").startswith("#") and "string" in types:
        return "`#` starts a comment: put the text in quotes"
    if "string" in types:
        if value is None and written.text.lower() not in ("null", "~"):
            return "write a value, or remove the field"
        if not isinstance(value, dict | list):
            return f'put it in quotes to make it text: "{written.text}"'
        if isinstance(value, dict) and len(value) == 1:
            return "`: ` inside text makes a map: if this is text, drop the space or add quotes"
    if isinstance(value, str):
        if "boolean" in types and value.lower() in _OLD_BOOLEANS:
            meant = _OLD_BOOLEANS[value.lower()]
            return f"write `{meant}`, with no quotes: YAML 1.2 has no other word for it"
        if {"integer", "number"} & set(types):
            if _is_number(value):
                return "remove the quotes"
            if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                return "a spreadsheet may have made this date of a number: format the cell as one"
            if _is_number(value.replace("_", "").replace(",", "").replace(" ", "")):
                return "write the digits with no separators, and a fraction with a point"
        if hint := _shorthand_hint(schema, value):
            return hint
    if types == ["array"] and value is not None:
        return "start each item with `- `, or write the list as `[...]`"
    return _description(schema)


def _is_number(text: str) -> bool:
    return text.lstrip("-").replace(".", "", 1).isdigit()


def _shorthand_hint(schema: Subschema, word: str) -> str | None:
    """`None`, where `{kind: None}` was meant."""
    for each in schema.always:
        for keyword in each.keywords.keys() & UNION_KEYWORDS:
            union = union_of(each, keyword)
            for meant in [word] if word in union.by_tag else near(word, union.by_tag):
                return f"did you mean `{{{union.tag}: {meant}}}`?"
    return None
