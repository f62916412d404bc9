"""What holds on random levels, layouts and casts."""

import copy
import json
import random
from functools import cache
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dungeons import SQUARE, Play, game_of, level, pick, snapshot
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import scheduler
from lorewright_engine.dungeon.heroes import decide

WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
ROOMS = [
    *("A", "Z", "D(1)", "D(2)", "D(0)", "O(1)", "O(2)", "O(4)", "P(1, 1)", "P(2, linear(1, 0))"),
    *("E(fire)", "E(water)", "E(ice)", "E(ice)", "E(poison)", "T(1, fire)", "T(1, ice)"),
]
HEROES = {
    "Warrior": ["Warrior(6)"],
    "Elf": ["Elf(5, {})", "Elf(4, {fire})", "Elf(3, {water, poison})", "Elf(5, {ice})"],
    "Princess": [
        "Princess(5, {D: 2}, 3)",
        "Princess(4, {O: 1, E: 3})",
        "Princess(3, {A: -1, Z: 0})",
    ],
    "Gunner": ["Gunner(4, 1)", "Gunner(3, 2)"],
    "Mechanic": ["Mechanic(5, {A: 1})", "Mechanic(5, {A: 2})", "Mechanic(5, {D: 1, O: 1, E: 1})"],
}
SPELLS = [
    "Attack(1)",
    "Teleport(2)",
    "Move",
    "Swap",
    "Selection(True)",
    "Sleep",
    "Wake",
    "Banality",
]
# Narrow, so that a search of every plan is short. Each has all four hatches.
NARROW = [
    "##.## ##.## .g.g. ##.## ##.##",
    "##.## #gg## ..g.. ##.## ##.##",
    "##g## ##.## g.... ##..# ##.##",
]
seeds = st.integers(0, 2**32)


def some_level(chance, kind=None, rooms=ROOMS):
    """The arguments of a Play."""
    rooms = ["A", *chance.choices(rooms, k=chance.randint(1, 4)), "Z"]
    at = [(0, 0)]
    while len(at) < len(rooms):
        (x, y), (i, j) = chance.choice(at[-2:] * 3 + at), chance.choice(WAYS)
        at += [(x + i, y + j)] * ((x + i, y + j) not in at)
    kinds = [
        kind or chance.choice(list(HEROES)),
        *chance.choices(list(HEROES), k=chance.randint(0, 2)),
    ]
    heroes = [chance.choice(HEROES[each]) for each in kinds]
    elemental = [room for room in rooms if room[0] == "E"]
    tiles = {
        f"E:{n}": chance.choice(NARROW)
        for n, room in enumerate(elemental)
        if "poison" in room or chance.random() < 0.5
    }
    record = level(*map(", ".join, (rooms, heroes, chance.sample(SPELLS, 4))), tiles=tiles)
    return {"record": record, "at": at, "turn": chance.choice([0, 90, 180, 270])}


def wander(play, chance, most=50):
    """Yields after each action or cast."""
    for _ in range(most):
        if play.score:
            return
        action = {"kind": "Step"}
        if scheduler.is_paused(play.run) or chance.random() < 0.1:
            legal = list(play.game.legal_actions(play.state))
            action = chance.choice([each for each in legal if each["kind"] != "Finish"] or legal)
        play.do(**action)
        yield action


def played(seed):
    chance = random.Random(seed)
    arguments = some_level(chance)
    play = Play(**arguments)
    return arguments, play, list(wander(play, chance))


@given(seeds)
@settings(max_examples=40)
def test_fr_45_a_run_always_ends(seed):
    _, play, _ = played(seed)
    if not play.score:
        play.do("Finish")
    assert play.score in ("win", "loss", "unresolved")
    assert play.run.actions <= 10_000
    assert (play.run.status == "cleared") == all(hp <= 0 for hp in play.hp)
    assert list(play.game.legal_actions(play.state)) == []


