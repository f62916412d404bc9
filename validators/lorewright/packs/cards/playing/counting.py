"""What `simulate` counts in card games, and how it is summed up."""

from collections import Counter
from collections.abc import Collection

from lorewright.api import Section, Tally, listing
from lorewright_engine.cards import State
from lorewright_engine.cards.model import Template, World
from lorewright_engine.face import Json

_COUNTED = {
    "CardDrawn": "seen",
    "CardPlayed": "played",
    "HazardCleared": "cleared",
    "HazardDiscarded": "discarded",
}
_REASONS = {
    "hp": "out of hp",
    "flooded": "hand too full to draw",
    "noCards": "no cards left",
    "stuck": "nothing left to do",
    "noWayOut": "no way out",
}
# A card is flagged once it was drawn this often, and played on less than this share of draws.
_ENOUGH_SIGHTINGS = 50
_HARDLY_EVER = 0.01


def count_game(tally: Tally, state: State, events: list[Json]) -> None:
    tally.update([(_COUNTED[e["kind"]], e["card"]) for e in events if e["kind"] in _COUNTED])
    if state.world.pools:
        tally.update([("seen", e["card"]) for e in events if e.get("dest") == "hand"])
    tally["turns", state.status] += state.turn
    tally["games", state.status] += 1
    if state.status == "lost":
        ending = events[-1]
        tally["lost", str(state.act_index + 1), ending["reason"], ending["cause"] or ""] += 1


def summarise(
    world: World, tally: Tally, games: int, kept: Collection[str]
) -> tuple[Json, list[Section], list[str]]:
    """Cards that the line was told to keep go unplayed for that reason, and are not flagged."""

    def mean_turns(*statuses: str) -> float | None:
        count = sum(tally["games", status] for status in statuses)
        return round(sum(tally["turns", s] for s in statuses) / count, 2) if count else None

    figures = {
        "meanTurns": mean_turns("won", "lost", "playing"),
        "meanTurnsWon": mean_turns("won"),
        "meanTurnsLost": mean_turns("lost"),
    }
    endings = Counter({key[1:]: count for key, count in sorted(tally.items()) if key[0] == "lost"})
    losses = [
        {"act": int(act), "reason": _REASONS[reason], "card": card or None, "games": count}
        for (act, reason, card), count in endings.most_common()
    ]
    templates = sorted(world.templates.values(), key=lambda each: (each.is_hazard, each.id))
    cards = [_card_row(tally, games, template, template.id in kept) for template in templates]
    remarks = []
    if idle := [row["card"] for row in cards if row["neverWorthPlaying"]]:
        remarks.append(
            f"this policy found {listing(idle)} never worth playing (under 1% of draws)."
        )
    if unseen := [each.id for each in templates if not tally["seen", each.id]]:
        remarks.append(f"no game drew {listing(unseen, 'or')}.")
    sections = [
        Section("losses", "What ended the lost games", losses),
        Section("cards", "Each card, in times a game", cards),
    ]
    return figures, sections, remarks


def _card_row(tally: Tally, games: int, card: Template, is_kept: bool) -> Json:
    applies = {"seen": True, "played": not card.is_hazard}
    rates = {
        name: round(tally[name, card.id] / games, 4) if applies.get(name, card.is_hazard) else None
        for name in _COUNTED.values()
    }
    seen, played = tally["seen", card.id], tally["played", card.id]
    is_idle = not card.is_hazard and seen >= _ENOUGH_SIGHTINGS and played < _HARDLY_EVER * seen
    return {"card": card.id, **rates, "neverWorthPlaying": is_idle and not is_kept}
