"""`simulate --check`: tests that some other policy outscores each of a record's extreme ones.

All policies play the same seeds, and are compared game by game. As in `balancing`, the risk of a
wrong verdict is split over the looks and the comparisons.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewright.playing import intervals
from lorewright.playing.balancing import FAILS, HOLDS, UNKNOWN, looks_at
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.progress import progress
from lorewright.playing.simulating import in_batches, play_out
from lorewright.playing.table import Balance
from lorewright.playing.workers import Workers

# With fewer games than this, or fewer that differ, the interval of a mean cannot be trusted.
_FEWEST = 30


@dataclass
class _Lead:
    """Of one policy's scores over another's."""

    total: int = 0
    squares: int = 0
    # How many games it won, lost and drew, under 1, -1 and 0.
    signs: Counter[int] = field(default_factory=Counter)

    def add(self, lead: int) -> None:
        self.total += lead
        self.squares += lead * lead
        self.signs[(lead > 0) - (lead < 0)] += 1

    def is_telling(self, is_last_look: bool) -> bool:
        """Two policies that never part ways are one policy, once every game has been played."""
        differing = self.signs[1] + self.signs[-1]
        is_the_same = is_last_look and not differing and self.signs[0] >= _FEWEST
        return differing >= _FEWEST or is_the_same


@dataclass
class Ranking:
    subject: Subject
    policy: str
    # All that are compared, and what their score measures.
    players: tuple[str, ...]
    noun: str
    verdict: str = UNKNOWN
    games: int = 0
    mean: float = 0.0
    # The strongest of the others, and its lead.
    rival: str = ""
    estimate: float = 0.0
    interval: intervals.Interval = (0.0, 0.0)

    def judge(self, leads: dict[str, _Lead], risk: float, is_last_look: bool) -> None:
        games = self.games
        bounds = {
            rival: intervals.mean(games, lead.total, lead.squares, risk)
            if games > 1
            else (lead.total, lead.total)
            for rival, lead in leads.items()
        }
        telling = [rival for rival, lead in leads.items() if lead.is_telling(is_last_look)]
        better = [rival for rival in telling if bounds[rival][0] > 0]
        if better:
            self.verdict = HOLDS
        elif len(telling) == len(leads) and all(high <= 0 for _, high in bounds.values()):
            self.verdict = FAILS
        self.rival = max(better or leads, key=lambda rival: leads[rival].total)
        self.estimate, self.interval = leads[self.rival].total / games, bounds[self.rival]


class _Batch(NamedTuple):
    subject: Subject
    policies: tuple[str, ...]
    seeds: range


def check_ranking(
    workers: Workers, subject: Subject, balance: Balance, seeds: range
) -> list[Ranking]:
    players = (*balance.rivals, *balance.never_best)
    noun = workers.catalogue.bot_table(subject).score_noun
    checks = [Ranking(subject, policy, players, noun) for policy in balance.never_best]
    leads = {c.policy: {rival: _Lead() for rival in players if rival != c.policy} for c in checks}
    totals: Counter[str] = Counter()
    looks, played = looks_at(seeds), 0
    for games in looks:
        if not (undecided := [check for check in checks if check.verdict == UNKNOWN]):
            break
        batches = (_Batch(subject, players, part) for part in in_batches(seeds[played:games]))
        with progress(subject.record, games - played) as advance:
            for batch in workers.map(_score_batch, batches):
                advance(len(batch))
                for scores in batch:
                    totals.update(scores)
                    for policy, rivals in leads.items():
                        for rival, lead in rivals.items():
                            lead.add(scores[rival] - scores[policy])
        played = games
        risk = intervals.USUAL_RISK / (len(looks) * sum(map(len, leads.values())))
        for check in undecided:
            check.games, check.mean = games, totals[check.policy] / games
            check.judge(leads[check.policy], risk, games == looks[-1])
    return checks


def _score_batch(catalogue: Catalogue, batch: _Batch) -> list[dict[str, int]]:
    table = catalogue.bot_table(batch.subject)

    def score(policy: str, seed: int) -> int:
        state, _ = table.engine.start(seed)
        for _ in play_out(table.engine, state, table.bot(policy, None, seed)):
            pass
        return table.score(state)

    return [{policy: score(policy, seed) for policy in batch.policies} for seed in batch.seeds]
