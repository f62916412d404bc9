"""A pass over a workbook's XML, before the native reader sees it.

python-calamine makes room for every cell between the corners of a sheet, and copies a shared
text for each use, so a small file can exhaust memory. It also gives an error such as `#REF!`,
and a formula that was never worked out, as an empty cell; and it knows no number formats.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from xml.parsers import expat

from lorewright import limits
from lorewright.reading.problems import too_large
from lorewright.wording import quote

_Start = Callable[[str, dict[str, str]], None]
_Position = tuple[int, int]
_DIGITS = "0123456789"
# The library would round it to a binary fraction.
_LONG_WHOLE_NUMBER = re.compile(r"-?[0-9]{16,99}")
_PADDED = re.compile(r"0{2,30}")
_UNCALCULATED = (
    "this formula has never been worked out, so the cell has no value",
    "open the workbook in a spreadsheet program, and save it",
)


@dataclass
class SheetSurvey:
    height: int = 0
    width: int = 0
    characters: int = 0
    broken: dict[_Position, tuple[str, str]] = field(default_factory=dict)
    # Cells whose format shows 7 as `007`, with the number of digits.
    exact: dict[tuple[int, int], int] = field(default_factory=dict)
    padded: dict[_Position, int] = field(default_factory=dict)


def survey(data: bytes) -> dict[str, SheetSurvey]:
    """By the name of the sheet. A damaged file raises whatever its zip or XML does."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        package = _Package(archive)
        lengths, paddings = _shared_lengths(package), _paddings(package)
        sheets = {}
        cells = characters = 0
        for name, part in _sheet_parts(package):
            scanner = _SheetScanner(lengths, paddings)
            package.scan(part, scanner.start, scanner.text, scanner.end)
            sheet = sheets[name] = scanner.sheet
            cells += sheet.height * max(1, sheet.width)
            characters += sheet.characters
            if cells > limits.WORKBOOK_CELLS or sheet.height > limits.TABLE_ROWS:
                message = f"this workbook spans more than {limits.WORKBOOK_CELLS:,} cells"
                extent = f"row {sheet.height:,} and column {sheet.width:,}"
                raise too_large(message, f"{quote(name)} reaches {extent}: clear it, or split it")
            if characters > limits.WORKBOOK_BYTES:
                raise _too_much()
    return sheets


def _too_much() -> Exception:
    return too_large(f"this workbook unpacks to more than {limits.WORKBOOK_BYTES >> 20} MiB")


class _Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._left = limits.WORKBOOK_BYTES
        # The native reader ignores the case of a part's name, and the way its slashes lean.
        self.parts = {e.filename.lower().replace("\\", "/"): e for e in archive.infolist()}
        is_other_format = not self.parts.keys().isdisjoint(("content.xml", "xl/workbook.bin"))
        if is_other_format or len(self.parts) < len(archive.infolist()):
            raise ValueError("its parts are not those of an .xlsx file")
        texts = (each for name, each in self.parts.items() if name.endswith((".xml", ".rels")))
        if sum(each.file_size for each in texts) > limits.WORKBOOK_BYTES:
            raise _too_much()

    def scan(
        self,
        name: str,
        start: _Start,
        text: Callable[[str], None] | None = None,
        end: Callable[[str], None] | None = None,
    ) -> None:
        entry = self.parts[name.lower()]
        self._left -= entry.file_size
        if self._left < 0:
            raise _too_much()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = start
        parser.CharacterDataHandler, parser.EndElementHandler = text, end
        with self._archive.open(entry) as stream:
            while chunk := stream.read(2**22):
                parser.Parse(chunk)
        parser.Parse(b"", True)

    def elements(self, name: str) -> list[tuple[str, dict[str, str]]]:
        found: list[tuple[str, dict[str, str]]] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            if len(found) == limits.TABLE_ROWS:
                raise _too_much()
            found.append((_local(tag), {_local(key): each for key, each in attributes.items()}))

        if name in self.parts:
            self.scan(name, start)
        return found


