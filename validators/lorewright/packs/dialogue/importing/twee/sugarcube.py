"""Reads the macros of a passage of SugarCube."""

import re
from dataclasses import replace

from lorewright.api import Place, quote
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.expressions import string_of
from lorewright.packs.dialogue.importing.twee.scanning import Span
from lorewright.packs.dialogue.importing.twee.sugarcube_tokens import (
    BRACKETS,
    CONTAINERS,
    LINKS,
    STRING,
    Brackets,
    Lexer,
    Macro,
    Token,
)
from lorewright.packs.dialogue.importing.twee.syntax import (
    Arm,
    Check,
    Goto,
    If,
    Include,
    Node,
    Quiet,
    Reach,
    Target,
    Text,
    Unknown,
)

_ARGUMENT = re.compile(rf"(?P<brackets>{BRACKETS})|{STRING}|`[^`]*+`|\S++")
_REVEALS = frozenset({"linkappend", "linkprepend", "linkreplace"})
# Built in, and known to do no more with a variable than its arguments say.
_TAME = (CONTAINERS - {"cycle", "listbox", "capture", "for"}) | frozenset(
    {"audio", "cacheaudio", "masteraudio", "playlist", "track", "waitforaudio", "removeplaylist"}
    | {"addclass", "removeclass", "toggleclass", "remove", "copy", "redo", "next", "stop"}
    | {"break", "continue", "option", "optionsfrom", "removeaudiogroup"}
)
_ARMS = {"if": ("elseif", "else"), "switch": ("case", "default")}

Argument = Span | Brackets


