"""YAML syntax errors in an author's words, at the mistake rather than where the parser gave up."""

import re
from collections.abc import Iterator

import yaml_rs

from lorewright.reading.problems import Problem, Span, UnreadableError, not_json, too_deep
from lorewright.reading.text import Lines, line_end
from lorewright.suggest import did_you_mean, near
from lorewright.wording import quote

_POSITION = re.compile(r"YAML parse error at line (\d+), column (\d+)")
_NAME = r"[^\s\[\]{},]+"
_ALIAS = re.compile(rf"\*({_NAME})")
_CONFLICT = re.compile(r"^<{7}(?= |\r?$)", re.MULTILINE)
_MARGIN = re.compile(r"[ \t]*(?:-[ \t]+)*")
_KEYED = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s#"'\[{][^#]*?)[ \t]*:(?:[ \t]+|$)""")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_FLOW_TOKEN = re.compile(rf"(?<![^\s\[{{,:])(?:{_QUOTED})|(?<!\S)#.*|[\[\]{{}}]")
_TAB_AFTER_INDICATOR = re.compile(r"[:?] *+\t[ \t]*+")
_LAST_WORD_IS_A_DASH = re.compile(r"(?<=[^\s,\[{:?])[ \t]++-(?=[,\]}])")
_LINES_SEARCHED = 200
_LONGEST_LINE = 2_000
_QUOTE_IT = "put the whole text in quotes"


def refuse_bad_syntax(text: str) -> None:
    # yaml-rs wants a space after these, where YAML also allows a tab, or the end of the file.
    spaced = _TAB_AFTER_INDICATOR.sub(lambda found: found[0].replace("\t", " "), text)
    # And in `[a -]`, it takes the dash for the start of a value.
    spaced = _LAST_WORD_IS_A_DASH.sub(lambda found: found[0][:-1] + "x", spaced)
    error = _native_error(spaced + "\n" if spaced.endswith("?") else spaced)
    position = _POSITION.match(error)
    if position is None:
        return  # Any other error is about a value, and the careful path will find it.
    lines = Lines(text)
    offset = lines.offset(int(position[1]), int(position[2]))
    cause = error.rpartition("\n")[2]
    if "recursion limit" in cause:
        raise too_deep(offset)
    if "surrogate" in cause or "invalid Unicode character" in cause:
        message = "this text has an escape that is no character, such as half of a surrogate pair"
        raise not_json(message, (offset, offset + 1), "write the character itself")
    if "unknown anchor" in cause and (alias := _ALIAS.match(text, offset)):
        raise unknown_anchor(text, alias[1], alias.span())
    raise UnreadableError(_Explainer(lines, offset, cause).problem())


def tab_in_margin(offset: int) -> Problem:
    hint = "YAML is indented with spaces: replace the tab"
    return Problem("yaml-syntax", "this line is indented with a tab", (offset, offset + 1), hint)


def unknown_anchor(text: str, name: str, span: Span) -> UnreadableError:
    message = f"no anchor named {quote(name)} comes before this alias in its document"
    anchors = re.findall(rf"(?<!\S)&({_NAME})", text)
    hint = did_you_mean(near(name, anchors)) or "text that starts with `*` needs quotes"
    if name in anchors:
        hint = "an anchor holds from where it is written until the next `---`"
    return UnreadableError(Problem("yaml-syntax", message, span, hint))


def _native_error(text: str) -> str:
    # yaml-rs checks all of the syntax before it copies the first alias.
    no_copies = yaml_rs.AliasLimits(max_total_replayed_events=1)
    try:
        yaml_rs.loads(text, parse_datetime=False, alias_limits=no_copies)
    except (ValueError, TypeError) as error:
        return str(error)
    return ""


