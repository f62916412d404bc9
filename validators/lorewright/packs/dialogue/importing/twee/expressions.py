"""Tests, assignments and targets, in Harlowe's language and in SugarCube's."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lorewright.api import Place
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.passages import Passage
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

_STRING = r"\"(?:\\.|[^\"\\])*+\"|'(?:\\.|[^'\\])*+'"
_HARLOWE_TOKEN = re.compile(
    rf"(?<=[\w)\"])'s\b|{_STRING}|\\.|\(\$?[\w-]++:|is\s++not\b|[<>]=|\$?\w++|\S", re.DOTALL
)
_SUGARCUBE_TOKEN = re.compile(
    rf"/\*.*?(?:\*/|\Z)|//[^\n]*+|{_STRING}|`[^`]*+`|\\.|[$\w][$\w.]*+"
    r"|[=!]==?|&&|\|\||\+\+|--|=>|[-+<>]=|\S",
    re.DOTALL,
)
_OPERATORS = {
    **dict.fromkeys(("is", "eq", "==", "==="), "is"),
    **dict.fromkeys(("isnot", "is not", "neq", "!=", "!=="), "is not"),
    "&&": "and",
    "||": "or",
    "!": "not",
    "=": "to",
    "gt": ">",
    "gte": ">=",
    "lt": "<",
    "lte": "<=",
}
_COMPARISONS = frozenset({"is", "is not", ">", ">=", "<", "<=", "contains", "does", "matches"})
# Whatever binds more loosely than `or`.
_LOOSE = frozenset({"?", ",", ";", "to", "+=", "-=", "=>", "where", "when", "via"})
_VARIES = re.compile(r"random|either|shuffled|\btime\b|\bDate\b|confirm|prompt", re.IGNORECASE)
_BACK = re.compile(
    r"previous\(\)|passage\(\)|state\.passage"
    r"|\(history:\)'s\w*last|\w*lastof\(history:\)|\(passage:\)'sname"
)
_ESCAPES = {"n": "\n", "t": "\t"}
_DEEPEST = 20
_LONGEST_TEST = 200
_MOST_GOLD = 999_999_999


class Token(NamedTuple):
    # An operator has one spelling here, and so has a Harlowe macro.
    word: str
    start: int
    end: int


Tokens = Sequence[Token]


def macro_name(written: str) -> str:
    """Harlowe ignores case, `-` and `_`."""
    return written.lower().replace("-", "").replace("_", "")


def string_of(written: str) -> str | None:
    if not re.fullmatch(_STRING, written, re.DOTALL):
        return None
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), written[1:-1])


def split(tokens: Tokens, *separators: str) -> list[Tokens]:
    cuts = [-1, *(at for at, token in _outermost(tokens) if token.word in separators), len(tokens)]
    return [tokens[cuts[n] + 1 : cuts[n + 1]] for n in range(len(cuts) - 1)]


class Expressions:
    """Reads the code of one passage."""

    def __init__(self, passage: Passage, names: Container[str], is_harlowe: bool) -> None:
        self._passage = passage
        self._names = names
        self._is_harlowe = is_harlowe

    def tokens(self, start: int, end: int) -> list[Token]:
        pattern = _HARLOWE_TOKEN if self._is_harlowe else _SUGARCUBE_TOKEN
        found = pattern.finditer(self._passage.body, start, end)
        return [
            Token(self._spelling(each[0]), *each.span())
            for each in found
            if not each[0].startswith(("/*", "//"))
        ]

    def written(self, tokens: Tokens) -> str:
        return self._passage.body[tokens[0].start : tokens[-1].end] if tokens else ""

    def place(self, tokens: Tokens) -> Place:
        return self._passage.at(tokens[0].start, tokens[-1].end)

    def reach(self, tokens: Tokens) -> Reach:
        return code.of_expression(self.written(tokens), self._names)

    def check(self, tokens: Tokens, macro: Place) -> Check:
        if not tokens:
            return Check(macro, reason="it has no test")
        test = self._test(tokens, 0) if len(tokens) <= _LONGEST_TEST else self._other(tokens)
        varies = bool(_VARIES.search(self.written(tokens)))
        return Check(self.place(tokens), test, self.reach(tokens), varies=varies)

    def assignments(self, tokens: Tokens, word: str = "to") -> list[Assign]:
        return [self._assignment(part, word) for part in split(tokens, ",", ";") if part]

    def target(self, tokens: Tokens, whole: Place) -> Target:
        if not tokens:
            return Target(whole)
        if len(tokens) == 1 and (name := string_of(tokens[0].word)) is not None:
            inside = self._passage.at(tokens[0].start + 1, tokens[0].end - 1)
            return Target(inside, name.strip() or None)
        reach, call = self.reach(tokens), _call(tokens)
        if _BACK.fullmatch("".join(self.written(tokens).lower().split())):
            reach = replace(reach, leads="back")
        elif call and call[0] == "either" and all(name in self._names for name in call[1]):
            reach = replace(reach, links=tuple(dict.fromkeys(map(str, call[1]))))
        else:
            named = code.named_in(self.written(tokens), self._names)
            reach = replace(reach, links=named, leads="anywhere")
        return Target(self.place(tokens), None, reach)

    def _spelling(self, word: str) -> str:
        if not self._is_harlowe:
            return _OPERATORS.get(word, word)
        if word[0] in "\"'$_":
            return word
        if word[0] == "(":
            return macro_name(word)
        return "to" if word == "=" else " ".join(word.lower().split())

    def _other(self, tokens: Tokens) -> Atom:
        return Atom(self.place(tokens), "other")

    def _test(self, tokens: Tokens, depth: int) -> Expression:
        outer = {token.word for _, token in _outermost(tokens)}
        joints = [word for word in ("or", "and") if word in outer]
        # Harlowe ranks `and` and `or` alike, and its versions differ on a mix of them.
        if depth > _DEEPEST or outer & _LOOSE or (self._is_harlowe and len(joints) > 1):
            return self._other(tokens)
        if joints:
            parts = split(tokens, joints[0])
            if not all(parts) or (self._is_harlowe and not all(map(_stands_alone, parts))):
                return self._other(tokens)
            tests = tuple(self._test(part, depth + 1) for part in parts)
            return Junction(joints[0] == "and", tests)
        if tokens[0].word == "not" and _is_operand(tokens[1:]):
            return Negation(self._test(tokens[1:], depth + 1))
        if tokens[0].word == "(" and len(tokens) > 2 and _is_operand(tokens):
            return self._test(tokens[1:-1], depth + 1)
        return self._atom(tokens) or self._other(tokens)

    def _atom(self, tokens: Tokens) -> Atom | None:
        place, words = self.place(tokens), [token.word for token in tokens]
        if words[:2] == ["(history:", ")"] and words[2:-1] in (
            ["contains"],
            ["does", "not", "contain"],
        ):
            name = string_of(words[-1])
            return Atom(place, "left", name, len(words) == 4) if name else None
        if words[1:] == ["is", "in", "(history:", ")"] and (name := string_of(words[0])):
            return Atom(place, "left", name)
        if len(words) < 3 or words[-2] not in _COMPARISONS:
            return self._subject(tokens, place)
        subject = self._subject(tokens[:-2], place)
        # SugarCube's `visited` gives a count, which is never `true` or `false`.
        return _compared(subject, words[-2], words[-1], words[0] == "visited") if subject else None

    def _subject(self, tokens: Tokens, place: Place) -> Atom | None:
        if len(tokens) == 1 and _is_variable(tokens[0].word):
            return Atom(place, "variable", tokens[0].word)
        if not (call := _call(tokens)):
            return None
        name, arguments = call
        if name in ("visited", "hasVisited") and [type(each) for each in arguments] == [str]:
            return Atom(place, "visited", str(arguments[0]))
        return Atom(place, "call", name, arguments=arguments)

    def _assignment(self, tokens: Tokens, word: str) -> Assign:
        place, reach, sides = self.place(tokens), self.reach(tokens), split(tokens, word)
        if word == "into":
            sides.reverse()
        if len(sides) > 1:
            left = frozenset(re.findall(code.VARIABLE, self.written(sides[0])))
            reach = replace(reach, writes=reach.writes | left)
        if len(sides) == 2 and len(sides[0]) == 1:
            variable = sides[0][0].word
            value = self._value(variable, sides[1], place)
        else:
            variable, value = tokens[0].word, _increase([token.word for token in tokens[1:]])
        if value is None or not _is_variable(variable):
            return Assign(place, reach)
        return Assign(place, reach, variable, value)

    def _value(self, variable: str, tokens: Tokens, place: Place) -> bool | Check | int | None:
        words = [token.word for token in tokens]
        if words in (["true"], ["false"]):
            return words == ["true"]
        if len(words) == 2 and words[0] == "not" and words[1] in (variable, "it"):
            before = Atom(self.place(tokens[1:]), "variable", variable)
            return Check(place, Negation(before), Reach(reads=frozenset([variable])))
        if len(words) == 3 and words[0] in (variable, "it"):
            return _increase([f"{words[1]}=", words[2]])
        return None


def _outermost(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    """The tokens that are in no brackets, with those that open a bracket."""
    depth = 0
    for at, token in enumerate(tokens):
        if depth == 0:
            yield at, token
        depth += (token.word[0] in "([{") - (token.word in (")", "]", "}"))


def _is_variable(word: str) -> bool:
    return word.startswith("$") and bool(re.fullmatch(code.VARIABLE, word))


def _is_operand(tokens: Tokens) -> bool:
    """One word, one bracket or one call, after any number of `not`."""
    outer = [token.word for _, token in _outermost(tokens) if token.word != "not"]
    if outer and outer[-1].startswith("(") and tokens[-1].word != ")":
        return False
    return len(outer) == 1 or outer[1:] == ["("]


def _stands_alone(tokens: Tokens) -> bool:
    """In Harlowe, a part such as that after `or` in `$a is 1 or 2` leans on its neighbour."""
    words = [token.word for token in tokens]
    if not words or words[0] in _COMPARISONS or {"it", "its"}.intersection(words):
        return False
    is_comparison = any(token.word in _COMPARISONS for _, token in _outermost(tokens))
    return is_comparison or (words[0].startswith(("$", "(", "not")) and _is_operand(tokens))


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"0|[1-9][0-9]{0,8}", word) else None


def _call(tokens: Tokens) -> tuple[str, tuple[str | int, ...]] | None:
    """The name and arguments of a call, if they are all literal."""
    words = [token.word for token in tokens]
    if len(words) < 2 or words[-1] != ")":
        return None
    if words[0].startswith("(") and words[0].endswith(":"):
        name, inside = words[0][1:-1], words[1:-1]
    elif words[1] == "(":
        name, inside = words[0], words[2:-1]
    else:
        return None
    values = [string_of(word) or _number(word) for word in inside[::2]]
    if None in values or set(inside[1::2]) - {","}:
        return None
    return name, tuple(value for value in values if value is not None)


def _compared(subject: Atom, operator: str, word: str, is_count: bool) -> Atom | None:
    if word in ("true", "false") and operator in ("is", "is not") and not is_count:
        is_false = word == "false"
        kind = "false" if is_false and subject.kind == "variable" else subject.kind
        return replace(subject, kind=kind, wanted=(operator == "is") != is_false)
    if (number := _number(word)) is None:
        return None
    if is_count and number == 0:
        operator = {"is": "<=", "is not": ">"}.get(operator, operator)
    if operator not in (">", ">=", "<", "<="):
        return None
    least, wanted = number + (operator in (">", "<=")), operator.startswith(">")
    if is_count and subject.kind == "visited" and least == 1:
        return replace(subject, wanted=wanted)
    if subject.kind == "variable" and 0 < least <= _MOST_GOLD:
        return replace(subject, kind="at least", wanted=wanted, arguments=(least,))
    return None


def _increase(words: list[str]) -> int | None:
    if words in (["++"], ["--"]):
        return 1 if words == ["++"] else -1
    if len(words) == 2 and words[0] in ("+=", "-=") and (amount := _number(words[1])):
        return amount if words[0] == "+=" else -amount
    return None
