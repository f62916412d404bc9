from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lorewright_engine.dialogue import Unit
from stories import Play, bundle, dialogue, node, recruit, refused, way

MONK = "recruit:monk"
OFFER = node("a", way(), way(do="DeclineRecruit"))
JOIN, DECLINE = 0, 1


def camp(*terms, offer=OFFER, when="", others=(), fields=None, rules=None, guests=(), **save):
    content = bundle(
        dialogue("monk", offer, on=None, when=when),
        *others,
        themes={"marsh": [{"id": "s1", "guests": list(guests)}, "s2"]},
        campaign=rules,
        recruit=[recruit("monk", *terms, **fields or {})],
    )
    return Play(content, **{"party": ["knight", "thief"], **save})


def battle(*terms, **options):
    """The monk stands at (2, 2), with the knight beside him and a rat across the field."""
    play = camp(*terms, **options)
    play.launch("s1")
    play.do("Place", unit="knight", x=1, y=2)
    play.do("Place", unit="rat", x=7, y=7, team="foe")
    return play


def talk(play, choice=None):
    """The kinds of event that come of it, less those of the dialogue itself."""
    events = play.do("TalkCommand", hero="knight", target=MONK)
    if choice is not None:
        events += play.do("Choose", index=choice)
    return [event["kind"] for event in events if event["kind"].startswith("Recruit")]


def team(play):
    return play.state.battle.units[MONK].team


def tiles(x, y, width, height):
    return list(product(range(x, x + width), range(y, y + height)))


PLACES, SIZES = st.integers(-2, 4), st.integers(1, 4)
FOOTPRINTS = st.tuples(PLACES, PLACES, SIZES, SIZES)


@pytest.mark.requirement("REC-2")
@settings(max_examples=300)
@given(FOOTPRINTS, FOOTPRINTS)
@example((0, 0, 1, 1), (0, 0, 1, 1))
@example((0, 0, 3, 3), (1, 1, 1, 1))
def test_units_are_adjacent_when_a_tile_of_one_is_a_step_from_a_tile_of_the_other(one, other):
    pairs = product(tiles(*one), tiles(*other))
    touching = sum(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairs)
    first, second = (
        Unit("hero", x=x, y=y, width=width, height=height) for x, y, width, height in (one, other)
    )
    assert first.is_adjacent_to(second) == second.is_adjacent_to(first) == (touching > 0)


@pytest.mark.requirement("REC-2")
@pytest.mark.parametrize(
    ("x", "y", "touches"),
    [(1, 2, True), (4, 3, True), (3, 4, True), (1, 1, False), (4, 4, False), (0, 2, False)],
)
def test_a_large_neutral_is_talked_to_from_its_sides_and_not_its_corners(x, y, touches):
    play = battle(fields={"width": 2, "height": 2})
    play.do("Place", unit="knight", x=x, y=y)
    command = {"kind": "TalkCommand", "hero": "knight", "target": MONK}
    assert (command in play.game.legal_actions(play.state)) == touches
    assert talk(play) == ["RecruitOffered"] if touches else refused(play, **command)


def test_a_unit_keeps_its_size_when_it_moves():
    play = battle()
    play.do("Place", unit="knight", x=9, y=9, width=2, height=2)
    play.do("Place", unit="knight", x=0, y=1)
    assert talk(play) == ["RecruitOffered"]


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "TalkCommand", "hero": "thief", "target": MONK},
        {"kind": "TalkCommand", "hero": "rat", "target": MONK},
        {"kind": "TalkCommand", "hero": "knight", "target": "rat"},
        {"kind": "TalkCommand", "hero": MONK, "target": "knight"},
        {"kind": "TalkCommand", "hero": "knight", "target": "nobody"},
        {"kind": "Heal", "hero": "rat", "target": MONK},
        {"kind": "Heal", "hero": MONK, "target": MONK},
        {"kind": "Heal", "hero": "knight", "target": "nobody"},
        {"kind": "Pincer", "units": [MONK, "rat"]},
        {"kind": "Pincer", "units": [MONK, MONK]},
        {"kind": "Pincer", "units": [MONK]},
        {"kind": "Pincer", "units": [MONK, "knight", "thief"]},
        {"kind": "Place", "unit": "bat", "x": 0, "y": 0},
        {"kind": "Place", "unit": "bat", "x": 0, "y": 0, "team": "neutral"},
        {"kind": "Place", "unit": "bat", "x": 0, "y": 0, "team": "foe", "width": 0},
        {"kind": "Place", "unit": MONK, "x": 0, "y": 0, "team": "hero"},
        {"kind": "Fall", "unit": "nobody"},
    ],
    ids=lambda action: " ".join(map(str, action.values())),
)
def test_what_cannot_happen_in_a_battle_is_refused(action):
    play = battle()
    play.do("Place", unit="rat", x=1, y=2)
    assert refused(play, **action)


