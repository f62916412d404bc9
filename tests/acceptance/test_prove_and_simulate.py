import csv
import inspect
import json
import re
import subprocess
import sys

import pytest

from lorewright.packs.cards import PACK
from lorewright.packs.cards.playing import winning
from lorewright.packs.cards.playing.narration import SENTENCES
from lorewright.packs.cards.rules.examples import CARDS, WORLD
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.proving import prove
from lorewright.playing.table import Playthrough
from lorewright.playing.workers import Workers
from lorewright.project.starting import template_files
from lorewright_engine.cards import moves, resolving, turns
from support import REPOSITORY

PACKS = ["cards"]
SHARED = "content/shared/cards.yaml"
DECK = "content/decks/starter.yaml"
RECORDED = "witnesses/world.old-lighthouse.starter.winnable.json"


@pytest.fixture
def game(folder):
    return folder.write_all(template_files(PACK))


def as_json(folder, *arguments):
    done = folder.run(*arguments, "--format=json")
    return done.returncode, json.loads(done.stdout)


def test_each_deck_is_proved_by_a_witness_that_replays(game):
    game.write("content/decks/lean.yaml", "cards: [{templateId: Explore, count: 6}]")
    status, report = as_json(game.edit(WORLD, "[starter]", "[starter, lean]"), "prove", "--strict")
    assert (status, report["version"]) == (0, 1)
    assert [(c["kind"], c["id"], c["setup"]["deck"], c["verdict"]) for c in report["claims"]] == [
        ("world", "old-lighthouse", deck, "proved") for deck in ("starter", "lean")
    ]
    claim = report["claims"][1]
    assert json.loads(game.read(claim["witnessFile"])) == claim["witness"]
    done = game.run("replay", claim["witnessFile"])
    assert (done.returncode, "The game is won" in done.stdout) == (0, True)
    assert len(done.stdout.splitlines()) == len(claim["witness"]["events"]) + 2


@pytest.mark.parametrize(
    ("edit", "phrase"),
    [
        ((SHARED, "{kind: SurviveWorld}", "{kind: None}"), "no card that can enter play"),
        ((DECK, "templateId: Explore", "templateId: Med Kit"), "nothing deals progress"),
    ],
)
def test_a_world_with_no_way_to_win_is_refuted_with_the_reason(game, edit, phrase):
    status, report = as_json(game.edit(*edit), "prove")
    (claim,) = report["claims"]
    assert (status, claim["verdict"], claim["witness"]) == (1, "refuted", None)
    assert phrase in claim["reason"]


def test_a_search_that_finds_nothing_is_unknown(game):
    game.edit(SHARED, "cost: 4", "cost: 4000")
    status, report = as_json(game, "prove", "--budget=3000")
    assert (status, report["claims"][0]["verdict"]) == (0, "unknown")
    assert game.run("prove", "--budget=3000", "--strict").returncode == 1


def test_the_beam_finds_a_win_without_the_quick_games(game, monkeypatch):
    monkeypatch.setattr(winning, "_QUICK_GAMES", 0)
    catalogue = Catalogue(compiled(run_project(game.root)))
    (settled,) = prove(Workers(catalogue, 1), catalogue.subjects(), 50_000, game.root)
    assert settled.verdict == "proved"


def test_a_search_is_not_believed_unless_its_witness_replays(game, monkeypatch):
    monkeypatch.setattr(winning, "search", lambda *_: Playthrough(1, [{"kind": "EndTurn"}]))
    catalogue = Catalogue(compiled(run_project(game.root)))
    (settled,) = prove(Workers(catalogue, 1), catalogue.subjects(), 10, game.root)
    assert (settled.verdict, settled.witness) == ("unknown", None)


