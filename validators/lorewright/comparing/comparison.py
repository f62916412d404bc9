"""All that `diff` finds."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewright.baseline.applying import skipped_by_rules
from lorewright.baseline.identity import identity_of
from lorewright.comparing import games
from lorewright.comparing.affected import Reach, catalogue_if_playable, subjects_of
from lorewright.comparing.base import Base
from lorewright.comparing.checks import Easing, eased_checks
from lorewright.comparing.checks.claims import eased_claims
from lorewright.comparing.dependents import Dependents, find_dependents
from lorewright.comparing.diagnostics import after_renames, renamed_files, without
from lorewright.comparing.records import RecordChanges, compare_records, name_of
from lorewright.comparing.saves import lost_to_saves
from lorewright.diagnostics import Diagnostic
from lorewright.pack import LostToSaves
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Subject
from lorewright.playing.proving import REFUTED
from lorewright.playing.workers import Workers
from lorewright.wording import listing, plural


class Play(NamedTuple):
    budget: int
    seeds: range
    jobs: int


@dataclass
class Comparison:
    revision: str
    commit: str
    notes: list[str]
    checks: list[Easing] = field(default_factory=list)
    records: RecordChanges = field(default_factory=RecordChanges)
    dependents: Dependents = field(default_factory=Dependents)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # How many of the base's diagnostics are gone, and not merely silenced.
    mended: int = 0
    affected: list[Subject] = field(default_factory=list)
    proofs: list[games.LostProof] = field(default_factory=list)
    win_rates: list[games.WinRate] = field(default_factory=list)
    lost_to_saves: list[LostToSaves] = field(default_factory=list)

    def passes(self, strict: bool) -> bool:
        if strict:
            return not (self.checks or self.diagnostics or self.proofs)
        has_errors = any(each.severity == "error" for each in self.diagnostics)
        return not (has_errors or any(each.after == REFUTED for each in self.proofs))


def compare(base: Base, head: Run, play: Play | None) -> Comparison:
    found = Comparison(base.revision, base.commit, list(base.notes))
    renames = renamed_files(base.run, head) if base.run else {}
    found.checks = eased_checks(base, head, renames)
    if base.fault is None:
        found.records = compare_records(base.run.content if base.run else None, head.content)
        found.dependents = find_dependents(base, head, found.records)
    if base.run:
        found.lost_to_saves = lost_to_saves(base.run.content, head.content, found.records)
    _note_what_no_rule_saw(found, head)
    if doubted := found.records.in_doubt:
        count = plural(doubted, "record")
        found.notes.append(f"Not compared: {count} that may be in a file which cannot be read.")
    _compare_diagnostics(found, base.run, head, renames)
    _compare_games(found, base, head, play)
    return found


def _note_what_no_rule_saw(found: Comparison, head: Run) -> None:
    edited = {*found.records.added, *(each.after for each in found.records.changed)}
    waived = (each for waiver in head.content.waivers for each in waiver.covered)
    skipped = skipped_by_rules(head.content.project, [*head.report.baselined, *waived])
    if unseen := [name_of(each) for each in skipped if each in edited]:
        found.notes.append(
            f"No rule saw the change to {listing(unseen)}: rules skip a record whose `schema`"
            " fault is waived or in the baseline."
        )


def _compare_diagnostics(
    found: Comparison, base: Run | None, head: Run, renames: dict[str, str]
) -> None:
    before = base.report.diagnostics if base else ()
    old = [(after_renames(identity_of(each), renames), each.severity) for each in before]
    # An error that has become a warning is not new. A warning that has become an error is.
    errors = [each for each in head.report.diagnostics if each.severity == "error"]
    warnings = [each for each in head.report.diagnostics if each.severity != "error"]
    new_errors = without(errors, (name for name, level in old if level == "error"), identity_of)
    left = without((name for name, _ in old), map(identity_of, errors), lambda name: name)
    new = {*map(id, new_errors), *map(id, without(warnings, left, identity_of))}
    found.diagnostics = [each for each in head.report.diagnostics if id(each) in new]
    waived = [each for waiver in head.content.waivers for each in waiver.covered]
    remaining = map(identity_of, [*warnings, *head.report.baselined, *waived])
    severities = head.content.project.severities
    gone = without(left, remaining, lambda name: name)
    if not any(each.fault.fatal for each in new_errors):
        found.mended = sum(severities.get(each.rule) != "off" for each in gone)


def _compare_games(found: Comparison, base: Base, head: Run, play: Play | None) -> None:
    if not any(pack.playables for pack in head.content.project.packs):
        return
    before, after = catalogue_if_playable(base.run), catalogue_if_playable(head)
    if after is None:
        found.notes.append("Nothing was proved or played: the content has errors that stop play.")
        return
    subjects = subjects_of(after)
    found.affected = Reach(base, before, after).affected(subjects)
    if before is None and base.run:
        found.notes.append("The base has errors that stop play, so it was not proved or played.")
    old_subjects = set(subjects_of(before)) if before else set()
    if before:
        told = {each.record for each in found.checks if each.is_weaker}
        kept = [each for each in found.affected if each in old_subjects]
        found.checks += [e for e in eased_claims(before, after, kept) if e.record not in told]
        found.checks.sort(key=lambda each: not each.is_weaker)
    if play is None:
        found.notes += ["Nothing was proved or played, as asked."] * bool(found.affected)
        return
    ready = [each for each in found.affected if not games.why_unplayable(after, each)]
    shared = [
        e for e in ready if before and e in old_subjects and not games.why_unplayable(before, e)
    ]
    with ExitStack() as stack:
        new = stack.enter_context(Workers(after, play.jobs))
        old = stack.enter_context(Workers(before, play.jobs)) if before else None
        found.proofs = games.lost_proofs(old, new, ready, shared, play.budget)
        if old and play.seeds:
            found.win_rates = games.win_rates(old, new, shared, play.seeds)
