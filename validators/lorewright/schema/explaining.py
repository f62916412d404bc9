"""Why a value fails its schema: one mismatch for each mistake, in the branch that was meant.

The native validator lists every branch of every union, which is both unreadable and
exponential. This walk asks it only for a yes or a no, and enters only what fails.
"""

from dataclasses import replace
from itertools import islice

from lorewright import limits
from lorewright.pacing import Stopwatch
from lorewright.schema import messages
from lorewright.schema.messages import Mismatch
from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import (
    UNION_KEYWORDS,
    admits,
    allowed_values,
    tags_that_fit,
    types_of,
    union_of,
)
from lorewright.suggest import near
from lorewright.values import Value, ValuePath, children, value_at

# With this many faults in its branch, a map that fits another one exactly has the wrong tag.
_MANY_MISMATCHES = 3
# Each missing field is compared with each stray one, up to this many pairs.
_MOST_GUESSES = 20_000


def explain(schema: Subschema, value: Value, noun: str) -> list[Mismatch]:
    """`noun` is what to call the value as a whole. Empty only if the value is valid."""
    try:
        with Stopwatch(value, limits.EXPLAINING_SECONDS_PER_VALUE) as stopwatch:
            mismatches = _Explainer(noun, stopwatch).visit(schema, value, ())
    except TimeoutError:
        raise schema.too_slow(value) from None
    except RecursionError:
        # A long chain of `$ref` at each level of a deep value.
        return [messages.Messages(noun).other(schema, value, ())]
    return _one_for_each_mistake(mismatches, value)


class _Explainer:
    def __init__(self, noun: str, stopwatch: Stopwatch) -> None:
        self._stopwatch = stopwatch
        self._say = messages.Messages(noun)
        self._answers: dict[tuple[Subschema, ValuePath], list[Mismatch]] = {}

    def visit(self, schema: Subschema, value: Value, path: ValuePath) -> list[Mismatch]:
        self._stopwatch.check()
        if (schema, path) not in self._answers:
            if schema.accepts(value):
                return []
            found = self._reasons(schema, value, path) or [self._say.other(schema, value, path)]
            # Branches that lead to one subschema give the same mismatches, which would double.
            self._answers[schema, path] = list({id(each): each for each in found}.values())
        return self._answers[schema, path]

    def _reasons(self, schema: Subschema, value: Value, path: ValuePath) -> list[Mismatch]:
        if schema.raw is False:
            return [self._say.not_allowed(path)]
        errors = schema.own_errors(value)
        found = [self._say.keyword(schema, errors, value, path)] if errors else []
        if not admits(schema, value) and found:
            return found
        if isinstance(value, dict):
            found += self._fields(schema, value, path)
        for step, child in children(value):
            if len(found) > limits.FAULTS_IN_A_VALUE:
                break
            self._stopwatch.check()
            for part in schema.for_child(step):
                if part.raw is False and isinstance(step, str) and not schema.naming(step):
                    found.append(self._say.unknown(schema, value, path, step))
                else:
                    found += self.visit(part, child, (*path, step))
        for part in ([schema.ref] if schema.ref else []) + schema.parts("allOf"):
            found += self._conditional_aside(part, value, path)
        found += self._conditional(schema, value, path, vacuous=False)
        for keyword in UNION_KEYWORDS:
            if keyword in schema.keywords:
                found += self._union(schema, keyword, value, path)
        for forbidden in schema.parts("not"):
            if forbidden.accepts(value):
                found.append(self._say.forbidden(forbidden, value, path))
        for each in schema.always if not found else ():
            found += self._conditional(each, value, path, vacuous=True)
        if isinstance(value, dict):
            found += self._unevaluated(schema, value, path, cautious=bool(found))
        return found

    def _fields(self, schema: Subschema, value: Value, path: ValuePath) -> list[Mismatch]:
        required = list(schema.keywords.get("required", ()))
        found = []
        for keyword in ("dependentRequired", "dependentSchemas", "dependencies"):
            for name, needs in schema.keywords.get(keyword, {}).items():
                if name in value and isinstance(needs, list):
                    required += needs
                elif name in value and (part := schema.part(keyword, name)):
                    found += self.visit(part, value, path)
        found += [self._say.missing(schema, path, name) for name in required if name not in value]
        for names in schema.parts("propertyNames"):
            for name in value:
                if len(found) > limits.FAULTS_IN_A_VALUE:
                    break
                for mismatch in explain(names, name, "this name"):
                    found.append(replace(mismatch, path=(*path, name), on_key=True))
        return found

    def _conditional_aside(self, part: Subschema, value: Value, path: ValuePath) -> list[Mismatch]:
        is_only_conditional = "if" in part.keywords and set(part.keywords) <= {"if", "then", "else"}
        if is_only_conditional:
            return self._conditional(part, value, path, vacuous=False)
        return self.visit(part, value, path)

    def _conditional(
        self, schema: Subschema, value: Value, path: ValuePath, vacuous: bool
    ) -> list[Mismatch]:
        """An `if` about an absent field holds by default. Its `then` is a last resort."""
        for test in schema.parts("if"):
            holds = test.accepts(value)
            absent = isinstance(value, dict) and not any(name in value for name in test.fields)
            if vacuous == bool(holds and test.fields and absent):
                for outcome in schema.parts("then" if holds else "else"):
                    return self.visit(outcome, value, path)
        return []

    def _unevaluated(
        self, schema: Subschema, value: Value, path: ValuePath, cautious: bool
    ) -> list[Mismatch]:
        if schema.keywords.get("unevaluatedProperties") is not False:
            return []
        # When something else is wrong, the branch is in doubt: any branch's field is let by.
        owners, pending = [], [schema]
        while pending:
            owners.append(owner := pending.pop())
            pending += [
                part for part in owner.in_place() if cautious or _applies(owner, part, value)
            ]
        known = [name for owner in owners for name in owner.fields]

        def is_stray(name: str) -> bool:
            self._stopwatch.check()
            return not any(owner.for_child(name) for owner in owners)

        return [
            self._say.unknown(schema, value, path, name, known)
            for name in islice(filter(is_stray, value), limits.FAULTS_IN_A_VALUE + 1)
        ]

    def _union(
        self, schema: Subschema, keyword: str, value: Value, path: ValuePath
    ) -> list[Mismatch]:
        valid = [branch for branch in schema.parts(keyword) if branch.accepts(value)]
        if valid:
            is_ambiguous = keyword == "oneOf" and len(valid) > 1
            return [self._say.ambiguous(valid, path)] if is_ambiguous else []
        union = union_of(schema, keyword)
        options = [allowed_values(branch) for branch in union.branches]
        if all(options):
            allowed = [option for each in options for option in each or ()]
            return [self._say.not_one_of(schema, allowed, value, path)]
        candidates = [branch for branch in union.branches if admits(branch, value)]
        if not candidates:
            types = [name for branch in union.branches for name in types_of(branch) or ()]
            return [self._say.wrong_type(schema, types, value, path)]
        if union.tag and isinstance(value, dict):
            tag = value.get(union.tag)
            if isinstance(tag, str) and tag in union.by_tag:
                candidates = union.by_tag[tag]
                is_far = len(self.visit(candidates[0], value, path)) >= _MANY_MISMATCHES
                if is_far and len(candidates) == 1 and (other := tags_that_fit(union, value)):
                    return [self._say.wrong_tag(union.tag, tag, other, path)]
            elif union.tag in value or all(_requires(b, union.tag) for b in candidates):
                return [self._say.bad_tag(schema, union, value, path)]
        if len(candidates) > 1 and all(map(messages.only_requires, candidates)):
            return [self._say.needs_one_of(schema, candidates, path)]

        def distance(branch: Subschema) -> tuple[int, int, int]:
            shared = len(branch.fields.keys() & value) if isinstance(value, dict) else 0
            found = self.visit(branch, value, path)
            return -shared, len(found), -max((len(each.path) for each in found), default=0)

        return self.visit(min(candidates, key=distance), value, path)


