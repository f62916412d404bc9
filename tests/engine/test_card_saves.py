import copy
import json
import os
import random
import subprocess
import sys
from itertools import islice

import pytest

from card_positions import HURT, WORLDS
from card_tables import (
    CARDS,
    STOCKED,
    Table,
    do,
    game_of,
    keyword,
    player,
    shipped,
)
from lorewright.pipeline.emit import emit
from lorewright.pipeline.run import run_project
from lorewright_engine import SaveError
from lorewright_engine.cards import CardGame
from support import REPOSITORY


def random_game(game, seed):
    """Its actions, the events of the start and of each action, and a save after each."""
    chance = random.Random(seed)
    state, opening = game.start(seed)
    actions, events, saves = [], [opening], [game.save(state)]
    while not game.outcome(state) and len(actions) < 150:
        legal = list(islice(game.legal_actions(state), 200))
        actions.append(game.action_as_json(chance.choice(legal)))
        events.append(game.step(state, actions[-1]))
        saves.append(game.save(state))
    return actions, events, saves


REPLAY = """
import json, sys
from lorewright_engine import load_bundle
from lorewright_engine.cards import CardGame

bundle, results = load_bundle(sys.argv[1]), []
for world, seed, actions in json.load(sys.stdin):
    game = CardGame(bundle, world)
    state, opening = game.start(seed)
    results.append([[opening, *[game.step(state, each) for each in actions]], game.save(state)])
print(json.dumps(results))
"""


class TestSaves:
    @pytest.mark.parametrize("world", WORLDS)
    def test_a_resumed_game_goes_on_as_the_original_did(self, world):
        actions, events, saves = random_game(CardGame(shipped(), world), 3)
        game = CardGame(shipped(), world)
        for start in range(0, len(saves), 5):
            state = game.load(json.loads(json.dumps(saves[start])))
            assert [game.step(state, each) for each in actions[start:]] == events[start + 1 :]
            assert game.save(state) == saves[-1]

    @pytest.mark.requirement("REQ-MALL-7")
    def test_another_process_replays_a_game_byte_for_byte(self, tmp_path):
        emit(run_project(REPOSITORY), tmp_path / "bundle")
        games, results = [], []
        for world in WORLDS:
            for seed in range(8):
                actions, events, saves = random_game(CardGame(shipped(), world), seed)
                games.append([world, seed, actions])
                results.append([events, saves[-1]])
        for hash_seed in ("1", "2"):
            done = subprocess.run(
                [sys.executable, "-c", REPLAY, tmp_path / "bundle"],
                input=json.dumps(games),
                capture_output=True,
                encoding="utf-8",
                env={**os.environ, "PYTHONHASHSEED": hash_seed},
                check=True,
            )
            is_same = done.stdout.strip() == json.dumps(results)
            assert is_same, f"the games differ with PYTHONHASHSEED={hash_seed}"

    @pytest.fixture
    def table(self):
        return Table(["Wall", "Idle"], acts=[["Crate"]], **STOCKED)

    def test_a_save_needs_every_field(self, table):
        for missing in table.saved():
            with pytest.raises(SaveError):
                table.game.load({k: v for k, v in table.saved().items() if k != missing})
            with pytest.raises(SaveError):
                table.game.load({**table.saved(), missing: None})

    @pytest.mark.parametrize("saved", [None, [], "save", 7, {}])
    def test_something_else_is_not_a_save(self, table, saved):
        with pytest.raises(SaveError):
            table.game.load(saved)

    @pytest.mark.parametrize(
        ("path", "value"),
        [
            (["version"], 99),
            (["world"], "elsewhere"),
            (["deck"], "other"),
            (["status"], "paused"),
            (["chance"], "soon"),
            (["chance"], float("inf")),
            (["hp"], "10"),
            (["hp"], -3),
            (["progress"], {"999": 1}),
            (["offers"], [{"cards": ["Wall"], "picks": 1, "toDiscard": False}]),
            (["offers"], [{"cards": ["Idle", "Idle"], "picks": 2, "toDiscard": False}]),
            (["energy"], -1),
            (["energy"], 1.5),
            (["nextId"], 2),
            (["hand", 0, "card"], "Unheard Of"),
            (["hand", 0, "id"], 2),
            (["hand", 0, "applied"], {"Unheard Of": 1}),
            (["hand", 0, "applied"], {"Spore": 0}),
            (["hand", 1, "frozen"], -1),
            (["playerDraw", 0, "card"], "Wall"),
            (["worldDraw", 0, "card"], "Idle"),
            (["acts", 0, 0, "card"], "Idle"),
            (["progress"], {"one": 1}),
            (["offers"], [{"cards": ["Idle"], "picks": 2, "toDiscard": False}]),
        ],
        ids=str,
    )
    def test_a_damaged_save_is_refused(self, table, path, value):
        saved = part = table.saved()
        for key in path[:-1]:
            part = part[key]
        assert path[-1] in part
        part[path[-1]] = value
        with pytest.raises(SaveError):
            table.game.load(saved)

    @pytest.mark.parametrize(
        "change",
        [
            {"cards": {"Wall": {**CARDS["Wall"], "cost": 6}}},
            {"cards": {"Med Kit": player(do("Heal", 3))}},
            {"keywords": {"Spore": keyword(persistent=True)}},
            {"threat": "Zombie"},
            {"startLight": 1},
            {"refillWithOneHazard": 1},
            {"onEndOfTurnPassive": HURT},
        ],
    )
    def test_a_save_for_changed_content_is_refused(self, table, change):
        with pytest.raises(SaveError, match="changed"):
            game_of(**change).load(table.saved())

    def test_a_change_of_wording_keeps_saves_usable(self, table):
        game = game_of({"Wall": {**CARDS["Wall"], "name": "Fence", "flavor": "It is tall."}})
        assert game.save(game.load(table.saved())) == table.saved()

    @pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda state: state.copy()])
    def test_a_copy_plays_the_same_and_leaves_the_original_alone(self, table, duplicate):
        before, twin = table.saved(), duplicate(table.state)
        events = table.game.step(twin, {"kind": "EndTurn"})
        assert table.saved() == before
        assert (table.end_turn().events, table.saved()) == (events, table.game.save(twin))
