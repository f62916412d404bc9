"""Plays many games with a bot. Game N has seed S + N, whichever process plays it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from lorewright.faults import RefusalError
from lorewright.playing import intervals
from lorewright.playing.catalogue import Catalogue, Subject, first_setups
from lorewright.playing.progress import progress
from lorewright.playing.table import WON, Section, Tally
from lorewright.playing.witness import Replay, witness_of, write_witness
from lorewright.playing.workers import Workers
from lorewright.suggest import choices_hint
from lorewright.wording import quote
from lorewright_engine import Bundle, Engine
from lorewright_engine.face import Json

# A game that is still going after this many actions is stopped, and is not a win.
MOST_ACTIONS = 1_000
DEFAULT_GAMES = 500
FIRST_SEED = 1
# A follow-up can cost more than its game, so after the first games only every few have one.
_ALL_FOLLOWED_UP, _THEN_ONE_IN = 200, 5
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
    # That of the simulation's first game. None for no follow-ups.
    first_seed: int | None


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
    won_word: str = "Won"

    @property
    def interval(self) -> intervals.Interval:
        return intervals.share(self.wins, self.games)


def players_of(
    catalogue: Catalogue,
    only: str | None = None,
    setup: dict[str, str] | None = None,
    policy: str | None = None,
    line: str | None = None,
) -> list[Player]:
    """One for each record that has the set-up, the policy and the line."""
    subjects = first_setups(catalogue.subjects(only, setup, needs_bots=True))
    policies = {subject: catalogue.policies(subject) for subject in subjects}
    subjects = [each for each in subjects if not policy or policy in policies[each]]
    if policy and not subjects:
        hint = choices_hint(policy, chain(*policies.values()), "policies") or "check its name"
        raise RefusalError(f"unknown policy {quote(policy)}: {hint}")
    if line:
        balances = {subject: catalogue.bot_table(subject).balance() for subject in subjects}
        lines = {subject: each.lines if each else () for subject, each in balances.items()}
        if not (subjects := [each for each in subjects if line in lines[each]]):
            hint = choices_hint(line, chain(*lines.values()), "lines") or "it declares none"
            first, *others = lines
            lacks = "no record has the" if others else f"{first.record} has no"
            raise RefusalError(f"{lacks} line {quote(line)}: {hint}")
    return [Player(each, policy or policies[each][0], line) for each in subjects]


def simulate_bundle(
    bundle: Bundle,
    only: str | None = None,
    games: int = DEFAULT_GAMES,
    setup: dict[str, str] | None = None,
    policy: str | None = None,
    seed: int = FIRST_SEED,
) -> list[Simulation]:
    """What `lorewright simulate` reports, for a script. Raises RefusalError."""
    with Workers(Catalogue(bundle), 1) as workers:
        players = players_of(workers.catalogue, only, setup, policy)
        return [simulate(workers, each, range(seed, seed + games)) for each in players]


def simulate(
    workers: Workers, player: Player, seeds: range, traces: Path | None = None
) -> Simulation:
    tally: Tally = Counter()
    wins = 0
    with progress(player.subject.record, len(seeds)) as advance:
        for results, counts in play_games(workers, player, seeds, advance, traces, True):
            wins += sum(results)
            tally.update(counts)
    table = workers.catalogue.bot_table(player.subject)
    summary = table.summarise(tally, len(seeds), player.line)
    played = len(seeds), wins, tally["unfinished",]
    return Simulation(player, seeds.start, *played, *summary, table.won_word)


def play_games(
    workers: Workers,
    player: Player,
    seeds: range,
    advance: Callable[[int], None],
    traces: Path | None = None,
    follows_up: bool = False,
) -> Iterator[tuple[list[bool], Tally]]:
    """For each batch in order, which of its games were won, and its counts."""
    first_seed = seeds.start if follows_up else None
    batches = (_Batch(player, part, traces, first_seed) for part in in_batches(seeds))
    for results, tally in workers.map(_play_batch, batches):
        advance(len(results))
        yield results, tally


def in_batches(seeds: range) -> Iterator[range]:
    size = max(1, min(_LARGEST_BATCH, len(seeds) // _FEWEST_BATCHES))
    return (seeds[at : at + size] for at in range(0, len(seeds), size))


def play_out(
    engine: Engine[Any, Any], state: Any, bot: Callable[[Any], Any]
) -> Iterator[tuple[Any, list[Json]]]:
    """Each action with its events, until the game ends or is stopped."""
    for _ in range(MOST_ACTIONS):
        if engine.outcome(state):
            return
        action = bot(state)
        yield action, engine.step(state, action)


def _is_followed_up(game: int) -> bool:
    return game < _ALL_FOLLOWED_UP or game % _THEN_ONE_IN == 0


def _play_batch(catalogue: Catalogue, batch: _Batch) -> tuple[list[bool], Tally]:
    subject, policy, line = batch.player
    table = catalogue.bot_table(subject)
    engine = table.engine
    results: list[bool] = []
    tally: Tally = Counter()
    for seed in batch.seeds:
        bot = table.bot(policy, line, seed)
        is_sampled = batch.first_seed is not None and _is_followed_up(seed - batch.first_seed)
        follow_up = table.follow_up(bot) if is_sampled else None
        state, events = engine.start(seed)
        steps: list[tuple[Json | None, list[Json]]] = [(None, events[:])]
        for action, happened in play_out(engine, state, bot):
            events += happened
            if batch.traces:
                steps.append((engine.action_as_json(action), happened))
        results.append(engine.outcome(state) == WON)
        tally["unfinished",] += engine.outcome(state) is None
        table.tally(tally, state, events)
        if follow_up:
            follow_up(tally, state)
        if batch.traces:
            witness = witness_of(subject, table, seed, Replay(state, steps))
            write_witness(batch.traces / f"{subject.file_stem}.{seed}.json", witness)
    return results, tally