def test_recorded_witnesses_are_replayed_before_any_search(game):
    game.run("prove", "--record")
    recorded = game.read(RECORDED)

    def claim(*options):
        return as_json(game, "prove", *options)[1]["claims"][0]

    game.edit(CARDS, "  Boat Hook:", "  Boat Hook:\n    flavor: Looks change no game.")
    assert (claim("--budget=1")["verdict"], claim()["note"]) == ("proved", None)
    game.edit(SHARED, "energyCost: 6", "energyCost: 7")
    assert claim("--budget=1")["verdict"] == "proved"
    assert "has changed" in game.run("replay", RECORDED).stdout
    game.edit(SHARED, "cost: 4", "cost: 5")
    assert claim("--budget=1")["verdict"] == "unknown"
    assert (claim()["verdict"], "no longer" in claim()["note"]) == ("proved", True)
    assert game.run("replay", RECORDED).returncode == 1
    assert game.read(RECORDED) == recorded
    game.write(RECORDED, "{").run("prove", "--record")
    assert (
        game.run("replay", RECORDED).returncode == game.run("validate", "--strict").returncode == 0
    )


def test_content_that_is_unsafe_to_play_is_reported_instead(game):
    done = game.edit(CARDS, "template: Boat Hook", "template: Door").run("prove")
    assert (done.returncode, "card-side" in done.stdout, "proved" in done.stdout) == (
        1,
        True,
        False,
    )


def test_replay_names_the_first_event_where_a_trace_differs(game):
    game.run("simulate", "--games=3", "--seed=5", "--traces=traces")
    assert sorted(game.snapshot("traces")) == [
        f"world.old-lighthouse.starter.{n}.json" for n in (5, 6, 7)
    ]
    trace = json.loads(game.read("traces/world.old-lighthouse.starter.6.json"))
    events = trace["events"]
    for changes, status, phrase in [
        ({}, 0, "It replays"),
        (json.loads(json.dumps(trace), parse_int=float), 0, "It replays"),
        ({"events": [*events[:9], {"kind": "Other"}, *events[10:]]}, 1, "event 10 differs"),
        ({"events": events[:-1]}, 1, f"event {len(events)} differs"),
        ({"events": [*events, {}]}, 1, f"event {len(events) + 1} differs"),
        ({"actions": [{"kind": "PlayCard", "cardId": 999}]}, 1, "action 1"),
        ({"version": 2}, 2, "newer"),
        ({"seed": "six"}, 2, "port.json:1:"),
        ({"record": "world:gone"}, 2, "world:gone"),
    ]:
        done = game.write("port.json", json.dumps(trace | changes)).run(
            "replay", "port.json", "--quiet"
        )
        assert (done.returncode, phrase in done.stdout + done.stderr) == (status, True), done


def test_every_event_of_the_engine_has_words_and_is_in_the_manual():
    source = "".join(inspect.getsource(module) for module in (moves, resolving, turns))
    manual = (REPOSITORY / "docs/embedding.md").read_text(encoding="utf-8")
    kinds = set(
        re.findall(r'(?:note\(state,|remove\(state, \w+,|else|"kind":) "([A-Z]\w+)"', source)
    )
    assert kinds | {"GameWon"} == set(SENTENCES)
    assert all(f"`{kind}`" in manual for kind in kinds)


def test_a_simulation_adds_up_and_no_number_of_jobs_changes_it(content):
    options = ("simulate", "--only=world:overgrown-mall", "--games=90", "--seed=7")
    status, report = as_json(content, *options, "--jobs=1")
    assert as_json(content, *options, "--jobs=3") == (0, report)
    assert (status, report["version"], report["games"]) == (0, 1, 90)
    lost = sum(row["games"] for row in report["losses"])
    assert lost > 0
    assert report["wins"] + report["unfinished"] + lost == 90
    assert report["interval"][0] < report["winRate"] < report["interval"][1]
    door = next(row for row in report["cards"] if row["card"] == "Door")
    assert door["cleared"] == pytest.approx(report["winRate"], abs=1e-4)
    assert content.run(*options).stderr == ""


