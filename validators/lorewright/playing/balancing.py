"""`simulate --check`: tests a record's band and lines, and stops playing once they are decided.

The games are looked at only after 100, 200, 400 and so on. The 5% risk of a wrong verdict is
split evenly over those looks and over the record's checks, so stopping early costs no honesty.
"""

from dataclasses import dataclass
from itertools import combinations

from lorewright.playing import intervals
from lorewright.playing.catalogue import Subject
from lorewright.playing.progress import progress
from lorewright.playing.simulating import Player, play_games
from lorewright.playing.table import Balance
from lorewright.playing.workers import Workers

HOLDS, FAILS, UNKNOWN = "holds", "fails", "unknown"
_FIRST_LOOK = 100


@dataclass
class Check:
    subject: Subject
    policy: str
    # One line for a band, where None is the policy alone. Two lines for their difference.
    lines: tuple[str | None, ...]
    allowed: intervals.Interval
    verdict: str = UNKNOWN
    games: int = 0
    estimate: float = 0.0
    interval: intervals.Interval = (0.0, 1.0)

    def judge(self, results: list[bytearray], risk: float) -> None:
        self.games = games = len(results[0])
        if len(results) == 1:
            self.estimate = sum(results[0]) / games
            self.interval = intervals.share(sum(results[0]), games, risk)
        else:
            only_first = sum(a > b for a, b in zip(*results, strict=True))
            only_second = sum(a < b for a, b in zip(*results, strict=True))
            self.estimate = (only_first - only_second) / games
            self.interval = intervals.paired_difference(only_first, only_second, games, risk)
        (low, high), (least, most) = self.interval, self.allowed
        if least <= low and high <= most:
            self.verdict = HOLDS
        elif high < least or low > most:
            self.verdict = FAILS


def looks_at(seeds: range) -> list[int]:
    """The numbers of games after which the results are judged."""
    looks = [min(_FIRST_LOOK, len(seeds))]
    while looks[-1] < len(seeds):
        looks.append(min(2 * looks[-1], len(seeds)))
    return looks


def check_balance(
    workers: Workers, subject: Subject, balance: Balance, seeds: range
) -> list[Check]:
    policy, band = balance.policy, balance.win_rate
    checks = [Check(subject, policy, (line,), band) for line in (None, *balance.lines) if band]
    margins = -balance.margin, balance.margin
    checks += [Check(subject, policy, pair, margins) for pair in combinations(balance.lines, 2)]
    looks = looks_at(seeds)
    results: dict[str | None, bytearray] = {line: bytearray() for line in (None, *balance.lines)}
    played = 0
    for games in looks:
        undecided = [check for check in checks if check.verdict == UNKNOWN]
        lines = list(dict.fromkeys(line for check in undecided for line in check.lines))
        with progress(subject.record, (games - played) * len(lines)) as advance:
            for line in lines:
                player = Player(subject, policy, line)
                for wins, _ in play_games(workers, player, seeds[played:games], advance):
                    results[line].extend(wins)
        played = games
        for check in undecided:
            risk = intervals.USUAL_RISK / (len(looks) * len(checks))
            check.judge([results[line] for line in check.lines], risk)
    return checks
