"""`lorewright lsp`, as an editor meets it. Most tests share one server."""

import random
import shutil

import attrs
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from edited import FILES
from editor import Editor
from lorewright.project.installed import load_pack
from support import MARK, Folder

pytestmark = pytest.mark.xdist_group("lsp")

CATS, BASE, DOGS = "units/cats.yaml", "units/base.yaml", "units/dogs.json"
TOOLS, SHOPS, WALLS = "items/tools.toml", "shops/town.csv", "protos/walls.yaml"
CARDS = """\
worldId: harbour
cards:
  Tide Table:
    kind: player
    energyCost: 1
    flavor: "![x](http://localhost/a.png) ``` <b>"
    effect: {kind: Heal, amount: 2}
  Squall:
    kind: world
    cost: 2
    discardable: true
    onDraw: {kind: None}
    onPartialClear: {kind: None}
    onCleared: {kind: GainCard, template: Tide Table}
    onDiscarded: {kind: None}
    onEndOfTurn: {kind: None}
"""
TALK = """\
id: ferry
speakers: [{id: ann, name: Ann, portrait: null}]
script:
  - ann: Going over?
    choices:
      - {label: Yes., next: aboard}
      - {label: No.}
  - id: aboard
    ann: Mind the step.
"""


@pytest.fixture(scope="module")
def shared_editor():
    editor = Editor("visual-studio-code")
    yield editor
    editor.stop()


@pytest.fixture
def editor(shared_editor, folder):
    shared_editor.root = folder.root
    yield shared_editor
    shared_editor.close_all()


@pytest.fixture
def own(editor, folder):
    folder.write_all(FILES)
    return editor


@pytest.fixture
def packs(editor, folder):
    project = "version: 1\npacks: [cards, dialogue, ledger]\nseverity: {unreachable-card: 'off'}\n"
    folder.write("lorewright.yaml", project).write("dialogues/ferry.yaml", TALK)
    folder.write("worlds/harbour/cards.yaml", CARDS)
    folder.write("knowledge/tides.md", "# Tides\n\n🌊 See [[card:Squall]].\n")
    return editor


def complete(editor, at):
    items = editor.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(*at)).items
    return {item.label: item for item in items}


def hover(editor, at):
    found = editor.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(*at))
    return found and found.contents.value


def definition(editor, at):
    found = editor.ask(types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(*at))
    return editor.places(found or ())


def references(editor, at):
    params = types.ReferenceParams(types.ReferenceContext(include_declaration=False), *at)
    return editor.places(editor.ask(types.TEXT_DOCUMENT_REFERENCES, params) or ())


def rename(editor, at, new):
    editor.apply(editor.ask(types.TEXT_DOCUMENT_RENAME, types.RenameParams(*at, new)))


def fixes(editor, at, only=None):
    context = types.CodeActionContext([], only)
    params = types.CodeActionParams(at[0], types.Range(at[1], at[1]), context)
    return {each.title: each.edit for each in editor.ask(types.TEXT_DOCUMENT_CODE_ACTION, params)}


def test_unsaved_text_breaks_another_file_until_it_is_closed(own):
    own.type(CATS, FILES[CATS])
    own.at("items/parts.yaml", "fur:", "pelt:")
    own.until(lambda: own.diagnostics(settle=False).keys() == {CATS, TOOLS})
    assert own.diagnostics()[TOOLS] == [("unknown-reference", '"fur"')]
    own.close_all()
    assert own.diagnostics() == {}


def test_a_diagnostic_has_its_hint_and_its_other_places(own):
    own.at(CATS, "id: lion", "id: rat")
    own.diagnostics()
    (found,) = own.client.diagnostics[own.id(CATS).uri]
    assert (
        found.message == "the unit `rat` is defined twice\nhint: rename one of them, or remove it"
    )
    assert own.places(each.location for each in found.related_information) == [(BASE, 6, "rat")]


def test_columns_and_edits_are_right_after_an_emoji(own):
    line = '- {id: "🐈\u2028", hp: 1, foe: ra»x}\r\n'
    at = own.id(CATS), own.type(CATS, "\ufeff" + line + FILES[CATS])
    assert own.diagnostics() == {CATS: [("unknown-reference", "rax")]}
    after = types.Position(0, at[1].character + 1)
    own.change(CATS, types.TextDocumentContentChangePartial(types.Range(at[1], after), "t"))
    assert own.diagnostics() == {}
    assert definition(own, at) == [(BASE, 6, "rat")]


