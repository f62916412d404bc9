"""A tree to the values that the engine loads, with the picks that they need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from lorewright.api import Value, choices_hint, did_you_mean, near, plural, quote
from lorewright.packs.dungeon.notation.numbers import linear, number
from lorewright.packs.dungeon.notation.syntax import Node, NotationError
from lorewright.packs.dungeon.notation.words import (
    NOUNS,
    UNDEFINED_ARGUMENTS,
    UNDEFINED_ROOM,
    is_reserved,
    other_spellings,
    section_of,
    types_of,
)
from lorewright_engine.dungeon.loading import ENDLESS_SETS, MOST_PIECES, TYPES
from lorewright_engine.dungeon.model import ELEMENTS

# The sort of an option, which only the uses of its pick can tell.
ANY = "any"
_LONGEST_CHAIN = 8
_NUMBERS = {
    "number": "a number",
    "hp": "a number above 0",
    "count": "a whole number, 0 or more",
    "limit": "a whole number, 0 or more, or `inf`",
    "copies": "a whole number, 1 or more",
    "formula": "a whole number, or a formula such as `i -> 2i+1`",
}
_WANTED = {
    **_NUMBERS,
    **{section: f"a {noun}" for section, noun in NOUNS.items()},
    "element": "an element",
    "elements": "a set of elements, such as `{fire}` or `{}`",
    "budgets": "a table, such as `{D: 1}`",
    "weights": "a table, such as `{D: 1}`",
    "truth": "`true` or `false`",
}
_WORDS: dict[str, Mapping[str, Value]] = {
    "element": {each: each for each in ELEMENTS},
    "truth": {"true": True, "false": False},
}


class Scope:
    """Reads one level's notation. A sort is a parameter's, or the name of a list of pieces."""

    def __init__(self, variables: Mapping[str, Node | None], is_lenient: bool = False) -> None:
        """A variable with no `choix` is symbolic. So is an undeclared one, if it is lenient."""
        self.variables, self._is_lenient = variables, is_lenient
        self.picks: dict[Node, Value] = {}
        # What the rules leave undefined, whatever is picked.
        self.reasons: list[str] = []
        self.undeclared: dict[str, None] = {}
        self._options: dict[Node, list[Node]] = {}
        self._uses: dict[tuple[Node, str], list[str]] = {}
        self._under_way: list[Node] = []

    @contextmanager
    def apart(self) -> Iterator[list[str]]:
        """Collects reasons that need not make the whole level unavailable."""
        outer, self.reasons = self.reasons, []
        try:
            yield self.reasons
        finally:
            self.reasons = outer

    def value(self, node: Node, sort: str) -> Value:
        if sort == ANY:
            sort = self._sort_of_option(node)
        if sort in TYPES:
            return self._item(node, sort)
        if self._is_pick(node):
            return self._use(node, sort)
        if node.kind == "name" and not is_reserved(node.word):
            return self._symbol(node, sort)
        if node.word in _WORDS.get(sort, ()) and node.kind == "name":
            return _WORDS[sort][node.word]
        if sort == "elements" and node.kind == "set":
            return [
                self.value(each, "elements" if self._is_pick(each) else "element")
                for each in node.parts
            ]
        if sort in ("budgets", "weights") and node.kind == "set":
            return self._table(node, "limit" if sort == "budgets" else "number")
        if sort == "formula" and node.kind == "arrow":
            return self._formula(node)
        if sort in (*_NUMBERS, ANY) and (found := self._number(node, sort)) is not None:
            return found
        raise _misfit(node, sort)

    def _sort_of_option(self, node: Node) -> str:
        if node.kind == "product" and self._is_pick(last := node.parts[-1]):
            options = self.pick(self.variables.get(last.word) or last)["options"]
            kinds = (each["type"] for each in options if isinstance(each, dict) and "type" in each)
            return section_of(next(kinds, "")) or ANY
        return _sort_of(node)

    def _number(self, node: Node, sort: str) -> Value:
        if node.word == "inf":
            if sort in ("count", "copies", "formula"):
                self.reasons.append("the rules do not define an endless count")
            return "inf"
        if (found := number(node)) is not None:
            is_whole = found % 1 == 0
            fits = {
                "hp": found > 0,
                "count": is_whole and found >= 0,
                "limit": is_whole and found >= 0,
                "copies": is_whole and found > 0,
                "formula": is_whole,
            }
            return found if fits.get(sort, True) else None
        if node.kind == "call" and not section_of(node.word):
            if near(node.word, ["choix"]):
                raise _unknown(node, "function", ["choix"])
            return self._symbol(node, sort)
        is_arithmetic = node.kind in ("minus", "sum", "product", "other")
        return self._symbol(node, sort) if is_arithmetic and _sort_of(node) == ANY else None

    def _symbol(self, node: Node, sort: str) -> Value:
        for name in _names(node):
            if name.word in self.variables or is_reserved(name.word):
                continue
            if not self._is_lenient or (sort not in _NUMBERS and len(name.word) > 2):
                words = {**_WORDS, "elements": ELEMENTS, ANY: _every_word()}.get(sort, ())
                noun = "variable" if sort in _NUMBERS else "element" if "elem" in sort else "name"
                raise _unknown(name, noun, [*words, *self.variables])
            self.undeclared[name.word] = None
        self.reasons.append(f"{node.text} is symbolic")
        return {"symbol": node.text}

    def _formula(self, node: Node) -> Value:
        unknown, body = node.parts
        if terms := linear(body, unknown.word):
            return {"slope": terms[0], "offset": terms[1]} if terms[0] else terms[1]
        if self._is_pick(body):
            return self._use(body, "formula")
        self.reasons.append(f"the formula {node.text} is not constant or linear in whole numbers")
        return {"symbol": node.text}

    def _table(self, node: Node, sort: str) -> Value:
        table: dict[str, Value] = {}
        is_defined = True
        for entry in node.parts:
            if entry.kind != "pair":
                raise entry.error(f"expected `type: value`, found {quote(entry.text)}")
            key, each = entry.parts
            if key.word not in types_of("rooms") and key.word not in self.variables:
                raise _unknown(key, "room", types_of("rooms"))
            if key.text in table:
                raise key.error(f"{quote(key.text)} is in this table twice")
            is_defined &= not key.parts and key.word not in self.variables
            table[key.text if key.parts else key.word] = self.value(each, sort)
        if is_defined:
            return {"table": table}
        self.reasons.append(f"the table {node.text} has a key that is more than a type of room")
        return {"symbol": node.text}

    def _item(self, node: Node, section: str) -> Value:
        count: Value = 1
        if node.kind == "product":
            *factors, last = node.parts
            span = node.span[0], factors[-1].span[1]
            many = Node("other", node.source, span, parts=factors) if factors[1:] else factors[0]
            if _sort_of(factors[0]) in TYPES:
                raise node.error("a count comes first", "write it as in `2*D(1)`")
            count, node = self.value(many, "copies"), last
        if self._is_pick(node):
            return {"count": count, **self._use(node, section)}
        if node.kind == "name" and node.word in self.variables:
            self.reasons.append(f"{node.text} is symbolic")
            return {"count": count, "type": node.word, "args": []}
        if node.kind not in ("name", "call") or section_of(node.word) not in (section, None):
            raise _misfit(node, section)
        if not section_of(node.word):
            others = ["choix"] if node.kind == "call" else self.variables
            raise _unknown(node, NOUNS[section], types_of(section), others)
        return {"count": count, "type": node.word, "args": self._arguments(node, section)}

    def _arguments(self, node: Node, section: str) -> list[Value]:
        kind, given = node.word, node.parts
        if kind not in TYPES[section]:
            self.reasons.append(f"the rules do not define room {UNDEFINED_ROOM}")
            return [{"symbol": each.text} for each in given]
        parameters = TYPES[section][kind].parameters
        names = ", ".join(each.name for each in parameters)
        hint = f"write {quote(f'{kind}({names})' if names else kind)}"
        if len(given) > len(parameters) + (kind in UNDEFINED_ARGUMENTS):
            takes = plural(len(parameters), "argument")
            raise node.error(f"{quote(kind)} takes {takes}, not {len(given)}", hint)
        for missing in (each for each in parameters[len(given) :] if each.default is None):
            raise node.error(f"{quote(kind)} needs its {missing.name}", hint)
        values = [self.value(a, p.sort) for a, p in zip(given, parameters, strict=False)]
        for extra in given[len(parameters) :]:
            self.reasons.append(f"the rules do not define the {kind}'s {UNDEFINED_ARGUMENTS[kind]}")
            values.append({"symbol": extra.text})
        return values

    def _is_pick(self, node: Node) -> bool:
        if node.kind == "name":
            return self.variables.get(node.word) is not None
        return node.kind == "call" and node.word == "choix"

    def _use(self, node: Node, sort: str) -> Value:
        choice = self.variables.get(node.word) or node
        try:
            pick = self.pick(choice)
            if (choice, sort) not in self._uses:
                self._uses[choice, sort] = self._reasons_as(choice, sort)
        except NotationError as error:
            if choice is not node:
                # Its place is in the variable's own text, which is not the one being read.
                error.span = node.span
                error.hint = f"that is among the options of {quote(node.word)}"
            raise
        self.reasons += self._uses[choice, sort]
        return {"pick": pick["name"]}

    def _reasons_as(self, choice: Node, sort: str) -> list[str]:
        pick = self.picks[choice]
        if pick["from"] in ENDLESS_SETS and sort not in (*_NUMBERS, ANY):
            raise choice.error(f"expected {_WANTED.get(sort, sort)}, and this picks a number")
        if pick["count"] > 1 and sort not in (*TYPES, "elements", ANY):
            return [f"the pick {pick['name']} has several values where one is needed"]
        spoilt = []
        for option in self._options[choice]:
            is_single = sort == "elements" and option.kind == "name" and not self._is_pick(option)
            with self.apart() as reasons:
                self.value(option, "element" if is_single else sort)
            spoilt += reasons[:1]
        return spoilt if len(pick["options"]) - len(spoilt) < pick["count"] else []

    def pick(self, choice: Node) -> Value:
        if choice in self.picks:
            return self.picks[choice]
        if choice in self._under_way or len(self._under_way) >= _LONGEST_CHAIN:
            raise choice.error("this pick rests on itself, or on too long a chain of others")
        if len(choice.parts) < 2:
            raise choice.error("`choix` needs a count and a set", "write it as in `choix(1, N)`")
        many, among, *flags = choice.parts
        source, options = _options_of(among)
        self._under_way.append(choice)
        try:
            count = self.value(many, "copies")
            with self.apart():
                values = [self.value(each, ANY) for each in options]
        finally:
            self._under_way.pop()
        if type(count) is not int:
            self.reasons.append(f"the size of {choice.text} is symbolic")
            count = 1
        if count > (most := MOST_PIECES if source in ENDLESS_SETS else len(options)):
            message = f"this picks {count}, and there can be only {most} to pick"
            raise NotationError(message, choice.span, rule="malformed-level")
        pick = {"name": self._name_for(choice), "count": count, "from": source, "options": values}
        self._options[choice], self.picks[choice] = options, pick | _flags(flags)
        return self.picks[choice]

    def _name_for(self, choice: Node) -> str:
        taken = {*self.variables, *(each["name"] for each in self.picks.values())}
        own = (name for name, each in self.variables.items() if each is choice)
        free = (name for n in range(len(taken) + 1) if (name := f"pick{n + 1}") not in taken)
        return next(own, None) or next(free)


def _options_of(node: Node) -> tuple[str, list[Node]]:
    if node.kind == "name" and node.word in ENDLESS_SETS:
        return node.word, []
    if node.kind == "set":
        return "set", list(node.parts)
    if node.kind != "call" or node.word != "liste":
        raise node.error(f"expected `N`, `R`, a set or `liste(...)`, found {quote(node.text)}")
    options: list[Node] = []
    for part in node.parts:
        is_counted = part.kind == "product" and len(part.parts) == 2 and _sort_of(part) in TYPES
        copies = number(part.parts[0]) if is_counted else None
        is_repeated = isinstance(copies, int) and 0 < copies <= MOST_PIECES
        options += [part.parts[1]] * int(copies or 0) if is_repeated else [part]
    return "list", options


def _flags(nodes: Sequence[Node]) -> dict[str, bool]:
    flags = {"order": False, "orientation": False}
    for node in nodes:
        if node.kind != "pair" or node.parts[1].word not in _WORDS["truth"]:
            raise node.error(f"expected `order=true` or `orientation=true`: {quote(node.text)}")
        if node.parts[0].word not in flags:
            raise _unknown(node.parts[0], "setting", flags)
        flags[node.parts[0].word] = node.parts[1].word == "true"
    return flags


def _sort_of(node: Node) -> str:
    """What its form alone shows."""
    if node.kind == "set":
        return "weights" if any(each.kind == "pair" for each in node.parts) else "elements"
    if node.kind == "product":
        return section_of(node.parts[-1].word) or ANY
    if node.kind == "arrow":
        return "formula"
    if section := section_of(node.word):
        return section
    if node.kind == "call" and (meant := near(node.word, _every_word())):
        return section_of(meant[0]) or ANY
    return next((sort for sort, words in _WORDS.items() if node.word in words), ANY)


def _names(node: Node) -> Iterator[Node]:
    if node.kind == "name":
        yield node
    for part in node.parts if node.kind != "call" else ():
        yield from _names(part)


def _every_word() -> list[str]:
    return [*ELEMENTS, *(kind for types in TYPES.values() for kind in types)]


def _misfit(node: Node, sort: str) -> NotationError:
    section = section_of(node.word)
    hint = f"that is a {NOUNS[section]}" if section else None
    return node.error(f"expected {_WANTED.get(sort, 'a value')}, found {quote(node.text)}", hint)


def _unknown(
    node: Node, noun: str, known: Iterable[str], others: Iterable[str] = ()
) -> NotationError:
    word, spellings = node.word or node.text, other_spellings(known)
    meant = [spellings.get(each, each) for each in near(word, [*known, *others, *spellings])]
    meant = [each for each in known if each == word.upper()] or list(dict.fromkeys(meant))
    hint = did_you_mean(meant) or choices_hint(word, known, "choices")
    if noun == "variable" and not meant:
        hint = "declare it under `variables`"
    return NotationError(f"unknown {noun} {quote(word)}", node.head or node.span, hint)
