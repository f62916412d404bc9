"""Reads JSON objects as the game does: keys in any case, and null for absent."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from lorewright.api import Fault, Related, Source, Value, ValuePath, near, plural, quote

Fields = dict[str, Value]

_TYPE_WORDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a map",
}
_MOST_STRAYS = 20


@dataclass
class Log:
    """What the import has to say. Any fault stops it."""

    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Counts of (noun, key, the keys that such an object has).
    strays: Counter[tuple[str, str, tuple[str, ...]]] = field(default_factory=Counter)

    def wrong_type(self, source: Source, path: ValuePath, what: str, sort: type, of: Value) -> None:
        found = _TYPE_WORDS[type(of)] if isinstance(of, list | dict) else quote(of)
        if isinstance(of, str):
            found = f"the text {found}"
        message = f"{what} must be {_TYPE_WORDS[sort]}: found {found}"
        self.faults.append(Fault(source.at(*path), message, rule="schema"))

    def note_strays(self) -> None:
        strays = list(self.strays.items())
        for (noun, key, known), count in strays[:_MOST_STRAYS]:
            note = f"{quote(key)} is no field of {noun}, so it is in `extra`"
            note += f" ({plural(count, 'place')})."
            if meant := near(key, known):
                note += f" Did you mean {quote(meant[0])}?"
            self.notes.append(note)
        if others := strays[_MOST_STRAYS:]:
            self.notes.append(f"Also in `extra`: {plural(len(others), 'other unknown field')}.")


def peek(data: Value, name: str) -> Value:
    """A field of what may be an object, for telling what a file is."""
    if not isinstance(data, dict):
        return None
    return next((value for key, value in data.items() if key.lower() == name.lower()), None)


def present(**fields: Value) -> Fields:
    return {name: value for name, value in fields.items() if value not in (None, [], {})}


class Object:
    """Each field is taken once. What is never taken is the `rest`."""

    def __init__(self, log: Log, source: Source, path: ValuePath, data: Fields) -> None:
        self.log, self.source, self.path, self.data = log, source, path, data
        self._asked: list[str] = []
        self._untaken: dict[str, str] = {}
        for key in data:
            if (first := self._untaken.setdefault(key.lower(), key)) != key:
                message = f"{quote(key)} repeats {quote(first)}, since the case of a key is ignored"
                related = [Related(source.key_at(*path, first), "first given here")]
                place = source.key_at(*path, key)
                log.faults.append(Fault(place, message, "remove one", related, rule="schema"))

    def key(self, name: str) -> str:
        """The field's key as it is written."""
        return self._untaken.get(name.lower(), name)

    def look(self, name: str) -> Value:
        return self.data.get(self.key(name))

    def take(self, name: str, sort: type) -> Value:
        self._asked.append(name)
        key = self._untaken.pop(name.lower(), None)
        if key is None or (value := self.data[key]) is None:
            return None
        if sort is int and isinstance(value, float) and value.is_integer():
            return int(value)
        if type(value) is sort:
            return value
        self.log.wrong_type(self.source, (*self.path, key), quote(key), sort, value)
        return None

    def word(self, name: str) -> str | None:
        """Text for which empty means absent."""
        return self.take(name, str) or None

    def part(self, name: str) -> "Object | None":
        path = (*self.path, self.key(name))
        data = self.take(name, dict)
        return None if data is None else Object(self.log, self.source, path, data)

    def parts(self, name: str, noun: str) -> "list[Object | None]":
        path = (*self.path, self.key(name))
        return objects(self.log, self.source, path, self.take(name, list) or [], noun)

    def rest(self) -> Fields:
        return {key: self.data[key] for key in self._untaken.values()}

    def strays(self, noun: str) -> Fields:
        """The rest, of an object whose every field is known."""
        rest = self.rest()
        for key in rest:
            self.log.strays[noun, key, tuple(self._asked)] += 1
        return rest


def objects(
    log: Log, source: Source, path: ValuePath, entries: list[Value], noun: str
) -> list[Object | None]:
    """A null entry is a fault of the content, so it stays for `validate` to report."""
    found: list[Object | None] = []
    for index, entry in enumerate(entries):
        if isinstance(entry, dict):
            found.append(Object(log, source, (*path, index), entry))
        elif entry is None:
            found.append(None)
        else:
            log.wrong_type(source, (*path, index), noun, dict, entry)
    return found


def each(convert: Callable[[Object], Fields], parts: list[Object | None]) -> list[Fields | None]:
    return [convert(part) if part else None for part in parts]
