"""The `requirement` marker, which ties a test to ids of the ledger.

pytest loads this wherever lorewright is installed, so it imports nothing of lorewright's.
"""

import pytest

MARKER = "requirement"


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", f"{MARKER}(*ids): the test is evidence for these ledger ids")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """JUnit XML gets the ids as properties. They are set this early so that a skip has them too."""
    for item in items:
        ids = [each for mark in item.iter_markers(MARKER) for each in mark.args]
        item.user_properties += [(MARKER, each) for each in dict.fromkeys(map(str, ids))]


def pytest_runtest_setup(item: pytest.Item) -> None:
    for mark in item.iter_markers(MARKER):
        if mark.kwargs or not mark.args or not all(isinstance(each, str) for each in mark.args):
            pytest.fail(f'give each id as text: {MARKER}("FR-1", "FR-2")', pytrace=False)
