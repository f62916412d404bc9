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
            "[{id: a, effects: [{kind: JoinHero, id: m}]}]\nspeakers: [{id: x, class: $recruit}]",
            [],
        ),
        ("[{id: a}, {id: c}, {id: »b, next: c}]", ["unreachable-node"]),
        ("[{id: a}, {id: »b, next: c}, {id: c, next: b}]", ["unreachable-node"]),
        ("[{id: a}, {id: b, next: a}]\nstart: b", []),
        ("[{id: gate}]\nstart: »Gate", ["dangling-node"]),
        ("[{id: a, next: »gaet}, {id: gate}, {id: »lost}]", ["dangling-node", "unreachable-node"]),
        ("[{id: a, branches: [next: b, next: »nowhere]}, {id: b}]", ["dangling-node"]),
        ("[{id: a, choices: [{label: Pay., conditions: [{kind: GoldAtLeast, amount: 5}]}]}]", []),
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
        ("class: gatekeeper", []),
        ("class: $lead", []),
        ("class: monk, portrait: gatekeeper", []),
        ("class: »monk", ["missing-portrait"]),
        ("class: »$with", ["schema"]),
        ("class: »$recruit", ["schema"]),
        ("class: »$leda", ["schema"]),
    ],
)
def test_a_portrait_is_reported_at_its_speaker_and_not_at_each_line(story, speaker, rules):
    nodes = "[{id: a, speaker: me, text: One., next: b}, {id: b, speaker: me, text: Two.}]"
    story.write(FILE, f"id: scene\nspeakers: [{{id: me, {speaker}}}]\nnodes: {nodes}").expect(
        *rules
    )


def test_with_no_portraits_at_all_it_says_that_they_were_not_checked(story):
    (story.root / "content/portraits/gatekeeper.svg").unlink()
    (found,) = story.check()
    assert (found.rule, found.severity) == ("missing-portrait", "warning")
    assert "not checked" in found.message
