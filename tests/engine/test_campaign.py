import pytest

from stories import Play, bundle, dialogue, node, refused, way

THEMES = {"marsh": ["s1", "s2"], "hills": ["s3"], "peak": ["s4"]}
STAGES = ["s1", "s2", "s3", "s4"]
CLASSES = [{"id": name} for name in ("knight", "monk", "thief", "witch")]
ITEMS = [{"id": "moss"}, {"id": "oil"}, {"id": "ore"}, {"id": "flask", "looted": False}]
RECIPES = [
    {"id": "tonic", "tier": 1, "bottle": True, "inputs": {"moss": 2, "oil": 1, "flask": 1}},
    {"id": "elixir", "tier": 2, "bottle": True, "inputs": {"ore": 1}},
    {"id": "nail", "tier": 1, "bottle": False, "inputs": {"ore": 1}},
]


def campaign(*dialogues, settings=None, themes=THEMES, **given):
    classes = [*CLASSES, {"id": "ogre", "hero": False}]
    kinds = {"classes": classes, "item": ITEMS, "recipe": RECIPES, "npc": [{"id": "smith"}]}
    content = bundle(*dialogues, themes=themes, campaign=settings, **kinds)
    return Play(content, **{"party": ["knight", "monk"], **given})


def offered(play, kind, field):
    return [each[field] for each in play.game.legal_actions(play.state) if each["kind"] == kind]


def test_a_stage_opens_when_the_one_before_it_is_won():
    play = campaign()
    play.launch("s1")
    play.do("EndBattle", won=False)
    assert offered(play, "Launch", "stage") == ["s1"]
    assert refused(play, "Launch", stage="s2") and refused(play, "Launch", stage="nowhere")
    play.clear("s1")
    play.clear("s2")
    assert offered(play, "Launch", "stage") == ["s1", "s2", "s3"]


@pytest.mark.requirement("DLG-6")
def test_a_launch_runs_the_crawl_then_the_beats_then_the_battle():
    play = campaign(dialogue("A"))
    play.launch("s1")
    assert " ".join(event["kind"] for event in play.events) == (
        "StageLaunched CrawlStarted DialogueOpened Line DialogueEnded BattleStarted"
    )


@pytest.mark.requirement("DLG-6", "DLG-7")
@pytest.mark.parametrize(
    ("trigger", "stage"),
    [
        ("ThemeStart marsh", "s1"),
        ("ThemeStart hills", "s3"),
        ("StageCleared s1", "s2"),
        ("StageCleared s2", "s3"),
        ("StageCleared s4", None),
        ("GearWorn 50", None),
        ("GearWorn 50 hills", "s3"),
        ("CanBrew", None),
        ("CanBrew hills", "s3"),
        ("Talk party", None),
        ("Jump", None),
        (None, None),
    ],
)
def test_a_beat_plays_once_at_the_first_launch_for_which_it_is_due(trigger, stage):
    play = campaign(dialogue("A", on=trigger))
    assert [name for name in STAGES if play.clear(name)] == ([stage] if stage else [])
    assert len(play.opened) == bool(stage)


def test_a_theme_start_is_due_at_any_stage_of_its_theme_and_of_no_other():
    play = campaign(dialogue("A", when="GoldAtLeast 5"))
    assert [play.clear("s1"), play.clear("s2")] == [[], []]
    play.do("Report", gold=5)
    assert [play.clear("s3"), play.clear("s2")] == [[], ["A"]]


def test_stage_cleared_waits_for_a_victory_and_then_for_any_launch():
    play = campaign(dialogue("A", on="StageCleared s1"))
    play.launch("s1")
    play.do("EndBattle", won=False)
    play.clear("s1")
    assert play.opened == []
    assert play.launch("s1") == ["A"]


@pytest.mark.parametrize(("durability", "opened"), [(50, []), (49, ["A"]), (0, ["A"])])
def test_gear_is_worn_only_under_the_percentage(durability, opened):
    play = campaign(dialogue("A", on="GearWorn 50 peak"), durability=durability)
    assert play.launch("s1") == opened


@pytest.mark.parametrize("trigger", ["GearWorn 50 hills", "CanBrew hills"])
def test_a_fallback_covers_later_themes_and_not_earlier_ones(trigger):
    play = campaign(dialogue("A", on=trigger, when="GoldAtLeast 5"))
    for name in STAGES[:3]:
        play.clear(name)
    play.do("Report", gold=5)
    assert [play.clear("s1"), play.clear("s4")] == [[], ["A"]]


