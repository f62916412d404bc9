"""Settles claims. A proof is believed only after its witness has replayed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from lorewright.faults import ProjectError, RefusalError
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.progress import progress
from lorewright.playing.table import Budget, Claim, Exhausted, Playthrough, Table
from lorewright.playing.witness import read_witness, replay, witness_of
from lorewright.playing.workers import Workers
from lorewright.project.files import WITNESS_FOLDER, is_in_project
from lorewright.wording import plural
from lorewright_engine.face import Json

DEFAULT_BUDGET = 400_000
PROVED, REFUTED, UNKNOWN = "proved", "refuted", "unknown"
_OPPOSITES = {PROVED: REFUTED, REFUTED: PROVED, UNKNOWN: UNKNOWN}


@dataclass(frozen=True)
class Settled:
    subject: Subject
    claim: str
    verdict: str
    reason: str
    witness: Json | None = None
    # The witness is the recorded one, and is still exactly right.
    is_recorded: bool = False
    # What became of a recorded witness that is no longer exactly right.
    note: str | None = None
    warning: str | None = None

    @property
    def file_name(self) -> str:
        return _file_name(self.subject, self.claim)


class _Job(NamedTuple):
    subject: Subject
    claim: int
    steps: int
    recorded: Path


def recorded_folder(root: Path) -> Path:
    """Raises RefusalError."""
    if not is_in_project(root, (folder := root / WITNESS_FOLDER).resolve()):
        raise RefusalError(f"{folder} is a link that leads outside the project")
    return folder


def prove(
    workers: Workers, subjects: list[Subject], steps: int, recorded: Path
) -> Iterator[Settled]:
    jobs = [
        _Job(subject, index, steps, recorded)
        for subject in subjects
        for index in range(len(workers.catalogue.table(subject).claims()))
    ]
    with progress("proving", len(jobs)) as advance:
        for settled in workers.map(_settle, jobs):
            advance(1)
            yield settled


def _file_name(subject: Subject, claim: str) -> str:
    return f"{subject.file_stem}.{re.sub('[^a-z0-9]+', '-', claim.lower())}.json"


def _settle(catalogue: Catalogue, job: _Job) -> Settled:
    table = catalogue.table(job.subject)
    claim = table.claims()[job.claim]
    settled = _look_for_a_witness(table, claim, job)
    if (claim.account or claim.warning) and (witness := settled.witness):
        state = replay(table, witness["seed"], witness["actions"]).state
        if claim.account:
            settled = replace(settled, reason=f"{claim.account(state)}; {settled.reason}")
        if claim.warning and not claim.is_of_absence:
            settled = replace(settled, warning=claim.warning(state, Budget(job.steps)))
    if claim.is_of_absence:
        return replace(settled, verdict=_OPPOSITES[settled.verdict])
    return settled


def _look_for_a_witness(table: Table, claim: Claim, job: _Job) -> Settled:
    subject = job.subject
    path = job.recorded / _file_name(subject, claim.name)
    note = None
    if path.is_file() and not path.is_symlink():
        try:
            old = read_witness(path)
        except ProjectError as error:
            note = f"its recorded witness cannot be read: {error}"
        else:
            witness = _verified(subject, table, claim, Playthrough(old["seed"], old["actions"]))
            if old["contentHash"] != table.engine.content_hash:
                note = "the content has changed since its witness was recorded"
            elif witness != old:
                note = "its recorded witness does not match what the engine does"
            if witness:
                reason = f"the recorded witness replays: {_extent(table, witness)}"
                return Settled(subject, claim.name, PROVED, reason, witness, witness == old, note)
            note = f"{note}, and that witness no longer shows the claim"
    if refutation := claim.refutation():
        return Settled(subject, claim.name, REFUTED, refutation, note=note)
    budget = Budget(job.steps)
    found = claim.search(budget)
    if isinstance(found, Exhausted):
        return Settled(subject, claim.name, REFUTED, found.reason, note=note)
    if witness := _verified(subject, table, claim, found) if found else None:
        return Settled(subject, claim.name, PROVED, _extent(table, witness), witness, note=note)
    reason = f"no witness was found in {budget.spent:,} steps; a larger --budget may find one"
    reason = budget.account or reason
    if found:
        reason = "the search found a playthrough that does not replay, which is a bug in its pack"
    return Settled(subject, claim.name, UNKNOWN, reason, note=note)


def _verified(subject: Subject, table: Table, claim: Claim, found: Playthrough) -> Json | None:
    played = replay(table, *found)
    holds = played.refusal is None and claim.is_shown_by(played.state)
    return witness_of(subject, table, found.seed, played) if holds else None


def _extent(table: Table, witness: Json) -> str:
    return f"seed {witness['seed']}, " * table.uses_seed + plural(len(witness["actions"]), "action")
