"""Reads each claimed file once, however many kinds claim it."""

from collections.abc import Mapping

from lorewright.pipeline.discover import Discovery
from lorewright.project.kind import Kind, read_claimed
from lorewright.project.loading import Project
from lorewright.reading.copies import within_alias_limit
from lorewright.reading.source import Source


def read(
    project: Project, discovery: Discovery, known: Mapping[str, Source] | None = None
) -> dict[str, Source]:
    """The `known` files are not read again. Raises ProjectError."""
    known = known or {}
    owners: dict[str, list[Kind]] = {}
    for kind, names in discovery.claims.items():
        for name in names:
            owners.setdefault(name, []).append(project.kinds[kind])
    sources = (
        known.get(name) or read_claimed(project.tree, name, kinds) for name, kinds in owners.items()
    )
    return {source.name: source for source in within_alias_limit(sources)}
