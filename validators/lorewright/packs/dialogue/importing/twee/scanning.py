"""What the readers of all story formats share: text, HTML, comments and plain links."""

import html
import re
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from lorewright.api import NESTING, Fault, Place
from lorewright.packs.dialogue.importing.twee import code
from lorewright.packs.dialogue.importing.twee.passages import Passage
from lorewright.packs.dialogue.importing.twee.syntax import (
    Goto,
    Link,
    Node,
    Reach,
    Target,
    Text,
    Unknown,
)

LINK = r"\[\[(?!\[)(?:(?!\[\[|\]\]).)++\]\]"

Span = tuple[int, int]

_TAG = re.compile(
    r"<(/?[A-Za-z][\w:-]*+)(?:\s(?:\"[^\"]*+\"|'[^']*+'|[^\"'<>]++){0,100}+)?/?>",
)
_ATTRIBUTE = re.compile(r"\s([@\w:-]++)\s*+=\s*+(?:\"([^\"]*+)\"|'([^']*+)'|([^\s\"'>]++))")
_MEDIA = ("img", "audio", "video", "source", "track")
_URL = re.compile(
    r"(?:[a-z][a-z0-9+.-]*+://|(?:mailto|tel|data|javascript|file):\S|www\.)", re.IGNORECASE
)
_LONGEST_HTML_LABEL = 500


class LimitError(Exception):
    def __init__(self, place: Place, message: str, hint: str) -> None:
        self.fault = Fault(place, message, hint, rule="limit", fatal=True)