@pytest.mark.parametrize(
    ("items", "opened"),
    [
        ({"moss": 2, "oil": 1}, ["A"]),
        ({"moss": 1, "oil": 1, "flask": 1}, []),
        ({"moss": 9}, []),
        ({"ore": 9}, []),
    ],
)
def test_brewing_needs_the_looted_inputs_of_a_first_tier_bottle(items, opened):
    play = campaign(dialogue("A", on="CanBrew"), items=items)
    assert (play.launch("s1"), play.save.items) == (opened, items)


def test_a_game_that_does_its_own_brewing_says_when_it_can():
    items = {"moss": 2, "oil": 1}
    play = campaign(dialogue("A", on="CanBrew"), settings={"brewing": "game"}, items=items)
    assert play.clear("s1") == []
    play.do("Report", canBrew=True)
    assert play.clear("s1") == ["A"]


@pytest.mark.requirement("DLG-6")
def test_beats_play_in_file_order_whatever_their_kind():
    beats = dialogue("Z", on="GearWorn 50"), dialogue("A"), dialogue("M", on="CanBrew marsh")
    assert campaign(*beats, durability=1).launch("s1") == ["Z", "A", "M"]


@pytest.mark.requirement("DLG-6")
def test_the_search_restarts_after_each_beat():
    unlocking = dialogue("B", node("a", do="SetFlag k"))
    play = campaign(dialogue("A", when="FlagSet k"), unlocking, dialogue("C"))
    assert play.launch("s1") == ["B", "A", "C"]


def test_one_beat_can_shut_out_the_next():
    play = campaign(dialogue("A", node("a", do="SetFlag k")), dialogue("B", when="FlagNotSet k"))
    assert play.launch("s1") == ["A"]


def test_a_beat_with_no_text_holds_up_nothing():
    play = campaign(dialogue("A", node("a", silent=True)), dialogue("B"))
    assert (play.launch("s1"), play.of("BattleStarted", "stage")) == (["A", "B"], ["s1"])


def test_skipping_a_beat_applies_its_effects_and_stops_at_the_next():
    first = dialogue("A", node("a", next="b"), node("b", do="GrantGold 5"))
    play = campaign(first, dialogue("B"))
    play.do("Launch", stage="s1")
    play.do("Skip")
    play.do("Skip")
    assert (play.save.gold, play.save.seen_dialogues, play.opened) == (5, {"A"}, ["A", "B"])
    assert [each["text"] for each in play.state.transcript] == ["Line a."]


@pytest.mark.requirement("DLG-8")
def test_the_partners_are_the_party_and_then_the_npcs_who_have_joined():
    joining = dialogue("A", node("a", do="JoinNpc smith"))
    talks = dialogue("S", on="Talk npc:smith"), dialogue("P", on="Talk party")
    play = campaign(joining, *talks, party=["monk", "knight"], reserve=["thief"])
    assert all(refused(play, "Talk", partner=n) for n in ("npc:smith", "thief", "witch", "party"))
    play.clear("s1")
    assert offered(play, "Talk", "partner") == ["monk", "knight", "npc:smith"]
    assert play.talk("npc:smith") == "S"


def test_a_party_talk_never_covers_an_npc():
    play = campaign(dialogue("P", on="Talk party"), flags={"npc:smith": True})
    assert offered(play, "Talk", "partner") == ["knight", "monk"]
    assert refused(play, "Talk", partner="npc:smith")


@pytest.mark.requirement("DLG-8")
def test_topics_go_unseen_first_then_the_partners_own_then_in_file_order():
    about = {"P2": "party", "M2": "monk", "K": "knight", "P1": "party", "M1": "monk"}
    play = campaign(*(dialogue(name, on=f"Talk {who}") for name, who in about.items()))
    assert [play.talk("monk") for _ in range(6)] == ["M2", "M1", "P2", "P1", "M2", "M2"]


@pytest.mark.requirement("DLG-8")
def test_a_talk_repeats_with_its_effects_and_picks_afresh():
    play = campaign(dialogue("T", node("a", do="GrantGold 5, JoinHero thief"), on="Talk monk"))
    assert [play.talk("monk"), play.talk("monk")] == ["T", "T"]
    assert (play.save.gold, play.save.party[2:]) == (10, ["thief", "witch"])


