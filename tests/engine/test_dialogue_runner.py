import pytest

from lorewright_engine import BundleError
from lorewright_engine.dialogue import StoryGame
from stories import Play, bundle, dialogue, node, refused, way

# Names and ids sort differently, and neither follows the order written.
CLASSES = [
    {"id": "knight", "name": "Kay", "role": "Tank"},
    {"id": "archer", "name": "Yew", "role": "Ranged"},
    {"id": "cleric", "name": "Zoe", "role": "Healer"},
    {"id": "monk", "name": "Moss", "role": "Healer"},
    {"id": "thief", "name": "Fitch", "role": "Striker"},
    {"id": "witch", "name": "Wren", "role": "Mage"},
    {"id": "bard", "name": "Lark", "role": "Support"},
    {"id": "guard", "name": "Gil", "role": "Tank"},
    {"id": "hireling", "name": "Abe", "role": "Healer", "forSale": True},
    {"id": "stray", "name": "Ada", "role": "Healer"},
    {"id": "ogre", "name": "Aag", "role": "Healer", "hero": False},
]
THEMES = {"marsh": [{"id": "s1", "guests": ["stray"]}], "hills": ["s2"]}
EVERY_ROLE = ["monk", "knight", "witch", "bard", "thief", "archer"]


def story(*dialogues, **kinds):
    return bundle(*dialogues, themes=THEMES, classes=CLASSES, **kinds)


def run(*nodes, speakers=(), on="ThemeStart marsh", **given):
    return Play(story(dialogue("d", *nodes, speakers=list(speakers), on=on)), "d", **given)


def lines(play):
    return [text.removeprefix("Line ").rstrip(".") for text in play.of("Line", "text")]


@pytest.mark.requirement("DLG-2")
@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ("", True),
        ("FlagSet k", True),
        ("FlagSet K", False),
        ("FlagNotSet k", False),
        ("FlagNotSet j", True),
        ("HasItem pie 2", True),
        ("HasItem pie 3", False),
        ("HasItem pie 0", True),
        ("HasItem eel 0", False),
        ("GoldAtLeast 15", True),
        ("GoldAtLeast 16", False),
        ("PartyHas knight", True),
        ("PartyHas monk", False),
        ("RosterHas knight", True),
        ("RosterHas monk", True),
        ("RosterHas thief", False),
        ("RosterLacks knight", False),
        ("RosterLacks monk", False),
        ("RosterLacks thief", True),
        ("NpcJoined smith", True),
        ("NpcJoined k", False),
        ("FlagSet k, GoldAtLeast 15", True),
        ("FlagSet k, GoldAtLeast 16", False),
        ("FlagSet j, GoldAtLeast 15", False),
    ],
)
def test_a_choice_shows_only_when_all_its_conditions_hold(conditions, holds):
    given = {"gold": 15, "items": {"pie": 2}, "party": ["knight"], "reserve": ["monk"]}
    flags = {"k": True, "npc:smith": True}
    play = run(node("a", way(when=conditions), way()), flags=flags, **given)
    assert play.offered == (["a0", "a1"] if holds else ["a1"])


@pytest.mark.requirement("DLG-3")
@pytest.mark.parametrize(
    ("effects", "field", "expected"),
    [
        ("SetFlag k, SetFlag k", "flags", {"k"}),
        ("SetFlag k, SetFlag j, ClearFlag k", "flags", {"j"}),
        ("ClearFlag k, SetFlag k", "flags", {"k"}),
        ("JoinNpc smith", "flags", {"npc:smith"}),
        ("GrantGold 5", "gold", 15),
        ("GrantGold -4", "gold", 6),
        ("GrantGold -11", "gold", 0),
        ("GrantGold -50, GrantGold 3", "gold", 3),
        ("GrantItem pie 2, GrantItem pie 3", "items", {"pie": 5}),
        ("GrantItem pie 0", "items", {"pie": 1}),
        ("RecruitHero monk, RecruitHero monk", "party", ["monk"]),
        ("RecruitHero hireling", "party", ["hireling"]),
    ],
)
def test_effects_are_applied_in_order(effects, field, expected):
    assert getattr(run(node("a", do=effects), gold=10).save, field) == expected


@pytest.mark.requirement("DLG-3")
def test_a_payment_that_falls_short_says_so_and_the_goods_are_still_given():
    play = run(node("a", do="GrantGold -15, GrantItem pie"), gold=4)
    assert play.of("GoldChanged") == [{"kind": "GoldChanged", "asked": -15, "by": -4, "gold": 0}]
    assert play.save.items == {"pie": 1}


