"""The pages of the cards pack."""

from lorewright.wording import plural
from lorewright_site.packs.cards import cards, reference, worlds
from lorewright_site.packs.cards.library import library_of
from lorewright_site.site import PackPages, Section, Site


def _sections(site: Site) -> list[Section]:
    if "card" not in site.kinds:
        return []
    listed = [world.record for world in library_of(site).worlds]
    entries = [
        *site.listings("world"),
        *site.entries(listed),
        *site.listings("card", "deck", "keyword"),
        *reference.add_pages(site),
    ]
    summary = (
        f"{plural(len(listed), 'world')} and {plural(len(site.kinds['card']), 'card')},"
        " with what each card does and how the games go."
    )
    pictures = worlds.pictures(site, listed[0]) if listed else []
    return [Section("Card game", summary, entries, pictures)]


PAGES = PackPages(
    records={
        "world": worlds.fill,
        "notice": worlds.fill_notice,
        "card": cards.fill,
        "deck": cards.fill_deck,
        "pool": cards.fill_pool,
        "keyword": reference.fill_keyword,
    },
    listings={"world": worlds.listing, "card": cards.listing, "keyword": reference.keywords},
    names={"world": lambda world: world.get("display", {}).get("name") or str(world.id)},
    sections=_sections,
)
