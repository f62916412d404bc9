"""Decides which variables are flags."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from lorewright.api import quote, reachable
from lorewright.packs.dialogue.importing.drafts import StoryMap
from lorewright.packs.dialogue.importing.yarn.syntax import (
    Assignment,
    Declaration,
    Expression,
    Node,
)

_LOGIC = ("not", "and", "or", "xor")
BOOLEAN_KINDS = ("boolean", *_LOGIC, "==", "!=", "<", "<=", ">", ">=")
_HELD = {
    "string": "holds text",
    "case": "holds a case of an enum",
    **dict.fromkeys(("number", "negative", "-", "*", "/", "%"), "is a number other than gold"),
}


class Variables:
    def __init__(self, nodes: Sequence[Node], story_map: StoryMap) -> None:
        self.gold = story_map.gold
        statements = [each for node in nodes for each in node.statements]
        self._assignments = [each for each in statements if isinstance(each, Assignment)]
        declarations = [each for each in statements if isinstance(each, Declaration)]
        self._starts: dict[str, bool] = {}
        # Why a variable is not a flag, as the rest of a sentence that starts with its name.
        self._reasons: dict[str, str] = {}
        if self.gold:
            self._reasons[self.gold] = "is gold, which can only be compared with a number by `>=`"
        for each in declarations:
            self._declare(each)
        for write in self._assignments:
            if write.value.kind in _HELD:
                self._reasons.setdefault(write.name, _HELD[write.value.kind])
        mapped = [*story_map.set_by_game, *story_map.read_by_game]
        booleans = _booleans(nodes, [*declarations, *self._assignments], mapped)
        self.flags = booleans - self._reasons.keys()

    def settle(self, can_carry: Callable[[Expression], bool]) -> None:
        """Gives up each flag with an assignment that cannot be carried, and those set from it."""
        readers = defaultdict(list)
        for each in self._assignments:
            for name in set(each.value.variables()):
                readers[name].append(each)
        pending = list(self._assignments)
        for each in pending:
            if each.name in self.flags and not can_carry(each.value):
                self.flags.remove(each.name)
                self._reasons[each.name] = "is somewhere set to a value that cannot be worked out"
                pending += readers[each.name]

    def is_inverted(self, name: str) -> bool:
        return name in self.flags and self._starts.get(name, False)

    def flag(self, name: str) -> str:
        """Every flag starts clear, so a variable that starts true is held as its opposite."""
        return f"not:{name}" if self.is_inverted(name) else name

    def why_not(self, name: str) -> str:
        return f"{quote('$' + name)} {self._reasons.get(name, 'is neither a flag nor gold')}"

    def _declare(self, declaration: Declaration) -> None:
        name, value = declaration.name, declaration.value
        if value.kind == "boolean":
            if self._starts.setdefault(name, value.value) != value.value:
                self._reasons.setdefault(name, "is declared both true and false")
        elif (value.operands and value.kind != "broken") or value.kind in ("variable", "call"):
            self._reasons.setdefault(name, "is a smart variable")
        elif value.kind != "broken":
            self._reasons.setdefault(name, _HELD.get(value.kind, "is neither true nor false"))


def _booleans(
    nodes: Sequence[Node], writes: Sequence[Assignment | Declaration], mapped: Sequence[str]
) -> set[str]:
    """The variables that the story treats as true or false. Yarn needs no declarations."""
    pending = list(mapped)
    pairs = [(Expression("variable", each.place, each.name), each.value) for each in writes]
    for node in nodes:
        pending += _names(*(guard.test for guard in node.guards() if guard.test))
        for part in (part for each in node.expressions() for part in each.parts()):
            if part.kind in _LOGIC:
                pending += _names(*part.operands)
            elif part.kind in ("==", "!="):
                pairs.append((part.operands[0], part.operands[1]))
    alike = defaultdict(list)
    for pair in pairs:
        if any(each.kind in BOOLEAN_KINDS or _is_visited(each) for each in pair):
            pending += _names(*pair)
        elif len(names := list(_names(*pair))) == 2:
            alike[names[0]].append(names[1])
            alike[names[1]].append(names[0])
    return set(reachable(pending, lambda name: alike.get(name, ())))


def _names(*expressions: Expression) -> Iterator[str]:
    return (each.value for each in expressions if each.kind == "variable")


def _is_visited(expression: Expression) -> bool:
    return expression.kind == "call" and expression.value == "visited"
