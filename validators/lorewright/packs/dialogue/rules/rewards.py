"""Rules on what the player gains, pays and can miss."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewright.api import Content, Fault, Place, Related, Value, quote, rule
from lorewright.packs.dialogue.rules.examples import choices_example, example
from lorewright.packs.dialogue.rules.survey import NPC, Survey

if TYPE_CHECKING:
    from lorewright.packs.dialogue.search.economy import AtEffect

_PIE = "script:\n  - {text: Have a pie., effects: [{kind: GrantItem, id: pie}]}"


def _effect(survey: Survey, found: AtEffect) -> tuple[Place, Value]:
    dialogue, path = survey.path(found.shown.edge)
    effect = found.shown.edge.written["effects"][found.position]
    return dialogue.at(*path, "effects", found.position), effect


def _reward(effect: Value) -> str:
    if effect["kind"] == "JoinHero":
        return "a new hero"
    if effect["kind"] == "GrantGold":
        return f"{effect['amount']} gold"
    return f"{max(1, effect['amount'])} of {quote(effect['id'])}"


@rule(
    "farmable-loop",
    "warning",
    example(
        """
        script:
          - id: hub
            choices:
              - label: Leave.
              - label: Ask for a tip.
                effects: [{kind: GrantGold, amount: 5}]
                next: hub
        """,
        """
        script:
          - id: hub
            choices:
              - label: Leave.
              - label: Ask for a tip.
                conditions: [{kind: FlagNotSet, id: tipped}]
                effects: [{kind: GrantGold, amount: 5}, {kind: SetFlag, id: tipped}]
                next: hub
        """,
    ),
)
def farmable_loop(content: Content) -> Iterator[Fault]:
    """Gold or an item that a loop within a dialogue gives again and again, without limit.

    Effects run on every visit. A lap that costs more gold than it gives is a purchase, and is fine.
    """
    survey = content.once(Survey)
    for found in survey.inquiry.farmed_in_loops if survey.inquiry else ():
        place, effect = _effect(survey, found)
        message = f"this gives {_reward(effect)} on every lap of a loop, without limit"
        hint = "guard it with a flag that it sets"
        yield Fault(place, message, hint, witnessed=survey.witnessed(found.shown))


@rule(
    "farmable-talk",
    "warning",
    example(
        "trigger: {kind: Talk, id: party}\n" + _PIE,
        "trigger: {kind: Talk, id: party}\nonce: true\n" + _PIE,
        "id: scene",
    ),
)
def farmable_talk(content: Content) -> Iterator[Fault]:
    """Gold, an item or a JoinHero that the player gets each time that they repeat a talk.

    A talk repeats unless it is `once`, and a recruit can be declined and asked again. JoinHero
    picks afresh at each opening, so it would add every hero in turn.
    """
    survey = content.once(Survey)
    for found in survey.inquiry.farmed_in_talks if survey.inquiry else ():
        place, effect = _effect(survey, found)
        message = f"this gives {_reward(effect)} each time that the talk is repeated, without limit"
        hint = "make the talk `once: true`, or guard this with a flag that it sets"
        yield Fault(place, message, hint, witnessed=survey.witnessed(found.shown))


@rule(
    "unchecked-payment",
    "warning",
    choices_example(
        "effects: [{kind: GrantGold, amount: -15}, {kind: GrantItem, id: pie}]",
        """
        conditions: [{kind: GoldAtLeast, amount: 15}]
        effects: [{kind: GrantGold, amount: -15}, {kind: GrantItem, id: pie}]
        """,
    ),
)
def unchecked_payment(content: Content) -> Iterator[Fault]:
    """A payment that the player can make without having the gold.

    A payment stops at zero and never fails, so a player with nothing gets the thing free. It is
    fine if every way here has checked or granted the amount, and has not spent it since.
    """
    survey = content.once(Survey)
    if not survey.inquiry or survey.may_be_hidden("GrantGold"):
        return
    for found in survey.inquiry.unchecked_payments:
        place, effect = _effect(survey, found)
        price = -effect["amount"]
        message = f"the player can pay this {price} gold without having it"
        hint = f"check for it first, with `{{kind: GoldAtLeast, amount: {price}}}`"
        yield Fault(place, message, hint, witnessed=survey.witnessed(found.shown))


@rule(
    "missable-npc",
    "warning",
    example(
        """
        script:
          - choices:
              - {label: Come along., effects: [{kind: JoinNpc, id: merchant}]}
              - label: No room.
        """,
        """
        script:
          - choices:
              - label: Come along.
              - label: No room.
          - {text: She comes along., effects: [{kind: JoinNpc, id: merchant}]}
        """,
    ),
)
def missable_npc(content: Content) -> Iterator[Fault]:
    """An NPC who can be lost for good, and their camp service with them.

    After some choice, nothing that can still play will add them. Let every path join them, or
    offer it again in a talk that repeats.
    """
    survey = content.once(Survey)
    for name, shown in survey.inquiry.lost_npcs.items() if survey.inquiry else ():
        if survey.may_be_hidden(name):
            continue
        choice = shown.last_choice
        message = f"after this{' choice' * bool(choice)}, the NPC {quote(name)} can never join"
        related = [Related(survey.sets[NPC + name][0].place, "they join here")]
        hint = "join them on every path, or offer it again in a talk that repeats"
        place = survey.place(choice or shown.edge)
        yield Fault(place, message, hint, related, witnessed=survey.witnessed(shown))
