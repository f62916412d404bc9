"""Finds hooks that can set one another off without end.

Within one action, only two effects fire hooks: drawing hazards fires `onDraw`, and
DealProgressAll fires `onPartialClear` and `onCleared`. The search starts from every such hook,
and strikes out each that the others cannot fire endlessly. What remains feeds itself.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from lorewright.api import Content, Example, Fault, Record, Related, listing, rule
from lorewright.packs.cards.effects import Effect, effects_of, progress_dealt
from lorewright.packs.cards.rules.examples import CARDS
from lorewright.packs.cards.survey import Survey, World, survey

_REACTIVE_HOOKS = ("onDraw", "onPartialClear", "onCleared")


@dataclass(eq=False)
class _Hook:
    card: Record
    name: str
    effects: list[Effect]
    adds: set[str]

    @property
    def triggers(self) -> list[Effect]:
        return [effect for effect in self.effects if _fires_hooks(effect)]

    def surely_first(self, kind: str) -> bool:
        """Whether an effect of this kind always runs before the hook can fire another."""
        for effect in self.effects:
            if _fires_hooks(effect):
                break
            if effect.kind == kind and "then" not in effect.path and effect.fields.get("amount", 1):
                return True
        return False


@rule(
    "endless-chain",
    "error",
    Example(
        CARDS,
        """\
    onDraw:
      kind: Sequence
      steps:
        - {kind: AddWorldCardToDeck, template: Wet Stairs, bTop: true}
        - {kind: Draw, world: 1}""",
        "    onDraw: {kind: ApplyKeyword, keyword: Soaked, value: 1, target: self}",
    ),
)
def endless_chain(content: Content) -> Iterator[Fault]:
    """Hooks that can set one another off without end, inside one action.

    The game would hang. One way is an `onDraw` that adds a hazard and draws it. Another is an
    `onPartialClear` that hits its own card again for no progress. A chain is let be when it must
    run out of cards, clear its hazards, or kill the player. Gates are taken to be open, and a
    card that is added is taken to be one that can be drawn next.

    A card that comes back through `onEndOfTurn` or `onDiscarded` is fine, as each round of that
    takes an action.
    """
    found = survey(content)
    for world in found.worlds:
        endless = _endless_hooks(found, world)
        drivers = [hook for hook in endless if hook.triggers]
        if drivers:
            # A hook that both adds and draws is the likeliest to be the mistake.
            driver = max(drivers, key=lambda hook: (hook.card.id in hook.adds, bool(hook.adds)))
            involved = [hook for hook in endless if hook.adds or hook.triggers]
            cards = listing(dict.fromkeys(hook.card.id for hook in involved))
            related = [
                Related(hook.card.key_at(hook.name), "this hook is part of the chain")
                for hook in involved
                if hook is not driver
            ]
            message = f"the hooks of {cards} can fire without end inside one action"
            hint = "move a link of the chain to `onEndOfTurn`, or remove this effect"
            yield Fault(driver.triggers[0].at(), message, hint, related[:3])


def _fires_hooks(effect: Effect) -> bool:
    return effect.kind == "DealProgressAll" or (effect.kind == "Draw" and effect["world"] > 0)


def _hook(world: World, card: Record, name: str) -> _Hook:
    effects = [effect for effect in effects_of(card, name) if not effect.is_chosen_only]
    adds = {effect["template"] for effect in effects if "template" in effect.fields}
    if any(effect.kind == "AddThreatToWorldDeck" for effect in effects):
        adds.add(world.record.get("threat", ""))
    return _Hook(card, name, effects, adds)


def _endless_hooks(found: Survey, world: World) -> list[_Hook]:
    hooks = [_hook(world, card, name) for card in world.hazards for name in _REACTIVE_HOOKS]
    has_shared_tax = found.has_shared_tax(world)
    while True:
        effects = [effect for hook in hooks for effect in hook.effects]
        sweeps = [effect for effect in effects if effect.kind == "DealProgressAll"]
        draws = [effect for effect in effects if effect.kind == "Draw"]
        heals = any(effect.kind == "Heal" and effect["amount"] for effect in effects)
        added = {name for hook in hooks for name in hook.adds}
        endlessly_drawn = added if any(draw["world"] for draw in draws) else set()
        # A hand that keeps growing can tax a hazard as fast as it is hit.
        costs_may_climb = has_shared_tax and bool(draws and added)
        kept = []
        for hook in hooks:
            is_fed = hook.card.id in endlessly_drawn and (hook.name == "onDraw" or bool(sweeps))
            outlasts_hits = (
                hook.name == "onPartialClear"
                and not hook.surely_first("DestroySelf")
                and any(costs_may_climb or not progress_dealt(each, hook.card) for each in sweeps)
            )
            ends_the_game = hook.surely_first("Damage") and not heals
            if (is_fed or outlasts_hits) and not ends_the_game:
                kept.append(hook)
        if len(kept) == len(hooks):
            return hooks
        hooks = kept
