"""Go: `TestX` functions, and their subtests, whether written out or in a table."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lorewright.packs.ledger.scanning.code import STRING, Code, NamedTest

_FUNCTION = re.compile(r"^func[ \t]++(?:\([^()]*+\)[ \t]*+)?(\w++)", re.MULTILINE)
_WRITTEN_OUT = rf"\.Run\(\s*+({STRING})"
# A row's `name`, the text that it opens with, or its key in a map.
_IN_A_TABLE = rf"\b(?:[Nn]ame|desc|description|title):\s*+({STRING})|\{{\s*+({STRING})\s*+,"
_AS_A_KEY = rf"({STRING}):\s*+\{{"
_SKIPS_AT_ONCE = re.compile(
    r"(?:\s*+,\s*+func)?\([^()]*+\)\s*+\{\s*+(?:\w++\.Parallel\(\)\s*+)?\w++\.Skip(?:f|Now)?\("
)


def find_tests(code: Code) -> Iterator[NamedTest]:
    if not code.source.name.endswith("_test.go"):
        return
    for function, following in pairwise([*_FUNCTION.finditer(code.masked), None]):
        assert function
        name, span = function[1], function.span(1)
        if not re.match("Test(?![a-z])", name):
            continue
        is_off = bool(_SKIPS_AT_ONCE.match(code.masked, span[1]))
        yield NamedTest(name, code, span, code.mentions(span), is_off)
        body = (span[1], following.start() if following else len(code.masked))
        has_table = re.compile(r"\.Run\(\s*+\w").search(code.masked, *body)
        titles = f"{_WRITTEN_OUT}|{_IN_A_TABLE}|{_AS_A_KEY}" if has_table else _WRITTEN_OUT
        for found in re.compile(titles).finditer(code.masked, *body):
            title = found.span(found.lastindex or 0)
            skips = is_off or bool(_SKIPS_AT_ONCE.match(code.masked, title[1]))
            yield NamedTest(f"{name}/{code.words(title)}", code, title, code.mentions(title), skips)
