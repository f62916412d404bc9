"""pytest and unittest: `requirement` marks, on a test, its class or its module, and names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lorewright.api import NESTING
from lorewright.packs.ledger.ids import Mention
from lorewright.packs.ledger.scanning.code import STRING, Code, NamedTest

# What starts a decorator, a definition or a top-level statement. The line break makes it quick.
_STATEMENT = re.compile(
    r"\n([ \t]*+)(?:(@)|(?:async[ \t]+)?(def|class)[ \t]+(\w+)"
    r"|(?:(?<=\n)|(?=pytestmark))(?:(\w++)[ \t]*+[:=]|\w))"
)
_NUMBER = re.compile("_[0-9]")
_MARK = re.compile(r"requirement\(([^()]*+)")
_ALIAS = re.compile(r"\.requirement[ \t]*+\r?$", re.MULTILINE)
_ALIAS_NAME = re.compile(r"(\w++)[ \t]*+(?::[^=]*+)?=[ \t]*+(?:\w+\.)?mark")
# The names that are given to the cases of a test with parameters.
_CASE_IDS = re.compile(rf"id(?<!\wid)(?:\s*+=\s*+{STRING}|s\s*+=\s*+[\[(][\"\0,\s]*+[\])])")
_CALL_OR_WORD = re.compile(r"(\w++)\(?|[()]")
_SWITCHED_OFF = (
    r"(?:skip\b|expectedFailure\b|fixture\b|skip[Ii]f\(\s*True\b|xfail\b(?!\(\s*+(?!\w+=|\))))"
)
_OFF_BY_DECORATOR = re.compile(rf"@(?:\w+\.)*{_SWITCHED_OFF}")
_OFF_BY_MARK = re.compile(rf"mark\.{_SWITCHED_OFF}")
_OFF_AT_ONCE = re.compile(
    r"\((?:[^()]++|\([^()]*+\))*+\)[^:]*+:"
    rf"\s*+(?:{STRING}\s*+)?(?:pytest\.(?:skip|xfail)|self\.skipTest)\("
)


class _Scope:
    """A module, a class or a function."""

    def __init__(self, indent: int, name: str = "", holds_tests: bool = True) -> None:
        self.indent = indent
        self.name = name
        self.holds_tests = holds_tests
        self.mentions: list[Mention] = []
        self.is_off = False


def find_tests(code: Code) -> Iterator[NamedTest]:
    scopes = [_Scope(-1)]
    # Marks that were given a name, as in a table of `pytest.param` rows.
    named: dict[str, list[Mention]] = {}
    tests: list[tuple[tuple[int, int], list[_Scope]]] = []
    header = None
    mark = _mark_pattern(code)
    # With a line break before it, the offset of a match is that of its line in the text.
    for statement, following in pairwise([*_STATEMENT.finditer(f"\n{code.masked}"), None]):
        assert statement
        indent, decorator, keyword, name, variable = statement.groups()
        start, end = statement.start(), following.start() if following else len(code.masked)
        while scopes[-1].indent >= len(indent):
            scopes.pop()
        if decorator:
            header = start if header is None else header
            continue
        if variable == "pytestmark":
            scopes[-1].mentions += _marks(code, mark, start, end, named)
            scopes[-1].is_off |= bool(_OFF_BY_MARK.search(code.masked, start, end))
        elif variable and (marks := _marks(code, mark, start, end, {})):
            named[variable] = marks
        elif keyword and len(scopes) < NESTING:
            span = (statement.start(4) - 1, statement.end(4) - 1)
            has_base = code.masked.startswith("(", span[1])
            is_suite = keyword == "class" and (name.startswith("Test") or has_base)
            scope = _Scope(len(indent), name, scopes[-1].holds_tests and is_suite)
            if header is not None:
                scope.mentions = _marks(code, mark, header, start, named)
                scope.is_off = bool(_OFF_BY_DECORATOR.search(code.masked, header, start))
            is_test = keyword == "def" and name.startswith("test") and scopes[-1].holds_tests
            if (is_test or is_suite) and _NUMBER.search(name):
                scope.mentions += code.mentions(span)
            if is_test:
                tests.append((span, [*scopes, scope]))
            scopes.append(scope)
        header = None
    # Only now, since `pytestmark` may stand below the tests that it marks.
    for span, around in tests:
        if mentions := [each for scope in around for each in scope.mentions]:
            name = "::".join(scope.name for scope in around[1:])
            is_off = any(scope.is_off for scope in around)
            is_off |= bool(_OFF_AT_ONCE.match(code.masked, span[1]))
            yield NamedTest(name, code, span, mentions, is_off)


def _mark_pattern(code: Code) -> re.Pattern[str]:
    """The marker, under its own name and any that the file gives it."""
    names = []
    for alias in _ALIAS.finditer(code.masked):
        line = code.masked.rfind("\n", 0, alias.start()) + 1
        if found := _ALIAS_NAME.fullmatch(code.masked, line, alias.start()):
            names.append(found[1])
    return re.compile(rf"(?:{'|'.join(names)}|requirement)\(([^()]*+)") if names else _MARK


def _case_ids(code: Code, start: int, end: int) -> Iterator[Mention]:
    """In capitals only, as in the results: `dive-3` is as likely a value as an id."""
    named = {
        given.start(): mentions
        for given in _CASE_IDS.finditer(code.masked, start, end)
        if (mentions := [m for m in code.mentions(given.span()) if _is_written_out(code, m)])
    }
    # Only an argument of `parametrize` or `param` itself counts, not one of a call among values.
    calls: list[str | None] = []
    for token in _CALL_OR_WORD.finditer(code.masked, start, end) if named else ():
        if token[0].endswith("("):
            calls.append(token[1])
        elif token[0] == ")":
            del calls[-1:]
        elif calls and calls[-1] in ("param", "parametrize"):
            yield from named.get(token.start(), ())


def _is_written_out(code: Code, mention: Mention) -> bool:
    """In a string, and not in a comment beside it."""
    return code.masked[mention.start] == "\0" and code.words((mention.start, mention.end)).isupper()


def _marks(
    code: Code, pattern: re.Pattern[str], start: int, end: int, named: dict[str, list[Mention]]
) -> list[Mention]:
    found = [
        Mention(code.words(span), span[0] + 1, span[1] - 1)
        for mark in pattern.finditer(code.masked, start, end)
        if code.masked[mark.start() - 1] in ".@= ["
        for span in code.strings(*mark.span(1))
    ]
    if code.masked.find("param", start, end) >= 0 and _CASE_IDS.search(code.masked, start, end):
        found += _case_ids(code, start, end)
    for word in dict.fromkeys(re.findall(r"\w+", code.masked[start:end]) if named else ()):
        found += named.get(word, ())
    return found
