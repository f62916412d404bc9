"""`import zorg`: levels in the game's own text notation, in French or in English."""

import re
from collections.abc import Container
from pathlib import Path, PurePosixPath

from lorewright.api import (
    Fault,
    FileTree,
    Imported,
    Lines,
    Place,
    ProjectError,
    RefusalError,
    Source,
    Value,
    is_device_name,
    plural,
    quote,
    read_source,
    to_yaml,
)
from lorewright.packs.dungeon.drafting import Draft
from lorewright.packs.dungeon.level_text import Block, Section, Splitter
from lorewright.packs.dungeon.notation.words import folded, plain

_EXTENSIONS = ("", ".txt", ".text", ".md", ".zorg", ".level", ".lvl")
_LONGEST_ID = 60
_FIELDS = """id title contract difficulty unlock variables rooms heroes spells constraints bonuses
    variants mirrors extra"""
_COST = re.compile(
    r"\(?\s*+(?:(?:co[uû]t|cost|prix)\s*+:?\s*+)?([0-9]{1,6})\s*+(?:points?|pts?)?\s*+\)?\.?", re.I
)


def convert(source: Path) -> Imported:
    importing = _Importing()
    for file in _sources(source):
        importing.read(file)
    return importing.result(source)


def _sources(source: Path) -> list[Source]:
    if not source.is_dir():
        return [read_source(source, source.name, "zorg")]
    names = [
        name
        for name in FileTree(source).glob("**/*")
        if PurePosixPath(name).suffix.lower() in _EXTENSIONS
        and (source / name).resolve().is_relative_to(source.resolve())
    ]
    if not names:
        raise RefusalError(f"{source} has no text file, such as a .txt or a .md")
    # `level-2` comes before `level-10`.
    names.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name))
    return [read_source(source / name, name, "zorg") for name in names]


