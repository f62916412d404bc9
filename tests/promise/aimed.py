"""Mutants aimed at what each engine assumes: loops that a number sizes, long chains, odd names."""

from collections.abc import Callable
from typing import NamedTuple

from lorewright_engine.cards.model import HOOKS

MALL = "content/worlds/overgrown-mall"


class Aimed(NamedTuple):
    pack: str
    change: Callable
    # The rule that must refuse it. With None, it must play.
    rule: str | None = None
    # It takes seconds, mostly to reach one of the engine's caps.
    is_slow: bool = False


def effect(kind, **fields):
    return {"kind": kind, **fields}


def steps(*effects):
    return effect("Sequence", steps=list(effects))


def mall(cards, act=None, deck=None):
    """With these cards too. `act` and `deck` count the cards of the first act and of the deck."""

    def entries(counts):
        return [{"templateId": name, "count": count} for name, count in counts]

    def change(files):
        record = files[f"{MALL}/world.yaml"]
        for name, card in {"Weed": hazard(), **cards}.items():
            files[f"{MALL}/cards.yaml"]["cards"][name] = {**card, "insetKey": "mall-inset-spore"}
        # What the world asks of itself would stand in the way.
        del record["rules"], record["balance"]
        record["deckComposition"]["acts"][0]["cards"] = entries(act or [("Weed", 9)])
        if deck:
            files["content/decks/aimed.yaml"] = {"cards": entries(deck)}
            record["starterDecks"] = ["aimed"]

    return change


def hazard(cost=1, **hooks):
    idle = {hook: effect("None") for hook in HOOKS}
    return {"kind": "world", "cost": cost, "discardable": True, **idle, **hooks}


def player(does):
    return {"kind": "player", "effect": does}


def level(rooms="A, Z, D(1)", heroes="Warrior(3)", **fields):
    record = {"id": "aimed", "rooms": rooms, "heroes": heroes, **fields}
    return lambda files: files.update({"content/levels/aimed.yaml": record})


def beat(nodes):
    def change(files):
        trigger = {"kind": "ThemeStart", "id": files["content/themes.yaml"][0]["id"]}
        files["content/dialogues/aimed.yaml"] = {"id": "aimed", "trigger": trigger, "nodes": nodes}

    return change


def counting(to):
    """A loop that gives one gold at a time, in silence."""
    enough = {"conditions": [{"kind": "GoldAtLeast", "amount": to}], "next": "done"}
    pay = [effect("GrantGold", amount=1)]
    count = {"id": "count", "effects": pay, "branches": [enough, {"next": "count"}]}
    return [count, {"id": "done", "text": "Paid."}]


def chain(length):
    last = {"id": f"n{length}", "text": "The end."}
    return [{"id": f"n{n}", "next": f"n{n + 1}"} for n in range(length)] + [last]


def dive(**numbers):
    """Every encounter has these amounts, and loot is worth all that it can be."""

    def change(files):
        model = files["content/dive/model.yaml"]
        model["floors"] = [{"encounters": 20, "each": numbers, "guardian": numbers}]
        model["biomes"] = {name: {"loot": 100} for name in files["content/dive/biomes.yaml"]}
        for name in ("dive.depthBonusPerFloor", "loot.blueprintValue"):
            most = 1_000 if "Bonus" in name else 10**9
            files["content/dive/tuning.yaml"][name].update(value=most, max=most)

    return change


def _generations():
    """Each adds fifty of the next, and draws them. It ends, but not in anyone's lifetime."""
    cards = {"Seed 6": hazard()}
    for n in range(6):
        sow = [effect("AddWorldCardToDeck", template=f"Seed {n + 1}")] * 50
        cards[f"Seed {n}"] = hazard(onDraw=steps(*sow, effect("Draw", world=10_000)))
    return cards


_DRAW_ALL = effect("Draw", player=10_000, world=10_000)
_SWEEP = effect("DealProgressAll", base=1)
_COME_BACK = steps(effect("AddWorldCardToDeck", template="Weed", bTop=True), effect("DestroySelf"))
_OPEN = ["....."] * 5
_OPTIONS = ", ".join(f"D({n})" for n in range(1, 50))

