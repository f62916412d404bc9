import json

import pytest

from lorewright_engine import load_bundle
from lorewright_engine.cards.model import HOOKS
from support import Folder

IDLE = {"kind": "None"}


def hazard(**fields):
    hooks = {hook: IDLE for hook in HOOKS if hook != "onDraw"}
    return {"kind": "world", "cost": 2, "keywords": [], "discardable": True} | hooks | fields


def player(kind, **fields):
    return {"kind": "player", "effect": {"kind": kind, **fields}}


def gives(name):
    return {"kind": "GainCard", "template": name}


def world(name, first, **fields):
    acts = [{"cards": [{"templateId": card, "count": 1}]} for card in (first, first, "The Walker")]
    return {"worldId": name, "deckComposition": {"acts": acts}, **fields}


SHARED = {
    "Look": player("DealProgress", base=1, bonus={"tag": "Hidden", "amount": 1}),
    "The Walker": hazard(onDiscarded={"kind": "AddWorldCardToTop", "template": "Door"}),
    "Door": hazard(keywords=["Hidden"], onCleared={"kind": "SurviveWorld"}),
}
DECK = {"worldId": "plain", "starterDeck": [{"templateId": "Look", "count": 9}]}


def own_cards(amount):
    return {"Crate": hazard(onCleared=gives("No: #1")), "No: #1": player("Heal", amount=amount)}


BESIDE_EACH_WORLD = {
    "starters/basic.json": {"worldId": "basic", "cardTemplates": SHARED},
    "starters/plain.json": DECK,
    "attic/cards.json": world("attic", "Crate", cardTemplates=own_cards(1)),
    "cellar/cards.json": world("cellar", "Crate", cardTemplates=own_cards(2), startLight=3),
}
BOON = {
    "kind": "OfferBoon",
    "setId": "finds",
    "setName": "Finds",
    "offeredCount": 1,
    "chooseCount": 1,
}
IN_ONE_FILE = {
    "allCards.json": {
        "cardTemplates": SHARED
        | {
            "Fog": hazard(
                keywords=["Concealed:2", "Echo"], onCleared=BOON, onDiscarded=gives("Rope")
            ),
            "Lamp": player("GainLight", amount=2) | {"rarity": "rare", "fx": [{"key": "Hidden"}]},
            "Ice": hazard(onCleared=gives("Rope"), onDraw={"kind": "GainHeat", "amount": 1}),
            "Rope": player("RecallPlayerDiscard", fx="creak"),
        }
    },
    "boonPools.json": {"finds": ["Lamp"]},
    "starterDecks/plain.json": DECK,
    "beach/cards.json": world("beach", "Fog", onEndOfTurnPassive={"kind": "Damage", "amount": 1}),
    "garage/cards.json": world("garage", "Ice"),
    "unlocks.json": [1, 2],
}


def run_import(folder, files, *options):
    folder.write_all({f"source/{name}": json.dumps(data) for name, data in files.items()})
    return folder.run("import", "shattered-worlds", "source", "--into", "game", *options)


def built(folder):
    done = folder.run("build", "game", "--strict")
    assert done.returncode == 0, done.stdout
    return load_bundle(folder.root / "game/build/bundle")


def test_cards_beside_each_world(folder):
    done = run_import(folder, BESIDE_EACH_WORLD, "--threat=attic=Crate", "--threat=cellar=Crate")
    for change in ("`Hidden`", "`AddWorldCardToTop`", "`onDraw", "`Crate (cellar)`"):
        assert change in done.stdout
    bundle = built(folder)
    cards, cellar = bundle.records("card"), bundle.record("world", "cellar")
    assert (cellar["threat"], cellar["startLight"]) == ("Crate (cellar)", 3)
    assert cards["Crate (cellar)"]["name"] == "Crate"
    assert cards[cards["Crate (cellar)"]["onCleared"]["template"]]["effect"]["amount"] == 2
    assert cards[cards["Crate"]["onCleared"]["template"]]["effect"]["amount"] == 1
    assert cards["The Walker"]["onDiscarded"]["bTop"] is True
    assert cards["Look"]["effect"]["bonus"]["tag"] == cards["Door"]["keywords"][0] == "Obstructed"


