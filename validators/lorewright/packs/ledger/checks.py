"""The faults of a ledger, a function for each rule. `validate` and `ledger` share them."""

from collections.abc import Iterator
from datetime import date

from lorewright.api import (
    ANY_KIND,
    Content,
    Fault,
    Names,
    Place,
    Related,
    did_you_mean,
    listing,
    near,
    plural,
    quote,
    walk,
)
from lorewright.packs.ledger.book import Ledger, Row
from lorewright.packs.ledger.evidence import carrying_probe, has_come, lack_of_tests
from lorewright.packs.ledger.ids import FINDING_FAMILY, family_of
from lorewright.packs.ledger.kinds import SETTINGS
from lorewright.packs.ledger.statuses import SIMULATED


def unproven_claims(ledger: Ledger) -> Iterator[Fault]:
    rows = [row for row in _judged_rows(ledger) if row.fault]
    alike = [row for row in rows if row.claimed == SIMULATED]
    # One mistake can leave every claim without its tests.
    if not ledger.test_files:
        cause = "no test file was found"
        hint = "write the tests, or say where they are with `tests` in `ledger/settings.yaml`"
    elif ledger.results is not None and not ledger.results:
        alike = [row for row in alike if not lack_of_tests(row, has_results=False)]
        cause = "no test in the results names any id"
        hint = (
            "give the results of the tests; pytest writes the ids only if lorewright is installed"
        )
    else:
        alike = []
    if alike:
        others = f", like {plural(len(alike) - 1, 'other')}" if len(alike) > 1 else ""
        message = f"{quote(alike[0].id)} claims {SIMULATED}{others}, but {cause}"
        yield Fault(alike[0].record.at("status"), message, hint)
    reported = set(alike)
    yield from (row.fault for row in rows if row.fault and row not in reported)


def _judged_rows(ledger: Ledger) -> Iterator[Row]:
    """Without those whose evidence may lie in a record that is broken, and reported for that."""
    content, probes = ledger.content, ledger.content.shelves["probe"]
    broken = [*probes.duplicates, *(each for each in probes.records if not each.sound)]
    named = {part for each in broken for _, part in walk(each.value) if isinstance(part, str)}
    for row in ledger.requirements.values():
        if row.claimed == SIMULATED:
            is_in_doubt = not content.is_whole(SETTINGS)
        else:
            is_in_doubt = row.id in named or probes.may_hide(row.id)
        if not is_in_doubt:
            yield row


def unknown_ids(ledger: Ledger) -> Iterator[Fault]:
    content = ledger.content
    places = {
        (each.id, Place(test.code.source, span=(each.start, each.end))): None
        for test in ledger.tests
        for each in test.mentions
        if each.id not in ledger.requirements
    }
    seen = {name for name, _ in places}
    for result in ledger.results or ():
        for name in result.ids:
            if name not in seen:
                seen.add(name)
                places[name, result.place] = None
    known = Names([*content.shelves["requirement"].by_id, *content.shelves["finding"].by_id])
    for name, place in places:
        kind = "finding" if family_of(name) == FINDING_FAMILY else "requirement"
        if not content.may_exist(kind, name):
            hint = did_you_mean(known.near(name)) or "add it to the ledger, or mend the test"
            yield Fault(place, f"this test names {quote(name)}, which is no {kind}", hint)


def reworded(ledger: Ledger) -> Iterator[Fault]:
    for row in ledger.requirements.values():
        if row.is_reworded:
            message = f"{quote(row.id)} was reworded after its evidence was accepted"
            hint = (
                f"if the evidence still shows it, run `lorewright ledger --accept --only {row.id}`"
            )
            yield Fault(row.record.at("text"), message, hint)


def unguarded_findings(ledger: Ledger) -> Iterator[Fault]:
    rules = _rule_names(ledger.content)
    severities = ledger.content.project.severities
    for name, evidence in ledger.findings.items():
        finding = evidence.record
        checks = finding["checks"]
        for index, check in enumerate(checks):
            if rules is not None and check not in rules:
                hint = did_you_mean(near(check, rules)) or "`lorewright explain` lists the rules"
                yield Fault(finding.at("checks", index), f"unknown rule {quote(check)}", hint)
        if finding["recurrence"] < 2 or any(severities.get(each) != "off" for each in checks):
            continue
        lack = lack_of_tests(evidence, ledger.results is not None)
        if lack and ledger.content.is_whole(SETTINGS):
            off = f", and the rule {listing(checks)} is off" if checks else ""
            message = f"{quote(name)} has happened {finding['recurrence']} times, but {lack.reason}"
            hint = lack.hint if evidence.tests else f"list a rule in `checks`, {lack.hint}"
            yield Fault(finding.at("recurrence"), message + off, hint, lack.related)


def _rule_names(content: Content) -> list[str] | None:
    """None where a record that may declare rules is broken."""
    names = list(content.project.rules)
    for kind in content.project.kinds.values():
        if kind.rules_field:
            if not content.is_whole(kind.name):
                return None
            values = [record.value for record in content.records(kind.name)]
            declared = [each.get(kind.rules_field) for each in values if isinstance(each, dict)]
            names += [name for rules in declared if isinstance(rules, dict) for name in rules]
    return names


def age_in_days(ledger: Ledger, row: Row) -> int | None:
    """Of the probe that carries the claim, if one does, and the day is known."""
    probe = carrying_probe(row) if row.is_proven else None
    if probe is None or ledger.today is None:
        return None
    return (ledger.today - date.fromisoformat(probe["date"])).days


def is_stale(ledger: Ledger, row: Row) -> bool:
    return (age_in_days(ledger, row) or 0) > ledger.stale_after_days


def stale_probes(ledger: Ledger) -> Iterator[Fault]:
    for row in ledger.requirements.values():
        if is_stale(ledger, row) and (probe := carrying_probe(row)):
            age = plural(age_in_days(ledger, row) or 0, "day")
            message = f"{quote(row.id)} rests on a probe that is {age} old"
            hint = f"the limit is {plural(ledger.stale_after_days, 'day')}: probe it again"
            latest = max(each["date"] for each in row.probes if has_come(each, ledger.today))
            if latest > probe["date"] and probe["date"] in row.claimed:
                hint = f"there is a later one: claim `Probed ({latest})`"
            related = [Related(probe.at("date"), "the probe is here")]
            yield Fault(row.record.at("status"), message, hint, related)


def ambiguous_links(content: Content) -> Iterator[Fault]:
    for guide in content.records("guide"):
        for index, link in enumerate(guide["links"]):
            name = link["to"].get(ANY_KIND)
            kinds = [k for k, shelf in content.shelves.items() if name in shelf.ids] if name else []
            if len(kinds) > 1:
                message = f"records of several kinds have the id {quote(name)}"
                hint = f"write {listing((f'[[{kind}:{name}]]' for kind in kinds), 'or')}"
                yield Fault(guide.at("links", index), message, hint)


# By rule. These may find more once there are results, or a date.
CHECKS = {
    "unproven-claim": unproven_claims,
    "unknown-requirement": unknown_ids,
    "reworded-requirement": reworded,
    "unguarded-finding": unguarded_findings,
    "stale-probe": stale_probes,
}
