"""The ledger's tables."""

from collections import Counter

from lorewright.packs.ledger.book import Row
from lorewright.packs.ledger.ids import family_of
from lorewright.packs.ledger.statuses import LIVE, PLANNED, PROBED, SIMULATED, STATUSES, UNKNOWN
from lorewright.records import Record
from lorewright.wording import plural
from lorewright_site.markup import Child, Html, html, shortened, tag
from lorewright_site.packs.ledger.marks import TONES, finding_status, ledger_for, status
from lorewright_site.page import Page
from lorewright_site.parts import tables
from lorewright_site.parts.charts import Bar, bar_chart
from lorewright_site.parts.widgets import badge, some_of
from lorewright_site.site import Site

MEANINGS = {
    UNKNOWN: "Nothing shows it.",
    PLANNED: "It is on the roadmap.",
    SIMULATED: "An automated test shows it.",
    PROBED: "A real build was checked, on a stated day.",
    LIVE: "It was checked in production, and is still watched.",
}
_MOST_FAMILIES = 20
_MOST_NAMED = 4
_LONGEST_TITLE = 90


def summary(site: Site) -> str:
    rows = ledger_for(site).requirements.values()
    proven, partial = sum(row.is_proven for row in rows), sum(row.is_partial for row in rows)
    in_part = f", {partial:,} of them only in part" * bool(partial)
    return f"Evidence carries {proven:,} of {plural(len(rows), 'requirement')}{in_part}."


def families(site: Site) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in ledger_for(site).requirements.values():
        found.setdefault(family_of(row.id) or row.id, []).append(row)
    return found


def requirements(site: Site, page: Page) -> None:
    ledger = ledger_for(site)
    page.title = "The ledger"
    page.introduce("A status is a claim, and evidence must carry it. ", summary(site))
    page.note(
        "Tests were checked against the results of a run."
        if ledger.results is not None
        else "Tests were found in the source. This site was built without the results of a run."
    )
    meanings = (
        tag("div", badge(name, TONES[name]), " ", tag("p", text)) for name, text in MEANINGS.items()
    )
    page.add(tag("div.lw-statuses", meanings), _chart(site))

    def row(each: Row) -> tables.Row:
        record = each.record
        cells: list[Child] = [
            _id(site, page, record),
            record.get("title") or shortened(record["text"], _LONGEST_TITLE),
            status(each),
            sum(not test.is_off for test in each.tests),
            _ids(site, page, each.findings),
        ]
        return tables.Row(cells, each.status_word)

    columns = ["Id", "Requirement", "Status", "Tests", "Findings"]
    tables.add_table(site, page, columns, map(row, ledger.requirements.values()), STATUSES)


def _chart(site: Site) -> Html | None:
    def bar(name: str, rows: list[Row]) -> Bar:
        counts = Counter(row.status_word for row in rows)
        proven = sum(row.is_proven for row in rows)
        return Bar(name, [counts[each] for each in order], f"{proven} of {len(rows)}")

    present = {row.status_word for row in ledger_for(site).requirements.values()}
    order = [each for each in reversed(STATUSES) if each in present]
    if not 1 < len(found := families(site)) <= _MOST_FAMILIES:
        return None
    bars = [bar(name, rows) for name, rows in found.items()]
    return bar_chart("Carried by evidence", bars, legend=order, tones=[TONES[n] for n in order])


def findings(site: Site, page: Page) -> None:
    def row(finding: Record) -> tables.Row:
        cells: list[Child] = [_id(site, page, finding), finding["title"], finding_status(finding)]
        cells += [finding["recurrence"], _ids(site, page, named(site, finding, "requirement"))]
        return tables.Row(cells, finding["status"])

    page.introduce("Where what was written and what is so have been found to differ.")
    columns = ["Id", "Finding", "Status", "Times", "Requirements"]
    tables.add_table(site, page, columns, map(row, site.kinds["finding"]), ["Open", "Resolved"])


def decisions(site: Site, page: Page) -> None:
    rows: list[list[Child]] = [
        [_id(site, page, each), each["title"], _ids(site, page, named(site, each, "requirement"))]
        for each in site.kinds["decision"]
    ]
    page.introduce("What was chosen, and why.")
    tables.add_table(site, page, ["Id", "Decision", "Requirements"], rows)


def named(site: Site, record: Record, kind: str) -> list[Record]:
    others = (each.to_record for each in site.references(record))
    return [other for other in dict.fromkeys(others) if other and other.kind == kind]


def _id(site: Site, page: Page, record: Record) -> Html:
    return tag("span.lw-id", site.link(page, record, record.id))


def _ids(site: Site, page: Page, records: list[Record]) -> Html:
    return html(some_of([_id(site, page, each) for each in records], _MOST_NAMED))
