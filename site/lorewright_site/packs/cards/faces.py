"""Cards, drawn as cards. Their rules are in the engine's own words."""

from collections.abc import Iterable

from lorewright.records import Record
from lorewright.values import Value
from lorewright_engine.cards.model import Card
from lorewright_engine.cards.text import keyword_text, rules_text
from lorewright_site.markup import Html, html, tag
from lorewright_site.packs.cards.library import hues, library_of
from lorewright_site.page import Page
from lorewright_site.parts.widgets import picture
from lorewright_site.site import Site


def face(
    site: Site, page: Page, card: Record, world: Record | None = None, copies: int = 1
) -> Html:
    """As it reads in `world`, or else in its own."""
    library = library_of(site)
    template, owner = library.template(card), library.owner(card)
    unit = "progress to clear" if template.is_hazard else "energy to play"
    cost = tag("span.lw-cost", template.cost, title=f"{template.cost} {unit}")
    art = site.art("art", card.get("insetKey"))
    words = zip(template.keywords, keyword_text(Card(0, template)), strict=True)
    keywords = [
        html(site.link(page, keyword, text), " ")
        for name, text in words
        if (keyword := site.content.get("keyword", name))
    ]
    traits = ["Hazard" if template.is_hazard else "Player card"]
    traits += ["cannot be discarded"] * (template.is_hazard and not template.discardable)
    traits += [card["rarity"]] if card.get("rarity", "common") != "common" else []
    hue = hues(owner)[-1:]
    return tag(
        "article.lw-card." + ("lw-hazard" if template.is_hazard else "lw-tool"),
        tag("div.lw-card-head", site.link(page, card), " ", cost),
        picture(page, art, style="lw-card-art") if art else None,
        tag("div.lw-card-keywords", keywords) if keywords else None,
        tag("div.lw-card-rules", (tag("p", line) for line in rules(site, card, world or owner))),
        tag("p.lw-flavor", card["flavor"]) if card.get("flavor") else None,
        tag(
            "div.lw-card-foot",
            tag("span", ", ".join(traits)),
            tag("b", f" \N{MULTIPLICATION SIGN}{copies}") if copies != 1 else None,
        ),
        style=f"--lw-hue:{hue[0]}" if hue else None,
    )


def rules(site: Site, card: Record, world: Record | None) -> list[Html]:
    library = library_of(site)
    template = library.template(card)
    lines = rules_text(library.reading(world), template)
    if not template.is_hazard:
        return [html(line) for line in lines]
    parts = (line.partition(": ") for line in lines)
    return [html(tag("b", f"{hook}:"), " ", text) for hook, _, text in parts]


def spread(
    site: Site, page: Page, cards: Iterable[tuple[Record, int]], world: Record | None = None
) -> Html:
    """Each card with its number of copies. A search finds a card on its own page, not here."""
    faces = (face(site, page, card, world, copies) for card, copies in cards)
    return tag("section.lw-cards", faces, data_search_exclude="1")


def counted(site: Site, entries: Iterable[Value]) -> list[tuple[Record, int]]:
    """The cards of a deck or an act."""
    copies: dict[Record, int] = {}
    for entry in entries:
        if card := site.content.get("card", entry["templateId"]):
            copies[card] = copies.get(card, 0) + entry["count"]
    return list(copies.items())
