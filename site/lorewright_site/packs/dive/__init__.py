"""The pages of the Dive pack."""

from lorewright_site.packs.dive import parts, runs
from lorewright_site.site import Entry, PackPages, Section, Site


def _sections(site: Site) -> list[Section]:
    names = {"tunable": "Tuning", "upgrade": "Cards"}
    entries = [
        *(site.entries(site.kinds.get("dive", [])) or site.listings("dive")),
        *(Entry(name, site.folders[kind]) for kind, name in names.items() if kind in site.kinds),
        *site.listings("biome", "stat", "pad"),
    ]
    summary = "Bank the haul, or go deeper: the tuning, the cards, and what the risk buys."
    pictures = [site.media.drawn("dive", parts.emblem())] if entries else []
    return [Section("The Dive", summary, entries, pictures)] if entries else []


PAGES = PackPages(
    records={"dive": runs.fill, "biome": runs.fill_biome, "upgrade": parts.fill_card},
    listings={"tunable": parts.add_tuning, "upgrade": parts.add_cards},
    sections=_sections,
)
