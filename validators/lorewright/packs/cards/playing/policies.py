"""The bots. None knows a card's name or the order of a hidden pile, and each has its own chance."""

from collections.abc import Callable
from itertools import chain

from lorewright.packs.cards.playing.appraisal import (
    DEATH,
    PREFERENCE,
    Appraisal,
    cards_owned,
    health,
)
from lorewright.packs.cards.playing.heuristic import MOST_PLAYS_IN_A_TURN, choose
from lorewright_engine.cards import choices
from lorewright_engine.cards.actions import BOON, DISCARD, END_TURN, PLAY, Action
from lorewright_engine.cards.model import Card, Way
from lorewright_engine.cards.state import State
from lorewright_engine.cards.turns import perform
from lorewright_engine.chance import Chance

Bot = Callable[[State], Action]

# Twice as many random turns played no better.
_GUIDED_TURNS = 6
_RANDOM_TURNS = 14


def random_action(state: State, chance: Chance) -> Action:
    """Evenly among the playable cards, the discardable hazards and ending the turn."""
    if state.offers:
        offered = state.offers[0].templates
        return Action(BOON, template_id=offered[chance.below(len(offered))])
    candidates = state.hand[:]
    # Trying cards until one is legal gives the same odds as listing the legal ones first.
    while (index := chance.below(len(candidates) + 1)) < len(candidates):
        card = candidates.pop(index)
        if card.template.is_hazard:
            if card.template.discardable:
                return Action(DISCARD, card.id)
        elif ways := choices.open_ways(state, card):
            return _random_play(state, card, ways[chance.below(len(ways))], chance)
    return END_TURN


def _random_play(state: State, card: Card, way: Way, chance: Chance) -> Action:
    target = None
    if way.needs_target:
        targets = choices.targets(state, way)
        target = targets[chance.below(len(targets))].id
    if not way.picks and not way.needs_discard:
        return Action(PLAY, card.id, target, way.choice)
    picks = {}
    others = choices.others(state, card) if way.needs_discard else []
    for name in way.picks:
        cards, least, most = choices.pickable(state, card, way, name)
        if others and name == "destroy_ids":
            most = min(most, len(others) - 1)
        chance.shuffle(cards)
        picks[name] = tuple([each.id for each in cards[: least + chance.below(most - least + 1)]])
    others = [each for each in others if each.id not in picks.get("destroy_ids", ())]
    discard = others[chance.below(len(others))].id if others else None
    return Action(PLAY, card.id, target, way.choice, discard, **picks)  # type: ignore[arg-type]


def random_bot(appraisal: Appraisal, chance: Chance) -> Bot:
    return lambda state: random_action(state, chance)


class HeuristicBot:
    def __init__(self, appraisal: Appraisal, chance: Chance) -> None:
        self._appraisal = appraisal
        self._chance = chance
        self._turn = self._actions = 0

    def _taken_this_turn(self, state: State) -> int:
        self._actions = self._actions + 1 if state.turn == self._turn else 0
        self._turn = state.turn
        return self._actions

    def __call__(self, state: State) -> Action:
        return choose(self._appraisal, state, self._taken_this_turn(state))


class LookaheadBot(HeuristicBot):
    """Tries many ways to finish the turn, on a copy whose hidden piles are dealt anew."""

    def __init__(self, appraisal: Appraisal, chance: Chance) -> None:
        super().__init__(appraisal, chance)
        self._plan: list[tuple[object, Action]] = []

    def __call__(self, state: State) -> Action:
        taken = self._taken_this_turn(state)
        if taken >= MOST_PLAYS_IN_A_TURN or state.offers:
            return choose(self._appraisal, state, taken)
        # A plan stands for as long as the game goes just as it was imagined.
        if not self._plan or self._plan[0][0] != _visible(state):
            imagined = redealt(state, self._chance)
            actions = max(try_turns(self._appraisal, imagined, self._chance), key=lambda t: t[0])[2]
            self._plan = []
            for action in actions:
                self._plan.append((_visible(imagined), action))
                perform(imagined, action)
        return self._plan.pop(0)[1]


def _visible(state: State) -> object:
    hand = [(card.id, card.template, card.applied, card.frozen) for card in state.hand]
    discards = [card.id for card in state.player_discard]
    resources = state.turn, state.hp, state.energy, state.light, state.heat
    return hand, discards, resources, dict(state.progress), state.offers, len(state.world_draw)


def redealt(state: State, chance: Chance) -> State:
    """A copy that keeps what the player can know, and forgets the rest."""
    twin = state.copy()
    twin.word = Chance(chance.below(2**32)).word
    for pile in (twin.player_draw, twin.world_draw):
        pile.sort(key=lambda card: card.id)
        twin.shuffle(pile)
    return twin


def try_turns(
    appraisal: Appraisal, state: State, chance: Chance
) -> list[tuple[float, State, list[Action]]]:
    """Ways to finish the turn, each with its score, where it leads, and its actions."""
    line = appraisal.line
    tried = []
    for attempt in range(1 + _GUIDED_TURNS + _RANDOM_TURNS):
        after, bias = state.copy(), 0.0
        actions: list[Action] = []
        random_steps = 0 if attempt == 0 else 1 + attempt % 2 if attempt <= _GUIDED_TURNS else 99
        while after.turn == state.turn and after.status == "playing":
            if len(actions) < min(random_steps, MOST_PLAYS_IN_A_TURN):
                action = random_action(after, chance)
            else:
                action = choose(appraisal, after, len(actions))
            if line.is_set:
                bias += _preference(appraisal, after, action)
            actions.append(action)
            perform(after, action)
        tried.append((score(appraisal, after) + bias - 0.01 * len(actions), after, actions))
    return tried


def _preference(appraisal: Appraisal, state: State, action: Action) -> float:
    line = appraisal.line
    names = {card.id: card.template.id for card in state.hand}
    name = names.get(action.card_id or 0)
    spent = [names[each] for each in action.destroy_ids] + [name] * (action.kind == PLAY)
    liked = name in (line.discard if action.kind == DISCARD else line.play)
    disliked = sum(each in line.keep for each in spent) + (
        action.kind == DISCARD and name in line.clear
    )
    return PREFERENCE * (liked - disliked)


def score(appraisal: Appraisal, state: State) -> float:
    """How good the start of a turn is."""
    if state.status != "playing":
        return DEATH if state.status == "won" else -DEATH
    value = health(state.hp) + 0.5 * min(state.energy, 5) + 1.8 * min(state.brace, 4)
    value += 0.3 * (min(state.light, 4) + min(state.heat, 3) + min(state.guard, 3))
    held = state.hazards()
    value += 2.0 * len(state.offers) - 0.6 * len(held) ** 2
    for card in held:
        if ending := appraisal.hooks[card.template].get("onEndOfTurn"):
            value += 0.25 * max(-8.0, ending.now(state, card))
        value += 2.0 * (card.template in appraisal.nearness)
    standing, nearness = appraisal.standing, appraisal.nearness
    nearest = 0.0
    for card in chain(
        state.hand, state.player_draw, state.player_discard, state.world_draw, *state.acts
    ):
        value += standing[card.template]
        if card.template in nearness:
            nearest = max(nearest, nearness[card.template])
    return value + 0.1 * nearest + 1.5 * min(cards_owned(state), 9)


POLICIES: dict[str, Callable[[Appraisal, Chance], Bot]] = {
    "heuristic": HeuristicBot,
    "lookahead": LookaheadBot,
    "random": random_bot,
}
