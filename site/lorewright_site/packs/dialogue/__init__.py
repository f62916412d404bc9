"""The pages of the dialogue pack."""

from lorewright.wording import plural
from lorewright_site.packs.dialogue import campaign, dialogues
from lorewright_site.packs.dialogue.staging import staging_of
from lorewright_site.site import Entry, PackPages, Section, Site

_FACES = 4


def _sections(site: Site) -> list[Section]:
    if "dialogue" not in site.kinds:
        return []
    entries = [
        site.listing("dialogue"),
        *(Entry("The campaign", site.path(each)) for each in site.kinds.get("campaign", ())),
        *site.listings("theme", "class", "recruit", "npc", "item", "recipe"),
    ]
    count = plural(len(site.kinds["dialogue"]), "dialogue")
    story = staging_of(site).story
    faces = [file for name in story.classes if (file := site.art("portrait", name))][:_FACES]
    # One or two would be stretched out of shape.
    pictures = faces if len(faces) > 2 else []
    return [Section("Story", f"{count} to play by clicking.", entries, pictures)]


PAGES = PackPages(
    records={"dialogue": dialogues.fill, "campaign": campaign.fill, "theme": campaign.fill_theme},
    listings={"dialogue": dialogues.listing},
    sections=_sections,
)
