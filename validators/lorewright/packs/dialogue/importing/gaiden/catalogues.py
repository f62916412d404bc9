"""Converts classes.json and items.json. Their format is not documented, so little is assumed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lorewright.api import Names, Source, Value, ValuePath, listing, walk
from lorewright.packs.dialogue.importing.gaiden.fields import Fields, Log, Object, peek, present
from lorewright.packs.dialogue.importing.gaiden.spelling import Spelling
from lorewright_engine.dialogue.story import USUAL_ROLES

_HERO_KEYS = ("IsHero", "Hero", "IsPlayable", "Playable")
_USUAL_ROLES = {role.lower(): role for role in USUAL_ROLES}
# With this many ids missing, and this share of those named, the file is taken to be a part.
_MANY, _MANY_SHARE = 3, 0.25


@dataclass
class Catalogue:
    source: Source
    records: list[Fields]
    # What stands beside a wrapped list.
    beside: Fields = field(default_factory=dict)

    @property
    def knows_heroes(self) -> bool:
        return any("hero" in record for record in self.records)


def read_catalogue(log: Log, source: Source, kind: str) -> Catalogue | None:
    entries, beside = _entries(source.documents[0])
    if not entries:
        log.notes.append(f"Skipped {source.name}, which is not one list of objects with an `Id`.")
        return None
    records = [_record(Object(log, source, path, entry), kind) for path, entry in entries]
    # The game reads an absent boolean as false.
    if any(record.get("hero") for record in records):
        records = [
            {**record, "hero": False} if "hero" not in record else record for record in records
        ]
    return Catalogue(source, records, beside)


def _entries(data: Value) -> tuple[list[tuple[ValuePath, Fields]], Fields]:
    if isinstance(data, list):
        return [((i,), entry) for i, entry in enumerate(data)] if _have_ids(data) else [], {}
    if not isinstance(data, dict):
        return [], {}
    if _have_ids(list(data.values())):
        return [((key,), entry) for key, entry in data.items()], {}
    lists = [key for key, value in data.items() if isinstance(value, list) and _have_ids(value)]
    if len(lists) != 1:
        return [], {}
    beside = {key: value for key, value in data.items() if key != lists[0]}
    return [((lists[0], i), entry) for i, entry in enumerate(data[lists[0]])], beside


def _have_ids(entries: list[Value]) -> bool:
    return bool(entries) and all(isinstance(peek(entry, "Id"), str) for entry in entries)


def _record(written: Object, kind: str) -> Fields:
    record = {"id": written.take("Id", str)}
    if isinstance(written.look("Name"), str):
        record |= present(name=written.word("Name"))
    if kind == "class":
        if isinstance(role := written.look("Role"), str) and role.lower() in _USUAL_ROLES:
            record["role"] = _USUAL_ROLES[written.take("Role", str).lower()]
        if key := next((key for key in _HERO_KEYS if isinstance(written.look(key), bool)), None):
            record["hero"] = written.take(key, bool)
    return record | present(extra=written.rest())


def why_partial(spelling: Spelling, others: Sequence[Source]) -> str | None:
    """Why the file seems to hold only some of its kind, if it does. A typo is no such sign."""
    missing = list(spelling.undefined)
    for other in others if missing else ():
        ids = Spelling(peek(part, "Id") for _, part in walk(other.documents))
        if elsewhere := [name for name in missing if ids.has(name)]:
            return f"{other.name} also defines {listing(elsewhere)}"
    names = Names(spelling.ids)
    strangers = [name for name in missing if not names.near(name)]
    if len(strangers) >= max(_MANY, _MANY_SHARE * len(spelling.used)):
        return f"it lacks {listing(strangers)}"
    return None
