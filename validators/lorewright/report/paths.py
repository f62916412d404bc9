"""File names as a CI service wants them: from the top of the repository."""

import os
from pathlib import Path


def repository_of(folder: Path) -> Path | None:
    """The nearest folder with a `.git`, which is a name that no commit can hold."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def top_of(root: Path) -> Path:
    """A checkout that was made without git has no `.git`, so the job's own folder stands in."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    others = [Path(workspace).resolve()] if workspace else []
    holders = [each for each in (*others, Path.cwd().resolve()) if root.is_relative_to(each)]
    return repository_of(root) or next(iter(holders), root)


def prefix_of(root: Path) -> str:
    """What goes before the name of a project's file."""
    return "".join(f"{part}/" for part in root.relative_to(top_of(root)).parts)
