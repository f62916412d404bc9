"""`simulate`, `prove`, `play` and `replay` on the Dive."""

import csv
import json
import random
import re

import pytest

import lorewright_engine
from dives import call, editable, shipped
from lorewright.faults import RefusalError
from lorewright.packs.dive import PACK
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.proving import prove
from lorewright.playing.simulating import simulate_bundle
from lorewright.playing.sweeping import parse_sweep
from lorewright.playing.workers import Workers
from lorewright.project.starting import template_files
from support import REPOSITORY

requirement = pytest.mark.requirement
PACKS = ["dive"]
MODEL, BIOMES, PADS = (f"content/dive/{name}.yaml" for name in ("model", "biomes", "pads"))
BONUS = "dive.depthBonusPerFloor"
# No dice: 10 damage and 100 gold on each of the template's three floors.
FLAT = """
id: flat
policies: {two: {bankAtDepth: 1}}
floors: [{encounters: 1, each: {damage: 10, seconds: 60, gold: 100}, guardian: {}}]
"""


@pytest.fixture
def game(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    return folder.write_all(template_files(PACK))


@pytest.fixture
def ours(content, monkeypatch):
    monkeypatch.chdir(content.root)
    return content


def as_json(*arguments):
    done = call(*arguments, "--format=json")
    return done.exit_code, json.loads(done.stdout)


def verdicts(*arguments):
    status, report = as_json(*arguments)
    return status, [each["verdict"] for each in report.get("claims") or report["checks"]]


@requirement("DIVE-19")
def test_the_figures_of_a_model_with_no_dice_are_those_worked_by_hand(game):
    game.write(MODEL, FLAT)
    _, report = as_json("simulate", "--games=160")
    cards = {row["card"]: row for row in report["cards"]}
    assert {card: row["worth"] for card, row in cards.items()} == {
        "bandage": 0,
        "stew": 0,
        "helmet": 0,
        "scales": 200 * 0.15,
    }
    assert sum(row["trials"] for row in cards.values()) == report["wins"] == 160
    mean = 250 + 30 * cards["scales"]["trials"] / 160
    assert (report["meanBanked"], report["bankedPerMinute"]) == pytest.approx(
        (mean, mean / 2), abs=0.01
    )
    assert [(row["reached"], row["banked"]) for row in report["depths"]] == [
        (160, 0),
        (160, 160),
        (0, 0),
    ]
    assert "Miner's Helmet changes nothing that the model reads" in report["remarks"][0]
    assert "assumption and not the game" in report["remarks"][1]


@requirement("DIVE-19")
def test_a_card_that_decides_who_lives_is_worth_the_haul(game):
    game.write(MODEL, FLAT.replace("damage: 10", "damage: 25"))
    _, report = as_json("simulate", "--games=60", f"--set={BONUS}=0")
    assert [(row["worth"], row["rescueRate"]) for row in report["cards"]] == [(200, 1)] * 2 + [
        (0, 0)
    ] * 2
    died = 60 - sum(row["trials"] for row in report["cards"][:2])
    assert [row["deathRate"] for row in report["depths"]] == [0, round(died / 60, 4), None]
    assert report["meanLost"] > 0


@requirement("DIVE-19")
def test_a_sweep_gives_a_row_for_each_value_in_each_format(game):
    game.write(MODEL, FLAT)
    options = ("simulate", "--games=5", "--set=dive.cardCount=0", f"--sweep={BONUS}=0.1:0.5:0.05")
    rows = list(csv.DictReader(call(*options, "--format=csv").stdout.splitlines()))
    expected = [(step / 100, 200 + 2 * step) for step in range(10, 51, 5)]
    assert [(float(row[BONUS]), float(row["meanBanked"])) for row in rows] == expected
    assert {"deathRate.2", "worth.scales"} <= set(rows[0])
    _, report = as_json(*options)
    assert (report["games"], len(report["sweep"]["values"])) == (45, 9)
    assert report["results"][-1]["setup"][BONUS] == "0.50"
    assert re.search(r"^ +0\.30 +100\.0% +260\.00", call(*options).stdout, re.MULTILINE)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("dive.enabled=false", "with `dive.enabled` off"), ("run=sandbox", "in a sandbox run")],
)
def test_a_check_under_the_older_rules_says_why_there_is_none(game, setting, cause):
    (said,) = call("simulate", "--check", f"--set={setting}").stdout.splitlines()
    assert said.startswith("Nothing was checked for dive:") and f"{cause} the older rules" in said


