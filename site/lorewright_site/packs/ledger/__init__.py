"""The pages of the ledger pack: the ledger itself, and the guides."""

from lorewright.packs.ledger.kinds import ACCEPTANCE, SETTINGS
from lorewright_site.packs.ledger import entries, guides, overview, traceability
from lorewright_site.packs.ledger.marks import heading_of
from lorewright_site.site import Entry, PackPages, Section, Site


def _sections(site: Site) -> list[Section]:
    sections = []
    if listed := site.kinds.get("guide"):
        pages = [Entry("All guides", site.folders["guide"]), *site.entries(listed)]
        sections.append(Section("Guides", "How each part works, in plain words.", pages))
    if "requirement" in site.kinds:
        pages = [
            Entry("Requirements", site.folders["requirement"]),
            traceability.add_pages(site),
            *site.listings("finding", "decision", "probe"),
        ]
        sections.append(Section("Ledger", overview.summary(site), pages))
    return sections


PAGES = PackPages(
    records={
        "requirement": entries.fill_requirement,
        "finding": entries.fill_finding,
        "decision": entries.fill_decision,
        "probe": entries.fill_probe,
        "guide": guides.fill,
    },
    listings={
        "requirement": overview.requirements,
        "finding": overview.findings,
        "decision": overview.decisions,
        "guide": guides.listing,
    },
    names=dict.fromkeys(("requirement", "finding", "decision", "probe"), heading_of),
    self_linking=("requirement", "finding", "decision", "probe", "guide"),
    hidden=(SETTINGS, ACCEPTANCE),
    sections=_sections,
)
