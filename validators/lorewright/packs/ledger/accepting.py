"""Keeps what each requirement said when its evidence was accepted."""

import json
from collections.abc import Sequence
from pathlib import Path

from lorewright.api import RefusalError, replace_file
from lorewright.packs.ledger.book import Ledger, Row
from lorewright.packs.ledger.kinds import ACCEPTANCE, ACCEPTANCE_FILE

_VERSION = 1


def accept(ledger: Ledger, rows: Sequence[Row]) -> list[Row]:
    """Gives the rows that were new or reworded. A claim that is not carried is never accepted."""
    changed = [row for row in rows if row.is_proven and row.accepted != row.wording]
    for row in changed:
        row.accepted = row.wording
    wordings = {name: row.accepted for name, row in ledger.requirements.items() if row.accepted}
    if wordings != ledger.accepted:
        path = _file_of(ledger)
        text = json.dumps({"version": _VERSION, "wordings": wordings}, indent=2)
        replace_file(path, f"{text}\n".encode())
    return changed


def _file_of(ledger: Ledger) -> Path:
    project = ledger.content.project
    if kept := ledger.content.records(ACCEPTANCE):
        return kept[0].source.path
    path = project.root / project.content / ACCEPTANCE_FILE
    if not path.resolve().is_relative_to(project.root):
        raise RefusalError(f"{path} leads outside the project folder, so it was not written")
    if path.exists():
        raise RefusalError(f"{path} is not read as the accepted wordings, so it was not replaced")
    return path
