"""What every page builder is given: the content, each record's address, and the pages so far."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lorewright.content import Content
from lorewright.records import Record, Reference
from lorewright.values import Value
from lorewright_site.addresses import slugs
from lorewright_site.evidence import Evidence, Memory
from lorewright_site.markup import Html, html, shortened
from lorewright_site.media import Media
from lorewright_site.page import STATIC, Page

# Folders of MkDocs and of the site itself, which no kind may take.
_RESERVED = ("assets", "search", "templates", STATIC, "records", "reference", "guides", "ledger")
_LONGEST_LINK = 100
# A menu is on every page, so it must not grow with the content.
MOST_IN_A_MENU = 30


class Entry(NamedTuple):
    title: str
    path: str


class Section(NamedTuple):
    """A tab of the site. Its first entry is its front page."""

    title: str
    summary: str
    entries: Sequence[Entry]
    # Published files, for its tile on the home page.
    pictures: Sequence[str] = ()


class Remark(NamedTuple):
    """Something that the author wrote, and that the site leaves out."""

    words: str
    is_warning: bool = True

    def __str__(self) -> str:
        return f"{'warning' if self.is_warning else 'note'}: {self.words}"


@dataclass(frozen=True)
class PackPages:
    """What a pack adds to the site. A kind that it does not mention gets the generic pages."""

    # Fills the page of one record of a kind.
    records: Mapping[str, Callable[["Site", Page, Record], None]] = field(default_factory=dict)
    # Fills the page that lists a kind.
    listings: Mapping[str, Callable[["Site", Page], None]] = field(default_factory=dict)
    # What to call a record, where that is not its `name`, its `title` or its id.
    names: Mapping[str, Callable[[Record], str]] = field(default_factory=dict)
    # The kinds whose pages show for themselves what a record uses, and what uses it.
    self_linking: Collection[str] = ()
    # Kinds that are bookkeeping, and get no pages.
    hidden: Collection[str] = ()
    # Adds any other pages, and gives the pack's tabs.
    sections: Callable[["Site"], Sequence[Section]] = lambda _: ()


class Site:
    def __init__(
        self, content: Content, evidence: Evidence, memory: Memory, packs: Sequence[PackPages]
    ) -> None:
        self.content = content
        self.evidence = evidence
        self.memory = memory
        self.bundle = evidence.catalogue.bundle
        self.media = Media(content.project.root)
        self.pages: dict[str, Page] = {}
        self.remarks: list[Remark] = []
        shown = (k for k in content.project.kinds if not any(k in pack.hidden for pack in packs))
        self.kinds = {kind: records for kind in shown if (records := content.records(kind))}
        self.folders = slugs(self.kinds, _RESERVED)
        self._namers = {kind: name for pack in packs for kind, name in pack.names.items()}
        self._paths: dict[Record, str] = {}
        self._numbers: dict[Record, int] = {}
        for kind, records in self.kinds.items():
            names = slugs(record.id for record in records if record.id is not None)
            for number, record in enumerate(records, 1):
                name = str(number) if record.id is None else names[record.id]
                self._paths[record] = f"{self.folders[kind]}/{name}"
                self._numbers[record] = number

    def new_page(self, path: str, title: str) -> Page:
        assert path not in self.pages, path
        page = self.pages[path] = Page(path, title)
        return page

    def path(self, record: Record) -> str:
        return self._paths[record]

    def name(self, record: Record) -> str:
        if namer := self._namers.get(record.kind):
            return namer(record)
        fields = record.value if isinstance(record.value, dict) else {}
        for written in (fields.get("name"), fields.get("title"), record.id):
            if isinstance(written, str) and written.strip():
                return written
        return f"{in_words(record.kind)} {self._numbers[record]}"

    def link(self, page: Page, record: Record, label: str | None = None) -> Html:
        label = shortened(label or self.name(record), _LONGEST_LINK) or '""'
        return page.link(self.path(record), label) if record in self._paths else html(label)

    def link_to(self, page: Page, kind: str, name: str) -> Html | str:
        """The plain name, where there is no such record."""
        record = self.content.get(kind, name)
        return self.link(page, record) if record else name

    def listing(self, kind: str) -> Entry:
        return Entry(in_plural(kind), self.folders[kind])

    def listings(self, *kinds: str) -> list[Entry]:
        """Of those kinds that have records."""
        return [self.listing(kind) for kind in kinds if kind in self.kinds]

    def entries(self, records: Sequence[Record]) -> list[Entry]:
        """For a menu. None where there are many, since their listing serves better."""
        few = records if len(records) <= MOST_IN_A_MENU // 2 else ()
        return [Entry(self.pages[path].title, path) for path in map(self.path, few)]

    def compiled(self, record: Record) -> Value:
        """The record as the bundle has it, with its shorthand expanded."""
        return self.bundle.record(record.kind, str(record.id))

    def art(self, sort: str, name: str | None) -> str | None:
        """The published file of one of the bundle's assets."""
        file = self._asset_files.get((sort, name))
        return self.media.publish(file) if file else None

    @cached_property
    def _asset_files(self) -> dict[tuple[str, str | None], str]:
        found = (each for record in self._paths for each in self.content.references(record))
        return {(r.target.asset_group, r.name): r.to_file for r in found if r.to_file}

    def references(self, record: Record) -> Iterator[Reference]:
        """Those that name another record."""
        for reference in self.content.references(record):
            if reference.to_record in self._paths and reference.to_record is not record:
                yield reference

    @cached_property
    def backlinks(self) -> dict[Record | None, list[Reference]]:
        found: dict[Record | None, list[Reference]] = {}
        for record in self._paths:
            for reference in self.references(record):
                found.setdefault(reference.to_record, []).append(reference)
        return found


def in_words(name: str) -> str:
    """`storyMap` as `Story map`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])|[_-]+", " ", name).split() or [name]
    text = " ".join(word if word.isupper() else word.lower() for word in words)
    return "NPC" if text == "npc" else text[:1].upper() + text[1:]


def in_plural(kind: str) -> str:
    words = in_words(kind)
    if re.search("[^aeiou]y$", words):
        return words[:-1] + "ies"
    if words.endswith(("ss", "us", "x", "ch", "sh", "ero")):
        return words + "es"
    return words if words.endswith("s") else words + "s"
