"""`make golden` rewrites the golden runs, after a change of rules or content that is meant."""

from pathlib import Path

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue
from lorewright.playing.simulating import Player, simulate
from lorewright.playing.workers import Workers

HERE = Path(__file__).resolve().parent

catalogue = Catalogue(compiled(run_project(HERE.parent.parent)))
for old in HERE.glob("*.json"):
    old.unlink()
with Workers(catalogue, 1) as workers:
    for subject in (each for each in catalogue.subjects() if each.kind == "world"):
        for policy, seed in (("lookahead", 1), ("random", 2)):
            simulate(workers, Player(subject, policy), range(seed, seed + 1), traces=HERE)
