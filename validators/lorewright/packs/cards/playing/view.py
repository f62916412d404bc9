"""A card world in the terminal. Hazards have letters, and the player's cards have numbers."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from lorewright.api import Ask, CommandError, View, quote
from lorewright.packs.cards.playing.narration import narrate
from lorewright_engine.cards import Action, State, choices, text
from lorewright_engine.cards.actions import BOON, DISCARD, END_TURN, PLAY
from lorewright_engine.cards.model import Card, Effect, Template, Way, World
from lorewright_engine.cards.state import HAND_SIZE
from lorewright_engine.face import Json

_COMMANDS = {
    "play N": "play your card N; its number alone will do",
    "discard A": "discard hazard A, for free, if it can be",
    "pick N": "take a card that is on offer; its number alone will do",
    "end": "end the turn",
    "read A": "show a card's flavour and keywords",
    "piles": "show what is in your deck and discards",
}
_ASKING = "You are asked for whatever else a card needs, or can add it: `play 2 A`."
_HOW_TO_WIN = (
    "Clear a hazard by dealing its whole cost in one turn. Hazards stay in hand and crowd out"
    " your own cards; energy carries over. You lose at 0 hp, or when a turn brings you no card"
    " of your own. The way out turns up in act 3."
)
_PICKING = ("pick", "take", "t")
_PICK_VERBS = {
    "return_ids": "Return",
    "destroy_ids": "Destroy",
    "thaw_ids": "Thaw",
    "recall_ids": "Recall",
}


def _labels(state: State) -> dict[str, Card]:
    hazards = state.hazards()
    letters = (
        ascii_uppercase[n % 26] + (str(n // 26) if n > 25 else "") for n in range(len(hazards))
    )
    mine = [card for card in state.hand if not card.template.is_hazard]
    return dict(zip(letters, hazards, strict=True)) | {str(n): c for n, c in enumerate(mine, 1)}


class CardView(View):
    def __init__(self, world: World) -> None:
        self._world = world
        holders: list[Template | Effect] = [
            *world.templates.values(),
            *([world.passive] if world.passive else []),
        ]
        kinds = {effect.kind for holder in holders for effect in holder.walk()}
        # These matter most when they have run out, so they are shown even at 0.
        self._always_shown = [name for name in ("light", "heat") if f"Gain{name.title()}" in kinds]

    def introduction(self) -> list[str]:
        display = self._world.record.get("display", {})
        return [display.get("name", self._world.id), *filter(None, [display.get("story")])]

    def commands(self) -> dict[str, str]:
        return _COMMANDS

    def how_to_play(self) -> list[str]:
        notes = self._world.record.get("help", {}).get("notes", [])
        return [_ASKING, _HOW_TO_WIN, *(f"  {n['title']}: {n['text']}" for n in notes)]

    def narrate(self, event: Json) -> str:
        return narrate(self._world, event)

    def is_minor(self, event: Json) -> bool:
        if event["kind"] == "HookFired":
            return bool(event["hook"] == "onCleared")
        return event["kind"] in ("CardDrawn", "TurnStarted", "TurnEnded", "DiscardsReshuffled")

    def board(self, state: State) -> list[tuple[str, str]]:
        if state.status != "playing":
            ending = f"You {state.status} on turn {state.turn}, with {max(0, state.hp)} hp."
            return [(ending, "good" if state.status == "won" else "warning")]
        acts = self._world.record["deckComposition"]["acts"]
        act = acts[state.act_index].get("name") if acts else None
        extras = {name: getattr(state, name) for name in ("light", "heat", "brace", "guard")}
        extras["cards to lose next turn"] = state.pending_destroy
        resources = "".join(
            f"   {name} {amount}"
            for name, amount in extras.items()
            if amount or name in self._always_shown
        )
        lines = [
            (f"Turn {state.turn}, act {state.act_index + 1}{f': {act}' if act else ''}", "frame"),
            (f"hp {state.hp}   energy {state.energy}{resources}", "strong"),
            (
                f"deck {len(state.player_draw)}   discards {len(state.player_discard)}"
                f"   world pile {len(state.world_draw)}",
                "",
            ),
        ]
        lines += [(passive, "")] if (passive := text.passive_text(self._world)) else []
        side = None
        for label, card in _labels(state).items():
            if side != (side := card.template.is_hazard):
                lines += [("", ""), ("Hazards" if side else "Your cards", "frame")]
            lines += self._hazard(state, label, card) if side else self._card(state, label, card)
        if len(state.hazards()) >= HAND_SIZE - 1:
            lines += [
                ("", ""),
                ("So many hazards can leave no room to draw, which loses.", "error"),
            ]
        for offer in state.offers[:1]:
            lines += [("", ""), (f"Take {offer.picks}, with `pick` and its number here", "frame")]
            for number, name in enumerate(offer.templates, 1):
                boon = self._world.templates[name]
                rules = text.rules_text(self._world, boon)[0]
                lines.append((f"  {number}  {boon.name}, {boon.cost} energy: {rules}", ""))
        return lines

    def _hazard(self, state: State, label: str, card: Card) -> Iterator[tuple[str, str]]:
        template = card.template
        notes = text.keyword_text(card) + ["cannot be discarded"] * (not template.discardable)
        if template.concealment:
            seen = "too dark to target" if template.concealment > state.light else "visible"
            notes.append(f"{seen}: needs light {template.concealment}")
        progress = f"progress {state.progress.get(card.id, 0)} of {text.cost_text(state, card)}"
        yield f"  {label}  {template.name}   {progress}{_bracketed(notes)}", "warning"
        yield from ((f"       {line}", "") for line in text.rules_text(self._world, template))

    def _card(self, state: State, label: str, card: Card) -> Iterator[tuple[str, str]]:
        template, hindrance = card.template, choices.why_unplayable(state, card)
        notes = text.keyword_text(card) + [f"not now: {hindrance}"] * bool(hindrance)
        now = "".join(f" (now {value})" for value in text.present_values(state, card))
        yield (
            f"  {label}  {template.name}   {template.cost} energy{_bracketed(notes)}",
            "" if hindrance else "good",
        )
        yield f"       {text.rules_text(self._world, template)[0]}{now}", ""

    def describe(self, action: Action, state: State) -> str:
        names = {
            card.id: f"{label} ({card.template.name})" for label, card in _labels(state).items()
        }
        names |= {card.id: card.template.name for card in state.player_discard}
        if action.card_id is None:
            return f"pick {action.template_id}" if action.kind == BOON else "end the turn"
        parts = [f"{'play' if action.kind == PLAY else 'discard'} {names[action.card_id]}"]
        parts += [f"option {action.choice + 1}"] if action.choice is not None else []
        parts += [f"on {names[action.target_id]}"] if action.target_id else []
        parts += [f"discard {names[action.discard_id]}"] if action.discard_id else []
        for field, verb in _PICK_VERBS.items():
            parts += [f"{verb.lower()} {names[each]}" for each in getattr(action, field)]
        return ", ".join(parts)

    def parse(self, word: str, ask: Ask, state: State) -> Action | list[str] | None:
        labels, word = _labels(state), word.lower()
        if word == "piles":
            piles = {"Deck, in no order": state.player_draw, "Discards": state.player_discard}
            return [f"{title}: {_names(pile)}" for title, pile in piles.items()]
        if word in ("read", "r"):
            return self._read(_one(labels, ask("Which card?")))
        if state.offers:
            offered = {str(n): name for n, name in enumerate(state.offers[0].templates, 1)}
            number = ask("Which one?") if word in _PICKING else word
            if number not in offered:
                raise CommandError(f"pick a card first, from 1 to {len(offered)}")
            return Action(BOON, template_id=offered[number])
        if word in _PICKING:
            raise CommandError("no cards are on offer")
        if word in ("end", "e"):
            return END_TURN
        if word in ("discard", "d"):
            return Action(DISCARD, _one(labels, ask("Which hazard?")).id)
        if word in ("play", "p") or word.isdecimal():
            return _play(
                state, labels, _one(labels, word if word.isdecimal() else ask("Which card?")), ask
            )
        return None

    def _read(self, card: Card) -> list[str]:
        template, keywords = card.template, self._world.keywords
        lines = [
            *filter(None, [template.record.get("flavor")]),
            *text.rules_text(self._world, template),
        ]
        for name in {**template.keywords, **card.applied}:
            lines.append(f"{name}: {keywords[name].get('description', 'a tag for other cards.')}")
        return [template.name, *(f"  {' '.join(line.split())}" for line in lines)]


def _bracketed(notes: list[str]) -> str:
    return f"   [{', '.join(notes)}]" if notes else ""


def _names(pile: list[Card]) -> str:
    return ", ".join(sorted(card.template.name for card in pile)) or "nothing"


def _menu(cards: dict[str, Card]) -> str:
    return ", ".join(f"[{label}] {card.template.name}" for label, card in cards.items())


def _one(labels: dict[str, Card], label: str) -> Card:
    if label.upper() not in labels:
        reason = (
            f": {quote(label)} is not one of {', '.join(labels) or 'the choices'}" if label else ""
        )
        raise CommandError(f"nothing was done{reason}")
    return labels[label.upper()]


def _play(state: State, labels: dict[str, Card], card: Card, ask: Ask) -> Action:
    if hindrance := choices.why_unplayable(state, card):
        raise CommandError(f"cannot play {card.template.name}: {hindrance}")
    way = _way(state, card, ask)

    def choose(verb: str, cards: list[Card]) -> int:
        allowed = {label: each for label, each in labels.items() if each in cards}
        # With only one to pick, an answer may be given but is not asked for.
        answer = ask(f"{verb} which: {_menu(allowed)}?" if len(cards) > 1 else "")
        return _one(allowed, answer or next(iter(allowed)) * (len(cards) == 1)).id

    fields: dict[str, Any] = {}
    if way.needs_target:
        fields["target_id"] = choose("On", choices.targets(state, way))
    if way.needs_discard:
        fields["discard_id"] = choose("Discard", choices.others(state, card))
    for name in way.picks:
        cards, least, most = choices.pickable(state, card, way, name)
        among = {label: each for label, each in labels.items() if each in cards}
        if name == "recall_ids":
            among = {str(number): each for number, each in enumerate(cards, 1)}
        terms = [f"pick {most}" if least == most else f"pick {least} to {most}"]
        terms += [f"{way.heat_cost} heat each"] * (name == "thaw_ids")
        terms += ["commas between"] * (most > 1) + ["- for none"] * (not least)
        prompt = f"{_PICK_VERBS[name]} which: {_menu(among)} ({'; '.join(terms)})?"
        answer = ask(prompt if most else "")
        fields[name] = tuple(_one(among, each).id for each in re.findall(r"[^\s,-]+", answer))
    return Action(PLAY, card.id, choice=way.choice, **fields)


def _way(state: State, card: Card, ask: Ask) -> Way:
    ways = {str((way.choice or 0) + 1): way for way in card.template.ways}
    if len(ways) == 1:
        return card.template.ways[0]
    open_ways = choices.open_ways(state, card)
    answer = ask(f"Which option ({', '.join(ways)})?" if len(open_ways) > 1 else "")
    if not answer and len(open_ways) == 1:
        return open_ways[0]
    if answer not in ways:
        raise CommandError(f"first say which option: {' or '.join(ways)}")
    if hindrance := choices.obstacle(state, card, ways[answer]):
        raise CommandError(f"cannot take that option: {hindrance}")
    return ways[answer]
