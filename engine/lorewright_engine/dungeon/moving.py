"""What happens when a hero spawns, walks, fires or shoves."""

from lorewright_engine.dungeon.board import beside, moved
from lorewright_engine.dungeon.harm import add_coins, hurt
from lorewright_engine.dungeon.model import FIRE, ICE, POISON, WATER
from lorewright_engine.dungeon.state import RUNNING, UNSUPPORTED, WAITING_ROOM, Hero, Run
from lorewright_engine.dungeon.tiles import CELLS, CENTRE, DIRECTIONS, SIDE
from lorewright_engine.face import Json

FIRE_DAMAGE, FRESH_POISON, STALE_POISON, SHELL_DAMAGE = 1, -1, 3, 2
LONGEST_CHAIN = 8
NO_IMMUNITIES: frozenset[str] = frozenset()


def immunities(hero: Hero) -> frozenset[str]:
    found: frozenset[str] = hero.piece.values.get("elements", NO_IMMUNITIES)
    return found


def whereabouts(run: Run, cell: int) -> Json:
    if cell == WAITING_ROOM:
        return {"room": None, "x": None, "y": None}
    slot, within = divmod(cell, CELLS)
    x, y = run.positions[slot]
    return {
        "room": run.ground.room_ids[slot],
        "x": SIDE * x + within % SIDE,
        "y": SIDE * y + within // SIDE,
    }


def spawn(run: Run, number: int) -> None:
    _arrive(run, number, CELLS * run.main + CENTRE, "spawn")


def walk(run: Run, number: int, direction: int) -> None:
    hero, how = run.heroes[number], "step"
    for cell in run.board.line(hero.cell, direction):
        if not _arrive(run, number, cell, how):
            return
        if how == "step" and _element(run, hero, cell) != ICE:
            return
        how = "slide"


def _element(run: Run, hero: Hero, cell: int) -> str | None:
    element: str | None = run.ground.elements[cell]
    return (
        None if not element or run.cleared >> cell & 1 or element in immunities(hero) else element
    )


def _arrive(run: Run, number: int, cell: int, how: str, jumps: int = 0) -> bool:
    """False if the hero can go no further: by death, Zorg, or a portal."""
    hero, ground, slot = run.heroes[number], run.ground, cell // CELLS
    is_entry = slot != hero.cell // CELLS or jumps
    hero.cell = cell
    if run.log is not None:
        run.tell("HeroMoved", hero=number, how=how, **whereabouts(run, cell))
    if cell == WAITING_ROOM:
        return False
    if is_entry:
        if ground.memory:
            hero.visits = (*hero.visits, cell)[-ground.memory :]
        if coins := run.piles[slot]:
            hero.purse += (slot,) * coins
            add_coins(run, slot, -coins)
            run.tell("CoinsTaken", hero=number, room=ground.room_ids[slot], coins=coins)
        on_entry = ground.on_entry[slot]
        if on_entry and (landing := on_entry(run, number, slot)) is not None:
            if jumps < LONGEST_CHAIN:
                _arrive(run, number, landing, "portal", jumps + 1)
            else:
                run.end(UNSUPPORTED, f"portals made a chain of more than {LONGEST_CHAIN} jumps")
            return False
        if run.status != RUNNING:
            return False
    if hero.died_with is None and (element := _element(run, hero, cell)):
        _suffer(run, number, element)
    if hero.died_with is None and ground.tolls[cell]:
        _pay(run, number, ground.tolls[cell])
    return hero.died_with is None


def _suffer(run: Run, number: int, element: str) -> None:
    hero = run.heroes[number]
    if element == FIRE:
        hurt(run, number, FIRE_DAMAGE, FIRE)
    elif element == WATER:
        hurt(run, number, hero.hp, WATER)
    elif element == POISON:
        is_stale = run.marks >> hero.cell & 1
        run.marks |= 1 << hero.cell
        hurt(run, number, STALE_POISON if is_stale else FRESH_POISON, POISON)


def _pay(run: Run, number: int, toll: int) -> None:
    hero = run.heroes[number]
    if len(hero.purse) < toll:
        hurt(run, number, hero.hp, "toll")
        return
    paid = hero.purse[:toll]
    for slot in set(paid):
        add_coins(run, slot, paid.count(slot))
    hero.purse = hero.purse[toll:]
    run.tell("TollPaid", hero=number, coins=toll)


def shell(run: Run, cell: int, direction: int) -> tuple[int, int]:
    """The element cells, and the rooms that do damage, on a shell's line."""
    ground, cells, rooms = run.ground, 0, 0
    for each in run.board.line(cell, direction):
        cells |= bool(ground.elements[each]) << each
        rooms |= (ground.damage[each // CELLS] is not None) << each // CELLS
    return cells, rooms


def fire(run: Run, number: int, direction: int) -> None:
    gunner = run.heroes[number]
    gunner.shots -= 1
    cells, rooms = shell(run, gunner.cell, direction)
    stopped = [
        name for slot, name in enumerate(run.ground.room_ids) if (rooms & ~run.disarmed) >> slot & 1
    ]
    cleared = (cells & ~run.cleared).bit_count()
    run.tell(
        "ShellFired", hero=number, direction=DIRECTIONS[direction], cells=cleared, rooms=stopped
    )
    run.cleared, run.disarmed = run.cleared | cells, run.disarmed | rooms
    line = set(run.board.line(gunner.cell, direction))
    for other, hero in enumerate(run.heroes):
        if hero.cell in line:
            hurt(run, other, SHELL_DAMAGE, "shell")


def shove(run: Run, number: int, direction: int) -> None:
    hero = run.heroes[number]
    slot = hero.cell // CELLS
    x, y = to = beside(run.positions[slot], direction)
    hero.shoves = (*hero.shoves[:slot], hero.shoves[slot] - 1, *hero.shoves[slot + 1 :])
    run.move_rooms(moved(run.positions, slot, to))
    run.tell("RoomShoved", hero=number, room=run.ground.room_ids[slot], x=x, y=y)
