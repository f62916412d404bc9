"""Reads the plain links of any other story format, and sets its code aside."""

import re
from collections.abc import Container
from dataclasses import replace

from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.scanning import LINK, Scanner
from lorewright.packs.dialogue.importing.twee.story import CHAPBOOK, SNOWMAN
from lorewright.packs.dialogue.importing.twee.syntax import Node, Reach, Target, Unknown

_COMMON = rf"(?P<template><%)|(?P<macro><<[^<>\n]++>>)|(?P<angle><)|(?P<link>{LINK})|^\\(?=::)"
_TOKENS = {
    "": _COMMON,
    SNOWMAN: _COMMON + r"|(?P<comment>/\*|^//.*+)",
    CHAPBOOK: _COMMON + r"|(?P<insert>\{[^\s{}][^{}\n]*+\})|^(?P<modifier>\[[^\[\]\n]++\]) *+$",
}
_COMPUTED_INSERT = re.compile(
    r"(?:link to|passage(?: named)?):\s*+(?!(?:'[^']*+'|\"[^\"]*+\")\s*+[,}])"
)
_REASON = "of this story format, only plain links are read"


class OtherFormat(Scanner):
    def __init__(self, passage: Passage, names: Container[str], format: str) -> None:
        super().__init__(passage, names)
        self._format = format
        self._nodes: list[Node] = []
        # Where nodes go: in the body of the code that decides whether they are shown, if any does.
        self._into = self._nodes
        self._open_braces = 0

    def read(self) -> list[Node]:
        at = 0
        if self._format == CHAPBOOK and (rule := re.search(r"(?m)^-- *+$", self.body)):
            self._nodes.append(self._code(0, at := rule.end()))
        pattern = re.compile(_TOKENS[self._format], re.MULTILINE)
        while found := pattern.search(self.body, at):
            self._into += self.prose(at, found.start())
            at = self._token(found)
        self._into += self.prose(at, len(self.body))
        return self._nodes

    def _token(self, found: re.Match[str]) -> int:
        (start, end), kind = found.span(), found.lastgroup
        nodes: list[Node] = []
        if kind == "angle":
            nodes, end = self.angle_bracket(start)
        elif kind == "link":
            nodes = self._link(start, end)
        elif kind == "modifier":
            return self._modifier(start, end)
        elif kind == "template" and (closer := self.find("%>", end)):
            return self._template(start, closer.end())
        elif kind in ("insert", "macro"):
            nodes = [self.text(start, end), self._code(start, end)]
        elif found[0] == "/*" and (closer := self.find(r"\*/", end)):
            end = closer.end()
        elif found[0] in ("/*", "<%"):
            nodes = [self.text(start, end)]
        self._into += nodes
        return end

    def _link(self, start: int, end: int) -> list[Node]:
        # Some formats give a link a second part, as SugarCube does its setter.
        more = self.body.find("][", start, end)
        label, named = self.link_parts(start + 2, more if more >= 0 else end - 2)
        name = self.body[slice(*named)]
        if self.is_url(name):
            return [self.markup(start, end)]
        target = Target(self.at(*named), name or None)
        if name not in self.names and re.search(r"^\$\w|<%|\{|\w\(\)", name):
            target = Target(target.place, None, Reach(leads="anywhere"))
        body: list[Node] = [self._code(more + 1, end - 1)] if more >= 0 else []
        return [self.link(self.at(start, end), self.text(*label), body, target)]

    def _code(self, start: int, end: int) -> Unknown:
        written = self.body[start:end]
        reach = code.of_script(written, self.names)
        if _COMPUTED_INSERT.search(written):
            reach = replace(reach, leads="anywhere")
        elif re.search(r"\{(?:back|restart) link", written):
            reach = replace(reach, leads=reach.leads or "back")
        return Unknown(self.at(start, end), _REASON, reach)

    def _template(self, start: int, end: int) -> int:
        written, unknown = self.body[start:end], self._code(start, end)
        if written.startswith(("<%=", "<%-")):
            self._into += [self.text(start, end), unknown]
            return end
        self._open_braces = max(0, self._open_braces + written.count("{") - written.count("}"))
        if written[2:-2].strip(" \n});"):
            self._nodes.append(unknown)
            self._into = unknown.body
        if not self._open_braces:
            self._into = self._nodes
        return end

    def _modifier(self, start: int, end: int) -> int:
        name = self.body[start:end].strip("[] ").lower()
        self._into = self._nodes
        if name in ("javascript", "css", "note", "note to self", "n.b.", "todo", "fixme"):
            following = self.find(r"(?m)^\[[^\[\]\n]++\] *+$|\Z", end)
            end = following.start() if following else end
            if name in ("javascript", "css"):
                self._nodes.append((self.markup if name == "css" else self.script)(start, end))
        elif name not in ("continue", "continued", "cont'd", "cont"):
            self._nodes.append(unknown := self._code(start, end))
            self._into = unknown.body
        return end
