"""Reads what is between `<<` and `>>`."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lorewright.api import Place, Value, quote
from lorewright.packs.dialogue.importing.yarn.expressions import (
    NAME,
    STRING,
    parse_expression,
    unquoted,
)
from lorewright.packs.dialogue.importing.yarn.script_file import ScriptFile
from lorewright.packs.dialogue.importing.yarn.syntax import (
    Assignment,
    Command,
    Declaration,
    Exit,
    Expression,
    Foreign,
    Guard,
    Move,
    Statement,
    Word,
)
from lorewright.packs.dialogue.parts import UNREADABLE

INSERT = re.compile(rf'\{{(?:{STRING}|[^}}"])*+\}}')

# `<<set_colour>>` and `<<jump-scare>>` are the game's, and `<<if(...)>>` is Yarn's.
_KEYWORD = re.compile(r"(else\s+if|end\s+(?:if|once)$|[a-z]+)(?=[\s($!{]|$)")
_ONCE = re.compile(r"once(?:\s+if(?=[\s($!]|$)|$)")
_TARGET = re.compile(rf"\$({NAME})\s*(to\b|[-+*/%]?=(?!=))?")
_TYPE = re.compile(rf"\sas\s+{NAME}$")
_ARGUMENT = re.compile(rf'(?P<quoted>{STRING})|[^\s"]+|".*')
# Only numbers that are written back the same, so that `007` and `1.50` reach the game unchanged.
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,8})\.[0-9]{0,3}[1-9]")


class Brackets(NamedTuple):
    """A command's place, and the offsets of what is inside it."""

    place: Place
    start: int
    end: int


@dataclass
class Marker:
    """A command that opens, divides or closes a block."""

    place: Place
    word: str
    guard: Guard | None = None


def is_guard(file: ScriptFile, command: Brackets) -> bool:
    keyword = _KEYWORD.match(file.text, command.start, command.end)
    is_once = _ONCE.match(file.text, command.start, command.end)
    return bool(is_once or (keyword and keyword[0] == "if"))


def parse_guard(file: ScriptFile, command: Brackets) -> Guard:
    """`if TEST`, `once`, `once if TEST` or, in a `when` header, just the test."""
    place, start, end = command
    if once := _ONCE.match(file.text, start, end):
        test = parse_expression(file, once.end(), end) if once[0] != "once" else None
        return Guard(place, test, once=True)
    start += len("if") * is_guard(file, command)
    return Guard(place, parse_expression(file, start, end))


def parse_command(file: ScriptFile, command: Brackets) -> Statement | Marker | None:
    place, start, end = command
    if start == end:
        file.fault(place, "this command is empty", "name a command, or remove it")
        return None
    if is_guard(file, command):
        guard = parse_guard(file, command)
        return Marker(place, "once" if guard.once else "if", guard)
    found = _KEYWORD.match(file.text, start, end)
    word = "".join(found[0].split()) if found else ""
    if found and word != found[0]:
        file.fault(place, f"{quote(word)} is one word", "remove the space")
    rest = Brackets(place, file.skip_space(found.end(), end) if found else start, end)
    is_bare = rest.start == end
    match word:
        case "elseif":
            return Marker(place, word, Guard(place, parse_expression(file, rest.start, end)))
        case "else" | "endif" | "endonce" | "endenum":
            if not is_bare:
                hint = "for a test, write `elseif`" if word == "else" else "remove the rest"
                file.fault(place, f"nothing may follow {quote(word)}", hint, fatal=True)
            return Marker(place, word)
        case "enum" | "case":
            return Marker(place, word)
        case "set" | "declare":
            return _assignment(file, word, rest)
        case "jump" | "detour":
            return _move(file, "jump" if word == "jump" else "detour", rest)
        case "stop" | "return" if is_bare:
            return Exit(place, "stop" if word == "stop" else "return")
        case "call":
            reads = [parse_expression(file, rest.start, end)]
            return Foreign(place, "it calls a function of the game", reads)
    return host_command(file, command)


def host_command(file: ScriptFile, command: Brackets) -> Statement:
    place, start, end = command
    reads: list[Expression] = []
    while (start := file.text.find("{", start, end)) >= 0:
        if not (insert := INSERT.match(file.text, start, end)):
            file.fault(file.place(start, start + 1), "this `{` is never closed", "add a `}`")
            return Foreign(place, UNREADABLE, reads)
        reads.append(parse_expression(file, start + 1, insert.end() - 1))
        start = insert.end()
    if reads:
        return Foreign(place, "the command is worked out during play", reads)
    name, *arguments = _ARGUMENT.finditer(file.text, command.start, end)
    return Command(place, name[0], [_argument(each) for each in arguments])


def _argument(found: re.Match[str]) -> Value:
    text = found[0]
    if found["quoted"]:
        return unquoted(text)
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text, text)


def _assignment(file: ScriptFile, word: str, rest: Brackets) -> Statement:
    place, start, end = rest
    hint = f"write it like `<<{word} $name {'to' if word == 'set' else '='} true>>`"
    if not (found := _TARGET.match(file.text, start, end)):
        file.fault(file.place(start, end), "expected a variable, which starts with `$`", hint)
        return Foreign(place, UNREADABLE)
    name, sign = found[1], found[2]
    if sign not in ("to", "=") and (word == "declare" or not sign):
        message = f"expected `=` or `to` after {quote('$' + name)}"
        file.fault(file.place(found.start(), found.end(1)), message, hint)
        value = Expression("broken", place)
    elif word == "declare":
        typed = _TYPE.search(file.text, found.end(), end)
        value = parse_expression(file, found.end(), typed.start() if typed else end)
    else:
        value = parse_expression(file, found.end(), end)
        if sign not in ("to", "="):
            itself = Expression("variable", file.place(found.start(), found.end(1)), name)
            value = Expression(sign[0], place, operands=(itself, value))
    return (Assignment if word == "set" else Declaration)(place, name, value)


def _move(file: ScriptFile, verb: Literal["jump", "detour"], rest: Brackets) -> Statement:
    place, start, end = rest
    target = file.word(start, end)
    if not target.text:
        file.fault(place, f"this {quote(verb)} names no node", f"write `<<{verb} Title>>`")
        return Move(place, verb, Expression("broken", place))
    if INSERT.fullmatch(target.text):
        value = parse_expression(file, start + 1, end - 1)
        if value.kind == "string" and value.value:
            return Move(place, verb, Word(value.value, value.place))
        return Move(place, verb, value)
    if target.text.startswith("$") or "{" in target.text:
        hint = f"to work one out, put the whole of it in braces: `<<{verb} {{$name}}>>`"
        file.fault(target.place, f"{quote(target.text)} is not a node's title", hint)
        return Move(place, verb, Expression("broken", place))
    return Move(place, verb, target)
