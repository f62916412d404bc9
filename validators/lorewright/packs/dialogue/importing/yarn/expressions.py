"""Reads an expression, with Yarn's operators and their precedence."""

import re
from itertools import islice
from typing import NamedTuple

from lorewright.api import Value, quote
from lorewright.packs.dialogue.importing.yarn.script_file import ScriptFile
from lorewright.packs.dialogue.importing.yarn.syntax import Expression

_MOST_TOKENS = 2_000
_DEEPEST = 50

# Yarn takes nearly any character outside ASCII in a name, emoji among them.
_LETTER = r"[^\s\x00-\x40\x5b-\x5e\x60\x7b-\xa7\u2010-\u2027]"
NAME = rf"{_LETTER}(?:{_LETTER}|[0-9])*+"
STRING = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(
    rf"(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<string>{STRING})|\$(?P<variable>{NAME})"
    rf"|(?P<case>(?:{NAME})?\.{NAME})|(?P<name>{NAME})|(?P<sign>[<>=!]=|&&|\|\||\\\"|\S)"
)
_SPELLINGS = {
    "&&": "and",
    "||": "or",
    "^": "xor",
    "!": "not",
    "is": "==",
    "eq": "==",
    "neq": "!=",
    "lt": "<",
    "lte": "<=",
    "gt": ">",
    "gte": ">=",
}
_LEVELS = ("and or xor", "== !=", "< <= > >=", "+ -", "* / %")
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_CONSTANTS = {"true": True, "false": False, "null": None}
_HINTS = {
    "=": "to compare, write `==`",
    "to": "to compare, write `is`",
    "&": "write `and` or `&&`",
    "|": "write `or` or `||`",
    '"': 'close the text with another `"`',
    "$": "a variable's name starts with a letter or `_`",
    "{": "write a variable here without braces",
    **dict.fromkeys("'\u2018\u2019\u201c\u201d", 'put text in straight double quotes: `"`'),
}


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class _BrokenError(Exception):
    def __init__(self, token: _Token, message: str, hint: str) -> None:
        self.token, self.message, self.hint = token, message, hint


class _TooBigError(Exception):
    pass


def parse_expression(file: ScriptFile, start: int, end: int) -> Expression:
    """What cannot be read is reported, and comes back as `broken`."""
    start, end = file.trim(start, end)
    place = file.place(start, end)
    found = islice(_TOKEN.finditer(file.text, start, end), _MOST_TOKENS + 1)
    tokens = [_token(each) for each in found]
    try:
        if len(tokens) > _MOST_TOKENS:
            raise _TooBigError
        return _Parser(file, [*tokens, _Token("end", "", end, end)]).whole()
    except _BrokenError as error:
        file.fault(file.place(error.token.start, error.token.end), error.message, error.hint)
    except _TooBigError:
        message = f"this expression has over {_MOST_TOKENS:,} parts or {_DEEPEST} levels"
        file.fault(place, message, "work it out in several steps", fatal=True, rule="limit")
    # Its variables still count as read, or each would get a diagnostic of its own.
    named = [Expression("variable", place, t.text[1:]) for t in tokens if t.kind == "variable"]
    return Expression("broken", place, operands=tuple(named))


def unquoted(string: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", string[1:-1])


def _token(found: re.Match[str]) -> _Token:
    kind, text = found.lastgroup or "", found[0]
    sign = _SPELLINGS.get(text, text)
    is_sign = kind == "sign" or sign in _PRECEDENCE or sign == "not"
    return _Token(sign if is_sign else kind, text, *found.span())


class _Parser:
    def __init__(self, file: ScriptFile, tokens: list[_Token]) -> None:
        self._file = file
        self._tokens = tokens
        self._index = 0

    @property
    def _next(self) -> _Token:
        return self._tokens[self._index]

    def whole(self) -> Expression:
        expression = self._binary(0, 0)
        if self._next.kind != "end":
            raise self._unexpected("an operator")
        return expression

    def _binary(self, lowest: int, depth: int) -> Expression:
        start = self._next.start
        left = self._value(depth)
        while _PRECEDENCE.get(sign := self._next.kind, -1) >= lowest:
            operands = [left]
            # A long run of one of these is a list, and not a deep tree.
            while (len(operands) == 1 or sign in ("and", "or", "+")) and self._take(sign):
                operands.append(self._binary(_PRECEDENCE[sign] + 1, depth + 1))
            left = self._made(sign, start, None, *operands)
        return left

    def _value(self, depth: int) -> Expression:
        if depth > _DEEPEST:
            raise _TooBigError
        kind, text, start, _ = token = self._next
        if self._take("("):
            inner = self._binary(0, depth + 1)
            self._close(token)
            return inner
        if self._take("not") or self._take("-"):
            operand = self._value(depth + 1)
            if kind == "-" and operand.kind == "number":
                return self._made("number", start, -operand.value)
            return self._made("negative" if kind == "-" else kind, start, None, operand)
        if self._take("name"):
            return self._named(token, depth)
        if self._take("number"):
            return self._made(kind, start, float(text))
        if self._take("string"):
            return self._made(kind, start, unquoted(text))
        if self._take("variable") or self._take("case"):
            return self._made(kind, start, text.removeprefix("$"))
        raise self._unexpected("a value")

    def _named(self, name: _Token, depth: int) -> Expression:
        if name.text in _CONSTANTS:
            kind = "null" if name.text == "null" else "boolean"
            return self._made(kind, name.start, _CONSTANTS[name.text])
        opener = self._next
        if not self._take("("):
            hint = f"write {quote('$' + name.text)} for a variable, or put text in double quotes"
            if name.text.lower() in (*_CONSTANTS, "not"):
                hint = f"write it in lower case: {quote(name.text.lower())}"
            raise _BrokenError(name, f"{quote(name.text)} is not a value", hint)
        arguments: list[Expression] = []
        while self._next.kind not in (")", "end") and (not arguments or self._take(",")):
            arguments.append(self._binary(0, depth + 1))
        self._close(opener)
        return self._made("call", name.start, name.text, *arguments)

    def _close(self, opener: _Token) -> None:
        if self._next.kind == "end":
            raise _BrokenError(opener, "this `(` is never closed", "add a `)`")
        if not self._take(")"):
            raise self._unexpected("an operator or `)`")

    def _take(self, kind: str) -> bool:
        is_there = self._next.kind == kind
        self._index += is_there
        return is_there

    def _made(self, kind: str, start: int, value: Value, *operands: Expression) -> Expression:
        depth = 1 + max((each.depth for each in operands), default=0)
        if depth > _DEEPEST:
            raise _TooBigError
        place = self._file.place(start, self._tokens[self._index - 1].end)
        return Expression(kind, place, value, operands, depth)

    def _unexpected(self, wanted: str) -> _BrokenError:
        token = self._next
        if token.kind == "end":
            return _BrokenError(token, f"{wanted} is missing here", "add one, such as `$name`")
        hint = _HINTS.get(token.text, "an expression looks like `$met and $coins >= 5`")
        return _BrokenError(token, f"expected {wanted}, found {quote(token.text)}", hint)
