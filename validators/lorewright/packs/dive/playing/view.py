"""A dive in the terminal."""

from math import ceil

from lorewright.api import Ask, CommandError, View, join, plural
from lorewright.packs.dive.playing.narration import narrate
from lorewright_engine.dive import PORTAL, Exit, Item, Result, Run, text
from lorewright_engine.dive.model_game import (
    AGAIN,
    DESCEND,
    DRINK,
    EXPLORE,
    FIGHT,
    POTIONS,
    Action,
    ModelGame,
    State,
)
from lorewright_engine.face import Json

_COMMANDS = {
    "explore": "find the next fight on this floor, and its loot",
    "fight": "take on the guardian of the portal",
    "descend": "board the portal",
    "bank [PAD]": "walk to a safe pad, by default the nearest, and end the run",
    "pick N": "take a card that is on offer; its number alone will do",
    "pocket [N]": "put an item, by default the best, in the safe pocket",
    "drink": "drink a potion",
    "wait SECONDS": "let the clock run",
    "again": "after a run, start the next",
}
_PLAIN = {
    **dict.fromkeys(("explore", "e"), EXPLORE),
    **dict.fromkeys(("fight", "f"), FIGHT),
    **dict.fromkeys(("descend", "d", PORTAL), DESCEND),
    **dict.fromkeys(("again", "retry"), AGAIN),
    "drink": DRINK,
}
_RULES = [
    "Each descent raises the multiplier on your gold, blueprints and valuables, and offers a card.",
    "Death loses all but the safe pocket. Banking on a floor lets later dives start there.",
    "The fights are dice from the encounter model, and not the real game.",
]


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(ceil(seconds), 60))


def _items(items: list[Item]) -> str:
    return ", ".join(f"#{item.id} {item.name} {item.value:,}" for item in items) or "empty"


def _number(word: str, wanted: str) -> int:
    word = word.removeprefix("#")
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise CommandError(f"give {wanted}")
    return int(word)


