"""Carries out one action, and whatever follows from it."""

from lorewright_engine.dialogue import recruiting, triggers
from lorewright_engine.dialogue.reports import take_report
from lorewright_engine.dialogue.runner import Runner
from lorewright_engine.dialogue.state import Battle, Conversation, State
from lorewright_engine.dialogue.story import NPC, Story
from lorewright_engine.face import IllegalActionError, Json

_SHOWN = ("Line", "ChoicesOffered", "Chose", "Asked", "Answered", "Stuck")


class Step:
    def __init__(self, story: Story, state: State) -> None:
        self.events: list[Json] = []
        self._story = story
        self._state = state
        self._save = state.save

    def take(self, action: Json) -> None:
        match action["kind"]:
            case "Advance" | "Skip" if self._state.crawl is not None:
                self._state.crawl = None
                self._play_beats()
            case "Advance" | "Choose" | "Answer" | "Skip":
                self._converse(action)
            case "Launch" | "Talk" | "Open" | "NewGamePlus":
                self._in_camp(action)
            case "Report":
                self._report(action)
            case _:
                if self._state.battle is None or self._state.conversation:
                    raise IllegalActionError("no battle is being fought")
                self._in_battle(self._state.battle, action)

    def open(self, talk: Conversation, entry: str | None = None) -> None:
        Runner(self._story, self._state, talk, self.events).open(entry)
        self._after(talk)

    def _converse(self, action: Json) -> None:
        if (talk := self._state.conversation) is None:
            raise IllegalActionError("no dialogue is open")
        runner = Runner(self._story, self._state, talk, self.events)
        match action["kind"]:
            case "Advance":
                runner.advance()
            case "Choose":
                runner.choose(action["index"])
            case "Answer":
                runner.answer(action["holds"])
            case _:
                runner.play_unattended()
        self._after(talk)

    def _after(self, talk: Conversation) -> None:
        state = self._state
        if state.conversation is not None:
            return
        if state.battle and talk.recruit:
            self.events += recruiting.settle_offer(self._story, self._save, state.battle, talk)
        elif state.battle is None and state.stage is not None:
            self._play_beats()

    def _in_camp(self, action: Json) -> None:
        story, save = self._story, self._save
        if not self._state.is_in_camp:
            raise IllegalActionError("that can be done only in camp")
        match action["kind"]:
            case "Launch":
                self._launch(action["stage"])
            case "Talk":
                partner = action["partner"]
                if partner not in triggers.partners(story, save):
                    raise IllegalActionError(f"{partner!r} is not here to talk to")
                if (topic := triggers.topic(story, save, partner)) is None:
                    raise IllegalActionError(f"{partner!r} has nothing to say")
                hero = None if partner.startswith(NPC) else partner
                self.open(Conversation(topic["id"], topic["id"], partner=hero))
            case "Open":
                name, entry = action["dialogue"], action.get("entry")
                dialogue = story.opened_by_game.get(name)
                if dialogue is None or not triggers.is_offered(dialogue, save):
                    raise IllegalActionError(f"the dialogue {name!r} cannot be opened now")
                if entry not in (None, dialogue["start"], *dialogue.get("entries", ())):
                    raise IllegalActionError(f"{entry!r} is not one of its entries")
                self.open(Conversation(name, name), entry)
            case _:
                save.seen_dialogues.clear()
                save.seen_crawls.clear()
                self.events.append({"kind": "NewGamePlus"})

    def _launch(self, name: str) -> None:
        stage = self._story.stages.get(name)
        if stage is None or not triggers.is_open(stage, self._save):
            raise IllegalActionError(f"the stage {name!r} is not open")
        self._state.stage = name
        self.events.append({"kind": "StageLaunched", "stage": name})
        theme = stage.theme or ""
        crawl = self._story.themes.get(theme, {}).get("crawl")
        if crawl is None or theme in self._save.seen_crawls or self._save.unattended:
            self._play_beats()
            return
        self._save.seen_crawls.add(theme)
        self._state.crawl = theme
        self.events.append({"kind": "CrawlStarted", "theme": theme, "text": crawl})

    def _play_beats(self) -> None:
        """Until one needs the player. When none is left, the battle begins."""
        story, state = self._story, self._state
        stage = story.stages[state.stage or ""]
        while beat := triggers.next_beat(story, self._save, stage):
            events: list[Json] = []
            runner = Runner(story, state, Conversation(beat["id"], beat["id"]), events)
            runner.open()
            if self._save.unattended:
                runner.play_unattended()
                events = [event for event in events if event["kind"] not in _SHOWN]
            self.events += events
            if state.conversation:
                return
        state.battle, events = recruiting.begin(story, self._save, stage)
        self.events += events

    def _report(self, action: Json) -> None:
        changes = {name: value for name, value in action.items() if name != "kind"}
        # The checks rely on this. They let an imported story's commands change any amount.
        talk = self._state.conversation
        is_busy = talk and "origin" not in self._story.dialogues[talk.dialogue]
        if is_busy and changes.keys() - {"flags"}:
            raise IllegalActionError("only flags can be reported while a dialogue is open")
        for flag in changes.get("flags", {}).keys() - self._story.game_flags:
            raise IllegalActionError(f"the flag {flag!r} is not listed in `setByGame`")
        take_report(self._story, self._save, changes)
        self.events.append({"kind": "Reported", **changes})

    def _in_battle(self, battle: Battle, action: Json) -> None:
        story, save = self._story, self._save
        match action["kind"]:
            case "Place":
                self.events += recruiting.place(battle, action)
            case "Fall":
                self.events += recruiting.fall(battle, action["unit"])
            case "Heal":
                self.events += recruiting.heal(battle, action["hero"], action["target"])
            case "Pincer":
                self.events += recruiting.pincer(battle, action["units"])
            case "TalkCommand":
                talk, events = recruiting.talk(
                    story, save, battle, action["hero"], action["target"]
                )
                self.events += events
                if talk:
                    self.open(talk)
            case _:
                stage, won = self._state.stage or "", action["won"]
                save.cleared.update([stage] if won else [])
                self.events.append({"kind": "BattleEnded", "stage": stage, "won": won})
                self.events += recruiting.commit(story, save, battle, won)
                self._state.stage = self._state.battle = None
