"""Rules about what a world asks of simulated play."""

from collections.abc import Iterator

from lorewright.api import Content, Example, Fault, did_you_mean, near, quote, rule
from lorewright.packs.cards.rules.examples import WORLD
from lorewright.packs.cards.survey import survey

_SIDES = {"play": "player", "keep": "player", "clear": "world", "discard": "world"}


@rule("idle-preference", "error", Example(WORLD, "clear: [Boat Hook]", "clear: [Rusted Locker]"))
def idle_preference(content: Content) -> Iterator[Fault]:
    """A line of play that names a card which it cannot act on.

    The line would play like any other, and `simulate --check` would find no line dominant for
    the wrong reason. `play` and `keep` take player cards that the world can reach; `clear` takes
    its hazards, and `discard` those that can be discarded.
    """
    for world in survey(content).worlds:
        for reference in content.references(world.record) if world.is_whole else ():
            if reference.path[0] != "balance":
                continue
            verb = str(reference.path[-2])
            fitting = [
                str(card.id)
                for card in world.cards
                if card["kind"] == _SIDES[verb] and (verb != "discard" or card["discardable"])
            ]
            if reference.name not in fitting:
                message = f"{quote(world.id)} has no card {quote(reference.name)} to {verb}"
                hint = did_you_mean(near(reference.name, fitting)) or "name another, or remove it"
                yield Fault(reference.place, message, hint)
