"""The playable records of a bundle."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote as escape

from lorewright.faults import RefusalError
from lorewright.playing.table import BotTable, Playable, Setup, Table
from lorewright.project.installed import load_pack
from lorewright.suggest import choices_hint, did_you_mean, near
from lorewright.wording import listing, quote
from lorewright_engine import Bundle, BundleError
from lorewright_engine.face import Json

# File systems allow 255 bytes, and a claim and a temporary name are added to it.
_LONGEST_STEM = 120


class Subject(NamedTuple):
    """Names a table, in a form that can be sent to a worker."""

    kind: str
    id: str
    setup: tuple[tuple[str, str], ...]

    @property
    def record(self) -> str:
        return f"{self.kind}:{self.id}"

    def as_json(self) -> Json:
        return {"kind": self.kind, "id": self.id, "setup": dict(self.setup)}

    @property
    def file_stem(self) -> str:
        parts = (self.kind, self.id, *(value for _, value in self.setup))
        stem = ".".join(escape(part, safe="").replace(".", "%2E") for part in parts)
        if len(stem) <= _LONGEST_STEM:
            return stem
        return f"{stem[: _LONGEST_STEM - 13]}-{hashlib.sha256(stem.encode()).hexdigest()[:12]}"

    def __str__(self) -> str:
        setup = ", ".join(f"{name} {value}" for name, value in self.setup)
        return f"{self.record} ({setup})" if setup else self.record


class Catalogue:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        packs = [load_pack(name) for name in bundle.packs]
        self.playables: dict[str, Playable] = {
            each.kind: each for pack in packs if pack.playables for each in pack.playables()
        }
        self._tables: dict[Subject, Table] = {}

    def subjects(
        self,
        only: str | None = None,
        wanted: dict[str, str] | None = None,
        needs_bots: bool = False,
    ) -> list[Subject]:
        """Each record in each of its set-ups. `only` is `kind:id`, or the id alone."""
        wanted = wanted or {}
        subjects = [
            Subject(kind, name, tuple(setup.items()))
            for kind, name in self._records(only)
            for setup in self._setups(kind, name, wanted)
        ]
        subjects = self.with_bots(subjects) if needs_bots else subjects
        chosen = [each for each in subjects if wanted.items() <= set(each.setup)]
        if not chosen:
            raise RefusalError(self._why_no_setup(subjects, wanted))
        return chosen

    def _records(self, only: str | None) -> list[tuple[str, str]]:
        records = [
            (kind, name)
            for kind, playable in self.playables.items()
            if only is not None or not playable.is_a_part
            for name in (playable.ids(self.bundle) if playable.ids else self.bundle.records(kind))
        ]
        if only is not None:
            labels = [f"{kind}:{name}" if ":" in only else name for kind, name in records]
            records = [each for each in records if only in (each[1], ":".join(each))]
            if not records:
                hint = choices_hint(only, labels, "playable records")
                hint = hint or f"the kinds that can be played are {listing(self.playables)}"
                raise RefusalError(f"nothing that can be played has the id {quote(only)}: {hint}")
            if len(records) > 1:
                raise RefusalError(f"say which: {listing(map(':'.join, records), 'or')}")
        if not records:
            raise RefusalError("this project has nothing that can be played")
        return records

    def _why_no_setup(self, subjects: list[Subject], wanted: Setup) -> str:
        kinds = dict.fromkeys(each.kind for each in subjects)
        dials = [name for kind in kinds for name in self.playables[kind].dials(self.bundle)]
        fixed = dict.fromkeys(p for each in subjects for p in each.setup if p[0] not in dials)
        names = [*dials, *(name for name, _ in fixed)]
        for name in (each for each in wanted if each not in names):
            known = f"there is {', '.join(map(quote, dict.fromkeys(names))) or 'none'}"
            return (
                f"no game has a setting {quote(name)}: {did_you_mean(near(name, names)) or known}"
            )
        return f"no game has that set-up: there is {listing(map('='.join, fixed))}"

    def _setups(self, kind: str, name: str, wanted: Setup) -> Sequence[Setup]:
        playable = self.playables[kind]
        if playable.setups is None:
            return [wanted]
        dials = playable.dials(self.bundle) if wanted else ()
        turned = {dial: value for dial, value in wanted.items() if dial in dials}
        return [{**setup, **turned} for setup in playable.setups(self.bundle, name)]

    def unavailable(self, subjects: list[Subject]) -> dict[Subject, str]:
        reasons = (
            (each, self.playables[each.kind].unavailable(self.bundle, each.id)) for each in subjects
        )
        return {subject: reason for subject, reason in reasons if reason}

    def with_bots(self, subjects: list[Subject]) -> list[Subject]:
        if found := [each for each in subjects if self.playables[each.kind].policies]:
            return found
        names = listing(each.record for each in subjects)
        raise RefusalError(f"no bot plays {names}: `lorewright prove` covers it instead")

    def policies(self, subject: Subject) -> list[str]:
        """The default first."""
        table = self.table(subject)
        own = table.policies() if isinstance(table, BotTable) else ()
        return [*own, *self.playables[subject.kind].policies]

    def bot_table(self, subject: Subject) -> BotTable:
        table = self.table(subject)
        assert isinstance(table, BotTable)
        return table

    def table(self, subject: Subject) -> Table:
        if subject not in self._tables:
            make = self.playables[subject.kind].table
            try:
                self._tables[subject] = make(self.bundle, subject.id, dict(subject.setup))
            except BundleError as error:
                raise RefusalError(f"{subject} cannot be played: {error}") from None
        return self._tables[subject]


def first_setups(subjects: list[Subject]) -> list[Subject]:
    firsts: dict[str, Subject] = {}
    for subject in subjects:
        firsts.setdefault(subject.record, subject)
    return list(firsts.values())
