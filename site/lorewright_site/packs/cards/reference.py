"""The generated tables: signature verbs, the effect vocabulary and the keywords."""

import json

from lorewright.pack import builtin_schemas
from lorewright.records import Record
from lorewright_engine.cards.effects import EFFECTS, Reader
from lorewright_engine.cards.model import Effect
from lorewright_site.markup import Child, joined, prose, tag
from lorewright_site.packs.cards.faces import spread
from lorewright_site.packs.cards.library import library_of
from lorewright_site.page import Page
from lorewright_site.parts.tables import Row, add_table
from lorewright_site.parts.widgets import facts, some_of
from lorewright_site.site import Entry, Site

_MOST_NAMED = 3
_MOST_DRAWN = 24
_USED, _UNUSED = "In use", "Not yet used"


def add_pages(site: Site) -> list[Entry]:
    pages = [_verbs(site), _effects(site)]
    return [Entry(page.title, page.path) for page in pages if page]


def _verbs(site: Site) -> Page | None:
    worlds = [each.record for each in library_of(site).worlds if each.record.get("signature")]
    if not worlds:
        return None
    page = site.new_page("reference/verbs", "Signature verbs")
    page.introduce("What each world does that no other may.")
    rows: list[list[Child]] = [
        [
            site.link(page, world),
            tag("strong", world["signature"]["verb"]),
            world["signature"].get("summary"),
            joined(tag("code", kind) for kind in world["signature"].get("exclusive", ())),
        ]
        for world in worlds
    ]
    add_table(site, page, ["World", "Verb", "What it means", "Effects kept for it"], rows)
    return page


def _effects(site: Site) -> Page:
    library = library_of(site)
    page = site.new_page("reference/effects", "Effect vocabulary")
    page.introduce("All that a card can do. Each example is a card's, in the engine's words.")
    described = json.loads((builtin_schemas("cards") / "effect.schema.json").read_bytes())["$defs"]
    uses: dict[str, dict[Record, Effect]] = {kind: {} for kind in EFFECTS}
    for card in site.kinds["card"]:
        for effect in library.template(card).walk():
            uses[effect.kind].setdefault(card, effect)
    read = Reader(library.everything)

    def row(kind: str) -> Row:
        cards = uses[kind]
        example = tag("em", read(next(iter(cards.values())))) if cards else None
        users = some_of([site.link(page, card) for card in cards], _MOST_NAMED)
        cells = [tag("code", kind), prose(described[kind]["description"]), example, users]
        return Row(cells, _USED if cards else _UNUSED)

    columns = ["Effect", "What it does", "Example", "Cards"]
    add_table(site, page, columns, map(row, sorted(EFFECTS)), [_USED, _UNUSED], is_searched=True)
    return page


def keywords(site: Site, page: Page) -> None:
    page.introduce("Words that a card can carry, and that other cards look for.")
    rows: list[list[Child]] = [
        [site.link(page, keyword), keyword.get("description"), len(_cards_of(site, keyword))]
        for keyword in site.kinds["keyword"]
    ]
    add_table(site, page, ["Keyword", "What it means", "Cards that name it"], rows)


def fill_keyword(site: Site, page: Page, keyword: Record) -> None:
    if keyword.get("description"):
        page.introduce(keyword["description"])
    tax = keyword.get("tax")
    page.add(
        facts(
            [
                ("When applied", "it stays" if keyword.get("persistent") else "it fades"),
                ("Conceals its card", "yes" if keyword.get("conceals") else None),
                ("Tax", tax and [f"{tax['costPer']}, as ", tag("code", tax["kind"])]),
            ]
        )
    )
    if 0 < len(cards := _cards_of(site, keyword)) <= _MOST_DRAWN:
        page.add(spread(site, page, ((card, 1) for card in cards)))


def _cards_of(site: Site, keyword: Record) -> list[Record]:
    users = (each.record for each in site.backlinks.get(keyword, ()))
    return [record for record in dict.fromkeys(users) if record.kind == "card"]
