"""One level of the game's text notation, as a level file holds it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from lorewright.api import Fault, Place, Value, ValuePath, quote
from lorewright.packs.dungeon.expanding import CONDITIONS, Problem, Reading
from lorewright.packs.dungeon.french import translated
from lorewright.packs.dungeon.level_text import Block, Section, Text, key_hint
from lorewright.packs.dungeon.notation.sentences import PREFIX
from lorewright.packs.dungeon.notation.syntax import NAME, in_english
from lorewright.packs.dungeon.notation.words import folded, plain
from lorewright_engine.dungeon.conditions import OF_DISTANCE
from lorewright_engine.dungeon.loading import TYPES
from lorewright_engine.dungeon.model import BASE_WORLD

_UNDECLARED = "not defined in the source"
_NOTHING = re.compile(r"(aucune?|none|neant|rien|[-/\u2013\u2014\u2205]|\{\})?\.?")
_DEFINITION = re.compile(rf"({NAME})\s*(?::=|[=:])\s*(?=\S)")
_UNFINISHED = re.compile(r"(?:[,:=<>+(]|\b(?:et|ou|si|and|or|if))$")
_AND_A_DISTANCE = re.compile(r"(?:[,;]|\b(?:et|and)\b)\s*(?=dist\s*\()")
_QUALIFIER = re.compile(r"\b(?:ou|si|sauf|dans|or|if|unless|in)\b")
_LINK = re.compile(r"(?:et|ou|si|sauf|mais|and|or|if|unless|except|but)\b")


class Draft:
    """If the level is malformed, its block has the faults."""

    def __init__(self, block: Block) -> None:
        self.level: Value = {"id": "draft"}
        self.reasons: list[str] = []
        self.undeclared: list[str] = []
        self.notes: list[str] = []
        # The French of each line that is now an English sentence.
        self.wording: dict[str, str] = {}
        self._block = block
        self._texts: dict[ValuePath, Text] = {(): block.sections[0].head}
        self._seen: set[tuple[str, str]] = set()
        if block.faults:
            return
        for section in sorted(block.sections, key=lambda each: each.key != "variables"):
            self._add(section)
        if block.faults:
            return
        reading = Reading(self.level, is_lenient=True)
        block.faults += map(self._fault, reading.problems)
        if not block.faults:
            self._put_in_english(reading)
            # Tidying can make an odd character into notation, as it makes `½` a fraction.
            spoilt = (each for each in Reading(self.level).problems if each.rule == "bad-notation")
            block.faults += (self._fault(each._replace(span=None)) for each in spoilt)

    def _add(self, section: Section) -> None:
        key, head = section.key, section.head
        if key == "unknown":
            self._block.report(head.span(), f"unknown key {quote(head.words)}", key_hint(section))
        elif key in TYPES:
            for world in section.worlds:
                self._add_list(section, world)
        elif key == "variables":
            self._add_variables(section)
        elif key in CONDITIONS:
            self._add_conditions(section)
        elif key in ("cost", "unlock"):
            said = plain(f"{head.words}: {section.words}")
            self.level["unlock"] = "; ".join(filter(None, [self.level.get("unlock"), said]))
        elif key == "notes":
            self.notes.append(plain(f"{head.words}: {section.words}"))
        elif key == "mirror":
            self._home(section.worlds[0], head)
            self.notes += [plain(line.words) for line in section.lines]
        elif self._is_first(section, BASE_WORLD):
            self.notes += [plain(line.words) for line in section.lines[1:]]

    def _is_first(self, section: Section, world: str) -> bool:
        if (section.key, world) in self._seen:
            message = f"this level has {quote(section.head.words)} twice"
            self._block.report(section.head.span(), message, "start each level with `Level:`")
            return False
        self._seen.add((section.key, world))
        return True

    def _home(self, world: str, head: Text) -> tuple[ValuePath, Value]:
        if world == BASE_WORLD:
            return (), self.level
        mirrors = self.level.setdefault("mirrors", [])
        if world not in (names := [each["name"] for each in mirrors]):
            self._texts["mirrors", len(mirrors)] = head
            mirrors.append({"name": world})
            names.append(world)
        return ("mirrors", names.index(world)), mirrors[names.index(world)]

    def _add_list(self, section: Section, world: str) -> None:
        path, home = self._home(world, section.head)
        if self._is_first(section, world) and not _NOTHING.fullmatch(folded(section.words)):
            self._texts[*path, section.key] = section.head
            home[section.key] = []
            for index, text in enumerate(_whole_lines(section.lines)):
                self._texts[*path, section.key, index] = text
                home[section.key].append(text.words)

    def _add_variables(self, section: Section) -> None:
        if _NOTHING.fullmatch(folded(section.words)):
            return
        variables = self.level.setdefault("variables", {})
        for text in (each for line in _whole_lines(section.lines) for each in _definitions(line)):
            # A variable that counts events is described in words, after its letter.
            named = _DEFINITION.match(text.words) or re.match(r"([^\W\d])\s+(?=\S)", text.words)
            if not named:
                self._block.report(text.span(), "expected a variable, as in `x = choix(1, N)`")
            elif (name := plain(named[1])) in variables:
                self._block.report(text.span(named.span(1)), f"{quote(name)} is defined twice")
            else:
                self._texts["variables", name] = body = text.cut(named.end())
                variables[name] = body.words

    def _add_conditions(self, section: Section) -> None:
        prefix = f"({', '.join(section.worlds)}) " if section.worlds else ""
        # Words in brackets after the key may qualify each line, so they stay with it.
        aside = f" ({section.aside})" if section.aside else ""
        texts = _sentences(section.lines)
        # A bonus of two parts is one bonus.
        for text in (
            p for t in texts for p in (_distances(t) if section.key == "constraints" else [t])
        ):
            if _NOTHING.fullmatch(folded(text.words)):
                continue
            before = "" if PREFIX.match(text.words) else prefix
            offsets = text.offsets[:1] * len(before) + text.offsets
            words = before + text.words + aside
            if english := translated(words, self.level.get("variables", {})):
                self.wording[english], words = plain(words), english
            lines = self.level.setdefault(section.key, [])
            self._texts[section.key, len(lines)] = Text(words, offsets)
            lines.append(words)

    def _fault(self, problem: Problem) -> Fault:
        path = problem.path
        while path not in self._texts:
            path = path[:-1]
        span = self._texts[path].span(problem.span if path == problem.path else None)
        place = Place(self._block.source, span=span)
        return Fault(place, problem.message, problem.hint, rule=problem.rule)

    def _put_in_english(self, reading: Reading) -> None:
        level = self.level
        for home in (level, *level.get("mirrors", ())):
            for section in (each for each in TYPES if each in home):
                home[section] = ", ".join(filter(None, map(in_english, home[section])))
        variables = {
            name: in_english(text) if reading.scope.variables[name] else plain(text)
            for name, text in level.pop("variables", {}).items()
        }
        self.undeclared = list(reading.scope.undeclared)
        if variables or self.undeclared:
            level["variables"] = variables | dict.fromkeys(self.undeclared, _UNDECLARED)
        for section in (each for each in CONDITIONS if each in level):
            level[section] = [_condition_text(each) for each in reading.record[section]]
        self.reasons = reading.record["unavailable"]


def _condition_text(condition: Value) -> str:
    text = condition["text"]
    if condition["kind"] != OF_DISTANCE[0]:
        return unicodedata.normalize("NFC", " ".join(text.split()))
    prefix = PREFIX.match(text)
    named = f"({', '.join(condition['worlds'])}) " if prefix else ""
    return named + in_english(text[prefix.end() if prefix else 0 :])


def _depth(words: str) -> int:
    return sum(map(words.count, "({[")) - sum(map(words.count, ")}]"))


def _whole_lines(lines: Sequence[Text]) -> list[Text]:
    """A line that stops in the middle of a list is joined to the next."""
    found: list[Text] = []
    for line in lines:
        above = found[-1].words if found else ""
        if above and (_depth(above) > 0 or above[-1] in ",*=" or line.words[0] in ",("):
            found[-1] = found[-1].joined(line)
        else:
            found.append(line)
    return found


def _definitions(line: Text) -> Iterator[Text]:
    start = 0
    for comma in re.finditer(r"(?:[,;]|\bet\b)\s*", line.words):
        is_outside = _depth(line.words[start : comma.start()]) == 0
        if is_outside and comma.start() > start and _DEFINITION.match(line.words, comma.end()):
            yield line.cut(start, comma.start())
            start = comma.end()
    yield line.cut(start)


def _distances(line: Text) -> list[Text]:
    """Several distances on one line, all of which must hold."""
    joints = [
        each
        for each in _AND_A_DISTANCE.finditer(line.words)
        if not _depth(line.words[: each.start()])
    ]
    if not line.words.startswith("dist") or _QUALIFIER.search(line.words):
        return [line]
    starts, ends = [0, *(each.end() for each in joints)], [each.start() for each in joints]
    return [*map(line.cut, starts, ends), line.cut(starts[-1])]


def _sentences(lines: Sequence[Text]) -> list[Text]:
    found: list[Text] = []
    for line in lines:
        if found and _continues(found[-1], line):
            found[-1] = found[-1].joined(line)
        else:
            found.append(line)
    return found


def _continues(above: Text, line: Text) -> bool:
    if line.is_bulleted or above.words.endswith("."):
        return False
    is_unfinished = _UNFINISHED.search(above.words, max(0, len(above.words) - len("and")))
    if is_unfinished or _depth(above.words) > 0 or _LINK.match(line.words):
        return True
    if re.match(r"(?i)dist\s*\(", line.words) or PREFIX.match(line.words):
        return False
    return not line.words[0].isupper() or (above.is_bulleted and line.is_indented)
