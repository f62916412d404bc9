import copy
import json
import random
from contextlib import suppress
from functools import cache

import pytest

from card_tables import shipped
from lorewright_engine import IllegalActionError, SaveError
from lorewright_engine.dialogue import StoryGame
from stories import Play, bundle, dialogue, node, recruit, way

JUNK = [None, True, False, -1, 0, 1, 99, 1.5, "", "x", [], [0], ["x"], [None], {}, {"x": 1}]
WORDS = ["advance", "choice", "answer", "stuck", "hero", "neutral", "foe", "rigger", "reed-beds"]


@cache
def game():
    return StoryGame(shipped())


def through_text(saved, **options):
    return json.loads(json.dumps(saved, **options))


def some_action(state, chance):
    """One of the player's, or something that the game might report."""
    legal = list(game().legal_actions(state))
    if state.conversation or state.crawl:
        return {"kind": "Skip"} if chance.random() < 0.15 else chance.choice(legal)
    if state.battle is None:
        report = {
            "kind": "Report",
            "gold": chance.randrange(99),
            "durability": chance.randrange(99),
        }
        furthest = [each for each in legal if each["kind"] == "Launch"][-1]
        return chance.choice([chance.choice(legal), report, furthest, furthest])
    units = state.battle.units
    hero = chance.choice([name for name in units if units[name].team == "hero"])
    deeds = [*legal[:-2] * 3, {"kind": "EndBattle", "won": chance.random() < 0.8}]
    for name, unit in units.items():
        if unit.team == "neutral":
            deeds += [{"kind": "Place", "unit": hero, "x": unit.x - 1, "y": unit.y}] * 3
            deeds += [{"kind": "Heal", "hero": hero, "target": name}] * 2
            deeds += [{"kind": "Pincer", "units": [hero, name]}] * 2
    return chance.choice(deeds)


@cache
def playthrough(seed):
    """For each step: the save before it, its action, its events and the save after it."""
    chance, (state, _), steps = random.Random(seed), game().start(), []
    for _ in range(200):
        before, action = game().save(state), some_action(state, chance)
        steps.append((before, action, game().step(state, action), game().save(state)))
    return steps


def steps():
    return [step for seed in range(3) for step in playthrough(seed)]


