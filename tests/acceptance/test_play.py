import json
import webbrowser

import pytest
from click.testing import CliRunner

from lorewright.cli import main
from lorewright.packs.cards.playing.view import CardView
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue
from lorewright_engine.cards.model import Card
from support import REPOSITORY

PACKS = ["cards"]
NOTICE = "Before you begin"


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue(compiled(run_project(REPOSITORY)))


def play(content, world, typed):
    done = content.run("play", world, "--seed=1", typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def typed_form(action, state):
    """An action as a player would type it, from the labels on the board."""
    hazards = state.hazards()
    mine = [card for card in state.hand if card not in hazards]
    label = {card.id: chr(ord("a") + n) for n, card in enumerate(hazards)}
    label |= {card.id: str(n) for n, card in enumerate(mine, 1)}
    if action.kind != "PlayCard":
        return "end" if action.kind == "EndTurn" else f"discard {label[action.card_id]}"
    words = ["play", label[action.card_id]]
    words += [str(action.choice + 1)] if action.choice is not None else []
    words += [label[each] for each in (action.target_id, action.discard_id) if each]
    (way,) = (w for w in state.held(action.card_id).template.ways if w.choice == action.choice)
    words += [",".join(label[each] for each in getattr(action, name)) or "-" for name in way.picks]
    return " ".join(words)


@pytest.mark.parametrize("world", ["overgrown-mall", "questions"])
def test_a_whole_game_can_be_won_from_a_pipe(content, catalogue, world):
    table = catalogue.table(catalogue.subjects(world)[0])
    state, _ = table.engine.start(1)
    bot, typed = table.bot("lookahead", None, 1), ["continue"]
    while state.status == "playing":
        action = bot(state)
        typed.append(typed_form(action, state))
        table.engine.step(state, action)
    output = play(content, world, "\r\n".join([*typed, "end", ""]))
    assert f"You won on turn {state.turn}, with {state.hp} hp." in output
    assert "The game is over" in output


def test_mistakes_undo_save_and_resume(content):
    mistakes = "dance\nplay 9\nplay A\ndiscard 1\nend now\n\x1b[2J\n"
    output = play(
        content, "overgrown-mall", f"help\nhint\n{mistakes}end\nend\nundo\nsave my.json\nquit\n"
    )
    for phrase in ("Spores:", "A bot would", "There is no command", "it is a hazard", "Undone"):
        assert phrase in output
    assert "\x1b" not in output
    assert json.loads(content.read("my.json"))["actions"] == [{"kind": "EndTurn"}]
    assert "Turn 2" in content.run("play", "--resume=my.json").stdout
    assert "nothing to undo" in content.run("play", "--resume=my.json", typed="undo\nundo\n").stdout
    content.edit("content/decks/starter.yaml", "count: 4", "count: 5")
    done = content.run("play", "--resume=my.json")
    assert (done.returncode, "content has changed" in done.stderr) == (2, True)


def test_a_save_never_replaces_another_file(content):
    before = content.snapshot()
    assert "not a save" in play(content, "overgrown-mall", "save lorewright.yaml\n")
    assert content.snapshot() == before


def board(catalogue, world, *cards):
    engine = catalogue.table(catalogue.subjects(world)[0]).engine
    state, _ = engine.start(1)
    templates = engine.world.templates
    state.hand = [
        Card(100 + n, templates[name], applied) for n, (name, applied) in enumerate(cards)
    ]
    state.progress = {100: 1}
    return "\n".join(text for text, _ in CardView(engine.world).board(state)), templates


def test_the_board_gives_each_cost_its_reason_and_bloom_its_present_value(catalogue):
    shown, templates = board(
        catalogue, "questions", ("Destiny", {}), ("They Mean Well", {"Anger": 2})
    )
    cost = templates["Destiny"].cost
    assert f"progress 1 of {cost + 3} ({cost} + 1 Anger + 2 Denial)   [Denial 2]" in shown
    shown, _ = board(catalogue, "overgrown-mall", ("Pollen Haze", {}), ("Spore", {}), ("Bloom", {}))
    assert "deal 1 progress, +1 per Spore in hand (now 3 progress)" in shown
    assert "play to prune (leaves the run)" in shown


@pytest.mark.requirement("REQ-W13-30", "REQ-W13-31")
def test_the_notice_comes_once_waits_and_can_be_seen_again(content, profile):
    assert NOTICE not in play(content, "overgrown-mall", "")
    for typed in ("", "\nend\n", "quit\n"):
        output = play(content, "questions", typed)
        assert (NOTICE in output, "Turn 1" in output, profile.exists()) == (True, False, False)
    output = play(content, "questions", "Continue\n")
    assert output.index(NOTICE) < output.index("Turn 1")
    assert json.loads(profile.read_text()) == {"version": 1, "seenNotices": ["support"]}
    assert NOTICE not in play(content, "questions", "")
    assert NOTICE in play(content, "questions", "notice\ncontinue\n")


@pytest.mark.requirement("REQ-W13-31")
def test_one_notice_serves_all_of_its_worlds(content):
    content.edit("content/notices/support.yaml", "[questions]", "[questions, overgrown-mall]")
    assert NOTICE in play(content, "overgrown-mall", "continue\n")
    assert NOTICE not in play(content, "questions", "")


def test_a_link_opens_in_the_browser_only_when_asked(content, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: not opened.append(url))
    arguments = ["play", "questions", f"--project={content.root}"]
    assert CliRunner().invoke(main, arguments, input="continue\n").exit_code == 0
    assert opened == []
    CliRunner().invoke(main, arguments, input="notice\n3\nopen 1\n2\n4\n")
    assert opened == ["https://988.ca", "https://findahelpline.com", "https://988lifeline.org"]


def test_a_notice_cannot_link_to_anything_but_a_web_page(content):
    content.edit("content/notices/support.yaml", '"https://988.ca"', '»"file:///run.exe"')
    content.expect_one("schema", "https://")


@pytest.mark.parametrize(
    "damaged", [b"{", b"", b"\xff\x00", b"[]", b'{"version": 1, "seenNotices": 3}']
)
def test_a_corrupt_profile_is_set_aside_and_never_lost(content, profile, damaged):
    earlier = profile.with_name("profile.json.corrupt-1")
    earlier.write_bytes(b"earlier")
    profile.write_bytes(damaged)
    assert "corrupt-2" in play(content, "questions", "continue\n")
    assert (earlier.read_bytes(), earlier.with_suffix(".corrupt-2").read_bytes()) == (
        b"earlier",
        damaged,
    )
    assert json.loads(profile.read_text())["seenNotices"] == ["support"]


def test_a_newer_profile_is_left_alone(content, profile):
    profile.write_text('{"version": 2}')
    assert "Turn 1" in play(content, "questions", "continue\n")
    assert profile.read_text() == '{"version": 2}'
