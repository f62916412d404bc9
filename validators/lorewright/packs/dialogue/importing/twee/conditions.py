"""Turns a story's tests and assignments into conditions and effects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from lorewright.api import Place, Value, quote
from lorewright.packs.dialogue.importing import logic
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported
from lorewright.packs.dialogue.importing.twee.expressions import macro_name
from lorewright.packs.dialogue.importing.twee.story import HARLOWE, Story
from lorewright.packs.dialogue.importing.twee.syntax import (
    Assign,
    Atom,
    Check,
    Expression,
    Junction,
    Negation,
    Reach,
    Target,
)
from lorewright.packs.dialogue.importing.twee.variables import Variables

_NOT_A_FLAG_TEST = "only tests of flags, and of the gold that a story map names, are carried over"
_ARGUMENTS: Mapping[str, Sequence[tuple[str, ...]]] = {
    "GoldAtLeast": [("amount",)],
    "HasItem": [("id",), ("id", "amount")],
}


class Conditions:
    def __init__(self, story: Story, variables: Variables, functions: Mapping[str, str]) -> None:
        self.variables = variables
        # The flag of each passage whose visits are asked about.
        self.visits: dict[str, str] = {}
        self.read_by_game: set[str] = set()
        self._story = story
        self._functions = {self._function_name(name): kind for name, kind in functions.items()}
        self._short_of_gold: set[Place] = set()

    def test(self, check: Check, passage: str, reason: str = "") -> logic.Test:
        """With a `reason`, it is unsupported whatever it says."""
        test: logic.Test | None = None
        if check.expression and not (reason := reason or check.reason):
            test = self._test(check.expression, passage)
            parts = list(_conditions_of(test))
            if all(part["kind"] == "Unsupported" for part in parts):
                test, reason = None, parts[0]["reason"]
            elif any(part["kind"] == "Unsupported" for part in parts):
                self.read_by_game |= check.reach.reads
        if test is None:
            self.read_by_game |= check.reach.reads
            test = unsupported(check.place, reason or check.reason, check.text)
        return logic.Not(test) if check.negated else test

    def cases(self, tests: Iterable[logic.Test], place: Place) -> logic.Cases:
        found = logic.cases(logic.All(tuple(tests)), place)
        for condition in (each for case in found for each in case):
            if condition["kind"] == "Unsupported" and condition.place in self._short_of_gold:
                # Its text, such as `$gold < 5`, is the opposite already.
                condition["negated"] = False
            if condition.get("negated") is False:
                del condition["negated"]
        return found

    def set_flag(self, place: Place, variable: str, value: bool) -> Draft:
        is_set = value != self.variables.is_inverted(variable)
        kind = "SetFlag" if is_set else "ClearFlag"
        return Draft(place, kind=kind, id=self.variables.flag(variable))

    def effect(self, node: Assign) -> Draft:
        variables = self.variables
        if isinstance(node.value, bool) and variables.is_flag(node.variable):
            return self.set_flag(node.place, node.variable, node.value)
        if type(node.value) is int and variables.is_gold(node.variable):
            return Draft(node.place, kind="GrantGold", amount=node.value)
        written = sorted(node.reach.writes & node.reach.reads)
        stored = [each for each in written if each.startswith("$")]
        reason = "scripts are not run"
        if stored:
            reason = variables.why_not(stored[0])
        elif written:
            reason = "a temporary variable cannot be a flag"
        return self.unsupported_effect(node.place, reason, node.reach)

    def unsupported_effect(
        self, place: Place, reason: str, reach: Reach, named: Sequence[Target] = ()
    ) -> Draft:
        self.read_by_game |= reach.reads
        effect = unsupported(place, reason)
        links: dict[str, Place] = {}
        for name, at in [*((t.name, t.place) for t in named), *((n, place) for n in reach.links)]:
            if name and (step := self._story.id_of(name)):
                links.setdefault(step, at)
        if links:
            effect["links"] = list(links)
            effect.places |= {("links", index): at for index, at in enumerate(links.values())}
        if reach.leads:
            effect["leads"] = reach.leads
        return effect

    def _test(self, expression: Expression, passage: str) -> logic.Test:
        if isinstance(expression, Negation):
            return logic.Not(self._test(expression.part, passage))
        if isinstance(expression, Junction):
            parts = tuple(self._test(part, passage) for part in expression.parts)
            return logic.All(parts) if expression.needs_all else logic.AnyOf(parts)
        found = self._atom(expression, passage)
        if isinstance(found, str):
            return unsupported(expression.place, found)
        is_inverted = expression.kind in ("variable", "false") and self.variables.is_inverted(
            expression.name
        )
        return found if expression.wanted != is_inverted else logic.Not(found)

    def _atom(self, atom: Atom, passage: str) -> Draft | str:
        """The condition on its subject, or why there is none."""
        variables, name = self.variables, atom.name
        if atom.kind in ("variable", "false"):
            if not variables.is_flag(name):
                return variables.why_not(name)
            if atom.kind == "false" and not variables.is_true_or_false(name):
                return f"{quote(name)} may have no value yet, and is then not `false` either"
            return Draft(atom.place, kind="FlagSet", id=variables.flag(name))
        if atom.kind == "at least" and variables.is_gold(name):
            self._short_of_gold |= set() if atom.wanted else {atom.place}
            return Draft(atom.place, kind="GoldAtLeast", amount=atom.arguments[0])
        if atom.kind in ("visited", "left"):
            if name not in self._story.by_name or not self._story.id_of(name):
                return f"there is no passage {quote(name)} to visit"
            # The history does not yet hold the passage that the player is in.
            if atom.kind == "left" and passage in (name, ""):
                return "it may ask about an earlier visit to the same passage"
            flag = self.visits.setdefault(name, f"{variables.prefix}visited:{name}")
            return Draft(atom.place, kind="FlagSet", id=flag)
        return self._call(atom) if atom.kind == "call" else _NOT_A_FLAG_TEST

    def _call(self, atom: Atom) -> Draft | str:
        kind = self._functions.get(self._function_name(atom.name))
        if kind is None:
            return _NOT_A_FLAG_TEST
        for names in _ARGUMENTS.get(kind, [("id",)]):
            wanted = [str if name == "id" else int for name in names]
            if [type(each) for each in atom.arguments] == wanted and all(atom.arguments):
                fields: dict[str, Value] = dict(zip(names, atom.arguments, strict=True))
                return Draft(atom.place, kind=kind, **fields)
        return f"its arguments do not fit {kind}"

    def _function_name(self, name: str) -> str:
        name = name.removeprefix("setup.").removeprefix("$")
        return macro_name(name) if self._story.format == HARLOWE else name


def _conditions_of(test: logic.Test) -> Iterator[Draft]:
    if isinstance(test, Draft):
        yield test
    else:
        for part in [test.test] if isinstance(test, logic.Not) else test.tests:
            yield from _conditions_of(part)
