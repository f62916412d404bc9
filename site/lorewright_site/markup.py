"""HTML in which users' text stays text. A plain `str` is always escaped, and `Html` never is."""

import json
import re
from collections.abc import Iterable
from typing import TypeAlias

from lorewright.wording import pieces

# What HTML, Markdown, its common extensions or a template engine would act on. A character
# reference means the same to all of them, so one escape serves a heading and an attribute alike.
_ACTIVE = re.compile(r"""[&<>"\\`*_\[\]{}|#~^$\n\r\t\u2028\u2029]""")
# Python-Markdown marks its own placeholders with control codes.
_UNSHOWABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_VOID = {"br", "hr", "img", "input"}
# The search index joins text as it stands, so these end with a space that parts their words.
_SPACED = {"div", "dt", "dd", "td", "th", "summary", "figcaption", "option"}


class Html(str):
    """Markup on one line, so that Markdown passes it through as one block."""

    __slots__ = ()


Child: TypeAlias = "str | int | float | Iterable[Child] | None"


def showable(text: str) -> str:
    return _UNSHOWABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def escape(text: str) -> Html:
    return Html(_ACTIVE.sub(lambda c: _NAMED.get(c[0]) or f"&#{ord(c[0])};", showable(text)))


def html(*children: Child) -> Html:
    return Html("".join(map(_markup, children)))


def _markup(child: Child) -> str:
    if child is None or isinstance(child, Html):
        return child or ""
    return escape(str(child)) if isinstance(child, str | int | float) else html(*child)


def tag(name: str, /, *children: Child, **attributes: str | float | bool | None) -> Html:
    """`tag("a.lw-chip", "Spore", href=url, data_id=7)`. None and False leave an attribute out."""
    name, *classes = name.split(".")
    written = f' class="{escape(" ".join(classes))}"' if classes else ""
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            written += f' {key.rstrip("_").replace("_", "-")}="{text}"'
    if name in _VOID:
        return Html(f"<{name}{written}>")
    return Html(f"<{name}{written}>{html(*children)}{' ' * (name in _SPACED)}</{name}>")


def joined(parts: Iterable[Child], separator: str = ", ") -> Html:
    return Html(escape(separator).join(map(_markup, parts)))


def prose(text: str) -> Html:
    """A message of the toolchain, whose `quoted` names are set as code."""
    return html(tag("code", part) if is_quoted else part for part, is_quoted in pieces(text))


def paragraphs(text: str) -> Html:
    parts = (" ".join(each.split()) for each in text.split("\n\n"))
    return html(tag("p", prose(each)) for each in parts if each)


def as_script(name: str, value: object) -> bytes:
    """Data as a script, which unlike `fetch` also loads in a page that is opened from disk."""
    return f"window.{name} = {json.dumps(value, separators=(',', ':'))};\n".encode()


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    whole_words = text[:length].rpartition(" ")[0].rstrip(".,;:")
    return (whole_words if len(whole_words) > length // 2 else text[: length - 1]) + "…"
