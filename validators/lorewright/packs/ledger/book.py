"""The ledger as a whole: each requirement and finding, with all that bears on it.

    ledger = ledger_of(run.content)
    for row in ledger.requirements.values():
        print(row.id, row.status, row.tests, row.findings, row.decisions, ledger.guides(row.record))

`guides.links_of` gives the links of a guide.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from hashlib import sha256
from unicodedata import normalize

from lorewright.api import Content, Fault, Record, Value
from lorewright.packs.ledger.evidence import Evidence, claim_fault
from lorewright.packs.ledger.ids import Families
from lorewright.packs.ledger.kinds import ACCEPTANCE, SETTINGS, globs_of
from lorewright.packs.ledger.outcomes import Result
from lorewright.packs.ledger.scanning import files_of_tests, scan
from lorewright.packs.ledger.scanning.code import NamedTest
from lorewright.packs.ledger.statuses import NEED_EVIDENCE, UNKNOWN, split_status

STALE_AFTER_DAYS = 90


@dataclass(eq=False)
class Row(Evidence):
    """A requirement."""

    findings: list[Record] = field(default_factory=list)
    decisions: list[Record] = field(default_factory=list)
    # Why the evidence does not carry the claim, if it does not.
    fault: Fault | None = None
    # The hash of its wording when its evidence was accepted, if it ever was.
    accepted: str | None = None

    @property
    def claimed(self) -> str:
        return str(self.record["status"])

    @property
    def status(self) -> str:
        """What a reader may be told: the claim if the evidence carries it, or else Unknown."""
        return UNKNOWN if self.fault else self.claimed

    @property
    def status_word(self) -> str:
        """One of `STATUSES`, without a date."""
        return split_status(self.status)[0]

    @property
    def is_proven(self) -> bool:
        return self.status_word in NEED_EVIDENCE

    @property
    def is_partial(self) -> bool:
        return self.is_proven and "gap" in self.record.value

    @property
    def wording(self) -> str:
        """A hash of what is claimed. Wrapping the lines differently does not change it."""
        parts = (" ".join(self.record.get(name, "").split()) for name in ("title", "text", "gap"))
        words = normalize("NFC", "\n".join(parts)).encode(errors="replace")
        return f"sha256:{sha256(words).hexdigest()[:16]}"

    @property
    def is_reworded(self) -> bool:
        return self.is_proven and self.accepted not in (None, self.wording)


class Ledger:
    """With no results, a test counts by being in the source. With no day, no probe is too new."""

    def __init__(
        self, content: Content, results: Sequence[Result] | None = None, today: date | None = None
    ) -> None:
        self.content = content
        self.today = today
        self.requirements = {r["id"]: Row(r) for r in content.records("requirement")}
        self.findings = {r["id"]: Evidence(r) for r in content.records("finding")}
        settings = next(iter(content.records(SETTINGS)), None)
        self.stale_after_days: int = settings["staleAfterDays"] if settings else STALE_AFTER_DAYS
        self.test_files, self.tests = content.once(_tests)
        self.results = None if results is None else self._matched(results)
        self.accepted: dict[str, str] = {}
        for acceptance in content.records(ACCEPTANCE):
            self.accepted |= acceptance["wordings"]
        self._gather()
        for row in self.requirements.values():
            row.probes.sort(key=lambda probe: (probe["date"], probe["result"] == "failed"))
            row.accepted = self.accepted.get(row.id)
            row.fault = claim_fault(row, results is not None, today)

    def guides(self, record: Record) -> list[Record]:
        """The guides that cite a record of any kind."""
        return list(self._cited_by.get(record, ()))

    def _matched(self, results: Sequence[Result]) -> list[Result]:
        from lorewright.packs.ledger.matching import matched

        return matched(results, self.tests, {*self.requirements, *self.findings})

    def _gather(self) -> None:
        named: dict[str, Evidence] = {**self.findings, **self.requirements}
        for test in self.tests:
            for name in named.keys() & {mention.id for mention in test.mentions}:
                named[name].tests.append(test)
        for result in self.results or ():
            for name in named.keys() & set(result.ids):
                named[name].results.append(result)
        for kind in ("probe", "finding", "decision"):
            for record in self.content.records(kind):
                for row in filter(None, map(self.requirements.get, record["requirements"])):
                    lists = {
                        "probe": row.probes,
                        "finding": row.findings,
                        "decision": row.decisions,
                    }
                    lists[kind].append(record)

    @cached_property
    def _cited_by(self) -> dict[Record | None, dict[Record, None]]:
        cited: dict[Record | None, dict[Record, None]] = {}
        for guide in self.content.records("guide"):
            for reference in self.content.references(guide):
                cited.setdefault(reference.to_record, {})[guide] = None
        return cited


def ledger_of(content: Content) -> Ledger:
    """The ledger as `validate` sees it: from the files alone, with no results and no clock."""
    return content.once(Ledger)


def families_of(content: Content) -> Families:
    return Families(content.shelves["requirement"].ids)


def as_bundled(content: Content, requirement: Record) -> Value:
    """A game is told what a reader is, even where `unproven-claim` is off or waived."""
    row = ledger_of(content).requirements[requirement["id"]]
    if not row.fault:
        return requirement.value
    return {**requirement.value, "status": row.status, "claimed": row.claimed}


def _tests(content: Content) -> tuple[list[str], list[NamedTest]]:
    settings = next((each for each in content.records(SETTINGS) if "tests" in each.value), None)
    tree = content.project.tree
    files = files_of_tests(tree, globs_of(settings) if settings else None)
    return files, list(scan(tree, files, families_of(content)))
