"""The page of a requirement, a finding, a decision or a probe."""

from collections.abc import Iterable
from typing import get_args

from lorewright.packs.ledger.evidence import Evidence
from lorewright.packs.ledger.outcomes import Outcome
from lorewright.records import Record
from lorewright_site.markup import Child, Html, html, joined, paragraphs, tag
from lorewright_site.packs.ledger.marks import finding_status, ledger_for, status
from lorewright_site.packs.ledger.overview import MEANINGS, named
from lorewright_site.page import Page
from lorewright_site.parts.tables import add_table, plain_table
from lorewright_site.parts.widgets import badge, bullets, callout, facts
from lorewright_site.site import Site

_OUTCOMES = {"passed": "good", "failed": "bad", "skipped": "plain"}


def fill_requirement(site: Site, page: Page, record: Record) -> None:
    row = ledger_for(site).requirements[record["id"]]
    page.say(status(row), " ", tag("span.lw-faint", MEANINGS[row.status_word]))
    page.add(tag("div.lw-intro", paragraphs(record["text"])))
    if row.fault:
        page.add(
            callout("bad", "The evidence does not carry the claim", paragraphs(row.fault.message))
        )
    if row.is_reworded:
        said = "Its words have changed since its evidence was accepted."
        page.add(callout("warn", "Reworded", paragraphs(said)))
    for field, tone, title in (("gap", "warn", "What is not shown"), ("note", "plain", "Note")):
        if record.get(field):
            page.add(callout(tone, title, paragraphs(record[field])))
    _add_tests(site, page, row)
    _add_list(site, page, "Probes", row.probes)
    _add_list(site, page, "Findings", row.findings)
    _add_list(site, page, "Decisions", row.decisions)
    _add_users(site, page, record, ("probe", "finding", "decision"))


def fill_finding(site: Site, page: Page, finding: Record) -> None:
    checks = joined(tag("code", check) for check in finding["checks"])
    about = [("Status", finding_status(finding)), ("Times", finding["recurrence"])]
    page.add(facts([*about, ("Rules against it", checks)]), paragraphs(finding.get("text", "")))
    if (evidence := ledger_for(site).findings[finding["id"]]).tests:
        _add_tests(site, page, evidence)
    _add_list(site, page, "Requirements", named(site, finding, "requirement"))
    _add_users(site, page, finding)


def fill_decision(site: Site, page: Page, decision: Record) -> None:
    users = (each.record for each in site.backlinks.get(decision, ()))
    if later := [site.link(page, each) for each in users if each.kind == "decision"]:
        page.add(callout("warn", "Superseded", tag("p", "By ", joined(later), ".")))
    page.add(facts([("Made on", decision.get("date"))]), paragraphs(decision.get("text", "")))
    _add_list(site, page, "Requirements", named(site, decision, "requirement"))
    _add_list(site, page, "Findings that it answers", named(site, decision, "finding"))
    _add_list(site, page, "Decisions that it replaces", named(site, decision, "decision"))
    _add_users(site, page, decision, ("decision",))


def fill_probe(site: Site, page: Page, probe: Record) -> None:
    about = [
        ("Result", badge(probe["result"], _OUTCOMES[probe["result"]])),
        ("Date", probe["date"]),
        ("Target", probe["target"]),
        ("In production", "yes" if probe["production"] else "no"),
        ("Watched by", probe.get("monitor")),
    ]
    page.add(facts(about), paragraphs(probe.get("text", "")))
    _add_list(site, page, "Requirements", named(site, probe, "requirement"))
    _add_users(site, page, probe)


def _add_tests(site: Site, page: Page, evidence: Evidence) -> None:
    page.heading("Tests")
    if not evidence.tests:
        page.note("No test names it.")
    rows: list[list[Child]] = [
        [
            html(tag("code.lw-path", test.name), " ", badge("switched off") if test.is_off else ""),
            tag("span.lw-path.lw-faint", f"{test.file}:{test.line}"),
        ]
        for test in evidence.tests
    ]
    add_table(site, page, ["Test", "Where"], rows)
    if evidence.results:
        counts = ((name, len(evidence.with_outcome(name))) for name in get_args(Outcome))
        badges = (badge(f"{count:,} {name}", _OUTCOMES[name]) for name, count in counts if count)
        page.say("In the run that this site was built with: ", joined(badges, " "))
    if failed := evidence.with_outcome("failed"):
        page.add(plain_table(["Failed"], ([tag("code.lw-path", each.name)] for each in failed)))


def _add_users(site: Site, page: Page, record: Record, shown: tuple[str, ...] = ()) -> None:
    """What names a record, other than the kinds that its page has shown."""
    users = dict.fromkeys(each.record for each in site.backlinks.get(record, ()))
    _add_list(site, page, "Guides that cite it", (each for each in users if each.kind == "guide"))
    _add_list(site, page, "Used by", (u for u in users if u.kind not in ("guide", *shown)))


def _add_list(site: Site, page: Page, title: str, records: Iterable[Record]) -> None:
    def item(record: Record) -> Html:
        mark: Child = None
        if record.kind == "requirement":
            mark = status(ledger_for(site).requirements[record["id"]])
        elif record.kind == "finding":
            mark = finding_status(record)
        elif record.kind == "probe":
            mark = [record["date"], " ", badge(record["result"], _OUTCOMES[record["result"]])]
        return html(site.link(page, record), " ", mark)

    if items := [item(record) for record in records]:
        page.heading(title)
        page.add(tag("nav", bullets(items), aria_label=title, data_search_exclude="1"))
