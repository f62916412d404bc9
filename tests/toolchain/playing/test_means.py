import random

import pytest

from lorewright.playing import intervals


def interval_of(values):
    return intervals.mean(len(values), sum(values), sum(value**2 for value in values))


def test_the_interval_of_a_mean_matches_a_worked_example():
    # The mean is 5, and the sample's variance is 32 / 7.
    assert interval_of([2, 4, 4, 4, 5, 5, 7, 9]) == pytest.approx((3.5184, 6.4816), abs=1e-4)
    assert interval_of([3, 3, 3]) == (3, 3)


def test_it_covers_the_true_mean_of_all_or_nothing_values_about_95_times_in_100():
    chance = random.Random(1)
    found = [interval_of([400 * (chance.random() < 0.3) for _ in range(100)]) for _ in range(1000)]
    assert 925 <= sum(low <= 120 <= high for low, high in found) <= 970