class SugarCube(Lexer):
    _tokens: list[Token]

    def read(self) -> list[Node]:
        self._tokens = self.tokens()
        return self._block(0, len(self._tokens), 0)

    def _block(self, index: int, end: int, depth: int) -> list[Node]:
        nodes: list[Node] = []
        while index < end:
            token = self._tokens[index]
            index += 1
            if not isinstance(token, Macro):
                nodes += token
                continue
            body_end = token.body_end or index
            self.check_depth(depth + bool(token.body_end), self._place(token))
            if token.name in _ARMS:
                nodes += self._branches(token, index, body_end, depth + 1)
            else:
                nodes += self._macro_nodes(token, self._block(index, body_end, depth + 1))
            index = body_end
        return nodes

    def _branches(self, opener: Macro, index: int, end: int, depth: int) -> list[Node]:
        heads, starts = [opener], [index]
        while index < end:
            token = self._tokens[index]
            index += 1
            if isinstance(token, Macro):
                if token.name in _ARMS[opener.name]:
                    heads.append(token)
                    starts.append(index)
                index = token.body_end or index
        arms = [
            Arm(self._check(head, opener), self._block(start, after - 1, depth))
            for head, start, after in zip(heads, starts, [*starts[1:], end + 1], strict=True)
            if head.name != "switch"
        ]
        for arm, head in zip(arms[:-1], heads[-len(arms) :], strict=False):
            if not arm.check:
                message = f"{quote(f'<<{head.name}>>')} must be the last part of its macro"
                self.fault(self._place(head), message, "move it to the end, or give it a test")
                arm.check = Check(self._place(head), reason="it is not the last part")
        if not arms or not arms[0].check:
            return [self._unknown(opener, arms[0].body if arms else [])]
        return [If(self._place(opener), arms)]

    def _check(self, head: Macro, opener: Macro) -> Check | None:
        tokens, place = self.code.tokens(*head.arguments), self._place(head)
        if head.name in ("else", "default") and not tokens:
            return None
        if opener.name == "if":
            return self.code.check(tokens, place)
        subject = self.code.check(self.code.tokens(*opener.arguments), place)
        text = self.body[opener.start : opener.end] + self.body[head.start : head.end]
        reach = code.of_expression(text, self.names)
        return Check(place, None, reach, "it compares values", varies=subject.varies, text=text)

    def _macro_nodes(self, macro: Macro, body: list[Node]) -> list[Node]:
        name, place = macro.name, self._place(macro)
        if name in ("set", "run"):
            found = self.setter(*macro.arguments)
            return [replace(found[0], place=place)] if len(found) == 1 else found
        if name in ("print", "=", "-"):
            return self.shown_value(macro.start, macro.end)
        if name == "nobr" or (name == "capture" and "$" not in self._written(macro)):
            return body
        if name in ("silent", "silently"):
            return [Quiet(place, body)]
        if name in ("else", "elseif"):
            if not self.faults:
                message = f"this {quote(f'<<{name}>>')} is not directly inside an `<<if>>`"
                self.fault(place, message, "move it, or remove it")
            return []
        arguments = self._arguments(macro)
        if name in ("goto", "include", "display") and arguments:
            return [(Goto if name == "goto" else Include)(place, self._target(arguments[0]))]
        if name in LINKS and arguments:
            return self._link(place, arguments, [Quiet(place, body)] if body else [])
        if name in ("back", "return"):
            return self._way_back(macro, arguments)
        if name in ("choice", "actions"):
            return [self._unknown(macro, self._listed_links(macro, arguments))]
        unknown = self._unknown(macro, body)
        if name in _REVEALS and arguments and (label := self._label(arguments[0])).text.strip():
            unknown.label = label
            return [label, unknown]
        return [unknown]

    def _link(self, place: Place, arguments: list[Argument], body: list[Node]) -> list[Node]:
        first = arguments[0]
        if isinstance(first, Brackets) and first.target:
            # As an argument, a link's setter is passed over.
            if first.setter:
                reach = code.of_expression(self.body[slice(*first.setter)], self.names)
                body = [*body, Unknown(self.at(*first.setter), "a macro ignores a setter", reach)]
            return self.link_of(first._replace(setter=None), body)
        target = self._target(arguments[1]) if arguments[1:] else None
        values = () if isinstance(first, Brackets) else self.values_in(*first)
        return [*values, self.link(place, self._label(first), body, target)]

    def _way_back(self, macro: Macro, arguments: list[Argument]) -> list[Node]:
        place = self._place(macro)
        is_named = len(arguments) > 1 or any(isinstance(each, Brackets) for each in arguments)
        if is_named and macro.name == "return":
            return self._link(place, arguments, [])
        label = self.text(macro.start, macro.end, macro.name.title())
        label = self._label(arguments[0]) if arguments else label
        return [self.link(place, label, [], Target(place, None, Reach(leads="back")))]

    def _listed_links(self, macro: Macro, arguments: list[Argument]) -> list[Node]:
        nodes: list[Node] = []
        for each in arguments if macro.name == "actions" else arguments[:1]:
            if isinstance(each, Brackets):
                nodes += self.link_of(each, [])
            else:
                label = self._label(each if macro.name == "actions" else arguments[-1])
                nodes.append(self.link(self.at(*each), label, [], self._target(each)))
        return nodes

    def _unknown(self, macro: Macro, body: list[Node]) -> Unknown:
        written, place = self._written(macro), self._place(macro)
        reason = f"there is nothing like {quote(f'<<{macro.name}>>')} in a dialogue"
        if macro.name in ("choice", "actions"):
            return Unknown(place, "each of its links can be followed only once", body=body)
        if macro.name in _TAME:
            return Unknown(place, reason, code.of_expression(written, self.names), body)
        reach = code.of_script(written, self.names)
        # An argument needs no quotes, and Twine 1 shows a passage by its bare name.
        bare = (word for word in (macro.name, *written.split()) if word in self.names)
        named = tuple(dict.fromkeys([*reach.links, *bare]))
        reach = replace(reach, links=named, runs=named)
        return Unknown(place, reason, reach, body, is_strange=True)

    def _arguments(self, macro: Macro) -> list[Argument]:
        arguments: list[Argument] = []
        at, end = macro.arguments
        while found := _ARGUMENT.search(self.body, at, end):
            link = self.brackets(found.start()) if found["brackets"] else None
            arguments.append(link or found.span())
            at = link.span[1] if link else found.end()
        return arguments

    def _label(self, argument: Argument) -> Text:
        if isinstance(argument, Brackets):
            has_title = argument.label[0] < argument.label[1]
            return self.label(*argument.label) if has_title else self.text(*argument.span)
        return self.label(*argument)

    def _target(self, argument: Argument) -> Target:
        if isinstance(argument, Brackets):
            return self.target(*(argument.target or argument.label))
        start, end = argument
        written, place = self.body[start:end], self.at(start, end)
        if written.startswith("`"):
            return self.code.target(self.code.tokens(start + 1, end - 1), place)
        if string_of(written) is not None:
            return self.code.target(self.code.tokens(start, end), place)
        return self.target(start, end)

    def _written(self, macro: Macro) -> str:
        return self.body[slice(*macro.arguments)]

    def _place(self, macro: Macro) -> Place:
        return self.at(macro.start, macro.end)
