"""Tells the prose of a Markdown text from its code. It is all that `validate` needs of Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

# Stands for each character that is not prose, so that offsets stay as they are.
HIDDEN = "\0"

_QUOTES = re.compile(r"(?: {0,3}> ?)*+")
_ITEM = r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]"
_FENCE = re.compile(rf"(?:[ \t>]|{_ITEM})*+(`{{3,}}+(?=[^`]*$)|~{{3,}}+)(.*)")
# A list item, or one of MkDocs's boxes, tabs, definitions and footnotes: what follows is indented.
_HOLDER = re.compile(rf"{_ITEM}|(?:!!!|\?\?\?\+?|===|:|\[\^[^\]]*\]:)[ \t]")
_NEW_BLOCK = re.compile(rf"\n[ \t>]*+(?:\n|{_ITEM}|[#|]|{HIDDEN})")
_INLINE = re.compile(
    r"\\[!-/:-@\[-`{-~]"  # an escape
    r"|(?P<ticks>`+)|(?P<opener><!--|<code>|<pre>)"
    r"|(?P<address>(?<=\])\([^()\n]*+\)|://[^\s<>]*+)"
    r"|(?P<tag></?[A-Za-z][^<>\n]*+>)"
    r"|(?P<link>\[\[[^\[\]\n`]*+(?=\]))"
)
_DEFINITION = re.compile(r" {0,3}\[[^\]^\[][^\]]*\]:\s+\S+(?:\s+[\"'(].*)?\s*")
_ADDRESS = r"[ \t]*+(?:<([^<>\n]++)>|([^\s()<]++))"
_IN_PARENTHESES = re.compile(rf"\({_ADDRESS}(?:[ \t]++[\"'][^()\n]*+)?[ \t]*+\)")
_DEFINED = re.compile(rf"\]:{_ADDRESS}(?!\S)")
_CLOSERS = {"<!--": "-->", "<code>": "</code>", "<pre>": "</pre>"}
_CODE_INDENT = 4


def prose_of(text: str) -> str:
    """The text, with code, comments, tags, escapes and the addresses of links hidden."""
    return _without_inline_code("\n".join(_without_blocks(text.split("\n"), [])))


def addresses_of(text: str, prose: str) -> Iterator[tuple[int, int]]:
    """Where the address of each link, picture and link definition is."""
    depth = 0
    for bracket in re.finditer(r"[\[\]]", prose) if f"]{HIDDEN}" in prose else ():
        if bracket[0] == "[":
            depth += 1
        elif depth:
            depth -= 1
            if prose.startswith(HIDDEN, bracket.end()) and (
                found := _IN_PARENTHESES.match(text, bracket.end())
            ):
                yield found.span(found.lastindex or 0)
    if "]:" in text:
        definitions: list[int] = []
        lines = list(_without_blocks(text.split("\n"), definitions))
        starts = [0, *accumulate(len(line) + 1 for line in lines)]
        for number in definitions:
            if found := _DEFINED.match(text, text.index("]:", starts[number])):
                yield found.span(found.lastindex or 0)


def _without_blocks(lines: list[str], definitions: list[int]) -> Iterator[str]:
    """Adds to `definitions` the number of each line that defines a link."""
    fence, fence_quotes = "", 0
    # The indent of the text in each list item or box that is open.
    holders: list[int] = []
    may_open_code = True
    for number, line in enumerate(lines):
        quotes = _QUOTES.match(line)
        prefix = quotes[0] if quotes else ""
        body = line[len(prefix) :].expandtabs(_CODE_INDENT)
        if fence and prefix.count(">") >= fence_quotes:
            closer = (body if fence_quotes else line).strip()
            if closer.startswith(fence) and not closer.strip(fence[0]):
                fence = ""
            yield HIDDEN * len(line)
            continue
        fence = ""
        words = body.lstrip()
        indent = len(body) - len(words)
        while words and holders and indent < holders[-1] and (may_open_code or not indent):
            holders.pop()
        is_code = may_open_code and indent >= _CODE_INDENT + (holders[-1] if holders else 0)
        if not is_code and _HOLDER.match(words):
            holders.append(indent + _CODE_INDENT)
        if not is_code and (opening := _FENCE.match(line)):
            fence, fence_quotes, is_code = opening[1], prefix.count(">"), True
        may_open_code = is_code or not words or words.startswith("#")
        is_definition = not is_code and _DEFINITION.fullmatch(line)
        if is_definition:
            definitions.append(number)
        yield HIDDEN * len(line) if is_code or is_definition else line


def _without_inline_code(text: str) -> str:
    runs: dict[int, list[int]] = {}
    for run in re.finditer("`+", text):
        runs.setdefault(len(run[0]), []).append(run.start())
    block_ends = [*(each.start() for each in _NEW_BLOCK.finditer(text)), len(text)]
    last = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    parts: list[str] = []
    done = 0
    while found := _INLINE.search(text, done):
        start, end = found.span()
        is_prose = found.lastgroup in ("ticks", "opener", "link")
        if found["ticks"]:
            alike = runs.get(end - start, [])
            index = bisect_right(alike, start)
            if index < len(alike) and alike[index] < block_ends[bisect_right(block_ends, start)]:
                end, is_prose = alike[index] + end - start, False
        elif found["opener"] and end <= last[found["opener"]]:
            closer = _CLOSERS[found["opener"]]
            end, is_prose = text.index(closer, end) + len(closer), False
        parts += [text[done:start], text[start:end] if is_prose else HIDDEN * (end - start)]
        done = end
    return "".join([*parts, text[done:]])
