"""A story in the terminal."""

from lorewright.api import Ask, CommandError, View
from lorewright.packs.dialogue.phrases import in_words
from lorewright.packs.dialogue.playing import narration
from lorewright.packs.dialogue.playing.menus import menu
from lorewright.packs.dialogue.playing.narration import name_of, term_in_words, unit_name
from lorewright.packs.dialogue.playing.setups import as_report
from lorewright_engine.dialogue import State, StoryGame
from lorewright_engine.dialogue.recruiting import unmet_terms
from lorewright_engine.dialogue.state import ADVANCE, ANSWER, NEUTRAL
from lorewright_engine.dialogue.vocabulary import holds
from lorewright_engine.face import Json

_COMMANDS = {
    "pick N": "do what the menu lists as N; its number alone will do",
    "skip": "let the dialogue play by itself",
    "state": "show the flags, gold, items and heroes",
    "transcript": "show the latest dialogue again",
}
_OF_A_CAMPAIGN = {
    "set NAME=VALUE": "change gold, items, party, reserve or durability, as a game would",
    "newgameplus": "keep the save, and make every scene unseen",
}


class StoryView(View):
    def __init__(self, game: StoryGame) -> None:
        self._game = game
        self._story = game.story

    def introduction(self) -> list[str]:
        if self._game.dialogue is None:
            return [self._story.campaign.get("title", "The campaign")]
        dialogue, save = self._story.dialogues[self._game.dialogue], self._game.new_save()
        unmet = [in_words(each) for each in dialogue["conditions"] if not holds(each, save)]
        note = [f"In the campaign it waits until {' and '.join(unmet)}."] * bool(unmet)
        return [f"{self._game.dialogue}, by itself", *note]

    def commands(self) -> dict[str, str]:
        return _COMMANDS if self._game.dialogue is not None else _COMMANDS | _OF_A_CAMPAIGN

    def how_to_play(self) -> list[str]:
        if self._game.dialogue is not None:
            return ["Start it with --set to try other flags, gold, items or heroes."]
        return ["Battles belong to the game, so here you say how each one goes."]

    def board(self, state: State) -> list[tuple[str, str]]:
        if outcome := self._game.outcome(state):
            if outcome == "ended":
                return [("The dialogue has ended.", "good")]
            return [("The dialogue is stuck: there is no way on.", "error")]
        entries = [
            (f"  {n}. {label}", "") for n, (label, _) in enumerate(menu(self._game, state), 1)
        ]
        return [*self._heading(state), *(entries or [("There is nothing more to do.", "")])]

    def _heading(self, state: State) -> list[tuple[str, str]]:
        story, save = self._story, state.save
        if talk := state.conversation:
            asks = f"The game would decide this. Does it hold? {talk.question}"
            return [(asks, "warning")] * (talk.waits_for == ANSWER)
        if state.battle is None:
            is_won = story.stages and save.cleared >= story.stages.keys()
            party = ", ".join(map(story.class_name, save.party)) or "nobody"
            camp = [(f"Camp. {save.gold} gold. Party: {party}.", "strong")]
            return camp + [("Every stage is cleared.", "good")] * bool(is_won)
        lines = [(f"Battle: {story.stages[state.stage or ''].name}", "strong")]
        lines += [(f"{story.class_name(n)} fights as a guest.", "") for n in state.battle.guests]
        for name, unit in state.battle.units.items():
            if unit.team == NEUTRAL:
                wants = " and ".join(
                    term_in_words(story, t) for t in unmet_terms(story, save, unit)
                )
                lines.append(
                    (f"{unit_name(story, name)} stands apart, and wants {wants or 'a word'}.", "")
                )
        return lines

    def automatic(self, state: State) -> Json | None:
        is_reading = state.conversation and state.conversation.waits_for == ADVANCE
        return {"kind": "Advance"} if is_reading or state.crawl is not None else None

    def narrate(self, event: Json) -> str:
        return narration.narrate(self._story, event)

    def is_minor(self, event: Json) -> bool:
        return event["kind"] in narration.MINOR

    def parse(self, word: str, ask: Ask, state: State) -> Json | list[str] | None:
        entries = menu(self._game, state)
        word = word.lower()
        if word in ("y", "yes", "n", "no") and entries and entries[0][1]["kind"] == "Answer":
            return {"kind": "Answer", "holds": word.startswith("y")}
        match word:
            case "skip":
                return {"kind": "Skip"}
            case "newgameplus":
                return {"kind": "NewGamePlus"}
            case "state":
                return self._save_in_words(state)
            case "transcript":
                told = (
                    line for each in state.transcript for line in self.narrate(each).split("\n")
                )
                return [f"  {line}" for line in told] or ["Nothing has been said yet."]
            case "set":
                pairs = [each.partition("=") for each in iter(lambda: ask(""), "")]
                if not pairs or not all(sign for _, sign, _ in pairs):
                    raise CommandError("write it as `set gold=20`")
                return {"kind": "Report", **as_report(self._story, {n: v for n, _, v in pairs})}
            case "pick" | "p":
                word = ask("Which one?")
            case _ if word[:1].isalpha():
                return None
        numbers = [str(n) for n in range(1, len(entries) + 1)]
        if word not in numbers:
            choices = f"a number from 1 to {len(entries)}, or " * bool(entries)
            raise CommandError(f'type {choices}"help"')
        return entries[int(word) - 1][1]

    def _save_in_words(self, state: State) -> list[str]:
        story, save = self._story, state.save
        listed = {
            "Gold": [str(save.gold)],
            "Items": [f"{n} x {name_of(story.items, item)}" for item, n in save.items.items()],
            "Party": list(map(story.class_name, save.party)),
            "Reserve": list(map(story.class_name, save.reserve)),
            "Flags": sorted(save.flags),
        }
        return [f"  {title}: {', '.join(values) or 'none'}" for title, values in listed.items()]
