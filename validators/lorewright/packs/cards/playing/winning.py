"""Whether a world can be won: what rules it out, and the search for a way."""

from lorewright.api import Budget, Playthrough
from lorewright.packs.cards.playing.appraisal import Appraisal, added_by
from lorewright.packs.cards.playing.policies import HeuristicBot, try_turns
from lorewright_engine.cards import Action, CardGame, State
from lorewright_engine.cards.model import Effect, Template, World
from lorewright_engine.cards.turns import perform
from lorewright_engine.chance import Chance

_QUICK_GAMES = 30
_LONGEST_QUICK_GAME = 500
_BEAM = 6
_MOST_TURNS = 80
# No action of a usual game takes this much effort. One that does costs more of the budget.
_EFFORT_OF_A_STEP = 10_000


def why_unwinnable(world: World) -> str | None:
    """Errs towards None: every gate is taken to open, and every card to be affordable."""
    cards = dict.fromkeys([*world.deck, *(hazard for act in world.acts for hazard in act)])
    while True:
        live = _live_effects(world, cards)
        if any(effect.kind == "SurviveWorld" for effect in live):
            return None
        known = len(cards)
        for effect in live:
            added = world.pools.get(effect.fields.get("setId", ""), [added_by(world, effect)])
            cards |= dict.fromkeys(filter(None, added))
        if len(cards) == known:
            break
    for card in world.templates.values():
        for hook, effect in card.effects.items():
            if any(each.kind == "SurviveWorld" for each in effect.walk()):
                if card not in cards:
                    return f"`{card.id}` has SurviveWorld, but nothing that can happen adds it"
                cause = (
                    "it cannot be discarded" if hook == "onDiscarded" else "nothing deals progress"
                )
                return f"`{card.id}` has SurviveWorld in `{hook}`, but {cause}"
    return "no card that can enter play has SurviveWorld"


def _live_effects(world: World, cards: dict[Template, None]) -> list[Effect]:
    free = list(world.passive.walk()) if world.passive else []
    after_a_hit: list[Effect] = []
    for card in cards:
        for hook, effect in card.effects.items():
            if hook != "onDiscarded" or card.discardable:
                (after_a_hit if hook in ("onCleared", "onPartialClear") else free).extend(
                    effect.walk()
                )
    can_hit = any(effect.kind.startswith("DealProgress") for effect in free)
    return free + after_a_hit * can_hit


def search(game: CardGame, appraisal: Appraisal, budget: Budget) -> Playthrough | None:
    """A few quick games, then a beam over turns. Unlike a bot, a proof may see hidden cards."""
    seed = 0
    while not budget.is_spent:
        seed += 1
        attempt = _quick_game if seed <= _QUICK_GAMES else _beam
        actions = attempt(game.start(seed)[0], appraisal, Chance(-seed), budget)
        if actions is not None:
            return Playthrough(seed, actions)
        # A game that is over before its first action still has to use up the budget.
        budget.spent += 1
    return None


def _steps(state: State) -> int:
    """What the last action counts as."""
    return 1 + state.effort // _EFFORT_OF_A_STEP


def _quick_game(
    state: State, appraisal: Appraisal, chance: Chance, budget: Budget
) -> list[Action] | None:
    bot = HeuristicBot(appraisal, chance)
    actions: list[Action] = []
    while state.status == "playing" and len(actions) < _LONGEST_QUICK_GAME and not budget.is_spent:
        actions.append(bot(state))
        perform(state, actions[-1])
        budget.spent += _steps(state)
    return actions if state.status == "won" else None


def _beam(
    start: State, appraisal: Appraisal, chance: Chance, budget: Budget
) -> list[Action] | None:
    beam: list[tuple[State, list[Action]]] = [(start, [])] * (start.status == "playing")
    for _ in range(_MOST_TURNS):
        # Turns with one score are nearly always one turn in another order.
        reached: dict[float, tuple[State, list[Action]]] = {}
        for state, before in beam:
            if budget.is_spent:
                return None
            for value, after, actions in try_turns(appraisal, state, chance):
                budget.spent += len(actions) * _steps(after)
                if after.status == "won":
                    return before + actions
                if after.status == "playing":
                    reached.setdefault(round(value, 1), (after, before + actions))
        beam = [reached[value] for value in sorted(reached, reverse=True)[:_BEAM]]
    return None
