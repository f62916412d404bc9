"""A writer's day with dialogue, through the real command."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from generated_campaign import plant_faults, write_campaign
from lorewright.packs.dialogue import PACK
from lorewright.project.starting import template_files
from support import REPOSITORY

GATE = "content/dialogues/the-gate.yaml"
SCENE = "content/dialogues/scene.yaml"
RAIN = "      - label: It is starting to rain.\n"


@pytest.fixture
def story(folder):
    return folder.write_all(template_files(PACK))


def block(page, language, number=0):
    text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)[number]


def test_a_soft_lock_comes_with_a_playthrough_that_replays(story):
    story.edit(GATE, RAIN, RAIN + "        conditions: [{kind: GoldAtLeast, amount: 9}]\n")
    before = story.snapshot()
    report = story.run("validate").stdout
    assert report.startswith(block("dialogue-checks.md", "text"))
    assert story.snapshot() == before
    replayed = story.run("replay", f"{GATE}:12")
    assert replayed.returncode == 0
    assert replayed.stdout.endswith("The game is stuck.\n")
    assert "The dialogue is stuck" in story.run("play", "--resume", f"{GATE}:12:5").stdout
    (found,) = json.loads(story.run("validate", "--format", "json").stdout)["diagnostics"]
    story.write("fault.save.json", json.dumps(found["witness"]))
    assert story.run("replay", "fault.save.json").stdout == replayed.stdout
    refused = story.run("replay", f"{GATE}:3")
    assert (refused.returncode, "no diagnostic" in refused.stderr) == (2, True)


def test_a_dialogue_plays_alone_with_what_it_is_given(story):
    poor = story.run("play", "the-gate", "--set", "gold=4", typed="2\n1\n").stdout
    assert "1. It is starting to rain." in poor
    assert "Type a number from 1 to 1" in poor
    assert poor.index("So it is.") < poor.index("swings wide") < poor.index("has ended")
    rich = story.run("play", "the-gate", "--set", "gold=7", typed="1\nundo\n2\n").stdout
    assert rich.index("paid 5 gold; now 2") < rich.index("Undone") < rich.index("So it is.")


def test_flags_items_and_heroes_can_be_set(story):
    story.write(
        SCENE,
        "id: scene\nsetByGame: [a, b]\nspeakers: [{id: me, class: $lead}]\nscript:\n"
        "  - {me: All here., conditions: [{kind: FlagSet, id: a}, {kind: FlagSet, id: b},"
        " {kind: HasItem, id: pie, amount: 2}, {kind: RosterHas, id: scout}]}\n",
    )
    settings = ["flag=a", "b=true", "items=pie:2", "party=monk"]
    arguments = [word for each in settings for word in ("--set", each)]
    assert "monk: All here." in story.run("play", "scene", *arguments).stdout
    assert "All here." not in story.run("play", "scene", *arguments[2:]).stdout


@pytest.mark.parametrize(
    ("setting", "phrase"),
    [
        ("glod=5", "did you mean `gold`"),
        ("gold=-1", "whole number"),
        ("items=pei", "did you mean `pie`"),
        ("party=monk,monk", "listed twice"),
        ("flags=nope", "no flag `nope`"),
        ("entry=nope", "no node `nope`"),
    ],
)
def test_a_wrong_setting_is_refused(story, setting, phrase):
    done = story.run("play", "the-gate", "--set", setting)
    assert (done.returncode, done.stdout) == (2, "")
    assert phrase in done.stderr


def test_the_campaign_plays_from_its_first_crawl_to_its_end_and_can_be_saved(content):
    shown = content.run("play", "the-longmother", typed="1\n" * 45 + "save a.save.json\n").stdout
    assert shown.index("MIREHOLT FENS") < shown.index("Brannoch:") < shown.index("Battle:")
    assert "Every stage is cleared." in shown
    assert content.run("replay", "a.save.json", "--quiet").returncode == 0
    assert "Flags:" in content.run("play", "--resume", "a.save.json", typed="state\n").stdout


def test_a_line_that_repeats_for_ever_does_not_hang_the_terminal(story):
    story.write(SCENE, "id: scene\nscript: [{id: a, text: Again., next: a}]\n")
    assert "1. Go on" in story.run("play", "scene").stdout


def test_every_line_and_choice_has_a_witness_that_shows_it(content):
    done = content.run("prove", "--only", "the-longmother", "--format", "json", "--strict")
    assert done.returncode == 0
    report = json.loads(done.stdout)
    rows = list(csv.DictReader(io.StringIO(content.run("export", "lines").stdout)))
    claims = {each["claim"]: each for each in report["claims"] if each["claim"] != "reachable"}
    assert claims.keys() == {f"{row['type']}:{row['id']}" for row in rows}
    assert sum(each["proved"] for each in report["coverage"].values()) == len(rows) > 150
    for name, claim in claims.items():
        assert f'"{name.partition(":")[2]}"' in json.dumps(claim["witness"]["events"])
        assert len(claim["witness"]["actions"]) == claim["until"]
    last = [each for name, each in claims.items() if name.startswith("line:dusk")][-1]
    arguments = last["witnessFile"], "--until", last["until"]
    assert last["text"] in content.run("replay", *arguments).stdout
    assert last["text"][:30] in content.run("play", "--resume", *arguments).stdout


def test_prove_refutes_what_cannot_be_shown_and_assumes_nothing_unsupported(story):
    story.write(
        SCENE,
        "id: scene\nscript:\n"
        "  - {text: Heads., conditions: [{kind: Unsupported, text: coin(), reason: chance}]}\n"
        "  - effects: [{kind: SetFlag, id: k}]\n"
        "  - {text: Never., conditions: [{kind: FlagNotSet, id: k}]}\n  - Always.\n",
    )
    done = story.run("prove", "--only", "scene", "--format", "json")
    verdicts = {each["text"]: each["verdict"] for each in json.loads(done.stdout)["claims"]}
    assert verdicts == {"": "proved", "Heads.": "unknown", "Never.": "refuted", "Always.": "proved"}
    assert done.returncode == 1
    assert "Coverage: 4 of 6 lines and 2 of 2 choices." in story.run("prove").stdout


def test_lines_are_exported_with_speaker_and_context_and_stay_text(story):
    story.write(SCENE, 'id: scene\nscript: ["=1+1", "Two\\nlines, \\"é\\"\\e[0m"]\n')
    assert story.run("export", "lines", "--out", "build/lines.csv", "--bom").returncode == 0
    rows = list(csv.DictReader(io.StringIO(story.read("build/lines.csv").removeprefix("\ufeff"))))
    assert [row["text"] for row in rows[:2]] == ["'=1+1", 'Two\nlines, "é"\\x1b[0m']
    assert [(row["type"], row["speaker"], row["context"]) for row in rows[2:4]] == [
        ("line", "Gatekeeper", "Opens the dialogue."),
        (
            "choice",
            "",
            'Answers Gatekeeper: "Five coins, or a good reason." Shown when the player has 5 gold.',
        ),
    ]
    assert story.run("export", "lines", "--out", GATE).returncode == 2


def test_stories_listed_in_the_project_file_are_checked_where_they_are(folder):
    folder.write("lorewright.yaml", block("importing-stories.md", "yaml"))
    name = "Assets/Dialogue/town/gate.yarn"
    folder.write(name, "title: Start\n---\nKeeper: Halt.\n<<jump »Strat>>\n===\n")
    folder.write("Assets/Dialogue/Town.yarnproject", "{}").expect_one("dangling-node", "`Start`")
    folder.edit(name, "<<jump", "// lorewright: allow dangling-node -- unwritten\n<<jump")
    assert folder.rules() == []
    assert "Keeper: Halt." in folder.run("play", "Start").stdout


def test_a_kind_that_is_named_and_not_defined_is_said_to_be_unchecked(story):
    (story.root / "content/themes.yaml").unlink()
    assert "defines none: theme ids." in story.run("validate", "--strict").stdout
    assert json.loads(story.run("validate", "--format=json").stdout)["unchecked"] == ["theme"]


def test_no_bot_plays_a_story(story):
    done = story.run("simulate")
    assert (done.returncode, "`lorewright prove` covers it" in done.stderr) == (2, True)


def test_the_manuals_script_and_code_are_real(story, tmp_path):
    assert story.write(GATE, block("dialogue.md", "yaml")).rules() == []
    story.run("build", REPOSITORY, "--out", tmp_path / "build/bundle")
    command = [sys.executable, "-c", block("campaign.md", "python")]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.startswith("Brannoch The Longmother")
    assert printed.splitlines()[-1].startswith("28 ['rigger'")


def test_a_generated_campaign_is_decided_and_its_planted_faults_are_found(folder):
    write_campaign(folder.root, dialogues=80, flags=48)
    assert folder.rules() == []
    planted = plant_faults(folder.root, dialogues=80)
    assert {each.rule: each.record for each in folder.check()} == planted


def test_a_saved_game_outlives_a_mended_typo(story):
    story.run("play", "the-pass", typed="1\n2\n1\nsave a.save.json\n")
    story.edit(GATE, "Five coins", "Six coins").edit(GATE, "to rain", "to pour")
    assert "Camp. 8 gold." in story.run("play", "--resume", "a.save.json").stdout
    story.edit(GATE, "script:\n", "script:\n  - A new line.\n")
    assert "content has changed" in story.run("play", "--resume", "a.save.json").stderr


def test_a_long_id_gets_a_witness_file_and_no_dialogue_gets_a_word(story):
    name = "北の門の番人との会話" * 4
    story.edit(GATE, "the-gate", name)
    assert story.run("prove", "--only", name).returncode == 0
    assert story.write(GATE, "").run("prove").stdout == "There is nothing to prove.\n"


def test_slips_that_yarn_and_twee_would_let_by_are_warned_of(story):
    story.write("content/dialogues/a.yarn", "title: Start\n---\n»<<jmup Start>>\n===\n")
    story.write("content/dialogues/b.twee", ":: Start\n»Hi [[Go->Hall]\n")
    assert [each.severity for each in story.expect(*["story-syntax"] * 2)] == ["warning"] * 2


def test_a_maps_trigger_goes_to_the_yarn_node_of_that_name_alone(story):
    story.write("content/dialogues/a.yarn", "title: Start\n---\nHi.\n===\n")
    story.write("content/dialogues/b.twee", ":: Start\nHo.\n")
    story.write(
        "content/story-map.yaml", "version: 1\ntriggers: {Start: {kind: Talk, id: party}}\n"
    )
    assert story.run("build", "--strict").returncode == 0
    built = json.loads(story.read("build/bundle/kinds/dialogue.json"))
    assert ("trigger" in built["Start"], "trigger" in built["b"]) == (True, False)
