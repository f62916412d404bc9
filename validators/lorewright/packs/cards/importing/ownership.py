"""Decides which world defines each card, and makes every id unique."""

from collections.abc import Iterable

from lorewright.api import Value, listing, plural, quote, reachable
from lorewright.packs.cards.importing.game import Game, SourceWorld, card_mentions, maps_in
from lorewright.packs.cards.survey import EXIT_CARDS


def settle_ownership(game: Game) -> None:
    _note_borrowed_cards(game)
    _part_namesakes(game)
    _deal_out_shared_cards(game)


def _note_borrowed_cards(game: Game) -> None:
    """In the source, a card in a world's own file is known to that world alone."""
    users = [(f"The world {quote(w.id)}", [w.fields, w.cards], w.cards) for w in game.worlds]
    users += [(f"The deck {quote(name)}", [deck], {}) for name, deck in game.decks.items()]
    for user, value, own in users:
        for name in dict.fromkeys(_named_by(game, value)):
            lender = next((world for world in game.worlds if name in world.cards), None)
            if lender and name not in own and name not in game.shared:
                game.notes.append(
                    f"{user} names {quote(name)}, which it does not define and is not shared."
                    f" Here that means the card of {quote(lender.id)}."
                )


def _part_namesakes(game: Game) -> None:
    """Where each world has its own cards, two may use one id. Here, ids are project-wide."""
    taken = {name for name, _ in game.all_cards()}
    defined = {name for name in game.shared if name not in EXIT_CARDS}
    for world in game.worlds:
        for name in [name for name in world.cards if name in defined and name not in game.shared]:
            new_name = f"{name} ({world.id})"
            while new_name in taken:
                new_name += "'"
            taken.add(new_name)
            _rename(world, name, new_name)
            game.notes.append(
                f"Another world also defines {quote(name)}, so in {quote(world.id)} its id is now"
                f" {quote(new_name)}. The name that the player sees is the same."
            )
        defined.update(world.cards)


def _rename(world: SourceWorld, name: str, new_name: str) -> None:
    world.cards[name].setdefault("name", name)
    world.cards = {new_name if key == name else key: card for key, card in world.cards.items()}
    for holder, field in card_mentions([world.fields, list(world.cards.values())]):
        if holder[field] == name:
            holder[field] = new_name


def _deal_out_shared_cards(game: Game) -> None:
    """Where all cards are in one file, a card belongs to the only world that can reach it."""
    bare = [world for world in game.worlds if not world.cards]
    if not bare:
        return
    exits = [{"template": name} for name in EXIT_CARDS]
    common = _reach(game, [list(game.decks.values()), exits])
    reached = {w: _reach(game, [w.fields, list(w.cards.values())]) for w in game.worlds}
    owners = {name: [w for w in game.worlds if name in reached[w]] for name in game.shared}
    dealt = [
        n for n, found in owners.items() if n not in common and len(found) == 1 and found[0] in bare
    ]
    for name in dealt:
        owners[name][0].cards[name] = game.shared.pop(name)
    game.notes.append(f"Gave {plural(len(dealt), 'card')} to the one world that can reach each.")
    if several := [name for name in game.shared if name not in common and owners[name]]:
        game.notes.append(f"Kept as shared, since several worlds reach them: {listing(several)}.")
    if unused := [name for name in game.shared if name not in common and not owners[name]]:
        game.notes.append(f"Kept as shared, since no world reaches them: {listing(unused)}.")


def _reach(game: Game, start: Value) -> set[str]:
    def shared(value: Value) -> list[str]:
        return [name for name in _named_by(game, value) if name in game.shared]

    return set(reachable(shared(start), lambda name: shared(game.shared[name])))


def _named_by(game: Game, value: Value) -> Iterable[str]:
    names = [holder[field] for holder, field in card_mentions(value)]
    for part in maps_in(value):
        names += [card for card in game.pools.get(str(part.get("setId")), ()) if type(card) is str]
    return names
