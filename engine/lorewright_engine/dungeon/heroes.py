"""The types of hero. A new one is one entry of HEROES."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lorewright_engine.dungeon import planning
from lorewright_engine.dungeon.model import Parameter
from lorewright_engine.dungeon.planning import Move
from lorewright_engine.dungeon.state import Hero, Run
from lorewright_engine.dungeon.tiles import CELLS

# The first move toward some rooms, which are given as a mask. None if they cannot be reached.
Plan = Callable[[Run, Hero, int], Move | None]


@dataclass(frozen=True)
class HeroType:
    """Parameters named `elements`, `shots`, `budgets`, `weights` or `pull` work as usual."""

    parameters: Sequence[Parameter]
    plan: Plan
    # A move that comes before any plan.
    urge: Callable[[Run, Hero], Move | None] | None = None


def decide(run: Run, hero: Hero) -> Move | None:
    """None to wait."""
    kind = HEROES[hero.piece.type]
    return (kind.urge and kind.urge(run, hero)) or _toward_the_heaviest(run, hero, kind.plan)


def _toward_the_heaviest(run: Run, hero: Hero, plan: Plan) -> Move | None:
    for targets in _rooms_by_weight(run, hero):
        if targets >> hero.cell // CELLS & 1:
            break
        if move := plan(run, hero, targets):
            return move
    return None


def _rooms_by_weight(run: Run, hero: Hero) -> Iterator[int]:
    """Masks of rooms of equal perceived weight, the heaviest first."""
    own = hero.piece.values.get("weights")
    pulling = [
        other
        for other in run.heroes
        if "pull" in other.piece.values and other is not hero and other.is_alive and other.cell >= 0
    ]
    if not (own or pulling):
        yield from (run.ground.zorg, ~run.ground.zorg)
        return
    by_weight: dict[float, int] = {}
    for slot, room in enumerate(run.ground.rooms):
        values = [(own or {}).get(room.type, room.type == "Z")]
        values += [other.piece["pull"] for other in pulling if other.cell // CELLS == slot]
        weight = sum(values) / len(values)
        by_weight[weight] = by_weight.get(weight, 0) | 1 << slot
    yield from (by_weight[weight] for weight in sorted(by_weight, reverse=True))


def _fire_at_once(run: Run, hero: Hero) -> Move | None:
    shots = planning.useful_shots(run, hero.cell, run.cleared, run.disarmed)
    if not hero.shots or not (directions := [direction for direction, _, _ in shots]):
        return None
    best = _toward_the_heaviest(run, hero, planning.best_shot) if len(directions) > 1 else None
    return best or Move(planning.FIRE, directions[0])


_HP = Parameter("hp", "hp")
HEROES = {
    "Warrior": HeroType([_HP], planning.quickest),
    "Elf": HeroType([_HP, Parameter("elements", "elements")], planning.healthiest),
    "Gunner": HeroType([_HP, Parameter("shots", "limit")], planning.healthiest, _fire_at_once),
    "Mechanic": HeroType([_HP, Parameter("budgets", "budgets")], planning.shoving),
    "Princess": HeroType(
        [_HP, Parameter("weights", "weights"), Parameter("pull", "number", 1)], planning.healthiest
    ),
}
