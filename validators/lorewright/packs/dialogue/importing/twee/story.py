"""What a story's files say about it: its title, format and start, and the role of each passage."""

import os
import re
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path

from lorewright.api import Fault, Place, Related, Value, quote
from lorewright.packs.dialogue.importing.twee.passages import File, Passage, json_object
from lorewright.packs.dialogue.line_ids import MADE_UP

HARLOWE, SUGARCUBE, CHAPBOOK, SNOWMAN = "Harlowe", "SugarCube", "Chapbook", "Snowman"

_SUGARCUBE_UNLINKED = frozenset(
    {"PassageDone", "PassageFooter", "PassageHeader", "PassageReady", "StoryAuthor", "StoryBanner"}
    | {"StoryCaption", "StoryDisplayTitle", "StoryMenu", "StoryShare", "StorySubtitle"}
)
_UNLINKED_TAGS = frozenset({"header", "footer", "debug-header", "debug-footer", "debug-startup"})
_DATA_NAMES = frozenset({"StoryData", "StoryTitle", "StorySettings", "StoryIncludes"})
_CREDITS = frozenset({"StoryAuthor", "StorySubtitle"})
_DATA_TAGS = frozenset(
    {"stylesheet", "twee2", "annotation", "Twine.private"}
    | {"Twine.image", "Twine.audio", "Twine.video", "Twine.vtt"}
)
_START = re.compile(r'"start"\s*+:\s*+"((?:\\.|[^"\\])++)')
_SIGNS = {
    SUGARCUBE: re.compile(r"<<(?:/?[A-Za-z][\w-]*+[\s>]|[=-])|\]\[\$\w|\[img\[|\|previous\(\)"),
    HARLOWE: re.compile(r"\([a-z][\w-]*+:(?:\s*+[\"'$_(?)]|[^()\n]*+\)\[)|\|\w++[>)]\[|\]<\w++\|"),
    SNOWMAN: re.compile(r"<%"),
    CHAPBOOK: re.compile(
        r"\A[\w.]++[^:\n]*+:.*+\n(?:.++\n)*?-- *+$"
        r"|^\[(?:if|unless|after) |\{(?:embed passage|link to|\w+ link)",
        re.MULTILINE,
    ),
}


class Role(Enum):
    SCENE = auto()
    # Gives variables their first values.
    INIT = auto()
    # Run by the story format itself: a header, a sidebar, a widget.
    UNLINKED = auto()
    SCRIPT = auto()
    DATA = auto()


class Story:
    def __init__(self, files: Sequence[File], faults: list[Fault]) -> None:
        self.files = files
        self.passages = [passage for file in files for passage in file.passages]
        self.by_name: dict[str, Passage] = {}
        for passage in self.passages:
            if passage.name in self.by_name:
                faults.append(_duplicate(passage, self.by_name[passage.name]))
            if passage.name:
                self.by_name[passage.name] = passage
        self.data = self._data(faults)
        titled = self.by_name.get("StoryTitle")
        self.title = " ".join(titled.body.split()) if titled else ""
        self.place = (self.by_name.get("StoryData") or titled or self.passages[0]).place
        self.declared_format = self._setting("format")
        self.format = _known(self.declared_format) or self._format_by_signs()
        self.roles = {passage: self._role(passage) for passage in self.passages}
        self.start = self._setting("start") or ("Start" if "Start" in self.by_name else "")
        self.told = [p for p in self.passages if self.roles[p] not in (Role.SCRIPT, Role.DATA)]
        self.taken = set(self.by_name)
        self._numbers: dict[str, int] = {}
        self.ids = {passage: self._id(passage) for passage in self.told}

    def id_of(self, name: str) -> str | None:
        """What a link to this name leads to. None for a script or data, which has no step."""
        return self.ids.get(self.by_name[name]) if name in self.by_name else name

    def fresh_id(self, stem: str) -> str:
        name = stem
        while name in self.taken:
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem} ({self._numbers[stem]})"
        self.taken.add(name)
        return name

    def slug(self) -> str:
        paths = [file.source.path.absolute() for file in self.files]
        named = paths[0].stem if len(paths) == 1 else Path(os.path.commonpath(paths)).resolve().name
        slugs = (re.findall(r"[^\W_]+", text.lower()) for text in (self.title, named))
        return "-".join(next(filter(None, slugs), ["story"]))

    def start_place(self) -> Place:
        data = self.by_name.get("StoryData")
        found = _START.search(data.body) if data else None
        return data.at(*found.span(1)) if data and found else self.place

    def _id(self, passage: Passage) -> str:
        name = passage.name
        if self.by_name.get(name) is passage and not name.startswith(MADE_UP):
            return name
        return self.fresh_id(f"passage{name}" if name[:1] in ("", MADE_UP) else name)

    def _setting(self, name: str) -> str:
        value = self.data.get(name)
        return value.strip() if isinstance(value, str) else ""

    def _data(self, faults: list[Fault]) -> dict[str, Value]:
        passage = self.by_name.get("StoryData")
        if not passage or not passage.body:
            return {}
        try:
            return json_object(passage.body)
        except ValueError as error:
            message = f"the JSON of `StoryData` cannot be read: {error}"
            hint = "mend it: until then, the format and the start that it gives are not used"
            faults.append(Fault(passage.place, message, hint, rule="story-syntax", mild=True))
            return {"unread": passage.tidy_body()}

    def _format_by_signs(self) -> str:
        """Empty for a format of which only the plain links are known."""
        if self.declared_format:
            return ""
        scenes = [p for p in self.passages if not {"script", *_DATA_TAGS}.intersection(p.tags)]
        counts = {
            name: sum(len(sign.findall(passage.body)) for passage in scenes)
            for name, sign in _SIGNS.items()
        }
        special = (_SUGARCUBE_UNLINKED - _CREDITS) | {"StoryInit", "StoryInterface"}
        counts[SUGARCUBE] += len(special.intersection(self.by_name))
        counts[HARLOWE] += any("startup" in passage.tags for passage in scenes)
        likeliest = max(counts, key=counts.__getitem__)
        return likeliest if counts[likeliest] else ""

    def _role(self, passage: Passage) -> Role:
        name, tags = passage.name, set(passage.tags)
        if "script" in tags:
            return Role.SCRIPT
        if name in _DATA_NAMES or tags & _DATA_TAGS:
            return Role.DATA
        if self.format == SUGARCUBE:
            if name == "StoryInterface":
                return Role.SCRIPT
            if name == "StoryInit" or "init" in tags:
                return Role.INIT
            return Role.UNLINKED if name in _SUGARCUBE_UNLINKED or "widget" in tags else Role.SCENE
        if self.format == HARLOWE and "startup" in tags:
            return Role.INIT
        return Role.UNLINKED if name in _CREDITS or tags & _UNLINKED_TAGS else Role.SCENE


def _known(format: str) -> str | None:
    folded = format.casefold()
    # The formats of Twine 1 have macros in SugarCube's form.
    if folded in ("sugarcane", "jonah", "responsive"):
        return SUGARCUBE
    return next((name for name in _SIGNS if folded.startswith(name.casefold())), None)


def _duplicate(passage: Passage, earlier: Passage) -> Fault:
    message = f"the passage {quote(passage.name)} is defined twice"
    hint = "rename one of them: links lead to the last"
    related = [Related(earlier.place, "also defined here")]
    return Fault(passage.place, message, hint, related, rule="duplicate-id", mild=True)
