"""Splits a file of the game's text notation into levels and contracts, keeping every place."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewright.api import Fault, Lines, Place, Source, did_you_mean, near, quote
from lorewright.packs.dungeon.notation.sentences import PREFIX, world_names
from lorewright.packs.dungeon.notation.syntax import Span
from lorewright.packs.dungeon.notation.words import WORLD, folded, plain
from lorewright_engine.dungeon.loading import TYPES
from lorewright_engine.dungeon.model import BASE_WORLD

_SPELLINGS = {
    "id": "id identifiant",
    "title": "level niveau title titre",
    "contract": "contract contrat",
    "cost": "cost cout prix",
    "difficulty": "difficulty difficulte",
    "unlock": "unlock requires prerequis deblocage",
    "mirror": "mirror miroir",
    "rooms": "rooms room salles salle",
    "heroes": "heroes hero heros",
    "spells": "spells spell sortileges sortilege sorts sort",
    "variables": "variables variable",
    "constraints": "constraints constraint contraintes contrainte",
    "bonuses": "bonuses bonus",
    "variants": "variants variant variantes variante",
    "notes": "note notes remarque remarques indice hint description solution",
}
_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split()}
# Too many ordinary words are one slip from a short key.
_LONG_KEYS = [word for word in _KEYS if len(word) > 5]
_HEADERS = ("id", "title", "contract", "difficulty")
_PROSE = ("constraints", "bonuses", "variants", "notes", "unlock")
_BLANK = r"[\s\u200b\u2060\ufeff]"
_INK = re.compile(r"[^\s\u200b\u2060\ufeff](?:.*[^\s\u200b\u2060\ufeff])?")
_BULLET = re.compile(rf"{_BLANK}*(?:[-*\u2013\u2014\u2022]{_BLANK}*(?![\d>])|[-\u2022]{_BLANK}+)")
_NUMBER = r"(?:n[°o] ?)?(\d{1,6}(?:[.-]\d{1,6})*(?: ?(?:bis|ter|[a-z]))?)"
_KEY = re.compile(
    rf"(?:monde )?([a-z]+)(?: ?\(s\))?(?: (?:supplementaire|additionnelle)s?(?: ?\(s\))?)?"
    rf"(?: ?{_NUMBER}| \(?(m'+)\)?)?(?: \(([^()]*)\))?"
)
_COLON = re.compile("[:\uff1a]")
# A numbered heading may do without a colon.
_HEADING = re.compile(
    r"((?:niveau|level|contrat|contract)\s*\d+(?:\.\d+)*)\s*(?:$|[-.\u2013\u2014](?!\S)|(?=\())",
    re.IGNORECASE,
)
# In characters, and some twenty times a long level. Notes count only by their key.
LONGEST_LEVEL = 10_000
_RULE = re.compile(r"[-=_*\u2014]{3,}")


class Text(NamedTuple):
    """Words from one or more lines, with the offset in the file of each character."""

    words: str
    offsets: tuple[int, ...]
    is_bulleted: bool = False
    is_indented: bool = False

    def cut(self, start: int, end: int | None = None) -> "Text":
        """Without blanks at its ends."""
        kept = _INK.search(self.words, start, len(self.words) if end is None else end)
        part = slice(*kept.span()) if kept else slice(0)
        return self._replace(words=self.words[part], offsets=self.offsets[part])

    def joined(self, other: "Text") -> "Text":
        offsets = (*self.offsets, self.offsets[-1] + 1, *other.offsets)
        return self._replace(words=f"{self.words} {other.words}", offsets=offsets)

    def span(self, within: Span | None = None) -> Span:
        start, end = within or (0, len(self.words))
        last = len(self.offsets) - 1
        return self.offsets[min(start, last)], self.offsets[min(max(end - 1, 0), last)] + 1


@dataclass
class Section:
    key: str
    head: Text
    worlds: list[str]
    # The 4 of `Niveau 4`, or the name of a mirror.
    label: str = ""
    # What follows the key in brackets.
    aside: str = ""
    lines: list[Text] = field(default_factory=list)
    follows_gap: bool = False

    @property
    def words(self) -> str:
        return plain(" ".join(line.words for line in self.lines))


@dataclass
class Block:
    """A level, or the heading of a contract."""

    source: Source
    sections: list[Section] = field(default_factory=list)
    # The heading that a level comes under.
    contract: "Block | None" = None
    faults: list[Fault] = field(default_factory=list)
    length: int = 0

    def first(self, key: str) -> Section | None:
        return next((each for each in self.sections if each.key == key), None)

    def report(
        self, span: Span, message: str, hint: str | None = None, rule: str = "bad-notation"
    ) -> None:
        self.faults.append(Fault(Place(self.source, span=span), message, hint, rule=rule))

    def add(self, section: Section) -> None:
        """Reading a level takes more than linear time, so its length is limited."""
        lines = [] if section.key == "notes" else section.lines
        self.length += sum(len(text.words) + 1 for text in (section.head, *lines))
        if self.length <= LONGEST_LEVEL:
            self.sections.append(section)
        elif not self.faults:
            message = f"this level has more than {LONGEST_LEVEL:,} characters"
            self.report(section.head.span(), message, "put long prose under `Notes:`", "limit")
            # By its key, the start of the next level is still known.
            self.sections.append(section)


class Splitter:
    def __init__(self, source: Source) -> None:
        self.levels: list[Block] = []
        self.contracts: list[Block] = []
        # Lines that come before any key.
        self.skipped: list[Text] = []
        self._source, self._world = source, BASE_WORLD
        self._level: Block | None = None
        self._heading: Block | None = None
        sections = self._sections()
        for section, following in zip(sections, [*sections[1:], None], strict=False):
            self._place(section, following)

    def _sections(self) -> list[Section]:
        lines = Lines(self._source.text)
        found: list[Section] = []
        follows_gap = False
        for number, start in enumerate(lines.starts, 1):
            raw = lines.line(number)
            line = Text(raw, tuple(range(start, start + len(raw))), False, raw[:1].isspace()).cut(0)
            if not line.words or _RULE.fullmatch(line.words):
                follows_gap = True
            elif not line.words.startswith("#"):
                if bullet := _BULLET.match(line.words):
                    line = line.cut(bullet.end())._replace(is_bulleted=True)
                if section := _keyed(line, found[-1].key if found else None):
                    section.follows_gap = follows_gap
                    found.append(section)
                elif line.words:
                    (found[-1].lines if found else self.skipped).append(line)
                follows_gap = False
        return found

    def _place(self, section: Section, following: Section | None) -> None:
        if self._is_heading(section, following):
            self._level, self._heading = None, Block(self._source, [section])
            self.contracts.append(self._heading)
            return
        if self._level is None and section.key in ("cost", "notes", "unlock"):
            if self._heading:
                self._heading.sections.append(section)
            else:
                self.skipped.append(section.head)
            return
        if self._level is None or _opens_another(self._level, section, following):
            self._level, self._world = Block(self._source, contract=self._heading), BASE_WORLD
            self.levels.append(self._level)
        if section.key == "mirror" and not self._level.faults:
            named = {name for each in self._level.sections for name in each.worlds} - {BASE_WORLD}
            self._world = next(iter(section.worlds), BASE_WORLD + "'" * (len(named) + 1))
        if section.key in (*TYPES, "mirror") and not section.worlds:
            section.worlds = [self._world]
        self._level.add(section)

    def _is_heading(self, section: Section, following: Section | None) -> bool:
        """Rather than the line on which one level names its contract."""
        if section.key != "contract":
            return False
        if self._level is None or (section.label and self._level.first("rooms")):
            return True
        leads_on = following is not None and following.key in ("id", "title", "cost", "contract")
        return leads_on and section.follows_gap and self._level.first("rooms") is not None


def _opens_another(level: Block, section: Section, following: Section | None) -> bool:
    if section.key not in ("id", "title"):
        return False
    if level.first(section.key):
        return True
    # A header may also come at the end of its own level.
    leads_on = following is not None and (section.follows_gap or not following.follows_gap)
    return level.first("rooms") is not None and leads_on


def _keyed(line: Text, above: str | None) -> Section | None:
    """None for a line that continues the section above."""
    prefix = PREFIX.match(line.words)
    worlds = world_names(prefix[0]) if prefix else []
    rest = line.cut(prefix.end()) if prefix else line
    if prefix and not rest.words and worlds != [BASE_WORLD] and above not in _PROSE[:3]:
        return Section("mirror", line, worlds)
    if heading := _HEADING.match(rest.words):
        head, body = rest.cut(0, heading.end(1)), rest.cut(heading.end())
    elif colon := _COLON.search(rest.words):
        head, body = rest.cut(0, colon.start()), rest.cut(colon.end())
    else:
        return None
    if heading and body.words.startswith("(") and (late := re.search(r"\)\s*:", rest.words)):
        head, body = rest.cut(0, late.start() + 1), rest.cut(late.end())
    parts = _KEY.fullmatch(name := folded(head.words))
    if name.split(" ")[0] in ("mirror", "miroir") or re.fullmatch(r"monde( miroir)? m'+", name):
        named = world_names(" ".join(re.findall(rf"\b{WORLD}", head.words[1:])))
        return Section("mirror", head, named or worlds, lines=[body] * bool(body.words))
    if not parts:
        return None
    key = _KEYS.get(parts[1])
    if key is None and not near(parts[1], _LONG_KEYS) and above not in (*TYPES, "mirror"):
        return None
    if key is None and (above == "variables" or len(parts[1]) == 1):
        return None
    if line.is_bulleted and above in _PROSE and key not in (*TYPES, *_PROSE, *_HEADERS):
        return None
    aside = parts[4] or ""
    if named := world_names((parts[3] or "").upper()):
        worlds = named
    return Section(key or "unknown", head, worlds, parts[2] or "", aside, [body] * bool(body.words))


def key_hint(section: Section) -> str:
    word = folded(section.head.words).split(" ")[0]
    meant = [each.capitalize() for each in near(word, _KEYS)[:1]]
    return did_you_mean(meant) or f"start the line with {quote('#')} if it is a comment"
