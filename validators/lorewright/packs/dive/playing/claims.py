"""The two claims of a biome: it can be cleared, and there is always a way to bank."""

from collections.abc import Callable, Iterator
from math import ceil

from lorewright.api import Budget, Exhausted, Playthrough, plural
from lorewright.packs.dive.playing.policies import Bot, Policy
from lorewright_engine.dive import Dive
from lorewright_engine.dive.arithmetic import scaled
from lorewright_engine.dive.cards import changed
from lorewright_engine.dive.content import MAX_HEALTH, Floor
from lorewright_engine.dive.model_game import AGAIN, Action, ModelGame, State
from lorewright_engine.dive.state import CLEARED
from lorewright_engine.dive.tuning import CARD_COUNT, ENABLED, ROUND_TIME

# Seeds on which one unbroken dive is tried, before the search climbs by checkpoints.
_SINGLE_DIVES = 200
_RUNS_PER_FLOOR = 30
Goal = Callable[[State], bool]


def is_cleared(game: ModelGame, state: State) -> bool:
    result, following = state.dive.result, game.biome.next
    if not result or (result.outcome, result.biome) != (CLEARED, game.biome.id):
        return False
    return following is None or state.dive.checkpoint(following) > 0


def clearing_in_words(game: ModelGame, state: State) -> str:
    runs = state.dive.progress.runs
    opened = f", and unlocks {game.biome.next}" if game.biome.next else ""
    return f"on the model, it takes {plural(runs, 'run')}{opened}"


def why_unclearable(game: ModelGame) -> str | None:
    """Errs towards None: each stat is given the best that any picks could do for it alone."""
    rules = game.rules
    has_cards = rules.tuning[ENABLED] and rules.tuning[CARD_COUNT]
    lows, highs = dict(rules.base_stats), dict(rules.base_stats)
    for floor in game.biome.floors[game.floor - 1 :]:
        weights = game.model.weights[0]
        kindest = lows | {stat: highs[stat] for stat, weight in weights if weight < 0}
        dice = game.model.floor(floor.number).guardian[0]
        least = scaled(dice.at(0), game.model.scales(game.biome, kindest).damage)
        health = highs[rules.stat_for[MAX_HEALTH]]
        if floor.guardian and least >= health:
            return (
                f"on the model, {floor.guardian} of floor {floor.number} deals at least {least:,},"
                f" and no player there can have more than {health:,} health"
            )
        if has_cards:
            lows, highs = _after_a_pick(game, lows, min), _after_a_pick(game, highs, max)
    return None


def _after_a_pick(
    game: ModelGame, stats: dict[str, float], best: Callable[[float, float], float]
) -> dict[str, float]:
    """No effect turns a higher value into a lower one, so bounds can be carried through them."""
    bounds = dict(stats)
    for card in game.rules.cards.values():
        values: dict[str, float] = {}
        for effect in card.effects:
            if (name := effect.get("stat")) in stats:
                values[name] = changed(
                    game.rules.stats[name], values.get(name, stats[name]), effect
                )
        bounds |= {name: best(bounds[name], value) for name, value in values.items()}
    return bounds


def search(game: ModelGame, goal: Goal, budget: Budget) -> Playthrough | None:
    """Makes straight for each guardian: in one dive if it can, or else banking on each floor."""
    rusher, climber = (Bot(game, Policy(at_depth=d, explores=False)) for d in (None, 1))
    seed = 0
    while not budget.is_spent:
        seed += 1
        is_climb = seed > _SINGLE_DIVES and seed % 2
        state, _ = game.start(seed)
        actions: list[Action] = []
        for _ in range(_RUNS_PER_FLOOR * len(game.biome.floors) if is_climb else 1):
            if state.dive.result:
                game.step(state, AGAIN)
                actions.append(AGAIN)
            for action in (climber if is_climb else rusher).play_on(state):
                if goal(state):
                    return Playthrough(seed, actions)
                actions.append(action)
                budget.spent += 1
            if goal(state):
                return Playthrough(seed, actions)
            if budget.is_spent:
                break
    return None


def is_stranded(dive: Dive) -> bool:
    """Not while a card is being picked, when the run is paused."""
    exits = dive.exits()
    return bool(exits) and not any(each.is_open and each.banks for each in exits)


def stranding_in_words(state: State) -> str:
    run = state.dive.run
    assert run
    return f"on floor {run.floor}, no exit that banks is open after {run.elapsed:g} seconds"


def _moments(game: ModelGame, floor: Floor) -> Iterator[Dive]:
    """The floor in the real engine, at each moment after which its exits differ.

    Exits change only when a pad shuts, when the clock runs out, and when the guardian dies. That
    death opens the portal, and shuts a pad only where the portal banks, so it can never strand.
    """
    dive = Dive(game.rules)
    dive.progress.checkpoints[game.biome.id] = floor.number
    dive.begin(game.biome.id, floor.number, game.kind)
    yield dive
    while closings := [each.closes_in for each in dive.exits() if each.closes_in is not None]:
        dive.pass_time(max(min(closings), 1e-6))
        yield dive
    dive.pass_time(game.rules.tuning[ROUND_TIME])
    yield dive


def _does_bank(dive: Dive) -> bool:
    """By boarding, and not by asking."""
    for each in dive.exits():
        if each.is_open:
            (trial := dive.copy()).board(each.id)
            if trial.result:
                return True
    return False


def find_stranding(game: ModelGame, budget: Budget) -> Playthrough | Exhausted | None:
    floors, moments = game.biome.floors[game.floor - 1 :], 0
    for floor in floors:
        for dive in _moments(game, floor):
            moments += 1
            if dive.run and not _does_bank(dive):
                return _way_to(game, floor, ceil(dive.run.elapsed), budget)
    covered = (
        f"{plural(moments, 'moment')} that cover all time on its {plural(len(floors), 'floor')}"
    )
    return Exhausted(f"a living player can bank at each of {covered}")


def _way_to(game: ModelGame, floor: Floor, seconds: int, budget: Budget) -> Playthrough | None:
    def has_arrived(state: State) -> bool:
        run = state.dive.run
        return run is not None and (run.biome, run.floor) == (game.biome.id, floor.number)

    budget.account = (
        f"floor {floor.number} has no way to bank after {seconds} seconds,"
        " but no witness was found that gets there"
    )
    found = search(game, has_arrived, budget)
    waiting = [Action("Wait", seconds)] * bool(seconds)
    return found and Playthrough(found.seed, [*found.actions, *waiting])
