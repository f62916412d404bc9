import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

from support import Folder  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Walking thousands of collected tests at each full collection slows the suite."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def profile(tmp_path, monkeypatch):
    """No test may touch the real profile of whoever runs it."""
    monkeypatch.setenv("LOREWRIGHT_PROFILE", str(tmp_path / "profile.json"))
    return tmp_path / "profile.json"


@pytest.fixture(autouse=True)
def no_terminal_width(monkeypatch):
    """pytest-xdist gives its workers one, and text would be wrapped to it."""
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "project").mkdir()
    return Folder(tmp_path / "project")


@pytest.fixture
def content(folder, request):
    """A copy of the repository's own project. A module's `PACKS` keeps it small, and so quick."""
    return folder.copy_content(getattr(request.module, "PACKS", ("cards", "dialogue", "dungeon")))


@pytest.fixture
def units(folder):
    """A project with one kind, whose records are in `units/`."""
    return folder.write("lorewright.yaml", "version: 1\nkinds:\n  unit:\n    files: units/*\n")


@pytest.fixture(scope="session")
def samples():
    path = os.environ.get("LOREWRIGHT_SAMPLES")
    if not path or not Path(path).is_dir():
        pytest.skip("LOREWRIGHT_SAMPLES does not name a folder of outside data")
    return Path(path).resolve()
