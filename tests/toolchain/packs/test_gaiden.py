import json

import pytest

from lorewright.api import ProjectError, RefusalError
from lorewright.packs.dialogue import PACK
from lorewright.packs.dialogue.importing.gaiden import convert, writing
from lorewright.project.starting import project_file
from lorewright.reading import yaml_format
from lorewright_engine.dialogue.story import USUAL_ROLES
from support import Folder

PAY = {
    "Label": "Pay.",
    "Next": "aboard",
    "Conditions": [{"Type": "GoldAtLeast", "Amount": 15}],
    "Effects": [{"Type": "GrantGold", "Amount": -15}],
}
FERRY = {
    "Id": "ferry",
    "Title": "The ferry",
    "Trigger": {"Kind": "ThemeStart", "Id": "marsh"},
    "Speakers": [
        {"Id": "odda", "Name": "Odda", "Portrait": "ferrier"},
        {"Id": "me", "Class": "$lead"},
    ],
    "Nodes": [
        {"Id": "toll", "Speaker": "odda", "Text": "Fifteen.", "Choices": [PAY, {"Label": "No"}]},
        {
            "Id": "aboard",
            "Speaker": "me",
            "Text": "Lunch: eel, again.",
            "Effects": [{"Type": "GrantItem", "Id": "pie"}],
        },
    ],
}
CAMPAIGN = {
    "Version": 3,
    "Themes": [
        {
            "Id": "marsh",
            "Name": "The Marsh",
            "Crawl": "Mud.\n\nMore mud.",
            "Stages": [
                {"Id": "ford", "Waves": [{"Guests": ["MONK"]}, {"Guests": ["monk"], "Foes": 2}]},
                "weir",
            ],
            "Music": {"stages": [{"id": "intro"}]},
        }
    ],
}
CLASSES = [
    {"Id": "monk", "Name": "Monk", "Role": "healer", "IsHero": True, "Hp": 9},
    {"Id": "slime", "Role": "Fodder"},
]
GAME = {
    "dialogues.json": [FERRY],
    "campaign.json": CAMPAIGN,
    "classes.json": CLASSES,
    "items.json": [{"Id": "pie"}],
}


def scene(*nodes, **fields):
    nodes = [{"Id": "a", "Text": "Hello."} | node for node in nodes or [{}]]
    return {"Id": "scene", "Trigger": {"Id": "marsh"}, "Nodes": nodes} | fields


def doing(*effects):
    return scene({"Effects": list(effects)})


class Game(Folder):
    """The game's data, and the project that is made of it."""

    def holding(self, files):
        for name, data in files.items():
            self.write(name, data if isinstance(data, str) else json.dumps(data, indent=1))
        return self

    def imported(self, *dialogues, portraits=None):
        if dialogues:
            self.holding({"dialogues.json": list(dialogues)})
        lists = []
        if portraits:
            lists = [self.root.parent / "portraits.txt"]
            lists[0].write_text("\n".join(portraits))
        result = convert(self.root, [str(path) for path in lists])
        self.notes = " ".join(result.notes)
        self.texts = result.files
        self.files = {name: yaml_format.parse(text)[0][0] for name, text in result.files.items()}
        return self.files.get("dialogues/dialogues.yaml")

    def faults(self):
        project = Folder(self.root.parent / "made")
        project.write("lorewright.yaml", project_file(PACK))
        for name, text in self.texts.items():
            project.write(f"content/{name}", text.encode())
        return project.check()

    def errors(self):
        return [each.rule for each in self.faults() if each.severity == "error"]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game").mkdir()
    return Game(tmp_path / "game")


def test_the_command_makes_a_project_that_passes(game):
    game.holding({f"Assets/Data/{name}": data for name, data in GAME.items()})
    game.write_all({"art/ferrier.png": "", "art/heroes/monk.PNG": "", "art/monk.png.meta": ""})
    done = game.run("import", "gaiden", "Assets", "--into", "out", "--portraits", "art")
    assert done.returncode == 0, done.stderr
    assert "portraits: [ferrier, monk]" in game.read("out/content/campaign.yaml")
    checked = game.run("validate", "out", "--strict")
    assert checked.returncode == 0, checked.stdout


