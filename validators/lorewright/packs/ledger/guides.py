"""Markdown guides as records, whose links are references like any other."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lorewright.api import (
    ANY_KIND,
    Content,
    Fault,
    FileTree,
    Lines,
    Place,
    Record,
    Source,
    Translated,
    Value,
    ValuePath,
    choices_hint,
    near,
    quote,
)
from lorewright.packs.ledger.ids import FINDING_FAMILY, family_of
from lorewright.packs.ledger.markdown import HIDDEN, addresses_of, prose_of

_FOLDER = "knowledge/"
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#-])((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_LINK = re.compile(
    # A third `]` is part of the id, unless it closes the text of a Markdown link.
    r"\[\[(?!\[)(?P<inside>(?:(?!\n\s*\n|\[\[)[^\0]){1,300}?)\]\](?!\](?![\0\[]))"
    r"|\[\[(?P<unclosed>[\w-]++):"
    # An `_` before it is Markdown's emphasis, unless it is within a word.
    r"|(?<![^\W_])(?<![^\W_]_)(?<![A-Z]-)(?P<family>[A-Z][A-Z0-9]*+(?:-[A-Z][A-Z0-9]*+){0,50}+)"
    r"-[0-9](?:[^\W_]|\.(?=[0-9]))*+"
)
_LINK_TEXT = re.compile(r"\[(?:[^\[\]]|\[\[[^\[\]]*+\]\])*+\](?=[\0\[])")


class Link(NamedTuple):
    """`guide["text"][start:end]` is the link as it was written."""

    guide: Record
    id: str
    # None where it names no kind, and no record has its id.
    kind: str | None
    # None where the link is dead, or its id is built in.
    record: Record | None
    start: int
    end: int
    # It is within the text of a Markdown link, so it cannot be drawn as another.
    nested: bool
    place: Place

    @property
    def position(self) -> tuple[int, int]:
        """The line and column of its id, in the guide's file."""
        return Lines(self.place.source.text).position((self.place.span or (0, 0))[0])


def links_of(content: Content, guide: Record) -> list[Link]:
    """In the order of the text."""
    named = {reference.path[:2]: reference.to_record for reference in content.references(guide)}
    links = []
    for index, link in enumerate(guide["links"]):
        ((written_kind, name),) = link["to"].items()
        record = named.get(("links", index))
        kind = record.kind if record else None if written_kind == ANY_KIND else written_kind
        place = guide.at("links", index)
        links.append(
            Link(guide, name, kind, record, link["start"], link["end"], link["nested"], place)
        )
    return links


def read_guides(
    sources: Sequence[Source], content: Content
) -> tuple[list[Translated], list[Fault]]:
    kinds = [name for name, kind in content.project.kinds.items() if kind.has_ids]
    owners = {FINDING_FAMILY: "finding"}
    for kind in ("requirement", "decision", "probe"):
        for family in filter(None, map(family_of, content.shelves[kind].ids)):
            owners[family] = kind if owners.get(family, kind) == kind else ANY_KIND
    readers = [_Reader(source, kinds, owners) for source in sources]
    guides = [each.guide(_id_of(each.source, content.project.content)) for each in readers]
    for reader in readers:
        reader.check_addresses(content.project.tree)
    return guides, [fault for each in readers for fault in each.faults]


def _id_of(source: Source, content_folder: str) -> str:
    """Its path under `knowledge/` or, if the project keeps it elsewhere, the whole of its path."""
    path = source.name.removeprefix(f"{content_folder}/").removeprefix(_FOLDER)
    return path.rpartition(".")[0] or path