def _requires(schema: Subschema, name: str) -> bool:
    return any(name in each.keywords.get("required", ()) for each in schema.always)


def _applies(owner: Subschema, part: Subschema, value: Value) -> bool:
    keyword = part.path[len(owner.path)] if part is not owner.ref else "$ref"
    if keyword in ("then", "else"):
        return any(test.accepts(value) == (keyword == "then") for test in owner.parts("if"))
    return keyword != "not" and part.accepts(value)


def _one_for_each_mistake(mismatches: list[Mismatch], root: Value) -> list[Mismatch]:
    unique: dict[object, Mismatch] = {}
    for mismatch in mismatches:
        unique.setdefault((mismatch.path, mismatch.on_key, mismatch.missing), mismatch)
    result = [each for each in unique.values() if not each.missing and not each.unknown]
    unknown = {each.path: each for each in unique.values() if each.unknown}
    still_missing: dict[ValuePath, list[Mismatch]] = {}
    guesses = _MOST_GUESSES
    for missing in (each for each in unique.values() if each.missing):
        guesses -= len(unknown) + len(value_at(root, missing.path))
        if guesses > 0 and (merged := _written_otherwise(missing, unknown, root)):
            unknown.pop(merged.path, None)
            result.append(merged)
        else:
            still_missing.setdefault(missing.path, []).append(missing)
    for path, group in still_missing.items():
        meant = {each.meant for each in unknown.values() if each.path[:-1] == path}
        if unexplained := [each for each in group if meant.isdisjoint(each.missing)]:
            result.append(messages.all_missing(unexplained))
    return [*result, *unknown.values()]


def _written_otherwise(
    missing: Mismatch, unknown: dict[ValuePath, Mismatch], root: Value
) -> Mismatch | None:
    """A missing field and a stray one are one mistake, when one is the other gone astray."""
    if len(missing.missing) != 1 or missing.schema is None:
        return None
    (name,), path, schema = missing.missing, missing.path, missing.schema
    holder = value_at(root, path)
    strays = [key for key in holder if (*path, key) in unknown or not schema.naming(key)]
    for key in strays:
        if near(key, [name]):
            return messages.misspelt(unknown.get((*path, key)), (*path, key), name)
    for stray in unknown.values():
        if stray.path[-1] == name and (stray.path[:-1] == path[:-1] or stray.path[:-2] == path):
            return messages.misplaced(stray, path)
    strays = [key for key in strays if (*path, key) in unknown and not unknown[*path, key].meant]
    field = schema.fields.get(name)
    if len(strays) == 1 and field and field.accepts(holder[strays[0]]):
        return messages.renamed(unknown[*path, strays[0]], name)
    return None
