"""Where an old id appears, other than in the places that a rename rewrites."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from lorewright import unsaved
from lorewright.diagnostics import Location
from lorewright.editing.changes import Change
from lorewright.editing.rewriting import Spot, spot_of, word
from lorewright.faults import Fault, Place
from lorewright.pipeline.locate import Locator
from lorewright.pipeline.run import Run
from lorewright.project.files import Entry
from lorewright.reading.problems import Span, UnreadableError
from lorewright.reading.source import Source
from lorewright.reading.text import decode, read_bytes
from lorewright.relations import Relations
from lorewright.values import as_id, walk

_SNIFFED_BYTES = 1024


def in_broken_content(
    before: Run, old: str, change: Change, rewritten: Container[Spot]
) -> Iterator[Fault]:
    """There, a reference cannot be told from other text, and so would be left behind."""
    hint = "mend what `lorewright validate` reports there, then rename"
    fatal = (each.fault.place for each in before.report.diagnostics if each.fault.fatal)
    unread = {place.source for place in fatal if not place.record}
    for source in before.sources.values():
        if not source.readable and not source.text:
            yield Fault(source.whole(), "this file cannot be read, and may use the id", hint)
        elif source in unread:
            for place in _places(source, old, [edit[:2] for edit in change.edits.get(source, ())]):
                yield Fault(place, "this may be a reference, in a file that has errors", hint)
    relations = before.content.once(Relations)
    for record in relations.records:
        if record.sound or record.is_abstract or record.source in unread:
            continue
        known = {spot_of(each.place) for each in relations.written_in(record)}
        known.add(spot_of(record.at()))
        for path, value in walk(record.value):
            places = [record.at(*path)] if path and as_id(value) == old else []
            places += [record.key_at(*path)] if path[-1:] == (old,) else []
            for place in places:
                if spot_of(place) not in known and spot_of(place) not in rewritten:
                    yield Fault(place, "this may be a reference, in a record with errors", hint)


def in_text(after: Run, old: str, change: Change) -> Iterator[Location]:
    """For use while the change is laid over the project. The content's own files come first."""
    locator = Locator()
    written = {change.name_after(s.name): list(change.edits_after(s)) for s in change.edits}
    for name in _files(after):
        source = after.sources.get(name) or _as_text(name, after.content.project.root / name)
        yield from map(locator.location, _places(source, old, written.get(name, [])))


def in_file_names(after: Run, old: str, change: Change) -> list[str]:
    """Files, and folders with their `/`."""
    found: dict[str, None] = {}
    pattern = word(old)
    for name in _files(after):
        mention = pattern.search(name.rpartition(".")[0] or name)
        if mention and name not in change.moves.values():
            found[name[: name.find("/", mention.end()) + 1] or name] = None
    return list(found)


def _files(run: Run) -> list[str]:
    tree = run.content.project.tree
    others = (name for name in tree.glob("**") if name not in run.files_read)
    return [*sorted(run.files_read), *(name for name in others if tree.entry(name) is Entry.FILE)]


def _places(source: Source, old: str, passed_over: Sequence[Span]) -> Iterator[Place]:
    ends = [end for _, end in passed_over]
    for found in word(old).finditer(source.text) if old.split(" ")[0] in source.text else ():
        index = bisect_right(ends, found.start())
        if index == len(ends) or passed_over[index][0] > found.start():
            yield Place(source, span=found.span())


def _as_text(name: str, path: Path) -> Source:
    source = Source(name, path)
    try:
        if _may_be_text(unsaved.stand_in(path)):
            source.text, source.encoding = decode(read_bytes(path))
    except UnreadableError as error:
        source.text = error.text or ""
    except OSError:
        pass
    return source


def _may_be_text(contents: bytes | Path) -> bool:
    """Spares reading a game's art and sound. UTF-16 has zero bytes, but seldom two together."""
    if isinstance(contents, bytes):
        return True
    if not contents.is_file():
        return False
    with contents.open("rb") as stream:
        return b"\0\0" not in stream.read(_SNIFFED_BYTES)