def test_an_npc_opens_their_service_once():
    joining = dialogue("d", node("a", do="JoinNpc smith, JoinNpc smith"))
    play = Play(story(joining, npc=[{"id": "smith", "service": "forge"}]), "d")
    assert play.of("NpcJoined", "service") == ["forge"]


def test_a_host_command_is_handed_over_and_changes_nothing():
    command = {"kind": "HostCommand", "id": "wait", "args": ["2"]}
    play = run(node("a", effects=[command]))
    assert play.of("HostCommand") == [{"kind": "HostCommand", "command": "wait", "args": ["2"]}]
    assert play.save == play.game.new_save()


def test_an_unsupported_effect_is_handed_over_and_changes_nothing():
    play = run(node("a", do="Unsupported dice"))
    assert play.of("Unsupported", "text") == ["dice"]
    assert play.save == play.game.new_save()


@pytest.mark.parametrize("effect", ["RecruitHero monk", "JoinHero monk"])
def test_a_newcomer_has_the_mean_experience_of_party_and_reserve(effect):
    experience = {"knight": 10, "thief": 50}
    play = run(node("a", do=effect), party=["knight"], reserve=["thief"], experience=experience)
    assert play.save.roster == {**experience, "monk": 30}


@pytest.mark.requirement("DLG-11")
def test_the_fifth_hero_enters_the_party_and_the_sixth_the_reserve():
    play = run(node("a", do="RecruitHero guard, RecruitHero cleric"), party=EVERY_ROLE[:4])
    assert (play.save.party, play.save.reserve) == ([*EVERY_ROLE[:4], "guard"], ["cleric"])
    assert play.of("HeroJoined", "inParty") == [True, False]


@pytest.mark.requirement("DLG-11")
def test_recruiting_an_owned_hero_does_nothing():
    play = run(node("a", do="RecruitHero monk"), reserve=["monk"], experience={"monk": 7})
    assert (play.save, play.of("HeroJoined")) == (play.game.new_save(), [])


@pytest.mark.requirement("DLG-11")
@pytest.mark.parametrize(
    ("effect", "owned", "joins"),
    [
        pytest.param("thief role=Mage", [], "thief", id="the class"),
        pytest.param("hireling", [], "hireling", id="a hero for sale, if named"),
        pytest.param("stray", [], "stray", id="a guest, if named"),
        pytest.param("thief role=Mage", ["thief"], "witch", id="then the role"),
        pytest.param("role=Tank", ["guard"], "knight", id="the role, though it is filled"),
        pytest.param("role=Healer", [], "monk", id="by name, past guests and hirelings"),
        pytest.param("role=Mage", ["witch"], "monk", id="then a missing Healer"),
        pytest.param("monk", EVERY_ROLE[:1], "guard", id="Tank"),
        pytest.param("monk", EVERY_ROLE[:2], "witch", id="Mage"),
        pytest.param("monk", EVERY_ROLE[:3], "bard", id="Support"),
        pytest.param("monk", EVERY_ROLE[:4], "thief", id="Striker"),
        pytest.param("monk", EVERY_ROLE[:5], "archer", id="Ranged"),
        pytest.param("monk", EVERY_ROLE, "guard", id="then anyone, by name"),
        pytest.param("monk", [*EVERY_ROLE, "guard", "cleric"], None, id="or nobody"),
    ],
)
def test_join_hero_adds_the_first_unowned_hero_among_its_fallbacks(effect, owned, joins):
    play = run(node("a", do=f"JoinHero {effect}"), reserve=owned)
    assert play.of("HeroJoined", "class") == ([joins] if joins else [])


def test_a_projects_own_roles_are_filled_in_the_order_written():
    joining = dialogue("d", node("a", do="JoinHero knight"))
    content = story(joining, role=[{"id": "Ranged"}, {"id": "Healer"}])
    assert Play(content, "d", party=["knight"]).save.party == ["knight", "archer"]


def test_two_join_hero_effects_pick_different_heroes():
    assert run(node("a", do="JoinHero monk, JoinHero monk role=Healer")).save.party == [
        "monk",
        "cleric",
    ]


