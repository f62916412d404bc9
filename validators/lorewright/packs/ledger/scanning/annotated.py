"""Functions that an attribute makes tests: Rust, NUnit, xUnit, MSTest, Unity, JUnit."""

import re
from collections.abc import Iterator

from lorewright.packs.ledger.scanning.code import STRING, Code, NamedTest

_TESTS = (
    "Test|TestCase|TestCaseSource|Theory|Fact|TestMethod|DataTestMethod|UnityTest"
    "|ParameterizedTest|RepeatedTest"
)
_IS_TEST = re.compile(
    r"#\[(?:\w++::)*+(?:test|rstest|test_case|wasm_bindgen_test)\b"
    rf"|(?:@|[\[,]\s*+)(?:\w++\.)*+(?:{_TESTS})\b"
)
_IS_OFF = re.compile(
    r"#\[ignore\b|(?:@|[\[,]\s*+)(?:Ignore|Explicit|Disabled)\b(?!\s*=)|\bSkip\s*="
)
_SKIPS_AT_ONCE = re.compile(r"\{\s*+Assert\.(?:Ignore|Inconclusive)\(")
_SHOWN_NAME = re.compile(rf"(?:TestName\s*+=|DisplayName\s*+[=(])\s*+({STRING})")
# A bracket to step over, with the name before it, or the end of a declaration.
_STEP = re.compile(r"(?<![\w@.])(?:(?P<name>\w++|`[^`\n]++`)\s*+(?:<[\w\s,':]*+>)?)\(|[(\[{};]")


def find_tests(code: Code) -> Iterator[NamedTest]:
    start = offset = off_until = 0
    # What may be the function's name, among the things that this declaration calls.
    names: list[tuple[int, int]] = []
    while step := _STEP.search(code.masked, offset):
        last = step.end() - 1
        if code.masked[last] in "([":
            names += [step.span("name")] if step["name"] else []
            offset = code.past(last)
            continue
        is_off = bool(_IS_OFF.search(code.masked, start, last))
        attribute = _IS_TEST.search(code.masked, start, last)
        names = [
            span
            for span in names
            if attribute and span[0] > attribute.end() and code.words(span) != "pub"
        ]
        if names:
            is_off |= last < off_until or bool(_SKIPS_AT_ONCE.match(code.masked, last))
            shown = [each.span(1) for each in _SHOWN_NAME.finditer(code.masked, start, last)]
            mentions = [each for span in (names[0], *shown) for each in code.mentions(span)]
            yield NamedTest(code.words(names[0]), code, names[0], mentions, is_off)
        elif is_off and step[0] == "{":
            off_until = max(off_until, code.past(last))
        start = offset = step.end()
        names = []
