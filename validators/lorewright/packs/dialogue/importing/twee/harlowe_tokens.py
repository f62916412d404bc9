"""Cuts a passage of Harlowe into macros, hooks and the rest, and pairs its brackets."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from lorewright.api import quote
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.expressions import macro_name
from lorewright.packs.dialogue.importing.twee.scanning import LINK, LimitError, Scanner, Span
from lorewright.packs.dialogue.importing.twee.syntax import Node, Target, Text

_MACRO = r"\((?P<name>[$_]?[A-Za-z][\w-]*+):(?!/)"
_TOKEN = re.compile(
    rf"(?P<angle><)|(?P<verbatim>`++)|(?P<link>{LINK})|(?P<macro>{_MACRO})"
    r"|(?P<hook>(?:\|[\w-]++[>)])?\[=*+)|(?P<unhook>\](?:[<(][\w-]++\|)?)"
    rf"|(?P<brace>\{{=*+)|(?P<unbrace>\}})|(?P<variable>{code.VARIABLE}(?<!_))"
    r"|(?P<joint>\\ *+\n\\?|\n\\(?!::))|(?P<escape>\\(?=::))|https?://[^\s<\[\]{}()]++",
    re.DOTALL,
)
_IN_CODE = re.compile(
    r"(?<=[\w)\"])'s\b|\"(?:\\.|[^\"\\])*+\"|'(?:\\.|[^'\\])*+'|\\.|[()\[\]]", re.DOTALL
)
_IN_HOOK = re.compile(rf"{_MACRO}|[\[\]]")
# Prose may hold an aside such as `(note: ...`, but not one of these.
_SURELY_MACROS = frozenset(
    {"set", "put", "if", "elseif", "unless", "goto", "display", "link", "linkgoto", "print"}
)
_MOST_UNCLOSED = 20


@dataclass(eq=False)
class Macro:
    """A variable is one too, since it may hold a changer."""

    name: str
    start: int
    end: int
    arguments: Span

    @property
    def is_variable(self) -> bool:
        return self.arguments[0] == self.start


@dataclass(eq=False)
class Hook:
    start: int
    end: int
    # `[=` runs to the end of whatever holds it.
    is_endless: bool
    # The index of the token that closes it.
    closer: int | None = None
    closing: Span = (0, 0)


Token: TypeAlias = Macro | Hook | list[Node]


class Lexer(Scanner):
    _unclosed = 0

    def link_target(self, start: int, end: int) -> Target:
        raise NotImplementedError

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        hooks: list[Hook] = []
        braces: list[int] = []
        # How many more collapsing braces are open after each token than before it.
        collapsing: dict[int, int] = {}
        prose: list[int] = []
        at = 0
        while True:
            found = _TOKEN.search(self.body, at)
            if (start := found.start() if found else len(self.body)) > at:
                prose.append(len(tokens))
                tokens.append(self.prose(at, start))
            if not found:
                break
            token, at = self._token(found)
            if isinstance(token, Hook) and not token.is_endless:
                hooks.append(token)
            elif found["unhook"] and hooks:
                hook = hooks.pop()
                hook.closer, hook.closing, token = len(tokens), found.span(), []
            elif found["brace"] == "{":
                braces.append(len(tokens))
            elif found["brace"]:
                collapsing[len(tokens)], token = 1, []
            elif found["unbrace"] and braces:
                opener = braces.pop()
                collapsing |= {opener: 1, len(tokens): -1}
                tokens[opener], token = [], []
            tokens.append(token)
        _collapse(tokens, collapsing, set(prose))
        return tokens

    def _token(self, found: re.Match[str]) -> tuple[Token, int]:
        start, end = found.span()
        if found["angle"]:
            return self.angle_bracket(start)
        if found["verbatim"] and (closer := self.find(found[0], end)):
            return [self.text(end, closer.start())], closer.end()
        if found["link"]:
            return self._plain_link(start, end)
        if found["macro"]:
            return self._macro(found)
        if found["hook"]:
            return Hook(start, end, found[0].endswith("=")), end
        if found["variable"]:
            return Macro(found[0], start, end, (start, end)), end
        return [] if found["joint"] or found["escape"] else [self.text(start, end)], end

    def _plain_link(self, start: int, end: int) -> tuple[Token, int]:
        label, named = self.link_parts(start + 2, end - 2)
        name = self.body[slice(*named)]
        if "]" in self.body[start : end - 2] and name not in self.names:
            # Two hooks that open together.
            return Hook(start, start + 1, is_endless=False), start + 1
        if self.is_url(name):
            return [self.markup(start, end)], end
        link = self.link(self.at(start, end), self.text(*label), [], self.link_target(*named))
        return [*(self.values_in(*label) if label != named else ()), link], end

    def _macro(self, found: re.Match[str]) -> tuple[Token, int]:
        start, name = found.start(), macro_name(found["name"])
        if end := self._end_of_macro(found.end()):
            return Macro(name, start, end, (found.end(), end - 1)), end
        place = self.at(*found.span())
        self._unclosed += 1
        if self._unclosed > _MOST_UNCLOSED:
            message = f"this passage has more than {_MOST_UNCLOSED} macros that are never closed"
            raise LimitError(place, message, "end each with `)`")
        if name not in _SURELY_MACROS:
            return [self.text(*found.span())], found.end()
        hint = "end it with `)`, and see that each quote and bracket in it is closed"
        self.fault(place, f"{quote(found[0])} is never closed", hint)
        # Read as far as it was likely meant to go, so that its hook and its flags raise no more.
        stop = self.find(r"[\[\n]|\Z", found.end())
        end = stop.start() if stop else found.end()
        return Macro(name, start, end, (found.end(), end)), end

    def _end_of_macro(self, at: int) -> int | None:
        # A macro may hold hooks, in which a quote is only a quote.
        closers = [")"]
        while found := (_IN_CODE if closers[-1] == ")" else _IN_HOOK).search(self.body, at):
            at = found.end()
            if found[0][0] in "([":
                closers.append(")" if found[0][0] == "(" else "]")
            elif found[0] == closers[-1]:
                closers.pop()
                if not closers:
                    return at
        return None


def _collapse(tokens: list[Token], collapsing: dict[int, int], prose: set[int]) -> None:
    depth = 0
    for index, token in enumerate(tokens):
        depth += collapsing.get(index, 0)
        if depth and index in prose and isinstance(token, list):
            for node in token:
                if isinstance(node, Text):
                    node.text = re.sub(r"\s+", " ", node.text)