def test_a_pick_is_frozen_when_the_dialogue_opens():
    play = run(node("a", do="RecruitHero monk", next="b"), node("b", do="JoinHero role=Healer"))
    assert play.read_on().save.party == ["monk"]


def test_a_second_lap_of_join_hero_adds_nobody():
    play = run(node("a", way("a"), way(), do="JoinHero role=Healer"))
    play.do("Choose", index=0)
    assert (lines(play), play.save.party) == (["a", "a"], ["monk"])


@pytest.mark.requirement("DLG-4")
@pytest.mark.parametrize(
    ("speaker", "name", "portrait"),
    [
        ({"name": "Odda", "portrait": "ferrier"}, "Odda", "ferrier"),
        ({"portrait": "ferrier"}, "s", "ferrier"),
        ({"class": "witch"}, "Wren", "witch"),
        ({"class": "witch", "name": "A voice", "portrait": None}, "A voice", None),
        ({"class": "$lead"}, "Kay", "knight"),
        ({"class": "$lead", "name": "You"}, "You", "knight"),
        ({"class": "$with"}, "Fitch", "thief"),
        ({"class": "$recruit"}, "Moss", "monk"),
    ],
)
def test_a_speaker_is_shown_as_written_or_as_the_hero_they_stand_for(speaker, name, portrait):
    nodes = node("a", speaker="s", next="b"), node("b", do="JoinHero role=Healer, JoinHero bard")
    party = ["knight", "thief", "archer"]
    play = run(*nodes, speakers=[{"id": "s", **speaker}], on="Talk thief", party=party)
    assert (play.of("Line", "name"), play.of("Line", "portrait")) == ([name], [portrait])


def test_the_recruit_is_the_same_speaker_before_and_after_joining():
    nodes = node("a", speaker="s", do="JoinHero role=Healer", next="b"), node("b", speaker="s")
    play = run(*nodes, speakers=[{"id": "s", "class": "$recruit"}]).read_on()
    assert play.of("Line", "name") == ["Moss", "Moss"]


@pytest.mark.requirement("DLG-4")
def test_narration_has_no_speaker():
    (line,) = run(node("a")).of("Line")
    assert (line["speaker"], line["name"], line["portrait"]) == (None, None, None)


@pytest.mark.parametrize(
    ("fields", "backdrop"),
    [
        ({"on": "ThemeStart hills"}, "hills"),
        ({"on": "ThemeStart hills", "backdrop": "marsh"}, "marsh"),
        ({"on": "StageCleared s2"}, "hills"),
        ({"on": "GearWorn 50"}, None),
        ({"on": "Talk party"}, None),
    ],
)
def test_the_backdrop_is_its_own_or_the_triggers_or_the_camps(fields, backdrop):
    play = Play(story(dialogue("d", **fields)), "d")
    assert play.of("DialogueOpened", "backdrop") == [backdrop]


@pytest.mark.requirement("DLG-1")
@pytest.mark.parametrize(("fields", "first"), [({}, "a"), ({"start": "b"}, "b")])
def test_a_dialogue_opens_at_its_start_or_else_its_first_node(fields, first):
    assert lines(Play(story(dialogue("d", node("a"), node("b"), **fields)), "d")) == [first]


@pytest.mark.parametrize(
    "asked", [{"dialogue": "D"}, {"dialogue": "d", "entry": "z"}, {"given": {"gold": -1}}]
)
def test_a_game_cannot_be_made_of_what_the_bundle_lacks(asked):
    with pytest.raises(BundleError):
        StoryGame(story(dialogue("d")), **asked)


@pytest.mark.requirement("DLG-1", "DLG-3")
def test_a_line_comes_before_its_effects_and_a_label_before_its_own():
    play = run(node("a", way("b", do="GrantGold 1"), do="SetFlag k"), node("b", do="GrantItem pie"))
    play.do("Choose", index=0)
    assert " ".join(event["kind"] for event in play.events) == (
        "DialogueOpened Line FlagSet ChoicesOffered Chose GoldChanged Line ItemGranted"
    )


def test_every_entry_of_a_node_repeats_its_line_and_its_effects():
    play = run(node("a", way("a"), way("b"), do="GrantGold 5"), node("b"))
    play.do("Choose", index=0)
    play.do("Choose", index=1)
    said = [each.get("text") or each["label"] for each in play.read_on().state.transcript]
    assert (said, play.save.gold) == (["Line a.", "a0", "Line a.", "a1", "Line b."], 10)


