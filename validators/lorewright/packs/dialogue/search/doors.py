"""Adds to a graph the ways in which its dialogues are opened."""

from collections.abc import Sequence

from lorewright.api import Value
from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import ABSENT, ALWAYS, IN_PARTY, Guard, Test
from lorewright.packs.dialogue.search.graph import (
    BEAT,
    END,
    OFFER,
    OPEN,
    REFUSAL,
    TALK,
    Door,
    Edge,
    Graph,
    Launch,
    Partner,
)
from lorewright.packs.dialogue.search.variables import BREW, GOLD, ITEM, WEAR
from lorewright_engine.dialogue.recruiting import price
from lorewright_engine.dialogue.story import NPC, PARTY
from lorewright_engine.dialogue.triggers import topics

# Stands for any hero, in a project that leaves classes to the game.
SOME_HERO = "hero"


def add_doors(graph: Graph, tested_heroes: Sequence[str]) -> None:
    story = graph.story
    for beat in story.beats:
        door = _door(graph, BEAT, beat, is_once=True)
        door.when_ready = [door.edges[0].guard.also(each) for each in _readiness(graph, beat)]
    talks = {
        each["id"]: _door(graph, TALK, each, each["once"], _presence(graph, partner))
        for partner, listed in story.talks.items()
        for each in listed
    }
    for name in _partners(graph, tested_heroes):
        guard = _presence(graph, name)
        if not name.startswith(NPC):
            guard = graph.variables.hero_is(name, IN_PARTY, IN_PARTY)
        graph.partners.append(Partner(name, guard, [talks[t["id"]] for t in topics(story, name)]))
    for dialogue in story.opened_by_game.values():
        door = _door(graph, OPEN, dialogue, dialogue["once"])
        indexes = {
            n["id"]: i for n, i in zip(dialogue["nodes"], graph.spans[door.dialogue], strict=False)
        }
        for name in filter(indexes.__contains__, dialogue.get("entries", ())):
            door.edges.append(Edge(END, indexes[name], door.edges[0].guard, door=door))
    for recruit in story.recruits.values():
        _recruit_doors(graph, recruit)
    _add_launches(graph)
    _follow_jumps(graph)


def _door(graph: Graph, sort: str, dialogue: Value, is_once: bool, also: Guard = ALWAYS) -> Door:
    door = Door(sort, dialogue["id"], 1 << len(graph.doors), is_once)
    guard = graph.variables.guard(dialogue["conditions"])
    guard = guard if also is ALWAYS else guard.also(also)
    door.edges.append(Edge(END, graph.starts[door.dialogue], guard, written=dialogue, door=door))
    graph.doors[door.bit] = door
    return door


def _presence(graph: Graph, partner: str) -> Guard:
    return graph.variables.flag_is(partner, True) if partner.startswith(NPC) else ALWAYS


def _readiness(graph: Graph, beat: Value) -> list[Guard]:
    trigger, variables = beat["trigger"], graph.variables
    if trigger["kind"] == "GearWorn":
        return [variables.at_least(101 - trigger["percent"], WEAR, most=100)]
    if trigger["kind"] != "CanBrew":
        return []
    if graph.story.campaign["brewing"] == "game":
        return [variables.at_least(1, BREW, most=1)]
    return [
        facts.testing(*(Test(variables.bit(ITEM, i), n, facts.ENDLESS) for i, n in inputs.items()))
        for inputs in graph.story.first_brews
    ] or [facts.UNKNOWN]


def _partners(graph: Graph, tested_heroes: Sequence[str]) -> list[str]:
    story = graph.story
    named = [name for name in story.talks if name != PARTY]
    if PARTY not in story.talks:
        return named
    others = [name for name in story.heroes if name not in named] if story.classes else []
    # One hero of whom nothing is asked stands for all the rest.
    plain = [name for name in others if name not in tested_heroes]
    return (plain[:1] or others if story.classes else [SOME_HERO]) + named


def _recruit_doors(graph: Graph, recruit: Value) -> None:
    variables, dialogues = graph.variables, graph.story.dialogues
    unowned = variables.hero_is(recruit["class"], ABSENT, ABSENT)
    cost, offer = price(recruit), dialogues.get(recruit["dialogue"])
    if offer is None:
        return
    if excuse := dialogues.get(recruit.get("unmetDialogue", "")):
        unmet = unowned
        if all(term["kind"] == "PayGold" for term in recruit["conditions"]):
            too_poor = facts.testing(Test(variables.gold, 0, cost - 1))
            unmet = unowned.also(facts.UNKNOWN if offer["conditions"] else too_poor)
        _door(graph, REFUSAL, excuse, False, unmet).recruit = recruit["id"]
    met = unowned.also(variables.at_least(cost, GOLD)) if cost else unowned
    _door(graph, OFFER, offer, False, met).recruit = recruit["id"]


def _add_launches(graph: Graph) -> None:
    story = graph.story
    by_trigger: dict[tuple[str, str | None], int] = {}
    recruits: dict[str, list[Door]] = {}
    for door in graph.doors.values():
        if door.sort == BEAT:
            trigger = story.dialogues[door.dialogue]["trigger"]
            kind = trigger["kind"] if trigger["kind"] in ("ThemeStart", "StageCleared") else "from"
            key = kind, trigger.get("id")
            by_trigger[key] = by_trigger.get(key, 0) | door.bit
        elif door.recruit:
            recruits.setdefault(story.recruits[door.recruit]["stage"], []).append(door)
    fallbacks = [(theme, mask) for (kind, theme), mask in by_trigger.items() if kind == "from"]
    stage_bits = {each.after: 1 << n for n, each in enumerate(story.stages.values()) if each.after}
    for name, stage in story.stages.items():
        starts = by_trigger.get(("ThemeStart", stage.theme), 0)
        starts |= facts.union(mask for theme, mask in fallbacks if story.has_reached(stage, theme))
        unlocks = by_trigger.get(("StageCleared", name), 0)
        after = stage_bits.get(stage.after or "", 0)
        graph.launches.append(
            Launch([name], stage_bits.get(name, 0), after, starts, unlocks, recruits.get(name, ()))
        )


def _follow_jumps(graph: Graph) -> None:
    reads, writes, jumps = {}, {}, {}
    for name, span in graph.spans.items():
        edges = [edge for index in span for edge in graph.nodes[index].ways]
        reads[name] = facts.union(edge.guard.reads for edge in edges)
        writes[name] = facts.union(edge.change.writes for edge in edges)
        jumps[name] = {
            graph.nodes[e.target].dialogue for e in edges if e.target >= 0 and e.target not in span
        }
    graph.openers = dict.fromkeys(graph.spans, 0)
    for door in graph.doors.values():
        door.reads = facts.union(each.reads for each in (door.edges[0].guard, *door.when_ready))
        reached = [door.dialogue]
        graph.openers[door.dialogue] |= door.bit
        for name in reached:
            door.reads |= reads[name]
            door.writes |= writes[name]
            for other in jumps[name]:
                if not graph.openers[other] & door.bit:
                    graph.openers[other] |= door.bit
                    reached.append(other)
