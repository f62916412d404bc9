"""Plays a dialogue every way in the engine, and keeps the states for the browser."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from lorewright.packs.dialogue.playing.menus import menu
from lorewright.packs.dialogue.playing.narration import MINOR, narrate
from lorewright_engine import BundleError
from lorewright_engine.dialogue import Save, State, Story, StoryGame
from lorewright_engine.dialogue.state import Conversation
from lorewright_engine.dialogue.story import NPC
from lorewright_engine.face import Json
from lorewright_site.packs.dialogue import situations
from lorewright_site.packs.dialogue.relevance import Relevance

# A recording's size follows its dialogue's, so that the site grows no faster than the content.
STATES_A_NODE = 12
FEWEST_STATES = 300
_MOST_STARTS = 12
_MOST_TRIED = 60
_OF_A_LINE = ("lineId", "name", "portrait", "text")
_UNTOLD = MINOR | {"Line", "Chose", "DialogueOpened", "Answered"}

Part = TypeVar("Part", Save, Conversation)


@dataclass
class Recording:
    # Each with its `label`, and its first `move`.
    starts: list[Json] = field(default_factory=list)
    # Each with its `dialogue`, and its `ways`: a `label` and a `move`. Where the cap was reached
    # it has no `ways`. One may have a `question`, or an `ending`.
    states: list[Json] = field(default_factory=list)
    # What is `told`, and the state that it leads `to`, are a move. These are the things told.
    told: list[Json] = field(default_factory=list)
    # The ids of the lines and choices that it shows.
    shown: set[str] = field(default_factory=set)

    @property
    def is_capped(self) -> bool:
        return any("ways" not in state for state in self.states)


def record(story: Story, relevance: Relevance, name: str) -> Recording:
    dialogue, recorder = story.dialogues[name], _Recorder(story, relevance, name)
    new = StoryGame(story, name).new_save()
    usual = situations.arranged(story, new, dialogue["conditions"])
    for entry in (None, *dialogue.get("entries", ())):
        label = situations.in_words(story, new, usual) + f", from {entry}" * bool(entry)
        recorder.try_start(label, usual, entry)
    if not recorder.recording.starts:
        recorder.try_start(situations.in_words(story, new, new), new, None)
    saves, wanted = [usual], {part["lineId"] for part in spoken_parts(dialogue)}
    wishes = situations.wishes(dialogue)
    # A save that showed something new is varied in its turn, which reaches nested conditions.
    tries = (situations.arranged(story, save, *wish) for save in saves for wish in wishes)
    seen = {repr(situations.as_given(usual))}
    for save in tries:
        is_full = len(recorder.recording.starts) >= _MOST_STARTS or len(seen) > _MOST_TRIED
        if is_full or wanted <= recorder.recording.shown:
            break
        if (key := repr(situations.as_given(save))) not in seen:
            seen.add(key)
            if recorder.try_start(situations.in_words(story, new, save), save, None, wanted):
                saves.append(save)
    return recorder.recording


def spoken_parts(dialogue: Json) -> Iterator[Json]:
    """Its lines and choices."""
    for node in dialogue["nodes"]:
        yield from (part for part in (node, *node.get("choices", ())) if "lineId" in part)


class _Recorder:
    def __init__(self, story: Story, relevance: Relevance, name: str) -> None:
        self.recording = Recording()
        self._story = story
        self._relevance = relevance
        self._name = name
        self._room = max(FEWEST_STATES, STATES_A_NODE * len(story.dialogues[name]["nodes"]))
        self._numbers: dict[Hashable, int] = {}
        self._told: dict[Hashable, int] = {}
        self._spots: set[tuple[str, str]] = set()
        # States at a node that is new go first, so that a cap costs repeats and not lines.
        self._fresh: deque[tuple[State, Json]] = deque()
        self._repeats: deque[tuple[State, Json]] = deque()

    def try_start(
        self, label: str, save: Save, entry: str | None, wanted: set[str] | None = None
    ) -> bool:
        """With `wanted`, the start is kept only if it shows one of those for the first time."""
        try:
            game = StoryGame(self._story, self._name, situations.as_given(save), entry)
        except BundleError:
            return False
        recording = self.recording
        count, shown, spots = len(recording.states), set(recording.shown), set(self._spots)
        move = self._move(game, *game.start())
        self._explore(game, count + (self._room if not count else self._room // 4))
        if wanted is None or (recording.shown - shown) & wanted:
            recording.starts.append({"label": label, "move": move})
            return True
        del recording.states[count:]
        recording.shown, self._spots = shown, spots
        while len(self._numbers) > count:
            self._numbers.popitem()
        return False

    def _explore(self, game: StoryGame, most: int) -> None:
        while (self._fresh or self._repeats) and len(self.recording.states) < most:
            state, recorded = (self._fresh or self._repeats).popleft()
            recorded["ways"] = []
            for label, action in menu(game, state):
                after = _copy(state)
                move = self._move(game, after, game.step(after, action))
                is_choice = action["kind"] != "Advance"
                recorded["ways"].append({"label": label if is_choice else None, "move": move})
        self._fresh.clear()
        self._repeats.clear()

    def _move(self, game: StoryGame, state: State, events: list[Json]) -> Json:
        told = []
        for event in events:
            if event["kind"] == "Line":
                self.recording.shown.add(event["lineId"])
                told.append(self._tell(**{n: event[n] for n in _OF_A_LINE}))
            elif event["kind"] == "ChoicesOffered":
                self.recording.shown.update(each["lineId"] for each in event["choices"])
            elif event["kind"] not in _UNTOLD:
                told.append(self._tell(aside=narrate(self._story, event)[1:-1]))
        return {"told": told, "to": self._number(game, state)}

    def _tell(self, **said: str | None) -> int:
        if (key := tuple(said.values())) not in self._told:
            self._told[key] = len(self.recording.told)
            self.recording.told.append(said)
        return self._told[key]

    def _number(self, game: StoryGame, state: State) -> int:
        talk, ending = state.conversation, game.outcome(state)
        key = ending or self._key(state)
        if key in self._numbers:
            return self._numbers[key]
        self._numbers[key] = len(self.recording.states)
        if ending or talk is None:
            self.recording.states.append({"ending": ending, "ways": []})
        else:
            recorded = {"dialogue": talk.dialogue, "question": talk.question}
            self.recording.states.append(recorded)
            is_fresh = talk.dialogue == self._name and (talk.dialogue, talk.node) not in self._spots
            self._spots.add((talk.dialogue, talk.node))
            (self._fresh if is_fresh else self._repeats).append((state, recorded))
        return self._numbers[key]

    def _key(self, state: State) -> Hashable:
        talk, save = state.conversation, state.save
        assert talk is not None
        spot = talk.dialogue, talk.node
        flags = (f for f in save.flags if f.startswith(NPC) or self._relevance.matters(f, spot))
        return repr([talk, sorted(flags), save.gold, save.items, list(save.roster), save.party])


def _copy(state: State) -> State:
    """Quicker than `deepcopy`, and without the transcript."""

    def twin(part: Part) -> Part:
        held: dict[str, Any] = {
            n: v.copy() for n, v in vars(part).items() if isinstance(v, set | dict | list)
        }
        return replace(part, **held)

    assert state.conversation is not None
    return State(twin(state.save), conversation=twin(state.conversation))
