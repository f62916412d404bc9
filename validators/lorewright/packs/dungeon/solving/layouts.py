"""The layouts of a level that meet its distances. Equal rooms are placed in one order only."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from lorewright.packs.dungeon.solving.shapes import Shape, pick, shuffled, winding
from lorewright_engine.dungeon import Layout, Level, conditions
from lorewright_engine.dungeon.board import Ground, Position, Positions
from lorewright_engine.dungeon.tiles import seam_fits
from lorewright_engine.face import Json

# How often a drawn layout is one long walk, with every room on it.
_WHOLE_WALKS = 0.5


class Layouts:
    def __init__(self, level: Level, wanted: Sequence[Json]) -> None:
        """Raises UnsupportedError for a distance that names no one room."""
        worlds, base = level.worlds, level.worlds[0]
        self.size = len(base.rooms)
        self.mains = [slot for slot, room in enumerate(base.rooms) if room.type == "A"]
        self._ends = [slot for slot, room in enumerate(base.rooms) if room.type == "Z"]
        tests = [
            conditions.distance_test(worlds[index], each)
            for each in wanted
            if each["kind"] in conditions.OF_DISTANCE
            for index in conditions.worlds_of(level, each)
        ]
        self._tests = [test for _, test in tests]
        # Rooms that distances name are placed first, so that a failure cuts off the most.
        named = [slot for slots, _ in sorted(tests, key=lambda t: len(t[0])) for slot in slots]
        self._order = list(dict.fromkeys([*named, *range(self.size)]))
        self._tests_at: list[list[Callable[[Positions], bool]]] = [[] for _ in self._order]
        for slots, test in tests:
            self._tests_at[max(map(self._order.index, slots), default=0)].append(test)
        # In a mirror, it matters which A comes first.
        sorts = [
            (slot,)
            if any(world.rooms[slot].type == "A" for world in worlds[1:])
            else tuple(w.rooms[slot] for w in worlds)
            for slot in self._order
        ]
        self._twins = [
            max((n for n in range(d) if sorts[n] == s), default=None) for d, s in enumerate(sorts)
        ]
        self._later_twins = [sorts[depth + 1 :].count(sort) for depth, sort in enumerate(sorts)]
        can_mismatch = not all(
            seam_fits(a.tile, b.tile, side)
            for a in base.rooms
            for b in base.rooms
            for side in (0, 1)
        )
        self._ground = Ground(base, 0) if can_mismatch else None

    def of_shape(self, shape: Shape) -> Iterator[Layout | None]:
        """None stands for a part that a distance, a seam or the order of equal rooms ruled out."""
        positions: list[Position] = [shape[0]] * self.size
        chosen = [0] * self.size

        def placed(depth: int, free: list[int]) -> Iterator[Layout | None]:
            if depth == self.size:
                whole = tuple(positions)
                yield from (
                    (Layout(whole, main) for main in self.mains) if self._fits(whole) else [None]
                )
                return
            twin, tests = self._twins[depth], self._tests_at[depth]
            # Equal rooms take rising places, so each leaves room for those that come after it.
            places = free[: len(free) - self._later_twins[depth]]
            places = places if twin is None else [each for each in places if each > chosen[twin]]
            if not places:
                yield None
            for index in places:
                chosen[depth], positions[self._order[depth]] = index, shape[index]
                if not tests or all(test(tuple(positions)) for test in tests):
                    yield from placed(depth + 1, [each for each in free if each != index])
                else:
                    yield None

        return placed(0, list(range(self.size)))

    def promising(self, chance: Random) -> Layout | None:
        """A walk from A to Z through many of the rooms. None if it breaks a distance or a seam."""
        length = (
            self.size
            if chance.random() < _WHOLE_WALKS
            else pick(chance, list(range(2, self.size + 1)))
        )
        main, end = pick(chance, self.mains), pick(chance, self._ends)
        order = [main, *shuffled(chance, [n for n in range(self.size) if n not in (main, end)])]
        order.insert(length - 1, end)
        if length < self.size and chance.random() < _WHOLE_WALKS:
            order = shuffled(chance, order)
        return self.checked(winding(chance, self.size, length), order, main)

    def checked(self, shape: Shape, order: list[int], main: int) -> Layout | None:
        """`order` has the room for each position of the shape."""
        by_slot = dict(zip(order, shape, strict=True))
        positions = tuple(by_slot[slot] for slot in range(self.size))
        is_legal = all(test(positions) for test in self._tests) and self._fits(positions)
        return Layout(positions, main) if is_legal else None

    def _fits(self, positions: Positions) -> bool:
        return self._ground is None or not self._ground.board(positions).bad_seams
