"""Tests that are known by how they start: GUT, gdUnit, XCTest, PHPUnit, minitest, GoogleTest."""

import re
from collections.abc import Iterator

from lorewright.packs.ledger.scanning.code import Code, NamedTest

_FUNCTION = re.compile(
    r"\b(?:func|function|def|void)[ \t]++(?:\w++[:.])?(?P<name>test\w*+)"
    r"|\b(?:TYPED_)?TEST(?:_[FP])?\(\s*+(?P<suite>\w++)\s*+,\s*+(?P<case>\w++)"
)


def find_tests(code: Code) -> Iterator[NamedTest]:
    for found in _FUNCTION.finditer(code.masked):
        span = found.span("name" if found["name"] else "case")
        is_off = any((found[part] or "").startswith("DISABLED_") for part in ("suite", "case"))
        yield NamedTest(code.words(span), code, span, code.mentions(span), is_off)
