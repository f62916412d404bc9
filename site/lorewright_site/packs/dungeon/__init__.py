"""The pages of the dungeon pack."""

from lorewright.wording import plural
from lorewright_site.packs.dungeon import levels
from lorewright_site.packs.dungeon.boards import emblem
from lorewright_site.site import PackPages, Section, Site


def _sections(site: Site) -> list[Section]:
    if "level" not in site.kinds:
        return []
    entries = [site.listing("level"), *site.entries(site.kinds.get("contract", []))]
    summary = f"{plural(len(site.kinds['level']), 'level')}, with their verdicts and solutions."
    return [Section("Dungeon", summary, entries, [site.media.drawn("dungeon", emblem())])]


PAGES = PackPages(
    records={"level": levels.fill, "contract": levels.fill_contract},
    listings={"level": lambda site, page: levels.add_list(site, page, site.kinds["level"])},
    sections=_sections,
)
