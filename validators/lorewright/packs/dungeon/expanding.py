"""A level as it is written, to the record that the engine loads."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from lorewright.api import (
    Fault,
    Record,
    Value,
    ValuePath,
    choices_hint,
    did_you_mean,
    near,
    plural,
    quote,
    value_at,
)
from lorewright.packs.dungeon.census import Census, measured, references
from lorewright.packs.dungeon.notation.meaning import Scope
from lorewright.packs.dungeon.notation.sentences import nearest_sentence, read_condition
from lorewright.packs.dungeon.notation.syntax import NAME, Node, NotationError, Parser, Span
from lorewright.packs.dungeon.notation.words import english, is_reserved, plain
from lorewright.packs.dungeon.starting import some_level
from lorewright_engine.dungeon import tiles
from lorewright_engine.dungeon.loading import MOST_PIECES, TYPES, MalformedError
from lorewright_engine.dungeon.model import BASE_WORLD, UnsupportedError

CONDITIONS = ("constraints", "bonuses", "variants")
_MOST_WORDS = 8
_LONGEST_TOLD_APART = 1_000
_CELLS = tiles.WALL + tiles.FLOOR + tiles.GREEN + tiles.DARK + tiles.LIGHT


class Problem(NamedTuple):
    rule: str
    path: ValuePath
    message: str
    hint: str | None = None
    # Within the text at the path. With None, the field's name is to blame.
    span: Span | None = None


def expand(level: Record) -> list[Fault]:
    reading = Reading(level.value)
    if reading.problems:
        return [_fault(level, each) for each in reading.problems]
    level.value.clear()
    level.value.update(reading.record)
    return []


def _fault(level: Record, problem: Problem) -> Fault:
    place = level.key_at(*problem.path) if problem.path else level.at()
    if problem.span:
        words = _telling_words(value_at(level.value, problem.path), *problem.span)
        place = replace(level.at(*problem.path), words=words)
    return Fault(place, problem.message, problem.hint, rule=problem.rule, fatal=True)


def _telling_words(text: str, start: int, end: int) -> str:
    """A place is the first run of its words, so they grow until no earlier run is the same."""
    if len(text) > _LONGEST_TOLD_APART:
        return text[start:end]
    edges = [each.start() for each in re.finditer(r"(?<!\w)\w", text[:start])]
    ends = [each.end() + end for each in re.finditer(r"\w+|\S", text[end:])]
    spans = [(start, each) for each in (end, *ends[:_MOST_WORDS])]
    spans += [(each, end) for each in edges[::-1][:_MOST_WORDS]]
    for left, right in spans:
        first = re.search(rf"(?<!\w){re.escape(text[left:right])}(?!\w)", text)
        if first and first.start() == left:
            return text[left:right]
    return text


class Reading:
    """The record is whole only if there are no problems."""

    def __init__(self, written: Value, is_lenient: bool = False) -> None:
        self.problems: list[Problem] = []
        self.record: Value = {}
        self._written = written
        self.scope = Scope(self._variables(), is_lenient)
        for name in written.get("variables", {}):
            if choice := self.scope.variables.get(plain(name)):
                with self._reading("variables", name):
                    self.scope.pick(choice)
                if self.problems:
                    break
        # A fault in a variable would be reported again at each use.
        if not self.problems:
            self._read_level()

    @contextmanager
    def _reading(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except NotationError as error:
            self.problems.append(Problem(error.rule, path, error.message, error.hint, error.span))

    def _report(self, rule: str, path: ValuePath, message: str, hint: str | None = None) -> None:
        self.problems.append(Problem(rule, path, message, hint))

    def _variables(self) -> dict[str, Node | None]:
        found: dict[str, Node | None] = {}
        for name, text in self._written.get("variables", {}).items():
            if is_reserved(name) or not re.fullmatch(NAME, name) or plain(name) in found:
                hint = "use a word that is no type, element or other variable"
                message = f"{quote(name)} cannot name a variable"
                self._report("bad-notation", ("variables", name), message, hint)
            with self._reading("variables", name):
                found[plain(name)] = _choice(text)
        return found

    def _read_level(self) -> None:
        written = self._written
        homes: list[ValuePath] = [(), *(("mirrors", n) for n in range(len(self._mirrors)))]
        worlds = [self._world(home) for home in homes]
        names = [world["name"] for world in worlds]
        conditions: dict[str, list[Value]] = {section: [] for section in CONDITIONS}
        for section, found in conditions.items():
            for index, text in enumerate(written.get(section, ())):
                with self._reading(section, index):
                    found.append(read_condition(text, self.scope, names))
        if self.problems:
            return
        self.record = {
            "id": written["id"],
            "title": written.get("title", written["id"]),
            **{name: written[name] for name in ("contract", "difficulty") if name in written},
            "picks": list(self.scope.picks.values()),
            "worlds": worlds,
            **conditions,
            "unavailable": [],
            **({"solution": self._solution(written["solution"])} if "solution" in written else {}),
            "unsolvable": written.get("unsolvable", False),
            **({"extra": written["extra"]} if "extra" in written else {}),
        }
        for home, world in zip(homes, worlds, strict=True):
            self._check_world(home, world)
            self._check_tiles(home, world)
            if next(each for each in worlds if each["name"] == world["name"]) is not world:
                self._report("malformed-level", home, f"two worlds are named {world['name']}")
        if not self.problems:
            self.record["unavailable"] = list(dict.fromkeys(self._reasons())) or self._load()

    @property
    def _mirrors(self) -> Value:
        return self._written.get("mirrors", ())

    def _world(self, home: ValuePath) -> Value:
        written = value_at(self._written, home)
        primes = int(home[1]) + 1 if home else 0
        world: Value = {"name": plain(written.get("name", BASE_WORLD + "'" * primes))}
        for section in TYPES:
            world[section] = []
            for path, text in _texts((*home, section), written.get(section, [])):
                with self._reading(*path):
                    for node in Parser(text).entries():
                        with self._reading(*path):
                            world[section].append(self.scope.value(node, section))
        world["tiles"] = {_room_id(name): rows for name, rows in written.get("tiles", {}).items()}
        return world

    def _check_world(self, home: ValuePath, world: Value) -> None:
        picks, called = self.record["picks"], world["name"] if home else "this level"
        rooms, base = (Census(each["rooms"], picks) for each in (world, self.record["worlds"][0]))

        def report(section: str, message: str, hint: str | None = None) -> None:
            path = (*home, section) if section in value_at(self._written, home) else home
            self._report("malformed-level", path, message, hint)

        for kind, purpose in (("A", "heroes spawn there"), ("Z", "heroes head for it")):
            if rooms.matches({"type": kind}) == (0, False):
                report("rooms", f"{called} has no {quote(kind)} room", f"add one: {purpose}")
        if not world["heroes"]:
            report("heroes", f"{called} has no hero")
        if rooms.size and base.size and rooms.size != base.size:
            message = f"{called} has {plural(rooms.size, 'room')}, and the base world {base.size}"
            report("rooms", message, "each room of a mirror takes the place of one base room")
        for section in TYPES:
            if (Census(world[section], picks).size or 0) > MOST_PIECES:
                report(section, f"{called} has more than {MOST_PIECES} {section}")

    def _check_tiles(self, home: ValuePath, world: Value) -> None:
        rooms = Census(world["rooms"], self.record["picks"])
        for name, rows in value_at(self._written, home).get("tiles", {}).items():
            path, (kind, _, rank) = (*home, "tiles", name), _room_id(name).partition(":")
            count, is_open = rooms.matches({"type": kind})
            wrong = [n for n, row in enumerate(rows) if not re.fullmatch(f"[{_CELLS}]{{5}}", row)]
            if not is_open and rank not in map(str, range(min(count, MOST_PIECES))):
                hint = choices_hint(name, (f"{kind}:{n}" for n in range(min(count, 9))), "rooms")
                self._report("bad-tile", path, f"there is no room {quote(name)}", hint)
            elif len(rows) != tiles.SIDE:
                self._report("bad-tile", path, f"a tile has {tiles.SIDE} rows, not {len(rows)}")
            elif wrong:
                message = f"a row is {tiles.SIDE} cells, each one of {quote(_CELLS)}"
                self._report("bad-tile", (*path, wrong[0]), message)
            elif kind == "A" and tiles.tile(rows)[tiles.CENTRE] == tiles.WALL:
                message = "heroes spawn at the centre of an A, and this one has a wall there"
                self._report("bad-tile", (*path, tiles.SIDE // 2), message)

    def _solution(self, written: Value) -> Value:
        rows, layout = written["layout"], {}
        for index, row in enumerate(rows):
            for x, cell in enumerate(re.finditer(r"\S+", row)):
                if (room := _room_id(cell[0])) in layout:
                    message, path = f"{room} is placed twice", ("solution", "layout", index)
                    hint = "rooms of one type are told apart by rank: `D:0`, `D:1`"
                    self.problems.append(Problem("bad-solution", path, message, hint, cell.span()))
                elif cell[0] != ".":
                    layout[room] = [x, len(rows) - 1 - index]
        first = next((room for room in layout if room.startswith("A:")), "A:0")
        return {
            "picks": {
                plain(name): values if isinstance(values, list) else [values]
                for name, values in written.get("picks", {}).items()
            },
            "layout": layout,
            "orientation": int(written.get("orientation", 0)),
            "main": _room_id(written.get("main", first)),
            "casts": [_cast(each) for each in written.get("casts", ())],
        }

    def _reasons(self) -> Iterator[str]:
        yield from self.scope.reasons
        if "unlock" in self._written:
            yield f"the rules do not define contract gating: {self._written['unlock']}"
        for constraint in self.record["constraints"]:
            if constraint["kind"] == "Prose":
                meant = nearest_sentence(constraint["text"])
                hint = f" ({did_you_mean([meant])})" if meant else ""
                yield f"a constraint is only prose: {constraint['text']}{hint}"
            for rooms in measured(self.record, constraint):
                for reference in references(constraint):
                    count, is_open = rooms.matches(reference)
                    if count > 1 or not (count or is_open):
                        yield f"a distance names {reference['type']}, which matches {count} rooms"

    def _load(self) -> list[str]:
        """The engine has the last word."""
        try:
            some_level(self.record)
        except UnsupportedError as error:
            return [str(error)]
        except MalformedError as error:
            if self.record["picks"]:
                hint = "if some picks do make one, give them in a `solution`"
                self._report(
                    "malformed-level", (), f"no picks were found that make a level: {error}", hint
                )
            else:
                self._report("malformed-level", (), str(error))
        return []


def _choice(text: str) -> Node | None:
    """None for a variable that is described in words."""
    if not (call := re.match(rf"\s*({NAME})\s*\(", text)):
        return None
    if english(call[1]) != "choix":
        if near(call[1], ["choix"]):
            message = f"unknown function {quote(call[1])}"
            raise NotationError(message, call.span(1), did_you_mean(["choix"]))
        return None
    parser = Parser(text)
    node = parser.expression()
    return node if parser.next.kind == "end" and node.kind == "call" else None


def _texts(path: ValuePath, written: Value) -> list[tuple[ValuePath, str]]:
    if isinstance(written, str):
        return [(path, written)]
    return [((*path, index), text) for index, text in enumerate(written)]


def _room_id(name: str) -> str:
    return name if ":" in name else f"{name}:0"


def _cast(written: Value) -> Value:
    cast = {**written, "world": plain(written.get("world", BASE_WORLD))}
    with suppress(KeyError):
        cast["room"] = _room_id(cast["room"])
    return cast