def places(value):
    """Each container within a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key]) if key != "transcript" else ()


def test_random_play_visits_every_part_of_a_campaign():
    kinds = {event["kind"] for _, _, events, _ in steps() for event in events}
    assert kinds >= {"CrawlStarted", "Chose", "HeroJoined", "RecruitRefused", "RecruitJoined"}
    assert not kinds & {"Stuck", "GaveUp"}


@pytest.mark.requirement("DLG-12")
def test_a_game_resumed_from_text_at_any_step_goes_on_as_it_would_have():
    other = StoryGame(shipped())
    for before, action, events, after in steps():
        state = other.load(through_text(before))
        assert other.save(state) == before
        assert through_text(other.step(state, through_text(action))) == events
        assert other.save(state) == after


def test_a_save_shares_nothing_with_the_state_it_came_from_or_is_loaded_into():
    play = Play(bundle(dialogue("d", node("a", way("a", do="GrantItem pie, JoinHero monk")))), "d")
    saved = play.game.save(play.state)
    kept = copy.deepcopy(saved)
    for state in (play.state, play.game.load(saved)):
        play.game.step(state, {"kind": "Choose", "index": 0})
    assert saved == kept


def test_a_save_means_the_same_whatever_the_order_of_its_keys():
    nodes = (
        node("start", next="meet"),
        node("meet", speaker="s", do="JoinHero monk", next="also"),
        node("also", do="JoinHero thief"),
    )
    play = Play(bundle(dialogue("d", *nodes, speakers=[{"id": "s", "class": "$recruit"}])), "d")
    resumed = play.game.load(through_text(play.game.save(play.state), sort_keys=True))
    assert play.game.step(resumed, {"kind": "Advance"}) == play.do("Advance")


def test_a_save_from_a_newer_engine_is_refused():
    saved = game().save(game().start()[0])
    with pytest.raises(SaveError, match="newer"):
        game().load(saved | {"version": saved["version"] + 1})


@pytest.mark.parametrize("junk", [*JUNK, {"version": 1}, {"version": "1"}], ids=repr)
def test_what_is_no_save_is_refused(junk):
    with pytest.raises(SaveError):
        game().load(junk)


HUB = node("a", way("b", label="Yes."), way(label="No."))


def tale(*nodes, name="A", stage="s1", theme="marsh", recruits=("monk",), **kinds):
    beat = dialogue(name, *nodes or (HUB, node("b")), on=f"ThemeStart {theme}")
    recruits = [recruit(each, stage=stage) for each in recruits]
    offer = dialogue("monk", on=None)
    return bundle(beat, offer, themes={theme: [stage]}, recruit=recruits, **kinds)


def saved_in(place):
    play = Play(tale(), party=["knight", "thief"])
    way_there = [
        {"kind": "Launch", "stage": "s1"},
        {"kind": "Advance"},
        {"kind": "Choose", "index": 1},
        {"kind": "EndBattle", "won": True},
    ]
    for action in way_there[: ["crawl", "beat", "battle", "camp"].index(place) + 1]:
        play.do(**action)
    return through_text(play.game.save(play.state))


@pytest.mark.requirement("DLG-12")
@pytest.mark.parametrize(
    ("place", "changed", "reason"),
    [
        ("crawl", tale(theme="fen"), "marsh"),
        ("beat", tale(name="B"), "'A'"),
        ("beat", tale(node("b")), "'a'"),
        ("beat", tale(node("a")), "choices"),
        ("beat", tale(node("a", way(label="Yes."))), "choices"),
        ("beat", tale(node("a", way(label="No."), way(label="Yes."))), "choices"),
        ("battle", tale(stage="s9"), "s1"),
        ("battle", tale(recruits=()), "monk"),
    ],
)
def test_a_save_that_stands_in_a_part_that_has_gone_is_refused(place, changed, reason):
    with pytest.raises(SaveError, match=reason):
        StoryGame(changed).load(saved_in(place))


def test_a_save_in_a_dialogue_plays_the_lines_as_they_now_stand():
    saved, later = saved_in("beat"), StoryGame(tale(node("b", text="New."), HUB))
    events = later.step(later.load(saved), {"kind": "Choose", "index": 0})
    assert (events[-1]["text"], later.content_hash != saved["contentHash"]) == ("New.", True)


def test_a_save_in_camp_outlives_the_story_that_it_has_played():
    later = StoryGame(tale(name="B", stage="s9", theme="fen", recruits=()))
    state = later.load(saved_in("camp"))
    assert later.step(state, {"kind": "Launch", "stage": "s9"})[-1]["kind"] == "CrawlStarted"


@pytest.mark.parametrize(
    "change",
    [{"classes": [{"id": "knight"}, {"id": "monk"}]}, {"campaign": {"partySize": 1}}],
    ids=["a class has gone", "the party has shrunk"],
)
def test_a_save_whose_heroes_no_longer_fit_is_refused_or_still_takes_reports(change):
    later = StoryGame(tale(**change))
    with suppress(SaveError):
        state = later.load(saved_in("camp"))
        later.step(state, {"kind": "Report", "gold": 5})
        assert state.save.gold == 5


def test_the_content_hash_follows_the_order_of_dialogues():
    first, second = dialogue("A"), dialogue("B")
    orders = [(first, second), (first, second), (second, first)]
    one, same, swapped = (StoryGame(bundle(*order)).content_hash for order in orders)
    assert one == same != swapped


def test_a_damaged_save_is_refused_or_plays_on_with_nothing_worse_than_refusals():
    chance, saves, loaded = random.Random(1), [step[0] for step in steps()], 0
    for _ in range(1000):
        saved = through_text(chance.choice(saves))
        holder, key = chance.choice(list(places(saved)))
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(JUNK + WORDS))
        try:
            state = game().load(saved)
        except SaveError:
            continue
        loaded += 1
        for _ in range(8):
            with suppress(IllegalActionError):
                game().step(state, chance.choice([*game().legal_actions(state), {"kind": "Skip"}]))
        assert game().load(through_text(game().save(state))) == state
    assert 100 < loaded < 900


@pytest.mark.parametrize(
    ("first", "waits_for"), [(node("a"), "choice"), (HUB, "advance")], ids=["line", "choices"]
)
def test_a_save_that_waits_for_the_wrong_thing_is_refused_or_offers_what_works(first, waits_for):
    play = Play(bundle(dialogue("d", first)), "d")
    saved = play.game.save(play.state)
    saved["conversation"]["waitsFor"] = waits_for
    with suppress(SaveError):
        state = play.game.load(saved)
        legal = list(play.game.legal_actions(state))
        assert legal or play.game.outcome(state)
        assert all(play.game.step(play.game.load(saved), action) for action in legal)


def misshapen(action, chance):
    """With a field lost, one too many, or one of the wrong type."""
    key = chance.choice(list(action))
    wrong = chance.choice([each for each in JUNK if type(each) is not type(action[key])])
    lost = {name: value for name, value in action.items() if name != key}
    return chance.choice(
        [
            chance.choice(JUNK),
            action | {key: wrong},
            action | {chance.choice(["extra", 0]): 1},
            action | {"kind": action["kind"].lower()},
            *([lost] if action["kind"] != "Report" else []),
        ]
    )


def test_a_junk_action_is_refused_and_changes_nothing():
    chance = random.Random(2)
    for before, action, _, _ in steps()[::2]:
        state = game().load(before)
        for _ in range(5):
            with pytest.raises(IllegalActionError):
                game().step(state, misshapen(action, chance))
        assert game().save(state) == before


def test_an_action_from_another_moment_is_taken_or_changes_nothing():
    chance, actions, refusals = random.Random(3), [step[1] for step in steps()], 0
    for before, *_ in steps():
        state, action = game().load(before), chance.choice(actions)
        is_listed = action in game().legal_actions(state)
        try:
            game().step(state, action)
        except IllegalActionError:
            refusals += 1
            assert not is_listed and game().save(state) == before
    assert refusals > 100