def _refuse_doctype(*_: object) -> None:
    raise ValueError("it declares a document type")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _sheet_parts(package: _Package) -> list[tuple[str, str]]:
    links = package.elements("xl/_rels/workbook.xml.rels")
    targets = {each["Id"]: each["Target"] for tag, each in links if tag == "Relationship"}
    if "xl/workbook.xml" not in package.parts:
        raise ValueError("it holds no workbook")
    parts = []
    for tag, sheet in package.elements("xl/workbook.xml"):
        if tag == "sheet" and sheet.get("id"):
            target = targets[sheet["id"]]
            part = target if target.startswith("xl/") else posixpath.join("xl", target)
            parts.append((sheet["name"], part.lstrip("/")))
    return parts


def _shared_lengths(package: _Package) -> list[int]:
    lengths: list[int] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if max(len(lengths), int(attributes.get("uniqueCount", 0))) > limits.WORKBOOK_CELLS:
            raise _too_much()
        if _local(tag) == "si":
            lengths.append(0)

    def text(characters: str) -> None:
        if lengths:
            lengths[-1] += len(characters)

    if "xl/sharedstrings.xml" in package.parts:
        package.scan("xl/sharedstrings.xml", start, text)
    return lengths


def _paddings(package: _Package) -> dict[str, int]:
    """For each style that pads a number with zeros, how many digits it shows."""
    codes: dict[str, str] = {}
    styles: list[str] = []
    for tag, attributes in package.elements("xl/styles.xml"):
        if tag == "numFmt":
            codes.setdefault(attributes["numFmtId"], attributes.get("formatCode", ""))
        elif tag == "cellXfs":
            styles.clear()
        elif tag == "xf":
            styles.append(codes.get(attributes.get("numFmtId", ""), ""))
    return {str(index): len(code) for index, code in enumerate(styles) if _PADDED.fullmatch(code)}


@cache
def _column_index(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError("a cell has no proper address")
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


class _SheetScanner:
    def __init__(self, lengths: list[int], paddings: dict[str, int]) -> None:
        self.sheet = SheetSurvey()
        self._lengths = lengths
        self._paddings = paddings
        self._row = self._column = -1
        self._cell: dict[str, str] = {}
        self._tag = self._value = ""
        self._has_formula = self._has_content = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = self._tag = _local(tag) if ":" in tag else tag
        if tag == "c":
            self._cell, self._value = attributes, ""
            self._has_formula = self._has_content = False
            self._column += 1
            if address := attributes.get("r"):
                letters = address.rstrip(_DIGITS)
                self._row, self._column = int(address[len(letters) :]) - 1, _column_index(letters)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        else:
            self._has_content = True
            self._has_formula |= tag == "f"

    def text(self, characters: str) -> None:
        if self._tag == "v" and len(self._value) < 100:
            self._value += characters

    def end(self, tag: str) -> None:
        self._tag = ""
        if not self._has_content or _local(tag) != "c":
            return
        sheet, position, cell_type = self.sheet, (self._row, self._column), self._cell.get("t")
        if min(position) < 0:
            raise ValueError("a cell has no proper address")
        sheet.height = max(sheet.height, self._row + 1)
        sheet.width = max(sheet.width, self._column + 1)
        if cell_type == "s" and self._value:
            sheet.characters += self._lengths[int(self._value)]
        elif cell_type == "e":
            message = f"this cell holds the error {quote(self._value)}"
            sheet.broken[position] = message, "mend its formula"
        elif self._has_formula and not self._value and cell_type not in ("str", "inlineStr"):
            sheet.broken[position] = _UNCALCULATED
        elif digits := self._paddings.get(self._cell.get("s", "")):
            sheet.padded[position] = digits
        if cell_type in (None, "n") and _LONG_WHOLE_NUMBER.fullmatch(self._value):
            sheet.exact[position] = int(self._value)
