"""Guides. An author's Markdown is parsed, and only what is known to be harmless is written out."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from lorewright.packs.ledger.addresses import missing_file
from lorewright.packs.ledger.guides import links_of
from lorewright.packs.ledger.markdown import HIDDEN, prose_of
from lorewright.records import Record
from lorewright.wording import quote
from lorewright_site.markup import Child, Html, html, shortened, tag
from lorewright_site.media import PICTURES, SOUNDS, is_picture
from lorewright_site.page import Page, anchor_of
from lorewright_site.parts.diagrams import diagram
from lorewright_site.parts.tables import add_table
from lorewright_site.parts.widgets import picture, tile, tiles
from lorewright_site.site import Remark, Site

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Stands for a link while the text is parsed. No text has these two, which are not characters.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_STAND_IN = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_BOX = re.compile(r'(?:!!!|\?\?\?\+?) +(\w+)[^"]*(?:"(.*)")?\s*')
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_ALERT = re.compile(r"> ?\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*", re.IGNORECASE)
_AS_THEY_ARE = {"blockquote", "bullet_list", "list_item", "em", "strong", "s", "hr", "heading"}
_AS_THEY_ARE |= {"thead", "tbody", "tr"}
_LONGEST_OPENING = 170
_MOST_TILES = 60


def listing(site: Site, page: Page) -> None:
    guides = site.kinds["guide"]
    openings = {guide: _Guide(site, page, guide).opening() for guide in guides}
    if len(guides) <= _MOST_TILES:
        page.add(tiles(tile(page, site.path(g), site.name(g), openings[g]) for g in guides))
    else:
        rows: list[list[Child]] = [[site.link(page, each), openings[each]] for each in guides]
        add_table(site, page, ["Guide", "Opens with"], rows)


def fill(site: Site, page: Page, guide: Record) -> None:
    _Guide(site, page, guide).write()


class _Guide:
    def __init__(self, site: Site, page: Page, guide: Record) -> None:
        self._site = site
        self._page = page
        self._guide = guide
        self._links = links_of(site.content, guide)
        self._blocks = SyntaxTreeNode(_PARSER.parse(self._with_stand_ins())).children
        self.title = site.name(guide)
        # By the name that GitHub would give each heading. Empty where the site's is not certain.
        headings = (self._words(block) for block in self._blocks if block.type == "heading")
        self.anchors = {
            re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-"): anchor_of(each)
            for each in headings
        }
        for block in (each for each in self._blocks if each.tag == "h1"):
            if self._as_written(block.children[0].content) == guide["title"]:
                self.title = self._words(block)
                self._blocks.remove(block)
                break

    def _with_stand_ins(self) -> str:
        text = re.sub(f"[{_OPEN}{_CLOSE}]", "\ufffd", self._guide["text"])
        parts, done = [], 0
        for number, link in enumerate(self._links):
            parts += [text[done : link.start], f"{_OPEN}{number}{_CLOSE}"]
            done = link.end
        return "\n".join(_boxes_as_quotes("".join([*parts, text[done:]])))

    def opening(self) -> str:
        first = next((block for block in self._blocks if block.type == "paragraph"), None)
        return shortened(self._words(first), _LONGEST_OPENING) if first else ""

    def write(self) -> None:
        self._page.title = self.title or self._page.title
        for block in self._blocks:
            if block.type != "heading":
                self._page.add(self._drawn(block))
            elif words := self._words(block):
                self._page.heading(words, max(2, int(block.tag[1])))

    def _as_written(self, text: str) -> str:
        def written(found: re.Match[str]) -> str:
            link = self._links[int(found[1])]
            return str(self._guide["text"][link.start : link.end])

        return _STAND_IN.sub(written, text)

    def _words(self, node: SyntaxTreeNode) -> str:
        """Its text, with no markup."""
        parts = (" " if n.type == "softbreak" else n.content for n in node.walk() if not n.children)
        return _STAND_IN.sub(lambda found: self._label(int(found[1])), "".join(parts))

    def _label(self, number: int) -> str:
        link = self._links[number]
        is_cited_by_id = link.kind in ("requirement", "finding", "decision", "probe")
        return self._site.name(link.record) if link.record and not is_cited_by_id else link.id

    def _text(self, text: str) -> Iterator[Child]:
        for index, part in enumerate(_STAND_IN.split(text)):
            link = self._links[int(part)] if index % 2 else None
            if link is None:
                yield part
            elif link.record is None or link.nested:
                yield self._label(int(part))
            else:
                address, name = self._page.url(self._site.path(link.record)), self._label(int(part))
                yield tag("a", name, href=address, title=self._site.name(link.record))

    def _drawn(self, node: SyntaxTreeNode) -> Html:
        inside = (self._drawn(child) for child in node.children)
        match node.type:
            case "text":
                return html(self._text(node.content))
            case "paragraph" if not node.hidden:
                return tag("p", inside)
            case "softbreak":
                return html(" ")
            case "hardbreak":
                return tag("br")
            case "code_inline":
                return tag("code", self._as_written(node.content))
            case "fence" if node.info.split()[:1] == ["mermaid"]:
                return diagram(self._as_written(node.content))
            case "fence" | "code_block":
                return tag("pre", tag("code", self._as_written(node.content).rstrip("\n")))
            case "html_inline":
                is_a_break = re.fullmatch(r"<br\s*/?>", node.content)
                return tag("br") if is_a_break else html(self._text(_COMMENT.sub("", node.content)))
            case "html_block":
                shown = _COMMENT.sub("", node.content).strip()
                return tag("p", self._text(shown)) if shown else Html("")
            case "ordered_list":
                return tag("ol", inside, start=node.attrs.get("start"))
            case "table":
                return tag("div.lw-scroll", tag("table.lw-table", inside))
            case "th" | "td":
                return tag(node.tag, inside, style=node.attrs.get("style"))
            case "link":
                address = self._address(str(node.attrs["href"]))
                return tag("a", inside, href=address, rel="noreferrer") if address else html(inside)
            case "image":
                return self._image(str(node.attrs["src"]), self._words(node))
        return tag(node.tag, inside) if node.type in _AS_THEY_ARE else html(inside)

    def _file(self, address: str) -> str:
        """One that starts with a slash starts at the project."""
        path = unquote(re.split("[#?]", address)[0])
        joined = posixpath.join(posixpath.dirname(self._guide.file), path)
        return posixpath.normpath(joined).lstrip("/")

    def _address(self, written: str) -> str | None:
        """None for one that would be dead in the site."""
        if _OUTSIDE.match(written):
            return written
        if written.startswith("#"):
            return self._fragment(written, self._guide) or None
        file = self._file(written)
        if other := _guides_by_file(self._site).get(file):
            return self._page.url(self._site.path(other)) + self._fragment(written, other)
        if self._is_hidden(written):
            return None
        published = self._site.media.publish(file)
        return published and self._page.file_url(published)

    def _is_hidden(self, address: str) -> bool:
        """What is hidden may hold a CI job's secrets, unless the guide itself lies there."""
        tree = self._site.content.project.tree
        file = self._file(address)
        is_media = posixpath.splitext(file)[1].lower() in PICTURES | SOUNDS
        if is_media and tree.hidden_part(file, self._guide.file):
            self._warn(address, "the site does not publish the hidden file")
            return True
        return False

    def _fragment(self, written: str, guide: Record) -> str:
        name = unquote(written.partition("#")[2])
        anchors = _anchors_of(self._site, guide) if name else {}
        # GitHub numbers the repeats of a heading.
        if name and anchors.keys().isdisjoint([name, re.sub(r"-\d+$", "", name)]):
            self._warn(written, "there is no heading")
        return f"#{anchors[name]}" if anchors.get(name) else ""

    def _image(self, source: str, words: str) -> Html:
        """One on another host becomes a link, since a page asks no other host for anything."""
        if _OUTSIDE.match(source):
            return tag("a", words or source, href=source, rel="noreferrer")
        if self._is_hidden(source):
            return html(words)
        published = self._site.media.publish(self._file(source))
        if published and is_picture(published):
            return picture(self._page, published, words, "lw-illustration")
        # `validate` reports these, unless the author has waived that.
        if not missing_file(self._site.content.project.tree, self._guide.file, source):
            self._warn(source, "the project has no picture")
        return html(words)

    def _warn(self, address: str, problem: str) -> None:
        where, text = self._guide.file, self._guide.source.text
        spellings = (f"{mark}{each}" for mark in "(< " for each in (address, unquote(address)))
        if found := next((each for each in spellings if each in text), None):
            lines = text[: text.index(found) + 1].split("\n")
            where += f":{len(lines)}:{len(lines[-1]) + 1}"
        self._site.remarks.append(Remark(f"{where}: {problem} {quote(unquote(address))}"))


