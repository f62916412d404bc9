"""Plays one table as a host and a player would. Whatever is raised here is an escape."""

import json
from collections import Counter
from contextlib import suppress
from itertools import islice

from lorewright.packs.dungeon.solving.witnessing import play as play_solution
from lorewright.playing.table import BotTable
from lorewright_engine import IllegalActionError
from lorewright_engine.cards.actions import END_TURN
from promise.watchdog import allow

# Legal actions are made one at a time, since there can be millions.
_ACTIONS_SEEN = 150
_LONGEST_GAME = 400
_LONGEST_CAMPAIGN = 150
_MOST_GAMES = 10
# This bot is a hundred times as slow as the rest.
_LOOKAHEAD_ACTIONS = 4
# By kind of action. With even odds, a dungeon would be pulled down as fast as it is built.
_ODDS = {"Remove": 0.03, "Orient": 0.05, "Start": 5, "Finish": 0.05, "Cast": 0.2}


class Sitting:
    def __init__(self, catalogue, subject, chance, patience):
        """`patience` is the seconds that any one action may take, with its drawing and saving."""
        allow(patience)
        self._table = catalogue.table(subject)
        self._engine = self._table.engine
        self._view = self._table.view()
        self._policies = catalogue.policies(subject)
        self._kind = subject.kind
        self._chance = chance
        self._patience = patience
        self._outcomes = []
        # The actions since the last one outside a dialogue.
        self._spoken = 0

    def play(self, must_end):
        self._view.introduction(), self._view.how_to_play(), self._table.notices()
        is_campaign = self._kind == "campaign"
        self._game(self._any_action, _LONGEST_CAMPAIGN if is_campaign else None)
        if isinstance(self._table, BotTable):
            self._play_bots()
        if self._kind == "level":
            self._play_the_authors_layout()
        if must_end and is_campaign:
            assert self._outcomes == [None], "the campaign is stuck"
            assert self._spoken < _LONGEST_GAME // 2, "a dialogue never ends"
        # A dialogue by itself is opened whatever its conditions, so it may well be stuck.
        elif must_end and self._kind != "dialogue":
            while not any(self._outcomes):
                assert len(self._outcomes) < _MOST_GAMES, "no game of it came to an end"
                self._game(self._any_action)

    def _play_the_authors_layout(self):
        """Random layouts are mostly short walks to Zorg."""
        if solution := self._engine.record.get("solution"):
            allow(self._patience)
            with suppress(IllegalActionError):
                state = play_solution(self._engine, solution)
                self._outcomes.append(self._engine.outcome(state))

    def _play_bots(self):
        tally = Counter()
        policies = self._chance.sample(self._policies, 3)
        for policy in policies:
            bot = self._table.bot(policy, None, 1)
            length = _LOOKAHEAD_ACTIONS if policy == "lookahead" else None
            self._table.tally(tally, *self._game(bot, length))
        self._table.summarise(tally, len(policies), None)

    def _game(self, player, length=None):
        engine, chance = self._engine, self._chance
        allow(self._patience)
        state, events = engine.start(chance.randrange(1_000))
        every_event = list(events)
        for number in range(_LONGEST_GAME):
            allow(self._patience)
            is_over = engine.outcome(state)
            if number == 0 or is_over or chance.random() < 0.1:
                self._view.board(state), self._view.automatic(state)
            if not self._outcomes:
                self._view.picture(state, events)
            if is_over or chance.random() < 0.03:
                state = self._saved_and_loaded(state)
            self._spoken = self._spoken + 1 if getattr(state, "conversation", None) else 0
            if is_over or (length and number >= length and not self._spoken):
                break
            if self._kind == "campaign" and not self._spoken and chance.random() < 0.4:
                self._report(state)
            action = player(state)
            self._view.describe(action, state)
            events = engine.step(state, _through_json(engine.action_as_json(action)))
            every_event += events
        for event in _through_json(every_event):
            self._view.is_minor(event), self._view.narrate(event)
        self._outcomes.append(engine.outcome(state))
        return state, every_event

    def _any_action(self, state):
        actions = list(islice(self._engine.legal_actions(state), _ACTIONS_SEEN))
        assert actions, "the game is not over, and no action is legal"
        if self._kind == "world" and len(actions) == _ACTIONS_SEEN and not state.offers:
            actions.append(END_TURN)
        kinds = [self._engine.action_as_json(each)["kind"] for each in actions]
        counts = Counter(kinds)
        return self._chance.choices(actions, [_ODDS.get(k, 1) / counts[k] for k in kinds])[0]

    def _saved_and_loaded(self, state):
        saved = _through_json(self._engine.save(state))
        loaded = self._engine.load(saved)
        assert self._engine.save(loaded) == saved, "a save does not load as it was"
        return loaded

    def _report(self, state):
        """What only the host game can tell a campaign."""
        chance, story = self._chance, self._engine.story
        reports = [
            {"kind": "Report", "gold": chance.choice([0, 30, 10**9])},
            {"kind": "Report", "durability": chance.choice([0, 100])},
            {"kind": "Report", "items": {item: chance.choice([0, 9]) for item in story.items}},
        ]
        units = state.battle.units if state.battle else {}
        for name, unit in units.items():
            if unit.team == "neutral":
                hero = chance.choice(list(units))
                reports += [
                    {"kind": "Place", "unit": hero, "x": unit.x - 1, "y": unit.y},
                    {"kind": "Heal", "hero": hero, "target": name},
                    {"kind": "Pincer", "units": [hero, name]},
                ]
        for report in chance.sample(reports, len(reports) - 2):
            with suppress(IllegalActionError):
                self._view.narrate(self._engine.step(state, report)[0])


def _through_json(value):
    return json.loads(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
