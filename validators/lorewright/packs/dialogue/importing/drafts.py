"""What a reader of Yarn or Twee makes: dialogues as scripts, whose parts know their source."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from lorewright.api import Fault, Lines, Place, Source, Value, ValuePath, clipped

_LONGEST_EXCERPT = 200


class Draft(dict[str, Value]):
    """A map of the content, with the text that it came from, and that of any of its fields."""

    def __init__(self, place: Place, /, **fields: Value) -> None:
        super().__init__(fields)
        self.place = place
        # By the path within this map, such as `("next",)` or `("links", 0)`.
        self.places: dict[ValuePath, Place] = {}

    def put(self, name: str, value: Value, place: Place) -> "Draft":
        self[name] = value
        self.places[(name,)] = place
        return self


@dataclass
class Reading:
    dialogues: list[Draft] = field(default_factory=list)
    # Faults of the source itself. A fatal one stops an import.
    faults: list[Fault] = field(default_factory=list)
    # What an import says that it changed or assumed.
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class StoryMap:
    """See story-map.schema.json. Each name is without its `$`."""

    entries: Sequence[str] | None = None
    triggers: Mapping[str, Value] = field(default_factory=dict)
    speakers: Mapping[str, Value] = field(default_factory=dict)
    set_by_game: Sequence[str] = ()
    read_by_game: Sequence[str] = ()
    gold: str | None = None
    functions: Mapping[str, str] = field(default_factory=dict)
    # Where a path of the map is written, for a name in it that the story lacks.
    at: Callable[..., Place] | None = None


Reader = Callable[[Sequence[Source], StoryMap], Reading]


def span(source: Source, start: int, end: int) -> Place:
    return Place(source, span=(start, max(end, start + 1)))


def unsupported(place: Place, reason: str, text: str | None = None, **fields: Value) -> Draft:
    """An Unsupported condition or effect. By default its text is that of its place."""
    start, end = place.span or (0, 0)
    text = " ".join((place.source.text[start:end] if text is None else text).split()) or "(nothing)"
    text = clipped(text, _LONGEST_EXCERPT)
    source = f"{place.source.name}:{bisect_right(_lines(place.source).starts, start)}"
    return Draft(place, kind="Unsupported", text=text, reason=reason, source=source, **fields)


def plain(value: Value) -> Value:
    if isinstance(value, dict):
        return {name: plain(child) for name, child in value.items()}
    return [plain(child) for child in value] if isinstance(value, list) else value


def place_of(dialogue: Draft, path: ValuePath) -> Place:
    """The source of a path or, failing that, of the nearest part above it."""
    value: Value = dialogue
    owner, start = dialogue, 0
    for depth, step in enumerate(path):
        try:
            value = value[step]
        except (LookupError, TypeError):
            break
        if isinstance(value, Draft):
            owner, start = value, depth + 1
    within = (path[start:end] for end in range(len(path), start, -1))
    return next((owner.places[each] for each in within if each in owner.places), owner.place)


@lru_cache(16)
def _lines(source: Source) -> Lines:
    return Lines(source.text)
