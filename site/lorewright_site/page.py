"""One page of Markdown, and the files that lie beside it."""

import json
import re
import unicodedata

from lorewright_site.markup import Child, Html, as_script, escape, html, shortened, tag

STATIC = "lorewright"
_LONGEST_TITLE = 120
_FEWEST_IN_CONTENTS = 7


class Page:
    """Each page is the `index.md` of its own folder.

    MkDocs does not rewrite the links in blocks of HTML. With this layout it need not: a page's
    folder is the same in the source and in the site, whatever `use_directory_urls` says.
    """

    def __init__(self, path: str, title: str) -> None:
        self.path = path
        self.title = title if title.strip() else json.dumps(title)
        self.files: dict[str, bytes] = {}
        # Shown above the title, in order.
        self.lead: list[Html] = []
        self.is_searched = True
        # Whether it is in a section of the menu that has other pages to show beside it.
        self.has_menu = False
        self.has_contents = True
        self._blocks: list[str] = []
        self._sections = 0
        self._up = "../" * (path.count("/") + 1) if path else ""

    @property
    def source(self) -> str:
        return source_of(self.path)

    def url(self, path: str) -> str:
        return f"{self._up}{path}{'/' * bool(path)}index.html"

    def file_url(self, file: str) -> str:
        return self._up + file

    def link(self, path: str, *label: Child, style: str = "") -> Html:
        return tag("a" + f".{style}" * bool(style), *label, href=self.url(path))

    def trail(self, *steps: tuple[str, str]) -> None:
        """The pages above this one, each as its path and its name."""
        links = [self.link(path, name) for path, name in steps]
        # Written after the title, since anything before it would be a search result of its own.
        self._blocks.insert(
            0, tag("nav.lw-trail", links, aria_label="Above", data_search_exclude="1")
        )

    def heading(self, text: str, level: int = 2) -> None:
        self._sections += level > 1
        self._blocks.append(_heading(text, level))

    def say(self, *children: Child) -> None:
        self._blocks.append(tag("p", *children))

    def introduce(self, *children: Child) -> None:
        self._blocks.append(tag("p.lw-intro", *children))

    def note(self, *children: Child) -> None:
        self._blocks.append(tag("p.lw-note", *children))

    def add(self, *blocks: Child) -> None:
        """Each is an element that Markdown takes for a block, such as a `div` or a `table`."""
        self._blocks += filter(None, map(html, blocks))

    def player(self, script: str, recording: object) -> None:
        """Loads one of the site's scripts, and the states that it steps through."""
        self.files["recording.js"] = as_script("lorewrightRecording", recording)
        sources = ("recording.js", self.file_url(f"{STATIC}/{script}"))
        self.add(*(tag("script", src=each, defer=True) for each in sources))

    def markdown(self) -> bytes:
        # The theme puts a title into the page as it stands, so it is escaped here.
        title = json.dumps(escape(shortened(self.title, _LONGEST_TITLE)), ensure_ascii=False)
        settings = [f"title: {title}"]
        has_contents = self.has_contents and self._sections >= _FEWEST_IN_CONTENTS
        hidden = ["navigation"] * (not self.has_menu) + ["toc"] * (not has_contents)
        settings += [f"hide: [{', '.join(hidden)}]"] * bool(hidden)
        settings += ["search: {exclude: true}"] * (not self.is_searched)
        blocks = ["\n".join(["---", *settings, "---"]), *self.lead, _heading(self.title, 1)]
        return ("\n\n".join([*blocks, *self._blocks]) + "\n").encode()


def source_of(path: str) -> str:
    return f"{path}{'/' * bool(path)}index.md"


def anchor_of(heading: str) -> str:
    """The id that Markdown gives a heading. Empty where that is not certain."""
    plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    anchor = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())
    return "" if "__" in anchor else anchor


def _heading(text: str, level: int) -> str:
    text = " ".join(text.split())
    # The theme's own ids have two underscores, and no heading may take one of them.
    if "__" in re.sub(r"\W", "", text, flags=re.ASCII):
        return tag(f"h{level}", text)
    return f"{'#' * level} {escape(text)}"
