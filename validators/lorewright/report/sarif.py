"""SARIF 2.1.0, for code scanning."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from urllib.parse import quote as escape_url

from lorewright import __version__
from lorewright.baseline.identity import identity_of
from lorewright.core_rules import CORE_RULES
from lorewright.diagnostics import Diagnostic, Location, Report
from lorewright.pack import Rule
from lorewright.pipeline.fix import insertion_for
from lorewright.pipeline.locate import Locator
from lorewright.report.inert_markdown import prose
from lorewright.report.plain import plain_text
from lorewright.report.rule_pages import rule_markdown, rule_text
from lorewright.report.terminal import printable
from lorewright.values import Value
from lorewright.wording import listing

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
FINGERPRINT = "lorewright/v1"
# A name that needs no quotes or escapes in any format.
_SUGGESTION = re.compile(r"did you mean `([^\W\d][\w -]*\w)`\?")


def render_sarif(report: Report, prefix: str, rules: Mapping[str, Rule] | None) -> str:
    """`rules` is None when the project itself could not be loaded."""
    known = rules or {rule.name: rule for rule in CORE_RULES}
    names = sorted({each.rule for each in report.diagnostics})
    locator = Locator()
    repeats: Counter[str] = Counter()
    results = []
    for diagnostic in report.diagnostics:
        digest = identity_of(diagnostic).digest
        repeats[digest] += 1
        result = _result(diagnostic, prefix)
        result["ruleIndex"] = names.index(diagnostic.rule)
        result["partialFingerprints"] = {FINGERPRINT: f"{digest}:{repeats[digest]}"}
        if fix := _addition(diagnostic, prefix, locator) or _respelling(diagnostic, prefix):
            result["fixes"] = [fix]
        results.append(result)
    driver = {
        "name": "lorewright",
        "version": __version__,
        "rules": [_rule(known[name]) for name in names],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": rules is not None}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, Value]:
    paragraphs = [" ".join(each.split()) for each in rule.explanation.split("\n\n")]
    # A declared rule has no example, and its words are content.
    markdown = rule_markdown(rule) if rule.example else " ".join(map(prose, paragraphs))
    return {
        "id": rule.name,
        "shortDescription": {"text": printable(rule.summary) or rule.name},
        "fullDescription": {"text": printable(" ".join(paragraphs)) or rule.name},
        "help": {"text": rule_text(rule), "markdown": markdown},
        "defaultConfiguration": {"level": rule.severity},
    }


def _message(text: str) -> dict[str, str]:
    """In a message, `[words](address)` is a link, unless its brackets are escaped."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _result(diagnostic: Diagnostic, prefix: str) -> dict[str, Value]:
    location = _location(diagnostic.location, prefix)
    if diagnostic.record:
        location["logicalLocations"] = [{"fullyQualifiedName": diagnostic.record}]
    result: dict[str, Value] = {
        "ruleId": diagnostic.rule,
        "level": diagnostic.severity,
        "message": _message(plain_text(diagnostic, prefix)),
        "locations": [location],
    }
    if diagnostic.related:
        result["relatedLocations"] = [
            {"id": number, **_location(where, prefix), "message": _message(printable(words))}
            for number, (where, words) in enumerate(diagnostic.related, 1)
        ]
    return result


def _artifact(where: Location, prefix: str) -> dict[str, str]:
    uri = escape_url(prefix + where.file, errors="surrogateescape")
    return {"uri": uri, "uriBaseId": "%SRCROOT%"}


def _region(line: int, column: int, end_line: int, end_column: int) -> dict[str, int]:
    return {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}


def _location(where: Location, prefix: str) -> dict[str, Value]:
    region = _region(where.line, where.column, where.end_line, where.end_column)
    if where.sheet:
        region = {"startLine": 1}
    return {"physicalLocation": {"artifactLocation": _artifact(where, prefix), "region": region}}


def _fix(words: str, artifact: dict[str, str], region: dict[str, int], text: str) -> Value:
    replacement = {"deletedRegion": region, "insertedContent": {"text": text}}
    return {
        "description": _message(words),
        "artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}],
    }


def _addition(diagnostic: Diagnostic, prefix: str, locator: Locator) -> Value:
    """What `--fix` would insert."""
    fix = diagnostic.fault.fix
    if fix is None or not (insertion := insertion_for(fix, locator.layout(fix.place.source))):
        return None
    spot = locator.lines(fix.place.source).position(insertion.offset)
    artifact = _artifact(locator.location(fix.place), prefix)
    return _fix(f"Add {listing(fix.fields)}", artifact, _region(*spot, *spot), insertion.text)


def _respelling(diagnostic: Diagnostic, prefix: str) -> Value:
    """The one near name, where the marked text is just the name that the message quotes."""
    where = diagnostic.location
    suggestion = _SUGGESTION.fullmatch(diagnostic.hint or "")
    marked = (where.source_line or "")[where.column - 1 : where.end_column - 1]
    name = marked.strip("\"'")
    if where.sheet or not (suggestion and name and f"`{name}`" in diagnostic.message):
        return None
    region = _region(where.line, where.column, where.end_line, where.end_column)
    text = marked.replace(name, suggestion[1])
    return _fix(f"Write `{suggestion[1]}`", _artifact(where, prefix), region, text)