def _is_within(span: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    before = bisect_left(others, (span[0], 0))
    return before > 0 and others[before - 1][1] > span[1]


class _Found(NamedTuple):
    kind: str
    name: str
    span: tuple[int, int]
    name_span: tuple[int, int]


class _Reader:
    def __init__(self, source: Source, kinds: list[str], owners: dict[str, str]) -> None:
        self.faults: list[Fault] = []
        self.source = source
        self._kinds = kinds
        # The kind that each family of ids belongs to.
        self._owners = owners
        self._first_words = {name.partition("-")[0] for name in owners if "-" in name}
        whole = source.text.replace("\r\n", "\n").replace("\r", "\n")
        front = _FRONT_MATTER.match(whole)
        self._front = front[1] if front else ""
        self._skipped = front.end() if front else 0
        self._text = whole[self._skipped :]
        self._prose = prose_of(self._text)
        pairs = enumerate(re.finditer("\r\n", source.text))
        self._shortened = [pair.start() - earlier for earlier, pair in pairs]

    def guide(self, name: str) -> Translated:
        found = list(self._links())
        texts = [each.span() for each in _LINK_TEXT.finditer(self._prose)]
        links = [
            {
                "to": {each.kind: each.name},
                "start": each.span[0],
                "end": each.span[1],
                "nested": _is_within(each.span, texts),
            }
            for each in found
        ]

        def spans(path: ValuePath) -> Place:
            if len(path) > 1 and isinstance(path[1], int):
                return self._place(found[path[1]].name_span)
            return self.source.whole()

        value: Value = {"id": name, "title": self._title() or name, "text": self._text}
        return Translated({**value, "links": links}, spans)

    def check_addresses(self, tree: FileTree) -> None:
        for start, end in addresses_of(self._text, self._prose):
            from lorewright.packs.ledger.addresses import hint_for, missing_file

            if file := missing_file(tree, self.source.name, self._text[start:end]):
                message = f"this link leads to {quote(file)}, which does not exist"
                self._fault((start, end), message, hint_for(tree, file))

    def _title(self) -> str:
        if given := re.search(r"^title:(.+)", self._front, re.MULTILINE):
            title = given[1].strip()
            return title[1:-1] if title[:1] in "\"'" and title[:1] == title[-1:] else title
        if heading := re.search(r"^# (.+)|^(\S.*)\n=+[ \t]*$", self._prose, re.MULTILINE):
            title = self._text[slice(*heading.span(heading.lastindex or 0))].strip()
            return bare.strip() if (bare := title.rstrip("#")).endswith(" ") else title
        return ""

    def _links(self) -> Iterator[_Found]:
        for found in _LINK.finditer(self._prose):
            if family := found["family"]:
                # `REQ-MAL-3` is a slip for `REQ-MALL-3`, where `UTF-8` is no id at all.
                is_slip = "-" in family and family.partition("-")[0] in self._first_words
                if kind := self._owners.get(family, "requirement" if is_slip else None):
                    yield _Found(kind, found[0], found.span(), found.span())
            elif found["unclosed"] in self._kinds:
                self._fault(found.span(), "this link is not closed", "end it with `]]`")
            elif (found["inside"] or "").strip():
                yield from self._bracketed(found)

    def _bracketed(self, found: re.Match[str]) -> Iterator[_Found]:
        start, end = found.span("inside")
        kind, colon, rest = found["inside"].partition(":")
        if colon and kind.strip() in self._kinds:
            kind, start = kind.strip(), end - len(rest.lstrip())
        elif colon and (near(kind, self._kinds) or re.fullmatch(r"[a-z][\w-]*", kind)):
            hint = choices_hint(kind, self._kinds, "kinds")
            self._fault((start, start + len(kind)), f"unknown kind {quote(kind)}", hint)
            return
        elif self._prose.startswith(HIDDEN, found.end()) and self._text[found.end()] == "(":
            return  # `[[1]](address)` is an ordinary link.
        else:
            kind = ANY_KIND
        # An editor may have wrapped the line in the middle of a name.
        name = re.sub(r"(?:(?<![ \t])[ \t]++)?\n[ \t>]*", " ", self._text[start:end]).strip()
        name = name.replace("\\|", "|")  # Within a table, a bar has to be escaped.
        yield _Found(kind, name, found.span(), (start, end))

    def _fault(self, span: tuple[int, int], message: str, hint: str | None) -> None:
        self.faults.append(Fault(self._place(span), message, hint, rule="unknown-reference"))

    def _place(self, span: tuple[int, int]) -> Place:
        """Offsets in the file count its front matter, and both characters of a CRLF."""
        start, end = (self._skipped + each for each in span)
        before = bisect_left(self._shortened, start), bisect_left(self._shortened, end)
        return Place(self.source, span=(start + before[0], end + before[1]))
