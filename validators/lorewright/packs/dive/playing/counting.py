"""What many dives add up to."""

from lorewright.api import Section, Tally, mean_interval
from lorewright.packs.dive.playing.policies import Bot
from lorewright_engine.dive.model_game import Action, ModelGame, State
from lorewright_engine.dive.state import CLEARED, DIED
from lorewright_engine.face import Json

_ASSUMPTION = (
    "these figures come from the encounter model, which is an assumption and not the game."
)
_NO_CARD = Action("PickCard", None)
# Fewer trials than this give no interval.
_FEWEST = 30


def banked(state: State) -> int:
    """What reached the save, the safe pocket of the dead included."""
    return state.dive.result.value if state.dive.result else 0


def _add(tally: Tally, name: tuple[str, ...], value: int) -> None:
    tally["count", *name] += 1
    tally["total", *name] += value
    tally["squares", *name] += value * value


def count_dive(tally: Tally, state: State) -> None:
    _add(tally, ("all",), banked(state))
    tally["seconds",] += state.seconds
    if result := state.dive.result:
        depth = str(result.descents)
        _add(tally, ("died" if result.outcome == DIED else "left", depth), result.value)
        tally["lost",] += result.lost_value
        tally["cleared",] += result.outcome == CLEARED


def weigh_cards(game: ModelGame, bot: Bot, tally: Tally, state: State) -> None:
    """Plays on from each pick with no card, through the same floors and offers."""
    if state.dive.result is None:
        return
    for card, before in bot.picks or ():
        game.step(before, _NO_CARD)
        for _ in bot.play_on(before):
            pass
        _add(tally, ("card", card), banked(state) - banked(before))
        tally["saved", card] += (game.outcome(state) == "won") - (game.outcome(before) == "won")


def _mean(tally: Tally, *name: str) -> float | None:
    count = tally["count", *name]
    return round(tally["total", *name] / count, 2) if count else None


def _margin(tally: Tally, *name: str) -> float | None:
    """Half of the mean's 95% interval."""
    if (count := tally["count", *name]) < _FEWEST:
        return None
    low, high = mean_interval(count, tally["total", *name], tally["squares", *name])
    return round((high - low) / 2, 2)


def summarise(game: ModelGame, tally: Tally, games: int) -> tuple[Json, list[Section], list[str]]:
    minutes = tally["seconds",] / 60
    figures = {
        "meanBanked": _mean(tally, "all"),
        "plusOrMinus": _margin(tally, "all"),
        "bankedPerMinute": round(tally["total", "all"] / minutes, 2) if minutes else None,
        "meanLost": round(tally["lost",] / games, 2),
        "clearRate": round(tally["cleared",] / games, 4),
    }
    sections = [
        Section("depths", "By depth", _depths(game, tally), swept="deathRate"),
        Section("cards", "Each card, against taking none", _cards(game, tally), swept="worth"),
    ]
    return figures, sections, [*_unmodelled(game), _ASSUMPTION]


def _depths(game: ModelGame, tally: Tally) -> list[Json]:
    rows, reached = [], 0
    for depth in reversed(range(len(game.biome.floors) - game.floor + 1)):
        died, left = tally["count", "died", str(depth)], tally["count", "left", str(depth)]
        reached += died + left
        rows.append(
            {
                "depth": depth,
                "floor": game.floor + depth,
                "reached": reached,
                "died": died,
                "deathRate": round(died / reached, 4) if reached else None,
                "banked": left,
                "meanHaul": _mean(tally, "left", str(depth)),
            }
        )
    return rows[::-1]


def _cards(game: ModelGame, tally: Tally) -> list[Json]:
    rows = []
    for card in game.rules.cards.values():
        trials = tally["count", "card", card.id]
        rows.append(
            {
                "card": card.id,
                "name": card.name,
                "trials": trials,
                "worth": _mean(tally, "card", card.id),
                "plusOrMinus": _margin(tally, "card", card.id),
                "rescueRate": round(tally["saved", card.id] / trials, 4) if trials else None,
            }
        )
    return rows


def _unmodelled(game: ModelGame) -> list[str]:
    """Remarks on cards whose worth is 0 only because the model leaves their stats out."""
    read = {*game.rules.stat_for.values(), *(s for each in game.model.weights for s, _ in each)}
    return [
        f"{card.name} changes nothing that the model reads: give its stat a weight under `stats`."
        for card in game.rules.cards.values()
        if not card.heals and all(effect["stat"] not in read for effect in card.effects)
    ]
