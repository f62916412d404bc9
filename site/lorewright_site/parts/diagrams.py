"""Mermaid diagrams. The browser draws them, with the script that `mermaidx` installs."""

import json
import re

from lorewright_site.markup import Html, showable, tag
from lorewright_site.page import Page

# Past this, a drawing is slow to make and too tangled to read.
MOST_BOXES = 120
MOST_ARROWS = 300

_SHAPES = {"box": '["{}"]', "round": '(["{}"])', "fork": '{{{{"{}"}}}}'}
_NOT_PLAIN = re.compile(r"[^A-Za-z0-9 ,.?'\u00a0-\U0010ffff]")


def diagram(source: str, label: str = "Diagram", links: str | None = None) -> Html:
    """Its class is not `mermaid`, for which the theme would fetch a script of its own."""
    shown = tag("pre", source)
    return tag(
        "figure.lw-diagram", shown, aria_label=label, data_links=links, data_search_exclude="1"
    )


class Flowchart:
    def __init__(self, page: Page, direction: str) -> None:
        self._page = page
        self._lines = [f"flowchart {direction}"]
        self._ids: dict[object, str] = {}
        self._links: dict[str, str] = {}
        self._arrows = 0
        # Some box or arrow did not fit.
        self.is_cut = False

    def __contains__(self, key: object) -> bool:
        return key in self._ids

    def box(
        self,
        key: object,
        *lines: str,
        shape: str = "box",
        tone: str = "",
        path: str | None = None,
        anchor: str | None = None,
    ) -> None:
        """It links to the page at `path`, or to an `anchor` in this one."""
        if key in self._ids:
            return
        if len(self._ids) >= MOST_BOXES:
            self.is_cut = True
            return
        name = self._ids[key] = f"n{len(self._ids)}"
        text = _SHAPES[shape].format("<br>".join(map(_label, lines)))
        self._lines.append(f"{name}{text}" + f":::lw-{tone}" * bool(tone))
        if path is not None:
            self._links[name] = self._page.url(path)
        elif anchor is not None:
            self._links[name] = f"#{anchor}"

    def arrow(self, source: object, target: object, *lines: str, is_dashed: bool = False) -> None:
        if source not in self._ids or target not in self._ids or self._arrows >= MOST_ARROWS:
            self.is_cut = True
            return
        self._arrows += 1
        label = f'|"{"<br>".join(map(_label, lines))}"|' if lines else ""
        line = "-.->" if is_dashed else "-->"
        self._lines.append(f"{self._ids[source]} {line}{label} {self._ids[target]}")

    def html(self, label: str) -> Html:
        return diagram("\n".join(self._lines), label, json.dumps(self._links))


def _label(text: str) -> str:
    """Mermaid writes a character reference as `#60;`."""
    text = showable(" ".join(text.split())) or "\u00a0"
    encoded = _NOT_PLAIN.sub(lambda found: f"#{ord(found[0])};", text)
    # It takes `1. ` for a list, and a line with `direction TB` anywhere in it for a setting.
    return re.sub(r"(?<=\d)\.(?= )|(?<=direction) ", lambda found: f"#{ord(found[0])};", encoded)
