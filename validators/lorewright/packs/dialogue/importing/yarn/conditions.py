"""Turns a Yarn test into lists of conditions."""

import math
from collections.abc import Mapping
from typing import TypeAlias

from lorewright.api import Place, Value, did_you_mean, quote
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.logic import All, AnyOf, Cases, Not, Test, cases
from lorewright.packs.dialogue.importing.yarn.scenes import Scenes
from lorewright.packs.dialogue.importing.yarn.syntax import Expression
from lorewright.packs.dialogue.importing.yarn.variables import BOOLEAN_KINDS, Variables
from lorewright.packs.dialogue.parts import UNREADABLE

LARGEST_AMOUNT = 1_000_000_000
# Splitting a test into cases takes twice as long with each level of `and` within `or`.
_MOST_EFFORT = 200
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_RANDOM = ("dice", "random", "random_range", "random_range_float")
_WITHOUT_OPPOSITE = ("GoldAtLeast", "HasItem", "PartyHas")
_DENIALS = {"FlagSet": "FlagNotSet", "RosterHas": "RosterLacks"}
_ARGUMENTS = {"GoldAtLeast": ("amount",), "HasItem": ("id", "amount")}

_Outcome: TypeAlias = Test | bool


class Conditions:
    def __init__(self, variables: Variables, scenes: Scenes, functions: Mapping[str, str]) -> None:
        self._variables = variables
        self._scenes = scenes
        self._functions = functions
        # Tests such as `$gold < 5`, whose text says the opposite of the condition made for them.
        self._reversed: set[Place] = set()

    def cases(self, expression: Expression, wanted: bool = True) -> Cases:
        """When the test comes out as wanted. `[[]]` is always."""
        test, place = self._test(expression), expression.place
        if test is wanted:
            return [[]]
        if isinstance(test, bool):
            found = [[unsupported(place, f"it {'always' if test else 'never'} holds")]]
        elif _is_too_involved(test):
            found = [[unsupported(place, "it has too many parts")]]
        else:
            split = cases(test if wanted else Not(test), place)
            return [[self._as_written(each) for each in case] for case in split]
        if not wanted:
            found[0][0]["negated"] = True
        return found

    def constant(self, expression: Expression) -> bool | None:
        test = self._test(expression)
        return test if isinstance(test, bool) else None

    def can_carry(self, value: Expression) -> bool:
        """A value that could not be read has had its diagnostic, and is left unknown."""
        return (
            value.kind == "broken"
            or is_known(self.cases(value))
            or is_known(self.cases(value, wanted=False))
        )

    def _as_written(self, condition: Draft) -> Draft:
        if condition["kind"] != "Unsupported":
            return condition
        copy = Draft(condition.place, **condition)
        if copy.pop("negated", False) != (condition.place in self._reversed):
            copy["negated"] = True
        return copy

    def _test(self, expression: Expression) -> _Outcome:
        kind, operands = expression.kind, expression.operands
        test: _Outcome | None = None
        if kind == "boolean":
            return bool(expression.value)
        if kind == "variable" and expression.value in self._variables.flags:
            is_inverted = self._variables.is_inverted(expression.value)
            flag = self._variables.flag(expression.value)
            return Draft(expression.place, kind="FlagNotSet" if is_inverted else "FlagSet", id=flag)
        if kind == "call":
            test = self._call(expression)
        elif kind in ("not", "and", "or", "xor") or (
            kind in ("==", "!=") and all(map(self._is_boolean, operands))
        ):
            test = self._logic(expression)
        elif kind in _MIRRORED:
            test = self._comparison(expression)
        return unsupported(expression.place, self._why(expression)) if test is None else test

    def _logic(self, expression: Expression) -> _Outcome:
        kind = expression.kind
        parts = [self._test(each) for each in expression.operands]
        unknown = [each for each in parts if isinstance(each, Draft) and not is_known([[each]])]
        if len(unknown) == len(parts):
            # One question for the game, in the writer's own words.
            return unsupported(expression.place, unknown[0]["reason"])
        if kind == "not":
            return _not(parts[0])
        if kind in ("and", "or"):
            return _joined(kind, *parts)
        first, second = parts[0], parts[1] if kind == "==" else _not(parts[1])
        both, neither = _joined("and", first, second), _joined("and", _not(first), _not(second))
        return _joined("or", both, neither)

    def _is_boolean(self, expression: Expression) -> bool:
        if expression.kind == "call":
            return expression.value == "visited" or expression.value in self._functions
        if expression.kind == "variable":
            return expression.value in self._variables.flags
        return expression.kind in BOOLEAN_KINDS

    def _comparison(self, expression: Expression) -> _Outcome | None:
        """Gold and visits are whole numbers, and never below zero."""
        sign, place, (subject, number) = expression.kind, expression.place, expression.operands
        if subject.kind == "number":
            sign, subject, number = _MIRRORED[sign], number, subject
        if number.kind != "number" or abs(number.value) >= LARGEST_AMOUNT:
            return None
        if sign in ("==", "!="):
            if number.value != 0:
                return None
            sign = "<=" if sign == "==" else ">"
        least = math.ceil(number.value) if sign in (">=", "<") else math.floor(number.value) + 1
        test: _Outcome
        if subject.kind == "variable" and subject.value == self._variables.gold:
            test = least <= 0 or Draft(place, kind="GoldAtLeast", amount=least)
            if sign.startswith("<"):
                self._reversed.add(place)
        elif subject.kind == "call" and subject.value == "visited_count" and least == 1:
            test = self._visited(subject)
        else:
            return None
        return _not(test) if sign.startswith("<") else test

    def _call(self, call: Expression) -> _Outcome | None:
        if call.value not in self._functions:
            return self._visited(call) if call.value == "visited" else None
        kind = self._functions[call.value]
        names = _ARGUMENTS.get(kind, ("id",))
        fields = {
            name: _field(name, each) for name, each in zip(names, call.operands, strict=False)
        }
        if not 0 < len(call.operands) <= len(names) or None in fields.values():
            wanted = " and ".join(map(quote, names))
            return unsupported(call.place, f"{kind} needs its {wanted} written out")
        if fields.get("amount") == 0:
            return True
        return Draft(call.place, kind=kind, **fields)

    def _visited(self, call: Expression) -> Draft:
        if [each.kind for each in call.operands] != ["string"]:
            return unsupported(call.place, "the node's title is not written out")
        title = call.operands[0].value
        scene = self._scenes.find(title, call.place.source)
        if not scene:
            meant = did_you_mean(self._scenes.titles.near(title))
            reason = f"no node has the title {quote(title)}"
            return unsupported(call.place, f"{reason} ({meant})" if meant else reason)
        if not scene.is_tracked:
            return unsupported(call.place, f"{quote(title)} has `tracking: never`")
        return Draft(call.place, kind="FlagSet", id=scene.visited_flag)

    def _why(self, expression: Expression) -> str:
        for part in expression.parts():
            if part.kind == "broken":
                return UNREADABLE
            if part.kind == "variable" and part.value not in self._variables.flags:
                return self._variables.why_not(part.value)
            if part.kind == "call" and part.value in _RANDOM:
                return "it is random"
            if part.kind == "call" and part.value == "visited_count":
                return "a flag tells whether a node was visited, and not how often"
            if part.kind == "call" and not self._is_boolean(part):
                return f"the story map does not say what {quote(part.value)} tests"
        return "only flags and gold can be tested"