def _anchors_of(site: Site, guide: Record) -> dict[str, str]:
    key = "anchors", site, guide
    return site.memory.recall(key, lambda: _Guide(site, Page("", ""), guide).anchors)


@lru_cache(maxsize=1)
def _guides_by_file(site: Site) -> dict[str, Record]:
    return {guide.file: guide for guide in site.kinds["guide"]}


def _boxes_as_quotes(text: str) -> Iterator[str]:
    """CommonMark lacks GitHub's `> [!NOTE]`, and would take the body of a `!!! note` for code."""
    is_in_a_box = False
    for line, prose in zip(text.split("\n"), prose_of(text).split("\n"), strict=True):
        if not prose.startswith(HIDDEN) and (box := _BOX.fullmatch(line)):
            is_in_a_box = True
            yield from ("", f"> **{box[2] or box[1].capitalize()}**", ">")
        elif not prose.startswith(HIDDEN) and (alert := _ALERT.fullmatch(line)):
            is_in_a_box = False
            yield from ("", f"> **{alert[1].capitalize()}**", ">")
        elif is_in_a_box and (not line.strip() or line.startswith(("    ", "\t"))):
            yield "> " + line.removeprefix("\t").removeprefix("    ")
        else:
            # Nor has it footnotes: it would take one for the address of a link, and drop it.
            yield from [""] * is_in_a_box + ["\\" * prose.startswith("[^") + line]
            is_in_a_box = False
