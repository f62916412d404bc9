"""Which `then` and `else` apply to a value, among many `if`s, without asking each of them."""

from collections import Counter
from collections.abc import Container, Sequence

from lorewright.schema.subschema import Subschema
from lorewright.schema.unions import allowed_values
from lorewright.values import Value


class Conditions:
    """Most `if`s ask that one field be some word, so that field's value rules most of them out."""

    def __init__(self, owners: Sequence[Subschema], wanted: Container[Subschema]) -> None:
        tests = [owner.parts("if")[0] for owner in owners]
        self._then, self._else = (
            {
                test: part
                for test, owner in zip(tests, owners, strict=True)
                for part in owner.parts(outcome)
                if part in wanted
            }
            for outcome in ("then", "else")
        )
        self._untagged: list[Subschema] = []
        # By the field that a test asks about: those that each value of it may pass, and those
        # that a map without it may.
        self._by_tag: dict[str, dict[Value, list[Subschema]]] = {}
        self._if_absent: dict[str, list[Subschema]] = {}
        self._tests = tests
        asked = {test: _tags_of(test) for test in tests}
        uses = Counter(
            (name, tag) for tags in asked.values() for name in tags for tag in tags[name]
        )
        for test, tags in asked.items():
            if not tags:
                self._untagged.append(test)
                continue
            _, name = min((sum(uses[name, tag] for tag in tags[name]), name) for name in tags)
            by_tag = self._by_tag.setdefault(name, {})
            for tag in tags[name]:
                by_tag.setdefault(tag, []).append(test)
            if name not in (test.lookup("required") or ()):
                self._if_absent.setdefault(name, []).append(test)

    def outcomes(self, value: Value) -> list[Subschema]:
        passed = dict.fromkeys(test for test in self._candidates(value) if test.accepts(value))
        found = [self._then[test] for test in passed if test in self._then]
        return found + [part for test, part in self._else.items() if test not in passed]

    def _candidates(self, value: Value) -> list[Subschema]:
        if type(value) is not dict:
            return self._tests
        found = self._untagged.copy()
        for name, by_tag in self._by_tag.items():
            if name not in value:
                found += self._if_absent.get(name, ())
            elif not isinstance(value[name], dict | list):
                found += by_tag.get(value[name], ())
        return found


def _tags_of(test: Subschema) -> dict[str, list[Value]]:
    """The fields that must be one of a few scalars, if they are there, for the test to pass."""
    found = {}
    for name, field in test.fields.items():
        # Draft 4 has no `const`.
        if any("const" in s.keywords and "draft-04" in s.document.draft for s in field.always):
            continue
        tags = allowed_values(field)
        if tags and not any(isinstance(tag, dict | list) for tag in tags):
            found[name] = tags
    return found
