"""The Dive's tuning and its cards."""

import json

from lorewright.records import Record
from lorewright.values import Value
from lorewright_site.markup import Child, Html, html, prose, tag
from lorewright_site.page import Page
from lorewright_site.parts.tables import add_table
from lorewright_site.parts.widgets import badge
from lorewright_site.site import Site

_SIGNS = {"AddStat": ("amount", "{:+g}"), "MultiplyStat": ("factor", "\N{MULTIPLICATION SIGN}{:g}")}
_HUES = ("#c9584e", "#2f8590", "#e0a040", "#8a66c4")


def add_tuning(site: Site, page: Page) -> None:
    def row(tunable: Record) -> list[Child]:
        chosen = [" ", badge("chosen", "warn")] if tunable.get("chosen") else None
        return [
            site.link(page, tunable),
            html(tag("strong", json.dumps(tunable["value"])), chosen),
            tag("span.lw-id", f"{tunable['min']} to {tunable['max']}")
            if "min" in tunable.value
            else None,
            tunable["mode"],
            tag("span.lw-long", prose(tunable["blurb"])),
        ]

    if any(each.get("chosen") for each in site.kinds["tunable"]):
        page.note(badge("chosen", "warn"), " marks a value that the design leaves open.")
    columns = ["Tunable", "Value", "Range", "Mode", "What it does"]
    add_table(site, page, columns, map(row, site.kinds["tunable"]))


def add_cards(site: Site, page: Page) -> None:
    for category in site.kinds.get("upgradeCategory", ()):
        cards = [each for each in site.kinds.get("upgrade", ()) if each["category"] == category.id]
        page.say(tag("strong", site.link(page, category)), ". ", category.get("blurb"))
        faces = (_face(site, page, card) for card in cards)
        page.add(tag("section.lw-cards", faces, data_search_exclude="1"))


def fill_card(site: Site, page: Page, card: Record) -> None:
    page.add(tag("div.lw-one-card", _face(site, page, card)))


def _face(site: Site, page: Page, card: Record) -> Html:
    def effect(written: Value) -> Child:
        if written["kind"] not in _SIGNS:
            return tag("b", written["kind"])
        field, form = _SIGNS[written["kind"]]
        stat = site.link_to(page, "stat", written["stat"])
        return [tag("b", form.format(written[field])), " ", stat, " "]

    place = list(site.bundle.records("upgradeCategory")).index(card["category"])
    category = site.link_to(page, "upgradeCategory", card["category"])
    return tag(
        "article.lw-card.lw-upgrade",
        tag("div.lw-card-head", site.link(page, card)),
        tag("div.lw-card-figure", map(effect, card["effects"])),
        tag("div.lw-card-rules", tag("p", card["text"])),
        tag("div.lw-card-foot", category, tag("span", card.get("icon"), aria_hidden="true")),
        style=f"--lw-hue:{_HUES[place % len(_HUES)]}",
    )


def emblem() -> str:
    """Floors that grow darker and richer, for the home page."""
    parts = []
    for depth, shade in enumerate(("#4d8f94", "#377082", "#2b5069", "#1f2f4a")):
        top = 25 * depth
        parts.append(tag("rect", y=top, width=240, height=26, fill=shade))
        for coin in range(2 * depth + 1):
            parts.append(tag("circle", cx=222 - 12 * coin, cy=top + 13, r=4.5, fill="#f0b95c"))
    steps = "M14 19" + "h26v25" * 3 + "h26m-6-5 6 5-6 5"
    parts.append(tag("path", d=steps, fill="none", stroke="#fff", stroke_width=2))
    return tag("svg", parts, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 240 100")