def test_a_dialogue_keeps_its_shape(game):
    pay = {
        "label": "Pay.",
        "conditions": [{"kind": "GoldAtLeast", "amount": 15}],
        "effects": [{"kind": "GrantGold", "amount": -15}],
        "next": "aboard",
    }
    (ferry,) = game.imported(FERRY)
    assert ferry["trigger"] == {"kind": "ThemeStart", "id": "marsh"}
    assert ferry["speakers"][1] == {"id": "me", "class": "$lead"}
    assert ferry["nodes"][0] == {
        "id": "toll",
        "speaker": "odda",
        "text": "Fifteen.",
        "choices": [pay, {"label": "No"}],
    }
    assert game.files["campaign.yaml"] == {"id": "gaiden", "brewing": "game"}
    assert tuple(role["id"] for role in game.files["roles.yaml"]) == USUAL_ROLES
    assert "No themes, stages, classes or items are defined" in game.notes


def test_defaults_that_are_written_out_mean_absent(game):
    bare = doing({"Type": "GrantItem", "Id": "pie"}, {"Type": "GrantGold", "Amount": 2})
    effects = [
        {"type": "grantitem", "ID": "pie", "Amount": 0, "Role": None},
        {"Type": "GRANTGOLD", "Id": None, "Amount": 2.0, "Role": ""},
    ]
    full = scene(
        {"Effects": effects, "Next": "", "Choices": [], "Speaker": None},
        Trigger={"Kind": None, "Id": "marsh", "Percent": 0},
        **dict.fromkeys(["Title", "Backdrop", "Start", "Conditions", "Speakers"]),
        Once=False,
    )
    assert game.imported(full) == game.imported(bare)


def test_ids_follow_their_definitions_and_flags_do_not(game):
    effects = [
        {"Type": "JoinHero", "Id": "Monk", "Role": "TANK"},
        {"Type": "GrantItem", "Id": "PIE"},
        {"Type": "JoinNpc", "Id": "Merchant"},
        {"Type": "SetFlag", "Id": "Pie"},
    ]
    talk = scene(
        {"Id": "Hi", "Speaker": "ME", "Next": "bye", "Effects": effects},
        {"Id": "Bye"},
        Trigger={"Kind": "talk", "Id": "NPC:Merchant"},
        Conditions=[{"Type": "FlagSet", "Id": "npc:Merchant"}],
        Speakers=[{"Id": "Me", "Class": "$Recruit"}],
        Start="HI",
        Backdrop="Marsh",
    )
    others = [
        scene(Trigger={"Kind": "Talk", "Id": "Party"}),
        scene(Trigger={"Kind": "StageCleared", "Id": "Weir"}),
        scene(Trigger={"Id": "Nowhere"}),
    ]
    found, *rest = game.holding(GAME).imported(talk, *others)
    node = found["nodes"][0]
    assert (found["start"], found["backdrop"]) == ("Hi", "marsh")
    assert (node["speaker"], node["next"]) == ("Me", "Bye")
    assert [each["id"] for each in node["effects"]] == ["monk", "pie", "merchant", "Pie"]
    assert (node["effects"][0]["role"], found["speakers"][0]["class"]) == ("Tank", "$recruit")
    assert found["trigger"]["id"] == found["conditions"][0]["id"] == "npc:merchant"
    assert [each["trigger"]["id"] for each in rest] == ["party", "weir", "Nowhere"]
    assert "`HI` to `Hi`" in game.notes


def test_what_is_not_understood_goes_in_extra(game):
    effect = {"Type": "SetFlag", "Id": "k", "Amount": 3, "Why": "plot"}
    (found,) = game.imported(
        scene({"Nxet": "b", "Effects": [effect]}, Trigger={"Id": "marsh", "Percent": 5})
    )
    assert found["extra"] == {"Trigger.Percent": 5}
    assert found["nodes"][0]["extra"] == {
        "Nxet": "b",
        "Effects[0].Amount": 3,
        "Effects[0].Why": "plot",
    }
    assert "Did you mean `Next`?" in game.notes
    assert "`SetFlag.Amount`" in game.notes
    assert game.errors() == []


