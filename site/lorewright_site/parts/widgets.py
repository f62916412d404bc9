"""Small parts that many pages share."""

from collections.abc import Iterable, Sequence

from lorewright.playing.proving import PROVED, REFUTED, Settled
from lorewright.playing.touring import Seen
from lorewright_site.markup import Child, Html, joined, prose, tag
from lorewright_site.page import Page

_TONES = {PROVED: "good", REFUTED: "bad"}


def badge(text: str, tone: str = "plain") -> Html:
    """The tones are `good`, `bad`, `warn`, `info`, `best` and `plain`."""
    return tag(f"span.lw-badge.lw-{tone}", text)


def verdict_badge(verdict: str) -> Html:
    return badge(verdict, _TONES.get(verdict, "warn"))


def verdict(result: Settled | Seen, claim: str, *remarks: Child) -> Html:
    reason = result.reason
    if result.witness and result.verdict == PROVED and "witness" not in reason:
        reason = f"its witness replays in the engine: {reason}"
    notes: list[Child] = [prose(f"{reason[:1].upper()}{reason[1:]}."), *remarks]
    if isinstance(result, Settled) and result.warning:
        notes.append(["Warning: ", prose(result.warning), "."])
    said = tag("div", tag("strong", claim), ([" ", tag("small", note)] for note in notes))
    shown = verdict_badge(result.verdict), " ", said
    return tag("aside.lw-verdict", shown, data_search_exclude="1")


def facts(pairs: Iterable[tuple[str, Child]]) -> Html:
    """Short values in a row, each under its name. Those that are None are left out."""
    shown = [(name, value) for name, value in pairs if value is not None and value != ""]
    parts = [tag("div", tag("dt", name), tag("dd", value)) for name, value in shown]
    return tag("dl.lw-facts", parts) if parts else Html("")


def callout(tone: str, title: str, *body: Child) -> Html:
    return tag(f"aside.lw-callout.lw-{tone}", tag("p.lw-callout-title", title), *body)


def spoiler(summary: str, *body: Child) -> Html:
    return tag("details.lw-spoiler", tag("summary", summary), *body, data_search_exclude="1")


def bullets(items: Iterable[Child]) -> Html:
    return tag("ul", (tag("li", item) for item in items))


def picture(page: Page, file: str, alt: str = "", style: str = "") -> Html:
    name = "img" + f".{style}" * bool(style)
    return tag(name, src=page.file_url(file), alt=alt, loading="lazy")


def tile(page: Page, path: str, title: str, text: Child, pictures: Sequence[str] = ()) -> Html:
    """Two pictures lie one over the other, and more stand in a row."""
    style = "span.lw-tile-art" + ".lw-in-a-row" * (len(pictures) > 2)
    art = tag(style, (picture(page, file) for file in pictures)) if pictures else None
    words = tag("span.lw-tile-words", tag("strong", title), " ", tag("span", text))
    return page.link(path, art, words, style="lw-tile")


def tiles(items: Iterable[Html]) -> Html:
    return tag("nav.lw-tiles", items, data_search_exclude="1")


def pills(items: Iterable[Child]) -> Html:
    return tag("ul.lw-pills", (tag("li", item, " ") for item in items))


def button(label: str, action: str) -> Html:
    return tag("button.lw-button", label, type="button", data_does=action)


def some_of(items: Sequence[Child], most: int) -> Html:
    """The first few, and how many are left out."""
    more = len(items) - most
    return joined([*items[:most], *[f"and {more:,} more"] * (more > 0)])