def test_changes_on_disk_are_seen_with_no_word_from_the_editor(own, folder):
    own.type(CATS, FILES[CATS])
    assert own.diagnostics() == {}
    (folder.root / "items/parts.yaml").unlink()
    own.until(lambda: CATS in own.diagnostics(settle=False))


def test_a_broken_project_file_is_reported_and_completion_goes_on(own):
    own.type(CATS, FILES[CATS])
    own.diagnostics()
    at = own.at("lorewright.yaml", "    builtin:", "    bui»ltn:")
    assert own.diagnostics() == {"lorewright.yaml": [("project-file", "builtn")]}
    assert "builtin" in complete(own, at)
    assert "dog" in complete(own, own.at(CATS, "foe: »rat"))
    with pytest.raises(JsonRpcException, match="mend the project file first"):
        rename(own, own.at(CATS, "foe: »rat"), "mouse")
    own.apply(fixes(own, at)["Change to `builtin`"])
    assert own.diagnostics() == {}


def test_a_file_in_no_project_gets_nothing_until_there_is_one(editor, folder):
    at = editor.id("units/a.yaml"), editor.type("units/a.yaml", "a: [»")
    assert (editor.diagnostics(), hover(editor, at)) == ({}, None)
    assert hover(editor, (types.TextDocumentIdentifier("untitled:1"), at[1])) is None
    folder.write("lorewright.yaml", "version: 1\nkinds: {unit: {files: units/*}}\n")
    assert [rule for rule, _ in editor.diagnostics()["units/a.yaml"]] == ["yaml-syntax"]
    (folder.root / "lorewright.yaml").unlink()
    assert editor.diagnostics() == {}


UNITS = {"rat", "cat", "lion", "dog", "pup", "nobody"}
EFFECTS = {"Heal", "Give", "Each"}
LEFT = {"name", "hp", "most", "size", "rules", "abstract"}
ITEMS = {"fang", "fur", "knife", "coat"}


@pytest.mark.parametrize(
    ("name", "old", "new", "labels", "label", "result"),
    [
        (CATS, "foe: rat", "foe: »\n  drops: [", UNITS, "dog", "foe: dog\n"),
        (CATS, "[cat, beast]", "[cat, »", UNITS | {"beast"}, "beast", "[cat, beast"),
        (CATS, "kind: Give", "kind: G»ive", EFFECTS, "Each", "{kind: Each, item"),
        (CATS, "item: fur}", "»", {"item"}, "item", "{kind: Give, item: "),
        (CATS, "{kind: Give, item: fur}", "{»}", {"kind"}, "kind", "{kind: }"),
        (CATS, " {kind: Give, item: fur}", "»", EFFECTS, "Heal", "t: {kind: Heal}"),
        (CATS, "foe: rat", "size: »", {"small", "large"}, "small", "size: small"),
        (CATS, "name: Cat", "m»", LEFT, "most", "most: "),
        (DOGS, '"foe": "cat"}', '"foe": "c»', UNITS, "cat", '"foe": "cat",'),
        (DOGS, '"hp": 4', '"onHit": {"kind": "Heal", »}', {"amount"}, "amount", '"amount": }'),
        (TOOLS, 'from = "fur"', "from = »", ITEMS, "fur", 'from = "fur"'),
        (TOOLS, '"Dog"', '"»"', {"Rat", "Cat", "Lion", "Dog", "Pup", "nobody"}, "Cat", '= "Cat"'),
        (TOOLS, 'maker = "Dog"', "i»", {"icon", "maker", "note"}, "icon", "icon = "),
        ("items/parts.yaml", "icon: fang", "icon: »", {"fang"}, "fang", "icon: fang"),
        (SHOPS, "knife|fang", "knife|f»", ITEMS, "fur", "knife|fur\n"),
        (SHOPS, "sells", "sells,»", {"open"}, "open", "sells,open\n"),
        (WALLS, "type: wall", "type: »", {"wall", "decal"}, "decal", "type: decal"),
        (WALLS, "decal: moss", "decal: »", {"moss"}, "moss", "decal: moss"),
    ],
)  # fmt: skip
def test_completion(own, name, old, new, labels, label, result):
    offered = complete(own, own.at(name, old, new))
    assert offered.keys() == labels
    assert result in own.edited(name, [offered[label].text_edit])


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("packs: [»]", "cards", "unit"),
        ("packs:\n  - dia»", "dialogue", "unit"),
        ("severity:\n  unk»", "unknown-reference", "yaml-syntax"),
        ("severity:\n  empty-file: »", "off", "empty-kind"),
        ("waivers:\n  - rule: »", "empty-file", "yaml-syntax"),
        ("waivers: [{rule: schema, record: »", "unit:cat", "cat"),
        ("waivers:\n  - file: »", CATS, "unit"),
        ("rules:\n  few:\n    kind: [»]", "unit", "cat"),
        ("kinds:\n  new:\n    refs:\n      $.a: »", "unit", "cat"),
        ("kinds:\n  new:\n    refs:\n      $.a: {to: [»]}", "new", "cat"),
        ("kinds:\n  new:\n    refs:\n      $.a: {»}", "to", "unit"),
    ],
)
def test_names_in_the_project_file(own, typed, offered, left_out):
    own.type(CATS, FILES[CATS])
    own.diagnostics()
    name = "lorewright.yaml"
    labels = complete(own, (own.id(name), own.type(name, f"version: 1\nname: x\n{typed}")))
    assert offered in labels
    assert left_out not in labels