def test_lines_change_how_the_bot_plays(content):
    def card(world, line, name):
        _, report = as_json(content, "simulate", f"--only={world}", f"--line={line}", "--games=40")
        return next(row for row in report["cards"] if row["card"] == name)

    hoarded = card("overgrown-mall", "hoard", "Spore")
    assert (hoarded["played"], hoarded["neverWorthPlaying"]) == (0, False)
    assert card("overgrown-mall", "prune", "Spore")["played"] > 1
    assert card("questions", "face", "Destiny")["cleared"] > 0.2
    assert card("questions", "turn-away", "Destiny")["cleared"] < 0.05


def test_a_useless_card_is_flagged_and_its_name_stays_text_in_csv(game):
    game.append(SHARED, "  =Thorn: {kind: player, effect: {kind: Damage, amount: 1}}\n")
    game.append(DECK, "  - {templateId: =Thorn}\n")
    rows = list(
        csv.DictReader(game.run("simulate", "--games=60", "--format=csv").stdout.splitlines())
    )
    assert (rows[0]["section"], rows[0]["games"]) == ("summary", "60")
    assert [row["card"] for row in rows if row["neverWorthPlaying"] == "True"] == ["'=Thorn"]


def test_check_holds_on_the_template_and_fails_on_a_wrong_band_or_a_dominant_line(game):
    assert game.run("simulate", "--check", "--strict").returncode == 0
    game.edit(WORLD, "{min: 0.4, max: 1}", "{min: 0, max: 0.1}")
    game.edit(WORLD, "  lines:\n", "  lines:\n    idle: {keep: [Explore]}\n")
    status, report = as_json(game, "simulate", "--check")
    verdicts = {tuple(check["lines"]): check["verdict"] for check in report["checks"]}
    assert (status, verdicts) == (
        1,
        {(): "fails", ("idle",): "holds", ("equip",): "fails", ("idle", "equip"): "fails"},
    )


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["prove", "--only=old-lighthuose"], "did you mean `old-lighthouse`"),
        (["simulate", "--policy=lookahed"], "did you mean `lookahead`"),
        (["simulate", "--line=equp"], "did you mean `equip`"),
        (["simulate", "--set=deck=other"], "`deck=starter`"),
        (["simulate", "--games=0"], "--games"),
    ],
)
def test_a_wrong_call_exits_with_2(game, arguments, phrase):
    done = game.run(*arguments)
    assert (done.returncode, phrase in done.stderr) == (2, True)


def test_the_real_games_worlds_are_proved_and_well_played(samples, folder):
    threats = ["zombie-big-box=Zombie", "bird-building=Gripping Talon"]
    threats += ["overgrown-mall=Something in the Atrium"]
    source = samples / "shattered-worlds"
    folder.run(
        "import", "shattered-worlds", source, "--into=.", *(f"--threat={t}" for t in threats)
    )
    folder.append("lorewright.yaml", "severity: {distinct-rewards: warning}\n")
    status, report = as_json(folder, "prove", "--strict")
    assert (status, [claim["verdict"] for claim in report["claims"]]) == (0, ["proved"] * 6)

    def win_rates(policy, games):
        _, report = as_json(folder, "simulate", f"--policy={policy}", f"--games={games}")
        return {result["id"]: result["winRate"] for result in report["results"]}

    baseline = {"zombie-big-box": 26 / 40, "bird-building": 39 / 40, "overgrown-mall": 36 / 40}
    looking, quick = win_rates("lookahead", 40), win_rates("heuristic", 100)
    assert all(looking[name] >= rate and quick[name] >= rate / 2 for name, rate in baseline.items())
    assert max(win_rates("random", 400).values()) < 0.01


def test_workers_do_not_depend_on_fork(game):
    start = "import multiprocessing as m; m.set_start_method('spawn')"
    command = [sys.executable, "-c", f"{start}; from lorewright.cli import run; run()"]
    options = ["simulate", "--games=20", "--jobs=2"]
    spawned = subprocess.check_output([*command, *options], cwd=game.root, text=True)
    assert spawned == game.run(*options).stdout