def test_a_setting_that_makes_no_difference_is_noted(game):
    def notes(*options):
        said = call("simulate", "--games=3", "--jobs=1", *options).stdout
        return re.findall("Note: (.*(?:ignores|same results).*)", said)

    ignored = ["The always-bank policy ignores `bankAtDepth`."]
    assert notes("--sweep=bankAtDepth=0,2", "--policy=always-bank") == ignored
    assert notes("--set=bankAtDepth=2", "--policy=always-bank") == ignored
    assert notes("--sweep=bankAtDepth=0,2") == []
    assert notes("--sweep=bankAtDepth=8,9") == [
        "Every value of `bankAtDepth` gave the same results."
    ]


def test_no_number_of_jobs_changes_a_sweep_and_other_packs_stay_out_of_it(folder, monkeypatch):
    monkeypatch.chdir(folder.copy_content(["cards", "dive"]).root)
    options = ("simulate", "--games=30", "--sweep=bankBelowHealth=0.2,0.8", "--format=csv")
    alone = call(*options).stdout
    assert (folder.run(*options, "--jobs=2").stdout, len(alone.splitlines())) == (alone, 3)
    _, report = as_json("simulate", "--games=1", "--policy=heuristic")
    assert {each["kind"] for each in report["results"]} == {"world"}


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("x=0.1:0.3:0.1", "0.1 0.2 0.3"),
        ("x=3:0:-2", "3 1"),
        ("x = a, b,a", "a b"),
        ("x=1:1:5", "1"),
    ],
)
def test_a_sweeps_values(written, values):
    assert parse_sweep(written) == ("x", values.split())


@pytest.mark.parametrize(
    "written",
    ["x", "=1", "x=1:2", "x=1:2:0", "x=2:1:1", "x=0:1:nan", "x=0,1:0,5:0,1", "x=0:1:0.000001"],
)
def test_a_sweep_that_makes_no_sense_is_refused(written):
    with pytest.raises(ValueError, match=r"NAME=|three numbers|never lead|at most"):
        parse_sweep(written)