@pytest.mark.requirement("DLG-8")
def test_a_once_talk_is_spent_for_every_partner():
    play = campaign(dialogue("T", on="Talk party", once=True))
    play.talk("monk")
    assert offered(play, "Talk", "partner") == [] and refused(play, "Talk", partner="knight")


def test_a_topic_waits_for_its_conditions():
    play = campaign(
        dialogue("M", on="Talk monk", when="GoldAtLeast 5"), dialogue("P", on="Talk party")
    )
    assert play.talk("monk") == "P"
    play.do("Report", gold=5)
    assert play.talk("monk") == "M"


def test_with_stands_for_whichever_hero_was_picked():
    speakers = [{"id": "s", "class": "$with"}]
    play = campaign(dialogue("T", node("a", speaker="s"), on="Talk party", speakers=speakers))
    play.talk("monk")
    play.talk("knight")
    assert play.of("Line", "portrait") == ["monk", "knight"]


def test_the_game_opens_a_dialogue_with_no_trigger_at_its_start_or_an_entry():
    play = campaign(dialogue("G", node("a"), node("b"), node("c"), on=None, entries=["b"]))
    assert refused(play, "Open", dialogue="G", entry="c")
    play.do("Open", dialogue="G")
    play.read_on().do("Open", dialogue="G", entry="b")
    assert play.of("Line", "text") == ["Line a.", "Line b."]


def test_the_game_cannot_open_what_has_a_trigger_or_is_gated_or_spent():
    gated, once = dialogue("G", on=None, when="FlagSet k"), dialogue("O", on=None, once=True)
    play = campaign(dialogue("A"), dialogue("J", on="Jump"), gated, once)
    play.do("Open", dialogue="O")
    assert all(refused(play.read_on(), "Open", dialogue=name) for name in "AJGOZ")


@pytest.mark.parametrize("advances", [0, 1, 2], ids=["a crawl", "a beat", "a battle"])
def test_camp_actions_are_refused_away_from_camp(advances):
    play = campaign(dialogue("A"), dialogue("T", on="Talk party"), dialogue("G", on=None))
    play.do("Launch", stage="s1")
    for _ in range(advances):
        play.do("Advance")
    assert refused(play, "Launch", stage="s1") and refused(play, "Talk", partner="monk")
    assert refused(play, "Open", dialogue="G") and refused(play, "NewGamePlus")
    assert refused(play, "Advance") if advances == 2 else refused(play, "EndBattle", won=True)


@pytest.mark.requirement("DLG-9")
@pytest.mark.parametrize("leaving", ["Advance", "Skip"])
def test_a_crawl_is_seen_as_it_starts_and_leaving_it_skips_no_beat(leaving):
    play = campaign(dialogue("A"))
    play.do("Launch", stage="s1")
    assert (play.save.seen_crawls, play.opened) == ({"marsh"}, [])
    assert refused(play, "Choose", index=0)
    play.do(leaving)
    assert (play.opened, play.save.seen_dialogues) == (["A"], set())


@pytest.mark.requirement("DLG-9")
def test_each_crawl_shows_at_the_first_launch_in_its_theme():
    play = campaign()
    for name in ("s1", "s1", "s2", "s3", "s1"):
        play.clear(name)
    assert play.of("CrawlStarted", "text") == ["Crawl marsh.", "Crawl hills."]


def test_a_theme_with_no_crawl_goes_straight_to_its_beats():
    play = Play(
        bundle(
            dialogue("A"),
            theme=[{"id": "marsh", "stages": ["s1"]}],
            stage=[{"id": "s1", "guests": []}],
        )
    )
    play.do("Launch", stage="s1")
    assert (play.of("CrawlStarted"), play.opened) == ([], ["A"])


@pytest.mark.requirement("DLG-7")
def test_new_game_plus_empties_what_was_seen_and_nothing_else():
    beat = dialogue("A", node("a", do="SetFlag k, GrantGold 5, JoinNpc smith, RecruitHero thief"))
    play = campaign(beat, dialogue("T", on="Talk monk", once=True))
    play.clear("s1")
    play.talk("monk")
    before = play.game.save(play.state)["save"]
    play.do("NewGamePlus")
    assert play.game.save(play.state)["save"] == before | {"seenDialogues": [], "seenCrawls": []}
    assert (play.talk("monk"), play.launch("s2")) == ("T", ["A"])
    assert play.of("CrawlStarted", "theme") == ["marsh", "marsh"]


