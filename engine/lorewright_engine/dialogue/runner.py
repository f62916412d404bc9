"""Runs one conversation."""

from lorewright_engine.dialogue import vocabulary
from lorewright_engine.dialogue.state import ADVANCE, ANSWER, CHOICE, STUCK, Conversation, State
from lorewright_engine.dialogue.story import Story, effect_key, trigger_of
from lorewright_engine.face import IllegalActionError, Json

UNATTENDED_STEPS = 500
# Nodes in a row that neither show a line nor offer a choice. More is taken for a loop.
SILENT_NODES = 10_000
LOOPS = "it loops without a line"

_WAITING = {
    ADVANCE: "a line is waiting to be read",
    CHOICE: "a choice is waiting to be made",
    ANSWER: "a question is waiting for the game's answer",
    STUCK: "the conversation is stuck",
}


class Runner:
    """When the conversation ends, the state has none, and `talk` still says how it went."""

    def __init__(self, story: Story, state: State, talk: Conversation, events: list[Json]) -> None:
        self.talk = talk
        self._story = story
        self._state = state
        self._save = state.save
        self._events = events

    def open(self, entry: str | None = None) -> None:
        dialogue = self._story.dialogues[self.talk.opened]
        self._state.conversation, self._state.transcript = self.talk, []
        opened = {"dialogue": self.talk.opened, "backdrop": self._backdrop(dialogue)}
        self._events.append({"kind": "DialogueOpened", **opened})
        self._freeze_picks(dialogue)
        self._go({"next": entry or dialogue["start"]})

    def advance(self) -> None:
        self._expect(ADVANCE)
        self.talk.is_read = True
        self._go(self._way_on())

    def choose(self, index: int) -> None:
        """The index counts the visible choices, from 0."""
        self._expect(CHOICE)
        if not 0 <= index < len(self.talk.visible):
            raise IllegalActionError(f"the choices are numbered 0 to {len(self.talk.visible) - 1}")
        position = self.talk.visible[index]
        choice = self._node["choices"][position]
        self._record({"kind": "Chose", "lineId": choice["lineId"], "label": choice["label"]})
        self._apply(choice, position)
        self._go(choice)

    def answer(self, holds: bool) -> None:
        self._expect(ANSWER)
        self.talk.answers[self.talk.question or ""] = holds
        self._events.append({"kind": "Answered", "text": self.talk.question, "holds": holds})
        self.talk.question = None
        self._go(self._way_on())

    def play_unattended(self) -> None:
        for _ in range(UNATTENDED_STEPS):
            if self._state.conversation is None or self.talk.waits_for == STUCK:
                break
            if self.talk.waits_for == CHOICE:
                self.choose(0)
            elif self.talk.waits_for == ANSWER:
                self.answer(False)
            else:
                self.advance()
        if self._state.conversation is not None:
            self._events.append({"kind": "GaveUp", "dialogue": self.talk.opened})
            self.talk.is_declined = True
            self._end()

    @property
    def _node(self) -> Json:
        return self._story.node(self.talk.dialogue, self.talk.node) or {}

    def _expect(self, waits_for: str) -> None:
        if self.talk.waits_for != waits_for:
            raise IllegalActionError(_WAITING[self.talk.waits_for])

    def _go(self, way: Json | None) -> None:
        """Follows ways on until the player or the game is needed."""
        for _ in range(SILENT_NODES):
            if way is None:
                return
            name = way["next"]
            if (other := self._story.dialogues.get(way.get("jump", ""))) is not None:
                self.talk.dialogue, name = other["id"], other["start"]
                self._events.append({"kind": "Jumped", "dialogue": other["id"]})
                self._freeze_picks(other)
            node = None if name is None else self._story.node(self.talk.dialogue, name)
            if node is None:
                self._end()
                return
            self._enter(node)
            way = self._way_on()
        if way is not None:
            self._get_stuck(LOOPS)

    def _enter(self, node: Json) -> None:
        talk = self.talk
        talk.node, talk.is_read, talk.answers = node["id"], False, {}
        talk.visible, talk.visible_ids = [], []
        if "text" in node:
            line = {"kind": "Line", "lineId": node["lineId"], **self._speaker(node)}
            self._record({**line, "text": node["text"]})
        self._apply(node, -1)

    def _way_on(self) -> Json | None:
        """None when the conversation must wait, or is stuck."""
        node, talk = self._node, self.talk
        if "choices" in node:
            if any(self._asks_about(choice) for choice in node["choices"]):
                return None
            talk.visible = [n for n, choice in enumerate(node["choices"]) if self._allows(choice)]
            if talk.visible:
                talk.waits_for = CHOICE
                offered = [node["choices"][n] for n in talk.visible]
                talk.visible_ids = [each["lineId"] for each in offered]
                listed = [{"lineId": each["lineId"], "label": each["label"]} for each in offered]
                self._events.append({"kind": "ChoicesOffered", "choices": listed})
                return None
            if "otherwise" not in node:
                self._get_stuck("every choice is hidden")
                return None
        if "text" in node and not talk.is_read:
            talk.waits_for = ADVANCE
            return None
        if "branches" not in node:
            return {"next": node["otherwise"]} if "choices" in node else node
        for branch in node["branches"]:
            if self._asks_about(branch):
                return None
            if self._allows(branch):
                return dict(branch)
        self._get_stuck("no branch holds")
        return None

    def _allows(self, way: Json) -> bool:
        return vocabulary.all_hold(way["conditions"], self._save) and all(
            self.talk.answers.get(each["text"]) != each["negated"]
            for each in way["conditions"]
            if each["kind"] == "Unsupported"
        )

    def _asks_about(self, way: Json) -> bool:
        """The game is asked only where its answer decides something."""
        for each in way["conditions"]:
            is_open = each["kind"] == "Unsupported" and each["text"] not in self.talk.answers
            if is_open and self._allows(way):
                self.talk.waits_for, self.talk.question = ANSWER, each["text"]
                self._events.append({"kind": "Asked", "text": each["text"]})
                return True
        return False

    def _apply(self, holder: Json, choice: int) -> None:
        for index, effect in enumerate(holder["effects"]):
            if effect["kind"] == "JoinHero":
                pick = self.talk.picks.get(effect_key(self._node, choice, index))
                self._events += vocabulary.add_hero(self._save, self._story, pick)
            elif effect["kind"] == "DeclineRecruit":
                self.talk.is_declined = True
            else:
                self._events += vocabulary.apply(effect, self._save, self._story)

    def _freeze_picks(self, dialogue: Json) -> None:
        self.talk.picks = {}
        taken = set(self._save.roster)
        for key, effect in self._story.joins(dialogue):
            pick = self.talk.picks[key] = vocabulary.pick_hero(effect, self._story, taken)
            taken.update([pick] if pick else [])

    def _speaker(self, node: Json) -> Json:
        if "speaker" not in node:
            return {"speaker": None, "name": None, "portrait": None}
        speakers = self._story.dialogues[self.talk.dialogue]["speakers"]
        speaker = next((s for s in speakers if s["id"] == node["speaker"]), {"id": node["speaker"]})
        hero = speaker.get("class")
        if hero == "$lead":
            hero = next(iter(self._save.party), None)
        elif hero == "$with":
            hero = self.talk.partner
        elif hero == "$recruit":
            joins = self._story.joins(self._story.dialogues[self.talk.dialogue])
            hero = self.talk.picks.get(joins[0][0]) if joins else None
        name = speaker.get("name") or (self._story.class_name(hero) if hero else speaker["id"])
        return {"speaker": speaker["id"], "name": name, "portrait": speaker.get("portrait", hero)}

    def _backdrop(self, dialogue: Json) -> str | None:
        """None stands for the camp."""
        if "backdrop" in dialogue:
            return str(dialogue["backdrop"])
        kind, named = trigger_of(dialogue), dialogue.get("trigger", {}).get("id")
        if kind == "StageCleared":
            return self._story.stages[named].theme
        return None if kind == "Talk" else named

    def _record(self, event: Json) -> None:
        self._events.append(event)
        self._state.transcript.append(dict(event))

    def _get_stuck(self, reason: str) -> None:
        self.talk.waits_for = STUCK
        where = {"dialogue": self.talk.dialogue, "node": self.talk.node}
        self._events.append({"kind": "Stuck", **where, "reason": reason})

    def _end(self) -> None:
        self._save.seen_dialogues.add(self.talk.opened)
        self._state.conversation = None
        self._events.append({"kind": "DialogueEnded", "dialogue": self.talk.opened})
