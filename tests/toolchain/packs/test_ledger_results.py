"""JUnit XML, in the dialects of several runners, and as a stranger might send it."""

import pytest

from lorewright.api import RefusalError
from lorewright.packs.ledger import junit
from lorewright.packs.ledger.ids import Families

CASE = '<testsuite>\n<testcase name="X-1 é"/></testsuite>'


@pytest.fixture
def read(tmp_path):
    def results(data):
        (tmp_path / "r.xml").write_bytes(data.encode() if isinstance(data, str) else data)
        return junit.read_results(tmp_path / "r.xml", "r.xml", Families(["X-1"]))

    return results


def marked(value):
    return f'<properties><property name="requirement" value="{value}"/></properties>'


CASES = [
    ('name="a"', marked("X-1") + marked("Y-2, X-1"), "passed X-1 Y-2"),
    ('name="a"', marked("X-1") + '<skipped type="pytest.xfail"/>', "skipped X-1"),
    ('name="doors &gt; X-1 opens"', "<system-out>X-2 failure</system-out>", "passed X-1"),
    ('name="TestAll/X-1_opens"', '<failure message="X-2"/>', "failed X-1"),
    ('name="tests::x_1"', "<error/><skipped/>", "failed X-1"),
    ('name="test_x_1[x-2-X-3]"', "", "passed X-1"),
    ('name="x_1"', "<flakyFailure/>", "passed X-1"),
    ('name="X_1" status="run" result="completed"', "", "passed X-1"),
    ('name="X_1" status="notrun" result="suppressed"', "", "skipped X-1"),
    ('name="X_1" status="Inconclusive"', "", "skipped X-1"),
    ('name="X_1" status="fail"', "", "failed X-1"),
    ('name="X-1"', "<failure>\x1b[31mred&#x1B;[0m&#27;</failure>", "failed X-1"),
    ('name="a" classname="X-1" file="x_1.py"', "<!-- X-1 -->", None),
    ('name="a"', '<properties><property name="note" value="X-1"/></properties>', None),
]


@pytest.mark.parametrize(("attributes", "inside", "expected"), CASES, ids=range(len(CASES)))
def test_a_case_gives_its_outcome_and_the_ids_in_its_name_or_marks(
    read, attributes, inside, expected
):
    suite = f'<testsuite name="X-3">{marked("X-3")}<testcase {attributes}>{inside}</testcase>'
    results = read(
        f'<testsuites xmlns="urn:a"><testsuite>{suite}</testsuite></testsuite></testsuites>'
    )
    named = [" ".join([each.outcome, *each.ids]) for each in results if each.ids]
    assert named == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        (None, "utf-8"),
        (None, "utf-16"),
        ("utf-8", "utf-8-sig"),
        ("utf-8", "utf-16"),
        ("utf-16", "utf-8"),
        ("UTF-16", "utf-16-be"),
        ("utf-32", "utf-32"),
        ("ISO-8859-1", "latin-1"),
        ("GB18030", "gb18030"),
    ],
)
def test_how_the_file_was_saved_changes_nothing(read, declared, saved):
    head = f'<?xml version="1.0" encoding="{declared}"?>\r\n' if declared else ""
    assert [each.name for each in read(f"{head}{CASE}".encode(saved))] == ["X-1 é"]


def test_a_blank_line_or_a_bare_doctype_may_come_first(read):
    assert len(read(f'\n<?xml version="1.0"?><!DOCTYPE testsuite>{CASE}')) == 1


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
REFUSED = {
    "empty": (" \n", "is empty"),
    "cut short": (CASE[:-5], r"r.xml:2:\d+: .*cut short"),
    "text": ("3 passed", "r.xml:1:1: this is not well-formed"),
    "mismatched": ("<testsuite>\n<a></b>\n</testsuite>", "r.xml:2:6: .*mismatched tag$"),
    "two reports": (CASE + CASE, "junk after"),
    "entities": (f'<!DOCTYPE a [<!ENTITY e0 "a">{LAUGHS}]><testsuite>&e12;</testsuite>', "DOCTYPE"),
    "outside": (f'<!DOCTYPE a SYSTEM "other.dtd">{CASE}', "DOCTYPE"),
    "undeclared": ("<testsuite>&e;</testsuite>", "undefined entity"),
    "deep": ("<testsuite>" * 5000, "nested more than 100"),
    "nested case": ("<testsuite><testcase><testcase/></testcase></testsuite>", "within another"),
    "nunit": ("<test-run/>", "NUnit's own format, not JUnit"),
    "coverage": ("<coverage/>", "<coverage>"),
    "encoding": (f'<?xml version="1.0" encoding="klingon"?>{CASE}', "unknown encoding"),
    "codec": (f'<?xml version="1.0" encoding="punycode"?>{CASE}', "unknown encoding"),
    "zlib": (f'<?xml version="1.0" encoding="zlib"?>{CASE}', "unknown encoding"),
    "surrogate": (b"\xff\xfe<\0\0\xd8", "not well-formed"),
    "binary": (bytes(range(256)), "not well-formed"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_a_report_is_refused_with_the_cause(read, name):
    data, cause = REFUSED[name]
    with pytest.raises(RefusalError, match=cause):
        read(data)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(junit, "LARGEST_FILE", 10)
    with pytest.raises(RefusalError, match="over the limit"):
        read(CASE)
