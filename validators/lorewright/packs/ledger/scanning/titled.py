"""Tests with a title, within suites: Jest, Vitest, Mocha, Playwright, RSpec, busted, Catch2."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.api import NESTING
from lorewright.packs.ledger.ids import Mention
from lorewright.packs.ledger.scanning.code import STRING, Code, NamedTest

_SUITES = {"describe", "context", "suite", "group"}
_MACROS = ("TEST_CASE", "SCENARIO")
_CALL = re.compile(
    r"(?<![\w.$])(?:Deno\.)?(?P<prefix>[xf]?)"
    rf"(?P<word>{'|'.join([*sorted(_SUITES), *_MACROS])}|it|test|testWidgets|specify)\b"
    r"(?P<modifiers>(?:\.\w++){0,5})"
)
_TITLE = re.compile(rf"(?P<bracket>\s*+\()?\s*+(?P<title>{STRING})")
# These take a table or a condition first, and give what takes the title.
_CURRIED = {"each", "for", "skipIf", "runIf", "if"}
_OFF = {"skip", "todo", "failing", "fails", "fail", "fixme", "ignore"}
_NO_TESTS = {"step", "use", "extend", "beforeEach", "afterEach", "beforeAll", "afterAll"}
_OFF_BY_OPTION = re.compile(r'\s*+,\s*+\{[^{}]{0,200}?\b(?:skip|todo)\s*+:\s*+(?:true|")')
_NO_BODY = re.compile(r"\s*+\)(?!\s*+(?:\{|do\b))")


class _Suite(NamedTuple):
    end: int
    titles: list[str]
    mentions: list[Mention]
    is_off: bool


def find_tests(code: Code) -> Iterator[NamedTest]:
    suites = [_Suite(len(code.masked), [], [], False)]
    for call in _CALL.finditer(code.masked):
        modifiers = set(call["modifiers"].split("."))
        start = _past_table(code, call.end()) if modifiers & _CURRIED else call.end()
        found = _TITLE.match(code.masked, start)
        is_suite = call["word"] in _SUITES or "describe" in modifiers
        if modifiers & _NO_TESTS or not (found or is_suite):
            continue
        while suites[-1].end <= call.start():
            suites.pop()
        outer = suites[-1]
        span = found.span("title") if found else (start, start)
        titles = [*outer.titles, code.words(span)]
        mentions = [*outer.mentions, *code.mentions(span)]
        is_off = outer.is_off or call["prefix"] == "x" or bool(modifiers & _OFF)
        is_off |= bool(_OFF_BY_OPTION.match(code.masked, span[1]))
        if not is_suite:
            is_off |= bool(_NO_BODY.match(code.masked, span[1]))
            yield NamedTest(" > ".join(filter(None, titles)), code, span, mentions, is_off)
        elif code.masked.startswith("(", start) and len(suites) < NESTING:
            suites.append(_Suite(code.past(start), titles, mentions, is_off))


def _past_table(code: Code, start: int) -> int:
    if template := re.compile(STRING).match(code.masked, start):
        return template.end()
    return code.past(start) if code.masked.startswith("(", start) else start