@pytest.mark.requirement("DLG-10")
def test_a_bots_save_shows_no_story_and_its_recruits_still_join():
    offer = node("a", way(do="JoinHero thief, JoinNpc smith"), way())
    play = campaign(dialogue("A", offer), dialogue("B", when="RosterHas thief"), unattended=True)
    kinds = [event["kind"] for event in play.do("Launch", stage="s1")]
    assert not {"CrawlStarted", "Line", "ChoicesOffered", "Chose"} & set(kinds)
    assert (kinds[-1], play.save.seen_dialogues) == ("BattleStarted", {"A", "B"})
    assert "thief" in play.state.battle.units and play.save.flags == {"npc:smith"}


@pytest.mark.parametrize("trap", [way("a"), way(when="FlagSet k")], ids=["a loop", "a soft lock"])
def test_a_bot_gets_past_a_beat_that_never_ends(trap):
    play = campaign(dialogue("A", node("a", trap)), dialogue("B"), unattended=True)
    assert play.do("Launch", stage="s1")[-1]["kind"] == "BattleStarted"
    assert (play.of("GaveUp", "dialogue"), play.save.seen_dialogues) == (["A"], {"A", "B"})


def test_a_new_save_holds_what_the_campaign_starts_with():
    start = {"gold": 7, "items": {"moss": 2}, "party": ["monk"], "reserve": ["thief"]}
    save = Play(bundle(campaign={"start": start})).save
    assert {name: getattr(save, name) for name in start} == start


def test_the_party_size_is_the_campaigns_to_set():
    play = campaign(dialogue("A", node("a", do="RecruitHero thief")), settings={"partySize": 2})
    play.clear("s1")
    assert play.save.reserve == ["thief"]
    assert refused(play, "Report", party=["knight", "monk", "thief"])


def test_a_report_sets_what_it_names_and_keeps_the_rest():
    play = campaign(gold=9, items={"moss": 1, "oil": 2, "ore": 3}, experience={"monk": 4})
    play.do("Report", items={"moss": 0, "oil": 5}, party=["thief", "knight"])
    save = play.save
    assert (save.gold, save.items, save.roster["monk"]) == (9, {"oil": 5, "ore": 3}, 4)
    assert (save.party, save.reserve) == (["thief", "knight"], ["monk"])


@pytest.mark.parametrize(
    "report",
    [
        {"gold": -1},
        {"durability": -1},
        {"items": {"moss": -1}},
        {"items": {"cake": 1}},
        {"party": ["nobody"]},
        {"party": ["ogre"]},
        {"party": ["monk", "monk"]},
        {"reserve": ["monk"]},
        {"experience": {"witch": 1}},
        {"flags": {"k": True}},
        {"flags": {"npc:smith": True}},
    ],
    ids=str,
)
def test_a_report_with_one_bad_part_changes_nothing(report):
    assert refused(campaign(), "Report", **{"gold": 99, "canBrew": True, **report})


def test_the_game_sets_and_clears_the_flags_that_are_listed_as_its_own():
    play = campaign(dialogue("A", setByGame=["j"]), settings={"setByGame": ["k"]})
    play.do("Report", flags={"j": True, "k": True})
    play.do("Report", flags={"j": False})
    assert play.save.flags == {"k"}


def test_only_flags_can_be_reported_while_a_dialogue_is_open():
    nodes = node("a", next="b"), node("b", way(when="FlagSet k"), way())
    play = campaign(dialogue("T", *nodes, on="Talk monk", setByGame=["k"]))
    play.do("Talk", partner="monk")
    assert refused(play, "Report", gold=5)
    play.do("Report", flags={"k": True})
    assert play.read_on().offered == ["b0", "b1"]


def test_an_imported_dialogue_lets_the_game_report_anything():
    play = campaign(dialogue("T", on="Talk monk", origin={"format": "yarn", "file": "t.yarn"}))
    play.do("Talk", partner="monk")
    play.do("Report", gold=5)
    assert play.save.gold == 5
