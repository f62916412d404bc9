"""Plays many games with a bot. Game N has seed S + N, whichever process plays it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lorewright.playing import intervals
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.progress import progress
from lorewright.playing.table import WON, Section, Tally
from lorewright.playing.witness import Replay, witness_of, write_witness
from lorewright.playing.workers import Workers
from lorewright_engine.face import Json

# A game that is still going after this many actions is stopped, and is not a win.
MOST_ACTIONS = 1_000
_LARGEST_BATCH = 50
_FEWEST_BATCHES = 40


class Player(NamedTuple):
    subject: Subject
    policy: str
    line: str | None = None


class _Batch(NamedTuple):
    player: Player
    seeds: range
    traces: Path | None


@dataclass(frozen=True)
class Simulation:
    player: Player
    seed: int
    games: int
    wins: int
    unfinished: int
    figures: Json
    sections: list[Section]
    remarks: list[str]

    @property
    def interval(self) -> intervals.Interval:
        return intervals.share(self.wins, self.games)


def simulate(
    workers: Workers, player: Player, seeds: range, traces: Path | None = None
) -> Simulation:
    tally: Tally = Counter()
    wins = 0
    with progress(player.subject.record, len(seeds)) as advance:
        for results, counts in play_games(workers, player, seeds, advance, traces):
            wins += sum(results)
            tally.update(counts)
    summary = workers.catalogue.bot_table(player.subject).summarise(tally, len(seeds), player.line)
    return Simulation(player, seeds.start, len(seeds), wins, tally["unfinished",], *summary)


def play_games(
    workers: Workers,
    player: Player,
    seeds: range,
    advance: Callable[[int], None],
    traces: Path | None = None,
) -> Iterator[tuple[list[bool], Tally]]:
    """For each batch in order, which of its games were won, and its counts."""
    size = max(1, min(_LARGEST_BATCH, len(seeds) // _FEWEST_BATCHES))
    batches = (_Batch(player, seeds[at : at + size], traces) for at in range(0, len(seeds), size))
    for results, tally in workers.map(_play_batch, batches):
        advance(len(results))
        yield results, tally


def _play_batch(catalogue: Catalogue, batch: _Batch) -> tuple[list[bool], Tally]:
    subject, policy, line = batch.player
    table = catalogue.bot_table(subject)
    engine = table.engine
    results: list[bool] = []
    tally: Tally = Counter()
    for seed in batch.seeds:
        bot = table.bot(policy, line, seed)
        state, events = engine.start(seed)
        steps: list[tuple[Json | None, list[Json]]] = [(None, events[:])]
        for _ in range(MOST_ACTIONS):
            if engine.outcome(state):
                break
            action = bot(state)
            happened = engine.step(state, action)
            events += happened
            if batch.traces:
                steps.append((engine.action_as_json(action), happened))
        results.append(engine.outcome(state) == WON)
        tally["unfinished",] += engine.outcome(state) is None
        table.tally(tally, state, events)
        if batch.traces:
            witness = witness_of(subject, table, seed, Replay(state, steps))
            write_witness(batch.traces / f"{subject.file_stem}.{seed}.json", witness)
    return results, tally