class DiveView(View):
    def __init__(self, game: ModelGame) -> None:
        self._game = game
        self._rules = game.rules

    def introduction(self) -> list[str]:
        return [self._game.record.get("name", self._game.record["id"]), _RULES[-1]]

    def commands(self) -> dict[str, str]:
        return _COMMANDS

    def how_to_play(self) -> list[str]:
        return _RULES

    def narrate(self, event: Json) -> str:
        return narrate(self._rules, event)

    def is_minor(self, event: Json) -> bool:
        return event["kind"] in ("Killed", "FloorStarted", "StatChanged")

    def ending(self, outcome: str) -> str:
        return {"won": "over, with the haul banked"}.get(outcome, outcome)

    def goes_on(self, state: State) -> bool:
        return True

    def board(self, state: State) -> list[tuple[str, str]]:
        dive = state.dive
        if (run := dive.run) is None:
            return self._result(state, dive.result) if dive.result else []
        readout = dive.readout()
        stake = text.readout_line(readout) if readout else f"Haul {dive.bank_value():,}"
        health = f"Health {run.health:,}/{run.max_health:,}"
        if run.offer:
            names = self._rules.category_names
            cards = [
                (f"  [{number}] {card.name} ({names[card.category]}): {card.text}", "")
                for number, card in enumerate(dive.offer(), 1)
            ]
            return [(f"Pick a card. {health}. {stake}.", "strong"), *cards]
        biome, left = self._rules.biomes[run.biome], dive.time_left()
        clock = "no clock" if left is None else f"clock {_clock(left)}"
        cards_held = [self._rules.cards[card].name for card in run.cards]
        lines = [
            (f"{biome.name}, floor {run.floor} of {len(biome.floors)}, {clock}", "strong"),
            (f"  {health}, {plural(run.consumables[POTIONS], 'potion')}", ""),
            (f"  {stake}", "warning"),
            (f"  {run.gold:,} gold, {plural(run.blueprints, 'blueprint')}", ""),
            (f"  Bag: {_items(run.bag)}", ""),
            (f"  Safe pocket ({len(run.pocket)}/{run.pocket_slots}): {_items(run.pocket)}", ""),
            *[(f"  Cards: {', '.join(cards_held)}", "")] * bool(cards_held),
        ]
        if run.consumables[POTIONS] and run.health < run.max_health:
            lines.append(self._option("drink", f"a potion heals {self._game.model.potion_heals:,}"))
        if state.encounters_left:
            lines.append(self._option("explore", f"{plural(state.encounters_left, 'fight')} left"))
        return lines + [self._exit(state, run, each) for each in dive.exits()]

    def _option(self, command: str, meaning: str) -> tuple[str, str]:
        return f"  {command:<14} {meaning}", "good"

    def _exit(self, state: State, run: Run, way: Exit) -> tuple[str, str]:
        if way.id == PORTAL and not way.is_open:
            return self._option("fight", f"{run.plan.guardian} guards the portal")
        if way.id == PORTAL:
            leads = "leads down, and banks nothing"
            if way.banks:
                leads = "banks" + ", and clears the biome" * run.plan.is_boss
            return self._option("descend", f"the portal {leads}")
        if way not in self._game.pads_in_reach(state):
            why = "will close before you can reach it" if way.is_open else "has closed"
            return f"  {'':<14} {way.name} {why}", "frame"
        closing = "" if way.closes_in is None else f", closes in {_clock(way.closes_in)}"
        walk = f"{self._game.walk(way.id).seconds} s away"
        return self._option(f"bank {way.id}", f"{way.name}: {walk}{closing}")

    def _result(self, state: State, result: Result) -> list[tuple[str, str]]:
        progress, biome = state.dive.progress, self._rules.biomes[result.retry_biome]
        saved = f"{progress.gold:,} gold, {plural(progress.blueprints, 'blueprint')}"
        note = text.note(self._rules, result)
        where = f"{biome.name}, floor {result.retry_floor}"
        return [
            (text.summary(result), "error" if result.outcome == "died" else "strong"),
            *[(f"  {note}", "")] * bool(note),
            (f"  You own {saved} and {plural(len(progress.stash), 'piece')} of gear.", ""),
            self._option("again", f"{text.retry_label(result)}: {where}"),
        ]

    def parse(self, word: str, ask: Ask, state: State) -> Action | None:
        word, run = word.lower(), state.dive.run
        if word in _PLAIN and (run or _PLAIN[word] == AGAIN):
            return _PLAIN[word]
        if run is None:
            raise CommandError('this run is over: type "again", "undo", "save" or "quit"')
        match word:
            case "pick" | "p" | "take":
                return self._pick(run, ask("Which card?" if run.offer else ""))
            case _ if word.isdigit() or word in run.offer:
                return self._pick(run, word)
            case _ if run.offer:
                raise CommandError(f"pick a card first, from 1 to {len(run.offer)}")
            case "bank" | "b":
                return Action("Board", ask("") or self._nearest_pad(state))
            case "pocket":
                if named := ask(""):
                    return Action("Pocket", _number(named, "an item's number"))
                if not run.bag:
                    raise CommandError("the bag is empty")
                return Action("Pocket", max(run.bag, key=lambda item: item.value).id)
            case "wait" | "w":
                return Action("Wait", _number(ask("How many seconds?"), "a number of seconds"))
        return None

    def _pick(self, run: Run, word: str) -> Action:
        if not run.offer:
            raise CommandError("no cards are on offer")
        numbered = {str(number): card for number, card in enumerate(run.offer, 1)}
        if (card := numbered.get(word, word)) not in run.offer:
            raise CommandError(f"pick {join(numbered, 'or')}")
        return Action("PickCard", card)

    def _nearest_pad(self, state: State) -> str:
        if not (pads := self._game.pads_in_reach(state)):
            raise CommandError("no safe pad can be reached")
        return min(pads, key=lambda pad: self._game.walk(pad.id).seconds).id

    def describe(self, action: Action, state: State) -> str:
        match action:
            case Action("PickCard", card):
                return f"pick {self._rules.cards[card].name}"
            case Action("Board", way):
                return "descend" if way == PORTAL else f"bank {way}"
            case Action("Pocket", item):
                return f"pocket {item}"
        return "go again" if action == AGAIN else action.kind.lower()