class Scanner:
    """Reads one passage. Offsets are within its body."""

    def __init__(self, passage: Passage, names: Container[str]) -> None:
        self.passage = passage
        self.body = passage.body
        self.at = passage.at
        self.names = names
        self.faults: list[Fault] = []
        self._found: dict[str, tuple[int, re.Match[str] | None]] = {}

    def read(self) -> list[Node]:
        raise NotImplementedError

    def fault(self, place: Place, message: str, hint: str) -> None:
        self.faults.append(Fault(place, message, hint, rule="story-syntax"))

    def check_depth(self, depth: int, place: Place) -> None:
        if depth > NESTING:
            message = f"this is nested more than {NESTING} levels deep"
            raise LimitError(place, message, "move some of it to passages of its own")

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        """Remembers its answer, so that many openers with no closer do not each search the rest."""
        since, found = self._found.get(pattern, (len(self.body) + 1, None))
        if start < since or (found and found.start() < start):
            found = re.compile(pattern, re.IGNORECASE).search(self.body, start)
            self._found[pattern] = start, found
        return found

    def text(
        self,
        start: int,
        end: int,
        shown: str | None = None,
        kind: Literal["words", "markup"] = "words",
    ) -> Text:
        written = self.body[start:end]
        indent = len(written) - len(written.lstrip()) if written.strip() else 0
        place = self.at(start + indent, start + len(written.rstrip()))
        return Text(place, written if shown is None else shown, self.passage.name, kind)

    def markup(self, start: int, end: int) -> Text:
        return self.text(start, end, kind="markup")

    def prose(self, start: int, end: int) -> list[Node]:
        """The whole lines in it are a piece apart from the ends, which share lines with others."""
        first, last = self.body.find("\n", start, end), self.body.rfind("\n", start, end) + 1
        cuts = (start, end) if first < 0 else (start, first, last, end)
        return [self.text(a, b) for a, b in pairwise(cuts) if a < b]

    def shown_value(self, start: int, end: int) -> list[Node]:
        return [self.text(start, end), self.computed_text(start, end)]

    def computed_text(self, start: int, end: int) -> Unknown:
        reach = code.of_expression(self.body[start:end], self.names)
        return Unknown(
            self.at(start, end), "text that is worked out in play is left as it is", reach
        )

    def script(self, start: int, end: int) -> Unknown:
        reach = code.of_script(self.body[start:end], self.names)
        return Unknown(self.at(start, end), "scripts are not run", reach)

    def trimmed(self, start: int, end: int) -> Span:
        written = self.body[start:end]
        first = end - len(written.lstrip())
        return first, first + len(written.strip())

    def link_parts(self, start: int, end: int) -> tuple[Span, Span]:
        """Label and target, split at the last `->`, or else the first `<-`, or the last `|`."""
        if (at := self.body.rfind("->", start, end)) >= 0:
            return self.trimmed(start, at), self.trimmed(at + 2, end)
        if (at := self.body.find("<-", start, end)) >= 0:
            return self.trimmed(at + 2, end), self.trimmed(start, at)
        if (at := self.body.rfind("|", start, end)) >= 0:
            return self.trimmed(start, at), self.trimmed(at + 1, end)
        return self.trimmed(start, end), self.trimmed(start, end)

    def is_url(self, name: str) -> bool:
        return name not in self.names and bool(_URL.match(name))

    def link(self, place: Place, label: Text, body: list[Node], target: Target | None) -> Link:
        name = target.name if target else None
        label = replace(label, text=" ".join(label.text.split()) or name or "(no label)")
        return Link(place, label, [*body, Goto(place, target)] if target else body)

    def values_in(self, start: int, end: int) -> Iterator[Node]:
        """Variables and macros in a label, which stay there as they are written."""
        if re.search(rf"{code.VARIABLE}|<<|<%|\([\w-]++:\s*+[\"$_(]", self.body[start:end]):
            yield self.computed_text(start, end)

    def angle_bracket(self, start: int) -> tuple[list[Node], int]:
        """Reads an HTML comment, a tag or a bare `<`, and says where it ends."""
        if self.body.startswith("<!--", start) and (closer := self.find("-->", start + 4)):
            return [], closer.end()
        if not (tag := _TAG.match(self.body, start)):
            return [self.text(start, start + 1)], start + 1
        name, end = tag[1].lower(), tag.end()
        if name == "br":
            return [self.text(start, end, "\n")], end
        if name in ("script", "style") and (closer := self.find(rf"</{name}\s*>", end)):
            read = self.script if name == "script" else self.markup
            return [read(start, closer.end())], closer.end()
        return [self.markup(start, end), *self._active_parts(tag)], end

    def setter(self, start: int, end: int) -> list[Node]:
        return [self.script(start, end)]

    def _active_parts(self, tag: re.Match[str]) -> Iterator[Node]:
        attributes = {
            found[1].lower(): found.span(found.lastindex or 0)
            for found in _ATTRIBUTE.finditer(self.body, *tag.span())
        }
        for name, (start, end) in attributes.items():
            value, place = self.body[start:end], self.at(*tag.span())
            if name.startswith("on") or value.startswith("javascript:"):
                yield self.script(start, end)
            elif name.endswith(("@data-passage", ":data-passage")) or (
                name == "data-passage" and re.search(r"^\$|<%", value) and value not in self.names
            ):
                reach = replace(code.of_script(tag[0], self.names), leads="anywhere")
                yield Unknown(place, "its target is worked out in play", reach)
            elif name in ("data-passage", "passage-name") and value.strip():
                # On a picture or a sound, it names the passage that holds the data.
                if tag[1].lower() not in _MEDIA:
                    yield self._html_link(tag, attributes, (start, end))
            elif name.startswith(("@", "sc-eval:")) or "<%" in value:
                yield self.computed_text(start, end)

    def _html_link(self, tag: re.Match[str], attributes: dict[str, Span], named: Span) -> Unknown:
        place = self.at(*tag.span())
        target = Target(self.at(*named), html.unescape(self.body[slice(*named)]).strip() or None)
        inside = self.body[tag.end() : tag.end() + _LONGEST_HTML_LABEL]
        inside, closed, _ = inside.partition(f"</{tag[1]}")
        label = self.text(*tag.span(), _TAG.sub("", inside) if closed else "")
        setter = self.setter(*attributes["data-setter"]) if "data-setter" in attributes else []
        link = self.link(place, label, setter, target)
        link.in_text = False
        return Unknown(place, "it is a link in HTML", Reach(), [link])