@pytest.mark.requirement("DLG-2")
def test_choices_see_the_effects_of_their_own_node():
    play = run(node("a", way(when="FlagNotSet k"), way(when="FlagSet k"), do="SetFlag k"))
    assert play.offered == ["a1"]


@pytest.mark.requirement("DLG-2")
def test_an_index_counts_only_the_visible_choices():
    play = run(node("a", way(when="FlagSet k"), way("b"), way("c")), node("b"), node("c"))
    assert [each["index"] for each in play.game.legal_actions(play.state)] == [0, 1]
    play.do("Choose", index=1)
    assert (play.of("Chose", "label"), lines(play)) == (["a2"], ["a", "c"])


@pytest.mark.parametrize("index", [-1, 1, 2, True, "0", 0.0, None])
def test_a_bad_index_is_refused_and_changes_nothing(index):
    play = run(node("a", way(do="GrantGold 1"), way(when="FlagSet k", do="GrantGold 2")))
    assert refused(play, "Choose", index=index)


def test_only_the_awaited_action_is_taken():
    choosing, reading = run(node("a", way())), run(node("a"))
    assert refused(choosing, "Advance") and refused(choosing, "Answer", holds=True)
    assert refused(reading, "Choose", index=0) and refused(reading, "Answer", holds=True)


@pytest.mark.parametrize(
    "nodes",
    [
        pytest.param([node("a", way(when="FlagSet k"))], id="every choice is hidden"),
        pytest.param([node("a", silent=True, branches=[way(when="FlagSet k")])], id="no branch"),
        pytest.param([node("a", silent=True, next="a")], id="a loop with no line"),
    ],
)
def test_a_node_with_no_way_on_is_stuck_until_it_is_skipped(nodes):
    play = run(*nodes)
    assert (play.game.outcome(play.state), play.of("Stuck", "node")) == ("stuck", ["a"])
    assert not list(play.game.legal_actions(play.state)) and not play.save.seen_dialogues
    assert refused(play, "Advance") and refused(play, "Choose", index=0)
    play.do("Skip")
    assert play.game.outcome(play.state) == "ended"


@pytest.mark.requirement("DLG-1", "DLG-7")
@pytest.mark.parametrize("after", [None, "nowhere", "A"])
def test_the_last_line_takes_one_advance_and_only_then_is_the_dialogue_seen(after):
    play = run(node("a", do="SetFlag k", next=after))
    assert (play.save.flags, play.save.seen_dialogues) == ({"k"}, set())
    assert play.game.outcome(play.state) is None
    assert play.do("Advance") == [{"kind": "DialogueEnded", "dialogue": "d"}]
    assert (play.save.seen_dialogues, play.game.outcome(play.state)) == ({"d"}, "ended")
    assert refused(play, "Advance")


@pytest.mark.requirement("DLG-1")
def test_a_choice_that_leads_nowhere_ends_the_dialogue_after_its_effects():
    play = run(node("a", way(do="GrantGold 2")))
    play.do("Choose", index=0)
    assert (play.save.gold, play.save.seen_dialogues) == (2, {"d"})


@pytest.mark.requirement("DLG-10")
def test_unattended_play_takes_the_first_visible_choice():
    play = run(node("a", way("c", "FlagSet k"), way("b"), way("c")), node("b"), node("c"))
    play.do("Skip")
    assert (lines(play), play.save.seen_dialogues, play.of("GaveUp")) == (["a", "b"], {"d"}, [])


@pytest.mark.requirement("DLG-10")
def test_unattended_play_gives_up_on_a_hub_after_500_steps_and_marks_it_seen():
    play = run(node("a", way("a", do="GrantGold 1"), way()))
    play.do("Skip")
    assert (play.save.gold, play.save.seen_dialogues) == (500, {"d"})
    assert play.of("GaveUp", "dialogue") == ["d"]


@pytest.mark.parametrize(("length", "gives_up"), [(500, False), (501, True)])
def test_unattended_play_finishes_a_dialogue_of_up_to_500_steps(length, gives_up):
    play = run(*(node(f"n{n}", next=f"n{n + 1}") for n in range(length)))
    play.do("Skip")
    assert bool(play.of("GaveUp")) == gives_up


def test_a_node_with_no_text_applies_its_effects_and_takes_no_step():
    play = run(node("a", silent=True, do="SetFlag k", next="b"), node("b"))
    assert (lines(play), play.save.flags, len(play.state.transcript)) == (["b"], {"k"}, 1)


