"""Cuts a passage of SugarCube into macros and the rest, and pairs each macro with its closer."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from lorewright.api import quote
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.expressions import Expressions, string_of
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.scanning import Scanner, Span
from lorewright.packs.dialogue.importing.twee.syntax import Node, Target, Text, Unknown

STRING = r"\"(?:\\.|[^\"\\\n])*+\"|'(?:\\.|[^'\\\n])*+'"
BRACKETS = r"\[(?:[<>]?[Ii][Mm][Gg])?\["
LINKS = frozenset({"link", "button", "click"})
CONTAINERS = LINKS | frozenset(
    {"if", "switch", "for", "nobr", "silently", "silent", "capture", "script", "widget", "timed"}
    | {"repeat", "type", "linkappend", "linkprepend", "linkreplace", "append", "prepend", "replace"}
    | {"done", "do", "cycle", "listbox", "createaudiogroup", "createplaylist"}
)

# Not every version has these, so a story may have its own macro of the name, with no closer.
_SURELY_CONTAINERS = CONTAINERS - {"click", "cycle", "do", "done", "listbox", "silent", "type"}
_SURELY_MACROS = _SURELY_CONTAINERS | {"set", "run", "goto", "include", "print", "else", "elseif"}
_TOKEN = re.compile(
    r"(?P<macro><<(?P<name>/?[A-Za-z][\w-]*+|[=-]))|(?P<verbatim>\"\"\"|\{\{\{|<nowiki>)"
    rf"|(?P<angle><)|(?P<comment>/[*%])|(?P<brackets>{BRACKETS})|(?P<dollar>\$\$)"
    rf"|(?P<variable>{code.VARIABLE}(?<!_)(?:\.[^\W\d]\w*+)*+)"
    r"|(?P<style>@@(?:[.#][\w.#-]++;|[\w-]++:[^;\n@]*+;)*+)"
    r"|(?P<joint>\\ *+(?:\n|\Z)|\n *+\\(?!::))|(?P<escape>\\(?=::))"
    r"|https?://[^\s'\"<\[\]]++|//"
)
_IN_MACRO = re.compile(
    rf"(?P<end>>>)|{STRING}|`(?:\\.|[^`\\])*+`|\\.|{BRACKETS}(?:(?!{BRACKETS}|\]\]|>>).)*+\]\]"
    r"|(?P<comment>/\*)|(?<=[\s,;])//.*+|<<(?P<next>/?[A-Za-z]++)"
)
_IN_BRACKETS = re.compile(r"\"(?:\\.|[^\"\\\n])*+\"|\\.|->|<-|[\[\]|\n]")
_CLOSERS = {'"""': '"""', "{{{": r"\}\}\}", "<nowiki>": "</nowiki>", "/*": r"\*/", "/%": "%/"}
_CODE = re.compile(rf"{code.VARIABLE}|^[\w.]++\(|^(?:setup|settings|State)\.|[\"']\s*+\+|^`")
_FILE = re.compile(r"#\S*+|[^\s/]*+/\S*+|\S+\.[a-z][a-z0-9]{1,4}")
_LONGEST_BRACKETS = 2_000


@dataclass(eq=False)
class Macro:
    name: str
    start: int
    end: int
    arguments: Span
    # The index of the token after its body, if it has one.
    body_end: int | None = None


class Brackets(NamedTuple):
    """`[[label|target][setter]]`, or `[img[title|file][target][setter]]`."""

    span: Span
    is_image: bool
    label: Span
    target: Span | None
    setter: Span | None


Token: TypeAlias = Macro | list[Node]


class Lexer(Scanner):
    def __init__(self, passage: Passage, names: Container[str], is_declared: bool) -> None:
        super().__init__(passage, names)
        self.code = Expressions(passage, names, is_harlowe=False)
        # In the formats of Twine 1, which look the same, a button has no closer.
        self._containers = _SURELY_CONTAINERS - (set() if is_declared else {"button"})

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        joining = int("nobr" in self.passage.tags)
        at = 0
        while True:
            found = _TOKEN.search(self.body, at)
            prose = self.prose(at, found.start() if found else len(self.body))
            for node in prose if joining > 0 else ():
                if isinstance(node, Text):
                    node.text = re.sub(r"\s+", " ", node.text)
            tokens.append(prose)
            if not found:
                break
            token, at = self._token(found)
            if isinstance(token, Macro):
                joining += {"nobr": 1, "/nobr": -1}.get(token.name, 0)
            tokens.append(token)
        self._pair(tokens)
        return tokens

    def setter(self, start: int, end: int) -> list[Node]:
        return list(self.code.assignments(self.code.tokens(start, end)))

    def brackets(self, start: int) -> Brackets | None:
        at = self.body.index("[", start + 1) + 1
        is_image, depth = at > start + 2, 1
        parts: list[Span] = []
        separator = None
        for found in _IN_BRACKETS.finditer(self.body, at, at + _LONGEST_BRACKETS):
            depth += {"[": 1, "]": -1}.get(found[0], 0)
            if found[0] == "\n" or depth > 4:
                break
            if found[0] in ("|", "->", "<-") and not parts:
                separator = separator or found
            elif found[0] == "[" and depth == 1:
                at = found.end()
            elif found[0] == "]" and depth == 0:
                parts.append((at, found.start()))
                if self.body.startswith("]", found.end()):
                    return self._parted((start, found.end() + 1), is_image, parts, separator)
                if not self.body.startswith("[", found.end()):
                    break
        return None

    def target(self, start: int, end: int) -> Target:
        """That of a link in brackets, which is code unless a passage has that name."""
        name, place = self.body[start:end], self.at(start, end)
        if name not in self.names and (_CODE.search(name) or string_of(name) is not None):
            return self.code.target(self.code.tokens(start, end), place)
        return Target(place, (name if name in self.names else name.removeprefix("~")) or None)

    def label(self, start: int, end: int) -> Text:
        return self.text(start, end, string_of(self.body[start:end]))

    def link_of(self, link: Brackets, body: list[Node]) -> list[Node]:
        place = self.at(*link.span)
        shown: list[Node] = [self.markup(*link.span)]
        if not link.target:
            return shown
        name = self.body[slice(*link.target)]
        # SugarCube takes a target that looks like a file for one.
        if self.is_url(name) or (name not in self.names and _is_file(name)):
            runs = [*body, *(self.setter(*link.setter) if link.setter else ())]
            return (
                [*shown, Unknown(place, "it leads out of the story", body=runs)] if runs else shown
            )
        setter = self.setter(*link.setter) if link.setter else []
        made = self.link(place, self.label(*link.label), body + setter, self.target(*link.target))
        if link.is_image:
            made.in_text = False
            return [*shown, Unknown(place, "it is a link on a picture", body=[made])]
        return [*(self.values_in(*link.label) if link.label != link.target else ()), made]

    def _parted(
        self, whole: Span, is_image: bool, parts: list[Span], separator: re.Match[str] | None
    ) -> Brackets:
        label = target = parts[0]
        if separator:
            label, target = (label[0], separator.start()), (separator.end(), label[1])
            if separator[0] == "<-":
                label, target = target, label
        if not is_image:
            setter = parts[1] if parts[1:] else None
            return Brackets(whole, False, self.trimmed(*label), self.trimmed(*target), setter)
        title = self.trimmed(*label) if separator else (whole[0], whole[0])
        leads_to = self.trimmed(*parts[1]) if parts[1:] else None
        return Brackets(whole, True, title, leads_to, parts[2] if parts[2:] else None)

    def _token(self, found: re.Match[str]) -> tuple[Token, int]:
        start, end = found.span()
        if found["macro"]:
            return self._macro(found)
        if found["angle"]:
            return self.angle_bracket(start)
        if found[0] in _CLOSERS and (closer := self.find(_CLOSERS[found[0]], end)):
            return [self.text(end, closer.start())] if found["verbatim"] else [], closer.end()
        if found["brackets"]:
            if link := self.brackets(start):
                return self.link_of(link, []), link.span[1]
            end = start + 1
        elif found["variable"]:
            return self.shown_value(start, end), end
        elif found["style"]:
            return [self.markup(start, end)], end
        elif found["joint"] or found["escape"]:
            return [], end
        return [self.text(start, end, "$" if found["dollar"] else None)], end

    def _macro(self, found: re.Match[str]) -> tuple[Token, int]:
        name, (start, at) = found["name"], found.span()
        if name.startswith("end") and name[3:] in CONTAINERS:
            name = f"/{name[3:]}"
        if end := self._end_of_macro(at):
            if name == "script" and (closer := self.find(r"<<(?:/|end)script>>", end)):
                return [self.script(start, closer.end())], closer.end()
            return Macro(name, start, end, (at, end - 2)), end
        if name.removeprefix("/") not in _SURELY_MACROS:
            return [self.text(start, at)], at
        self.fault(self.at(start, at), f"{quote(found[0])} is never closed", "end it with `>>`")
        # Read as far as it was likely meant to go, so that it raises no more faults.
        stop = self.find(r"(?<![\s-])>|\n|<<|\Z", at)
        end = stop.start() if stop else at
        return Macro(name, start, end, (at, end)), end + self.body.startswith(">", end)

    def _end_of_macro(self, at: int) -> int | None:
        first = self.find(">>", at)
        while first and (found := _IN_MACRO.search(self.body, at)):
            at = found.end()
            if found["end"]:
                return at
            if found["comment"] and (closer := self.find(r"\*/", at)):
                at = closer.end()
            elif found["next"]:
                break
        # A stray quote may have hidden the end.
        return first.end() if first and first.start() < at else None

    def _pair(self, tokens: list[Token]) -> None:
        opened: list[Macro] = []
        counts: Counter[str] = Counter()
        reported: set[str] = set()

        def give_up(macro: Macro, index: int) -> None:
            if macro.name in self._containers:
                message = f"this {quote(f'<<{macro.name}>>')} is never closed"
                hint = f"end it with {quote(f'<</{macro.name}>>')}"
                self.fault(self.at(macro.start, macro.end), message, hint)
                reported.add(macro.name)
                macro.body_end = index if macro.name in ("if", "switch") else None

        for index, token in enumerate(tokens):
            if not isinstance(token, Macro):
                continue
            name = token.name.removeprefix("/")
            if name == token.name:
                opened.append(token)
                counts[name] += 1
            elif counts[name]:
                while (macro := opened.pop()).name != name:
                    counts[macro.name] -= 1
                    give_up(macro, index)
                counts[name] -= 1
                macro.body_end, tokens[index] = index, []
            elif name in _SURELY_CONTAINERS:
                tokens[index] = []
                if name not in reported:
                    message = f"there is no {quote(f'<<{name}>>')} for this to close"
                    self.fault(self.at(token.start, token.end), message, "remove it")
        for macro in opened:
            give_up(macro, len(tokens))


def _is_file(name: str) -> bool:
    return len(name) < 300 and bool(_FILE.fullmatch(name)) and not _CODE.search(name)