@pytest.mark.requirement("REC-2")
@pytest.mark.parametrize("fallen", ["knight", MONK])
def test_the_fallen_do_not_talk(fallen):
    play = battle()
    play.do("Fall", unit=fallen)
    assert refused(play, "TalkCommand", hero="knight", target=MONK)


@pytest.mark.requirement("REC-1")
def test_a_neutral_spawns_only_in_its_own_stage():
    play = camp(fields={"width": 2})
    play.clear("s1")
    play.clear("s2")
    monk = {"unit": MONK, "class": "monk", "x": 2, "y": 2, "width": 2, "height": 1}
    assert play.of("BattleStarted", "neutrals") == [[monk], []]


@pytest.mark.requirement("REC-1")
@pytest.mark.parametrize("where", ["party", "reserve"])
def test_an_owned_class_does_not_spawn(where):
    play = camp(**{where: ["monk"]})
    play.launch("s1")
    assert play.of("BattleStarted", "neutrals") == [[]]


def test_a_recruits_dialogue_cannot_be_opened_in_camp():
    assert refused(camp(), "Open", dialogue="monk")


@pytest.mark.requirement("REC-6", "REC-7")
def test_a_recruit_turns_hero_as_the_dialogue_ends_and_is_owned_once_the_battle_does():
    play = battle()
    assert (talk(play), team(play)) == (["RecruitOffered"], "neutral")
    assert refused(play, "EndBattle", won=True) and refused(play, "Fall", unit=MONK)
    assert play.do("Choose", index=JOIN)[-1]["kind"] == "RecruitJoined"
    assert (team(play), play.of("RecruitJoined", "takesTurn")) == ("hero", [True])
    assert "monk" not in play.save.roster
    assert refused(play, "TalkCommand", hero="knight", target=MONK)
    play.do("EndBattle", won=True)
    assert play.save.party == ["knight", "thief", "monk"]


def heal(hero, target=MONK):
    return {"kind": "Heal", "hero": hero, "target": target}


def pincer(*units):
    return {"kind": "Pincer", "units": list(units)}


@pytest.mark.requirement("REC-3")
@pytest.mark.parametrize(
    ("term", "near_miss", "meeting"),
    [
        ("HealedBy", heal("thief", "knight"), heal("thief")),
        ("HealedBy", pincer("thief", MONK), heal("knight")),
        ("HealedBy thief", heal("knight"), heal("thief")),
        ("ParticipatedInPincerWith", pincer("knight", "thief"), pincer("thief", MONK)),
        ("ParticipatedInPincerWith", heal("thief"), pincer(MONK, "thief")),
        ("ParticipatedInPincerWith thief", pincer("knight", MONK), pincer(MONK, "thief")),
        ("PayGold 30", {"kind": "Report", "gold": 29}, {"kind": "Report", "gold": 30}),
    ],
)
def test_a_recruit_is_offered_only_once_their_condition_is_met(term, near_miss, meeting):
    play = battle(term)
    play.do(**near_miss)
    assert talk(play) == ["RecruitRefused"]
    play.do(**meeting)
    assert talk(play, JOIN) == ["RecruitOffered", "RecruitJoined"]


@pytest.mark.requirement("REC-3")
def test_every_condition_must_hold_and_a_refusal_lists_those_that_do_not():
    play = battle("HealedBy", "ParticipatedInPincerWith", "PayGold 5")
    play.do(**heal("knight"))
    talk(play)
    assert play.of("RecruitRefused", "unmet") == [
        [{"kind": "ParticipatedInPincerWith"}, {"kind": "PayGold", "amount": 5}]
    ]


def test_the_conditions_of_a_recruits_dialogue_must_hold_too():
    assert talk(battle(when="FlagSet k")) == ["RecruitRefused"]
    assert talk(battle(when="FlagSet k", flags={"k": True})) == ["RecruitOffered"]


@pytest.mark.requirement("REC-4")
def test_talking_with_conditions_unmet_is_free_and_changes_nothing():
    play = battle("HealedBy", "PayGold 5", gold=9)
    before = play.game.save(play.state)
    talk(play)
    assert (play.of("RecruitRefused", "takesTurn"), play.game.save(play.state)) == ([False], before)


@pytest.mark.requirement("REC-4")
def test_the_dialogue_for_unmet_conditions_recruits_nobody():
    play = battle("HealedBy", others=[dialogue("no", on=None)], fields={"unmetDialogue": "no"})
    assert talk(play) == ["RecruitRefused"]
    assert (play.read_on().of("DialogueEnded", "dialogue"), team(play)) == (["no"], "neutral")


@pytest.mark.requirement("REC-3")
def test_healing_and_pincers_are_forgotten_between_battles():
    play = battle("HealedBy", "ParticipatedInPincerWith")
    play.do(**heal("knight"))
    play.do(**pincer("knight", MONK))
    play.do("EndBattle", won=True)
    play.launch("s1")
    play.do("Place", unit="knight", x=1, y=2)
    talk(play)
    assert ("monk" in play.save.roster, len(play.of("RecruitRefused", "unmet")[0])) == (False, 2)


