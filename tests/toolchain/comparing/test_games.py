"""`diff`, `prove --base` and `simulate --base` on each pack."""

import json
import re

import pytest

from lorewright.project.installed import all_packs
from repositories import Repository, template

WORLD = "content/worlds/old-lighthouse/world.yaml"
HAZARDS = "content/worlds/old-lighthouse/cards.yaml"
LEVEL = "content/levels/first-steps.yaml"
GATE = "content/dialogues/the-gate.yaml"
STATS = "content/dive/stats.yaml"
CLAIMS = "content/ledger/requirements.yaml"
LEDGER = "content/ledger/settings.yaml"
BALANCE = "balance:\n  winRate: {min: 0.4, max: 1}\n  lines:\n    equip: {clear: [Rusted Locker]}\n"


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    return {}, tmp_path_factory.mktemp("packs")


@pytest.fixture
def game(committed):
    """A pack's template, as it was committed."""
    made, folder = committed

    def of(pack):
        if pack not in made:
            made[pack] = Repository.made(folder / pack, template(pack))
        return made[pack].write_all(template(pack))

    return of


def listed(repository, command, *options):
    done = repository.invoke(command, "--base=main", "--jobs=1", "--format=json", *options)
    report = json.loads(done.stdout)
    return list(dict.fromkeys(each["id"] for each in report.get("claims", report.get("results"))))


@pytest.mark.parametrize("pack", all_packs(), ids=lambda pack: pack.name)
def test_comments_and_line_endings_change_nothing(game, pack):
    repository = game(pack.name)
    for name, text in template(pack.name).items():
        text = text.decode() if isinstance(text, bytes) else text
        repository.write(name, ("# a\n\n" * name.endswith(".yaml") + text).replace("\n", "\r\n"))
    assert repository.diff() == {}
    kinds = {kind.name for kind in pack.kinds}
    assert {*pack.ordered, *(lever.kind for lever in pack.levers)} <= kinds


@pytest.mark.parametrize(
    ("pack", "file", "old", "new", "phrase"),
    [
        ("cards", WORLD, "min: 0.4", "min: 0.3", "falls from 0.4 to 0.3, so the balance band"),
        ("cards", WORLD, "balance:\n", "balance:\n  margin: 0.5\n", "rises from 0.1 to 0.5"),
        ("cards", WORLD, "covers: [Soaked]", "covers: []", "no longer has `Soaked`"),
        ("cards", WORLD, "count: 0", "count: {max: 1}", "the rule `early-gull`"),
        ("cards", WORLD, "min: 0.4", "min: 0.5", None),
        ("dungeon", LEVEL, "difficulty: 1", "unsolvable: true", "need no longer be solvable"),
        ("dungeon", LEVEL, "- dist(A, Z) = 3", "- No hero may sneeze", "can no longer be played"),
        ("dialogue", GATE, "script:", "setByGame: [open]\nscript:", "now also has `open`"),
        ("dive", STATS, "maxHealth}", "maxHealth, readByHost: true}", "taken on trust"),
        ("dive", "content/dive/tuning.yaml", "value: true", "value: false", "no longer checked"),
        ("cards", WORLD, "[Rusted Locker]}", "[Wet Stairs]}", "tested in another way"),
        ("cards", WORLD, "[Rusted Locker]}", "[Rusted Locker], description: Loot.}", None),
        ("cards", WORLD, BALANCE, "", "`balance` is removed, so the balance band is wider, one"),
        ("ledger", LEDGER, "Days: 90", "Days: 900", "probes stay fresh for longer"),
        ("ledger", CLAIMS, "status: Simulated", "status: Planned", "needs less evidence"),
        ("ledger", CLAIMS, "status: Unknown", "status: Planned", None),
        ("ledger", "lorewright.yaml", "[ledger]", "[]", "the pack `ledger` is no longer used"),
    ],
)
def test_what_weakens_a_packs_checks(game, pack, file, old, new, phrase):
    checks = game(pack).edit(file, old, new).diff("--no-play").get("checks", [])
    assert [phrase in each["message"] for each in checks] == [True] * bool(phrase)


