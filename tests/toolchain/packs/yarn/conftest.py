import pytest

from yarn_stories import PROJECT


@pytest.fixture
def story(folder):
    return folder.write("lorewright.yaml", PROJECT)
