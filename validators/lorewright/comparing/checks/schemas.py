"""Whether a schema now lets through something that it did not.

That cannot be decided in general. Each demand of the old schema is looked for in the new one,
through every `$ref`, and whatever is not found again is reported.
"""

from collections.abc import Iterator
from dataclasses import replace

from lorewright.comparing.checks.assertions import (
    SORT,
    Parts,
    choices_of,
    eased_assertions,
    having,
    types_of,
    values_of,
)
from lorewright.comparing.checks.easing import Easing, changed, weaker
from lorewright.comparing.checks.targets import eased_target
from lorewright.comparing.fields import canonical
from lorewright.graphs import reachable
from lorewright.schema.subschema import Subschema
from lorewright.values import Step
from lorewright.wording import listing, quote

_MOST_PAIRS = 50_000
_UNIONS = ("anyOf", "oneOf")
# Keywords that mean something only together. Making one stricter can let more through.
_TANGLED = (
    ("not",),
    ("if", "then", "else"),
    ("contains", "minContains", "maxContains"),
    ("dependentSchemas",),
    ("dependencies",),
)
_IDLE = ("title", "description", "$comment", "$defs", "definitions")

# An easing, after the path of the value that it is about.
_Found = tuple[str, Easing]


class _TooIntricateError(Exception):
    pass


def eased_schemas(before: Parts, after: Parts) -> list[Easing]:
    if _written(before) == _written(after):
        return []
    try:
        found = _Comparer().compare(before, after)
    except (_TooIntricateError, RecursionError):
        return [changed(SORT, "its schema changed, and is too intricate to compare")]
    if {each.document.draft for each in before} != {each.document.draft for each in after}:
        found = [*found, ("", changed(SORT, "its `$schema` names another draft"))]
    # A definition that many fields use is one change, and is told at the first of them.
    unique: dict[object, Easing] = {}
    for path, each in found:
        where = f"at {quote(path.removeprefix('.'))}" if path else "at the top"
        told = replace(each, message=f"in its schema, {where}, {each.message}")
        unique.setdefault((each.message, each.place or path), told)
    return list(unique.values())


def _written(roots: Parts) -> list[str]:
    """Every document that the schemas draw on."""
    documents = reachable(
        (root.document for root in roots),
        lambda document: (each.ref.document for each in document.subschemas.values() if each.ref),
    )
    return [canonical(each.written.value) for each in documents]


def _in_full(parts: Parts) -> list[Subschema]:
    return list(dict.fromkeys(each for part in parts for each in part.always))


def _nested(parts: Parts, keyword: str) -> list[Subschema]:
    return [each for part in parts for each in part.parts(keyword)]


def _tags(parts: Parts) -> set[str]:
    """The fields that have one value, by which the branches of a union are told apart."""
    fields = {name: _in_full([each]) for part in parts for name, each in part.fields.items()}
    choices = {name: choices_of(each) or () for name, each in fields.items()}
    return {f"{name}: {each[0]}" for name, each in choices.items() if len(each) == 1}