def test_a_node_with_no_text_may_offer_choices():
    play = run(node("a", way(), way(), silent=True))
    assert (lines(play), play.offered) == ([], ["a0", "a1"])


def test_a_dialogue_with_no_text_ends_as_it_opens():
    play = run(node("a", silent=True, do="GrantGold 1"))
    assert (play.game.outcome(play.state), play.save.gold) == ("ended", 1)


@pytest.mark.requirement("DLG-5")
@pytest.mark.parametrize(("gold", "taken"), [(9, "b"), (4, "c"), (0, "e")])
def test_the_first_branch_that_holds_after_the_nodes_effects_is_taken(gold, taken):
    branches = [way("b", "GoldAtLeast 10"), way("c", "GoldAtLeast 5"), way("e")]
    fork = node("a", silent=True, do="GrantGold 1", branches=branches)
    assert lines(run(fork, node("b"), node("c"), node("e"), gold=gold)) == [taken]


def test_a_line_is_read_before_its_branch_is_taken():
    play = run(node("a", branches=[way("b")]), node("b"))
    assert lines(play) == ["a"]
    assert lines(play.read_on()) == ["a", "b"]


@pytest.mark.parametrize(("otherwise", "shown"), [("b", ["a", "b"]), (None, ["a"])])
def test_otherwise_leads_on_when_every_choice_is_hidden(otherwise, shown):
    play = run(node("a", way(when="FlagSet k"), otherwise=otherwise), node("b"))
    assert lines(play) == ["a"]
    assert (lines(play.read_on()), play.game.outcome(play.state)) == (shown, "ended")


def test_otherwise_is_no_way_past_a_visible_choice():
    assert refused(run(node("a", way(), otherwise="b"), node("b")), "Advance")


@pytest.mark.requirement("DLG-5")
@pytest.mark.parametrize(
    "leaving",
    [node("a", jump="e"), node("a", way(jump="e")), node("a", branches=[way(jump="e")])],
    ids=["a node", "a choice", "a branch"],
)
def test_a_jump_goes_on_at_the_start_of_another_dialogue_with_its_speakers_and_picks(leaving):
    nodes = node("a"), node("z", speaker="s", do="JoinHero role=Healer")
    speakers = [{"id": "s", "class": "$recruit"}]
    other = dialogue("e", *nodes, start="z", speakers=speakers, on="Jump")
    play = Play(story(dialogue("d", leaving, speakers=[{"id": "s", "name": "Odda"}]), other), "d")
    play.do("Skip")
    assert (lines(play), play.of("Line", "name")[-1]) == (["a", "z"], "Moss")
    assert (play.save.party, play.of("DialogueEnded", "dialogue")) == (["monk"], ["d"])
    assert "d" in play.save.seen_dialogues and play.state.transcript[0]["text"] == "Line a."


@pytest.mark.parametrize(("holds", "offered"), [(True, ["a0", "a2"]), (False, ["a1"])])
def test_the_game_is_asked_once_about_an_unsupported_condition(holds, offered):
    either = way(when="Unsupported dice"), way(when="Unsupported dice not=1")
    play = run(node("a", *either, way(when="Unsupported dice")))
    assert [each["holds"] for each in play.game.legal_actions(play.state)] == [True, False]
    assert refused(play, "Advance") and refused(play, "Choose", index=0)
    play.do("Answer", holds=holds)
    assert (play.of("Asked", "text"), play.offered) == (["dice"], offered)


def test_the_game_is_asked_afresh_at_each_entry():
    play = run(node("a", way("a", "Unsupported dice"), way()))
    play.do("Answer", holds=True)
    play.do("Choose", index=0)
    play.do("Answer", holds=False)
    assert (play.of("Asked", "text"), play.offered) == (["dice", "dice"], ["a1"])


def test_the_game_is_not_asked_what_would_decide_nothing():
    branches = [way("c", "Unsupported x, FlagSet k"), way("b"), way("c", "Unsupported y")]
    play = run(node("a", silent=True, branches=branches), node("b"), node("c"))
    assert (play.of("Asked"), lines(play)) == ([], ["b"])


def test_unattended_play_takes_an_unsupported_condition_as_false():
    fork = node("a", branches=[way("b", "Unsupported dice"), way("c")])
    play = run(fork, node("b"), node("c"))
    play.do("Skip")
    assert lines(play) == ["a", "c"]