def test_all_cards_in_one_file(folder):
    done = run_import(folder, IN_ONE_FILE, "--threat=beach=Fog", "--threat=garage=Ice")
    for change in ("`fx`", "`Echo`", "`unlocks.json`", "`Rope`"):
        assert change in done.stdout
    bundle = built(folder)
    owners = {
        name: card["worldId"] for name, card in bundle.records("card").items() if "worldId" in card
    }
    assert owners == {"Fog": "beach", "Lamp": "beach", "Ice": "garage"}
    assert bundle.record("card", "Lamp")["extra"] == {"fx": [{"key": "Hidden"}]}
    assert bundle.record("card", "Rope")["extra"] == {"effect.fx": "creak"}
    assert bundle.records("pool") == {"finds": {"cards": ["Lamp"]}}
    assert bundle.record("world", "beach")["onEndOfTurnPassive"]["kind"] == "Damage"


def test_a_card_that_only_another_world_defines_is_pointed_out(folder):
    roof = world("roof", "Tile", cardTemplates={"Tile": hazard(onCleared=gives("No: #1"))})
    done = run_import(folder, BESIDE_EACH_WORLD | {"roof/cards.json": roof})
    assert "The world `roof` names `No: #1`" in done.stdout


def test_a_world_with_no_threat_is_a_warning(folder):
    assert "`garage`" in run_import(folder, IN_ONE_FILE, "--threat=beach=Fog").stdout
    (found,) = Folder(folder.root / "game").check()
    assert (found.rule, found.severity, found.record) == (
        "threat-declared",
        "warning",
        "world:garage",
    )


@pytest.mark.parametrize(
    ("files", "option", "status", "phrase"),
    [
        (IN_ONE_FILE, "--threat=beech=Fog", 2, "did you mean `beach`"),
        (IN_ONE_FILE, "--threat=beach=Lamp", 2, "no hazard `Lamp`"),
        (IN_ONE_FILE, "--threat=beach", 2, "WORLD=CARD"),
        ({"a.json": {}}, "--into=game", 2, "no JSON file with"),
        ({"a.json": {"cardTemplates": {"A": 1}}}, "--into=game", 1, "a.json:1:25"),
        (IN_ONE_FILE | {"again.json": world("beach", "Ice")}, "--into=game", 1, "twice"),
    ],
)
def test_a_refused_import_writes_nothing(folder, files, option, status, phrase):
    done = run_import(folder, files, option)
    assert (done.returncode, phrase in done.stderr) == (status, True), done.stderr
    assert not (folder.root / "game").exists()


def test_an_edited_file_is_never_overwritten(folder):
    run_import(folder, IN_ONE_FILE)
    before = folder.append("game/content/shared/cards.yaml", "# mine\n").snapshot("game")
    assert run_import(folder, IN_ONE_FILE).returncode == 2
    assert folder.snapshot("game") == before


def test_an_id_cannot_lead_out_of_the_project(folder):
    run_import(folder, IN_ONE_FILE | {"garage/cards.json": world("../../../up", "Ice")})
    assert {name.split("/")[0] for name in folder.snapshot()} == {"source", "game"}
    assert "world-id" in Folder(folder.root / "game").rules()


def is_kept(source, built):
    if isinstance(source, dict):
        return all(is_kept(value, built.get(name)) for name, value in source.items())
    if isinstance(source, list):
        return len(source) == len(built) and all(map(is_kept, source, built))
    return built == ("Obstructed" if source == "Hidden" else source)


def test_the_real_games_data(samples, folder):
    source = samples / "shattered-worlds"
    threats = ["zombie-big-box=Zombie", "bird-building=Gripping Talon"]
    threats += ["overgrown-mall=Something in the Atrium"]
    folder.run(
        "import", "shattered-worlds", source, "--into=game", *(f"--threat={t}" for t in threats)
    )
    game = Folder(folder.root / "game")
    assert [(each.rule, each.message) for each in game.check()] == [
        ("distinct-rewards", "`Find Footing` is a copy of `Listen`, from `zombie-big-box`"),
        ("distinct-rewards", "`Fire Axe` is a copy of `Baseball Bat`, from `zombie-big-box`"),
    ]
    game.append("lorewright.yaml", "waivers:\n")
    for card in ("Fire Axe", "Find Footing"):
        game.append(
            "lorewright.yaml", f"- {{rule: distinct-rewards, record: card:{card}, reason: x}}\n"
        )
    bundle = built(folder)
    for path in source.rglob("*.json"):
        data = json.loads(path.read_bytes())
        assert is_kept(data.pop("cardTemplates", {}), bundle.records("card"))
        if "starterDeck" in data:
            assert data["starterDeck"] == bundle.record("deck", data["worldId"])["cards"]
        elif "deckComposition" in data:
            assert is_kept(data, bundle.record("world", data["worldId"]))
