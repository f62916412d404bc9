"""What a rule reports. A fault knows a path in some content, and nothing of lines or columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from lorewright.values import Value, ValuePath

if TYPE_CHECKING:
    from lorewright.reading.source import Source
    from lorewright.records import Record


@dataclass(frozen=True, slots=True)
class Place:
    """A value in a file or, where no value could be read, a span of its text."""

    source: Source
    document: int = 0
    path: ValuePath = ()
    on_key: bool = False
    span: tuple[int, int] | None = None
    record: Record | None = None
    record_path: ValuePath = ()
    # The words within a text value that are meant, if not all of it.
    words: str | None = None

    def within(self, steps: ValuePath) -> Place:
        path, record_path = (*self.path, *steps), (*self.record_path, *steps)
        return Place(
            self.source,
            self.document,
            path,
            self.on_key,
            self.span,
            self.record,
            record_path,
            self.words,
        )


class Related(NamedTuple):
    """Another place that is involved in a fault."""

    place: Place
    message: str


class Written(NamedTuple):
    """How a value was spelt, for a hint that depends on it."""

    text: str
    rest_of_line: str


class AddFields(NamedTuple):
    """A fix: new fields for a map, after the last of the `after` fields that it has."""

    place: Place
    fields: dict[str, Value]
    after: Sequence[str] = ()


class Witnessed(NamedTuple):
    """A playthrough that shows a fault, and what the player does in it, in words."""

    witness: dict[str, Value]
    steps: Sequence[str]


@dataclass(slots=True)
class Fault:
    place: Place
    message: str
    hint: str | Callable[[Written], str | None] | None = None
    related: Sequence[Related] = ()
    fix: AddFields | None = None
    # The pipeline fills this in for what a rule's own check yields.
    rule: str = ""
    # A warning, even where its rule is an error.
    mild: bool = False
    # The related record is as much to blame, so a waiver may name either.
    mutual: bool = False
    # Content went unread or unnamed because of it, so no waiver or setting may silence it.
    fatal: bool = False
    witnessed: Witnessed | None = None
    # What was found, where the message leaves it out. A baseline tells faults apart by it.
    detail: str = ""


class ProjectError(Exception):
    """The project file, or a schema that it names, is wrong: nothing can be checked."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        for fault in self.faults:
            fault.rule = fault.rule or "project-file"
        super().__init__("; ".join(fault.message for fault in self.faults))


class TooLargeError(ProjectError):
    """The content as a whole is past a limit. Nothing is checked, though the project is right."""


class RefusalError(Exception):
    """The call cannot be carried out, for a reason that has no place in a file."""
