"""Reads JUnit XML, from any runner. It may come from a stranger's pull request."""

import codecs
import re
import stat
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from lorewright.api import NESTING, Lines, Place, RefusalError, Source, quote
from lorewright.packs.ledger.ids import Families
from lorewright.packs.ledger.outcomes import Outcome, Result

LARGEST_FILE = 64 * 2**20

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_STARTS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
    ((b"<\0\0\0",), "utf-32-le"),
    ((b"\0\0\0<",), "utf-32-be"),
    ((b"<\0",), "utf-16-le"),
    ((b"\0<",), "utf-16-be"),
)
_DECLARED = re.compile(rb"\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.:-]+)")
# Python knows these by name, though no file is saved in them. Some are slow on long input.
_NOT_ENCODINGS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")
# Runners copy colour codes into their messages, where XML forbids them.
_CONTROLS = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:x0{0,3}(?:[0-8bcef]|1[0-9a-f])|0{0,3}(?:[0-8]|1[124-9]|2[0-9]|3[01]));",
    re.IGNORECASE,
)
_ROOTS = ("testsuites", "testsuite")
_OTHER_FORMATS = {
    "test-run": "NUnit's own format",
    "test-results": "NUnit's own format",
    "TestRun": "Visual Studio's TRX",
    "assemblies": "xUnit's own format",
}
_BY_ELEMENT: dict[str, Outcome] = {"failure": "failed", "error": "failed", "skipped": "skipped"}
_RAN = ("", "run", "completed", "passed", "pass", "success", "ok")
_PROPERTIES = ("requirement", "requirements")


def read_results(path: Path, name: str, families: Families) -> list[Result]:
    """The cases that may bear on an id. Raises RefusalError, which says where the file is wrong."""
    return _Reader(Source(name, path, text=_text_of(path)), families).read()


def _text_of(path: Path) -> str:
    status = path.stat()
    # Opening a pipe or a device could wait for ever.
    if not stat.S_ISREG(status.st_mode):
        raise RefusalError(f"{path} is not a regular file")
    if status.st_size > LARGEST_FILE:
        raise RefusalError(
            f"{path} has {status.st_size:,} bytes, over the limit of {LARGEST_FILE >> 20} MiB:"
            " leave the tests' output out of it, or write one file for each suite"
        )
    data = path.read_bytes()
    encoding = next((name for starts, name in _STARTS if data.startswith(starts)), None)
    declared = _DECLARED.match(data[:1000])
    name = encoding or (declared[1].decode() if declared else "utf-8")
    try:
        known = codecs.lookup(name).name
        if known in _NOT_ENCODINGS:
            raise LookupError(name)
        # .NET declares UTF-16 in files that it saves as UTF-8. The bytes are to be believed.
        is_misdeclared = not encoding and known.startswith(("utf-16", "utf-32", "utf-7"))
        # Ids are ASCII, so a stray byte in a test's output is no reason to refuse the file.
        text = data.decode("utf-8" if is_misdeclared else name, "replace")
    except (LookupError, UnicodeError):
        raise RefusalError(f"{path}:1:1: unknown encoding {quote(name)}") from None
    return _CONTROLS.sub(lambda found: " " * len(found[0]), text)


class _Reader:
    def __init__(self, source: Source, families: Families) -> None:
        self._source = source
        self._families = families
        self._lines = Lines(source.text)
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._open
        self._parser.EndElementHandler = self._close
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._path: list[str] = []
        # For each open suite, its name and those around it, and the ids in them.
        self._suites: list[tuple[tuple[str, ...], list[str]]] = [((), [])]
        self._case: Result | None = None
        self._ids: dict[str, None] = {}
        self._results: list[Result] = []

    def read(self) -> list[Result]:
        text = self._source.text
        if not text.strip():
            raise RefusalError(f"{self._source.path} is empty: did the tests run?")
        # XML allows nothing before the declaration, but a shell may leave a blank line there.
        if declaration := re.match(r"\s*(<\?xml\s[^>]*>)", text):
            blank = re.sub(r"[^\r\n]", " ", declaration[0])
            text = blank + text[declaration.end() :]
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            is_cut = bool(self._path) and error.lineno >= len(self._lines.starts)
            cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
            self._refuse(cause + "; the run may have been cut short" * is_cut)
        return self._results

    def _refuse(self, cause: str) -> NoReturn:
        line, column = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        raise RefusalError(f"{self._source.path}:{line}:{column}: {cause}")

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        if system or public or has_subset:
            self._refuse("a DOCTYPE may declare entities, so it is not read: JUnit XML needs none")

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self._path and tag not in _ROOTS:
            what = _OTHER_FORMATS.get(tag, f"XML that opens with {quote(f'<{tag}>')}")
            self._refuse(f"this is {what}, not JUnit XML: ask the runner for that")
        self._path.append(tag)
        if len(self._path) > NESTING:
            self._refuse(f"this is nested more than {NESTING} deep")
        if tag == "testcase":
            self._open_case(attributes)
        elif tag == "testsuite":
            name, (names, ids) = attributes.get("name", ""), self._suites[-1]
            ids = [*ids, *(each.id for each in self._families.in_name(name))]
            self._suites.append(((*names, name), list(dict.fromkeys(ids))))
        elif self._case and tag in _BY_ELEMENT and self._case.outcome != "failed":
            self._case = self._case._replace(outcome=_BY_ELEMENT[tag])
        elif self._case and tag == "property" and attributes.get("name", "").lower() in _PROPERTIES:
            self._ids |= dict.fromkeys(attributes.get("value", "").replace(",", " ").split())

    def _open_case(self, attributes: dict[str, str]) -> None:
        if self._case:
            self._refuse("this test case is within another")
        name = attributes.get("name", "").strip()
        line, column = self._parser.CurrentLineNumber, self._parser.CurrentColumnNumber + 1
        start = self._lines.offset(line, column)
        place = Place(self._source, span=(start, start + len("<testcase")))
        parameters = name.find("[") if name.endswith("]") and name.startswith("test") else len(name)
        mentions = self._families.in_name(name)
        self._ids = dict.fromkeys(each.id for each in mentions if each.start < parameters)
        suite, (within, around) = attributes.get("classname", ""), self._suites[-1]
        # pytest joins parameters with `-`, so `test_depth[dive-3]` is not about DIVE-3.
        hinted = [each.id for each in mentions if name[each.start : each.end].isupper()]
        hinted += [each.id for each in self._families.in_name(suite)]
        self._case = Result(name, suite, _outcome(attributes), (), place, within, hinted + around)

    def _close(self, tag: str) -> None:
        closed = self._path.pop()
        if closed == "testsuite":
            self._suites.pop()
        elif closed == "testcase" and (case := self._case):
            if self._ids or case.hinted or case.outcome != "passed":
                self._results.append(case._replace(ids=list(self._ids)))
            self._case = None


def _outcome(attributes: dict[str, str]) -> Outcome:
    """GoogleTest, CTest and others say in an attribute that a test failed, or never ran."""
    words = [attributes.get(name, "").lower() for name in ("status", "result")]
    if any(word.startswith(("fail", "error")) for word in words):
        return "failed"
    return "passed" if all(word in _RAN for word in words) else "skipped"