class _Importing:
    def __init__(self) -> None:
        self._drafts: list[tuple[Block, Draft, str]] = []
        self._contracts: dict[str, Value] = {}
        self._headings: dict[int, str] = {}
        self._faults: list[Fault] = []
        self._notes: list[str] = []
        self._left_out = 0

    def read(self, file: Source) -> None:
        if not file.readable:
            self._faults += file.faults
            return
        found, lines = Splitter(file), Lines(file.text)
        if not found.levels and not found.contracts:
            self._notes.append(f"{file.name} holds no level.")
        elif found.skipped:
            count = plural(len(found.skipped), "line")
            self._notes.append(f"{file.name}: skipped {count} before the first level.")
        self._headings = {id(each): self._heading(each) for each in found.contracts}
        for block in found.levels:
            draft = Draft(block)
            if block.faults:
                self._faults += block.faults
                self._left_out += 1
                continue
            if own := block.first("contract"):
                draft.level["contract"] = self._contract(own)
            elif block.contract:
                draft.level["contract"] = self._headings[id(block.contract)]
            line, _ = lines.position(block.sections[0].head.offsets[0])
            self._drafts.append((block, draft, f"{file.name}:{line}"))

    def _heading(self, block: Block) -> str:
        name = self._contract(block.sections[0])
        for section in block.sections[1:]:
            if section.key == "cost" and (cost := _COST.fullmatch(section.words)):
                self._contracts[name]["cost"] = int(cost[1])
            else:
                self._remark(name, plain(f"{section.head.words}: {section.words}"))
        return name

    def _contract(self, section: Section) -> str:
        """Its id. One that has been met before, by number or by title, is the same one."""
        label, title, aside = section.label, _first_line(section), section.aside
        if not label and (numbered := re.match(r"([0-9]{1,6})(?:$| ?[-:.\u2013\u2014] )", title)):
            label, title = numbered[1], title[numbered.end() :]
        if (ending := re.search(r"\([^()]*\)$", title)) and _COST.fullmatch(ending[0]):
            title, aside = title[: ending.start()].strip(), ending[0]
        known = (name for name, each in self._contracts.items() if each["title"] == title)
        name = _slug(f"contract {label}") if label else next(known, _slug(title) or "contract")
        contract = self._contracts.setdefault(name, {"id": name, "title": name})
        if title and contract["title"] == name:
            contract["title"] = title
        if cost := _COST.fullmatch(aside):
            contract["cost"] = int(cost[1])
        for words in [aside] * (not cost) + [line.words for line in section.lines[1:]]:
            self._remark(name, plain(words))
        return name

    def _remark(self, contract: str, words: str) -> None:
        if words:
            extra = self._contracts[contract].setdefault("extra", {"notes": []})
            extra["notes"].append(words)

    def result(self, source: Path) -> Imported:
        if not self._drafts:
            if self._faults:
                raise ProjectError(self._faults)
            if source.is_dir():
                raise RefusalError(f"nothing was written: {source} holds no level")
            place = Place(_sources(source)[0], span=(0, 0))
            hint = "a level has lines such as `Rooms: A, Z` and `Heroes: Warrior(1)`"
            raise ProjectError([Fault(place, "this holds no level", hint, rule="bad-notation")])
        files = {
            f"contracts/{name}.yaml": to_yaml(contract)
            for name, contract in self._contracts.items()
        }
        taken: set[str] = set()
        # An id that was given is never lost to one that is made up.
        given = {_slug(_first_line(block.first("id"))) for block, _, _ in self._drafts}
        for block, draft, where in self._drafts:
            level = self._finished(block, draft, where, taken, given)
            stem = _slug(level["id"])
            files[f"levels/{stem}{'_' * is_device_name(stem)}.yaml"] = to_yaml(level, block_depth=2)
        if self._left_out:
            self._notes.insert(0, f"Left out as malformed: {plural(self._left_out, 'level')}.")
        return Imported(files, self._notes, warnings=self._faults)

    def _finished(
        self, block: Block, draft: Draft, where: str, taken: set[str], given: set[str]
    ) -> Value:
        level, heading = draft.level, block.first("title")
        own, label = _first_line(block.first("id")), heading.label if heading else ""
        if title := _first_line(heading):
            level["title"] = title
        stem = _slug(own) or _slug(f"{label} {title}" if title else f"level {label}" * bool(label))
        stem = stem or _slug(PurePosixPath(block.source.name).stem) or "level"
        name = _free(stem, taken if _slug(own) else taken | given)
        taken.add(name)
        level["id"] = own if name == _slug(own) else name
        if name != stem:
            self._notes.append(f"{where}: {quote(stem)} is taken, so this level is {quote(name)}.")
        if difficulty := _first_line(block.first("difficulty")):
            is_number = re.fullmatch(r"[0-9]{1,6}", difficulty)
            level["difficulty"] = int(difficulty) if is_number else difficulty
        notes = [heading.aside, *draft.notes] if heading and heading.aside else draft.notes
        extra = {"source": where, "notes": notes, "wording": draft.wording}
        level["extra"] = {name: each for name, each in extra.items() if each}
        for variable in draft.undeclared:
            self._notes.append(f"{where}: {quote(variable)} is never defined, so it is symbolic.")
        if draft.reasons:
            reasons = "; ".join(draft.reasons).removesuffix(".")
            self._notes.append(f"{quote(level['id'])} is unavailable: {reasons}.")
        return {name: level[name] for name in _FIELDS.split() if name in level}


def _first_line(section: Section | None) -> str:
    return plain(section.lines[0].words) if section and section.lines else ""


def _slug(text: str) -> str:
    letters = folded(text).replace("\u0153", "oe").replace("\u00e6", "ae")
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:_LONGEST_ID].rstrip("-")


def _free(stem: str, taken: Container[str]) -> str:
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem[: _LONGEST_ID - 6].rstrip('-')}-{number}"
    return name
