"""The fast policy. It sees only the hand, and plans one hazard at a time."""

from typing import NamedTuple

from lorewright.packs.cards.playing.appraisal import ENERGY, PREFERENCE, USUAL_CARD, WIN, Appraisal
from lorewright_engine.cards import choices
from lorewright_engine.cards.actions import BOON, DISCARD, END_TURN, PLAY, Action
from lorewright_engine.cards.model import Card, Way
from lorewright_engine.cards.moves import progress_of
from lorewright_engine.cards.state import State

# What it costs to go into the next turn with one more hazard, by how many are held.
_CROWDING = (0.0, 0.9, 1.8, 3.5, 7.0, 60.0)
# A hazard that stays is likely to stay for more than one turn.
_TURNS_HELD = 1.4
_SMALL_DECK = 10
# Some decks can replay themselves for ever, and some hazards come back as they are discarded.
MOST_PLAYS_IN_A_TURN = 30
# Each card is weighed against each other, so a larger hand would take minutes.
_LARGEST_HAND = 100


class _Option(NamedTuple):
    card: Card
    way: Way
    # Of everything but its progress and its picks.
    value: float


def choose(appraisal: Appraisal, state: State, taken: int) -> Action:
    """`taken` is the number of actions so far in this turn."""
    if state.offers:
        templates = state.world.templates
        best = max(state.offers[0].templates, key=lambda name: appraisal.gain(templates[name]))
        return Action(BOON, template_id=best)
    if taken >= 2 * MOST_PLAYS_IN_A_TURN or len(state.hand) > _LARGEST_HAND:
        return END_TURN
    return _Turn(appraisal, state, may_play=taken < MOST_PLAYS_IN_A_TURN).best_action()


