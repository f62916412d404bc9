import pytest

from lorewright.packs.dialogue import PACK
from lorewright.project.starting import template_files

FILE = "content/dialogues/scene.yaml"


@pytest.fixture
def story(folder):
    return folder.write_all(template_files(PACK))


@pytest.mark.parametrize(
    ("nodes", "rules"),
    [
        ("[{id: a, next: b}, {id: b, next: »gaet}, {id: gate}]", ["dangling-node"]),
        ("[{id: a, next: null}]", []),
        ("[{id: a, next: null, choices: [label: Go.]}]", []),
        ("[id: a]\ntrigger: {kind: Talk, id: party}\nspeakers: [{id: x, class: $with}]", []),
        (
            "[{id: a, effects: [{kind: JoinHero, id: monk}]}]\n"
            "speakers: [{id: x, class: $recruit}]",
            [],
        ),
        ("[{id: a}, {id: c}, {id: »b, next: c}]", ["unreachable-node"]),
        ("[{id: a}, {id: »b, next: c}, {id: c, next: b}]", ["unreachable-node"]),
        ("[{id: a}, {id: b, next: a}]\nstart: b", []),
        ("[{id: gate}]\nstart: »Gate", ["dangling-node"]),
        ("[{id: a, next: »gaet}, {id: gate}, {id: »lost}]", ["dangling-node", "unreachable-node"]),
        ("[{id: a, branches: [next: b, next: »nowhere]}, {id: b}]", ["dangling-node"]),
        ("[{id: a, effects: [{kind: HostCommand, id: wait, args: [2]}]}]", []),
        ("[{id: a, text: »' '}]", ["schema"]),
        ("[{id: a, effects: [{kind: GrantGold, amount: »0}]}]", ["schema"]),
        ("[{id: a, effects: [{kind: SetFlag, id: »'npc:merchant'}]}]", ["schema"]),
        ("[{id: a, effects: [»{kind: JoinHero}]}]", ["schema"]),
    ],
)
def test_nodes(story, nodes, rules):
    story.write(FILE, f"id: scene\nnodes: {nodes}\n").expect(*rules)


@pytest.mark.parametrize(
    ("speaker", "rules"),
    [
        ("class: scout", []),
        ("class: $lead", []),
        ("class: monk, portrait: gatekeeper", []),
        ("class: »thief", ["missing-portrait"]),
        ("class: »mnok", ["unknown-reference"]),
        ("name: Voice, portrait: null", []),
        ("class: »$with", ["schema"]),
        ("class: »$recruit", ["schema"]),
        ("class: »$leda", ["schema"]),
    ],
)
def test_a_portrait_is_reported_at_its_speaker_and_not_at_each_line(story, speaker, rules):
    story.append("content/classes.yaml", "- {id: thief, hero: false}\n")
    nodes = "[{id: a, speaker: me, text: One., next: b}, {id: b, speaker: me, text: Two.}]"
    story.write(FILE, f"id: scene\nspeakers: [{{id: me, {speaker}}}]\nnodes: {nodes}").expect(
        *rules
    )


def test_with_no_portraits_at_all_it_says_that_they_were_not_checked(story):
    for portrait in (story.root / "content/portraits").iterdir():
        portrait.unlink()
    (found,) = story.check()
    assert (found.rule, found.severity) == ("missing-portrait", "warning")
    assert "not checked" in found.message


def test_a_witness_makes_room_in_a_full_party(story):
    story.edit("content/campaign.yaml", "start:", "partySize: 1\nstart:")
    story.write(
        FILE,
        "id: scene\nscript:\n  - conditions: [{kind: PartyHas, id: monk}]\n"
        "    »choices: [{label: Pie., conditions: [{kind: HasItem, id: pie}]}]\n",
    )
    report = story.expect_one("soft-lock").fault.witnessed.witness["actions"][0]
    assert (report["party"], report["reserve"]) == (["monk"], ["scout"])


@pytest.mark.parametrize(
    ("effects", "rules"), [("[]", ["soft-lock"]), ("[{kind: GrantItem, id: pie}]", [])]
)
def test_a_fault_past_an_unknown_branch_is_certain_only_if_the_branch_changes_nothing(
    story, effects, rules
):
    story.write(
        FILE,
        "id: scene\nscript:\n"
        "  - conditions: [{kind: Unsupported, text: coin(), reason: chance}]\n"
        f"    effects: {effects}\n    text: Heads.\n"
        "  - choices: [{label: Pie., conditions: [{kind: HasItem, id: pie}]}]\n",
    )
    assert story.rules() == ["unsupported-construct", *rules]


def test_a_side_bar_can_be_opened_after_the_ending(folder):
    folder.write("lorewright.yaml", "version: 1\npacks: [dialogue]\n").write(
        "dialogues/a.twee",
        ":: Start\n[[End]]\n:: End\n<<set $won to true>>Done.\n"
        ":: StoryCaption\n[[Bag]]\n:: Bag\n<<if $won>>[[Start]]<</if>>\n",
    )
    assert set(folder.rules()) == {"unsupported-construct"}


@pytest.mark.parametrize(
    ("amount", "line", "rules"),
    [(1, "", ["long-silence"]), (1, "text: Clink., ", []), (10**6, "", [])],
)
def test_a_loop_may_count_far_only_if_it_speaks(story, amount, line, rules):
    has, pays = (
        f"{{kind: GoldAtLeast, amount: {amount}}}",
        f"{{kind: GrantGold, amount: -{amount}}}",
    )
    ask = f"{{id: ask, branches: [{{conditions: [{has}], next: pay}}, next: null]}}"
    story.write(FILE, f"id: scene\nnodes: [{ask}, {{id: pay, {line}effects: [{pays}], next: ask}}]")
    assert story.rules() == rules
