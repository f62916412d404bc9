"""The baseline: diagnostics that a project already had when it adopted the gate."""

import os
from pathlib import Path

# Hidden, so that no kind's wildcard takes it for content.
BASELINE_FILE = ".lorewright-baseline.yaml"


def has_baseline(root: Path) -> bool:
    return os.path.lexists(root / BASELINE_FILE)