@pytest.mark.parametrize(
    ("setup", "phrase"),
    [
        ({"dive.depthBonusPerFlor": "1"}, f"did you mean `{BONUS}`"),
        ({BONUS: "9"}, "must be a number from 0 to 2, not 9"),
        ({BONUS: "0,3"}, "not '0,3'"),
        ({"dive.enabled": "0"}, "true or false"),
        ({"floor": "6"}, "from 1 to 5"),
        ({"run": "race"}, "raid, tutorial, sandbox"),
        ({"bankBelowHealth": "40"}, "from 0 to 1"),
        ({"biome": "moon"}, "`biome=thornwood`"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_cause(setup, phrase):
    with pytest.raises(RefusalError, match=phrase):
        simulate_bundle(shipped(), games=1, setup=setup)


@requirement("DIVE-20", "DIVE-21", "DIVE-17")
def test_the_shipped_dive_is_proved_and_neither_extreme_is_best(ours):
    assert verdicts("simulate", "--check", "--strict") == (0, ["holds"] * 6)
    status, report = as_json("prove", "--strict")
    assert (status, [each["verdict"] for each in report["claims"]]) == (0, ["proved"] * 6)
    assert "You bank" in call("replay", report["claims"][4]["witnessFile"]).stdout
    assert verdicts("prove", "--only=kilns") == (0, ["proved"] * 2)


def test_the_template_passes_every_command(game):
    for command in (["build"], ["prove"], ["simulate", "--check"]):
        assert call(*command, "--strict").exit_code == 0


@requirement("DIVE-20")
@pytest.mark.parametrize(
    ("damage", "expected"),
    [(0, ["holds", "fails"]), (20, ["holds", "holds"]), (45, ["fails", "holds"])],
)
def test_the_check_fails_where_an_extreme_is_best(game, damage, expected):
    game.write(MODEL, FLAT.replace("damage: 10", f"damage: {damage}"))
    options = ("simulate", "--check", "--set=dive.cardCount=0", "--games=100")
    assert verdicts(*options) == (int("fails" in expected), expected)


@requirement("DIVE-20")
def test_a_rival_that_is_the_extreme_by_another_name_and_too_few_games_pass_nothing(game):
    game.write(MODEL, FLAT.replace("bankAtDepth: 1", "bankBelowHealth: 0.01"))
    assert verdicts("simulate", "--check", "--games=40") == (1, ["holds", "fails"])
    assert verdicts("simulate", "--check", "--games=1") == (0, ["unknown"] * 2)
    assert call("simulate", "--check", "--games=5", "--strict").exit_code == 1


@requirement("DIVE-17")
@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (
            ("pads: [lift, ladder]}", "pads: [lift]}"),
            "on floor 2, no exit that banks is open after 108",
        ),
        (("pads: [ladder]", "pads: []"), "on floor 3, no exit that banks is open after 0"),
    ],
)
def test_a_floor_with_no_way_to_bank_is_refuted_by_a_witness(game, edit, reason):
    game.edit(BIOMES, *edit).append("lorewright.yaml", 'severity: {no-way-to-bank: "off"}')
    status, report = as_json("prove")
    clearable, bankable = report["claims"]
    assert (status, clearable["verdict"], bankable["verdict"]) == (1, "proved", "refuted")
    assert reason in bankable["reason"]
    assert call("replay", bankable["witnessFile"]).exit_code == 0


@requirement("DIVE-21")
@pytest.mark.parametrize(
    ("damage", "verdict", "reason"),
    [
        (49, "proved", "1 run"),
        (69, "unknown", "no witness"),
        (70, "refuted", "deals at least 70, and no player there can have more than 70"),
    ],
)
def test_a_boss_is_beaten_or_is_certainly_too_strong_or_it_is_unknown(
    game, damage, verdict, reason
):
    floors = [{"encounters": 0, "each": {}, "guardian": {"damage": d}} for d in (0, 1, damage)]
    policies = {"any": {"bankAtDepth": 1}}
    game.write(MODEL, json.dumps({"id": "hard", "policies": policies, "floors": floors}))
    claim = as_json("prove", "--budget=2000")[1]["claims"][0]
    assert (claim["verdict"], reason in claim["reason"]) == (verdict, True)


@requirement("DIVE-21")
@pytest.mark.parametrize("is_enabled", [True, False])
def test_a_biome_too_hard_for_one_dive_is_cleared_by_checkpoints(tmp_path, is_enabled):
    bundle = editable()
    bundle.kinds["tunable"]["dive.enabled"]["value"] = is_enabled
    model = bundle.kinds["dive"]["the-dive"]
    model |= {"potions": 0, "floors": [{"encounters": 0, "each": {}, "guardian": {"damage": 90}}]}
    catalogue = Catalogue(bundle)
    settled = list(prove(Workers(catalogue, 1), catalogue.subjects("thornwood"), 9_000, tmp_path))
    assert [each.verdict for each in settled] == ["proved", "proved"]
    assert {"kind": "Again"} in settled[0].witness["actions"]


@requirement("DIVE-22")
def test_a_dive_is_played_saved_resumed_and_retried(game):
    game.write(MODEL, FLAT)
    typed = "descend\nexplore\nfight\nd\nbank\n3\nhint\nwait 200\nbank lift\nsave mine.json\n"
    said = call("play", "--seed=1", typed=typed).stdout
    for phrase in (
        "The portal is shut while the Foreman lives.",
        "125 at risk, depth 1, x1.25",
        "[3] Crooked Scales (Greed)",
        "Pick a card first",
        "140 at risk, depth 1, x1.40",
        "A bot would explore.",
        "The lift has closed.",
    ):
        assert phrase in said
    said = call("play", "--resume=mine.json", typed="bank\nexplore\nagain\nundo\n").stdout
    assert "Dive: 2 floors, depth bonus x1.40, banked 140 value, 1 kill." in said
    assert "This run is over" in said
    assert said.count("Dive Again: The Old Mine, floor 2") == 2
    assert "The Old Mine, floor 2 of 3, clock 3:00" in said


@pytest.mark.parametrize("setting", ["floor=3", "dive.enabled=false"])
def test_nothing_that_is_typed_breaks_the_game(ours, setting):
    words = "e f f d d 1 2 p pick bank b drink pocket wait w again hint help #1 ² -1 0 200 near"
    chance, words = random.Random(4), words.split()
    lines = [" ".join(chance.choices(words, k=chance.choice([1, 1, 2]))) for _ in range(400)]
    done = call("play", "saltmarsh", "--seed=2", f"--set={setting}", typed="\n".join(lines))
    assert (done.exit_code, done.stdout.count("begins in") > 3) == (0, True)


def test_a_trace_replays_with_its_settings_until_the_tuning_changes(game):
    call("simulate", "--games=1", "--set=map.roundTime=30", "--traces=traces")
    (trace,) = (f"traces/{name}" for name in game.snapshot("traces"))
    game.edit("content/dive/cards.yaml", "Hot Stew", "Cold Stew")
    assert "has changed" not in (done := call("replay", trace)).stdout
    assert done.exit_code == 0
    game.edit("content/dive/tuning.yaml", "value: 0.25", "value: 1")
    assert call("replay", trace).exit_code == 1


def test_content_at_the_schemas_limits_still_plays(game):
    most = {"min": 10**6, "max": 10**6}
    fight = {"kills": most, "seconds": most, "gold": most, "blueprints": most, "gear": most}
    weights = dict.fromkeys(("damage", "seconds", "loot", "healPerKill"), 1000)
    model = {"id": "huge", "policies": {"rich": {"bankAtValue": 10**9}}}
    model |= {"floors": [{"encounters": 20, "each": fight, "guardian": fight}]}
    model |= {"stats": {"armour": weights}, "biomes": {"old-mine": {"loot": 100}}}
    game.write(MODEL, json.dumps(model)).edit(
        "content/dive/cards.yaml", "amount: 1}", "amount: 1000000}"
    )
    assert game.rules() == []
    bundle = compiled(run_project(game.root))
    for policy in ("rich", "always-descend", "random"):
        assert simulate_bundle(bundle, games=6, policy=policy)[0].wins == 6


def test_the_manuals_examples_are_real(ours, monkeypatch, capsys):
    def blocks(page):
        text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
        return re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)

    written = b"".join(ours.snapshot("content").values()).decode()
    assert all(code in written for language, code in blocks("dive.md") if language == "yaml")
    examples = dict(blocks("dive-balance.md"))
    command, printed = examples["console"].split("\n", 1)
    assert call(*command.split()[2:]).stdout.startswith(printed.rstrip())
    monkeypatch.setattr(lorewright_engine, "load_bundle", lambda _: shipped())
    exec(examples["python"], {})
    assert len(capsys.readouterr().out.splitlines()) == 5
    assert ours.write_all(template_files(PACK)).write(MODEL, examples["yaml"]).rules() == []