def test_a_schemas_examples_are_offered(editor, folder):
    schema = "{properties: {mood: {type: string, examples: [calm, 'no']}}}"
    folder.write(
        "lorewright.yaml", f"version: 1\nkinds: {{a: {{files: a.yaml, schema: {schema}}}}}"
    )
    offered = complete(editor, (editor.id("a.yaml"), editor.type("a.yaml", "mood: »")))
    assert [each.text_edit.new_text for each in offered.values()] == ["calm", '"no"']


def test_the_fields_of_every_branch_are_offered_but_for_banned_ones(editor, folder):
    project = """\
version: 1
kinds:
  a:
    files: a.yaml
    schema:
      properties: {old: false}
      oneOf:
        - {properties: {radius: {}, old: {}}, additionalProperties: false}
        - {properties: {width: {}}, additionalProperties: false}
"""
    folder.write("lorewright.yaml", project)
    at = editor.id("a.yaml"), editor.type("a.yaml", "»")
    assert complete(editor, at).keys() == {"radius", "width"}


def test_an_id_is_offered_as_soon_as_it_is_typed_elsewhere(own):
    own.type(CATS, FILES[CATS])
    own.diagnostics()
    own.at(DOGS, '"pup"', '"whelp"')
    assert "whelp" in complete(own, own.at(CATS, "foe: »rat"))


def test_a_malformed_request_is_answered(own):
    uri, position = own.at(CATS, "foe: »rat")
    with attrs.validators.disabled():
        nowhere = types.Position(-1, 0)
    with pytest.raises(JsonRpcException, match="Invalid Params"):
        hover(own, (uri, nowhere))
    assert hover(own, (uri, position))


def test_a_long_list_is_narrowed_and_ids_are_quoted_as_needed(own, folder):
    folder.write("items/many.yaml", "".join(f"part{n}: {{}}\n" for n in range(900)) + "'no': {}\n")
    assert len(complete(own, own.at(CATS, "[fur]", "[part89»]"))) == 11
    assert complete(own, own.at(CATS, "[part89]", "[no»]"))["no"].text_edit.new_text == '"no"'


@pytest.mark.parametrize(
    ("name", "marked", "phrases"),
    [
        (CATS, "f»oe: rat", ["Whom it hunts.", "string", "names: unit"]),
        (CATS, "foe: r»at", ["`rat`", "units/base.yaml", "name: Rat", "hp: 3"]),
        (CATS, "kind: Gi»ve", ["Hands over an item.", "`item`"]),
        (DOGS, '"h»p"', ["Hit points."]),
        (BASE, "foe: no»body", ["outside this project"]),
        (SHOPS, "pr»ice", ["In coins."]),
        (SHOPS, "|fa»ng", ["item `fang`", "maker: Rat"]),
        ("lorewright.yaml", "bui»ltin", ["game"]),
    ],
)
def test_hover(own, name, marked, phrases):
    said = hover(own, own.at(name, marked))
    assert [phrase for phrase in phrases if phrase not in said] == [], said


@pytest.mark.parametrize(
    ("name", "marked", "place"),
    [
        (CATS, "[cat, bea»st]", (BASE, 1, "beast")),
        (DOGS, '"c»at"', (CATS, 1, "cat")),
        (TOOLS, '"D»og"', (DOGS, 2, '"dog"')),
        (SHOPS, "kni»fe", (TOOLS, 1, "knife")),
        ("items/parts.yaml", "give fa»ng", ("items/parts.yaml", 1, "fang")),
        ("items/parts.yaml", "icon: fa»ng", ("icons/fang.svg", 1, "")),
        (WALLS, "mo»ss", ("protos/more.yaml", 2, "moss")),
    ],
)
def test_definition(own, name, marked, place):
    assert definition(own, own.at(name, marked)) == [place]


