"""Rules about a hazard's five hooks, and about effects that would do nothing where they are."""

from collections.abc import Iterator

from lorewright.api import AddFields, Content, Example, Fault, Record, Related, listing, quote, rule
from lorewright.packs.cards.effects import (
    IDLE,
    PASSIVE,
    PLAYED,
    Effect,
    effects_of,
    keywords_of,
    progress_dealt,
)
from lorewright.packs.cards.rules.examples import CARDS
from lorewright.packs.cards.survey import Survey, World, survey
from lorewright_engine.cards.model import HOOKS

_NEEDS_A_CHOICE = {
    "DealProgress": "DealProgressAll needs no target",
    "DealProgressScaled": "DealProgressAll needs no target",
    "ReturnWorldCards": "to make a hazard come back, use AddWorldCardToDeck, then DestroySelf",
    "DestroyCardInHand": "ForceDestroy picks its cards at random",
    "DiscardThenDraw": "Draw needs no choice",
    "ThawCards": "put it on a player card",
    "ReturnPlayerDiscardToTop": "RecallPlayerDiscard picks its cards by a policy",
}
_WHY_NO_SELF = {
    "onCleared": "the card has already left the hand",
    "onDiscarded": "the card has already left the hand",
    PLAYED: "a played card has already left the hand",
    PASSIVE: "a passive belongs to no card",
}


@rule(
    "five-hooks",
    "error",
    Example(
        CARDS,
        """\
    onDiscarded: {kind: Damage, amount: 2}
""",
        """\
    onDiscarded: {kind: Damage, amount: 2}
    onEndOfTurn: {kind: Damage, amount: 1}
""",
    ),
)
def five_hooks(content: Content) -> Iterator[Fault]:
    """A world card that leaves out one of its five hooks.

    They are `onDraw`, `onPartialClear`, `onCleared`, `onDiscarded` and `onEndOfTurn`. Writing
    `{kind: None}` for an idle one shows that it was meant, and not forgotten. `validate --fix`
    adds those.
    """
    for card in survey(content).cards:
        missing = [hook for hook in HOOKS if hook not in card.value]
        if card["kind"] == "world" and missing:
            message = f"the world card {quote(card.id)} has no {listing(missing, 'or')}"
            hint = f"write `{missing[0]}: {{kind: None}}` if nothing should happen"
            fix = AddFields(card.whole(), dict.fromkeys(missing, IDLE), after=HOOKS)
            yield Fault(card.at(), message, hint, fix=fix)


@rule(
    "inert-effect",
    "error",
    Example(
        CARDS,
        "onEndOfTurn: {kind: ReturnWorldCards, min: 1, max: 1}",
        "onEndOfTurn: {kind: Damage, amount: 1}",
    ),
)
def inert_effect(content: Content) -> Iterator[Fault]:
    """An effect in a place where it does nothing.

    Hooks and passives run with no choice from the player. So DealProgress, DealProgressScaled,
    ReturnWorldCards, DestroyCardInHand, DiscardThenDraw, ThawCards, ReturnPlayerDiscardToTop and
    all but a Modal's first branch are skipped there.

    DestroySelf, ApplyKeyword on `self` and KeywordGate over `self` need a hazard that is still
    in hand. There is none in `onCleared`, `onDiscarded`, a passive or a player card.

    A transient keyword of value 1 that is put on a held hazard as the turn ends has faded before
    the player acts. That is only a warning, since a later hook of the same turn can see it.
    So is FreezeCards in a passive, which finds only what the passive itself has drawn.
    """
    for record in survey(content).holders():
        for effect in effects_of(record):
            if effect.slot == PLAYED or not effect.is_chosen_only:
                yield from _inert(content, effect)