class _Comparer:
    def __init__(self) -> None:
        self._known: dict[object, list[_Found]] = {}
        self._tags: dict[Subschema, set[str]] = {}

    def compare(self, before: Parts, after: Parts) -> list[_Found]:
        old, new = _in_full(before), _in_full(after)
        key = tuple(old), tuple(new)
        if old and key not in self._known:
            if len(self._known) > _MOST_PAIRS:
                raise _TooIntricateError
            # A schema that refers to itself is told of once, where it was first met.
            self._known[key] = []
            # The last part is the one that a `$ref` leads to.
            place = new[-1].written.place if new else None
            self._known[key] = [
                (path, each if path or each.place else replace(each, place=place))
                for path, each in self._eased(old, new)
            ]
        return self._known.get(key, [])

    def _eased(self, old: Parts, new: Parts) -> Iterator[_Found]:
        if any(part.raw is False for part in new):
            return
        if any(part.raw is False for part in old):
            yield "", weaker(SORT, "a value is now allowed")
            return
        yield from (("", each) for each in self._references(old, new))
        if (choices := choices_of(new)) is not None:
            if added := [v for v in choices if not all(part.accepts(v) for part in old)]:
                yield "", weaker(SORT, f"it may now be {listing(added, 'or')}")
            return
        found = [("", each) for each in eased_assertions(old, new)]
        types = types_of(old) & types_of(new)
        found += self._fields(old, new) if "object" in types else []
        found += self._items(old, new) if "array" in types else []
        found += [("", each) for each in self._tangled(old, new)]
        old_unions = _unions(old)
        new_unions = [each for each in _unions(new) if not set(each[1]) & set(new)]
        if found and len(new_unions) > len(old_unions):
            # What was asked may have moved into the branches.
            if not old_unions and len(new_unions) == 1:
                found = self._by_branch(old, new, new_unions[0][1])
            else:
                found = [(path, replace(each, is_weaker=False)) for path, each in found]
        for keyword, branches in old_unions:
            found = [*found, *self._union(keyword, branches, old, new)]
        is_unsure = not found and any(map(_is_closed_by_branches, (old, new)))
        if is_unsure and _demands(old) != _demands(new):
            yield "", changed(SORT, "what counts as evaluated may have changed")
        yield from found

    def _by_branch(self, old: Parts, new: Parts, branches: Parts) -> list[_Found]:
        return [each for branch in branches for each in self.compare(old, [*new, branch])]

    def _references(self, old: Parts, new: Parts) -> Iterator[Easing]:
        kept = values_of(new, "x-ref")
        for target in values_of(old, "x-ref"):
            options = [list(eased_target(target, each)) for each in kept]
            removed = weaker("reference", "`x-ref` is removed")
            yield from min(options, key=len, default=[removed])

    def _under(self, step: str, old: Parts, new: Parts) -> list[_Found]:
        return [(step + path, each) for path, each in self.compare(old, new)]

    def _child(self, step: Step, label: str, old: Parts, new: Parts) -> list[_Found]:
        before, after = (
            [each for part in side for each in part.for_child(step) or part.for_unevaluated(step)]
            for side in (old, new)
        )
        return self._under(label, before, after)

    def _fields(self, old: Parts, new: Parts) -> list[_Found]:
        found = []
        names = (name for each in values_of([*old, *new], "properties") for name in each)
        for name in dict.fromkeys(names):
            found += self._child(name, f".{name}", old, new)
        patterns = (name for each in values_of([*old, *new], "patternProperties") for name in each)
        for pattern in dict.fromkeys(patterns):
            before = [e for part in old for e in _for_pattern(part, pattern)]
            after = [e for part in new for e in _for_pattern(part, pattern)]
            found += self._under(f"./{pattern}/", before, after)
        others = ([each for part in side for each in _for_others(part)] for side in (old, new))
        found += self._under(".*", *others)
        names_before, names_after = (_nested(side, "propertyNames") for side in (old, new))
        return found + self._under(".(keys)", names_before, names_after)

    def _items(self, old: Parts, new: Parts) -> list[_Found]:
        lists = values_of([*old, *new], "prefixItems") + values_of([*old, *new], "items")
        listed = max((len(each) for each in lists if isinstance(each, list)), default=0)
        labels = [*(f"[{index}]" for index in range(listed)), "[]"]
        return [e for at, label in enumerate(labels) for e in self._child(at, label, old, new)]

    def _tangled(self, old: Parts, new: Parts) -> Iterator[Easing]:
        for keywords in _TANGLED:
            kept = having(new, keywords[0])
            for part in having(old, keywords[0]):
                if not kept:
                    yield weaker(SORT, f"{quote(keywords[0])} is removed")
                elif not any(self._is_as_strict(part, each, keywords) for each in kept):
                    yield changed(SORT, f"{listing(keywords, 'or')} changed")

    def _is_as_strict(self, old: Subschema, new: Subschema, keywords: tuple[str, ...]) -> bool:
        for keyword in keywords:
            before, after = (
                {each.path[len(side.path) :]: each for each in side.parts(keyword)}
                for side in (old, new)
            )
            is_count = keyword in ("minContains", "maxContains")
            if is_count and old.keywords.get(keyword) != new.keywords.get(keyword):
                return False
            is_one_way = keyword in ("then", "else", "dependentSchemas", "dependencies")
            for step in {**before, **after}:
                was, now = ([side[step]] if step in side else [] for side in (before, after))
                if self.compare(was, now) or (not is_one_way and self.compare(now, was)):
                    return False
        return True

    def _union(self, keyword: str, branches: Parts, old: Parts, new: Parts) -> list[_Found]:
        options = []
        for other, kept in _unions(new):
            found = [
                each for at, form in enumerate(kept) for each in self._form(at, form, branches)
            ]
            if not found and keyword == "oneOf" and not self._are_apart(branches):
                # A value that fitted two branches was refused, and may now fit just one.
                pairs = zip(branches, kept, strict=False)
                is_alike = other == keyword and len(kept) == len(branches)
                if not is_alike or any(
                    self.compare([a], [b]) + self.compare([b], [a]) for a, b in pairs
                ):
                    found = [("", changed(SORT, "`oneOf` changed"))]
            options.append(found)
        if options:
            return min(options, key=len)
        if not all(self.compare([each], new) for each in branches):
            is_safe = keyword == "anyOf" or self._are_apart(branches)
            return [] if is_safe else [("", changed(SORT, "`oneOf` is removed"))]
        return [("", weaker(SORT, f"{quote(keyword)} is removed"))]

    def _form(self, position: int, form: Subschema, branches: Parts) -> list[_Found]:
        """What one new branch lets through that the likest old one did not."""
        tags = self._tags_of(form)
        alike = [each for each in branches if self._tags_of(each) == tags]
        alike = alike or [each for each in branches if self._tags_of(each) <= tags]
        types = types_of(form.always)
        alike = [each for each in alike if types & types_of(each.always)]
        options = []
        for each in sorted(alike, key=lambda branch: branch.path[-1] != position):
            options.append(self.compare([each], [form]))
            if not options[-1]:
                break
        if options:
            return min(options, key=len)
        message = "another form is now allowed" + f", with {listing(sorted(tags))}" * bool(tags)
        return [("", weaker(SORT, message, form.written.place))]

    def _tags_of(self, branch: Subschema) -> set[str]:
        if branch not in self._tags:
            self._tags[branch] = _tags([branch])
        return self._tags[branch]

    def _are_apart(self, branches: Parts) -> bool:
        """Whether the branches differ in type, or each has its own tag."""
        types = [name for each in branches for name in types_of(each.always)]
        tags = [frozenset(self._tags_of(each)) for each in branches]
        fields = {frozenset(tag.partition(":")[0] for tag in each) for each in tags}
        is_tagged = all(tags) and len(set(tags)) == len(tags) and len(fields) == 1
        return is_tagged or len(set(types)) == len(types)


def _unions(parts: Parts) -> list[tuple[str, list[Subschema]]]:
    return [(word, part.parts(word)) for word in _UNIONS for part in having(parts, word)]


def _for_pattern(part: Subschema, pattern: str) -> list[Subschema]:
    named = part.part("patternProperties", pattern)
    return [named] if named else _for_others(part)


def _for_others(part: Subschema) -> list[Subschema]:
    return part.parts("additionalProperties") or part.parts("unevaluatedProperties")


def _applied(parts: Parts) -> list[Subschema]:
    """These, and all that may apply to the same value."""
    return reachable(parts, Subschema.in_place)


def _is_closed_by_branches(parts: Parts) -> bool:
    """Then a new demand in one place can exempt a field or an item in another."""
    is_closed = having(parts, "unevaluatedProperties") or having(parts, "unevaluatedItems")
    return bool(is_closed and (len(_applied(parts)) > len(parts) or having(parts, "contains")))


def _demands(parts: Parts) -> list[str]:
    written = (part.written.value for part in _applied(parts) if part.keywords)
    return [canonical({k: v for k, v in each.items() if k not in _IDLE}) for each in written]