def test_definition_in_a_file_that_does_not_parse(own):
    assert definition(own, own.at(CATS, "foe: rat", "foe: r»at\n  x: [")) == [(BASE, 6, "rat")]


def test_references_come_once_however_many_inherit_them(own):
    assert references(own, own.at("items/parts.yaml", "fa»ng:")) == [
        ("items/parts.yaml", 5, "fang"),
        (TOOLS, 2, '"fang"'),
        (SHOPS, 2, "fang"),
        (BASE, 5, "fang"),
    ]


def test_rename_takes_in_unsaved_text_and_writes_nothing(own, folder):
    before = folder.snapshot()
    own.at(CATS, "[fur]", "[fur, fang]")
    at = own.at(SHOPS, "|fa»ng")
    prepared = own.ask(types.TEXT_DOCUMENT_PREPARE_RENAME, types.PrepareRenameParams(*at))
    assert own.under(at[0].uri, prepared.range) == prepared.placeholder == "fang"
    rename(own, at, "tusk")
    assert own.texts.keys() == {CATS, BASE, SHOPS, TOOLS, "items/parts.yaml"}
    assert "[fur, tusk]" in own.text(CATS)
    assert (own.diagnostics(), folder.snapshot()) == ({}, before)
    with pytest.raises(JsonRpcException, match="already exists"):
        rename(own, at, "fur")


def test_rename_moves_a_file_that_gives_the_id(editor, folder):
    project = "version: 1\nkinds:\n  unit: {files: units/*, refs: {$.foe: unit}}\n"
    folder.write_all({"lorewright.yaml": project, "units/a.yaml": "foe: b\n"})
    folder.write("units/b.yaml", "foe: a\n")
    rename(editor, editor.at("units/a.yaml", "foe: »b"), "c")
    assert folder.snapshot("units") == {"a.yaml": b"foe: c\n", "c.yaml": b"foe: a\n"}


@pytest.mark.parametrize(
    ("name", "old", "slip", "meant"),
    [
        (CATS, "foe: rat", "foe: ra»tt", "rat"),
        (CATS, "name: Cat", "nm»ae: Cat", "name"),
        (CATS, "kind: Give", "kind: Gi»v", "Give"),
        (DOGS, '"cat"', '"ca»tt"', "cat"),
        (TOOLS, '"fang"', '"fa»gn"', "fang"),
        (SHOPS, "knife|", "kni»ef|", "knife"),
        ("items/parts.yaml", "give fang", "give fa»gn", "fang"),
    ],
)
def test_a_slip_has_a_quick_fix(own, name, old, slip, meant):
    own.apply(fixes(own, own.at(name, old, slip))[f"Change to `{meant}`"])
    assert own.text(name) == FILES[name]


def test_symbols(own):
    own.type(CATS, FILES[CATS])
    found = own.symbols("AT")
    assert [(each.container_name, each.name) for each in found][:3] == [
        ("unit", "rat"),
        ("unit", "cat"),
        ("item", "coat"),
    ]
    assert own.places([own.symbols("shop:smith")[0].location]) == [(SHOPS, 2, "smith")]


def test_cards(packs):
    name = "worlds/harbour/cards.yaml"
    said = hover(packs, packs.at(name, "template: Tide» Table"))
    title, _, block = said.partition("````text\n")
    assert "Tide Table: 1 energy\nheal 2" in block
    assert "![x](http://localhost/a.png) ``` <b>\n````" in block
    assert "![" not in title
    assert "Tide Table" in complete(packs, packs.at(name, "Tide Table}", "Tide »"))
    packs.type(name, CARDS)
    kinds = complete(packs, packs.at(name, "onDraw: {kind: None}", "onDraw: {kind: »"))
    assert "Does nothing." in kinds["None"].documentation.value
    packs.type(name, CARDS.replace("    onEndOfTurn: {kind: None}\n", ""))
    assert len(fixes(packs, packs.at(name, "»cards:"), ["source.fixAll"])) == 1
    packs.apply(fixes(packs, packs.at(name, "Squ»all"))["Add `onEndOfTurn`"])
    assert packs.text(name) == CARDS


