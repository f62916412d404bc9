"""Reads each claimed file once, however many kinds claim it."""

from lorewright.pipeline.discover import Discovery
from lorewright.project.kind import Kind, read_claimed
from lorewright.project.loading import Project
from lorewright.reading.source import Source


def read(project: Project, discovery: Discovery) -> dict[str, Source]:
    owners: dict[str, list[Kind]] = {}
    for kind, names in discovery.claims.items():
        for name in names:
            owners.setdefault(name, []).append(project.kinds[kind])
    return {name: read_claimed(project.tree, name, kinds) for name, kinds in owners.items()}
