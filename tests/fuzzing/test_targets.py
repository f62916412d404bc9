"""Each parser on damaged input. `LOREWRIGHT_FUZZ_ROUNDS=500` gives each that many inputs."""

import gc
import os

import pytest

from fuzzing.mutator import rounds
from fuzzing.running import Hang, fuzz, stopping_a_hang
from fuzzing.targets import TARGETS
from lorewright.reading import toml_format


@pytest.fixture(autouse=True)
def collecting(monkeypatch):
    """A command keeps its values until it exits, and here thousands may run in one process."""
    monkeypatch.setattr(gc, "freeze", lambda: None)


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_ends_in_a_clear_answer(tmp_path, name):
    target = TARGETS[name]
    seed = os.environ.get("LOREWRIGHT_FUZZ_SEED", "")
    fuzz(target, tmp_path / "input", (f"{name}{seed} {n}" for n in range(rounds(target.usual))))


def test_a_planted_crash_is_found_and_shown_with_its_seed_and_input(tmp_path, monkeypatch):
    parse = toml_format.parse
    monkeypatch.setattr(toml_format, "parse", lambda text: parse(text) if "rat" in text else 1 / 0)
    with pytest.raises(AssertionError, match=r"with the seed \d+, .*a\.toml was b") as failure:
        fuzz(TARGETS["toml-and-waivers"], tmp_path / "input", range(100))
    assert isinstance(failure.value.__cause__, ZeroDivisionError)


def test_a_hang_is_stopped():
    pytest.importorskip("resource", reason="only POSIX has the timer")
    with pytest.raises(Hang), stopping_a_hang(0.01):
        while True:
            pass
