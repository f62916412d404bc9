"""A change to some files, and what the project would be after it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lorewright import unsaved
from lorewright.diagnostics import Diagnostic
from lorewright.faults import Fault, Place
from lorewright.pipeline.run import Run, run_project
from lorewright.reading.source import Source
from lorewright.wording import quote
from lorewright.writing.changing import Replacement, change_files


class Edit(NamedTuple):
    """Offsets are in `Source.text`, as it was before any edit."""

    start: int
    end: int
    text: str


class BlockedError(Exception):
    """The change cannot be made safely. Each fault is a place that stands in its way."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__("; ".join(fault.message for fault in self.faults))


@dataclass
class Change:
    """File names are relative to the project. A file is edited first, and then moved."""

    edits: dict[Source, list[Edit]] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)
    created: dict[str, str] = field(default_factory=dict)

    def name_after(self, name: str) -> str:
        return self.moves.get(name, name)

    def text_after(self, source: Source) -> str:
        pieces, offset = [], 0
        for edit in self.edits.get(source, ()):
            pieces += [source.text[offset : edit.start], edit.text]
            offset = edit.end
        return "".join([*pieces, source.text[offset:]])

    def edits_after(self, source: Source) -> Iterator[tuple[int, int]]:
        """Where the new text of each edit stands, once all are made."""
        shift = 0
        for edit in self.edits.get(source, ()):
            yield edit.start + shift, edit.start + shift + len(edit.text)
            shift += len(edit.text) - (edit.end - edit.start)

    def contents(self) -> dict[str, bytes]:
        """The new bytes of each edited or created file. Raises BlockedError."""
        found = {name: text.encode() for name, text in self.created.items()}
        faults = []
        for source, edits in self.edits.items():
            try:
                found[source.name] = source.encoding.encode(self.text_after(source))
            except UnicodeEncodeError as error:
                letter = error.object[error.start]
                edit = next((each for each in edits if letter in each.text), edits[0])
                message = f"this file is in {source.encoding.name}, which has no {quote(letter)}"
                faults.append(Fault(Place(source, span=edit[:2]), message, "save it as UTF-8"))
        if faults:
            raise BlockedError(faults)
        return found

    @contextmanager
    def tried(self, root: Path) -> Iterator[Run]:
        """A run over the project as it would be. Nothing is written."""
        contents = self.contents()
        files: dict[str, unsaved.Contents] = {**contents, **dict.fromkeys(self.moves)}
        files |= {new: contents.get(old, root / old) for old, new in self.moves.items()}
        with unsaved.laid_over(root, files):
            yield run_project(root)

    def write(self, root: Path) -> None:
        """All of it or none. Raises RefusalError or OSError."""
        contents = self.contents()
        replaced = {
            source.name: Replacement(source.encoding.encode(source.text), contents[source.name])
            for source in self.edits
        }
        change_files(root, replaced, {name: contents[name] for name in self.created}, self.moves)


def new_diagnostics(before: Run, after: Run, change: Change) -> list[Diagnostic]:
    """Those that a change brings. Its edits may move the old ones, and alter their words."""
    old = Counter((d.rule, change.name_after(d.location.file)) for d in before.report.diagnostics)
    said = {(d.rule, d.message, d.record) for d in before.report.diagnostics}
    lines = {(d.rule, d.location.line) for d in before.report.diagnostics}
    found = []
    for each in sorted(
        after.report.diagnostics,
        key=lambda d: (
            (d.rule, d.message, d.record) not in said,
            (d.rule, d.location.line) not in lines,
        ),
    ):
        old[each.rule, each.location.file] -= 1
        if old[each.rule, each.location.file] < 0:
            found.append(each)
    return sorted(found, key=lambda each: (each.location.file, each.location.line))
