"""A level as the core plays and proves it."""

from functools import partial

from lorewright.api import (
    Budget,
    Claim,
    Exhausted,
    Playable,
    Playthrough,
    Setup,
    Table,
    View,
    join,
    quote,
)
from lorewright.packs.dungeon.playing.view import DungeonView
from lorewright.packs.dungeon.solving.solver import Solver
from lorewright.packs.dungeon.solving.spare_spells import spare_spells
from lorewright.packs.dungeon.solving.witnessing import Solution, is_won, play
from lorewright_engine import Bundle, BundleError, IllegalActionError
from lorewright_engine.dungeon import DungeonGame, State


class LevelTable(Table):
    engine: DungeonGame
    uses_seed = False

    def __init__(self, bundle: Bundle, level_id: str, _: Setup) -> None:
        self.engine = DungeonGame(bundle, level_id)
        self._record = self.engine.record

    def view(self) -> View:
        return DungeonView(self.engine)

    def claims(self) -> list[Claim]:
        search = partial(self._search, None)
        if self._record.get("unsolvable"):
            return [Claim("unsolvable", lambda: None, search, is_won, is_of_absence=True)]
        return [
            Claim("solvable", lambda: None, search, is_won, warning=self._warning),
            *(
                Claim(
                    f"solvable with bonus {index + 1}",
                    lambda: None,
                    partial(self._search, index),
                    partial(is_won, bonus=index),
                )
                for index in range(len(self._record.get("bonuses", ())))
            ),
        ]

    def _authors(self) -> State | str | None:
        """The game that the level's own solution plays, or why it cannot be played."""
        try:
            solution = self._record.get("solution")
            return play(self.engine, solution) if solution else None
        except IllegalActionError as error:
            return str(error)

    def _search(self, bonus: int | None, budget: Budget) -> Playthrough | Exhausted | None:
        if isinstance(state := self._authors(), State) and is_won(state, bonus):
            return Playthrough(0, state.actions)

        def confirm(solution: Solution) -> bool:
            return is_won(play(self.engine, solution.as_json()), bonus)

        verdict = Solver(self._record, budget.limit, bonus, confirm).solve()
        budget.spent, budget.account = verdict.states, verdict.reason
        if verdict.solution:
            return Playthrough(0, play(self.engine, verdict.solution.as_json()).actions)
        return Exhausted(verdict.reason) if verdict.is_complete else None

    def _warning(self, won: State, budget: Budget) -> str | None:
        warnings = []
        if isinstance(state := self._authors(), str):
            warnings.append(f"its own solution cannot be played: {state}")
        elif state and state.result and not is_won(state):
            warnings.append(f"its own solution scores {quote(state.result['score'])}")
        if spare := spare_spells(won, budget.limit):
            warnings.append(f"it can be won with a spell left unused: {join(spare, 'or')}")
        return "; ".join(warnings) or None


def _why_unavailable(bundle: Bundle, level_id: str) -> str | None:
    try:
        DungeonGame(bundle, level_id)
    except BundleError as error:
        reasons = bundle.record("level", level_id).get("unavailable")
        return "; ".join(reasons) if reasons else str(error).removeprefix("it is unavailable: ")
    return None


LEVELS = Playable("level", (), lambda _, __: [{}], LevelTable, unavailable=_why_unavailable)
