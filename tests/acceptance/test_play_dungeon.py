import json

import pytest

from support import REPOSITORY

LINE = ["place a 0 0", "place d 1 0", "place e 2 0", "place z 3 0"]
LEVEL = {"id": "x", "rooms": "A, Z, D(3), E(fire)", "heroes": "Warrior(7), Elf(5, {})"}


@pytest.fixture
def play(folder):
    """Gives what was shown at first, and then after each command."""

    def run(*commands, **fields):
        folder.write("lorewright.yaml", "version: 1\npacks: [dungeon]\n")
        folder.write("levels/x.json", json.dumps({**LEVEL, **fields}))
        done = folder.run(
            "play", "x", typed="".join(f"{each}\n" for each in commands), COLUMNS="80"
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split("\n> ")[:-1]

    return run


def flat(text):
    return " ".join(text.split())


def test_the_introduction_has_all_that_the_level_gives_and_asks(play):
    (shown,) = play(
        title="Trial",
        spells="Attack(1)",
        constraints=["dist(A, Z) = 3"],
        bonuses=["No hero goes below 0 HP"],
        mirrors=[{"rooms": "Z, A, D(1), O(2)", "heroes": "Gunner(1, inf)"}],
    )
    assert shown.strip().split("\n")[:10] == [
        "Trial",
        "Rooms: A:0, Z:0, D:0 D(3), E:0 E(fire)",
        "Heroes: [0] Warrior(7), [1] Elf(5, {})",
        "Spells: [0] Attack(1)",
        "Mirror M', on the same layout, room for room:",
        "  Rooms: Z:0, A:0, D:0 D(1), O:0 O(2)",
        "  Heroes: [0] Gunner(1, inf)",
        "  Spells: none",
        "Constraint: dist(A, Z) = 3",
        "Bonus: No hero goes below 0 HP",
    ]


def test_the_board_in_the_manual_is_the_one_that_is_drawn(play):
    manual = (REPOSITORY / "docs/dungeon-playing.md").read_text(encoding="utf-8")
    board = manual.split("## The board")[1].split("```")[1]
    assert "@0" in board
    assert board in play(*LINE, "start", "step 4")[-1]


def test_turning_moves_the_marker_and_the_direction_order(play):
    *_, up, left, down, refused = play(LINE[0], "turn", "turn left", "turn 270", "turn 45")
    assert "Ties go up, left, down, right." in up
    assert "main\n    ####.^####" in up
    assert "y=0 .<. . . ." in left
    assert "####.v####\nKey" in down
    assert "0, 90, 180 or 270" in refused


def test_a_bare_type_is_the_next_room_that_is_not_placed(play):
    typed = "place d 0 0", "place d (1, 0)", "place d 2 0", "remove d0", "place q 0 0"
    _, first, second, unclear, removed, unknown = play(*typed, rooms="A, Z, D(1), D(2)")
    assert "To place: A:0, Z:0, D:1 D(2)" in first
    assert "D:0 -1HP    D:1 -2HP" in second
    assert "Say which room: D:0 or D:1." in unclear
    assert "To place: A:0, Z:0, D:0 D(1)" in removed
    assert "there are A:0, Z:0, D:0 and D:1" in unknown


def test_the_gate_lists_each_fault(play):
    assert play(*LINE[:2], "place e 2 1", "start")[-1].split("\n")[1:] == [
        "The heroes cannot be let in yet:",
        "  - Z:0 is not placed",
        "  - E:0 meets D:0 only at a corner",
    ]


def test_a_long_line_and_a_far_off_room_fit_the_terminal(play):
    line = [f"place d {x} 0" for x in range(1, 14)]
    shown = play(LINE[0], *line, "place z -1000000 1000000", rooms="A, Z, 13*D(1)")[-1]
    rows = [row for row in shown.split("\n") if row.startswith("y=")]
    assert sum(row.count(". . . . .>") for row in rows) == 15
    assert shown.count("Further right:") == 3
    assert shown.isascii()


def test_next_stops_at_each_room_and_undo_takes_back_the_whole_command(play):
    shown = play(*LINE, "start", "next", "next", "step 3", "undo", "undo", "look", "step")[6:]
    counts = [each.split("World M, after ")[1].split()[0] for each in shown]
    assert counts == ["1", "4", "7", "4", "1", "1", "2"]


def test_steps_stop_at_the_end_of_a_world(play):
    mirror = {"rooms": "A, Z, D(1), O(2)", "heroes": "Warrior(1)"}
    *_, ended, over = play(*LINE, "start", "step 99", "f", heroes="Warrior(1)", mirrors=[mirror])
    assert "World M ends after 4 actions: every hero is dead." in ended
    assert "World M', after 0 actions" in ended
    assert "O:0 $2" in ended
    assert "You win" in over


def test_the_score_has_each_verdict(play):
    shown = play(
        *LINE,
        "start",
        "step",
        "cast attack",
        "finish",
        spells="Attack(1)",
        constraints=["dist(A, Z) = 2"],
        bonuses=["No hero goes below 0 HP"],
    )
    assert "Constraint failed: dist(A, Z) = 2" in shown[len(LINE)]
    assert shown[-1].split("\n")[-4:] == [
        "World M: every hero is dead",
        "Constraint failed: dist(A, Z) = 2",
        "Bonus held: No hero goes below 0 HP",
        "Unresolved: a hero lives, or a constraint did not hold.",
    ]


def test_every_spell_can_be_cast(play):
    told = {
        "cast selection elf attack(1)": "Hero 1 loses 1 HP to the Attack, and has 4.",
        "cast attack": "Hero 0 loses 2 HP to the Attack, and has 2.",
        "cast banality elf": "Hero 1, Warrior(2)",
        "cast sleep 0": "Hero 0 sleeps, and holds up the rest",
        "step": "It is a sleeper's turn",
        "cast swap e": "D:0 moves to (2, 0). E:0 moves to (1, 0).",
        "cast teleport": "Hero 0 is teleported to A:0.",
        "cast 4 1 1": "A:0 moves to (1, 1).",
        "cast wake 0": "Spells left: none",
    }
    spells = (
        "Attack(1), Attack(2), Selection(false), Teleport(2), Move, Swap, Sleep, Wake, Banality"
    )
    shown = play(*LINE, "start", "step 4", *told, spells=spells)[-len(told) :]
    for phrase, each in zip(told.values(), shown, strict=True):
        assert phrase in flat(each)


def test_a_mistyped_command_says_what_to_type_and_does_nothing(play):
    told = {
        "cast": "The spell is missing",
        "cast fireball": "There is no spell `fireball`: you have [0] Attack(1),",
        "cast attack": "Say which: [0] Attack(1) or [1] Attack(2).",
        "cast 0 1": "`1` is more than it needs: type `cast attack`.",
        "cast move 1": "Y is missing: type `cast move X Y`.",
        "cast move 1 0": "needs an empty position",
        "cast sleep 7": "There is no hero `7`: type 0 (Warrior) or 1 (Elf).",
        "cast selection 0 1": "give its number in brackets",
        "cast selection 0 sleep": "A Selection applies an Attack,",
        "sleep": "type `cast sleep HERO`",
        "step 0": "Step 1 to 200 actions",
        "step 5 6": "`6` is more than it needs",
        "step ²": "N is a whole number",
        "place a 5 5": "already on their way",
    }
    spells = "Attack(1), Attack(2), Move, Sleep, Selection(false)"
    before, *shown, after = play(*LINE, "start", "step", *told, "look", spells=spells)[6:]
    for phrase, each in zip(told.values(), shown, strict=True):
        assert phrase in flat(each)
    assert after.removeprefix("look\n") in before


def test_picks_are_typed_as_they_are_written_or_by_place(play):
    first, early, wrong, _, made = play(
        "place a 0 0",
        "pick traps D(9) #1",
        "pick traps e(fire) #1",
        "pick 4",
        variables={"traps": "choix(2, {D(1), D(2), E(fire)})", "n": "choix(1, N)"},
        rooms="A, Z, traps",
        heroes="Warrior(n)",
    )
    assert "Pick traps: 2 of #1 D(1), #2 D(2), #3 E(fire)" in first
    assert "still to be picked" in early
    assert "`D(9)` will not do" in wrong
    assert "To place: A:0, Z:0, D:0 D(1), E:0 E(fire)" in made


def test_a_replay_draws_each_room_entered_with_the_path_to_it(play, folder):
    mirror = {"rooms": "A, Z, D(1), O(2)", "heroes": "Gunner(1, 1)"}
    typed = *LINE, "start", "step 99", "step 2", "save game.json"
    play(*typed, heroes="Warrior(5)", mirrors=[mirror])
    shown = folder.run("replay", "game.json").stdout
    headings = [line.strip() for line in shown.split("\n") if ", after " in line]
    assert [(each.split()[1], each.split()[3]) for each in headings] == [
        *(("M,", count) for count in ("0", "1", "4", "9", "11")),
        *(("M',", count) for count in ("0", "1", "2")),
    ]
    assert "y=0 . . . .*.>  @0. . . .>" in shown
    assert "Hero 0 fires right, and clears D:0." in shown
    assert "D:0 off" in shown


def test_a_level_of_the_repository_is_won_from_a_pipe(content):
    typed = "place d 0 0", "place a 1 0", "place e 2 0", "place z 3 0", "start", "step 9"
    typed += "cast sleep princess", "cast teleport", "cast wake princess", "finish"
    done = content.run("play", "sleeping-beauty", typed="\n".join(typed) + "\n")
    assert "You win: Zorg is safe." in done.stdout