AIMED = {
    "a deck of a million": Aimed("cards", mall({}, deck=[("Sprint", 1_000)] * 1_000), "limit"),
    "an act of a million": Aimed("cards", mall({}, act=[("Weed", 1_000)] * 1_000), "limit"),
    "hazards that breed": Aimed("cards", mall(_generations(), [("Seed 0", 2)]), is_slow=True),
    "a thousand sweeps of a thousand": Aimed(
        "cards",
        mall({"Weed": hazard(10_000, onDraw=steps(_DRAW_ALL, _SWEEP))}, [("Weed", 1_000)]),
        is_slow=True,
    ),
    "a hand of two thousand": Aimed(
        "cards",
        mall(
            {"Grab": player(steps(_DRAW_ALL, effect("DealProgress", base=1))), "Weed": hazard(900)},
            [("Weed", 1_000)],
            [("Grab", 1_000)],
        ),
        is_slow=True,
    ),
    "an act that never runs out": Aimed(
        "cards", mall({"Weed": hazard(onDraw=_COME_BACK)}, deck=[("Explore", 9)]), "endless-act"
    ),
    "a mirror that no pick fits": Aimed(
        "dungeon",
        level(
            "A, Z, choix(1, {D(1), 2*D(1)})", mirrors=[{"rooms": "A, Z", "heroes": "Elf(1, {})"}]
        ),
        "malformed-level",
    ),
    "two numbers where one is needed": Aimed("dungeon", level(heroes="Warrior(choix(2, N))")),
    "a pick that must be twelve": Aimed(
        "dungeon",
        level("A, Z, choix(1, N)*D(1)", mirrors=[{"rooms": "A, 13*Z", "heroes": "Warrior(1)"}]),
    ),
    "a pick whose first ways are all undefined": Aimed(
        "dungeon", level(f"A, Z, choix(25, {{C(1), {_OPTIONS}}})"), is_slow=True
    ),
    "a room that fits no other": Aimed("dungeon", level(tiles={"D": _OPEN}), "no-layout"),
    "a room that fits only one way round": Aimed(
        "dungeon",
        level(
            tiles={
                "A": ["#####", "#####", "##...", "#####", "#####"],
                "Z": ["#.#.#", "#...#", "....#", "#...#", "#...#"],
                "D": ["##..#", "#...#", "....#", "#...#", "#..##"],
            }
        ),
    ),
    "millions in gold": Aimed(
        "dungeon", level("A, Z, 60*O(1000000), T(1000000, fire)"), "malformed-level"
    ),
    "sixty equal rooms": Aimed("dungeon", level("A, Z, 30*D(0), 30*O(1)")),
    "a selection among forty": Aimed(
        "dungeon",
        level(
            heroes="40*Warrior(3)",
            spells="Selection(true), Move, Swap, Attack(1)",
            constraints=["M is solvable"],
        ),
        is_slow=True,
    ),
    "a hero who plans anew at every step": Aimed(
        "dungeon",
        level(
            "A, Z, 3*D(-1), E(ice), E(water)",
            "Elf(9, {})",
            solution={"layout": ["E:0 E:1 . .", "A D:0 D:1 D:2", ". . . Z"]},
        ),
        is_slow=True,
    ),
    "shoves without end": Aimed(
        "dungeon",
        level(
            "A, Z, 5*D(1), E(water)",
            "9*Mechanic(99, {A:inf, D:inf})",
            solution={"layout": ["A D:0 D:1 D:2 D:3 D:4 E Z"]},
        ),
        is_slow=True,
    ),
    "sixty-four of everything": Aimed(
        "dungeon",
        level("A, Z, 62*P(inf, i -> i)", "64*Warrior(inf)", spells="64*Teleport(1000000)"),
        is_slow=True,
    ),
    "a silent count to twenty thousand": Aimed(
        "dialogue", beat(counting(20_000)), "long-silence", True
    ),
    "a silent count to twenty": Aimed("dialogue", beat(counting(20))),
    "ten thousand silent nodes": Aimed("dialogue", beat(chain(10_000)), "long-silence", True),
    "one silent node fewer": Aimed("dialogue", beat(chain(9_999)), is_slow=True),
    "the richest floors": Aimed(
        "dive", dive(**dict.fromkeys(["kills", "gold", "blueprints", "valuable", "gear"], 10**6))
    ),
    "the slowest floors": Aimed("dive", dive(seconds=10**6)),
    "the deadliest floors": Aimed("dive", dive(damage=10**6)),
}
