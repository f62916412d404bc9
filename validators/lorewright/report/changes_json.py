"""A comparison as JSON. Its shape is a contract: fields are added, never changed."""

import json

from lorewright.comparing.checks import Easing
from lorewright.comparing.comparison import Comparison
from lorewright.comparing.dependents import names_of
from lorewright.comparing.fields import FieldChange
from lorewright.comparing.games import LostProof, WinRate
from lorewright.pipeline.locate import Locator
from lorewright.records import Record
from lorewright.report.json_report import diagnostic_json, position_json
from lorewright_engine.face import Json

VERSION = 1


def changes_json(found: Comparison) -> str:
    records, dependents, locator = found.records, found.dependents, Locator()

    def used(record: Record) -> Json:
        return {**_record(record), "usedBy": names_of(dependents.users.get(record, []))}

    renamed = {old: new.id for old, new in records.renamed.items()}
    body = {
        "version": VERSION,
        "base": {"revision": found.revision, "commit": found.commit},
        "checks": [_check(each, locator) for each in found.checks],
        "added": [_record(each) for each in records.added],
        "removed": [{**used(each), "renamedTo": renamed.get(each)} for each in records.removed],
        "changed": [
            {**used(each.after), "fields": list(map(_field, each.fields))}
            for each in records.changed
        ],
        "reordered": [{"kind": k, "moved": names_of(v)} for k, v in records.reordered.items()],
        "assets": [{"file": k, "usedBy": names_of(v)} for k, v in dependents.assets.items()],
        "dependents": names_of(dependents.reached),
        "games": [each.as_json() for each in found.affected],
        "diagnostics": [diagnostic_json(each) for each in found.diagnostics],
        "diagnosticsGone": found.mended,
        "proofs": [_proof(each) for each in found.proofs],
        "winRates": [_win_rate(each) for each in found.win_rates],
        "removedIds": [name for each in found.lost_to_saves for name in each.ids],
        "notes": found.notes,
    }
    return json.dumps(body, indent=2)


def _check(easing: Easing, locator: Locator) -> Json:
    return {
        "change": "weakened" if easing.is_weaker else "changed",
        "check": easing.sort,
        "message": easing.message,
        **(position_json(locator.location(easing.place)) if easing.place else {"file": None}),
    }


def _record(record: Record) -> Json:
    return {"record": record.label, "kind": record.kind, "id": record.id, "file": record.file}


def _field(change: FieldChange) -> Json:
    before = {} if change.change == "added" else {"before": change.before}
    after = {} if change.change == "removed" else {"after": change.after}
    return {"change": change.change, "path": list(change.path), **before, **after}


def _proof(lost: LostProof) -> Json:
    subject, claim, text = lost.claimed
    return {
        **subject.as_json(),
        "claim": claim,
        "text": text or None,
        "before": lost.before,
        "after": lost.after,
        "reason": lost.reason,
    }


def _win_rate(rate: WinRate) -> Json:
    return {
        **rate.player.subject.as_json(),
        "policy": rate.player.policy,
        "games": rate.games,
        "before": rate.wins_before / rate.games,
        "after": rate.wins_after / rate.games,
        "interval": [round(bound, 6) for bound in rate.interval],
        "beyondChance": rate.is_beyond_chance,
    }