def is_known(found: Cases) -> bool:
    return all(each["kind"] != "Unsupported" for case in found for each in case)


def both(first: Cases, second: Cases) -> Cases:
    """A case that contradicts itself is a fault only when there is no other."""
    found = [a + [each for each in b if each not in a] for a in first for b in second]
    return [case for case in found if not _is_contradictory(case)] or found[:1]


def _is_contradictory(case: list[Draft]) -> bool:
    claims = {(each["kind"], each.get("id")) for each in case}
    return any((_DENIALS.get(kind), name) in claims for kind, name in claims)


def _field(name: str, argument: Expression) -> Value:
    value = argument.value
    if name == "id":
        return value if argument.kind == "string" and value else None
    is_amount = argument.kind == "number" and 0 <= value <= LARGEST_AMOUNT and value.is_integer()
    return int(value) if is_amount else None


def _not(test: _Outcome) -> _Outcome:
    if isinstance(test, bool):
        return not test
    return test.test if isinstance(test, Not) else Not(test)


def _joined(word: str, *parts: _Outcome) -> _Outcome:
    deciding = word == "or"
    if any(part is deciding for part in parts):
        return deciding
    tests = [part for part in parts if not isinstance(part, bool)]
    if len(tests) < 2:
        return tests[0] if tests else not deciding
    if word == "and":
        return All(tuple(tests))
    # Each case denies the parts before it, so those that cannot be denied go last.
    tests.sort(key=lambda each: isinstance(each, Draft) and each["kind"] in _WITHOUT_OPPOSITE)
    return AnyOf(tuple(tests))


def _is_too_involved(test: Test) -> bool:
    effort = 0
    pending = [(test, 1)]
    while pending and effort <= _MOST_EFFORT:
        part, weight = pending.pop()
        if isinstance(part, Draft):
            effort += weight
        elif isinstance(part, Not):
            pending.append((part.test, weight))
        else:
            pending += [(each, weight * 2) for each in part.tests]
    return effort > _MOST_EFFORT
