import random

import pytest

from lorewright.playing import balancing, intervals
from lorewright.playing.catalogue import Subject
from lorewright.playing.table import Balance


def test_wilsons_interval_matches_known_values():
    assert intervals.share(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert intervals.share(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert intervals.share(29, 29) == pytest.approx((0.8830, 1), abs=1e-4)


def checks_on_coins(monkeypatch, chance, rates, band, most=1_600):
    """The real stopping rule, on games whose true win rates are known."""

    def toss(workers, player, seeds, advance):
        yield [chance.random() < rates[player.line] for _ in seeds], None

    monkeypatch.setattr(balancing, "play_games", toss)
    balance = Balance("coin", band, [line for line in rates if line], 0.1)
    return balancing.check_balance(None, Subject("world", "w", ()), balance, range(most))


def test_a_clear_case_stops_at_the_first_look_and_a_close_one_stays_unknown(monkeypatch):
    for rate, verdict, games in (
        (0.5, "holds", 100),
        (0.99, "fails", 100),
        (0.8, "unknown", 1_600),
    ):
        (check,) = checks_on_coins(monkeypatch, random.Random(1), {None: rate}, (0.2, 0.8))
        assert (check.verdict, check.games) == (verdict, games)


@pytest.mark.parametrize(("other", "verdict"), [(0.6, "holds"), (0.3, "fails"), (0.9, "fails")])
def test_dominance(monkeypatch, other, verdict):
    (check,) = checks_on_coins(monkeypatch, random.Random(1), {"a": 0.6, "b": other}, None)
    assert check.verdict == verdict


@pytest.mark.parametrize(
    ("rates", "band"), [({None: 0.801}, (0.2, 0.8)), ({"a": 0.601, "b": 0.5}, None)]
)
def test_stopping_early_passes_what_is_just_outside_in_under_one_run_in_twenty(
    monkeypatch, rates, band
):
    chance = random.Random(2)
    verdicts = [checks_on_coins(monkeypatch, chance, rates, band)[0].verdict for _ in range(400)]
    assert verdicts.count("holds") < 20
