"""A cheap scan that stands between a file and yaml-rs.

It refuses what would crash it, and spots what it would misread. Every pattern starts
with a literal character, which lets the regex engine skip through clean text.
"""

import re
from itertools import accumulate

from lorewright import limits
from lorewright.reading.problems import Problem, UnreadableError, too_deep, too_large
from lorewright.reading.text import line_start

_CONTROL_BYTES = bytes({*range(0x20), 0x7F} - set(b"\t\n\r"))
# Each control character becomes a NUL, and each that may stand in a margin a space.
_TO_OUTLINE = bytes.maketrans(_CONTROL_BYTES + b"\t?:-", b"\0" * len(_CONTROL_BYTES) + b"    ")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ufeff]")

# A level of block nesting starts after nothing but spaces and `-`, `?` or `:`, and at most
# two levels share a column. So a file with no wide margin is not deeply nested.
_WIDE_MARGIN = b" " * (limits.NESTING // 2)
_MARGIN = re.compile(r"^([ \t]*)((?:[?:-][ \t]+)*)[^\s#]", re.MULTILINE)

_TAG = re.compile(r"!(?<![^\s\[{,:]!)\S")
# yaml-rs reads `1_000`, `0b11`, `-0x1` and `.iNf` as numbers. YAML 1.2 reads them as text.
_UNDERSCORES = re.compile(
    r"_(?<![A-DF-Za-df-z]_)(?<![A-Za-z][eE]_)(?:[-+._\deE]{40}|[-+._\deE]*+(?![^\s\]},:]))"
)
_ODD_RADIX = re.compile(r"0(?<![\w.]0)(?:[XOBb]|[xo](?:(?<=[-+]0.)|[\da-fA-F]*+_))")
_ODD_FLOAT = re.compile(r"\.(?<!\w\.)(?i:inf|nan)\b")
# It also lets a tab indent the first key of a map.
_TAB_IN_MARGIN = re.compile(r"(?<![^\r\n])[ -]*\t[ \t]*[^\s#]")
# Pasted from a web page, these look like indentation, and become part of a key.
ODD_SPACES = "\u00a0\u2002\u2003\u2009\u200b\u3000"
_ODD_SPACE_IN_MARGIN = re.compile(rf"[{ODD_SPACES}](?<![^ \r\n].)")
# In brackets, it takes a lone `?`, or what starts with `|` or `>`, for text.
_ODD_QUESTION_MARK = re.compile(r"\?(?<![^\s\[{,]\?)[\]},]")
_NOT_A_HEADER = r"(?![-+\d]{0,2}[ \t]*+[\r\n#])"
_ODD_BARS = [re.compile(rf"{bar}(?<![^\s\[{{,:].){_NOT_A_HEADER}") for bar in (r"\|", ">")]
# It gives a line break to an empty block of text at the end of a file.
_EMPTY_LAST_BLOCK = re.compile(r"[|>][-+\d]{0,2}(?:[ \t]+#.*)?$")
_ALIAS = re.compile(r"\*(?<![^\s\[{,:]\*)[^\s\[\]{},]")


def refuse_unsafe(text: str) -> None:
    outline = text.encode().translate(_TO_OUTLINE)
    if "\ufeff" in text or b"\0" in outline:
        _refuse_hidden_character(text)
    if len(text) > limits.YAML_ENTRIES:
        _refuse_many_entries(text)
    if len(text) > limits.YAML_DOCUMENTS and may_have_documents(text):
        _refuse_many_documents(text)
    if _WIDE_MARGIN in outline and _has_a_wide_margin(outline):
        # Same length, so that offsets hold.
        _refuse_deep_blocks(text.replace("\r", "\n"))


def _has_a_wide_margin(outline: bytes) -> bool:
    return any(end + _WIDE_MARGIN in end + outline for end in (b"\n", b"\r"))


def _refuse_hidden_character(text: str) -> None:
    if found := _FORBIDDEN.search(text):
        what = "a byte order mark" if found[0] == "\ufeff" else "a control character"
        code = f"{ord(found[0]):04X}"
        message = f"there is {what} here (U+{code}), which YAML does not allow"
        hint = f'delete it or, if it is meant, write it as "\\u{code}" in double quotes'
        raise UnreadableError(Problem("yaml-syntax", message, found.span(), hint))


def _refuse_many_entries(text: str) -> None:
    """yaml-rs needs some 500 bytes for each, and ends the process when memory runs out."""
    marks = (",", ":", "[", "{", *(sign + space for sign in "-?" for space in " \t\r\n"))
    if any(count > limits.YAML_ENTRIES for count in accumulate(map(text.count, marks))):
        raise too_large(f"this file has more than {limits.YAML_ENTRIES:,} keys, items and commas")


def _refuse_many_documents(text: str) -> None:
    """A document may have both markers, so each is counted by itself."""
    for marker in ("---", "..."):
        if text.count(f"\n{marker}") + text.count(f"\r{marker}") > limits.YAML_DOCUMENTS:
            raise too_large(f"this file has more than {limits.YAML_DOCUMENTS:,} documents")


def _refuse_deep_blocks(text: str) -> None:
    """Counts the open columns. The depth is at most twice that, which native code survives."""
    columns: list[int] = []
    for line in _MARGIN.finditer(text):
        indent = len(line[1])
        while columns and columns[-1] >= indent:
            columns.pop()
        columns.append(indent)
        for gap in re.finditer(r"[ \t]+", line[2][: 64 * limits.NESTING]):
            columns.append(indent + gap.end())
        if len(columns) > limits.NESTING + 1 or len(line[2]) > 64 * limits.NESTING:
            raise too_deep(line.start(2))


def would_be_misread(text: str) -> bool:
    # One character is found many times faster than a pattern, or than two.
    if "!" in text and _TAG.search(text):
        return True
    if _ODD_RADIX.search(text) or ("." in text and _ODD_FLOAT.search(text)):
        return True
    if "\t" in text and _TAB_IN_MARGIN.search(text):
        return True
    if not text.isascii() and _ODD_SPACE_IN_MARGIN.search(text):
        return True
    if "?" in text and _ODD_QUESTION_MARK.search(text):
        return True
    if ("|" in text or ">" in text) and (_ends_in_a_header(text) or _has_a_stray_bar(text)):
        return True
    if "<" in text and ('"<<"' in text or "'<<'" in text):
        return True
    underscores = _UNDERSCORES.finditer(text) if "_" in text else ()
    return any(_is_in_a_number(text, found.start()) for found in underscores)


def _ends_in_a_header(text: str) -> bool:
    written = text.rstrip()
    return bool(_EMPTY_LAST_BLOCK.search(written, line_start(written, len(written))))


def _has_a_stray_bar(text: str) -> bool:
    starts = (found.start() for pattern in _ODD_BARS for found in pattern.finditer(text))
    return any(text[max(0, at - 200) : at].rstrip().endswith(tuple("[{,:")) for at in starts)


def _is_in_a_number(text: str, offset: int) -> bool:
    before = text[max(0, offset - 40) : offset].rstrip("-+._0123456789eE")
    return not before or before[-1] in " \t\r\n[{,:"


def may_have_aliases(text: str) -> bool:
    return "&" in text and bool(_ALIAS.search(text))


def may_have_documents(text: str) -> bool:
    return any(_starts_a_line(text, marker) for marker in ("---", "..."))


def _starts_a_line(text: str, marker: str) -> bool:
    return marker[0] in text and marker in text and (f"\n{marker}" in text or f"\r{marker}" in text)
