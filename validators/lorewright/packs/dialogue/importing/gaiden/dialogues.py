"""Converts dialogues. A fault in their content is carried over, for `validate` to report."""

from collections.abc import Callable
from typing import NamedTuple

from lorewright.api import Source, Value, ValuePath, listing, plural
from lorewright.packs.dialogue.importing.gaiden.fields import (
    Fields,
    Log,
    Object,
    each,
    objects,
    present,
)
from lorewright.packs.dialogue.importing.gaiden.spelling import Spelling, Spellings
from lorewright.packs.dialogue.kinds import STAND_INS


class _Reads(NamedTuple):
    """The fields that one kind of trigger, condition or effect reads."""

    # What its `Id` names.
    id: str | None
    number: bool = False
    # The number is a count, in which 0 stands for 1.
    counts: bool = False
    role: bool = False


_TRIGGERS = {
    "ThemeStart": _Reads("theme"),
    "StageCleared": _Reads("stage"),
    "GearWorn": _Reads("theme", number=True),
    "CanBrew": _Reads("theme"),
    "Talk": _Reads("partner"),
}
# Conditions and effects share a table, so that one in the other's list is named as such.
_TYPES = {
    "FlagSet": _Reads("flag"),
    "FlagNotSet": _Reads("flag"),
    "HasItem": _Reads("item", number=True, counts=True),
    "GoldAtLeast": _Reads(None, number=True),
    "PartyHas": _Reads("class"),
    "RosterHas": _Reads("class"),
    "RosterLacks": _Reads("class"),
    "NpcJoined": _Reads("npc"),
    "SetFlag": _Reads("flag"),
    "ClearFlag": _Reads("flag"),
    "GrantGold": _Reads(None, number=True),
    "GrantItem": _Reads("item", number=True, counts=True),
    "JoinNpc": _Reads("npc"),
    "RecruitHero": _Reads("class"),
    "JoinHero": _Reads("class", role=True),
}
_UNKNOWN = _Reads("unknown", number=True, counts=True, role=True)
_KINDS = {name.lower(): name for name in (*_TRIGGERS, *_TYPES)}
_NPC = "npc:"