def test_no_trigger_and_no_text_are_noted(game):
    (found,) = game.imported({"Id": "bare", "Nodes": [{"Id": "a"}]})
    assert found == {"id": "bare", "once": True, "nodes": [{"id": "a"}]}
    assert "With no `Trigger`" in game.notes
    assert "no `Text`" in game.notes


@pytest.mark.parametrize(
    ("dialogue", "rule"),
    [
        (scene({"Next": "gaet"}, {"Id": "gate"}), "dangling-node"),
        (scene({}, {"Id": "b"}), "unreachable-node"),
        (scene({}, {"Id": "A"}), "duplicate-id"),
        (scene({"Speaker": "nobody"}), "unknown-speaker"),
        (scene({"Text": ""}), "schema"),
        (scene({"Next": "a", "Choices": [{"Label": "Go."}]}), "schema"),
        (scene({"Choices": [None]}), "schema"),
        (scene(Nodes=[]), "schema"),
        (scene(Trigger={"Kind": "GearWorn", "Percent": 0}), "schema"),
        (scene(Speakers=[{"Id": "odda", "Name": "Odda"}]), "schema"),
        (scene(Speakers=[{"Id": "o", "Name": "O", "Portrait": "ferier"}]), "missing-portrait"),
        (doing({"Type": "Explode", "Id": "bridge"}), "schema"),
        (doing({"Type": "GrantGold", "Amount": 0}), "schema"),
        (doing({"Type": "GrantItem", "Id": "pie", "Amount": -1}), "schema"),
        (doing({"Type": "RecruitHero", "Id": "slime"}), "not-a-hero"),
        (doing({"Type": "GrantItem", "Id": "pei"}), "unknown-reference"),
    ],
)
def test_a_fault_in_the_content_is_left_for_validate(game, dialogue, rule):
    game.holding(GAME).imported(dialogue, portraits=["ferrier", "monk"])
    assert game.errors() == [rule]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"Id": "x",\n "Nodes": »{}}]', "`Nodes` must be a list"),
        ('[{"Nodes": [{"Effects": [{"amount": »"5"}]}]}]', "whole number: found the text `5`"),
        ('[{"Nodes": [{"Effects": [{"Amount": »true}]}]}]', "must be a whole number"),
        ('[{"Trigger": {"Kind": »2}}]', "`Kind` must be text"),
        ('[{"Nodes": [»"a"]}]', "a node must be a map"),
        ('[{"Id": "x", »"id": "y"}]', "repeats `Id`"),
        ('»{"Themes": []}', "the dialogues must be a list"),
        ("»", "this file is empty"),
    ],
)
def test_a_wrong_type_stops_the_import_at_its_place(game, text, said):
    done = game.write("story.json", text).run("import", "gaiden", "story.json", "--into", "out")
    ((name, line, column),) = game.marks
    output = done.stdout + done.stderr
    assert done.returncode == 1
    assert f"{name}:{line}:{column}" in output
    assert said in output
    assert "schema" in output
    assert not (game.root / "out").exists()


def test_themes_keep_their_crawls_stages_and_guests(game):
    game.holding(GAME).imported()
    (theme,) = game.files["themes.yaml"]
    assert theme["crawl"] == "Mud.\n\nMore mud."
    assert [stage["id"] for stage in theme["stages"]] == ["ford", "weir"]
    assert theme["stages"][0]["guests"] == ["monk"]
    assert theme["stages"][0]["extra"]["Waves"][1]["Foes"] == 2
    assert theme["extra"] == {"Music": {"Stages": [{"id": "intro"}]}}
    assert game.files["campaign.yaml"]["extra"] == {"Version": 3}