@pytest.mark.requirement("REC-5")
def test_the_price_is_taken_on_joining_and_not_before():
    play = battle("PayGold 30", gold=35)
    talk(play)
    assert play.save.gold == 35
    play.do("Choose", index=JOIN)
    assert play.save.gold == 5


def test_two_prices_add_up():
    assert talk(battle("PayGold 20", "PayGold 20", gold=39)) == ["RecruitRefused"]


@pytest.mark.requirement("REC-5")
def test_a_recruit_does_not_join_if_the_dialogue_spent_their_price():
    play = battle("PayGold 30", offer=node("a", way(do="GrantGold -1")), gold=30)
    assert (talk(play, JOIN)[-1], play.save.gold, team(play)) == ("RecruitDeclined", 29, "neutral")


@pytest.mark.requirement("REC-6")
def test_declining_is_free_and_can_be_retried():
    play = battle("PayGold 30", "HealedBy", gold=30)
    play.do(**heal("knight"))
    assert talk(play, DECLINE) == ["RecruitOffered", "RecruitDeclined"]
    assert play.of("RecruitDeclined", "takesTurn") == [False]
    assert (play.save.gold, team(play)) == (30, "neutral")
    assert (talk(play, JOIN), play.save.gold) == (["RecruitOffered", "RecruitJoined"], 0)


@pytest.mark.parametrize(("effects", "side"), [("", "hero"), ("DeclineRecruit", "neutral")])
def test_an_offer_is_settled_after_a_jump(effects, side):
    other = dialogue("more", node("a", do=effects), on="Jump")
    play = battle(offer=node("a", jump="more"), others=[other])
    talk(play)
    assert team(play.read_on()) == side


def test_an_offer_with_no_text_is_settled_at_once():
    assert talk(battle(offer=node("a", silent=True))) == ["RecruitOffered", "RecruitJoined"]


@pytest.mark.parametrize(("first", "side"), [(way(), "hero"), (way("a"), "neutral")])
def test_a_skipped_offer_recruits_only_if_it_reaches_its_end(first, side):
    play = battle(offer=node("a", first, way()))
    talk(play)
    play.do("Skip")
    assert team(play) == side


@pytest.mark.requirement("REC-7")
@pytest.mark.parametrize(("won", "falls"), list(product([True, False], repeat=2)))
def test_a_recruit_stays_however_the_battle_goes(won, falls):
    play = battle()
    talk(play, JOIN)
    if falls:
        play.do("Fall", unit=MONK)
    play.do("EndBattle", won=won)
    play.launch("s1")
    assert "monk" in play.save.party and play.of("BattleStarted", "neutrals")[-1] == []


@pytest.mark.requirement("REC-7")
def test_without_permanence_a_recruit_fights_one_battle_and_can_be_met_again():
    play = battle(rules={"permanentRecruits": False})
    talk(play, JOIN)
    assert team(play) == "hero"
    play.do("EndBattle", won=True)
    play.launch("s1")
    assert ("monk" in play.save.roster, team(play)) == (False, "neutral")


@pytest.mark.requirement("REC-8")
@pytest.mark.parametrize(
    ("fallen", "is_decided"),
    [([MONK], False), (["knight"], False), (["knight", "thief"], True), (["rat"], True)],
)
def test_a_neutral_counts_for_neither_side(fallen, is_decided):
    play = battle()
    for name in fallen:
        play.do("Fall", unit=name)
    assert play.state.battle.is_decided == is_decided


@pytest.mark.requirement("REC-8")
def test_a_recruit_who_has_joined_keeps_the_battle_going():
    play = battle()
    talk(play, JOIN)
    play.do("Fall", unit="knight")
    play.do("Fall", unit="thief")
    assert not play.state.battle.is_decided


@pytest.mark.requirement("REC-11")
@pytest.mark.parametrize(("won", "falls"), list(product([True, False], repeat=2)))
def test_a_guest_joins_if_standing_at_victory_and_otherwise_returns(won, falls):
    play = battle(guests=["bard"])
    assert "bard" not in play.save.roster
    if falls:
        play.do("Fall", unit="bard")
    play.do("EndBattle", won=won)
    play.launch("s1")
    joins = won and not falls
    assert ("bard" in play.save.roster) == joins
    assert play.of("BattleStarted", "guests") == [["bard"], [] if joins else ["bard"]]


def test_a_guest_heals_and_talks_as_any_hero_does():
    play = battle("HealedBy bard", guests=["bard"])
    play.do("Place", unit="bard", x=2, y=3)
    play.do(**heal("bard"))
    assert play.do("TalkCommand", hero="bard", target=MONK)[0]["kind"] == "RecruitOffered"


def test_the_permanence_setting_does_not_touch_guests():
    play = battle(guests=["bard"], rules={"permanentRecruits": False})
    play.do("EndBattle", won=True)
    assert play.of("HeroJoined", "class") == ["bard"]
