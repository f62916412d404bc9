"""Small random campaigns, and all that the real engine can do in them, state by state."""

from collections import deque
from dataclasses import replace
from itertools import product

from lorewright_engine.dialogue import StoryGame
from stories import bundle, dialogue, node, way

FLAGS = ("j", "k", "m")
# The most gold that a stretch may start with, and the most that is kept count of.
RICHEST, MOST_GOLD = 7, 12


def random_campaign(chance):
    sorts = chance.choice([(), (), ("gold",), ("hero",), ("item",), ("npc",), ("npc",)])
    flags = FLAGS[: chance.randint(1, 3)]
    tests = [f"{kind} {flag}" for flag in flags for kind in ("FlagSet", "FlagNotSet")]
    deeds = [f"{kind} {flag}" for flag in flags for kind in ("SetFlag", "SetFlag", "ClearFlag")]
    triggers = ["ThemeStart marsh", "ThemeStart marsh", "ThemeStart hills", "StageCleared s1"]
    triggers += ["StageCleared s3", "Talk party", "Talk party", "Talk monk", None]
    for sort, more_tests, more_deeds, more_triggers in (
        ("gold", ["GoldAtLeast 1", "GoldAtLeast 2"], ["GrantGold 1", "GrantGold -1"], []),
        ("hero", ["PartyHas monk", "RosterHas monk", "RosterLacks monk"], ["RecruitHero monk"], []),
        ("item", ["HasItem pie", "HasItem pie 2"], ["GrantItem pie"], ["GearWorn 50 hills"]),
        ("npc", ["NpcJoined smith"], ["JoinNpc smith"], ["Talk npc:smith"]),
    ):
        if sort in sorts:
            tests, deeds = tests + more_tests * 2, deeds + more_deeds * 2
            triggers += more_triggers

    def some(pool, *counts):
        # One part for each subject, so that no list contradicts itself.
        picked = (chance.choice(pool) for _ in range(chance.choice(counts)))
        return ",".join({each.split()[1].strip("-12"): each for each in picked}.values())

    def random_node(index, names):
        def target():
            return chance.choice([None, *names[index + 1 :] * 3, chance.choice(names)])

        name, do, silent = names[index], some(deeds, 0, 0, 1), chance.random() < 0.2
        sort = chance.choice(["plain", "choices", "choices", "choices", "branches"])
        if sort == "plain":
            return node(name, do=do, next=target())
        ways = [way(target(), some(tests, 0, 1, 1, 2)) for _ in range(chance.randint(1, 3))]
        if sort == "branches":
            return node(name, do=do, branches=ways + [way(target())] * (chance.random() < 0.7))
        ways = [way(each["next"], do=some(deeds, 0, 1, 1, 2)) | each for each in ways]
        ways += [way(target())] * (chance.random() < 0.6)
        return node(name, *ways, do=do, silent=silent)

    dialogues = []
    for number in range(chance.randint(1, 4)):
        names = "abcd"[: chance.randint(1, 4)]
        dialogues.append(
            dialogue(
                f"d{number}",
                *(random_node(index, names) for index in range(len(names))),
                on=chance.choice(triggers),
                when=some(tests, 0, 0, 0, 1),
                once=chance.random() < 0.4,
            )
        )
    themes = {"marsh": ["s1", "s2"], "hills": ["s3"]} if chance.random() < 0.8 else None
    return bundle(*dialogues, themes=themes, classes=[{"id": "monk"}, {"id": "thief"}]), sorts


