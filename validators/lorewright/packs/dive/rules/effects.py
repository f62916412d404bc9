"""Rules about what a card's numbers come to, by the engine's own arithmetic."""

from collections.abc import Iterator
from typing import NamedTuple

from lorewright.api import Content, Example, Fault, Place, Record, Related, plural, quote, rule
from lorewright_engine.dive.arithmetic import ONE, millionths
from lorewright_engine.dive.cards import changed
from lorewright_engine.dive.content import DEPTH_BONUS_ADDED, MAX_HEALTH, Stat, stat_of
from lorewright_engine.dive.tuning import DEPTH_BONUS, ENGINE_READS
from lorewright_engine.face import Json

_CARDS = "content/dive/cards.yaml"


class _Change(NamedTuple):
    card: Record
    position: int
    effect: Json

    @property
    def place(self) -> Place:
        field = "amount" if self.effect["kind"] == "AddStat" else "factor"
        return self.card.at("effects", self.position, field)


def _changes_by_stat(content: Content) -> dict[Record, list[_Change]]:
    found: dict[Record, list[_Change]] = {}
    for card in content.records("upgrade"):
        for position, effect in enumerate(card["effects"]):
            if "stat" in effect and (stat := content.get("stat", effect["stat"])):
                found.setdefault(stat, []).append(_Change(card, position, effect))
    return found


@rule(
    "idle-effect",
    "error",
    Example(
        _CARDS, "MultiplyStat, stat: armour, factor: 1.2}", "AddStat, stat: armour, amount: 1}"
    ),
)
def idle_effect(content: Content) -> Iterator[Fault]:
    """An effect that can never change its stat.

    The player would pick the card, and get nothing. It adds 0, multiplies by 1, multiplies a stat
    that is always 0, or makes a change so small that it is rounded away.
    """
    # A card that could not be read, or that misspells its stat, may be the one that moves it.
    effects = (effect for card in content.records("upgrade") for effect in card["effects"])
    is_certain = content.is_whole("upgrade") and not content.duplicates("upgrade")
    is_certain &= all(content.get("stat", each["stat"]) for each in effects if "stat" in each)
    for record, changes in _changes_by_stat(content).items():
        stat = stat_of(record.value)
        base = stat.settled(stat.base)
        is_stuck = is_certain and all(changed(stat, base, each.effect) == base for each in changes)
        for change in changes:
            if found := _why_idle(stat, change.effect, is_stuck):
                message = f"{quote(change.card['name'])} never changes {quote(record.id)}"
                related = [Related(record.at("base"), "the stat starts here")] * is_stuck
                yield Fault(change.place, f"{message}: {found[0]}", found[1], related)


def _why_idle(stat: Stat, effect: Json, is_stuck: bool) -> tuple[str, str] | None:
    """The cause and a hint. A stat is stuck when no card moves it from its base."""
    amount, factor = effect.get("amount"), effect.get("factor")
    rounded = (
        "the change is rounded away",
        "make it larger" + ", since the stat is whole" * stat.is_whole,
    )
    if amount == 0 or factor == 1:
        cause = "it adds 0" if amount == 0 else "it multiplies by 1"
        return cause, "change the number, or remove the effect"
    if amount is not None and Stat(0, stat.is_whole).settled(amount) == 0:
        return rounded
    if not is_stuck:
        return None
    if factor is not None and stat.base == 0:
        return "it multiplies a stat that is always 0", "use `AddStat`, or give the stat a base"
    if stat.base == stat.least and (effect["factor"] < 1 if amount is None else amount < 0):
        return "the stat is always at its least", "raise its base, or remove the effect"
    return rounded


@rule(
    "ruinous-card",
    "error",
    Example(_CARDS, "stat: health, amount: -60}", "stat: health, amount: 10}"),
)
def ruinous_card(content: Content) -> Iterator[Fault]:
    """A card that, picked once, takes all of full health or makes a haul worth nothing.

    The engine stops full health at 1 and the multiplier at 0, so the run goes on with no point to
    it. A smaller price is fine. Waive this for a card that is meant as a curse.
    """
    for record, changes in _changes_by_stat(content).items():
        purpose = record.get("readByEngineAs")
        # Without the engine's own floor, which would hide how far the card goes.
        stat = Stat(record["base"], stat_of(record.value).is_whole)
        values: dict[Record, float] = {}
        ruins: dict[Record, Fault] = {}
        for change in changes:
            card = change.card
            before = values.get(card, stat.base)
            values[card] = after = changed(stat, before, change.effect)
            if purpose == MAX_HEALTH and after < 1:
                harm = f"takes full health from {stat.base:,} to {after:,}"
                hint = "leave the player at least 1"
            elif purpose == DEPTH_BONUS_ADDED and (descents := _ruinous_depth(content, after)):
                harm = f"makes banked currency worth nothing after {plural(descents, 'descent')}"
                hint = "the bonus is a share, so -0.1 takes 10% off for each descent"
            else:
                # A later effect can make up for a low bonus, but not for health that was lost.
                if purpose == DEPTH_BONUS_ADDED:
                    ruins.pop(card, None)
                continue
            if after < min(before, stat.base):
                ruins.setdefault(card, Fault(change.place, f"{quote(card['name'])} {harm}", hint))
        yield from ruins.values()


def _ruinous_depth(content: Content, added: float) -> int | None:
    """The descents after which the multiplier is 0, if a biome is that deep."""
    bonus = content.get("tunable", DEPTH_BONUS)
    if not bonus or not ENGINE_READS[DEPTH_BONUS].holds(bonus["value"]):
        return None
    loss = -millionths(bonus["value"]) - millionths(added)
    if loss <= 0:
        return None
    descents = -(-ONE // loss)
    is_reached = any(descents < len(biome["floors"]) for biome in content.records("biome"))
    return descents if is_reached else None
