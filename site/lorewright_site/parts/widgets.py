"""Small parts that many pages share."""

from collections.abc import Iterable, Sequence

from lorewright.playing.proving import PROVED, REFUTED, Settled
from lorewright_site.markup import Child, Html, prose, tag
from lorewright_site.page import Page

_TONES = {PROVED: "good", REFUTED: "bad"}


def badge(text: str, tone: str = "plain") -> Html:
    """The tones are `good`, `bad`, `warn`, `info`, `best` and `plain`."""
    return tag(f"span.lw-badge.lw-{tone}", text)


def verdict_badge(verdict: str) -> Html:
    return badge(verdict, _TONES.get(verdict, "warn"))


def verdict(settled: Settled, claim: str) -> Html:
    warning = settled.warning and tag("small", "Warning: ", prose(settled.warning))
    reason = tag("small", prose(settled.reason[:1].upper() + settled.reason[1:]))
    said = tag("div", tag("strong", claim), " ", reason, " ", warning)
    return tag("div.lw-verdict", verdict_badge(settled.verdict), " ", said)


def facts(pairs: Iterable[tuple[str, Child]]) -> Html:
    """Short values in a row, each under its name. Those that are None are left out."""
    shown = [(name, value) for name, value in pairs if value is not None and value != ""]
    parts = [tag("div", tag("dt", name), tag("dd", value)) for name, value in shown]
    return tag("dl.lw-facts", parts) if parts else Html("")


def callout(tone: str, title: str, *body: Child) -> Html:
    return tag(f"aside.lw-callout.lw-{tone}", tag("p.lw-callout-title", title), *body)


def spoiler(summary: str, *body: Child) -> Html:
    return tag("details.lw-spoiler", tag("summary", summary), *body)


def bullets(items: Iterable[Child]) -> Html:
    return tag("ul", (tag("li", item) for item in items))


def picture(page: Page, file: str, alt: str = "", style: str = "") -> Html:
    name = "img" + f".{style}" * bool(style)
    return tag(name, src=page.file_url(file), alt=alt, loading="lazy")


def tile(page: Page, path: str, title: str, text: Child, pictures: Sequence[str] = ()) -> Html:
    art = tag("span.lw-tile-art", (picture(page, file) for file in pictures)) if pictures else None
    words = tag("span.lw-tile-words", tag("strong", title), " ", tag("span", text))
    return page.link(path, art, words, style="lw-tile")


def tiles(items: Iterable[Html]) -> Html:
    return tag("nav.lw-tiles", items, data_search_exclude="1")