@given(seeds)
@settings(max_examples=40)
def test_fr_16_fr_17_gold_is_conserved(seed):
    chance = random.Random(seed)
    play = Play(
        **some_level(chance, rooms=["O(2)", "O(3)", "T(1, fire)", "D(3)", "E(ice)", "P(1, 2)"])
    )
    total = sum(play.run.piles)
    for _ in wander(play, chance):
        assert sum(play.run.piles) + sum(len(hero.purse) for hero in play.run.heroes) == total
        assert min(play.run.piles) >= 0


@given(seeds)
@settings(max_examples=40)
def test_nfr_1_fr_19_a_replay_and_a_save_are_identical(seed):
    arguments, play, actions = played(seed)
    again = Play(**arguments)
    for action in actions:
        again.do(**action)
    assert again.events == play.events
    saved = json.loads(json.dumps(play.game.save(play.state)))
    assert snapshot(again.game.load(saved)) == snapshot(play.state)


@given(seeds)
@settings(max_examples=40)
def test_fr_29_remembered_plans_are_those_made_afresh(seed):
    arguments, play, actions = played(seed)
    fresh = Play(**arguments)
    for action in actions:
        fresh.run.board.memo.clear()
        fresh.run.ground._boards.clear()
        fresh.do(**action)
    assert fresh.events == play.events


@given(seeds)
@settings(max_examples=40)
def test_fr_31_a_layout_turned_with_its_orientation_plays_the_same(seed):
    arguments, play, actions = played(seed)
    at, turn = [(-y, x) for x, y in arguments["at"]], (arguments["turn"] + 90) % 360
    turned = Play(record=arguments["record"], at=at, turn=turn)
    for action in actions:
        turned.do(
            **{**action, **({"to": [[-y, x] for x, y in action["to"]]} if "to" in action else {})}
        )

    def story(events):
        return [
            {k: v for k, v in e.items() if k not in ("x", "y", "to", "direction", "degrees")}
            for e in events
        ]

    assert story(turned.events) == story(play.events)
    cells = [cell for cell in play.told("HeroMoved", "x", "y") if cell[0] is not None]
    assert [cell for cell in turned.told("HeroMoved", "x", "y") if cell[0] is not None] == [
        (4 - y, x) for x, y in cells
    ]


JUNK = [None, True, -1, 0, 1, 2, 90, 1.5, 10**400, float("nan"), "", "n", "A:0", "Z:0", {}]
JUNK += [[], [0], [1, 0], [-1], [10**400], [None], [[]], [[0, 1]], [[5, 5], [6, 6]], [[0.5, 1]]]
FIELDS = [
    "kind",
    "name",
    "values",
    "room",
    "x",
    "y",
    "degrees",
    "main",
    "spell",
    "heroes",
    "inner",
    "to",
]


@given(seeds)
@settings(max_examples=30)
def test_junk_is_only_ever_an_illegal_action(seed):
    chance = random.Random(seed)
    lists = "A, D(pick(n)), Z", "Warrior(3), Elf(2, {})", ", ".join(SPELLS)
    game = game_of(level(*lists, picks=[pick("n", "N")]))
    state, _ = game.start()
    while not game.outcome(state) and len(state.actions) < 40:
        legal = [
            each for each in game.legal_actions(state) if each["kind"] not in ("Remove", "Finish")
        ]
        for _ in range(5):
            action = dict(chance.choice(legal or [{"kind": "Step"}]))
            action[chance.choice([*action, chance.choice(FIELDS)])] = copy.deepcopy(
                chance.choice(JUNK)
            )
            before = snapshot(state)
            try:
                game.step(state, action if chance.random() < 0.9 else chance.choice(JUNK))
            except IllegalActionError:
                assert snapshot(state) == before
            else:
                break
        else:
            game.step(state, chance.choice(legal or [{"kind": "Finish"}]))


