"""JUnit XML: a suite for each file, and a test case for each diagnostic."""

from collections import Counter
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lorewright.diagnostics import Diagnostic, Report
from lorewright.report.plain import plain_text, position
from lorewright.report.terminal import printable

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TOOL = "lorewright"


def render_junit(report: Report, prefix: str, strict: bool) -> str:
    suites = Element("testsuites", name=_TOOL)
    for file, diagnostics in groupby(report.diagnostics, key=lambda each: each.location.file):
        suite = SubElement(suites, "testsuite", name=printable(prefix + file))
        names: Counter[str] = Counter()
        for diagnostic in diagnostics:
            _add_case(suite, diagnostic, names, prefix, strict)
    if not report.diagnostics:
        # Some readers take a report with no test for a broken job.
        suite = SubElement(suites, "testsuite", name=_TOOL)
        SubElement(suite, "testcase", name="validate", classname=_TOOL)
    for each in (suites, *suites):
        each.set("tests", str(len(each.findall(".//testcase"))))
        each.set("failures", str(len(each.findall(".//failure"))))
        each.set("errors", "0")
    indent(suites)
    # As ASCII, it is valid whatever the encoding of the stream.
    return _DECLARATION + tostring(suites, "unicode").encode("ascii", "xmlcharrefreplace").decode()


def _add_case(
    suite: Element, diagnostic: Diagnostic, names: Counter[str], prefix: str, strict: bool
) -> None:
    where, file = diagnostic.location, suite.attrib["name"]
    # Readers follow a test by its name from run to run, so it has no line in it.
    name = printable(" ".join(filter(None, [diagnostic.rule, diagnostic.record])))
    names[name] += 1
    name += f" ({names[name]})" if names[name] > 1 else ""
    case = SubElement(suite, "testcase", name=name, classname=file, file=file, line=str(where.line))
    if strict or diagnostic.severity == "error":
        message = printable(diagnostic.message)
        body = SubElement(case, "failure", message=message, type=diagnostic.rule)
    else:
        body = SubElement(case, "system-out")
    heading = f"{printable(position(where, prefix))}: {diagnostic.severity}"
    body.text = f"{heading}: {plain_text(diagnostic, prefix)}"
