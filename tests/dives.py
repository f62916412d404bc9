"""The repository's Dive, and short ways to get somewhere in it."""

import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from lorewright.cli import main
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.values import copy_value
from lorewright_engine.dive import PORTAL, Dive
from support import Folder


@cache
def shipped():
    with tempfile.TemporaryDirectory() as scratch:
        return compiled(run_project(Folder(Path(scratch)).copy_content(["dive"]).root))


def editable():
    return replace(shipped(), kinds=copy_value(shipped().kinds))


def with_only(*cards):
    """Other cards of their categories are left out, so that these are always offered."""
    bundle = editable()
    upgrades = bundle.kinds["upgrade"]
    taken = {upgrades[card]["category"] for card in cards}
    for name in [n for n, each in upgrades.items() if each["category"] in taken]:
        if name not in cards:
            del upgrades[name]
    return bundle


def begun(bundle=None, floor=1, biome="thornwood", kind="raid", tuning=None, seed=0):
    dive = Dive(bundle or shipped(), seed=seed)
    dive.retune(tuning or {})
    dive.progress.checkpoints[biome] = floor
    dive.begin(biome, floor, kind, {"potions": 2, "cells": 1})
    return dive


def take_portal(dive):
    dive.kill_guardian()
    return dive.board(PORTAL)


def descend(dive, card=None, times=1):
    for _ in range(times):
        take_portal(dive)
        dive.pick_card(card)


def find(dive, name, value, slot=None):
    return dive.pick_up(name, value, slot)[0]["item"]


def kinds(events):
    return [event["kind"] for event in events]


def call(*arguments, typed=""):
    """A command in this process, in the current folder. A refusal is raised."""
    one_job = ["--jobs=1"] * (arguments[0] in ("prove", "simulate"))
    return CliRunner().invoke(main, [*arguments, *one_job], input=typed, catch_exceptions=False)
