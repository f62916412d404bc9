"""What cards are worth to a bot, judged from their effects and never from their names.

The unit is about half a point of hp at full health. The weights were set by trial.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from math import sqrt

from lorewright_engine.cards.model import Card, Effect, Template, Way, World
from lorewright_engine.cards.moves import scaled
from lorewright_engine.cards.resolving import is_open
from lorewright_engine.cards.state import State

WIN = 200.0
DEATH = 1_000.0
ENERGY = 0.4
# What a line's preference adds to a choice.
PREFERENCE = 12.0
# A card is a gain only by as much as it beats the one that it will displace from a hand.
USUAL_CARD = 0.9
_HP = 12.0
_LOST_CARD = 3.0
_SPARE_CARD = 2.0
_DECK = 1.6
_EXTRA_HAZARD = 1.3
_STEP_FROM_WINNING = 0.4
_PER_POINT = {
    "GainEnergy": ENERGY,
    "Brace": 0.7,
    "GainKeywordGuard": 0.6,
    "FreezeCards": -0.8,
    "ExileTopWorldCards": 1.0,
}
_FLAT = {"GainRandomCard": 1.5, "OfferBoon": 2.5, "RecallPlayerDiscard": 0.4}
# What an effect that is judged at the moment of play adds to a card's worth in the deck.
_IN_THE_DECK = {
    "DestroyCardInHand": 0.5,
    "ReturnWorldCards": 0.4,
    "DiscardThenDraw": 0.6,
    "RemoveKeyword": 0.6,
    "ReturnPlayerDiscardToTop": 0.5,
}


@dataclass(frozen=True)
class Line:
    """A designer's preferences, by card id. They are content: the policies have none."""

    play: Collection[str] = ()
    keep: Collection[str] = ()
    clear: Collection[str] = ()
    discard: Collection[str] = ()

    @property
    def is_set(self) -> bool:
        return bool(self.play or self.keep or self.clear or self.discard)


@dataclass(slots=True)
class Outlook:
    """An effect, split into what is known beforehand and what depends on the state."""

    value: float = 0.0
    # Negative for healing.
    damage: int = 0
    destroys: int = 0
    leaves: bool = False
    scaled_damage: list[Effect] = field(default_factory=list)
    gates: list[tuple[Effect, "Outlook"]] = field(default_factory=list)

    def now(self, state: State, hazard: Card | None) -> float:
        value, damage = self.value, self.damage
        for effect in self.scaled_damage:
            damage += scaled(state, effect)
        if self.destroys:
            spare_brace = max(0, state.brace - state.pending_destroy)
            value -= _LOST_CARD * (self.destroys - 0.5 * min(self.destroys, spare_brace))
        for gate, behind in self.gates:
            if is_open(state, gate, hazard) and not (state.guard and gate.kind == "KeywordGate"):
                value += behind.now(state, hazard)
        return value + hp_change(state.hp, damage) if damage else value


def hp_change(hp: int, damage: int) -> float:
    """Each point counts for more as fewer are left."""
    return -DEATH if damage >= hp else _HP * (sqrt(hp - damage) - sqrt(hp))


def health(hp: int) -> float:
    return _HP * sqrt(hp)


def cards_owned(state: State) -> int:
    held = [card for card in state.hand if not card.template.is_hazard]
    return len(held) + len(state.player_draw) + len(state.player_discard)


