"""Whether evidence carries a claim."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from lorewright.api import Fault, Record, Related, plural, quote
from lorewright.packs.ledger.outcomes import Outcome, Result
from lorewright.packs.ledger.scanning.code import NamedTest
from lorewright.packs.ledger.statuses import LIVE, NEED_EVIDENCE, SIMULATED, split_status

_MOST_RELATED = 3


@dataclass(eq=False)
class Evidence:
    """A requirement or a finding, with what names it."""

    record: Record
    # In the source, those that are switched off included.
    tests: list[NamedTest] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    # From the oldest to the latest.
    probes: list[Record] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.record["id"])

    def with_outcome(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.results if result.outcome == outcome]


class Lack(NamedTuple):
    """What is wrong with some evidence, in words that can follow "but"."""

    reason: str
    hint: str
    related: tuple[Related, ...] = ()


def claim_fault(evidence: Evidence, has_results: bool, today: date | None) -> Fault | None:
    requirement = evidence.record
    status, day = split_status(requirement["status"])
    if status not in NEED_EVIDENCE:
        return None
    if status == SIMULATED:
        lack = lack_of_tests(evidence, has_results)
    else:
        lack = _lack_of_probes(evidence, day, today) or _failures(evidence)
    if lack is None:
        return None
    message = f"{quote(evidence.id)} claims {requirement['status']}, but {lack.reason}"
    return Fault(requirement.at("status"), message, lack.hint, lack.related)


def lack_of_tests(evidence: Evidence, has_results: bool) -> Lack | None:
    if not evidence.tests:
        spelt = evidence.id.replace("-", "_")
        hint = (
            f'mark a test with `@pytest.mark.requirement("{evidence.id}")`,'
            f" or put {quote(spelt)} in its name"
        )
        if not evidence.results:
            return Lack("no test names it", hint)
        reason = f"no test names it in the source, though {_tests_named(evidence.results)} did"
        hint = "if that test still exists, write the id out at it, in a file that `tests` covers"
        return Lack(f"{reason} in the results", hint)
    related = tuple(Related(test.place, "this test names it") for test in evidence.tests)
    related = related[:_MOST_RELATED]
    if all(test.is_off for test in evidence.tests):
        reason = "each test that names it is skipped, or expected to fail"
        return Lack(reason, "such a test shows nothing: make it run and pass", related)
    if not has_results or (evidence.with_outcome("passed") and not evidence.with_outcome("failed")):
        return None
    if evidence.results:
        skipped = f"{_tests_named(evidence.results)} did not run"
        return _failures(evidence) or Lack(skipped, "a skipped test shows nothing: run it")
    return Lack("no test in the results names it", "give the results of every test", related)


def _failures(evidence: Evidence) -> Lack | None:
    failed = evidence.with_outcome("failed")
    hint = "one failure outweighs any number of passes: mend it, or claim less"
    return Lack(f"{_tests_named(failed)} failed", hint) if failed else None


def _tests_named(results: list[Result]) -> str:
    others = f" and {plural(len(results) - 1, 'other')}" if len(results) > 1 else ""
    return f"the test {quote(results[0].name)}{others}"


def _lack_of_probes(evidence: Evidence, day: str | None, today: date | None) -> Lack | None:
    """With no day, the claim is `Live & Probed`."""
    if not evidence.probes:
        hint = "record the check in `ledger/probes.yaml`, with its date, or claim less"
        return Lack("no probe names it", hint)
    probe = carrying_probe(evidence)
    # A pass with a mistyped year must not hide a failure.
    done = [p for p in evidence.probes if p["result"] == "failed" or has_come(p, today)]
    latest = (done or evidence.probes)[-1]
    if latest["result"] == "failed":
        to_come = evidence.probes[evidence.probes.index(latest) + 1 :][:_MOST_RELATED]
        related = (
            Related(latest.at("result"), "the probe is here"),
            *(Related(each.at("date"), "this day has not come yet") for each in to_come),
        )
        reason = f"its latest probe, of {latest['date']}, failed"
        return Lack(reason, "probe it again once it is mended, or claim less", related)
    related = (Related(latest.at("date"), "its latest probe is here"),)
    if probe is None and day:
        hint = f"claim `Probed ({latest['date']})`, or record the probe of that day"
        return Lack("no probe of that day passed", hint, related)
    if probe is None:
        hint = f"{LIVE} needs a probe with `production: true` and a `monitor`"
        return Lack("no probe shows it working, and watched, in production", hint, related)
    if not has_come(probe, today):
        related = (Related(probe.at("date"), "the probe is here"),)
        return Lack(f"{probe['date']} has not come yet", "record a probe once it is done", related)
    # What passed before a failure says nothing of what was mended after it.
    failed = [p for p in done if day and p["result"] == "failed" and p["date"] >= day]
    if failed:
        related = (Related(failed[-1].at("result"), "the probe is here"),)
        hint = f"it has passed again: claim `Probed ({latest['date']})`"
        return Lack(f"a probe has failed since, on {failed[-1]['date']}", hint, related)
    return None


def has_come(probe: Record, today: date | None) -> bool:
    """It may be tomorrow already where the probe was made."""
    return today is None or (date.fromisoformat(probe["date"]) - today).days <= 1


def carrying_probe(evidence: Evidence) -> Record | None:
    """The probe on which a claim of `Probed` or `Live & Probed` rests."""
    status, day = split_status(evidence.record["status"])
    if status == LIVE:
        # Only the latest says how production is now.
        latest = [probe for probe in evidence.probes if probe["production"]][-1:]
        fitting = [probe for probe in latest if "monitor" in probe.value]
    else:
        fitting = [probe for probe in evidence.probes if probe["date"] == day]
    return next((probe for probe in fitting if probe["result"] == "passed"), None)
