"""The ledger that the site shows, and how its statuses look."""

from functools import lru_cache

from lorewright.packs.ledger.book import Ledger, Row
from lorewright.packs.ledger.command import results_in
from lorewright.packs.ledger.statuses import LIVE, PLANNED, PROBED, SIMULATED, UNKNOWN
from lorewright.records import Record
from lorewright_site.markup import Html, joined
from lorewright_site.parts.widgets import badge
from lorewright_site.site import Site

TONES = {UNKNOWN: "plain", PLANNED: "warn", SIMULATED: "good", PROBED: "info", LIVE: "best"}


@lru_cache(maxsize=1)
def ledger_for(site: Site) -> Ledger:
    """It is given no date, so that the same files build the same site on any day."""
    paths = site.evidence.test_results
    return Ledger(site.content, results_in(site.content, paths) if paths else None)


def heading_of(record: Record) -> str:
    return f"{record.id}: {record['title']}" if record.get("title") else str(record.id)


def status(row: Row) -> Html:
    """What the evidence carries, which may be less than what is claimed."""
    flags = [
        badge("in part", "warn") if row.is_partial else None,
        badge("reworded", "warn") if row.is_reworded else None,
        badge("claim fails", "bad") if row.fault else None,
    ]
    return joined([badge(row.status, TONES[row.status_word]), *filter(None, flags)], " ")


def finding_status(finding: Record) -> Html:
    return badge(finding["status"], "warn" if finding["status"] == "Open" else "good")
