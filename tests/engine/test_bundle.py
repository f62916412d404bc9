import ast
import json
import sys

import pytest

from lorewright.pipeline.emit import emit
from lorewright.pipeline.run import run_project
from lorewright_engine import BundleError, load_bundle
from support import REPOSITORY


@pytest.fixture
def built(tmp_path):
    emit(run_project(REPOSITORY), tmp_path / "bundle")
    return tmp_path / "bundle"


def test_defaults_are_filled_in_so_that_a_loader_needs_no_schema(built):
    bundle = load_bundle(built)
    assert bundle.packs == dict.fromkeys(["cards", "dialogue", "dungeon", "dive", "ledger"], 1)
    assert list(bundle.records("card"))[:2] == ["Explore", "Sprint"]
    assert bundle.record("card", "Med Kit") == {
        "name": "Med Kit",
        "kind": "player",
        "insetKey": "inset-med-kit",
        "effect": {"kind": "Heal", "amount": 2},
        "energyCost": 0,
        "exhaust": False,
        "canDestroy": True,
        "rarity": "common",
        "keywords": [],
    }
    assert bundle.record("card", "Spore")["worldId"] == "overgrown-mall"
    assert bundle.record("card", "Panic")["effect"]["steps"][1]["player"] == 0
    talk = bundle.record("dialogue", "the-drop-line")
    assert (talk["start"], talk["nodes"][-1]["next"]) == ("brief", None)


def test_every_picture_that_a_record_names_is_there(built):
    bundle = load_bundle(built)
    for card in bundle.records("card").values():
        assert bundle.asset("art", card["insetKey"]).read_bytes().startswith(b"<svg")
    assert bundle.asset("portrait", "scout").name == "scout.svg"
    with pytest.raises(BundleError, match="no card 'Nothing'"):
        bundle.record("card", "Nothing")


@pytest.mark.parametrize("name", ["kinds/card.json", "assets/content/portraits/scout.svg"])
def test_a_changed_or_missing_file_is_refused(built, name):
    (built / name).write_bytes((built / name).read_bytes() + b" ")
    with pytest.raises(BundleError, match="fails its hash"):
        load_bundle(built)
    (built / name).unlink()
    with pytest.raises(BundleError, match="cannot read"):
        load_bundle(built)


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        ({"format": 2}, "newer"),
        ({"format": "1"}, "damaged"),
        ({"files": []}, "damaged"),
        ({"files": {}}, "no hash"),
        ({"files": {"../x": ""}}, "outside"),
    ],
)
def test_a_wrong_manifest_is_refused(built, change, phrase):
    path = built / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(BundleError, match=phrase):
        load_bundle(built)


def test_the_engine_imports_only_the_standard_library():
    imported = set()
    for path in (REPOSITORY / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"lorewright_engine"}