def test_a_proof_that_no_longer_holds_fails_and_only_its_level_is_proved(game):
    repository = game("dungeon").edit(LEVEL, "Warrior(3)", "Warrior(30)")
    before = repository.snapshot()
    proof = repository.diff()["proofs"][0]
    assert [proof[each] for each in ("id", "claim", "before", "after")] == [
        *("first-steps", "solvable", "proved", "refuted")
    ]
    assert repository.invoke("diff", "--base=main", "--jobs=1").exit_code == 1
    assert repository.snapshot() == before
    assert listed(repository, "prove") == ["first-steps"]


def test_a_changed_witness_is_proved_again(game):
    repository = game("dungeon")
    assert listed(repository, "prove") == []
    repository.write(name := "witnesses/level.fire-or-blade.solvable.json", "{}")
    assert listed(repository, "prove") == ["fire-or-blade"]
    (repository.root / name).unlink()


def test_a_line_that_is_cut_off_is_a_lost_proof_and_a_script_is_shown_as_written(game):
    repository = game("dialogue").edit(GATE, "GoldAtLeast, amount: 5", "FlagSet, id: never")
    report = repository.diff()
    assert report["changed"][0]["fields"][0]["path"][:2] == ["script", 0]
    assert ("Pay.", "proved", "refuted") in [
        (each["text"], each["before"], each["after"]) for each in report["proofs"]
    ]


def test_a_misshapen_record_shows_only_the_field_that_changed(game):
    report = game("cards").edit(HAZARDS, "cost: 1", "cost: one").diff()
    assert [each["path"] for each in report["changed"][0]["fields"]] == [["cost"]]
    assert "errors that stop play" in report["notes"][0]


def test_a_win_rate_is_marked_only_when_its_shift_is_beyond_chance(game):
    quick = "--games=40", "--budget=50"
    (rate,) = game("dive").edit(STATS, "base: 50", "base: 5").diff(*quick)["winRates"]
    assert rate["beyondChance"] and rate["after"] < rate["before"]
    repository = game("dive")
    done = repository.invoke("simulate", "--games=40", "--jobs=1", "--format=json")
    assert json.loads(done.stdout)["winRate"] == rate["before"]
    (rate,) = repository.edit(STATS, "base: 50", "base: 49").diff(*quick)["winRates"]
    assert not rate["beyondChance"]


def test_only_the_worlds_that_use_a_card_are_played(tmp_path):
    repository = Repository.made(tmp_path / "game").copy_content(["cards"]).commit()
    mall = "content/worlds/overgrown-mall/cards.yaml"
    assert "nothing to simulate" in repository.invoke("simulate", "--base=main", "--check").stdout
    repository.edit(mall, "tag: Creature, amount: 3", "tag: Creature, amount: 4")
    assert listed(repository, "simulate", "--games=1") == ["overgrown-mall"]
    deck = repository.read("content/decks/starter.yaml")
    repository.write("content/decks/starter.yaml", re.sub("count: \\d", "count: 7", deck, count=1))
    assert listed(repository, "simulate", "--games=1") == ["overgrown-mall", "questions"]


def test_moved_lines_of_a_story_in_another_format_are_no_change(tmp_path):
    story = "title: Start\n---\nAda: Hello.\n<<shake 2>>\nAda: {1 + $n}\n===\n"
    files = {"lorewright.yaml": "version: 1\npacks: [dialogue]", "dialogues/a.yarn": story}
    repository = Repository.made(tmp_path / "game", files)
    assert "changed" not in repository.write("dialogues/a.yarn", "\n\n" + story).diff("--no-play")
    assert repository.edit("dialogues/a.yarn", "Hello", "Bye").diff("--no-play")["changed"]


def test_no_save_holds_an_id_of_the_ledger(game):
    report = game("ledger").edit("content/ledger/findings.yaml", "CF-002", "CF-003").diff()
    assert "removed" in report and "removedIds" not in report
