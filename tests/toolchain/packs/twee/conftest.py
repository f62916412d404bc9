import pytest

from twee_stories import PROJECT


@pytest.fixture
def project(folder):
    return folder.write("lorewright.yaml", PROJECT)
