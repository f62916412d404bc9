"""Verdicts and figures from the code behind `prove` and `simulate`, kept while they still hold."""

import json
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

from lorewright.playing.catalogue import Subject
from lorewright.playing.proving import DEFAULT_BUDGET, Settled, prove
from lorewright.playing.simulating import FIRST_SEED, Player, Simulation, simulate
from lorewright.playing.touring import Seen, take_tours
from lorewright.playing.workers import Workers
from lorewright.project.files import WITNESS_FOLDER

Result = TypeVar("Result")


class Memory:
    """What one build worked out, for the next. What a build does not ask for is forgotten."""

    def __init__(self) -> None:
        self._earlier: dict[Hashable, object] = {}
        self._asked: dict[Hashable, object] = {}

    def recall(self, key: Hashable, work: Callable[[], Result]) -> Result:
        if key not in self._asked:
            self._asked[key] = self._earlier[key] if key in self._earlier else work()
        return cast(Result, self._asked[key])

    def forget_the_rest(self) -> None:
        self._earlier, self._asked = self._asked, {}


class Evidence:
    """Each method takes `depends_on`: whatever its result reads, beyond the engine's own hash."""

    def __init__(
        self, workers: Workers, memory: Memory, games: int, test_results: tuple[Path, ...]
    ) -> None:
        self.test_results = test_results
        self.catalogue = workers.catalogue
        self.games = games
        self._workers = workers
        self._memory = memory

    def verdicts(self, subject: Subject, depends_on: Any) -> list[Settled]:
        root = self.catalogue.bundle.root
        recorded = root / WITNESS_FOLDER
        if not recorded.resolve().is_relative_to(root):
            # No witness is in a file, so none is read from outside the project.
            recorded = root / "lorewright.yaml"
        files = sorted(recorded.glob(f"{subject.file_stem}.*.json"))
        stamps = [(file.name, file.lstat().st_mtime_ns) for file in files]
        key = ("verdicts", *self._key(subject, [depends_on, stamps]))
        return self._memory.recall(
            key, lambda: list(prove(self._workers, [subject], DEFAULT_BUDGET, recorded))
        )

    def simulation(self, player: Player, depends_on: Any) -> Simulation:
        seeds = range(FIRST_SEED, FIRST_SEED + self.games)
        key = (player, seeds, *self._key(player.subject, depends_on))
        return self._memory.recall(key, lambda: simulate(self._workers, player, seeds))

    def sights(self, subject: Subject) -> list[Seen]:
        """The many claims of a tour."""

        def work() -> list[Seen]:
            return list(take_tours(self.catalogue, [subject], DEFAULT_BUDGET))

        return self._memory.recall(("sights", *self._key(subject, None)), work)

    def _key(self, subject: Subject, depends_on: Any) -> tuple[Hashable, ...]:
        return subject, self.catalogue.table(subject).engine.content_hash, json.dumps(depends_on)
