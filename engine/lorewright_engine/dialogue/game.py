"""A campaign, or one dialogue by itself, with the face that every engine has."""

from collections.abc import Iterator

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.dialogue import actions, saving, triggers
from lorewright_engine.dialogue.campaign import Step
from lorewright_engine.dialogue.reports import take_report
from lorewright_engine.dialogue.state import (
    ADVANCE,
    ANSWER,
    HERO,
    NEUTRAL,
    STUCK,
    Battle,
    Conversation,
    Save,
    State,
)
from lorewright_engine.dialogue.story import NPC, PARTY, Story, trigger_of
from lorewright_engine.face import IllegalActionError, Json


class StoryGame:
    """With a `dialogue`, the game is that one alone, whatever its trigger and conditions.

    `given` changes the new save as a Report would, except that it may set any flag. Content that
    `is_partial` may lack dialogues that it names, as it does while it is being checked.
    """

    def __init__(
        self,
        content: Bundle | Story,
        dialogue: str | None = None,
        given: Json | None = None,
        entry: str | None = None,
        *,
        is_partial: bool = False,
    ) -> None:
        self.story = content if isinstance(content, Story) else Story(content)
        self.dialogue = dialogue
        self._given = given or {}
        self._entry = entry
        if dialogue is not None and dialogue not in self.story.dialogues:
            raise BundleError(f"the bundle has no dialogue {dialogue!r}")
        if entry is not None and (dialogue is None or self.story.node(dialogue, entry) is None):
            raise BundleError(f"it has no node {entry!r}")
        for name, recruit in () if is_partial else self.story.recruits.items():
            if (offer := recruit["dialogue"]) not in self.story.dialogues:
                raise BundleError(f"the bundle has no dialogue {offer!r}, for the recruit {name!r}")
        try:
            self.new_save()
        except IllegalActionError as error:
            raise BundleError(str(error)) from None

    @property
    def content_hash(self) -> str:
        return self.story.content_hash

    def new_save(self) -> Save:
        save = Save()
        for report in (self.story.campaign.get("start", {}), self._given):
            take_report(self.story, save, actions.checked({"kind": "Report", **report}))
        return save

    def start(self, seed: int = 0) -> tuple[State, list[Json]]:
        """Nothing in a story is left to chance, so the seed changes nothing."""
        state = State(self.new_save())
        step = Step(self.story, state)
        if self.dialogue is not None:
            partner = self._partner(self.story.dialogues[self.dialogue], state.save)
            step.open(Conversation(self.dialogue, self.dialogue, partner=partner), self._entry)
        return state, step.events

    def legal_actions(self, state: State) -> Iterator[Json]:
        """The ways forward. Skip, NewGamePlus and what the game reports are not listed."""
        if talk := state.conversation:
            yield from [{"kind": "Advance"}] * (talk.waits_for == ADVANCE)
            yield from ({"kind": "Choose", "index": n} for n in range(len(talk.visible)))
            if talk.waits_for == ANSWER:
                yield from ({"kind": "Answer", "holds": holds} for holds in (True, False))
        elif state.crawl is not None:
            yield {"kind": "Advance"}
        elif state.battle:
            yield from _battle_actions(state.battle)
        elif self.dialogue is None:
            yield from self._camp_actions(state.save)

    def step(self, state: State, action: Json) -> list[Json]:
        if self.outcome(state) == "ended":
            raise IllegalActionError("the dialogue has ended")
        step = Step(self.story, state)
        step.take(actions.checked(action))
        return step.events

    def outcome(self, state: State) -> str | None:
        """A campaign has no last move, since any stage can be played again."""
        if state.conversation:
            return STUCK if state.conversation.waits_for == STUCK else None
        return None if self.dialogue is None else "ended"

    def action_as_json(self, action: Json) -> Json:
        return dict(action)

    def save(self, state: State) -> Json:
        return saving.save(self.story, state)

    def load(self, saved: Json) -> State:
        return saving.load(self.story, saved)

    def _camp_actions(self, save: Save) -> Iterator[Json]:
        for stage in self.story.stages.values():
            if triggers.is_open(stage, save):
                yield {"kind": "Launch", "stage": stage.id}
        for partner in triggers.partners(self.story, save):
            if triggers.topic(self.story, save, partner):
                yield {"kind": "Talk", "partner": partner}
        for name, dialogue in self.story.opened_by_game.items():
            if triggers.is_offered(dialogue, save):
                yield {"kind": "Open", "dialogue": name}
                for entry in dialogue.get("entries", ()):
                    yield {"kind": "Open", "dialogue": name, "entry": entry}

    @staticmethod
    def _partner(dialogue: Json, save: Save) -> str | None:
        named = dialogue["trigger"]["id"] if trigger_of(dialogue) == "Talk" else NPC
        if named == PARTY:
            return next(reversed(save.party), None)
        return None if named.startswith(NPC) else str(named)


def _battle_actions(battle: Battle) -> Iterator[Json]:
    for target, neutral in battle.units.items():
        for name, hero in battle.units.items() if neutral.team == NEUTRAL else ():
            if hero.team == HERO and hero.is_adjacent_to(neutral):
                yield {"kind": "TalkCommand", "hero": name, "target": target}
    yield from ({"kind": "EndBattle", "won": won} for won in (True, False))