def _inert(content: Content, effect: Effect) -> Iterator[Fault]:
    kind, slot = effect.kind, effect.slot
    on_self = next((name for name in ("target", "zone") if effect.fields.get(name) == "self"), None)
    if slot != PLAYED and kind in _NEEDS_A_CHOICE:
        message = f"{kind} does nothing in `{slot}`, where the player makes no choice"
        yield Fault(effect.at(), message, _NEEDS_A_CHOICE[kind])
    elif slot != PLAYED and kind == "Modal" and len(effect["branches"]) > 1:
        message = f"only a Modal's first branch runs in `{slot}`, where the player makes no choice"
        yield Fault(effect.at(), message, "use a Sequence or a gate, or keep just that branch")
    elif slot in _WHY_NO_SELF and (on_self or kind == "DestroySelf"):
        what = f"{kind} on `self`" if on_self else kind
        hint = "it works in `onDraw`, `onPartialClear` and `onEndOfTurn`"
        if slot == PLAYED and kind == "DestroySelf":
            hint = "`exhaust: true` makes a player card leave the run"
        message = f"{what} does nothing in `{slot}`: {_WHY_NO_SELF[slot]}"
        yield Fault(effect.at(on_self or "kind"), message, hint)
    elif slot == PASSIVE and kind == "FreezeCards":
        message = "the player's cards have been discarded by the time that the passive runs"
        yield Fault(effect.at(), message, "freeze them from a hazard's hook", mild=True)
    elif slot in ("onEndOfTurn", PASSIVE) and kind == "ApplyKeyword" and effect["value"] <= 1:
        keyword = content.get("keyword", effect["keyword"])
        if keyword and not keyword["persistent"] and effect["target"] != "nextWorldCard":
            message = f"{quote(keyword.id)} fades at the next turn's start, before the player acts"
            hint = "give it a value of 2 or more, or apply it in `onDraw`"
            yield Fault(effect.at("value"), message, hint, mild=True)


@rule(
    "dead-hook",
    "warning",
    Example(
        CARDS,
        "    keywords: [Creature]\n    discardable: false\n    onDraw: {kind: None}\n"
        "    onPartialClear: {kind: None}\n    onCleared: {kind: None}\n"
        "    onDiscarded: {kind: Damage, amount: 2}",
        "    keywords: [Creature]\n    discardable: true\n    onDraw: {kind: None}\n"
        "    onPartialClear: {kind: None}\n    onCleared: {kind: None}\n"
        "    onDiscarded: {kind: Damage, amount: 2}",
    ),
)
def dead_hook(content: Content) -> Iterator[Fault]:
    """A hook that has an effect, but can never fire.

    A hazard that is not discardable never runs `onDiscarded`. One that costs 1, and that no
    keyword can tax, is cleared by its first hit and never runs `onPartialClear`.
    """
    found = survey(content)
    for card in found.cards:
        if card["kind"] != "world":
            continue
        if not card["discardable"] and card.get("onDiscarded", IDLE) != IDLE:
            message = f"`onDiscarded` never fires, since {quote(card.id)} cannot be discarded"
            hint = "make the hook `{kind: None}`, or the card discardable"
            related = [Related(card.at("discardable"), "because of this")]
            yield Fault(card.key_at("onDiscarded"), message, hint, related)
        if card["cost"] == 1 and card.get("onPartialClear", IDLE) != IDLE:
            worlds = [world for world in found.worlds if card in world.arrivals]
            if worlds and not any(_may_survive_a_hit(found, world, card) for world in worlds):
                message = f"`onPartialClear` never fires, since any hit clears {quote(card.id)}"
                hint = "make the hook `{kind: None}`, or raise the cost"
                related = [Related(card.at("cost"), "and no keyword taxes it")]
                yield Fault(card.key_at("onPartialClear"), message, hint, related)


def _may_survive_a_hit(found: Survey, world: World, card: Record) -> bool:
    if not world.is_whole or not found.content.is_whole("keyword") or found.has_shared_tax(world):
        return True
    carried = keywords_of(card)
    for effect in world.effects:
        if effect.kind == "ApplyKeyword" and (effect.record is card or effect["target"] != "self"):
            carried.append(effect["keyword"])
        elif effect.kind == "DealProgressAll" and not progress_dealt(effect, card):
            return True
        elif effect.kind in ("DealProgress", "DealProgressScaled"):
            # With base 0 and a bonus, its only targets are those that take the bonus.
            least = effect["base"] or effect.fields.get("bonus", {}).get("amount")
            if not least:
                return True
    return any(found.tax(name) or not found.content.get("keyword", name) for name in carried)