class Reader:
    """The rules of planning, read plainly: every plan is tried, a length at a time.

    A situation is the hero's room and cell within it, the rooms' positions, the coins in hand, the
    rooms whose piles are gone, poison marks, cleared cells, stopped rooms, shots and shoves.
    """

    def __init__(self, run, hero):
        self.run, self.hero, self.kind = run, hero, hero.piece.type
        self.rooms = run.ground.world.rooms
        self.minds_hp = self.kind in ("Elf", "Princess", "Gunner")
        order = (1, 0, 3, 2) if self.kind == "Mechanic" else (0, 1, 2, 3)
        self.order = [(each + run.ground.turns) % 4 for each in order]
        self.line = cache(self.line)
        self.distance = cache(self.distance)
        self.moves = cache(self.moves)

        def cells(mask):
            return frozenset(divmod(n, 25) for n in range(mask.bit_length()) if mask >> n & 1)

        stopped = frozenset(n for n in range(len(self.rooms)) if run.disarmed >> n & 1)
        self.start = (
            *(divmod(hero.cell, 25), run.positions, len(hero.purse), frozenset()),
            *(cells(run.marks), cells(run.cleared), stopped, hero.shots, hero.shoves),
        )

    def mark(self, cell):
        i, j = cell[1] % 5, cell[1] // 5
        for _ in range(self.run.ground.turns):
            i, j = j, 4 - i
        return self.rooms[cell[0]].tile[5 * j + i]

    def line(self, cell, positions, way):
        x, y = (
            5 * p + n for p, n in zip(positions[cell[0]], (cell[1] % 5, cell[1] // 5), strict=True)
        )
        found = []
        while True:
            x, y = x + WAYS[way][0], y + WAYS[way][1]
            if (x // 5, y // 5) not in positions:
                return found
            cell = positions.index((x // 5, y // 5)), 5 * (y % 5) + x % 5
            if self.mark(cell) == "#":
                return found
            found.append(cell)

    def walk(self, situation, hp, way):
        here, positions, coins, taken, marks, cleared, stopped, *rest = situation
        first = None
        for n, cell in enumerate(self.line(here, positions, way)):
            room, mark = self.rooms[cell[0]], self.mark(cell)
            element = room["element"] if mark in "gd" and cell not in cleared else None
            element = None if element in self.hero.piece.values.get("elements", ()) else element
            toll = room["toll"] if mark == "l" else 0
            if n == 0:
                first = element
                if element == "water" or toll > coins:
                    return None
            enters, here = cell[0] != here[0], cell
            if enters and cell[0] not in taken and self.run.piles[cell[0]]:
                coins, taken = coins + self.run.piles[cell[0]], taken | {cell[0]}
            if enters and room.type == "D" and cell[0] not in stopped:
                hp -= room["damage"]
            if element == "poison" and self.minds_hp:
                hp, marks = hp + (-3 if cell in marks else 1), marks | {cell}
            hp = min(hp, 0) if element == "water" else hp - (element == "fire")
            if toll > coins and self.minds_hp:
                return None
            coins -= toll if toll <= coins else 0
            if first != "ice" or (enters and room.type == "Z"):
                break
        if here == situation[0]:
            return None
        return (
            here,
            positions,
            coins,
            taken,
            marks,
            cleared,
            stopped,
            *rest,
        ), hp if self.minds_hp else 0

    def moves(self, situation, hp):
        """In order: shoves, walks, shots."""
        here, positions, *means, cleared, stopped, shots, shoves = situation
        found, slot = [], here[0]
        for way in self.order if shoves[slot] else ():
            to = positions[slot][0] + WAYS[way][0], positions[slot][1] + WAYS[way][1]
            if to not in positions:
                moved = tuple(to if n == slot else each for n, each in enumerate(positions))
                left = tuple(each - (n == slot) for n, each in enumerate(shoves))
                found.append(
                    (("shove", way), (here, moved, *means, cleared, stopped, shots, left), hp)
                )
        found += [
            (("walk", w), *after) for w in self.order if (after := self.walk(situation, hp, w))
        ]
        for way in self.order if shots else ():
            line = self.line(here, positions, way)
            cells = cleared | {cell for cell in line if self.mark(cell) in "gd"}
            rooms = stopped | {n for n, _ in line if self.rooms[n].type == "D"}
            if (cells, rooms) != (cleared, stopped):
                found.append(
                    (("fire", way), (here, positions, *means, cells, rooms, shots - 1, shoves), hp)
                )
        return found

    def distance(self, situation, targets):
        best = self.best((*situation[:-1], (0,) * len(self.rooms)), targets)
        return best[1] if best else inf

    def best(self, start, targets, must_fire=False):
        """The rank of the best plan: HP lost, actions, unjustified shoves, order, first move."""
        layer, most, plans = {(start, self.hero.hp * self.minds_hp): (0, (), None)}, {}, []
        cap = 4 * sum(mark != "#" for room in self.rooms for mark in room.tile)
        for length in range(1, cap + 1):
            for situation, hp in layer if length > 1 or not must_fire else ():
                most[situation] = max(hp, most.get(situation, hp))
            earlier, layer = layer, {}
            for (situation, hp), (idle, order, first) in earlier.items():
                for n, (move, after, left) in enumerate(self.moves(situation, hp)):
                    if must_fire and not first and move[0] != "fire":
                        continue
                    is_idle = move[0] == "shove" and self.distance(after, targets) >= self.distance(
                        situation, targets
                    )
                    plan = idle + is_idle, (*order, n), first or move
                    if after[0][0] in targets:
                        plans.append((-left, length, *plan))
                    # A shorter plan that came here with as much HP can do all that this one can.
                    elif after not in most or left > most[after]:
                        layer[after, left] = min(plan, layer.get((after, left), plan))
            if not layer or (plans and not self.minds_hp):
                break
        return min(plans, default=None)

    def first_move(self):
        weights = []
        for slot, room in enumerate(self.rooms):
            own = self.hero.piece.values.get("weights", {}).get(room.type, int(room.type == "Z"))
            pulls = [
                other.piece["pull"]
                for other in self.run.heroes
                if other is not self.hero
                and other.piece.type == "Princess"
                and other.hp > 0
                and other.cell // 25 == slot
            ]
            weights.append((own + sum(pulls)) / (1 + len(pulls)))
        shots = [move for move, _, _ in self.moves(self.start, 0) if move[0] == "fire"]
        for weight in sorted(set(weights), reverse=True):
            targets = frozenset(slot for slot, each in enumerate(weights) if each == weight)
            if self.start[0][0] in targets:
                break
            if best := self.best(self.start, targets, must_fire=bool(shots)):
                return best[-1]
        return shots[0] if shots else None


def check_plans(play, chance, most):
    for _ in wander(play, chance, most):
        run = play.run
        if (
            not play.score
            and (hero := run.heroes[run.active]).cell >= 0
            and (run.actions == 1 or chance.random() < 0.3)
        ):
            assert decide(run, hero) == Reader(run, hero).first_move()


@pytest.mark.requirement("FR-29")
@pytest.mark.parametrize("kind", HEROES)
@given(seed=seeds)
@settings(max_examples=25)
def test_nfr_10_each_first_move_is_that_of_the_best_of_all_plans(kind, seed):
    chance = random.Random(seed)
    check_plans(Play(**some_level(chance, kind)), chance, 16)


@pytest.mark.parametrize(
    "rooms",
    [
        ["E(ice)", "E(water)", "D(1)", "E(poison)", "D(inf)"],
        ["E(poison)", "E(poison)", "D(1)", "E(ice)"],
    ],
    ids=["drowning", "poison"],
)
@given(seed=seeds)
@settings(max_examples=15)
def test_fr_21_so_it_is_where_hp_can_rise_or_be_lost_whole(rooms, seed):
    chance = random.Random(seed)
    check_plans(Play(**some_level(chance, "Elf", rooms)), chance, 6)


@given(seeds)
@settings(max_examples=6)
def test_fr_21_so_it_is_where_a_room_heals(seed):
    chance = random.Random(seed)
    rooms = f"A, D(-1), {chance.choice(['D(2)', 'E(fire)', 'E(ice)', 'O(0)'])}, Z"
    play = Play(rooms, "Elf(3, {})", at=chance.sample(SQUARE, 4), turn=chance.choice([0, 90]))
    check_plans(play, chance, 6)