class BruteForce:
    """A step that gets stuck, or enters a loop with no way out, is the end of that playthrough."""

    def __init__(self, content, sorts, keeps_heroes):
        self.game = StoryGame(content)
        self.reports = _reports(sorts)
        self.keeps_heroes = keeps_heroes and "hero" in sorts
        # The fewest decisions after which each thing has happened.
        self.first = {}
        self.onward = {}
        self.states = {}
        pending = deque([(0, self.game.start()[0], [])])
        while pending:
            cost, state, events = pending.popleft()
            for happening in _happenings(state, events):
                self.first.setdefault(happening, cost)
            if (key := _key(state)) in self.states:
                continue
            self.states[key], self.onward[key] = state, []
            for after, events, price in self._moves(state):
                self.onward[key].append(_key(after))
                (pending.append if price else pending.appendleft)((cost + price, after, events))

    def _moves(self, state):
        for report in self.reports if state.is_in_camp else [None]:
            before = _copy(state)
            if report and state.save.roster.keys() - {*report["party"], *report["reserve"]}:
                continue
            if report:
                self.game.step(before, {"kind": "Report", **report})
            for action in self.game.legal_actions(before):
                after = _copy(before)
                events = self.game.step(after, action)
                save = after.save
                save.gold = min(save.gold, MOST_GOLD)
                save.items = {name: min(count, 2) for name, count in save.items.items()}
                if after.conversation is None and after.crawl is None:
                    kept = save.roster.keys() & ({"monk"} if self.keeps_heroes else set())
                    save.gold, save.items, save.party = 0, {}, []
                    save.roster = dict.fromkeys(kept, 0)
                yield after, events, int(action["kind"] != "Advance")

    def happened(self, sort):
        return {each[1:]: cost for each, cost in self.first.items() if each[0] == sort}

    def able_to_reach(self, is_goal):
        able = {key for key, state in self.states.items() if is_goal(state)}
        while more := {k for k, ways in self.onward.items() if not able.isdisjoint(ways)} - able:
            able |= more
        return able

    def trapped_dialogues(self):
        def is_out(state, name):
            talk = state.conversation
            return talk is None or talk.opened != name or talk.waits_for == "stuck"

        return {
            name
            for name in self.game.story.dialogues
            if len(self.able_to_reach(lambda s, name=name: is_out(s, name))) < len(self.states)
        }

    def can_lose_npc(self):
        able = self.able_to_reach(lambda state: "npc:smith" in state.save.flags)
        return 0 < len(able) < len(self.states)

    def endless_for_bots(self):
        found = set()
        for name, state in self.openings():
            events = self.game.step(_copy(state), {"kind": "Skip"})
            ending = next(
                e["kind"] for e in events if e["kind"] in ("Stuck", "GaveUp", "DialogueEnded")
            )
            found.update([name] * (ending == "GaveUp"))
        return found

    def openings(self):
        beats = {each["id"] for each in self.game.story.beats}
        for key, ways in self.onward.items():
            before = self.states[key].conversation
            for state in (self.states[each] for each in ways):
                name = state.conversation and state.conversation.opened
                if (
                    name in beats
                    and not self.game.outcome(state)
                    and not (before and before.opened == name)
                ):
                    yield name, state


def _reports(sorts):
    golds = range(RICHEST + 1) if "gold" in sorts else [0]
    pies, wears = ((0, 1, 2), (100, 10)) if "item" in sorts else ([0], [100])
    line_ups = [(["thief", "monk"], [])]
    if "hero" in sorts:
        line_ups += [(["thief"], ["monk"]), (["thief"], [])]
    return [
        {"gold": gold, "items": {"pie": n}, "durability": wear, "party": party, "reserve": reserve}
        for gold, n, wear, (party, reserve) in product(golds, pies, wears, line_ups)
    ]


def _happenings(state, events):
    name = None
    for event in events:
        if event["kind"] == "DialogueOpened":
            yield "opened", event["dialogue"]
        elif event["kind"] == "ChoicesOffered":
            yield from (("shown", each["lineId"]) for each in event["choices"])
        elif event["kind"] in ("Line", "Chose"):
            name = event["lineId"].partition(".")[0]
            yield "shown", event["lineId"]
        elif event["kind"] == "Stuck":
            yield "stuck", event["dialogue"], event["node"]
        elif event["kind"] == "GoldChanged" and event["by"] != event["asked"]:
            yield "short", name


def _copy(state):
    save, talk = state.save, state.conversation
    sets = {name: set(getattr(save, name)) for name in ("flags", "cleared", "seen_dialogues")}
    held = {"items": dict(save.items), "roster": dict(save.roster), "party": list(save.party)}
    save = replace(save, **sets, **held, seen_crawls=set())
    return replace(state, save=save, conversation=talk and replace(talk), transcript=[])


def _key(state):
    save, talk = state.save, state.conversation
    return (
        *map(frozenset, (save.flags, save.cleared, save.seen_dialogues, save.party, save.roster)),
        (
            save.gold,
            save.items.get("pie", 0),
            save.durability < 50 and state.battle is None and not state.is_in_camp,
        ),
        (state.stage, state.crawl, state.battle is None),
        talk and (talk.opened, talk.node, talk.waits_for),
    )
