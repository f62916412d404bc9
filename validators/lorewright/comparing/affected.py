"""Which games a change can affect: those that would be set up from anything that differs."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from lorewright.comparing.base import Base
from lorewright.comparing.fields import canonical
from lorewright.faults import RefusalError
from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import Run
from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.table import BotTable
from lorewright.project.files import WITNESS_FOLDER
from lorewright_engine import Bundle, BundleError


def catalogue_if_playable(run: Run | None) -> Catalogue | None:
    if run is None:
        return None
    errors = [each for each in run.report.diagnostics if each.severity == "error"]
    if any(each.fault.fatal or run.rules[each.rule].stops_play for each in errors):
        return None
    return Catalogue(compiled(run))


def subjects_of(catalogue: Catalogue) -> list[Subject]:
    try:
        return catalogue.subjects()
    except RefusalError:
        return []


class _WatchedKinds(dict[str, Any]):
    """Notes the kinds that are taken whole."""

    def __init__(self, kinds: dict[str, Any]) -> None:
        super().__init__(kinds)
        self.taken: set[str] = set()

    def __getitem__(self, kind: str) -> Any:
        self.taken.add(kind)
        return super().__getitem__(kind)

    def get(self, kind: str, default: Any = None) -> Any:
        self.taken.add(kind)
        return super().get(kind, default)

    def items(self) -> Any:
        self.taken.update(self)
        return super().items()

    def values(self) -> Any:
        self.taken.update(self)
        return super().values()


class _WatchedBundle(Bundle):
    def __init__(self, bundle: Bundle) -> None:
        self.whole = _WatchedKinds(bundle.kinds)
        self.single: set[tuple[str, str]] = set()
        self._bundle = bundle
        super().__init__(bundle.root, bundle.packs, self.whole, bundle.assets)

    def record(self, kind: str, record_id: str | int) -> Any:
        self.single.add((kind, str(record_id)))
        return self._bundle.record(kind, record_id)


class Reach:
    """A game is set up on both sides, and all that it reads of each bundle is compared."""

    def __init__(self, base: Base, before: Catalogue | None, after: Catalogue) -> None:
        self._base = base
        self._before = before
        self._after = after
        self._kinds: dict[str, bool] = {}

    def affected(self, subjects: Iterable[Subject]) -> list[Subject]:
        return [each for each in subjects if not self._is_unaffected(each)]

    def _is_unaffected(self, subject: Subject) -> bool:
        before, after = self._before, self._after
        if before is None or self._base.changed_plugins or subject.kind not in before.playables:
            return False
        if any(name.startswith(f"{subject.file_stem}.") for name in self._changed_witnesses):
            return False
        old, new = _WatchedBundle(before.bundle), _WatchedBundle(after.bundle)
        if _facts(before, old, subject) != _facts(after, new, subject):
            return False
        singles = old.single | new.single | {(subject.kind, subject.id)}
        return all(map(self._is_same_kind, old.whole.taken | new.whole.taken)) and all(
            canonical(_record(before.bundle, *each)) == canonical(_record(after.bundle, *each))
            for each in singles
        )

    def _is_same_kind(self, kind: str) -> bool:
        assert self._before is not None
        if kind not in self._kinds:
            old, new = (each.bundle.kinds.get(kind, {}) for each in (self._before, self._after))
            self._kinds[kind] = canonical([list(old), old]) == canonical([list(new), new])
        return self._kinds[kind]

    @cached_property
    def _changed_witnesses(self) -> list[str]:
        copy = self._base.copy
        folders = (copy.root / WITNESS_FOLDER, copy.work / WITNESS_FOLDER)
        names = {path.name for folder in folders for path in folder.glob("*.json")}
        return [name for name in names if not copy.is_unchanged(f"{WITNESS_FOLDER}/{name}")]


def _record(bundle: Bundle, kind: str, name: str) -> Any:
    records = bundle.kinds.get(kind)
    return records.get(name) if isinstance(records, dict) else None


def _facts(catalogue: Catalogue, bundle: Bundle, subject: Subject) -> list[object]:
    """What its table says of itself. The hash covers what the engine reads only later."""
    try:
        table = catalogue.playables[subject.kind].table(bundle, subject.id, dict(subject.setup))
    except BundleError as error:
        return [str(error)]
    facts: list[object] = [table.engine.content_hash, [claim.name for claim in table.claims()]]
    if isinstance(table, BotTable):
        balance = table.balance()
        facts += [list(table.policies()), balance and balance._replace(lines=sorted(balance.lines))]
    return facts
