"""Text to a tree, before anything is known of what its names mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lorewright.api import quote
from lorewright.packs.dungeon.notation.words import PRIMES, UNDEFINED_ROOM, english, is_reserved

Span = tuple[int, int]
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_DEEPEST = 16
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_RAISED = "\u00b2\u00b3\u00b9\u2070\u2074-\u207f"
NAME = rf"[^\W\d_{_RAISED}](?:[^\W{_RAISED}]|[\u0300-\u036f{PRIMES}])*+"
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b\u2060\ufeff]+)"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?)"
    rf"|(?P<name>{NAME}|\u221e)"
    rf"|(?P<raised>[{_RAISED}]+)"
    r"|(?P<sign>\|?[-\u2212\u2013]>|[<>!=]=|.)",
    re.DOTALL,
)
# The x of `2xD(1)`.
_TIMES = re.compile(r"x(?=\s*(?:[A-Z\u00c9]|choix))")
_SIGNS = {
    **dict.fromkeys("\u00d7\u00b7\u22c5\u2217", "*"),
    **dict.fromkeys("\u2212\u2010\u2011\u2013\u2014", "-"),
    **dict.fromkeys(("\u21a6", "\u2192", "\u27fc", "|->", "\u2212>", "\u2013>"), "->"),
    **dict.fromkeys("\u2264\u2a7d", "<="),
    **dict.fromkeys("\u2265\u2a7e", ">="),
    "\u2260": "!=",
    "==": "=",
    "\u221e": "inf",
}


class NotationError(Exception):
    def __init__(
        self, message: str, span: Span, hint: str | None = None, rule: str = "bad-notation"
    ) -> None:
        super().__init__(message)
        self.message, self.span, self.hint, self.rule = message, span, hint, rule


class Token(NamedTuple):
    # `number`, `name`, `raised`, `end`, or the sign itself.
    kind: str
    text: str
    span: Span


@dataclass(frozen=True, eq=False)
class Node:
    # `number`, `name`, `call`, `set`, `pair`, `arrow`, `minus`, `sum`, `product` or `other`.
    kind: str
    source: str
    span: Span
    # A number's digits, or the English for a name.
    word: str = ""
    parts: Sequence["Node"] = ()
    # Of a call: where its name is.
    head: Span | None = None

    @property
    def text(self) -> str:
        return " ".join(self.source[slice(*self.span)].split())

    def error(self, message: str, hint: str | None = None) -> NotationError:
        return NotationError(message, self.span, hint)


def tokens(text: str) -> Iterator[Token]:
    at, last = 0, ""
    while found := _TOKEN.match(text, at):
        kind, word, start, at = found.lastgroup or "", found[0], at, found.end()
        if last == "number" and _TIMES.match(text, start):
            kind, word, at = "sign", "*", start + 1
        word = _SIGNS.get(word, word)
        if kind != "space":
            last = word if kind == "sign" else kind
            yield Token(last, english(word) if kind == "name" else word, (start, at))


def in_english(text: str) -> str:
    """The same notation, with English names, ASCII signs and even spacing."""
    written, last = "", Token("(", "", (0, 0))
    for token in tokens(text):
        is_tight = last.kind in ("(", "{", "[", "*") or token.kind in (*")}],*:", "(")
        is_spaced = last.span[1] < token.span[0] and not is_tight
        is_count = last.kind == "number" or last.text == "inf"
        if is_count and token.kind == "name" and (is_reserved(token.text) or last.text == "inf"):
            written += "*"
        elif is_spaced or last.kind == "," or "->" in (last.kind, token.kind):
            written += " "
        written += "{}" if token.kind == "\u2205" else token.text
        last = token
    return written.removesuffix(".").strip()


def check_brackets(found: Sequence[Token]) -> None:
    opened: list[Token] = []
    for token in found:
        if token.kind in _CLOSERS:
            opened.append(token)
        elif token.kind in _CLOSERS.values():
            if not opened:
                raise NotationError(f"this {quote(token.text)} closes nothing", token.span)
            if token.kind != (closer := _CLOSERS[opened.pop().kind]):
                message = f"expected {quote(closer)}, found {quote(token.text)}"
                raise NotationError(message, token.span)
    if opened:
        first = found[max(found.index(opened[-1]) - 1, 0)]
        start = (first if first.kind == "name" else opened[-1]).span[0]
        message = f"this {quote(opened[-1].text)} is never closed"
        raise NotationError(message, (start, found[-1].span[1]))


class Parser:
    def __init__(self, text: str, start: int = 0) -> None:
        found = [token for token in tokens(text) if token.span[0] >= start]
        if found and found[-1].kind == ".":
            found.pop()
        check_brackets(found)
        self._tokens = [*found, Token("end", "", found[-1].span if found else (0, len(text)))]
        self._text, self._at, self._depth = text, 0, 0

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def unexpected(self, wanted: str) -> NotationError:
        found = "nothing after this" if self.next.kind == "end" else quote(self.next.text)
        return NotationError(f"expected {wanted}, found {found}", self.next.span)

    def entries(self, closer: str = "end") -> list[Node]:
        found: list[Node] = []
        while not self.take(closer):
            if found and not self.take(","):
                raise self.unexpected("a comma")
            entry = self.expression()
            if closer != "end" and self.take(":", "="):
                entry = self._node("pair", entry.span, entry, self.expression())
            found.append(entry)
        return found

    def expression(self) -> Node:
        start = self.next.span
        terms = [self._product()]
        if terms[0].kind == "name" and self.take("->"):
            return self._node("arrow", start, terms[0], self._sum([self._product()]))
        return self._sum(terms)

    def _sum(self, terms: list[Node]) -> Node:
        while sign := self.take("+", "-"):
            term = self._product()
            terms.append(self._node("minus", sign.span, term) if sign.kind == "-" else term)
        return self._node("sum", terms[0].span, *terms) if terms[1:] else terms[0]

    def _product(self) -> Node:
        start, factors, kind = self.next.span, [self._signed()], "product"
        while True:
            is_count = factors[-1].kind == "number" or factors[-1].word == "inf"
            is_count |= self._tokens[self._at - 1].kind == "number"
            if self.take("raised", "!"):
                kind = "other"
            elif self.take("/", "^", "%"):
                kind = "other"
                factors.append(self._signed())
            elif self.take("*") or (is_count and self.next.kind in ("name", "(")):
                factors.append(self._signed())
            elif kind == "product" and len(factors) == 1:
                return factors[0]
            else:
                return self._node(kind, start, *factors)

    def _signed(self) -> Node:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NotationError(f"this is nested more than {_DEEPEST} deep", self.next.span)
        sign = self.take("+", "-")
        node = self._atom()
        self._depth -= 1
        return self._node("minus", sign.span, node) if sign and sign.kind == "-" else node

    def _atom(self) -> Node:
        token = self.take("number", "name", "\u2205", *_CLOSERS)
        if token is None:
            raise self.unexpected("a name or a number")
        if token.kind == "(":
            inner = self.expression()
            if not self.take(")"):
                raise self.unexpected("`)`")
            return self._node("sum", token.span, inner)
        if token.kind not in ("number", "name"):
            parts = self.entries(_CLOSERS[token.kind]) if token.kind in _CLOSERS else []
            return self._node("set", token.span, *parts)
        if token.kind == "number" or token.text == "inf" or not self.take("("):
            return Node(token.kind, self._text, token.span, token.text)
        parts = self._unread() if token.text == UNDEFINED_ROOM else self.entries(")")
        span = self._since(token.span)
        return Node("call", self._text, span, token.text, parts, token.span)

    def _unread(self) -> list[Node]:
        """Whatever comes before the closing bracket."""
        start, depth = self.next.span[0], 0
        while depth or self.next.kind != ")":
            depth += (self.next.kind == "(") - (self.next.kind == ")")
            self._at += 1
        inside = Node("other", self._text, (start, self.next.span[0]))
        self._at += 1
        return [inside] if inside.text else []

    def _since(self, start: Span) -> Span:
        return start[0], self._tokens[self._at - 1].span[1]

    def _node(self, kind: str, start: Span, *parts: Node) -> Node:
        return Node(kind, self._text, self._since(start), parts=parts)
