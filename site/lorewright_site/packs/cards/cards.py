"""The pages of cards, decks and pools."""

from lorewright.records import Record
from lorewright.wording import plural
from lorewright_site.markup import Child, joined, tag
from lorewright_site.packs.cards.faces import counted, face, rules, spread
from lorewright_site.packs.cards.library import library_of
from lorewright_site.page import Page
from lorewright_site.parts.tables import Row, add_table
from lorewright_site.parts.widgets import facts, some_of
from lorewright_site.site import Site

_SIDES = {"world": "Hazards", "player": "Player cards"}
_MOST_WORLDS = 12


def fill(site: Site, page: Page, card: Record) -> None:
    library = library_of(site)
    template, owner = library.template(card), library.owner(card)
    # A search can bring a reader here without passing the world's page.
    for notice in library.notices(owner) if owner else ():
        page.note("Its world has a support notice: ", site.link(page, notice), ".")
    worlds = [site.link(page, each.record) for each in library.worlds if card in each.arrivals]
    unit = "progress" if template.is_hazard else "energy"
    about = facts(
        [
            ("To clear" if template.is_hazard else "To play", f"{template.cost} {unit}"),
            ("Belongs to", site.link(page, owner) if owner else "every world"),
            ("Met in", some_of(worlds, _MOST_WORLDS) or "no world"),
        ]
    )
    meanings = [
        tag("p", tag("strong", site.link(page, keyword)), ": ", keyword["description"])
        for name in template.keywords
        if (keyword := site.content.get("keyword", name)) and keyword.get("description")
    ]
    beside = tag("section", about, meanings, data_search_exclude="1")
    page.add(tag("div.lw-one-card", face(site, page, card), beside))


def listing(site: Site, page: Page) -> None:
    library = library_of(site)

    def row(card: Record) -> Row:
        template, owner = library.template(card), library.owner(card)
        cells: list[Child] = [
            site.link(page, card),
            site.link(page, owner) if owner else "Shared",
            template.cost,
            joined(site.link_to(page, "keyword", name) for name in template.keywords),
            [tag("div", line) for line in rules(site, card, owner)],
        ]
        return Row(cells, _SIDES[card["kind"]])

    page.introduce("A hazard's cost is the progress that clears it. A player card's is energy.")
    columns = ["Card", "World", "Cost", "Keywords", "Rules"]
    add_table(site, page, columns, map(row, site.kinds["card"]), list(_SIDES.values()))


def fill_deck(site: Site, page: Page, deck: Record) -> None:
    cards = counted(site, deck["cards"])
    page.introduce(f"A starter deck of {plural(sum(copies for _, copies in cards), 'card')}.")
    page.add(spread(site, page, cards))


def fill_pool(site: Site, page: Page, pool: Record) -> None:
    page.introduce("An effect that names this pool takes its cards from these.")
    entries = ({"templateId": name, "count": 1} for name in pool["cards"])
    page.add(spread(site, page, counted(site, entries)))
