"""All that the search finds in one campaign. Each part is worked out when first wanted."""

from functools import cached_property

from lorewright.api import Value
from lorewright.packs.dialogue.search import dead_ends, economy, losses, unattended
from lorewright.packs.dialogue.search.asking import QUESTION_BUDGET, Asker, Shown, Undecided
from lorewright.packs.dialogue.search.coverage import Coverage, cover
from lorewright.packs.dialogue.search.facts import ALWAYS, Guard
from lorewright.packs.dialogue.search.graph import CHOICES, NOWHERE, Edge, Graph
from lorewright.packs.dialogue.search.plans import Goal
from lorewright.packs.dialogue.search.states import OutOfBudgetError, Trust


class Inquiry:
    def __init__(self, graph: Graph, budget: int = QUESTION_BUDGET) -> None:
        self.graph = graph
        self.asker = Asker(graph, budget)
        self.soft_locks = dead_ends.soft_locks(self.asker)
        self.traps = dead_ends.traps(self.asker)
        self._trapped = {index for _, loop in self.traps for index in loop}
        locked = {shown.edge.source for shown in self.soft_locks}
        restarts = dead_ends.restart_nodes(graph, self.asker.loops)
        dead_ends.allow_escape(graph, locked | self._trapped | restarts)

    @cached_property
    def coverage(self) -> Coverage:
        return cover(self.asker, Trust.ASIDES)

    @cached_property
    def skipped_options(self) -> list[Shown]:
        """Groups of Yarn options that can all be unavailable."""
        dialogues = self.graph.story.dialogues
        return [
            shown
            for node in self.graph.nodes
            if node.sort == CHOICES and node.fallback and node.fallback.target != NOWHERE
            if dialogues[node.dialogue].get("origin", {}).get("format") == "yarn"
            if (shown := dead_ends.all_hidden(self.asker, node.fallback))
        ]

    @cached_property
    def endless_for_bots(self) -> list[Shown]:
        return unattended.endless_for_bots(self.asker, self._trapped)

    @cached_property
    def unchecked_payments(self) -> list[economy.AtEffect]:
        return economy.unchecked_payments(self.asker)

    @cached_property
    def farmed_in_loops(self) -> list[economy.AtEffect]:
        return economy.farmed_in_loops(self.asker)

    @cached_property
    def farmed_in_talks(self) -> list[economy.AtEffect]:
        reported = {each.shown.edge for each in self.farmed_in_loops}
        return economy.farmed_in_talks(self.asker, reported)

    @cached_property
    def lost_npcs(self) -> dict[str, Shown]:
        return losses.lost_npcs(self.asker, self.coverage.reached)

    def always_recruited(self, hero: str, stage: str) -> Edge | None:
        return losses.always_recruited(self.graph, hero, stage)

    def always_declines(self, recruit: str) -> bool:
        return losses.always_declines(self.graph, recruit)

    def never_holding(self, gate: Edge) -> list[Value]:
        """The first of a shut edge's conditions that would shut it alone, if one is found."""
        conditions, variables = gate.written["conditions"], self.graph.variables
        is_choice = "label" in gate.written
        if is_choice and len(conditions) == 1 and not gate.guard.is_unknown:
            return list(conditions)
        whole_guard = gate.guard
        try:
            for condition in conditions:
                if (alone := variables.guard([condition])).is_unknown:
                    continue
                if alone.on in self.coverage.unset_flags(gate):
                    return [condition]
                if self._is_shut_by(gate, alone) and (
                    is_choice or not self._is_shut_by(gate, ALWAYS)
                ):
                    return [condition]
                gate.guard = whole_guard
        except OutOfBudgetError:
            pass
        finally:
            gate.guard = whole_guard
        return []

    def _is_shut_by(self, gate: Edge, guard: Guard) -> bool:
        gate.guard = guard
        return self.asker.for_explaining(Trust.ASIDES).find(Goal([gate])) is None

    def undecided(self) -> list[Undecided]:
        """Of all that has been asked so far."""
        unknown = self.coverage.unknown if "coverage" in vars(self) else []
        return [*self.asker.undecided, *(Undecided(e, "the player can get here") for e in unknown)]
