"""The template's tests. As a file in the package, they would be compiled when it is installed."""

STARTER_TESTS = "tests/test_lamp.py"
STARTER_FILES = {
    STARTER_TESTS: '''"""Run these, then let the ledger read the results:

pytest --junitxml=build/results.xml
lorewright ledger --results build/results.xml
"""

import pytest


def burn(oil, hours):
    """Stands in for your game's code."""
    return max(0, oil - hours)


@pytest.mark.requirement("LAMP-1")
def test_an_hour_burns_one_measure():
    assert burn(oil=5, hours=2) == 3


@pytest.mark.requirement("CF-001")
def test_oil_never_goes_below_zero():
    assert burn(oil=1, hours=4) == 0
'''
}
