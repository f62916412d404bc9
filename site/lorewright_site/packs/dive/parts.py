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
            return tag("div", written["kind"])
        field, form = _SIGNS[written["kind"]]
        stat = site.link_to(page, "stat", written["stat"])
        return tag("div", stat, " ", form.format(written[field]))

    place = list(site.bundle.records("upgradeCategory")).index(card["category"])
    return tag(
        "article.lw-card.lw-upgrade",
        tag("div.lw-card-head", site.link(page, card)),
        tag("div.lw-card-icon", card["icon"], aria_hidden="true") if card.get("icon") else None,
        tag("div.lw-card-rules", tag("p", card["text"])),
        tag("div.lw-card-foot", tag("div", map(effect, card["effects"]))),
        style=f"--lw-hue:{_HUES[place % len(_HUES)]}",
    )


def emblem() -> str:
    """Floors that grow darker and richer, for the home page."""
    shades = ("#3f7d86", "#336477", "#2c4c66", "#263752", "#1b2238")
    floors = (
        [
            tag("path", d=f"M0 {20 * n}H{30 + 22 * n}v10h22v-10H200V100H0z", fill=shade),
            (
                tag("circle", cx=186 - 11 * c, cy=20 * n + 11, r=4, fill="#f0b95c")
                for c in range(n + 1)
            ),
        ]
        for n, shade in enumerate(shades)
    )
    way = tag(
        "path",
        d="M41 0v20h22v20h22v20h22v20h22v14",
        fill="none",
        stroke="#fff",
        stroke_dasharray="3 3",
    )
    sky = tag("rect", width=200, height=20, fill="#7fb7ae")
    return tag("svg", sky, floors, way, xmlns="http://www.w3.org/2000/svg", viewBox="0 0 200 100")