class _Explainer:
    def __init__(self, lines: Lines, offset: int, cause: str) -> None:
        self._lines = lines
        self._text = lines.text
        self._offset = offset
        self._number = lines.position(offset)[0]
        self._cause = cause

    def problem(self) -> Problem:
        pasted = (self._conflict, self._fence)
        for guess in (*pasted, self._tab, self._quote, self._bracket, self._key, self._indent):
            if problem := guess():
                return problem
        message = re.sub(r"^while (?:parsing|scanning) [^,]*, ", "", self._cause)
        hint = None
        if "escape" in self._cause or "hexadecimal" in self._cause:
            message = "this text has a backslash that starts no known escape"
            hint = "double the backslash, or use single quotes"
        elif "unexpected character" in self._cause or "entries are not allowed" in self._cause:
            message = f"a value cannot start with {quote(self._text[self._offset :][:1])}"
            hint = _QUOTE_IT
        elif "anchor" in self._cause or "tag" in self._cause:
            hint = "text that starts with `*`, `&` or `!` needs quotes"
        elif "block scalar" in self._cause:
            hint = "the text of a `|` or `>` block starts on the next line; other text needs quotes"
        return self._at(self._offset, message, hint)

    def _at(self, start: int, message: str, hint: str | None, width: int = 1) -> Problem:
        return Problem("yaml-syntax", message, (start, start + width), hint)

    def _content_above(self, number: int) -> Iterator[int]:
        for earlier in range(number - 1, max(0, number - _LINES_SEARCHED), -1):
            if self._lines.line(earlier).strip()[:1] not in ("", "#"):
                yield earlier

    def _body(self, number: int) -> tuple[int, str]:
        """A line without its indentation and dashes, and the offset where that starts."""
        line = self._lines.line(number)
        margin = _MARGIN.match(line)
        skipped = margin.end() if margin else 0
        return self._lines.offset(number, skipped + 1), line[skipped:].rstrip()

    def _value(self, number: int) -> tuple[int, str]:
        start, body = self._body(number)
        keyed = _KEYED.match(body[:_LONGEST_LINE])
        return (start + keyed.end(), body[keyed.end() :]) if keyed else (start, body)

    def _conflict(self) -> Problem | None:
        found = _CONFLICT.search(self._text)
        hint = "keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"
        return found and self._at(found.start(), "unresolved merge conflict", hint, 7)

    def _fence(self) -> Problem | None:
        if not self._lines.line(self._number).startswith("```"):
            return None
        message = "this line is a Markdown code fence, not YAML"
        return self._at(self._lines.offset(self._number, 1), message, "delete it", 3)

    def _tab(self) -> Problem | None:
        # The parser can stop on the line before the tab, or on the line after it.
        found = re.compile(r"(?<![^\r\n]) *\t(?=[ \t]*[^\s#])").search(
            self._text,
            self._lines.offset(next(self._content_above(self._number), self._number), 1),
            len(self._text) if "tab" in self._cause else line_end(self._text, self._offset),
        )
        return found and tab_in_margin(found.end() - 1)

    def _quote(self) -> Problem | None:
        if "trailing content" in self._cause:
            start, value = self._value(self._number)
            if value[:1] in ("[", "{"):
                return self._at(self._offset, "expected a comma after the quoted text", None)
            if value[:1] in ('"', "'") and start < self._offset:
                hint = f"{_QUOTE_IT}; inside '...' write '' for ', and inside \"...\" write \\\""
                return self._at(self._offset, "the quotes end before the text does", hint)
        elif "quote" not in self._cause or re.search("escape|surrogate|hexadecimal", self._cause):
            return None
        for number in (self._number, *self._content_above(self._number)):
            start, value = self._value(number)
            if len(value) > _LONGEST_LINE:
                continue
            # An escaped quote is passed over, or each would be tried as an opening one.
            rest = re.sub(rf'{_QUOTED}|\\"', lambda closed: " " * len(closed[0]), value)
            opening = re.search(r"""(?<![^\s\[{,])["']""", rest)
            if opening and value[0] in "\"'[{" and start + opening.start() <= self._offset:
                if "indentation" in self._cause and self._is_a_column_short(number):
                    message = "this line continues a quoted text, so it must be indented further"
                    return self._at(self._offset, message, "add a space")
                hint = "close it; text that runs on to another line must be indented further"
                return self._at(start + opening.start(), "this quote is never closed", hint)
        return None

    def _is_a_column_short(self, opening_line: int) -> bool:
        """YAML lets quoted text go on one column past its key. yaml-rs may want two."""
        key = self._lines.position(self._body(opening_line)[0])[1]
        return self._lines.position(self._offset)[1] == key + 1

    def _bracket(self) -> Problem | None:
        if "mismatched bracket" in self._cause or "misplaced bracket" in self._cause:
            message = "this bracket has no partner of its own kind"
            return self._at(self._offset, message, "pair each `[` with `]`, and each `{` with `}`")
        opened: list[int] = []
        for number in reversed([self._number, *self._content_above(self._number)]):
            start, value = self._body(number) if opened else self._value(number)
            if not opened and value[:1] not in ("[", "{"):
                continue
            for token in _FLOW_TOKEN.finditer(value, 0, max(0, self._offset - start)):
                if token[0] in ("[", "{"):
                    opened.append(start + token.start())
                elif token[0] in ("]", "}") and opened:
                    opened.pop()
        if not opened:
            return None
        bracket = self._text[opened[-1]]
        closer = {"[": "]", "{": "}"}[bracket]
        if self._lines.position(opened[-1])[0] == self._number or self._closes(opened[-1]):
            if "indentation" in self._cause:
                message = f"this line continues a `{bracket}`, so it must be indented further"
                return self._at(self._offset, message, None)
            hint = "put a comma between entries, and quotes around text that holds `:`, `,` or `[`"
            return self._at(self._offset, f"expected `,` or `{closer}` before this", hint)
        return self._at(opened[-1], f"this `{bracket}` is never closed", f"add `{closer}`")

    def _closes(self, opening: int) -> bool:
        depth = 0
        for token in _FLOW_TOKEN.finditer(self._text, opening):
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            if depth == 0:
                return True
        return False

    def _key(self) -> Problem | None:
        """A colon too many, or one too few."""
        if "simple key expect" in self._cause:
            suspects = [self._number, *self._content_above(self._number)]
        elif "mapping values are not allowed" in self._cause:
            if self._value(self._number)[0] <= self._offset:
                message = "`: ` inside text is read as the start of a map"
                return self._at(self._offset, message, _QUOTE_IT)
            suspects = list(self._content_above(self._number))[:1]
        else:
            return None
        for number in suspects:
            start, body = self._body(number)
            if body and not _KEYED.match(body[:_LONGEST_LINE]):
                hint = "put a space after the colon" if ":" in body else "write it as `key: value`"
                return self._at(start, "expected `key: value` on this line", hint, len(body))
        return None

    def _indent(self) -> Problem | None:
        if not re.search("expected key|expected '-'|mapping values|document start", self._cause):
            return None
        line = self._lines.line(self._number)
        start = self._lines.offset(self._number, len(line) - len(line.lstrip()) + 1)
        value_start, value = self._value(self._number)
        if value[:1] in ("[", "{") and start < value_start < self._offset:
            message = f"text that starts with `{value[0]}` is read as a list or a map"
            return self._at(value_start, message, _QUOTE_IT)
        above = next(self._content_above(self._number), None)
        related = None
        if above is not None:
            above_start = self._body(above)[0]
            related = (above_start, above_start + 1), "the line before it starts here"
        message = "this line's indentation does not fit the lines above it"
        hint = "line up the keys of one map, and the dashes of one list, in the same column"
        return Problem("yaml-syntax", message, (start, start + 1), hint, related)
