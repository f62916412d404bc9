"""The campaign in the order of play, and its themes."""

from lorewright.records import Record
from lorewright_site.markup import Child, Html, joined, paragraphs, tag
from lorewright_site.page import Page
from lorewright_site.parts.tables import plain_table
from lorewright_site.parts.widgets import facts, tile, tiles
from lorewright_site.site import Site


def fill(site: Site, page: Page, campaign: Record) -> None:
    start = campaign.get("start", {})
    page.add(
        facts(
            [
                ("Gold at the start", start.get("gold", 0)),
                ("Room in the party", campaign["partySize"]),
            ]
        )
    )
    party = filter(None, (site.content.get("class", name) for name in start.get("party", ())))
    if heroes := [_hero(site, page, hero) for hero in party]:
        page.heading("The first party")
        page.add(tag("div.lw-heroes", tiles(heroes)))
    for theme in site.kinds.get("theme", ()):
        page.heading(site.name(theme))
        fill_theme(site, page, theme)


def _hero(site: Site, page: Page, hero: Record) -> Html:
    portraits = [file] if (file := site.art("portrait", hero.id)) else []
    return tile(page, site.path(hero), site.name(hero), hero.get("role"), portraits)


def fill_theme(site: Site, page: Page, theme: Record) -> None:
    if theme.get("crawl"):
        page.add(tag("blockquote.lw-crawl", paragraphs(theme["crawl"])))
    if opening := _triggered_by(site, page, theme, "ThemeStart"):
        page.say("It opens with ", opening, ".")
    stages = filter(None, (site.content.get("stage", n) for n in site.compiled(theme)["stages"]))

    def row(stage: Record) -> list[Child]:
        users = (each.record for each in site.backlinks.get(stage, ()))
        recruits = (site.link(page, each) for each in users if each.kind == "recruit")
        after = _triggered_by(site, page, stage, "StageCleared")
        return [site.link(page, stage), joined(recruits), after]

    page.add(plain_table(["Stage", "Recruits", "Then"], map(row, stages)))


def _triggered_by(site: Site, page: Page, record: Record, kind: str) -> Html:
    return joined(
        site.link(page, each.record)
        for each in site.backlinks.get(record, ())
        if each.path[:1] == ("trigger",) and each.record["trigger"]["kind"] == kind
    )