def test_the_nodes_of_a_dialogue(packs):
    name = "dialogues/ferry.yaml"
    assert definition(packs, packs.at(name, "next: ab»oard")) == [(name, 8, "aboard")]
    assert "Mind the step." in hover(packs, packs.at(name, "next: ab»oard"))
    assert references(packs, packs.at(name, "id: a»nn")) == [(name, 4, "ann"), (name, 9, "ann")]
    assert complete(packs, packs.at(name, "No.}", "No., next: »")).keys() == {"aboard"}
    packs.type(name, TALK)
    rename(packs, packs.at(name, "id: ab»oard"), "deck")
    assert packs.text(name) == TALK.replace("aboard", "deck")


@pytest.mark.parametrize("typed", ["  - »", "  - a»", "  - id: end\n    a»"])
def test_a_speaker_is_offered_at_the_start_of_a_line(packs, typed):
    name = "dialogues/ferry.yaml"
    offered = complete(packs, (packs.id(name), packs.type(name, TALK + typed)))
    assert offered["ann"].text_edit.new_text == "ann: "
    assert "aboard" not in offered


def test_a_guide(packs):
    name = "knowledge/tides.md"
    assert definition(packs, packs.at(name, "Squ»all"))[0][2] == "Squall"
    assert complete(packs, packs.at(name, "Squall]]", "»]]")).keys() == {"Squall", "Tide Table"}
    at = packs.at(name, "card:]]", "card:Sq»ual]]")
    assert packs.diagnostics()[name] == [("unknown-reference", "Squal")]
    packs.apply(fixes(packs, at)["Change to `Squall`"])
    rename(packs, at, "Gale")
    assert "🌊 See [[card:Gale]]." in packs.text(name)


@pytest.mark.parametrize("pack", ["dungeon", "dive"])
def test_no_request_fails_wherever_it_is_made(editor, folder, pack):
    shutil.copytree(load_pack(pack).template, folder.root, dirs_exist_ok=True)
    files, pick, answers = folder.snapshot(), random.Random(1), 0
    folder.write("lorewright.yaml", f"version: 1\npacks: [{pack}]\n")
    for name in pick.choices(sorted(files), k=12):
        text = files[name].decode()
        cut = pick.randrange(len(text))
        at = editor.id(name), editor.type(name, text[:cut] + MARK + text[cut + pick.randrange(2) :])
        answers += bool(complete(editor, at)) + bool(hover(editor, at))
        references(editor, at), fixes(editor, at)
        assert hover(editor, (at[0], types.Position(10_000, 10_000))) is None
    assert answers


SLOW_RULE = """\
import time
from pathlib import Path

from lorewright.api import rule

@rule("slow", "warning")
def slow(content):
    "Keeps the processor busy, and then waits for as long as a file is there."
    print("this is no message of the protocol")
    started = time.thread_time()
    while time.thread_time() < started + 0.2:
        pass
    Path(__file__).with_name("begun").touch()
    while Path(__file__).with_name("hold").exists():
        time.sleep(0.01)
    return []

RULES = [slow]
"""


def test_completion_does_not_wait_for_a_slow_check(folder, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_RULE)
    editor = Editor("neovim", options=["--plugin", str(tmp_path / "slow.py")])
    editor.root = folder.write_all(FILES).root
    try:
        for _ in range(2):
            editor.type(CATS, FILES[CATS])
            assert editor.diagnostics() == {}
        (tmp_path / "begun").unlink()
        (tmp_path / "hold").touch()
        editor.at(CATS, "foe: rat", "foe: bat")
        editor.until((tmp_path / "begun").exists)
        assert "dog" in complete(editor, editor.at(CATS, "foe: bat", "foe: d»"))
        (tmp_path / "hold").unlink()
        editor.until(lambda: editor.diagnostics(False) == {CATS: [("unknown-reference", "d")]})
    finally:
        (tmp_path / "hold").unlink(missing_ok=True)
        editor.stop()


def test_another_editor_with_two_projects_and_columns_in_bytes(tmp_path):
    for name in ("one", "deep/twö"):
        Folder(tmp_path / name).write_all(FILES)
    Folder(tmp_path / "deep/twö").append(CATS, "- {id: 🐈, hp: 1, foe: wolf}\n")
    editor = Editor("neovim", [tmp_path], "utf-8")
    editor.root = tmp_path
    try:
        assert editor.server.position_encoding == "utf-8"
        assert editor.diagnostics() == {f"deep/twö/{CATS}": [("unknown-reference", "wolf")]}
        assert len(editor.symbols("unit:lion")) == 2
        assert definition(editor, editor.at(f"one/{CATS}", "foe: »rat"))[0][0] == f"one/{BASE}"
    finally:
        editor.stop()
