"""Proofs and win rates on both sides of a change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lorewright.faults import RefusalError
from lorewright.playing import intervals
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.progress import progress
from lorewright.playing.proving import PROVED, REFUTED, prove, recorded_folder
from lorewright.playing.simulating import Player, play_games
from lorewright.playing.touring import take_tours
from lorewright.playing.workers import Workers


class Claimed(NamedTuple):
    subject: Subject
    claim: str
    # The words of a line or a choice.
    text: str = ""


@dataclass(frozen=True)
class LostProof:
    claimed: Claimed
    # None for a claim that the base does not make, or could not be asked about.
    before: str | None
    after: str
    reason: str


@dataclass(frozen=True)
class WinRate:
    player: Player
    # What the game calls a win, such as `Won`.
    word: str
    games: int
    wins_before: int
    wins_after: int
    # Of the shift.
    interval: intervals.Interval

    @property
    def is_beyond_chance(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


def why_unplayable(catalogue: Catalogue, subject: Subject) -> str | None:
    if reason := catalogue.unavailable([subject]).get(subject):
        return reason
    try:
        catalogue.table(subject)
    except RefusalError as error:
        return str(error)
    return None


def lost_proofs(
    before: Workers | None,
    after: Workers,
    subjects: Sequence[Subject],
    shared: Sequence[Subject],
    budget: int,
) -> list[LostProof]:
    """`shared` are the subjects that the base has too. It is asked only where a claim fails."""
    failing = {
        subject: {claimed: each for claimed, each in verdicts.items() if each[0] != PROVED}
        for subject, verdicts in _verdicts(after, list(subjects), budget).items()
    }
    asked = [subject for subject in shared if failing[subject]]
    earlier = _verdicts(before, asked, budget) if before else {}
    lost = []
    for subject, verdicts in failing.items():
        for claimed, (verdict, reason) in verdicts.items():
            was = earlier.get(subject, {}).get(claimed, (None, ""))[0]
            if was not in (verdict, REFUTED):
                lost.append(LostProof(claimed, was, verdict, reason))
    return lost


def _verdicts(
    workers: Workers, subjects: list[Subject], budget: int
) -> dict[Subject, dict[Claimed, tuple[str, str]]]:
    catalogue = workers.catalogue
    found: dict[Subject, dict[Claimed, tuple[str, str]]] = {each: {} for each in subjects}
    if not subjects:
        return found
    recorded = recorded_folder(catalogue.bundle.root)
    for each in prove(workers, subjects, budget, recorded):
        found[each.subject][Claimed(each.subject, each.claim)] = each.verdict, each.reason
    for subject in subjects:
        for seen in take_tours(catalogue, [subject], budget):
            sight = seen.sight
            claimed = Claimed(Subject(sight.kind, sight.id, ()), sight.claim, sight.text)
            found[subject][claimed] = seen.verdict, seen.reason
    return found


def win_rates(
    before: Workers, after: Workers, subjects: Sequence[Subject], seeds: range
) -> list[WinRate]:
    players = []
    for subject in subjects:
        old, new = (side.catalogue.policies(subject) for side in (before, after))
        players += [Player(subject, policy) for policy in new if policy in old][:1]
    rates = []
    for player in players:
        with progress(player.subject.record, 2 * len(seeds)) as advance:
            was, now = (
                [won for wins, _ in play_games(side, player, seeds, advance) for won in wins]
                for side in (before, after)
            )
        gained = sum(b > a for a, b in zip(was, now, strict=True))
        lost = sum(b < a for a, b in zip(was, now, strict=True))
        # The risk of marking any shift wrongly is shared among all that are shown.
        risk = intervals.USUAL_RISK / len(players)
        interval = intervals.paired_difference(gained, lost, len(seeds), risk)
        word = after.catalogue.bot_table(player.subject).won_word
        rates.append(WinRate(player, word, len(seeds), sum(was), sum(now), interval))
    return rates