class Dialogues:
    def __init__(self, log: Log, spellings: Spellings) -> None:
        self.records: list[Fields | None] = []
        # Whether some speaker may be any hero at all.
        self.casts_any_hero = False
        self._log = log
        self._spellings = spellings
        self._stand_ins = Spelling(STAND_INS, spellings.respelt)
        self._party = Spelling(["party"], spellings.respelt)
        self._nodes = self._speakers = Spelling(())
        self._untriggered: list[Value] = []
        self._textless = 0
        self._unread: dict[str, None] = {}

    def add(self, source: Source, path: ValuePath, data: Value) -> None:
        """`data` is a list of dialogues, or one."""
        if isinstance(data, dict):
            self.records.append(self._dialogue(Object(self._log, source, path, data)))
        else:
            found = objects(self._log, source, path, data, "a dialogue")
            self.records += each(self._dialogue, found)

    def notes(self) -> list[str]:
        notes = []
        if self._untriggered:
            notes.append(
                "With no `Trigger`, these play once, when the game starts them by id: "
                f"{listing(self._untriggered)}."
            )
        if self._textless:
            notes.append(
                "A node with no `Text`, which the game would refuse, became a step that shows"
                f" nothing ({plural(self._textless, 'place')})."
            )
        if self._unread:
            notes.append(f"Not read by their kind, so in `extra`: {listing(self._unread)}.")
        return notes

    def _dialogue(self, written: Object) -> Fields:
        extra: Fields = {}
        speakers = written.parts("Speakers", "a speaker")
        nodes = written.parts("Nodes", "a node")
        self._speakers, self._nodes = self._local_ids(speakers), self._local_ids(nodes)
        name, trigger = written.take("Id", str), written.part("Trigger")
        if not trigger:
            self._untriggered.append(name)
        dialogue = present(
            id=name,
            title=written.word("Title"),
            trigger=trigger and self._trigger(trigger, extra),
            conditions=self._terms(written, "Conditions", extra),
            once=written.take("Once", bool) or trigger is None or None,
            backdrop=self._spellings["theme"](written.word("Backdrop")),
            speakers=each(lambda part: self._speaker(part, extra), speakers),
            start=self._nodes(written.word("Start")),
        )
        self.casts_any_hero |= _casts_any_hero(dialogue)
        dialogue["nodes"] = each(self._node, nodes)
        return dialogue | present(extra=written.strays("a dialogue") | extra)

    def _local_ids(self, parts: list[Object | None]) -> Spelling:
        return Spelling((part.look("Id") for part in parts if part), self._spellings.respelt)

    def _speaker(self, written: Object, extra: Fields) -> Fields:
        name, hero = written.take("Id", str), written.word("Class")
        is_stand_in = hero is not None and hero.startswith("$")
        speaker = {
            "id": name and self._speakers.first(name),
            "class": (self._stand_ins if is_stand_in else self._spellings["class"])(hero),
            "name": written.word("Name"),
            "portrait": written.word("Portrait"),
        }
        _hand_up(written, 2, written.strays("a speaker"), extra)
        return present(**speaker)

    def _node(self, written: Object) -> Fields:
        extra: Fields = {}
        name = written.take("Id", str)
        node = present(
            id=name and self._nodes.first(name),
            speaker=self._speakers(written.word("Speaker")),
            text=written.take("Text", str),
            effects=self._terms(written, "Effects", extra),
            next=self._nodes(written.word("Next")),
            choices=each(self._choice, written.parts("Choices", "a choice")),
        )
        self._textless += "text" not in node and "speaker" not in node
        return node | present(extra=written.strays("a node") | extra)

    def _choice(self, written: Object) -> Fields:
        extra: Fields = {}
        choice = present(
            label=written.take("Label", str),
            conditions=self._terms(written, "Conditions", extra),
            effects=self._terms(written, "Effects", extra),
            next=self._nodes(written.word("Next")),
        )
        return choice | present(extra=written.strays("a choice") | extra)

    def _trigger(self, written: Object, extra: Fields) -> Fields:
        kind = _kind(written.word("Kind") or "ThemeStart")
        trigger, unread = self._read(written, kind, _TRIGGERS, "Percent", role=None)
        _hand_up(written, 1, unread | written.strays("a trigger"), extra)
        return trigger

    def _terms(self, holder: Object, name: str, extra: Fields) -> list[Fields | None]:
        noun = "an effect" if name == "Effects" else "a condition"

        def convert(written: Object) -> Fields:
            kind = _kind(written.word("Type"))
            term, unread = self._read(written, kind, _TYPES, "Amount", written.word("Role"))
            _hand_up(written, 2, unread | written.strays(noun), extra)
            return term

        return each(convert, holder.parts(name, noun))

    def _read(
        self,
        written: Object,
        kind: str | None,
        table: dict[str, _Reads],
        number_field: str,
        role: str | None,
    ) -> tuple[Fields, Fields]:
        """The fields that the kind reads, and those that are set to no purpose."""
        reads = table.get(kind or "", _UNKNOWN)
        name, number = written.word("Id"), written.take(number_field, int) or 0
        read = present(kind=kind)
        unread: Fields = {}
        if name and reads.id:
            read["id"] = self._settler(reads.id)(name)
        elif name:
            unread["Id"] = name
        # The game asks for one item at least, and does not count a negative number as a fault.
        if number and (not reads.number or (kind == "HasItem" and number < 0)):
            unread[number_field] = number
        elif number or (reads.number and not reads.counts):
            read[number_field.lower()] = number
        if role and reads.role:
            read["role"] = self._spellings["role"](role)
        elif role:
            unread["Role"] = role
        self._unread |= dict.fromkeys(f"{kind}.{field}" for field in unread)
        return read, unread

    def _settler(self, kind: str) -> Callable[[str], str | None]:
        return {"flag": self._flag, "partner": self._partner}.get(kind) or self._spellings[kind]

    def _flag(self, name: str) -> str:
        # JoinNpc writes this flag, so it has to follow the NPC's spelling.
        return _NPC + self._spellings["npc"].first(name[4:]) if name.startswith(_NPC) else name

    def _partner(self, name: str) -> str | None:
        if name[:4].lower() == _NPC:
            return self._flag(_NPC + name[4:])
        return (self._party if self._party.has(name) else self._spellings["class"])(name)


def _kind(name: str | None) -> str | None:
    return name and _KINDS.get(name.lower(), name)


def _casts_any_hero(dialogue: Fields) -> bool:
    is_party_talk = dialogue.get("trigger", {}).get("id") == "party"
    stand_ins = STAND_INS if is_party_talk else ("$lead", "$recruit")
    return any(
        speaker and speaker.get("class") in stand_ins and "portrait" not in speaker
        for speaker in dialogue.get("speakers", ())
    )


def _hand_up(part: Object, depth: int, fields: Fields, extra: Fields) -> None:
    """A part with no `extra` of its own uses its holder's, under a key like `Effects[0].Note`."""
    if fields:
        name, *index = part.path[-depth:]
        prefix = f"{name}[{index[0]}]" if index else name
        extra |= {f"{prefix}.{key}": value for key, value in fields.items()}
