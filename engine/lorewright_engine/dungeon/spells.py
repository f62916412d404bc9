"""The types of spell. A new one is one entry of SPELLS."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations
from typing import NamedTuple

from lorewright_engine.dungeon.board import Position, Positions, beside, moved
from lorewright_engine.dungeon.harm import hurt
from lorewright_engine.dungeon.model import Parameter, Piece
from lorewright_engine.dungeon.moving import whereabouts
from lorewright_engine.dungeon.scheduler import settle
from lorewright_engine.dungeon.state import RUNNING, WAITING_ROOM, Hero, Run
from lorewright_engine.dungeon.tiles import CELLS, SIDES
from lorewright_engine.face import IllegalActionError

# A Selection among many heroes can be cast in more ways than can ever be listed.
MOST_CASTS = 10_000


class Cast(NamedTuple):
    spell: int
    # Whom it is aimed at, or whom a Selection names.
    heroes: tuple[int, ...] = ()
    # The spell that a Selection applies.
    inner: int | None = None
    # Where a Move sends each room, and the other room of a Swap.
    to: tuple[Position, ...] = ()
    room: int | None = None


@dataclass(frozen=True)
class SpellType:
    parameters: Sequence[Parameter]
    # Given the heroes that it affects. It raises IllegalActionError before it changes anything.
    apply: Callable[[Run, Piece, Sequence[int], Cast], None] | None
    # Whom it affects when it is not aimed. None if it must be aimed at one living hero.
    affects: Callable[[Run], Sequence[int]] | None = None
    # The fields of a cast that it reads, and each way in which they can be filled.
    reads: Sequence[str] = ()
    variants: Callable[[Run, Sequence[int], Cast], Iterable[Cast]] = lambda _, __, cast: [cast]


def is_window_open(run: Run) -> bool:
    return run.status == RUNNING and run.actions > 0


def cast(run: Run, made: Cast) -> None:
    """A refused cast raises IllegalActionError, and changes and spends nothing."""
    if not is_window_open(run):
        raise IllegalActionError("a spell can be cast only between actions, after the first")
    spell = _unspent(run, made.spell)
    if spell.type == "Selection":
        spell, affected = _selected(run, spell, made)
    elif made.inner is not None:
        raise IllegalActionError("only a Selection applies another spell")
    elif affects := SPELLS[spell.type].affects:
        if made.heroes:
            raise IllegalActionError(f"{spell.type} is not aimed at a hero")
        affected = affects(run)
    elif len(made.heroes) != 1 or not _hero(run, made.heroes[0]).is_alive:
        raise IllegalActionError(f"{spell.type} is aimed at one living hero")
    else:
        affected = made.heroes
    kind = SPELLS[spell.type]
    if (made.to and "to" not in kind.reads) or (made.room is not None and "room" not in kind.reads):
        raise IllegalActionError(f"{spell.type} takes no such position or room")
    if kind.apply:
        kind.apply(run, spell, affected, made)
    run.spent |= 1 << made.spell | (0 if made.inner is None else 1 << made.inner)
    settle(run)


def candidates(run: Run) -> Iterator[Cast]:
    """Every cast that may be legal, up to a limit. The ground notes if any was left out."""
    every = _every_cast(run)
    yield from islice(every, MOST_CASTS)
    if next(every, None):
        run.ground.has_unlisted_casts = True


def _every_cast(run: Run) -> Iterator[Cast]:
    """Equal spells count once, and so do far-off positions."""
    spells = run.ground.world.spells
    unspent = {spells[n]: n for n in reversed(range(len(spells))) if not run.spent >> n & 1}
    ordered = sorted(unspent.values()) if is_window_open(run) else []
    living = [number for number, hero in enumerate(run.heroes) if hero.is_alive]
    for index in ordered:
        kind = SPELLS[spells[index].type]
        if spells[index].type == "Selection":
            able = range(len(run.heroes)) if spells[index]["corpses"] else living
            for inner in (each for each in ordered if SPELLS[spells[each].type].affects):
                # Only a Swap minds the order in which they are named.
                choose = permutations if spells[inner].type == "Swap" else combinations
                applied = SPELLS[spells[inner].type]
                # A hero in the waiting room has no room to move or swap.
                some = [n for n in able if not applied.reads or run.heroes[n].cell != WAITING_ROOM]
                for named in (each for size in range(len(some)) for each in choose(some, size + 1)):
                    yield from applied.variants(run, named, Cast(index, named, inner))
        elif kind.affects:
            yield from kind.variants(run, kind.affects(run), Cast(index))
        else:
            yield from (Cast(index, (number,)) for number in living)


def _unspent(run: Run, index: int) -> Piece:
    spells = run.ground.world.spells
    if not 0 <= index < len(spells):
        raise IllegalActionError(f"there is no spell {index}")
    if run.spent >> index & 1:
        raise IllegalActionError(f"{spells[index]} has been spent")
    return spells[index]


def _hero(run: Run, number: int) -> Hero:
    if not 0 <= number < len(run.heroes):
        raise IllegalActionError(f"there is no hero {number}")
    return run.heroes[number]


def _selected(run: Run, selection: Piece, made: Cast) -> tuple[Piece, Sequence[int]]:
    if made.inner is None or not SPELLS[(inner := _unspent(run, made.inner)).type].affects:
        raise IllegalActionError("a Selection applies an Attack, a Teleport, a Move or a Swap")
    if not made.heroes or len(set(made.heroes)) < len(made.heroes):
        raise IllegalActionError("a Selection names at least one hero, and none twice")
    heroes = [_hero(run, number) for number in made.heroes]
    if not selection["corpses"] and not all(hero.is_alive for hero in heroes):
        raise IllegalActionError("this Selection cannot name the dead")
    return inner, made.heroes


def _everyone(run: Run) -> Sequence[int]:
    return range(len(run.heroes))


def _the_active(run: Run) -> Sequence[int]:
    return [run.active or 0]


def _attack(run: Run, spell: Piece, affected: Sequence[int], _: Cast) -> None:
    for number in sorted(affected):
        hurt(run, number, spell["damage"], "attack")


def _teleport(run: Run, spell: Piece, affected: Sequence[int], _: Cast) -> None:
    for number in sorted(affected):
        hero, back = run.heroes[number], spell["back"]
        hero.cell = hero.visits[-back] if 1 <= back <= len(hero.visits) else WAITING_ROOM
        if hero.is_alive and hero.cell >= 0 and run.ground.rooms[hero.cell // CELLS].type == "A":
            run.main = hero.cell // CELLS
        if run.log is not None:
            run.tell("HeroMoved", hero=number, how="teleport", **whereabouts(run, hero.cell))


def _rooms_of(run: Run, affected: Sequence[int]) -> list[int]:
    """Empty if one of them is in the waiting room."""
    slots = [run.heroes[number].cell // CELLS for number in affected]
    return list(dict.fromkeys(slots)) if min(slots) >= 0 else []


def _move(run: Run, _: Piece, affected: Sequence[int], made: Cast) -> None:
    if not (slots := _rooms_of(run, affected)):
        raise IllegalActionError("a hero in the waiting room has no room to move")
    if len(made.to) != len(slots) or len({*made.to, *run.positions}) < len(slots) + len(
        run.positions
    ):
        raise IllegalActionError("each room that moves needs an empty position of its own")
    _rearrange(run, dict(zip(slots, made.to, strict=True)))


def _swap(run: Run, _: Piece, affected: Sequence[int], made: Cast) -> None:
    if not (slots := _rooms_of(run, affected)):
        raise IllegalActionError("a hero in the waiting room has no room to swap")
    if made.room is None or made.room in slots or not 0 <= made.room < len(run.positions):
        raise IllegalActionError("a Swap needs one other room")
    ring = [*slots, made.room]
    _rearrange(run, {slot: run.positions[ring[(n + 1) % len(ring)]] for n, slot in enumerate(ring)})


def _rearrange(run: Run, places: dict[int, Position]) -> None:
    positions = tuple(places.get(slot, each) for slot, each in enumerate(run.positions))
    names = run.ground.room_ids
    # A seam that a Mechanic has spoilt elsewhere is not this spell's doing.
    for slot, other, side in run.ground.board(positions).bad_seams:
        if slot in places or other in places:
            where = f"the {SIDES[side]} of {names[slot]}, against {names[other]}"
            raise IllegalActionError(f"wall would face floor on {where}")
    run.move_rooms(positions)
    for slot, (x, y) in places.items():
        run.tell("RoomMoved", room=names[slot], x=x, y=y)


def _destinations(run: Run, affected: Sequence[int], made: Cast) -> Iterator[Cast]:
    slots = _rooms_of(run, affected)
    found: set[tuple[Position, ...]] = set()
    for order in permutations(slots) if slots else ():
        staying = [each for slot, each in enumerate(run.positions) if slot not in slots]
        for positions in _placings(run.positions, run.positions, staying, order):
            if (to := tuple(positions[slot] for slot in slots)) not in found:
                found.add(to)
                yield made._replace(to=to)


def _placings(
    before: Positions, positions: Positions, placed: list[Position], slots: Sequence[int]
) -> Iterator[Positions]:
    if not slots:
        yield positions
        return
    touching = dict.fromkeys(beside(each, direction) for each in placed for direction in range(4))
    far_off = max(x for x, _ in (*before, *placed)) + 2 * len(before), 0
    for to in (*(each for each in touching if each not in placed and each not in before), far_off):
        yield from _placings(before, moved(positions, slots[0], to), [*placed, to], slots[1:])


def _partners(run: Run, affected: Sequence[int], made: Cast) -> Iterator[Cast]:
    slots = _rooms_of(run, affected)
    return (
        made._replace(room=slot)
        for slot in range(len(run.positions))
        if slots and slot not in slots
    )


def _sleep(run: Run, _: Piece, affected: Sequence[int], __: Cast) -> None:
    hero = run.heroes[affected[0]]
    if hero.is_asleep:
        raise IllegalActionError("that hero is already asleep")
    hero.is_asleep, hero.is_stuck = True, False


def _wake(run: Run, _: Piece, affected: Sequence[int], __: Cast) -> None:
    if not run.heroes[affected[0]].is_asleep:
        raise IllegalActionError("that hero is awake")
    run.heroes[affected[0]].is_asleep = False


def _banality(run: Run, _: Piece, affected: Sequence[int], __: Cast) -> None:
    hero = run.heroes[affected[0]]
    hero.piece, hero.shots, hero.shoves = (
        Piece("Warrior", {"hp": hero.hp}),
        0,
        (0,) * len(hero.shoves),
    )


SPELLS = {
    "Attack": SpellType([Parameter("damage", "number")], _attack, _everyone),
    "Teleport": SpellType([Parameter("back", "count")], _teleport, _the_active),
    "Move": SpellType([], _move, _the_active, ["to"], _destinations),
    "Swap": SpellType([], _swap, _the_active, ["room"], _partners),
    "Selection": SpellType([Parameter("corpses", "truth")], None),
    "Sleep": SpellType([], _sleep),
    "Wake": SpellType([], _wake),
    "Banality": SpellType([], _banality),
}
