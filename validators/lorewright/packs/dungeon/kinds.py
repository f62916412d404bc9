"""The pack's kinds, and where their files are."""

from lorewright.api import Fault, PackKind, Record

_DATA = "{yaml,yml,json}"


def _expand(level: Record) -> list[Fault]:
    # It loads the engine, which a project with no levels never needs.
    from lorewright.packs.dungeon.expanding import expand

    return expand(level)


KINDS = (
    PackKind(
        "contract",
        {
            "files": [f"contracts.{_DATA}", f"contracts/**/*.{_DATA}"],
            "id": "id",
            "schema": "contract.schema.json",
        },
    ),
    PackKind(
        "level",
        {"files": f"levels/**/*.{_DATA}", "id": "id", "schema": "level.schema.json"},
        expand=_expand,
    ),
)
