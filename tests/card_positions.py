"""Positions for testing one effect, and ways to compare them."""

from card_tables import (
    STOCKED,
    Table,
    do,
    game_of,
    hazard,
    hit,
    player,
)

HURT, HEAL, WIN = do("Damage", 1), do("Heal", 1), do("SurviveWorld")
SEEDS = range(20)
WORLDS = ["overgrown-mall", "questions"]


def holding(effect, hand=(), cards=None, settings=None, **zones):
    """A table whose hand ends with `It`, a free player card that has the effect."""
    game = game_of({"It": player(effect), **(cards or {})}, **(settings or {}))
    return Table([*hand, "It"], game=game, **zones)


def firing(hook, effect, hand=(), **zones):
    """A table on which one hook of the hazard `It` has just run."""
    cards = {
        "It": hazard(1 if hook == "onCleared" else 5, ["Denial"], **{hook: effect}),
        "Two": player(hit(2)),
        "Pull": player(do("Draw", world=1)),
    }
    if hook == "onDraw":
        return Table([*hand, "Pull"], cards, world=["It"], **zones).play("Pull")
    if hook == "onEndOfTurn":
        return Table([*hand, "It"], cards, **{**STOCKED, **zones}).end_turn()
    table = Table([*hand, "It", "Two"], cards, **zones)
    return table.discard_hazard("It") if hook == "onDiscarded" else table.play("Two", on="It")


def position(table):
    return {name: value for name, value in table.saved().items() if name != "contentHash"}


def changes(table, action):
    before = table.saved()
    return {name for name, value in table.step(action).saved().items() if value != before[name]}


def ending(table):
    return table.game.outcome(table.state), *table.seen("GameLost", "reason")
