"""A shorthand for level records, and a player for them.

Pieces are written as Python calls: `"A, Z, D(2), E(fire), P(1, linear(2, -1))"`.
"""

import ast
from pathlib import Path

from lorewright_engine import Bundle
from lorewright_engine.dungeon import RULES_VERSION, DungeonGame
from lorewright_engine.dungeon.moving import whereabouts

SQUARE = [(0, 0), (1, 0), (0, 1), (1, 1)]


def _value(node):
    match node:
        case ast.Name(name):
            return name
        case ast.Set(parts) | ast.List(parts):
            return [_value(each) for each in parts]
        case ast.Dict(keys, values):
            table = {ast.unparse(k): _value(v) for k, v in zip(keys, values, strict=True)}
            return {"table": table} if table else []
        case ast.Call(ast.Name("linear"), [slope, offset]):
            return {"slope": _value(slope), "offset": _value(offset)}
        case ast.Call(ast.Name("pick" | "symbol" as kind), [name]):
            return {kind: _value(name)}
    return ast.literal_eval(node)


def _item(node):
    match node:
        case ast.BinOp(count, ast.Mult(), item):
            return {**_item(item), "count": _value(count)}
        case ast.Call(ast.Name("pick")):
            return _value(node)
        case ast.Call(ast.Name(kind), arguments):
            return {"type": kind, "args": [_value(each) for each in arguments]}
    return {"type": node.id, "args": []}


def items(text):
    return [_item(each) for each in ast.parse(f"[{text}]", mode="eval").body.elts]


def world(rooms, heroes="Warrior(1)", spells="", name="M", tiles=None):
    """`tiles` has, by room id, the rows from the top with spaces between them."""
    lists = {"rooms": items(rooms), "heroes": items(heroes), "spells": items(spells)}
    return {"name": name, **lists, "tiles": {k: v.split() for k, v in (tiles or {}).items()}}


def level(rooms, heroes="Warrior(1)", spells="", tiles=None, mirrors=(), **fields):
    return {"id": "it", "worlds": [world(rooms, heroes, spells, "M", tiles), *mirrors], **fields}


def condition(kind, **fields):
    return {"kind": kind, "text": kind, **fields}


def distance(left, op, offset=0, right="", **fields):
    sides = {"left": items(left), "right": items(right) or None}
    return condition("Distance", **sides, op=op, offset=offset, **fields)


def pick(name, source, count=1, options=(), order=False):
    return {"name": name, "from": source, "count": count, "options": list(options), "order": order}


def game_of(record):
    return DungeonGame(
        Bundle(Path(), {"dungeon": RULES_VERSION}, {"level": {"it": record}}, {}), "it"
    )


def snapshot(state):
    """All that a state holds, as plain values."""
    runs = [
        (
            {
                name: value
                for name, value in vars(run).items()
                if name not in ("ground", "board", "heroes")
            },
            [[getattr(hero, name) for name in hero.__slots__] for hero in run.heroes],
        )
        for run in state.runs
    ]
    placed = dict(state.placed), state.orientation, state.layout
    return dict(state.picks), placed, runs, state.result, list(state.actions)


class Play:
    """A level whose rooms are placed, in a line unless `at` says where, and whose run has begun."""

    def __init__(self, *lists, at=None, turn=0, main=None, record=None, **fields):
        self.game = game_of(record or level(*lists, **fields))
        self.state, self.events = self.game.start()
        for slot, room in enumerate(self.state.level.worlds[0].room_ids):
            x, y = at[slot] if at else (slot, 0)
            self.do("Place", room=room, x=x, y=y)
        self.do("Orient", degrees=turn)
        self.do("Start", **({"main": main} if main else {}))

    def do(self, kind, **fields):
        events = self.game.step(self.state, {"kind": kind, **fields})
        self.events += [
            {**event, "at": self.run.actions} if self.state.runs else event for event in events
        ]
        return self

    def until(self, action):
        run = self.run
        while run.actions < action:
            assert run.status == "running"
            self.do("Step")
        return self

    def cast(self, spell=0, **fields):
        return self.do("Cast", spell=spell, **fields)

    def finish(self):
        """Every world that is left, an action at a time so that events keep their numbers."""
        while not self.score:
            is_paused = self.run.heroes[self.run.active].is_asleep
            self.do("Finish" if is_paused else "Step")
        return self

    @property
    def run(self):
        return self.state.runs[-1]

    @property
    def score(self):
        return self.game.outcome(self.state)

    @property
    def hp(self):
        return [hero.hp for hero in self.run.heroes]

    @property
    def piles(self):
        return {
            room: n for room, n in zip(self.run.ground.room_ids, self.run.piles, strict=True) if n
        }

    def end(self):
        """The last world's status, its actions and its heroes' HP."""
        return self.finish().run.status, self.run.actions, self.hp

    def cell(self, hero=0):
        found = whereabouts(self.run, self.run.heroes[hero].cell)
        return found["room"] and (found["x"], found["y"])

    def told(self, kind, *names):
        """Those fields of each event of a kind. `at` is the number of its action."""
        rows = [tuple(each[name] for name in names) for each in self.events if each["kind"] == kind]
        return [row[0] if len(names) == 1 else row for row in rows]

    def route(self, hero=0):
        """The rooms that a hero goes through, to the end."""
        rooms = [
            room for who, room in self.finish().told("HeroMoved", "hero", "room") if who == hero
        ]
        return " ".join(str(room) for n, room in enumerate(rooms) if rooms[n - 1 : n] != [room])
