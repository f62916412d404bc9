"""Whether a game of a level can begin at all: with some picks, and on some layout."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import prod

from lorewright.api import Fault, Record, Value
from lorewright_engine.chance import Chance
from lorewright_engine.dungeon.board import Position, beside
from lorewright_engine.dungeon.loading import MalformedError, Picks, listed_ways, load_level
from lorewright_engine.dungeon.model import Level, UnsupportedError
from lorewright_engine.dungeon.tiles import seam_fits

_MOST_PICKS_TRIED = 1_000
_MOST_LAYOUTS_TRIED = 5_000


def some_level(record: Value) -> Level:
    """Raises UnsupportedError or MalformedError, if no picks that it tries make one."""
    return next(_levels(record))


def _levels(record: Value) -> Iterator[Level]:
    refusals: list[Exception] = []
    tried = 0
    for picks in _some_picks(record):
        tried += 1
        try:
            yield load_level(record, picks)
        except (MalformedError, UnsupportedError) as error:
            refusals.append(error)
    if len(refusals) == tried:
        # What the rules leave undefined might have made a level, so that is no fault.
        raise min(refusals, key=lambda each: isinstance(each, MalformedError))


def _some_picks(record: Value) -> Iterator[Picks]:
    """Those that the engine offers, or a sample of them. Then the author's own."""
    names = [pick["name"] for pick in record["picks"]]
    yield {pick["name"]: next(listed_ways(pick)) for pick in record["picks"]}
    ways = [list(listed_ways(pick)) for pick in record["picks"]]
    if prod(map(len, ways)) <= _MOST_PICKS_TRIED:
        yield from (dict(zip(names, each, strict=True)) for each in islice(product(*ways), 1, None))
    else:
        chance = Chance(0)
        for _ in range(_MOST_PICKS_TRIED):
            # Large numbers often make too many pieces, so the early ways are favoured.
            drawn = [each[chance.below(chance.below(len(each)) + 1)] for each in ways]
            yield dict(zip(names, drawn, strict=True))
    if names and record.get("solution", {}).get("picks", {}).keys() == set(names):
        yield record["solution"]["picks"]


def seam_faults(level: Record) -> Iterator[Fault]:
    joiner, tried = Joiner(), set[tuple[str, ...]]()
    for loaded in _levels(level.value):
        tiles = tuple(sorted(room.tile for room in loaded.worlds[0].rooms))
        if tiles not in tried and joiner.can_join(tiles):
            return
        tried.add(tiles)
    if joiner.has_given_up:
        message = f"none of {_MOST_LAYOUTS_TRIED:,} layouts that were tried joins all these rooms"
        yield Fault(level.key_at("tiles"), message, "show one in a `solution`", mild=True)
    else:
        hint = "where rooms touch, wall must face wall and floor must face floor"
        yield Fault(level.key_at("tiles"), "no layout can join all these rooms", hint)


class Joiner:
    """Any dungeon can be built from any one of its rooms outwards, with every seam fitting."""

    def __init__(self) -> None:
        self.has_given_up = False
        self._seen: set[frozenset[tuple[Position, str]]] = set()
        self._tried = 0

    def can_join(self, tiles: Sequence[str]) -> bool:
        left = Counter(tiles)
        kin = [tiles[0]]
        for tile in kin:
            kin += [
                t for t in left if t not in kin and any(seam_fits(tile, t, n) for n in range(4))
            ]
        if len(kin) < len(left):
            return False
        # The rarest come first, since the usual tile fits itself in countless ways.
        order = sorted(left, key=left.__getitem__)
        self._seen.clear()
        return self._grows({(0, 0): order[0]}, left - Counter(order[:1]), order)

    def _grows(self, placed: dict[Position, str], left: Counter[str], order: list[str]) -> bool:
        if not left:
            return True
        if (key := frozenset(placed.items())) in self._seen:
            return False
        self._seen.add(key)
        self._tried += 1
        self.has_given_up |= self._tried > _MOST_LAYOUTS_TRIED
        if self.has_given_up:
            return False
        sides = (beside(position, side) for position in reversed(placed) for side in range(4))
        free = [position for position in dict.fromkeys(sides) if position not in placed]
        for tile, position in product((each for each in order if left[each]), free):
            touching = ((placed.get(beside(position, side)), side) for side in range(4))
            if all(seam_fits(tile, other, side) for other, side in touching if other):
                if self._grows({**placed, position: tile}, left - Counter([tile]), order):
                    return True
                if self.has_given_up:
                    return False
        return False