class Appraisal:
    def __init__(self, world: World, line: Line) -> None:
        self.world = world
        self.line = line
        templates = list(world.templates.values())
        self._dealt = [hazard for act in world.acts for hazard in act] or templates
        # Where hazards destroy the player's cards, any card is worth having as a spare.
        self._spare = _SPARE_CARD * self._share(lambda each: "ForceDestroy" in _kinds(each))
        # Light and heat are worth as much as the world gives them to do.
        concealed = self._share(lambda each: each.concealment > 0)
        freezing = self._share(lambda each: "FreezeCards" in _kinds(each))
        self._per_point = _PER_POINT | {
            "GainLight": 0.1 + 2.5 * concealed,
            "GainHeat": 0.25 + 0.8 * freezing,
        }
        self._in_the_deck = _IN_THE_DECK | {"ThawCards": 0.3 + 1.5 * freezing}
        self.nearness = _nearness_to_winning(world)
        # Of a player card, in the deck.
        self.worth: dict[Template, float] = {}
        self.worth = {each: self._worth(each) for each in templates if not each.is_hazard}
        self.hooks = {
            each: {hook: self._outlook(effect) for hook, effect in each.effects.items()}
            for each in templates
            if each.is_hazard
        }
        self.ways = {
            way: self._outlook(each.effects["effect"], way)
            for each in templates
            for way in each.ways
        }
        self.hits = {
            way: [e for e in way.effects if "base" in e.fields and e.kind != "DamageScaled"]
            for way in self.ways
        }
        # What having a card anywhere in the run is worth. A hazard's is negative.
        self.standing = {
            each: _DECK * worth - 1 + self._spare for each, worth in self.worth.items()
        }
        self.standing |= {each: -0.7 - 0.15 * _menace(hooks) for each, hooks in self.hooks.items()}
        for template, hooks in self.hooks.items():
            for names, hook in ((line.clear, "onCleared"), (line.discard, "onDiscarded")):
                if template.id in names:
                    hooks.setdefault(hook, Outlook()).value += PREFERENCE

    def _share(self, test: Callable[[Template], bool]) -> float:
        """How common something is among the hazards dealt. In half of them counts as everywhere."""
        return min(1.0, 2 * sum(map(test, self._dealt)) / len(self._dealt))

    def gain(self, template: Template) -> float:
        """Of adding a card to the run."""
        if nearness := self.nearness.get(template):
            return nearness * _STEP_FROM_WINNING
        if template.is_hazard:
            return -_EXTRA_HAZARD
        return _DECK * (self.worth.get(template, USUAL_CARD) - USUAL_CARD) + self._spare

    def _worth(self, card: Template) -> float:
        best = max((self._way_worth(card, way) for way in card.ways), default=0.0)
        return max(0.0, min(4.0, best - 0.3 * card.cost) * (0.6 if card.exhaust else 1))

    def _way_worth(self, card: Template, way: Way) -> float:
        outlook = self._outlook(card.effects["effect"], way)
        worth = 0.5 * outlook.value - 0.7 * outlook.damage - len(outlook.scaled_damage)
        worth -= outlook.destroys
        for effect in way.effects:
            fields = effect.fields
            if effect.kind.startswith("DealProgress"):
                bonus = fields.get("bonus", {"tag": "", "amount": 0})
                share = sum(bonus["tag"] in each.keywords for each in self._dealt) / len(
                    self._dealt
                )
                dealt = fields["base"] + fields.get("amount", 0) + bonus["amount"] * share
                worth += 0.4 + 0.8 * dealt * (1.7 if effect.kind == "DealProgressAll" else 1)
            elif effect.kind == "Draw":
                worth += 0.5 * fields["player"] - 0.4 * fields["world"]
            else:
                worth += self._in_the_deck.get(effect.kind, 0)
                worth += 0.4 * (effect.kind in self._per_point)
        return worth

    def _outlook(
        self, effect: Effect, way: Way | None = None, into: Outlook | None = None
    ) -> Outlook:
        outlook = into or Outlook()
        kind, fields = effect.kind, effect.fields
        if "then" in fields:
            outlook.gates.append((effect, self._outlook(effect.parts[0], way)))
        elif effect.parts:
            branch = (way.choice or 0) if way else 0
            for part in effect.parts[branch : branch + 1] if kind == "Modal" else effect.parts:
                self._outlook(part, way, outlook)
        elif kind in ("Damage", "Heal"):
            outlook.damage += fields["amount"] * (1 if kind == "Damage" else -1)
        elif kind == "DamageScaled":
            outlook.scaled_damage.append(effect)
        elif kind == "ForceDestroy":
            outlook.destroys += fields["amount"]
        elif kind == "DestroySelf":
            outlook.leaves = True
        elif added := added_by(self.world, effect):
            outlook.value += self.gain(added)
        elif kind == "ApplyKeyword":
            outlook.value -= 0.8 * ("tax" in self.world.keywords[fields["keyword"]])
        elif kind == "Draw" and way is None:
            outlook.value += 0.5 * fields["player"] - fields["world"]
        else:
            outlook.value += WIN * (kind == "SurviveWorld") + _FLAT.get(kind, 0)
            outlook.value += self._per_point.get(kind, 0) * min(6, fields.get("amount", 0))
        return outlook


def _kinds(template: Template) -> set[str]:
    return {effect.kind for effect in template.walk()}


def _menace(hooks: dict[str, Outlook]) -> float:
    """The harm that a hazard does if it is not cleared."""
    outlooks = [hooks[name] for name in ("onDiscarded", "onEndOfTurn") if name in hooks]
    return sum(max(0.0, 2 * (each.damage + each.destroys) - each.value) for each in outlooks)


def added_by(world: World, effect: Effect) -> Template | None:
    if effect.kind == "AddThreatToWorldDeck":
        return world.threat
    return world.templates.get(effect.fields.get("template", ""))


def _nearness_to_winning(world: World) -> dict[Template, float]:
    """For each card that wins, or leads to one that does: less for each card in between."""
    templates = world.templates.values()
    found = {each: WIN for each in templates if "SurviveWorld" in _kinds(each)}
    frontier = list(found)
    for goal in frontier:
        for template in templates:
            if template not in found and any(added_by(world, e) is goal for e in template.walk()):
                found[template] = found[goal] * _STEP_FROM_WINNING
                frontier.append(template)
    return found