class _Turn:
    __slots__ = ("_appraisal", "_burden", "_hitters", "_keeping", "_state", "_tools")

    def __init__(self, appraisal: Appraisal, state: State, may_play: bool) -> None:
        self._appraisal = appraisal
        self._state = state
        self._hitters: list[_Option] = []
        self._tools: list[_Option] = []
        hazards = []
        for card in state.hand:
            template = card.template
            if template.is_hazard:
                hazards.append(card)
            elif may_play and template.id not in appraisal.line.keep:
                for way in choices.open_ways(state, card):
                    value = appraisal.ways[way].now(state, None) - ENERGY * template.cost
                    value += PREFERENCE * (template.id in appraisal.line.play)
                    value -= appraisal.gain(template) * 0.5 * template.exhaust
                    options = self._hitters if appraisal.hits[way] else self._tools
                    options.append(_Option(card, way, value))
        # What each hazard costs if it is kept, and at the least, if it may be discarded.
        self._keeping: dict[Card, float] = {}
        self._burden: dict[Card, float] = {}
        crowding = _CROWDING[min(len(hazards), len(_CROWDING) - 1)]
        for hazard in hazards:
            ending = appraisal.hooks[hazard.template].get("onEndOfTurn")
            harm = -ending.now(state, hazard) if ending else 0.0
            cost = harm if ending and ending.leaves else crowding + _TURNS_HELD * harm
            self._keeping[hazard] = cost
            if hazard.template.discardable:
                cost = min(cost, -self._hook(hazard, "onDiscarded"))
            self._burden[hazard] = cost

    def _hook(self, hazard: Card, name: str) -> float:
        outlook = self._appraisal.hooks[hazard.template].get(name)
        return outlook.now(self._state, hazard) if outlook else 0.0

    def best_action(self) -> Action:
        """Free help first, then clearing, then what matters once nothing more can be cleared."""
        free = [
            o for o in self._tools if not o.card.template.cost and "return_ids" not in o.way.picks
        ]
        if action := self._best_tool(free):
            return action
        plan, is_goal_unmet = self._best_clear()
        if plan and not is_goal_unmet:
            return plan
        drawing = [o for o in self._tools if "return_ids" not in o.way.picks] if plan else []
        late = self._tools + [o for o in self._hitters if o.way.picks or o.value > 0]
        return (
            self._best_tool(drawing) or plan or self._best_tool(late) or self._discard() or END_TURN
        )

    def _best_clear(self) -> tuple[Action | None, bool]:
        """The first hit of the best plan, and whether a winning hazard has no plan."""
        state = self._state
        best: tuple[float, _Option, Card] | None = None
        is_goal_unmet = False
        for hazard, burden in self._burden.items():
            prize = self._hook(hazard, "onCleared") + burden
            plan = self._hits_to_clear(hazard) if prize > 0 and self._hitters else None
            if not plan:
                is_goal_unmet |= prize >= WIN / 2
                continue
            value = prize + sum([self._side_value(option, hazard) for _, option in plan])
            if len(plan) > 1:
                value += (len(plan) - 1) * self._hook(hazard, "onPartialClear")
            rate = value / (len(plan) + 0.15 * sum([amount for amount, _ in plan]))
            if value > 0 and (best is None or rate > best[0]):
                best = rate, plan[0][1], hazard
        if best is None:
            return None, is_goal_unmet
        _, option, hazard = best
        is_last_hit = all(other.card is option.card for other in self._hitters)
        can_target = option.way.needs_target and hazard.template.concealment <= state.light
        return self._complete(option, hazard if can_target else None, is_last_hit)[1], is_goal_unmet

    def _amount(self, way: Way, hazard: Card) -> int:
        state = self._state
        if way.needs_target and (
            hazard.template.concealment > state.light
            or (way.target_keywords and not all(map(hazard.has, way.target_keywords)))
        ):
            return 0
        return sum([progress_of(state, effect, hazard) for effect in self._appraisal.hits[way]])

    def _hits_to_clear(self, hazard: Card) -> list[tuple[int, _Option]] | None:
        state = self._state
        needed = state.cost(hazard) - state.progress.get(hazard.id, 0)
        hits = [(amount, o) for o in self._hitters if (amount := self._amount(o.way, hazard))]
        plan: list[tuple[int, _Option]] = []
        energy = state.energy
        while hits:
            if enough := [hit for hit in hits if hit[0] >= needed]:
                return [*plan, max(enough, key=lambda hit: self._thrift(hit, hazard))]
            amount, option = max(hits, key=lambda hit: hit[0] + 0.1 * hit[1].value)
            plan.append((amount, option))
            needed -= amount
            energy -= option.card.template.cost
            hits = [
                h
                for h in hits
                if h[1].card is not option.card and h[1].card.template.cost <= energy
            ]
        return None

    def _thrift(self, hit: tuple[int, _Option], hazard: Card) -> float:
        return self._side_value(hit[1], hazard) - 0.2 * hit[0]

    def _side_value(self, option: _Option, target: Card) -> float:
        value = min(option.value, 1.0)
        if "destroy_ids" in option.way.picks:
            value += self._picks(option, "destroy_ids", None)[0]
        if option.way.needs_hazard:
            value += sum([self._hit_value(option.way, h) for h in self._burden if h is not target])
        return value

    def _hit_value(self, way: Way, hazard: Card) -> float:
        state = self._state
        if self._amount(way, hazard) + state.progress.get(hazard.id, 0) >= state.cost(hazard):
            return self._hook(hazard, "onCleared") + self._burden[hazard]
        return self._hook(hazard, "onPartialClear")

    def _best_tool(self, options: list[_Option]) -> Action | None:
        best, best_value = None, 0.05
        for option in options:
            way, value, target = option.way, option.value + self._use(option), None
            if way.needs_target:
                target = max(
                    choices.targets(self._state, way), key=lambda h: self._hit_value(way, h)
                )
            for hazard in self._burden if way.needs_hazard else [target] if target else ():
                value += self._hit_value(way, hazard)
            picked, action = self._complete(option, target, True)
            if value + picked > best_value:
                best, best_value = action, value + picked
        return best

    def _use(self, option: _Option) -> float:
        """What a card's other effects are worth in this hand."""
        state, value = self._state, 0.0
        trouble = sum([max(0.0, burden) for burden in self._burden.values()])
        for effect in option.way.effects:
            fields = effect.fields
            if "player" in fields:
                drawn = min(fields["player"], len(state.player_draw) + len(state.player_discard))
                wanted = any(self._hook(h, "onCleared") + b > 1 for h, b in self._burden.items())
                hazards = fields.get("world", 0) if state.world_draw or state.acts else 0
                value += drawn * (0.75 if wanted else 0.3) - hazards * (1 + 0.15 * min(trouble, 6))
            elif effect.kind == "RemoveKeyword":
                value += 1.5 * any(fields["keyword"] in card.applied for card in state.hand)
            elif effect.kind == "GainLight":
                value += 2.0 * any(h.template.concealment > state.light for h in self._burden)
            elif effect.kind == "Brace":
                value += 1.3 * min(fields["amount"], max(0, state.pending_destroy - state.brace))
        return value

    def _complete(
        self, option: _Option, target: Card | None, may_return: bool
    ) -> tuple[float, Action]:
        """The play with its lists filled in, and what those picks are worth."""
        card, way, _ = option
        if way.needs_target and target is None:
            target = choices.targets(self._state, way)[0]
        action = Action(PLAY, card.id, target.id if target else None, way.choice)
        total = 0.0
        for name in way.picks:
            value, ids = self._picks(option, name, target, name != "return_ids" or may_return)
            total += value
            action = action._replace(**{name: ids})  # type: ignore[arg-type]
        if way.needs_discard:
            spare = [c for c in choices.others(self._state, card) if c.id not in action.destroy_ids]
            least = min(spare, key=lambda each: self._appraisal.worth[each.template])
            total -= 0.3 * self._appraisal.worth[least.template]
            action = action._replace(discard_id=least.id)
        return total, action

    def _picks(
        self, option: _Option, name: str, target: Card | None, may_exceed: bool = True
    ) -> tuple[float, tuple[int, ...]]:
        cards, least, most = choices.pickable(self._state, option.card, option.way, name)
        if name == "destroy_ids" and option.way.needs_discard:
            most = min(most, len(choices.others(self._state, option.card)) - 1)
        rated = sorted([(-self._pick_value(name, c, target, option.way), c.id) for c in cards])
        taken = rated[:least] + [each for each in rated[least:most] if each[0] < 0 and may_exceed]
        return -sum([cost for cost, _ in taken]), tuple([card_id for _, card_id in taken])

    def _pick_value(self, name: str, card: Card, target: Card | None, way: Way) -> float:
        appraisal, state, template = self._appraisal, self._state, card.template
        if name == "return_ids":
            if card is target and self._amount(way, card):
                return -0.01 if self._hit_value(way, card) > 0 else 0.5 * self._burden[card] - 0.7
            return 0.5 * self._burden[card] - 0.7 - 0.05 * appraisal.nearness.get(template, 0)
        if name == "destroy_ids":
            owned = len(state.hand) + len(state.player_draw) + len(state.player_discard)
            kept = PREFERENCE * (template.id in appraisal.line.keep)
            return -appraisal.gain(template) - 0.4 - kept - 2.0 * (owned < _SMALL_DECK)
        return appraisal.worth[template] - (USUAL_CARD if name == "recall_ids" else 0)

    def _discard(self) -> Action | None:
        best, best_value = None, -0.01
        for hazard, keeping in self._keeping.items():
            if hazard.template.discardable:
                value = self._hook(hazard, "onDiscarded") + keeping - self._hope(hazard)
                if value > best_value:
                    best, best_value = Action(DISCARD, hazard.id), value
        return best

    def _hope(self, hazard: Card) -> float:
        """Of clearing it on a later turn."""
        prize = self._hook(hazard, "onCleared") - min(0.0, self._hook(hazard, "onDiscarded"))
        return prize * min(0.7, 1.6 / self._state.cost(hazard)) if prize > 0 else 0.0