@pytest.mark.parametrize(
    "classes", [CLASSES, {"Classes": CLASSES}, {each["Id"]: each for each in CLASSES}]
)
def test_classes_in_a_list_a_wrapper_or_a_map(game, classes):
    game.holding(GAME | {"classes.json": classes}).imported()
    assert game.files["classes.yaml"] == [
        {"id": "monk", "name": "Monk", "role": "Healer", "hero": True, "extra": {"Hp": 9}},
        {"id": "slime", "hero": False, "extra": {"Role": "Fodder"}},
    ]


@pytest.mark.parametrize(
    ("named", "more", "said"),
    [
        (["sword"], {"gear.json": {"Weapons": [{"Id": "sword"}]}}, "gear.json also defines"),
        (["sword", "shield", "helmet"], {}, "it lacks `sword`"),
        (["sword"], {"items.json": {"A": [{"Id": "pie"}], "B": [{"Id": "x"}]}}, "not one list"),
    ],
)
def test_a_file_with_only_some_of_the_items_is_left_out(game, named, more, said):
    game.holding(GAME | more).imported(doing(*({"Type": "GrantItem", "Id": n} for n in named)))
    assert "items.yaml" not in game.files
    assert said in game.notes
    assert game.errors() == []


def test_unknown_heroes_cause_no_missing_portraits(game):
    game.holding(GAME | {"classes.json": [{"Id": "monk"}, {"Id": "slime"}]})
    game.imported(portraits=["ferrier", "monk"])
    assert "need a portrait of `slime`" in game.notes
    assert game.errors() == []
    game.imported(portraits=["ferrier", "monk", "slime"])
    assert "classes.yaml" in game.files


def test_a_known_hero_needs_a_portrait(game):
    game.holding(GAME).imported(portraits=["ferrier"])
    assert game.errors() == ["missing-portrait"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "# Ours\r\nmonk\r\n\r\nart\\mr. odd.png\r\n"), ("a.json", '["monk", "mr. odd"]')],
)
def test_portraits_from_a_list(game, name, text):
    game.holding({"dialogues.json": [FERRY], name: text})
    files = convert(game.root / "dialogues.json", [str(game.root / name)]).files
    assert "portraits: [monk, mr. odd]" in files["campaign.yaml"]


def test_one_file_is_read_alone(game):
    result = convert(game.holding(GAME).root / "dialogues.json", [])
    assert "themes.yaml" not in result.files
    assert "To read campaign.json, classes.json and items.json too" in result.notes[0]


def test_a_folder_may_hold_copies_and_other_files(game):
    tree = [{"Id": "skills", "Nodes": [{"Id": "jump", "Cost": 1}]}]
    files = {"act1.json": [FERRY], "z/act1.json": [FERRY], "act2.json": {"Dialogues": [scene()]}}
    found = game.holding(files | {"skills.json": tree, "editor.json": "{// no"}).imported()
    assert [each["id"] for each in found] == ["ferry", "scene"]
    assert "other data: `skills.json` and `z/act1.json`" in game.notes
    assert "not readable as JSON: `editor.json`" in game.notes


def test_broken_dialogues_are_never_skipped(game):
    game.holding({"act1.json": [FERRY], "act2.json": json.dumps([FERRY])[:-1]})
    with pytest.raises(ProjectError, match="ends too early"):
        game.imported()


def test_refusals(game):
    with pytest.raises(RefusalError, match=r"no dialogues\.json"):
        game.imported()
    game.holding({"a/dialogues.json": [FERRY], "b/dialogues.json": [scene()]})
    with pytest.raises(RefusalError, match="differ"):
        game.imported()
    with pytest.raises(RefusalError, match="no file or folder"):
        convert(game.root / "a", [str(game.root / "art")])


def test_a_large_game_is_split_in_order(game, monkeypatch):
    monkeypatch.setattr(writing, "_LARGEST_FILE", 250)
    names = [f"scene{n}" for n in range(30, 0, -1)]
    game.imported(*(scene(Id=name) for name in names))
    files = sorted(name for name in game.files if name.startswith("dialogues/"))
    assert len(files) > 10
    assert [each["id"] for name in files for each in game.files[name]] == names
